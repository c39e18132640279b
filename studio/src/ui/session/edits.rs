//! Changes to the open run. None overwrites history: each lands on a branch of its own.

use std::sync::Arc;

use backtick_sim::format::{Run, RunError};
use backtick_sim::{Action, Config, Definitions, Simulation, Tick};

use super::{Mode, Session};
use crate::timeline::BranchId;
use crate::ui::command::{self, Edit, InputEdit};

impl Session {
    /// Carries out `command`, with `content` as today's definitions.
    pub fn change(
        &mut self,
        command: command::Run,
        content: &Arc<Definitions>,
    ) -> Result<(), String> {
        use command::Run::*;
        if !matches!(command, New { .. } | Restart | Switch(_)) && !self.is_unplayed() {
            self.home.touch();
        }
        match command {
            New { config, seed } => {
                self.begin(content, *config, seed)?;
                self.start(Mode::Recording);
            }
            Restart => {
                // A branch whose content changed on the way starts again with its newest.
                let run = self.run();
                match run.swaps().last().filter(|_| !run.starts_from_save()) {
                    Some((_, newest)) => {
                        self.begin(&newest.clone(), run.config().clone(), run.seed())?
                    }
                    None => self.seek(0),
                }
                self.start(Mode::Recording);
            }
            Adopt { name, run, tick } => {
                self.timeline.add_branch(&name, None, Run::clone(&run.0));
                self.refresh();
                self.seek(tick);
            }
            Switch(branch) => {
                self.pause();
                self.timeline.activate(branch);
            }
            RenameBranch(branch, name) => self.timeline.rename(branch, &name),
            DeleteBranch(branch) => {
                self.pause();
                self.timeline.remove(branch).map_err(text)?;
            }
            Set { path, value } => {
                let tick = self.simulation().tick() + 1;
                self.edit(|run| {
                    run.extend_to(tick)?;
                    run.add_action(tick, 0, Action::Set { path: path.to_string(), value })
                })?;
                self.seek(tick);
            }
            EditInputs(edit) => {
                self.pause();
                self.edit(|run| edit_inputs(run, edit))?;
            }
            ApplyContent | ApplyContentFromHere
                if self.is_unplayed() && self.run().first_tick() == 0 =>
            {
                self.begin(content, self.run().config().clone(), self.run().seed())?;
            }
            ApplyContent => {
                let run = self.run().with_definitions(content.clone());
                run.start().map_err(|error| {
                    format!("This run can't start with today's content: {error}")
                })?;
                self.edit(|edited| {
                    *edited = run;
                    Ok(())
                })?;
            }
            ApplyContentFromHere => self.swap_content(content)?,
            AddMarker => {
                self.home.touch();
                self.timeline.add_marker(
                    self.playhead,
                    &format!("Marker {}", self.timeline.markers().len() + 1),
                );
            }
            EditMarker { id, name, note } => {
                self.timeline.edit_marker(id, |marker| (marker.name, marker.note) = (name, note))
            }
            RemoveMarker(id) => self.timeline.remove_marker(id),
            KeepDraft => self.timeline.keep_draft(),
        }
        self.refresh();
        Ok(())
    }

    pub fn undo(&mut self, edit: Edit) {
        self.pause();
        match edit {
            Edit::Undo => self.timeline.undo_edit(),
            Edit::Redo => self.timeline.redo_edit(),
        };
        self.refresh();
    }

    /// The branch that the open one is an edit of, and so the old path.
    pub fn original(&self) -> Option<BranchId> {
        let branch = self.timeline.active();
        branch.parent.filter(|_| branch.draft)
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Run) -> Result<(), RunError>) -> Result<(), String> {
        self.home.touch();
        self.timeline.edit(edit).map_err(text)?;
        self.refresh();
        Ok(())
    }

    /// Opens a branch with no ticks, in place of the open one if that has none either.
    fn begin(
        &mut self,
        content: &Arc<Definitions>,
        config: Config,
        seed: u64,
    ) -> Result<(), String> {
        let simulation = Simulation::new(content.clone(), config, seed)
            .map_err(|error| format!("The run can't start: {error}"))?;
        let old = self.timeline.active();
        let is_parent = self.timeline.branches().iter().any(|branch| branch.parent == Some(old.id));
        let is_marked = self.timeline.markers().iter().any(|marker| marker.branch == old.id);
        let replaced =
            (self.is_unplayed() && !is_parent && !is_marked).then(|| (old.id, old.name.clone()));
        let name = simulation.config().level.clone().unwrap_or_else(|| "run".to_owned());
        let new = self.timeline.add_branch(&name, None, Run::new(&simulation, seed));
        if let Some((old, name)) = replaced {
            self.timeline.remove(old).map_err(text)?;
            self.timeline.rename(new, &name);
        }
        self.refresh();
        self.playhead = 0;
        Ok(())
    }

    /// Keeps the past as it was recorded, also if a reload has since put new content under it.
    fn swap_content(&mut self, content: &Arc<Definitions>) -> Result<(), String> {
        let original = self.original().and_then(|id| self.timeline.branch(id));
        let reloaded = original.map(|branch| branch.run.clone()).filter(|recorded| {
            recorded.definitions().content_hash() != self.run().definitions().content_hash()
        });
        let from: Tick = self.playhead + 1;
        self.edit(|run| {
            if let Some(recorded) = reloaded {
                *run = run.with_definitions(recorded.definitions().clone());
                for (tick, earlier) in recorded.swaps().iter().filter(|(tick, _)| *tick < from) {
                    run.swap_definitions(*tick, earlier.clone())?;
                }
            }
            run.extend_to(from)?;
            run.swap_definitions(from, content.clone())
        })
    }
}

fn edit_inputs(run: &mut Run, edit: InputEdit) -> Result<(), RunError> {
    match edit {
        InputEdit::Paint { player, ticks, control, on } => {
            run.extend_to(*ticks.end())?;
            run.paint(player, ticks, |held| control.set(held, on))
        }
        InputEdit::Overwrite { player, at, held } => run.overwrite(player, at, &held),
        InputEdit::Insert { at, count } => run.insert_ticks(at, count),
        InputEdit::Delete(ticks) => run.delete_ticks(ticks),
    }
}

fn text(error: crate::timeline::Error) -> String {
    error.to_string()
}

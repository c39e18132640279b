//! One run in the player, played by hand or from a replay, at a fixed step.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use backtick_sim::format::{Run, Save, journal};
use backtick_sim::state::Status;
use backtick_sim::{Action, Batch, Button, Config, Definitions, Held, Simulation, State};

use super::journal::Journal;
use super::menu::Screen;
use super::progress::{Progress, level_title, now};
use super::settings::Score;
use crate::audio::Audio;
use crate::input::Controls;
use crate::view::Scene;
use crate::{Assets, Clock};

/// A save from which the game is lost this soon, with nothing pressed, is past rescue.
const DOOM_SECONDS: u32 = 2;

/// What the game around a session must act on.
pub(super) enum Happening {
    /// A level or a respawn point has been reached.
    Progress,
    Over(Screen),
    Notice(String),
    Fatal(String),
}

pub(super) struct Session {
    simulation: Simulation,
    /// A replay; or, for a game that is played, just its start.
    run: Run,
    clock: Clock,
    /// The save slot and the playthrough, unless this is a replay.
    saved_as: Option<(usize, i64)>,
    journal: Option<Journal>,
    /// The copy that `--record` asks for.
    recording: Option<Journal>,
    wants_to_continue: bool,
    has_diverged: bool,
}

impl Session {
    pub fn new_game(definitions: &Arc<Definitions>, slot: usize) -> Result<Self, String> {
        Self::from_config(definitions, Config::default(), slot, now())
    }

    /// Goes on from the very tick if the game is unchanged and not about to be lost, and otherwise
    /// from the progress.
    pub fn resume(
        definitions: &Arc<Definitions>,
        slot: usize,
        save: &Save,
        progress: &Progress,
    ) -> Result<Self, String> {
        let is_current = save.content_hash() == Some(definitions.content_hash());
        match is_current.then(|| save.resume(Arc::clone(definitions))) {
            Some(Ok(simulation)) if !is_doomed(&simulation) => Ok(Self::new(
                Run::resumed(&simulation),
                simulation,
                Some((slot, progress.playthrough)),
            )),
            _ => Self::from_config(
                definitions,
                progress.config(definitions),
                slot,
                progress.playthrough,
            ),
        }
    }

    pub fn replay(run: Run) -> Result<Self, String> {
        let simulation = run.start().map_err(|cause| cause.to_string())?;
        Ok(Self::new(run, simulation, None))
    }

    fn from_config(
        definitions: &Arc<Definitions>,
        config: Config,
        slot: usize,
        playthrough: i64,
    ) -> Result<Self, String> {
        let seed = playthrough as u64;
        let simulation = Simulation::new(Arc::clone(definitions), config, seed)
            .map_err(|cause| cause.to_string())?;
        Ok(Self::new(Run::new(&simulation, seed), simulation, Some((slot, playthrough))))
    }

    fn new(run: Run, simulation: Simulation, saved_as: Option<(usize, i64)>) -> Self {
        Self {
            simulation,
            run,
            clock: Clock::default(),
            saved_as,
            journal: None,
            recording: None,
            wants_to_continue: false,
            has_diverged: false,
        }
    }

    pub fn begin_journal(&mut self, folder: &Path) -> Result<(), String> {
        let journal =
            self.saved_as.map(|_| Journal::in_folder(folder, self.run.clone())).transpose();
        self.journal = journal.map_err(|cause| {
            format!("This run is not being recorded: {}: {cause}", folder.display())
        })?;
        Ok(())
    }

    pub fn begin_recording(&mut self, path: &Path) -> Result<(), String> {
        let recording = Journal::at(path.to_owned(), self.run.clone());
        self.recording = Some(recording.map_err(|cause| format!("{}: {cause}", path.display()))?);
        Ok(())
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn alpha(&self) -> f32 {
        self.clock.alpha()
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::of(&self.simulation, self.alpha())
    }

    /// Makes the steps that fall due. With no `controls` a menu is open, and the world goes on behind it.
    pub fn advance(
        &mut self,
        seconds: f64,
        mut controls: Option<&mut Controls>,
        audio: &mut Audio,
        assets: &Assets,
    ) -> Vec<Happening> {
        let mut happenings = Vec::new();
        for _ in 0..self.clock.advance(seconds, self.simulation.tick_rate(), 1.0) {
            if self.saved_as.is_some() {
                self.play(controls.as_deref_mut(), &mut happenings);
            } else {
                self.play_back(&mut happenings);
            }
            if happenings
                .iter()
                .any(|happening| matches!(happening, Happening::Over(_) | Happening::Fatal(_)))
            {
                break;
            }
            audio.hear(assets, &self.simulation, &self.simulation.result().sounds);
        }
        happenings
    }

    fn play(&mut self, controls: Option<&mut Controls>, happenings: &mut Vec<Happening>) {
        let (state, has_control) = (self.simulation.state(), controls.is_some());
        let before = (state.level.name, state.level.respawn_point);
        let mut batch = Batch::default();
        match controls {
            _ if std::mem::take(&mut self.wants_to_continue) => {
                batch.push(0, Action::Button(Button::Jump, true))
            }
            Some(controls) => batch = controls.batch(state),
            None => batch = letting_go(state),
        }
        self.write(&journal::batch(&batch), happenings);
        let result = self.simulation.step(&batch);
        let hashes = result.hashes;
        if let Some(cause) = result.fatal.clone() {
            return happenings.push(Happening::Fatal(cause));
        }
        self.write(&journal::hashes(&hashes), happenings);
        let level = &self.simulation.state().level;
        happenings.extend(match level.status {
            Status::GameOver if has_control && level.pause_ticks == 0 => {
                Some(Happening::Over(Screen::GameOver))
            }
            Status::Won if has_control => Some(Happening::Over(Screen::Ending)),
            _ => ((level.name, level.respawn_point) != before).then_some(Happening::Progress),
        });
    }

    fn play_back(&mut self, happenings: &mut Vec<Happening>) {
        if self.simulation.tick() >= self.run.last_tick() {
            return happenings.push(Happening::Over(Screen::ReplayOver));
        }
        match self.run.advance(&mut self.simulation) {
            Err(cause) => happenings.push(Happening::Fatal(cause.to_string())),
            Ok(result)
                if !self.has_diverged
                    && self.run.mismatch(result.tick, &result.hashes).is_some() =>
            {
                self.has_diverged = true;
                happenings.push(Happening::Notice(format!(
                    "The replay differs from its recording at tick {}",
                    result.tick
                )));
            }
            Ok(_) => {}
        }
    }

    fn write(&mut self, entry: &[u8], happenings: &mut Vec<Happening>) {
        let journals = self.journal.iter_mut().chain(&mut self.recording);
        for cause in journals.filter_map(|journal| journal.append(entry).err()) {
            happenings
                .push(Happening::Notice(format!("This run is no longer being recorded: {cause}")));
        }
    }

    pub fn has_partner(&self) -> bool {
        self.simulation.state().players.get(1).is_some()
    }

    pub fn continues(&self) -> u32 {
        self.simulation.state().level.continues
    }

    pub fn use_continue(&mut self) {
        self.wants_to_continue = true;
    }

    /// The slot to save in, and what to keep there.
    pub fn progress(&self) -> Option<(usize, Progress)> {
        let (slot, playthrough) = self.saved_as?;
        Some((slot, Progress::of(&self.simulation, playthrough)?))
    }

    pub fn score(&self) -> Score {
        let (state, definitions) = (self.simulation.state(), self.simulation.definitions());
        Score {
            score: state.score().into(),
            level: level_title(definitions, definitions.text(state.level.name).unwrap_or_default()),
            playthrough: self.saved_as.map_or(0, |(_, playthrough)| playthrough),
        }
    }

    pub fn report(&self, kind: &str, reason: &str) -> Result<PathBuf, String> {
        let journal = self.journal.as_ref().ok_or("This run is not being recorded.")?;
        journal
            .report(kind, reason)
            .map_err(|cause| format!("The bug report could not be written: {cause}"))
    }

    pub fn finish(self) -> Result<(), String> {
        self.recording.map_or(Ok(()), Journal::finish)
    }
}

/// The actions by which every player lets go of everything.
fn letting_go(state: &State) -> Batch {
    let mut batch = Batch::default();
    for player in &state.players {
        state.input.held(player.number).actions_to(&Held::default(), player.number, &mut batch);
    }
    batch
}

/// A game over saves nothing, so a slot that was saved on the way into one would lead there for ever.
fn is_doomed(simulation: &Simulation) -> bool {
    let mut ahead = simulation.clone();
    (0..DOOM_SECONDS * simulation.tick_rate()).any(|_| {
        ahead.step(&letting_go(ahead.state()));
        ahead.state().level.status == Status::GameOver
    })
}

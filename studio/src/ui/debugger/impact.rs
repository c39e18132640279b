//! The Impact panel: which of the project's replays today's content changes, and from when.

use std::path::{Path, PathBuf};

use backtick_sim::Tick;
use eframe::egui::{Align, ScrollArea, Ui, vec2};

use super::compare::Compare;
use super::inquiry::Inquiry;
use crate::inspect::{self, Case, Error, Trial, Verdict};
use crate::project::Project;
use crate::timeline::Tape;
use crate::ui::command::{Commands, Notice, Run};
use crate::ui::{Icon, Job, View, theme, widgets};

const BUTTONS_WIDTH: f32 = 150.0;

/// A project's folder, and its content hash.
type Content = (Option<PathBuf>, u64);

#[derive(Default)]
pub struct Impact {
    trials: Inquiry<Content, Vec<(Case, Trial)>>,
    opening: Job<Result<Opened, Error>>,
    accepting: Job<Notice>,
    /// A run is being exported into a replays folder. A notice tells when it is there.
    expects_file: bool,
}

/// A file's run under today's content, and as it was recorded, if it was.
struct Opened {
    file: String,
    tick: Tick,
    today: Tape,
    recorded: Option<Tape>,
}

impl Impact {
    pub fn check_again(&mut self) {
        self.trials.expire();
    }

    pub fn expect_file(&mut self, path: &Path) {
        self.expects_file = path.iter().any(|folder| folder == "replays");
    }

    pub fn notice(&mut self) {
        if std::mem::take(&mut self.expects_file) {
            self.check_again();
        }
    }

    pub fn update(&mut self, compare: &mut Compare, commands: &mut Commands) {
        if let Some(notice) = self.accepting.take() {
            commands.push(notice);
            self.check_again();
        }
        match self.opening.take() {
            Some(Ok(Opened { file, tick, today, recorded })) => {
                commands.push(Run::Adopt {
                    name: format!("{file} today"),
                    run: today.run().clone().into(),
                    tick,
                });
                if let Some(recorded) = recorded {
                    compare.with(format!("{file} as recorded"), recorded, commands);
                }
            }
            Some(Err(error)) => commands.push(Notice::Failed(error.to_string())),
            None => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        let project =
            Project { root: view.project.root.clone(), sources: view.project.sources.clone() };
        let today = view.project.definitions.clone();
        self.trials.ask(
            view,
            (project.root.clone(), today.content_hash()),
            "Playing the replays",
            move |worker| {
                let cases = inspect::cases(&project)?;
                let trials = inspect::run_cases(&cases, &today, &worker.progress)?;
                let mut results: Vec<_> = cases.into_iter().zip(trials).collect();
                results.sort_by_key(|(_, trial)| trial.verdict == Verdict::Passed);
                Ok(results)
            },
        );
        self.trials.poll();
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, Icon::Restart, "Play the replays again").clicked() {
                self.check_again();
            }
            if let Some(results) = self.trials.answer().filter(|_| self.trials.is_settled()) {
                let changed =
                    results.iter().filter(|(_, trial)| trial.verdict != Verdict::Passed).count();
                ui.label(format!("{changed} of {} replays play out differently", results.len()));
            }
            if view.project.is_broken {
                widgets::badge(
                    ui,
                    "The project has errors: this is its last good content",
                    theme::WARNING,
                );
            }
            self.trials.show_status(ui);
            self.opening.show_progress(ui);
            self.accepting.show_progress(ui);
        });
        let Some(results) = self.trials.answer() else { return };
        if results.is_empty() {
            return widgets::empty(
                ui,
                "No replays",
                "Export a run into the project's replays folder, and it is checked here.",
            );
        }
        ui.add_enabled_ui(self.trials.is_settled() && !self.accepting.is_running(), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
            list.show_rows(ui, theme::ROW_HEIGHT, results.len(), |ui, rows| {
                for (case, trial) in &results[rows] {
                    match row(ui, case, trial) {
                        Some(Choice::Open) => open(&mut self.opening, view, case, trial),
                        Some(Choice::Accept(path)) => accept(&mut self.accepting, view, path),
                        None => {}
                    }
                }
            });
        });
    }
}

enum Choice {
    Open,
    Accept(PathBuf),
}

fn row(ui: &mut Ui, case: &Case, trial: &Trial) -> Option<Choice> {
    // The row names the file already.
    let own = format!("{}: ", trial.file);
    let warnings =
        trial.warnings.iter().map(|it| format!("warning: {}", it.strip_prefix(&own).unwrap_or(it)));
    let remarks: Vec<String> = warnings.chain(trial.faults.iter().cloned()).collect();
    let (icon, colour) = match trial.verdict {
        Verdict::Passed if !remarks.is_empty() => (Icon::Check, theme::WARNING),
        Verdict::Passed => (Icon::Check, theme::GOOD),
        Verdict::Failed { .. } => (Icon::Warning, theme::WARNING),
        Verdict::Unreadable(_) => (Icon::Close, theme::ERROR),
    };
    let passed = if case.is_recording() { "unchanged" } else { "its expectations hold" };
    let verdict = trial.verdict.message().or(remarks.is_empty().then_some(passed));
    let message = Vec::from_iter(verdict.map(str::to_owned).into_iter().chain(remarks)).join("\n");
    let line = message.replace('\n', "; ");
    let row = widgets::row(ui, &format!("{}: {line}", trial.file), false);
    let (text, buttons) = row.rect.split_left_right_at_x(row.rect.right() - BUTTONS_WIDTH);
    let (name, rest) = text.with_min_x(text.left() + 24.0).split_left_right_at_fraction(0.3);
    widgets::icon(&mut widgets::over(ui, text.shrink2(vec2(4.0, 0.0)), Align::Min), icon, colour);
    widgets::cell(ui.painter(), name, Align::Min, &trial.file, theme::body_font(), theme::TEXT);
    widgets::cell(ui.painter(), rest, Align::Min, &line, theme::body_font(), theme::WEAK);
    row.on_hover_text(message);
    let mut ui = widgets::over(ui, buttons, Align::Max);
    let mut button = |label: &str, hint: &str| {
        ui.button(label)
            .accessible_name(format!("{label} {}", trial.file))
            .on_hover_text(hint)
            .clicked()
    };
    match (&trial.verdict, case.is_recording()) {
        (Verdict::Unreadable(_), _) => None,
        (Verdict::Failed { .. }, true) => {
            let path = case.acceptable().map(PathBuf::from);
            let accepted = path.filter(|_| button("Accept", "Record it anew with today's content"));
            let compared = button("Compare", "Play it today, beside how it was recorded");
            accepted.map(Choice::Accept).or(compared.then_some(Choice::Open))
        }
        _ => button("Open", "Open it as a branch").then_some(Choice::Open),
    }
}

fn open(job: &mut Job<Result<Opened, Error>>, view: &View<'_>, case: &Case, trial: &Trial) {
    let (case, definitions, tick) =
        (case.clone(), view.project.definitions.clone(), trial.verdict.tick());
    job.start(view.jobs, "Opening the replay", move |_| {
        let recorded = case.tape(&definitions)?;
        let today = recorded.with_run(recorded.run().with_definitions(definitions));
        today.run().start()?;
        let file = widgets::file_name(case.file.as_ref());
        let recorded = Some(recorded).filter(|_| case.is_recording() && tick.is_some());
        Ok(Opened { file, tick: tick.unwrap_or(today.run().first_tick()), today, recorded })
    });
}

fn accept(job: &mut Job<Notice>, view: &View<'_>, path: PathBuf) {
    let today = view.project.definitions.clone();
    job.start(view.jobs, "Recording anew", move |worker| {
        match inspect::accept(&path, &today, &worker.progress) {
            Ok(()) => Notice::Done(format!("Recorded {} anew", widgets::file_name(&path))),
            Err(error) => Notice::Failed(error.to_string()),
        }
    });
}

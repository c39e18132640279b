//! The Hunt panel: starts a search, lists what it finds, and lays its coverage over the editor.

mod findings;
mod form;
mod map;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use eframe::egui::{Button, Context, Ui};

use super::command::{Commands, Notice};
use super::editor::{Editing, Overlay};
use super::{Area, Icon, Job, Panel, Picker, View, Wanted, theme, widgets};
use crate::inspect::hunt::{self, Error, Plan, Report};
use crate::project;
use form::Form;

#[derive(Default)]
pub(super) struct Hunter {
    form: Form,
    job: Job<Result<Outcome, Error>>,
    /// Ends the search early, and keeps what it has found.
    stop: Arc<AtomicBool>,
    outcome: Option<Outcome>,
    failure: Option<String>,
    hides_map: bool,
    folder: Picker,
    saving: Job<Notice>,
}

struct Outcome {
    report: Arc<Report>,
    had_goal: bool,
    is_final: bool,
    content_hash: u64,
}

impl Area for Hunter {
    fn update(&mut self, ctx: &Context, view: &View<'_>, commands: &mut Commands) {
        match self.job.take() {
            Some(Ok(outcome)) => {
                self.outcome = Some(outcome);
                self.lay_map(commands);
            }
            Some(Err(error)) => self.failure = Some(error.to_string()),
            None => {}
        }
        if let Some((folder, outcome)) = self.folder.answer(ctx).zip(self.outcome.as_ref()) {
            let report = outcome.report.clone();
            self.saving.start(view.jobs, "Saving the findings", move |_| {
                match report.write(&folder) {
                    Ok(_) => Notice::Done(format!("Saved the findings in {}", folder.display())),
                    Err(error) => Notice::Failed(error.to_string()),
                }
            });
        }
        if let Some(notice) = self.saving.take() {
            commands.push(notice);
        }
    }

    fn show(&mut self, panel: Panel, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        if panel != Panel::Hunt {
            return;
        }
        ui.horizontal(|ui| self.controls(ui, view, commands));
        self.form.goal.show_mistake(ui);
        if let Some(failure) = &self.failure {
            widgets::banner(ui, failure, theme::ERROR);
        }
        let Some(report) = self.outcome.as_ref().map(|outcome| outcome.report.clone()) else {
            let advice = "A hunt plays a level on all cores, and brings back each bug as a short \
                          replay. Give it a goal, and it looks for a way there.";
            return widgets::empty(
                ui,
                if self.job.is_running() { "Hunting" } else { "No hunt yet" },
                advice,
            );
        };
        ui.horizontal(|ui| self.status(ui, view, commands));
        findings::show(ui, &report, commands);
    }
}

impl Hunter {
    fn controls(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        let is_running = self.job.is_running();
        let label = if is_running { "Stop" } else { "Start" };
        let button = Button::new(label).fill(theme::SELECTED).min_size([56.0, 0.0].into());
        let button = ui.add_enabled(!(is_running && self.stop.load(Relaxed)), button);
        let is_clicked = button.accessible_name(format!("{label} the hunt")).clicked();
        let is_entered = ui.add_enabled_ui(!is_running, |ui| self.form.show(ui, view)).inner;
        if is_running {
            self.stop.fetch_or(is_clicked, Relaxed);
        } else if (is_clicked || is_entered)
            && let Some(plan) = self.form.plan(view)
        {
            self.start(plan, view);
            self.lay_map(commands);
        }
    }

    fn start(&mut self, plan: Plan, view: &View<'_>) {
        (self.stop, self.outcome, self.failure) = Default::default();
        let (definitions, stop) = (view.project.definitions.clone(), self.stop.clone());
        self.job.start(view.jobs, "Hunting", move |worker| {
            let outcome = |report, is_final| Outcome {
                report: Arc::new(report),
                had_goal: plan.goal.is_some(),
                is_final,
                content_hash: definitions.content_hash(),
            };
            let mut watch = |report| {
                worker.publish(Ok(outcome(report, false)));
                !stop.load(Relaxed)
            };
            hunt::hunt(&definitions, &plan, &worker.progress, &mut watch)
                .map(|it| outcome(it, true))
        });
    }

    fn status(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        let Some(Outcome { report, had_goal, is_final, content_hash }) = &self.outcome else {
            return;
        };
        let (text, colour) = match (is_final, self.job.is_running()) {
            (true, _) if report.is_success(*had_goal) => (report.verdict(*had_goal), theme::GOOD),
            (true, _) => (report.verdict(*had_goal), theme::WARNING),
            (false, true) => (format!("{} seen so far", report.sightings), theme::ACCENT),
            (false, false) => ("cancelled".to_owned(), theme::WEAK),
        };
        widgets::badge(ui, &text, colour);
        if *content_hash != view.project.definitions.content_hash() || view.project.is_broken {
            widgets::badge(ui, "content has changed", theme::WARNING);
        }
        self.job.show_progress(ui);
        let (coverage, mut is_toggled) = (&report.coverage, false);
        let summary =
            format!("{} steps in {}: {}", report.steps, coverage.level, coverage.summary());
        widgets::toolbar(ui, &summary, |ui| {
            if !report.findings.is_empty()
                && widgets::icon_button(ui, Icon::Export, "Save the findings in a folder").clicked()
            {
                self.folder.ask(view.jobs, "Save the findings in", Wanted::Folder);
            }
            is_toggled = widgets::icon_toggle(
                ui,
                Icon::Eye,
                "Draw the coverage in the editor",
                !self.hides_map,
            )
            .clicked();
            if ui.button("Coverage map").on_hover_text("Open this level in the editor").clicked() {
                is_toggled = self.hides_map;
                let file = project::definition_file("levels", &coverage.level);
                commands.push(Editing::Open { file, path: String::new() });
            }
        });
        if is_toggled {
            self.hides_map ^= true;
            self.lay_map(commands);
        }
    }

    fn lay_map(&self, commands: &mut Commands) {
        let shown = self.outcome.as_ref().filter(|_| !self.hides_map);
        commands.push(shown.map_or_else(Overlay::none, |outcome| map::overlay(&outcome.report)));
    }
}

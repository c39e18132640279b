//! The bar along the foot of the window: what is open, how safe it is, and what is being worked on.

use std::time::Duration;

use eframe::egui::{Align, Label, Layout, ProgressBar, RichText, Sense, Ui};

use super::command::{Commands, File, Window};
use super::session::Safety;
use super::{Icon, Panel, View, theme, widgets};

/// Work that is done sooner than this is not worth a flicker.
const NOTICEABLE: Duration = Duration::from_millis(150);
const MAX_JOBS_SHOWN: usize = 2;

pub(super) fn show(ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
    ui.style_mut().override_font_id = Some(theme::small_font());
    ui.horizontal(|ui| {
        ui.set_height(22.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            copyable(ui, "Hash", &format!("{:016x}", view.simulation.hashes().state));
            copyable(ui, "Seed", &view.run().seed().to_string());
            work(ui, view);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                safety(ui, view, commands);
                problems(ui, view, commands);
                widgets::icon(ui, Icon::Branch, theme::WEAK);
                ui.add(
                    Label::new(format!("{}  ·  {}", view.timeline.active().name, view.title()))
                        .truncate(),
                );
            });
        });
    });
}

fn copyable(ui: &mut Ui, name: &str, value: &str) {
    let label =
        ui.add(Label::new(RichText::new(value).font(theme::number_font())).sense(Sense::CLICK));
    if label.on_hover_text("Click to copy").clicked() {
        ui.ctx().copy_text(value.to_owned());
    }
    ui.weak(name);
    ui.add_space(6.0);
}

fn work(ui: &mut Ui, view: &View<'_>) {
    let tasks = view.jobs.running();
    let mut tasks: Vec<_> = tasks.iter().filter(|task| !task.progress.is_cancelled()).collect();
    if !tasks.is_empty() {
        ui.ctx().request_repaint_after(NOTICEABLE);
    }
    tasks.retain(|task| task.began.elapsed() > NOTICEABLE);
    for task in tasks.iter().take(MAX_JOBS_SHOWN) {
        task.show(ui);
        ui.weak(task.label.chars().take(32).collect::<String>());
    }
    if let Some(fraction) =
        view.session.tending().filter(|_| tasks.len() < MAX_JOBS_SHOWN && !view.is_recording())
    {
        ui.add(
            ProgressBar::new(fraction).desired_width(90.0).desired_height(6.0).fill(theme::HOVER),
        );
        ui.weak("Indexing")
            .on_hover_text("Filling in this branch's hashes, checkpoints and events");
    }
}

fn safety(ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
    let (text, colour, detail) = match view.session.safety() {
        _ if view.session.waits_for_disk() => (
            "Waiting for the disk",
            theme::WARNING,
            "The game stands still, so that a crash loses a second at most.".to_owned(),
        ),
        Safety::Untouched => return,
        Safety::Kept(path) => (
            "Autosaved",
            theme::WEAK,
            format!("Kept in {}\nClick to save it under a name.", path.display()),
        ),
        Safety::Saved(path) => {
            ("Saved", theme::GOOD, format!("Written as you go to {}", path.display()))
        }
        Safety::Failing(cause) => {
            ("Not saved", theme::ERROR, format!("{cause}\nClick to save it somewhere else."))
        }
    };
    if widgets::badge(ui, text, colour).interact(Sense::CLICK).on_hover_text(detail).clicked() {
        commands.push(File::SaveAs);
    }
}

fn problems(ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
    let problems = &view.project.problems;
    let Some(first) = problems.first() else { return };
    let text = format!("{} problem{}", problems.len(), if problems.len() == 1 { "" } else { "s" });
    let badge = widgets::badge(
        ui,
        &text,
        if view.project.is_broken { theme::ERROR } else { theme::WARNING },
    );
    if badge.interact(Sense::CLICK).on_hover_text(first.to_string()).clicked() {
        commands.push(Window::Show(Panel::Editor));
    }
}

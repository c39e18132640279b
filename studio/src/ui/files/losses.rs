//! The question that is asked before a command would lose work.

use eframe::egui::{Align, Context, Id, Modal};

use super::Files;
use crate::project::{Project, import};
use crate::ui::app::Model;
use crate::ui::command::{Commands, File};
use crate::ui::session::Safety;
use crate::ui::{Area, theme, widgets};

impl Files {
    pub(super) fn ask_about_losses(
        &mut self,
        ctx: &Context,
        model: &mut Model,
        areas: &[Box<dyn Area>],
        commands: &mut Commands,
    ) {
        let Some(command) = self.held.take() else { return };
        let losses = losses(&command, model, areas);
        if losses.is_empty() {
            return self.carry_out(command, ctx, model, commands);
        } else if self.picker.is_open() {
            return self.held = Some(command);
        }
        let modal =
            Modal::new(Id::unique("unsaved work")).frame(theme::dialog(ctx)).show(ctx, |ui| {
                ui.set_width(380.0);
                ui.heading(if self.saving_first {
                    "This is still not saved"
                } else {
                    "Save first?"
                });
                losses.iter().for_each(|loss| drop(ui.label(format!("• {loss}"))));
                if widgets::confirm(ui, "Save") {
                    self.saving_first = true;
                    commands.push(File::Save);
                }
                let row = ui.min_rect().with_min_y(ui.min_rect().bottom() - theme::ROW_HEIGHT);
                widgets::over(ui, row, Align::Min).button("Discard").clicked()
            });
        if modal.inner {
            if replaces_project(&command) {
                commands.push(File::Discard);
            }
            self.carry_out(command, ctx, model, commands);
        } else if !modal.should_close() {
            self.held = Some(command);
        }
    }
}

/// The work that `command` would lose.
pub(super) fn losses(command: &File, model: &Model, areas: &[Box<dyn Area>]) -> Vec<String> {
    let replaces_run = replaces_project(command)
        || matches!(command, File::OpenPath(path) if !import::is_map(path));
    let run = match model.session.safety() {
        Safety::Failing(cause) if replaces_run => {
            Some(format!("The run, which could not be written: {cause}"))
        }
        _ => None,
    };
    areas
        .iter()
        .filter(|_| replaces_project(command))
        .filter_map(|area| area.unsaved())
        .chain(run)
        .collect()
}

fn replaces_project(command: &File) -> bool {
    match command {
        File::OpenPath(path) => Project::folder_of(path).is_some(),
        File::CreateProject(_) | File::Quit => true,
        _ => false,
    }
}

//! The settings, which take effect as they are changed.

use eframe::egui::{Align, Button, DragValue, Grid, Slider, Ui, vec2};

use crate::ui::command::{Commands, Window};
use crate::ui::{Reload, Settings, theme, widgets};

pub fn show(ui: &mut Ui, old: Settings, commands: &mut Commands) {
    ui.set_width(420.0);
    ui.heading("Settings");
    let mut settings = old;
    Grid::new("settings").num_columns(2).spacing([16.0, 8.0]).show(ui, |ui| {
        for (name, size_mb) in [
            ("Checkpoints in memory", &mut settings.memory_cache_mb),
            ("Checkpoints on disk", &mut settings.disk_cache_mb),
        ] {
            let label = ui.label(name).on_hover_text(
                "A larger cache makes seeks quicker. Nothing is lost with a small one.",
            );
            let field = DragValue::new(size_mb)
                .range(8..=65536)
                .speed(4)
                .suffix(" MB")
                .update_while_editing(false);
            ui.add(field).labelled_by(label.id);
            ui.end_row();
        }
        let label = ui.label("Volume");
        ui.add(Slider::new(&mut settings.volume, 0.0..=1.0).show_value(false))
            .labelled_by(label.id);
        ui.end_row();
        ui.label("When content changes");
        ui.vertical(|ui| {
            ui.radio_value(&mut settings.reload, Reload::FromStart, "Run the same inputs again");
            ui.radio_value(&mut settings.reload, Reload::FromHere, "Apply it from the playhead on");
            ui.radio_value(&mut settings.reload, Reload::Never, "Leave the run as it is");
        });
        ui.end_row();
    });
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
    if widgets::over(ui, row, Align::Max).add(Button::new("Done").fill(theme::SELECTED)).clicked() {
        ui.close();
    }
    if settings != old {
        commands.push(Window::Settings(settings));
    }
}

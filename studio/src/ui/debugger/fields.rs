//! A list of fields with two values each: before and after, or one run and the other.

use backtick_sim::reflect::Difference;
use eframe::egui::{Align, ScrollArea, Ui, vec2};

use super::place_menu;
use crate::inspect::{self, entity};
use crate::ui::command::{Ask, Commands};
use crate::ui::{theme, widgets};

/// `between` parts the two values. A click selects the entity.
pub fn show(ui: &mut Ui, fields: &[&Difference], between: &str, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().id_salt("fields").auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, theme::ROW_HEIGHT, fields.len(), |ui, rows| {
        for Difference { path, a, b } in &fields[rows] {
            let values = format!("{} {between} {}", inspect::brief(a), inspect::brief(b));
            let label = format!("{path}: {values}");
            let row = widgets::row(ui, &label, false);
            let room = row.rect.shrink2(vec2(4.0, 0.0));
            let most = room.with_min_x(room.left() + room.width() * 0.45);
            let taken = widgets::cell(
                ui.painter(),
                most,
                Align::Max,
                &values,
                theme::number_font(),
                theme::TEXT,
            );
            widgets::cell(
                ui.painter(),
                room.with_max_x(taken.left() - 8.0),
                Align::Min,
                &path.to_string(),
                theme::small_font(),
                theme::WEAK,
            );
            if row.clicked() {
                commands
                    .push(Ask::Select(Some(entity::owner(path).unwrap_or_else(|| path.prefix(1)))));
            }
            row.on_hover_text(label).context_menu(|ui| place_menu(ui, path, commands));
        }
    });
}

//! The table of one value's changes, beside its plot.

use backtick_sim::reflect::Path;
use eframe::egui::{Align, Label, RichText, ScrollArea, Ui, vec2};

use crate::inspect::{self, Survey};
use crate::ui::command::{Ask, Commands, Transport};
use crate::ui::{View, theme, widgets};

const TICK_WIDTH: f32 = 52.0;

/// Keeps the change at the playhead in sight. A click seeks, and a double click asks why.
pub fn show(
    ui: &mut Ui,
    view: &View<'_>,
    path: &Path,
    survey: Option<&Survey>,
    commands: &mut Commands,
) {
    let history = survey.filter(|survey| survey.exact.is_some()).map(|survey| &survey.history);
    ui.add(Label::new(RichText::new(format!(" {path}")).small().weak()).truncate());
    let Some(history) = history else { return ui.take_available_space() };
    let current = history.position(view.playhead());
    let followed = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(ui.scope_id()), (path.clone(), current))
    });
    let mut list =
        ScrollArea::vertical().id_salt("changes").auto_shrink(false).min_scrolled_height(0.0);
    if followed != (path.clone(), current)
        && !ui.rect_contains_pointer(ui.available_rect_before_wrap())
    {
        let top = current.unwrap_or(0) as f32 * theme::ROW_HEIGHT;
        list = list.vertical_scroll_offset((top - ui.available_height() / 2.0).max(0.0));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    list.show_rows(ui, theme::ROW_HEIGHT, history.changes.len(), |ui, rows| {
        for at in rows {
            let (tick, text) =
                (history.changes[at].tick, inspect::brief(&history.changes[at].value));
            let row = widgets::row(ui, &format!("tick {tick}: {text}"), Some(at) == current);
            let rect = row.rect.shrink2(vec2(4.0, 0.0));
            let (left, right) = rect.split_left_right_at_x(rect.left() + TICK_WIDTH);
            widgets::cell(
                ui.painter(),
                left,
                Align::Max,
                &tick.to_string(),
                theme::number_font(),
                theme::WEAK,
            );
            widgets::cell(
                ui.painter(),
                right.shrink2(vec2(10.0, 0.0)),
                Align::Min,
                &text,
                theme::number_font(),
                theme::TEXT,
            );
            if row.clicked() || row.secondary_clicked() {
                commands.push(Transport::Seek(tick));
            }
            if row.double_clicked() {
                commands.push(Ask::Why(path.clone()));
            }
            row.context_menu(|ui| super::place_menu(ui, path, commands));
        }
    });
}

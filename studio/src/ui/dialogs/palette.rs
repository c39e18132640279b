//! The command palette: every listed command, found by a few letters of its name.

use eframe::egui::{Align, Key, Modifiers, ScrollArea, Ui, vec2};

use crate::ui::command::{Commands, Entry};
use crate::ui::{theme, widgets};

#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, entries: &[Entry], commands: &mut Commands) {
        ui.set_width(480.0);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = widgets::search_field(ui, &mut self.query, "Type a command");
        field.request_focus();
        let mut found: Vec<_> =
            entries.iter().filter_map(|entry| Some((rank(&self.query, entry)?, entry))).collect();
        found.sort_by_key(|(rank, _)| *rank);
        let wanted = if field.changed() {
            0
        } else {
            (self.chosen + usize::from(down)).saturating_sub(up.into())
        };
        self.chosen = wanted.min(found.len().saturating_sub(1));
        if found.is_empty() {
            ui.weak("No command has that name.");
        }
        ScrollArea::vertical().max_height(336.0).min_scrolled_height(336.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, (_, entry)) in found.into_iter().enumerate() {
                let chosen = index == self.chosen;
                let row = widgets::row(ui, &entry.label, chosen);
                let rect = row.rect.shrink2(vec2(6.0, 0.0));
                let keys = entry
                    .shortcut
                    .map(|keys| widgets::shortcut_text(ui.ctx(), keys))
                    .unwrap_or_default();
                widgets::cell(
                    ui.painter(),
                    rect,
                    Align::Min,
                    entry.menu.title(),
                    theme::small_font(),
                    theme::WEAK,
                );
                let label_rect = rect.with_min_x(rect.left() + 56.0);
                widgets::cell(
                    ui.painter(),
                    label_rect,
                    Align::Min,
                    &entry.label,
                    theme::body_font(),
                    theme::TEXT,
                );
                widgets::cell(
                    ui.painter(),
                    rect,
                    Align::Max,
                    &keys,
                    theme::small_font(),
                    theme::WEAK,
                );
                if chosen && (up || down || field.changed()) {
                    row.scroll_to_me(None);
                }
                if row.clicked() || (chosen && enter) {
                    commands.push(entry.command.clone());
                    ui.close();
                }
            }
        });
    }
}

/// How well `entry` answers `query`: lower is better.
fn rank(query: &str, entry: &Entry) -> Option<u8> {
    let (query, label) = (query.trim().to_lowercase(), entry.label.to_lowercase());
    let with_menu = format!("{} {label}", entry.menu.title().to_lowercase());
    let mut letters = label.chars();
    [
        label.starts_with(&query),
        label.contains(&query),
        query.split_whitespace().all(|word| with_menu.contains(word)),
        query.chars().all(|wanted| letters.any(|letter| letter == wanted)),
    ]
    .into_iter()
    .zip(0..)
    .find_map(|(fits, rank)| fits.then_some(rank))
}

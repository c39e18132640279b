//! The list of keyboard shortcuts, and of the keys that play the game.

use eframe::egui::{Align, ScrollArea, Sense, Ui, vec2};

use crate::ui::command::{Entry, Menu};
use crate::ui::{theme, widgets};

const GAME_KEYS: [(&str, &str); 7] = [
    ("Move", "Arrows or WASD"),
    ("Jump", "Z or Space"),
    ("Fire", "X or the left button"),
    ("Melee", "C"),
    ("Sprint", "Shift"),
    ("Reload", "R"),
    ("Choose a weapon", "1 to 4"),
];

const COLUMNS: [&[Menu]; 3] = [
    &[Menu::Run],
    &[Menu::File, Menu::Edit, Menu::View, Menu::Help],
    &[Menu::Debug, Menu::Project, Menu::Level],
];

pub fn show(ui: &mut Ui, entries: &[Entry]) {
    let screen = ui.ctx().content_rect();
    ui.set_width((screen.width() - 80.0).min(900.0));
    ui.heading("Keyboard shortcuts");
    let height = screen.height() - 140.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(28.0, 0.0);
        ui.columns(COLUMNS.len(), |columns| {
            widgets::section(&mut columns[0], "While you have control");
            GAME_KEYS.iter().for_each(|(label, keys)| line(&mut columns[0], label, keys));
            for (ui, menus) in columns.iter_mut().zip(COLUMNS) {
                menus.iter().for_each(|&menu| group(ui, menu, entries));
            }
        });
    });
}

fn group(ui: &mut Ui, menu: Menu, entries: &[Entry]) {
    let in_menu = entries.iter().filter(|entry| entry.menu == menu);
    for (index, (entry, keys)) in
        in_menu.filter_map(|entry| Some((entry, entry.shortcut?))).enumerate()
    {
        if index == 0 {
            widgets::section(ui, menu.title());
        }
        line(ui, &entry.label, &widgets::shortcut_text(ui.ctx(), keys));
    }
}

fn line(ui: &mut Ui, label: &str, keys: &str) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), Sense::hover());
    let cap = widgets::key_cap(&mut widgets::over(ui, rect, Align::Max), keys);
    let room = rect.with_max_x(cap.rect.left() - 4.0);
    widgets::cell(ui.painter(), room, Align::Min, label, theme::body_font(), theme::TEXT);
}

//! The Watches panel: pinned values, which are kept from one start of the studio to the next.

use backtick_sim::reflect::{self, Path};
use eframe::egui::{Align, ScrollArea, Ui, vec2};

use super::expression::Expression;
use super::{Debug, kept_as, place_menu};
use crate::inspect;
use crate::timeline::Direction;
use crate::ui::command::{Ask, Commands};
use crate::ui::{Icon, View, theme, widgets};

const KEY: &str = "watches";
const BUTTONS_WIDTH: f32 = 74.0;

#[derive(Default)]
pub struct Watches {
    paths: Vec<Path>,
    typed: Expression,
}

impl Watches {
    pub fn load(&mut self, view: &View<'_>) {
        let texts: Vec<String> = view.recall(&kept_as(KEY, view)).unwrap_or_default();
        self.paths = texts.iter().filter_map(|text| reflect::resolve(text).ok()).collect();
    }

    pub fn paths(&self) -> &[Path] {
        &self.paths
    }

    pub fn set(&mut self, view: &View<'_>, path: &Path, is_watched: bool) {
        self.paths.retain(|other| other != path);
        self.paths.extend(is_watched.then(|| path.clone()));
        let texts: Vec<_> = self.paths.iter().map(Path::to_string).collect();
        view.remember(&kept_as(KEY, view), &texts);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        if self.typed.show(ui, view, "Path to watch", f32::INFINITY)
            && let Some(path) = self.typed.read(reflect::resolve)
        {
            self.typed.text.clear();
            commands.push(Ask::Watch(path));
        }
        self.typed.show_mistake(ui);
        if self.paths.is_empty() {
            return widgets::empty(ui, "No watches", "Right-click a value, or type its path.");
        }
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            self.paths.iter().for_each(|path| row(ui, view, path, commands));
        });
    }
}

fn row(ui: &mut Ui, view: &View<'_>, path: &Path, commands: &mut Commands) {
    let text = inspect::glimpse(view.simulation, path);
    let row = widgets::row(ui, &format!("Watch {path} = {text}"), false);
    let (room, buttons) = row.rect.split_left_right_at_x(row.rect.right() - BUTTONS_WIDTH);
    let room = room.shrink2(vec2(4.0, 0.0));
    let half = room.with_min_x(room.center().x);
    let value =
        widgets::cell(ui.painter(), half, Align::Max, &text, theme::number_font(), theme::STRONG);
    widgets::cell(
        ui.painter(),
        room.with_max_x(value.left() - 6.0),
        Align::Min,
        &path.to_string(),
        theme::body_font(),
        theme::WEAK,
    );
    let mut buttons = widgets::over(ui, buttons, Align::Max);
    for (icon, label, command) in [
        (Icon::Close, "Stop watching", Debug::Unwatch(path.clone())),
        (Icon::Right, "Next change of", Debug::FindChange(path.clone(), Direction::Forward)),
        (Icon::Left, "Previous change of", Debug::FindChange(path.clone(), Direction::Backward)),
    ] {
        if widgets::icon_button(&mut buttons, icon, &format!("{label} {path}")).clicked() {
            commands.push(command);
        }
    }
    if row.clicked() {
        commands.push(Ask::History(path.clone()));
    }
    row.on_hover_text(format!("{path} = {text}")).context_menu(|ui| place_menu(ui, path, commands));
}

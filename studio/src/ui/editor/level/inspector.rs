//! The Markers and Level tabs: what to place, the selected marker's form, and the level's own settings.

use backtick_player::view::Canvas;
use backtick_sim::definitions::{Level, Rule};
use backtick_sim::{Value, Vec2 as Point};
use eframe::egui::emath::TSTransform;
use eframe::egui::{
    Align, Button, Layout, RichText, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::{LevelEditor, gizmos};
use crate::project::edit::level::{Kind, Marker};
use crate::project::edit::{Step, lookup};
use crate::project::import::keys_of;
use crate::project::text::counted;
use crate::ui::editor::browser::{self, singular};
use crate::ui::editor::{Bench, Editing, LevelEdit, Question, Tool};
use crate::ui::{Icon, theme, widgets};

const SWATCH: f32 = 34.0;

impl LevelEditor {
    pub(super) fn inspector(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        self.kinds(ui, bench);
        if let Some((_, kind)) = self.placing.places().filter(|_| self.tool == Tool::Place) {
            self.definitions(ui, kind, bench);
        }
        ui.separator();
        match &self.selected[..] {
            [] => self.outline(ui),
            [path] => self.details(ui, &path.clone(), bench),
            several => {
                self.heading(ui, &counted(several.len(), "marker"), bench);
                ui.weak("Drag one to move them all. The arrow keys nudge them.");
            }
        }
    }

    fn kinds(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 5.0;
            let button = |title: &str, colour, is_on| {
                Button::selectable(is_on, RichText::new(title).size(12.0).color(colour))
                    .frame_when_inactive(true)
            };
            for kind in Kind::ALL.into_iter().filter(|kind| *kind != Kind::Effect) {
                let is_on = self.tool == Tool::Place && self.placing == kind;
                let name = format!("Place {}", kind.title().to_lowercase());
                if ui
                    .add(button(kind.title(), gizmos::colour(kind), is_on))
                    .accessible_name(&name)
                    .on_hover_text(name)
                    .clicked()
                {
                    self.finish_path(bench);
                    self.placing = kind;
                    self.take_tool(if is_on { Tool::Select } else { Tool::Place });
                }
            }
            let add =
                ui.add(button("Encounter", theme::TEXT, false)).accessible_name("Add an encounter");
            if add
                .on_hover_text("Add a fight that holds the players until its waves are cleared")
                .clicked()
            {
                let mut arrangement = self.file.arrange();
                let id = Value::Text(arrangement.free_id("encounters", "encounter"));
                self.selected =
                    vec![arrangement.append(&["encounters".into()], Value::table([("id", id)]))];
                bench.change("Add an encounter", arrangement.into_change());
            }
        });
    }

    /// The definitions that can be placed, by their pictures.
    fn definitions(&mut self, ui: &mut Ui, kind: &'static str, bench: &mut Bench<'_>) {
        let (project, chosen) = (bench.view.project, self.chosen(bench));
        widgets::section(ui, &chosen.clone().unwrap_or(format!("There are no {kind} yet")));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for id in bench.sources.ids(kind) {
                let is_chosen = chosen.as_deref() == Some(id);
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::click());
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, id));
                let rim = if is_chosen {
                    Stroke::new(2.0, theme::NOW)
                } else {
                    Stroke::new(1.0, theme::LINE)
                };
                ui.painter().rect(rect, 3.0, theme::WELL, rim, StrokeKind::Inside);
                if let Some((marker, _)) = ui
                    .is_rect_visible(rect)
                    .then(|| self.newcomer(Default::default(), true, id, &project.definitions))
                    .flatten()
                {
                    let slots =
                        marker.figures.iter().map(|(_, at)| at.length().to_f32() * 2.0 + 16.0);
                    let extent = slots.fold(
                        super::viewpoint::float_rect(marker.bounds()).size().max_elem(),
                        f32::max,
                    );
                    let transform = TSTransform::new(
                        rect.center().to_vec2(),
                        ((SWATCH - 8.0) / extent).min(1.0),
                    );
                    let mut canvas =
                        Canvas::new(&ui.painter_at(rect.shrink(2.0)), &project.assets, transform);
                    gizmos::figures(&mut canvas, &marker, Default::default(), &project.definitions);
                }
                if response.on_hover_text(id).clicked() {
                    self.chosen.insert(kind, id.to_owned());
                }
            }
            if chosen.is_none() && ui.button(format!("New {}…", singular(kind))).clicked() {
                bench.commands.push(Editing::Ask(Question::New { kind }));
            }
        });
    }

    fn heading(&self, ui: &mut Ui, title: &str, bench: &mut Bench<'_>) {
        ui.horizontal(|ui| {
            ui.label(RichText::new(title).strong());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for (icon, edit) in [
                    (Icon::Close, LevelEdit::Cancel),
                    (Icon::Trash, LevelEdit::Delete),
                    (Icon::Copy, LevelEdit::Duplicate),
                ] {
                    widgets::command_button(ui, bench.view, bench.commands, icon, false, edit);
                }
                if let Some((file, id)) = self.placed_definition()
                    && widgets::icon_button(ui, Icon::Pencil, &format!("Edit {id}")).clicked()
                {
                    bench.commands.push(Editing::Open { file, path: String::new() });
                }
            });
        });
    }

    fn details(&mut self, ui: &mut Ui, path: &[Step], bench: &mut Bench<'_>) {
        let kind = self.selection().next().map(|marker| marker.kind);
        let is_wave = path[0] == "waves".into();
        self.heading(
            ui,
            kind.map_or(if is_wave { "Wave" } else { "Encounter" }, Kind::title),
            bench,
        );
        match kind {
            Some(Kind::Start) => {
                let others = Vec::from_iter(
                    keys_of::<Level>()
                        .iter()
                        .map(|key| key.name)
                        .filter(|key| !matches!(*key, "start" | "hero")),
                );
                self.form(ui, &[], &others, bench);
            }
            Some(Kind::Wave) => {
                self.form(ui, &path[..2], &["groups"], bench);
                let groups =
                    lookup(&self.file.value, &path[..3]).map_or(0, |groups| groups.items().len());
                widgets::section(
                    ui,
                    &if groups > 1 {
                        format!("THIS GROUP, ONE OF {groups}")
                    } else {
                        "ITS GROUP (DUPLICATE IT FOR MORE)".to_owned()
                    },
                );
                self.form(ui, path, &[], bench);
            }
            _ => self.form(ui, path, &[], bench),
        }
        let is_involved = |index: usize| self.is_selected(&self.markers[index]);
        let mut rules = Vec::from_iter(
            self.links
                .iter()
                .filter(|link| is_involved(link.from) || is_involved(link.to))
                .filter_map(|link| link.rule),
        );
        // A rule that only plays a sound or ends the level has no arrow.
        let waits = |(index, rule): (usize, &Rule)| {
            let marker = self.selection().next().filter(|marker| marker.id == rule.of.as_str())?;
            let mut lists = rule.when.refers().iter().map(|kind| kind.strip_prefix("level."));
            (rule.of.is_some() && lists.any(|list| list == Some(marker.kind.list())))
                .then_some(index)
        };
        rules.extend(self.file.level.rules.iter().enumerate().filter_map(waits));
        rules.sort_unstable();
        rules.dedup();
        for index in rules {
            let Some(rule) = self.file.level.rules.get(index) else { continue };
            if ui
                .link(format!(
                    "Rule {}: when {} {}",
                    index + 1,
                    rule.when.name().replace('_', " "),
                    rule.of
                ))
                .clicked()
            {
                self.show_rule(index);
            }
        }
    }

    /// Every marker and encounter, by kind. A click goes to it.
    fn outline(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut wanted = None;
        for (index, encounter) in self.file.level.encounters.iter().enumerate() {
            if outline_row(ui, encounter.id.as_str(), "Encounter", None, theme::TEXT) {
                wanted = Some((vec!["encounters".into(), index.into()], None));
            }
        }
        let mut markers: Vec<&Marker> = self.markers.iter().collect();
        markers.sort_by_key(|marker| marker.kind as u8);
        for marker in markers {
            if !ui.is_rect_visible(ui.cursor().with_max_y(ui.cursor().top() + theme::ROW_HEIGHT)) {
                ui.add_space(theme::ROW_HEIGHT);
            } else if outline_row(
                ui,
                marker.name(),
                marker.kind.title(),
                Some(marker.anchor()),
                gizmos::colour(marker.kind),
            ) {
                wanted = Some((marker.path.clone(), Some(marker.anchor())));
            }
        }
        if let Some((path, place)) = wanted {
            self.take_tool(Tool::Select);
            self.selected = vec![path];
            place.into_iter().for_each(|place| self.look_at(place));
        }
    }

    pub(super) fn settings(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        ui.horizontal(|ui| {
            ui.label(format!("{} × {} tiles", self.file.size.x, self.file.size.y));
            if ui.button("Resize…").clicked() {
                bench.commands.push(Editing::Ask(Question::Resize));
            }
            ui.menu_button("More", |ui| browser::actions(ui, "levels", &self.file.id, bench));
        });
        let elsewhere = ["width", "height", "layers", "encounters", "import"].into_iter();
        let lists = Kind::ALL.into_iter().filter(|kind| *kind != Kind::Start).map(Kind::list);
        self.form(ui, &[], &Vec::from_iter(elsewhere.chain(lists)), bench);
    }
}

fn outline_row(
    ui: &mut Ui,
    name: &str,
    kind: &str,
    at: Option<Point>,
    colour: eframe::egui::Color32,
) -> bool {
    let row = widgets::row(ui, &format!("{kind} {name}"), false);
    ui.painter().circle_filled(row.rect.left_center() + vec2(7.0, 0.0), 3.0, colour);
    let text = row.rect.with_min_x(row.rect.left() + 17.0).with_max_x(row.rect.right() - 10.0);
    let aside =
        at.map_or(kind.to_owned(), |at| format!("{kind} at {}, {}", at.x.round(), at.y.round()));
    let said =
        widgets::cell(ui.painter(), text, Align::Max, &aside, theme::small_font(), theme::WEAK);
    widgets::cell(
        ui.painter(),
        text.with_max_x(said.left() - 6.0),
        Align::Min,
        name,
        theme::body_font(),
        theme::TEXT,
    );
    row.clicked()
}

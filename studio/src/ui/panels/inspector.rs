//! The fields of the selection, with those that changed on this tick lit. A value can be set.

use std::collections::BTreeSet;

use backtick_sim::Value;
use backtick_sim::format::literal;
use backtick_sim::reflect::{self, Path, Segment};
use eframe::egui::{
    Align, Key, Rect, Response, Role, ScrollArea, Sense, TextEdit, Ui, WidgetInfo, vec2,
};

use crate::ui::command::{Ask, Commands, Notice, Run, Transport};
use crate::ui::{Icon, View, theme, widgets};

const INDENT: f32 = 12.0;

#[derive(Default)]
pub struct Inspector {
    filter: String,
    only_changed: bool,
    /// The open tables, by their place inside the selection, so that like entities open alike.
    opened: BTreeSet<Path>,
    /// The field that is being typed into, and the text so far.
    typing: Option<(Path, String)>,
    shown: Option<Shown>,
}

/// The selection at one moment and on the tick before.
struct Shown {
    key: (u64, Path),
    now: Option<Value>,
    before: Option<Value>,
}

struct Row<'a> {
    /// From the selection.
    place: Path,
    name: String,
    now: &'a Value,
    before: Option<&'a Value>,
    is_open: bool,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        let Some(selection) = view.selection else {
            return widgets::empty(
                ui,
                "Nothing is selected",
                "Click an entity in the viewport or in the list.",
            );
        };
        let key = (view.moment(), selection.clone());
        let shown = self.shown.take().filter(|shown| shown.key == key).unwrap_or_else(|| {
            let read = |state| reflect::lookup(state, view.simulation.definitions(), selection);
            let before = view.session.state_before().and_then(read);
            Shown { key, now: read(view.simulation.state()), before }
        });
        self.heading(ui, selection, commands);
        match &shown.now {
            None | Some(Value::Null) => {
                widgets::empty(ui, "Not here on this tick", "Its history shows when it was.")
            }
            Some(now) => {
                widgets::search_field(ui, &mut self.filter, "Filter fields");
                let mut rows = Vec::new();
                self.flatten(&Path::root(), now, shown.before.as_ref(), false, &mut rows);
                if !is_branch(now) {
                    let (name, before) = ("value".to_owned(), shown.before.as_ref());
                    rows.push(Row { place: Path::root(), name, now, before, is_open: false });
                }
                ui.spacing_mut().item_spacing.y = 0.0;
                let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
                list.show_rows(ui, theme::ROW_HEIGHT, rows.len(), |ui, range| {
                    range.for_each(|index| {
                        self.row(ui, &rows[index], index, selection, view, commands)
                    });
                });
            }
        }
        self.shown = Some(shown);
    }

    fn heading(&mut self, ui: &mut Ui, selection: &Path, commands: &mut Commands) {
        widgets::toolbar(ui, &selection.to_string(), |ui| {
            if widgets::icon_button(ui, Icon::Plot, "Show its history").clicked() {
                commands.push(Ask::History(selection.clone()));
            }
            if widgets::icon_toggle(
                ui,
                Icon::Eye,
                "Only what changed on this tick",
                self.only_changed,
            )
            .clicked()
            {
                self.only_changed ^= true;
            }
        });
    }

    /// Adds the rows under `place`. With `matched`, a table above them has passed the filter.
    fn flatten<'a>(
        &self,
        place: &Path,
        now: &'a Value,
        before: Option<&'a Value>,
        matched: bool,
        rows: &mut Vec<Row<'a>>,
    ) {
        let filter = self.filter.trim().to_lowercase();
        for (index, (segment, now)) in children(now).into_iter().enumerate() {
            let before =
                before.map(|before| child(before, &segment, index).unwrap_or(&Value::Null));
            if self.only_changed && before.is_none_or(|before| before == now) {
                continue;
            }
            let name = Path::root().join(segment.clone()).to_string();
            let matched = matched || name.to_lowercase().contains(&filter);
            let place = place.join(segment);
            let is_open = is_branch(now)
                && (self.opened.contains(&place) || self.only_changed || !filter.is_empty());
            rows.push(Row { place: place.clone(), name, now, before, is_open });
            let length = rows.len();
            if is_open {
                self.flatten(&place, now, before, matched, rows);
            }
            if !matched && rows.len() == length {
                rows.pop();
            }
        }
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        row: &Row<'_>,
        index: usize,
        selection: &Path,
        view: &View<'_>,
        commands: &mut Commands,
    ) {
        let path: Path = selection.segments().iter().chain(row.place.segments()).cloned().collect();
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
        if index % 2 == 1 {
            ui.painter().rect_filled(rect, 2.0, theme::STRIPE);
        }
        let indent = row.place.segments().len().saturating_sub(1) as f32 * INDENT;
        let (name_rect, value_rect) = rect.split_left_right_at_fraction(0.46);
        let name_rect = name_rect.with_min_x(rect.left() + indent);
        let changed = row.before.is_some_and(|before| before != row.now);
        let colour = if changed { theme::NOW } else { theme::WEAK };
        let text_rect =
            name_rect.shrink2(vec2(4.0, 0.0)).with_min_x(name_rect.left() + INDENT + 2.0);
        widgets::cell(ui.painter(), text_rect, Align::Min, &row.name, theme::body_font(), colour);
        let name = ui.interact(
            if is_branch(row.now) { rect } else { name_rect },
            ui.scope_id().with((&path, "name")),
            Sense::CLICK,
        );
        name.widget_info(|| WidgetInfo::labeled(Role::Button, true, &row.name));
        menu(&name, &path, Some(row.now), commands);
        if is_branch(row.now) {
            widgets::disclosure(ui.painter(), name_rect, row.is_open);
            let summary = if row.is_open { String::new() } else { summary(row.now) };
            widgets::cell(
                ui.painter(),
                value_rect,
                Align::Min,
                &summary,
                theme::number_font(),
                colour,
            );
            if name.clicked() && !self.opened.remove(&row.place) {
                self.opened.insert(row.place.clone());
            }
        } else if is_pair(row.now) {
            let halves: [Rect; 2] = value_rect.split_left_right_at_fraction(0.5).into();
            for (index, (axis, now)) in children(row.now).into_iter().enumerate() {
                let before =
                    row.before.map(|before| child(before, &axis, index).unwrap_or(&Value::Null));
                self.field(ui, halves[index], path.join(axis), (now, before), view, commands);
            }
        } else {
            self.field(ui, value_rect, path, (row.now, row.before), view, commands);
        }
    }

    fn field(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        path: Path,
        (now, before): (&Value, Option<&Value>),
        view: &View<'_>,
        commands: &mut Commands,
    ) {
        let id = ui.scope_id().with((&path, "typing"));
        if let Some((_, text)) = self.typing.as_mut().filter(|(typed, _)| *typed == path) {
            let edit = TextEdit::singleline(text).id(id).font(theme::number_font());
            let edit = ui.place(rect, edit).accessible_name(format!("New {path}"));
            if edit.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                set(path, text, now, view, commands);
            }
            if !edit.has_focus() {
                self.typing = None;
            }
            return;
        }
        let (text, before) = (now.to_string(), before.filter(|before| *before != now));
        let response = ui.interact(rect, ui.scope_id().with(&path), Sense::CLICK);
        let note = if before.is_some() { ", changed" } else { "" };
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("{path} = {text}{note}"))
        });
        if before.is_some() || response.hovered() {
            let fill =
                if response.hovered() { theme::HOVER } else { theme::NOW.gamma_multiply(0.13) };
            ui.painter().rect_filled(rect.shrink(1.0), 3.0, fill);
        }
        let colour = if before.is_some() { theme::NOW } else { theme::TEXT };
        widgets::cell(
            ui.painter(),
            rect.shrink2(vec2(3.0, 0.0)),
            Align::Min,
            &brief(now),
            theme::number_font(),
            colour,
        );
        menu(&response, &path, Some(now), commands);
        if response.clicked() && reflect::is_settable(&path) {
            commands.push(Transport::Pause);
            let typed = literal::write(now);
            widgets::focus_and_select(ui.ctx(), id, &typed);
            self.typing = Some((path.clone(), typed));
        }
        response.on_hover_ui(|ui| {
            ui.monospace(format!("{path} = {text}"));
            if let Some(before) = before {
                ui.colored_label(theme::NOW, format!("Was {before} on the tick before."));
            }
            ui.weak(if reflect::is_settable(&path) {
                "Click to set. Right-click to ask why."
            } else {
                "Right-click to ask why."
            });
        });
    }
}

fn set(path: Path, text: &str, old: &Value, view: &View<'_>, commands: &mut Commands) {
    let checked = literal::parse(text).map_err(|mistake| mistake.to_string()).and_then(|value| {
        let mut state = view.simulation.state().clone();
        reflect::set(&mut state, view.simulation.definitions(), &path.to_string(), &value)
            .map_err(|error| error.to_string())?;
        Ok(value)
    });
    match checked {
        Ok(_) if text == literal::write(old) => {}
        Ok(value) => commands.push(Run::Set { path, value }),
        Err(cause) => commands.push(Notice::Failed(format!("Can't set {path} to {text}: {cause}"))),
    }
}

/// The questions that a right-click may ask about a place in the state.
pub fn menu(response: &Response, path: &Path, value: Option<&Value>, commands: &mut Commands) {
    response.context_menu(|ui| {
        crate::ui::debugger::place_menu(ui, path, commands);
        ui.separator();
        if ui.button("Copy path").clicked() {
            ui.ctx().copy_text(path.to_string());
        }
        if let Some(value) = value
            && ui.button("Copy value").clicked()
        {
            ui.ctx().copy_text(value.to_string());
        }
    });
}

fn children(value: &Value) -> Vec<(Segment, &Value)> {
    match value {
        Value::Table(entries) => {
            entries.iter().map(|(key, value)| (Segment::of_key(key), value)).collect()
        }
        Value::List(items) => (0..).map(Segment::Index).zip(items).collect(),
        _ => Vec::new(),
    }
}

/// The child at `segment`, which is most often at `index`.
fn child<'a>(value: &'a Value, segment: &Segment, index: usize) -> Option<&'a Value> {
    match value {
        Value::List(items) => items.get(index),
        Value::Table(entries) => {
            let key = segment.key();
            entries
                .get(index)
                .into_iter()
                .chain(entries)
                .find(|(other, _)| *other == key)
                .map(|(_, value)| value)
        }
        _ => None,
    }
}

/// A vector, which fits on one row.
fn is_pair(value: &Value) -> bool {
    matches!(value, Value::Table(entries) if entries.iter().map(|(key, _)| key.as_str()).eq(["x", "y"]))
}

fn is_branch(value: &Value) -> bool {
    match value {
        Value::Table(entries) => !entries.is_empty() && !is_pair(value),
        Value::List(items) => !items.is_empty(),
        _ => false,
    }
}

fn summary(value: &Value) -> String {
    match value {
        Value::List(items) if items.len() == 1 => "1 item".to_owned(),
        Value::List(items) => format!("{} items", items.len()),
        Value::Table(entries) => {
            // A field at rest says nothing, and a bare number says little without its name.
            let telling = entries.iter().filter_map(|(key, value)| match value {
                Value::Bool(true) => Some(key.clone()),
                Value::Text(text) => Some(text.clone()),
                Value::Int(_) | Value::Number(_) => Some(brief(value))
                    .filter(|number| number != "0")
                    .map(|number| format!("{key} {number}")),
                _ => None,
            });
            let parts: Vec<_> = telling.take(4).collect();
            if parts.is_empty() { "…".to_owned() } else { parts.join(" · ") }
        }
        _ => String::new(),
    }
}

/// A value cut to what fits a cell. The tooltip has it in full.
fn brief(value: &Value) -> String {
    match value {
        Value::Number(number) => format!("{}", (number.to_f64() * 100.0).round() / 100.0),
        Value::Text(text) => text.clone(),
        _ => value.to_string(),
    }
}

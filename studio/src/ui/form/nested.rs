//! Walks a shape: records, lists and tables unfold into rows, down to single values.

use backtick_sim::Value;
use backtick_sim::schema::{Key, RecordShape, Rules, Shape};
use eframe::egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};

use super::inputs::{input, text_field};
use super::row::{Fields, Row};
use crate::project::edit::{Step, join};
use crate::ui::{Icon, widgets};

/// A member of a list or table with more keys than this shows only those that it uses.
const MAX_KEYS_SHOWN: usize = 7;
/// A longer list, such as the points of a path, starts folded.
const MAX_ITEMS_UNFOLDED: usize = 8;
const RESET: (Icon, &str) = (Icon::Undo, "Reset");
const REMOVE: (Icon, &str) = (Icon::Close, "Remove");

enum Edit {
    Set(Value),
    Remove,
}

/// What a newly added value of this shape holds.
fn starting_value(shape: &Shape, rules: Rules) -> Value {
    let number = Value::Int(rules.range.map_or(0, |(least, most)| 0.min(most).max(least)).into());
    match shape {
        Shape::Bool => Value::Bool(true),
        Shape::Integer | Shape::Number | Shape::Any => number,
        Shape::Text | Shape::Id => Value::Text(String::new()),
        Shape::Point => Value::List(vec![number; 2]),
        Shape::Area => Value::List([-8, -8, 16, 16].map(Value::Int).into()),
        Shape::Choice(words) => Value::Text(words.first().map_or("", |word| word.text).into()),
        Shape::Optional(inner) => starting_value(inner, rules),
        Shape::List(_) => Value::List(Vec::new()),
        Shape::Map(_) => Value::Table(Vec::new()),
        Shape::Record(record) => {
            let required = record().keys.into_iter().filter(|key| key.rules.required);
            Value::table(required.map(|key| (key.name, first_value(&key))))
        }
    }
}

fn first_value(key: &Key) -> Value {
    match &key.default {
        Value::Null => starting_value(&key.shape, key.rules),
        default => default.clone(),
    }
}

/// Whether the name of `key`, or of any key below it, has `sought` in it.
fn leads_to(key: &Key, sought: &str) -> bool {
    let mut shape = &key.shape;
    while let Shape::Optional(inner) | Shape::List(inner) | Shape::Map(inner) = shape {
        shape = inner;
    }
    key.name.contains(sought)
        || matches!(shape, Shape::Record(record) if record().keys.iter().any(|key| leads_to(key, sought)))
}

fn below(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

impl Fields<'_> {
    /// The rows of a record's keys. Returns the keys to set, or with `None` to remove.
    pub fn record(
        &mut self,
        ui: &mut Ui,
        path: &str,
        record: &RecordShape,
        written: &Value,
        brief: bool,
        hidden: &[&str],
    ) -> Vec<(String, Option<Value>)> {
        let sought = self.form.sought;
        let (shown, offered): (Vec<&Key>, Vec<&Key>) = (record.keys.iter())
            .filter(|key| path.contains(sought) || leads_to(key, sought))
            .partition(|key| !brief || key.rules.required || written.get(key.name).is_some());
        let mut edits = Vec::new();
        for key in shown {
            let own = written.get(key.name);
            let row = Row {
                path: &below(path, key.name),
                label: &key.name.replace('_', " "),
                doc: key.doc,
                rules: key.rules,
                written: own.is_some(),
                remove: (own.is_some() && !key.rules.required).then_some(if brief {
                    REMOVE
                } else {
                    RESET
                }),
            };
            match self.member(
                ui,
                key.name.into(),
                row,
                &key.shape,
                own.unwrap_or(&key.default),
                brief,
            ) {
                Some(Edit::Set(value)) => edits.push((key.name.to_owned(), Some(value))),
                Some(Edit::Remove) => edits.push((key.name.to_owned(), None)),
                None => {}
            }
        }
        let known =
            |name: &str| hidden.contains(&name) || record.keys.iter().any(|k| k.name == name);
        for (name, value) in written.entries().iter().filter(|(name, _)| !known(name)) {
            let path = &below(path, name);
            let row = member_row(path, name, "No such key.", Rules::NONE);
            if self.row(ui, row, None, &mut |ui| summary(ui, value)) {
                edits.push((name.clone(), None));
            }
        }
        if !offered.is_empty() {
            let added = self.offer(ui, path, &offered);
            edits.extend(added.map(|key| (key.name.to_owned(), Some(first_value(key)))));
        }
        edits
    }

    fn offer<'k>(&self, ui: &mut Ui, path: &str, keys: &[&'k Key]) -> Option<&'k Key> {
        let mut chosen = None;
        self.indented(ui, &mut |ui| {
            let menu = ui.menu_button(RichText::new("Add a setting…").weak(), |ui| {
                ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    for key in keys {
                        if ui.button(key.name.replace('_', " ")).on_hover_text(key.doc).clicked() {
                            chosen = Some(*key);
                        }
                    }
                });
            });
            menu.response.accessible_name(format!("Add a setting to {path}"));
        });
        chosen
    }

    fn member(
        &mut self,
        ui: &mut Ui,
        step: Step,
        row: Row<'_>,
        shape: &Shape,
        value: &Value,
        brief: bool,
    ) -> Option<Edit> {
        self.trail.push(step);
        let edit = self.value(ui, row, shape, value, brief);
        self.trail.pop();
        edit
    }

    fn value(
        &mut self,
        ui: &mut Ui,
        row: Row<'_>,
        shape: &Shape,
        value: &Value,
        brief: bool,
    ) -> Option<Edit> {
        let mut new = None;
        let removed = match (shape, value) {
            (Shape::Optional(inner), Value::Null) => self.row(ui, row, None, &mut |ui| {
                let button = ui.add(Button::new(RichText::new("not set").weak()));
                if button.accessible_name(format!("Set {}", row.path)).clicked() {
                    new = Some(starting_value(inner, row.rules));
                }
            }),
            (Shape::Optional(inner), _) => return self.value(ui, row, inner, value, brief),
            (Shape::Record(_) | Shape::List(_) | Shape::Map(_), _) => {
                return self.group(ui, row, shape, value, brief);
            }
            _ => self.row(ui, row, None, &mut |ui| {
                new = input(ui, row.path, (shape, row.rules), value, &self.form.choices);
            }),
        };
        if removed { Some(Edit::Remove) } else { new.map(Edit::Set) }
    }

    /// A row that heads the keys of a record, or the members of a list or table.
    fn group(
        &mut self,
        ui: &mut Ui,
        row: Row<'_>,
        shape: &Shape,
        value: &Value,
        brief: bool,
    ) -> Option<Edit> {
        let id = ui.make_persistent_id(("unfolded", row.path));
        let at_first = row.written && value.items().len() <= MAX_ITEMS_UNFOLDED;
        let before = ui.data(|data| data.get_temp(id)).unwrap_or(at_first);
        let is_seeking = !self.form.sought.is_empty();
        let mut unfolded = before || is_seeking || self.leads_to_focus(row.path);
        let mut new = None;
        let removed = self.row(ui, row, Some(&mut unfolded), &mut |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                new = add_button(ui, row, shape, value);
                if !before && !is_seeking
                    || value.items().is_empty() && matches!(shape, Shape::List(_))
                {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| summary(ui, value));
                }
            });
        });
        if !is_seeking && (unfolded || new.is_some()) != before {
            ui.data_mut(|data| data.insert_temp(id, !before));
        }
        if unfolded {
            self.depth += 1;
            let inner = match shape {
                Shape::Record(record) => self.keys(ui, row.path, &record(), value, brief),
                Shape::List(member) => self.items(ui, row, member, value.items()),
                Shape::Map(member) => self.entries(ui, row, member, value.entries()),
                _ => None,
            };
            self.depth -= 1;
            new = new.or(inner);
        }
        if removed { Some(Edit::Remove) } else { new.map(Edit::Set) }
    }

    fn keys(
        &mut self,
        ui: &mut Ui,
        path: &str,
        record: &RecordShape,
        value: &Value,
        brief: bool,
    ) -> Option<Value> {
        let brief = brief && record.keys.len() > MAX_KEYS_SHOWN;
        let edits = self.record(ui, path, record, value, brief, &[]);
        let mut entries = (!edits.is_empty()).then(|| value.entries().to_vec())?;
        for (key, value) in edits {
            match (entries.iter().position(|(other, _)| *other == key), value) {
                (Some(at), Some(value)) => entries[at].1 = value,
                (Some(at), None) => drop(entries.remove(at)),
                (None, value) => entries.extend(value.map(|value| (key, value))),
            }
        }
        Some(Value::Table(entries))
    }

    fn items(
        &mut self,
        ui: &mut Ui,
        list: Row<'_>,
        shape: &Shape,
        items: &[Value],
    ) -> Option<Value> {
        let mut new = None;
        for (at, item) in items.iter().enumerate() {
            let path = format!("{}[{at}]", list.path);
            let id = item.get("id").and_then(Value::as_str).filter(|id| !id.is_empty());
            let label = id.map_or_else(|| (at + 1).to_string(), str::to_owned);
            let row = member_row(&path, &label, "Right-click to move it up or down.", list.rules);
            let edit = self.member(ui, at.into(), row, shape, item, true);
            let moved = self.reorder_menu(ui, &path, at, items.len());
            if edit.is_some() || moved.is_some() {
                let items = new.insert(items.to_vec());
                match edit {
                    Some(Edit::Set(value)) => items[at] = value,
                    Some(Edit::Remove) => drop(items.remove(at)),
                    None => items.swap(at, moved.unwrap_or(at)),
                }
            }
        }
        new.map(Value::List)
    }

    fn entries(
        &mut self,
        ui: &mut Ui,
        table: Row<'_>,
        shape: &Shape,
        entries: &[(String, Value)],
    ) -> Option<Value> {
        let mut new = None;
        for (at, (key, value)) in entries.iter().enumerate() {
            let path = below(table.path, key);
            let row = member_row(&path, key, "Right-click to rename it.", table.rules);
            let edit = self.member(ui, key.as_str().into(), row, shape, value, true);
            if let Some(to) = self.rename_menu(ui, &path, key) {
                self.renamed = Some((join(&self.trail, key.as_str()), to));
            }
            match edit {
                Some(Edit::Set(value)) => new.insert(entries.to_vec())[at].1 = value,
                Some(Edit::Remove) => drop(new.insert(entries.to_vec()).remove(at)),
                None => {}
            }
        }
        let path = format!("{} new name", table.path);
        let row = member_row(&path, "add", "Type a name, and press Enter.", Rules::NONE);
        self.row(ui, Row { written: false, remove: None, ..row }, None, &mut |ui| {
            let typed = text_field(ui, &path, "").map(|typed| typed.trim().to_owned());
            let is_new = |key: &String| !key.is_empty() && entries.iter().all(|(k, _)| k != key);
            if let Some(key) = typed.filter(is_new) {
                new.insert(entries.to_vec()).push((key, starting_value(shape, table.rules)));
            }
        });
        new.map(Value::Table)
    }
}

fn member_row<'a>(path: &'a str, label: &'a str, doc: &'a str, rules: Rules) -> Row<'a> {
    Row {
        path,
        label,
        doc,
        rules: Rules { required: true, ..rules },
        written: true,
        remove: Some(REMOVE),
    }
}

/// For a list, a button that gives it one more item.
fn add_button(ui: &mut Ui, row: Row<'_>, shape: &Shape, list: &Value) -> Option<Value> {
    let Shape::List(member) = shape else { return None };
    let has_room = row.rules.most.is_none_or(|most| list.items().len() < most);
    let label = format!("Add to {}", row.path);
    let button = ui.add_enabled_ui(has_room, |ui| widgets::icon_button(ui, Icon::Add, &label));
    let longer = || [list.items(), &[starting_value(member, row.rules)]].concat();
    button.inner.clicked().then(|| Value::List(longer()))
}

/// What a folded row holds, as much of it as fits.
fn summary(ui: &mut Ui, value: &Value) {
    let text = match value {
        Value::Table(entries) if entries.is_empty() => return,
        Value::List(items) if items.is_empty() => "none".to_owned(),
        Value::List(items) if items.len() > MAX_ITEMS_UNFOLDED => format!("{} items", items.len()),
        other => other.to_string().replace(['"', '{', '}'], "").trim().chars().take(120).collect(),
    };
    ui.add(Label::new(RichText::new(text).weak()).truncate());
}

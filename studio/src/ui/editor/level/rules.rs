//! The event graph, as a list of "when … do …" rules with pickers.

use backtick_sim::Value;
use backtick_sim::definitions::{Deed, Rule, Step as RuleStep, When};
use backtick_sim::schema::Key;
use eframe::egui::{Align, Color32, Frame, Layout, Margin, RichText, ScrollArea, Ui, vec2};

use super::{LevelEditor, list_item};
use crate::project::edit::level::Kind;
use crate::project::edit::{Step, join, lookup, path_text, put};
use crate::project::import::keys_of;
use crate::ui::editor::{Bench, findings};
use crate::ui::{Icon, form, theme, widgets};

fn word(word: &str) -> Value {
    Value::Text(word.to_owned())
}

impl LevelEditor {
    pub fn rules(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let keys = [keys_of::<Rule>(), keys_of::<RuleStep>()];
        let count = self.file.level.rules.len();
        ScrollArea::vertical().id_salt("rules").auto_shrink(false).show(ui, |ui| {
            for index in 0..count {
                let lit = self.rule.filter(|(rule, _)| *rule == index);
                let fill = if index % 2 == 0 { theme::STRIPE } else { Color32::TRANSPARENT };
                let rim = if lit.is_some() { theme::ACCENT } else { Color32::TRANSPARENT };
                let card = Frame::new()
                    .fill(fill)
                    .stroke((1.0, rim))
                    .corner_radius(4.0)
                    .inner_margin(Margin::symmetric(6, 3))
                    .show(ui, |ui| {
                        ui.take_available_width();
                        ui.push_id(index, |ui| self.rule(ui, index, &keys, bench));
                    });
                if lit.is_some_and(|(_, is_wanted)| is_wanted) {
                    card.response.scroll_to_me(None);
                    self.rule = Some((index, false));
                } else if card.response.contains_pointer()
                    && ui.input(|input| input.pointer.any_pressed())
                {
                    self.rule = Some((index, false));
                }
            }
            ui.horizontal(|ui| {
                if ui.button("Add a rule").clicked() {
                    let steps = Value::List(vec![Value::table([("action", word("wait"))])]);
                    let trigger = self.selection().find(|marker| marker.kind == Kind::Trigger);
                    let of = trigger.map_or(Value::Null, |trigger| word(&trigger.id));
                    let rule = Value::table([("when", word("enter")), ("of", of), ("do", steps)]);
                    bench.change("Add a rule", self.set(vec!["rules".into(), count.into()], rule));
                    self.rule = Some((count, true));
                }
                ui.weak("Or press K, and drag from a trigger to a wave, a door or a camera zone.");
            });
        });
    }

    fn rule(
        &self,
        ui: &mut Ui,
        index: usize,
        [rule_keys, step_keys]: &[Vec<Key>; 2],
        bench: &mut Bench<'_>,
    ) {
        let (rule, path) = (&self.file.level.rules[index], ["rules".into(), index.into()]);
        let steps = join(&path, "do");
        ui.horizontal(|ui| {
            ui.add_sized(
                [34.0, theme::ROW_HEIGHT],
                eframe::egui::Label::new(RichText::new("when").color(theme::WARNING)),
            );
            let mut field = |ui: &mut Ui, name, width, kinds| {
                self.field(ui, &path, rule_keys, (name, width), kinds, bench)
            };
            field(ui, "when", 128.0, &[]);
            if rule.when != When::Start {
                field(ui, "of", 128.0, rule.when.refers());
                field(ui, "count", 34.0, &[]);
                ui.weak(if rule.count == 1 { "time" } else { "times" });
                field(ui, "repeat", 18.0, &[]);
                ui.weak("repeat");
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.item_buttons(
                    ui,
                    &path,
                    self.file.level.rules.len(),
                    &format!("rule {}", index + 1),
                    bench,
                );
                if widgets::icon_button(ui, Icon::Add, &format!("Add a step to rule {}", index + 1))
                    .clicked()
                {
                    bench.change(
                        "Add a step",
                        self.set(
                            join(&steps, rule.r#do.len()),
                            Value::table([("action", word("wait"))]),
                        ),
                    );
                }
                ui.add(
                    eframe::egui::Label::new(RichText::new(format!("{}  ", rule.id)).weak())
                        .truncate(),
                );
            });
        });
        for (at, step) in rule.r#do.iter().enumerate() {
            let path = join(&steps, at);
            ui.horizontal(|ui| {
                let lead = RichText::new(if at == 0 { "do" } else { "then" }).color(theme::ACCENT);
                ui.add_sized([34.0, theme::ROW_HEIGHT], eframe::egui::Label::new(lead));
                let room = vec2(ui.available_width() - 80.0, theme::ROW_HEIGHT);
                ui.allocate_ui_with_layout(
                    room,
                    Layout::left_to_right(Align::Center).with_main_wrap(true),
                    |ui| self.step(ui, &path, step, step_keys, bench),
                );
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.set_opacity(0.6);
                    self.item_buttons(
                        ui,
                        &path,
                        rule.r#do.len(),
                        &format!("step {} of rule {}", at + 1, index + 1),
                        bench,
                    );
                });
            });
        }
        let problems =
            bench.view.project.problems.iter().filter(|problem| problem.file == self.file.file);
        for problem in problems.filter(|problem| list_item(&problem.path) == Some(("rules", index)))
        {
            ui.label(RichText::new(&problem.message).small().color(findings::colour(problem)));
        }
    }

    fn step(
        &self,
        ui: &mut Ui,
        path: &[Step],
        step: &RuleStep,
        keys: &[Key],
        bench: &mut Bench<'_>,
    ) {
        let mut field = |ui: &mut Ui, name, width, kinds| {
            self.field(ui, path, keys, (name, width), kinds, bench)
        };
        field(ui, "action", 128.0, &[]);
        let own = step.action.keys();
        if own.contains(&"target") {
            field(ui, "target", 128.0, step.action.refers());
        }
        ui.weak("after");
        field(ui, "delay", 50.0, &[]);
        for &name in own.iter().filter(|name| **name != "target") {
            ui.weak(name.replace('_', " "));
            let width = match name {
                "area" => 168.0,
                "velocity" | "material" | "order" => 92.0,
                _ => 50.0,
            };
            field(ui, name, width, &[]);
        }
    }

    /// The widget for one key of the record at `path`. With `kinds`, it is a picker of their ids.
    fn field(
        &self,
        ui: &mut Ui,
        path: &[Step],
        keys: &[Key],
        (name, width): (&str, f32),
        kinds: &[&str],
        bench: &mut Bench<'_>,
    ) {
        let Some((key, record)) =
            keys.iter().find(|key| key.name == name).zip(lookup(&self.file.value, path))
        else {
            return;
        };
        let (label, value, choices) = (
            path_text(&join(path, name)),
            record.get(name).unwrap_or(&key.default),
            self.choices(bench),
        );
        let shown = ui.allocate_ui_with_layout(
            vec2(width, theme::ROW_HEIGHT),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(width);
                if kinds.is_empty() {
                    return form::input(ui, &label, (&key.shape, key.rules), value, &choices);
                }
                form::pick(ui, &label, value.as_str().unwrap_or_default(), true, &|| {
                    self.ids(kinds, bench)
                })
                .map(Value::Text)
            },
        );
        let Some(new) = shown.inner else { return };
        let mut record = record.clone();
        let is_usual = !key.rules.required && crate::project::edit::alike(&new, &key.default);
        self.suit(&mut record, name, &new, bench);
        put(&mut record, &[name.into()], if is_usual { Value::Null } else { new });
        bench.change(&format!("Set {label}"), self.set(path.to_vec(), record));
    }

    fn ids(&self, kinds: &[&str], bench: &Bench<'_>) -> Vec<String> {
        let enemies = || bench.view.project.definitions.enemies.iter().map(|(_, enemy)| enemy);
        let ids = |kind: &&str| match *kind {
            "enemy.parts" => {
                enemies().flat_map(|enemy| &enemy.parts).map(|part| part.id.to_string()).collect()
            }
            "enemy.phases" => enemies()
                .flat_map(|enemy| &enemy.phases)
                .map(|phase| phase.id.to_string())
                .collect(),
            kind => self.choices(bench).ids(kind),
        };
        let mut ids: Vec<String> = kinds.iter().flat_map(ids).filter(|id| !id.is_empty()).collect();
        ids.sort();
        ids.dedup();
        ids
    }

    /// When a rule's event or a step's action changes, drops the keys that no longer fit, and fills in a likely target.
    fn suit(&self, record: &mut Value, changed: &str, new: &Value, bench: &Bench<'_>) {
        let new = new.as_str().unwrap_or_default();
        let (key, kinds) = match (changed, When::from_name(new), Deed::from_name(new), &mut *record)
        {
            ("when", Some(when), _, _) => ("of", when.refers()),
            ("action", _, Some(deed), Value::Table(entries)) => {
                entries.retain(|(key, _)| {
                    ["action", "delay"].iter().chain(deed.keys()).any(|kept| kept == key)
                });
                if deed.keys().contains(&"area") && entries.iter().all(|(key, _)| key != "area") {
                    let middle = self
                        .viewpoints
                        .get(&self.file.id)
                        .map(|viewpoint| viewpoint.centre)
                        .unwrap_or_default();
                    let side = self.file.tile_size();
                    let area = [
                        middle.x as i32 / side * side,
                        middle.y as i32 / side * side,
                        2 * side,
                        2 * side,
                    ];
                    entries.push((
                        "area".to_owned(),
                        Value::List(area.map(|number| Value::Int(number.into())).into()),
                    ));
                }
                ("target", deed.refers())
            }
            _ => return,
        };
        let ids = self.ids(kinds, bench);
        if !ids.iter().any(|id| record.get(key).and_then(Value::as_str) == Some(id)) {
            let likely =
                ids.first().filter(|_| matches!(kinds, [kind] if kind.starts_with("level.")));
            put(record, &[key.into()], likely.map_or(Value::Null, |id| word(id)));
        }
    }

    /// Remove, move down and move up, for the item at `path` of a list of `count`.
    fn item_buttons(
        &self,
        ui: &mut Ui,
        path: &[Step],
        count: usize,
        name: &str,
        bench: &mut Bench<'_>,
    ) {
        let Some((&Step::Index(at), list)) = path.split_last() else { return };
        ui.spacing_mut().item_spacing.x = 0.0;
        for (icon, label, to) in [
            (Icon::Close, format!("Remove {name}"), None),
            (Icon::Down, format!("Move {name} down"), Some(at + 1)),
            (Icon::Up, format!("Move {name} up"), Some(at.wrapping_sub(1))),
        ] {
            if ui
                .add_enabled_ui(to.is_none_or(|to| to < count), |ui| {
                    widgets::icon_button(ui, icon, &label)
                })
                .inner
                .clicked()
            {
                let mut items =
                    lookup(&self.file.value, list).map(Value::items).unwrap_or_default().to_vec();
                match to {
                    Some(to) => items.swap(at, to),
                    None => drop(items.remove(at)),
                }
                bench.change(
                    &label,
                    self.set(
                        list.to_vec(),
                        if items.is_empty() { Value::Null } else { Value::List(items) },
                    ),
                );
            }
        }
    }
}

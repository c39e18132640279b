//! The list of layers, front first.

use backtick_sim::Value;
use eframe::egui::{Align, CollapsingHeader, Layout, Ui};

use super::LevelEditor;
use crate::project::edit::{Change, Step, lookup};
use crate::ui::command::Project;
use crate::ui::editor::{Bench, Tool};
use crate::ui::{Icon, theme, widgets};

impl LevelEditor {
    pub(super) fn layers(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        self.link_to_map(ui, bench);
        ui.horizontal(|ui| {
            ui.weak("Layers");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.layer_buttons(ui, bench)
            });
        });
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = [0.0, 1.0].into();
            (0..self.file.level.layers.len())
                .rev()
                .for_each(|index| self.layer_row(ui, index, bench));
        });
        if self.tool == Tool::Marquee {
            ui.checkbox(&mut self.all_layers, "Select through all unlocked layers");
        }
        if self.layer < self.file.level.layers.len() {
            let is_wanted = self
                .focus
                .as_ref()
                .is_some_and(|focus| focus.starts_with("layers") && !focus.contains(".rows"));
            CollapsingHeader::new("Layer settings")
                .open(is_wanted.then_some(true))
                .show_unindented(ui, |ui| {
                    self.form(
                        ui,
                        &["layers".into(), self.layer.into()],
                        &["rows", "visible", "locked"],
                        bench,
                    );
                });
        }
    }

    fn link_to_map(&self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let map = self.file.value.get("import").and_then(|link| link.get("map")?.as_str());
        let Some((map, root)) = map.zip(bench.view.project.root.as_ref()) else { return };
        let (map, warnings) =
            (crate::project::on_disk(root, map), vec!["import".into(), "warnings".into()]);
        let name = widgets::file_name(&map);
        let text = format!("These layers follow {name}. Your own layers and markers stay.");
        widgets::banner(ui, &text, theme::ACCENT);
        ui.horizontal(|ui| {
            if ui.button("Import again").on_hover_text(map.display().to_string()).clicked() {
                bench.commands.push(Project::Import(map));
            }
            if lookup(&self.file.value, &warnings).is_some()
                && ui.button("Dismiss warnings").clicked()
            {
                bench.change("Dismiss warnings", self.set(warnings, Value::Null));
            }
        });
    }

    fn layer_buttons(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        ui.spacing_mut().item_spacing.x = 0.0;
        let (count, index) = (self.file.level.layers.len(), self.layer);
        let mut button = |icon, label, is_enabled| {
            ui.add_enabled_ui(is_enabled, |ui| widgets::icon_button(ui, icon, label))
                .inner
                .clicked()
        };
        if button(Icon::Trash, "Delete the layer", count > 0) {
            bench.change("Delete a layer", self.file.without_layer(index));
        }
        for (icon, label, to) in [
            (Icon::Down, "Move the layer back", index.wrapping_sub(1)),
            (Icon::Up, "Move the layer forward", index + 1),
        ] {
            if button(icon, label, to < count) {
                let mut layers =
                    self.file.value.get("layers").map(Value::items).unwrap_or_default().to_vec();
                layers.swap(index, to);
                bench.change(label, self.set(vec!["layers".into()], Value::List(layers)));
                self.layer = to;
            }
        }
        for (icon, label, like) in
            [(Icon::Copy, "Duplicate the layer", Some(index)), (Icon::Add, "Add a layer", None)]
        {
            if button(icon, label, count > 0 || like.is_none()) {
                self.layer = (index + 1).min(count);
                bench.change(label, self.file.with_layer(self.layer, like));
            }
        }
    }

    fn layer_row(&mut self, ui: &mut Ui, index: usize, bench: &mut Bench<'_>) {
        let layer = &self.file.level.layers[index];
        let name =
            if layer.id.is_empty() { format!("layer {}", index + 1) } else { layer.id.clone() };
        let row = widgets::row(ui, &format!("Layer {name}"), index == self.layer);
        let text = row.rect.with_min_x(row.rect.left() + 6.0).with_max_x(row.rect.right() - 54.0);
        let named = widgets::cell(
            ui.painter(),
            text,
            Align::Min,
            &name,
            theme::body_font(),
            if layer.visible { theme::TEXT } else { theme::WEAK },
        );
        let notes = [(layer.decoration, "decoration"), (layer.front, "in front")]
            .into_iter()
            .filter_map(|(is, note)| is.then_some(note));
        widgets::cell(
            ui.painter(),
            text.with_min_x(named.right() + 6.0),
            Align::Max,
            &Vec::from_iter(notes).join(", "),
            theme::small_font(),
            theme::WEAK,
        );
        let mut buttons = widgets::over(ui, row.rect, Align::Max);
        let switches = [
            (Icon::Lock, "locked", layer.locked, false, ["Lock", "Unlock"]),
            (Icon::Eye, "visible", layer.visible, true, ["Show", "Hide"]),
        ];
        for (icon, key, is_on, usual, verbs) in switches {
            let label = format!("{} {name}", verbs[usize::from(is_on)]);
            buttons.set_opacity(if is_on { 1.0 } else { 0.35 });
            if widgets::icon_button(&mut buttons, icon, &label).clicked() {
                let path = vec!["layers".into(), index.into(), key.into()];
                bench.change(
                    &label,
                    self.set(path, if is_on == usual { Value::Bool(!usual) } else { Value::Null }),
                );
            }
        }
        if row.clicked() {
            self.layer = index;
        }
    }

    /// The change that sets one value of the level. Null takes it out of the file.
    pub(super) fn set(&self, path: Vec<Step>, value: Value) -> Change {
        Change::Set { file: self.file.file.clone(), path, value }
    }
}

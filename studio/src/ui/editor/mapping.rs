//! The form for the saved mapping: what each name in the imported maps stands for.

use backtick_sim::Value;
use eframe::egui::{Grid, ScrollArea, Ui};

use super::Bench;
use crate::project::edit::Change;
use crate::project::import::mapping::{self, FILE};
use crate::ui::{form, theme, widgets};

pub(super) fn show(ui: &mut Ui, names: &[(String, String)], bench: &mut Bench<'_>) {
    let advice = "These names in your maps are not Backtick's own. Say what each stands for, and \
                  save: the maps are then imported again.";
    widgets::banner(ui, advice, theme::ACCENT);
    ScrollArea::vertical().id_salt(FILE).auto_shrink(false).show(ui, |ui| {
        Grid::new("names").min_col_width(200.0).show(ui, |ui| {
            for (name, meaning) in names {
                ui.colored_label(
                    if meaning.is_empty() { theme::WARNING } else { theme::TEXT },
                    name,
                );
                let label = format!("Meaning of {name}");
                let meanings = || mapping::meanings(bench.sources);
                if let Some(meaning) = form::pick(ui, &label, meaning, true, &meanings) {
                    let (file, path) = (FILE.to_owned(), vec![name.as_str().into()]);
                    let change = Change::Set { file, path, value: Value::Text(meaning) };
                    bench.change(&format!("Map {name}"), change);
                }
                ui.end_row();
            }
        });
    });
}

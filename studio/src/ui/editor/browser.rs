//! The list of the project's levels and definitions.

use std::collections::BTreeSet;

use eframe::egui::{Align, Rect, Response, ScrollArea, Ui, pos2, vec2};

use super::{Bench, Editing, Question};
use crate::project::import::mapping;
use crate::project::{GAME_FILE, KINDS, definition_file};
use crate::ui::{Icon, theme, widgets};

pub(super) struct Browser {
    filter: String,
    unfolded: BTreeSet<&'static str>,
}

impl Default for Browser {
    fn default() -> Self {
        Self { filter: String::new(), unfolded: BTreeSet::from(["levels"]) }
    }
}

/// What one definition of a kind is called.
pub(super) fn singular(kind: &str) -> &str {
    match kind {
        "heroes" => "hero",
        "enemies" => "enemy",
        _ => kind.trim_end_matches('s'),
    }
}

impl Browser {
    pub fn unfold(&mut self, kind: &'static str) {
        self.unfolded.insert(kind);
    }

    pub fn show(&mut self, ui: &mut Ui, open: &str, unsaved: &[String], bench: &mut Bench<'_>) {
        widgets::search_field(ui, &mut self.filter, "Find a definition");
        let filter = self.filter.trim().to_lowercase();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            file_row(ui, (GAME_FILE, "Game"), open, unsaved, bench);
            if bench.sources.get(mapping::FILE).is_some() {
                file_row(ui, (mapping::FILE, "Names in maps"), open, unsaved, bench);
            }
            for kind in
                ["levels"].into_iter().chain(KINDS.into_iter().filter(|kind| *kind != "levels"))
            {
                let ids: Vec<&str> = bench
                    .sources
                    .ids(kind)
                    .filter(|id| id.to_lowercase().contains(&filter))
                    .collect();
                if !filter.is_empty() && ids.is_empty()
                    || !self.heading(ui, kind, ids.len(), bench) && filter.is_empty()
                {
                    continue;
                }
                for id in ids {
                    let row = file_row(ui, (&definition_file(kind, id), id), open, unsaved, bench);
                    row.context_menu(|ui| actions(ui, kind, id, bench));
                }
            }
        });
    }

    /// Returns whether the kind is unfolded.
    fn heading(
        &mut self,
        ui: &mut Ui,
        kind: &'static str,
        count: usize,
        bench: &mut Bench<'_>,
    ) -> bool {
        let title = format!("{}{}", kind[..1].to_uppercase(), &kind[1..]);
        let row = widgets::row(ui, &title, false);
        if row.clicked() && !self.unfolded.remove(kind) {
            self.unfolded.insert(kind);
        }
        let is_unfolded = self.unfolded.contains(kind);
        let arrow =
            Rect::from_center_size(row.rect.left_center() + vec2(8.0, 0.0), vec2(11.0, 11.0));
        if is_unfolded { Icon::Down } else { Icon::Right }.paint(ui.painter(), arrow, theme::WEAK);
        let text = row.rect.with_min_x(arrow.right() + 4.0).with_max_x(row.rect.right() - 26.0);
        widgets::cell(ui.painter(), text, Align::Min, &title, theme::body_font(), theme::TEXT);
        widgets::cell(
            ui.painter(),
            text,
            Align::Max,
            &count.to_string(),
            theme::small_font(),
            theme::WEAK,
        );
        let new = format!("New {}", singular(kind));
        if widgets::icon_button(&mut widgets::over(ui, row.rect, Align::Max), Icon::Add, &new)
            .clicked()
        {
            bench.commands.push(Editing::Ask(Question::New { kind }));
        }
        is_unfolded
    }
}

fn file_row(
    ui: &mut Ui,
    (file, name): (&str, &str),
    open: &str,
    unsaved: &[String],
    bench: &mut Bench<'_>,
) -> Response {
    let row = widgets::row(ui, file, file == open);
    if row.clicked() {
        bench.commands.push(Editing::Open { file: file.to_owned(), path: String::new() });
    }
    let worst = bench
        .view
        .project
        .problems
        .iter()
        .filter(|problem| problem.file == file)
        .map(|p| p.is_error())
        .max();
    let colour =
        worst.map_or(theme::TEXT, |is_error| if is_error { theme::ERROR } else { theme::WARNING });
    let indent = if [GAME_FILE, mapping::FILE].contains(&file) { 17.5 } else { 26.0 };
    let text = row.rect.with_min_x(row.rect.left() + indent).with_max_x(row.rect.right() - 18.0);
    widgets::cell(ui.painter(), text, Align::Min, name, theme::body_font(), colour);
    if unsaved.iter().any(|other| other == file) {
        ui.painter().circle_filled(
            pos2(row.rect.right() - 12.0, row.rect.center().y),
            3.0,
            theme::NOW,
        );
    }
    row
}

/// What can be done with a definition, as the rows of a menu.
pub(super) fn actions(ui: &mut Ui, kind: &'static str, id: &str, bench: &mut Bench<'_>) {
    let id = || id.to_owned();
    for (label, command) in [
        ("Rename…", Editing::Ask(Question::Rename { kind, id: id() })),
        ("Duplicate…", Editing::Ask(Question::Duplicate { kind, id: id() })),
        ("Find uses", Editing::FindUses { kind, id: id() }),
        ("Delete…", Editing::Ask(Question::Delete { kind, id: id() })),
    ] {
        if ui.button(label).clicked() {
            bench.commands.push(command);
        }
    }
}

//! The dialogs that create, duplicate, rename, resize and delete.

use eframe::egui::{Button, Context, DragValue, Grid, Id, Key, Modal, TextEdit, Ui};

use super::browser::singular;
use super::{Bench, Editing, Question};
use crate::project::edit::level::{Cell, LevelFile, blank_level, check_size};
use crate::project::edit::{Change, EditError, Use, check_id, unused_id, uses};
use crate::project::text::counted;
use crate::project::{Sources, definition_file};
use crate::ui::{definitions, theme, widgets};

const ANCHORS: [[&str; 3]; 3] = [
    ["Top left", "Top", "Top right"],
    ["Left", "Centre", "Right"],
    ["Bottom left", "Bottom", "Bottom right"],
];

pub(super) struct Dialog {
    question: Question,
    name: String,
    is_fresh: bool,
    size: Cell,
    tile_size: u32,
    /// Where the old level goes in the new size, in halves of the difference.
    anchor: Cell,
    uses: Vec<Use>,
}

impl Dialog {
    pub fn new(question: Question, sources: &Sources, level: Option<&LevelFile>) -> Self {
        let free = |kind, stem: &str| {
            unused_id(stem, &|id| sources.get(&definition_file(kind, id)).is_some())
        };
        let (name, uses) = match &question {
            Question::New { kind } => (free(kind, singular(kind)), Vec::new()),
            Question::Duplicate { kind, id } => (free(kind, id), Vec::new()),
            Question::Rename { kind, id } | Question::Delete { kind, id } => {
                (id.clone(), uses(sources, kind, id))
            }
            Question::Resize => (String::new(), Vec::new()),
        };
        let size = level
            .filter(|_| question == Question::Resize)
            .map_or(Cell::new(80, 17), |level| level.size);
        let tile_size = level.map_or(16, |level| level.level.tile_size);
        Self { question, name, is_fresh: true, size, tile_size, anchor: Cell::new(0, 2), uses }
    }

    /// Returns whether it stays open.
    pub fn show(
        &mut self,
        ctx: &Context,
        level: Option<&LevelFile>,
        bench: &mut Bench<'_>,
    ) -> bool {
        let modal =
            Modal::new(Id::unique("editor dialog")).frame(theme::dialog(ctx)).show(ctx, |ui| {
                ui.set_width(340.0);
                let was_typing_a_number = ui.ctx().text_edit_focused()
                    && !ui.memory(|memory| memory.has_focus(name_field()));
                let verb = self.fields(ui, level);
                let checked = self.check(bench.sources);
                if let Err(error) = &checked {
                    ui.colored_label(theme::ERROR, error.to_string());
                }
                let entered =
                    ui.input(|input| input.key_pressed(Key::Enter)) && !was_typing_a_number;
                (widgets::confirm(ui, verb) || entered) && checked.is_ok()
            });
        if modal.inner {
            self.confirm(level, bench);
        }
        !modal.inner && !modal.should_close()
    }

    /// Returns the word for the button.
    fn fields(&mut self, ui: &mut Ui, level: Option<&LevelFile>) -> &'static str {
        let (verb, title) = match &self.question {
            Question::New { kind } => ("Create", format!("New {}", singular(kind))),
            Question::Duplicate { id, .. } => ("Duplicate", format!("Duplicate {id}")),
            Question::Rename { id, .. } => ("Rename", format!("Rename {id}")),
            Question::Delete { id, .. } => ("Delete", format!("Delete {id}?")),
            Question::Resize => {
                ("Resize", format!("Resize {}", level.map_or("", |level| &level.id)))
            }
        };
        ui.heading(title);
        if !matches!(self.question, Question::Delete { .. } | Question::Resize) {
            self.name_field(ui);
        }
        if matches!(self.question, Question::New { kind: "levels" } | Question::Resize) {
            self.size_fields(ui);
        }
        let (certain, unsure): (Vec<&Use>, Vec<&Use>) =
            self.uses.iter().partition(|found| found.is_certain);
        match self.question {
            Question::Rename { .. } => {
                _ = ui.weak(format!("{} will follow.", counted(certain.len(), "reference")))
            }
            Question::Delete { .. } if self.uses.is_empty() => _ = ui.weak("Nothing uses it."),
            Question::Delete { .. } => list(
                ui,
                "These will be left with nothing to refer to:",
                &Vec::from_iter(&self.uses),
            ),
            _ => {}
        }
        if matches!(self.question, Question::Rename { .. })
            && self.uses.iter().any(|found| !found.is_certain)
        {
            list(
                ui,
                "These have the word too, but may mean something else, and stay as they are:",
                &unsure,
            );
        }
        verb
    }

    fn name_field(&mut self, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.name).id(name_field());
        self.is_fresh &=
            !ui.add(field.desired_width(f32::INFINITY)).accessible_name("Id").has_focus();
        if self.is_fresh {
            widgets::focus_and_select(ui.ctx(), name_field(), &self.name);
        }
    }

    fn size_fields(&mut self, ui: &mut Ui) {
        Grid::new("size").show(ui, |ui| {
            for (name, side) in [("Width", &mut self.size.x), ("Height", &mut self.size.y)] {
                ui.weak(format!("{name}:"));
                ui.add(DragValue::new(side).range(1..=262_144).suffix(" tiles"))
                    .accessible_name(name);
                ui.end_row();
            }
            if self.question != Question::Resize {
                ui.weak("Tile size:");
                ui.add(DragValue::new(&mut self.tile_size).range(1..=512).suffix(" px"))
                    .accessible_name("Tile size");
            }
        });
        if self.question == Question::Resize {
            ui.weak("Keep what is there at the:");
            Grid::new("anchor").spacing([2.0, 2.0]).show(ui, |ui| {
                for (y, row) in (0..).zip(ANCHORS) {
                    for (x, name) in (0..).zip(row) {
                        let button = Button::selectable(self.anchor == Cell::new(x, y), name)
                            .frame_when_inactive(true);
                        if ui.add_sized([104.0, theme::ROW_HEIGHT], button).clicked() {
                            self.anchor = Cell::new(x, y);
                        }
                    }
                    ui.end_row();
                }
            });
        }
    }

    fn check(&self, sources: &Sources) -> Result<(), EditError> {
        match &self.question {
            Question::New { kind } => check_id(sources, kind, self.name.trim(), None)
                .and(check_size(self.size, self.tile_size)),
            Question::Duplicate { kind, .. } => check_id(sources, kind, self.name.trim(), None),
            Question::Rename { kind, id } => check_id(sources, kind, self.name.trim(), Some(id)),
            Question::Delete { .. } => Ok(()),
            Question::Resize => check_size(self.size, self.tile_size),
        }
    }

    fn confirm(&self, level: Option<&LevelFile>, bench: &mut Bench<'_>) {
        let to = self.name.trim().to_owned();
        let change = match self.question.clone() {
            Question::New { kind: "levels" } => Change::Create {
                kind: "levels",
                id: to,
                value: blank_level(self.size, self.tile_size),
            },
            Question::New { kind } => {
                Change::Create { kind, id: to, value: definitions::starter(kind) }
            }
            Question::Duplicate { kind, id } => Change::Duplicate { kind, id, to },
            Question::Rename { kind, id } => Change::Rename { kind, id, to },
            Question::Delete { kind, id } => Change::Delete { kind, id },
            Question::Resize => {
                let Some(level) = level else { return };
                let growth = self.size - level.size;
                let shift = Cell::new(growth.x * self.anchor.x / 2, growth.y * self.anchor.y / 2);
                return level
                    .resized(self.size, shift)
                    .into_iter()
                    .for_each(|change| bench.change("Resize the level", change));
            }
        };
        bench.commands.push(Editing::from(change));
    }
}

fn name_field() -> Id {
    Id::unique("editor dialog name")
}

fn list(ui: &mut Ui, heading: &str, uses: &[&Use]) {
    const MAX_LISTED: usize = 8;
    ui.colored_label(theme::WARNING, heading);
    for found in uses.iter().take(MAX_LISTED) {
        ui.monospace(format!("{}:{}", found.file, found.line));
    }
    if uses.len() > MAX_LISTED {
        ui.weak(format!("and {} more", uses.len() - MAX_LISTED));
    }
}

//! The editor of one definition: a form of all its keys, and its shapes to drag over its sprite.

mod figure;
mod stage;

use std::collections::BTreeMap;
use std::sync::Arc;

use backtick_sim::Value;
use backtick_sim::schema::Shape;
use eframe::egui::{Align, Layout, Rect, RichText, ScrollArea, TextEdit, Ui, UiBuilder};

use super::form::{Choices, Form};
use super::{View, theme, widgets};
use crate::project::edit::{Change, shape_at};
use crate::project::{Role, Sources, text, toml};
use figure::Figure;
use stage::Stage;

/// From this width on, the sprite is beside the form and not above it.
const SIDE_BY_SIDE_WIDTH: f32 = 560.0;
const MAX_FORM_WIDTH: f32 = 520.0;
const GAP: f32 = 8.0;

#[derive(Default)]
pub struct DefinitionEditor {
    files: Files,
    stage: Stage,
    /// The file in which a key is being looked for, and what has been typed.
    search: (String, String),
}

impl DefinitionEditor {
    /// Edits `file`, which is `game.toml` or `KIND/ID.toml`. `focus` is a key path to scroll to.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        sources: &Sources,
        file: &str,
        focus: Option<&str>,
    ) -> Vec<Change> {
        let (kind, id) = match Role::of(file) {
            Some(Role::Definition { kind, id }) => (kind, id),
            _ => ("game", "Game"),
        };
        let written = match self.files.read(sources, file) {
            Ok(written) => written,
            Err(cause) => {
                widgets::banner(ui, &format!("{file} can't be read: {cause}"), theme::ERROR);
                widgets::empty(
                    ui,
                    "Mend it in a text editor",
                    "It is read again when you save it.",
                );
                return Vec::new();
            }
        };
        let shape = shape_at(file, &[]).unwrap_or(Shape::Any);
        if self.search.0 != file || focus.is_some() {
            self.search = (file.to_owned(), String::new());
        }
        heading(ui, id, &shape, &mut self.search.1);
        let sought = &self.search.1.trim().to_lowercase().replace(' ', "_");
        let problems = &view.project.problems;
        for problem in problems.iter().filter(|it| it.file == file && it.path.is_empty()) {
            let colour = if problem.is_error() { theme::ERROR } else { theme::WARNING };
            widgets::banner(ui, &problem.message, colour);
        }

        let mut changes = Vec::new();
        let mut form_area = ui.available_rect_before_wrap();
        ui.advance_cursor_after_rect(form_area);
        let figure = Figure::of(kind, id, &mut |file| self.files.read(sources, file).ok(), sources);
        if let Some(figure) = figure {
            let stage_area;
            (form_area, stage_area) = divide(form_area);
            changes.extend(self.stage.show(ui, stage_area, &view.project.assets, file, &figure));
        }
        let presentation = view.project.assets.source();
        let choices = Choices { sources, presentation, document: &written };
        let form = Form { problems, focus, sought, ..Form::new(file, &[], choices) };
        let inside = UiBuilder::new().max_rect(form_area).layout(Layout::top_down(Align::Min));
        ScrollArea::vertical().id_salt(file).auto_shrink(false).show(
            &mut ui.new_child(inside),
            |ui| {
                ui.set_max_width(ui.available_width().min(MAX_FORM_WIDTH) - GAP);
                ui.spacing_mut().item_spacing.y = 1.0;
                changes.extend(form.show(ui, &shape, &written));
            },
        );
        changes
    }
}

/// What a new definition holds: enough to have no error.
pub fn starter(kind: &str) -> Value {
    let text = match kind {
        "behaviours" => "initial = 'walk'\nstates.walk.action = 'patrol'",
        "squads" => "members = []",
        _ => "",
    };
    toml::parse(text).unwrap_or_default()
}

fn heading(ui: &mut Ui, id: &str, shape: &Shape, sought: &mut String) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(id).heading().color(theme::STRONG));
        let field = TextEdit::singleline(sought).hint_text("Find a key").desired_width(130.0);
        ui.add(field).accessible_name("Find a key");
        if let Shape::Record(record) = shape {
            ui.add(eframe::egui::Label::new(RichText::new(record().doc).weak()).truncate());
        }
    });
    ui.add_space(2.0);
}

/// The places of the form and of the stage.
fn divide(whole: Rect) -> (Rect, Rect) {
    if whole.width() >= SIDE_BY_SIDE_WIDTH {
        let edge = whole.left() + (whole.width() * 0.56).min(MAX_FORM_WIDTH);
        (whole.with_max_x(edge), whole.with_min_x(edge + GAP))
    } else {
        let edge = whole.top() + (whole.height() * 0.4).min(220.0);
        (whole.with_min_y(edge + GAP), whole.with_max_y(edge))
    }
}

type Parsed = Result<Arc<Value>, String>;

/// The files that were looked at, parsed once for each version of their bytes.
#[derive(Default)]
struct Files(BTreeMap<String, (Arc<[u8]>, Parsed)>);

impl Files {
    fn read(&mut self, sources: &Sources, file: &str) -> Parsed {
        let bytes = sources.shared(file).ok_or("there is no such file")?;
        if let Some((_, parsed)) = self.0.get(file).filter(|(known, _)| Arc::ptr_eq(known, bytes)) {
            return parsed.clone();
        }
        let text = text::decode(bytes).map_err(|error| error.to_string());
        let parsed = text.and_then(|text| toml::parse(&text).map_err(|error| error.to_string()));
        let parsed = parsed.map(Arc::new);
        self.0.insert(file.to_owned(), (Arc::clone(bytes), parsed.clone()));
        parsed
    }
}

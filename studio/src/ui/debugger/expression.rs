//! A field for a path or a condition, which completes names and points at mistakes.

use backtick_sim::reflect::Mistake;
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Key, Modifiers, Popup, RichText, TextEdit, Ui};

use crate::query::{self, Completion, Facts};
use crate::ui::{View, theme};

#[derive(Default)]
pub struct Expression {
    pub text: String,
    mistake: Option<Mistake>,
    completions: Vec<Completion>,
    wants_focus: bool,
}

impl Expression {
    pub fn focus(&mut self) {
        self.wants_focus = true;
    }

    /// Returns whether Enter was pressed. `name` is the hint and the accessible name.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, name: &str, width: f32) -> bool {
        let id = ui.scope_id().with(name);
        let is_offering = !self.completions.is_empty() && ui.memory(|memory| memory.has_focus(id));
        let tabbed =
            is_offering && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab));
        let field =
            TextEdit::singleline(&mut self.text).id(id).hint_text(name).font(theme::number_font());
        let colour = self.mistake.as_ref().map(|_| theme::ERROR);
        let field = field.text_color_opt(colour).desired_width(width).lock_focus(is_offering);
        let response = ui.add(field).accessible_name(name);
        let mut chosen = self.completions.first().filter(|_| tabbed).cloned();
        let popup = Popup::from_response(&response).accessible_name("Completions");
        let popup = popup.open(!self.completions.is_empty()).show(|ui| {
            for completion in &self.completions {
                if ui.selectable_label(false, RichText::new(&completion.word).monospace()).clicked()
                {
                    chosen = Some(completion.clone());
                }
            }
        });
        let is_edited = response.changed() || chosen.is_some();
        if let Some(completion) = chosen {
            self.text = completion.text;
            self.wants_focus = true;
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(self.text.chars().count()))));
            state.store(ui.ctx(), id);
        }
        let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_edited {
            (self.mistake, self.completions) =
                (None, query::complete(&self.text, Facts::of(view.simulation)));
        }
        if std::mem::take(&mut self.wants_focus) {
            response.request_focus();
        } else if entered
            || !(response.has_focus()
                || popup.is_some_and(|popup| popup.response.contains_pointer()))
        {
            self.completions.clear();
        }
        entered
    }

    /// Reads the text, and keeps any mistake for [`Self::show_mistake`].
    pub fn read<T>(&mut self, parse: impl FnOnce(&str) -> Result<T, Mistake>) -> Option<T> {
        let parsed = parse(&self.text);
        self.mistake = parsed.as_ref().err().cloned();
        parsed.ok()
    }

    pub fn show_mistake(&self, ui: &mut Ui) {
        if let Some(mistake) = &self.mistake {
            ui.colored_label(theme::ERROR, mistake.to_string());
        }
    }
}

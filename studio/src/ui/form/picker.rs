//! Drop-down lists of words and ids. Typing narrows one, and Enter takes the first that is left.

use backtick_sim::schema::Word;
use eframe::egui::{ComboBox, Event, Key, RichText, Ui};

use super::inputs::MAX_WIDTH;

pub(super) fn word(ui: &mut Ui, name: &str, current: &str, words: &[Word]) -> Option<String> {
    list(ui, name, current, &|| words.iter().map(|word| (word.text.into(), word.doc)).collect())
}

/// A picker of one of `ids`, which is asked only while it is open. Nothing is the empty id.
pub fn pick(
    ui: &mut Ui,
    name: &str,
    current: &str,
    may_be_nothing: bool,
    ids: &dyn Fn() -> Vec<String>,
) -> Option<String> {
    let all = || may_be_nothing.then(String::new).into_iter().chain(ids());
    list(ui, name, current, &|| all().map(|id| (id, "")).collect())
}

/// `rows` gives each choice with its tooltip.
fn list(
    ui: &mut Ui,
    name: &str,
    current: &str,
    rows: &dyn Fn() -> Vec<(String, &'static str)>,
) -> Option<String> {
    let label = |id: &str| if id.is_empty() { RichText::new("none").weak() } else { id.into() };
    let (width, memory) =
        (ui.available_width().min(MAX_WIDTH), ui.make_persistent_id((name, "typed")));
    let mut typed: String = ui.data_mut(|data| data.remove_temp(memory)).unwrap_or_default();
    let combo = ComboBox::from_id_salt(name).selected_text(label(current)).width(width);
    let shown = combo.height(320.0).truncate().show_ui(ui, |ui| {
        let is_entered = take_keys(ui, &mut typed);
        ui.data_mut(|data| data.insert_temp(memory, typed.clone()));
        let mut rows = rows();
        rows.retain(|(id, _)| id.to_lowercase().replace(' ', "_").contains(&typed));
        rows.sort_by_key(|(id, _)| !id.to_lowercase().starts_with(&typed));
        if !typed.is_empty() {
            ui.weak(format!("{typed}…"));
        }
        let mut chosen = rows.first().filter(|_| is_entered && !typed.is_empty());
        for row @ (id, doc) in &rows {
            let button = ui.selectable_label(id == current, label(id));
            let button = if doc.is_empty() { button } else { button.on_hover_text(*doc) };
            if button.clicked() {
                chosen = Some(row);
            }
        }
        if rows.iter().all(|(id, _)| id.is_empty()) {
            ui.weak(if typed.is_empty() {
                "There is nothing of this kind yet"
            } else {
                "No match"
            });
        }
        chosen.inspect(|_| ui.close()).map(|(id, _)| id.clone())
    });
    shown.response.accessible_name(name);
    shown.inner.flatten().filter(|id| id != current)
}

/// Adds this frame's typing to `typed`, and says whether Enter was pressed.
fn take_keys(ui: &Ui, typed: &mut String) -> bool {
    ui.input(|input| {
        for event in &input.events {
            match event {
                Event::Text(text) => typed.push_str(&text.to_lowercase().replace(' ', "_")),
                Event::Key { key: Key::Backspace, pressed: true, .. } => _ = typed.pop(),
                _ => {}
            }
        }
        input.key_pressed(Key::Enter)
    })
}

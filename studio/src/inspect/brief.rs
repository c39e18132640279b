//! Values and their changes, cut to what fits in a line of text.

use backtick_sim::reflect::{self, Path};
use backtick_sim::{Simulation, Value};

use super::entity;

/// The most characters of a value that is shown in passing.
const BRIEF_LENGTH: usize = 60;

/// A value on one short line.
pub fn brief(value: &Value) -> String {
    if let (Some(id), Some(definition)) = (value.get("id"), value.get("definition")) {
        return format!("{{ id = {id}, definition = {definition}, … }}");
    }
    let text = value.to_string();
    match text.char_indices().nth(BRIEF_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Such as `3 → 2`. Of values that are too long to show, it gives the first part that differs.
pub fn transition(before: &Value, after: &Value) -> String {
    let is_long = |value: &Value| value.to_string().chars().count() > BRIEF_LENGTH;
    let parts = reflect::differences(before, after);
    match parts.split_first().filter(|(it, _)| it.path != Path::root()) {
        Some((first, rest)) if is_long(before) || is_long(after) => {
            let more =
                if rest.is_empty() { String::new() } else { format!(", and {} more", rest.len()) };
            format!("({} {} → {}{more})", first.path, brief(&first.a), brief(&first.b))
        }
        _ => format!("{} → {}", brief(before), brief(after)),
    }
}

/// The [`brief`] value at a path, at little cost even if that is a whole group.
pub fn glimpse(simulation: &Simulation, path: &Path) -> String {
    match reflect::count(simulation.state(), simulation.definitions(), path) {
        Some(count @ 5..) if entity::owner(path).as_ref() != Some(path) => format!("{count} items"),
        _ => brief(&super::value(simulation, path)),
    }
}

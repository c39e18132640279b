//! Writes new values as a person would have typed them.

use std::fmt::Write;

use backtick_sim::Value;

use crate::project::edit::{Step, join};

const LINE_WIDTH: usize = 100;

pub(super) fn key(key: &str) -> String {
    toml_edit::Key::new(key).to_string()
}

/// The keys of `path`, dotted. Indices are left out, as they are in a header.
pub(super) fn dotted(path: &[Step]) -> String {
    let keys = path.iter().filter_map(|step| match step {
        Step::Key(name) => Some(key(name)),
        Step::Index(_) => None,
    });
    keys.collect::<Vec<_>>().join(".")
}

/// A value on one line, but for text that has line breaks.
pub(super) fn inline(value: &Value) -> String {
    match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Int(whole) => whole.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => string(text, if text.contains('\n') { "'''" } else { "\"" }),
        Value::List(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Table(entries) if !entries.is_empty() => {
            let pairs =
                entries.iter().map(|(name, value)| format!("{} = {}", key(name), inline(value)));
            format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
        }
        Value::Table(_) | Value::Null => "{}".to_owned(),
    }
}

/// A value for a line of its own: a long list gets a line for each item.
pub(super) fn spread(value: &Value) -> String {
    let line = inline(value);
    match value {
        Value::List(items) if line.len() > LINE_WIDTH - 20 => {
            format!(
                "[\n{}]",
                items.iter().map(|item| format!("  {},\n", inline(item))).collect::<String>()
            )
        }
        _ => line,
    }
}

/// A value to take the place of `old`. Text keeps its kind of quotes, so that unchanged lines stay.
pub(super) fn in_place_of(old: &str, value: &Value) -> String {
    let Value::Text(text) = value else { return spread(value) };
    match ["'''", "\"\"\"", "'"].into_iter().find(|fence| old.starts_with(fence)) {
        Some(fence)
            if fence.len() == 3 && !old[3..].starts_with('\n') && !text.starts_with('\n') =>
        {
            string(text, fence).replacen('\n', "", 1)
        }
        Some(fence) => string(text, fence),
        None => inline(value),
    }
}

fn string(text: &str, fence: &str) -> String {
    let is_block = fence.len() == 3;
    let is_plain =
        |letter: char| !letter.is_control() || letter == '\t' || (is_block && letter == '\n');
    let opening = if is_block { "\n" } else { "" };
    if fence.starts_with('\'') && !text.contains(fence) && text.chars().all(is_plain) {
        return format!("{fence}{opening}{text}{fence}");
    }
    let fence = if is_block { "\"\"\"" } else { "\"" };
    let mut written = format!("{fence}{opening}");
    let mut quotes = 0;
    for letter in text.chars() {
        quotes = if letter == '"' { quotes + 1 } else { 0 };
        match letter {
            '"' if quotes % fence.len() == 0 => written.push_str("\\\""),
            '\\' => written.push_str("\\\\"),
            _ if is_plain(letter) => written.push(letter),
            '\n' => written.push_str("\\n"),
            _ => _ = write!(written, "\\u{:04X}", u32::from(letter)),
        }
    }
    written + fence
}

/// Whether the value at `path` reads better under headers than on one line.
pub(super) fn wants_sections(path: &[Step], value: &Value) -> bool {
    let is_table = |item: &Value| matches!(item, Value::Table(_));
    match value {
        Value::Table(entries) if !entries.is_empty() => {
            let line = inline(value);
            path.len() == 1 || line.len() > LINE_WIDTH - 20 || line.contains('\n')
        }
        Value::List(items) => path.len() == 1 && !items.is_empty() && items.iter().all(is_table),
        _ => false,
    }
}

/// A table under its header, or each table of a list under one, with a blank line before each.
pub(super) fn sections(path: &[Step], value: &Value) -> String {
    match value {
        Value::List(items) => items
            .iter()
            .enumerate()
            .map(|(index, item)| sections(&join(path, index), item))
            .collect(),
        Value::Table(entries) => {
            let (mut pairs, mut inner) = (String::new(), String::new());
            for (name, value) in entries {
                let path = join(path, name.as_str());
                if wants_sections(&path, value) {
                    inner += &sections(&path, value);
                } else {
                    let _ = writeln!(pairs, "{} = {}", key(name), spread(value));
                }
            }
            match path.last() {
                Some(Step::Index(_)) => format!("\n[[{}]]\n{pairs}{inner}", dotted(path)),
                _ if pairs.is_empty() && !inner.is_empty() => inner,
                _ => format!("\n[{}]\n{pairs}{inner}", dotted(path)),
            }
        }
        _ => String::new(),
    }
}

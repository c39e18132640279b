//! Writes a [`Value`] as TOML that a person would be content to edit.

use backtick_sim::Value;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table};

/// A table that is longer than this on one line gets a header of its own.
const MAX_INLINE_WIDTH: usize = 80;

/// A whole file. Null values are left out.
pub fn write(value: &Value) -> String {
    let Value::Table(entries) = value else { return String::new() };
    DocumentMut::from(table(entries, 0)).to_string().trim_start().to_owned()
}

/// A value as it is written after `=`, or `None` for null, which TOML lacks.
pub fn to_toml(value: &Value) -> Option<toml_edit::Value> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(integer) => (*integer).into(),
        // The shortest digits that give the same fixed-point number, not those of the exact float.
        Value::Number(number) => number.to_string().parse().ok()?,
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().filter_map(to_toml).collect(),
        Value::Table(entries) => {
            let entries = entries.iter().filter_map(|(key, value)| Some((key, to_toml(value)?)));
            entries.collect::<InlineTable>().into()
        }
    })
}

fn table(entries: &[(String, Value)], depth: usize) -> Table {
    let mut table = Table::new();
    table.set_implicit(!entries.is_empty());
    table.extend(entries.iter().filter_map(|(key, value)| Some((key, item(key, value, depth)?))));
    table
}

fn item(key: &str, value: &Value, depth: usize) -> Option<Item> {
    let is_long =
        || to_toml(value).is_some_and(|inline| inline.to_string().len() > MAX_INLINE_WIDTH);
    match value {
        Value::Table(entries) if is_long() => Some(Item::Table(table(entries, depth + 1))),
        Value::List(items) => {
            let tables = items.iter().map(|item| match item {
                Value::Table(entries) => Some(entries),
                _ => None,
            });
            match tables.collect::<Option<Vec<_>>>() {
                Some(tables) if !tables.is_empty() && (depth == 0 || is_long()) => {
                    let tables = tables.into_iter().map(|entries| table(entries, depth + 1));
                    Some(Item::ArrayOfTables(tables.collect::<ArrayOfTables>()))
                }
                _ if (key == "rows" || is_long())
                    && items.iter().all(|item| item.as_str().is_some()) =>
                {
                    Some(Item::Value(one_to_a_line(items).into()))
                }
                _ => to_toml(value).map(Item::Value),
            }
        }
        _ => to_toml(value).map(Item::Value),
    }
}

fn one_to_a_line(items: &[Value]) -> Array {
    let mut array = Array::new();
    items
        .iter()
        .filter_map(to_toml)
        .for_each(|item| array.push_formatted(item.decorated("\n  ", "")));
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    array
}

//! Values written out: as JSON for programs, and as an outline for people.

use backtick_sim::reflect::{Path, Segment};
use backtick_sim::{Fx, Value};

/// Tables and lists of plain values up to this long stay on one line of an [`outline`].
const SHORT_LINE: usize = 60;

/// The shortest decimal that means this number. Text, JSON and conditions all use it, so what is
/// read in one is equal when it is typed into another.
pub fn decimal(number: Fx) -> f64 {
    let (bits, one) = (f64::from(number.to_bits()), f64::from(Fx::ONE.to_bits()));
    let rounded =
        [1.0, 1e1, 1e2, 1e3, 1e4].map(|scale| (bits / one * scale).round_ties_even() / scale);
    rounded.into_iter().find(|near| (near * one).round() == bits).unwrap_or(bits / one)
}

/// The value as something to plot, if it is a number.
pub fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Int(number) => Some(*number as f64),
        Value::Number(number) => Some(decimal(*number)),
        _ => None,
    }
}

/// A group is an object keyed by id, and a fixed-point number is a plain decimal.
pub fn json(value: &Value) -> serde_json::Value {
    match value {
        Value::Null => serde_json::Value::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Number(number) => match decimal(*number) {
            whole if whole.fract() == 0.0 => (whole as i64).into(),
            fraction => fraction.into(),
        },
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(json).collect(),
        Value::Table(entries) => {
            entries.iter().map(|(key, value)| (key.clone(), json(value))).collect()
        }
    }
}

/// The value with a line for each field, indented by depth.
pub fn outline(value: &Value) -> String {
    let mut lines = String::new();
    match children(value) {
        Some(children) => {
            children.iter().for_each(|(key, child)| indent(&mut lines, key, child, 0))
        }
        None => lines = value.to_string(),
    }
    lines
}

fn indent(lines: &mut String, key: &str, value: &Value, depth: usize) {
    lines.push_str(&"  ".repeat(depth));
    lines.push_str(key);
    match children(value) {
        Some(children) => {
            lines.push('\n');
            children.iter().for_each(|(key, child)| indent(lines, key, child, depth + 1));
        }
        None => lines.push_str(&format!(" = {value}\n")),
    }
}

/// The children of a value that is too much for one line.
fn children(value: &Value) -> Option<Vec<(String, &Value)>> {
    let children: Vec<_> = match value {
        Value::List(items) => {
            (0..).zip(items).map(|(at, item)| (format!("[{at}]"), item)).collect()
        }
        Value::Table(entries) => entries.iter().map(|(key, value)| (label(key), value)).collect(),
        _ => return None,
    };
    let nests = children.iter().any(|(_, child)| matches!(child, Value::List(_) | Value::Table(_)));
    let is_long =
        matches!(value, Value::Table(_)) && !nests && value.to_string().len() > SHORT_LINE;
    (nests || is_long).then_some(children)
}

fn label(key: &str) -> String {
    Path::root().join(Segment::of_key(key)).to_string()
}

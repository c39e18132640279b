//! Paths to a value inside one file.

use std::fmt::Write;

use backtick_sim::Value;

/// One step down into a table or a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Step {
    Key(String),
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// `path` and one step more.
pub fn join(path: &[Step], step: impl Into<Step>) -> Vec<Step> {
    [path, &[step.into()]].concat()
}

/// A path as problems write it: `spawns[2].enemy`.
pub fn path_text(path: &[Step]) -> String {
    let mut text = String::new();
    for step in path {
        let _ = match step {
            Step::Key(key) if text.is_empty() => write!(text, "{key}"),
            Step::Key(key) => write!(text, ".{key}"),
            Step::Index(index) => write!(text, "[{index}]"),
        };
    }
    text
}

/// The value at `path`, if it is written.
pub fn lookup<'a>(value: &'a Value, path: &[Step]) -> Option<&'a Value> {
    path.iter().try_fold(value, |value, step| match step {
        Step::Key(key) => value.get(key),
        Step::Index(index) => value.items().get(*index),
    })
}

pub(super) fn entry<'a>(entries: &'a [(String, Value)], key: &str) -> Option<&'a Value> {
    entries.iter().find(|(name, _)| name == key).map(|(_, value)| value)
}

/// Puts `new` at `path`, making missing parents. The index one past a list's end appends.
/// Returns false if an index lies further out, or a parent is of another type.
pub fn put(value: &mut Value, path: &[Step], new: Value) -> bool {
    let Some((step, rest)) = path.split_first() else {
        *value = new;
        return true;
    };
    let parent = || match rest.first() {
        Some(Step::Index(_)) => Value::List(Vec::new()),
        _ => Value::Table(Vec::new()),
    };
    match (value, step) {
        (Value::Table(entries), Step::Key(key)) => {
            let index = entries.iter().position(|(name, _)| name == key).unwrap_or_else(|| {
                entries.push((key.clone(), parent()));
                entries.len() - 1
            });
            put(&mut entries[index].1, rest, new)
        }
        (Value::List(items), &Step::Index(index)) if index <= items.len() => {
            if index == items.len() {
                items.push(parent());
            }
            put(&mut items[index], rest, new)
        }
        _ => false,
    }
}

/// Removes the value at `path` and returns it.
pub fn take(value: &mut Value, path: &[Step]) -> Option<Value> {
    let (step, rest) = path.split_first()?;
    match (value, step) {
        (Value::Table(entries), Step::Key(key)) => {
            let index = entries.iter().position(|(name, _)| name == key)?;
            match rest {
                [] => Some(entries.remove(index).1),
                _ => take(&mut entries[index].1, rest),
            }
        }
        (Value::List(items), &Step::Index(index)) if index < items.len() => match rest {
            [] => Some(items.remove(index)),
            _ => take(&mut items[index], rest),
        },
        _ => None,
    }
}

/// Whether two values mean the same: key order is free, and `3` is `3.0`.
pub fn alike(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Table(a), Value::Table(b)) => {
            a.len() == b.len()
                && a.iter().all(|(key, a)| entry(b, key).is_some_and(|b| alike(a, b)))
        }
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| alike(a, b))
        }
        (Value::Int(_), _) | (_, Value::Int(_)) => a.as_int() == b.as_int(),
        _ => a == b,
    }
}

//! Keeps track of the place while a definition is read, and collects what is wrong with it.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::{Field, Problem, Rules};
use crate::{Fx, Id, Name, Value};

/// A place where one thing names another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub path: String,
    /// As in [`Rules::refers`].
    pub kind: &'static str,
    pub text: String,
}

/// What reading has found so far.
#[derive(Debug, Default)]
pub struct Reader {
    path: String,
    pub problems: Vec<Problem>,
    pub references: Vec<Reference>,
    pub(crate) texts: BTreeMap<Name, String>,
}

impl Reader {
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Reports an error at the present place.
    pub fn error(&mut self, message: impl Into<String>) {
        self.problems.push(Problem::error(self.path.clone(), message));
    }

    /// Reports a value of the wrong type.
    pub fn expected<T>(&mut self, wanted: &str, found: &Value) -> Option<T> {
        let found = match found {
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table".to_owned(),
            other => other.to_string().chars().take(60).collect(),
        };
        self.error(format!("expected {wanted}, found {found}"));
        None
    }

    /// Runs `read` at a key below the present place.
    pub fn at_key<T>(&mut self, key: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let dot = if self.path.is_empty() { "" } else { "." };
        self.below(format_args!("{dot}{key}"), read)
    }

    /// Runs `read` at an item of the list at the present place.
    pub fn at_index<T>(&mut self, index: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        self.below(format_args!("[{index}]"), read)
    }

    fn below<T>(&mut self, step: fmt::Arguments<'_>, read: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.path.len();
        // Writing to a string cannot fail.
        let _ = self.path.write_fmt(step);
        let result = read(self);
        self.path.truncate(length);
        result
    }

    /// Makes an id, and remembers its text.
    pub fn id(&mut self, text: &str) -> Id {
        let id = Id::new(text);
        let known = self.texts.entry(id.name()).or_insert_with(|| text.to_owned());
        if known != text {
            let message =
                format!("the ids \"{text}\" and \"{known}\" happen to have the same hash");
            self.problems.push(Problem::error(&self.path, message).with_help("rename either one"));
        }
        id
    }

    /// Checks that `value` is a table with no key but these.
    pub fn record(&mut self, value: &Value, keys: &[&str]) -> Option<()> {
        let Value::Table(entries) = value else { return self.expected("a table", value) };
        for (key, _) in entries.iter().filter(|(key, _)| !keys.contains(&key.as_str())) {
            self.at_key(key, |reader| {
                let problem = Problem::error(&reader.path, format!("unknown key \"{key}\""))
                    .with_help(format!("the keys here are {}", keys.join(", ")));
                reader.problems.push(problem.suggesting(key, keys.iter().copied()));
            });
        }
        Some(())
    }

    /// Reads one key of a record into `place`, which keeps its default if the key is left out.
    pub fn key<T: Field>(&mut self, record: &Value, key: &str, rules: Rules, place: &mut T) {
        let value = record.get(key).filter(|value| **value != Value::Null);
        if rules.required && value.is_none_or(|value| value.as_str() == Some("")) {
            self.error(format!("\"{key}\" is missing"));
        }
        let Some(value) = value else { return };
        self.at_key(key, |reader| {
            if let Some(most) = rules.most.filter(|most| value.items().len() > *most) {
                return reader.error(format!("\"{key}\" holds at most {most} items"));
            }
            if let Some(read) = T::read(value, reader) {
                *place = read;
                if rules.range.is_some() || rules.refers.is_some() {
                    reader.apply(key, rules, value);
                }
            }
        });
    }

    fn apply(&mut self, key: &str, rules: Rules, value: &Value) {
        match (value, rules.range, rules.refers) {
            (Value::List(items), ..) => {
                for (index, item) in items.iter().enumerate() {
                    self.at_index(index, |reader| match item.as_str() {
                        Some("") => reader.error(format!("\"{key}\" holds an empty id")),
                        _ => reader.apply(key, rules, item),
                    });
                }
            }
            (Value::Text(text), _, Some(kind)) if !text.is_empty() => {
                self.references.push(Reference {
                    path: self.path.clone(),
                    kind,
                    text: text.clone(),
                });
            }
            (_, Some((least, most)), _) if !fits(value, least, most) => {
                self.error(format!("{key} must be from {least} to {most}, and is {value}"));
            }
            _ => {}
        }
    }
}

fn fits(value: &Value, least: i32, most: i32) -> bool {
    match *value {
        Value::Int(whole) => (i64::from(least)..=i64::from(most)).contains(&whole),
        Value::Number(number) => (Fx::from_int(least)..=Fx::from_int(most)).contains(&number),
        _ => true,
    }
}

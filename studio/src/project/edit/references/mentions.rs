//! The places in a definition that name something, as its [`Shape`] describes them.

use backtick_sim::Value;
use backtick_sim::definitions::{Content, Deed, When};
use backtick_sim::schema::{Field, Shape};

use crate::project::Role;
use crate::project::edit::Step;

/// An id that is written in a file, and what it may be the id of.
#[derive(Clone, Debug)]
pub struct Mention {
    pub path: Vec<Step>,
    /// As in [`Rules::refers`](backtick_sim::schema::Rules::refers).
    pub kinds: Vec<&'static str>,
    pub id: String,
}

/// The shape of `game.toml` or of a definition's file.
pub(super) fn shape_of(file: &str) -> Option<Shape> {
    let kind = match Role::of(file)? {
        Role::Game => "game",
        Role::Definition { kind, .. } => kind,
        _ => return None,
    };
    let Shape::Record(content) = Content::shape() else { return None };
    match content().keys.into_iter().find(|key| key.name == kind)?.shape {
        Shape::Map(one) => Some(*one),
        game => Some(game),
    }
}

/// The shape of the value at `path` in `file`.
pub fn shape_at(file: &str, path: &[Step]) -> Option<Shape> {
    let plain = |shape| if let Shape::Optional(inner) = shape { *inner } else { shape };
    path.iter().try_fold(shape_of(file)?, |shape, step| match (shape, step) {
        (Shape::List(inner), Step::Index(_)) | (Shape::Map(inner), Step::Key(_)) => {
            Some(plain(*inner))
        }
        (Shape::Record(record), Step::Key(name)) => {
            record().keys.into_iter().find(|key| key.name == name).map(|key| plain(key.shape))
        }
        _ => None,
    })
}

/// Every reference in `value`, which is the whole of `file`.
pub fn mentions(file: &str, value: &Value) -> Vec<Mention> {
    let mut walk = Walk { path: Vec::new(), found: Vec::new() };
    if let Some(shape) = shape_of(file) {
        walk.visit(&shape, &[], value);
    }
    walk.found
}

struct Walk {
    path: Vec<Step>,
    found: Vec<Mention>,
}

impl Walk {
    fn visit(&mut self, shape: &Shape, kinds: &[&'static str], value: &Value) {
        match (shape, value) {
            (Shape::Optional(inner), _) => self.visit(inner, kinds, value),
            (Shape::List(item), Value::List(items)) => {
                for (index, value) in items.iter().enumerate() {
                    self.below(index.into(), item, kinds, value);
                }
            }
            (Shape::Map(entry), Value::Table(entries)) => {
                for (key, value) in entries {
                    self.below(key.as_str().into(), entry, kinds, value);
                }
            }
            (Shape::Record(record), Value::Table(_)) => {
                let record = record();
                let word = |key| value.get(key).and_then(Value::as_str).unwrap_or_default();
                for key in &record.keys {
                    let Some(written) = value.get(key.name) else { continue };
                    // What these two name depends on the word beside them.
                    let kinds = match (record.name, key.name) {
                        ("Rule", "of") => When::from_name(word("when")).map(When::refers),
                        ("Step", "target") => Deed::from_name(word("action")).map(Deed::refers),
                        _ => Some(key.rules.refers.as_slice()),
                    };
                    self.below(key.name.into(), &key.shape, kinds.unwrap_or_default(), written);
                }
            }
            (_, Value::Text(id)) if !kinds.is_empty() && !id.is_empty() => {
                self.found.push(Mention {
                    path: self.path.clone(),
                    kinds: kinds.to_vec(),
                    id: id.clone(),
                });
            }
            _ => {}
        }
    }

    fn below(&mut self, step: Step, shape: &Shape, kinds: &[&'static str], value: &Value) {
        self.path.push(step);
        self.visit(shape, kinds, value);
        self.path.pop();
    }
}

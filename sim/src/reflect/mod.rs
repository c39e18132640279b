//! The state as a tree of values, read and written through serde, so that a new field appears in
//! the inspector, diffs, plots and conditions with no further code.

mod difference;
mod layout;
mod mistake;
mod path;
mod read;
mod set;
mod walk;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use difference::{Difference, differences};
pub use layout::Layout;
pub use mistake::Mistake;
pub use path::{Path, Segment};
pub use read::Error;
pub use set::{check_set, is_settable, set};

use crate::state::{Group, Keyed};
use crate::{Definitions, State, Value};
use walk::{Depth, Walk};

/// Reads a path and checks it against the type of the state. Whether the entities that it names
/// exist is a matter of the tick, and no mistake.
pub fn resolve(text: &str) -> Result<Path, Mistake> {
    let (mut path, mut layout) = (Path::root(), Layout::of_state());
    for (step, offset) in path::located(text)? {
        layout = layout.child(&step).ok_or_else(|| layout.refusal(&path, &step, text, offset))?;
        path = path.join(step);
    }
    Ok(path)
}

/// The state, or any part of it, with definitions named by their text ids. [`from_value`] gives it
/// back without loss.
pub fn to_value<T: Serialize + ?Sized>(part: &T, definitions: &Definitions) -> Value {
    Walk { rest: &[], depth: Depth::Whole, definitions }.over(part).unwrap_or(Value::Null)
}

/// Builds the state, or any part of it, from what [`to_value`] made. Unknown keys are ignored.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, Error> {
    T::deserialize(read::Source::Value(value))
}

/// The value at a path, or null if it is absent. Nothing outside the path is visited.
pub fn get(state: &State, definitions: &Definitions, path: &Path) -> Value {
    lookup(state, definitions, path).unwrap_or(Value::Null)
}

/// Like [`get`], but `None` when the path leads through something absent, such as a dead enemy.
pub fn lookup(state: &State, definitions: &Definitions, path: &Path) -> Option<Value> {
    visit(state, definitions, path, Depth::Whole)
}

/// Like [`get`], but whatever has children comes back as an empty table, and they are not visited.
pub fn peek(state: &State, definitions: &Definitions, path: &Path) -> Value {
    visit(state, definitions, path, Depth::Surface).unwrap_or(Value::Null)
}

/// The steps that lead on from a path. The children themselves are not visited.
pub fn keys(state: &State, definitions: &Definitions, path: &Path) -> Vec<Segment> {
    match visit(state, definitions, path, Depth::Keys) {
        Some(Value::Table(keys)) => keys.iter().map(|(key, _)| Segment::of_key(key)).collect(),
        Some(Value::List(items)) => (0..items.len() as i64).map(Segment::Index).collect(),
        _ => Vec::new(),
    }
}

/// The number of children at a path, or `None` when it leads through something absent.
pub fn count(state: &State, definitions: &Definitions, path: &Path) -> Option<i64> {
    match visit(state, definitions, path, Depth::Count)? {
        Value::Int(count) => Some(count),
        _ => Some(0),
    }
}

/// Serde can only go through a map from its start, so in the large groups an entity is looked up.
fn visit(state: &State, definitions: &Definitions, path: &Path, depth: Depth) -> Option<Value> {
    fn member<T: Keyed + Serialize>(group: &Group<T>, key: i64, walk: Walk<'_>) -> Option<Value> {
        match u32::try_from(key).ok().and_then(|key| group.get(key)) {
            Some(entity) => walk.over(entity),
            None => walk.rest.is_empty().then_some(Value::Null),
        }
    }
    let walk = Walk { rest: path.segments(), depth, definitions };
    match walk.rest {
        [Segment::Field(group), Segment::Index(key), rest @ ..] => match group.as_str() {
            "enemies" => member(&state.enemies, *key, Walk { rest, ..walk }),
            "projectiles" => member(&state.projectiles, *key, Walk { rest, ..walk }),
            "pickups" => member(&state.pickups, *key, Walk { rest, ..walk }),
            _ => walk.over(state),
        },
        _ => walk.over(state),
    }
}

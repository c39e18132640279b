//! The debugger's `set`: puts a typed value into the state, or says why it does not fit.

use super::{Layout, Mistake, Path, Segment, from_value, resolve, to_value};
use crate::{Definitions, Name, State, Value};

/// Whole numbers stay this small, so that the rules can add two of them without overflow.
const MAX_INTEGER: i64 = 1_000_000_000;
/// The most levels of tables and lists in a value.
const MAX_NESTING: usize = 8;
/// The parts of the state that record the run itself, and that the rest must agree with.
const KEPT_PARTS: &[&str] = &["tick", "next_id", "scripts"];
/// What makes an entity the one that it is.
const KEPT_FIELDS: &[&str] = &["id", "number", "definition", "born"];
/// What the terrain is built from, which a step would not notice changing.
const KEPT_OF_LEVEL: &[&str] = &["name", "tiles"];

/// Puts `value` at `path`. A table changes only the fields that it names. On an error the state is
/// as it was.
pub fn set(
    state: &mut State,
    definitions: &Definitions,
    path: &str,
    value: &Value,
) -> Result<(), Mistake> {
    let mistake = |message| Mistake::at(path, 0, message);
    let (path, layout) = checked(definitions, path, value)?;
    let mut tree = to_value(state, definitions);
    let place = reach(&mut tree, &path).map_err(mistake)?;
    assign(place, layout, value, &path).map_err(mistake)?;
    let changed: State = from_value(&tree).map_err(|error| mistake(error.to_string()))?;
    changed.check().map_err(mistake)?;
    *state = changed;
    Ok(())
}

/// Finds what would make [`set`] fail at every tick: a mistyped path, or a value of the wrong type.
pub fn check_set(definitions: &Definitions, path: &str, value: &Value) -> Result<(), Mistake> {
    checked(definitions, path, value).map(drop)
}

/// Whether [`set`] may change this place. The tick, what identifies an entity, the level's name
/// and tiles, and the state of scripts are fixed.
pub fn is_settable(path: &Path) -> bool {
    match path.segments() {
        [Segment::Field(part), ..] if KEPT_PARTS.contains(&part.as_str()) => false,
        [_, Segment::Index(_), Segment::Field(field)] => !KEPT_FIELDS.contains(&field.as_str()),
        [Segment::Field(part), Segment::Field(field), ..] if part == "level" => {
            !KEPT_OF_LEVEL.contains(&field.as_str())
        }
        steps => !steps.is_empty(),
    }
}

fn checked(
    definitions: &Definitions,
    text: &str,
    value: &Value,
) -> Result<(Path, &'static Layout), Mistake> {
    let path = resolve(text)?;
    let layout = Layout::at(&path).unwrap_or(&Layout::Any);
    Fit { definitions, text, deepest: path.segments().len() + MAX_NESTING }
        .check(layout, value, &path)?;
    Ok((path, layout))
}

/// Checks a value against a layout.
struct Fit<'a> {
    definitions: &'a Definitions,
    text: &'a str,
    deepest: usize,
}

impl Fit<'_> {
    fn mistake(&self, message: String) -> Mistake {
        Mistake::at(self.text, 0, message)
    }

    fn check(&self, layout: &Layout, value: &Value, path: &Path) -> Result<(), Mistake> {
        if !is_settable(path) {
            return Err(self.mistake(format!("{path} is kept by the simulation and can't be set")));
        }
        if path.segments().len() > self.deepest {
            return Err(self.mistake(format!("a value nests at most {MAX_NESTING} deep")));
        }
        let child = |step: Segment, value| match layout.child(&step) {
            Some(layout) => self.check(layout, value, &path.join(step)),
            None => Err(layout.refusal(path, &step, self.text, 0)),
        };
        match (layout, value) {
            (Layout::Optional(_), Value::Null) => Ok(()),
            (Layout::Optional(inner), _) => self.check(inner, value, path),
            (Layout::Any | Layout::List(_), Value::List(items)) => {
                (0..).zip(items).try_for_each(|(at, item)| child(Segment::Index(at), item))
            }
            (
                Layout::Any | Layout::Map(_) | Layout::Record(_) | Layout::Choice(_),
                Value::Table(entries),
            ) => entries.iter().try_for_each(|(key, value)| child(Segment::of_key(key), value)),
            _ => self.check_leaf(layout, value, path),
        }
    }

    fn check_leaf(&self, layout: &Layout, value: &Value, path: &Path) -> Result<(), Mistake> {
        let wrong_type = || self.mistake(format!("{path} takes {}", layout.describe()));
        match (layout, value) {
            (_, Value::Int(number)) if !(-MAX_INTEGER..=MAX_INTEGER).contains(number) => {
                Err(self.mistake(format!("{number} is too large for {path}")))
            }
            (Layout::Choice(words), Value::Text(word)) if !words.contains(&word.as_str()) => {
                Err(wrong_type().suggesting(word, words))
            }
            (Layout::Name, Value::Text(name))
                if self.definitions.text(Name::of(name)).is_none() =>
            {
                let names: Vec<_> = self.definitions.texts().collect();
                Err(self.mistake(format!("nothing is called \"{name}\"")).suggesting(name, &names))
            }
            (Layout::Integer, Value::Number(_)) if value.as_int().is_some() => Ok(()),
            (Layout::Any, _)
            | (Layout::Bool, Value::Bool(_))
            | (Layout::Integer | Layout::Number, Value::Int(_))
            | (Layout::Number, Value::Number(_))
            | (Layout::Name | Layout::Text | Layout::Choice(_), Value::Text(_)) => Ok(()),
            _ => Err(wrong_type()),
        }
    }
}

fn absent(path: &Path) -> String {
    format!("{path} does not exist at this tick")
}

fn child_mut<'a>(parent: &'a mut Value, step: &Segment) -> Option<&'a mut Value> {
    match (parent, step) {
        (Value::List(items), Segment::Index(at)) => items.get_mut(usize::try_from(*at).ok()?),
        (Value::Table(entries), _) => {
            let wanted = step.key();
            entries.iter_mut().find(|(key, _)| *key == wanted).map(|(_, value)| value)
        }
        _ => None,
    }
}

fn reach<'a>(tree: &'a mut Value, path: &Path) -> Result<&'a mut Value, String> {
    path.segments().iter().enumerate().try_fold(tree, |parent, (depth, step)| {
        child_mut(parent, step).ok_or_else(|| absent(&path.prefix(depth + 1)))
    })
}

/// Merges tables key by key, so that no entity is made or removed behind the rules' back.
fn assign(place: &mut Value, layout: &Layout, value: &Value, path: &Path) -> Result<(), String> {
    match (layout.present(), &*place, value) {
        (Layout::Record(_) | Layout::Map(_), Value::Table(_), Value::Table(entries)) => {
            for (key, value) in entries {
                let step = Segment::of_key(key);
                let path = path.join(step.clone());
                let place = child_mut(place, &step).ok_or_else(|| absent(&path))?;
                assign(place, layout.child(&step).unwrap_or(&Layout::Any), value, &path)?;
            }
        }
        (Layout::Integer, ..) => *place = value.as_int().map_or_else(|| value.clone(), Value::Int),
        _ => *place = value.clone(),
    }
    Ok(())
}

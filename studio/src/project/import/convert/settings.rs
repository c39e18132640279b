//! Turns the properties of an object, layer or level into the keys that have their names.

use std::collections::HashMap;

use backtick_sim::Value;
use backtick_sim::schema::{Key, Rules, Shape};

use super::known::{Known, squashed, suggestion};
use super::{number, numbers, text};
use crate::project::import::map::{Properties, Property};
use crate::project::import::reading::Reading;

/// Keeps the nest of a note's properties well inside what a replay can hold.
const MAX_DEPTH: usize = 8;

/// The list and id of each marker, by the key of its object.
pub type Ids<'a> = HashMap<&'a str, (&'static str, String)>;

pub struct Settings<'a> {
    pub known: &'a Known<'a>,
    pub ids: &'a Ids<'a>,
    /// Whose properties they are, for warnings.
    pub owner: &'a str,
}

impl Settings<'_> {
    /// The keys that properties set. Any other property is a warning, unless it is in `used`.
    pub fn read(
        &self,
        properties: &Properties,
        keys: &[Key],
        used: &[String],
        reading: &mut Reading,
    ) -> Vec<(&'static str, Value)> {
        let (mut settings, mut unused) = (Vec::new(), Vec::new());
        for (name, property) in properties {
            let is_used = used.iter().any(|used| used.eq_ignore_ascii_case(name));
            if is_used || *property == Property::Text(String::new()) {
                continue;
            }
            let Some(key) = keys.iter().find(|key| squashed(key.name) == squashed(name)) else {
                unused.push(unknown_key(name, keys));
                continue;
            };
            match self.value(property, &key.shape, key.rules) {
                Ok(value) => settings.push((key.name, value)),
                Err(why) => {
                    reading.warn(format!("\"{name}\" of {} is left out: {why}", self.owner))
                }
            }
        }
        if !unused.is_empty() {
            let (owner, unused) = (self.owner, unused.join(", "));
            reading.warn(format!("{owner} has no use for the properties {unused}"));
        }
        settings
    }

    fn value(&self, property: &Property, shape: &Shape, rules: Rules) -> Result<Value, String> {
        let figure = |figure: f64| match rules.range.unwrap_or((0, 500_000)) {
            (least, most) if (f64::from(least)..=f64::from(most)).contains(&figure) => Ok(figure),
            (least, most) => Err(format!("it must be from {least} to {most}")),
        };
        match (shape, property) {
            (Shape::Optional(inner), _) => self.value(property, inner, rules),
            (Shape::Bool, Property::Bool(truth)) => Ok(Value::Bool(*truth)),
            (Shape::Integer, Property::Number(n)) if n.fract() == 0.0 => {
                Ok(Value::Int(figure(*n)? as i64))
            }
            (Shape::Number, Property::Number(n)) => figure(*n).map(number),
            (Shape::Point, Property::Point([x, y])) => Ok(numbers([figure(*x)?, figure(*y)?])),
            (Shape::Text | Shape::Id, Property::Text(id)) => self.id(id, rules),
            (Shape::Id, Property::Reference(key)) => match self.ids.get(key.as_str()) {
                Some((_, id)) => self.id(id, rules),
                None => Err("it refers to an object that is no marker of this level".to_owned()),
            },
            (Shape::Choice(words), Property::Text(written)) => {
                let word = words.iter().find(|word| squashed(word.text) == squashed(written));
                let all = || words.iter().map(|word| word.text).collect::<Vec<_>>().join(", ");
                word.map(|word| text(word.text))
                    .ok_or_else(|| format!("it must be one of {}", all()))
            }
            (Shape::List(inner), Property::List(items)) => {
                let items = items.iter().map(|item| self.value(item, inner, rules));
                items.collect::<Result<_, _>>().map(Value::List)
            }
            (Shape::Record(record), Property::Table(members)) => {
                let keys = record().keys;
                let member = |(name, property): &(String, Property)| {
                    let key = keys.iter().find(|key| squashed(key.name) == squashed(name));
                    let key =
                        key.ok_or_else(|| format!("it has no key {}", unknown_key(name, &keys)))?;
                    Ok((key.name.to_owned(), self.value(property, &key.shape, key.rules)?))
                };
                members.iter().map(member).collect::<Result<_, String>>().map(Value::Table)
            }
            (_, Property::Text(written)) => match typed(written, shape) {
                Some(typed) => self.value(&typed, shape, rules),
                None => Err(format!("\"{written}\" is not of the right type")),
            },
            _ => Err("it is not of the right type".to_owned()),
        }
    }

    fn id(&self, id: &str, rules: Rules) -> Result<Value, String> {
        let kind = rules.refers.unwrap_or_default();
        let suggestion = match kind.strip_prefix("level.") {
            Some(list) => {
                let in_list = self.ids.values().filter(|(other, _)| *other == list);
                let ids = in_list.map(|(_, id)| id.as_str());
                ids.clone().all(|other| other != id).then(|| suggestion(id, ids))
            }
            None => (self.known.has(kind, id) == Some(false))
                .then(|| self.known.id_suggestion(kind, id)),
        };
        let Some(suggestion) = suggestion else { return Ok(text(id)) };
        Err(format!("\"{id}\" is not among the {}{suggestion}", kind.replace("level.", "level's ")))
    }

    /// Properties as they are, for a note.
    pub fn plain(&self, property: &Property, depth: usize) -> Value {
        let inner = |property| self.plain(property, depth + 1);
        match property {
            Property::Bool(truth) => Value::Bool(*truth),
            Property::Number(n) if n.fract() == 0.0 => Value::Int(*n as i64),
            Property::Number(n) if n.abs() < 500_000.0 => number(*n),
            Property::Number(n) => Value::Text(n.to_string()),
            Property::Text(written) => text(written),
            Property::Point(point) => numbers(*point),
            Property::Reference(key) => text(self.ids.get(key.as_str()).map_or(key, |(_, id)| id)),
            _ if depth == MAX_DEPTH => Value::Text(format!("{property:?}")),
            Property::List(items) => Value::List(items.iter().map(inner).collect()),
            Property::Table(members) => {
                Value::table(members.iter().map(|(name, member)| (name, inner(member))))
            }
        }
    }
}

fn unknown_key(name: &str, keys: &[Key]) -> String {
    format!("\"{name}\"{}", suggestion(name, keys.iter().map(|key| key.name)))
}

/// Old maps have only text, and no editor has a type for a pair of numbers.
fn typed(written: &str, shape: &Shape) -> Option<Property> {
    let figure = |written: &str| written.trim().parse().ok();
    match shape {
        Shape::Bool => written.trim().to_lowercase().parse().ok().map(Property::Bool),
        Shape::Integer | Shape::Number => figure(written).map(Property::Number),
        Shape::Point => {
            let (x, y) = written.trim_matches(['[', ']', ' ']).split_once(',')?;
            Some(Property::Point([figure(x)?, figure(y)?]))
        }
        Shape::List(_) => Some(Property::List(
            written.split(',').map(|item| Property::Text(item.trim().into())).collect(),
        )),
        _ => None,
    }
}

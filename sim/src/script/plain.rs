//! Plain data on its way between Lua and the state: `memory`, messages and answers.

use mlua::{LightUserData, Lua, Number, Table};

use super::request::Answer;
use super::sandbox::{Meter, Stop, sorted_keys};
use super::{limits, numbers};
use crate::{EntityId, Value};

/// What converting one value costs, in instructions.
const VALUE_COST: i64 = 4;

pub(super) fn handle(entity: EntityId) -> mlua::Value {
    mlua::Value::LightUserData(LightUserData(std::ptr::without_provenance_mut(entity.0 as usize)))
}

/// How much plain data there is, which [`Size::add`] keeps within the limits.
#[derive(Default)]
pub(super) struct Size {
    pub values: usize,
    text_bytes: usize,
}

impl Size {
    fn add(&mut self, text_bytes: usize) -> Result<(), Stop> {
        self.values += 1;
        self.text_bytes += text_bytes;
        if self.values <= limits::PLAIN_VALUES && self.text_bytes <= limits::PLAIN_TEXT_BYTES {
            return Ok(());
        }
        let (values, kilobytes) = (limits::PLAIN_VALUES, limits::PLAIN_TEXT_BYTES / 1024);
        Err(Stop::fault(format!(
            "`memory`, or a message, holds at most {values} values and {kilobytes} KB of text"
        )))
    }

    pub fn measure(&mut self, key: &str, value: &Value) -> Result<(), Stop> {
        self.add(key.len() + value.as_str().map_or(0, str::len))?;
        value.items().iter().try_for_each(|item| self.measure("", item))?;
        value.entries().iter().try_for_each(|(key, value)| self.measure(key, value))
    }
}

/// A Lua key as the state spells it: an integer in decimal, and a string as it is, but with a `'`
/// in front if it could be mistaken.
pub(super) fn key_from_lua(key: &mlua::Value) -> Result<String, Stop> {
    match key {
        mlua::Value::Integer(index) => Ok(index.to_string()),
        mlua::Value::String(name) => {
            let name = text(name)?;
            Ok(if name.starts_with('\'') || name.parse::<i64>().is_ok() {
                format!("'{name}")
            } else {
                name
            })
        }
        mlua::Value::LightUserData(_) => {
            Err(Stop::fault("an entity cannot be a key that is kept: use its `id`"))
        }
        _ => Err(Stop::fault(format!(
            "a key that is kept must be a string or an integer, not {}",
            a(key)
        ))),
    }
}

pub(super) fn text(text: &mlua::String) -> Result<String, Stop> {
    text.to_str()
        .map(|text| text.to_owned())
        .map_err(|_| Stop::fault("text that leaves a script must be UTF-8"))
}

/// A value's type, with its article.
pub(super) fn a(value: &mlua::Value) -> &'static str {
    match value {
        mlua::Value::Nil => "nil",
        mlua::Value::Boolean(_) => "a boolean",
        mlua::Value::Integer(_) => "a number",
        mlua::Value::Number(number) if number.is_nan() => "nan",
        mlua::Value::Number(_) => "a fraction",
        mlua::Value::String(_) => "a string",
        mlua::Value::Table(_) => "a table",
        mlua::Value::LightUserData(_) => "an entity",
        mlua::Value::Thread(_) => "a coroutine",
        _ => "a function",
    }
}

/// Converts values in both directions, and charges for the work.
#[derive(Clone, Copy)]
pub(super) struct Converter<'a> {
    pub lua: &'a Lua,
    pub meter: &'a Meter,
}

impl Converter<'_> {
    #[inline]
    pub fn charge(self, instructions: usize) -> Result<(), Stop> {
        Ok(self.meter.charge(self.lua, instructions as i64)?)
    }

    pub fn take(self, value: &mlua::Value) -> Result<Value, Stop> {
        self.take_within(value, 0, &mut Size::default())
    }

    fn take_within(
        self,
        value: &mlua::Value,
        depth: usize,
        size: &mut Size,
    ) -> Result<Value, Stop> {
        let bytes = value.as_string().map_or(0, |text| text.as_bytes().len());
        size.add(bytes)?;
        self.charge(bytes / 16)?;
        match value {
            mlua::Value::Nil => Ok(Value::Null),
            mlua::Value::Boolean(truth) => Ok(Value::Bool(*truth)),
            mlua::Value::Integer(whole) => Ok(Value::Int(*whole)),
            mlua::Value::Number(number) => numbers::to_fixed(*number)
                .map(Value::Number)
                .ok_or_else(|| Stop::fault("nan cannot be kept or sent")),
            mlua::Value::String(string) => text(string).map(Value::Text),
            mlua::Value::Table(table) if depth < limits::PLAIN_DEPTH => {
                self.take_table(table, depth + 1, size)
            }
            mlua::Value::Table(_) => Err(Stop::fault(format!(
                "a table that is kept or sent may be at most {} deep, and cannot hold itself",
                limits::PLAIN_DEPTH
            ))),
            mlua::Value::LightUserData(_) => {
                Err(Stop::fault("an entity cannot be kept or sent: use its `id`"))
            }
            _ => Err(Stop::fault(format!("{} cannot be kept or sent", a(value)))),
        }
    }

    fn take_table(self, table: &Table, depth: usize, size: &mut Size) -> Result<Value, Stop> {
        let keys = sorted_keys(self.lua, self.meter, table)?;
        let mut item = |key: &mlua::Value| self.take_within(&table.raw_get(key)?, depth, size);
        if keys.iter().zip(1..).all(|(key, index)| key.as_integer() == Some(index)) {
            return keys.iter().map(item).collect::<Result<_, _>>().map(Value::List);
        }
        let entries = keys.iter().map(|key| Ok((key_from_lua(key)?, item(key)?)));
        entries.collect::<Result<_, _>>().map(Value::Table)
    }

    pub fn give(self, value: &Value) -> mlua::Result<mlua::Value> {
        let table = match value {
            Value::Null => return Ok(mlua::Value::Nil),
            Value::Bool(truth) => return Ok(mlua::Value::Boolean(*truth)),
            Value::Int(whole) => return Ok(mlua::Value::Integer(*whole)),
            Value::Number(number) => return Ok(mlua::Value::Number(number.to_f64())),
            Value::Text(text) => return self.give_text(text),
            Value::List(items) => self.lua.create_table_with_capacity(items.len(), 0)?,
            Value::Table(entries) => self.lua.create_table_with_capacity(0, entries.len())?,
        };
        self.meter.charge(
            self.lua,
            VALUE_COST * (1 + value.items().len() + value.entries().len()) as i64,
        )?;
        for (item, index) in value.items().iter().zip(1_i64..) {
            table.raw_set(index, self.give(item)?)?;
        }
        for (key, item) in value.entries() {
            table.raw_set(self.give_key(key)?, self.give(item)?)?;
        }
        Ok(mlua::Value::Table(table))
    }

    fn give_text(self, text: &str) -> mlua::Result<mlua::Value> {
        self.meter.charge(self.lua, text.len() as i64 / 16)?;
        self.meter.hold(self.lua, text.as_bytes())?;
        self.lua.create_string(text).map(mlua::Value::String)
    }

    fn give_key(self, key: &str) -> mlua::Result<mlua::Value> {
        match key.parse() {
            Ok(index) => Ok(mlua::Value::Integer(index)),
            Err(_) => self.give_text(key.strip_prefix('\'').unwrap_or(key)),
        }
    }

    #[inline]
    pub fn give_answer(self, answer: &Answer) -> mlua::Result<mlua::Value> {
        match answer {
            Answer::Nil => Ok(mlua::Value::Nil),
            Answer::Plain(value) => self.give(value),
            Answer::Entity(entity) => Ok(handle(*entity)),
            Answer::Entities(entities) => self
                .lua
                .create_sequence_from(entities.iter().copied().map(handle))
                .map(mlua::Value::Table),
            Answer::Fraction(units) => {
                Ok(mlua::Value::Number(*units as Number / (1_u64 << 53) as Number))
            }
        }
    }
}

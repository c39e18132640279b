//! The parts of the sandbox's library that are written in Rust. `library.lua` builds on them.

use std::sync::Arc;

use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, MultiValue, Number, Table, Value};

use super::matching::{Capture, Matcher, Refusal};
use super::{Meter, NO_MEMORY, Stop, tables};
use crate::script::{limits, numbers};

/// What a call into Rust costs, in instructions.
pub(in crate::script) const CROSSING_COST: i64 = 8;

struct Natives<'a> {
    lua: &'a Lua,
    meter: &'a Arc<Meter>,
    table: Table,
}

impl Natives<'_> {
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&Lua, &Meter, A) -> mlua::Result<R> + Send + 'static,
    ) -> mlua::Result<()> {
        let meter = Arc::clone(self.meter);
        let function = self.lua.create_function(move |lua, arguments| {
            meter.charge(lua, CROSSING_COST)?;
            function(lua, &meter, arguments)
        })?;
        self.table.raw_set(name, function)
    }
}

pub(super) fn create(lua: &Lua, meter: &Arc<Meter>) -> mlua::Result<Table> {
    let natives = Natives { lua, meter, table: lua.create_table()? };
    natives.table.raw_set("string_limit", limits::STRING_BYTES)?;
    natives.table.raw_set("light_string", super::meter::LIGHT_BYTES)?;
    natives.table.raw_set("stride", super::STRIDE)?;
    natives.table.raw_set("no_memory", NO_MEMORY)?;
    natives.add("charge", |lua, meter, cost: Number| meter.charge(lua, cost as i64))?;
    natives.add("hold", |lua, meter, text: mlua::String| meter.hold(lua, &text.as_bytes()))?;
    natives.add("caught", caught)?;
    // Not charged for, since an error in a message handler would call it again.
    let handlers_meter = Arc::clone(meter);
    let handler = lua.create_function(move |lua, error| {
        uncaught(lua, &handlers_meter, &error);
        Ok(())
    })?;
    natives.table.raw_set("uncaught", handler)?;
    natives.add("refuse", |lua, meter, message: String| {
        Err::<(), _>(meter.halt(lua, Stop::fault(message)))
    })?;
    natives.add("length", |_, _, table: Table| tables::length(&table))?;
    natives.add("keys", |lua, meter, table: Table| {
        lua.create_sequence_from(tables::sorted_keys(lua, meter, &table)?)
    })?;
    natives.add("next_key", |lua, meter, (table, key): (Table, Value)| {
        tables::next_key(lua, meter, &table, &key)
    })?;
    natives.add("search", search)?;
    natives.add("entity_id", |_, _, handle: mlua::LightUserData| Ok(handle.0.addr() as u32))?;

    type Unary = fn(Number) -> Number;
    let unary: [(&str, Unary); 11] = [
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("exp", libm::exp),
        ("log", libm::log),
        ("log2", libm::log2),
        ("log10", libm::log10),
        ("sin_degrees", numbers::sin),
        ("cos_degrees", numbers::cos),
    ];
    for (name, function) in unary {
        natives.add(name, move |_, _, x: Number| Ok(function(x)))?;
    }
    natives.add("power", |_, _, (x, y): (Number, Number)| Ok(libm::pow(x, y)))?;
    natives.add("atan2", |_, _, (y, x): (Number, Number)| Ok(libm::atan2(y, x)))?;
    natives.add("atan2_degrees", |_, _, (y, x): (Number, Number)| Ok(numbers::atan2(y, x)))?;
    Ok(natives.table)
}

/// What an error says, if it is one that has words.
fn as_stop(error: &Value) -> Option<Stop> {
    match error {
        Value::Error(error) => Some(Stop::from((**error).clone())),
        Value::String(text) => Some(Stop::from_message(&text.to_string_lossy())),
        _ => None,
    }
}

/// Turns an error into what `pcall` may give a script, or passes it on if it may not be caught.
/// The position goes, so that moving a line of a script cannot change a run.
fn caught(lua: &Lua, meter: &Meter, error: Value) -> mlua::Result<Value> {
    /// Unwinding is slow, and an error from Rust comes with a traceback.
    const ERROR_COST: i64 = 100;
    meter.charge(lua, ERROR_COST)?;
    match as_stop(&error) {
        Some(Stop::OutOfMemory) => Err(meter.halt(lua, Stop::OutOfMemory)),
        _ if meter.is_stopped() => Err(Error::runtime("the call was stopped")),
        Some(Stop::Fault { message, .. }) => {
            meter.charge(lua, message.len() as i64 / 16)?;
            meter.hold(lua, message.as_bytes())?;
            lua.create_string(message).map(Value::String)
        }
        None => Ok(error),
    }
}

/// The message handler of a whole call. It runs before the stack unwinds, so it can see the line.
fn uncaught(lua: &Lua, meter: &Meter, error: &Value) {
    let wordless = || match error {
        Value::Integer(code) => format!("error {code}"),
        _ => format!("`error` was given a {} in place of a message", error.type_name()),
    };
    meter.halt(lua, as_stop(error).unwrap_or_else(|| Stop::fault(wordless())));
}

/// Gives the first and last positions of a match, as Lua counts them, and then its captures.
fn search(
    lua: &Lua,
    meter: &Meter,
    (text, pattern, from, not_ending): (mlua::String, mlua::String, i64, Option<i64>),
) -> mlua::Result<MultiValue> {
    let (text, pattern) = (text.as_bytes(), pattern.as_bytes());
    let index = |position: i64| usize::try_from(position.max(0)).unwrap_or(usize::MAX);
    let mut matcher = Matcher::new(&text, &pattern, meter.left());
    let found = matcher.search(index(from.saturating_sub(1)), not_ending.map(index));
    meter.charge(lua, meter.left() - matcher.steps_left)?;
    let span = match found {
        Ok(Some(span)) => span,
        Ok(None) | Err(Refusal::OutOfSteps) => return Ok(MultiValue::new()),
        Err(Refusal::Malformed(message)) => return Err(Error::runtime(message)),
    };
    let mut results = (span.start + 1, span.end).into_lua_multi(lua)?;
    for capture in matcher.captures {
        results.push_back(match capture {
            Capture::Text(span) => Value::String(lua.create_string(&text[span])?),
            Capture::Position(at) | Capture::Open(at) => Value::Integer(at as i64 + 1),
        });
    }
    Ok(results)
}

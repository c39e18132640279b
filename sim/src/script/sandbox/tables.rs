//! Questions about a table whose answers depend on what it holds, and never on how it is laid out.

use std::cmp::Ordering;

use mlua::{Error, Lua, Number, Table, Value};

use super::Meter;

/// What looking at one key costs, in instructions.
const KEY_COST: i64 = 4;

/// A border: an index that holds a value while the next does not, found by a fixed search.
pub(super) fn length(table: &Table) -> mlua::Result<i64> {
    let holds = |index: i64| table.raw_get::<Value>(index).map(|value| !value.is_nil());
    let (mut held, mut empty) = (0, 1);
    while empty < 1 << 32 && holds(empty)? {
        (held, empty) = (empty, empty * 2);
    }
    while empty - held > 1 {
        let middle = (held + empty) / 2;
        *(if holds(middle)? { &mut held } else { &mut empty }) = middle;
    }
    Ok(held)
}

/// The keys of a table in order: booleans, numbers, strings, and then entities by id.
pub(in crate::script) fn sorted_keys(
    lua: &Lua,
    meter: &Meter,
    table: &Table,
) -> mlua::Result<Vec<Value>> {
    let mut keys = keys(lua, meter, table)?;
    keys.sort_by(compare);
    Ok(keys)
}

/// The first key after `previous` in the order of [`sorted_keys`], or nil.
pub(super) fn next_key(
    lua: &Lua,
    meter: &Meter,
    table: &Table,
    previous: &Value,
) -> mlua::Result<Value> {
    let later = keys(lua, meter, table)?.into_iter().filter(|key| compare(key, previous).is_gt());
    Ok(later.min_by(compare).unwrap_or_default())
}

/// Every key is seen before any is judged, so that even the error does not depend on their order.
fn keys(lua: &Lua, meter: &Meter, table: &Table) -> mlua::Result<Vec<Value>> {
    let (mut keys, mut cost) = (Vec::new(), 0);
    table.for_each(|key: Value, _: Value| {
        cost += KEY_COST + key.as_string().map_or(0, |text| text.as_bytes().len() as i64 / 64);
        keys.push(key);
        if cost > meter.left() { meter.charge(lua, i64::MAX) } else { Ok(()) }
    })?;
    meter.charge(lua, cost)?;
    if keys.iter().any(|key| rank(key).is_none()) {
        return Err(Error::runtime(
            "a table whose keys are tables, functions or coroutines has no fixed order to go through",
        ));
    }
    Ok(keys)
}

fn rank(key: &Value) -> Option<u8> {
    match key {
        Value::Nil => Some(0),
        Value::Boolean(_) => Some(1),
        Value::Integer(_) | Value::Number(_) => Some(2),
        Value::String(_) => Some(3),
        Value::LightUserData(_) => Some(4),
        _ => None,
    }
}

fn compare(a: &Value, b: &Value) -> Ordering {
    // A float key is never a whole number that fits an integer, so it ties with one only at 2^63.
    let mixed =
        |integer: i64, float: Number| (integer as Number).total_cmp(&float).then(Ordering::Less);
    match (a, b) {
        (Value::Boolean(a), Value::Boolean(b)) => a.cmp(b),
        (Value::Integer(a), Value::Integer(b)) => a.cmp(b),
        (Value::Number(a), Value::Number(b)) => a.total_cmp(b),
        (Value::Integer(a), Value::Number(b)) => mixed(*a, *b),
        (Value::Number(a), Value::Integer(b)) => mixed(*b, *a).reverse(),
        (Value::String(a), Value::String(b)) => a.as_bytes()[..].cmp(&b.as_bytes()[..]),
        (Value::LightUserData(a), Value::LightUserData(b)) => a.0.cmp(&b.0),
        _ => rank(a).cmp(&rank(b)),
    }
}

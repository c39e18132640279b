//! A [`Value`] as plain, packed CBOR: how definitions and states outlive the types they came from.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::FormatError;
use super::wire::{deflate, from_cbor, inflate, to_cbor};
use crate::{Definitions, Fx, Value};

/// The most that one tree may unpack to.
pub(super) const MAX_BYTES: usize = 64 << 20;
/// The most values in one tree. A value takes one byte in a file, and dozens in memory.
const MAX_VALUES: u32 = 8_000_000;
const MAX_NESTING: u32 = 100;

pub(super) fn pack(value: &Value, effort: u8) -> Vec<u8> {
    deflate(&to_cbor(&Written(value)), effort)
}

pub(super) fn unpack(bytes: &[u8], what: &'static str) -> Result<Value, FormatError> {
    read(&inflate(bytes, what, MAX_BYTES)?)
}

pub(super) fn read(cbor: &[u8]) -> Result<Value, FormatError> {
    from_cbor(cbor).map(|Read(value)| value)
}

pub(super) fn compile(tree: &Value) -> Result<Definitions, FormatError> {
    Definitions::from_value(tree).map_err(|problem| {
        FormatError::Unusable(format!("its definitions do not compile: {problem}"))
    })
}

/// Every value is its CBOR namesake, but for a fixed-point number, which is a string of four bytes.
struct Written<'a>(&'a Value);

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Null => serializer.serialize_none(),
            Value::Bool(flag) => serializer.serialize_bool(*flag),
            Value::Int(number) => serializer.serialize_i64(*number),
            Value::Number(number) => serializer.serialize_bytes(&number.to_bits().to_le_bytes()),
            Value::Text(text) => serializer.serialize_str(text),
            Value::List(items) => serializer.collect_seq(items.iter().map(Written)),
            Value::Table(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, Written(value))))
            }
        }
    }
}

struct Read(Value);

impl<'de> Deserialize<'de> for Read {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Budget { values: &Cell::new(0), depth: 0 }.deserialize(deserializer).map(Self)
    }
}

/// Reads one value, and counts it against the limits.
#[derive(Clone, Copy)]
struct Budget<'a> {
    values: &'a Cell<u32>,
    depth: u32,
}

impl<'de> DeserializeSeed<'de> for Budget<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.values.update(|count| count + 1);
        if self.values.get() > MAX_VALUES || self.depth > MAX_NESTING {
            return Err(de::Error::custom(format_args!(
                "it is past the limit of {MAX_VALUES} values, nested {MAX_NESTING} deep"
            )));
        }
        deserializer.deserialize_any(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> Visitor<'de> for Budget<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Int(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        number.try_into().map(Value::Int).map_err(E::custom)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Value, E> {
        let bits = i32::from_le_bytes(bytes.try_into().map_err(E::custom)?);
        Ok(Value::Number(Fx::from_bits(bits)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(self)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = access.next_key()? {
            entries.push((key, access.next_value_seed(self)?));
        }
        entries.shrink_to_fit();
        Ok(Value::Table(entries))
    }
}

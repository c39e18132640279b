//! One tree of values, for definitions as they are written and for the state as it is inspected.

use std::fmt;

use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Fx;

/// A value of any shape. Tables keep the order of their keys.
///
/// A human-readable format such as JSON gets it plain. Any other gets each value with a tag, which
/// keeps fixed-point numbers exact.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Number(Fx),
    Text(String),
    List(Vec<Value>),
    Table(Vec<(String, Value)>),
}

/// The most levels of lists and tables in a value that is read from bytes.
const MAX_DEPTH: u8 = 32;
const TAGS: &[&str] = &["Null", "Bool", "Int", "Number", "Text", "List", "Table"];

impl Value {
    /// A table of these entries, in this order.
    pub fn table<K: Into<String>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Table(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// A table's entry.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries().iter().find(|(found, _)| found == key).map(|(_, value)| value)
    }

    /// A table's entries; none for anything else.
    pub fn entries(&self) -> &[(String, Value)] {
        if let Self::Table(entries) = self { entries } else { &[] }
    }

    /// A list's items; none for anything else.
    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The text, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A number, whole or not, that fits.
    pub fn as_fx(&self) -> Option<Fx> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Int(whole) if whole.unsigned_abs() <= Fx::MAX.floor() as u64 => {
                Some(Fx::from_int(whole as i32))
            }
            _ => None,
        }
    }

    /// A whole number, even if it was written as `3.0`.
    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Int(whole) => Some(whole),
            Self::Number(number) if number.is_whole() => Some(number.floor().into()),
            _ => None,
        }
    }
}

/// As it would be written in TOML, on one line.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = |at: usize| if at == 0 { "" } else { ", " };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Int(whole) => write!(f, "{whole}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(items) => {
                f.write_str("[")?;
                for (at, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", gap(at))?;
                }
                f.write_str("]")
            }
            Self::Table(entries) if entries.is_empty() => f.write_str("{}"),
            Self::Table(entries) => {
                f.write_str("{ ")?;
                for (at, (key, value)) in entries.iter().enumerate() {
                    write!(f, "{}{key} = {value}", gap(at))?;
                }
                f.write_str(" }")
            }
        }
    }
}

struct Entries<'a>(&'a [(String, Value)]);

impl Serialize for Entries<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        fn put<S: Serializer>(to: S, tag: u32, inner: &impl Serialize) -> Result<S::Ok, S::Error> {
            if to.is_human_readable() {
                return inner.serialize(to);
            }
            to.serialize_newtype_variant("Value", tag, TAGS[tag as usize], inner)
        }
        match self {
            Self::Null => put(to, 0, &()),
            Self::Bool(truth) => put(to, 1, truth),
            Self::Int(whole) => put(to, 2, whole),
            Self::Number(number) if to.is_human_readable() => to.serialize_f64(number.to_f64()),
            Self::Number(number) => put(to, 3, number),
            Self::Text(text) => put(to, 4, text),
            Self::List(items) => put(to, 5, items),
            Self::Table(entries) => put(to, 6, &Entries(entries)),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Nested { depth: 0, form: Form::Any }.deserialize(from)
    }
}

#[derive(Deserialize)]
#[serde(variant_identifier)]
enum Tag {
    Null,
    Bool,
    Int,
    Number,
    Text,
    List,
    Table,
}

#[derive(Clone, Copy)]
enum Form {
    Any,
    List,
    Table,
}

/// Reads a value, counting its depth so that no input can exhaust the stack.
#[derive(Clone, Copy)]
struct Nested {
    depth: u8,
    form: Form,
}

impl Nested {
    fn inner<E: de::Error>(self) -> Result<Self, E> {
        if self.depth >= MAX_DEPTH {
            return Err(E::custom(format_args!("a value nests more than {MAX_DEPTH} deep")));
        }
        Ok(Self { depth: self.depth + 1, form: Form::Any })
    }
}

impl<'de> DeserializeSeed<'de> for Nested {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        match self.form {
            Form::List => from.deserialize_seq(self),
            Form::Table => from.deserialize_map(self),
            Form::Any if from.is_human_readable() => from.deserialize_any(self),
            Form::Any => from.deserialize_enum("Value", TAGS, self),
        }
    }
}

impl<'de> Visitor<'de> for Nested {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Bool(truth))
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Value, E> {
        Ok(Value::Int(whole))
    }

    fn visit_u64<E: de::Error>(self, whole: u64) -> Result<Value, E> {
        i64::try_from(whole).map(Value::Int).map_err(E::custom)
    }

    #[allow(clippy::disallowed_types)]
    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(Fx::from_f64(number)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut from: A) -> Result<Value, A::Error> {
        let (inner, mut items) = (self.inner()?, Vec::new());
        while let Some(item) = from.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut from: A) -> Result<Value, A::Error> {
        let (inner, mut entries) = (self.inner()?, Vec::new());
        while let Some(key) = from.next_key()? {
            entries.push((key, from.next_value_seed(inner)?));
        }
        Ok(Value::Table(entries))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, from: A) -> Result<Value, A::Error> {
        let (tag, inner) = from.variant()?;
        match tag {
            Tag::Null => inner.newtype_variant().map(|()| Value::Null),
            Tag::Bool => inner.newtype_variant().map(Value::Bool),
            Tag::Int => inner.newtype_variant().map(Value::Int),
            Tag::Number => inner.newtype_variant().map(Value::Number),
            Tag::Text => inner.newtype_variant().map(Value::Text),
            Tag::List => inner.newtype_variant_seed(Self { form: Form::List, ..self }),
            Tag::Table => inner.newtype_variant_seed(Self { form: Form::Table, ..self }),
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<i32> for Value {
    fn from(whole: i32) -> Self {
        Self::Int(whole.into())
    }
}

impl From<Fx> for Value {
    fn from(number: Fx) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(T::into).collect())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Vec::from(items).into()
    }
}

//! A deserializer over a [`Value`]: the way back from what [`super::to_value`] makes.

use std::fmt;

use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer};
use serde::de::{self, DeserializeSeed, Visitor};

use super::{Path, Segment};
use crate::{Fx, Name, Value};

/// A value that does not fit the type that it was read as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The place of the value that does not fit.
    pub path: Path,
    /// What was found there, and what was expected.
    pub message: String,
}

impl Error {
    fn inside(self, segment: Segment) -> Self {
        let path = [segment].into_iter().chain(self.path.segments().iter().cloned()).collect();
        Self { path, ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.segments() {
            [] => f.write_str(&self.message),
            _ => write!(f, "{}: {}", self.path, self.message),
        }
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { path: Path::root(), message: message.to_string() }
    }
}

fn error(message: impl fmt::Display) -> Error {
    de::Error::custom(message)
}

/// A value, or a table's key, which is text that may stand for a number or a name.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Value(&'a Value),
    Key(&'a str),
}

impl<'a> Source<'a> {
    fn text(self) -> Option<&'a str> {
        match self {
            Self::Value(Value::Text(text)) => Some(text),
            Self::Key(text) => Some(text),
            Self::Value(_) => None,
        }
    }

    /// Integers too wide for a [`Value::Int`] are text, as are keys.
    fn integer(self) -> Result<i128, Error> {
        match self {
            Self::Value(Value::Int(number)) => Some(i128::from(*number)),
            _ => self.text().and_then(|text| text.parse().ok()),
        }
        .ok_or_else(|| error("expected a whole number"))
    }

    fn fixed_bits(self) -> Result<i32, Error> {
        match self {
            Self::Value(Value::Number(number)) => Ok(number.to_bits()),
            _ => self
                .integer()
                .map_err(|_| error("expected a number"))?
                .checked_mul(Fx::ONE.to_bits().into())
                .and_then(|bits| i32::try_from(bits).ok())
                .ok_or_else(|| error(format!("a number is between {} and {}", Fx::MIN, Fx::MAX))),
        }
    }

    fn name_bits(self) -> Result<u32, Error> {
        let text = self.text().ok_or_else(|| error("expected the name of a definition"))?;
        let raw = text.strip_prefix('#').filter(|digits| digits.len() == 8);
        let raw = raw.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        Ok(raw.unwrap_or_else(|| Name::of(text).0))
    }
}

macro_rules! integers {
    ($($method:ident => $visit:ident: $type:ty),* $(,)?) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            let number = <$type>::try_from(self.integer()?);
            visitor.$visit(number.map_err(|_| out_of_range(&<$type>::MIN, &<$type>::MAX))?)
        }
    )*};
}

fn out_of_range(least: &dyn fmt::Display, most: &dyn fmt::Display) -> Error {
    error(format!("expected a whole number from {least} to {most}"))
}

impl<'de> de::Deserializer<'de> for Source<'de> {
    type Error = Error;

    integers! {
        deserialize_i8 => visit_i8: i8, deserialize_u8 => visit_u8: u8,
        deserialize_i16 => visit_i16: i16, deserialize_u16 => visit_u16: u16,
        deserialize_i32 => visit_i32: i32, deserialize_u32 => visit_u32: u32,
        deserialize_i64 => visit_i64: i64, deserialize_u64 => visit_u64: u64,
        deserialize_u128 => visit_u128: u128,
    }

    serde::forward_to_deserialize_any! {
        bool i128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map
        struct identifier
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let value = match self {
            Self::Key(key) => return visitor.visit_borrowed_str(key),
            Self::Value(value) => value,
        };
        match value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Int(number) => visitor.visit_i64(*number),
            Value::Number(number) => visitor.visit_f64(number.to_f64()),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(items) => visitor.visit_seq(Items { items, next: 0 }),
            Value::Table(entries) => visitor.visit_map(Entries(entries)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Value(Value::Null) => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        wrapper: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match wrapper {
            "Fx" => visitor.visit_newtype_struct(Bits::new(self.fixed_bits()?.into())),
            "Name" => visitor.visit_newtype_struct(Bits::new(self.name_bits()?.into())),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match (self.text(), self) {
            (Some(name), _) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            (_, Self::Value(Value::Table(entries))) if entries.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Entries(entries)))
            }
            _ => Err(error(format!("expected one of {}", variants.join(", ")))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }
}

type Bits = de::value::I64Deserializer<Error>;

struct Items<'a> {
    items: &'a [Value],
    next: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let Some(item) = self.items.get(self.next) else { return Ok(None) };
        let place = Segment::Index(self.next as i64);
        self.next += 1;
        seed.deserialize(Source::Value(item)).map(Some).map_err(|error| error.inside(place))
    }
}

/// The entries that are still to be read.
struct Entries<'a>(&'a [(String, Value)]);

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        self.0.first().map(|(key, _)| seed.deserialize(Source::Key(key))).transpose()
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Error> {
        let ((key, value), rest) = self.0.split_first().ok_or_else(|| error("expected a value"))?;
        self.0 = rest;
        seed.deserialize(Source::Value(value)).map_err(|error| error.inside(Segment::of_key(key)))
    }
}

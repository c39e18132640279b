//! A serializer that follows a path, skipping all else, and makes a [`Value`] of what it reaches.

use std::fmt;

use serde::ser::{self, Serialize};

use super::Segment;
use crate::{Definitions, Fx, Name, Value};

/// How much to read of the place that the path names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// All of it.
    Whole,
    /// All of a plain value, and an empty table for anything that has children.
    Surface,
    /// Its children as nulls.
    Keys,
    /// The number of its children.
    Count,
}

/// Why a walk ended early. An error is the one way to leave a `Serialize` impl halfway through.
#[derive(Debug)]
pub(super) enum Stop {
    Found(Value),
    /// Something that the path leads through is not there.
    Absent,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the walk has ended")
    }
}

impl std::error::Error for Stop {}

impl ser::Error for Stop {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Absent
    }
}

type Walked<T = Value> = Result<T, Stop>;

#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub rest: &'a [Segment],
    pub depth: Depth,
    pub definitions: &'a Definitions,
}

impl<'a> Walk<'a> {
    /// What the path names; `None` if it leads through something absent.
    pub fn over<T: Serialize + ?Sized>(self, root: &T) -> Option<Value> {
        match root.serialize(self) {
            Ok(value) | Err(Stop::Found(value)) => Some(value),
            Err(Stop::Absent) => None,
        }
    }

    fn whole(self) -> Self {
        Self { rest: &[], depth: Depth::Whole, ..self }
    }

    fn leaf(self, value: Value) -> Walked {
        match (self.rest, self.depth) {
            ([], Depth::Whole | Depth::Surface) => Ok(value),
            ([], _) => Ok(Value::Null),
            _ => Err(Stop::Absent),
        }
    }

    fn integer(self, number: i128) -> Walked {
        self.leaf(
            i64::try_from(number).map_or_else(|_| Value::Text(number.to_string()), Value::Int),
        )
    }

    fn children(self, is_list: bool) -> Walked<Children<'a>> {
        if self.rest.is_empty() && self.depth == Depth::Surface {
            return Err(Stop::Found(Value::Table(Vec::new())));
        }
        let (key, items, entries) = (Value::Null, Vec::new(), Vec::new());
        Ok(Children { walk: self, is_list, variant: None, seen: 0, key, items, entries })
    }

    /// A variant with data reads as a table of one key, the variant's name.
    fn variant(self, name: &'static str, is_list: bool) -> Walked<Children<'a>> {
        match (self.rest, self.depth) {
            ([], Depth::Whole | Depth::Surface) => {
                Ok(Children { variant: Some(name), ..self.children(is_list)? })
            }
            ([], Depth::Keys) => Err(Stop::Found(Value::Table(vec![(name.into(), Value::Null)]))),
            ([], Depth::Count) => Err(Stop::Found(Value::Int(1))),
            ([Segment::Field(wanted), rest @ ..], _) if wanted == name => {
                Self { rest, ..self }.children(is_list)
            }
            _ => Err(self.missed()),
        }
    }

    /// The parent is there and the wanted child is not: null, unless the path goes on.
    fn missed(self) -> Stop {
        if self.rest.len() == 1 { Stop::Found(Value::Null) } else { Stop::Absent }
    }

    fn unwrapped(self, wrapper: &str, inner: Value) -> Value {
        match (wrapper, inner) {
            ("Fx", Value::Int(bits)) => Value::Number(Fx::from_bits(bits as i32)),
            ("Name", Value::Int(bits)) => Value::Text(
                // A name that these definitions lack keeps its bits, so that nothing is lost.
                self.definitions
                    .text(Name(bits as u32))
                    .map_or_else(|| format!("#{bits:08x}"), str::to_owned),
            ),
            (_, inner) => inner,
        }
    }
}

/// The children of a struct, map or list, as they go by.
pub(super) struct Children<'a> {
    walk: Walk<'a>,
    is_list: bool,
    variant: Option<&'static str>,
    seen: i64,
    key: Value,
    items: Vec<Value>,
    entries: Vec<(String, Value)>,
}

#[derive(Clone, Copy)]
enum Key<'a> {
    Text(&'a str),
    Number(i64),
}

impl<'a> Children<'a> {
    /// The walk to take into the child at `key`, if it is to be visited at all.
    fn enter(&mut self, key: Key<'_>) -> Option<Walk<'a>> {
        self.seen += 1;
        let Some((wanted, rest)) = self.walk.rest.split_first() else {
            if self.walk.depth == Depth::Keys {
                self.keep(key, Value::Null);
            }
            return (self.walk.depth == Depth::Whole).then_some(self.walk);
        };
        let matches = match (wanted, key) {
            (Segment::Field(wanted), Key::Text(key)) => wanted == key,
            (Segment::Index(wanted), Key::Number(key)) => *wanted == key,
            (Segment::Index(wanted), Key::Text(key)) => key.parse() == Ok(*wanted),
            (Segment::Field(_), Key::Number(_)) => false,
        };
        matches.then_some(Walk { rest, ..self.walk })
    }

    fn keep(&mut self, key: Key<'_>, value: Value) {
        match key {
            _ if self.is_list => self.items.push(value),
            Key::Text(key) => self.entries.push((key.to_owned(), value)),
            Key::Number(key) => self.entries.push((key.to_string(), value)),
        }
    }

    fn leave(&mut self, key: Key<'_>, child: Walked) -> Walked<()> {
        if !self.walk.rest.is_empty() {
            return Err(Stop::Found(child?));
        }
        self.keep(key, child?);
        Ok(())
    }

    fn visit<T: Serialize + ?Sized>(&mut self, key: Key<'_>, child: &T) -> Walked<()> {
        match self.enter(key) {
            Some(walk) => self.leave(key, child.serialize(walk)),
            None => Ok(()),
        }
    }

    fn finish(self) -> Walked {
        if !self.walk.rest.is_empty() {
            return Err(self.walk.missed());
        }
        let value = match self.walk.depth {
            Depth::Count => Value::Int(self.seen),
            _ if self.is_list => Value::List(self.items),
            _ => Value::Table(self.entries),
        };
        Ok(match self.variant {
            Some(name) => Value::Table(vec![(name.to_owned(), value)]),
            None => value,
        })
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, number: $type) -> Walked {
            self.integer(number.into())
        }
    )*};
}

impl<'a> ser::Serializer for Walk<'a> {
    type Ok = Value;
    type Error = Stop;
    type SerializeSeq = Children<'a>;
    type SerializeTuple = Children<'a>;
    type SerializeTupleStruct = Children<'a>;
    type SerializeTupleVariant = Children<'a>;
    type SerializeMap = Children<'a>;
    type SerializeStruct = Children<'a>;
    type SerializeStructVariant = Children<'a>;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    integers!(serialize_i128: i128);

    fn serialize_u128(self, number: u128) -> Walked {
        match i128::try_from(number) {
            Ok(number) => self.integer(number),
            Err(_) => self.leaf(Value::Text(number.to_string())),
        }
    }

    #[allow(clippy::disallowed_types, reason = "the trait demands it")]
    fn serialize_f32(self, number: f32) -> Walked {
        self.serialize_f64(number.into())
    }

    #[allow(clippy::disallowed_types, reason = "a number in a `Value` comes this way, exactly")]
    fn serialize_f64(self, number: f64) -> Walked {
        self.leaf(Value::Number(Fx::from_f64(number)))
    }

    fn serialize_bool(self, flag: bool) -> Walked {
        self.leaf(Value::Bool(flag))
    }

    fn serialize_char(self, character: char) -> Walked {
        self.leaf(Value::Text(character.into()))
    }

    fn serialize_str(self, text: &str) -> Walked {
        self.leaf(Value::Text(text.to_owned()))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Walked {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Walked {
        self.leaf(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Walked {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Walked {
        self.leaf(Value::Null)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Walked {
        self.leaf(Value::Null)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, name: &'static str) -> Walked {
        self.serialize_str(name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        wrapper: &'static str,
        inner: &T,
    ) -> Walked {
        Ok(self.unwrapped(wrapper, inner.serialize(self)?))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        inner: &T,
    ) -> Walked {
        let mut children = self.children(false)?;
        children.visit(Key::Text(name), inner)?;
        children.finish()
    }

    fn serialize_seq(self, _: Option<usize>) -> Walked<Children<'a>> {
        self.children(true)
    }

    fn serialize_tuple(self, _: usize) -> Walked<Children<'a>> {
        self.children(true)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Walked<Children<'a>> {
        self.children(true)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Walked<Children<'a>> {
        self.variant(name, true)
    }

    fn serialize_map(self, length: Option<usize>) -> Walked<Children<'a>> {
        match (self.rest, self.depth, length) {
            ([], Depth::Count, Some(length)) => Err(Stop::Found(Value::Int(length as i64))),
            _ => self.children(false),
        }
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Walked<Children<'a>> {
        self.children(false)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Walked<Children<'a>> {
        self.variant(name, false)
    }
}

macro_rules! lists {
    ($($trait:ident: $method:ident),*) => {$(
        impl ser::$trait for Children<'_> {
            type Ok = Value;
            type Error = Stop;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Walked<()> {
                self.visit(Key::Number(self.seen), item)
            }

            fn end(self) -> Walked {
                self.finish()
            }
        }
    )*};
}

lists!(SerializeSeq: serialize_element, SerializeTuple: serialize_element);
lists!(SerializeTupleStruct: serialize_field, SerializeTupleVariant: serialize_field);

macro_rules! structs {
    ($($trait:ident),*) => {$(
        impl ser::$trait for Children<'_> {
            type Ok = Value;
            type Error = Stop;

            fn serialize_field<T: Serialize + ?Sized>(
                &mut self,
                name: &'static str,
                field: &T,
            ) -> Walked<()> {
                self.visit(Key::Text(name), field)
            }

            fn end(self) -> Walked {
                self.finish()
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Children<'_> {
    type Ok = Value;
    type Error = Stop;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Walked<()> {
        self.key = key.serialize(self.walk.whole())?;
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked<()> {
        match std::mem::replace(&mut self.key, Value::Null) {
            Value::Int(key) => self.visit(Key::Number(key), value),
            Value::Text(key) => self.visit(Key::Text(&key), value),
            _ => Err(Stop::Absent),
        }
    }

    fn end(self) -> Walked {
        self.finish()
    }
}

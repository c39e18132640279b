//! A serializer that lays a value out as fixed-width little-endian bytes, to be hashed.

use std::fmt;

use serde::ser::{self, Serialize};

/// A newtype struct with this name is left out: its owner keeps a running hash of it beside it.
const DIGESTED: &str = "Digested";

pub(super) fn write(value: &impl Serialize, buffer: &mut Vec<u8>) {
    // Nothing in the state fails to serialize.
    let _ = value.serialize(Bytes(buffer));
}

struct Bytes<'a>(&'a mut Vec<u8>);

type Written = Result<(), fmt::Error>;

impl Bytes<'_> {
    #[inline(always)]
    fn put<const N: usize>(self, bytes: [u8; N]) -> Result<Self, fmt::Error> {
        self.0.extend_from_slice(&bytes);
        Ok(self)
    }

    /// A length takes four bytes on every target.
    #[inline(always)]
    fn length(self, length: Option<usize>) -> Result<Self, fmt::Error> {
        self.put((length.unwrap_or(0) as u32).to_le_bytes())
    }
}

macro_rules! numbers {
    ($($method:ident $type:ty),*) => {$(
        #[inline(always)]
        fn $method(self, number: $type) -> Written {
            self.put(number.to_le_bytes()).map(drop)
        }
    )*};
}

#[allow(clippy::disallowed_types)]
impl ser::Serializer for Bytes<'_> {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers!(serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64);
    numbers!(serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64);
    numbers!(serialize_f32 f32, serialize_f64 f64);

    #[inline(always)]
    fn serialize_bool(self, truth: bool) -> Written {
        self.serialize_u8(truth.into())
    }

    fn serialize_char(self, glyph: char) -> Written {
        self.serialize_u32(glyph.into())
    }

    fn serialize_str(self, text: &str) -> Written {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Written {
        self.length(Some(bytes.len()))?.0.extend_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    fn serialize_none(self) -> Written {
        self.serialize_u8(0)
    }

    #[inline(always)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self.put([1])?)
    }

    fn serialize_unit(self) -> Written {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Written {
        Ok(())
    }

    #[inline(always)]
    fn serialize_unit_variant(self, _: &'static str, index: u32, _: &'static str) -> Written {
        self.serialize_u8(index as u8)
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Written {
        if name == DIGESTED { Ok(()) } else { value.serialize(self) }
    }

    #[inline(always)]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        value: &T,
    ) -> Written {
        value.serialize(self.put([index as u8])?)
    }

    #[inline(always)]
    fn serialize_seq(self, length: Option<usize>) -> Result<Self, fmt::Error> {
        self.length(length)
    }

    #[inline(always)]
    fn serialize_tuple(self, _: usize) -> Result<Self, fmt::Error> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Self, fmt::Error> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_tuple_variant(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self, fmt::Error> {
        self.put([index as u8])
    }

    #[inline(always)]
    fn serialize_map(self, length: Option<usize>) -> Result<Self, fmt::Error> {
        self.length(length)
    }

    #[inline(always)]
    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, fmt::Error> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_struct_variant(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self, fmt::Error> {
        self.put([index as u8])
    }

    #[inline(always)]
    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compounds {
    ($($trait:ident { $($method:ident($($key:ty)?))* })*) => {$(
        impl ser::$trait for Bytes<'_> {
            type Ok = ();
            type Error = fmt::Error;

            $(#[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Written {
                value.serialize(Bytes(self.0))
            })*

            #[inline(always)]
            fn end(self) -> Written {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(&'static str) }
    SerializeStructVariant { serialize_field(&'static str) }
}

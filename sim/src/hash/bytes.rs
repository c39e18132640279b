//! A serializer that lays a value out as fixed-width little-endian bytes, to be hashed.

use std::fmt;

use serde::ser::{self, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// A newtype struct with this name is left out: its owner keeps a running hash of it beside it.
const DIGESTED: &str = "Digested";

/// Bytes are hashed each time this many have gathered, while they are still in the cache.
const CHUNK: u16 = 8192;

/// Where bytes gather. Any `u16` is a place with room for a number, so writing needs no check, and
/// `length` is looked at only before each element of a list or a table. No struct is large enough
/// to fill the rest.
pub(crate) struct Buffer {
    bytes: [u8; (1 << 16) + 8],
    length: u16,
    /// Of the chunks so far.
    hash: u64,
}

impl Default for Buffer {
    #[inline]
    fn default() -> Self {
        Self { bytes: [0; _], length: 0, hash: 0 }
    }
}

impl Buffer {
    #[inline]
    pub(super) fn hash(&mut self, value: &impl Serialize) -> u64 {
        (self.length, self.hash) = (0, 0);
        // Nothing in the state fails to serialize.
        let _ = value.serialize(Bytes(self));
        self.flush();
        self.hash
    }

    fn flush(&mut self) {
        let (bytes, seed) = (&self.bytes[..self.length.into()], self.hash);
        (self.hash, self.length) =
            (xxh3_64(bytes) ^ seed.rotate_left(1).wrapping_mul(0x9e37_79b9_7f4a_7c15), 0);
    }

    #[inline(always)]
    fn make_room(&mut self) -> Bytes<'_> {
        if self.length >= CHUNK {
            std::hint::cold_path();
            self.flush();
        }
        Bytes(self)
    }
}

struct Bytes<'a>(&'a mut Buffer);

type Written = Result<(), fmt::Error>;

impl Bytes<'_> {
    #[inline(always)]
    fn put<const N: usize>(self, bytes: [u8; N]) -> Result<Self, fmt::Error> {
        let at = self.0.length;
        self.0.bytes[at.into()..][..N].copy_from_slice(&bytes);
        self.0.length = at.wrapping_add(N as u16);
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
        let buffer = self.length(Some(bytes.len()))?.0;
        for piece in bytes.chunks(CHUNK.into()) {
            buffer.make_room();
            buffer.bytes[buffer.length.into()..][..piece.len()].copy_from_slice(piece);
            buffer.length += piece.len() as u16;
        }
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
    ($($trait:ident $next:path { $($method:ident($($key:ty)?))* })*) => {$(
        impl ser::$trait for Bytes<'_> {
            type Ok = ();
            type Error = fmt::Error;

            $(#[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Written {
                value.serialize($next(self.0))
            })*

            #[inline(always)]
            fn end(self) -> Written {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq Buffer::make_room { serialize_element() }
    SerializeTuple Bytes { serialize_element() }
    SerializeTupleStruct Bytes { serialize_field() }
    SerializeTupleVariant Bytes { serialize_field() }
    SerializeMap Buffer::make_room { serialize_key() serialize_value() }
    SerializeStruct Bytes { serialize_field(&'static str) }
    SerializeStructVariant Bytes { serialize_field(&'static str) }
}

//! The answers that the engine has given one run of a pattern: all that is needed to run it again.

use std::fmt::{self, Write};

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::request::{Answer, Request};

/// It only grows, so a running hash stands for it in the state hash.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct Journal {
    hash: u64,
    answers: Digested,
}

/// A stored hash is never believed, since a cached coroutine is known by it.
#[derive(Deserialize)]
#[serde(rename = "Journal")]
struct Stored {
    #[serde(rename = "hash")]
    _hash: u64,
    answers: Digested,
}

impl From<Stored> for Journal {
    fn from(Stored { answers, .. }: Stored) -> Self {
        Self { hash: extend_hash(0, &answers.0.0), answers }
    }
}

/// The state hash skips a newtype of this name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Digested(Bytes);

/// Written in hexadecimal for people.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Bytes(Vec<u8>);

fn extend_hash(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, byte| {
        let mixed = (hash ^ (u64::from(*byte) + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ (mixed >> 29)
    })
}

impl Journal {
    pub(super) fn hash(&self) -> u64 {
        self.hash
    }

    pub(super) fn size(&self) -> usize {
        self.answers.0.0.len()
    }

    pub(super) fn push(&mut self, request: Request, answer: &Answer) {
        let start = self.size();
        let bytes = std::mem::take(&mut self.answers.0.0);
        // Writing to a vector cannot fail.
        self.answers.0.0 = postcard::to_extend(&(request as u8, answer), bytes).unwrap_or_default();
        self.hash = extend_hash(self.hash, self.answers.0.0.get(start..).unwrap_or_default());
    }

    /// The answer at `offset`, which moves past it, provided that it answers this request.
    pub(super) fn read(&self, offset: &mut usize, request: Request) -> Option<Answer> {
        let unread = self.answers.0.0.get(*offset..)?;
        let ((asked, answer), rest) = postcard::take_from_bytes::<(u8, Answer)>(unread).ok()?;
        *offset = self.size() - rest.len();
        (asked == request as u8).then_some(answer)
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_bytes(&self.0);
        }
        let mut digits = String::with_capacity(2 * self.0.len());
        self.0
            .iter()
            .try_for_each(|byte| write!(digits, "{byte:02x}"))
            .map_err(serde::ser::Error::custom)?;
        serializer.serialize_str(&digits)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_string(BytesVisitor)
        } else {
            deserializer.deserialize_byte_buf(BytesVisitor)
        }
    }
}

struct BytesVisitor;

impl Visitor<'_> for BytesVisitor {
    type Value = Bytes;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("bytes, or pairs of hexadecimal digits")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Bytes, E> {
        Ok(Bytes(bytes.to_vec()))
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<Bytes, E> {
        let byte = |at: usize| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
        let bytes: Option<Vec<u8>> = (0..digits.len()).step_by(2).map(byte).collect();
        bytes.map(Bytes).ok_or_else(|| E::invalid_value(de::Unexpected::Str(digits), &self))
    }
}

//! How the state and the definitions refer to things by their text ids.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// The hash of a text id. It depends on the text alone, so adding a definition renumbers nothing.
/// [`Definitions::text`](crate::Definitions::text) gives the text back.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Pod,
    Zeroable,
    Serialize,
    Deserialize,
)]
#[repr(transparent)]
pub struct Name(pub u32);

impl Name {
    /// The name of the empty text.
    pub const NONE: Self = Self(0);

    /// 32-bit FNV-1a. Compiling refuses two ids with one hash.
    pub const fn of(text: &str) -> Self {
        let (bytes, mut hash, mut at) = (text.as_bytes(), 0x811c_9dc5_u32, 0);
        while at < bytes.len() {
            hash = (hash ^ bytes[at] as u32).wrapping_mul(0x0100_0193);
            at += 1;
        }
        if bytes.is_empty() { Self::NONE } else { Self(hash) }
    }

    /// Whether it is [`Name::NONE`].
    #[inline]
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }

    /// Whether it names something.
    #[inline]
    pub const fn is_some(self) -> bool {
        self.0 != 0
    }
}

/// A text id in a definition, with its [`Name`]. An empty one refers to nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id {
    text: String,
    name: Name,
}

impl Id {
    /// The empty id.
    pub const NONE: Self = Self { text: String::new(), name: Name::NONE };

    /// The id with this text.
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), name: Name::of(text) }
    }

    /// The hash by which the state refers to it.
    #[inline]
    pub fn name(&self) -> Name {
        self.name
    }

    /// As its author wrote it.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it is empty.
    #[inline]
    pub fn is_none(&self) -> bool {
        self.name.is_none()
    }

    /// Whether it refers to something.
    #[inline]
    pub fn is_some(&self) -> bool {
        self.name.is_some()
    }

    /// This id, or `other` if this one is empty.
    #[inline]
    pub fn or<'a>(&'a self, other: &'a Self) -> &'a Self {
        if self.is_some() { self } else { other }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// An entity's number, never used twice in a run.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Pod,
    Zeroable,
    Serialize,
    Deserialize,
)]
#[serde(transparent)]
#[repr(transparent)]
pub struct EntityId(pub u32);

impl EntityId {
    /// No entity, or the level itself.
    pub const NONE: Self = Self(0);

    /// Whether it is [`EntityId::NONE`].
    #[inline]
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }

    /// Whether it stands for an entity, which may be gone by now.
    #[inline]
    pub const fn is_some(self) -> bool {
        self.0 != 0
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

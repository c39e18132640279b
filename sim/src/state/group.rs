//! The entities of one kind.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Cause;

/// An entity that a [`Group`] can hold.
#[doc(hidden)]
pub trait Keyed {
    /// A player's number, or any other entity's id.
    fn key(&self) -> u32;

    /// Why it came to be.
    fn origin(&self) -> Cause;
}

/// Entities in the order of their keys. To people it is a table by key, and in bytes a plain list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group<T>(pub(crate) Vec<T>);

impl<T: Keyed> Group<T> {
    #[inline]
    pub(crate) fn index_of(&self, key: u32) -> Option<usize> {
        // Keys rise, so it is no further on than this; and just there if none before it has gone.
        let furthest = key.checked_sub(self.0.first()?.key())? as usize;
        if self.0.get(furthest).is_some_and(|entity| entity.key() == key) {
            return Some(furthest);
        }
        self.0.binary_search_by_key(&key, T::key).ok()
    }

    /// By key, and not by place.
    #[inline]
    pub fn get(&self, key: u32) -> Option<&T> {
        self.index_of(key).map(|at| &self.0[at])
    }

    /// By key, and not by place.
    #[inline]
    pub fn get_mut(&mut self, key: u32) -> Option<&mut T> {
        self.index_of(key).map(|at| &mut self.0[at])
    }

    pub(super) fn is_in_order(&self) -> bool {
        self.0.is_sorted_by(|a, b| a.key() < b.key())
    }
}

impl<T> Default for Group<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Group<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Group<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<'a, T> IntoIterator for &'a Group<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<T: Keyed + Serialize> Serialize for Group<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            to.collect_map(self.0.iter().map(|entity| (entity.key(), entity)))
        } else {
            self.0.serialize(to)
        }
    }
}

impl<'de, T: Keyed + Deserialize<'de>> Deserialize<'de> for Group<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            from.deserialize_map(ByKey(PhantomData))
        } else {
            Vec::deserialize(from).map(Self)
        }
    }
}

struct ByKey<T>(PhantomData<T>);

impl<'de, T: Keyed + Deserialize<'de>> Visitor<'de> for ByKey<T> {
    type Value = Group<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of entities")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut from: A) -> Result<Group<T>, A::Error> {
        let mut entities: Vec<T> = Vec::new();
        while let Some((_, entity)) = from.next_entry::<u32, T>()? {
            entities.push(entity);
        }
        entities.sort_by_key(T::key);
        Ok(Group(entities))
    }
}

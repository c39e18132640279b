//! Definitions of one kind, found quickly by name.

use std::collections::BTreeMap;

use super::{Detail, Field, Reader, Shape};
use crate::{Id, Name, Value};

/// A table whose keys are ids, in the order of their text.
#[derive(Clone, Debug, PartialEq)]
pub struct Named<T> {
    entries: Vec<(Id, T)>,
    /// An open-addressed index into `entries`, at most a quarter full.
    slots: Vec<(Name, u32)>,
}

impl<T> Named<T> {
    /// The entry that the state refers to by this name.
    #[inline]
    pub fn get(&self, name: Name) -> Option<&T> {
        let mut slot = name.0 as usize;
        loop {
            let &(found, at) = self.slots.get(slot & self.slots.len().wrapping_sub(1))?;
            if found.is_none() {
                return None;
            }
            if found == name {
                return Some(&self.entries[at as usize].1);
            }
            slot = slot.wrapping_add(1);
        }
    }

    /// The entry with this id.
    pub fn find(&self, text: &str) -> Option<&T> {
        self.get(Name::of(text))
    }

    /// Each id with its entry, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&Id, &T)> {
        self.entries.iter().map(|(id, entry)| (id, entry))
    }

    /// The ids, in order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(id, _)| id.as_str())
    }

    /// How many entries it has.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), slots: Vec::new() }
    }
}

impl<T> FromIterator<(Id, T)> for Named<T> {
    fn from_iter<I: IntoIterator<Item = (Id, T)>>(entries: I) -> Self {
        let entries: Vec<_> = BTreeMap::from_iter(entries).into_iter().collect();
        let size = if entries.is_empty() { 0 } else { (entries.len() * 4).next_power_of_two() };
        let mut slots = vec![(Name::NONE, 0); size];
        for (at, (id, _)) in (0..).zip(&entries) {
            let mut slot = id.name().0 as usize % size;
            while slots[slot].0.is_some() {
                slot = (slot + 1) % size;
            }
            slots[slot] = (id.name(), at);
        }
        Self { entries, slots }
    }
}

impl<T: Field> Field for Named<T> {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        let entries = BTreeMap::<String, T>::read(value, reader)?.into_iter();
        let name =
            |(key, entry): (String, T)| (reader.at_key(&key, |reader| reader.id(&key)), entry);
        Some(entries.map(name).collect())
    }

    fn write(&self, detail: Detail) -> Value {
        Value::table(self.iter().map(|(id, entry)| (id.as_str(), entry.write(detail))))
    }

    fn shape() -> Shape {
        Shape::Map(Box::new(T::shape()))
    }
}

//! The names and types of the state, learnt from its `Deserialize` impl, so that a path can be
//! checked even while the group that it leads into is empty.

use std::fmt;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Visitor};

use super::read::Source;
use super::{Mistake, Path, Segment};
use crate::State;

/// Deeper types count as [`Layout::Any`], which ends the probing of one that contains itself.
const MAX_DEPTH: usize = 16;

/// What a place in the state can hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Whatever is put there, as in a script's memory.
    Any,
    /// True or false.
    Bool,
    /// A whole number.
    Integer,
    /// A fixed-point number.
    Number,
    /// The name of a definition.
    Name,
    /// Any text.
    Text,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// The inner layout, or null.
    Optional(Box<Layout>),
    /// Items counted from 0.
    List(Box<Layout>),
    /// Entries whose keys come and go, such as a group of entities.
    Map(Box<Layout>),
    /// Fixed, named fields.
    Record(Vec<(&'static str, Layout)>),
}

impl Layout {
    /// The layout of the whole state.
    pub fn of_state() -> &'static Self {
        static STATE: LazyLock<Layout> = LazyLock::new(|| probe(&[]));
        &STATE
    }

    /// The layout at a path, if the state can have such a place.
    pub fn at(path: &Path) -> Option<&'static Self> {
        path.segments().iter().try_fold(Self::of_state(), |layout, step| layout.child(step))
    }

    /// The layout of the value, when it is not null.
    pub fn present(&self) -> &Self {
        match self {
            Self::Optional(inner) => inner.present(),
            _ => self,
        }
    }

    /// The layout one step further in.
    pub fn child(&self, step: &Segment) -> Option<&Self> {
        match (self.present(), step) {
            (Self::Record(fields), Segment::Field(wanted)) => {
                fields.iter().find(|(name, _)| name == wanted).map(|(_, layout)| layout)
            }
            (Self::Map(entry), Segment::Field(_)) if matches!(**entry, Self::Record(_)) => None,
            (Self::List(item), Segment::Index(_)) | (Self::Map(item), _) => Some(item),
            (Self::Choice(words), Segment::Field(word)) if words.contains(&word.as_str()) => {
                Some(&Self::Any)
            }
            (Self::Any, _) => Some(&Self::Any),
            _ => None,
        }
    }

    /// The names of a record's fields.
    pub fn field_names(&self) -> Vec<&'static str> {
        match self.present() {
            Self::Record(fields) => fields.iter().map(|(name, _)| *name).collect(),
            _ => Vec::new(),
        }
    }

    /// What it holds, to finish the sentence "It is …".
    pub fn describe(&self) -> String {
        match self.present() {
            Self::Any | Self::Optional(_) => "any value".into(),
            Self::Bool => "true or false".into(),
            Self::Integer => "a whole number".into(),
            Self::Number => "a number".into(),
            Self::Name => "the name of a definition".into(),
            Self::Text => "text".into(),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::List(_) => "a list".into(),
            Self::Map(_) => "a group".into(),
            Self::Record(_) => format!("a table of {}", self.field_names().join(", ")),
        }
    }

    /// Explains why `step`, written at `offset` of `text`, leads nowhere from `parent`.
    pub fn refusal(&self, parent: &Path, step: &Segment, text: &str, offset: usize) -> Mistake {
        let mistake = |message| Mistake::at(text, offset, message);
        let place = if *parent == Path::root() { "the state".into() } else { parent.to_string() };
        let key = step.key();
        match (self.present(), step) {
            (Self::Record(_), Segment::Field(_)) => {
                mistake(format!("{place} has no \"{key}\"")).suggesting(&key, &self.field_names())
            }
            (Self::Map(_) | Self::List(_), _) => mistake(format!("{place} is keyed by number"))
                .with_help(format!("did you mean \"{}\"?", parent.index(0).field(&key))),
            _ => mistake(format!("{place} has no \"{key}\""))
                .with_help(format!("it is {}", self.describe())),
        }
    }
}

/// The layout that is reached by taking the child with each of these numbers in turn.
fn probe(steps: &[usize]) -> Layout {
    let child = |number| probe(&[steps, &[number]].concat());
    match State::deserialize(Probe(steps)) {
        Ok(_) => Layout::Any,
        Err(_) if steps.len() == MAX_DEPTH => Layout::Any,
        Err(Asked::Leaf(layout)) => layout,
        Err(Asked::Wrapper(wrap)) => wrap(Box::new(child(0))),
        Err(Asked::Record(names)) => {
            Layout::Record(names.iter().enumerate().map(|(at, name)| (*name, child(at))).collect())
        }
    }
}

/// What the type at the end of the steps asked the deserializer for. It travels back as the error,
/// so no value is ever built or validated.
#[derive(Debug)]
enum Asked {
    Leaf(Layout),
    Wrapper(fn(Box<Layout>) -> Layout),
    Record(&'static [&'static str]),
}

impl fmt::Display for Asked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the probe has ended")
    }
}

impl std::error::Error for Asked {}

impl de::Error for Asked {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Leaf(Layout::Any)
    }
}

#[derive(Clone, Copy)]
struct Probe<'a>(&'a [usize]);

impl<'a> Probe<'a> {
    fn enter(self, wrap: fn(Box<Layout>) -> Layout) -> Result<Self, Asked> {
        self.0.split_first().map(|(_, rest)| Self(rest)).ok_or(Asked::Wrapper(wrap))
    }
}

macro_rules! leaves {
    ($layout:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Asked> {
            Err(Asked::Leaf(Layout::$layout))
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Probe<'_> {
    type Error = Asked;

    leaves!(Any: deserialize_any);
    leaves!(Bool: deserialize_bool);
    leaves!(Text: deserialize_char deserialize_str deserialize_string);
    leaves!(Integer: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    leaves!(Integer: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    leaves!(Integer: deserialize_i128 deserialize_u128);

    serde::forward_to_deserialize_any! {
        f32 f64 bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Asked> {
        visitor.visit_some(self.enter(Layout::Optional)?)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        wrapper: &'static str,
        visitor: V,
    ) -> Result<V::Value, Asked> {
        match wrapper {
            "Fx" => Err(Asked::Leaf(Layout::Number)),
            "Name" => Err(Asked::Leaf(Layout::Name)),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Asked> {
        visitor.visit_seq(self.enter(Layout::List)?)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Asked> {
        visitor.visit_map(Entry { key: "0", value: self.enter(Layout::Map)? })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Asked> {
        let (number, rest) = self.0.split_first().ok_or(Asked::Record(names))?;
        visitor.visit_map(Entry { key: names[*number], value: Probe(rest) })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        _: V,
    ) -> Result<V::Value, Asked> {
        Err(Asked::Leaf(Layout::Choice(words)))
    }
}

impl<'de> de::SeqAccess<'de> for Probe<'_> {
    type Error = Asked;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Asked> {
        seed.deserialize(*self).map(Some)
    }
}

/// A map whose first value is the probe.
struct Entry<'a> {
    key: &'static str,
    value: Probe<'a>,
}

impl<'de> de::MapAccess<'de> for Entry<'_> {
    type Error = Asked;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Asked> {
        seed.deserialize(Source::Key(self.key)).map(Some).map_err(de::Error::custom)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Asked> {
        seed.deserialize(self.value)
    }
}

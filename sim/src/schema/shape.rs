//! Descriptions of the types in definitions.

use crate::Value;

/// What may be written in one place.
#[derive(Clone, Debug)]
pub enum Shape {
    Bool,
    Integer,
    Number,
    Text,
    /// A text id, of this thing or of the one that [`Rules::refers`] names.
    Id,
    /// `[x, y]`.
    Point,
    /// `[left, top, width, height]`.
    Area,
    Choice(&'static [Word]),
    Optional(Box<Shape>),
    List(Box<Shape>),
    /// A table whose keys the author chooses.
    Map(Box<Shape>),
    Record(fn() -> RecordShape),
    Any,
}

/// One of the words of a choice.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub text: &'static str,
    pub doc: &'static str,
}

/// A table with fixed keys.
#[derive(Clone, Debug)]
pub struct RecordShape {
    pub name: &'static str,
    pub doc: &'static str,
    pub keys: Vec<Key>,
}

/// One key of a record.
#[derive(Clone, Debug)]
pub struct Key {
    pub name: &'static str,
    pub doc: &'static str,
    pub shape: Shape,
    pub default: Value,
    pub rules: Rules,
}

/// What a key's type alone does not say. A range or a reference applies to each item of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub unit: &'static str,
    /// Inclusive.
    pub range: Option<(i32, i32)>,
    /// The most items in a list.
    pub most: Option<usize>,
    /// What an id names: a kind of definition (`weapons`), `scripts`, a list of the same level
    /// (`level.paths`), `behaviour.states`, `enemy.parts`, or a table of the presentation
    /// (`sprites`).
    pub refers: Option<&'static str>,
    pub required: bool,
    /// It has no effect on the state, and is left out of the content hash.
    pub cosmetic: bool,
}

impl Rules {
    pub const NONE: Self =
        Self { unit: "", range: None, most: None, refers: None, required: false, cosmetic: false };

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn range(self, least: i32, most: i32) -> Self {
        Self { range: Some((least, most)), ..self }
    }

    pub const fn most(self, items: usize) -> Self {
        Self { most: Some(items), ..self }
    }

    pub const fn refers(self, kind: &'static str) -> Self {
        Self { refers: Some(kind), ..self }
    }

    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub const fn cosmetic(self) -> Self {
        Self { cosmetic: true, ..self }
    }

    pub const fn seconds(self) -> Self {
        self.unit("s").range(0, 86_400)
    }

    /// A distance.
    pub const fn pixels(self) -> Self {
        self.unit("px").range(0, 262_144)
    }

    /// A place or an offset.
    pub const fn place(self) -> Self {
        self.unit("px").range(-270_000, 270_000)
    }

    /// The width and height of a collider.
    pub const fn size(self) -> Self {
        self.unit("px").range(1, 4096)
    }

    pub const fn speed(self) -> Self {
        self.unit("px/s").range(0, 500_000)
    }

    pub const fn velocity(self) -> Self {
        self.unit("px/s").range(-500_000, 500_000)
    }

    pub const fn acceleration(self) -> Self {
        self.unit("px/s²").range(0, 500_000)
    }

    pub const fn degrees(self) -> Self {
        self.unit("°").range(-360, 360)
    }

    /// A multiplier.
    pub const fn factor(self) -> Self {
        self.unit("×").range(0, 100)
    }

    pub const fn damage(self) -> Self {
        self.range(0, 30_000)
    }

    /// The id of a sprite in the presentation.
    pub const fn sprite(self) -> Self {
        self.refers("sprites").cosmetic()
    }

    /// The id of a sound in the presentation.
    pub const fn cue(self) -> Self {
        self.refers("sounds").cosmetic()
    }
}

//! A level's layers of tiles.

use std::collections::BTreeMap;

use crate::schema::{Detail, Field, Reader, Shape};
use crate::{Fx, Id, Value, Vec2, choice, record};

record! {
    /// One layer of tiles.
    pub struct Layer {
        /// Its name.
        id: String = String::new();
        /// A line of text for each row, and a character for each tile. `.` and a space are empty.
        rows: Rows = Rows::default();
        /// What each character stands for. Built in: `#` solid, `=` one-way, `H` ladder, `~` water, `^` hazard, `/` and `\` slopes.
        legend: BTreeMap<String, Tile> = BTreeMap::new();
        /// Whether it is only drawn, and its materials and costs are ignored.
        decoration: bool = false;
        /// Whether it is drawn. A hidden layer still has its materials.
        visible: bool = true;
        /// Whether the editor refuses to paint on it.
        locked: bool = false;
        /// Whether it is drawn over the actors.
        front: bool = false;
        /// From 0, unseen, to 1.
        opacity: Fx = Fx::ONE, [range(0, 1)];
        /// Moves where it is drawn, but not its materials.
        offset: Vec2 = Vec2::ZERO, [place];
        /// How far it is drawn to scroll as the camera does: 0 is fixed to the screen.
        parallax: Vec2 = Vec2::from_ints(1, 1), [unit("×"), range(-100, 100)];
    }

    /// One entry of a legend.
    pub struct Tile {
        /// What it is to things that touch it.
        material: Material = Material::Empty;
        /// Damage that destroys it. With 0 nothing does.
        health: u16 = 0, [damage];
        /// What a route pays to cross it, against 1 for a plain tile. With 0 it is plain.
        cost: u8 = 0;
        /// Draws it with edges that suit its neighbours.
        terrain: Id = Id::NONE, [refers("terrains")];
        /// Draws it from this tileset.
        tileset: Id = Id::NONE, [refers("tilesets")];
        /// Which tile of the tileset, from 0.
        index: u32 = 0;
        /// Mirrors its picture left to right.
        flip_x: bool = false;
        /// Mirrors its picture top to bottom.
        flip_y: bool = false;
        /// Swaps its picture's x and y, before the other flips.
        flip_diagonal: bool = false;
    }
}

choice! {
    /// What a tile is. Where layers differ, the later word in this list wins.
    pub enum Material {
        /// Nothing.
        Empty = "empty",
        /// Slows what is in it, and can be swum.
        Water = "water",
        /// Hurts players who touch it.
        Hazard = "hazard",
        /// Can be climbed, and its top stood on.
        Ladder = "ladder",
        /// Catches only from above. Down and jump drops through it.
        OneWay = "one_way",
        /// A floor that rises to the right at 45°.
        SlopeUp = "slope_up",
        /// A floor that falls to the right at 45°.
        SlopeDown = "slope_down",
        /// Blocks from every side.
        Solid = "solid",
    }
}

impl Material {
    /// The characters that need no entry in a legend.
    pub const BUILT_IN: [(char, Self); 7] = [
        ('#', Self::Solid),
        ('=', Self::OneWay),
        ('H', Self::Ladder),
        ('~', Self::Water),
        ('^', Self::Hazard),
        ('/', Self::SlopeUp),
        ('\\', Self::SlopeDown),
    ];

    /// Whether it is either slope.
    #[inline]
    pub fn is_slope(self) -> bool {
        matches!(self, Self::SlopeUp | Self::SlopeDown)
    }
}

impl Layer {
    /// Whether a character stands for no tile at all.
    pub fn is_blank(glyph: char) -> bool {
        matches!(glyph, '.' | ' ')
    }

    /// Every character that stands for a tile: the built-in ones, under the legend's own.
    pub fn tiles(&self) -> BTreeMap<char, Tile> {
        let built_in = Material::BUILT_IN
            .map(|(glyph, material)| (glyph, Tile { material, ..Tile::default() }));
        let own =
            self.legend.iter().filter_map(|(key, tile)| Some((key.parse().ok()?, tile.clone())));
        built_in.into_iter().chain(own).filter(|(glyph, _)| !Self::is_blank(*glyph)).collect()
    }
}

/// Rows of tiles, written as a list of strings or as one string of several lines. Rows may be
/// short: the rest is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rows(pub Vec<String>);

impl std::ops::Deref for Rows {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl Field for Rows {
    fn read(value: &Value, reader: &mut Reader) -> Option<Self> {
        match value {
            Value::Text(text) => {
                Some(Self(text.lines().map(|row| row.trim_end().into()).collect()))
            }
            _ => Vec::read(value, reader).map(Self),
        }
    }

    fn write(&self, detail: Detail) -> Value {
        self.0.write(detail)
    }

    fn shape() -> Shape {
        Vec::<String>::shape()
    }
}

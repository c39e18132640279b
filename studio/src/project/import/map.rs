//! A map as both importers describe it, before anything is known about the project.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;

/// A position or a size in pixels.
pub type Point = [f64; 2];

/// Named values that the author attached to something.
pub type Properties = Vec<(String, Property)>;

#[derive(Debug, Default)]
pub struct Map {
    pub levels: Vec<Level>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Debug, Default)]
pub struct Level {
    /// `None` where the file is the level, and so gives it its name.
    pub name: Option<String>,
    /// What stays the same when it is renamed.
    pub key: String,
    /// The main grid, as the map's own editor counts it.
    pub grid: Grid,
    /// Where the level's top left corner is in the map. It moves when an infinite map grows.
    pub origin: Point,
    /// From back to front.
    pub layers: Vec<Layer>,
    pub images: Vec<ImageLayer>,
    /// How many tile layers are behind the frontmost layer that holds objects, if there is one.
    pub actors_depth: Option<usize>,
    pub objects: Vec<Object>,
    /// From back to front.
    pub object_layers: Vec<ObjectLayer>,
    /// The filled cells of each layer as the map's own editor counts them.
    pub filled_cells: Vec<(String, usize)>,
    pub background: Option<String>,
    pub properties: Properties,
}

impl Level {
    /// Adds to a layer's count. Layers of one name are summed.
    pub fn count_cells(&mut self, layer: &str, cells: usize) {
        match self.filled_cells.iter_mut().find(|(name, _)| name == layer) {
            Some((_, total)) => *total += cells,
            None => self.filled_cells.push((layer.to_owned(), cells)),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    pub columns: u32,
    pub rows: u32,
    pub cell_px: [u32; 2],
}

impl Grid {
    pub fn cell_count(self) -> u64 {
        u64::from(self.columns) * u64::from(self.rows)
    }

    pub fn size_px(self) -> Point {
        let [width, height] = self.cell_px.map(f64::from);
        [f64::from(self.columns) * width, f64::from(self.rows) * height]
    }

    /// Where a cell is in a list of all cells, row by row.
    pub fn position_of(self, [column, row]: [i64; 2]) -> Option<usize> {
        let (columns, rows) = (i64::from(self.columns), i64::from(self.rows));
        ((0..columns).contains(&column) && (0..rows).contains(&row))
            .then(|| (row * columns + column) as usize)
    }
}

/// How a layer is drawn. A group passes it on to its members.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub visible: bool,
    pub opacity: f64,
    pub offset: Point,
    /// 1 moves with the level, and 0 stays with the camera.
    pub parallax: Point,
}

impl Default for Look {
    fn default() -> Self {
        Self { visible: true, opacity: 1.0, offset: [0.0; 2], parallax: [1.0; 2] }
    }
}

#[derive(Debug, Default)]
pub struct Layer {
    pub name: String,
    pub grid: Grid,
    /// The names that may give the whole layer a material, most telling first.
    pub classes: Vec<String>,
    pub look: Look,
    pub properties: Properties,
    /// Row by row: 0 for an empty cell, or else one more than a position in `tiles`.
    pub cells: Vec<u32>,
    /// Each different tile once.
    pub tiles: Vec<Tile>,
    numbers: HashMap<Tile, u32>,
}

impl Layer {
    pub fn new(name: &str, grid: Grid, look: Look) -> Self {
        let (classes, cells) = (vec![name.to_owned()], vec![0; grid.cell_count() as usize]);
        Self { name: name.to_owned(), grid, classes, look, cells, ..Self::default() }
    }

    /// The number that stands for `tile` in `cells`.
    pub fn number_of(&mut self, tile: Tile) -> u32 {
        *self.numbers.entry(tile).or_insert_with_key(|tile| {
            self.tiles.push(tile.clone());
            self.tiles.len() as u32
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    /// A position in [`Map::tilesets`], and a tile of that set.
    pub picture: Option<(usize, u32)>,
    pub flips: Flips,
    /// The names that may give this tile a material, most telling first.
    pub classes: Vec<String>,
    pub cost: Option<i64>,
    pub health: Option<i64>,
    /// The value of an IntGrid cell, which is its cost in a layer of costs.
    pub value: Option<u32>,
}

/// The diagonal flip applies first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub x: bool,
    pub y: bool,
    pub diagonal: bool,
}

#[derive(Debug, Default)]
pub struct Tileset {
    pub name: String,
    /// `None` for a collection, whose tiles each have their own image.
    pub image: Option<PathBuf>,
    pub tile_size: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
    pub columns: u32,
    pub offset: Point,
    /// A colour that stands for transparency.
    pub transparent: Option<String>,
    pub tile_images: Vec<TileImage>,
    pub animations: Vec<(u32, Vec<Frame>)>,
}

#[derive(Debug)]
pub struct TileImage {
    pub tile: u32,
    pub image: PathBuf,
    /// The part that is used: left, top, width and height.
    pub region: Option<[u32; 4]>,
}

#[derive(Debug)]
pub struct Frame {
    pub tile: u32,
    pub seconds: f64,
}

#[derive(Debug)]
pub struct ImageLayer {
    pub name: String,
    pub image: PathBuf,
    pub look: Look,
    pub repeat: [bool; 2],
    /// How many tile layers are behind it.
    pub depth: usize,
}

#[derive(Debug)]
pub struct ObjectLayer {
    pub name: String,
    /// Its offset is in its objects' positions already.
    pub look: Look,
    /// How many tile layers are behind it.
    pub depth: usize,
    /// Positions in [`Level::objects`].
    pub objects: Range<usize>,
}

/// How a tile object is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Drawing {
    /// How far its tileset moves it, which its position includes.
    pub nudge: Point,
    /// Whether it is scaled or turned.
    pub is_distorted: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Object {
    /// Unique in the map, and what references to it hold.
    pub key: String,
    pub name: String,
    pub class: String,
    /// The class and name of its layer, which stand in where it has no class of its own.
    pub layer_classes: Vec<String>,
    /// Its top left corner, in the level.
    pub position: Point,
    pub size: Point,
    /// The corners of a polyline or polygon, in the level.
    pub points: Vec<Point>,
    pub closed: bool,
    /// The tile that shows it.
    pub tile: Option<Tile>,
    /// `None` unless that tile has a picture, and the object is not hidden.
    pub drawing: Option<Drawing>,
    pub properties: Properties,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Bool(bool),
    Number(f64),
    Text(String),
    /// A place in the level.
    Point(Point),
    /// The [`Object::key`] of another object.
    Reference(String),
    List(Vec<Property>),
    Table(Properties),
}

/// The property of that name, in any letter case.
pub fn property<'a>(properties: &'a Properties, name: &str) -> Option<&'a Property> {
    properties.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

/// A property that is a number, even if it was typed as text.
pub fn whole_property(properties: &Properties, name: &str) -> Option<i64> {
    match property(properties, name)? {
        Property::Number(number) => Some(number.round() as i64),
        Property::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
}

/// The names that properties offer as a material: `material = "solid"`, or `solid = true`.
pub fn classes_in(properties: &Properties) -> impl Iterator<Item = String> {
    properties.iter().filter_map(|(name, value)| match value {
        Property::Text(text) if name.eq_ignore_ascii_case("material") => Some(text.clone()),
        Property::Bool(true) => Some(name.clone()),
        _ => None,
    })
}

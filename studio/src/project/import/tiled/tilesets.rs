//! Reads Tiled's tilesets, and tells which tile a global number stands for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{colour, properties};
use crate::project::import::ImportError;
use crate::project::import::map::{
    Flips, Frame, Point, Properties, Tile, TileImage, Tileset, classes_in, whole_property,
};
use crate::project::import::node::Node;
use crate::project::import::reading::Reading;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
/// The fourth flag turns a hexagon, and may be left over in a map that once had them.
const NUMBER: u32 = (1 << 28) - 1;

/// The first global number of each tileset that one map or template uses.
#[derive(Clone, Default)]
pub struct Numbering(Vec<(u32, usize)>);

impl Numbering {
    pub fn is_tile(gid: u32) -> bool {
        gid & NUMBER != 0
    }

    fn find(&self, gid: u32) -> Option<(usize, u32)> {
        let number = gid & NUMBER;
        let (first, set) = self.0.iter().filter(|(first, _)| *first <= number).max()?;
        Some((*set, number - first))
    }
}

/// What a tileset says of one tile, and passes on to objects that show it.
#[derive(Clone, Default)]
pub struct TileDetails {
    pub class: String,
    pub properties: Properties,
    pub size: Option<Point>,
}

struct Entry {
    tileset: Tileset,
    file: Option<PathBuf>,
    details: BTreeMap<u32, TileDetails>,
    /// Where in a tile object its position is, as fractions of its size.
    anchor: Point,
}

/// The tilesets of a map and of its templates.
#[derive(Default)]
pub struct Tilesets(Vec<Entry>);

impl Tilesets {
    /// Reads the tilesets that the file at `owner` embeds or refers to.
    pub fn read_list(
        &mut self,
        owner: &Path,
        list: &[Node],
        reading: &mut Reading,
    ) -> Result<Numbering, ImportError> {
        let mut numbering = Numbering::default();
        for node in list {
            let set = match node.text("source") {
                "" => self.add(read_tileset(owner, node, reading)),
                source => self.external(reading.beside(owner, source), reading)?,
            };
            numbering.0.push((node.count("firstgid").unwrap_or(1), set));
        }
        Ok(numbering)
    }

    fn add(&mut self, entry: Entry) -> usize {
        self.0.push(entry);
        self.0.len() - 1
    }

    fn external(&mut self, file: PathBuf, reading: &mut Reading) -> Result<usize, ImportError> {
        if let Some(known) = self.0.iter().position(|entry| entry.file.as_ref() == Some(&file)) {
            return Ok(known);
        }
        let node = match reading.document(&file) {
            Err(ImportError::Load(error)) => {
                reading
                    .warn(format!("{error}; the tiles of this tileset have no picture or class"));
                Node::Null
            }
            other => other?,
        };
        let entry = read_tileset(&file, &node, reading);
        Ok(self.add(Entry { file: Some(file), ..entry }))
    }

    pub fn tile(&self, numbering: &Numbering, gid: u32, reading: &mut Reading) -> Tile {
        let picture = numbering.find(gid);
        if picture.is_none() {
            reading.warn("some tiles belong to no tileset, and have no picture");
        }
        let TileDetails { class, properties, .. } = self.details(picture);
        let own_class = Some(class).filter(|class| !class.is_empty());
        let [x, y, diagonal] = [FLIP_X, FLIP_Y, FLIP_DIAGONAL].map(|flag| gid & flag != 0);
        Tile {
            picture,
            flips: Flips { x, y, diagonal },
            classes: own_class.into_iter().chain(classes_in(&properties)).collect(),
            cost: whole_property(&properties, "cost"),
            health: whole_property(&properties, "health"),
            value: None,
        }
    }

    pub fn details(&self, picture: Option<(usize, u32)>) -> TileDetails {
        let Some((set, tile)) = picture else { return TileDetails::default() };
        let entry = &self.0[set];
        let mut details = entry.details.get(&tile).cloned().unwrap_or_default();
        details.size.get_or_insert(entry.tileset.tile_size.map(f64::from));
        details
    }

    /// The anchor of a tile object, and how far from it the tile is drawn.
    pub fn placement(&self, picture: Option<(usize, u32)>) -> (Point, Point) {
        picture.map_or(([0.0, 1.0], [0.0; 2]), |(set, _)| {
            (self.0[set].anchor, self.0[set].tileset.offset)
        })
    }

    pub fn into_list(self) -> Vec<Tileset> {
        self.0.into_iter().map(|entry| entry.tileset).collect()
    }
}

fn read_tileset(file: &Path, node: &Node, reading: &mut Reading) -> Entry {
    let count = |key| node.count(key).unwrap_or_default();
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let name = Some(node.text("name")).filter(|name| !name.is_empty()).unwrap_or(&stem);
    let mut tileset = Tileset {
        name: name.to_owned(),
        image: image_of(file, node, reading),
        tile_size: [count("tilewidth"), count("tileheight")],
        margin: count("margin"),
        spacing: count("spacing"),
        columns: count("columns"),
        offset: node.get("tileoffset").point(["x", "y"], 0.0),
        transparent: colour(node.text("transparentcolor")),
        ..Tileset::default()
    };
    if node.text("tilerendersize") == "grid" {
        reading
            .warn(format!("the tiles of \"{name}\" are drawn at their own size, not the grid's"));
    }
    let mut details = BTreeMap::new();
    for (id, tile) in tiles_of(node) {
        let size = tile.count("imagewidth").zip(tile.count("imageheight"));
        let part = tile.count("width").zip(tile.count("height"));
        if let Some(image) = image_of(file, tile, reading) {
            let [x, y] = ["x", "y"].map(|key| tile.count(key).unwrap_or_default());
            let region = part.map(|(width, height)| [x, y, width, height]);
            tileset.tile_images.push(TileImage { tile: id, image, region });
        }
        let frames: Vec<Frame> = tile.list("animation").iter().filter_map(frame).collect();
        if !frames.is_empty() {
            tileset.animations.push((id, frames));
        }
        if !tile.get("objectgroup").list("objects").is_empty() {
            reading.warn(format!(
                "the collision shapes in tileset \"{name}\" are not used: give the tiles or their \
                 layer a material as a class"
            ));
        }
        let size = part.or(size).map(|(width, height)| [width, height].map(f64::from));
        let class = properties::class(tile).to_owned();
        details.insert(id, TileDetails { class, properties: properties::read(tile), size });
    }
    // Before Tiled 1.2, JSON kept the properties of tiles apart from the tiles.
    for (id, own) in by_number(node.get("tileproperties")) {
        details.entry(id).or_default().properties = properties::members(own);
    }
    Entry { tileset, file: None, details, anchor: anchor(node.text("objectalignment")) }
}

fn image_of(file: &Path, owner: &Node, reading: &mut Reading) -> Option<PathBuf> {
    if owner.has("imagedata") {
        reading.warn("an image embedded in a tileset is not read: save it as a PNG file");
    }
    let source = Some(owner.text("image")).filter(|source| !source.is_empty())?;
    Some(reading.beside(file, source))
}

/// A list since Tiled 1.2, and before that a table by number.
fn tiles_of(tileset: &Node) -> impl Iterator<Item = (u32, &Node)> {
    let listed = tileset.list("tiles").iter().filter_map(|tile| Some((tile.count("id")?, tile)));
    listed.chain(by_number(tileset.get("tiles")))
}

fn by_number(table: &Node) -> impl Iterator<Item = (u32, &Node)> {
    table.entries().iter().filter_map(|(id, node)| Some((id.parse().ok()?, node)))
}

fn frame(node: &Node) -> Option<Frame> {
    Some(Frame { tile: node.count("tileid")?, seconds: node.number("duration")? / 1000.0 })
}

fn anchor(alignment: &str) -> Point {
    match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}

//! Gathers the images that a map uses, and describes them as tilesets and backdrops.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use backtick_sim::Value;

use super::{number, numbers, text};
use crate::project::import::link::relative;
use crate::project::import::map::{Frame, ImageLayer, Level, Map, Tileset};
use crate::project::import::merge::set;
use crate::project::import::naming::{file_safe, presentation_file, unused};
use crate::project::import::reading::Reading;
use crate::project::{Role, Sources, toml};

const HEADER: &str = "# Written by `backtick import`, which replaces this file each time.\n\n";

pub struct Art<'a> {
    name: String,
    map: &'a Map,
    root: &'a Path,
    sources: &'a Sources,
    /// Each image's place in the project, if it has one.
    images: BTreeMap<PathBuf, Option<String>>,
    copies: Sources,
    /// By position in the map: the id, the table, and the tiles that are in it so far.
    tilesets: BTreeMap<usize, (String, Value, BTreeSet<u32>)>,
    backdrops: Vec<(String, Value)>,
}

impl<'a> Art<'a> {
    pub fn new(name: &str, map: &'a Map, root: &'a Path, sources: &'a Sources) -> Self {
        let (images, copies, tilesets, backdrops) = Default::default();
        Self { name: name.to_owned(), map, root, sources, images, copies, tilesets, backdrops }
    }

    /// The id of a tileset, which from now on has what is needed to draw `tile`.
    pub fn tileset(&mut self, position: usize, tile: u32, reading: &mut Reading) -> String {
        let tileset = &self.map.tilesets[position];
        let (id, mut table, mut done) = self.tilesets.remove(&position).unwrap_or_else(|| {
            let is_taken = |id: &str| self.tilesets.values().any(|(other, ..)| other == id);
            let id = unused(&format!("{}:{}", self.name, tileset.name), is_taken);
            (id, self.sheet(tileset, reading), BTreeSet::new())
        });
        let frames = frames_of(tileset, tile).iter().map(|frame| frame.tile);
        for tile in [tile].into_iter().chain(frames).filter(|tile| done.insert(*tile)) {
            let look = self.look(tileset, tile, reading);
            if look != Value::Null {
                let mut tiles = table.get("tiles").cloned().unwrap_or_default();
                set(&mut tiles, &tile.to_string(), look);
                set(&mut table, "tiles", tiles);
            }
        }
        self.tilesets.insert(position, (id.clone(), table, done));
        id
    }

    fn sheet(&mut self, tileset: &Tileset, reading: &mut Reading) -> Value {
        let size = tileset.tile_size.map(|px| f64::from(px.clamp(1, 16_384)));
        let mut table = Value::table([("tile", numbers(size))]);
        if let Some(image) = tileset.image.as_ref().and_then(|image| self.image(image, reading)) {
            set(&mut table, "image", Value::Text(image));
            let counts = [
                ("margin", tileset.margin),
                ("spacing", tileset.spacing),
                ("columns", tileset.columns),
            ];
            for (key, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
                set(&mut table, key, Value::Int(count.min(16_384).into()));
            }
        } else if tileset.image.is_none() && tileset.tile_images.is_empty() {
            reading.warn(format!("tileset \"{}\" has no image", tileset.name));
        }
        if tileset.offset != [0.0; 2] {
            set(&mut table, "offset", numbers(tileset.offset));
        }
        set(
            &mut table,
            "transparent",
            tileset.transparent.clone().map_or(Value::Null, Value::Text),
        );
        table
    }

    fn look(&mut self, tileset: &Tileset, tile: u32, reading: &mut Reading) -> Value {
        let mut look = Value::Null;
        if let Some(own) = tileset.tile_images.iter().find(|own| own.tile == tile)
            && let Some(image) = self.image(&own.image, reading)
        {
            set(&mut look, "image", Value::Text(image));
            set(&mut look, "region", own.region.map_or(Value::Null, |r| numbers(r.map(f64::from))));
        }
        let frame = |frame: &Frame| {
            let seconds = number(frame.seconds.clamp(0.001, 86_400.0));
            Value::table([("tile", Value::Int(frame.tile.into())), ("seconds", seconds)])
        };
        if let frames @ [_, ..] = frames_of(tileset, tile) {
            set(&mut look, "frames", Value::List(frames.iter().map(frame).collect()));
        }
        look
    }

    /// The id of the level's backdrop, if it has a colour or an image.
    pub fn backdrop(&mut self, level: &Level, reading: &mut Reading) -> Option<String> {
        let layers =
            level.images.iter().filter_map(|image| self.image_layer(image, level, reading));
        let layers: Vec<Value> = layers.collect();
        let colour = level.background.clone().map(|colour| ("color", Value::Text(colour)));
        let layers = (!layers.is_empty()).then_some(("layers", Value::List(layers)));
        let table = Value::table(colour.into_iter().chain(layers));
        if table.entries().is_empty() {
            return None;
        }
        let wanted = format!("{}:{}", self.name, level.name.as_deref().unwrap_or("backdrop"));
        let id = unused(&wanted, |id| self.backdrops.iter().any(|(other, _)| other == id));
        self.backdrops.push((id.clone(), table));
        Some(id)
    }

    fn image_layer(
        &mut self,
        layer: &ImageLayer,
        level: &Level,
        reading: &mut Reading,
    ) -> Option<Value> {
        let (name, look) = (&layer.name, &layer.look);
        if !look.visible {
            reading.warn(format!("image layer \"{name}\" is hidden, and is left out"));
            return None;
        }
        let image = self.image(&layer.image, reading)?;
        let behind = level.actors_depth.unwrap_or(level.layers.len());
        let front = layer.depth > 0 && layer.depth >= behind;
        if layer.depth > 0 && !front {
            reading.warn(format!("image layer \"{name}\" is drawn behind all the tile layers"));
        }
        let repeat = match layer.repeat {
            [false, false] => "none",
            [true, false] => "x",
            [false, true] => "y",
            [true, true] => "both",
        };
        let keys = [
            ("image", Value::Text(image)),
            ("parallax", numbers(look.parallax.map(|factor| factor.clamp(-100.0, 100.0)))),
            ("offset", numbers(look.offset.map(|px| px.clamp(-27e4, 27e4)))),
            ("repeat", text(repeat)),
        ];
        let front = front.then_some(("front", Value::Bool(true)));
        let opacity = (look.opacity < 1.0).then(|| ("opacity", number(look.opacity)));
        Some(Value::table(keys.into_iter().chain(front).chain(opacity)))
    }

    /// An image's path in the project, to which it is copied if it is not there.
    fn image(&mut self, path: &Path, reading: &mut Reading) -> Option<String> {
        if let Some(known) = self.images.get(path) {
            return known.clone();
        }
        let found = self.bring(path, reading).map_err(|why| reading.warn(why)).ok();
        self.images.insert(path.to_owned(), found.clone());
        found
    }

    fn bring(&mut self, path: &Path, reading: &mut Reading) -> Result<String, String> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let bytes = reading.bytes(path).map_err(|_| format!("the image {name} is missing"))?;
        check_png(&bytes).map_err(|why| format!("the image {name} is left out: {why}"))?;
        let inside = relative(path, self.root);
        if Role::of(&inside) == Some(Role::Asset) && self.sources.get(&inside).is_some() {
            return Ok(inside);
        }
        let file = |stem: &str| format!("art/imported/{}/{stem}.png", self.name);
        let stem = file_safe(&path.file_stem().unwrap_or_default().to_string_lossy());
        let is_taken =
            |stem: &str| self.copies.paths().any(|p| p.eq_ignore_ascii_case(&file(stem)));
        let file = file(&unused(&stem, is_taken));
        self.copies.insert(&file, bytes);
        Ok(file)
    }

    /// Adds the copied images and the presentation file.
    pub fn add_to(self, files: &mut Sources) {
        self.copies.iter().for_each(|(path, bytes)| files.insert(path, bytes));
        let tilesets = self.tilesets.into_values().map(|(id, table, _)| (id, table)).collect();
        let tables = [("tilesets", tilesets), ("backdrops", self.backdrops)];
        let tables = tables.into_iter().filter(|(_, members): &(_, Vec<_>)| !members.is_empty());
        let body =
            toml::write(&Value::table(tables.map(|(key, members)| (key, Value::Table(members)))));
        let file = presentation_file(&self.name);
        if !body.is_empty() || self.sources.get(&file).is_some() {
            files.insert(file, format!("{HEADER}{body}").into_bytes());
        }
    }
}

fn frames_of(tileset: &Tileset, tile: u32) -> &[Frame] {
    tileset
        .animations
        .iter()
        .find(|(animated, _)| *animated == tile)
        .map_or(&[], |(_, frames)| frames)
}

/// Refuses here what the project would refuse later, so that a bad image is only a warning.
pub fn check_png(bytes: &[u8]) -> Result<(), String> {
    let probe = Value::table([("image", text("art/probe.png"))]);
    let presentation = Value::table([("tilesets", Value::table([("probe", probe)]))]);
    let (_, problems) = backtick_player::Assets::load(&presentation, &mut |_| Ok(bytes.into()));
    let error =
        problems.into_iter().find(|problem| problem.severity == crate::project::Severity::Error);
    error.map_or(Ok(()), |error| Err(error.message.replace("art/probe.png", "it")))
}

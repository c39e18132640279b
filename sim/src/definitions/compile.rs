//! From what an author wrote to checked definitions.

use std::collections::BTreeMap;

use super::{Content, Definitions, Layer, Level, Order, lint};
use crate::physics::Terrain;
use crate::schema::{Detail, Field, Problem, Reader, Reference, Severity};
use crate::{Value, hash, script};

/// Ids that defaults put in the state, though no author wrote them.
const BUILT_IN_IDS: [&str; 2] = ["heroes", "enemies"];
/// The most tiles in one level, and in all of a game's levels together.
const MAX_TILES: (u64, u64) = (1 << 24, 1 << 27);
const MAX_SIDE_PX: u64 = 262_144;

impl Definitions {
    /// Reads and checks a whole project, in the shape of [`Content`]. There are definitions unless
    /// one of the problems is an error.
    pub fn compile(value: &Value) -> (Option<Self>, Vec<Problem>) {
        let (definitions, mut reader) = Self::read(value);
        lint::check(&definitions, &reader.references, &mut reader.problems);
        let sound = reader.problems.iter().all(|problem| problem.severity != Severity::Error);
        (sound.then_some(definitions), reader.problems)
    }

    /// Reads definitions that [`Definitions::to_value`] wrote. Only what a simulation relies on is
    /// checked, so a stored run still opens after a later release adds a check for authors.
    pub fn from_value(value: &Value) -> Result<Self, Problem> {
        let (definitions, reader) = Self::read(value);
        reader.problems.into_iter().next().map_or(Ok(definitions), Err)
    }

    fn read(value: &Value) -> (Self, Reader) {
        let mut reader = Reader::default();
        for text in BUILT_IN_IDS.into_iter().chain(Order::ALL.iter().map(|order| order.name())) {
            reader.id(text);
        }
        let content = Content::read(value, &mut reader).unwrap_or_default();
        check_references(&content, &reader.references, &mut reader.problems);

        let mut tiles_left = MAX_TILES.1;
        let terrains = content.levels.iter().filter_map(|(id, level)| {
            let (path, problems) = (format!("levels.{id}"), &mut reader.problems);
            check_size(level, &mut tiles_left)
                .map_err(|why| problems.push(Problem::error(&path, why)))
                .ok()?;
            let size = level.size_in_tiles();
            for (index, layer) in level.layers.iter().enumerate() {
                check_layer(layer, size, &format!("{path}.layers[{index}]"), problems);
            }
            Some((id.clone(), Terrain::new(level)))
        });
        let terrains = terrains.collect();
        let texts = std::mem::take(&mut reader.texts);
        let mut definitions = Self { content, terrains, texts, content_hash: 0 };
        definitions.content_hash = definitions.hash_content();
        (definitions, reader)
    }

    fn hash_content(&self) -> u64 {
        let terrains: Vec<_> = self.terrains.iter().map(|(_, terrain)| terrain.hash()).collect();
        let scripts: BTreeMap<_, _> =
            self.scripts.iter().map(|(id, text)| (id.as_str(), script::canonical(text))).collect();
        hash::of(&(self.content.write(Detail::Gameplay), terrains, scripts))
    }
}

fn check_references(content: &Content, references: &[Reference], problems: &mut Vec<Problem>) {
    let mut known = BTreeMap::new();
    for Reference { path, kind, text } in references {
        let Some(ids) = known.entry(*kind).or_insert_with(|| content.ids(kind)) else { continue };
        if ids.binary_search(&text.as_str()).is_err() {
            let one = match *kind {
                "heroes" => "hero",
                "enemies" => "enemy",
                _ => kind.trim_end_matches('s'),
            };
            let problem = Problem::error(path, format!("no {one} is called \"{text}\""));
            problems.push(problem.suggesting(text, ids.iter().copied()));
        }
    }
}

fn check_size(level: &Level, tiles_left: &mut u64) -> Result<(), String> {
    let (width, height) = level.size_in_tiles();
    let tiles = u64::from(width) * u64::from(height);
    let side = u64::from(width.max(height)) * u64::from(level.tile_size);
    if side > MAX_SIDE_PX {
        return Err(format!("the level is {side} px long, and the limit is {MAX_SIDE_PX}"));
    }
    if tiles > MAX_TILES.0 {
        return Err(format!("the level has {tiles} tiles, and the limit is {}", MAX_TILES.0));
    }
    let too_many = || format!("the levels together have more than {} tiles", MAX_TILES.1);
    *tiles_left = tiles_left.checked_sub(tiles).ok_or_else(too_many)?;
    Ok(())
}

fn check_layer(
    layer: &Layer,
    (width, height): (u32, u32),
    path: &str,
    problems: &mut Vec<Problem>,
) {
    for key in layer.legend.keys().filter(|key| key.parse().map_or(true, Layer::is_blank)) {
        let message =
            format!("a legend's key is one character other than \".\" or a space, not \"{key}\"");
        problems.push(Problem::error(format!("{path}.legend.{key}"), message));
    }
    let tiles = layer.tiles();
    let fault = layer.rows.iter().enumerate().find_map(|(y, row)| {
        let mut filled = row.chars().enumerate().filter(|(_, glyph)| !Layer::is_blank(*glyph));
        filled.find_map(|(x, glyph)| {
            if !tiles.contains_key(&glyph) {
                return Some((y, format!("\"{glyph}\" in column {} is not in the legend", x + 1)));
            }
            let outside = x >= width as usize || y >= height as usize;
            outside.then(|| (y, format!("there is a tile outside the level's {width} × {height}")))
        })
    });
    problems.extend(fault.map(|(y, message)| Problem::error(format!("{path}.rows[{y}]"), message)));
}

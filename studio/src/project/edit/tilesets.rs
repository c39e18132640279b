//! Brings a sheet of tiles into a project, and makes terrains of its tiles.

use std::path::Path;

use backtick_player::Assets;
use backtick_sim::definitions::{Material, Tile};
use backtick_sim::{Id, Value};

use super::level::{Cell, Stamp};
use super::save::other_case;
use super::{Change, EditError, unused_id};
use crate::project::import::{check_png, file_safe};
use crate::project::sources::{MAX_ASSET_BYTES, read_file};
use crate::project::{Sources, toml};

/// Copies `image` into the project, as a tileset of tiles `side` px wide. Also gives its id.
pub fn add(
    sources: &Sources,
    assets: &Assets,
    image: &Path,
    side: i32,
) -> Result<(String, Change), EditError> {
    let bytes =
        read_file(image, MAX_ASSET_BYTES).map_err(|error| EditError::Refused(error.to_string()))?;
    check_png(&bytes).map_err(|why| EditError::Refused(format!("{}: {why}", image.display())))?;
    let copy = |id: &str| format!("art/{id}.png");
    let is_taken = |id: &str| {
        assets.presentation().tilesets.contains_key(id)
            || is_used(sources, &file_of("tilesets", id))
            || is_used(sources, &copy(id)) && sources.get(&copy(id)) != Some(&bytes)
    };
    let id =
        unused_id(&file_safe(&image.file_stem().unwrap_or_default().to_string_lossy()), &is_taken);
    let tileset = Value::table([("image", Value::Text(copy(&id))), ("tile", [side; 2].into())]);
    let mut files = described("tilesets", &id, tileset);
    files.insert(copy(&id), bytes);
    Ok((id, Change::Files(files)))
}

/// Whether a brush is 3 × 3 or 4 × 4 tiles of one tileset, from which a terrain can be made.
pub fn is_terrain(brush: &Stamp) -> bool {
    edges(brush).is_some()
}

/// Makes a terrain of a brush that shows a block of ground. Also gives the tile that paints it.
pub fn terrain(sources: &Sources, assets: &Assets, brush: &Stamp) -> Option<(Tile, Change)> {
    let (edges, middle) = (edges(brush)?, brush.tile(Cell::new(1, 1))?);
    let is_taken = |id: &str| {
        assets.presentation().terrains.contains_key(id)
            || is_used(sources, &file_of("terrains", id))
    };
    let id = unused_id(&file_safe(middle.tileset.as_str()), &is_taken);
    let mut tile = Tile::default();
    tile.terrain = Id::new(&id);
    tile.material =
        if middle.material == Material::Empty { Material::Solid } else { middle.material };
    let terrain = Value::table([
        ("tileset", middle.tileset.as_str().into()),
        ("material", tile.material.name().into()),
        ("edges", Value::List(edges)),
    ]);
    Some((tile, Change::Files(described("terrains", &id, terrain))))
}

/// The tile for each sum of joined sides. A fourth column and row are for ground one tile thick.
fn edges(brush: &Stamp) -> Option<Vec<Value>> {
    let (thin_x, thin_y) = match brush.size() {
        Cell { x: 3, y: 3 } => (1, 0),
        Cell { x: 4, y: 4 } => (3, 3),
        _ => return None,
    };
    let tileset = &brush.tiles().first().filter(|tile| tile.tileset.is_some())?.tileset;
    let edge = |joined: u8| {
        let along = |before: u8, after: u8, thin| match (joined & before != 0, joined & after != 0)
        {
            (false, true) => 0,
            (true, true) => 1,
            (true, false) => 2,
            (false, false) => thin,
        };
        let tile = brush.tile(Cell::new(along(8, 2, thin_x), along(1, 4, thin_y)))?;
        (tile.tileset == *tileset).then_some(Value::Int(tile.index.into()))
    };
    (0..16).map(edge).collect()
}

fn file_of(table: &str, id: &str) -> String {
    format!("presentation/{}-{id}.toml", table.trim_end_matches('s'))
}

fn is_used(sources: &Sources, file: &str) -> bool {
    sources.get(file).is_some() || other_case(sources.paths(), file).is_some()
}

/// A presentation file of its own for one member of `table`.
fn described(table: &str, id: &str, member: Value) -> Sources {
    let text = toml::write(&Value::table([(table, Value::table([(id, member)]))]));
    Sources::from_files([(file_of(table, id), text)])
}

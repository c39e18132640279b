//! Reads a map of Tiled's, XML or JSON.

mod cells;
mod layers;
mod objects;
mod properties;
mod tilesets;
mod xml;

use std::path::Path;

pub use xml::parse as parse_xml;

use super::ImportError;
use super::map::{Grid, Level, Map, ObjectLayer};
use super::node::Node;
use super::reading::{Reading, check_layers, check_size};
use layers::Leaf;
use objects::Templates;
use tilesets::Tilesets;

/// What the layers and objects of one map are read with.
struct Reader<'a> {
    path: &'a Path,
    reading: &'a mut Reading,
    tilesets: Tilesets,
    templates: Templates,
}

pub fn read(path: &Path, map: &Node, reading: &mut Reading) -> Result<Map, ImportError> {
    let refuse = ImportError::in_file(path);
    let own_grid = grid_of(map).map_err(&refuse)?;
    let mut reader =
        Reader { path, reading, tilesets: Tilesets::default(), templates: Templates::default() };
    let numbering = reader.tilesets.read_list(path, map.list("tilesets"), reader.reading)?;
    let leaves = layers::leaves(map, reader.reading);
    let mut level = Level {
        grid: own_grid,
        background: colour(map.text("backgroundcolor")),
        properties: properties::read(map),
        ..Level::default()
    };
    let mut depth = 0;
    for leaf in &leaves {
        depth += usize::from(leaf.kind() == "tilelayer");
        if leaf.kind() == "objectgroup" {
            let first = level.objects.len();
            for object in leaf.node.list("objects") {
                level.objects.push(reader.object(object, leaf, &numbering)?);
            }
            let (name, look) = (leaf.name().to_owned(), leaf.look.clone());
            let objects = first..level.objects.len();
            level.object_layers.push(ObjectLayer { name, look, depth, objects });
        }
    }
    let infinite = map.flag("infinite").unwrap_or_default();
    if infinite || leaves.iter().any(|leaf| leaf.node.has("chunks")) {
        fit_to_contents(&mut level, &leaves);
    }
    check_size(level.grid).map_err(&refuse)?;
    check_layers(leaves.iter().filter(|leaf| leaf.kind() == "tilelayer").count())
        .map_err(&refuse)?;
    for leaf in &leaves {
        let in_layer = |cause| refuse(format!("layer \"{}\": {cause}", leaf.name()));
        match leaf.kind() {
            "tilelayer" => reader.tile_layer(leaf, &numbering, &mut level).map_err(in_layer)?,
            "imagelayer" => reader.image_layer(leaf, &mut level),
            "objectgroup" if leaf.node.list("objects").is_empty() => {}
            "objectgroup" => level.actors_depth = Some(level.layers.len()),
            other => reader.reading.warn(format!(
                "layer \"{}\" is of an unknown type, \"{other}\", and is left out",
                leaf.name()
            )),
        }
    }
    if map.point(["parallaxoriginx", "parallaxoriginy"], 0.0) != [0.0; 2] {
        reader.reading.warn("the parallax origin is not used: layers line up at the top left");
    }
    Ok(Map { levels: vec![level], tilesets: reader.tilesets.into_list() })
}

fn grid_of(map: &Node) -> Result<Grid, String> {
    match map.text("type") {
        "map" => {}
        "" if map.has("layers") && map.has("tilewidth") => {}
        kind @ ("tileset" | "template" | "world") => {
            return Err(format!("this is a Tiled {kind}, not a map; import a map that uses it"));
        }
        _ => return Err("this is not a map from Tiled or LDtk".to_owned()),
    }
    let orientation = map.text("orientation");
    if !["orthogonal", ""].contains(&orientation) {
        let also = if orientation == "staggered" { " (isometric)" } else { "" };
        return Err(format!("{orientation}{also} orientation: only orthogonal maps are supported"));
    }
    let cell_px = [map.required("tilewidth", "the map")?, map.required("tileheight", "the map")?];
    if cell_px.contains(&0) {
        return Err("the map's tiles have no size".to_owned());
    }
    if map.flag("infinite") == Some(true) {
        let [columns, rows] = ["width", "height"].map(|key| map.count(key).unwrap_or(1).max(1));
        return Ok(Grid { columns, rows, cell_px });
    }
    let (columns, rows) = (map.required("width", "the map")?, map.required("height", "the map")?);
    Ok(Grid { columns, rows, cell_px })
}

/// Sizes an infinite map to its chunks and objects, and moves the objects to match.
fn fit_to_contents(level: &mut Level, leaves: &[Leaf<'_>]) {
    let cell = level.grid.cell_px.map(f64::from);
    let in_cells = |point: [f64; 2]| [point[0] / cell[0], point[1] / cell[1]];
    let chunks = leaves.iter().flat_map(|leaf| leaf.node.list("chunks"));
    let mut corners: Vec<[f64; 2]> = chunks
        .flat_map(|chunk| {
            let ([x, y], size) =
                (chunk.point(["x", "y"], 0.0), chunk.point(["width", "height"], 0.0));
            [[x, y], [x + size[0], y + size[1]]]
        })
        .collect();
    if corners.is_empty() {
        corners = vec![[0.0; 2], [level.grid.columns, level.grid.rows].map(f64::from)];
    }
    for object in &level.objects {
        let [x, y] = object.position;
        corners.extend([[x, y], [x + object.size[0], y + object.size[1]]].map(in_cells));
        corners.extend(object.points.iter().copied().map(in_cells));
    }
    let along = |axis: usize| corners.iter().map(move |corner| corner[axis]);
    let first = [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min).floor());
    let last = [0, 1].map(|axis| along(axis).fold(f64::MIN, f64::max).ceil());
    [level.grid.columns, level.grid.rows] = [0, 1].map(|axis| (last[axis] - first[axis]) as u32);
    level.origin = [first[0] * cell[0], first[1] * cell[1]];
    for object in &mut level.objects {
        for point in object.points.iter_mut().chain([&mut object.position]) {
            *point = [point[0] - level.origin[0], point[1] - level.origin[1]];
        }
    }
}

/// Tiled writes `#AARRGGBB` or `#RRGGBB`, at times with no `#`.
fn colour(written: &str) -> Option<String> {
    let digits = written.trim_start_matches('#').to_ascii_lowercase();
    let valid = [6, 8].contains(&digits.len()) && digits.bytes().all(|d| d.is_ascii_hexdigit());
    valid.then(|| format!("#{}", &digits[digits.len() - 6..]))
}

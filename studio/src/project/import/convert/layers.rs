//! Turns a map's layers, and its objects that are materials or scenery, into rows and legends.

use std::collections::HashMap;

use backtick_sim::Value;
use backtick_sim::definitions::{self, Material};

use super::cells::Materials;
use super::known::{Known, Meaning, material_suggestion};
use super::settings::Settings;
use super::sheet::{Entry, Sheet};
use super::{Art, keys_of, markers, number, numbers, scenery, text};
use crate::project::import::map::{self, Flips, Level, Object, Point, whole_property};
use crate::project::import::merge::{Kept, id_of, set};
use crate::project::import::naming::unused;
use crate::project::import::reading::{MAX_LAYERS, Reading, check_layers};
use crate::project::import::{map::classes_in, mapping};

/// For a tile classed `cost` that gives no figure.
const DEFAULT_COST: i64 = 5;
const MAX_OBJECTS_FROM_TILES: usize = 65_536;

/// The layers, and the objects that the mapping makes of tiles.
pub fn convert(
    level: &Level,
    kept: &Kept,
    materials: &mut Materials,
    known: &mut Known<'_>,
    art: &mut Art<'_>,
    reading: &mut Reading,
) -> Result<(Vec<Value>, Vec<Object>), String> {
    let mut ids: Vec<String> = kept.added("layers").map(|layer| id_of(layer).to_owned()).collect();
    let added = ids.len();
    let mut name = |wanted: &str| {
        let id = unused(if wanted.is_empty() { "layer" } else { wanted }, |id| {
            ids.iter().any(|i| i == id)
        });
        ids.push(id.clone());
        id
    };
    let (mut layers, mut objects) = (Vec::new(), Vec::new());
    // For each depth in the map, how many of the level's layers are behind it.
    let mut behind = vec![0];
    for (depth, layer) in level.layers.iter().enumerate() {
        reading.reserve(materials.grid)?;
        let paints = layer.tiles.iter().map(|tile| paint_of(tile, layer, known, art, reading));
        let mut paints: Vec<Paint> = paints.collect();
        if layer.grid.cell_px != materials.grid.cell_px
            && let Some(unseen) = take_materials(&mut paints)
        {
            let (sheet, _) = lay(layer, &unseen, materials, &mut objects, reading)?;
            let hidden = map::Look { visible: false, ..Default::default() };
            let id = name(&format!("{} materials", layer.name));
            layers.push(sheet.finish(look(&id, &hidden, [0.0; 2], false), materials));
        }
        let (sheet, offset) = lay(layer, &paints, materials, &mut objects, reading)?;
        let front = level.actors_depth.is_some_and(|actors| depth >= actors);
        let mut value = look(&name(&layer.name), &layer.look, offset, front);
        let mut keys = keys_of::<definitions::Layer>();
        keys.retain(|key| ["decoration", "front"].contains(&key.name));
        let owner = &format!("layer \"{}\"", layer.name);
        let flags =
            classes_in(&layer.properties).filter(|flag| known.tile(flag, reading).is_some());
        let used: Vec<String> =
            flags.chain(["material", "cost", "health"].map(Into::into)).collect();
        let settings = Settings { known, ids: &HashMap::new(), owner };
        for (key, setting) in settings.read(&layer.properties, &keys, &used, reading) {
            set(&mut value, key, setting);
        }
        layers.push(sheet.finish(value, materials));
        behind.push(layers.len());
    }
    if let Some(sheet) = painted_objects(&level.objects, materials, known, reading)? {
        layers.push(
            sheet.finish(look(&name("objects"), &Default::default(), [0.0; 2], false), materials),
        );
    }
    let room = MAX_LAYERS.saturating_sub(added + layers.len());
    let scenery = scenery::lay(level, room, materials.grid, known, art, reading);
    for (inserted, layer) in scenery.iter().enumerate() {
        let mut value = look(&name(&layer.source.name), &layer.source.look, layer.offset, false);
        set(&mut value, "decoration", Value::Bool(true));
        let value = layer.sheet(materials).finish(value, materials);
        layers.insert(behind[layer.source.depth] + inserted, value);
    }
    check_layers(ids.len())?;
    if !materials.has_ground() && kept.added("layers").next().is_none() {
        known
            .unknown
            .extend(level.layers.iter().filter_map(|layer| layer.classes.first().cloned()));
        reading.warn(format!(
            "nothing is solid: give a layer, a tile or an IntGrid value the name or class \
             \"solid\", or map its name in {}",
            mapping::FILE
        ));
    }
    Ok((layers, objects))
}

fn look(id: &str, look: &map::Look, offset: Point, front: bool) -> Value {
    let keys = [
        ("id", Some(text(id))),
        // The next import would undo any painting.
        ("locked", Some(Value::Bool(true))),
        ("visible", (!look.visible).then_some(Value::Bool(false))),
        ("front", front.then_some(Value::Bool(true))),
        ("opacity", (look.opacity < 1.0).then(|| number(look.opacity))),
        ("offset", (offset != [0.0; 2]).then(|| numbers(offset.map(|px| px.clamp(-27e4, 27e4))))),
        (
            "parallax",
            (look.parallax != [1.0; 2])
                .then(|| numbers(look.parallax.map(|f| f.clamp(-100.0, 100.0)))),
        ),
    ];
    Value::table(keys.into_iter().filter_map(|(key, value)| Some((key, value?))))
}

/// Splits the materials from the pictures, where there are both. A tile that covers several cells
/// has its picture in only one, and the others would be drawn in their material's plain colour.
fn take_materials(paints: &mut [Paint]) -> Option<Vec<Paint>> {
    let is_both =
        |paint: &Paint| matches!(paint, Paint::Tile(e) if e.matters() && e.picture.is_some());
    let take = |paint: &mut Paint| match paint {
        Paint::Tile(entry) => {
            let picture = Entry { picture: entry.picture.take(), ..Entry::default() };
            Paint::Tile(std::mem::replace(entry, picture))
        }
        Paint::Object(_) => Paint::Tile(Entry::default()),
    };
    paints.iter().any(is_both).then(|| paints.iter_mut().map(take).collect())
}

/// What one tile of a map becomes.
enum Paint {
    Tile(Entry),
    /// An object of this class.
    Object(String),
}

fn paint_of(
    tile: &map::Tile,
    layer: &map::Layer,
    known: &mut Known<'_>,
    art: &mut Art<'_>,
    reading: &mut Reading,
) -> Paint {
    let mut first = |classes: &[String]| {
        classes.iter().find_map(|class| Some((class.clone(), known.tile(class, reading)?)))
    };
    let (own, of_layer) = (first(&tile.classes), first(&layer.classes));
    let in_cost_layer = matches!(of_layer, Some((_, Meaning::Cost)));
    let mut cost = tile.cost.or(whole_property(&layer.properties, "cost"));
    let material = match own.or(of_layer) {
        Some((_, Meaning::Material(material))) => flipped(material, tile.flips, reading),
        Some((_, Meaning::Cost)) => {
            let value = tile.value.filter(|_| in_cost_layer).map(i64::from);
            cost = cost.or(value).or(Some(DEFAULT_COST));
            Material::Empty
        }
        Some((_, Meaning::Ignore)) => Material::Empty,
        Some((class, _)) => return Paint::Object(class),
        None => {
            if let Some(class) = tile.classes.first() {
                known.unknown.insert(class.clone());
                reading.warn(format!(
                    "\"{class}\" in layer \"{}\" is no material{}: map it in {}",
                    layer.name,
                    material_suggestion(class),
                    mapping::FILE
                ));
            }
            Material::Empty
        }
    };
    let health = tile.health.or(whole_property(&layer.properties, "health"));
    let mut within = |figure: Option<i64>, most: i64, what: &str| {
        let (figure, name) = (figure.unwrap_or_default(), &layer.name);
        if !(0..=most).contains(&figure) {
            reading.warn(format!(
                "a {what} of {figure} in layer \"{name}\" is kept within 0 to {most}"
            ));
        }
        figure.clamp(0, most)
    };
    let (health, cost) = (within(health, 30_000, "health") as u16, within(cost, 255, "cost") as u8);
    let picture =
        tile.picture.map(|(set, index)| (art.tileset(set, index, reading), index, tile.flips));
    Paint::Tile(Entry { material, health, cost, picture })
}

/// A slope follows the flips of its picture, unless they hang it from the ceiling.
fn flipped(material: Material, flips: Flips, reading: &mut Reading) -> Material {
    if !material.is_slope() {
        return material;
    }
    let (right, low) = (material == Material::SlopeUp, true);
    let (right, low) = if flips.diagonal { (low, right) } else { (right, low) };
    match (right != flips.x, low != flips.y) {
        (true, true) => Material::SlopeUp,
        (false, true) => Material::SlopeDown,
        (_, false) => {
            reading.warn("slopes that are upside down become solid tiles");
            Material::Solid
        }
    }
}

/// Lays a layer on the level's grid. Also gives the part of its offset that is left to drawing.
fn lay(
    layer: &map::Layer,
    paints: &[Paint],
    materials: &Materials,
    objects: &mut Vec<Object>,
    reading: &mut Reading,
) -> Result<(Sheet, Point), String> {
    let (name, offset) = (&layer.name, layer.look.offset);
    let matters = paints.iter().any(|paint| matches!(paint, Paint::Tile(entry) if entry.matters()));
    // An offset moves only the picture, so where there are materials the cells themselves move.
    let whole_tiles = offset.map(|px| (px / materials.tile_px()).round() * materials.tile_px());
    let moved = if matters { whole_tiles } else { [0.0; 2] };
    if matters && moved != offset {
        reading.warn(format!("the materials of layer \"{name}\" are offset by whole tiles only"));
    }
    if matters && layer.look.parallax != [1.0; 2] {
        reading.warn(format!("the materials of layer \"{name}\" don't follow its parallax"));
    }
    let (mut sheet, size) = (Sheet::new(materials), layer.grid.cell_px.map(f64::from));
    let mut outside = 0;
    for (at, &cell) in (0u32..).zip(&layer.cells).filter(|(_, cell)| **cell != 0) {
        let (column, row) = (at % layer.grid.columns, at / layer.grid.columns);
        let corner =
            |by: Point| [f64::from(column) * size[0] + by[0], f64::from(row) * size[1] + by[1]];
        match &paints[cell as usize - 1] {
            Paint::Tile(entry) => {
                outside += usize::from(!sheet.fill(corner(moved), size, entry, materials))
            }
            Paint::Object(class) if objects.len() == MAX_OBJECTS_FROM_TILES => {
                return Err(format!("too many tiles are mapped to markers, as \"{class}\" is"));
            }
            Paint::Object(class) => {
                let (key, class) = (format!("{column}_{row}"), class.clone());
                objects.push(Object {
                    key,
                    class,
                    position: corner(offset),
                    size,
                    ..Object::default()
                });
            }
        }
    }
    if outside > 0 {
        reading.warn(format!("{outside} tiles of layer \"{name}\" are offset out of the level"));
    }
    Ok((sheet, [offset[0] - moved[0], offset[1] - moved[1]]))
}

/// A layer of the objects that are classed as materials, if there are any.
fn painted_objects(
    objects: &[Object],
    materials: &Materials,
    known: &mut Known<'_>,
    reading: &mut Reading,
) -> Result<Option<Sheet>, String> {
    let mut sheet = None;
    for object in objects {
        let cost = whole_property(&object.properties, "cost");
        let (material, cost) = match markers::meaning_of(object, known, reading) {
            Some(Meaning::Material(material)) => (material, cost.unwrap_or_default()),
            Some(Meaning::Cost) => (Material::Empty, cost.unwrap_or(DEFAULT_COST)),
            _ => continue,
        };
        let health =
            whole_property(&object.properties, "health").unwrap_or_default().clamp(0, 30_000);
        let entry = Entry {
            material,
            cost: cost.clamp(0, 255) as u8,
            health: health as u16,
            picture: None,
        };
        let [columns, rows] = object.size.map(|px| (px / materials.tile_px()) as u32);
        let grid = materials.grid;
        reading.reserve(map::Grid {
            columns: columns.min(grid.columns),
            rows: rows.min(grid.rows),
            ..grid
        })?;
        let sheet = sheet.get_or_insert_with(|| Sheet::new(materials));
        let inside = sheet.fill(object.position, object.size, &entry, materials);
        if object.drawing.is_some() {
            reading.warn(format!(
                "tile objects of the material {material} lose their pictures: paint them on a tile layer to keep those"
            ));
        }
        let mut edges = object.position.iter().chain(&object.size);
        if !inside || !object.points.is_empty() || edges.any(|px| px % materials.tile_px() != 0.0) {
            reading
                .warn(format!("objects of the material {material} become the nearest whole tiles"));
        }
    }
    Ok(sheet)
}

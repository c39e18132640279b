//! Draws the tile objects that mean nothing in the game, such as trees and signs, on layers.
//!
//! An object may stand between cells, and a tile can't. But a layer has an offset, so the objects
//! that are equally far from the grid share one.

use std::collections::BTreeMap;

use super::cells::Materials;
use super::known::{Known, Meaning};
use super::sheet::{Entry, Sheet};
use super::{Art, markers};
use crate::project::import::map::{Grid, Level, Object, ObjectLayer, Point};
use crate::project::import::reading::Reading;

/// For one layer of objects. Past this an object is moved to fit a layer that there is.
const MAX_LAYERS_EACH: usize = 16;
/// Over all of a level's layers of scenery, since each of their cells is a character of its file.
const MAX_CELLS: u64 = 8 << 20;

/// A layer of scenery.
pub struct Scenery<'a> {
    pub source: &'a ObjectLayer,
    pub offset: Point,
    /// By column and row.
    tiles: BTreeMap<[i64; 2], Entry>,
}

/// Lays the level's scenery on at most `room` layers, from back to front.
pub fn lay<'a>(
    level: &'a Level,
    room: usize,
    grid: Grid,
    known: &mut Known<'_>,
    art: &mut Art<'_>,
    reading: &mut Reading,
) -> Vec<Scenery<'a>> {
    let mut room = room.min((MAX_CELLS / grid.cell_count()).max(1) as usize);
    let mut sources = Vec::new();
    for source in &level.object_layers {
        let objects = level.objects[source.objects.clone()].iter();
        let pieces: Vec<_> =
            objects.filter_map(|it| piece(it, source, known, art, reading)).collect();
        sources.extend((!pieces.is_empty()).then_some((source, pieces)));
    }
    let mut all = Vec::new();
    for (still_to_come, (source, pieces)) in (0..sources.len()).rev().zip(sources) {
        let most = room.saturating_sub(still_to_come).clamp(1, MAX_LAYERS_EACH).min(room);
        let layers = arrange(source, pieces, most, grid, reading);
        room -= layers.len();
        all.extend(layers);
    }
    all
}

/// If the object is scenery: where its picture's bottom left corner is, and its tile.
fn piece(
    object: &Object,
    source: &ObjectLayer,
    known: &mut Known<'_>,
    art: &mut Art<'_>,
    reading: &mut Reading,
) -> Option<(Point, Entry)> {
    let (drawing, tile) = object.drawing.zip(object.tile.as_ref())?;
    let (set, index) = tile.picture?;
    if !matches!(markers::meaning_of(object, known, reading), None | Some(Meaning::Ignore)) {
        return None;
    }
    if drawing.is_distorted {
        reading.warn(format!(
            "scaled or turned tile objects in layer \"{}\" are drawn upright, at their tile's own size",
            source.name
        ));
    }
    let ([x, y], [right, down]) = (object.position, drawing.nudge);
    let foot = [x - right, y + object.size[1] - down].map(f64::round);
    let picture = Some((art.tileset(set, index, reading), index, tile.flips));
    Some((foot, Entry { picture, ..Entry::default() }))
}

fn arrange<'a>(
    source: &'a ObjectLayer,
    pieces: Vec<(Point, Entry)>,
    most: usize,
    grid: Grid,
    reading: &mut Reading,
) -> Vec<Scenery<'a>> {
    let mut layers: Vec<Scenery<'_>> = Vec::new();
    let (mut furthest_px, mut left_out) = (0.0_f64, 0);
    for (foot, entry) in pieces {
        let free = layers.iter().enumerate().filter_map(|(at, layer)| {
            let (cell, [right, down]) =
                nearest_cell([0, 1].map(|axis| foot[axis] - layer.offset[axis]), grid);
            (!layer.tiles.contains_key(&cell)).then_some((right.abs().max(down.abs()), at, cell))
        });
        match free.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((miss_px, at, cell)) if miss_px == 0.0 || layers.len() == most => {
                furthest_px = furthest_px.max(miss_px);
                layers[at].tiles.insert(cell, entry);
            }
            _ if layers.len() < most && reading.reserve(grid).is_ok() => {
                let (cell, offset) = nearest_cell(foot, grid);
                layers.push(Scenery { source, offset, tiles: BTreeMap::from([(cell, entry)]) });
            }
            _ => left_out += 1,
        }
    }
    let (name, advice) = (&source.name, "snap them to the grid, or paint them on a tile layer");
    if furthest_px > 0.0 {
        reading.warn(format!(
            "some tile objects of layer \"{name}\" are drawn up to {furthest_px} px from their places: {advice}"
        ));
    }
    if left_out > 0 {
        reading.warn(format!(
            "the level has no room to draw {left_out} of the tile objects of layer \"{name}\": {advice}"
        ));
    }
    layers
}

/// The cell of the level whose bottom left corner is nearest to `foot`, and the way from there.
fn nearest_cell([x, y]: Point, grid: Grid) -> ([i64; 2], Point) {
    let side = f64::from(grid.cell_px[0]);
    let column = (x / side).round().clamp(0.0, f64::from(grid.columns - 1));
    let below = (y / side).round().clamp(1.0, f64::from(grid.rows));
    ([column as i64, below as i64 - 1], [x - column * side, y - below * side])
}

impl Scenery<'_> {
    pub fn sheet(&self, materials: &Materials) -> Sheet {
        let (mut sheet, side) = (Sheet::new(materials), materials.tile_px());
        for (cell, entry) in &self.tiles {
            sheet.fill(cell.map(|along| along as f64 * side), [side; 2], entry, materials);
        }
        sheet
    }
}

//! One layer as it is filled in, and then written as rows and a legend.

use std::collections::HashMap;

use backtick_sim::definitions::{self, Material};
use backtick_sim::schema::{Detail, Field};
use backtick_sim::{Id, Value};

use super::cells::Materials;
use crate::project::glyphs::spare_glyphs;
use crate::project::import::map::{Flips, Point};
use crate::project::import::merge::set;

/// An entry of a legend.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Entry {
    pub material: Material,
    pub health: u16,
    pub cost: u8,
    pub picture: Option<(String, u32, Flips)>,
}

impl Entry {
    /// Whether it is more than a picture.
    pub fn matters(&self) -> bool {
        self.material != Material::Empty || self.cost > 0
    }

    fn to_value(&self) -> Value {
        let mut tile = definitions::Tile::default();
        (tile.material, tile.health, tile.cost) = (self.material, self.health, self.cost);
        if let Some((tileset, index, flips)) = &self.picture {
            (tile.tileset, tile.index) = (Id::new(tileset), *index);
            (tile.flip_x, tile.flip_y, tile.flip_diagonal) = (flips.x, flips.y, flips.diagonal);
        }
        tile.write(Detail::Everything)
    }
}

/// One layer on the level's grid.
pub struct Sheet {
    /// 0, or one more than a position in `entries`.
    cells: Vec<u32>,
    entries: Vec<Entry>,
    numbers: HashMap<Entry, u32>,
    /// The last entry that was put, since tiles come in runs.
    last: u32,
}

impl Sheet {
    pub fn new(materials: &Materials) -> Self {
        let cells = vec![0; materials.grid.cell_count() as usize];
        Self { cells, entries: Vec::new(), numbers: HashMap::new(), last: 0 }
    }

    /// Fills a box, whose picture stands on its bottom left tile. Returns whether any is in the level.
    pub fn fill(
        &mut self,
        corner: Point,
        size: Point,
        entry: &Entry,
        materials: &Materials,
    ) -> bool {
        let grid = materials.grid;
        let [columns, rows] = [0, 1].map(|axis| materials.span(corner[axis], size[axis]));
        let (width, height) = (columns.end - columns.start, rows.end - rows.start);
        let mut any = false;
        for row in rows.start.max(0)..rows.end.min(grid.rows.into()) {
            for column in columns.start.max(0)..columns.end.min(grid.columns.into()) {
                let Some(position) = grid.position_of([column, row]) else { continue };
                any = true;
                if width * height == 1 {
                    self.put(position, entry);
                    continue;
                }
                let (across, up) = (column - columns.start, rows.end - 1 - row);
                let rise =
                    if entry.material == Material::SlopeUp { across } else { width - 1 - across };
                let material = match up.cmp(&(rise * height / width)) {
                    std::cmp::Ordering::Less if entry.material.is_slope() => Material::Solid,
                    std::cmp::Ordering::Greater if entry.material.is_slope() => Material::Empty,
                    _ if entry.material == Material::OneWay && row > rows.start => Material::Empty,
                    _ => entry.material,
                };
                let picture = entry.picture.clone().filter(|_| (across, up) == (0, 0));
                let part = Entry { material, picture, ..*entry };
                if part.picture.is_some() || part.matters() {
                    self.put(position, &part);
                }
            }
        }
        any
    }

    fn put(&mut self, position: usize, entry: &Entry) {
        if self.last == 0 || self.entries[self.last as usize - 1] != *entry {
            self.last = *self.numbers.entry(entry.clone()).or_insert_with(|| {
                self.entries.push(entry.clone());
                self.entries.len() as u32
            });
        }
        self.cells[position] = self.last;
    }

    /// Adds the rows and the legend to `layer`, and the layer's materials to the level's.
    pub fn finish(self, mut layer: Value, materials: &mut Materials) -> Value {
        let (mut spare, mut legend, mut glyphs) = (spare_glyphs(), Vec::new(), vec!['.']);
        for entry in &self.entries {
            let plain = |material| Entry { material, ..Entry::default() };
            let built_in = Material::BUILT_IN.into_iter().find(|(_, m)| *entry == plain(*m));
            glyphs.push(built_in.map(|(glyph, _)| glyph).unwrap_or_else(|| {
                let glyph = spare.next().unwrap_or('.');
                legend.push((glyph.to_string(), entry.to_value()));
                glyph
            }));
        }
        if layer.get("decoration") != Some(&Value::Bool(true)) {
            for (position, &cell) in self.cells.iter().enumerate().filter(|(_, cell)| **cell != 0) {
                materials.add(position, self.entries[cell as usize - 1].material);
            }
        }
        let row =
            |row: &[u32]| Value::Text(row.iter().map(|&cell| glyphs[cell as usize]).collect());
        let rows = self.cells.chunks(materials.grid.columns as usize).map(row);
        set(&mut layer, "rows", Value::List(rows.collect()));
        if !legend.is_empty() {
            set(&mut layer, "legend", Value::Table(legend));
        }
        layer
    }
}

//! The level's one grid of square tiles, onto which every layer is laid, and what is solid in it.

use std::ops::Range;

use backtick_sim::definitions::Material;

use crate::project::import::map::{Grid, Level, Point};
use crate::project::import::reading::{Reading, check_size};

const MAX_TILE_PX: u32 = 512;
/// A finer grid than this, against the smallest cell of any layer, would be too dear.
const MAX_DIVISIONS: u32 = 4;

/// What the layers add up to.
pub struct Materials {
    pub grid: Grid,
    cells: Vec<Material>,
}

impl Materials {
    /// Chooses the largest square tile that divides the cells of every layer.
    pub fn for_level(level: &Level, reading: &mut Reading) -> Result<Self, String> {
        let filled = level.layers.iter().filter(|layer| !layer.tiles.is_empty());
        let sides: Vec<u32> =
            filled.flat_map(|l| l.grid.cell_px).chain(level.grid.cell_px).collect();
        let smallest = sides.iter().copied().min().unwrap_or(1);
        let mut side = sides.iter().copied().fold(0, common_divisor);
        if side.saturating_mul(MAX_DIVISIONS) < smallest {
            side = smallest;
            reading.warn(format!(
                "no square tile fits the map's cells, so they are moved to a grid of {side} px"
            ));
        } else if [side; 2] != level.grid.cell_px {
            reading
                .warn(format!("the level has tiles of {side} px, which fit all the map's cells"));
        }
        if side > MAX_TILE_PX {
            return Err(format!("its tiles are {side} px, and the limit is {MAX_TILE_PX}"));
        }
        let size = level.grid.size_px();
        let [columns, rows] = size.map(|px| ((px / f64::from(side)).ceil() as u32).max(1));
        let grid = Grid { columns, rows, cell_px: [side; 2] };
        check_size(grid)?;
        Ok(Self { grid, cells: vec![Material::Empty; grid.cell_count() as usize] })
    }

    pub fn tile_px(&self) -> f64 {
        f64::from(self.grid.cell_px[0])
    }

    /// The columns or rows whose middles lie along a stretch, and at least one.
    pub fn span(&self, from_px: f64, length_px: f64) -> Range<i64> {
        let [first, end] = [from_px, from_px + length_px].map(|px| (px / self.tile_px()).round());
        let (first, end) = (i64::from(first as i32), i64::from(end as i32));
        let middle = i64::from(((from_px + length_px / 2.0) / self.tile_px()).floor() as i32);
        if first < end { first..end } else { middle..middle + 1 }
    }

    pub fn add(&mut self, position: usize, material: Material) {
        self.cells[position] = self.cells[position].max(material);
    }

    pub fn has_ground(&self) -> bool {
        self.cells.iter().any(|material| *material >= Material::OneWay)
    }

    fn at(&self, cell: [i64; 2]) -> Material {
        self.grid.position_of(cell).map_or(Material::Empty, |position| self.cells[position])
    }

    /// The most solid material that a box overlaps.
    fn under(&self, centre: Point, size: Point) -> Material {
        let [columns, rows] = [0, 1].map(|axis| {
            let edge =
                |side: f64| (centre[axis] + side * size[axis].min(4096.0) / 2.0) / self.tile_px();
            i64::from(edge(-1.0).floor() as i32)..i64::from(edge(1.0).ceil() as i32)
        });
        let cells = rows.flat_map(|row| columns.clone().map(move |column| [column, row]));
        cells.map(|cell| self.at(cell)).max().unwrap_or(Material::Empty)
    }

    /// Stands a box on the ground that its feet are in, as they are when a point marks them.
    pub fn lifted(&self, centre: Point, size: Point) -> Point {
        let feet_row = ((centre[1] + size[1] / 2.0) / self.tile_px()).ceil() - 1.0;
        let heights = (0..=(size[1] / 2.0 / self.tile_px()).ceil() as u16)
            .map(|up| [centre[0], (feet_row - f64::from(up)) * self.tile_px() - size[1] / 2.0]);
        let mut places = [centre].into_iter().chain(heights);
        places.find(|place| self.under(*place, size) != Material::Solid).unwrap_or(centre)
    }

    /// The lowest place on the left where a box can stand, or failing that where it fits at all.
    pub fn free_place(&self, size: Point) -> Point {
        let (columns, rows) = (i64::from(self.grid.columns), i64::from(self.grid.rows));
        let cells =
            || (0..columns).flat_map(|column| (1..=rows).rev().map(move |row| [column, row]));
        let above = |[column, row]: [i64; 2]| {
            let left = column as f64 * self.tile_px();
            [left + size[0].max(self.tile_px()) / 2.0, row as f64 * self.tile_px() - size[1] / 2.0]
        };
        let is_free = |place: &Point| {
            place[1] >= size[1] / 2.0 && self.under(*place, size) == Material::Empty
        };
        let floors =
            cells().filter(|cell| matches!(self.at(*cell), Material::Solid | Material::OneWay));
        let from_the_top = cells().map(|[column, row]| [column, rows + 1 - row]);
        let place = floors.chain(from_the_top).map(above).find(is_free);
        place.unwrap_or(self.grid.size_px().map(|px| px / 2.0))
    }
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

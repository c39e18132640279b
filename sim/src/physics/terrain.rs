//! The materials that a level's layers add up to.

use std::ops::Range;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::definitions::{Level, Material};
use crate::{Fx, Rect, Vec2};

/// A grid of materials, healths and costs. Clones share it until one of them changes a tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    width: i32,
    height: i32,
    tile: Fx,
    /// The logarithm of the tile's bits, if that is whole: a shift is cheaper than a division.
    shift: Option<u32>,
    walled: bool,
    materials: Arc<[Material]>,
    /// For each tile, whether it, the one to its right, the one below and the one between those
    /// stop rays, from the lowest bit. What is outside the level does.
    corners: Arc<[u8]>,
    /// Empty if no tile has any.
    healths: Arc<[u16]>,
    costs: Arc<[u8]>,
    /// A bit for each material that any tile has, or has had.
    present: u8,
}

impl Terrain {
    /// The level must be within the limits on size.
    pub(crate) fn new(level: &Level) -> Self {
        let (width, height) = level.size_in_tiles();
        let (columns, count) = (width as usize, width as usize * height as usize);
        let mut materials = vec![Material::Empty; count];
        let (mut healths, mut costs) = (Vec::new(), Vec::new());
        for layer in level.layers.iter().filter(|layer| !layer.decoration) {
            let mut tiles = layer.tiles();
            tiles.retain(|_, tile| tile.material != Material::Empty || tile.cost > 0);
            for (y, row) in layer.rows.iter().take(height as usize).enumerate() {
                let glyphs = (y * columns..).zip(row.chars().take(columns));
                let filled = glyphs.filter(|(_, glyph)| *glyph != '.');
                for (at, tile) in filled.filter_map(|(at, glyph)| Some((at, tiles.get(&glyph)?))) {
                    if tile.material != Material::Empty && tile.material >= materials[at] {
                        materials[at] = tile.material;
                        store(&mut healths, count, at, tile.health);
                    }
                    if tile.cost > 0 {
                        store(&mut costs, count, at, tile.cost);
                    }
                }
            }
        }
        let tile = Fx::from_int(level.tile_size.clamp(1, 512) as i32);
        Self {
            width: width as i32,
            height: height as i32,
            tile,
            shift: (tile.to_bits().count_ones() == 1).then(|| tile.to_bits().trailing_zeros()),
            walled: level.walled,
            present: materials.iter().fold(0, |bits, material| bits | 1 << *material as u8),
            corners: corners(&materials, columns),
            materials: materials.into(),
            healths: healths.into(),
            costs: costs.into(),
        }
    }

    /// In tiles.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    /// In tiles.
    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The side of a tile.
    #[inline]
    pub fn tile_size(&self) -> Fx {
        self.tile
    }

    /// The whole level, in pixels.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: Vec2::new(self.edge(self.width), self.edge(self.height)) }
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = ((x as u32) < self.width as u32) & ((y as u32) < self.height as u32);
        inside.then(|| y as usize * self.width as usize + x as usize)
    }

    /// Outside the level it is empty, but for the sides of a walled level, which are solid.
    #[inline]
    pub fn material(&self, x: i32, y: i32) -> Material {
        match self.index(x, y) {
            Some(at) => self.materials[at],
            None if self.walled && !(0..self.width).contains(&x) => Material::Solid,
            None => Material::Empty,
        }
    }

    #[inline]
    pub fn material_at(&self, point: Vec2) -> Material {
        self.material(self.tile_of(point.x), self.tile_of(point.y))
    }

    /// The damage that destroys the level's own tile; 0 if nothing does.
    #[inline]
    pub fn health(&self, x: i32, y: i32) -> u16 {
        self.index(x, y).and_then(|at| self.healths.get(at)).copied().unwrap_or(0)
    }

    /// What a route pays to cross a tile: at least 1.
    pub fn cost(&self, x: i32, y: i32) -> u8 {
        self.index(x, y).and_then(|at| self.costs.get(at)).copied().unwrap_or(0).max(1)
    }

    /// Whether any tile may be of this material.
    #[inline]
    pub(crate) fn has(&self, material: Material) -> bool {
        self.present & 1 << material as u8 != 0
    }

    /// The column or row that a coordinate is in.
    #[inline]
    pub fn tile_of(&self, coordinate: Fx) -> i32 {
        match self.shift {
            Some(shift) => coordinate.to_bits() >> shift,
            None => coordinate.to_bits().div_euclid(self.tile.to_bits()),
        }
    }

    /// Where a column or row begins.
    #[inline]
    pub fn edge(&self, tile: i32) -> Fx {
        self.tile * tile
    }

    pub fn tile_bounds(&self, x: i32, y: i32) -> Rect {
        Rect::new(Vec2::new(self.edge(x), self.edge(y)), Vec2::new(self.tile, self.tile))
    }

    /// The columns or rows that a stretch overlaps. Touching one is not overlapping it.
    #[inline(always)]
    pub fn span(&self, from: Fx, to: Fx) -> Range<i32> {
        self.tile_of(from)..self.tile_of(Fx::from_bits(to.to_bits().saturating_sub(1))) + 1
    }

    /// The columns that a box overlaps. All beyond an edge of the level are alike, so one stands
    /// for them.
    #[inline(always)]
    pub(crate) fn columns(&self, area: Rect) -> Range<i32> {
        clip(self.span(area.min.x, area.max.x), self.width)
    }

    #[inline(always)]
    pub(crate) fn rows(&self, area: Rect) -> Range<i32> {
        clip(self.span(area.min.y, area.max.y), self.height)
    }

    /// The tiles that a box overlaps, row by row.
    #[inline]
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (i32, i32)> + use<> {
        let columns = self.columns(area);
        self.rows(area).flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    /// Whether a box overlaps a tile of this material.
    #[inline]
    pub fn overlaps(&self, area: Rect, material: Material) -> bool {
        let columns = self.columns(area);
        self.rows(area).any(|y| columns.clone().any(|x| self.material(x, y) == material))
    }

    /// A test of whether a short ray is clear. If it says no, the ray may still be: it always does
    /// where the side of a tile is not a power of two.
    #[inline(always)]
    pub(crate) fn quick_test(&self) -> impl Fn(Vec2, Vec2) -> bool {
        let (shift, width) = self.shift.map_or((0, 0), |shift| (shift, self.width as u32));
        let corners = &self.corners[..];
        move |from, to| {
            let [x, y, to_x, to_y] =
                [from.x, from.y, to.x, to.y].map(|at| at.to_bits() as u32 >> shift);
            let (left, top) = (x.min(to_x), y.min(to_y));
            let (across, down) = (x.max(to_x) - left, y.max(to_y) - top);
            let at = u64::from(top) * u64::from(width) + u64::from(left);
            match corners.get(at.min(u32::MAX.into()) as usize) {
                Some(corner) if across | down <= 1 && left < width => {
                    u32::from(*corner) & ((1 + 2 * across) * (1 + 4 * down)) == 0
                }
                _ => false,
            }
        }
    }

    /// Changes a tile, if it is inside the level.
    pub(crate) fn set(&mut self, x: i32, y: i32, material: Material) {
        if let Some(at) = self.index(x, y).filter(|at| self.materials[*at] != material) {
            Arc::make_mut(&mut self.materials)[at] = material;
            for (bit, (left, up)) in [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().enumerate() {
                if let Some(at) = self.index(x - left, y - up) {
                    let corner = &mut Arc::make_mut(&mut self.corners)[at];
                    *corner = *corner & !(1 << bit) | u8::from(stops_rays(material)) << bit;
                }
            }
            self.present |= 1 << material as u8;
        }
    }

    pub(crate) fn hash(&self) -> u64 {
        let materials: Vec<u8> = self.materials.iter().map(|material| *material as u8).collect();
        let grids = [&materials, bytemuck::cast_slice(&self.healths), &*self.costs].map(xxh3_64);
        crate::hash::of(&(self.width, self.height, grids))
    }
}

fn stops_rays(material: Material) -> bool {
    material >= Material::SlopeUp
}

/// As in [`Terrain::corners`].
fn corners(materials: &[Material], columns: usize) -> Arc<[u8]> {
    let mut corners = vec![0b1111; materials.len()];
    let mut below = vec![0b11; columns];
    let columns = columns.max(1);
    for (corners, row) in corners.chunks_mut(columns).zip(materials.chunks(columns)).rev() {
        let mut pair = 1;
        for ((corner, below), material) in corners.iter_mut().zip(&mut below).zip(row).rev() {
            pair = (pair << 1 | u8::from(stops_rays(*material))) & 0b11;
            *corner = pair | std::mem::replace(below, pair) << 2;
        }
    }
    corners.into()
}

#[inline]
fn clip(span: Range<i32>, count: i32) -> Range<i32> {
    span.start.max(-1).min(count)..span.end.max(0).min(count + 1)
}

/// Puts a value in a grid that stays empty for as long as it holds only zeros.
fn store<T: Copy + Default + PartialEq>(grid: &mut Vec<T>, count: usize, at: usize, value: T) {
    if value != T::default() || !grid.is_empty() {
        grid.resize(count, T::default());
        grid[at] = value;
    }
}

//! Reads a rectangle of a layer's rows, and decides which piece of which picture each cell shows.

use std::collections::BTreeMap;
use std::ops::Range;

use backtick_sim::definitions::{Layer, Material, Tile};
use eframe::egui::{Color32, Rect, Vec2};

use super::{Brush, plain};
use crate::assets::{Assets, Pattern, Picture, Tiles};
use crate::noise::Noise;

/// A cell whose material has changed during the run: its column, its row, and what it is now.
pub(super) type Change = (i32, i32, Material);

/// A layer, with all that its picture depends on.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub layer: &'a Layer,
    pub tile_size: f32,
    /// The level's columns and rows.
    pub size: (i32, i32),
    pub changes: &'a [Change],
    /// Whether this is the layer that shows what changed cells have become.
    pub shows_changes: bool,
}

/// What one cell shows.
pub(super) struct Piece<'a> {
    pub picture: &'a Picture,
    pub region: Rect,
    pub brush: Brush,
    /// For a tile that keeps its own size, how far it is from the cell's bottom left corner.
    pub offset: Option<Vec2>,
}

/// An entry of the legend, looked up in the presentation.
pub(super) struct Look<'a> {
    material: Material,
    /// Whether it should have a picture, so that something is drawn even if the image is missing.
    is_pictured: bool,
    terrain: &'a str,
    joins: &'a [String],
    patterns: &'a [Pattern],
    tiles: Option<&'a Tiles>,
    /// `None` where the terrain chooses. A tile with a picture of its own still joins its terrain.
    index: Option<u32>,
    color: Color32,
    brush: Brush,
}

impl<'a> Look<'a> {
    pub fn of(assets: &'a Assets, tile: &Tile) -> Self {
        let presentation = assets.presentation();
        let material = presentation.materials.get(tile.material.name());
        let own = (tile.tileset.as_str(), tile.index, tile.terrain.as_str());
        let shared =
            material.map(|look| (look.tileset.as_str(), look.index, look.terrain.as_str()));
        let is_known = |(tileset, _, terrain): &(&str, u32, &str)| {
            assets.tiles(tileset).is_some() || presentation.terrains.contains_key(*terrain)
        };
        let (tileset, index, terrain) =
            [Some(own), shared].into_iter().flatten().find(is_known).unwrap_or_default();
        let terrain = presentation.terrains.get_key_value(terrain);
        let chooser = terrain.filter(|_| assets.tiles(tileset).is_none());
        Self {
            material: tile.material,
            is_pictured: presentation.tilesets.contains_key(tile.tileset.as_str()),
            terrain: terrain.map_or("", |(id, _)| id),
            joins: terrain.map_or(&[], |(_, terrain)| &terrain.joins),
            patterns: assets.patterns(terrain.map_or("", |(id, _)| id)),
            tiles: assets.tiles(chooser.map_or(tileset, |(_, terrain)| &terrain.tileset)),
            index: chooser.is_none().then_some(index),
            color: material
                .and_then(|look| look.color)
                .map_or_else(|| plain::color(tile), Color32::from),
            brush: Brush {
                flip_x: tile.flip_x,
                flip_y: tile.flip_y,
                diagonal: tile.flip_diagonal,
                ..Brush::PLAIN
            },
        }
    }

    fn is_joined_to(&self, other: &Self) -> bool {
        if self.terrain.is_empty() {
            return other.material == self.material || other.material >= Material::SlopeUp;
        }
        self.terrain == other.terrain
            || self.joins.iter().any(|id| id == other.terrain || id == other.material.name())
    }

    /// `joined` tells which cells around it count as the same, as [`Pattern`] has it.
    pub fn piece(&self, joined: impl Fn() -> u16, place: u64, seconds: f64) -> Option<Piece<'a>> {
        let chosen = || {
            let joined = joined();
            let pattern = self.patterns.iter().find(|pattern| pattern.matches(joined))?;
            Noise::new(place, 0).pick(&pattern.tiles).copied()
        };
        let index = self.index.or_else(chosen);
        if let Some((tiles, (picture, region))) =
            self.tiles.and_then(|tiles| Some((tiles, tiles.tile(index?, seconds)?)))
        {
            return Some(Piece { picture, region, brush: self.brush, offset: Some(tiles.offset) });
        }
        let (material, color) = match self.material {
            Material::Empty if self.is_pictured => {
                (Material::Solid, self.color.gamma_multiply(0.3))
            }
            material => (material, self.color),
        };
        let (picture, region) = plain::tile(material, || joined() & 2 == 0)?;
        Some(Piece { picture, region, brush: Brush::tinted(color), offset: None })
    }
}

const BLANK: usize = usize::MAX;
const OUTSIDE: usize = usize::MAX - 1;

/// Some cells of a layer, and a border of their neighbours.
pub(super) struct Block<'a> {
    columns: Range<i32>,
    rows: Range<i32>,
    /// Positions in `looks`, by rows, with the border.
    cells: Vec<usize>,
    looks: Vec<Look<'a>>,
}

impl<'a> Block<'a> {
    /// The ranges are inside the level.
    pub fn read(
        assets: &'a Assets,
        source: &Cells<'_>,
        columns: Range<i32>,
        rows: Range<i32>,
    ) -> Self {
        let cells = vec![OUTSIDE; (columns.len() + 2) * (rows.len() + 2)];
        let mut block = Self { columns, rows, cells, looks: Vec::new() };
        let xs = (block.columns.start - 1).max(0)..(block.columns.end + 1).min(source.size.0);
        let ys = (block.rows.start - 1).max(0)..(block.rows.end + 1).min(source.size.1);
        let (mut known, mut last) = (BTreeMap::new(), ('.', BLANK));
        for y in ys.clone() {
            let start = block.index(xs.start, y);
            let cells = &mut block.cells[start..start + xs.len()];
            cells.fill(BLANK);
            let row = source.layer.rows.get(y as usize).map_or("", String::as_str);
            for (cell, glyph) in cells.iter_mut().zip(row.chars().skip(xs.start as usize)) {
                if glyph != last.0 {
                    let learn = || add(&mut block.looks, assets, legend(source.layer, glyph));
                    last = (glyph, *known.entry(glyph).or_insert_with(learn));
                }
                *cell = last.1;
            }
        }
        for &(x, y, material) in
            source.changes.iter().filter(|(x, y, _)| xs.contains(x) && ys.contains(y))
        {
            let tile =
                (source.shows_changes && material != Material::Empty).then(|| plain_tile(material));
            let index = block.index(x, y);
            block.cells[index] = add(&mut block.looks, assets, tile);
        }
        block
    }

    /// How many of its cells show something, with those of the border.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| **cell < self.looks.len()).count()
    }

    /// Calls `visit` with the column and row of each cell that shows something, by rows.
    pub fn pieces(&self, seconds: f64, mut visit: impl FnMut(i32, i32, Piece<'a>)) {
        if self.looks.is_empty() {
            return;
        }
        for y in self.rows.clone() {
            for x in self.columns.clone() {
                let index = self.index(x, y);
                let Some(look) = self.looks.get(self.cells[index]) else { continue };
                if let Some(piece) =
                    look.piece(|| self.joined(index, look), (x as u64) << 32 | y as u64, seconds)
                {
                    visit(x, y, piece);
                }
            }
        }
    }

    fn joined(&self, index: usize, look: &Look<'_>) -> u16 {
        let stride = self.columns.len() + 2;
        let mut joined = 0;
        for (row, middle) in [index - stride, index, index + stride].into_iter().enumerate() {
            for (column, &other) in self.cells[middle - 1..middle + 2].iter().enumerate() {
                let is_joined = other == self.cells[index]
                    || other == OUTSIDE
                    || self.looks.get(other).is_some_and(|other| look.is_joined_to(other));
                joined |= u16::from(is_joined) << (3 * row + column);
            }
        }
        joined
    }

    fn index(&self, x: i32, y: i32) -> usize {
        (y + 1 - self.rows.start) as usize * (self.columns.len() + 2)
            + (x + 1 - self.columns.start) as usize
    }
}

fn add<'a>(looks: &mut Vec<Look<'a>>, assets: &'a Assets, tile: Option<Tile>) -> usize {
    let Some(tile) = tile else { return BLANK };
    looks.push(Look::of(assets, &tile));
    looks.len() - 1
}

/// One entry of [`Layer::tiles`], without the cost of them all.
fn legend(layer: &Layer, glyph: char) -> Option<Tile> {
    let built_in = || {
        Material::BUILT_IN
            .iter()
            .find(|(other, _)| *other == glyph)
            .map(|(_, material)| plain_tile(*material))
    };
    layer
        .legend
        .get(glyph.encode_utf8(&mut [0; 4]))
        .cloned()
        .or_else(built_in)
        .filter(|_| !Layer::is_blank(glyph))
}

fn plain_tile(material: Material) -> Tile {
    let mut tile = Tile::default();
    tile.material = material;
    tile
}

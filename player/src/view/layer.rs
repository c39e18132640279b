//! Draws layers of tiles, and single tiles.

use std::ops::Range;

use backtick_sim::definitions::{Layer, Tile};
use eframe::egui::{Color32, Rangef, Rect, Vec2, pos2, vec2};

use super::block::{Block, Cells, Look};
use super::{Brush, Canvas, vector};

/// When more cells than this are in sight, and each is smaller than this, they are drawn from cached pictures.
const MANY_CELLS: usize = 12_000;
const SMALL_CELL_POINTS: f32 = 6.0;

impl Canvas<'_> {
    /// Draws a layer as it was painted, with no parallax, in a level of `size` columns and rows.
    /// `opacity` is on top of the layer's own.
    pub fn layer(&mut self, layer: &Layer, tile_size: u32, size: (u32, u32), opacity: f32) {
        let size = (size.0 as i32, size.1 as i32);
        let cells = Cells {
            layer,
            tile_size: tile_size.max(1) as f32,
            size,
            changes: &[],
            shows_changes: false,
        };
        self.shifted(vector(layer.offset)).cells(
            &cells,
            Brush::faded(opacity * layer.opacity.to_f32()).tint,
            0.0,
        );
    }

    /// Draws an entry of a legend over `cell`. A terrain is shown as the top of a stretch of ground.
    pub fn tile(&mut self, tile: &Tile, cell: Rect) {
        if let Some(piece) = Look::of(self.assets, tile).piece(|| 0b111_111_000, 0, 0.0) {
            self.blit(piece.picture, piece.region, fitted(piece.region, cell), piece.brush);
        }
    }

    /// Draws one tile of a tileset, as large as fits in `cell`.
    pub fn tileset_tile(&mut self, tileset: &str, index: u32, cell: Rect) {
        if let Some((picture, region)) =
            self.assets.tiles(tileset).and_then(|tiles| tiles.tile(index, 0.0))
        {
            self.blit(picture, region, fitted(region, cell), Brush::PLAIN);
        }
    }

    pub(super) fn cells(&mut self, cells: &Cells<'_>, tint: Color32, seconds: f64) {
        let side = cells.tile_size;
        let span = |visible: Rangef, count: i32| -> Range<i32> {
            ((visible.min / side).floor() as i32).max(0)
                ..((visible.max / side).ceil() as i32).min(count)
        };
        let visible = self.visible();
        let (columns, rows) =
            (span(visible.x_range(), cells.size.0), span(visible.y_range(), cells.size.1));
        if columns.len().saturating_mul(rows.len()) > MANY_CELLS
            && side * self.screen_from_world.scaling < SMALL_CELL_POINTS
        {
            return self.overview(cells, columns, rows, tint);
        }
        let reach = visible.expand2(self.overhang(side));
        let (columns, rows) =
            (span(reach.x_range(), cells.size.0), span(reach.y_range(), cells.size.1));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let block = Block::read(self.assets, cells, columns, rows);
        self.reserve(block.filled());
        block.pieces(seconds, |x, y, piece| {
            let foot =
                pos2(x as f32 * side, (y + 1) as f32 * side) + piece.offset.unwrap_or_default();
            let size = piece.offset.map_or(Vec2::splat(side), |_| piece.region.size());
            let size = if piece.brush.diagonal { size.yx() } else { size };
            let target = Rect::from_min_size(foot - vec2(0.0, size.y), size);
            if target.intersects(visible) {
                self.blit(
                    piece.picture,
                    piece.region,
                    target,
                    Brush { tint: piece.brush.tint * tint, ..piece.brush },
                );
            }
        });
    }

    /// How far a large or shifted tile can reach out of its cell, up to 64 cells.
    fn overhang(&self, side: f32) -> Vec2 {
        let tilesets =
            self.assets.presentation().tilesets.keys().filter_map(|id| self.assets.tiles(id));
        let reaches = tilesets.map(|tiles| {
            Vec2::splat((tiles.largest.max_elem() - side).max(0.0)) + tiles.offset.abs()
        });
        reaches.fold(Vec2::ZERO, Vec2::max).min(Vec2::splat(64.0 * side))
    }
}

fn fitted(region: Rect, cell: Rect) -> Rect {
    Rect::from_center_size(cell.center(), region.size() * (cell.size() / region.size()).min_elem())
}

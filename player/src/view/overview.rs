//! A layer seen from afar, drawn from cached pictures of a few pixels for each tile.
//!
//! A picture is found again by comparing what it was made from, so an edit redraws one band of rows,
//! and any number of views can show different versions of a level at once.

use std::collections::BTreeMap;
use std::ops::Range;

use backtick_sim::definitions::Tile;
use eframe::egui::{
    Color32, ColorImage, Pos2, Rect, TextureFilter, TextureHandle, TextureOptions, Vec2, pos2, vec2,
};

use super::block::{Block, Cells, Change, Piece};
use super::textures::Recent;
use super::{Brush, Canvas};
use crate::assets::Assets;

const CHUNK_COLUMNS: i32 = 128;
const BAND_ROWS: i32 = 64;
/// Pixels along the side of a tile, until a tile is too small on screen for more than one.
const FINE: usize = 4;
const IDLE_FRAMES: u64 = 8;

/// A stretch of rows as it once was, and those of its pictures that have been made.
struct Band {
    assets: Assets,
    rows: Vec<String>,
    legend: BTreeMap<String, Tile>,
    changes: Vec<Change>,
    shape: ((i32, i32), bool),
    used: u64,
    /// With the frame in which each was last drawn; none where there is nothing to draw.
    chunks: BTreeMap<i32, (u64, Option<TextureHandle>)>,
}

impl Canvas<'_> {
    pub(super) fn overview(
        &mut self,
        cells: &Cells<'_>,
        columns: Range<i32>,
        rows: Range<i32>,
        tint: Color32,
    ) {
        let ctx = self.painter.ctx().clone();
        let (assets, frame) = (self.assets, ctx.cumulative_pass_nr());
        let detail = if cells.tile_size * self.screen_from_world.scaling > 2.0 { FINE } else { 1 };
        let cache = Recent::<(usize, i32), Vec<Band>>::of(&ctx, IDLE_FRAMES);
        let mut cache = cache.lock();
        for band_index in rows.start / BAND_ROWS..=(rows.end - 1) / BAND_ROWS {
            let rows = band_index * BAND_ROWS..((band_index + 1) * BAND_ROWS).min(cells.size.1);
            let band =
                Band::among(cache.get((detail, band_index), Vec::new), assets, cells, &rows, frame);
            for chunk in columns.start / CHUNK_COLUMNS..=(columns.end - 1) / CHUNK_COLUMNS {
                let columns =
                    chunk * CHUNK_COLUMNS..((chunk + 1) * CHUNK_COLUMNS).min(cells.size.0);
                let (used, texture) = band.chunks.entry(chunk).or_insert_with(|| {
                    let options = TextureOptions {
                        minification: TextureFilter::Linear,
                        ..TextureOptions::NEAREST
                    };
                    let image = picture(assets, cells, columns.clone(), rows.clone(), detail);
                    (
                        frame,
                        image.map(|image| {
                            ctx.load_texture(
                                "tiles",
                                image,
                                options.with_mipmap_mode(Some(TextureFilter::Linear)),
                            )
                        }),
                    )
                });
                *used = frame;
                if let Some(texture) = texture {
                    let corner = |x: i32, y: i32| pos2(x as f32, y as f32) * cells.tile_size;
                    let target = Rect::from_min_max(
                        corner(columns.start, rows.start),
                        corner(columns.end, rows.end),
                    );
                    self.stamp(
                        texture.id(),
                        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                        target,
                        Brush::tinted(tint),
                    );
                }
            }
        }
    }
}

impl Band {
    /// The one of `bands` that was made from these rows as they are now, or else a new one.
    fn among<'a>(
        bands: &'a mut Vec<Self>,
        assets: &Assets,
        cells: &Cells<'_>,
        rows: &Range<i32>,
        frame: u64,
    ) -> &'a mut Self {
        bands.retain(|band| frame.saturating_sub(band.used) <= IDLE_FRAMES);
        // The rows just outside decide the edges of those inside.
        let around = rows.start - 1..rows.end + 1;
        let place = |row: i32| (row.max(0) as usize).min(cells.layer.rows.len());
        let (text, legend) =
            (&cells.layer.rows[place(around.start)..place(around.end)], &cells.layer.legend);
        let changes: Vec<Change> =
            cells.changes.iter().copied().filter(|(_, y, _)| around.contains(y)).collect();
        let shape = (cells.size, cells.shows_changes);
        let is_current = |band: &Self| {
            band.assets.is_same(assets)
                && band.shape == shape
                && band.changes == changes
                && band.rows == text
                && band.legend == *legend
        };
        let index = bands.iter().position(is_current).unwrap_or(bands.len());
        if index == bands.len() {
            let (assets, rows, legend) = (assets.clone(), text.to_vec(), legend.clone());
            bands.push(Self {
                assets,
                rows,
                legend,
                changes,
                shape,
                used: frame,
                chunks: BTreeMap::new(),
            });
        }
        let band = &mut bands[index];
        band.used = frame;
        band.chunks.retain(|_, (used, _)| frame.saturating_sub(*used) <= IDLE_FRAMES);
        band
    }
}

fn picture(
    assets: &Assets,
    cells: &Cells<'_>,
    columns: Range<i32>,
    rows: Range<i32>,
    detail: usize,
) -> Option<ColorImage> {
    let (left, top, width) = (columns.start, rows.start, columns.len() * detail);
    let mut image = ColorImage::filled([width, rows.len() * detail], Color32::TRANSPARENT);
    let mut thumbnails = BTreeMap::new();
    Block::read(assets, cells, columns, rows).pieces(0.0, |x, y, piece| {
        let (corner, Brush { tint, flip_x, flip_y, diagonal, .. }) =
            (piece.region.min, piece.brush);
        let flips = u8::from(flip_x) | u8::from(flip_y) << 1 | u8::from(diagonal) << 2;
        let key = (
            piece.picture.key,
            corner.x as u32,
            corner.y as u32,
            u32::from_le_bytes(tint.to_array()),
            flips,
        );
        let thumbnail: &Vec<Color32> =
            thumbnails.entry(key).or_insert_with(|| thumbnail(&piece, detail));
        for (line, pixels) in thumbnail.chunks(detail).enumerate() {
            let start = ((y - top) as usize * detail + line) * width + (x - left) as usize * detail;
            image.pixels[start..start + detail].copy_from_slice(pixels);
        }
    });
    (!thumbnails.is_empty()).then_some(image)
}

/// `detail` × `detail` pixels, each the mean of some samples of its part of the tile.
fn thumbnail(piece: &Piece<'_>, detail: usize) -> Vec<Color32> {
    const SAMPLES: usize = 4;
    let place = |index: usize, side: usize| vec2((index % side) as f32, (index / side) as f32);
    let mean = |pixel: usize| {
        let mut sum = [0; 4];
        for sample in 0..SAMPLES * SAMPLES {
            let within = (place(sample, SAMPLES) + Vec2::splat(0.5)) / SAMPLES as f32;
            let at = piece.region.min
                + piece.region.size()
                    * piece.brush.source((place(pixel, detail) + within) / detail as f32);
            let color = piece.picture.pixel(at.x, at.y).to_array();
            (0..4).for_each(|channel| sum[channel] += usize::from(color[channel]));
        }
        let [red, green, blue, alpha] = sum.map(|total| (total / (SAMPLES * SAMPLES)) as u8);
        Color32::from_rgba_premultiplied(red, green, blue, alpha) * piece.brush.tint
    };
    (0..detail * detail).map(mean).collect()
}

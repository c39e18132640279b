//! Built-in tiles, for materials that have no art.

use std::sync::LazyLock;

use backtick_sim::definitions::{Material, Tile};
use eframe::egui::{Color32, ColorImage, Rect, Vec2, pos2};

use crate::assets::Picture;

const SIDE: usize = 16;

/// A column for each material. The upper row is for a tile that has open air above it.
static SHEET: LazyLock<Picture> = LazyLock::new(|| {
    let size = [SIDE * Material::COUNT, SIDE * 2];
    let pixel = |index: usize| {
        let (x, y) = (index % size[0], index / size[0]);
        shade(Material::ALL[x / SIDE], x % SIDE, y % SIDE, y < SIDE)
            .map_or(Color32::TRANSPARENT, Color32::from_gray)
    };
    Picture::new(ColorImage::new(size, (0..size[0] * size[1]).map(pixel).collect()))
});

fn shade(material: Material, x: usize, y: usize, is_open: bool) -> Option<u8> {
    const LIT: u8 = 255;
    const BODY: u8 = 176;
    const SEAM: u8 = 160;
    let last = SIDE - 1;
    let below =
        |surface: usize| y.checked_sub(surface).map(|depth| if depth < 2 { LIT } else { BODY });
    match material {
        Material::Solid if is_open && y < 2 => Some(LIT),
        Material::Solid => Some(if x == last || y == last { SEAM } else { BODY }),
        Material::Water => Some(if is_open && y == 0 { LIT } else { 216 }),
        Material::Hazard => below(1 + (2 * (x % 8)).abs_diff(7) * 3 / 2),
        Material::Ladder => (matches!(x, 2 | 3 | 12 | 13)
            || (y.is_multiple_of(4) && (2..14).contains(&x)))
        .then_some(LIT),
        Material::OneWay => below(0).filter(|_| y < 4),
        Material::SlopeUp => below(last - x),
        Material::SlopeDown => below(x),
        _ => None,
    }
}

/// A gray tile, to be tinted.
pub(super) fn tile(
    material: Material,
    is_open: impl Fn() -> bool,
) -> Option<(&'static Picture, Rect)> {
    (material != Material::Empty).then(|| {
        let corner =
            pos2((material as usize * SIDE) as f32, if is_open() { 0.0 } else { SIDE as f32 });
        (&*SHEET, Rect::from_min_size(corner, Vec2::splat(SIDE as f32)))
    })
}

pub(super) fn color(tile: &Tile) -> Color32 {
    match tile.material {
        _ if tile.health > 0 => Color32::from_rgb(0xc0, 0x8a, 0x5a),
        Material::Water => Color32::from_rgba_unmultiplied(0x4a, 0x90, 0xe8, 0x90),
        Material::Hazard => Color32::from_rgb(0xf0, 0x58, 0x58),
        Material::Ladder | Material::OneWay => Color32::from_rgb(0xd0, 0xa8, 0x68),
        _ => Color32::from_rgb(0x74, 0x84, 0xa8),
    }
}

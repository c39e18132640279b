//! Puts a frame of a sprite on a collider, or a labelled box where there is no sprite.

use eframe::egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::{Brush, Canvas, vector};
use crate::assets::{Sheet, Typeface};
use crate::presentation::{Rotate, SpriteAnchor};

/// A tiled sprite is stretched instead, rather than be repeated more often than this.
const MAX_COPIES: f32 = 4096.0;

/// How to flip and turn `sheet` for something at `center` that faces, moves and aims like this.
pub(super) fn facing(
    sheet: &Sheet,
    center: Pos2,
    faces_left: bool,
    velocity: Vec2,
    aim: Vec2,
) -> Brush {
    let heading = match sheet.sprite.rotate {
        Rotate::None => Vec2::ZERO,
        Rotate::Velocity => velocity,
        Rotate::Aim => aim,
    };
    if heading == Vec2::ZERO {
        return Brush { flip_x: faces_left && sheet.sprite.mirror, ..Brush::PLAIN };
    }
    let flip_x = heading.x < 0.0 && sheet.sprite.mirror;
    let angle = if flip_x { -heading } else { heading }.angle();
    Brush { flip_x, turn: (angle != 0.0).then_some((center, angle)), ..Brush::PLAIN }
}

impl Canvas<'_> {
    /// Draws the sprite called `id`, at rest, on `collider`.
    pub fn sprite(&mut self, id: &str, collider: Rect) {
        match self.assets.sheet(id) {
            Some(sheet) => self.frame(sheet, sheet.plain.frame(0.0), collider, Brush::PLAIN),
            None => self.labelled_box(id, collider, Color32::GRAY),
        }
    }

    pub(crate) fn frame(&mut self, sheet: &Sheet, index: u32, collider: Rect, brush: Brush) {
        let Some(frame) = sheet.frame(index) else { return };
        let mirror = vec2(if brush.flip_x { -1.0 } else { 1.0 }, 1.0);
        let offset = vector(sheet.sprite.offset) * mirror;
        if sheet.sprite.tiled {
            return self.repeat(sheet, frame.region, collider.translate(offset), brush);
        }
        let center = match sheet.sprite.anchor {
            SpriteAnchor::Center => collider.center(),
            SpriteAnchor::Bottom => collider.center_bottom() - vec2(0.0, sheet.size.y / 2.0),
        };
        let trim = (frame.offset + (frame.region.size() - sheet.size) / 2.0) * mirror;
        let target = Rect::from_center_size(center + offset + trim, frame.region.size());
        self.blit(&sheet.picture, frame.region, target, brush);
    }

    fn repeat(&mut self, sheet: &Sheet, region: Rect, area: Rect, brush: Brush) {
        let copies = (area.size() / region.size()).ceil();
        if !(0.0..=MAX_COPIES).contains(&(copies.x * copies.y)) {
            return self.blit(&sheet.picture, region, area, brush);
        }
        for (column, row) in (0..copies.y as u32)
            .flat_map(|row| (0..copies.x as u32).map(move |column| (column, row)))
        {
            let corner = area.min + region.size() * vec2(column as f32, row as f32);
            let target = Rect::from_min_size(corner, region.size()).intersect(area);
            self.blit(
                &sheet.picture,
                Rect::from_min_size(region.min, target.size()),
                target,
                brush,
            );
        }
    }

    /// Something as small as a bullet gets no label, which would hide it.
    pub(super) fn labelled_box(&mut self, label: &str, bounds: Rect, color: Color32) {
        if bounds.size().max_elem() <= 6.0 || bounds.size().min_elem() * self.zoom() < 3.0 {
            return self.fill(bounds, color);
        }
        self.fill(bounds, color.gamma_multiply(0.55));
        self.outline(bounds, color);
        let face = Typeface::built_in();
        // Half size keeps a crowd readable, where the display has the pixels for it.
        let scale = (self.zoom() / 2.0).floor().max(1.0) / self.zoom();
        if scale <= 1.0 {
            let corner = pos2(
                bounds.center().x - face.width(label) * scale / 2.0,
                bounds.top() - face.height * scale,
            );
            self.letters(face, label, corner, scale, Color32::from_white_alpha(color.a()));
        }
    }
}

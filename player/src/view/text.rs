//! Lines of text in a bitmap font.

use eframe::egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::{Brush, Canvas};
use crate::assets::Typeface;

impl Canvas<'_> {
    /// A line in the game's font, with a shadow that keeps it readable on any backdrop.
    pub(crate) fn text(
        &mut self,
        line: &str,
        at: Pos2,
        align: Align2,
        scale: f32,
        color: Color32,
    ) -> Rect {
        let face = self.assets.typeface();
        let rect = align.anchor_size(at, vec2(face.width(line), face.height) * scale);
        let corner = rect.min.round();
        self.letters(
            face,
            line,
            corner + Vec2::splat(scale),
            scale,
            Color32::from_black_alpha(color.a() / 4 * 3),
        );
        self.letters(face, line, corner, scale, color);
        rect
    }

    pub(super) fn letters(
        &mut self,
        face: &Typeface,
        line: &str,
        mut pen: Pos2,
        scale: f32,
        color: Color32,
    ) {
        for glyph in line.chars().map(|character| face.glyph(character)) {
            let inset = ((glyph.advance - glyph.region.width()) / 2.0).floor();
            let target =
                Rect::from_min_size(pen + vec2(inset * scale, 0.0), glyph.region.size() * scale);
            self.blit(glyph.picture, glyph.region, target, Brush::tinted(color));
            pen.x += glyph.advance * scale;
        }
    }
}

//! The studio's mark, a backtick on a rounded tile, for the task bar.

use eframe::egui::{IconData, Vec2, vec2};

use super::theme;

const SIZE_PX: u32 = 128;

pub(super) fn icon() -> IconData {
    let pixel = |index: u32| {
        let centre = vec2((index % SIZE_PX) as f32, (index / SIZE_PX) as f32) + Vec2::splat(0.5);
        let point = centre - Vec2::splat(SIZE_PX as f32 / 2.0);
        let from_tile = (point.abs() - Vec2::splat(36.0)).max(Vec2::ZERO).length() - 24.0;
        let slant = vec2(0.6, 0.8);
        let from_stroke = (point - slant * point.dot(slant).clamp(-26.0, 26.0)).length() - 12.0;
        let cover = |distance_px: f32| (0.5 - distance_px).clamp(0.0, 1.0);
        let colour = theme::PANEL.lerp_to_gamma(theme::NOW, cover(from_stroke));
        [colour.r(), colour.g(), colour.b(), (cover(from_tile) * 255.0) as u8]
    };
    let rgba = (0..SIZE_PX * SIZE_PX).flat_map(pixel).collect();
    IconData { rgba, width: SIZE_PX, height: SIZE_PX }
}

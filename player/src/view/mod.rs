//! Draws a moment of a run, or a level with no run. The picture depends only on what it is given.

mod backdrop;
mod block;
mod canvas;
mod effect;
mod figure;
mod hud;
mod layer;
mod overview;
mod plain;
mod readings;
mod scene;
mod sprite;
mod text;
mod textures;
mod world;

use eframe::egui::emath::TSTransform;
use eframe::egui::{Pos2, Rect, Vec2, vec2};

pub(crate) use canvas::Brush;
pub use canvas::Canvas;
pub(crate) use readings::{HUD_VALUES, placeholders};
pub use scene::{Figure, Scene};

/// The transform that makes `world` as large as fits in the middle of `screen`.
pub fn fit(world: Rect, screen: Rect) -> TSTransform {
    let scale = (screen.size() / world.size().max(Vec2::splat(1.0))).min_elem().max(1e-4);
    TSTransform::new(screen.center() - world.center() * scale, scale)
}

pub fn vector(vector: backtick_sim::Vec2) -> Vec2 {
    vec2(vector.x.to_f32(), vector.y.to_f32())
}

pub fn point(point: backtick_sim::Vec2) -> Pos2 {
    vector(point).to_pos2()
}

pub fn rect(rect: backtick_sim::Rect) -> Rect {
    Rect::from_min_max(point(rect.min), point(rect.max))
}

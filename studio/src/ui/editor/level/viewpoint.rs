//! Where the canvas looks, and how points of the level and of the screen convert.

pub(super) use backtick_player::view::{point as float, rect as float_rect};
use backtick_sim::{Fx, Vec2 as Point};
use eframe::egui::emath::TSTransform;
use eframe::egui::{Key, PointerButton, Pos2, Rect, Response, Vec2, pos2};

const MIN_SCALE: f32 = 0.002;
const MAX_SCALE: f32 = 24.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Viewpoint {
    pub centre: Pos2,
    /// Points of the screen for each pixel of the level.
    pub scale: f32,
}

/// The transform of one frame.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    pub screen_from_world: TSTransform,
    pub screen: Rect,
}

impl Viewpoint {
    /// Shows all of `level`.
    pub fn fitting(level: Rect, screen: Rect) -> Self {
        let scale = ((screen.size() - Vec2::splat(24.0)) / level.size()).min_elem();
        Self { centre: level.center(), scale: scale.clamp(MIN_SCALE, MAX_SCALE) }
    }

    /// Shows all of a small level, and the surroundings of the start in a large one.
    pub fn opening(level: Rect, start: Pos2, screen: Rect) -> Self {
        let whole = Self::fitting(level, screen);
        if whole.scale >= 0.75 {
            return whole;
        }
        let half = screen.size() / 2.0 - Vec2::splat(12.0);
        let inside = |at: f32, half: f32, length: f32| {
            if length < 2.0 * half { length / 2.0 } else { at.clamp(half, length - half) }
        };
        Self {
            centre: pos2(
                inside(start.x, half.x, level.width()),
                inside(start.y, half.y, level.height()),
            ),
            scale: 1.0,
        }
    }

    pub fn zoom(&mut self, factor: f32) {
        self.scale = (self.scale * factor).clamp(MIN_SCALE, MAX_SCALE);
    }

    pub fn lens(self, screen: Rect) -> Lens {
        let translation = (screen.center() - self.centre * self.scale).round();
        Lens { screen_from_world: TSTransform::new(translation, self.scale), screen }
    }

    /// The wheel zooms about the pointer. The middle button, Space and a drag, or a sideways wheel pans.
    pub fn navigate(&mut self, response: &Response, level: Rect) {
        let (wheel, pinch, space) = response.ctx.input(|input| {
            (input.smooth_scroll_delta, input.zoom_delta(), input.key_down(Key::Space))
        });
        if response.dragged_by(PointerButton::Middle) || space && response.dragged() {
            self.centre -= response.drag_delta() / self.scale;
        }
        if let Some(pointer) = response.hover_pos() {
            let (arm, before) = (pointer - response.rect.center(), self.scale);
            self.zoom(pinch * (wheel.y / 300.0).exp());
            self.centre += arm / before - arm / self.scale - Vec2::X * wheel.x / self.scale;
        }
        self.centre = level.expand2(response.rect.size() * 0.4 / self.scale).clamp(self.centre);
    }

    /// Scrolls while a drag is held beyond the canvas. Returns whether it did.
    pub fn follow(&mut self, pointer: Pos2, screen: Rect, seconds: f32) -> bool {
        let beyond = pointer - screen.clamp(pointer);
        self.centre +=
            beyond.clamp(Vec2::splat(-80.0), Vec2::splat(80.0)) * 12.0 * seconds / self.scale;
        beyond != Vec2::ZERO
    }
}

impl Lens {
    pub fn scale(self) -> f32 {
        self.screen_from_world.scaling
    }

    pub fn point(self, world: Point) -> Pos2 {
        self.screen_from_world * float(world)
    }

    pub fn rect(self, world: backtick_sim::Rect) -> Rect {
        self.screen_from_world * float_rect(world)
    }

    pub fn world(self, screen: Pos2) -> Point {
        let world = self.screen_from_world.inverse() * screen;
        Point::new(Fx::from_f64(world.x.into()), Fx::from_f64(world.y.into()))
    }
}

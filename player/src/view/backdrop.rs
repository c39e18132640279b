//! Parallax images behind and before a level.

use eframe::egui::{Rangef, Rect, Vec2, pos2};

use super::{Brush, Canvas, vector};
use crate::presentation::{BackdropLayer, Repeat};

/// A layer that would be repeated more often than this is too far away to make out.
const MAX_COPIES: usize = 4096;

impl Canvas<'_> {
    /// Fills `area` with the sky and the far layers of a backdrop, as they are seen from `camera`.
    pub(crate) fn back_layers(&mut self, backdrop: &str, camera: Rect, area: Rect, seconds: f64) {
        let presentation = self.assets.presentation();
        let sky = presentation.backdrops.get(backdrop).and_then(|backdrop| backdrop.color);
        self.fill(area, sky.unwrap_or(presentation.screen.background).into());
        self.parallax(backdrop, false, camera, area, seconds);
    }

    pub(crate) fn front_layers(&mut self, backdrop: &str, camera: Rect, area: Rect, seconds: f64) {
        self.parallax(backdrop, true, camera, area, seconds);
    }

    /// Draws the images of a backdrop that are behind the level, or those in `front`, inside `area`.
    pub fn parallax(
        &mut self,
        backdrop: &str,
        front: bool,
        camera: Rect,
        area: Rect,
        seconds: f64,
    ) {
        let Some(backdrop) = self.assets.presentation().backdrops.get(backdrop) else { return };
        let mut canvas = self.within(area);
        for layer in backdrop.layers.iter().filter(|layer| layer.front == front) {
            canvas.backdrop_layer(layer, camera, seconds);
        }
    }

    fn backdrop_layer(&mut self, layer: &BackdropLayer, camera: Rect, seconds: f64) {
        let Some(picture) = self.assets.picture(&layer.image) else { return };
        let (size, visible) = (picture.size(), self.visible());
        let corner = vector(layer.offset)
            + camera.min.to_vec2() * (Vec2::splat(1.0) - vector(layer.parallax));
        let along = |axis: usize, repeats: bool, visible: Rangef| {
            let drifted = f64::from(corner[axis]) + f64::from(vector(layer.drift)[axis]) * seconds;
            if !repeats {
                return (drifted as f32, 1);
            }
            let first = visible.min
                - (f64::from(visible.min) - drifted).rem_euclid(f64::from(size[axis])) as f32;
            (first, ((visible.max - first) / size[axis]).ceil() as usize)
        };
        let (left, columns) =
            along(0, matches!(layer.repeat, Repeat::X | Repeat::Both), visible.x_range());
        let (top, rows) =
            along(1, matches!(layer.repeat, Repeat::Y | Repeat::Both), visible.y_range());
        if columns.saturating_mul(rows) > MAX_COPIES {
            return;
        }
        let place = |column: usize, row: usize| {
            pos2(left + column as f32 * size.x, top + row as f32 * size.y)
        };
        for (column, row) in (0..columns * rows).map(|copy| (copy % columns, copy / columns)) {
            let target = Rect::from_min_max(place(column, row), place(column + 1, row + 1));
            self.blit(picture, picture.bounds(), target, Brush::faded(layer.opacity.to_f32()));
        }
    }
}

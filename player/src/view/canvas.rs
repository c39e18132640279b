//! The surface that everything is drawn on: rectangles of pictures, batched into few meshes.

use eframe::egui::emath::{Rot2, TSTransform};
use eframe::egui::epaint::{Vertex, WHITE_UV};
use eframe::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, TextureId, Vec2, pos2, vec2};

use super::textures;
use crate::assets::{Assets, Picture};

/// Draws a game's art through an egui painter. What is drawn reaches the painter by the time this is dropped.
pub struct Canvas<'a> {
    pub(super) painter: Painter,
    pub(super) assets: &'a Assets,
    pub(super) screen_from_world: TSTransform,
    pixels_per_point: f32,
    mesh: Mesh,
    /// The picture that was last drawn, whether in silhouette, and its texture.
    last: Option<((u64, bool), TextureId)>,
}

/// How a piece of a picture is put down.
#[derive(Clone, Copy)]
pub(crate) struct Brush {
    pub tint: Color32,
    pub silhouette: bool,
    pub flip_x: bool,
    pub flip_y: bool,
    /// Swaps the axes, before the flips.
    pub diagonal: bool,
    /// A pivot, and radians clockwise about it.
    pub turn: Option<(Pos2, f32)>,
}

impl Brush {
    pub const PLAIN: Self = Self::tinted(Color32::WHITE);

    pub const fn tinted(tint: Color32) -> Self {
        Self { tint, silhouette: false, flip_x: false, flip_y: false, diagonal: false, turn: None }
    }

    pub fn faded(opacity: f32) -> Self {
        Self::tinted(Color32::WHITE.gamma_multiply(opacity.clamp(0.0, 1.0)))
    }

    /// The place in the source that shows at `place` in the target; both are from 0 to 1.
    pub fn source(&self, place: Vec2) -> Vec2 {
        let x = if self.flip_x { 1.0 - place.x } else { place.x };
        let y = if self.flip_y { 1.0 - place.y } else { place.y };
        if self.diagonal { vec2(y, x) } else { vec2(x, y) }
    }
}

const CORNERS: [Vec2; 4] = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];

/// In the order of [`CORNERS`].
fn corners(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

impl<'a> Canvas<'a> {
    pub fn new(painter: &Painter, assets: &'a Assets, screen_from_world: TSTransform) -> Self {
        let pixels_per_point = painter.pixels_per_point();
        Self {
            painter: painter.clone(),
            assets,
            screen_from_world,
            pixels_per_point,
            mesh: Mesh::default(),
            last: None,
        }
    }

    /// The part of the world that is in sight.
    pub(super) fn visible(&self) -> Rect {
        self.screen_from_world.inverse()
            * self.painter.clip_rect().intersect(self.painter.ctx().viewport_rect())
    }

    /// Pixels of the display for each pixel of the world.
    pub(super) fn zoom(&self) -> f32 {
        self.screen_from_world.scaling * self.pixels_per_point
    }

    /// A canvas that draws only inside `area`.
    pub(crate) fn within(&mut self, area: Rect) -> Canvas<'a> {
        self.flush();
        let clip = self.snapped(area);
        Canvas::new(&self.painter.with_clip_rect(clip), self.assets, self.screen_from_world)
    }

    /// A canvas on which everything is drawn `by` further on.
    pub(super) fn shifted(&mut self, by: Vec2) -> Canvas<'a> {
        self.flush();
        Canvas::new(
            &self.painter,
            self.assets,
            self.screen_from_world * TSTransform::from_translation(by),
        )
    }

    pub(crate) fn fill(&mut self, rect: Rect, color: Color32) {
        self.fill_quad(corners(rect), color);
    }

    pub(super) fn fill_quad(&mut self, corners: [Pos2; 4], color: Color32) {
        let corners = corners.map(|corner| self.snap(self.screen_from_world * corner));
        self.quad(TextureId::default(), corners, [WHITE_UV; 4], color);
    }

    /// A line of one pixel just inside `rect`.
    pub(crate) fn outline(&mut self, rect: Rect, color: Color32) {
        let inner = rect.shrink(1.0);
        self.fill(rect.with_max_y(inner.top()), color);
        self.fill(rect.with_min_y(inner.bottom()), color);
        self.fill(Rect::from_x_y_ranges(rect.left()..=inner.left(), inner.y_range()), color);
        self.fill(Rect::from_x_y_ranges(inner.right()..=rect.right(), inner.y_range()), color);
    }

    /// Draws `region` of `picture` over `target`.
    pub(super) fn blit(&mut self, picture: &Picture, region: Rect, target: Rect, brush: Brush) {
        let key = (picture.key, brush.silhouette);
        let texture = match self.last {
            Some((last, texture)) if last == key => texture,
            _ => textures::texture(self.painter.ctx(), picture, brush.silhouette),
        };
        self.last = Some((key, texture));
        let size = picture.size();
        let uv = Rect::from_min_size((region.min.to_vec2() / size).to_pos2(), region.size() / size);
        self.stamp(texture, uv, target, brush);
    }

    pub(super) fn stamp(&mut self, texture: TextureId, uv: Rect, target: Rect, brush: Brush) {
        let corners = match brush.turn {
            Some((pivot, angle)) => corners(target).map(|corner| {
                self.screen_from_world * (pivot + Rot2::from_angle(angle) * (corner - pivot))
            }),
            None => corners(self.snapped(target)),
        };
        let source = |corner: usize| uv.min + uv.size() * brush.source(CORNERS[corner]);
        self.quad(texture, corners, [source(0), source(1), source(2), source(3)], brush.tint);
    }

    /// Where a part of the world is on the screen.
    fn snapped(&self, area: Rect) -> Rect {
        let area = self.screen_from_world * area;
        Rect::from_min_max(self.snap(area.min), self.snap(area.max))
    }

    /// With edges on whole pixels of the display, tiles leave no seams and never show their neighbours in the sheet.
    fn snap(&self, point: Pos2) -> Pos2 {
        let snap =
            |value: f32| (value * self.pixels_per_point + 0.501).floor() / self.pixels_per_point;
        pos2(snap(point.x), snap(point.y))
    }

    fn quad(&mut self, texture: TextureId, corners: [Pos2; 4], uv: [Pos2; 4], color: Color32) {
        if self.mesh.texture_id != texture {
            self.flush();
            self.mesh.texture_id = texture;
        }
        let first = self.mesh.vertices.len() as u32;
        let vertex = |corner: usize| Vertex { pos: corners[corner], uv: uv[corner], color };
        self.mesh.vertices.extend_from_slice(&[vertex(0), vertex(1), vertex(2), vertex(3)]);
        self.mesh.indices.extend_from_slice(&[
            first,
            first + 1,
            first + 2,
            first,
            first + 2,
            first + 3,
        ]);
    }

    /// Makes room for this many more pieces.
    pub(super) fn reserve(&mut self, pieces: usize) {
        self.mesh.reserve_vertices(4 * pieces);
        self.mesh.reserve_triangles(2 * pieces);
    }

    fn flush(&mut self) {
        if !self.mesh.is_empty() {
            let next = Mesh::with_texture(self.mesh.texture_id);
            self.painter.add(Shape::mesh(std::mem::replace(&mut self.mesh, next)));
        }
    }
}

impl Drop for Canvas<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

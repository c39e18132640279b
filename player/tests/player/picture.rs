//! Turns what a canvas draws into pixels, as a graphics card would.

use std::collections::BTreeMap;
use std::sync::Arc;

use backtick_player::Assets;
use backtick_player::view::{Canvas, Scene};
use backtick_sim::Simulation;
use eframe::egui::emath::TSTransform;
use eframe::egui::epaint::{Primitive, Vertex};
use eframe::egui::{
    Color32, ColorImage, Context, ImageData, Pos2, RawInput, Rect, TextureId, Vec2, pos2, vec2,
};

use crate::fixture::INKS;

pub struct Display {
    ctx: Context,
    size: Vec2,
    textures: BTreeMap<TextureId, Arc<ColorImage>>,
    /// Of the last frame.
    pub triangles: usize,
    pub uploads: usize,
}

#[derive(PartialEq)]
pub struct Picture(ColorImage);

impl Display {
    pub fn new(width: f32, height: f32) -> Self {
        Self {
            ctx: Context::default(),
            size: vec2(width, height),
            textures: BTreeMap::new(),
            triangles: 0,
            uploads: 0,
        }
    }

    pub fn draw(
        &mut self,
        assets: &Assets,
        screen_from_world: TSTransform,
        draw: impl Fn(&mut Canvas<'_>),
    ) -> Picture {
        let screen = Rect::from_min_size(Pos2::ZERO, self.size);
        let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        let mut output = self
            .ctx
            .run_ui(input, |ui| draw(&mut Canvas::new(ui.painter(), assets, screen_from_world)));
        self.uploads = 0;
        for (id, deltas) in
            output.textures_delta.set.iter().filter(|(id, _)| **id != TextureId::default())
        {
            for delta in deltas {
                let ImageData::Color(image) = &delta.image;
                self.textures.insert(*id, Arc::clone(image));
                self.uploads += 1;
            }
        }
        output.textures_delta.clear();
        let mut image =
            ColorImage::filled([self.size.x as usize, self.size.y as usize], Color32::BLACK);
        self.triangles = 0;
        for clipped in self.ctx.tessellate(output.shapes, 1.0) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            for triangle in mesh.triangles() {
                let corners = triangle.map(|index| mesh.vertices[index as usize]);
                paint(
                    &mut image,
                    clipped.clip_rect.intersect(screen),
                    corners,
                    self.textures.get(&mesh.texture_id),
                );
                self.triangles += 1;
            }
        }
        Picture(image)
    }
}

fn paint(
    image: &mut ColorImage,
    clip: Rect,
    [a, b, c]: [Vertex; 3],
    texture: Option<&Arc<ColorImage>>,
) {
    let area = |p: Pos2, q: Pos2, r: Pos2| (q - p).x * (r - p).y - (q - p).y * (r - p).x;
    let (bounds, whole) =
        (Rect::from_points(&[a.pos, b.pos, c.pos]).intersect(clip), area(a.pos, b.pos, c.pos));
    for y in bounds.top().round() as usize..bounds.bottom().round() as usize {
        for x in bounds.left().round() as usize..bounds.right().round() as usize {
            // A little off centre, so that a pixel on a diagonal belongs to one triangle.
            let p = pos2(x as f32 + 0.503, y as f32 + 0.501);
            let [u, v, w] = [area(p, b.pos, c.pos), area(a.pos, p, c.pos), area(a.pos, b.pos, p)]
                .map(|part| part / whole);
            if u >= 0.0 && v >= 0.0 && w >= 0.0 {
                let uv = a.uv.to_vec2() * u + b.uv.to_vec2() * v + c.uv.to_vec2() * w;
                let texel = |it: &Arc<ColorImage>| {
                    let along =
                        |share: f32, side: usize| ((share * side as f32) as usize).min(side - 1);
                    it[(along(uv.x, it.width()), along(uv.y, it.height()))]
                };
                image[(x, y)] =
                    image[(x, y)].blend(texture.map_or(Color32::WHITE, texel) * a.color);
            }
        }
    }
}

impl Picture {
    /// The game as it ships, pixel for pixel.
    pub fn of(assets: &Assets, simulation: &Simulation, alpha: f32) -> Self {
        let scene = Scene::of(simulation, alpha);
        let camera = scene.camera();
        let screen_from_world = TSTransform::from_translation(-camera.min.to_vec2());
        Display::new(camera.width(), camera.height())
            .draw(assets, screen_from_world, |canvas| canvas.game(&scene))
    }

    /// The letter of a pixel's ink, or `.` for any other colour.
    pub fn at(&self, x: usize, y: usize) -> char {
        INKS.iter()
            .find(|(_, ink)| *ink == self.0[(x, y)].to_array())
            .map_or('.', |(letter, _)| *letter)
    }

    /// Every `step`th pixel of a row.
    pub fn row(&self, y: usize, xs: std::ops::Range<usize>, step: usize) -> String {
        xs.step_by(step).map(|x| self.at(x, y)).collect()
    }

    pub fn count(&self, letter: char) -> usize {
        (0..self.0.height())
            .map(|y| self.row(y, 0..self.0.width(), 1).matches(letter).count())
            .sum()
    }
}

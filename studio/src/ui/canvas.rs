//! The viewport as a widget: one moment of a run, with pan and zoom, for others to draw over.

use backtick_player::Assets;
use backtick_player::view::{self, Scene};
use backtick_sim::Simulation;
use eframe::egui::emath::TSTransform;
use eframe::egui::{Color32, Painter, Pos2, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo};

use super::theme;

const MIN_SCALE: f32 = 0.02;
const MAX_SCALE: f32 = 32.0;

/// Where a viewport looks. Two viewports may share one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Camera {
    /// What the player would see, with the HUD.
    #[default]
    Game,
    Free {
        centre: Pos2,
        scale: f32,
    },
}

/// A drawn moment, ready for overlays.
pub struct Canvas {
    pub painter: Painter,
    pub response: Response,
    pub screen_from_world: TSTransform,
    /// How far the picture is between the last tick and this one.
    pub alpha: f32,
}

impl Canvas {
    /// Fills the rest of `ui` with `simulation`. A drag or the wheel frees the camera, unless `locked`.
    pub fn show(
        ui: &mut Ui,
        name: &str,
        assets: &Assets,
        (simulation, alpha): (&Simulation, f32),
        camera: &mut Camera,
        locked: bool,
    ) -> Self {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
        let screen = response.rect;
        painter.rect_filled(screen, 0.0, theme::WELL);
        let scene = Scene::of(simulation, alpha);
        let screen_from_world = match *camera {
            Camera::Game => view::fit(scene.camera(), screen),
            Camera::Free { centre, scale } => {
                TSTransform::new(screen.center() - centre * scale, scale)
            }
        };
        let mut picture = view::Canvas::new(&painter, assets, screen_from_world);
        if *camera == Camera::Game {
            picture.game(&scene);
        } else {
            picture.world(&scene);
        }
        drop(picture);
        if !locked && let Some(moved) = navigate(&response, screen_from_world) {
            *camera = moved;
            ui.request_repaint();
        }
        Self { painter, response, screen_from_world, alpha }
    }

    /// Where a point of the simulation is on screen.
    pub fn point(&self, world: backtick_sim::math::Vec2) -> Pos2 {
        self.screen_from_world * view::point(world)
    }

    /// A line through points on screen, with a dark edge so that it shows against any art.
    pub fn trail(&self, points: Vec<Pos2>, colour: Color32) {
        let edge = theme::WELL.gamma_multiply_u8(colour.a() / 2);
        self.painter.line(points.clone(), Stroke::new(3.5, edge));
        self.painter.line(points, Stroke::new(1.5, colour));
    }

    /// Where a box of the simulation is on screen.
    pub fn rect(&self, world: backtick_sim::math::Rect) -> Rect {
        self.screen_from_world * view::rect(world)
    }
}

/// The camera after this frame's drag and wheel, if there was either.
fn navigate(response: &Response, screen_from_world: TSTransform) -> Option<Camera> {
    let middle = response.rect.center();
    let (anchor, zoom) = response.hover_pos().map_or((middle, 1.0), |pointer| {
        (
            pointer,
            response
                .ctx
                .input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp()),
        )
    });
    let drag = response.drag_delta();
    if zoom == 1.0 && drag == eframe::egui::Vec2::ZERO {
        return None;
    }
    let scale = (screen_from_world.scaling * zoom).clamp(MIN_SCALE, MAX_SCALE);
    let centre = screen_from_world.inverse() * anchor + (middle - anchor - drag) / scale;
    Some(Camera::Free { centre, scale })
}

//! The hitbox overlay: every entity's collider or area, and the enemies' hurtboxes.

use backtick_player::view;
use backtick_sim::{Fx, Kind, Simulation};
use eframe::egui::{Color32, Mesh, Rect, Shape, vec2};

use crate::ui::{Canvas, theme};

pub fn colour(kind: Kind) -> Color32 {
    match kind {
        Kind::Player => theme::GOOD,
        Kind::Enemy => theme::ERROR,
        Kind::Projectile => theme::NOW,
        Kind::Pickup => theme::series(4),
        Kind::Hazard => theme::WARNING,
        Kind::Platform => theme::series(9),
        Kind::Trigger => theme::GHOST,
        _ => theme::series(5),
    }
}

pub fn paint(canvas: &Canvas, simulation: &Simulation) {
    let (state, definitions) = (simulation.state(), simulation.definitions());
    let mut mesh = Mesh::default();
    let mut outline = |rect: Rect, colour: Color32| {
        if rect.intersects(canvas.response.rect) {
            mesh.add_colored_rect(rect, colour.gamma_multiply(0.12));
            let (across, down) = (vec2(rect.width(), 1.0), vec2(1.0, rect.height()));
            for (corner, size) in [
                (rect.min, across),
                (rect.min, down),
                (rect.max - across, across),
                (rect.max - down, down),
            ] {
                mesh.add_colored_rect(Rect::from_min_size(corner, size), colour);
            }
        }
    };
    for entity in Kind::ALL.iter().flat_map(|&kind| state.summaries(kind)) {
        if let Some(bounds) = state.bounds(entity.id, definitions) {
            outline(canvas.rect(bounds), colour(entity.kind));
        }
    }
    for enemy in &state.enemies {
        for hurtbox in definitions
            .enemies
            .get(enemy.definition)
            .into_iter()
            .flat_map(|definition| &definition.hurtboxes)
        {
            let offset = view::vector(hurtbox.offset) * vec2(enemy.facing.into(), 1.0);
            let world = Rect::from_center_size(
                view::point(enemy.position) + offset,
                view::vector(hurtbox.size),
            );
            let is_shield = hurtbox.multiplier == Fx::ZERO;
            outline(
                canvas.screen_from_world * world,
                if is_shield { theme::ACCENT } else { theme::series(5) },
            );
        }
    }
    canvas.painter.add(Shape::mesh(mesh));
}

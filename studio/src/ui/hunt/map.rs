//! The coverage map: a hunt's visits, deaths, findings and misses, drawn over the level editor.

use std::sync::Arc;

use backtick_player::view;
use eframe::egui::emath::TSTransform;
use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};

use crate::inspect::hunt::{Coverage, Kind, Report};
use crate::ui::editor::Overlay;
use crate::ui::{Icon, theme};

const VISITED: Color32 = theme::GOOD;
const DEATHS: Color32 = theme::ERROR;
const UNREACHED: Color32 = theme::NOW;
const FINDING: Color32 = theme::GHOST;

pub(super) fn overlay(report: &Arc<Report>) -> Overlay {
    let (report, deaths) = (report.clone(), report.coverage.deaths());
    Overlay::new(move |painter, screen_from_world, level| {
        if level != report.coverage.level {
            return;
        }
        // Dimmed, so that the tints show on art of any colour.
        painter.rect_filled(painter.clip_rect(), 0.0, theme::WELL.gamma_multiply(0.45));
        visits(painter, screen_from_world, &report.coverage);
        let most = deaths.first().map_or(1, |(_, count)| *count);
        for (at, count) in deaths.iter().rev() {
            cluster(painter, screen_from_world, view::point(*at), *count, most);
        }
        for landmark in report.coverage.unreached() {
            let rect = (screen_from_world * view::rect(landmark.area)).expand(3.0);
            painter.rect_stroke(rect, 3.0, Stroke::new(2.0, UNREACHED), StrokeKind::Outside);
        }
        for finding in &report.findings {
            let icon = if finding.kind == Kind::Goal { Icon::Flag } else { Icon::Warning };
            for centre in finding.position.iter().map(|at| screen_from_world * view::point(*at)) {
                painter.circle(centre, 11.0, theme::WELL, Stroke::new(1.5, FINDING));
                icon.paint(painter, Rect::from_center_size(centre, vec2(13.0, 13.0)), FINDING);
            }
        }
        legend(painter);
    })
}

/// Counts differ by orders of magnitude, so the tint goes by their logarithm.
fn visits(painter: &Painter, screen_from_world: TSTransform, coverage: &Coverage) {
    let most = coverage.visits().map(|(_, count)| count).max().unwrap_or(0);
    let mut mesh = Mesh::default();
    for (tile, count) in coverage.visits() {
        let rect = screen_from_world * view::rect(tile);
        if painter.clip_rect().intersects(rect) {
            let share = (count as f32).ln_1p() / (most as f32).ln_1p();
            mesh.add_colored_rect(rect, VISITED.gamma_multiply(0.14 + 0.42 * share));
        }
    }
    painter.add(mesh);
}

fn cluster(painter: &Painter, screen_from_world: TSTransform, at: Pos2, count: u32, most: u32) {
    let share = (count as f32 / most as f32).sqrt();
    let radius = (4.0 + 14.0 * share) * screen_from_world.scaling.clamp(0.5, 1.25);
    let centre = screen_from_world * at;
    painter.circle(centre, radius, DEATHS.gamma_multiply(0.6), Stroke::new(1.0, DEATHS));
    if radius >= 9.0 {
        painter.text(centre, Align2::CENTER_CENTER, count, theme::small_font(), theme::STRONG);
    }
}

fn legend(painter: &Painter) {
    const KEYS: [(&str, Color32); 4] = [
        ("visited", VISITED),
        ("deaths", DEATHS),
        ("never reached", UNREACHED),
        ("finding", FINDING),
    ];
    let corner = painter.clip_rect().right_top() + vec2(-112.0, 8.0);
    let frame = Rect::from_min_size(corner, vec2(104.0, 16.0 * KEYS.len() as f32 + 8.0));
    painter.rect_filled(frame, 4.0, theme::WELL.gamma_multiply(0.85));
    for ((label, colour), line) in KEYS.into_iter().zip(0_u8..) {
        let at = corner + vec2(12.0, 12.0 + 16.0 * f32::from(line));
        painter.circle_filled(at, 4.0, colour);
        painter.text(
            at + vec2(10.0, 0.0),
            Align2::LEFT_CENTER,
            label,
            theme::small_font(),
            theme::TEXT,
        );
    }
}

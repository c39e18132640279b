//! Draws markers, their handles and the arrows between them.

use backtick_player::view::Canvas;
use backtick_sim::{Definitions, Id, Kind as Entity, Vec2 as Point};
use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::LevelEditor;
use super::handling::{Handle, Hold, handles};
use super::viewpoint::{Lens, float, float_rect};
use crate::project::edit::level::{Kind, Marker, Outline, wiring};
use crate::project::edit::path_text;
use crate::ui::editor::{Bench, Tool, findings};
use crate::ui::{Icon, theme};

/// Below this scale, only the selected markers are named, and no sprite is drawn.
const MIN_DETAIL_SCALE: f32 = 0.3;

pub(super) fn colour(kind: Kind) -> Color32 {
    match kind {
        Kind::Start | Kind::Respawn => theme::GOOD,
        Kind::Spawn | Kind::Squad => theme::ERROR,
        Kind::Wave | Kind::Spawner => theme::series(5),
        Kind::Pickup => theme::series(6),
        Kind::Hazard | Kind::Effect => theme::series(8),
        Kind::Platform | Kind::Path => theme::series(4),
        Kind::Trigger => theme::WARNING,
        Kind::CameraZone => theme::ACCENT,
        Kind::MusicZone => theme::series(7),
        Kind::Note => theme::WEAK,
    }
}

/// A short text on a dark ground, which reads over any art.
pub(super) fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), theme::small_font(), colour);
    let rect = anchor.anchor_size(at, galley.size() + vec2(6.0, 1.0));
    painter.rect_filled(rect, 3.0, theme::WELL.gamma_multiply(0.8));
    painter.galley(rect.min + vec2(3.0, 0.0), galley, colour);
}

fn arrow(painter: &Painter, from: Pos2, to: Pos2, stroke: Stroke) {
    let back = (from - to).normalized() * 9.0;
    painter.line_segment([from, to + back * 0.8], stroke);
    let wings = [to, to + back + back.rot90() * 0.42, to + back - back.rot90() * 0.42];
    painter.add(Shape::convex_polygon(wings.into(), stroke.color, Stroke::NONE));
}

/// Where the line from the middle of `rect` toward `target` leaves it.
fn rim(rect: Rect, target: Pos2) -> Pos2 {
    let arm = target - rect.center();
    rect.center()
        + arm * (rect.size() / 2.0 / arm.abs().max(Vec2::splat(0.01))).min_elem().min(0.45)
}

/// The box that arrows start from and end at.
fn socket(marker: &Marker, lens: Lens) -> Rect {
    match marker.outline {
        Outline::Body(body) if marker.kind != Kind::Respawn => lens.rect(body).expand(2.0),
        _ => Rect::from_center_size(lens.point(marker.anchor()), Vec2::splat(10.0)),
    }
}

/// What sort of thing the definition `id` is, when `marker` places it.
fn kind_of(marker: &Marker, id: &Id, definitions: &Definitions) -> Entity {
    match marker.kind {
        Kind::Start => Entity::Player,
        Kind::Pickup => Entity::Pickup,
        Kind::Spawner if definitions.enemies.get(id.name()).is_none() => Entity::Projectile,
        _ => Entity::Enemy,
    }
}

/// Draws what a marker places, moved `by`.
pub(super) fn figures(
    canvas: &mut Canvas<'_>,
    marker: &Marker,
    by: Point,
    definitions: &Definitions,
) {
    for (id, at) in &marker.figures {
        let own = match marker.kind {
            Kind::Platform => {
                definitions.platforms.get(id.name()).map(|platform| platform.sprite.or(id))
            }
            Kind::Hazard => definitions.hazards.get(id.name()).map(|hazard| hazard.sprite.or(id)),
            _ => None,
        };
        let opacity = if matches!(marker.kind, Kind::Wave | Kind::Spawner) { 0.65 } else { 1.0 };
        match own {
            Some(sprite) => canvas.sprite(sprite.as_str(), float_rect(marker.bounds().moved(by))),
            None => canvas.definition(
                definitions,
                kind_of(marker, id, definitions),
                id.name(),
                float(*at + by),
                marker.faces_left,
                opacity,
            ),
        }
    }
}

fn line(painter: &Painter, lens: Lens, points: &[Point], is_loop: bool, stroke: Stroke) {
    let mut points: Vec<Pos2> = points.iter().map(|point| lens.point(*point)).collect();
    points.iter().for_each(|point| _ = painter.circle_filled(*point, 2.5, stroke.color));
    points.extend(points.first().copied().filter(|_| is_loop));
    if let [first, second, ..] = points[..] {
        arrow(painter, first, first.lerp(second, 0.4), stroke);
    }
    painter.add(Shape::line(points, stroke));
}

fn outline(painter: &Painter, lens: Lens, marker: &Marker, is_selected: bool) {
    let own = colour(marker.kind);
    let stroke = if is_selected { Stroke::new(2.0, theme::STRONG) } else { Stroke::new(1.0, own) };
    let (whole, centre) = (lens.rect(marker.bounds()), lens.point(marker.anchor()));
    let rect = whole.intersect(lens.screen.expand(4.0));
    match &marker.outline {
        Outline::Line { points, is_loop } => {
            line(painter, lens, points, *is_loop, Stroke::new(1.5, stroke.color))
        }
        _ if marker.kind.is_area() || marker.kind == Kind::Respawn => {
            let is_wide = matches!(marker.kind, Kind::CameraZone | Kind::MusicZone) && !is_selected;
            painter.rect(
                rect,
                0.0,
                own.gamma_multiply(if is_wide { 0.02 } else { 0.09 }),
                stroke,
                StrokeKind::Inside,
            );
            match marker.kind {
                Kind::Respawn => Icon::Flag.paint(
                    painter,
                    Rect::from_center_size(centre, Vec2::splat(14.0)),
                    own,
                ),
                _ => _ = painter.circle_filled(centre, 3.0, own),
            }
        }
        _ if marker.kind == Kind::Squad || marker.figures.len() > 1 => {
            for (_, slot) in &marker.figures {
                painter.line_segment(
                    [centre, lens.point(*slot)],
                    Stroke::new(1.0, own.gamma_multiply(0.6)),
                );
                painter.circle_stroke(lens.point(*slot), 3.0, Stroke::new(1.0, own));
            }
            let corners =
                [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|arm| centre + arm * 7.0);
            painter.add(Shape::convex_polygon(corners.into(), own.gamma_multiply(0.4), stroke));
        }
        _ => {
            _ = painter.rect_stroke(
                whole.union(Rect::from_center_size(centre, Vec2::splat(3.0))),
                1.0,
                stroke,
                StrokeKind::Outside,
            )
        }
    }
    if let Some(view) = marker.view.filter(|_| is_selected).map(|view| lens.rect(view)) {
        painter.rect_stroke(view, 0.0, Stroke::new(1.0, theme::ACCENT), StrokeKind::Middle);
        tag(
            painter,
            view.left_bottom(),
            Align2::LEFT_BOTTOM,
            "placed from the camera, at about here",
            theme::ACCENT,
        );
    }
}

fn label(painter: &Painter, lens: Lens, marker: &Marker) {
    let rect = lens.rect(marker.bounds());
    let seen = rect.intersect(lens.screen).shrink(2.0);
    let (at, anchor) = match marker.kind {
        Kind::MusicZone => (seen.left_bottom(), Align2::LEFT_BOTTOM),
        Kind::CameraZone => (seen.right_top(), Align2::RIGHT_TOP),
        kind if kind.is_area() => (seen.left_top(), Align2::LEFT_TOP),
        Kind::Path | Kind::Respawn => {
            (lens.point(marker.anchor()) - vec2(0.0, 9.0), Align2::CENTER_BOTTOM)
        }
        // Clear of the name over a box that has no sprite.
        _ => (rect.center_top() - vec2(0.0, 4.0 + 7.0 * lens.scale()), Align2::CENTER_BOTTOM),
    };
    tag(painter, at, anchor, marker.name(), colour(marker.kind));
}

impl LevelEditor {
    pub(super) fn draw_markers(&self, painter: &Painter, lens: Lens, bench: &Bench<'_>) {
        let project = bench.view.project;
        let is_near = |marker: &&Marker| {
            lens.rect(marker.bounds()).expand(200.0 * lens.scale()).intersects(lens.screen)
        };
        let (seen, is_detailed) =
            (Vec::from_iter(self.markers.iter().filter(is_near)), lens.scale() >= MIN_DETAIL_SCALE);
        if is_detailed {
            let mut canvas = Canvas::new(painter, &project.assets, lens.screen_from_world);
            seen.iter()
                .for_each(|marker| figures(&mut canvas, marker, Point::ZERO, &project.definitions));
        }
        // While tiles are painted, the markers keep out of the way.
        let mut painter = painter.clone();
        painter.multiply_opacity(if self.tool.is_for_tiles() { 0.3 } else { 1.0 });
        seen.iter().for_each(|marker| outline(&painter, lens, marker, self.is_selected(marker)));
        self.draw_links(&painter, lens);
        let hovered = self
            .cursor
            .filter(|_| self.is_hovered)
            .and_then(|at| self.marker_at(lens.point(at), lens, false));
        let problems = Vec::from_iter(
            project.problems.iter().filter(|problem| problem.file == self.file.file),
        );
        for marker in seen
            .into_iter()
            .filter(|marker| lens.rect(marker.bounds()).expand(8.0).intersects(lens.screen))
        {
            let is_named = is_detailed
                && !marker.id.is_empty()
                && marker.path.get(3).is_none_or(|step| *step == 0.into());
            if !self.tool.is_for_tiles()
                && (is_named || self.is_selected(marker) || hovered == Some(marker))
            {
                label(&painter, lens, marker);
            }
            let own = (!problems.is_empty()).then(|| path_text(&marker.path));
            if let Some(problem) =
                own.and_then(|own| problems.iter().find(|problem| problem.path.starts_with(&own)))
            {
                let badge = Rect::from_center_size(
                    socket(marker, lens).right_top() + vec2(7.0, 0.0),
                    Vec2::splat(13.0),
                );
                painter.circle_filled(badge.center(), 9.0, theme::WELL);
                Icon::Warning.paint(&painter, badge, findings::colour(problem));
            }
        }
        for marker in
            self.selection().filter(|_| self.selected.len() == 1 && self.tool == Tool::Select)
        {
            for (handle, at) in handles(marker, lens) {
                match handle {
                    Handle::Between(_) => {
                        painter.circle(at, 3.0, theme::WELL, Stroke::new(1.0, theme::STRONG))
                    }
                    _ => painter.rect(
                        Rect::from_center_size(at, Vec2::splat(6.0)),
                        1.0,
                        theme::STRONG,
                        Stroke::new(1.0, theme::WELL),
                        StrokeKind::Outside,
                    ),
                };
            }
        }
    }

    fn draw_links(&self, painter: &Painter, lens: Lens) {
        for link in &self.links {
            let (from, to) = (&self.markers[link.from], &self.markers[link.to]);
            let (a, b) = (socket(from, lens), socket(to, lens));
            if !a.union(b).intersects(lens.screen) || a.center().distance(b.center()) < 12.0 {
                continue;
            }
            let is_lit = self.is_selected(from)
                || self.is_selected(to)
                || link.rule.is_some() && link.rule == self.rule.map(|(rule, _)| rule);
            let colour = if is_lit { theme::NOW } else { colour(from.kind).gamma_multiply(0.6) };
            let (start, end) = (rim(a, b.center()), rim(b, a.center()));
            arrow(painter, start, end, Stroke::new(if is_lit { 1.8 } else { 1.2 }, colour));
            if is_lit && start.distance(end) > 70.0 {
                tag(
                    painter,
                    start.lerp(end, 0.5),
                    Align2::CENTER_CENTER,
                    &link.label.replace('_', " "),
                    colour,
                );
            }
        }
    }

    /// What the tool in hand is about to do.
    pub(super) fn draw_marker_tool(&self, painter: &Painter, lens: Lens, bench: &Bench<'_>) {
        let project = bench.view.project;
        let (cursor, free) = (
            self.cursor.filter(|_| self.is_hovered),
            painter.ctx().input(|input| input.modifiers.command),
        );
        if !self.trail.is_empty() {
            let points = Vec::from_iter(
                self.trail.iter().copied().chain(cursor.map(|at| self.snap(at, free))),
            );
            line(painter, lens, &points, false, Stroke::new(1.5, colour(Kind::Path)));
        }
        let Some(at) = cursor else { return };
        let (pointer, own) = (lens.point(at), colour(self.placing));
        match self.grab.as_ref().map(|grab| (grab, &grab.hold)) {
            Some((grab, Hold::Band | Hold::Area)) if grab.has_moved => {
                let colour = if matches!(grab.hold, Hold::Area) { own } else { theme::ACCENT };
                painter.rect(
                    lens.rect(self.spanned(grab, at)),
                    0.0,
                    colour.gamma_multiply(0.1),
                    Stroke::new(1.0, colour),
                    StrokeKind::Inside,
                );
            }
            Some((_, Hold::Link(from))) => {
                let meaning = self
                    .marker_at(pointer, lens, true)
                    .filter(|to| to.path != from.path)
                    .and_then(|to| wiring(from.kind, to.kind));
                let colour = if meaning.is_some() { theme::NOW } else { theme::WEAK };
                arrow(painter, lens.point(from.anchor()), pointer, Stroke::new(2.0, colour));
                meaning.into_iter().for_each(|meaning| {
                    tag(painter, pointer + vec2(14.0, 12.0), Align2::LEFT_TOP, &meaning, colour)
                });
            }
            None if self.tool == Tool::Place
                && (self.placing.is_area() || self.placing == Kind::Path) =>
            {
                painter.circle_stroke(lens.point(self.snap(at, free)), 4.0, Stroke::new(1.5, own));
            }
            None if self.tool == Tool::Place => {
                let definition = self.chosen(bench).unwrap_or_default();
                let Some((marker, place)) =
                    self.newcomer(at, free, &definition, &project.definitions)
                else {
                    return;
                };
                figures(
                    &mut Canvas::new(painter, &project.assets, lens.screen_from_world),
                    &marker,
                    place,
                    &project.definitions,
                );
                painter.rect_stroke(
                    lens.rect(marker.bounds().moved(place)),
                    1.0,
                    Stroke::new(1.0, own),
                    StrokeKind::Outside,
                );
            }
            None if self.tool == Tool::Play => {
                let hero = self.file.level.hero.or(&project.definitions.game.hero).name();
                Canvas::new(painter, &project.assets, lens.screen_from_world).definition(
                    &project.definitions,
                    Entity::Player,
                    hero,
                    float(at),
                    false,
                    0.8,
                );
            }
            _ => {}
        }
    }
}

//! The gestures on markers: selecting, moving, resizing, placing and linking.

use backtick_sim::definitions::Content;
use backtick_sim::{Fx, Rect, Vec2};
use eframe::egui::{self, CursorIcon, PointerButton, Pos2};

use super::canvas::Pointer;
use super::viewpoint::Lens;
use super::{LevelEditor, Side};
use crate::project::edit::level::{Arrangement, Kind, Marker, Outline, markers, wiring};
use crate::ui::command::Notice;
use crate::ui::editor::{Aid, Bench, Tool};

/// How near the pointer must be to a handle or a line, in points of the screen.
const REACH: f32 = 6.0;
/// A press that strays less than this is a click.
const SLACK: f32 = 3.0;

/// A part of a selected marker that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handle {
    /// A corner or a side: -1, 0 or 1 along each axis.
    Edge(i8, i8),
    Point(usize),
    /// The middle of the stretch that ends at this point. Dragging it makes a new point.
    Between(usize),
}

pub(super) enum Hold {
    /// The selection, by this marker.
    Move(Marker),
    Reshape(Marker, Handle),
    Band,
    Area,
    Link(Marker),
}

/// A drag with a marker tool.
pub(super) struct Grab {
    pub hold: Hold,
    pub from: Pointer,
    pub has_moved: bool,
}

/// The handles of a marker, and where they are on screen.
pub(super) fn handles(marker: &Marker, lens: Lens) -> Vec<(Handle, Pos2)> {
    if let Outline::Line { points, .. } = &marker.outline {
        let middle = |(at, pair): (usize, &[Vec2])| {
            (Handle::Between(at + 1), lens.point(pair[0]).lerp(lens.point(pair[1]), 0.5))
        };
        let corners =
            points.iter().enumerate().map(|(at, point)| (Handle::Point(at), lens.point(*point)));
        return corners.chain(points.windows(2).enumerate().map(middle)).collect();
    }
    // They stand clear of a thin marker, so that its middle can still be grabbed.
    let rect = lens.rect(marker.bounds());
    let half = (rect.size() / 2.0).max(egui::Vec2::splat(REACH * 1.8));
    let edges = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0)]
        .into_iter()
        .filter(|_| marker.is_resizable());
    edges
        .map(|(x, y)| (Handle::Edge(x, y), rect.center() + half * egui::vec2(x.into(), y.into())))
        .collect()
}

fn distance_to_line(pointer: Pos2, a: Pos2, b: Pos2) -> f32 {
    let along = ((pointer - a).dot(b - a) / (b - a).length_sq().max(f32::EPSILON)).clamp(0.0, 1.0);
    pointer.distance(a.lerp(b, along))
}

impl LevelEditor {
    pub(super) fn is_selected(&self, marker: &Marker) -> bool {
        self.selected.contains(&marker.path)
    }

    pub(super) fn selection(&self) -> impl Iterator<Item = &Marker> {
        self.markers.iter().filter(|marker| self.is_selected(marker))
    }

    /// The marker on top at a point of the screen. The inside of an area counts only with `insides`.
    pub(super) fn marker_at(&self, pointer: Pos2, lens: Lens, insides: bool) -> Option<&Marker> {
        let is_hit = |marker: &&Marker| match &marker.outline {
            Outline::Line { points, .. } if points.len() > 1 => points.windows(2).any(|pair| {
                distance_to_line(pointer, lens.point(pair[0]), lens.point(pair[1])) <= REACH
            }),
            Outline::Body(body) if marker.kind != Kind::Respawn => {
                lens.rect(*body).expand(REACH / 2.0).contains(pointer)
            }
            _ => {
                let rect = lens.rect(marker.bounds());
                rect.signed_distance_to_pos(pointer).abs() <= REACH * 0.7
                    || rect.center().distance(pointer) <= REACH * 1.5
            }
        };
        let shown = || self.markers.iter().rev().filter(|_| self.has(Aid::Markers));
        let around = shown().filter(|marker| {
            !matches!(marker.outline, Outline::Line { .. })
                && lens.rect(marker.bounds()).contains(pointer)
        });
        let around = around.filter(|marker| insides || self.is_selected(marker));
        shown()
            .find(is_hit)
            .or_else(|| around.min_by_key(|marker| marker.bounds().size().length_squared()))
    }

    fn handle_at(&self, pointer: Pos2, lens: Lens) -> Option<(&Marker, Handle)> {
        let marker = self
            .selection()
            .next()
            .filter(|_| self.selected.len() == 1 && self.has(Aid::Markers))?;
        let near =
            handles(marker, lens).into_iter().find(|(_, place)| place.distance(pointer) <= REACH);
        near.map(|(handle, _)| (marker, handle))
    }

    pub(super) fn cursor_icon(&self, pointer: Pointer, lens: Lens) -> Option<CursorIcon> {
        match self.handle_at(pointer.screen, lens) {
            Some((_, Handle::Edge(0, _))) => Some(CursorIcon::ResizeVertical),
            Some((_, Handle::Edge(_, 0))) => Some(CursorIcon::ResizeHorizontal),
            Some((_, Handle::Edge(x, y))) => {
                Some(if x == y { CursorIcon::ResizeNwSe } else { CursorIcon::ResizeNeSw })
            }
            Some(_) => Some(CursorIcon::Crosshair),
            None => self.marker_at(pointer.screen, lens, false).map(|_| CursorIcon::Move),
        }
    }

    /// The nearest point on the grid of half tiles, or with `free` the nearest whole pixel.
    pub(super) fn snap(&self, point: Vec2, free: bool) -> Vec2 {
        let step =
            if self.has(Aid::Snap) && !free { (self.file.tile_size() / 2).max(1) } else { 1 };
        let snap = |value: Fx| Fx::from_int((value.round() + step / 2).div_euclid(step) * step);
        Vec2::new(snap(point.x), snap(point.y))
    }

    /// How far `marker` moves when it is dragged `by`. Actors snap by their feet, so that they stand on the ground.
    pub(super) fn snapped_move(&self, marker: &Marker, by: Vec2, free: bool) -> Vec2 {
        let bounds = marker.bounds();
        let grip = match marker.kind {
            Kind::Start | Kind::Spawn | Kind::Wave | Kind::Spawner | Kind::Pickup => {
                Vec2::new(bounds.center().x, bounds.max.y)
            }
            Kind::Squad | Kind::Respawn | Kind::Path => marker.anchor(),
            _ => bounds.min,
        };
        self.snap(grip + by, free) - grip
    }

    /// The definition that the Place tool puts down, if its kind of marker takes one.
    pub(super) fn chosen(&self, bench: &Bench<'_>) -> Option<String> {
        let (_, kind) = self.placing.places()?;
        let chosen = self.chosen.get(kind).map(String::as_str);
        bench
            .sources
            .ids(kind)
            .find(|id| Some(*id) == chosen)
            .or(bench.sources.ids(kind).next())
            .map(str::to_owned)
    }

    /// The marker that a click at `at` would place.
    pub(super) fn newcomer(
        &self,
        at: Vec2,
        free: bool,
        definition: &str,
        content: &Content,
    ) -> Option<(Marker, Vec2)> {
        let level = self.file.sample(self.placing, definition);
        let marker =
            markers(&level, content).into_iter().find(|marker| marker.kind == self.placing)?;
        let place = self.snapped_move(&marker, at, free);
        Some((marker, place))
    }

    pub(super) fn begin_grab(
        &mut self,
        from: Pointer,
        button: PointerButton,
        lens: Lens,
        bench: &mut Bench<'_>,
    ) {
        let hold = match (self.tool, button) {
            (Tool::Select, PointerButton::Secondary) => {
                let other = self
                    .marker_at(from.screen, lens, true)
                    .filter(|marker| !self.is_selected(marker));
                return other
                    .map(|marker| marker.path.clone())
                    .into_iter()
                    .for_each(|path| self.selected = vec![path]);
            }
            (_, PointerButton::Secondary) => return self.finish_path(bench),
            (Tool::Link, _) => self.marker_at(from.screen, lens, true).cloned().map(Hold::Link),
            (Tool::Place, _) if self.placing.is_area() => Some(Hold::Area),
            (Tool::Place, _) => return self.place(from, bench),
            _ => Some(self.take_hold(from, lens)),
        };
        self.grab = hold.map(|hold| Grab { hold, from, has_moved: false });
    }

    fn take_hold(&mut self, from: Pointer, lens: Lens) -> Hold {
        if let Some((marker, handle)) = self.handle_at(from.screen, lens) {
            return Hold::Reshape(marker.clone(), handle);
        }
        let Some(marker) =
            self.marker_at(from.screen, lens, false).cloned().filter(|_| !from.modifiers.shift)
        else {
            return Hold::Band;
        };
        if !self.is_selected(&marker) {
            self.selected = vec![marker.path.clone()];
        }
        self.side = Side::Markers;
        Hold::Move(marker)
    }

    /// The level as the drag would leave it, if it is one that changes markers.
    fn dragged(&self, grab: &Grab, pointer: Pointer) -> Option<Arrangement<'_>> {
        let (mut arrangement, by, free) =
            (self.file.arrange(), pointer.at - grab.from.at, pointer.modifiers.command);
        match &grab.hold {
            Hold::Move(marker) => {
                let by = self.snapped_move(marker, by, free);
                self.selected.iter().for_each(|path| arrangement.shift(path, by));
            }
            Hold::Reshape(marker, handle) => {
                arrangement.reshape(&marker.path, &self.reshaped(marker, *handle, by, free))
            }
            Hold::Band | Hold::Area | Hold::Link(_) => return None,
        }
        grab.has_moved.then_some(arrangement)
    }

    fn reshaped(&self, marker: &Marker, handle: Handle, by: Vec2, free: bool) -> Outline {
        let mut outline = marker.outline.clone();
        match (&mut outline, handle) {
            (Outline::Line { points, .. }, Handle::Point(at)) => {
                points[at] = self.snap(points[at] + by, free)
            }
            (Outline::Line { points, .. }, Handle::Between(at)) => {
                points.insert(at, self.snap(points[at - 1].half() + points[at].half() + by, free));
            }
            (Outline::Body(rect) | Outline::Area(rect), Handle::Edge(x, y)) => {
                let (min, max) = (self.snap(rect.min + by, free), self.snap(rect.max + by, free));
                let span = |side: i8, old: (Fx, Fx), new: (Fx, Fx)| match side {
                    -1 => (new.0.min(old.1 - Fx::ONE), old.1),
                    1 => (old.0, new.1.max(old.0 + Fx::ONE)),
                    _ => old,
                };
                (rect.min.x, rect.max.x) = span(x, (rect.min.x, rect.max.x), (min.x, max.x));
                (rect.min.y, rect.max.y) = span(y, (rect.min.y, rect.max.y), (min.y, max.y));
            }
            _ => {}
        }
        outline
    }

    pub(super) fn continue_grab(&mut self, pointer: Pointer, lens: Lens, bench: &Bench<'_>) {
        let Some(grab) = &mut self.grab else { return };
        grab.has_moved |= lens.point(grab.from.at).distance(pointer.screen) > SLACK;
        if let Some(level) = self
            .grab
            .as_ref()
            .and_then(|grab| self.dragged(grab, pointer))
            .map(|dragged| dragged.level())
        {
            self.lay_out(Some(&level), bench.view);
        }
    }

    /// The box between where a drag began and `to`.
    pub(super) fn spanned(&self, grab: &Grab, to: Vec2) -> Rect {
        let snap = |point| {
            if matches!(grab.hold, Hold::Area) {
                self.snap(point, grab.from.modifiers.command)
            } else {
                point
            }
        };
        Rect::new(snap(grab.from.at), Vec2::ZERO).union(Rect::new(snap(to), Vec2::ZERO))
    }

    pub(super) fn end_grab(&mut self, pointer: Pointer, lens: Lens, bench: &mut Bench<'_>) {
        let Some(grab) = self.grab.take() else { return };
        if let Some(arrangement) = self.dragged(&grab, pointer) {
            let label = if matches!(grab.hold, Hold::Move(_)) {
                "Move markers"
            } else {
                "Reshape a marker"
            };
            return bench.change(label, arrangement.into_change());
        }
        let mut area = self.spanned(&grab, pointer.at);
        match grab.hold {
            Hold::Link(from) => self.link(&from, pointer, lens, bench),
            Hold::Area => {
                if area.size().x == Fx::ZERO || area.size().y == Fx::ZERO {
                    let usual = if self.placing == Kind::Trigger {
                        Vec2::from_ints(2, 4) * self.file.tile_size()
                    } else {
                        bench.view.project.definitions.game.view
                    };
                    area = Rect::new(self.snap(pointer.at - usual.half(), false), usual);
                }
                self.add(&Outline::Area(area), "", bench);
            }
            Hold::Band if grab.has_moved => {
                let is_caught = |marker: &&Marker| match marker.outline {
                    Outline::Body(body) if marker.kind != Kind::Respawn => body.overlaps(area),
                    _ => area.union(marker.bounds()) == area,
                };
                self.selected.retain(|_| grab.from.modifiers.shift);
                let caught = self
                    .markers
                    .iter()
                    .filter(is_caught)
                    .filter(|marker| self.has(Aid::Markers) && !self.is_selected(marker));
                self.selected.extend(caught.map(|marker| marker.path.clone()).collect::<Vec<_>>());
            }
            Hold::Band | Hold::Move(_) => self.click(pointer, lens),
            Hold::Reshape(..) => {}
        }
    }

    fn click(&mut self, pointer: Pointer, lens: Lens) {
        let path = self.marker_at(pointer.screen, lens, true).map(|marker| marker.path.clone());
        match path {
            _ if !pointer.modifiers.shift => self.selected = Vec::from_iter(path),
            Some(path) if self.selected.contains(&path) => {
                self.selected.retain(|other| *other != path)
            }
            _ => self.selected.extend(path),
        }
        if !self.selected.is_empty() {
            self.side = Side::Markers;
        }
    }

    /// Removes a point of the selected path.
    pub(super) fn double_click(&mut self, pointer: Pointer, lens: Lens, bench: &mut Bench<'_>) {
        let Some((marker, Handle::Point(at))) =
            self.handle_at(pointer.screen, lens).filter(|_| self.tool == Tool::Select)
        else {
            return;
        };
        let mut outline = marker.outline.clone();
        if let Outline::Line { points, .. } = &mut outline
            && points.len() > 2
        {
            points.remove(at);
            let mut arrangement = self.file.arrange();
            arrangement.reshape(&marker.path, &outline);
            bench.change("Remove a point", arrangement.into_change());
        }
    }

    fn place(&mut self, pointer: Pointer, bench: &mut Bench<'_>) {
        let (free, definition) = (pointer.modifiers.command, self.chosen(bench));
        if self.placing == Kind::Path {
            let point = self.snap(pointer.at, free);
            return if self.trail.last() == Some(&point) {
                self.finish_path(bench)
            } else {
                self.trail.push(point)
            };
        }
        if let Some((key, _)) = self.placing.places().filter(|_| definition.is_none()) {
            return bench.commands.push(Notice::Done(format!(
                "There is no {key} to place yet. Make one with + on the left."
            )));
        }
        let definition = definition.unwrap_or_default();
        if let Some((_, place)) =
            self.newcomer(pointer.at, free, &definition, &bench.view.project.definitions)
        {
            self.add(&Outline::Body(Rect::new(place, Vec2::ZERO)), &definition, bench);
        }
    }

    pub(super) fn finish_path(&mut self, bench: &mut Bench<'_>) {
        let points = std::mem::take(&mut self.trail);
        if points.len() > 1 {
            self.add(&Outline::Line { points, is_loop: false }, "", bench);
        }
    }

    fn add(&mut self, outline: &Outline, definition: &str, bench: &mut Bench<'_>) {
        let mut arrangement = self.file.arrange();
        self.selected = vec![arrangement.place(self.placing, definition, outline)];
        bench.change(
            &format!("Place {}", self.placing.title().to_lowercase()),
            arrangement.into_change(),
        );
    }

    fn link(&mut self, from: &Marker, pointer: Pointer, lens: Lens, bench: &mut Bench<'_>) {
        let Some(to) = self.marker_at(pointer.screen, lens, true).filter(|to| to.path != from.path)
        else {
            return;
        };
        if wiring(from.kind, to.kind).is_none() {
            let (from, to) = (from.kind.title(), to.kind.title().to_lowercase());
            return bench.commands.push(Notice::Done(format!(
                "{from} to {to} has no usual meaning. Write what you want under Rules."
            )));
        }
        let mut arrangement = self.file.arrange();
        let rule = arrangement.wire(from, to);
        bench.change("Link markers", arrangement.into_change());
        rule.into_iter().for_each(|rule| self.show_rule(rule));
    }
}

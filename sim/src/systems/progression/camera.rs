//! The one view that all players share.

use crate::definitions::{CameraMode, CameraRule};
use crate::math::Clock;
use crate::state::Camera;
use crate::systems::World;
use crate::{Cause, EventKind, Fx, Name, Rect, Vec2};

/// How fast it pans into a lock or a zone, on top of keeping up, in px/s.
const PAN_SPEED: Fx = Fx::from_int(240);

impl<'a> World<'a> {
    pub(in crate::systems) fn lock_area(&self) -> Option<Rect> {
        let lock = Some(self.state.camera.lock).filter(|lock| lock.is_some())?;
        Some(self.level.camera_zones.iter().find(|zone| zone.id.name() == lock)?.area)
    }

    /// Locks the camera to a zone, or with no zone lets it go.
    pub(super) fn lock_camera(&mut self, zone: Name, cause: Cause) {
        (self.state.camera.lock, self.state.camera.locked_by) = (zone, cause);
        self.announce(EventKind::Camera, zone, cause);
    }

    /// Puts the camera on the players at the start of a level.
    pub(in crate::systems) fn begin_camera(&mut self) {
        let (size, cuts) = (self.definitions.game.view, self.state.camera.cuts.wrapping_add(1));
        let focus = self.focus().unwrap_or(self.state.level.respawn_at);
        let position = keep_inside(focus - size.half(), size, self.camera_bounds(Some(focus)));
        self.state.camera = Camera { position, size, cuts, ..Camera::default() };
        let rule = self.camera_rule();
        self.state.camera.mode = rule.mode;
        if rule.mode == CameraMode::Scroll {
            self.state.camera.scroll(rule.velocity, Fx::ZERO);
        }
    }

    /// The middle of the living players.
    fn focus(&self) -> Option<Vec2> {
        let living = self.state.players.iter().filter(|player| player.is_alive());
        living
            .map(|it| Rect { min: it.position, max: it.position })
            .reduce(Rect::union)
            .map(Rect::center)
    }

    /// Of zones that overlap, the last counts.
    fn camera_rule(&self) -> &'a CameraRule {
        let middle = self.state.camera.view().center();
        let zones = self.level.camera_zones.iter().rev().filter(|zone| zone.area.contains(middle));
        zones.filter_map(|zone| zone.camera.as_ref()).next().unwrap_or(&self.level.camera)
    }

    /// What the view keeps inside of.
    fn camera_bounds(&self, focus: Option<Vec2>) -> Rect {
        let place = focus.or(self.state.players.first().map(|player| player.position));
        let mut zones = self.level.camera_zones.iter().rev();
        let confined =
            zones.find(|zone| zone.confine && place.is_some_and(|it| zone.area.contains(it)));
        self.lock_area().or(confined.map(|zone| zone.area)).unwrap_or(self.terrain.bounds())
    }
}

impl Camera {
    /// Eases to a velocity over some seconds.
    pub(super) fn scroll(&mut self, velocity: Vec2, seconds: Fx) {
        (self.mode, self.goal) = (CameraMode::Scroll, velocity);
        if seconds > Fx::ZERO {
            self.easing = (velocity - self.velocity).length() / seconds;
        } else {
            self.velocity = velocity;
        }
    }

    fn obey(&mut self, rule: &CameraRule) {
        if rule.mode != CameraMode::Scroll {
            (self.mode, self.velocity, self.goal) = (rule.mode, Vec2::ZERO, Vec2::ZERO);
        } else if (self.mode, self.goal) != (rule.mode, rule.velocity) {
            self.scroll(rule.velocity, rule.ease);
        }
    }

    /// Where it would go if nothing held it in.
    fn wish(&mut self, focus: Option<Vec2>, slack: Vec2, clock: Clock) -> Vec2 {
        if self.mode == CameraMode::Scroll {
            self.velocity +=
                (self.goal - self.velocity).capped(clock.per_tick(self.easing).max(Fx::EPSILON));
            return self.position + clock.travel(self.velocity);
        }
        let Some(focus) = focus else { return self.position };
        let mut way = focus - Rect::around(self.view().center(), slack * 2).nearest(focus);
        if self.mode == CameraMode::Forward {
            way.x = way.x.max(Fx::ZERO);
        }
        self.position + way
    }
}

/// A view that is larger than the area is centred on it.
fn keep_inside(position: Vec2, size: Vec2, area: Rect) -> Vec2 {
    let last = area.max - size;
    let along = |at: Fx, first: Fx, last: Fx| {
        if last < first { first + (last - first).half() } else { at.clamp(first, last) }
    };
    Vec2::new(along(position.x, area.min.x, last.x), along(position.y, area.min.y, last.y))
}

pub(super) fn run(world: &mut World<'_>) {
    let (focus, rule, clock) = (world.focus(), world.camera_rule(), world.clock);
    let bounds = world.camera_bounds(focus);
    let pace = world.state.players.iter().map(|it| it.moved.x.abs().max(it.moved.y.abs())).max();
    let camera = &mut world.state.camera;
    if !camera.scripted {
        camera.obey(rule);
    }
    let way =
        keep_inside(camera.wish(focus, rule.slack, clock), camera.size, bounds) - camera.position;
    let most = clock.per_tick(PAN_SPEED + camera.velocity.length()) + pace.unwrap_or_default();
    let step = Vec2::new(way.x.clamp(-most, most), way.y.clamp(-most, most));
    let has_lost_them = focus.is_some_and(|focus| !camera.view().contains(focus));
    if step != way && has_lost_them && camera.mode != CameraMode::Scroll {
        (camera.moved, camera.cuts) = (Vec2::ZERO, camera.cuts.wrapping_add(1));
        camera.position += way;
    } else {
        camera.moved = step;
        camera.position += step;
    }
}

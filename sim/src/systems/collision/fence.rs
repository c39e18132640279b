//! The edges that keep players where the camera can show them.

use crate::definitions::CameraMode;
use crate::physics::{Body, Obstacles};
use crate::systems::World;
use crate::{Fx, Rect, Vec2};

const ANYWHERE: Rect = Rect { min: Vec2::new(Fx::MIN, Fx::MIN), max: Vec2::new(Fx::MAX, Fx::MAX) };

pub(super) struct Fence {
    area: Rect,
    /// Whether it pushes a player in. Otherwise it only stops one from going further out.
    pushes: bool,
    /// A walker who is below this has fallen out.
    pub pit: Fx,
}

impl Fence {
    /// Those who fall are fenced only at the sides.
    pub fn around_players(world: &World<'_>, falls: bool) -> Self {
        let (camera, level, lock) =
            (&world.state.camera, world.terrain.bounds(), world.lock_area());
        let (view, pushes) = (camera.view(), camera.mode == CameraMode::Scroll);
        let is_shared =
            world.state.players.iter().filter(|player| player.is_alive()).nth(1).is_some();
        let mut area = if falls { ANYWHERE } else { level };
        let mut narrow =
            |to: Rect| area = Rect { min: to.nearest(area.min), max: to.nearest(area.max) };
        lock.into_iter().for_each(&mut narrow);
        if pushes || is_shared {
            narrow(view);
        } else if camera.mode == CameraMode::Forward {
            area.min.x = area.min.x.max(view.min.x);
        }
        if falls {
            (area.min.y, area.max.y) = (Fx::MIN, Fx::MAX);
        }
        let floor =
            if pushes { view.max.y } else { lock.map_or(Fx::MAX, |it| it.max.y.max(view.max.y)) };
        Self { area, pushes, pit: floor.min(level.max.y) }
    }

    /// One who is pushed against a solid is crushed once half of it is out of view.
    pub fn keep(&self, body: &mut Body, start: Rect, obstacles: Option<Obstacles<'_>>) {
        let area = if self.pushes { self.area } else { self.area.union(start) };
        let way = way_inside(body.area, area);
        if way == Vec2::ZERO {
            return;
        }
        match obstacles {
            Some(obstacles) => _ = body.shove(obstacles, way),
            None => body.area = body.area.moved(way),
        }
        body.wall = if way.x == Fx::ZERO { body.wall } else { -way.x.sign() as i8 };
        body.stopped = if way.y == Fx::ZERO { body.stopped } else { -way.y.sign() as i8 };
        body.crushed |= self.pushes && !area.contains(body.area.center());
    }
}

fn way_inside(inner: Rect, outer: Rect) -> Vec2 {
    let (low, high) = (outer.min - inner.min, outer.max - inner.max);
    let along = |low: Fx, high: Fx| low.max(Fx::ZERO) + high.min(Fx::ZERO);
    Vec2::new(along(low.x, high.x), along(low.y, high.y))
}

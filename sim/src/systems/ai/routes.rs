//! Following the level's paths, straight or by the cheapest way round the tiles.

use super::Mind;
use crate::definitions::{Path, PathEnd};
use crate::navigation::find_route;
use crate::physics::Terrain;
use crate::state::{Route, limits};
use crate::systems::World;
use crate::{Cause, EventKind, Fx, Vec2};

/// The most turns that are passed in one tick, and the most legs ahead that are measured by search.
const LOOKAHEAD: usize = 16;

impl Route {
    /// The place that it is making for.
    pub(in crate::systems) fn goal(&self, path: &Path) -> Option<Vec2> {
        let point = self.waypoints.last().or(path.points.get(self.next as usize));
        point.copied().filter(|_| !self.finished)
    }

    /// Goes on from a point of the path. Returns whether that was an end.
    pub(in crate::systems) fn pass(&mut self, path: &Path) -> bool {
        let last = path.points.len().saturating_sub(1) as u32;
        let is_end = if self.backward { self.next == 0 } else { self.next >= last };
        self.planned = false;
        self.backward ^= is_end && path.end == PathEnd::Reverse;
        match path.end {
            PathEnd::Loop if is_end => self.next = 0,
            PathEnd::Stop | PathEnd::Despawn if is_end => self.finished = true,
            _ if self.backward => self.next = self.next.saturating_sub(1),
            _ => self.next = self.next.saturating_add(1).min(last),
        }
        self.finished |= last == 0;
        is_end
    }

    /// Finds the way to its next point, and measures what lies beyond the first turn.
    fn plan(&mut self, path: &Path, from: Vec2, terrain: &Terrain) {
        let (before, after) = path.points.split_at((self.next as usize).min(path.points.len()));
        let Some(&point) = after.first() else { return };
        let search = |from, to| path.navigate.then(|| find_route(terrain, from, to)).flatten();
        self.waypoints = search(from, point).unwrap_or_default();
        self.waypoints.reverse();
        let (mut beyond, mut from) = (length(&self.waypoints), point);
        let mut measure = |(leg, &to): (usize, &Vec2)| {
            let turns =
                if leg < LOOKAHEAD { search(from, to).unwrap_or_default() } else { Vec::new() };
            beyond += (*turns.first().unwrap_or(&to) - from).length() + length(&turns);
            from = to;
        };
        if self.backward {
            before.iter().rev().enumerate().for_each(&mut measure);
        } else {
            after[1..].iter().enumerate().for_each(&mut measure);
        }
        (self.beyond, self.planned) = (beyond, true);
    }
}

fn length(points: &[Vec2]) -> Fx {
    points.windows(2).fold(Fx::ZERO, |sum, pair| sum + (pair[1] - pair[0]).length())
}

/// A flyer keeps exactly to the line. A walker goes to each point's column, and jumps at walls.
pub(super) fn follow(world: &mut World<'_>, mind: Mind<'_>, speed: Fx) {
    let enemy = &mut world.state.enemies[mind.at];
    let Some(mut route) = enemy.route.take() else { return };
    let top = enemy.figure(world.definitions, mind.definition.movement.speed, |it| it.speed);
    let (start, mut arrived) = (enemy.position, false);
    let (mut here, mut reach) = (start, world.clock.per_tick(top * speed));
    let path = world.level.path(route.path);
    for path in std::iter::repeat_n(path, LOOKAHEAD).flatten() {
        if !route.planned && !route.finished {
            let searches = &mut world.scratch.notes.searches;
            if path.navigate && *searches >= limits::SEARCHES_IN_A_TICK {
                route.remaining = if enemy.age == 1 { Fx::MAX } else { route.remaining };
                break;
            }
            *searches += usize::from(path.navigate);
            route.plan(path, here, world.terrain);
        }
        let Some(goal) = route.goal(path) else { break };
        let way = if mind.walks() { Vec2::new(goal.x - here.x, Fx::ZERO) } else { goal - here };
        let (gap, step) = (way.length(), way.capped(reach));
        (here, route.remaining) = (here + step, route.beyond + (gap - reach).max(Fx::ZERO));
        if gap > reach {
            break;
        }
        reach -= gap;
        route.waypoints.pop();
        match route.waypoints.last() {
            Some(next) => route.beyond -= (*next - goal).length(),
            None => arrived |= route.pass(path),
        }
        // Going round a corner within a tick would cut it, and graze the wall.
        if path.navigate && gap > Fx::ZERO {
            break;
        }
    }
    if mind.walks() {
        enemy.go(Vec2::new(speed * (here - start).x.sign(), Fx::ZERO));
        enemy.intent.jump |= enemy.grounded && enemy.footing.wall == enemy.facing;
    } else {
        (enemy.velocity, enemy.intent.coast) = (world.clock.velocity(here - start), true);
        enemy.face((here - start).x);
    }
    let (id, name) = (enemy.id, route.path);
    enemy.route = Some(route);
    if arrived {
        world.out.event(enemy.event_about(EventKind::Arrive, name, Cause::Entity(id)));
        if path.is_some_and(|path| path.end == PathEnd::Despawn) {
            world.remove(id, Cause::Entity(id));
        }
    }
}

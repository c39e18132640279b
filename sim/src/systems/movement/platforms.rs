//! Platforms along their paths.

use crate::Vec2;
use crate::definitions::{self, Path};
use crate::math::Clock;
use crate::state::Platform;
use crate::systems::World;

pub(super) fn run(world: &mut World<'_>) {
    let state = &mut *world.state;
    for platform in state.platforms.iter_mut() {
        let start = platform.position;
        let path = platform.route.as_ref().and_then(|route| world.level.path(route.path));
        let definition = world.definitions.platforms.get(platform.definition);
        if let Some((path, definition)) = path.zip(definition).filter(|_| platform.active) {
            let has_rider = || {
                state.players.iter().any(|it| it.is_alive() && it.footing.support == platform.id)
            };
            if platform.pause_ticks > 0 {
                platform.pause_ticks -= 1;
            } else if !(definition.waits_for_rider && is_home(platform, path)) || has_rider() {
                advance(platform, definition, path, world.clock);
            }
        }
        platform.moved = platform.position - start;
        platform.velocity = world.clock.velocity(platform.moved);
    }
    world.survey_solids();
}

/// Whether it has yet to set off, or is back at the first point.
fn is_home(platform: &Platform, path: &Path) -> bool {
    let is_new = platform.route.as_ref().is_some_and(|route| route.next == 0 && !route.backward)
        && platform.moved == Vec2::ZERO
        && path.points.last() != Some(&platform.position);
    is_new || path.points.first() == Some(&platform.position)
}

/// It stops at each point for the rest of the tick, so it reaches every one exactly.
fn advance(platform: &mut Platform, definition: &definitions::Platform, path: &Path, clock: Clock) {
    let Some(route) = &mut platform.route else { return };
    if route.goal(path) == Some(platform.position) {
        route.pass(path);
    }
    let Some(goal) = route.goal(path) else { return };
    platform.position += (goal - platform.position).capped(clock.per_tick(definition.speed));
    if platform.position == goal {
        route.pass(path);
        platform.pause_ticks = clock.ticks(definition.pause);
    }
}

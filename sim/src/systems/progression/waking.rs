//! Enemies wake as they come into view, and go when they are left behind.

use crate::definitions::{self, Archetype};
use crate::state::Enemy;
use crate::systems::World;
use crate::{Cause, EntityId, EventKind, Vec2};

/// How far outside the view an enemy wakes, so that it is not seen to start.
const WAKE_MARGIN: Vec2 = Vec2::from_ints(16, 16);
/// How far outside the view it is out of mind.
const FORGET_MARGIN: Vec2 = Vec2::from_ints(96, 96);
/// How long one that was sent from out of sight has to come into view.
const PATIENCE_SECONDS: u32 = 20;

pub(super) fn run(world: &mut World<'_>) {
    let view = world.state.camera.view();
    let (near, remembered) = (view.grown(WAKE_MARGIN), view.grown(FORGET_MARGIN));
    for at in 0..world.state.enemies.len() {
        let enemy = &mut world.state.enemies[at];
        let bounds = enemy.bounds();
        enemy.seen |= bounds.overlaps(view);
        if !enemy.awake {
            if bounds.overlaps(near) {
                wake(world, at);
            }
        } else if let Some(definition) = world.definitions.enemies.get(enemy.definition)
            && matches!(definition.archetype, Archetype::Grunt | Archetype::Prop)
            && enemy.parent.is_none()
            && !bounds.overlaps(remembered)
        {
            forget(world, at, definition);
        }
    }
}

/// Wakes an enemy with its parent, its parts and its squad.
fn wake(world: &mut World<'_>, at: usize) {
    let enemies = &world.state.enemies;
    let root = enemies[..=at].iter().rposition(|enemy| enemy.parent.is_none()).unwrap_or(at);
    let company = match enemies[root].squad {
        EntityId::NONE => root..family_end(enemies, root),
        squad => world.ranks(squad),
    };
    for enemy in world.state.enemies[company].iter_mut().filter(|enemy| !enemy.awake) {
        enemy.awake = true;
        world.out.event(enemy.event(EventKind::Wake, Cause::Level));
    }
}

fn family_end(enemies: &[Enemy], root: usize) -> usize {
    root + 1 + enemies[root + 1..].iter().take_while(|enemy| enemy.parent.is_some()).count()
}

/// One that the author placed, and that the players have yet to pass, goes back to sleep.
fn forget(world: &mut World<'_>, at: usize, definition: &definitions::Enemy) {
    let enemy = &world.state.enemies[at];
    let from_start = |place: Vec2| (place - world.level.start).length_squared();
    let is_placed =
        enemy.origin == Cause::Level && enemy.squad.is_none() && definition.motion.is_none();
    if is_placed && from_start(enemy.position) >= from_start(world.state.camera.view().center()) {
        let family = at..family_end(&world.state.enemies, at);
        world.state.enemies[family].iter_mut().for_each(|enemy| enemy.awake = false);
    } else if is_placed || enemy.seen || enemy.age > PATIENCE_SECONDS * world.clock.rate() {
        world.remove(enemy.id, Cause::OutOfSight);
    }
}

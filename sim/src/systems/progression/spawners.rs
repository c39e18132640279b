//! Endless but capped sources of enemies and projectiles.

use crate::definitions::Spawner;
use crate::systems::World;
use crate::systems::spawn::Placing;
use crate::systems::weapons::Launch;
use crate::{Cause, EntityId, Fx, Rect, Vec2};

/// How many random places are tried for each, before one inside a solid is accepted.
const TRIES: usize = 16;

pub(super) fn run(world: &mut World<'_>) {
    for (at, spawner) in world.level.spawners.iter().enumerate() {
        let middle = world.locate(spawner.at, spawner.space);
        let reach = world
            .state
            .camera
            .view()
            .grown(Vec2::new(spawner.range, spawner.range) + spawner.scatter.half());
        let state = world.state.level.spawners.get_mut(at);
        let Some(state) = state.filter(|it| it.active && reach.contains(middle)) else { continue };
        state.wait_ticks = state.wait_ticks.saturating_sub(1);
        let left =
            if spawner.total == 0 { u32::MAX } else { spawner.total.saturating_sub(state.made) };
        if state.wait_ticks > 0 || left == 0 {
            continue;
        }
        let room = spawner.cap.saturating_sub(alive(world, spawner) as u32);
        let due = 0..spawner.count.min(room).min(left);
        let made = due.take_while(|_| make(world, spawner, middle)).count() as u32;
        if made > 0 {
            let state = &mut world.state.level.spawners[at];
            (state.made, state.wait_ticks) =
                (state.made.saturating_add(made), world.clock.ticks(spawner.interval));
        }
    }
}

fn alive(world: &World<'_>, spawner: &Spawner) -> usize {
    let (name, state) = (spawner.id.name(), &*world.state);
    if spawner.enemy.is_some() {
        state.enemies.iter().filter(|it| it.origin == Cause::Spawner(name) && !it.gone).count()
    } else {
        state
            .projectiles
            .iter()
            .filter(|it| (it.source == name) & it.owner.is_none() & !it.is_gone())
            .count()
    }
}

fn make(world: &mut World<'_>, spawner: &Spawner, middle: Vec2) -> bool {
    let (source, enemy) = (spawner.id.name(), world.definitions.enemies.get(spawner.enemy.name()));
    let size = enemy.map_or(Vec2::new(Fx::ONE, Fx::ONE), |enemy| enemy.size);
    let (mut at, reach, cause) = (middle, spawner.scatter.half(), Cause::Spawner(source));
    for _ in 0..if reach == Vec2::ZERO { 0 } else { TRIES } {
        at = middle + Vec2::new(world.state.rng.spread(reach.x), world.state.rng.spread(reach.y));
        if world.obstacles().is_free(Rect::around(at, size)) {
            break;
        }
    }
    if enemy.is_some() {
        let placing =
            Placing { path: spawner.path.name(), ..Placing::new(at, spawner.facing.sign(), cause) };
        return world.place_enemy(spawner.enemy.name(), placing).is_some();
    }
    let (name, faction) = (spawner.projectile.name(), spawner.faction.name());
    let angle = spawner.angle + world.state.rng.spread(spawner.spread);
    world
        .launch(Launch { name, owner: EntityId::NONE, source, faction, from: at, angle, cause })
        .is_some()
}

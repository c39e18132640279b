//! Projectiles in flight.

use crate::definitions::{self, Space};
use crate::math::{cos, turn_toward};
use crate::state::Projectile;
use crate::systems::World;
use crate::{Fx, Vec2};

/// The `bounced` of a projectile that has stuck in a wall.
pub(in crate::systems) const STUCK: u8 = u8::MAX;

pub(super) fn run(world: &mut World<'_>) {
    let (all, clock) = (world.definitions, world.clock);
    world.scratch.starts.clear();
    world.scratch.starts.extend(world.state.projectiles.iter().map(|shot| shot.position));
    world.scratch.notes.prey.forget();
    let mut shots = std::mem::take(&mut world.state.projectiles.0);
    for run in shots.chunk_by_mut(|a, b| a.definition == b.definition) {
        let Some(definition) = all.projectiles.get(run[0].definition) else { continue };
        let is_plain = [definition.gravity, definition.homing, definition.weave] == [Fx::ZERO; 3]
            && definition.space == Space::World;
        for shot in run.iter_mut().filter(|shot| !shot.is_gone()) {
            let travel =
                if is_plain { clock.travel(shot.velocity) } else { steer(world, shot, definition) };
            shot.position += travel;
            shot.age = (shot.age + 1).min(Projectile::GONE - 1);
        }
    }
    world.state.projectiles.0 = shots;
}

/// Bends a projectile's flight, and says how far it goes in this tick.
fn steer(
    world: &mut World<'_>,
    shot: &mut Projectile,
    definition: &definitions::Projectile,
) -> Vec2 {
    if shot.bounced == STUCK {
        return Vec2::ZERO;
    }
    let clock = world.clock;
    shot.velocity.y += clock.per_tick(world.definitions.game.gravity * definition.gravity);
    if definition.homing > Fx::ZERO
        && let Some((_, target)) =
            world.nearest_prey(shot.faction, shot.position, definition.homing_range)
    {
        let (heading, wanted) = (shot.velocity.angle(), (target - shot.position).angle());
        let turned = turn_toward(heading, wanted, clock.per_tick(definition.homing));
        if turned != heading {
            shot.velocity = Vec2::polar(turned, shot.velocity.length());
        }
    }
    let mut velocity = shot.velocity;
    if definition.weave > Fx::ZERO {
        let period = clock.ticks(definition.weave_period).max(1);
        let phase = Fx::ratio(360 * (u32::from(shot.age) % period) as i32, period as i32);
        let side = if velocity.x < Fx::ZERO { -1 } else { 1 };
        velocity =
            Vec2::polar(velocity.angle() + definition.weave * cos(phase) * side, velocity.length());
    }
    let carried =
        if definition.space == Space::Screen { world.state.camera.moved } else { Vec2::ZERO };
    clock.travel(velocity) + carried
}

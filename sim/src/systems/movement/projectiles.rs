//! Projectiles in flight.

use crate::definitions::{self, Space};
use crate::math::{cos, turn_toward};
use crate::state::Projectile;
use crate::systems::World;
use crate::{Fx, Name, Vec2};

/// The `bounced` of a projectile that has stuck in a wall.
pub(in crate::systems) const STUCK: u8 = u8::MAX;

pub(super) fn run(world: &mut World<'_>) {
    let (all, clock) = (world.definitions, world.clock);
    world.scratch.notes.prey.forget();
    let mut shots = std::mem::take(&mut world.state.projectiles.0);
    let mut starts = std::mem::take(&mut world.scratch.starts);
    starts.resize(shots.len(), Vec2::ZERO);
    // The last definition, and that again if it is one that bends its flight.
    let (mut name, mut bending) = (Name::NONE, None);
    for (shot, start) in shots.iter_mut().zip(&mut starts) {
        *start = shot.position;
        if shot.definition != name {
            name = shot.definition;
            bending = all.projectiles.get(name).filter(|it| {
                [it.gravity, it.homing, it.weave] != [Fx::ZERO; 3] || it.space == Space::Screen
            });
        }
        if !shot.is_gone() {
            let travel = match bending {
                None => clock.travel(shot.velocity),
                Some(definition) => steer(world, shot, definition),
            };
            shot.position += travel;
            shot.age = (shot.age + 1).min(Projectile::GONE - 1);
        }
    }
    (world.state.projectiles.0, world.scratch.starts) = (shots, starts);
}

/// Bends a projectile's flight, and says how far it goes in this tick.
#[inline(never)]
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

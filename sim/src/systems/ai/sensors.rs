//! What an enemy can notice.

use super::Mind;
use crate::definitions::Transition;
use crate::state::Actor;
use crate::systems::World;
use crate::{EntityId, Fx, Name, Vec2};

/// Whether all the sensors of a transition hold, `time` ticks into the state that it leaves.
pub(super) fn hold(world: &World<'_>, mind: Mind<'_>, transition: &Transition, time: u32) -> bool {
    let (enemy, clock) = (&world.state.enemies[mind.at], world.clock);
    let is_within = |range| mind.target.is_some_and(|it| (it - enemy.position).is_within(range));
    let sees = || mind.target.is_some_and(|target| world.terrain.is_clear(enemy.position, target));
    let since_hurt = world.state.tick.saturating_sub(enemy.hurt_at);
    let signal = || world.state.squads.get(enemy.squad.0).map_or(Name::NONE, |squad| squad.signal);
    transition.after.is_none_or(|after| time >= clock.ticks(after))
        && transition.in_range.is_none_or(is_within)
        && transition.out_of_range.is_none_or(|range| !is_within(range))
        && transition.grounded.is_none_or(|wanted| wanted == enemy.grounded)
        && transition.health_below.is_none_or(|health| enemy.health < health)
        && transition
            .damaged_within
            .is_none_or(|it| enemy.hurt_at > 0 && since_hurt <= clock.ticks(it))
        && (transition.signal.is_none() || transition.signal.name() == signal())
        && transition.ground_ahead.is_none_or(|wanted| wanted == has_ground_ahead(world, enemy))
        && transition.wall_ahead.is_none_or(|wanted| wanted == has_wall_ahead(world, enemy))
        && transition.line_of_sight.is_none_or(|wanted| wanted == sees())
}

/// Looks under the pixel in front of its feet, as far down as a slope could have gone.
pub(super) fn has_ground_ahead(world: &World<'_>, actor: &Actor) -> bool {
    let mut probe = actor.bounds();
    let front = if actor.facing < 0 { probe.min.x - Fx::ONE } else { probe.max.x };
    (probe.min.x, probe.max.x) = (front, front + Fx::ONE);
    let (obstacles, lift) = (world.obstacles(), Fx::from_int(2));
    let probe = probe.moved(Vec2::new(Fx::ZERO, -lift));
    let floor = |area, reach| obstacles.floor(area, reach, EntityId::NONE);
    let slope_reach = actor.size.x + lift * 2;
    let is_slope = |area| floor(area, slope_reach).is_some_and(|it| it.material.is_slope());
    floor(probe, lift * 2).is_some()
        || is_slope(probe)
        || (is_slope(actor.bounds()) && floor(probe, slope_reach).is_some())
}

pub(super) fn has_wall_ahead(world: &World<'_>, actor: &Actor) -> bool {
    let barrier = world.obstacles().across(actor.bounds(), Fx::from_int(actor.facing.into()));
    actor.footing.wall == actor.facing || barrier.is_some_and(|it| !it.material.is_slope())
}

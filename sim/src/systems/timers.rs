//! The `timers` phase: everything that counts down.

use super::{World, modifiers, players, progression, stage, weapons};
use crate::state::Actor;
use crate::{Cause, Fx, Name};

/// How fast an actor's `recoil` dies away, in a second.
const RECOIL_RETURN: Fx = Fx::from_int(8);

pub(super) fn run(world: &mut World<'_>) {
    if world.state.level.hit_stop_ticks > 0 {
        world.state.level.hit_stop_ticks -= 1;
        world.frozen = true;
        return;
    }
    if stage::move_on(world) || players::respawn(world) {
        return;
    }
    let level = &mut world.state.level;
    level.time = level.time.saturating_add(1);
    if expires(&mut level.message_ticks) {
        level.message = Name::NONE;
    }
    let (definitions, clock) = (world.definitions, world.clock);
    let recoil_return = clock.per_tick(RECOIL_RETURN);
    let mut count_down = |actor: &mut Actor| {
        expires(&mut actor.stun_ticks);
        expires(&mut actor.invulnerable_ticks);
        actor.recoil = (actor.recoil - recoil_return).max(Fx::ZERO);
        actor.weapons.iter_mut().for_each(|weapon| weapons::cool(weapon, definitions, clock));
        if !actor.modifiers.is_empty() {
            modifiers::age(actor, definitions, clock, world.out, &mut world.scratch.hits);
        }
    };
    world.state.players.iter_mut().for_each(|player| count_down(player));
    world.state.enemies.iter_mut().filter(|it| it.awake).for_each(|enemy| count_down(enemy));
    for at in 0..world.state.pickups.len() {
        if expires(&mut world.state.pickups[at].remaining_ticks) {
            world.remove(world.state.pickups[at].id, Cause::Timer);
        }
    }
    cycle_hazards(world);
    progression::resume_sequences(world);
}

/// Counts one tick off, and says whether that was the last.
#[inline]
pub(super) fn expires(ticks: &mut u32) -> bool {
    let is_last = *ticks == 1;
    *ticks = ticks.saturating_sub(1);
    is_last
}

fn cycle_hazards(world: &mut World<'_>) {
    for hazard in world.state.hazards.iter_mut() {
        let Some(definition) = world.definitions.hazards.get(hazard.definition) else { continue };
        if hazard.active {
            hazard.cycle = hazard.cycle.wrapping_add(1);
        }
        hazard.keep_time(definition, world.clock);
    }
}

impl crate::state::Hazard {
    /// Keeps its cycle in range, and works out whether it is live.
    pub(super) fn keep_time(
        &mut self,
        definition: &crate::definitions::Hazard,
        clock: crate::math::Clock,
    ) {
        let (on, off) = (clock.ticks(definition.on), clock.ticks(definition.off));
        self.cycle = if off == 0 { 0 } else { self.cycle % (on + off) };
        self.live = self.active && (off == 0 || self.cycle < on);
    }
}

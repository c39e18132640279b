//! When a weapon goes off: fire modes, cadence, ammo and heat.

use super::Discharge;
use super::loadout::Rating;
use crate::definitions::{self, FireMode};
use crate::math::Clock;
use crate::state::{Actor, Projectile, Weapon};
use crate::systems::timers::expires;
use crate::systems::world::priority;
use crate::{Cause, Definitions, EventKind, Fx, TickResult};

/// What an actor does with one weapon in this tick.
#[derive(Clone, Copy)]
pub(super) struct Hand {
    pub pressed: bool,
    pub held: bool,
    pub reloads: bool,
    pub lets_go_when_charged: bool,
}

/// What triggers need of the world.
pub(super) struct Range<'a> {
    pub all: &'a Definitions,
    pub clock: Clock,
    pub flying: &'a [Projectile],
    pub out: &'a mut TickResult,
    pub discharges: &'a mut Vec<Discharge>,
}

/// One tick of a weapon's timers.
#[inline]
pub(in crate::systems) fn cool(weapon: &mut Weapon, all: &Definitions, clock: Clock) {
    expires(&mut weapon.cooldown_ticks);
    let is_reloaded = expires(&mut weapon.reload_ticks);
    if let Some(definition) = all.weapons.get(weapon.definition) {
        if is_reloaded {
            weapon.load(definition);
        }
        weapon.heat = (weapon.heat - clock.per_tick(definition.cooling)).max(Fx::ZERO);
        weapon.overheated &= weapon.heat > Fx::ZERO;
    }
}

impl Range<'_> {
    /// Works the trigger of an actor's weapon.
    pub fn work(&mut self, actor: &mut Actor, at: usize, hand: Hand) {
        let mut weapon = actor.weapons[at];
        let Some(definition) = self.all.weapons.get(weapon.definition) else { return };
        let is_empty = weapon.ammo.is_some_and(|ammo| ammo <= 0);
        if is_empty && hand.pressed && !hand.lets_go_when_charged {
            self.out.cue(&definition.sounds.empty, actor.id, actor.position, priority::HIT);
        }
        let needs_loading = definition.magazine > 0 && weapon.loaded <= 0;
        let is_ready = weapon.cooldown_ticks == 0 && weapon.reload_ticks == 0 && !weapon.overheated;
        if is_ready
            && !is_empty
            && !needs_loading
            && self.pull(actor, &mut weapon, definition, hand)
        {
            self.fire(actor, &mut weapon, definition);
        }
        let has_room = weapon.loaded < weapon.capacity(definition) && weapon.reload_ticks == 0;
        if has_room && (hand.reloads || weapon.loaded <= 0) {
            (weapon.charge, weapon.burst) = (0, 0);
            weapon.reload_ticks = self.clock.ticks(definition.reload).max(1);
            self.out.event(actor.event_about(
                EventKind::Reload,
                weapon.definition,
                Cause::Entity(actor.id),
            ));
            self.out.cue(&definition.sounds.reload, actor.id, actor.position, priority::HIT);
        }
        actor.weapons[at] = weapon;
    }

    /// Whether a weapon that is ready goes off.
    fn pull(
        &mut self,
        actor: &Actor,
        weapon: &mut Weapon,
        definition: &definitions::Weapon,
        hand: Hand,
    ) -> bool {
        let full = self.clock.ticks(definition.charge_time).max(1);
        match definition.mode {
            FireMode::Automatic => hand.pressed || hand.held,
            FireMode::Single | FireMode::Melee => hand.pressed,
            FireMode::Burst => hand.pressed || weapon.burst > 0,
            FireMode::Charge if hand.held => {
                if weapon.charge == full - 1 {
                    self.out.cue(
                        &definition.sounds.charged,
                        actor.id,
                        actor.position,
                        priority::HIT,
                    );
                }
                weapon.charge = weapon.charge.saturating_add(1).min(full);
                hand.lets_go_when_charged && weapon.charge == full
            }
            FireMode::Charge => hand.pressed || weapon.charge > 0,
        }
    }

    fn fire(&mut self, actor: &Actor, weapon: &mut Weapon, definition: &definitions::Weapon) {
        let (rating, name) = (Rating::of(definition, weapon.level), weapon.definition);
        let own = self.flying.iter().filter(|it| it.owner == actor.id && it.source == name);
        if rating.max_live > 0 && own.count() >= rating.max_live as usize {
            return;
        }
        let is_charged = definition.mode == FireMode::Charge
            && std::mem::take(&mut weapon.charge)
                >= self.clock.ticks(definition.charge_time).max(1);
        self.discharges.push(Discharge { shooter: actor.id, weapon: name, rating, is_charged });
        if definition.mode == FireMode::Burst {
            weapon.burst =
                if weapon.burst == 0 { definition.burst } else { weapon.burst }.saturating_sub(1);
        }
        let cadence = actor.figure(self.all, rating.cadence, |stats| stats.cadence);
        weapon.cooldown_ticks =
            self.clock.ticks(if weapon.burst > 0 { definition.burst_gap } else { cadence });
        weapon.ammo = weapon.ammo.map(|ammo| ammo - 1);
        weapon.loaded = weapon.loaded.saturating_sub(1).max(0);
        weapon.heat = (weapon.heat + definition.heat).min(Fx::ONE);
        if weapon.heat == Fx::ONE {
            (weapon.overheated, weapon.burst) = (true, 0);
            self.out.event(actor.event_about(EventKind::Overheat, name, Cause::Entity(actor.id)));
            self.out.cue(&definition.sounds.overheat, actor.id, actor.position, priority::HIT);
        }
    }
}

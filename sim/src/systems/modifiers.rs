//! Buffs and debuffs: giving them, ageing them, and the figures that they change.

use super::World;
use super::damage::{Hit, Source};
use super::timers::expires;
use crate::definitions::{Capability, Refresh, Stats};
use crate::math::Clock;
use crate::state::{Actor, Modifier, limits};
use crate::{Cause, Definitions, EntityId, EventKind, Fx, Name, TickResult};

impl Actor {
    /// One of its figures: (its own + all that is added) × all multipliers, and not below 0.
    #[inline]
    pub(super) fn figure(&self, all: &Definitions, own: Fx, stat: fn(&Stats) -> Option<Fx>) -> Fx {
        if self.modifiers.is_empty() { own } else { modify(&self.modifiers, all, own, stat) }
    }

    /// As [`Actor::figure`], for damage, whose range is wider than a fraction's.
    pub(super) fn amount(
        &self,
        all: &Definitions,
        own: i32,
        stat: fn(&Stats) -> Option<Fx>,
    ) -> i32 {
        let (added, factor) = changes(&self.modifiers, all, stat);
        factor.of(own).saturating_add((added * factor).round()).max(0)
    }

    #[inline]
    pub(super) fn has(&self, all: &Definitions, flag: Capability) -> bool {
        let definitions = self.modifiers.iter().filter_map(|it| all.modifiers.get(it.definition));
        definitions.into_iter().any(|definition| definition.flags.contains(&flag))
    }

    /// Whether it is neither stunned nor frozen.
    #[inline]
    pub(super) fn can_act(&self, all: &Definitions) -> bool {
        self.stun_ticks == 0 && !self.has(all, Capability::Frozen)
    }
}

fn modify(on: &[Modifier], all: &Definitions, own: Fx, stat: fn(&Stats) -> Option<Fx>) -> Fx {
    let (added, factor) = changes(on, all, stat);
    ((own + added) * factor).max(Fx::ZERO)
}

fn changes(on: &[Modifier], all: &Definitions, stat: fn(&Stats) -> Option<Fx>) -> (Fx, Fx) {
    let (mut added, mut factor) = (Fx::ZERO, Fx::ONE);
    for modifier in on {
        let Some(definition) = all.modifiers.get(modifier.definition) else { continue };
        added += stat(&definition.add).unwrap_or_default() * i32::from(modifier.stacks);
        if let Some(each) = stat(&definition.multiply) {
            factor = (0..modifier.stacks).fold(factor, |factor, _| factor * each);
        }
    }
    (added, factor)
}

/// One tick of an actor's modifiers.
pub(super) fn age(
    actor: &mut Actor,
    all: &Definitions,
    clock: Clock,
    out: &mut TickResult,
    hits: &mut Vec<Hit>,
) {
    let mut modifiers = std::mem::take(&mut actor.modifiers);
    modifiers.retain_mut(|modifier| {
        let name = modifier.definition;
        let Some(definition) = all.modifiers.get(name) else { return false };
        modifier.age = modifier.age.wrapping_add(1);
        let health = definition.health * i32::from(modifier.stacks);
        if health != 0 && modifier.age.is_multiple_of(clock.ticks(definition.period).max(1)) {
            let source = if health < 0 { Source::Drain } else { Source::Healing };
            hits.push(Hit::new(actor.id, health.abs(), source, Cause::Modifier(name)));
        }
        let ends = expires(&mut modifier.remaining_ticks);
        if ends {
            out.event(actor.event_about(EventKind::ModifierEnd, name, Cause::Timer));
        }
        !ends
    });
    actor.modifiers = modifiers;
}

impl World<'_> {
    /// Gives an actor a dose of a modifier, for `duration` if not for its own.
    pub(crate) fn give_modifier(
        &mut self,
        to: EntityId,
        name: Name,
        duration: Option<Fx>,
        cause: Cause,
    ) {
        let definition = self.definitions.modifiers.get(name);
        let Some((definition, actor)) = definition.zip(self.state.actor_mut(to)) else { return };
        let ticks = self.clock.ticks(duration.unwrap_or(definition.duration));
        let is_full = actor.modifiers.len() >= limits::MODIFIERS;
        let stacks = match actor.modifiers.iter_mut().find(|it| it.definition == name) {
            Some(present) => {
                present.stacks = present.stacks.saturating_add(1).min(definition.max_stacks);
                present.remaining_ticks = match (definition.refresh, present.remaining_ticks) {
                    (Refresh::Keep, left) | (_, left @ 0) => left,
                    (Refresh::Extend, left) if ticks > 0 => left.saturating_add(ticks),
                    _ => ticks,
                };
                present.stacks
            }
            None if is_full => return self.out.limit("modifiers on one actor", name, cause),
            None => {
                let dose = Modifier { definition: name, stacks: 1, remaining_ticks: ticks, age: 0 };
                actor.modifiers.push(dose);
                1
            }
        };
        self.out.event(actor.event_about(EventKind::Modifier, name, cause).amount(stacks.into()));
    }

    pub(super) fn take_modifier(&mut self, from: EntityId, name: Name, cause: Cause) {
        let Some(actor) = self.state.actor_mut(from) else { return };
        if let Some(at) = actor.modifiers.iter().position(|it| it.definition == name) {
            actor.modifiers.remove(at);
            self.out.event(actor.event_about(EventKind::ModifierEnd, name, cause));
        }
    }
}

//! A boss's phases.

use crate::definitions;
use crate::state::Enemy;
use crate::systems::{World, weapons};
use crate::{Cause, EventKind, Id, Name, TickResult};

pub(super) fn advance(world: &mut World<'_>) {
    let all = world.definitions;
    if all.enemies.iter().all(|(_, enemy)| enemy.phases.is_empty()) {
        return;
    }
    for at in 0..world.state.enemies.len() {
        let enemy = &world.state.enemies[at];
        let Some(definition) = all.enemies.get(enemy.definition).filter(|_| enemy.is_active())
        else {
            continue;
        };
        let Some(cause) = reason_to_end(world, enemy, definition) else { continue };
        let enemy = &mut world.state.enemies[at];
        let before = all.behaviour_of(definition, enemy.phase).map(std::ptr::from_ref);
        (enemy.phase, enemy.phase_entered) = (enemy.phase + 1, enemy.age);
        enemy.weapons = weapons::of_enemy(all, definition, enemy.phase);
        if before != all.behaviour_of(definition, enemy.phase).map(std::ptr::from_ref) {
            enemy.state = Name::NONE;
        }
        enemy.announce_phase(definition, cause, world.out);
    }
}

fn reason_to_end(
    world: &World<'_>,
    enemy: &Enemy,
    definition: &definitions::Enemy,
) -> Option<Cause> {
    let [phase, _, ..] = definition.phases.get(usize::from(enemy.phase)..)? else { return None };
    let is_dead = |part: &Id| world.parts_of(enemy.id).all(|it| it.marker != part.name());
    let time = enemy.age.saturating_sub(enemy.phase_entered);
    if phase.until_health.is_some_and(|health| enemy.health <= health)
        || (!phase.until_parts.is_empty() && phase.until_parts.iter().all(is_dead))
    {
        return Some(Cause::Entity(enemy.id));
    }
    phase
        .until_seconds
        .is_some_and(|seconds| time >= world.clock.ticks(seconds))
        .then_some(Cause::Timer)
}

impl Enemy {
    pub(in crate::systems) fn announce_phase(
        &self,
        definition: &definitions::Enemy,
        cause: Cause,
        out: &mut TickResult,
    ) {
        if let Some(phase) = definition.phases.get(usize::from(self.phase)) {
            out.event(
                self.event_about(EventKind::BossPhase, phase.id.name(), cause)
                    .amount(self.phase.into()),
            );
        }
    }
}

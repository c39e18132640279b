//! The `weapons` phase: actors aim, and their triggers become projectiles and strikes.

mod aim;
mod discharge;
mod loadout;
mod trigger;

pub(super) use aim::ahead;
pub(super) use discharge::{Discharge, Launch, Reach, Strike, fanned};
pub(super) use loadout::{give, issue, of_enemy, replace_all};
pub(super) use trigger::cool;

use super::World;
use crate::definitions::{Archetype, Capability, FireMode};
use trigger::{Hand, Range};

pub(super) fn run(world: &mut World<'_>) {
    let (all, clock, state) = (world.definitions, world.clock, &mut *world.state);
    let (view, discharges) = (state.camera.view(), &mut world.scratch.discharges);
    let mut range = Range { all, clock, flying: &state.projectiles, out: world.out, discharges };
    for player in state.players.iter_mut() {
        let (intent, slot) = (player.intent, player.slot);
        (player.intent.fire, player.intent.reload, player.intent.melee) = (false, false, false);
        if !player.is_alive() || !player.can_act(all) {
            continue;
        }
        aim::of_player(player, all, clock);
        if player.has(all, Capability::NoFire) {
            continue;
        }
        for at in 0..player.weapons.len() {
            let weapon = player.weapons[at];
            let is_melee =
                all.weapons.get(weapon.definition).is_some_and(|it| it.mode == FireMode::Melee);
            let in_hand = weapon.slot == slot;
            let hand = Hand {
                pressed: (in_hand && intent.fire) || (is_melee && intent.melee),
                held: in_hand && intent.fire_held,
                reloads: in_hand && intent.reload,
                lets_go_when_charged: false,
            };
            range.work(player, at, hand);
        }
        loadout::replace_spent(player, all);
    }
    for enemy in state.enemies.iter_mut().filter(|enemy| enemy.is_active()) {
        if !enemy.can_act(all) {
            continue;
        }
        aim::of_enemy(enemy, all, clock);
        let is_resident = || {
            all.enemies.get(enemy.definition).is_some_and(|it| it.archetype == Archetype::Resident)
        };
        if !enemy.weapons.is_empty()
            && (enemy.bounds().overlaps(view) || is_resident())
            && !enemy.has(all, Capability::NoFire)
        {
            let (pressed, held) = (enemy.intent.fire, enemy.intent.fire_held);
            let hand = Hand { pressed, held, reloads: false, lets_go_when_charged: true };
            (0..enemy.weapons.len()).for_each(|at| range.work(enemy, at, hand));
        }
    }
    world.scratch.strikes.clear();
    for at in 0..world.scratch.discharges.len() {
        discharge::carry_out(world, world.scratch.discharges[at]);
    }
    world.scratch.discharges.clear();
}

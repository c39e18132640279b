//! Taking pickups.

use crate::definitions::{Gift, Hero, Pickup, Stacking};
use crate::state::{EffectKind, Player, Weapon};
use crate::systems::world::priority;
use crate::systems::{World, weapons};
use crate::{Cause, Definitions, EventKind, Rect, Vec2};

pub(super) fn run(world: &mut World<'_>) {
    let all = world.definitions;
    for at in 0..world.state.pickups.len() {
        let pickup = &world.state.pickups[at];
        let Some(definition) = all.pickups.get(pickup.definition).filter(|_| !pickup.gone) else {
            continue;
        };
        let (id, name, position) = (pickup.id, pickup.definition, pickup.position);
        let area = Rect::around(position, definition.size);
        let taker = world.state.players.iter().enumerate().find_map(|(at, player)| {
            let hero = all.heroes.get(player.definition)?;
            let touches =
                player.is_alive() && player.has_met(area, Vec2::ZERO) && !hero.ignores(definition);
            let wants = || hero.pickups.when_full || has_room(player, hero, definition, all);
            (touches && wants()).then_some((at, hero))
        });
        if let Some((taker, hero)) = taker {
            let player = &world.state.players[taker];
            let taker_id = player.id;
            world.out.event(player.event_about(EventKind::Pickup, name, Cause::Entity(id)));
            world.out.effect(EffectKind::Pickup, taker_id, name, position, Vec2::ZERO);
            world.out.cue(&definition.sound, taker_id, position, priority::NEWS);
            give(world, taker, hero, definition, Cause::Entity(id));
            world.remove(id, Cause::Entity(taker_id));
        } else if definition.falls && area.min.y > world.terrain.bounds().max.y {
            world.remove(id, Cause::Pit);
        }
    }
}

/// Whether a weapon is the one that a pickup refills or upgrades.
fn is_meant(weapon: &Weapon, in_hand: u8, pickup: &Pickup) -> bool {
    if pickup.weapon.is_some() {
        weapon.definition == pickup.weapon.name()
    } else {
        weapon.slot == in_hand
    }
}

fn has_room(player: &Player, hero: &Hero, pickup: &Pickup, all: &Definitions) -> bool {
    let is_short = |it: &Weapon| it.ammo < all.weapons.get(it.definition).and_then(|it| it.ammo);
    match pickup.kind {
        Gift::Health => player.health < hero.health,
        Gift::Armor => player.armor < hero.max_armor,
        Gift::Ammo => {
            player.weapons.iter().any(|it| is_meant(it, player.slot, pickup) && is_short(it))
        }
        _ => true,
    }
}

fn give(world: &mut World<'_>, at: usize, hero: &Hero, pickup: &Pickup, cause: Cause) {
    let (all, player, amount) = (world.definitions, &mut world.state.players[at], pickup.amount);
    let (id, slot) = (player.id, player.slot);
    match pickup.kind {
        Gift::Nothing => {}
        Gift::Health => world.heal(id, amount, cause),
        Gift::Armor => {
            player.armor = player.armor.saturating_add(amount).min(hero.max_armor).max(player.armor)
        }
        Gift::Life => player.lives = player.lives.saturating_add(amount),
        Gift::Weapon => weapons::give(
            player,
            all,
            pickup.weapon.name(),
            (pickup.stacking == Stacking::Upgrade).into(),
        ),
        Gift::Upgrade | Gift::Ammo => {
            let weapon = player.weapons.iter_mut().find(|weapon| is_meant(weapon, slot, pickup));
            match weapon.and_then(|it| Some((all.weapons.get(it.definition)?, it))) {
                Some((definition, weapon)) if pickup.kind == Gift::Upgrade => {
                    weapon.upgrade(definition, amount)
                }
                Some((definition, weapon)) => {
                    weapon.ammo =
                        weapon.ammo.map(|ammo| ammo.saturating_add(amount)).min(definition.ammo);
                }
                None => {}
            }
        }
        Gift::Modifier => world.give_modifier(id, pickup.modifier.name(), pickup.duration, cause),
    }
    world.award(at, pickup.score, cause);
}

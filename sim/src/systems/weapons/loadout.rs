//! The weapons that actors carry, and their levels.

use crate::definitions::{self, Hero};
use crate::state::{Player, Weapon};
use crate::{Definitions, Fx, Name};

/// A weapon's figures at one of its levels.
#[derive(Clone, Copy)]
pub(in crate::systems) struct Rating {
    pub cadence: Fx,
    pub shots: u8,
    pub fan: Fx,
    pub projectile: Name,
    pub damage: Fx,
    pub max_live: u32,
}

impl Rating {
    pub fn of(weapon: &definitions::Weapon, level: u8) -> Self {
        let definitions::Weapon { cadence, shots, fan, max_live, .. } = *weapon;
        let first = Self {
            cadence,
            shots,
            fan,
            projectile: weapon.projectile.name(),
            damage: Fx::ONE,
            max_live,
        };
        let upgrades = weapon.upgrades.iter().take(usize::from(level.saturating_sub(1)));
        upgrades.fold(first, |last, upgrade| Self {
            cadence: upgrade.cadence.unwrap_or(last.cadence),
            shots: upgrade.shots.unwrap_or(last.shots),
            fan: upgrade.fan.unwrap_or(last.fan),
            projectile: if upgrade.projectile.is_some() {
                upgrade.projectile.name()
            } else {
                last.projectile
            },
            damage: upgrade.damage.unwrap_or(last.damage),
            max_live: upgrade.max_live.unwrap_or(last.max_live),
        })
    }
}

impl Weapon {
    fn new(all: &Definitions, name: Name) -> Option<Self> {
        let definition = all.weapons.get(name)?;
        let mut weapon =
            Self { definition: name, slot: definition.slot, level: 1, ..Self::default() };
        weapon.refill(definition);
        Some(weapon)
    }

    fn refill(&mut self, definition: &definitions::Weapon) {
        (self.ammo, self.reload_ticks) = (definition.ammo, 0);
        self.load(definition);
    }

    pub(super) fn load(&mut self, definition: &definitions::Weapon) {
        self.loaded = self.capacity(definition);
    }

    /// What a reload would put in its magazine.
    pub(super) fn capacity(&self, definition: &definitions::Weapon) -> i32 {
        definition.magazine.min(self.ammo.unwrap_or(i32::MAX))
    }

    pub(in crate::systems) fn upgrade(&mut self, definition: &definitions::Weapon, levels: i32) {
        let top = definition.upgrades.len() as i32 + 1;
        self.level = (i32::from(self.level) + levels).clamp(1, top) as u8;
    }
}

impl Player {
    /// A charge or a burst ends when its weapon is put away.
    pub(in crate::systems) fn take_in_hand(&mut self, slot: u8) {
        self.slot = slot;
        for weapon in self.weapons.iter_mut().filter(|weapon| weapon.slot != slot) {
            (weapon.charge, weapon.burst) = (0, 0);
        }
    }
}

pub(in crate::systems) fn of_enemy(
    all: &Definitions,
    enemy: &definitions::Enemy,
    phase: u8,
) -> Vec<Weapon> {
    let own = enemy.phases.get(usize::from(phase)).and_then(|phase| phase.weapons.as_ref());
    own.unwrap_or(&enemy.weapons).iter().filter_map(|id| Weapon::new(all, id.name())).collect()
}

/// Puts a weapon in its slot, and in hand. One that is there already is refilled and gains `levels`.
pub(in crate::systems) fn give(player: &mut Player, all: &Definitions, name: Name, levels: i32) {
    let Some((new, definition)) = Weapon::new(all, name).zip(all.weapons.get(name)) else { return };
    match player.weapons.iter_mut().find(|weapon| weapon.slot == new.slot) {
        Some(weapon) if weapon.definition == name => {
            weapon.refill(definition);
            weapon.upgrade(definition, levels);
        }
        Some(weapon) => *weapon = new,
        None => player.weapons.push(new),
    }
    player.take_in_hand(new.slot);
}

/// Gives a player its hero's own loadout, and nothing else.
pub(in crate::systems) fn issue(player: &mut Player, all: &Definitions, hero: &Hero) {
    player.weapons.clear();
    hero.weapons.iter().for_each(|id| give(player, all, id.name(), 1));
    player.slot = player.weapons.first().map_or(0, |weapon| weapon.slot);
}

pub(in crate::systems) fn replace_all(player: &mut Player, all: &Definitions, ids: &[String]) {
    player.weapons.clear();
    ids.iter().for_each(|id| give(player, all, Name::of(id), 1));
}

/// A weapon that was picked up gives way, when it is empty, to the hero's own for that slot.
pub(super) fn replace_spent(player: &mut Player, all: &Definitions) {
    let Some(hero) = all.heroes.get(player.definition) else { return };
    for weapon in player.weapons.iter_mut().filter(|weapon| weapon.ammo == Some(0)) {
        let own = hero.weapons.iter().filter_map(|id| Weapon::new(all, id.name()));
        let own = own.rev().find(|own| own.slot == weapon.slot);
        if let Some(own) = own.filter(|own| own.definition != weapon.definition) {
            *weapon = Weapon { cooldown_ticks: weapon.cooldown_ticks, ..own };
        }
    }
}

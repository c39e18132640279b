//! Which way an actor faces and points.

use crate::definitions::{self, Aim, Locomotion};
use crate::math::{Clock, cos, turn_toward, wrap_degrees};
use crate::state::{Actor, Enemy, Player};
use crate::{Definitions, Fx, Vec2};

const BACK: Fx = Fx::from_int(180);

/// The angle of the way that something faces.
#[inline]
pub(in crate::systems) fn ahead(facing: i8) -> Fx {
    if facing < 0 { BACK } else { Fx::ZERO }
}

/// The nearest angle to `wanted` that a weapon can point in.
pub(super) fn allowed(aim: Aim, wanted: Fx, facing: i8) -> Fx {
    const EIGHTH: i32 = 45;
    let snap = |angle: Fx| Fx::from_int((angle / EIGHTH).round() * EIGHTH);
    let mirror = |angle: Fx| wrap_degrees(BACK - angle);
    match aim {
        Aim::Free => wanted,
        Aim::Forward => ahead(facing),
        Aim::EightWay if wanted.abs() > BACK.half() => mirror(snap(mirror(wanted))),
        Aim::EightWay => snap(wanted),
    }
}

#[inline]
fn point(actor: &mut Actor, wanted: Fx, weapon: Option<&definitions::Weapon>, clock: Clock) {
    let Some(weapon) = weapon else { return actor.aim = wanted };
    let wanted = allowed(weapon.aim, wanted, actor.facing);
    let is_turret = weapon.turn_rate > Fx::ZERO;
    let step = clock.per_tick(weapon.turn_rate);
    actor.aim = if is_turret { turn_toward(actor.aim, wanted, step) } else { wanted };
}

/// With no aim of its own, a hero aims the way it is moved, but down on the ground is a crouch.
pub(super) fn of_player(player: &mut Player, all: &Definitions, clock: Clock) {
    let weapon = player.weapon().and_then(|weapon| all.weapons.get(weapon.definition));
    let flies =
        all.heroes.get(player.definition).is_some_and(|it| it.movement.mode == Locomotion::Fly);
    let (mut way, wanted) = (player.intent.movement, player.intent.aim);
    let is_ship = flies && weapon.is_some_and(|weapon| weapon.aim == Aim::Forward);
    if !is_ship {
        player.face(wanted.map_or(way.x, cos));
    }
    if player.grounded && !flies {
        way.y = way.y.min(Fx::ZERO);
    }
    let moving = if way == Vec2::ZERO { ahead(player.facing) } else { way.angle() };
    point(player, wanted.unwrap_or(moving), weapon, clock);
}

#[inline]
pub(super) fn of_enemy(enemy: &mut Enemy, all: &Definitions, clock: Clock) {
    let weapon = enemy.weapons.first().and_then(|weapon| all.weapons.get(weapon.definition));
    let is_turret = weapon.is_some_and(|weapon| weapon.turn_rate > Fx::ZERO);
    let at_rest = if is_turret { enemy.aim } else { ahead(enemy.facing) };
    let wanted = enemy.intent.aim.unwrap_or(at_rest);
    point(enemy, wanted, weapon, clock);
}

impl Actor {
    /// Where its aim is measured from.
    pub(in crate::systems) fn first_muzzle(&self, all: &Definitions) -> Vec2 {
        let weapon = self.weapons.first().and_then(|weapon| all.weapons.get(weapon.definition));
        match weapon.map(|weapon| &weapon.muzzles[..]) {
            Some([only]) => self.position + only.facing(self.facing),
            _ => self.position,
        }
    }
}

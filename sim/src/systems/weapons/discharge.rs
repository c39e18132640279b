//! What comes out of a weapon that goes off.

use super::aim::allowed;
use super::loadout::Rating;
use crate::definitions::{self, FireMode, Obstacle};
use crate::state::{Actor, EffectKind, Gesture, Projectile};
use crate::systems::World;
use crate::systems::world::priority;
use crate::{Cause, EntityId, EventKind, Fx, Kind, Name, Rect, Vec2};

/// A weapon that has gone off.
#[derive(Clone, Copy)]
pub(in crate::systems) struct Discharge {
    pub(super) shooter: EntityId,
    pub(super) weapon: Name,
    pub(super) rating: Rating,
    pub(super) is_charged: bool,
}

/// A hitscan shot or a swing, which lands in the `hits` phase.
#[derive(Clone, Copy)]
pub(in crate::systems) struct Strike {
    pub striker: EntityId,
    pub faction: Name,
    pub weapon: Name,
    pub damage: i32,
    pub reach: Reach,
}

#[derive(Clone, Copy)]
pub(in crate::systems) enum Reach {
    Line { from: Vec2, travel: Vec2 },
    Swing { area: Rect, facing: i8 },
}

/// A projectile that is about to be made.
#[derive(Clone, Copy)]
pub(in crate::systems) struct Launch {
    pub name: Name,
    pub owner: EntityId,
    pub source: Name,
    pub faction: Name,
    pub from: Vec2,
    pub angle: Fx,
    pub cause: Cause,
}

/// The turns from the middle of `count` shots that span `fan` degrees.
pub(in crate::systems) fn fanned(count: u8, fan: Fx) -> impl Iterator<Item = Fx> {
    let (count, is_ring) = (i32::from(count), fan >= Fx::from_int(360));
    (0..count).map(move |shot| match count {
        1 => Fx::ZERO,
        // Measured the short way round, so that a ring is its own mirror image.
        _ if is_ring => fan * (if shot * 2 > count { shot - count } else { shot }) / count,
        _ => fan * (shot * 2 - count + 1) / ((count - 1) * 2),
    })
}

impl World<'_> {
    /// Makes a projectile, which the caller may then adjust.
    #[inline]
    pub(in crate::systems) fn launch(&mut self, launch: Launch) -> Option<&mut Projectile> {
        let Launch { name, owner, source, faction, from, angle, cause } = launch;
        let definition = self.definitions.projectiles.get(name)?;
        let id = self.admit(Kind::Projectile, name, from, cause)?;
        self.state.projectiles.0.push(Projectile {
            id,
            definition: name,
            position: from,
            velocity: Vec2::polar(angle, definition.speed),
            born: self.state.tick,
            owner,
            source,
            faction,
            damage: narrow(definition.hit.damage),
            health: narrow(definition.health),
            ..Projectile::default()
        });
        self.state.projectiles.last_mut()
    }

    /// Launches a projectile with no weapon. One that a projectile shoots is its owner's.
    pub(crate) fn shoot(
        &mut self,
        shooter: EntityId,
        name: Name,
        from: Vec2,
        angle: Fx,
        speed: Option<Fx>,
    ) -> Option<EntityId> {
        let (owner, faction) =
            match (self.state.actor(shooter), self.state.projectiles.get(shooter.0)) {
                (Some(actor), _) => (shooter, actor.faction),
                (_, Some(shot)) => (shot.owner, shot.faction),
                _ => (shooter, Name::of("enemies")),
            };
        let cause = if shooter.is_some() { Cause::Entity(shooter) } else { Cause::Level };
        let shot =
            self.launch(Launch { name, owner, source: Name::NONE, faction, from, angle, cause })?;
        shot.velocity = speed.map_or(shot.velocity, |speed| Vec2::polar(angle, speed));
        Some(shot.id)
    }
}

fn narrow(amount: i32) -> i16 {
    amount.clamp(0, i16::MAX.into()) as i16
}

pub(super) fn carry_out(world: &mut World<'_>, discharge: Discharge) {
    let (all, Discharge { shooter, weapon: name, rating, is_charged }) =
        (world.definitions, discharge);
    let (Some(weapon), now) = (all.weapons.get(name), world.state.tick) else { return };
    let is_player = |player: &&crate::state::Player| player.id == shooter;
    let cause = world
        .state
        .players
        .iter()
        .find(is_player)
        .map_or(Cause::Entity(shooter), |it| Cause::Input(it.number));
    let Some(actor) = world.state.actor_mut(shooter) else { return };
    let special =
        Some(weapon.charged_projectile.name()).filter(|name| is_charged && name.is_some());
    let projectile = special.unwrap_or(rating.projectile);
    let own = all.projectiles.get(projectile).filter(|_| weapon.mode != FireMode::Melee);
    let factor = if is_charged { rating.damage * weapon.charge_damage } else { rating.damage };
    let damage = factor.of(own.map_or(&weapon.hit, |it| &it.hit).damage);
    let (damage, aim) =
        (actor.amount(all, damage, |it| it.damage), allowed(weapon.aim, actor.aim, actor.facing));
    let is_swing = weapon.mode == FireMode::Melee;
    let count = if is_swing { 1 } else { i32::from(rating.shots) * weapon.muzzles.len() as i32 };
    kick(actor, weapon, aim);
    let animation = &mut actor.animation;
    (animation.action_since, animation.weapon) = (now, name);
    animation.action = if is_swing { Gesture::Melee } else { Gesture::Fire };
    world.out.event(actor.event_about(EventKind::Fire, name, cause).amount(count));
    world.out.cue(&weapon.sounds.fire, shooter, actor.position, priority::ROUTINE);
    let Actor { position, facing, faction, size, .. } = *actor;
    let strike = |reach| Strike { striker: shooter, faction, weapon: name, damage, reach };
    if is_swing {
        let middle =
            position + Vec2::new(size.x.half() + weapon.reach.x.half(), Fx::ZERO).facing(facing);
        world.out.effect(
            EffectKind::Fire,
            shooter,
            name,
            middle,
            Vec2::from_ints(facing.into(), 0),
        );
        return world
            .scratch
            .strikes
            .push(strike(Reach::Swing { area: Rect::around(middle, weapon.reach), facing }));
    }
    let meets_walls = own.is_none_or(|it| it.mask.contains(&Obstacle::Tiles));
    for muzzle in &weapon.muzzles {
        let mut way = muzzle.facing(facing) + Vec2::polar(aim, weapon.barrel);
        let wall = meets_walls.then(|| world.obstacles().ray(position, way)).flatten();
        // A turret that is set into a wall may shoot out of it.
        if let Some((contact, _)) = wall.filter(|(contact, _)| contact.normal != (0, 0)) {
            way = contact.time.of(way);
        }
        let from = position + way;
        world.out.effect(EffectKind::Fire, shooter, name, from, Vec2::polar(aim, Fx::ONE));
        for turn in fanned(rating.shots, rating.fan) {
            let angle =
                aim + (turn + world.state.rng.spread(weapon.inaccuracy)) * i32::from(facing);
            let cause = Cause::Entity(shooter);
            let launch = Launch {
                name: projectile,
                owner: shooter,
                source: name,
                faction,
                from,
                angle,
                cause,
            };
            if own.is_none() {
                let travel = Vec2::polar(angle, weapon.range);
                world.scratch.strikes.push(strike(Reach::Line { from, travel }));
            } else if let Some(shot) = world.launch(launch) {
                shot.damage = narrow(damage);
            }
        }
    }
}

fn kick(actor: &mut Actor, weapon: &definitions::Weapon, aim: Fx) {
    actor.recoil = Fx::ONE;
    actor.velocity -= Vec2::polar(aim, weapon.recoil);
}

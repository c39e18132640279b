//! The manoeuvres: each says which way an enemy wants to go.

use super::states::Conduct;
use super::{Mind, sensors};
use crate::definitions::{Locomotion, Manoeuvre};
use crate::math::{Clock, cos};
use crate::state::{Enemy, Projectile};
use crate::systems::World;
use crate::{Fx, Vec2};

/// A walker that is this near to being under its goal has arrived.
const NEAR_ENOUGH: Fx = Fx::from_int(2);
const STRAFE_WIDTH: Fx = Fx::from_int(32);
const HOVER_HEIGHT: Fx = Fx::from_int(8);
const HOVER_SECONDS: u32 = 2;
const DODGE_RANGE: Fx = Fx::from_int(64);
const PI: Fx = Fx::ratio(355, 113);

impl Mind<'_> {
    #[inline]
    pub(super) fn walks(&self) -> bool {
        self.definition.movement.mode == Locomotion::Walk
    }

    /// A movement of length 1 along `way`. A walker goes only sideways.
    pub(super) fn along(&self, way: Vec2) -> Vec2 {
        match self.walks() {
            true if way.x.abs() <= NEAR_ENOUGH => Vec2::ZERO,
            true => Vec2::from_ints(way.x.sign(), 0),
            false => way.with_length(Fx::ONE),
        }
    }

    /// A movement of length 1 away from something that is `toward` from the enemy.
    pub(super) fn away(&self, enemy: &Enemy, toward: Vec2) -> Vec2 {
        let way = self.along(-toward);
        if way == Vec2::ZERO { Vec2::from_ints(enemy.facing.into(), 0) } else { way }
    }
}

impl Enemy {
    /// Intends a movement, and faces the way that it goes.
    #[inline]
    pub(super) fn go(&mut self, movement: Vec2) {
        self.intent.movement = movement;
        self.face(movement.x);
    }
}

#[inline]
pub(super) fn perform(world: &mut World<'_>, mind: Mind<'_>, action: Manoeuvre, conduct: &Conduct) {
    let enemy = &world.state.enemies[mind.at];
    let (ahead, distance) = (Vec2::from_ints(enemy.facing.into(), 0), conduct.distance);
    let toward = mind.target.map(|target| target - enemy.position);
    let speed = || (mind.definition.movement.speed * conduct.speed).max(Fx::ONE);
    let is_blocked = enemy.footing.wall == enemy.facing;
    let way = match action {
        Manoeuvre::Stop | Manoeuvre::Path => Vec2::ZERO,
        Manoeuvre::Bounce | Manoeuvre::Patrol if is_blocked => -ahead,
        Manoeuvre::Patrol if enemy.grounded && !sensors::has_ground_ahead(world, enemy) => -ahead,
        Manoeuvre::Move | Manoeuvre::Bounce | Manoeuvre::Patrol => ahead,
        Manoeuvre::Chase => {
            let far = toward.filter(|way| !way.is_within(distance.unwrap_or_default()));
            far.map_or(Vec2::ZERO, |way| mind.along(way))
        }
        Manoeuvre::Retreat => {
            let near = toward.filter(|way| distance.is_none_or(|it| way.is_within(it)));
            near.map_or(Vec2::ZERO, |way| mind.away(enemy, way))
        }
        Manoeuvre::Strafe => {
            let half = world.clock.ticks(distance.unwrap_or(STRAFE_WIDTH) / speed()).max(1);
            let is_back = (conduct.time / half + 1) & 2 != 0;
            let side = match toward.filter(|_| !mind.walks()) {
                _ if mind.walks() => Vec2::from_ints(enemy.heading.into(), 0),
                Some(way) => across(way, enemy.heading).with_length(Fx::ONE),
                None => Vec2::from_ints(0, 1),
            };
            if is_back { -side } else { side }
        }
        Manoeuvre::Hover => {
            let peak = distance.unwrap_or(HOVER_HEIGHT) * PI / speed();
            Vec2::new(Fx::ZERO, peak.min(Fx::ONE) * cos(hover_angle(world.clock, conduct.time)))
        }
        Manoeuvre::Dodge => return dodge(world, mind, conduct),
    };
    world.state.enemies[mind.at].go(way * conduct.speed);
}

/// At a right angle to `way`, and mirrored for a mirrored heading.
pub(super) fn across(way: Vec2, heading: i8) -> Vec2 {
    Vec2::new(-way.y, way.x) * i32::from(heading)
}

fn hover_angle(clock: Clock, time: u32) -> Fx {
    let period = HOVER_SECONDS * clock.rate();
    Fx::ratio(360 * (time % period) as i32, period as i32)
}

fn dodge(world: &mut World<'_>, mind: Mind<'_>, conduct: &Conduct) {
    let enemy = &mut world.state.enemies[mind.at];
    let dot = |a: Vec2, b: Vec2| (a.x.wide() * b.x.wide()).saturating_add(a.y.wide() * b.y.wide());
    let gap = |shot: &Projectile| enemy.position - shot.position;
    let threats = world.state.projectiles.iter().filter(|shot| {
        shot.faction != enemy.faction
            && gap(shot).is_within(conduct.distance.unwrap_or(DODGE_RANGE))
            && dot(gap(shot), shot.velocity) > 0
    });
    let Some(shot) = threats.min_by_key(|shot| gap(shot).length_squared()) else { return };
    if mind.walks() {
        enemy.intent.jump = true;
    } else {
        let side = across(shot.velocity, enemy.heading).with_length(conduct.speed);
        enemy.intent.movement = if dot(side, gap(shot)) < 0 { -side } else { side };
    }
}

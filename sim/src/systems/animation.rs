//! Puts what each actor is doing in the words of an animation profile.

use super::World;
use crate::definitions::{Capability, Locomotion};
use crate::math::wrap_degrees;
use crate::state::{Actor, Gesture, Pose, Sector, Weapon};
use crate::{Definitions, Fx, Tick};

/// How long a landing, a flinch and a shot are shown.
const MOMENT: Fx = Fx::ratio(3, 20);
/// Any slower counts as standing still, in px/s.
const CREEP: Fx = Fx::from_int(4);

struct Animator<'a> {
    all: &'a Definitions,
    now: Tick,
    moment: u32,
}

pub(super) fn run(world: &mut World<'_>) {
    let (all, now) = (world.definitions, world.state.tick);
    let animator = Animator { all, now, moment: world.clock.ticks(MOMENT) };
    for player in world.state.players.iter_mut() {
        let hero = all.heroes.get(player.definition);
        let walks = hero.is_some_and(|hero| hero.movement.mode == Locomotion::Walk);
        let weapon = player.weapon().copied();
        animator.animate(player, walks, weapon.as_ref());
    }
    for enemy in world.state.enemies.iter_mut().filter(|enemy| enemy.awake) {
        let definition = all.enemies.get(enemy.definition);
        let walks = enemy.parent.is_none()
            && definition
                .is_some_and(|it| it.movement.mode == Locomotion::Walk && it.motion.is_none());
        let weapon = enemy.weapons.first().copied();
        animator.animate(enemy, walks, weapon.as_ref());
    }
}

impl Animator<'_> {
    #[inline]
    fn is_recent(&self, tick: Tick) -> bool {
        self.now.saturating_sub(tick) < self.moment
    }

    #[inline(always)]
    fn animate(&self, actor: &mut Actor, walks: bool, weapon: Option<&Weapon>) {
        let (pose, action) = (self.pose(actor, walks), self.gesture(actor, weapon));
        let invulnerable =
            actor.invulnerable_ticks > 0 || actor.has(self.all, Capability::Invulnerable);
        let (frozen, sector) = (actor.has(self.all, Capability::Frozen), sector(actor));
        let definition = weapon.and_then(|weapon| self.all.weapons.get(weapon.definition));
        let animation = &mut actor.animation;
        if animation.pose != pose {
            (animation.pose, animation.pose_since) = (pose, self.now);
        }
        if animation.action != action {
            (animation.action, animation.action_since) = (action, self.now);
            animation.weapon = weapon.map(|weapon| weapon.definition).unwrap_or_default();
        }
        (animation.invulnerable, animation.frozen) = (invulnerable, frozen);
        (animation.sector, animation.heavy) = (sector, definition.is_some_and(|it| it.heavy));
    }

    #[inline]
    fn pose(&self, actor: &Actor, walks: bool) -> Pose {
        let (before, velocity) = (&actor.animation, actor.velocity);
        let is_aloft =
            if walks { !actor.grounded } else { velocity.y.abs() > velocity.x.abs() + CREEP };
        let has_landed = matches!(before.pose, Pose::Rise | Pose::Fall)
            || (before.pose == Pose::Land && self.is_recent(before.pose_since));
        if !actor.is_alive() {
            Pose::Dead
        } else if actor.stun_ticks > 0 || (actor.hurt_at > 0 && self.is_recent(actor.hurt_at)) {
            Pose::Hurt
        } else if actor.footing.climbing {
            Pose::Climb
        } else if actor.footing.crouching {
            Pose::Crouch
        } else if is_aloft {
            if velocity.y < Fx::ZERO { Pose::Rise } else { Pose::Fall }
        } else if velocity.x.abs() > CREEP {
            Pose::Run
        } else if walks && has_landed {
            Pose::Land
        } else {
            Pose::Idle
        }
    }

    /// A shot or a swing is set as it happens, and lasts a moment.
    #[inline]
    fn gesture(&self, actor: &Actor, weapon: Option<&Weapon>) -> Gesture {
        let before = &actor.animation;
        let is_attack = matches!(before.action, Gesture::Fire | Gesture::Melee);
        match weapon {
            _ if is_attack && self.is_recent(before.action_since) => before.action,
            Some(weapon) if weapon.overheated => Gesture::Overheat,
            Some(weapon) if weapon.reload_ticks > 0 => Gesture::Reload,
            Some(weapon) if weapon.charge > 0 => Gesture::Charge,
            _ => Gesture::None,
        }
    }
}

#[inline]
fn sector(actor: &Actor) -> Sector {
    const RIGHT_ANGLE: Fx = Fx::from_int(90);
    let aim = if actor.aim.abs() <= RIGHT_ANGLE * 2 { actor.aim } else { wrap_degrees(actor.aim) };
    let from_level = RIGHT_ANGLE - (aim.abs() - RIGHT_ANGLE).abs();
    match (from_level > Fx::ratio(45, 2), from_level > Fx::ratio(135, 2), aim < Fx::ZERO) {
        (false, ..) => Sector::Forward,
        (_, false, true) => Sector::UpForward,
        (_, false, false) => Sector::DownForward,
        (_, true, true) => Sector::Up,
        (_, true, false) => Sector::Down,
    }
}

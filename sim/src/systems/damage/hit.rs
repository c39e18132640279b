//! What one hit does to an actor.

use super::death;
use crate::definitions::{Blow, BossPhase, Capability, Locomotion};
use crate::state::{Actor, EffectKind};
use crate::systems::World;
use crate::systems::world::{Traits, priority};
use crate::{Cause, EntityId, EventKind, Fx, Id, Name, Vec2};

/// What deals a hit, which says what comes with its damage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::systems) enum Source {
    /// A script or a rule.
    Plain,
    Shot {
        projectile: Name,
        weapon: Name,
    },
    Blast {
        projectile: Name,
        weapon: Name,
    },
    /// Hitscan or melee.
    Weapon(Name),
    /// An enemy's touch.
    Contact(Name),
    Hazard(Name),
    /// A hazard tile.
    Tile,
    /// A modifier's damage, which a moment's invulnerability neither stops nor follows.
    Drain,
    /// A modifier's gift of health.
    Healing,
    /// The death of a part, which reaches a boss even in an invulnerable phase.
    Part,
    /// Death, whatever its health.
    Doom,
}

#[derive(Clone, Copy)]
pub(in crate::systems) struct Hit {
    pub target: EntityId,
    pub damage: i32,
    pub source: Source,
    pub cause: Cause,
    /// Who gets the score for a kill.
    pub dealer: EntityId,
    /// Which way it throws, at any length.
    pub way: Vec2,
    pub is_shielded: bool,
}

impl Hit {
    pub fn new(target: EntityId, damage: i32, source: Source, cause: Cause) -> Self {
        Self {
            target,
            damage,
            source,
            cause,
            dealer: EntityId::NONE,
            way: Vec2::ZERO,
            is_shielded: false,
        }
    }

    pub fn by(self, dealer: EntityId, way: Vec2) -> Self {
        Self { dealer, way, ..self }
    }
}

impl Source {
    /// The blow, and the status effects of the weapon behind it.
    fn blow<'a>(self, world: &World<'a>) -> (Option<&'a Blow>, &'a [Id]) {
        let all = world.definitions;
        let effects = |weapon| all.weapons.get(weapon).map_or(&[][..], |it| &it.modifiers);
        match self {
            Self::Shot { projectile, weapon } => {
                (all.projectiles.get(projectile).map(|it| &it.hit), effects(weapon))
            }
            Self::Blast { projectile, weapon } => {
                let explosion =
                    all.projectiles.get(projectile).and_then(|it| it.explosion.as_ref());
                (explosion.map(|it| &it.hit), effects(weapon))
            }
            Self::Weapon(weapon) => (all.weapons.get(weapon).map(|it| &it.hit), effects(weapon)),
            Self::Contact(enemy) => (all.enemies.get(enemy).map(|it| &it.contact), &[]),
            Self::Hazard(hazard) => (all.hazards.get(hazard).map(|it| &it.hit), &[]),
            Self::Tile => (Some(&world.level.hazard), &[]),
            _ => (None, &[]),
        }
    }
}

pub(super) fn apply(world: &mut World<'_>, hit: Hit) {
    let (all, id) = (world.definitions, hit.target);
    let enemy = world.state.enemies.get(id.0);
    let Some((traits, actor)) = world.traits(id).zip(world.state.actor(id)) else { return };
    if !actor.is_alive() || enemy.is_some_and(|enemy| enemy.gone) {
        return;
    }
    let phases =
        enemy.and_then(|it| all.enemies.get(it.definition)?.phases.get(usize::from(it.phase)..));
    let phases = phases.unwrap_or_default();
    let is_guarded = hit.is_shielded
        || actor.has(all, Capability::Invulnerable)
        || (enemy.is_none() && world.spares_players())
        || (actor.invulnerable_ticks > 0 && hit.source != Source::Drain)
        || (phases.first().is_some_and(|phase| phase.invulnerable) && hit.source != Source::Part);
    match hit.source {
        Source::Healing => world.heal(id, hit.damage, hit.cause),
        Source::Doom => death::doom(world, hit),
        Source::Shot { .. } | Source::Blast { .. } | Source::Weapon(_) if is_guarded => {
            world.out.event(actor.event(EventKind::Block, hit.cause));
            world.out.cue(&traits.sounds.block, id, actor.position, priority::ROUTINE);
        }
        _ if is_guarded => {}
        _ => wound(world, hit, traits, phases),
    }
}

/// `phases` are the present one and those to come.
fn wound(world: &mut World<'_>, hit: Hit, traits: Traits<'_>, phases: &[BossPhase]) {
    let (all, (blow, effects), now) = (world.definitions, hit.source.blow(world), world.state.tick);
    let is_player = world.state.enemies.get(hit.target.0).is_none();
    let Some(actor) = world.state.actor_mut(hit.target) else { return };
    let least = if let [phase, _, ..] = phases { phase.until_health.unwrap_or(0) } else { 0 };
    let damage =
        if hit.damage > 0 { actor.amount(all, hit.damage, |it| it.damage_taken) } else { 0 };
    let absorbed = damage.min(actor.armor.max(0));
    let lost = (damage - absorbed).min(actor.health - least).max(0);
    (actor.armor, actor.health) = (actor.armor - absorbed, actor.health - lost);
    if absorbed + lost > 0 {
        actor.hurt_at = now;
        world.out.event(actor.event(EventKind::Damage, hit.cause).amount(absorbed + lost));
        actor.show(EffectKind::Hurt, hit.way, world.out);
        if !actor.is_alive() {
            return death::die(world, hit);
        }
        world.out.cue(&traits.sounds.hurt, actor.id, actor.position, priority::HIT);
    }
    if let Some(blow) = blow.filter(|blow| damage > 0 || !blow.modifiers.is_empty()) {
        actor.stun_ticks = actor.stun_ticks.max(world.clock.ticks(blow.stun));
        let walks = actor.locomotion(all, traits.movement) == Locomotion::Walk;
        throw(actor, hit.way, blow.knockback * traits.movement.knockback, walks);
    }
    let hero = all.heroes.get(actor.definition).filter(|_| is_player);
    if let Some(hero) = hero.filter(|_| damage > 0 && hit.source != Source::Drain) {
        actor.invulnerable_ticks = world.clock.ticks(hero.invulnerability);
        world.hit_stop(hero.hit_stop);
    }
    for modifier in blow.iter().flat_map(|blow| &blow.modifiers).chain(effects) {
        world.give_modifier(hit.target, modifier.name(), None, hit.cause);
    }
}

/// A walker is thrown up as well as away, and backward if the hit comes from neither side.
fn throw(actor: &mut Actor, way: Vec2, speed: Fx, walks: bool) {
    const LIFT: Fx = Fx::ratio(3, 5);
    const THRUST: Fx = Fx::ratio(4, 5);
    if speed <= Fx::ZERO {
        return;
    }
    let side = if way.x == Fx::ZERO { -i32::from(actor.facing) } else { way.x.sign() };
    actor.velocity = match way {
        _ if walks => Vec2::new(speed * THRUST * side, -speed * LIFT),
        Vec2::ZERO => Vec2::new(speed * side, Fx::ZERO),
        _ => way.with_length(speed),
    };
    (actor.footing.jumping, actor.footing.climbing) = (false, false);
}

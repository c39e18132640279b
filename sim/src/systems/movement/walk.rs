//! How an actor's intent changes its velocity: walking, crouching, climbing and flying.

use super::Launches;
use crate::definitions::{ActorSounds, Capability, Hero, Locomotion, Material, Movement};
use crate::math::Clock;
use crate::physics::Obstacles;
use crate::state::Actor;
use crate::{Definitions, Fx, TickResult, Vec2};

/// How far a stick must be pushed to crouch, climb or drop.
pub(super) const PUSH: Fx = Fx::HALF;

/// What moving an actor needs of the world.
pub(super) struct Driver<'a> {
    pub all: &'a Definitions,
    pub clock: Clock,
    pub obstacles: Obstacles<'a>,
    pub launches: &'a mut Launches,
    pub out: &'a mut TickResult,
}

/// What it needs of the actor's definition. Only a hero crouches and climbs.
#[derive(Clone, Copy)]
pub(super) struct Gait<'a> {
    pub movement: &'a Movement,
    pub sounds: &'a ActorSounds,
    pub hero: Option<&'a Hero>,
}

impl Driver<'_> {
    #[inline(always)]
    pub fn drive(&mut self, actor: &mut Actor, gait: Gait<'_>) {
        if !actor.can_act(self.all) {
            (actor.intent.movement, actor.intent.jump) = (Vec2::ZERO, false);
            (actor.intent.jump_held, actor.footing.buffer_ticks) = (false, 0);
            if actor.has(self.all, Capability::Frozen) {
                actor.velocity.x = Fx::ZERO;
            }
        }
        match actor.locomotion(self.all, gait.movement) {
            Locomotion::Walk => self.walk(actor, gait),
            _ if actor.intent.coast => {}
            Locomotion::Fly => self.fly(actor, gait),
            Locomotion::Fixed => actor.velocity = Vec2::ZERO,
        }
        actor.intent.jump = false;
    }

    /// A figure as water changes it.
    #[inline]
    pub fn in_water(actor: &Actor, movement: &Movement, dry: Fx) -> Fx {
        if actor.footing.wet { dry * movement.water } else { dry }
    }

    #[inline]
    fn top_speed(&self, actor: &Actor, movement: &Movement) -> Fx {
        let top =
            Self::in_water(actor, movement, actor.figure(self.all, movement.speed, |it| it.speed));
        match (actor.footing.crouching, actor.intent.sprint) {
            (true, _) => top * movement.crouch,
            (false, true) => top * movement.sprint,
            (false, false) => top,
        }
    }

    /// The most that its velocity changes in a tick, at an acceleration of its own.
    #[inline]
    fn change(&self, actor: &Actor, own: Fx) -> Fx {
        self.clock.per_tick(actor.figure(self.all, own, |it| it.acceleration))
    }

    fn fly(&self, actor: &mut Actor, gait: Gait<'_>) {
        let (movement, mut way) = (gait.movement, actor.intent.movement);
        if let Some(hero) = gait.hero {
            way = way.capped(Fx::ONE);
            self.set_stance(actor, hero, false);
        }
        let rate = if way == Vec2::ZERO { movement.friction } else { movement.acceleration };
        let wanted = way * self.top_speed(actor, movement);
        actor.velocity += (wanted - actor.velocity).capped(self.change(actor, rate));
        (actor.footing.climbing, actor.footing.hold_ticks) = (false, 0);
    }

    #[inline]
    fn walk(&mut self, actor: &mut Actor, gait: Gait<'_>) {
        let movement = gait.movement;
        if let Some(hero) = gait.hero {
            self.take_or_leave_ladder(actor, movement);
            let ducks = actor.grounded && !actor.footing.climbing && actor.intent.movement.y > PUSH;
            self.set_stance(actor, hero, ducks);
        }
        if actor.footing.climbing {
            self.climb(actor, movement);
        } else if !actor.intent.coast {
            let wanted = actor.intent.movement.x * self.top_speed(actor, movement);
            let is_too_fast = wanted.sign() * actor.velocity.x.sign() >= 0
                && actor.velocity.x.abs() > wanted.abs();
            let rate = match (actor.grounded, is_too_fast) {
                (true, false) => movement.acceleration,
                (true, true) => movement.friction,
                (false, false) => movement.air_acceleration,
                (false, true) => movement.air_friction,
            };
            actor.velocity.x = actor.velocity.x.approach(wanted, self.change(actor, rate));
        }
        self.jump_or_fall(actor, gait);
    }

    /// It stands up only where there is headroom.
    fn set_stance(&self, actor: &mut Actor, hero: &Hero, ducks: bool) {
        let rise = hero.size.y - actor.size.y;
        if ducks && hero.crouch_height < hero.size.y {
            actor.resize(Vec2::new(hero.size.x, hero.crouch_height));
            actor.footing.crouching = true;
        } else if actor.footing.crouching && self.obstacles.headroom(actor.bounds(), rise) == rise {
            actor.resize(hero.size);
            actor.footing.crouching = false;
        }
    }

    fn take_or_leave_ladder(&self, actor: &mut Actor, movement: &Movement) {
        let (terrain, bounds, way) =
            (self.obstacles.terrain, actor.bounds(), actor.intent.movement);
        let is_ladder =
            |y: i32| terrain.material(terrain.tile_of(actor.position.x), y) == Material::Ladder;
        let is_on_one = terrain.rows(bounds).any(is_ladder);
        let is_over_one = is_ladder(terrain.tile_of(bounds.max.y));
        let leads_there = if way.y > Fx::ZERO {
            is_over_one || (is_on_one && !actor.grounded)
        } else {
            is_on_one
        };
        let footing = &mut actor.footing;
        footing.regrab_ticks = footing.regrab_ticks.saturating_sub(1);
        if footing.climbing {
            footing.climbing =
                is_on_one && actor.stun_ticks == 0 && !(actor.grounded && way.y >= Fx::ZERO);
            if !is_on_one {
                actor.velocity.y = actor.velocity.y.max(Fx::ZERO);
            }
        } else {
            let means_it = way.y.abs() > PUSH && (!actor.grounded || way.y.abs() > way.x.abs());
            footing.climbing = means_it
                && leads_there
                && footing.regrab_ticks == 0
                && movement.climb_speed > Fx::ZERO;
        }
    }

    /// It is drawn to the middle of the ladder, so that it fits the hole at the top.
    fn climb(&self, actor: &mut Actor, movement: &Movement) {
        let terrain = self.obstacles.terrain;
        let middle = terrain.edge(terrain.tile_of(actor.position.x)) + terrain.tile_size().half();
        let speed = actor.figure(self.all, movement.climb_speed, |it| it.speed);
        let across = ((middle - actor.position.x) * self.clock.rate() as i32).clamp(-speed, speed);
        actor.velocity = Vec2::new(across, actor.intent.movement.y * speed);
    }
}

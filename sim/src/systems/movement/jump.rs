//! Jumps, drops and gravity.

use super::walk::{Driver, Gait, PUSH};
use crate::definitions::{Capability, Movement};
use crate::math::Clock;
use crate::state::{Actor, EffectKind};
use crate::systems::world::priority;
use crate::{Cause, EntityId, EventKind, Fx};

/// How long after jumping off a ladder it can't be taken hold of.
const REGRAB: Fx = Fx::ratio(3, 10);

/// All that decides how high a held jump goes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Arc {
    clock: Clock,
    height: Fx,
    gravity: Fx,
    hold_ticks: u32,
    apex_gravity: Fx,
    apex_speed: Fx,
}

impl Arc {
    /// A jump that is still rising after this long counts as having reached its top.
    const LONGEST_SECONDS: u32 = 4;

    /// Steps through the jump as the game will, so the height is right at any tick rate.
    fn height_at(&self, mut speed: Fx) -> Fx {
        let mut height = self.clock.per_tick(speed) * self.hold_ticks.max(1) as i32;
        for _ in 0..Self::LONGEST_SECONDS * self.clock.rate() {
            let gravity = if speed < self.apex_speed {
                self.gravity * self.apex_gravity
            } else {
                self.gravity
            };
            speed -= self.clock.per_tick(gravity);
            if speed <= Fx::ZERO {
                break;
            }
            height += self.clock.per_tick(speed);
        }
        height
    }

    /// The least speed that reaches the height.
    fn launch_speed(&self) -> Fx {
        let (mut low, mut high) = (0, Fx::MAX.to_bits());
        while low < high {
            let middle = low + (high - low) / 2;
            let reaches = self.height_at(Fx::from_bits(middle)) >= self.height;
            (low, high) = if reaches { (low, middle) } else { (middle + 1, high) };
        }
        Fx::from_bits(low)
    }
}

/// The launch speeds of recent jumps, which are costly to work out.
#[derive(Default)]
pub(in crate::systems) struct Launches {
    known: [Option<(Arc, Fx)>; 16],
}

impl Launches {
    fn speed(&mut self, arc: Arc) -> Fx {
        let known = self.known.iter().flatten().find(|(other, _)| *other == arc);
        known.map(|(_, speed)| *speed).unwrap_or_else(|| {
            let speed = arc.launch_speed();
            self.known.rotate_right(1);
            self.known[0] = Some((arc, speed));
            speed
        })
    }
}

impl Driver<'_> {
    #[inline]
    fn gravity(&self, actor: &Actor, movement: &Movement) -> Fx {
        self.all.game.gravity * actor.figure(self.all, movement.gravity, |it| it.gravity)
    }

    #[inline]
    pub(super) fn jump_or_fall(&mut self, actor: &mut Actor, gait: Gait<'_>) {
        let (movement, clock, pressed) = (gait.movement, self.clock, actor.intent.jump);
        let (footing, has_footing) = (&mut actor.footing, actor.grounded);
        let wants = pressed || footing.buffer_ticks > 0;
        let may = has_footing || footing.climbing || footing.coyote_ticks > 0;
        footing.buffer_ticks = match pressed {
            true => clock.ticks(movement.jump_buffer) as u16,
            false => footing.buffer_ticks.saturating_sub(1),
        };
        footing.coyote_ticks = match has_footing {
            true => clock.ticks(movement.coyote_time) as u16,
            false => footing.coyote_ticks.saturating_sub(1),
        };
        if has_footing || footing.climbing {
            (footing.air_jumps, footing.jumping, footing.hold_ticks) = (0, false, 0);
        }
        if wants && !self.drop_through(actor) && self.spend_jump(actor, movement, may) {
            return self.jump(actor, gait);
        }
        let footing = &mut actor.footing;
        footing.jumping &= actor.intent.jump_held;
        if footing.jumping && footing.hold_ticks > 0 {
            footing.hold_ticks -= 1;
        } else if !footing.climbing {
            footing.hold_ticks = 0;
            let mut gravity = Self::in_water(actor, movement, self.gravity(actor, movement));
            if actor.footing.jumping && actor.velocity.y.abs() < movement.apex_speed {
                gravity = gravity * movement.apex_gravity;
            }
            let cap = Self::in_water(actor, movement, movement.max_fall);
            actor.velocity.y = (actor.velocity.y + clock.per_tick(gravity)).min(cap);
        }
    }

    /// Whether it can jump now. One in the air needs a fresh press, and uses up an air jump.
    fn spend_jump(&self, actor: &mut Actor, movement: &Movement, has_footing: bool) -> bool {
        if actor.has(self.all, Capability::NoJump) {
            return false;
        }
        if has_footing || actor.footing.wet {
            return true;
        }
        let most =
            movement.air_jumps.saturating_add(actor.has(self.all, Capability::AirJump).into());
        let may = actor.intent.jump && actor.footing.air_jumps < most;
        actor.footing.air_jumps += u8::from(may);
        may
    }

    /// Being the least bit below a one-way is enough to fall through that one, and no other.
    fn drop_through(&self, actor: &mut Actor) -> bool {
        if !actor.grounded || actor.intent.movement.y <= PUSH {
            return false;
        }
        let drops = match self.obstacles.floor(actor.bounds(), Fx::ZERO, actor.footing.support) {
            Some(floor) => floor.is_one_way(),
            // A platform that has just moved is no longer exactly under its rider.
            None => self.obstacles.solid(actor.footing.support).is_some_and(|it| it.one_way),
        };
        if drops {
            actor.position.y += Fx::EPSILON;
            actor.footing.dropping = actor.footing.support;
            take_off(actor);
        }
        drops
    }

    fn jump(&mut self, actor: &mut Actor, gait: Gait<'_>) {
        let (movement, clock) = (gait.movement, self.clock);
        let hold_ticks = clock.ticks(movement.jump_hold);
        // A modifier on gravity makes the same leap go higher or lower, so it is left out here.
        let speed = self.launches.speed(Arc {
            clock,
            height: actor.figure(self.all, movement.jump_height, |it| it.jump_height),
            gravity: self.all.game.gravity * movement.gravity,
            hold_ticks,
            apex_gravity: movement.apex_gravity,
            apex_speed: movement.apex_speed,
        });
        actor.velocity.y = -Self::in_water(actor, movement, speed);
        if let Some(carrier) = self.obstacles.solid(actor.footing.support) {
            let carried = clock.velocity(carrier.moved);
            actor.velocity.x += carried.x;
            actor.velocity.y += carried.y.min(Fx::ZERO);
        }
        if actor.footing.climbing {
            actor.footing.regrab_ticks = clock.ticks(REGRAB) as u16;
        }
        take_off(actor);
        (actor.footing.jumping, actor.footing.hold_ticks) =
            (true, hold_ticks.saturating_sub(1) as u16);
        self.out.event(actor.event(EventKind::Jump, Cause::Entity(actor.id)));
        actor.show_at_feet(EffectKind::Jump, self.out);
        self.out.cue(&gait.sounds.jump, actor.id, actor.position, priority::ROUTINE);
    }
}

/// Leaving the ground on purpose spends coyote time and the buffered press.
fn take_off(actor: &mut Actor) {
    let footing = &mut actor.footing;
    (footing.coyote_ticks, footing.buffer_ticks, footing.climbing) = (0, 0, false);
    (actor.grounded, footing.support) = (false, EntityId::NONE);
}

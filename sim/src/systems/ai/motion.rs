//! Set courses. Each is a function of the enemy's age, so it never drifts.

use super::steering::across;
use crate::definitions::{Course, Motion, Space};
use crate::math::{Clock, sin};
use crate::state::{Camera, Enemy};
use crate::{Fx, Vec2};

pub(super) fn follow(enemy: &mut Enemy, motion: &Motion, clock: Clock, camera: &Camera) {
    let (now, period) = (enemy.age, clock.ticks(motion.period).max(1));
    let change = |place: &dyn Fn(u32) -> Vec2| clock.velocity(place(now) - place(now - 1));
    let velocity = match motion.kind {
        Course::Straight => motion.velocity,
        Course::Arc => motion.velocity + motion.acceleration * clock.seconds(now),
        Course::Sine => {
            let line =
                if motion.velocity == Vec2::ZERO { Vec2::from_ints(1, 0) } else { motion.velocity };
            let swing = across(line, 1).with_length(motion.amplitude);
            let angle = |age: u32| Fx::from_int(360) * share(age % period, period);
            motion.velocity + change(&|age| swing * sin(angle(age)))
        }
        Course::Spline if motion.repeat => change(&|age| spline(motion, age % period, period)),
        Course::Spline => {
            let age = now.min(period);
            clock.velocity(spline(motion, age, period) - spline(motion, age - 1, period))
        }
    };
    let carried =
        if motion.space == Space::Screen { clock.velocity(camera.moved) } else { Vec2::ZERO };
    enemy.velocity = velocity.facing(enemy.heading) + carried;
    enemy.intent.coast = true;
}

fn share(part: u32, whole: u32) -> Fx {
    Fx::from_wide((i64::from(part) << Fx::FRACTION_BITS) / i64::from(whole))
}

/// A Catmull-Rom curve from the start through the points, `age` ticks along.
fn spline(motion: &Motion, age: u32, period: u32) -> Vec2 {
    let points = motion.points.strip_prefix(&[Vec2::ZERO]).unwrap_or(&motion.points);
    let count = points.len() as i64 + 1;
    let point = |at: i64| {
        let at = if motion.repeat { at.rem_euclid(count) } else { at.clamp(0, count - 1) };
        usize::try_from(at - 1).map_or(Vec2::ZERO, |at| points[at])
    };
    let progress = i64::from(age) * (count - i64::from(!motion.repeat));
    let (leg, t) =
        (progress / i64::from(period), share((progress % i64::from(period)) as u32, period));
    let (from, to) = (point(leg), point(leg + 1));
    // At an open end, the curve runs straight along its leg.
    let tangent = |at: i64| match point(at + 1) - point(at - 1) {
        whole if !motion.repeat && (at == 0 || at == count - 1) => whole,
        double => double.half(),
    };
    let (out, into, gap) = (tangent(leg), tangent(leg + 1), to - from);
    from + (out + (gap * 3 - out * 2 - into + (out + into - gap * 2) * t) * t) * t
}

//! Trigonometry in degrees, from integer arithmetic alone. 0 is right, and 90 is down.

use super::Fx;
use super::fx::shift_rounded;

const QUARTER: i32 = Fx::from_int(90).to_bits();
const HALF: i32 = 2 * QUARTER;
const FULL: i32 = 4 * QUARTER;
/// The working precision: 30 bits of fraction.
const UNIT: i64 = 1 << 30;
/// π / 180, with 40 bits of fraction.
const RADIANS_PER_DEGREE: i64 = 19_190_098_069;
/// 180 / π, with 24 bits of fraction.
const DEGREES_PER_RADIAN: i64 = 961_263_669;

/// The same angle within (-180, 180].
#[inline]
pub fn wrap_degrees(angle: Fx) -> Fx {
    let bits = angle.to_bits().rem_euclid(FULL);
    Fx::from_bits(if bits > HALF { bits - FULL } else { bits })
}

pub fn sin(degrees: Fx) -> Fx {
    let angle = wrap_degrees(degrees).to_bits();
    rising_sine(angle.abs().min(HALF - angle.abs())) * angle.signum()
}

pub fn cos(degrees: Fx) -> Fx {
    let rest = QUARTER - wrap_degrees(degrees).to_bits().abs();
    rising_sine(rest.abs()) * rest.signum()
}

/// The sine of 0 to 90 degrees, by its series up to the ninth power.
fn rising_sine(degree_bits: i32) -> Fx {
    let x = (i64::from(degree_bits) * RADIANS_PER_DEGREE) >> 22;
    let square = (x * x) >> 30;
    let factor =
        [72, 42, 20, 6].iter().fold(UNIT, |rest, divisor| UNIT - ((square * rest) >> 30) / divisor);
    Fx::from_wide(shift_rounded(x * factor, 48))
}

/// The direction of (`x`, `y`), within (-180, 180]; 0 for no direction.
pub fn atan2(y: Fx, x: Fx) -> Fx {
    let (across, down) = (x.wide().abs(), y.wide().abs());
    let steep = down > across;
    let small = if steep { octant(across, down) } else { octant(down, across) };
    let first = if steep { QUARTER - small } else { small };
    let upper = if x < Fx::ZERO { HALF - first } else { first };
    wrap_degrees(Fx::from_bits(if y < Fx::ZERO { -upper } else { upper }))
}

/// The bits of the angle whose tangent is `rise / run`, which is at most 1.
fn octant(rise: i64, run: i64) -> i32 {
    // The series converges quickly only for small tangents, so larger ones are measured from 45°.
    match rise {
        0 => 0,
        _ if rise * 5 > run * 2 => QUARTER / 2 - series(run - rise, run + rise),
        _ => series(rise, run),
    }
}

fn series(rise: i64, run: i64) -> i32 {
    let t = (rise << 30) / run;
    let square = (t * t) >> 30;
    let sum =
        [13, 11, 9, 7, 5, 3, 1].iter().fold(0, |rest, odd| UNIT / odd - ((square * rest) >> 30));
    shift_rounded(((t * sum) >> 30) * DEGREES_PER_RADIAN, 42) as i32
}

/// Turns `from` toward `to` the short way round, by at most `step`.
pub fn turn_toward(from: Fx, to: Fx, step: Fx) -> Fx {
    let mut gap = wrap_degrees(to - from);
    // An about-turn goes over the top from either side, so that mirrored turns match.
    if gap.to_bits() == HALF && wrap_degrees(from).to_bits().abs() < QUARTER {
        gap = -gap;
    }
    wrap_degrees(from + Fx::ZERO.approach(gap, step))
}

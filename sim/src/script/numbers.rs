//! The edge between Lua's floats and the simulation's fixed point, and trigonometry in degrees.
//!
//! Only IEEE arithmetic and the `libm` crate are used, so every machine gets the same bits.

use mlua::Number;

use crate::Fx;

/// The nearest fixed-point number. NaN has none.
pub(super) fn to_fixed(number: Number) -> Option<Fx> {
    (!number.is_nan()).then(|| Fx::from_f64(number))
}

/// Exact at multiples of 90, and `sin(180 - a)` is exactly `sin(a)`, so patterns mirror exactly.
pub(super) fn sin(degrees: Number) -> Number {
    let turn = if degrees.abs() < 360.0 { degrees.abs() } else { libm::fmod(degrees.abs(), 360.0) };
    let half = if turn >= 180.0 { turn - 180.0 } else { turn };
    let size = libm::sin(half.min(180.0 - half).to_radians());
    // Subtracting from zero never gives the -0.0 that negating would.
    if (turn >= 180.0) == (degrees < 0.0) { size } else { 0.0 - size }
}

pub(super) fn cos(degrees: Number) -> Number {
    sin(90.0 - degrees.abs())
}

pub(super) fn atan2(y: Number, x: Number) -> Number {
    libm::atan2(y, x).to_degrees()
}

//! The simulation's one kind of fractional number.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use std::str::FromStr;

use bytemuck::{Pod, Zeroable};
use fixed::types::I20F12;
use serde::{Deserialize, Serialize};

/// A number within ±524,288, in steps of 1/4096.
///
/// It holds the bits of an [`I20F12`], whose own operators round down and may wrap. These round to
/// the nearest step, halves away from zero, and saturate. Division by zero saturates too.
#[derive(
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Pod,
    Zeroable,
    Serialize,
    Deserialize,
)]
#[repr(transparent)]
pub struct Fx(i32);

impl Fx {
    pub const FRACTION_BITS: u32 = I20F12::FRAC_NBITS;
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(I20F12::ONE.to_bits());
    pub const HALF: Self = Self(Self::ONE.0 / 2);
    /// The smallest step.
    pub const EPSILON: Self = Self(1);
    pub const MAX: Self = Self(i32::MAX);
    pub const MIN: Self = Self(-i32::MAX);

    #[inline]
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    #[inline]
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// From bits that may not fit.
    #[inline]
    pub const fn from_wide(bits: i64) -> Self {
        if bits as i32 as i64 == bits { Self(bits as i32) } else { Self::saturated(bits) }
    }

    /// The hint makes the usual case cost only a branch that is never taken.
    #[inline]
    const fn saturated(bits: i64) -> Self {
        std::hint::cold_path();
        if bits < 0 { Self::MIN } else { Self::MAX }
    }

    /// The bits, with room to multiply.
    #[inline]
    pub const fn wide(self) -> i64 {
        self.0 as i64
    }

    #[inline]
    pub const fn from_int(whole: i32) -> Self {
        Self::from_wide((whole as i64) << Self::FRACTION_BITS)
    }

    /// `numerator / denominator`.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        divide((numerator as i64) << Self::FRACTION_BITS, denominator as i64)
    }

    /// For hosts and the edge of a script. Saturates, and takes NaN as zero.
    #[allow(clippy::disallowed_types, clippy::float_arithmetic)]
    pub fn from_f64(number: f64) -> Self {
        // In halves of a step, which is exact, and cut toward zero.
        let halves = (number * f64::from(2 * Self::ONE.0)) as i64;
        Self::from_wide(halves / 2 + halves % 2)
    }

    /// For hosts and the edge of a script. Exact.
    #[allow(clippy::disallowed_types, clippy::float_arithmetic)]
    #[inline]
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::ONE.0)
    }

    /// For drawing.
    #[allow(clippy::disallowed_types)]
    #[inline]
    pub fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }

    #[inline]
    pub const fn floor(self) -> i32 {
        self.0 >> Self::FRACTION_BITS
    }

    #[inline]
    pub const fn ceil(self) -> i32 {
        ((self.wide() + Self::ONE.wide() - 1) >> Self::FRACTION_BITS) as i32
    }

    #[inline]
    pub const fn round(self) -> i32 {
        shift_rounded(self.wide(), Self::FRACTION_BITS) as i32
    }

    #[inline]
    pub const fn is_whole(self) -> bool {
        self.0 % Self::ONE.0 == 0
    }

    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn sign(self) -> i32 {
        self.0.signum()
    }

    /// Half, rounded toward zero.
    #[inline]
    pub const fn half(self) -> Self {
        Self(self.0 / 2)
    }

    /// The square root; zero for a negative number.
    pub fn sqrt(self) -> Self {
        Self((self.wide().max(0) << Self::FRACTION_BITS).isqrt() as i32)
    }

    /// Moves toward `target` by at most `step`.
    #[inline]
    pub fn approach(self, target: Self, step: Self) -> Self {
        if self < target { (self + step).min(target) } else { (self - step).max(target) }
    }

    /// `self × numerator / denominator`, rounded once.
    pub fn scale(self, numerator: Self, denominator: Self) -> Self {
        divide(self.wide() * numerator.wide(), denominator.wide())
    }

    /// `self × whole`, rounded to a whole number.
    pub fn of(self, whole: i32) -> i32 {
        Self::from_wide(shift_rounded(self.wide() * i64::from(whole), Self::FRACTION_BITS)).0
    }
}

/// Shifts right, rounding halves away from zero.
#[inline]
pub(super) const fn shift_rounded(bits: i64, by: u32) -> i64 {
    (bits + (1 << (by - 1)) + (bits >> 63)) >> by
}

pub(super) const fn divide(dividend: i64, divisor: i64) -> Fx {
    if divisor == 0 {
        return Fx(i32::MAX * dividend.signum() as i32);
    }
    let size = (dividend.abs() + divisor.abs() / 2) / divisor.abs();
    Fx::from_wide(size * dividend.signum() * divisor.signum())
}

impl Add for Fx {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        self.0.checked_add(other.0).map_or_else(|| Self::saturated(other.wide()), Self)
    }
}

impl Sub for Fx {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.0.checked_sub(other.0).map_or_else(|| Self::saturated(-other.wide()), Self)
    }
}

impl Neg for Fx {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul for Fx {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::from_wide(shift_rounded(self.wide() * other.wide(), Self::FRACTION_BITS))
    }
}

impl Mul<i32> for Fx {
    type Output = Self;
    #[inline]
    fn mul(self, whole: i32) -> Self {
        Self::from_wide(self.wide() * i64::from(whole))
    }
}

impl Div for Fx {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        self.scale(Self::ONE, other)
    }
}

impl Div<i32> for Fx {
    type Output = Self;
    fn div(self, whole: i32) -> Self {
        divide(self.wide(), whole.into())
    }
}

impl AddAssign for Fx {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fx {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl From<i32> for Fx {
    fn from(whole: i32) -> Self {
        Self::from_int(whole)
    }
}

/// The shortest decimal that reads back as the same number.
impl fmt::Display for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&I20F12::from_bits(self.0), f)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a decimal number within range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number between -524287 and 524287")]
pub struct ParseFxError;

impl FromStr for Fx {
    type Err = ParseFxError;

    fn from_str(text: &str) -> Result<Self, ParseFxError> {
        let number = I20F12::from_str(text).map_err(|_| ParseFxError)?;
        Ok(Self::from_wide(number.to_bits().into()))
    }
}

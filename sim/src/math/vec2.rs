//! Points, sizes and velocities.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::{Fx, atan2, cos, sin};

/// A pair in pixels, with y down.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize,
)]
#[repr(C)]
pub struct Vec2 {
    pub x: Fx,
    pub y: Fx,
}

impl Vec2 {
    pub const ZERO: Self = Self::new(Fx::ZERO, Fx::ZERO);

    #[inline]
    pub const fn new(x: Fx, y: Fx) -> Self {
        Self { x, y }
    }

    #[inline]
    pub const fn from_ints(x: i32, y: i32) -> Self {
        Self::new(Fx::from_int(x), Fx::from_int(y))
    }

    /// `length` in the direction of `degrees`.
    pub fn polar(degrees: Fx, length: Fx) -> Self {
        Self::new(cos(degrees) * length, sin(degrees) * length)
    }

    /// The direction in degrees.
    pub fn angle(self) -> Fx {
        atan2(self.y, self.x)
    }

    /// The squared length, with 24 bits of fraction.
    #[inline]
    pub fn length_squared(self) -> u64 {
        self.x.wide().pow(2).unsigned_abs() + self.y.wide().pow(2).unsigned_abs()
    }

    pub fn length(self) -> Fx {
        Fx::from_wide(self.length_squared().isqrt() as i64)
    }

    /// Whether the length is at most `radius`.
    #[inline]
    pub fn is_within(self, radius: Fx) -> bool {
        radius >= Fx::ZERO && self.length_squared() <= radius.wide().pow(2).unsigned_abs()
    }

    /// The same direction at another length; zero stays zero.
    pub fn with_length(self, length: Fx) -> Self {
        let present = self.length();
        Self::new(self.x.scale(length, present), self.y.scale(length, present))
    }

    /// Shortened to `limit`, if it is longer.
    pub fn capped(self, limit: Fx) -> Self {
        if self.is_within(limit) { self } else { self.with_length(limit) }
    }

    #[inline]
    pub const fn half(self) -> Self {
        Self::new(self.x.half(), self.y.half())
    }

    /// An offset that was written for something facing right, for something facing this way.
    #[inline]
    pub fn facing(self, facing: i8) -> Self {
        if facing < 0 { Self::new(-self.x, self.y) } else { self }
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<Fx> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Fx) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Mul<i32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<i32> for Vec2 {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

//! Turns the seconds that authors write into the ticks of a run.

use super::fx::shift_rounded;
use super::{Fx, Vec2};

/// A tick rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    rate: u32,
    /// One tick in seconds, with 32 bits of fraction: a multiplication is cheaper than a division.
    tick_length: i64,
}

impl Clock {
    pub const MIN_RATE: u32 = 10;
    pub const MAX_RATE: u32 = 240;

    /// `None` if the rate is out of range.
    pub fn new(rate: u32) -> Option<Self> {
        (Self::MIN_RATE..=Self::MAX_RATE).contains(&rate).then(|| {
            let wide = i64::from(rate);
            Self { rate, tick_length: ((1 << 32) + wide / 2) / wide }
        })
    }

    /// Ticks in a second.
    #[inline]
    pub fn rate(self) -> u32 {
        self.rate
    }

    /// The nearest number of ticks, but at least one for any time above zero.
    #[inline]
    pub fn ticks(self, seconds: Fx) -> u32 {
        let ticks = shift_rounded(seconds.wide() * i64::from(self.rate), Fx::FRACTION_BITS);
        ticks.max(i64::from(seconds > Fx::ZERO)) as u32
    }

    pub fn seconds(self, ticks: u32) -> Fx {
        super::fx::divide(i64::from(ticks) << Fx::FRACTION_BITS, self.rate.into())
    }

    /// One tick's share of an amount a second.
    #[inline]
    pub fn per_tick(self, per_second: Fx) -> Fx {
        Fx::from_bits(shift_rounded(per_second.wide() * self.tick_length, 32) as i32)
    }

    /// How far a velocity goes in one tick.
    #[inline]
    pub fn travel(self, velocity: Vec2) -> Vec2 {
        Vec2::new(self.per_tick(velocity.x), self.per_tick(velocity.y))
    }

    /// The velocity that goes this far in one tick.
    #[inline]
    pub fn velocity(self, travel: Vec2) -> Vec2 {
        travel * self.rate as i32
    }
}

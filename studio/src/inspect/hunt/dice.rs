//! The search's own random numbers, which never touch the simulation's.

/// SplitMix64.
pub(super) struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.0)
    }

    /// From 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.roll() >> 32) * u64::from(bound)) >> 32) as u32
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.below(N as u32) as usize]
    }

    /// An index, with a chance in proportion to its weight, given the weights' running totals.
    pub fn weighted(&mut self, totals: &[f64]) -> usize {
        let fraction = (self.roll() >> 11) as f64 / (1_u64 << 53) as f64;
        let mark = fraction * totals.last().copied().unwrap_or(0.0);
        totals.partition_point(|total| *total <= mark).min(totals.len().saturating_sub(1))
    }
}

fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// One number that stands for several, in their order.
pub(super) fn key<const N: usize>(parts: [u64; N]) -> u64 {
    parts
        .into_iter()
        .fold(N as u64, |key, part| scramble(key.wrapping_mul(31) ^ scramble(part.wrapping_add(1))))
}

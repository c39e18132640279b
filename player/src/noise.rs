//! Cosmetic randomness: a function of its seed alone, so that the same moment always looks and sounds the same.

pub(crate) struct Noise(u64);

impl Noise {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Self(seed).bits() ^ stream.wrapping_mul(0xd6e8_feb8_6659_fd93))
    }

    /// SplitMix64.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 40) as f32 / (1 << 24) as f32)
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.bits().checked_rem(choices.len() as u64)? as usize)
    }
}

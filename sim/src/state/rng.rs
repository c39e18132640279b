//! The simulation's one source of randomness.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Fx;

/// ChaCha8, keyed by the run's seed. Ranges are sampled here, so no other crate can change them.
#[derive(Clone, Debug)]
pub struct Rng {
    place: Place,
    stream: ChaCha8Rng,
}

/// All that is needed to make the stream again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Place {
    seed_high: u32,
    seed_low: u32,
    draws: u64,
}

impl Rng {
    /// The start of the stream for a seed.
    pub fn new(seed: u64) -> Self {
        Self::at(Place { seed_high: (seed >> 32) as u32, seed_low: seed as u32, draws: 0 })
    }

    fn at(place: Place) -> Self {
        let mut key = [0; 32];
        key[..4].copy_from_slice(&place.seed_low.to_le_bytes());
        key[4..8].copy_from_slice(&place.seed_high.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_word_pos(place.draws.into());
        Self { place, stream }
    }

    /// The seed that it started from.
    pub fn seed(&self) -> u64 {
        u64::from(self.place.seed_high) << 32 | u64::from(self.place.seed_low)
    }

    /// One draw.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        self.place.draws = self.place.draws.wrapping_add(1);
        self.stream.next_u32()
    }

    /// From 0 to just below `bound`, in one draw; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// From `-reach` to `reach`. With no reach, it draws nothing.
    #[inline]
    pub fn spread(&mut self, reach: Fx) -> Fx {
        if reach <= Fx::ZERO {
            return Fx::ZERO;
        }
        Fx::from_wide(i64::from(self.below(reach.to_bits() as u32 * 2 + 1)) - reach.wide())
    }
}

impl Default for Rng {
    fn default() -> Self {
        Self::new(0)
    }
}

impl PartialEq for Rng {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl Serialize for Rng {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.place.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Rng {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Place::deserialize(from).map(Self::at)
    }
}

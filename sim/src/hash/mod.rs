//! The state hash, which covers every field, and the outcome hash, which covers what a player
//! would notice.

mod bytes;
mod outcome;

use serde::Serialize;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::{State, choice};
pub(crate) use bytes::Buffer;

#[cfg(target_endian = "big")]
compile_error!("projectiles are hashed as little-endian bytes");

choice! {
    /// The parts of the state, each with a hash of its own.
    pub enum Subsystem {
        Players = "players",
        Enemies = "enemies",
        Projectiles = "projectiles",
        Pickups = "pickups",
        Hazards = "hazards",
        Platforms = "platforms",
        Triggers = "triggers",
        Squads = "squads",
        Camera = "camera",
        Level = "level",
        Music = "music",
        Input = "input",
        Rng = "rng",
        Scripts = "scripts",
        Effects = "effects",
    }
}

/// The hashes of one state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hashes {
    pub state: u64,
    pub outcome: u64,
    /// In the order of [`Subsystem::ALL`].
    pub subsystems: [u64; Subsystem::COUNT],
}

impl Hashes {
    pub fn of(state: &State) -> Self {
        Self::with_buffer(state, &mut Buffer::default())
    }

    pub(crate) fn with_buffer(state: &State, buffer: &mut Buffer) -> Self {
        // With no `..` here, a new part of the state does not compile until it is hashed.
        let State {
            tick,
            next_id,
            players,
            enemies,
            projectiles,
            pickups,
            hazards,
            platforms,
            triggers,
            squads,
            camera,
            level,
            music,
            input,
            rng,
            scripts,
            effects,
        } = state;
        let subsystems = [
            buffer.hash(players),
            buffer.hash(enemies),
            // `Pod` proves that these bytes are all of the fields, with no padding.
            xxh3_64(bytemuck::cast_slice(projectiles)),
            buffer.hash(pickups),
            buffer.hash(hazards),
            buffer.hash(platforms),
            buffer.hash(triggers),
            buffer.hash(squads),
            buffer.hash(camera),
            buffer.hash(&(level, next_id)),
            buffer.hash(music),
            buffer.hash(input),
            buffer.hash(rng),
            buffer.hash(scripts),
            buffer.hash(effects),
        ];
        let whole = xxh3_64_with_seed(bytemuck::cast_slice(&subsystems), (*tick).into());
        Self { state: whole, outcome: outcome::hash(state), subsystems }
    }
}

/// A hash of any value that is the same on every machine.
pub(crate) fn of(value: &impl Serialize) -> u64 {
    Buffer::default().hash(value)
}

/// Noise for cosmetic choices.
pub(crate) fn scramble(first: u32, second: u32) -> u32 {
    xxh3_64(&(u64::from(first) << 32 | u64::from(second)).to_le_bytes()) as u32
}

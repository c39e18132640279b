//! The state hash, which covers every field, and the outcome hash, which covers what a player
//! would notice.

mod bytes;
mod outcome;

use serde::Serialize;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::{State, choice};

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
pub struct Hashes {
    pub state: u64,
    pub outcome: u64,
    /// In the order of [`Subsystem::ALL`].
    pub subsystems: [u64; Subsystem::COUNT],
}

impl Hashes {
    pub fn of(state: &State) -> Self {
        Self::with_buffer(state, &mut Vec::new())
    }

    pub(crate) fn with_buffer(state: &State, buffer: &mut Vec<u8>) -> Self {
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
            through(buffer, players),
            through(buffer, enemies),
            // `Pod` proves that these bytes are all of the fields, with no padding.
            xxh3_64(bytemuck::cast_slice(projectiles)),
            through(buffer, pickups),
            through(buffer, hazards),
            through(buffer, platforms),
            through(buffer, triggers),
            through(buffer, squads),
            through(buffer, camera),
            through(buffer, &(level, next_id)),
            through(buffer, music),
            through(buffer, input),
            through(buffer, rng),
            through(buffer, scripts),
            through(buffer, effects),
        ];
        let whole = xxh3_64_with_seed(bytemuck::cast_slice(&subsystems), (*tick).into());
        Self { state: whole, outcome: outcome::hash(state), subsystems }
    }
}

fn through(buffer: &mut Vec<u8>, value: &impl Serialize) -> u64 {
    buffer.clear();
    bytes::write(value, buffer);
    xxh3_64(buffer)
}

/// A hash of any value that is the same on every machine.
pub(crate) fn of(value: &impl Serialize) -> u64 {
    through(&mut Vec::new(), value)
}

/// Noise for cosmetic choices.
pub(crate) fn scramble(first: u32, second: u32) -> u32 {
    xxh3_64(&(u64::from(first) << 32 | u64::from(second)).to_le_bytes()) as u32
}

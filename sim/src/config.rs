//! How a run begins.

use serde::{Deserialize, Serialize};

use crate::Vec2;
use crate::math::Clock;

/// What a host chooses for one run. The default is a new game for one player.
///
/// It may gain fields, so build it with `..Config::default()`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Config {
    /// In place of the game's own.
    pub tick_rate: Option<u32>,
    /// In place of the first level.
    pub level: Option<String>,
    /// In place of the level's start.
    pub start: Option<Vec2>,
    /// The id of a respawn point to start at, if there is no `start`.
    pub respawn_point: Option<String>,
    /// How many players are there at tick 0.
    pub players: u8,
    /// Weapons in place of the hero's own. One named twice is upgraded, and the last is in hand.
    pub loadout: Vec<String>,
    /// The first player's score.
    pub score: i32,
    /// In place of the hero's own lives.
    pub lives: Option<i32>,
    /// The phase that bosses start in, from 0.
    pub boss_phase: u8,
    /// Whether nothing hurts the players. A pit puts them back at no cost.
    pub invincible: bool,
    /// Like `#[non_exhaustive]`, which would also forbid `..Config::default()`.
    #[doc(hidden)]
    #[serde(skip)]
    pub _more: (),
}

impl Default for Config {
    fn default() -> Self {
        Self {
            tick_rate: None,
            level: None,
            start: None,
            respawn_point: None,
            players: 1,
            loadout: Vec::new(),
            score: 0,
            lives: None,
            boss_phase: 0,
            invincible: false,
            _more: (),
        }
    }
}

/// Why a simulation can't start, or go on from a state.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error("the tick rate must be from {least} to {most}, and is {0}", least = Clock::MIN_RATE, most = Clock::MAX_RATE)]
    TickRate(u32),
    #[error("there can be {most} players at most, not {0}", most = crate::MAX_PLAYERS)]
    Players(u8),
    #[error("no {kind} is called \"{name}\" (there {})", list(known))]
    Unknown { kind: &'static str, name: String, known: Vec<String> },
    #[error("the state is not one that a run can be in: {0}")]
    State(String),
}

fn list(known: &[String]) -> String {
    match known {
        [] => "are none".to_owned(),
        [one] => format!("is only {one}"),
        _ => format!("are {}", known.join(", ")),
    }
}

impl StartError {
    pub(crate) fn unknown<'a>(
        kind: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        Self::Unknown { kind, name: name.to_owned(), known: known.map(str::to_owned).collect() }
    }
}

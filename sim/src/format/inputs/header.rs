//! The lines of an `.inputs` file that say how its run starts.

use super::words::Words;
use super::{Inputs, InputsError};
use crate::format::literal;
use crate::math::Clock;
use crate::{Config, MAX_PLAYERS, Value};

pub(super) const KEYS: [&str; 11] = [
    "level",
    "seed",
    "start",
    "tick_rate",
    "players",
    "respawn_point",
    "weapon",
    "score",
    "lives",
    "boss_phase",
    "invincible",
];

/// Reads the rest of a line that starts with one of the [`KEYS`].
pub(super) fn read(
    key: &str,
    words: &mut Words<'_>,
    inputs: &mut Inputs,
) -> Result<(), InputsError> {
    let config = &mut inputs.config;
    match key {
        "level" => config.level = Some(words.name("the name of a level")?),
        "seed" => inputs.seed = Some(words.whole("a seed", 0..=u64::MAX)?),
        "start" => config.start = Some(words.pair("start 64,120")?),
        "tick_rate" => {
            config.tick_rate = Some(words.whole("a tick rate", Clock::MIN_RATE..=Clock::MAX_RATE)?)
        }
        "players" => config.players = words.whole("a number of players", 0..=MAX_PLAYERS)?,
        "respawn_point" => config.respawn_point = Some(words.name("the id of a respawn point")?),
        "weapon" => config.loadout.push(words.name("the id of a weapon")?),
        "score" => config.score = words.whole("a score", i32::MIN..=i32::MAX)?,
        "lives" => config.lives = Some(words.whole("a number of lives", i32::MIN..=i32::MAX)?),
        "boss_phase" => config.boss_phase = words.whole("a phase", 0..=u8::MAX)?,
        _ => config.invincible = true,
    }
    words.finish()
}

/// The lines for all that differs from a new game.
pub(super) fn write(config: &Config, seed: u64) -> Vec<String> {
    // With no `..` here, a new setting does not compile until it has a line.
    let Config {
        tick_rate,
        level,
        start,
        respawn_point,
        players,
        loadout,
        score,
        lives,
        boss_phase,
        invincible,
        _more: (),
    } = config;
    let name =
        |name: &String| match name.chars().all(|it| it.is_alphanumeric() || "_-./".contains(it)) {
            true => name.clone(),
            false => literal::write(&Value::Text(name.clone())),
        };
    let lines = [
        level.as_ref().map(|level| format!("level {}", name(level))),
        Some(format!("seed {seed}")),
        start.map(|start| format!("start {},{}", start.x, start.y)),
        tick_rate.map(|rate| format!("tick_rate {rate}")),
        (*players != 1).then(|| format!("players {players}")),
        respawn_point.as_ref().map(|point| format!("respawn_point {}", name(point))),
        (*score != 0).then(|| format!("score {score}")),
        lives.map(|lives| format!("lives {lives}")),
        (*boss_phase != 0).then(|| format!("boss_phase {boss_phase}")),
        invincible.then(|| "invincible".to_owned()),
    ];
    lines
        .into_iter()
        .flatten()
        .chain(loadout.iter().map(|id| format!("weapon {}", name(id))))
        .collect()
}

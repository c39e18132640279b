//! The part of a save that outlives an update of the game.

use std::time::{SystemTime, UNIX_EPOCH};

use backtick_sim::format::Save;
use backtick_sim::state::Status;
use backtick_sim::{Config, Definitions, Name, Simulation, Value};

/// Milliseconds since 1970.
pub(super) fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

/// Where a playthrough has got to, by text ids alone.
#[derive(Clone)]
pub(super) struct Progress {
    level: String,
    respawn_point: String,
    loadout: Vec<String>,
    lives: i32,
    pub score: i32,
    /// When it began, which is also its seed.
    pub playthrough: i64,
    pub saved_at: i64,
}

impl Progress {
    /// None if there is nothing to go on from.
    pub fn of(simulation: &Simulation, playthrough: i64) -> Option<Self> {
        let state = simulation.state();
        let text = |name: Name| simulation.definitions().text(name).unwrap_or_default().to_owned();
        let (level, respawn_point) = match state.level.status {
            Status::Playing => (state.level.name, state.level.respawn_point),
            Status::Complete if state.level.next.is_some() => (state.level.next, Name::NONE),
            _ => return None,
        };
        let player = state.players.iter().find(|player| player.lives > 0)?;
        let mut weapons: Vec<_> = player.weapons.iter().collect();
        weapons.sort_by_key(|weapon| weapon.slot == player.slot);
        let levels = &simulation.definitions().levels;
        let hero = |level: Name| levels.get(level).map(|level| &level.hero);
        // Another hero starts with weapons of its own.
        weapons.retain(|_| hero(level) == hero(state.level.name));
        Some(Self {
            level: text(level),
            respawn_point: text(respawn_point),
            loadout: weapons
                .iter()
                .flat_map(|weapon| vec![text(weapon.definition); weapon.level.into()])
                .collect(),
            lives: player.lives,
            score: state.score(),
            playthrough,
            saved_at: now(),
        })
    }

    /// Starts from here, with whatever of it `definitions` still have.
    pub fn config(&self, definitions: &Definitions) -> Config {
        let level = definitions.levels.find(&self.level);
        let has_point = level.is_some_and(|level| {
            level.respawns.iter().any(|point| point.id.as_str() == self.respawn_point)
        });
        Config {
            level: level.map(|_| self.level.clone()),
            respawn_point: has_point.then(|| self.respawn_point.clone()),
            loadout: self
                .loadout
                .iter()
                .filter(|id| definitions.weapons.find(id).is_some())
                .cloned()
                .collect(),
            score: self.score,
            lives: Some(self.lives.max(1)),
            ..Config::default()
        }
    }

    pub fn level_title(&self, definitions: &Definitions) -> String {
        level_title(definitions, &self.level)
    }

    pub fn to_value(&self) -> Value {
        let text = |text: &String| Value::Text(text.clone());
        Value::table([
            ("level", text(&self.level)),
            ("respawn_point", text(&self.respawn_point)),
            ("loadout", Value::List(self.loadout.iter().map(text).collect())),
            ("lives", Value::Int(self.lives.into())),
            ("score", Value::Int(self.score.into())),
            ("playthrough", Value::Int(self.playthrough)),
        ])
    }

    pub fn read(save: &Save) -> Self {
        let text =
            |value: Option<&Value>| value.and_then(Value::as_str).unwrap_or_default().to_owned();
        let number =
            |table: &Value, key: &str| table.get(key).and_then(Value::as_int).unwrap_or_default();
        let progress = &save.progress;
        Self {
            level: text(progress.get("level")),
            respawn_point: text(progress.get("respawn_point")),
            loadout: progress
                .get("loadout")
                .into_iter()
                .flat_map(Value::items)
                .map(Some)
                .map(text)
                .collect(),
            lives: number(progress, "lives").try_into().unwrap_or(1),
            score: number(progress, "score").try_into().unwrap_or(0),
            playthrough: number(progress, "playthrough"),
            saved_at: number(&save.details, "saved_at"),
        }
    }
}

pub(super) fn level_title(definitions: &Definitions, id: &str) -> String {
    let title = definitions.levels.find(id).map(|level| level.name.as_str());
    title.filter(|title| !title.is_empty()).unwrap_or(id).to_owned()
}

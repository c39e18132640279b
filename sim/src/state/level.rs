//! Progress through the present level, and the camera.

use serde::{Deserialize, Serialize};

use crate::definitions::{CameraMode, Material};
use crate::{Cause, Fx, Name, Rect, Vec2, choice};

choice! {
    /// How the present level stands.
    pub enum Status {
        /// The level is under way.
        Playing = "playing",
        /// The level is finished, and the next, or the ending, is about to come.
        Complete = "complete",
        /// No player has a life left, or a rule said so.
        GameOver = "game_over",
        /// The last level is finished.
        Won = "won",
    }
}

/// The present level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Level {
    pub name: Name,
    pub status: Status,
    /// Ticks of play since it started, without hit-stops.
    pub time: u32,
    /// Until the next level, or until the players may continue.
    pub pause_ticks: u32,
    /// Where a finished level leads.
    pub next: Name,
    pub hit_stop_ticks: u32,
    /// How many are left.
    pub continues: u32,
    /// The id of the last respawn point reached; none for the start.
    pub respawn_point: Name,
    pub respawn_at: Vec2,
    /// A line of text to show.
    pub message: Name,
    pub message_ticks: u32,
    /// From the run's config.
    pub invincible: bool,
    /// From the run's config.
    pub boss_phase: u8,
    /// The tiles that are not as the level has them, row by row.
    pub tiles: Vec<TileChange>,
    pub spawners: Vec<Spawner>,
    /// The waves that are under way.
    pub waves: Vec<Wave>,
    /// The encounters that are under way.
    pub encounters: Vec<Encounter>,
    /// How often each rule's event has happened.
    pub rules: Vec<u32>,
    /// The rules that are waiting between two steps.
    pub sequences: Vec<Sequence>,
}

impl Level {
    /// How a tile differs from the level's own, if it does.
    pub fn tile_change(&self, x: i32, y: i32) -> Option<&TileChange> {
        self.find_tile(x, y).ok().map(|at| &self.tiles[at])
    }

    pub(crate) fn find_tile(&self, x: i32, y: i32) -> Result<usize, usize> {
        self.tiles.binary_search_by_key(&(y, x), |tile| (tile.y, tile.x))
    }
}

/// A tile that is damaged, destroyed or replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TileChange {
    pub x: i32,
    pub y: i32,
    pub material: Material,
    /// Above 0, it is only damaged and still looks as it did.
    pub health: u16,
}

/// How far one of the level's spawners has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Spawner {
    pub name: Name,
    pub active: bool,
    pub wait_ticks: u32,
    pub made: u32,
}

/// A wave that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Wave {
    pub name: Name,
    /// Ticks since it started.
    pub age: u32,
}

/// An encounter that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Encounter {
    pub name: Name,
    /// How many of its waves have started.
    pub started: u32,
    pub pause_ticks: u32,
}

/// A rule that is waiting between two steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Sequence {
    /// The rule's place in the level's list.
    pub rule: u16,
    /// The step that it is waiting to do.
    pub step: u16,
    pub wait_ticks: u32,
}

/// The one view that all players share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Camera {
    /// Its top left corner.
    pub position: Vec2,
    pub size: Vec2,
    pub mode: CameraMode,
    /// While it scrolls.
    pub velocity: Vec2,
    /// How far it moved in the last tick.
    pub moved: Vec2,
    /// The velocity that it is easing to.
    pub goal: Vec2,
    /// How fast it eases, in pixels a second each second.
    pub easing: Fx,
    /// Whether a rule set it scrolling, whatever the zone.
    pub scripted: bool,
    /// The camera zone that it is locked to.
    pub lock: Name,
    /// What locked it.
    pub locked_by: Cause,
    /// Counts its jumps, round and round.
    pub cuts: u8,
}

impl Camera {
    /// The part of the level that it shows.
    #[inline]
    pub fn view(&self) -> Rect {
        Rect::new(self.position, self.size)
    }
}

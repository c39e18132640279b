//! What a player can set, and the scores that they have reached.

use serde::{Deserialize, Serialize};

use crate::audio::Volumes;
use crate::input::Bindings;

const KEPT_SCORES: usize = 8;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub fullscreen: bool,
    /// Turns off screen shake and full-screen flashes.
    pub calm: bool,
    pub volumes: Volumes,
    pub controls: Bindings,
}

/// One row of the options.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Fullscreen,
    Shake,
    Volume,
    Music,
    Effects,
    MouseAim,
    DeadZone,
}

impl Setting {
    pub const ALL: [(Self, &str); 7] = [
        (Self::Fullscreen, "Fullscreen"),
        (Self::Shake, "Shake and flashes"),
        (Self::Volume, "Volume"),
        (Self::Music, "Music"),
        (Self::Effects, "Sounds"),
        (Self::MouseAim, "Mouse aim"),
        (Self::DeadZone, "Stick dead zone"),
    ];
}

impl Settings {
    pub fn text(&self, setting: Setting) -> String {
        let switch = |on: bool| if on { "On" } else { "Off" }.to_owned();
        let percent = |share: f32| format!("{:.0}%", share * 100.0);
        match setting {
            Setting::Fullscreen => switch(self.fullscreen),
            Setting::Shake => switch(!self.calm),
            Setting::MouseAim => switch(self.controls.mouse_aim),
            Setting::Volume => percent(self.volumes.master),
            Setting::Music => percent(self.volumes.music),
            Setting::Effects => percent(self.volumes.effects),
            Setting::DeadZone => percent(self.controls.dead_zone),
        }
    }

    /// Moves a setting one notch down (-1) or up (1). With 0 it goes up, and from the top to the bottom.
    pub fn adjust(&mut self, setting: Setting, direction: i8) {
        let slide = |share: &mut f32, notch: f32, most: f32| {
            let step = if direction == 0 { 1.0 } else { f32::from(direction) };
            let moved = (((*share / notch).round() + step) * notch).clamp(0.0, most);
            *share = if direction == 0 && *share >= most { 0.0 } else { moved };
        };
        match setting {
            Setting::Fullscreen => self.fullscreen ^= true,
            Setting::Shake => self.calm ^= true,
            Setting::MouseAim => self.controls.mouse_aim ^= true,
            Setting::Volume => slide(&mut self.volumes.master, 0.1, 1.0),
            Setting::Music => slide(&mut self.volumes.music, 0.1, 1.0),
            Setting::Effects => slide(&mut self.volumes.effects, 0.1, 1.0),
            Setting::DeadZone => slide(&mut self.controls.dead_zone, 0.05, 0.6),
        }
    }
}

/// The best scores, highest first.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Scores {
    pub scores: Vec<Score>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Score {
    pub score: i64,
    /// The title of the level that was reached.
    pub level: String,
    /// Tells playthroughs apart, so that each has one line however often it is saved and loaded.
    pub playthrough: i64,
}

impl Scores {
    /// Tells whether the list changed.
    pub fn add(&mut self, new: Score) -> bool {
        let is_same = |old: &Score| old.playthrough == new.playthrough;
        if new.score <= 0 || self.scores.iter().any(|old| is_same(old) && old.score >= new.score) {
            return false;
        }
        self.scores.retain(|old| !is_same(old));
        let place = self.scores.partition_point(|old| old.score >= new.score);
        self.scores.insert(place, new);
        self.scores.truncate(KEPT_SCORES);
        place < KEPT_SCORES
    }
}

//! What every panel may read during a frame.

use std::cell::{Cell, RefCell};

use backtick_player::audio::Audio;
use backtick_sim::format::Run;
use backtick_sim::reflect::Path;
use backtick_sim::{Simulation, Tick};
use eframe::egui::Pos2;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::command::Entry;
use super::preferences::Preferences;
use super::session::{Mode, Session};
use super::{Folders, Jobs, OpenProject, Settings, TimeAxis, widgets};
use crate::timeline::{Tape, Timeline};

/// The studio as it is now. Panels read this, and answer with [`super::Commands`].
pub struct View<'a> {
    /// The moment on show. While a seek is under way it is still the old one.
    pub simulation: &'a Simulation,
    /// How far the picture is between the last tick and that one.
    pub alpha: f32,
    pub timeline: &'a Timeline,
    /// The open branch. A job takes a clone.
    pub tape: &'a Tape,
    pub project: &'a OpenProject,
    /// An entity, such as `enemies[17]`, or another part of the state.
    pub selection: Option<&'a Path>,
    pub axis: &'a TimeAxis,
    pub jobs: &'a Jobs,
    /// For previews of sounds and music.
    pub audio: &'a RefCell<Audio>,
    pub folders: &'a Folders,
    pub settings: &'a Settings,
    /// The one list of commands.
    pub entries: &'a [Entry],
    /// Whether the editor has the keyboard.
    pub editing: bool,
    pub(super) session: &'a Session,
    pub(super) preferences: &'a Preferences,
    /// Where the pointer is in the world, which the viewport tells the controls.
    pub(super) aim: &'a Cell<Option<Pos2>>,
}

impl View<'_> {
    /// The tick that the user asked for, which the picture may not have reached yet.
    pub fn playhead(&self) -> Tick {
        self.session.playhead()
    }

    pub fn last_tick(&self) -> Tick {
        self.run().last_tick()
    }

    /// The open branch's inputs and hashes.
    pub fn run(&self) -> &Run {
        self.tape.run()
    }

    /// A number that changes whenever [`Self::simulation`] does.
    pub fn moment(&self) -> u64 {
        self.session.moment()
    }

    /// Whether [`Self::simulation`] has yet to catch up with the playhead.
    pub fn is_stale(&self) -> bool {
        self.session.is_stale()
    }

    /// Whether the playhead moves by itself, in either direction.
    pub fn is_playing(&self) -> bool {
        self.session.mode() != Mode::Paused
    }

    pub fn is_recording(&self) -> bool {
        self.session.mode() == Mode::Recording
    }

    /// What [`Self::remember`] last stored under `key`, in this start of the studio or an earlier one.
    pub fn recall<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.preferences.recall(key)
    }

    pub fn remember(&self, key: &str, value: &impl Serialize) {
        self.preferences.remember(key, value);
    }

    /// The project and the run, by name.
    pub(super) fn title(&self) -> String {
        let project = self.project.root.as_deref().map_or("Demo".to_owned(), widgets::file_name);
        format!("{project} · {}", self.session.name())
    }
}

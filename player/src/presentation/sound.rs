//! Sound effects, buses and music tracks.

use std::collections::BTreeMap;

use backtick_sim::{Fx, record};

use super::FILES;

record! {
    /// A sound effect.
    pub struct Cue {
        /// OGG or WAV variants, of which the request's seed picks one.
        files: Vec<String> = Vec::new(), [refers(FILES), required];
        /// Of the amplitude.
        volume: Fx = Fx::ONE, [unit("×"), range(0, 10)];
        /// The speed at which it plays.
        pitch: Fx = Fx::ONE, [unit("×"), range(0, 10)];
        /// How far the seed moves the pitch either way.
        pitch_spread: Fx = Fx::ZERO, [range(0, 1)];
        /// The bus that it plays on, in place of the request's.
        bus: String = String::new(), [refers("buses")];
        /// In place of the request's. A sound never takes the voice of one with a higher priority.
        priority: Option<i32> = None;
        /// How many of it play at once.
        voices: u32 = 4, [range(1, 64)];
        /// Whether it is panned, and quieter off screen.
        positional: bool = true;
    }

    /// A group of sounds. The one called `music` sets the volume of all tracks.
    pub struct Bus {
        /// Of the amplitude.
        volume: Fx = Fx::ONE, [unit("×"), range(0, 10)];
        /// How many sounds play on it at once.
        voices: u32 = 24, [range(1, 128)];
    }

    /// A piece of music.
    pub struct Track {
        /// Played once, first.
        intro: String = String::new(), [refers(FILES)];
        /// Repeated with no gap.
        r#loop: String = String::new(), [refers(FILES)];
        /// Played once, as it makes way for the next.
        outro: String = String::new(), [refers(FILES)];
        /// Of the amplitude.
        volume: Fx = Fx::ONE, [unit("×"), range(0, 10)];
        /// Parts that stay in step with it, and fade in and out by name.
        layers: BTreeMap<String, Layer> = BTreeMap::new();
    }

    /// A part of a track, in files as long as the track's.
    pub struct Layer {
        /// With the track's intro.
        intro: String = String::new(), [refers(FILES)];
        /// With the track's loop.
        r#loop: String = String::new(), [refers(FILES)];
        /// With the track's outro.
        outro: String = String::new(), [refers(FILES)];
        /// Of the amplitude.
        volume: Fx = Fx::ONE, [unit("×"), range(0, 10)];
        /// Whether it is heard until told otherwise.
        on: bool = false;
    }
}

impl Track {
    /// Intro, loop and outro; empty where it has none.
    pub(crate) fn files(&self) -> [&str; 3] {
        [&self.intro, &self.r#loop, &self.outro]
    }
}

impl Layer {
    pub(crate) fn files(&self) -> [&str; 3] {
        [&self.intro, &self.r#loop, &self.outro]
    }
}

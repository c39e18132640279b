//! Sound effects and music, on a device or into a file.

mod director;
mod envelope;
mod library;
mod limiter;
mod mixer;
mod offline;
mod performer;
mod score;
mod voices;

use std::time::Instant;

use backtick_sim::{EntityId, Simulation, SoundRequest};
use kira::{AudioManager, DefaultBackend};
use serde::{Deserialize, Serialize};

use director::{Change, Cueing, direct};
pub use envelope::Envelope;
use library::Library;
use mixer::Mixer;
pub use offline::Offline;
pub use score::{Lengths, Play, Score, Segment, Waiting};
use voices::Call;
pub use voices::{Reason, Voice, Voices};

use crate::Assets;

/// How long a preview plays the first track before it changes to the second.
const LEAD_IN_SECONDS: f64 = 3.0;

/// Factors on the amplitude, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 1.0, effects: 1.0 }
    }
}

/// The speakers. With no device it does everything but make a sound.
pub struct Audio {
    output: Option<(AudioManager<DefaultBackend>, Mixer)>,
    volumes: Volumes,
    voices: Voices,
    /// Sounds that belong to no run, such as a menu's, and how many there have been.
    loose_voices: (Voices, u32),
    /// Whether music that belongs to no run is playing.
    is_previewing: bool,
    opened: Instant,
}

impl Audio {
    pub fn open() -> Self {
        // Having no sound card is no error, but ALSA would print a page about it.
        #[cfg(target_os = "linux")]
        drop(alsa::Output::local_error_handler());
        Self { output: Mixer::open(Default::default(), Library::threaded()), ..Self::silent() }
    }

    pub fn silent() -> Self {
        let (volumes, voices) = Default::default();
        Self {
            output: None,
            volumes,
            voices,
            loose_voices: (Voices::apart(), 0),
            is_previewing: false,
            opened: Instant::now(),
        }
    }

    pub fn has_device(&self) -> bool {
        self.output.is_some()
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) != volumes {
            self.output.iter_mut().for_each(|(_, mixer)| mixer.set_volumes(volumes));
        }
    }

    /// Plays the sounds of a step. Call it only for steps that are played at about their own speed.
    pub fn hear(&mut self, assets: &Assets, simulation: &Simulation, requests: &[SoundRequest]) {
        let starts = self.voices.hear(assets, simulation, requests);
        if let Some((_, mixer)) = &mut self.output {
            starts.iter().for_each(|start| mixer.start(assets, start));
        }
    }

    /// Keeps the music at the moment on show. Call it every frame; unless `in_time`, the run's music is silent.
    pub fn follow(&mut self, assets: &Assets, simulation: &Simulation, alpha: f32, in_time: bool) {
        self.is_previewing &= !in_time;
        if let Some((_, mixer)) = self.output.as_mut().filter(|_| !self.is_previewing) {
            let seconds = (f64::from(simulation.tick()) + f64::from(alpha))
                / f64::from(simulation.tick_rate());
            if in_time {
                mixer.perform(assets, &Score::of(assets, simulation), seconds)
            } else {
                mixer.hush()
            }
        }
    }

    /// Plays a sound that belongs to no run.
    pub(crate) fn preview_cue(&mut self, assets: &Assets, cue: &str) {
        let (voices, count) = &mut self.loose_voices;
        *count = count.wrapping_add(1);
        let (seconds, seed) = (self.opened.elapsed().as_secs_f64(), u64::from(*count));
        voices.expire(seconds);
        let call = Call {
            cue,
            bus: "ui",
            priority: 0,
            source: EntityId::NONE,
            tick: *count,
            seconds,
            seed,
            place: None,
        };
        if let Some((start, (_, mixer))) = voices.admit(assets, &call).zip(self.output.as_mut()) {
            mixer.start(assets, &start);
        }
    }

    /// Plays a little of `from` and then its change to `to`, until it is stopped or a run is played.
    pub fn preview_music(
        &mut self,
        assets: &Assets,
        from: Option<&str>,
        to: &str,
        fade_out: f64,
        fade_in: f64,
    ) {
        let first = from.map(|from| Cueing {
            time: 0.0,
            change: Change::Replace(from),
            fade_out: 0.0,
            fade_in: 0.0,
        });
        let time = first.map_or(0.0, |_| LEAD_IN_SECONDS);
        let requests: Vec<_> = first
            .into_iter()
            .chain([Cueing { time, change: Change::Replace(to), fade_out, fade_in }])
            .collect();
        let score = direct(&requests, assets, time);
        self.output.iter_mut().for_each(|(_, mixer)| mixer.perform(assets, &score, 0.0));
        self.is_previewing = true;
    }

    pub fn stop_preview(&mut self) {
        if std::mem::take(&mut self.is_previewing) {
            self.output.iter().for_each(|(_, mixer)| mixer.hush());
        }
    }
}

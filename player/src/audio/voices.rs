//! Decides which sounds get a voice: caps for each cue and each bus, and stealing by priority.

use std::collections::VecDeque;
use std::fmt;

use backtick_sim::{EntityId, Simulation, SoundRequest, Tick};
use eframe::egui::{Pos2, Rect};

use crate::Assets;
use crate::noise::Noise;
use crate::view::{point, rect};

const REMEMBERED_DROPS: usize = 64;
/// How far to one side a sound at the edge of the screen is.
const EDGE_PAN: f32 = 0.6;

/// A sound that is playing, or that was asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Voice {
    pub cue: String,
    pub bus: String,
    pub priority: i32,
    pub source: EntityId,
    pub tick: Tick,
    id: u64,
    ends: f64,
}

/// Why a sound was not heard, or was cut short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    NoSuchCue,
    OutOfEarshot,
    /// The same cue began on this tick, and twice would only be louder.
    Doubled,
    /// Every voice of its cue has a higher priority.
    CueIsFull,
    BusIsFull,
    /// A sound with this cue took its voice.
    StolenBy(String),
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoSuchCue => "no such sound",
            Self::OutOfEarshot => "too far off screen",
            Self::Doubled => "already began this tick",
            Self::CueIsFull => "cue full, of higher priority",
            Self::BusIsFull => "bus full, of higher priority",
            Self::StolenBy(cue) => return write!(formatter, "stolen by {cue}"),
        })
    }
}

/// What the mixer is to do for a sound that got a voice.
pub(super) struct Start {
    pub voice: u64,
    pub steals: Option<u64>,
    pub file: String,
    pub gain: f32,
    pub pitch: f64,
    pub pan: f32,
}

/// A request, as the pool sees it.
pub(super) struct Call<'a> {
    pub cue: &'a str,
    pub bus: &'a str,
    pub priority: i32,
    pub source: EntityId,
    pub tick: Tick,
    pub seconds: f64,
    pub seed: u64,
    /// Where it is, and the camera.
    pub place: Option<(Pos2, Rect)>,
}

/// The pool of voices. It keeps the run's time, so what it holds depends only on the run.
#[derive(Clone, Debug, Default)]
pub struct Voices {
    /// Oldest first.
    playing: Vec<Voice>,
    dropped: VecDeque<(Voice, Reason)>,
    tick: Tick,
    next_id: u64,
}

impl Voices {
    /// A pool whose voices can't be mistaken for those of the default one.
    pub(super) fn apart() -> Self {
        Self { next_id: 1 << 63, ..Self::default() }
    }

    /// Takes the sounds of the step that `simulation` has just made.
    pub fn follow(&mut self, assets: &Assets, simulation: &Simulation) {
        self.hear(assets, simulation, &simulation.result().sounds);
    }

    pub fn playing(&self) -> &[Voice] {
        &self.playing
    }

    /// The latest sounds to be dropped or stolen, newest first.
    pub fn dropped(&self) -> impl Iterator<Item = &(Voice, Reason)> {
        self.dropped.iter().rev()
    }

    pub(super) fn hear(
        &mut self,
        assets: &Assets,
        simulation: &Simulation,
        requests: &[SoundRequest],
    ) -> Vec<Start> {
        let (tick, camera) = (simulation.tick(), rect(simulation.state().camera.view()));
        if tick <= std::mem::replace(&mut self.tick, tick) {
            self.playing.clear();
            self.dropped.clear();
        }
        let seconds = f64::from(tick) / f64::from(simulation.tick_rate());
        self.expire(seconds);
        let call = |request: &SoundRequest| Call {
            cue: simulation.definitions().text(request.cue).unwrap_or_default(),
            bus: request.bus.name(),
            priority: request.priority.into(),
            source: request.source,
            tick,
            seconds,
            seed: request.seed.into(),
            place: request.position.map(|position| (point(position), camera)),
        };
        requests.iter().filter_map(|request| self.admit(assets, &call(request))).collect()
    }

    pub(super) fn expire(&mut self, seconds: f64) {
        self.playing.retain(|voice| voice.ends > seconds);
    }

    pub(super) fn admit(&mut self, assets: &Assets, call: &Call<'_>) -> Option<Start> {
        let cue = assets.presentation().sounds.get(call.cue);
        self.next_id += 1;
        let mut voice = Voice {
            cue: call.cue.to_owned(),
            bus: cue
                .map(|cue| cue.bus.as_str())
                .filter(|bus| !bus.is_empty())
                .unwrap_or(call.bus)
                .to_owned(),
            priority: cue.and_then(|cue| cue.priority).unwrap_or(call.priority),
            source: call.source,
            tick: call.tick,
            id: self.next_id,
            ends: call.seconds,
        };
        match self.start(assets, call, &mut voice) {
            Ok(start) => {
                self.playing.push(voice);
                Some(start)
            }
            Err(reason) => {
                self.record_drop(voice, reason);
                None
            }
        }
    }

    fn start(
        &mut self,
        assets: &Assets,
        call: &Call<'_>,
        voice: &mut Voice,
    ) -> Result<Start, Reason> {
        let cue = assets.presentation().sounds.get(call.cue).ok_or(Reason::NoSuchCue)?;
        let (bus, mut noise) = (assets.presentation().bus(&voice.bus), Noise::new(call.seed, 0));
        let file = noise.pick(&cue.files).ok_or(Reason::NoSuchCue)?;
        let (nearness, pan) = call
            .place
            .filter(|_| cue.positional)
            .map_or((1.0, 0.0), |(at, camera)| placed(at, camera));
        if nearness <= 0.0 {
            return Err(Reason::OutOfEarshot);
        }
        let is_twin = |other: &Voice| {
            other.cue == voice.cue && other.tick == voice.tick && other.priority >= voice.priority
        };
        if self.playing.iter().any(is_twin) {
            return Err(Reason::Doubled);
        }
        let of_cue = self
            .victim(|other| other.cue == voice.cue, cue.voices)
            .map(|victim| (victim, Reason::CueIsFull));
        let of_bus = self
            .victim(|other| other.bus == voice.bus, bus.voices)
            .map(|victim| (victim, Reason::BusIsFull));
        let steals = match of_cue.or(of_bus) {
            Some((victim, reason)) if self.playing[victim].priority > voice.priority => {
                return Err(reason);
            }
            Some((victim, _)) => Some(self.playing.remove(victim)),
            None => None,
        };
        let pitch = (cue.pitch.to_f64()
            * (1.0 + cue.pitch_spread.to_f64() * f64::from(noise.between(-1.0, 1.0))))
        .max(0.05);
        voice.ends += assets.seconds(file) / pitch;
        let gain = cue.volume.to_f32() * bus.volume.to_f32() * nearness;
        let start = Start {
            voice: voice.id,
            steals: steals.as_ref().map(|old| old.id),
            file: file.clone(),
            gain,
            pitch,
            pan,
        };
        steals
            .into_iter()
            .for_each(|old| self.record_drop(old, Reason::StolenBy(voice.cue.clone())));
        Ok(start)
    }

    /// If a group is full, the oldest of its voices with the lowest priority.
    fn victim(&self, in_group: impl Fn(&Voice) -> bool, cap: u32) -> Option<usize> {
        let group = || self.playing.iter().enumerate().filter(|(_, voice)| in_group(voice));
        group()
            .min_by_key(|(_, voice)| voice.priority)
            .map(|(index, _)| index)
            .filter(|_| group().count() >= cap as usize)
    }

    fn record_drop(&mut self, voice: Voice, reason: Reason) {
        if self.dropped.len() == REMEMBERED_DROPS {
            self.dropped.pop_front();
        }
        self.dropped.push_back((voice, reason));
    }
}

/// Loudness and pan: full on screen, and silent half a screen beyond it.
fn placed(at: Pos2, camera: Rect) -> (f32, f32) {
    let half_width = (camera.width() / 2.0).max(1.0);
    (
        1.0 - camera.distance_to_pos(at) / half_width,
        (EDGE_PAN * (at.x - camera.center().x) / half_width).clamp(-0.9, 0.9),
    )
}

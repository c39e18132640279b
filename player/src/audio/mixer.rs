//! The kira tracks that music and effects play on, whether they lead to a device or to a file.

use std::collections::BTreeMap;
use std::time::Duration;

use kira::backend::Backend;
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use super::library::Library;
use super::limiter::Limiter;
use super::performer::{Baton, Stem};
use super::voices::Start;
use super::{Envelope, Play, Score, Volumes};
use crate::assets::Assets;

/// Above the sum of any sensible caps, with room for stolen voices to fade.
const SOUND_CAPACITY: usize = 1024;
/// Long enough that a stolen voice makes no click.
const STEAL_FADE: Duration = Duration::from_millis(4);

pub(super) struct Mixer {
    music: TrackHandle,
    effects: TrackHandle,
    baton: Baton,
    library: Library,
    voices: BTreeMap<u64, StaticSoundHandle>,
    /// What the performer has been given.
    plays: Vec<Play>,
}

impl Mixer {
    /// The manager must outlive the mixer's use.
    pub fn open<B: Backend>(
        backend_settings: B::Settings,
        library: Library,
    ) -> Option<(AudioManager<B>, Self)> {
        let settings = AudioManagerSettings {
            capacities: kira::Capacities::default(),
            main_track_builder: MainTrackBuilder::new()
                .with_built_effect(Box::new(Limiter::default())),
            internal_buffer_size: 128,
            backend_settings,
        };
        let mut manager = AudioManager::<B>::new(settings).ok()?;
        let mut music = manager.add_sub_track(TrackBuilder::new()).ok()?;
        let effects =
            manager.add_sub_track(TrackBuilder::new().sound_capacity(SOUND_CAPACITY)).ok()?;
        let baton = Baton::default();
        music.play(baton.clone()).ok()?;
        Some((
            manager,
            Self { music, effects, baton, library, voices: BTreeMap::new(), plays: Vec::new() },
        ))
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.music
            .set_volume(decibels((volumes.master * volumes.music).min(1.0)), Tween::default());
        self.effects
            .set_volume(decibels((volumes.master * volumes.effects).min(1.0)), Tween::default());
    }

    pub fn start(&mut self, assets: &Assets, start: &Start) {
        self.refresh(assets);
        if let Some(mut stolen) = start.steals.and_then(|voice| self.voices.remove(&voice)) {
            stolen.stop(Tween { duration: STEAL_FADE, ..Tween::default() });
        }
        self.voices.retain(|_, voice| voice.state() != PlaybackState::Stopped);
        let Some(data) = self.library.load(assets, &start.file) else { return };
        let data = data.volume(decibels(start.gain)).playback_rate(start.pitch).panning(start.pan);
        if let Ok(handle) = self.effects.play(data) {
            self.voices.insert(start.voice, handle);
        }
    }

    /// Plays `score` from `time` on.
    pub fn perform(&mut self, assets: &Assets, score: &Score, time: f64) {
        self.refresh(assets);
        // The device runs a little behind the run, so a play is kept for a moment past its end.
        let current = || score.plays.iter().filter(|play| play.end() > time - 1.0);
        if !current().eq(&self.plays) {
            self.plays = current().cloned().collect();
            let stems =
                self.plays.iter().flat_map(|play| stems(&mut self.library, assets, play)).collect();
            self.baton.set_stems(stems);
            self.library.trim();
        }
        self.baton.set_time(Some(time));
    }

    pub fn hush(&self) {
        self.baton.set_time(None);
    }

    /// Starts again from the files when they have been reloaded.
    fn refresh(&mut self, assets: &Assets) {
        if self.library.adopt(assets) {
            self.plays.clear();
            self.baton.set_stems(Vec::new());
        }
    }
}

fn stems(library: &mut Library, assets: &Assets, play: &Play) -> Vec<Stem> {
    let Some(track) = assets.presentation().music.get(&play.track) else { return Vec::new() };
    let volume = track.volume.to_f64() * assets.presentation().bus("music").volume.to_f64();
    let mut stem = |files: [&str; 3], layer: Option<&Envelope>, volume: f64| Stem {
        play: play.clone(),
        layer: layer.cloned(),
        volume,
        segments: files.map(|file| library.request(assets, file)),
    };
    let mut stems = vec![stem(track.files(), None, volume)];
    for (name, layer) in &track.layers {
        stems.push(stem(layer.files(), play.layers.get(name), volume * layer.volume.to_f64()));
    }
    stems
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

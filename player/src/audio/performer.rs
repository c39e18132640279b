//! The kira sound that performs a score. One clock drives every track and layer, which keeps them in step.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Frame, interpolate_frame};

use super::library::Recording;
use super::{Envelope, Play, Segment};

/// The device's clock may wander this far from the run's before the music jumps to meet it.
const DRIFT_SECONDS: f64 = 0.15;
/// Pausing and jumping dip the level for this long, to avoid a click.
const DIP_SECONDS: f64 = 0.01;

/// One layer of one play, with its samples.
pub(super) struct Stem {
    pub play: Play,
    pub layer: Option<Envelope>,
    pub volume: f64,
    /// Intro, loop and outro.
    pub segments: [Recording; 3],
}

impl Stem {
    fn gain(&self, time: f64) -> f32 {
        let layer = self.layer.as_ref().map_or(1.0, |layer| layer.gain(time));
        (self.volume * layer * self.play.envelope.gain(time)) as f32
    }

    fn add_to(&self, out: &mut [Frame], start: f64, dt: f64) {
        let end = start + dt * out.len() as f64;
        if end <= self.play.start || start >= self.play.end() {
            return;
        }
        let (first, last) = (self.gain(start.max(self.play.start)), self.gain(end));
        if first == 0.0 && last == 0.0 {
            return;
        }
        let slope = (last - first) / out.len() as f32;
        for (index, frame) in out.iter_mut().enumerate() {
            let time = start + dt * index as f64;
            if self.play.sounds_at(time) {
                *frame += self.sample(time) * (first + slope * index as f32);
            }
        }
    }

    fn sample(&self, time: f64) -> Frame {
        let (segment, seconds) = self.play.place(time);
        let Some(data) = self.recording(segment).samples() else { return Frame::ZERO };
        let rate = f64::from(data.sample_rate);
        let (index, fraction) = ((seconds * rate) as usize, (seconds * rate).fract());
        let [a, b, c, d] = match data.frames.get(index.wrapping_sub(1)..index.saturating_add(3)) {
            Some(&[a, b, c, d]) => [a, b, c, d],
            // At a seam, the neighbours are in whichever segment plays before or after.
            _ => [-0.5, 0.5, 1.5, 2.5].map(|step| self.nearest(time + (step - fraction) / rate)),
        };
        interpolate_frame(a, b, c, d, fraction as f32)
    }

    fn nearest(&self, time: f64) -> Frame {
        let (segment, seconds) = self.play.place(time);
        let data = self.recording(segment).samples();
        let frame =
            data.and_then(|data| data.frames.get((seconds * f64::from(data.sample_rate)) as usize));
        frame.copied().unwrap_or(Frame::ZERO)
    }

    fn recording(&self, segment: Segment) -> &Recording {
        &self.segments[segment as usize]
    }
}

/// What the game has said since the audio thread last looked.
#[derive(Default)]
struct Mail {
    stems: Vec<Stem>,
    stems_are_new: bool,
    /// The run's time, or none inside for silence.
    time: Option<Option<f64>>,
}

/// The game's end of the line to the [`Performer`].
#[derive(Clone, Default)]
pub(super) struct Baton(Arc<Mutex<Mail>>);

impl Baton {
    pub(super) fn set_stems(&self, stems: Vec<Stem>) {
        if let Ok(mut mail) = self.0.lock() {
            (mail.stems, mail.stems_are_new) = (stems, true);
        }
    }

    pub(super) fn set_time(&self, time: Option<f64>) {
        if let Ok(mut mail) = self.0.lock() {
            mail.time = Some(time);
        }
    }
}

impl SoundData for Baton {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((
            Box::new(Performer {
                baton: self,
                stems: Vec::new(),
                time: 0.0,
                level: 0.0,
                motion: Motion::Silent,
            }),
            (),
        ))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Silent,
    Playing,
    /// Dipping, to go on this many seconds away.
    Jumping(f64),
}

struct Performer {
    baton: Baton,
    stems: Vec<Stem>,
    time: f64,
    level: f32,
    motion: Motion,
}

impl Sound for Performer {
    fn on_start_processing(&mut self) {
        let Ok(mut mail) = self.baton.0.try_lock() else { return };
        if std::mem::take(&mut mail.stems_are_new) {
            // The old stems go back by the same route, to be freed off this thread.
            std::mem::swap(&mut self.stems, &mut mail.stems);
        }
        match mail.time.take() {
            Some(None) => self.motion = Motion::Silent,
            Some(Some(time)) if self.level == 0.0 => {
                (self.time, self.motion) = (time, Motion::Playing)
            }
            Some(Some(time)) if (time - self.time).abs() > DRIFT_SECONDS => {
                self.motion = Motion::Jumping(time - self.time);
            }
            Some(Some(_)) => self.motion = Motion::Playing,
            None => {}
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        if self.level == 0.0 {
            match self.motion {
                Motion::Silent => return,
                Motion::Jumping(seconds) => {
                    (self.time, self.motion) = (self.time + seconds, Motion::Playing)
                }
                Motion::Playing => {}
            }
        }
        for stem in &self.stems {
            stem.add_to(out, self.time, dt);
        }
        self.time += dt * out.len() as f64;
        let step =
            (dt / DIP_SECONDS) as f32 * if self.motion == Motion::Playing { 1.0 } else { -1.0 };
        for frame in out {
            self.level = (self.level + step).clamp(0.0, 1.0);
            *frame *= self.level;
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

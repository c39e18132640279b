//! Loudness over time, shaped so that opposite fades add up to constant power.

use std::f64::consts::FRAC_PI_2;

/// A gain that moves between levels. Times are seconds of the run.
#[derive(Clone, Debug, PartialEq)]
pub struct Envelope {
    initial: f64,
    ramps: Vec<Ramp>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ramp {
    start: f64,
    seconds: f64,
    from: f64,
    to: f64,
}

impl Envelope {
    pub(super) fn steady(gain: f64) -> Self {
        Self { initial: gain, ramps: Vec::new() }
    }

    /// Heads for `to` from wherever the gain is at `start`, which is no earlier than the last fade's.
    pub(super) fn fade(&mut self, start: f64, seconds: f64, to: f64) {
        let from = self.gain(start);
        self.ramps.push(Ramp { start, seconds, from, to });
    }

    /// The factor on the amplitude at `time`.
    pub fn gain(&self, time: f64) -> f64 {
        let Some(ramp) = self.ramps.iter().rfind(|ramp| ramp.start <= time) else {
            return self.initial;
        };
        if time >= ramp.start + ramp.seconds {
            return ramp.to;
        }
        let share = ((time - ramp.start) / ramp.seconds * FRAC_PI_2).sin().powi(2);
        (ramp.from.powi(2) * (1.0 - share) + ramp.to.powi(2) * share).sqrt()
    }
}

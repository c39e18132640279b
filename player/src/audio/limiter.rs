//! Turns the whole mix down for a moment where it would otherwise clip.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

const CEILING: f32 = 0.98;
const RELEASE_SECONDS: f64 = 0.15;

pub(super) struct Limiter {
    gain: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { gain: 1.0 }
    }
}

impl Effect for Limiter {
    fn process(&mut self, input: &mut [Frame], dt: f64, _: &Info) {
        let release = (dt / RELEASE_SECONDS) as f32;
        for frame in input {
            let peak = frame.left.abs().max(frame.right.abs());
            self.gain =
                (self.gain + (1.0 - self.gain) * release).min(CEILING / peak.max(f32::EPSILON));
            *frame *= self.gain;
        }
    }
}

//! Turns wall time into whole ticks and the fraction between two of them.

/// A longer pause between frames is a stall, and its excess is forgotten rather than caught up.
const LONGEST_FRAME_SECONDS: f64 = 0.1;

/// A fixed-step accumulator.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    owed_ticks: f64,
}

impl Clock {
    /// A clock whose first tick falls due in the next frame.
    pub fn nearly_due() -> Self {
        Self { owed_ticks: 0.99 }
    }

    /// How many ticks fall due in a frame of `elapsed_seconds`, at `speed` times real time.
    pub fn advance(&mut self, elapsed_seconds: f64, tick_rate: u32, speed: f64) -> u32 {
        let ticks =
            elapsed_seconds.clamp(0.0, LONGEST_FRAME_SECONDS) * f64::from(tick_rate) * speed.abs();
        if ticks.is_finite() {
            self.owed_ticks += ticks;
        }
        let due = self.owed_ticks.floor();
        self.owed_ticks -= due;
        due as u32
    }

    /// How far the picture is from the previous tick to the current one, from 0 to 1.
    pub fn alpha(&self) -> f32 {
        self.owed_ticks as f32
    }

    pub fn reset(&mut self) {
        self.owed_ticks = 0.0;
    }
}

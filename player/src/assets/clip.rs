//! A timed sequence of frames.

#[derive(Clone, Debug, Default)]
pub(crate) struct Clip {
    /// Each frame, and the seconds for which it shows.
    pub steps: Vec<(u32, f64)>,
    pub repeat: bool,
}

impl Clip {
    pub fn steady(frames: impl IntoIterator<Item = u32>, per_second: f64, repeat: bool) -> Self {
        Self { steps: frames.into_iter().map(|frame| (frame, 1.0 / per_second)).collect(), repeat }
    }

    pub fn seconds(&self) -> f64 {
        self.steps.iter().map(|(_, seconds)| seconds).sum()
    }

    /// The frame that shows after `seconds`. A clip that does not repeat stays on its last.
    pub fn frame(&self, seconds: f64) -> u32 {
        let mut left = if self.repeat { seconds % self.seconds() } else { seconds };
        let showing = self.steps.iter().find(|(_, length)| {
            left -= length;
            left < 0.0
        });
        showing.or(self.steps.last()).map_or(0, |(frame, _)| *frame)
    }
}

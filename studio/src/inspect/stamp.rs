//! Tells whether an answer that was worked out earlier still describes a run.

use backtick_sim::Tick;
use backtick_sim::format::Run;

/// A run's past up to one tick. Recording more leaves it standing, and an edit before it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub tick: Tick,
    prefix: u64,
}

impl Stamp {
    /// The run up to `tick`, or to the nearest tick that it has.
    pub fn at(run: &Run, tick: Tick) -> Self {
        let tick = tick.clamp(run.first_tick(), run.last_tick());
        Self { tick, prefix: run.prefix(tick) }
    }

    pub fn whole(run: &Run) -> Self {
        Self::at(run, run.last_tick())
    }

    pub fn describes(self, run: &Run) -> bool {
        self == Self::at(run, self.tick)
    }
}

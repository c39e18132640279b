//! Checks a run against the hashes that it recorded.

use super::{Against, Mismatch, Mode};
use crate::format::{Run, RunError, TickHash};
use crate::{Hashes, Simulation, Tick};

/// How a run plays today.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The last tick.
    pub ticks: Tick,
    /// Today's state hash at the last tick.
    pub final_hash: u64,
    /// The first one, if there is any.
    pub mismatch: Option<Mismatch>,
    /// The run has another layout of the state, so only its outcomes were checked.
    pub outcomes_only: bool,
    /// How many ticks at the end have no recorded hashes.
    pub unchecked_ticks: Tick,
}

impl Run {
    /// How `hashes` differ from those recorded for `tick`, if they do. Under another layout of the
    /// state, only the outcome counts.
    pub fn mismatch(&self, tick: Tick, hashes: &Hashes) -> Option<Mismatch> {
        let (recorded, now) = (self.hash(tick)?, TickHash::of(hashes));
        let subsystem = recorded.differences(now).next().filter(|_| self.has_current_layout());
        let (against, expected, actual) =
            if subsystem.is_some() || (self.has_current_layout() && recorded.state != now.state) {
                (Against::RecordedState, recorded.state, now.state)
            } else if recorded.outcome != now.outcome {
                (Against::RecordedOutcome, recorded.outcome, now.outcome)
            } else {
                return None;
            };
        let (expected_hash, actual_hash) = (expected.into(), actual.into());
        let (expected, actual, failure) = (None, None, None);
        Some(Mismatch {
            tick,
            against,
            subsystem,
            expected_hash,
            actual_hash,
            expected,
            actual,
            failure,
        })
    }

    /// Plays it from the start to the end, with no checkpoint, and checks every tick.
    /// `watch` sees each step, and cancels by returning false.
    pub fn verify(
        &self,
        mode: Mode,
        watch: &mut dyn FnMut(&Simulation) -> bool,
    ) -> Result<Verdict, RunError> {
        let check = |simulation: &Simulation| {
            let recorded = self.mismatch(simulation.tick(), &simulation.hashes());
            let actual = || Some(Box::new(simulation.state().clone()));
            let own = simulation.result().verification.clone();
            own.or_else(|| recorded.map(|mismatch| Mismatch { actual: actual(), ..mismatch }))
        };
        let mut simulation = self.start()?;
        let mut mismatch = check(&simulation);
        while simulation.tick() < self.last_tick() {
            simulation.set_verification(if mismatch.is_none() { mode } else { Mode::None });
            self.advance(&mut simulation)?;
            mismatch = mismatch.or_else(|| check(&simulation));
            if !watch(&simulation) {
                return Err(RunError::Cancelled);
            }
        }
        Ok(Verdict {
            ticks: self.last_tick(),
            final_hash: simulation.hashes().state,
            mismatch,
            outcomes_only: !self.has_current_layout(),
            unchecked_ticks: self.last_tick() - self.hashed_to().unwrap_or(self.first_tick()),
        })
    }
}

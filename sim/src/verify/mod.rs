//! Checks that the simulation is what it claims to be: a pure function of a state that saves whole.

mod mismatch;
mod recording;

pub use mismatch::{Against, Mismatch};
pub use recording::Verdict;

use crate::format::wire::{from_postcard, to_postcard};
use crate::{Batch, Simulation, State, Tick, reflect};

/// A copy goes through the form that a `.save` has on every tick that is a multiple of this, and on
/// the others through a checkpoint's, which is many times quicker.
const SAVE_PERIOD: Tick = 32;

/// What is checked at each step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Nothing.
    #[default]
    None,
    /// The new state is saved and loaded, and must come back the same. It finds fields that load
    /// wrongly.
    RoundTrip,
    /// A copy is loaded before the step and makes it too, and must end the same. It also finds
    /// what changes a step from outside the state.
    StepClone,
}

/// What a [`Check`] needs of a simulation. A host implements it for a wrapper of its own.
pub trait Subject: Sized {
    /// The present state.
    fn state(&self) -> &State;

    /// Makes the next tick.
    fn step(&mut self, batch: &Batch);

    /// A copy that knows only what was saved, or why there can't be one.
    fn reloaded(&self) -> Result<Self, String>;
}

/// The check of one step: begin it before, and finish it after.
///
/// [`Simulation::set_verification`] does that for every step.
pub struct Check<S> {
    mode: Mode,
    copy: Option<Result<S, String>>,
}

impl<S: Subject> Check<S> {
    /// `subject` is about to step.
    pub fn begin(mode: Mode, subject: &S) -> Self {
        Self { mode, copy: (mode == Mode::StepClone).then(|| subject.reloaded()) }
    }

    /// `subject` has made its step with `batch`.
    pub fn finish(self, subject: &S, batch: &Batch) -> Option<Mismatch> {
        let (against, copy) = match (self.mode, self.copy) {
            (Mode::None, _) => return None,
            (_, None) => (Against::RoundTrip, subject.reloaded()),
            (_, Some(mut copy)) => {
                copy.iter_mut().for_each(|copy| copy.step(batch));
                (Against::StepClone, copy)
            }
        };
        Mismatch::between(against, subject.state(), copy.as_ref().map(S::state))
    }
}

impl Subject for Simulation {
    fn state(&self) -> &State {
        self.state()
    }

    fn step(&mut self, batch: &Batch) {
        self.step(batch);
    }

    fn reloaded(&self) -> Result<Self, String> {
        let state = if self.tick().is_multiple_of(SAVE_PERIOD) {
            let tree = reflect::to_value(self.state(), self.definitions());
            reflect::from_value(&tree).map_err(|error| error.to_string())?
        } else {
            from_postcard(&to_postcard(self.state())).map_err(|error| error.to_string())?
        };
        let restored = Self::restore(self.definitions().clone(), self.config().clone(), state);
        restored.map_err(|error| error.to_string())
    }
}

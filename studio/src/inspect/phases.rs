//! One tick taken apart: the state between each two of its phases.

use backtick_sim::reflect::{self, Difference};
use backtick_sim::{Phase, Simulation, State, Tick};

use super::Error;
use crate::timeline::{Moment, Progress, Tape};

/// [`Tape::moment`], which at the first tick also has the events of starting the level.
pub(super) fn moment(tape: &Tape, tick: Tick, progress: &Progress) -> Result<Moment, Error> {
    if tick != tape.run().first_tick() {
        return Ok(tape.moment(tick, progress)?);
    }
    let simulation = tape.run().start().map_err(|error| tape.blame(error))?;
    Ok(Moment { events: simulation.result().events.clone(), simulation, before: None })
}

/// The step that produced one tick.
#[derive(Clone)]
pub struct Phases {
    /// The state at the tick before.
    pub before: State,
    /// The state as each phase left it.
    pub after: Vec<(Phase, State)>,
    /// The simulation at the tick, with the step's events.
    pub simulation: Simulation,
}

impl Phases {
    /// Runs the step to `tick` again. No step leads to the first tick of a run.
    pub fn of(tape: &Tape, tick: Tick, progress: &Progress) -> Result<Option<Self>, Error> {
        tape.check_tick(tick)?;
        if tick == tape.run().first_tick() {
            return Ok(None);
        }
        Self::next(tape, tape.simulation_at(tick - 1, progress)?).map(Some)
    }

    /// Takes the next step of `simulation`.
    pub(super) fn next(tape: &Tape, mut simulation: Simulation) -> Result<Self, Error> {
        let (before, mut after) = (simulation.state().clone(), Vec::new());
        tape.run().advance_observed(&mut simulation, &mut |phase, state| {
            after.push((phase, state.clone()))
        })?;
        Ok(Self { before, after, simulation })
    }

    /// What each phase changed.
    pub fn changes(&self) -> Vec<(Phase, Vec<Difference>)> {
        let tree = |state: &State| reflect::to_value(state, self.simulation.definitions());
        let mut before = tree(&self.before);
        let changes = self.after.iter().map(|(phase, state)| {
            let earlier = std::mem::replace(&mut before, tree(state));
            (*phase, reflect::differences(&earlier, &before))
        });
        changes.collect()
    }
}

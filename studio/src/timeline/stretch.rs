//! A cursor over some ticks of a run. Whatever it passes leaves checkpoints and tallies behind.

use std::ops::RangeInclusive;

use backtick_sim::{Event, Phase, Simulation, State, Tick};

use super::cache::{Collector, Pace};
use super::{Error, Progress, Tape};

type Observer<'a> = &'a mut dyn FnMut(Phase, &State);

/// Starts standing on [`first`](Self::first), and steps to [`last`](Self::last).
///
/// In a scan, one stretch's last tick is the next one's first, so every step is in exactly one.
pub struct Stretch<'a> {
    tape: &'a Tape,
    progress: &'a Progress,
    simulation: Simulation,
    collector: Collector,
    first: Tick,
    last: Tick,
}

impl<'a> Stretch<'a> {
    /// Gets to the first tick from the nearest state at hand. The range has been checked.
    pub(super) fn reach(
        tape: &'a Tape,
        ticks: RangeInclusive<Tick>,
        progress: &'a Progress,
    ) -> Result<Self, Error> {
        let (first, last) = ticks.into_inner();
        let simulation = match tape.cache.restore(tape.run(), first) {
            Some(simulation) => simulation,
            None => tape.run().start().map_err(|error| tape.blame(error))?,
        };
        progress.add_work(first.saturating_sub(simulation.tick()).into());
        let collector = Collector::new(Pace::Wait);
        let mut approach = Self { tape, progress, simulation, collector, first, last: first };
        while approach.step()? {}
        Ok(Self { last, ..approach })
    }

    pub fn first(&self) -> Tick {
        self.first
    }

    pub fn last(&self) -> Tick {
        self.last
    }

    /// The tick that it stands on.
    pub fn tick(&self) -> Tick {
        self.simulation.tick()
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn into_simulation(self) -> Simulation {
        self.simulation
    }

    pub fn state(&self) -> &State {
        self.simulation.state()
    }

    /// What happened in the last step. On the first tick nothing has: that step is another's.
    pub fn events(&self) -> &[Event] {
        if self.tick() > self.first { &self.simulation.result().events } else { &[] }
    }

    /// Goes to the next tick, or returns false on the last.
    pub fn step(&mut self) -> Result<bool, Error> {
        self.advance(None)
    }

    /// Like [`step`](Self::step), showing the state after each phase.
    pub fn step_observed(
        &mut self,
        observer: &mut dyn FnMut(Phase, &State),
    ) -> Result<bool, Error> {
        self.advance(Some(observer))
    }

    fn advance(&mut self, observer: Option<Observer<'_>>) -> Result<bool, Error> {
        if self.progress.is_cancelled() {
            return Err(Error::Cancelled);
        }
        if self.tick() >= self.last {
            return Ok(false);
        }
        let (run, cache) = (self.tape.run(), &self.tape.cache);
        let stepped = match observer {
            Some(observer) => run.advance_observed(&mut self.simulation, observer),
            None => run.advance(&mut self.simulation),
        };
        stepped.map_err(|error| self.tape.blame(error))?;
        self.collector.collect(cache, run, &self.simulation);
        if self.simulation.tick() == run.last_tick() {
            self.collector.finish(cache, run);
        }
        self.progress.advance(1);
        Ok(true)
    }
}

//! Turning a run back into states, and states into a run.

use std::sync::Arc;

use super::{Origin, Run};
use crate::format::{RunError, Save};
use crate::{Batch, Phase, Simulation, State, Tick, TickResult};

impl Run {
    /// The simulation at the first tick.
    pub fn start(&self) -> Result<Simulation, RunError> {
        let definitions = self.definitions.clone();
        let Some(save) = &self.origin.save else {
            return Ok(Simulation::new(definitions, self.config().clone(), self.seed())?);
        };
        let simulation = Save::from_bytes(save)?.resume(definitions)?;
        if simulation.tick() != self.first_tick() {
            return Err(crate::format::FormatError::damaged("it is of another tick").into());
        }
        Ok(simulation)
    }

    /// The simulation at a state that this run passes through.
    pub fn restore(&self, state: State) -> Result<Simulation, RunError> {
        let definitions = self.definitions_at(state.tick).clone();
        let mut config = self.config().clone();
        if definitions.game.tick_rate != self.definitions.game.tick_rate {
            // A run keeps the rate that it started at.
            config.tick_rate.get_or_insert(self.definitions.game.tick_rate);
        }
        Ok(Simulation::restore(definitions, config, state)?)
    }

    /// Takes a simulation of this run to its next tick. Past the end, that has no actions.
    pub fn advance<'a>(&self, simulation: &'a mut Simulation) -> Result<&'a TickResult, RunError> {
        let batch = self.prepare(simulation)?;
        finished(simulation.step(batch))
    }

    /// Like [`Run::advance`], showing the state after each phase.
    pub fn advance_observed<'a>(
        &self,
        simulation: &'a mut Simulation,
        observer: &mut dyn FnMut(Phase, &State),
    ) -> Result<&'a TickResult, RunError> {
        let batch = self.prepare(simulation)?;
        finished(simulation.step_observed(batch, observer))
    }

    /// Steps a simulation of this run with `batch`, and makes that the run's last tick. Whatever
    /// came after the simulation's tick is dropped, and so is a step that fails.
    pub fn record(&mut self, simulation: &mut Simulation, batch: &Batch) -> Result<(), RunError> {
        self.check_tick(simulation.tick())?;
        if simulation.tick() < self.last_tick() {
            self.truncate(simulation.tick());
        }
        self.prepare(simulation)?;
        finished(simulation.step(batch))?;
        self.push(batch, Some(&simulation.hashes()))
    }

    /// Runs it from the start and records every hash anew.
    pub fn rehash(&mut self) -> Result<(), RunError> {
        let mut simulation = self.start()?;
        self.forget_hashes();
        self.add_hashes(simulation.tick(), &simulation.hashes());
        while simulation.tick() < self.last_tick() {
            self.advance(&mut simulation)?;
            self.add_hashes(simulation.tick(), &simulation.hashes());
        }
        Ok(())
    }

    /// The rest of this run, from where a simulation of it stands, starting from a save.
    #[doc(hidden)]
    pub fn rest_from(&self, simulation: &Simulation) -> Result<Self, RunError> {
        let first = simulation.tick();
        self.check_tick(first)?;
        let save = Some(simulation.save().into());
        let mut rest = Self {
            origin: Origin::new(simulation.config().clone(), self.seed(), first, save),
            definitions: self.definitions_at(first).clone(),
            swaps: self.swaps[self.swaps_to(first).len()..].to_vec(),
            log: super::Log::new(),
            layout: self.layout,
            notes: self.notes.clone(),
        };
        (first + 1..=self.last_tick()).for_each(|tick| rest.log.push(self.batch(tick)));
        for (index, hash) in (0..).zip((first..).map_while(|tick| self.hash(tick))) {
            rest.log.put_hash(index, hash);
        }
        Ok(rest)
    }

    /// Changes the definitions if the next tick does, and gives its actions.
    fn prepare(&self, simulation: &mut Simulation) -> Result<&Batch, RunError> {
        let next: Tick = simulation.tick().saturating_add(1);
        if let Some((_, new)) = self.swaps_to(next).last().filter(|(from, _)| *from == next) {
            simulation.replace_definitions(Arc::clone(new))?;
        }
        Ok(self.batch(next))
    }
}

fn finished(result: &TickResult) -> Result<&TickResult, RunError> {
    match &result.fatal {
        Some(cause) => Err(RunError::Fatal { tick: result.tick, cause: cause.clone() }),
        None => Ok(result),
    }
}

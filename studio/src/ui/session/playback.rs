//! Moves the playhead with the clock: playing, reversing and recording.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use backtick_sim::{Batch, Simulation, State, verify};

use super::{Mode, Session};
use crate::ui::command::Notice;

pub const SPEEDS: [f32; 10] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];

/// The steps of one frame may take half the time that frames do, within these bounds. Ticks that
/// don't fit are played later, so a heavy scene runs slower and the window stays quick.
const STEP_BUDGET_SECONDS: std::ops::RangeInclusive<f64> = 0.005..=0.1;
/// Faster than this, nobody can read what changed on a tick, or wants to hear it.
const LEGIBLE_SPEED: f32 = 2.0;

/// What playback needs from the window round it.
pub trait Host {
    /// Whether the user is pressing any of the game's controls.
    fn has_input(&self) -> bool;
    /// The actions for the tick after `state`.
    fn input(&mut self, state: &State) -> Batch;
    fn hear(&mut self, simulation: &Simulation);
    /// A reason to pause on this tick.
    fn breakpoint(&mut self, simulation: &Simulation) -> Option<String>;
}

impl Session {
    /// Does a frame's work. Returns why it paused, if it did so by itself.
    pub fn advance(&mut self, elapsed_seconds: f64, host: &mut dyn Host) -> Option<Notice> {
        self.tending = self.timeline.tend();
        self.refresh();
        let stop = self
            .follow()
            .and_then(|()| self.play(elapsed_seconds, host))
            .and_then(|()| self.follow())
            .err();
        if stop.is_some() {
            self.pause();
        }
        stop
    }

    fn follow(&mut self) -> Result<(), Notice> {
        let followed = self.shown.follow(&self.tape, self.playhead, self.mode == Mode::Paused);
        followed
            .map_err(|error| Notice::Failed(format!("Can't go to tick {}: {error}", self.playhead)))
    }

    fn play(&mut self, elapsed_seconds: f64, host: &mut dyn Host) -> Result<(), Notice> {
        let tick_rate = self.simulation().tick_rate();
        if self.mode == Mode::Reversing {
            let due = self.clock.advance(elapsed_seconds, tick_rate, self.speed.into());
            self.playhead = self.playhead.saturating_sub(due).max(self.run().first_tick());
            if self.playhead == self.run().first_tick() {
                self.pause();
            }
            return Ok(());
        }
        if self.is_stale() {
            if !self.shown.is_seeking() {
                self.steps_owed = self.steps_owed.min(1);
            }
            return Ok(());
        }
        if self.mode == Mode::Paused {
            for _ in 0..std::mem::take(&mut self.steps_owed) {
                self.step(host.has_input() || self.playhead == self.run().last_tick(), true, host)?;
            }
            return Ok(());
        }
        if self.waits_for_disk() {
            return Ok(());
        }
        let budget =
            (elapsed_seconds / 2.0).clamp(*STEP_BUDGET_SECONDS.start(), *STEP_BUDGET_SECONDS.end());
        let deadline = Instant::now() + Duration::from_secs_f64(budget);
        for _ in 0..self.clock.advance(elapsed_seconds, tick_rate, self.speed.into()) {
            if self.mode == Mode::Playing && self.playhead == self.run().last_tick() {
                self.pause();
                break;
            }
            self.step(self.mode == Mode::Recording, self.speed <= LEGIBLE_SPEED, host)?;
            if let Some(reason) = host.breakpoint(self.simulation()) {
                return Err(Notice::Done(format!("Paused at tick {}: {reason}", self.playhead)));
            }
            if Instant::now() > deadline {
                break;
            }
        }
        Ok(())
    }

    fn step(&mut self, records: bool, legible: bool, host: &mut dyn Host) -> Result<(), Notice> {
        let simulation = &mut self.shown.simulation;
        self.shown.before = legible.then(|| simulation.state().clone());
        simulation.set_verification(if self.verifying {
            verify::Mode::StepClone
        } else {
            verify::Mode::None
        });
        let step = || {
            if !records {
                return self
                    .tape
                    .run()
                    .advance(simulation)
                    .map(drop)
                    .map_err(|error| error.to_string());
            }
            self.home.touch();
            let batch = host.input(simulation.state());
            self.timeline.record(simulation, &batch).map_err(|error| error.to_string())
        };
        // A replay may be the report of a panic, which must not take the studio with it.
        let stepped = catch_unwind(AssertUnwindSafe(step))
            .unwrap_or_else(|_| Err("the simulation panicked".to_owned()));
        self.tape = self.timeline.tape();
        if let Err(cause) = stepped {
            self.shown.spoil();
            return Err(Notice::Failed(format!(
                "The run stops after tick {}: {cause}",
                self.playhead
            )));
        }
        self.playhead = self.simulation().tick();
        self.shown.stepped(&self.tape);
        if legible {
            host.hear(self.simulation());
        }
        self.verify()
    }

    /// Holds the last step against its own repetition, and against the recording.
    fn verify(&self) -> Result<(), Notice> {
        let result = self.simulation().result();
        let against_recording = || self.run().mismatch(result.tick, &result.hashes);
        match self
            .verifying
            .then(|| result.verification.clone().or_else(against_recording))
            .flatten()
        {
            Some(mismatch) => Err(Notice::Failed(format!("Verification failed: {mismatch}"))),
            None => Ok(()),
        }
    }
}

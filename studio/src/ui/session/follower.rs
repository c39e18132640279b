//! A simulation that chases a tick of a run, without making anyone wait for it.

use std::time::{Duration, Instant};

use backtick_sim::{Simulation, State, Tick};
use eframe::egui::Context;

use crate::timeline::{Error, Seeker, Tape};

/// A seek is left this long before a newer one cancels it, so that a drag shows pictures as it goes.
const PATIENCE: Duration = Duration::from_millis(120);

const NEAR_TICKS: Tick = 4;

/// A tick, and the identity of all that led to it.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    tick: Tick,
    prefix: u64,
}

impl Place {
    fn of(tape: &Tape, tick: Tick) -> Self {
        Self { tick, prefix: tape.run().prefix(tick) }
    }
}

pub struct Follower {
    pub simulation: Simulation,
    /// The state on the tick before, if it is known.
    pub before: Option<State>,
    /// Counts the changes of `simulation`.
    pub moment: u64,
    place: Place,
    seeker: Seeker,
    request: Option<(Place, Instant)>,
    unreachable: Option<Place>,
    arrived: Instant,
}

impl Follower {
    /// Stands at the start of `tape`.
    pub fn new(tape: &Tape, ctx: &Context) -> Result<Self, String> {
        let simulation = tape.run().start().map_err(|error| error.to_string())?;
        let ctx = ctx.clone();
        Ok(Self {
            place: Place::of(tape, simulation.tick()),
            simulation,
            before: None,
            moment: next_moment(),
            seeker: Seeker::new(move || ctx.request_repaint()),
            request: None,
            unreachable: None,
            arrived: Instant::now(),
        })
    }

    pub fn is_at(&self, tape: &Tape, tick: Tick) -> bool {
        (tape.run().first_tick()..=tape.run().last_tick()).contains(&tick)
            && self.place == Place::of(tape, tick)
    }

    pub fn is_seeking(&self) -> bool {
        self.request.is_some()
    }

    /// How far a seek has got, once it has taken long enough to be noticed.
    pub fn slow_progress(&self) -> Option<f32> {
        let (_, since) = self.request?;
        (since.max(self.arrived).elapsed() > PATIENCE)
            .then(|| self.seeker.progress().unwrap_or(0.0))
    }

    /// Takes the result of a seek, and asks for another unless it is now at `tick`.
    pub fn follow(&mut self, tape: &Tape, tick: Tick, needs_before: bool) -> Result<(), Error> {
        if let Some(found) = self.seeker.poll()
            && let Some((place, _)) = self.request.take()
        {
            let moment = found.inspect_err(|_| self.unreachable = Some(place))?;
            (self.simulation, self.before, self.place) = (moment.simulation, moment.before, place);
            (self.moment, self.arrived) = (next_moment(), Instant::now());
        }
        let wanted = Place::of(tape, tick);
        let lacks_before = needs_before && self.before.is_none() && tick > tape.run().first_tick();
        if (self.place == wanted && !lacks_before) || self.unreachable == Some(wanted) {
            self.give_up();
        } else if self
            .request
            .is_none_or(|(place, since)| place != wanted && since.elapsed() > PATIENCE)
        {
            self.seeker.request(tape.clone(), tick);
            self.request = Some((wanted, Instant::now()));
        }
        Ok(())
    }

    /// Gets to a `tick` just ahead without a seek, so that play stays smooth.
    pub fn step_towards(&mut self, tape: &Tape, tick: Tick) {
        let now = self.simulation.tick();
        if (now + 1..=now + NEAR_TICKS).contains(&tick) && self.is_at(tape, now) {
            let reached = (now..tick).all(|_| tape.run().advance(&mut self.simulation).is_ok());
            self.before = None;
            if reached { self.stepped(tape) } else { self.spoil() }
        }
    }

    fn give_up(&mut self) {
        if self.request.take().is_some() {
            self.seeker.cancel();
        }
    }

    /// To be called once `simulation` has been stepped along `tape`.
    pub fn stepped(&mut self, tape: &Tape) {
        (self.place, self.moment) = (Place::of(tape, self.simulation.tick()), next_moment());
    }

    /// To be called when a step failed, and left `simulation` in no known state.
    pub fn spoil(&mut self) {
        self.place.prefix = !self.place.prefix;
    }
}

/// Never the same twice, so that what is cached for one run is not taken for another's.
fn next_moment() -> u64 {
    static NEXT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
}

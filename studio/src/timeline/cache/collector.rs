//! Feeds the cache from any simulation that is passing through a run.

use std::sync::Arc;
use std::time::{Duration, Instant};

use backtick_sim::Simulation;
use backtick_sim::format::Run;

use super::index::CLOSEST_SPACING;
use super::{Cache, live};
use crate::timeline::store::Key;
use crate::timeline::tally::{TALLY_TICKS, Tally};

/// When this much stepping has gone by, an early checkpoint is worth its room.
const SLOW: Duration = Duration::from_millis(4);

/// What to do when checkpoints come faster than they can be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::timeline) enum Pace {
    Wait,
    /// For the window's thread. The checkpoint is made later, when something passes that way.
    Skip,
}

pub(in crate::timeline) struct Collector {
    pace: Pace,
    /// `None` until the start of a tally has been seen.
    tally: Option<Tally>,
    /// The unfinished tally in the cache that this one continues.
    continues: Option<Key>,
    last_checkpoint: Instant,
}

impl Collector {
    pub fn new(pace: Pace) -> Self {
        Self { pace, tally: None, continues: None, last_checkpoint: Instant::now() }
    }

    /// Takes up the unfinished tally at the end of a run that is about to grow.
    pub fn take_up(&mut self, cache: &Cache, run: &Run) {
        let key = (run.last_tick(), run.prefix(run.last_tick()));
        self.continues = (!key.0.is_multiple_of(TALLY_TICKS)).then_some(key);
        let tally = self.continues.and_then(|key| cache.shared().index.tallies.get(&key).cloned());
        self.tally = tally.map(Arc::unwrap_or_clone);
    }

    /// Call after every step.
    pub fn collect(&mut self, cache: &Cache, run: &Run, simulation: &Simulation) {
        let tick = simulation.tick();
        if tick == Tally::bounds(run, tick).0 {
            self.tally = Some(Tally::starting_at(tick));
        }
        if let Some(tally) = &mut self.tally {
            tally.add(tick, &simulation.result().events);
        }
        if tick.is_multiple_of(TALLY_TICKS) {
            self.finish(cache, run);
        }
        if tick.is_multiple_of(CLOSEST_SPACING) {
            self.offer(cache, (tick, run.prefix(tick)), simulation);
        }
    }

    /// Hands over the tally so far. Call at the end of the run.
    pub fn finish(&mut self, cache: &Cache, run: &Run) {
        let Some(tally) = self.tally.take() else { return };
        let key = (tally.last, run.prefix(tally.last));
        let mut shared = cache.shared();
        let index = &mut shared.index;
        // One that is stored stays listed, so that it is deleted along with the other leftovers.
        if let Some(old) = self.continues.take().filter(|old| *old != key)
            && index.unstored_tallies.remove(&old)
        {
            index.tallies.remove(&old);
        }
        if index.tallies.insert(key, Arc::new(tally)).is_none() {
            index.unstored_tallies.insert(key);
        }
    }

    fn offer(&mut self, cache: &Cache, key: Key, simulation: &Simulation) {
        let shared = cache.shared();
        let is_slow = self.last_checkpoint.elapsed() > SLOW;
        let spacing = if is_slow { shared.index.close_spacing() } else { shared.index.spacing() };
        let (is_known, is_due) = (shared.index.has_checkpoint(key), key.0.is_multiple_of(spacing));
        drop(shared);
        if is_due && !is_known {
            cache.queue(key, live(simulation), self.pace);
        }
        if is_due || is_known {
            self.last_checkpoint = Instant::now();
        }
    }
}

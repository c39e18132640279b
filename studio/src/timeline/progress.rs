//! How far long work has got, and the way to stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Shared between the work and whoever waits for it: clones see the same counts.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    counts: Arc<Counts>,
    cancelled: Arc<AtomicBool>,
}

#[derive(Debug, Default)]
struct Counts {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    /// For a part of the work that is cancelled with the rest, but not counted with it.
    pub fn quiet(&self) -> Self {
        Self { counts: Arc::default(), cancelled: self.cancelled.clone() }
    }

    /// Announces `units` more work, usually ticks.
    pub fn add_work(&self, units: u64) {
        self.counts.total.fetch_add(units, Relaxed);
    }

    /// Reports `units` of the announced work as done.
    pub fn advance(&self, units: u64) {
        self.counts.done.fetch_add(units, Relaxed);
    }

    /// The units that have been reported as done.
    pub fn done(&self) -> u64 {
        self.counts.done.load(Relaxed)
    }

    /// The part of the announced work that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        let total = self.counts.total.load(Relaxed).max(1);
        (self.counts.done.load(Relaxed) as f32 / total as f32).min(1.0)
    }

    /// Asks the work to stop, which it does within a step.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

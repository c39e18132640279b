//! How far long work has got, and the way to stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Shared between the work and whoever waits for it: clones see the same counts.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Announces `units` more work, usually ticks.
    pub fn add_work(&self, units: u64) {
        self.0.total.fetch_add(units, Relaxed);
    }

    /// Reports `units` of the announced work as done.
    pub fn advance(&self, units: u64) {
        self.0.done.fetch_add(units, Relaxed);
    }

    /// The part of the announced work that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        let total = self.0.total.load(Relaxed).max(1);
        (self.0.done.load(Relaxed) as f32 / total as f32).min(1.0)
    }

    /// Asks the work to stop, which it does within a step.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }
}

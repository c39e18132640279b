//! The time and the heap allocations of each step.
//!
//! Counting makes each allocation a few atomic additions dearer, for rapier2d too.

use std::alloc::System;
use std::time::Instant;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub const HEADING: &str = "\
| scene                        | entities | steps |  mean µs | median µs |   p99 µs | allocations |
|------------------------------|---------:|------:|---------:|----------:|---------:|------------:|";

#[derive(Default)]
pub struct Meter {
    /// In order of size.
    steps_us: Vec<f64>,
    entities: usize,
    /// Counting those that only grow a buffer.
    allocations: usize,
}

impl Meter {
    pub fn time<T>(&mut self, entities: usize, step: impl FnOnce() -> T) -> T {
        let heap = Region::new(HEAP);
        let began = Instant::now();
        let result = std::hint::black_box(step());
        let step_us = began.elapsed().as_secs_f64() * 1e6;
        let change = heap.change();
        self.allocations += change.allocations + change.reallocations;
        self.entities += entities;
        self.steps_us.insert(self.steps_us.partition_point(|other| *other < step_us), step_us);
        result
    }

    /// A line of the table: the mean count of entities, and the allocations of all steps together.
    pub fn row(&self, scene: &str) -> String {
        let steps = self.steps_us.len();
        format!(
            "| {scene:<28} | {:>8} | {steps:>5} | {:>8.1} | {:>9.1} | {:>8.1} | {:>11} |",
            self.entities / steps.max(1),
            self.mean_us(),
            self.percentile_us(50),
            self.percentile_us(99),
            self.allocations,
        )
    }

    /// How many times as long its steps take as those of `other`.
    pub fn over(&self, other: &Self) -> String {
        let median = self.percentile_us(50) / other.percentile_us(50);
        format!("{:.1}× by the mean, {median:.1}× by the median", self.mean_us() / other.mean_us())
    }

    fn mean_us(&self) -> f64 {
        self.steps_us.iter().sum::<f64>() / self.steps_us.len() as f64
    }

    fn percentile_us(&self, percent: usize) -> f64 {
        let rank = (self.steps_us.len() * percent).div_ceil(100);
        self.steps_us.get(rank.saturating_sub(1)).copied().unwrap_or(f64::NAN)
    }
}

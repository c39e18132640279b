//! What the fuzz targets share. `scripts/fuzz` runs them.
//!
//! Checksums and compression would stop nearly every mutation at the door, so an input is the plain
//! contents of one section, and a [`Template`] wraps a sound file around it.

mod edits;
mod samples;
mod template;

use backtick_sim::bot::Bots;
use backtick_sim::net::Frame;
use backtick_sim::{Batch, Simulation, reflect};

pub use edits::{edited, seed_edits};
pub use samples::{midway, sample, samples, seed};
pub use template::{Template, deflate, inflate};

/// How far a target plays what it has read.
pub const TICKS: u32 = 16;

/// Does what a host would with a state that was accepted: none of it may panic.
pub fn exercise(mut simulation: Simulation) {
    let (mut bots, mut batch) = (Bots::new(0, 1), Batch::default());
    for _ in 0..TICKS {
        batch.clear();
        bots.act(&simulation, &mut batch);
        simulation.step(&batch);
    }
    Frame::capture(&simulation).encode(None, &mut Vec::new());
    reflect::to_value(simulation.state(), simulation.definitions());
}

//! The demo with odd values in it is refused, or else a run goes on under it, as after a hot reload.
#![no_main]

use std::sync::{Arc, LazyLock};

use backtick_fuzz::{edited, exercise, midway, seed_edits};
use backtick_sim::{Definitions, Simulation, Value};

static MOMENTS: LazyLock<Vec<Simulation>> = LazyLock::new(midway);
static TREE: LazyLock<Value> = LazyLock::new(|| MOMENTS[0].definitions().to_value());

libfuzzer_sys::fuzz_target!(init: seed_edits("definitions", MOMENTS.len()), |input: &[u8]| {
    let Some((choice, edits)) = input.split_first() else { return };
    let Some(game) = edited(&TREE, edits, |tree| Definitions::from_value(tree).ok()) else { return };
    let (game, mut moment) = (Arc::new(game), MOMENTS[usize::from(*choice) % MOMENTS.len()].clone());
    if let Ok(simulation) = Simulation::new(game.clone(), moment.config().clone(), 0) {
        exercise(simulation);
    }
    if moment.replace_definitions(game).is_ok() {
        exercise(moment);
    }
});

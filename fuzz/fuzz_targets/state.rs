//! A state with odd values in it, as a save or the debugger's `set` can make, is refused or plays.
#![no_main]

use std::sync::OnceLock;

use backtick_fuzz::{edited, exercise, midway, seed_edits};
use backtick_sim::{Simulation, Value, reflect};

static MOMENTS: OnceLock<Vec<(Simulation, Value)>> = OnceLock::new();

fn seed() {
    let with_tree = |moment: Simulation| {
        let tree = reflect::to_value(moment.state(), moment.definitions());
        (moment, tree)
    };
    seed_edits(
        "state",
        MOMENTS.get_or_init(|| midway().into_iter().map(with_tree).collect()).len(),
    );
}

libfuzzer_sys::fuzz_target!(init: seed(), |input: &[u8]| {
    let (Some((choice, edits)), Some(moments)) = (input.split_first(), MOMENTS.get()) else { return };
    let (moment, tree) = &moments[usize::from(*choice) % moments.len()];
    let restore = |tree: &Value| {
        let state = reflect::from_value(tree).ok()?;
        Simulation::restore(moment.definitions().clone(), moment.config().clone(), state).ok()
    };
    if let Some(simulation) = edited(tree, edits, restore) {
        exercise(simulation);
    }
});

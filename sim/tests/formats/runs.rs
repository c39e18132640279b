//! The runs that the other modules test with.

use std::sync::Arc;

use backtick_sim::format::Run;
use backtick_sim::{Action, Batch, Button, Config, Definitions, Simulation, Tick, Vec2, stress};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn scene(entities: u32) -> Arc<Definitions> {
    Arc::new(stress::scene(entities, 60).unwrap())
}

pub fn start() -> Simulation {
    Simulation::new(scene(12), Config::default(), 5).unwrap()
}

/// The hero turns round, jumps and fires, each to a beat of its own.
pub fn batch(tick: Tick) -> Batch {
    let is_odd = |period| tick / period % 2 == 1;
    let beats = [
        (40, Action::Move(Vec2::from_ints(if is_odd(40) { 1 } else { -1 }, 0))),
        (13, Action::Button(Button::Jump, is_odd(13))),
        (29, Action::Button(Button::Fire, is_odd(29))),
    ];
    beats
        .into_iter()
        .filter(|(period, _)| tick.is_multiple_of(*period))
        .map(|(_, it)| (0, it))
        .collect()
}

pub fn recorded(ticks: Tick) -> (Run, Simulation) {
    let mut simulation = start();
    let mut run = Run::new(&simulation, 5);
    (1..=ticks).for_each(|tick| run.record(&mut simulation, &batch(tick)).unwrap());
    (run, simulation)
}

/// The state hash of every tick.
pub fn hashes(run: &Run) -> Vec<u64> {
    let mut simulation = run.start().unwrap();
    let first = simulation.hashes().state;
    let rest = run.ticks().skip(1).map(|_| run.advance(&mut simulation).unwrap().hashes.state);
    [first].into_iter().chain(rest).collect()
}

fn action() -> impl Strategy<Value = Action> {
    let part = prop_oneof![3 => (-1..=1).prop_map(backtick_sim::Fx::from_int), 1 => (-4096..4096).prop_map(backtick_sim::Fx::from_bits)];
    let axis = (part.clone(), part).prop_map(|(x, y)| Vec2::new(x, y));
    prop_oneof![
        3 => axis.clone().prop_map(Action::Move),
        1 => axis.prop_map(Action::Aim),
        6 => (prop::sample::select(Button::ALL), any::<bool>()).prop_map(|(it, down)| Action::Button(it, down)),
        1 => (0..3_u8).prop_map(Action::Slot),
        1 => prop::sample::select(vec![Action::Join, Action::Leave]),
    ]
}

/// A short run of three players, with taps and with actions that change nothing.
pub fn any_run() -> impl Strategy<Value = Run> {
    let batch = prop_oneof![Just(Vec::new()), prop::collection::vec((0..3_u8, action()), 0..5)];
    let empty = Run::new(&start(), 5);
    prop::collection::vec(batch, 1..40).prop_map(move |batches| {
        let mut run = empty.clone();
        batches.into_iter().for_each(|actions| run.push(&Batch::from_iter(actions), None).unwrap());
        run
    })
}

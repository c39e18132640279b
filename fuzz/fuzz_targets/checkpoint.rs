//! The snapshot of a state in a checkpoint is refused, or else the game goes on from it.
#![no_main]

use std::sync::LazyLock;

use backtick_fuzz::{deflate, exercise, inflate, midway, samples};
use backtick_sim::format::{Checkpoint, Run};
use xxhash_rust::xxh3::xxh3_64;

const CHECKSUM_BYTES: usize = 8;
/// The tick, the prefix and the hash. An input is these, and then the state unpacked.
const HEAD_BYTES: usize = 20;

static RUN: LazyLock<Run> = LazyLock::new(|| samples().remove(0));

fn seed() {
    for simulation in midway() {
        let bytes = Checkpoint::new(simulation.state(), simulation.hashes().state, 0).to_bytes();
        let (head, packed) = bytes[CHECKSUM_BYTES..].split_at(HEAD_BYTES);
        let input = [head, &inflate(packed).expect("a state is deflated")].concat();
        assert!(read(&input).is_some(), "the layout of a checkpoint has changed");
        backtick_fuzz::seed("checkpoint", &input);
    }
}

fn read(input: &[u8]) -> Option<backtick_sim::State> {
    let (head, plain) = input.split_at_checked(HEAD_BYTES)?;
    let body = [head, &deflate(plain)].concat();
    let bytes = [&xxh3_64(&body).to_le_bytes()[..], &body].concat();
    Checkpoint::from_bytes(&bytes).ok()?.state().ok()
}

libfuzzer_sys::fuzz_target!(init: seed(), |input: &[u8]| {
    if let Some(simulation) = read(input).and_then(|state| RUN.restore(state).ok()) {
        exercise(simulation);
    }
});

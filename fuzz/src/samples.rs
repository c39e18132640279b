//! The real runs that `scripts/fuzz` records in `samples`, and the first corpus that is made of them.

use std::fs;
use std::path::{Path, PathBuf};

use backtick_sim::Simulation;
use backtick_sim::format::Run;
use xxhash_rust::xxh3::xxh3_64;

const MISSING: &str = "scripts/fuzz records the samples";

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn read(path: PathBuf) -> Run {
    Run::from_bytes(&fs::read(path).expect(MISSING)).expect("a sample is a replay")
}

/// A run of the blank project, whose definitions are quick to compile.
pub fn sample() -> Run {
    read(folder("samples/blank.replay"))
}

/// A run of each level of the demo. They share their definitions.
pub fn samples() -> Vec<Run> {
    let entries = fs::read_dir(folder("samples/demo")).expect(MISSING);
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter().map(read).collect()
}

/// The simulation at a few ticks, spread over each run of the demo.
pub fn midway() -> Vec<Simulation> {
    let mut moments = Vec::new();
    for run in samples() {
        let mut simulation = run.start().expect("a sample starts");
        while simulation.tick() < run.last_tick() {
            run.advance(&mut simulation).expect("a sample plays");
            if simulation.tick().is_multiple_of(run.last_tick().div_ceil(8)) {
                moments.push(simulation.clone());
            }
        }
    }
    moments
}

/// Adds an input to the corpus of a target, before the fuzzer reads it.
pub fn seed(target: &str, input: &[u8]) {
    let corpus = folder("corpus").join(target);
    fs::create_dir_all(&corpus).expect("a folder for the corpus");
    fs::write(corpus.join(format!("{:016x}", xxh3_64(input))), input).expect("room for a seed");
}

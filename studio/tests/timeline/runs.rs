//! The run that the other modules test with, and the truth about it.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use backtick_sim::bot::Bots;
use backtick_sim::format::Run;
use backtick_sim::{Batch, Config, Simulation, Tick, stress};
use backtick_studio::timeline::{self, Progress, Tape};
use tempfile::TempDir;

pub const TICKS: Tick = 700;

pub static RUN: LazyLock<Run> = LazyLock::new(|| {
    let scene = Arc::new(stress::scene(12, 60).unwrap());
    let mut simulation = Simulation::new(scene, Config::default(), 3).unwrap();
    let (mut run, mut bots) = (Run::new(&simulation, 3), Bots::new(3, 1));
    for _ in 0..TICKS {
        let mut batch = Batch::default();
        bots.act(&simulation, &mut batch);
        run.record(&mut simulation, &batch).unwrap();
    }
    run
});

pub static HASHES: LazyLock<Vec<u64>> = LazyLock::new(|| straight(&RUN));

/// The state hash of every tick, with no checkpoint involved.
pub fn straight(run: &Run) -> Vec<u64> {
    let mut simulation = run.start().unwrap();
    let first = simulation.hashes().state;
    let rest = run.ticks().skip(1).map(|_| run.advance(&mut simulation).unwrap().hashes.state);
    [first].into_iter().chain(rest).collect()
}

pub fn at(tape: &Tape, tick: Tick) -> Simulation {
    tape.simulation_at(tick, &Progress::default()).unwrap()
}

/// [`RUN`] as a closed `.timeline`, in a folder of its own.
pub fn saved() -> (TempDir, PathBuf) {
    static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let folder = TempDir::new().unwrap();
        let (path, mut simulation) = (folder.path().join("a.timeline"), RUN.start().unwrap());
        timeline::record_timeline(
            &path,
            Run::new(&simulation, 3),
            &mut simulation,
            |recorder, it| (1..=TICKS).try_for_each(|tick| recorder.record(it, RUN.batch(tick))),
        )
        .unwrap();
        std::fs::read(path).unwrap()
    });
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.timeline");
    std::fs::write(&path, &*FILE).unwrap();
    (folder, path)
}

pub fn sql(path: &std::path::Path, statements: &str) {
    rusqlite::Connection::open(path).unwrap().execute_batch(statements).unwrap();
}

pub fn number(path: &std::path::Path, query: &str) -> u64 {
    rusqlite::Connection::open(path).unwrap().query_row(query, [], |row| row.get(0)).unwrap()
}

#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        match attempt() {
            Some(result) => return result,
            None => assert!(began.elapsed() < Duration::from_secs(120), "it never happened"),
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

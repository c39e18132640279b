//! What time travel costs: recording a timeline, reopening it, and moving about in it.

use std::path::Path;
use std::time::Duration;

use backtick_sim::Tick;
use backtick_sim::format::Run;
use backtick_sim::reflect;
use xxhash_rust::xxh3::xxh3_64;

use super::figures::{Figures, Samples, timed};
use crate::cli::Failure;
use crate::inspect;
use crate::timeline::{self, Caps, Progress, Tape, Timeline};

const SEEKS: u32 = 500;
/// A drag near the playhead moves this far at most, either way, in a frame.
const DRAG_TICKS: Tick = 30;
const SCANNED_PATH: &str = "players[0].position.x";

pub(super) fn measure(
    run: &Run,
    step: Duration,
    path: &Path,
    figures: &mut Figures,
    progress: &Progress,
) -> Result<(), Failure> {
    let stepping = step * run.last_tick();
    let (recorded, recording) = timed(|| record(run, path, progress));
    recorded?;
    figures.ratio("record_ratio", "recording, against stepping alone", recording, stepping);
    figures.bytes("timeline_bytes", "the .timeline", path.metadata()?.len());
    figures.bytes("replay_bytes", "the .replay", run.to_bytes().len() as u64);

    let (timeline, opening) = timed(|| Timeline::open(path, Caps::default()));
    let timeline = timeline?;
    let tape = timeline.tape();
    figures.time("open_us", "reopening the timeline", opening);
    let mut seeks = Samples::default();
    for number in 0..SEEKS {
        seeks.time(|| tape.moment(random(number, run.last_tick()), &Progress::default()))?;
    }
    figures.time("seek_p50_us", "a seek to a random tick, p50", seeks.percentile(50));
    figures.time("seek_p99_us", "a seek to a random tick, p99", seeks.percentile(99));
    figures.ratio("seek_p99_steps", "  in steps", seeks.percentile(99), step);

    let back = scrub(&tape, |tick, _| tick.checked_sub(1).unwrap_or(run.last_tick()))?;
    figures.time("step_back_p99_us", "a step back, p99", back);
    figures.ratio("step_back_p99_steps", "  in steps", back, step);
    let wander =
        |tick: Tick, number| (tick + random(number, 2 * DRAG_TICKS)).saturating_sub(DRAG_TICKS);
    let drag = scrub(&tape, |tick, number| wander(tick, number).min(run.last_tick()))?;
    figures.time("drag_p99_us", "a drag near the playhead, p99", drag);
    figures.ratio("drag_p99_steps", "  in steps", drag, step);
    figures.bytes(
        "cache_memory_bytes",
        "states in memory after that",
        timeline.status().memory_bytes,
    );

    let scanned = reflect::resolve(SCANNED_PATH)?;
    let (history, scanning) = timed(|| inspect::history(&tape, &scanned, run.ticks(), progress));
    history?;
    figures.ratio("scan_speedup", "a history scan, faster than one run by", stepping, scanning);
    Ok(())
}

fn record(run: &Run, path: &Path, progress: &Progress) -> Result<(), timeline::Error> {
    let mut simulation = run.start()?;
    let start = Run::new(&simulation, run.seed());
    timeline::record_timeline(path, start, &mut simulation, |recorder, simulation| {
        (1..=run.last_tick()).try_for_each(|tick| {
            progress.advance(1);
            recorder.record(simulation, run.batch(tick))
        })
    })
}

/// The p99 of many small moves. What the seeker does while it is idle between two frames is done
/// here too, and is not timed.
fn scrub(tape: &Tape, next: impl Fn(Tick, u32) -> Tick) -> Result<Duration, Failure> {
    let (mut tick, mut moves, progress) =
        (tape.run().last_tick() / 2, Samples::default(), Progress::default());
    for number in 0..SEEKS {
        tape.prepare_around(tick, &progress)?;
        tick = next(tick, number);
        moves.time(|| tape.moment(tick, &progress))?;
    }
    Ok(moves.percentile(99))
}

/// The same numbers from 0 to `most` on every run.
fn random(number: u32, most: Tick) -> Tick {
    (xxh3_64(&number.to_le_bytes()) % (u64::from(most) + 1)) as Tick
}

//! Any order of seeks gives the states of a straight run, whatever has become of the checkpoints.

use backtick_sim::Tick;
use backtick_sim::format::Run;
use backtick_studio::timeline::{Caps, Error, Progress, Seeker, Tape, Timeline};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::runs::{HASHES, RUN, TICKS, at, eventually, number, saved, sql};

const MISHAPS: [&str; 9] = [
    "",
    "DELETE FROM checkpoints",
    "DELETE FROM checkpoints WHERE tick % 128 = 0",
    "DROP TABLE checkpoints; DROP TABLE event_counts",
    "UPDATE checkpoints SET data = zeroblob(bytes); UPDATE event_counts SET data = x'0102030405060708090a'",
    "UPDATE checkpoints SET data = substr(data, 1, bytes - 1)",
    "UPDATE checkpoints SET data = (SELECT data FROM checkpoints WHERE tick = 64)",
    "UPDATE checkpoints SET tick = tick + 64",
    "UPDATE checkpoints SET data = NULL, prefix = iif(tick < 300, 'text', prefix), bytes = iif(tick > 500, -1, bytes)",
];

/// The steps that it takes to reach a tick.
fn cost(tape: &Tape, tick: Tick) -> u64 {
    let progress = Progress::default();
    tape.moment(tick, &progress).unwrap();
    progress.done()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_order_of_seeks_gives_the_states_of_a_straight_run(
        seeks in prop::collection::vec((0..=TICKS, any::<bool>()), 6..10),
    ) {
        for mishap in MISHAPS {
            let (_folder, path) = saved();
            sql(&path, mishap);
            let tape = Tape::open(&path, None).unwrap();
            for &(tick, lingers) in &seeks {
                let moment = tape.moment(tick, &Progress::default()).unwrap();
                prop_assert_eq!(moment.simulation.hashes().state, HASHES[tick as usize], "{}", mishap);
                prop_assert_eq!(moment.before.map(|state| state.tick), tick.checked_sub(1));
                if lingers {
                    tape.prepare_around(tick, &Progress::default()).unwrap();
                    prop_assert_eq!(at(&tape, tick / 4 * 4).hashes().state, HASHES[tick as usize / 4 * 4]);
                }
            }
        }
    }
}

#[test]
fn a_reopened_timeline_needs_one_short_seek_and_no_other_work() {
    let (_folder, path) = saved();
    let mut timeline = Timeline::open(&path, Caps::default()).unwrap();
    assert_eq!(timeline.tend(), None);
    assert!(
        [1, 64, 65, 333, 640, TICKS].into_iter().all(|tick| cost(&timeline.tape(), tick) <= 64)
    );
}

#[test]
fn moves_near_the_playhead_cost_a_few_steps_even_across_a_checkpoint() {
    let (_folder, path) = saved();
    let tape = Tape::open(&path, None).unwrap();
    tape.prepare_around(325, &Progress::default()).unwrap();
    assert!((265..=385).all(|tick| cost(&tape, tick) <= 2));
}

#[test]
fn deleted_checkpoints_are_rebuilt_in_the_file() {
    let (_folder, path) = saved();
    sql(&path, "DELETE FROM checkpoints");
    assert_eq!(cost(&Tape::open(&path, None).unwrap(), TICKS), u64::from(TICKS));
    assert!(cost(&Tape::open(&path, None).unwrap(), TICKS) <= 64);
}

#[test]
fn checkpoints_of_another_build_or_content_are_not_used_and_are_cleared_away() {
    let (_folder, path) = saved();
    // Another build or content gives the same ticks other prefixes.
    sql(&path, "UPDATE checkpoints SET prefix = tick");
    assert_eq!(cost(&Tape::open(&path, None).unwrap(), 200), 200);
    assert_eq!(number(&path, "SELECT count(*) FROM checkpoints WHERE prefix = tick"), 0);

    let other = RUN.with_definitions(backtick_sim::stress::scene(13, 60).unwrap().into());
    assert_eq!(cost(&Tape::open(&path, None).unwrap().with_run(other), 130), 130);
}

#[test]
fn the_cache_keeps_within_its_caps_and_thins_evenly() {
    let (folder, full) = saved();
    let largest = number(&full, "SELECT max(bytes) FROM checkpoints");
    let caps = Caps { memory_bytes: 200_000, disk_bytes: 3 * largest };
    let (mut timeline, path) =
        (Timeline::new(Run::clone(&RUN), caps).unwrap(), folder.path().join("b.timeline"));
    timeline.save_as(&path);
    for tick in [TICKS, 100, 400] {
        timeline.tape().prepare_around(tick, &Progress::default()).unwrap();
        timeline.flush().unwrap();
        let status = timeline.status();
        assert!((1..=caps.memory_bytes).contains(&status.memory_bytes), "{status:?}");
        assert!(status.disk_bytes <= caps.disk_bytes, "{status:?}");
        assert_eq!(at(&timeline.tape(), tick).hashes().state, HASHES[tick as usize]);
    }
    timeline.close().unwrap();
    assert!(number(&path, "SELECT sum(length(data)) FROM checkpoints") <= caps.disk_bytes);
    assert_eq!(number(&path, "SELECT count(*) FROM checkpoints WHERE tick IN (256, 512)"), 2);
}

#[test]
fn the_seeker_answers_only_the_newest_request() {
    let (tape, mut seeker) = (Tape::new(RUN.clone()), Seeker::new(|| {}));
    [TICKS, 5, 600, 123].into_iter().for_each(|tick| seeker.request(tape.clone(), tick));
    assert!(seeker.progress().is_some());
    assert_eq!(eventually(|| seeker.poll()).unwrap().simulation.hashes().state, HASHES[123]);
    assert!(seeker.poll().is_none() && seeker.progress().is_none());

    seeker.request(tape, TICKS + 1);
    let error = eventually(|| seeker.poll()).err().unwrap().to_string();
    assert!(error.contains("tick 701") && error.contains("700"), "{error}");
}

#[test]
fn a_cancelled_seek_makes_no_more_steps() {
    let progress = Progress::default();
    progress.cancel();
    assert!(matches!(
        Tape::new(RUN.clone()).simulation_at(TICKS, &progress),
        Err(Error::Cancelled)
    ));
    assert_eq!(progress.done(), 0);
}

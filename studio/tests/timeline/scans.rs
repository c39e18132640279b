//! Scans and event counts see what a plain run sees, each step once.

use backtick_sim::format::Run;
use backtick_sim::{Batch, EventKind, Tick};
use backtick_studio::timeline::{Direction, Error, Progress, Stretch, Tape};

use crate::runs::{HASHES, RUN, TICKS, saved};

fn steps(stretch: &mut Stretch<'_>) -> Result<Vec<(Tick, u64)>, Error> {
    let mut seen = Vec::new();
    while stretch.step()? {
        seen.push((stretch.tick(), stretch.simulation().hashes().state));
    }
    Ok(seen)
}

#[test]
fn a_scan_makes_every_step_of_its_range_once() {
    let (_folder, path) = saved();
    for tape in [Tape::open(&path, None).unwrap(), Tape::new(RUN.clone())] {
        for (first, last) in [(0, TICKS), (63, 450), (128, 128), (699, TICKS)] {
            let seen = tape.scan(first..=last, &Progress::default(), steps).unwrap().concat();
            assert_eq!(
                seen,
                Vec::from_iter((first + 1..=last).map(|tick| (tick, HASHES[tick as usize])))
            );
        }
    }
    let stretches = Tape::open(&path, None).unwrap().scan(0..=TICKS, &Progress::default(), steps);
    assert!(stretches.unwrap().len() > 2, "checkpoints split the work");
}

#[test]
fn a_search_gives_the_nearest_answer_in_its_direction() {
    let (_folder, path) = saved();
    let tape = Tape::open(&path, None).unwrap();
    let search = |direction, wanted: &[Tick]| {
        let visit = |it: &mut Stretch<'_>| {
            steps(it).map(|all| all.iter().map(|it| it.0).find(|it| wanted.contains(it)))
        };
        tape.search(0..=TICKS, direction, &Progress::default(), visit).unwrap()
    };
    assert_eq!(search(Direction::Forward, &[200, 400, 690]), Some(200));
    assert_eq!(search(Direction::Backward, &[1, 200, 400]), Some(400));
    assert_eq!(search(Direction::Forward, &[]), None);
}

#[test]
fn event_counts_are_those_of_a_plain_run_however_they_were_gathered() {
    let (mut simulation, mut spawns) = (RUN.start().unwrap(), Vec::new());
    for tick in 1..=TICKS {
        let events = &RUN.advance(&mut simulation).unwrap().events;
        spawns.extend(events.iter().filter(|event| event.kind == EventKind::Spawn).map(|_| tick));
    }
    let count = spawns.len();
    spawns.dedup();
    assert!(count > 10);

    let ((_folder, path), surveyed) = (saved(), Tape::new(RUN.clone()));
    assert_eq!(surveyed.tallies(0..=TICKS), []);
    surveyed.survey(&Progress::default()).unwrap();
    for tape in [Tape::open(&path, None).unwrap(), surveyed] {
        let (mut ticks, mut total) = (Vec::new(), 0);
        for tally in tape.tallies(0..=TICKS) {
            for spawned in tally.kinds.iter().filter(|counted| counted.kind == EventKind::Spawn) {
                ticks.extend(
                    (tally.first..=tally.last)
                        .filter(|it| spawned.ticks >> (it - tally.first) & 1 == 1),
                );
                total += spawned.count as usize;
            }
        }
        assert_eq!((&ticks, total), (&spawns, count));
        assert_eq!(tape.tallies(65..=128).len(), 1);
    }
}

#[test]
fn mismatches_show_where_a_run_does_not_play_as_recorded() {
    let mut simulation = RUN.start().unwrap();
    let mut run = Run::new(&simulation, 3);
    for tick in 1..=300 {
        let mut hashes = simulation.step(&Batch::EMPTY).hashes;
        hashes.subsystems[2] ^= u64::from((120..=140).contains(&tick));
        run.push(&Batch::EMPTY, Some(&hashes)).unwrap();
    }
    let tape = Tape::new(run);
    tape.survey(&Progress::default()).unwrap();
    let found = tape.mismatches(&Progress::default()).unwrap();
    assert_eq!(
        Vec::from_iter(found.into_iter().map(|it| (it.ticks, it.subsystems))),
        [(120..=140, 0b100)]
    );
}

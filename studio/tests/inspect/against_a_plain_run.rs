//! Whatever seeks, scans and shortcuts an answer takes, it is the one that a plain run gives.

use backtick_sim::reflect::{self, Path, Segment};
use backtick_sim::{EventKind, Fx, Simulation, Tick, Value};
use backtick_studio::inspect::{self, Change, Curve, Faults, Target, report};
use backtick_studio::query::{self, Condition};
use backtick_studio::timeline::{Direction, Progress, Tape};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::scene::{content, content_with, path, plain, run_under, tape};

fn lines() -> impl Strategy<Value = Vec<String>> {
    let held =
        select(&["", "right", "right", "right fire", "left", "jump", "right jump", "fire"][..]);
    prop::collection::vec(
        (1..90u32, held).prop_map(|(ticks, held)| format!("{ticks} {held}\n")),
        3..10,
    )
}

fn paths() -> impl Strategy<Value = Path> {
    let fixed = [
        "players[0].health",
        "players[0].position",
        "players[0].grounded",
        "players[0].score",
        "level.waves",
    ];
    let group = select(&["enemies", "projectiles", "pickups"][..]);
    let of_entity = (group, 1..12u32, select(&["", ".position.x", ".definition"][..]));
    prop_oneof![
        select(fixed.to_vec()).prop_map(path),
        of_entity.prop_map(|(group, id, field)| path(&format!("{group}[{id}]{field}"))),
    ]
}

/// A run with or without its checkpoints, which decide how scans are cut.
fn prepared(lines: &[String], is_warm: bool) -> Tape {
    let tape = tape(&lines.concat());
    if is_warm {
        tape.simulation_at(tape.run().last_tick(), &Progress::default()).unwrap();
    }
    tape
}

/// Reads a path from the whole tree, as `reflect::get` does not.
fn slowly(simulation: &Simulation, path: &Path) -> Value {
    let tree = reflect::to_value(simulation.state(), simulation.definitions());
    let found =
        path.segments().iter().try_fold(&tree, |value, step: &Segment| value.get(&step.key()));
    found.cloned().unwrap_or_default()
}

fn changes(ticks: &[Simulation], path: &Path) -> Vec<Change> {
    let mut changes: Vec<_> =
        ticks.iter().map(|at| Change { tick: at.tick(), value: slowly(at, path) }).collect();
    changes.dedup_by(|later, earlier| later.value == earlier.value);
    changes
}

fn within(tape: &Tape, number: Tick) -> Tick {
    number % (tape.run().last_tick() + 1)
}

type Oracle = fn(&Simulation) -> bool;

fn happened(simulation: &Simulation, kind: EventKind) -> bool {
    simulation.result().events.iter().any(|event| event.kind == kind)
}

const CONDITIONS: [(&str, Oracle); 7] = [
    ("players[0].grounded", |at| at.state().players[0].grounded),
    ("players[0].position.x > 150", |at| at.state().players[0].position.x > Fx::from_int(150)),
    ("count(projectiles) >= 2", |at| at.state().projectiles.len() >= 2),
    ("tick % 64 == 0", |at| at.tick() % 64 == 0),
    ("event('spawn')", |at| happened(at, EventKind::Spawn)),
    ("not event('fire')", |at| !happened(at, EventKind::Fire)),
    ("not (projectiles[6].age > 5)", |at| {
        at.state().projectiles.get(6).is_some_and(|it| it.age <= 5)
    }),
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn history_lists_every_change(lines in lines(), is_warm: bool, path in paths(), a: Tick, b: Tick) {
        let tape = prepared(&lines, is_warm);
        let (a, b) = (within(&tape, a), within(&tape, b));
        let (from, to) = (a.min(b), a.max(b));
        let history = inspect::history(&tape, &path, from..=to, &Progress::default()).unwrap();
        prop_assert_eq!(history.changes, changes(&plain(tape.run())[from as usize..=to as usize], &path));
    }

    #[test]
    fn a_survey_that_goes_on_from_a_shorter_one_is_exact(lines in lines(), paths in [paths(), paths()], cut: Tick) {
        let (tape, progress) = (prepared(&lines, false), Progress::default());
        let mut shorter = tape.run().clone();
        shorter.truncate(within(&tape, cut));
        let known = inspect::survey(&tape.with_run(shorter), &paths, &[], &progress, &drop).unwrap();
        let surveys = inspect::survey(&tape, &paths, &known, &progress, &drop).unwrap();
        prop_assert_eq!(surveys.len(), 2);
        let ticks = plain(tape.run());
        for survey in surveys {
            prop_assert_eq!(&survey.history.changes, &changes(&ticks, &survey.history.path));
        }
    }

    #[test]
    fn a_curve_hides_no_value(values in prop::collection::vec(prop::option::of(-99..99i64), 1..60), a in 0..200u32, b in 0..200u32) {
        let mut history = inspect::History::new(Path::root());
        let change = |(at, value): (Tick, &Option<i64>)| Change { tick: 5 + at * 3, value: value.map_or(Value::Null, Value::Int) };
        history.extend((0..).zip(&values).map(change));
        let ticks = a.min(b)..=a.max(b);
        let numbers = || ticks.clone().filter_map(|tick| query::number(history.at(tick))).map(|number| number as f32);
        let expected = numbers().reduce(f32::min).zip(numbers().reduce(f32::max));
        prop_assert_eq!(Curve::of(&history).and_then(|curve| curve.extent(ticks.clone())), expected);
    }

    #[test]
    fn find_gives_the_nearest_turn_either_way(lines in lines(), is_warm: bool, starts: [Tick; 2]) {
        let tape = prepared(&lines, is_warm);
        let ticks = plain(tape.run());
        for (text, holds) in CONDITIONS {
            let turns = |tick: &Tick| holds(&ticks[*tick as usize]) && (*tick == 0 || !holds(&ticks[*tick as usize - 1]));
            let target = Target::from(Condition::parse(text).unwrap());
            for from in [0, within(&tape, starts[0]), within(&tape, starts[1]) / 64 * 64] {
                let find = |direction| inspect::find(&tape, &target, from, direction, &Progress::default()).unwrap();
                prop_assert_eq!(find(Direction::Forward), (from..=tape.run().last_tick()).find(turns), "{} from {}", text, from);
                prop_assert_eq!(find(Direction::Backward), (0..=from).rfind(turns), "{} back from {}", text, from);
            }
        }
    }

    #[test]
    fn why_names_the_last_change_and_its_phase(lines in lines(), is_warm: bool, path in paths(), tick: Tick) {
        let tape = prepared(&lines, is_warm);
        let (ticks, tick) = (plain(tape.run()), within(&tape, tick));
        let why = inspect::why(&tape, &path, tick, &Progress::default()).unwrap();
        let changes = changes(&ticks[..=tick as usize], &path);
        let [.., before, after] = changes.as_slice() else {
            prop_assert_eq!(why, None);
            return Ok(());
        };
        let (mut value, mut phase) = (before.value.clone(), None);
        let mut simulation = ticks[after.tick as usize - 1].clone();
        simulation.step_observed(tape.run().batch(after.tick), &mut |now, state| {
            let earlier = std::mem::replace(&mut value, reflect::get(state, &content(), &path));
            phase = (earlier != value).then_some(now).or(phase);
        });
        let why = why.unwrap();
        prop_assert_eq!((why.tick, Some(why.phase), &why.before, &why.after), (after.tick, phase, &before.value, &after.value));
        prop_assert!(!why.causes.is_empty() && why.causes.iter().all(|cause| cause.tick <= why.tick), "{:?}", why.causes);
    }

    #[test]
    fn diff_finds_the_first_tick_that_differs(shared in lines(), a in lines(), b in lines(), kept in 0..3usize) {
        let [a, b] = [&a, &b].map(|own| prepared(&[&shared[..], &own[..kept]].concat(), false));
        let (left, right) = (plain(a.run()), plain(b.run()));
        let state = |ticks: &[Simulation], tick: usize| ticks.get(tick).map(|at| at.state().clone());
        let expected = (0..left.len().max(right.len())).find(|&tick| state(&left, tick) != state(&right, tick));
        let divergence = inspect::diff(&a, &b, 0, &Progress::default()).unwrap().divergence;
        prop_assert_eq!(divergence.as_ref().map(|it| it.tick as usize), expected);
        for divergence in divergence.iter().filter(|it| !it.is_past_an_end) {
            prop_assert!(!divergence.fields.is_empty());
            for field in &divergence.fields {
                let [a, b] = [&left, &right].map(|ticks| inspect::value(&ticks[divergence.tick as usize], &field.path));
                prop_assert_eq!((&field.a, &field.b), (&a, &b));
            }
        }
    }

    #[test]
    fn impact_and_diff_find_the_first_outcome_that_differs(lines in lines(), height in 54..59u32) {
        let today = content_with("heroes/hero.toml", "56", &height.to_string());
        let (then, now) = (prepared(&lines, false), Tape::new(run_under(today.clone(), &lines.concat())));
        let mut pairs = plain(then.run()).into_iter().zip(plain(now.run()));
        let expected = pairs.find(|(a, b)| a.hashes().outcome != b.hashes().outcome).map(|(a, _)| a.tick());
        let progress = Progress::default();
        prop_assert_eq!(inspect::impact(&then, &today, &mut Faults::default(), &progress).unwrap().tick(), expected);
        prop_assert_eq!(inspect::diff(&then, &now, 0, &progress).unwrap().divergence.map(|it| it.tick), expected);
    }

    #[test]
    fn a_bug_report_plays_as_its_run_did(lines in lines(), a: Tick, b: Tick) {
        let (tape, folder) = (prepared(&lines, false), tempfile::tempdir().unwrap());
        let (a, b) = (within(&tape, a), within(&tape, b));
        let (from, to, file) = (a.min(b), a.max(b), folder.path().join("bug.zip"));
        report::write(&tape, &file, from..=to, &Progress::default()).unwrap();
        let report = report::read(&file).unwrap();
        let hashes = |ticks: &[Simulation]| ticks.iter().map(Simulation::hashes).collect::<Vec<_>>();
        prop_assert_eq!(report.tick, to);
        prop_assert_eq!(hashes(&plain(&report.run)), hashes(&plain(tape.run())[from as usize..=to as usize]));
    }
}

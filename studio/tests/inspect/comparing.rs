//! Two runs side by side.

use backtick_sim::{Hashes, Phase, Subsystem, Value};
use backtick_studio::inspect::{self, Basis, Diff, Spread};
use backtick_studio::timeline::{Progress, Tape};

use crate::scene::{content, content_with, path, plain, run_under, tape};

fn diff(a: &Tape, b: &Tape) -> Diff {
    inspect::diff(a, b, 0, &Progress::default()).unwrap()
}

#[test]
fn a_difference_that_lasts_one_tick_is_found() {
    let (a, b) = (tape("400"), tape("200\nset players[0].armor 1\n1\nset players[0].armor 0\n199"));
    assert_eq!(plain(a.run())[202].state(), plain(b.run())[202].state());
    let Diff { premises, divergence, .. } = diff(&a, &b);
    assert_eq!(premises.to_string(), "same seed, same content, inputs differ from tick 201");
    let divergence = divergence.unwrap();
    assert_eq!((divergence.tick, divergence.phase), (201, Some(Phase::Input)));
    let [field] = divergence.fields.as_slice() else { panic!("{divergence:?}") };
    assert_eq!(
        (&field.path, &field.a, &field.b),
        (&path("players[0].armor"), &Value::Int(0), &Value::Int(1))
    );

    let spread = Spread::of(&a, &b, 0, &Progress::default()).unwrap();
    for (subsystem, lane) in &spread.subsystems {
        let expected = if *subsystem == Subsystem::Players { vec![(201, 201)] } else { vec![] };
        assert_eq!(lane.apart.0, expected, "{subsystem}");
    }
}

#[test]
fn another_seed_differs_from_the_start() {
    let Diff { premises, divergence, .. } = diff(&tape("seed 1\n9"), &tape("seed 2\n9"));
    assert!(premises.to_string().starts_with("seeds differ (1 and 2)"));
    let divergence = divergence.unwrap();
    assert_eq!((divergence.tick, divergence.phase), (0, None));
    assert!(divergence.fields[0].path.starts_with(&path("rng")));
}

#[test]
fn other_content_is_compared_by_outcome() {
    let inputs = "30\n30 jump";
    let unused =
        Tape::new(run_under(content_with("enemies/unused.toml", "", "health = 9"), inputs));
    let same = diff(&tape(inputs), &unused);
    assert_eq!(
        (same.premises.content_differs, same.premises.basis, same.divergence),
        (true, Basis::Outcome, None)
    );

    let higher = Tape::new(run_under(content_with("heroes/hero.toml", "56", "70"), inputs));
    let divergence = diff(&tape(inputs), &higher).divergence.unwrap();
    assert_eq!((divergence.tick, &divergence.fields[0].path), (31, &path("players[0].position.y")));
    assert!(matches!(divergence.phase, Some(Phase::Movement | Phase::Collision)));
}

#[test]
fn a_run_that_stops_early_differs_on_the_tick_after_its_last() {
    let (short, long) = (tape("50 right"), tape("80 right"));
    for (a, b) in [(&short, &long), (&long, &short)] {
        let divergence = diff(a, b).divergence.unwrap();
        assert_eq!((divergence.tick, divergence.is_past_an_end), (51, true));
    }
}

#[test]
fn an_offset_lines_up_the_same_moves_made_later() {
    let calm =
        content_with("levels/bridge.toml", "spawns = [{ enemy = \"moth\", at = [32, 121] }]", "");
    let [early, late] =
        ["10\n20 left", "25\n20 left"].map(|inputs| Tape::new(run_under(calm.clone(), inputs)));
    assert_eq!(diff(&early, &late).divergence.unwrap().tick, 11);
    let aligned = inspect::diff(&early, &late, 15, &Progress::default()).unwrap();
    assert_eq!((aligned.premises.inputs_differ_at, aligned.divergence), (None, None));
    let apart = |offset| {
        Spread::of(&early, &late, offset, &Progress::default()).unwrap().inputs.remove(0).apart.0
    };
    assert_eq!((apart(0), apart(15)), (vec![(11, 25)], vec![]));
}

#[test]
fn hashes_that_another_build_recorded_do_not_pass_for_a_difference() {
    let honest = run_under(content(), "40 right");
    let mut foreign = honest.clone();
    foreign.forget_hashes();
    for at in plain(&honest) {
        foreign
            .add_hashes(at.tick(), &if at.tick() < 20 { at.hashes() } else { Hashes::default() });
    }
    let diff = diff(&Tape::new(honest), &Tape::new(foreign));
    assert_eq!((diff.divergence, diff.recorded_apart_at), (None, Some(20)));
}

#[test]
fn a_late_divergence_costs_a_few_seeks() {
    let (a, b) = (tape("6000"), tape("5900\n100 left"));
    // The checkpoints of either run serve both, as far as they are the same.
    b.simulation_at(6000, &Progress::default()).unwrap();
    let progress = Progress::default();
    assert_eq!(inspect::diff(&a, &b, 0, &progress).unwrap().divergence.unwrap().tick, 5901);
    assert!(progress.done() < 400, "it took {} steps", progress.done());
}

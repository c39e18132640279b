//! History is never overwritten: taking control and editing make branches.

use backtick_sim::format::Run;
use backtick_sim::verify::Mode;
use backtick_sim::{Action, Batch, Tick, Vec2};
use backtick_studio::timeline::{self, Caps, Progress, Tape, Timeline};

use crate::runs::{HASHES, RUN, TICKS, at, eventually, saved, straight};

fn fresh() -> Timeline {
    Timeline::new(RUN.clone(), Caps::default()).unwrap()
}

pub fn play(timeline: &mut Timeline, from: Tick, ticks: Tick) {
    let mut simulation = at(&timeline.tape(), from);
    let left = Batch::from_iter([(0, Action::Move(Vec2::from_ints(-1, 1)))]);
    (0..ticks).for_each(|_| timeline.record(&mut simulation, &left).unwrap());
}

fn hold_melee(timeline: &mut Timeline, first: Tick) {
    timeline
        .edit(|run| run.paint(0, first..=first + 9, |held| held.buttons.melee ^= true))
        .unwrap();
}

fn assert_verifies(run: &Run) {
    let verdict = run.verify(Mode::None, &mut |_| true).unwrap();
    assert_eq!((verdict.mismatch, verdict.unchecked_ticks), (None, 0));
}

#[test]
fn playing_at_the_end_goes_on_and_playing_earlier_keeps_the_old_future() {
    let mut timeline = fresh();
    play(&mut timeline, TICKS, 5);
    assert_eq!((timeline.branches().len(), timeline.active().run.last_tick()), (1, TICKS + 5));
    play(&mut timeline, 100, 50);
    let [main, take] = timeline.branches() else { panic!("there should be two branches") };
    assert_eq!((take.parent, take.forked_at, take.run.last_tick()), (Some(main.id), 100, 150));
    assert_eq!(straight(&main.run)[..=TICKS as usize], *HASHES);
    assert_ne!(at(&timeline.tape(), 150).hashes().state, HASHES[150]);
    assert_verifies(&take.run);
}

#[test]
fn edits_in_a_row_amend_one_draft_and_can_be_undone() {
    let mut timeline = fresh();
    timeline.edit(|run| run.extend_to(5)).unwrap();
    assert!(timeline.edit(|run| run.insert_ticks(9999, 1)).is_err());
    assert_eq!(timeline.branches().len(), 1, "neither a change of nothing nor a failure branches");

    hold_melee(&mut timeline, 500);
    let once = timeline.active().run.prefix(TICKS);
    hold_melee(&mut timeline, 300);
    let twice = timeline.active().run.prefix(TICKS);
    assert_eq!((timeline.branches().len(), timeline.active().forked_at), (2, 299));
    assert!(timeline.undo_edit());
    assert_eq!((timeline.active().run.prefix(TICKS), timeline.active().forked_at), (once, 499));
    assert!(timeline.undo_edit() && !timeline.undo_edit());
    assert_eq!(timeline.active().run.prefix(TICKS), RUN.prefix(TICKS));
    assert!(timeline.redo_edit() && timeline.redo_edit() && !timeline.redo_edit());
    assert_eq!(timeline.active().run.prefix(TICKS), twice);

    timeline.keep_draft();
    hold_melee(&mut timeline, 600);
    assert_eq!(timeline.branches().len(), 3);
    assert_eq!(timeline.branches()[0].run.to_bytes(), RUN.to_bytes());
}

#[test]
fn after_an_edit_the_future_follows_and_an_export_verifies_from_tick_0() {
    let (folder, path) = saved();
    let mut timeline = Timeline::open(&path, Caps::default()).unwrap();
    timeline.edit(|run| run.delete_ticks(200..=220)).unwrap();
    let expected = straight(&timeline.active().run);
    assert_eq!(at(&timeline.tape(), 600).hashes().state, expected[600]);

    for (name, first) in
        [("a.replay", 0), ("b.timeline", 0), ("c.replay", 300), ("d.timeline", 300)]
    {
        let copy = folder.path().join(name);
        timeline::export(&timeline.tape(), &copy, first..=650, &Progress::default()).unwrap();
        let tape = Tape::open(&copy, None).unwrap();
        assert_verifies(tape.run());
        assert_eq!(
            (tape.run().ticks(), at(&tape, 650).hashes().state),
            (first..=650, expected[650])
        );
    }
    eventually(|| timeline.tend().is_none().then_some(()));
    assert_verifies(&timeline.active().run);
    assert_eq!(timeline.tape().tallies(0..=TICKS).last().unwrap().last, TICKS - 21);
}

#[test]
fn taking_control_of_a_run_that_no_longer_verifies_gives_one_that_does() {
    let mut stale = Run::new(&RUN.start().unwrap(), 3);
    (0..20).for_each(|_| stale.push(&Batch::EMPTY, Some(&Default::default())).unwrap());
    let mut timeline = Timeline::new(stale, Caps::default()).unwrap();
    play(&mut timeline, 20, 5);
    eventually(|| timeline.tend().is_none().then_some(()));
    assert_verifies(&timeline.active().run);
    assert!(
        timeline.branches()[0].run.verify(Mode::None, &mut |_| true).unwrap().mismatch.is_some()
    );
}

#[test]
fn removing_a_branch_hands_its_children_to_its_parent() {
    let mut timeline = fresh();
    play(&mut timeline, 10, 20);
    timeline.add_marker(15, "gone with it");
    play(&mut timeline, 20, 1);
    let [main, middle, child] = [0, 1, 2].map(|index| timeline.branches()[index].id);
    timeline.rename(child, "main");
    timeline.remove(middle).unwrap();
    let left = timeline.active();
    assert_eq!(
        (left.id, &*left.name, left.parent, left.forked_at),
        (child, "main 2", Some(main), 10)
    );
    assert_eq!(timeline.markers(), []);
    timeline.remove(child).unwrap();
    assert!(timeline.active().id == main && timeline.remove(main).is_err());
}

//! Painting, inserting and deleting ticks, held against the same edits of a plain list.

use backtick_sim::format::{MAX_TICKS, Run, RunError};
use backtick_sim::verify::Mode;
use backtick_sim::{Action, Batch, Button, Held, Tick};
use proptest::prelude::*;

use crate::runs::{any_run, recorded, seeded};

/// What the piano roll shows for each tick.
fn roll(run: &Run, player: u8) -> Vec<Held> {
    let changes = run.held(player);
    run.ticks().map(|tick| changes.iter().rfind(|(at, _)| *at <= tick).unwrap().1).collect()
}

/// What is still held once a tick's taps are over.
fn lasting(run: &Run, player: u8, tick: Tick) -> Held {
    let mut held = Held::default();
    let actions = run.batches(0..=tick).flat_map(|(_, batch)| &batch.actions);
    actions.filter(|(who, _)| *who == player).for_each(|(_, action)| held.apply(action));
    held
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn painting_changes_one_control_of_one_player_in_its_range(
        run in any_run(), first in 1..45_u32, length in 0..9_u32, down: bool,
    ) {
        let mut painted = run.clone();
        painted.paint(1, first..=first + length, |held| held.buttons.jump = down).unwrap();
        let mut longer = run.clone();
        longer.extend_to(first + length).unwrap();
        let mut expected = roll(&longer, 1);
        expected[first as usize..=(first + length) as usize].iter_mut().for_each(|it| it.buttons.jump = down);
        prop_assert_eq!(roll(&painted, 1), expected);
        prop_assert_eq!(roll(&painted, 0), roll(&longer, 0));
        prop_assert_eq!(painted.prefix(first - 1), longer.prefix(first - 1));
    }

    #[test]
    fn inserted_ticks_go_on_holding_what_was_held(run in any_run(), at in 1..40_u32, count in 1..5_u32) {
        let (at, mut edited) = (at.min(run.last_tick() + 1), run.clone());
        edited.insert_ticks(at, count).unwrap();
        for player in 0..3 {
            let (mut expected, at_index) = (roll(&run, player), at as usize);
            expected.splice(at_index..at_index, vec![lasting(&run, player, at - 1); count as usize]);
            prop_assert_eq!(roll(&edited, player), expected);
        }
    }

    #[test]
    fn deleting_ticks_leaves_the_others_as_they_were(run in any_run(), first in 1..40_u32, length in 0..9_u32) {
        let mut edited = run.clone();
        edited.delete_ticks(first..=first + length).unwrap();
        for player in 0..3 {
            let kept = (0..).zip(roll(&run, player)).filter(|(tick, _)| !(first..=first + length).contains(tick));
            prop_assert_eq!(roll(&edited, player), Vec::from_iter(kept.map(|(_, held)| held)));
        }
    }
}

#[test]
fn an_edit_drops_the_hashes_after_it_and_leaves_the_original_alone() {
    let (original, _) = recorded(600);
    let mut run = original.clone();
    run.add_action(513, 0, Action::Button(Button::Sprint, true)).unwrap();
    assert_eq!((run.hashed_to(), original.hashed_to()), (Some(512), Some(600)));
    assert!(run.ticks().all(|tick| (run.prefix(tick) == original.prefix(tick)) == (tick < 513)));
    assert_eq!(run.verify(Mode::None, &mut |_| true).unwrap().unchecked_ticks, 88);

    let mut hashed = run.clone();
    hashed.rehash().unwrap();
    run.take_hashes(&original);
    assert_eq!(run.hashed_to(), Some(512));
    run.take_hashes(&hashed);
    assert_eq!(run.to_bytes(), hashed.to_bytes());
}

#[test]
fn an_edit_outside_the_limits_is_refused_and_changes_nothing() {
    let (mut run, _) = recorded(20);
    let before = run.to_bytes();
    assert!(matches!(run.set_batch(0, Batch::EMPTY), Err(RunError::NoStep(0))));
    assert!(matches!(run.insert_ticks(5, MAX_TICKS), Err(RunError::TooLong)));
    assert!(matches!(run.insert_ticks(22, 1), Err(RunError::NoSuchTick { .. })));
    assert!(matches!(run.paint(0, 5..=Tick::MAX, |_| {}), Err(RunError::TooLong)));
    assert_eq!(run.to_bytes(), before);
}

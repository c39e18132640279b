//! Replays, journals, saves and packs come back as they were written, also to a later release.

use backtick_sim::format::{Checkpoint, FormatError, Pack, Replay, Run, Save, journal};
use backtick_sim::verify::{Against, Mode};
use backtick_sim::{Simulation, Value};
use ciborium::Value as Cbor;

use crate::plain::{join, seal, sections, unseal, with_wrong_hash};
use crate::runs::{batch, hashes, recorded, scene, start};

pub fn pack() -> Pack {
    let files = [("art/héro 1.png".to_owned(), [0, 1, 2].into())].into();
    Pack::new(scene(12), Value::table([("font", Value::from("tiny"))]), files)
}

/// Changes the CBOR of the sections that `pick` gives the offset of it for.
fn with_cbor(
    file: &[u8],
    pick: impl Fn(u8, &[u8]) -> Option<usize>,
    change: impl Fn(&mut Cbor),
) -> Vec<u8> {
    let mut all = sections(&unseal(file));
    for (tag, contents) in &mut all {
        if let Some(offset) = pick(*tag, contents) {
            let mut value = ciborium::from_reader(&contents.split_off(offset)[..]).unwrap();
            change(&mut value);
            ciborium::into_writer(&value, contents).unwrap();
        }
    }
    seal(&file[..8], &join(all))
}

fn entry<'a>(map: &'a mut Cbor, key: &str) -> &'a mut Cbor {
    &mut map
        .as_map_mut()
        .unwrap()
        .iter_mut()
        .find(|(name, _)| name.as_text() == Some(key))
        .unwrap()
        .1
}

fn verdict(file: &[u8]) -> backtick_sim::verify::Verdict {
    Run::from_bytes(file).unwrap().verify(Mode::None, &mut |_| true).unwrap()
}

#[test]
fn a_replay_of_any_length_verifies_and_is_written_the_same_again() {
    for ticks in [0, 1, 511, 512, 513] {
        let (run, end) = recorded(ticks);
        let (file, verdict) = (run.to_bytes(), verdict(&run.to_bytes()));
        assert_eq!((verdict.ticks, verdict.final_hash), (ticks, end.hashes().state));
        assert_eq!((verdict.mismatch, verdict.unchecked_ticks), (None, 0));
        let read = Run::from_bytes(&file).unwrap();
        assert_eq!((read.to_bytes(), read.prefix(ticks)), (file, run.prefix(ticks)));
    }
}

#[test]
fn a_wrong_hash_is_caught_at_the_first_tick_the_last_and_between() {
    let file = recorded(520).0.to_bytes();
    for (tick, byte, place) in
        [(0, 0, "state"), (1, 4, "outcome"), (512, 9, "enemies"), (520, 3, "state")]
    {
        let mismatch = verdict(&with_wrong_hash(&file, tick, byte)).mismatch.unwrap();
        assert_eq!((mismatch.tick as usize, mismatch.place()), (tick, place));
        assert_eq!(mismatch.actual.unwrap().tick as usize, tick);
    }
}

#[test]
fn a_replay_of_another_layout_is_checked_by_its_outcomes() {
    let is_head = |_, part: &[u8]| (part[0] == b'H').then_some(1);
    let old =
        with_cbor(&recorded(60).0.to_bytes(), is_head, |head| *entry(head, "layout") = 1.into());
    let other_states = verdict(&with_wrong_hash(&with_wrong_hash(&old, 9, 0), 9, 8));
    assert!(other_states.outcomes_only && other_states.mismatch.is_none());
    let mismatch = verdict(&with_wrong_hash(&old, 31, 4)).mismatch.unwrap();
    assert_eq!((mismatch.tick, mismatch.against), (31, Against::RecordedOutcome));
}

#[test]
fn the_rest_of_a_run_keeps_its_ticks_and_states() {
    let (run, middle) = (recorded(700).0, recorded(130).1);
    let rest = Run::from_bytes(&run.rest_from(&middle).unwrap().to_bytes()).unwrap();
    assert_eq!((rest.ticks(), rest.hashed_to()), (130..=700, Some(700)));
    assert_eq!(hashes(&rest), hashes(&run)[130..]);
    assert_eq!(rest.verify(Mode::None, &mut |_| true).unwrap().mismatch, None);
}

#[test]
fn content_that_takes_over_in_the_middle_travels_with_the_run() {
    let (old, _) = recorded(200);
    let mut run = old.clone();
    run.swap_definitions(101, scene(40)).unwrap();
    assert_eq!(run.hashed_to(), Some(100));
    assert!(run.prefix(100) == old.prefix(100) && run.prefix(101) != old.prefix(101));
    run.rehash().unwrap();
    assert_eq!(verdict(&run.to_bytes()).mismatch, None);
    assert_eq!(hashes(&run)[..=100], hashes(&old)[..=100]);
    assert_ne!(hashes(&run)[200], hashes(&old)[200]);
}

#[test]
fn a_replay_keeps_only_the_checkpoints_that_are_its_own() {
    let (run, end) = recorded(64);
    let point = |prefix| Checkpoint::new(end.state(), end.hashes().state, prefix);
    let checkpoints = vec![point(run.prefix(64) ^ 1), point(run.prefix(64))];
    let read = Replay::from_bytes(&Replay { run, checkpoints }.to_bytes()).unwrap();
    assert_eq!(read.checkpoints.len(), 1);
    assert_eq!(&read.checkpoints[0].state().unwrap(), end.state());
}

#[test]
fn a_journal_is_a_replay_wherever_it_is_cut() {
    let mut simulation = start();
    let mut file = journal::begin(&Run::new(&simulation, 5));
    let mut ends = vec![file.len()];
    for tick in 1..=14 {
        file.extend(journal::batch(&batch(tick)));
        ends.push(file.len());
        file.extend(journal::hashes(&simulation.step(&batch(tick)).hashes));
    }
    for length in (ends[0]..file.len()).step_by(7) {
        let verdict = verdict(&file[..length]);
        assert_eq!(verdict.ticks as usize, ends.partition_point(|end| *end <= length) - 1);
        assert!(verdict.mismatch.is_none() && verdict.unchecked_ticks <= 1);
    }
    file.extend(journal::note("reason", "it panicked:\nbadly"));
    assert_eq!(Run::from_bytes(&file).unwrap().notes()["reason"], "it panicked:\nbadly");
    assert_eq!(verdict(&file).final_hash, simulation.hashes().state);
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does() {
    let (_, mut original) = recorded(100);
    let mut loaded = Simulation::load(scene(12), &original.save()).unwrap();
    assert_eq!(loaded.state(), original.state());
    for tick in 101..200 {
        assert_eq!(loaded.step(&batch(tick)).hashes, original.step(&batch(tick)).hashes);
    }
}

#[test]
fn a_save_loads_after_the_state_has_gained_a_field_and_lost_one() {
    let (_, saved) = recorded(20);
    let older = with_cbor(
        &saved.save(),
        |tag, _| (tag == b'S').then_some(0),
        |state| {
            let (_, first) = &mut entry(state, "projectiles").as_map_mut().unwrap()[0];
            assert_eq!(
                entry(first, "definition").as_text(),
                Some("bullet"),
                "it names definitions by id"
            );
            let fields = first.as_map_mut().unwrap();
            fields.retain(|(name, _)| name.as_text() != Some("age"));
            fields.push(("retired".into(), 3.into()));
        },
    );
    let mut expected = saved.state().clone();
    assert_ne!(std::mem::take(&mut expected.projectiles[0].age), 0);
    assert_eq!(Simulation::load(scene(12), &older).unwrap().state(), &expected);
}

#[test]
fn progress_outlives_the_content_that_the_state_was_of() {
    let mut save = Save::of(&recorded(5).1);
    save.progress = Value::table([("level", Value::from("skyway"))]);
    let refusal = Simulation::load(scene(40), &save.to_bytes()).unwrap_err();
    assert!(refusal.to_string().contains("another version"), "{refusal}");
    assert_eq!(Save::from_bytes(&save.to_bytes()).unwrap(), save);
    assert_eq!(save.resume(scene(40)).unwrap().tick(), 5);
}

#[test]
fn a_pack_comes_back_whole_and_skips_sections_from_the_future() {
    let extended = [unseal(&pack().to_bytes()), join([(b'?', vec![1, 2, 3])])].concat();
    let read = Pack::from_bytes(&seal(b"BTICKPAK", &extended)).unwrap();
    assert_eq!((read.definitions, read.presentation), (pack().definitions, pack().presentation));
    assert_eq!(read.files, pack().files);
}

#[test]
fn a_pack_cannot_name_a_file_outside_its_folder() {
    for name in ["../x.png", "art/../../x.png", "/etc/x", "art\\..\\..\\x", "C:\\x", "C:x", ""] {
        let mut pack = pack();
        pack.files = [(name.to_owned(), [0].into())].into();
        assert!(
            matches!(Pack::from_bytes(&pack.to_bytes()), Err(FormatError::Damaged(_))),
            "{name}"
        );
    }
}

//! The `.timeline` file keeps everything, is one file, and is never damaged by another writer.

use std::fs;
use std::path::Path;
use std::thread;
use std::time::Duration;

use backtick_sim::format::Run;
use backtick_studio::timeline::{self, Caps, Progress, Tape, Timeline};

use crate::branches::play;
use crate::runs::{HASHES, RUN, TICKS, at, eventually, number, saved, sql};

fn open(path: &Path) -> Timeline {
    Timeline::open(path, Caps::default()).unwrap()
}

fn refusal(path: &Path) -> String {
    let before = fs::read(path).unwrap();
    let message = Timeline::open(path, Caps::default()).err().unwrap().to_string();
    assert!(message.contains("run.timeline") && fs::read(path).unwrap() == before, "{message}");
    message
}

#[test]
fn branches_markers_and_notes_survive_in_a_copy_of_the_one_closed_file() {
    let (folder, path) = saved();
    let mut timeline = open(&path);
    play(&mut timeline, 600, 30);
    timeline.rename(timeline.active().id, "l'autre côté");
    let marker = timeline.add_marker(610, "here");
    timeline.edit_marker(marker, |marker| marker.note = "it falls\nthrough".into());
    play(&mut timeline, 5, 5);
    timeline.activate(timeline.branches()[1].id);
    let summary = |timeline: &Timeline| {
        let branches = timeline.branches().iter();
        let branches =
            branches.map(|it| (it.id, it.name.clone(), it.parent, it.forked_at, it.run.to_bytes()));
        (Vec::from_iter(branches), timeline.markers().to_vec(), timeline.active().id)
    };
    let (expected, _outliving) = (summary(&timeline), timeline.tape());
    timeline.close().unwrap();

    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let copy = folder.path().join("copy.timeline");
    fs::copy(&path, &copy).unwrap();
    assert!(summary(&open(&copy)) == expected);
    assert_eq!(Tape::open(&copy, None).unwrap().markers()[0].note, "it falls\nthrough");
    assert_eq!(Tape::open(&copy, Some("main")).unwrap().run().last_tick(), TICKS);
    assert!(Tape::open(&copy, Some("mian")).unwrap_err().to_string().contains("\"main\""));
}

#[test]
fn live_play_reaches_the_file_with_nobody_asking() {
    let (_folder, path) = saved();
    let mut timeline = open(&path);
    play(&mut timeline, TICKS, 3);
    eventually(|| (Tape::open(&path, None).unwrap().run().last_tick() == TICKS + 3).then_some(()));
    eventually(|| (!timeline.status().busy).then_some(()));
}

#[test]
fn a_long_recording_waits_for_a_file_that_is_a_second_behind() {
    let (folder, mut simulation) = (tempfile::tempdir().unwrap(), RUN.start().unwrap());
    let (path, start) = (folder.path().join("a.timeline"), Run::new(&simulation, 3));
    let pause = |millis| thread::sleep(Duration::from_millis(millis));
    timeline::record_timeline(&path, start, &mut simulation, |recorder, simulation| {
        // Others can read the file, but nobody can write it.
        let obstacle = rusqlite::Connection::open(&path).unwrap();
        obstacle.execute_batch("BEGIN IMMEDIATE").unwrap();
        pause(150);
        recorder.record(simulation, RUN.batch(1))?;
        pause(1000);
        thread::spawn(move || {
            pause(300);
            drop(obstacle);
        });
        recorder.record(simulation, RUN.batch(2))?;
        Tape::open(&path, None).map(|tape| assert_eq!(tape.run().last_tick(), 2))
    })
    .unwrap();
}

#[test]
fn branches_share_the_parts_they_agree_on_and_leave_none_behind() {
    let (_folder, path) = saved();
    let parts = || number(&path, "SELECT count(*) FROM parts");
    let (before, mut timeline) = (parts(), open(&path));
    play(&mut timeline, 600, 3);
    timeline.flush().unwrap();
    assert_eq!(parts(), before + 2, "a head and one page");
    timeline.remove(timeline.active().id).unwrap();
    timeline.close().unwrap();
    assert_eq!(parts(), before);
}

#[test]
fn a_second_studio_works_on_a_copy_and_cannot_replace_the_file() {
    let (folder, path) = saved();
    let (mut first, mut second) = (open(&path), open(&path));
    assert!(first.notice().is_none() && second.notice().unwrap().contains("another Backtick"));
    play(&mut first, 10, 70);
    play(&mut second, 20, 70);
    second.save_as(&path);
    assert!(second.flush().unwrap_err().to_string().contains("another Backtick"));
    assert!(timeline::export(&second.tape(), &path, 0..=5, &Progress::default()).is_err());
    let other = folder.path().join("other.timeline");
    second.save_as(&other);
    second.close().unwrap();
    first.close().unwrap();
    assert_eq!([&path, &other].map(|path| open(path).active().forked_at), [10, 20]);
}

#[test]
fn a_save_that_fails_keeps_the_work_and_the_present_file() {
    let (folder, path) = saved();
    let mut timeline = open(&path);
    timeline.save_as(&folder.path().join("no such folder/b.timeline"));
    play(&mut timeline, TICKS, 2);
    let error = eventually(|| timeline.status().error).to_string();
    assert!(error.contains("b.timeline: cannot write it"), "{error}");
    assert_eq!(timeline.status().path.as_ref(), Some(&path));
    timeline.close().unwrap();
    assert_eq!(open(&path).active().run.last_tick(), TICKS + 2);
}

#[test]
fn a_write_that_fails_is_reported_and_tried_again() {
    let (_folder, path) = saved();
    let mut timeline = open(&path);
    sql(&path, "ALTER TABLE markers RENAME TO hidden");
    play(&mut timeline, TICKS, 2);
    assert!(timeline.flush().unwrap_err().to_string().contains("cannot write it"));
    sql(&path, "ALTER TABLE hidden RENAME TO markers");
    eventually(|| timeline.status().error.is_none().then_some(()));
    assert_eq!(Tape::open(&path, None).unwrap().run().last_tick(), TICKS + 2);
}

#[test]
fn a_newer_foreign_or_damaged_timeline_is_refused_and_left_untouched() {
    for (harm, words) in [
        ("PRAGMA user_version = 2", "newer release"),
        ("PRAGMA application_id = 7", "not a Backtick timeline"),
        ("UPDATE parts SET data = substr(data, 2)", "checksum"),
        ("DELETE FROM parts", "lacks a part"),
        ("DELETE FROM branches", "no branch"),
        ("DROP TABLE markers; CREATE VIEW markers AS SELECT 1 AS id", "damaged"),
    ] {
        let (folder, path) = saved();
        sql(&path, harm);
        assert!(refusal(&path).contains(words), "{}", refusal(&path));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
    let (_folder, path) = saved();
    let whole = fs::read(&path).unwrap();
    for length in [10, 100, whole.len() / 2] {
        fs::write(&path, &whole[..length]).unwrap();
        assert!(refusal(&path).contains("truncated"), "{}", refusal(&path));
    }
}

#[test]
fn a_replay_with_checkpoints_needs_no_run_from_the_start() {
    let (folder, _) = saved();
    let (path, mut run) = (folder.path().join("a.replay"), RUN.clone());
    run.extend_to(1100).unwrap();
    timeline::export_with_checkpoints(&Tape::new(run), &path, 0..=1100, &Progress::default())
        .unwrap();
    let (tape, progress) = (Tape::open(&path, None).unwrap(), Progress::default());
    let end = tape.simulation_at(1100, &progress).unwrap();
    assert_eq!((progress.done(), tape.run().mismatch(1100, &end.hashes())), (1100 - 1024, None));
    assert_eq!(at(&tape, 77).hashes().state, HASHES[77]);
}

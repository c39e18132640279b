//! Opening, saving and exporting, and what happens when they fail.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use backtick_sim::format::Run;
use backtick_sim::verify;
use backtick_studio::ui::command::{self, File, Notice};
use eframe::egui::{DroppedFile, Key, Modifiers};

use crate::harness::{WALK, Window};
use crate::transport::straight_hash;

#[derive(Debug)]
pub struct Dropped(pub PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

/// Exports the open branch, and holds the file against a run from its start.
#[track_caller]
pub fn assert_export_verifies(window: &mut Window) {
    let path = window.path("exported.replay");
    window.send(File::ExportTo(path.clone()));
    let run = Run::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    let verdict = run.verify(verify::Mode::None, &mut |_| true).unwrap();
    assert!(verdict.mismatch.is_none());
    assert_eq!(run.hashed_to(), Some(window.view().last_tick()));
    assert_eq!(verdict.final_hash, straight_hash(window, window.view().last_tick()));
}

fn record(window: &mut Window, ticks: u32) -> u32 {
    window.harness.key_down(Key::ArrowRight);
    window.until("some play", |window| window.tick() >= ticks);
    window.harness.key_up(Key::ArrowRight);
    window.press(Key::Escape).tick()
}

#[test]
fn branches_markers_and_notes_survive_saving_and_reopening() {
    let mut window = Window::blank();
    let path = window.path("kept.timeline");
    window
        .play(WALK)
        .seek(20)
        .press(Key::Enter)
        .until("a branch", |window| window.tick() > 25)
        .press(Key::Escape);
    window
        .press_with(Modifiers::COMMAND, Key::S)
        .type_text(path.with_extension("").to_str().unwrap())
        .press(Key::Enter);
    assert!(window.notice().unwrap().text().contains("Saved as kept.timeline"));
    let id = window.press(Key::M).view().timeline.markers()[0].id;
    window.send(command::Run::EditMarker { id, name: "ledge".into(), note: "slips here".into() });
    let (tick, hash) = (window.tick(), window.view().simulation.hashes().state);
    let window = window.reopen(&[path]);
    let view = window.view();
    assert_eq!(
        (window.tick(), view.simulation.hashes().state, view.timeline.branches().len()),
        (tick, hash, 2)
    );
    assert_eq!(
        (view.timeline.markers()[0].tick, view.timeline.markers()[0].note.as_str()),
        (tick, "slips here")
    );
    assert!(
        !window.path("data/runs/unsaved-1.timeline").exists(),
        "the autosaved copy has made way"
    );
}

#[test]
fn a_run_that_was_never_saved_is_offered_at_the_next_start() {
    let mut window = Window::blank();
    let ticks = record(&mut window, 15);
    let mut window = window.reopen(&[]);
    assert_eq!(window.view().last_tick(), 0);
    assert_eq!(window.click("Reopen the last run").tick(), ticks);
}

#[test]
fn a_recording_gets_a_file_before_it_is_ever_paused() {
    let mut window = Window::blank();
    window.press(Key::Enter).until("a file", |window| window.has("Autosaved"));
    assert!(window.view().is_recording() && window.path("data/runs/unsaved-1.timeline").exists());
}

#[test]
fn a_recording_stands_still_while_its_file_is_a_second_behind() {
    let mut window = Window::blank();
    let path = window.path("slow.timeline");
    window.play(WALK).send(File::SaveTo(path.clone())).seek(100);
    let other = rusqlite::Connection::open(&path).unwrap();
    other.busy_timeout(Duration::from_secs(120)).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let status = |window: &Window| window.view().timeline.status();
    window.press(Key::Enter).until("the file to fall behind", |window| {
        status(window).lag > Duration::from_secs(1) || status(window).error.is_some()
    });
    let tick = window.tick();
    window.harness.run_steps(10);
    let is_held = window.tick() == tick && window.has("Waiting for the disk");
    assert!(is_held || status(&window).error.is_some(), "it goes on only once it has warned");
    drop(other);
    let end = window.until("more play", |window| window.tick() > tick).press(Key::Escape).tick();
    assert_eq!(window.reopen(&[path]).tick(), end);
}

#[test]
fn a_timeline_that_another_studio_has_open_says_so() {
    let mut first = Window::blank();
    let path = first.path("shared.timeline");
    first.play(WALK).send(File::SaveTo(path.clone()));
    let mut second = Window::blank();
    assert_eq!(second.send(File::OpenPath(path)).view().last_tick(), 100);
    assert!(second.has("shared.timeline can't be changed: another Backtick has it open"));
}

#[test]
fn a_dropped_file_opens_and_joins_the_recent_files() {
    let mut window = Window::blank();
    assert_export_verifies(window.play(WALK));
    let mut window = window.reopen(&[]);
    let dropped = Dropped(window.path("exported.replay"));
    window.harness.input_mut().dropped_files.push(Arc::new(dropped));
    assert_eq!(window.settle().view().last_tick(), 100);
    let mut window = window.reopen(&[]);
    assert_eq!(
        window.click("File").click("Open recent").click("exported.replay").view().last_tick(),
        100
    );
}

#[test]
fn with_no_system_dialog_a_file_is_found_by_clicking_through_folders() {
    let mut window = Window::blank();
    std::fs::create_dir(window.path("kept runs")).unwrap();
    std::fs::write(window.path("kept runs/walk.inputs"), WALK).unwrap();
    std::fs::write(window.path("kept runs/notes.txt"), "").unwrap();
    let inside = window.path("game/").display().to_string();
    window.press_with(Modifiers::COMMAND, Key::O).type_text(&inside);
    window.click("Up one folder").click("kept runs");
    assert!(!window.has("notes.txt"));
    assert_eq!(window.click("walk.inputs").click("Choose").view().last_tick(), 100);
}

#[test]
fn a_bad_file_is_named_and_what_was_open_stays() {
    let mut window = Window::blank();
    assert_export_verifies(window.play(WALK).seek(30));
    let replay = std::fs::read(window.path("exported.replay")).unwrap();
    let files: [(&str, &[u8]); 4] = [
        ("cut.replay", &replay[..replay.len() / 2]),
        ("foreign.timeline", b"GIF89a"),
        ("wrong.inputs", b"1 right\n2 jmup"),
        ("empty.zip", b""),
    ];
    for (name, bytes) in files {
        let path = window.path(name);
        std::fs::write(&path, bytes).unwrap();
        window.send(File::OpenPath(path.clone()));
        assert!(
            matches!(window.notice(), Some(Notice::Failed(text)) if text.contains(name)),
            "{:?}",
            window.notice()
        );
        assert_eq!((window.tick(), window.view().last_tick()), (30, 100));
        assert_eq!(std::fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn a_run_that_cannot_be_written_stays_in_memory_and_can_be_saved_elsewhere() {
    let mut window = Window::blank();
    std::fs::create_dir_all(window.path("data")).unwrap();
    std::fs::write(window.path("data/runs"), "a file where the folder should be").unwrap();
    let ticks = record(&mut window, 15);
    window.until("the failure", |window| window.has("Not saved"));
    assert!(window.has("still in memory"));
    assert!(window.send(File::Quit).has("Save first?"));
    let path = window.path("rescued.timeline");
    window
        .click("Cancel")
        .send(File::SaveTo(path.clone()))
        .until("the rescue", |window| !window.has("Not saved"));
    assert_eq!(window.reopen(&[path]).tick(), ticks);
}

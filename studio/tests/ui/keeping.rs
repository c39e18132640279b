//! Unsaved edits are not lost: to closing, a crash, a failed save or another program.

use std::fs;

use backtick_studio::ui::Panel;
use backtick_studio::ui::command::{File, Notice};
use eframe::egui::Key;

use crate::editing::ROOM;
use crate::harness::Window;

/// The editor with one tile painted, and the room's text since.
fn edited() -> (Window, String) {
    let mut window = Window::editor(&[]);
    let mine = window.press(Key::B).tap((100, 100)).source(ROOM);
    assert_ne!(mine, window.on_disk(ROOM));
    (window, mine)
}

#[test]
fn closing_asks_first() {
    let (mut window, mine) = edited();
    assert!(window.send(File::Quit).has("Your edits to levels/room.toml"));
    assert_eq!(window.click("Cancel").source(ROOM), mine);
    assert_eq!(window.send(File::Quit).click("Save").on_disk(ROOM), mine);
}

#[test]
fn edits_that_were_never_saved_are_offered_at_the_next_start_and_discarded_ones_are_not() {
    let (window, mine) = edited();
    let mut window = window.reopen(&[]);
    assert_eq!(window.click("Restore").source(ROOM), mine);

    window.send(File::Quit).click("Discard");
    let window = window.reopen(&[]);
    assert!(!window.has("Restore") && window.source(ROOM) != mine);
}

#[test]
fn the_author_chooses_when_a_file_changes_under_their_edits() {
    let (mut window, mine) = edited();
    for (theirs, choice) in [("name = 'A'\n", "Keep mine"), ("name = 'B'\n", "Take the disk's")] {
        fs::write(window.path("saving"), theirs).unwrap();
        fs::rename(window.path("saving"), window.path("game").join(ROOM)).unwrap();
        window.until("the question", |window| window.has("Changed on disk")).settle().click(choice);
        assert_eq!(window.source(ROOM), if choice == "Keep mine" { &mine } else { theirs });
    }
    assert_eq!(window.show(Panel::Editor).ctrl(Key::Z).source(ROOM), mine);
}

#[test]
fn a_save_that_fails_says_so_and_keeps_the_edits() {
    let mut window = Window::editor(&[]);
    // Permissions don't stop root, but a file in a folder's place stops everyone.
    fs::write(window.path("game/enemies"), "").unwrap();
    window.click("New enemy").retype("bat").ctrl(Key::S);
    assert!(matches!(window.notice(), Some(Notice::Failed(why)) if why.contains("bat.toml")));

    fs::remove_file(window.path("game/enemies")).unwrap();
    assert!(window.ctrl(Key::S).path("game/enemies/bat.toml").exists());
}

#[test]
fn saving_takes_in_what_is_still_being_typed() {
    let mut window = Window::editor(&[]);
    window.click("game.toml").click("name").ctrl(Key::A).type_text("Comet").ctrl(Key::S);
    window.click("gravity").ctrl(Key::A).type_text("750").ctrl(Key::S);
    let saved = window.on_disk("game.toml");
    assert!(saved.contains("Comet") && saved.contains("gravity = 750"), "{saved}");
}

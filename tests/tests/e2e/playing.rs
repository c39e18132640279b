//! The player in a real window, and what it leaves in its data folder.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use backtick_tests::{Sandbox, Screen, Window, player, wait_until};

use crate::shipping::{blank, shipped_demo};

fn data(sandbox: &Sandbox, game: &str) -> PathBuf {
    sandbox.home().join("data/backtick-games").join(game)
}

/// The first report whose name starts with `kind`.
fn report(data: &Path, kind: &str) -> Option<String> {
    let mut files = fs::read_dir(data.join("reports")).ok()?.flatten();
    let file = files.find(|file| file.file_name().to_string_lossy().starts_with(kind))?;
    file.path().to_str().map(str::to_owned)
}

/// Presses `key` until `condition` holds, since a window that is still opening may miss it.
#[track_caller]
fn press_until(window: &Window<'_>, key: &str, what: &str, condition: impl Fn() -> bool) {
    wait_until(what, || {
        window.send(&["key", "--delay", "200", key]);
        condition()
    });
}

#[test]
fn the_shipped_demo_plays_from_its_title_and_a_forced_quit_leaves_the_run() {
    let ((sandbox, program), screen) = (shipped_demo(), Screen::start());
    let name = program.file_name().unwrap().to_str().unwrap();
    let (window, data) = (screen.open(&sandbox, &program, &[], name), data(&sandbox, name));
    press_until(&window, "Return", "a new game", || data.join("slot-1.save").exists());
    let run = report(&data, "run-").unwrap();
    let start =
        sandbox.json(&["state", &run, "--tick", "0", "players[0].position.x"])["value"].take();
    let has_walked = format!("players[0].position.x > {start} + 20");
    window.send(&["keydown", "Right"]);
    wait_until("a walk", || sandbox.backtick(&["find", &run, &has_walked]).status == Some(0));
    window.send(&["keyup", "Right", "key", "F8"]);
    wait_until("a bug report", || report(&data, "bug-").is_some());
    drop(window);
    for replay in [run, report(&data, "bug-").unwrap()] {
        sandbox.json(&["verify", &replay]);
        sandbox.json(&["find", &replay, &has_walked]);
    }
}

/// Saves a game, and goes on with it in a player that the shell line `hindered` starts.
/// `hinder` is given the data folder first. Gives what the player complained of.
fn continue_with(hindered: &str, hinder: impl Fn(&Path)) -> String {
    let (sandbox, screen) = (blank("../../Hop"), Screen::start());
    sandbox.json(&["compile", "game", "-o", "game.pack"]);
    let data = data(&sandbox, "Hop");
    let window = screen.open(&sandbox, player(), &["game.pack"], "Hop");
    press_until(&window, "Return", "a new game", || data.join("slot-1.save").exists());
    drop(window);
    let saved = fs::read(data.join("slot-1.save")).unwrap();

    hinder(&data);
    // The limit on file sizes must not reach the log, so a pipe leads there.
    let line = format!("mkfifo pipe; cat pipe >log & {hindered} \"$0\" game.pack 2>pipe");
    let mut window = screen.open(&sandbox, "sh", &["-c", &line, player().to_str().unwrap()], "Hop");
    let log = || String::from_utf8(sandbox.read("log")).unwrap();
    press_until(&window, "Return", "a complaint", || log().contains("slot-1.save"));
    assert_eq!(window.process.0.try_wait().unwrap(), None, "the game goes on");
    fs::set_permissions(&data, Permissions::from_mode(0o755)).unwrap();
    assert_eq!(fs::read(data.join("slot-1.save")).unwrap(), saved);
    assert_eq!(fs::read_dir(&data).unwrap().count(), 2, "the save and the reports");
    log()
}

#[test]
fn a_full_disk_gives_a_message_and_keeps_the_old_save() {
    let log = continue_with("trap '' XFSZ; ulimit -f 0; exec", |_| {});
    assert!(log.contains("could not be saved") && log.contains("File too large"), "{log}");
}

#[test]
fn a_read_only_folder_gives_a_message_and_keeps_the_old_save() {
    // Root ignores permissions, unless it gives up the right to.
    let is_root = tempfile::tempfile().unwrap().metadata().unwrap().uid() == 0;
    let start = if is_root { "exec setpriv --bounding-set=-dac_override" } else { "exec" };
    let read_only = |data: &Path| fs::set_permissions(data, Permissions::from_mode(0o555)).unwrap();
    let log = continue_with(start, read_only);
    assert!(log.contains("could not be saved") && log.contains("Permission denied"), "{log}");
}

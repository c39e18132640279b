//! The studio in a real window, worked by keys and the pointer. Its title says where it stands.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::time::Duration;

use backtick_tests::{Output, Sandbox, Screen, backtick, wait_until};

use crate::studio::{
    Paused, TICK_RATE, assert_ends_at, open, paused, play_until, quit, recorded_seconds, run,
    signal, verified, with_timeline,
};

/// The height of the timeline's first lanes in the Play layout.
const TIMELINE_Y: u32 = 565;

/// Where the studio keeps the first run that has no file of its own.
fn autosaved(sandbox: &Sandbox) -> String {
    sandbox.home().join("data/backtick/runs/unsaved-1.timeline").display().to_string()
}

#[test]
fn played_by_keys_and_dragged_back_it_shows_the_tick_and_hash_of_a_plain_run() {
    let (screen, sandbox) = (Screen::start(), Sandbox::new());
    let window = open(&screen, &sandbox, "exec", &[]);
    let end = play_until(&window, 2);

    window.point_at(900, TIMELINE_Y);
    window.send(&["mousedown", "1"]);
    let mut stops = Vec::<Paused>::new();
    for x in [230, 170, 125] {
        window.point_at(x, TIMELINE_Y);
        // However long the run came out, each of these places is well before the one before it.
        let later = stops.last().map_or(end.tick, |stop| stop.tick);
        stops.push(paused(&window, |paused| paused.tick < later));
    }
    window.send(&["mouseup", "1"]);
    window.send(&["key", "End"]);
    assert_eq!(paused(&window, |paused| paused.tick == end.tick), end);
    quit(window);

    let run = autosaved(&sandbox);
    assert_ends_at(&sandbox, &run, &end);
    // Inputs hold no checkpoints, so their run is simulated from tick 0.
    sandbox.json(&["export", &run, "-o", "played.inputs"]);
    sandbox.json(&["record", "--inputs", "played.inputs", "-o", "plain.replay"]);
    let x_at = |tick: u64| {
        let tick = tick.to_string();
        sandbox.json(&["state", "plain.replay", "--tick", &tick, "players[0].position.x"])
    };
    for stop in &stops {
        assert_eq!(x_at(stop.tick)["hash"], stop.hash, "at tick {}", stop.tick);
    }
    let has_run = format!("players[0].position.x > {} + 16", x_at(0)["value"]);
    sandbox.json(&["find", "plain.replay", &has_run]);
}

#[test]
fn at_64_times_the_speed_in_reverse_and_with_stalls_the_outcome_is_the_same() {
    let (screen, sandbox) = (Screen::start(), with_timeline());
    let window = open(&screen, &sandbox, "exec", &["a.timeline"]);
    let stall = || {
        signal(&window, "STOP");
        std::thread::sleep(Duration::from_millis(300));
        signal(&window, "CONT");
    };
    window.send(&[&["key"][..], &["bracketright"; 6]].concat());
    window.wait_for_title("the speed", |title| title.contains("· 64× ·").then_some(()));
    let end = play_until(&window, 3);
    window.send(&["key", "BackSpace"]);
    stall();
    let start = paused(&window, |paused| paused.tick == 0);
    window.send(&["key", "space"]);
    stall();
    assert_eq!(paused(&window, |paused| paused.tick == end.tick), end);
    quit(window);
    assert_ends_at(&sandbox, "a.timeline", &end);
    assert_eq!(sandbox.json(&["state", "a.timeline", "--tick", "0", "tick"])["hash"], start.hash);
}

#[test]
fn control_taken_in_the_past_leaves_both_futures_in_one_file() {
    let (screen, sandbox) = (Screen::start(), with_timeline());
    let old = verified(&sandbox, "a.timeline");
    let window = open(&screen, &sandbox, "exec", &["a.timeline"]);
    window.send(&["key", "comma", "comma"]);
    paused(&window, |paused| paused.tick == 28);
    let end = play_until(&window, 1);
    quit(window);
    assert_eq!(sandbox.files(), ["a.timeline", "walk.inputs"]);
    assert_ends_at(&sandbox, "a.timeline", &end);
    let main = sandbox.json(&["state", "a.timeline", "--branch", "main", "--tick", "30", "tick"]);
    assert_eq!(main["hash"], old["final_hash"]);
}

/// A stopped process leaves on disk just what a killed one would, so one window gives every moment.
#[test]
fn killed_at_a_hundred_moments_of_a_recording_its_timeline_opens_and_is_a_second_behind_at_most() {
    const MOMENTS: u64 = 100;
    let (screen, sandbox) = (Screen::start(), Sandbox::new());
    let window = open(&screen, &sandbox, "exec", &[]);
    let file = autosaved(&sandbox);
    let (journal, pid) = (format!("{file}-journal"), window.process.0.id().to_string());
    let is_stopped = || {
        let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
        let mut states =
            threads.flat_map(|thread| fs::read_to_string(thread.path().join("status")));
        states.all(|status| status.contains("State:\tT"))
    };
    window.send(&["key", "Return", "keydown", "Right", "z"]);
    window.wait_for_title("some play", |title| recorded_seconds(title).filter(|&at| at >= 2));
    wait_until("the file", || sandbox.path(&file).exists());
    let mut shown_seconds = Vec::new();
    for moment in 0..MOMENTS {
        // Every other moment aims at a commit, which is when the journal is there.
        for _ in 0..moment * 37 % 100 + moment % 2 * 200 {
            if moment % 2 == 1 && sandbox.path(&journal).exists() {
                break;
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        signal(&window, "STOP");
        wait_until("every thread to stop", is_stopped);
        shown_seconds.push(recorded_seconds(&window.title()).unwrap());
        sandbox.write(&format!("{moment}.timeline"), sandbox.read(&file));
        if let Ok(bytes) = fs::read(&journal) {
            sandbox.write(&format!("{moment}.timeline-journal"), bytes);
        }
        signal(&window, "CONT");
    }
    drop(window);

    for (moment, seconds) in shown_seconds.into_iter().enumerate() {
        let kept = verified(&sandbox, &format!("{moment}.timeline"))["ticks"].as_u64().unwrap();
        assert!(kept >= (seconds - 1) * TICK_RATE, "{kept} ticks were left of {seconds} s");
    }

    let window = open(&screen, &sandbox, "exec", &[&file]);
    assert_ends_at(&sandbox, &file, &paused(&window, |paused| paused.tick == paused.last_tick));
}

#[test]
fn on_a_full_disk_it_says_so_keeps_the_old_file_and_writes_the_run_once_there_is_room() {
    let (screen, sandbox) = (Screen::start(), with_timeline());
    let window = open(&screen, &sandbox, "trap '' XFSZ; exec", &["a.timeline"]);
    let pid = window.process.0.id().to_string();
    run("prlimit", &["--pid", &pid, "--fsize=0:"]);
    let end = play_until(&window, 1);
    window.wait_for_title("the warning", |title| title.contains("(not saved)").then_some(()));
    assert_eq!(verified(&sandbox, "a.timeline")["ticks"], 30);

    run("prlimit", &["--pid", &pid, "--fsize=unlimited:"]);
    window.wait_for_title("the write", |title| (!title.contains("(not saved)")).then_some(()));
    quit(window);
    assert_ends_at(&sandbox, "a.timeline", &end);
}

#[test]
fn in_a_read_only_folder_it_keeps_the_old_file_and_the_new_work_elsewhere() {
    let (screen, sandbox) = (Screen::start(), with_timeline());
    let old = sandbox.read("a.timeline");
    let allow = |name, mode| fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode));
    allow(".", 0o555).unwrap();
    // Root ignores permissions, unless it gives up the right to.
    let is_root = sandbox.path("a.timeline").metadata().unwrap().uid() == 0;
    let start = if is_root { "exec setpriv --bounding-set=-dac_override" } else { "exec" };
    let window = open(&screen, &sandbox, start, &["a.timeline"]);
    let end = play_until(&window, 1);
    quit(window);
    allow(".", 0o755).unwrap();
    assert_eq!(sandbox.read("a.timeline"), old);
    assert_ends_at(&sandbox, &autosaved(&sandbox), &end);
}

#[test]
fn two_studios_on_one_timeline_both_keep_their_work() {
    let (screens, sandbox) = ([Screen::start(), Screen::start()], with_timeline());
    let [first, second] =
        screens.each_ref().map(|screen| open(screen, &sandbox, "exec", &["a.timeline"]));
    second.send(&["keydown", "z"]);
    let ends = std::thread::scope(|scope| {
        let other = scope.spawn(|| play_until(&second, 1));
        [play_until(&first, 1), other.join().unwrap()]
    });
    quit(second);
    quit(first);
    assert_ne!(ends[0], ends[1]);
    assert_ends_at(&sandbox, "a.timeline", &ends[0]);
    assert_ends_at(&sandbox, &autosaved(&sandbox), &ends[1]);
    assert_eq!(sandbox.files(), ["a.timeline", "walk.inputs"]);
}

#[test]
fn a_run_that_cannot_be_read_is_named() {
    let (screen, sandbox) = (Screen::start(), Sandbox::new());
    sandbox.write("picture.replay", "GIF89a");
    let mut command = sandbox.command(backtick());
    let output = Output::of(command.arg("picture.replay").env("DISPLAY", screen.display()));
    output.expect_status(2).expect_text("picture.replay: ");
}

#[test]
fn with_no_display_it_says_so_and_points_to_the_commands() {
    let output = Sandbox::new().backtick(&[]).expect_status(2);
    output.expect_text("needs a display").expect_text("backtick record");
}

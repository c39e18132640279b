//! Works the studio in a real window, and reads from its title where it stands.

use std::process::Command;

use backtick_tests::{Output, Sandbox, Screen, Window, backtick, wait_until};
use serde_json::Value;

pub const TICK_RATE: u64 = 60;

/// What the title says while the studio is paused.
#[derive(Debug, PartialEq)]
pub struct Paused {
    pub tick: u64,
    pub last_tick: u64,
    pub hash: String,
}

#[track_caller]
pub fn paused(window: &Window<'_>, is_wanted: impl Fn(&Paused) -> bool) -> Paused {
    window.wait_for_title("a pause", |title| {
        let words: Vec<_> = title.split_once(" · tick ")?.1.split(' ').collect();
        let [tick, "of", last_tick, "·", hash, ..] = words[..] else { return None };
        let (tick, last_tick) = (tick.parse().ok()?, last_tick.parse().ok()?);
        Some(Paused { tick, last_tick, hash: hash.to_owned() }).filter(&is_wanted)
    })
}

/// The whole seconds on the clock, while the studio records.
pub fn recorded_seconds(title: &str) -> Option<u64> {
    let (minutes, seconds) =
        title.split_once("recording ")?.1.split(' ').next()?.split_once(':')?;
    Some(minutes.parse::<u64>().ok()? * 60 + seconds.parse::<u64>().ok()?)
}

/// Takes control, and runs to the right and fires until the clock shows `seconds`.
pub fn play_until(window: &Window<'_>, seconds: u64) -> Paused {
    window.send(&["key", "Return", "keydown", "Right", "x"]);
    for second in 1..=seconds {
        window.wait_for_title("play", |title| recorded_seconds(title).filter(|&at| at >= second));
    }
    window.send(&["keyup", "Right", "x", "key", "Escape"]);
    paused(window, |paused| paused.tick >= seconds * TICK_RATE)
}

/// Opens the studio after the line of shell `start`, which ends in `exec`.
pub fn open<'a>(screen: &'a Screen, sandbox: &Sandbox, start: &str, runs: &[&str]) -> Window<'a> {
    let (script, program) = (format!("{start} \"$0\" \"$@\""), backtick());
    let arguments = [&["-c", &script, program.to_str().unwrap()], runs].concat();
    let window = screen.open(sandbox, "sh", &arguments, "Backtick$");
    paused(&window, |paused| paused.tick == paused.last_tick);
    window
}

pub fn quit(mut window: Window<'_>) {
    window.send(&["key", "ctrl+q"]);
    wait_until("the studio to close", || window.process.0.try_wait().unwrap().is_some());
    assert!(window.process.0.wait().unwrap().success());
}

/// A sandbox that holds `a.timeline`, of 30 ticks.
pub fn with_timeline() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("walk.inputs", "30 right");
    sandbox.json(&["record", "--inputs", "walk.inputs", "-o", "a.timeline"]);
    sandbox
}

#[track_caller]
pub fn verified(sandbox: &Sandbox, file: &str) -> Value {
    sandbox.json(&["verify", file])["runs"][0].take()
}

#[track_caller]
pub fn assert_ends_at(sandbox: &Sandbox, file: &str, end: &Paused) {
    let run = verified(sandbox, file);
    assert_eq!((&run["ticks"], &run["final_hash"]), (&end.tick.into(), &end.hash.as_str().into()));
}

pub fn run(program: &str, arguments: &[&str]) {
    Output::of(Command::new(program).args(arguments)).expect_status(0);
}

pub fn signal(window: &Window<'_>, name: &str) {
    run("sh", &["-c", &format!("kill -{name} {}", window.process.0.id())]);
}

/// Waits until what was sent has been answered and drawn, by changing the speed and changing it back.
#[track_caller]
pub fn catch_up(window: &Window<'_>) {
    window.send(&["key", "bracketright"]);
    window.wait_for_title("a higher speed", |title| title.contains('×').then_some(()));
    window.send(&["key", "backslash"]);
    window.wait_for_title("normal speed", |title| (!title.contains('×')).then_some(()));
}

/// The studio is stopped meanwhile: a slow frame between press and release would make it no click.
/// The pointer must then stay until the click is answered.
pub fn click(window: &Window<'_>, (x, y): (u32, u32)) {
    signal(window, "STOP");
    window.point_at(x, y);
    window.send(&["click", "1"]);
    signal(window, "CONT");
}

pub fn drag(window: &Window<'_>, from: (u32, u32), to: (u32, u32)) {
    for ((x, y), button) in [(from, "mousedown"), (to, "mouseup")] {
        window.point_at(x, y);
        catch_up(window);
        window.send(&[button, "1"]);
        catch_up(window);
    }
}

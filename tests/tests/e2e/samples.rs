//! The files in `tests/samples`, which an earlier build wrote, still open and mean the same.

use backtick_tests::{Sandbox, workspace};
use serde_json::json;

/// A sandbox with a copy of each sample, since opening a timeline may write to it.
fn samples() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["v1.inputs", "v1.replay", "v1-clip.replay", "v1.timeline", "v1.pack"] {
        sandbox.write(name, std::fs::read(workspace().join("tests/samples").join(name)).unwrap());
    }
    sandbox
}

/// Plays the sample inputs in the sample project, and gives the final hash.
fn record_today(sandbox: &Sandbox) -> String {
    let game = workspace().join("tests/samples/game");
    let arguments = ["record", "--inputs", "v1.inputs", "-o", "today.replay", "--project"];
    let recorded = sandbox.json(&[&arguments[..], &[game.to_str().unwrap()]].concat());
    recorded["final_hash"].as_str().unwrap().to_owned()
}

#[test]
fn runs_of_an_older_layout_are_checked_by_their_outcomes() {
    let sandbox = samples();
    for file in ["v1.replay", "v1-clip.replay", "v1.timeline"] {
        sandbox.backtick(&["verify", file]).expect_status(0).expect_text("only outcomes");
        let run = sandbox.json(&["verify", file])["runs"][0].take();
        assert_eq!((&run["ticks"], &run["unchecked_ticks"]), (&json!(80), &json!(0)), "{file}");
        for (path, value) in [
            ("players[0].health", json!(3)),
            ("players[0].score", json!(250)),
            ("enemies[2].health", json!(9)),
            ("pickups[3].position.x", json!(120.5)),
            ("scripts.entities[1].memory.ticks", json!(70)),
        ] {
            let state = sandbox.json(&["state", file, "--tick", "70", path]);
            assert_eq!(state["value"], value, "{path} in {file}");
        }
    }
    let branch = sandbox.json(&["verify", "v1.timeline", "--branch", "idle"]);
    assert_eq!(branch["runs"][0]["ticks"], 25);
}

#[test]
fn the_checkpoints_of_another_build_are_never_trusted() {
    let sandbox = samples();
    record_today(&sandbox);
    let file = rusqlite::Connection::open(sandbox.path("v1.timeline")).unwrap();
    let tick: u32 = file.query_row("SELECT tick FROM checkpoints", [], |row| row.get(0)).unwrap();
    drop(file);
    for tick in [tick, tick + 1].map(|tick| tick.to_string()) {
        let state = |file| sandbox.json(&["state", file, "--tick", &tick]);
        assert_eq!(state("v1.timeline"), state("today.replay"));
    }
}

#[test]
fn stored_actions_keep_their_meaning() {
    let sandbox = samples();
    record_today(&sandbox);
    let as_text = |file| {
        sandbox.json(&["export", file, "-o", "out.inputs"]);
        String::from_utf8(sandbox.read("out.inputs")).unwrap()
    };
    let expected = as_text("today.replay");
    assert_eq!([as_text("v1.replay"), as_text("v1.timeline")], [&*expected; 2]);
}

#[test]
fn the_player_plays_the_old_replay_in_the_old_pack() {
    let sandbox = samples();
    let output = sandbox.player(&["v1.pack", "--headless", "--replay", "v1.replay"]);
    output.expect_status(0).expect_text(&record_today(&sandbox));
}

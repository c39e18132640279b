//! The runs in `replays/`, and the gameplay tests that a new project comes with.

use backtick_tests::{Sandbox, workspace};
use serde_json::json;

fn golden(name: &str) -> String {
    workspace().join("replays").join(name).to_string_lossy().into()
}

/// Checks a golden replay in both binaries, and against today's demo. Gives its last tick.
#[track_caller]
fn verify(sandbox: &Sandbox, replay: &str) -> u64 {
    let verified = sandbox.backtick(&["verify", replay, "--mode", "step-clone", "--json"]);
    let verified = verified.expect_status(0);
    assert_eq!(verified.stderr, "", "a script failed");
    let run = &verified.json()["runs"][0];
    assert_eq!(run["ok"], true);

    let hash = run["final_hash"].as_str().expect("a hash");
    let played = sandbox.player(&["--headless", "--replay", replay]).expect_status(0);
    assert_eq!(played.stdout.trim(), hash);

    assert_eq!(sandbox.json(&["impact", replay])["runs"][0]["changed"], false);
    run["ticks"].as_u64().expect("a tick")
}

#[track_caller]
fn check_finishing_run(level: &str, ending: &str) {
    let sandbox = Sandbox::new();
    let replay = golden(&format!("{level}.replay"));
    let ticks = verify(&sandbox, &replay);
    assert!((120 * 60..=180 * 60).contains(&ticks), "{level} lasts {ticks} ticks");
    let end = sandbox.json(&["state", &replay, "--tick", &ticks.to_string(), "level"]);
    assert_eq!((&end["value"]["name"], &end["value"]["status"]), (&json!(level), &json!(ending)));

    let inputs = golden(&format!("{level}.inputs"));
    let again = sandbox.json(&["record", "--inputs", &inputs, "-o", "again.replay"]);
    assert_eq!(again["final_hash"], end["hash"], "{level}.replay is not what its inputs give");
}

#[track_caller]
fn check_bot_run(level: &str) {
    let sandbox = Sandbox::new();
    let replay = golden(&format!("{level}-bot.replay"));
    verify(&sandbox, &replay);
    assert_eq!(sandbox.json(&["state", &replay, "--tick", "0", "level.name"])["value"], level);
    sandbox.backtick(&["find", &replay, "players[0].score > 0"]).expect_status(0);
}

#[test]
fn the_jungle_is_finished_in_two_to_three_minutes() {
    check_finishing_run("jungle", "complete");
}

#[test]
fn the_skyway_is_finished_in_two_to_three_minutes() {
    check_finishing_run("skyway", "complete");
}

#[test]
fn the_bastion_is_held_for_two_to_three_minutes_and_wins_the_game() {
    check_finishing_run("bastion", "won");
}

#[test]
fn a_bot_plays_the_jungle_the_same_everywhere() {
    check_bot_run("jungle");
}

#[test]
fn a_bot_plays_the_skyway_the_same_everywhere() {
    check_bot_run("skyway");
}

#[test]
fn a_bot_plays_the_bastion_the_same_everywhere() {
    check_bot_run("bastion");
}

#[test]
fn both_kinds_of_new_project_have_no_problems_and_pass_their_own_tests() {
    let sandbox = Sandbox::new();
    for arguments in [&["new", "demo"][..], &["new", "blank", "--blank"]] {
        sandbox.backtick(arguments).expect_status(0);
        let project = arguments[1];
        assert_eq!(sandbox.json(&["check", project])["problems"], json!([]));
        let runs = sandbox.json(&["test", project])["runs"].take();
        let runs = runs.as_array().expect("a list");
        assert!(!runs.is_empty() && runs.iter().all(|run| run["ok"] == true), "{runs:?}");
    }
}

#[test]
fn the_bugs_that_hunts_found_stay_fixed() {
    let sandbox = Sandbox::new();
    let findings: Vec<_> = std::fs::read_dir(golden("findings")).unwrap().flatten().collect();
    assert!(!findings.is_empty());
    for finding in findings {
        let inputs = finding.path().to_string_lossy().into_owned();
        sandbox.backtick(&["record", "--inputs", &inputs, "-o", "finding.replay"]).expect_status(0);
    }
}

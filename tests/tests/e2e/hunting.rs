//! `backtick hunt`, and the demo's scripted levels in separate processes.

use backtick_tests::Sandbox;

fn blank_with(invariant: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.backtick(&["new", "game", "--blank"]).expect_status(0);
    let game = String::from_utf8(sandbox.read("game/game.toml")).unwrap();
    sandbox.write("game/game.toml", format!("{game}\ninvariants = ['{invariant}']"));
    sandbox
}

const HUNT: [&str; 7] = ["hunt", "-o", "out", "--project", "game", "--steps", "4000"];

#[test]
fn a_bug_is_status_1_and_a_replay_that_ends_at_it() {
    let sandbox = blank_with("players[0].position.x < 300");
    let found = sandbox.backtick(&[&HUNT[..], &["--json"]].concat()).expect_status(1).json();
    let finding = &found["findings"][0];
    let replay = finding["replay"].as_str().unwrap();
    assert_eq!(finding["kind"], "invariant");
    assert_eq!(
        sandbox.json(&["find", replay, "players[0].position.x >= 300"])["tick"],
        finding["tick"]
    );
    let inputs = finding["inputs"].as_str().unwrap();
    let typed =
        sandbox.json(&["record", "--project", "game", "--inputs", inputs, "-o", "a.replay"]);
    assert_eq!(sandbox.json(&["verify", replay])["runs"][0]["final_hash"], typed["final_hash"]);
}

#[test]
fn a_goal_is_found_or_not_found_and_no_bug_is_status_0() {
    let sandbox = blank_with("players[0].health > 0");
    let until = |goal| sandbox.backtick(&[&HUNT[..], &["--until", goal]].concat());
    sandbox.backtick(&HUNT).expect_status(0).expect_text("no bug found in 4000 steps");
    until("players[0].position.x > 200").expect_status(0).expect_text("goal found");
    until("players[0].position.x < 0").expect_status(1).expect_text("goal not found in 4000 steps");
    until("players[0].helth < 0").expect_status(2).expect_text("did you mean");
    sandbox
        .backtick(&[&HUNT[..], &["--level", "moon"]].concat())
        .expect_status(2)
        .expect_text("no level");
    sandbox.backtick(&[&HUNT[..], &["--seconds", "1"]].concat()).expect_status(2);
    sandbox.backtick(&[&HUNT[..5], &["--seconds", "0.1"]].concat()).expect_status(0);
}

#[test]
fn the_scripted_levels_pass_step_clone_and_give_the_same_hashes_in_another_process() {
    let sandbox = Sandbox::new();
    let boss = "level jungle\nseed 5\nstart 4800,195\nboss_phase 2\ninvincible\n30 right\n500 fire";
    let towers = "level bastion\nseed 5\n600\nexpect count(enemies) > 3";
    for inputs in [boss, towers] {
        sandbox.write("a.inputs", inputs);
        let recorded =
            sandbox.backtick(&["record", "--inputs", "a.inputs", "-o", "a.replay", "--json"]);
        assert_eq!(recorded.stderr, crate::console::DEMO_NOTE);
        let verified = sandbox.json(&["verify", "a.replay", "--mode", "step-clone"]);
        assert_eq!(
            verified["runs"][0]["final_hash"],
            recorded.expect_status(0).json()["final_hash"]
        );
        let scripts = sandbox.json(&["state", "a.replay", "--tick", "500", "scripts"]);
        assert!(scripts.to_string().contains("journal"), "no pattern is waiting: {scripts}");
    }
}

#[test]
fn the_demos_hero_runs_and_jumps_alike_at_60_and_128_hz() {
    let sandbox = Sandbox::new();
    let measure = |rate: u32| {
        let (half, rate) = (rate / 2, rate.to_string());
        sandbox.write("a.inputs", format!("{half}\n{rate} jump\n{rate} right"));
        sandbox.json(&["record", "--inputs", "a.inputs", "--tick-rate", &rate, "-o", "a.replay"]);
        ["x", "y"].map(|axis| {
            let (path, from) = (format!("players[0].position.{axis}"), half.to_string());
            let history = sandbox.json(&["history", "a.replay", &path, "--from", &from]);
            let changes = history["changes"].as_array().unwrap();
            let at = || changes.iter().map(|change| change["value"].as_f64().unwrap());
            at().fold(f64::MIN, f64::max) - at().fold(f64::MAX, f64::min)
        })
    };
    for (slow, fast) in measure(60).into_iter().zip(measure(128)) {
        assert!(slow > 50.0 && (fast / slow - 1.0).abs() < 0.03, "{slow} px and {fast} px");
    }
}

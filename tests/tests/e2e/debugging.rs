//! `state`, `history`, `find`, `why`, `diff`, `impact`, `test` and bug reports, as a user runs them.

use std::io::Write;

use backtick_tests::Sandbox;
use serde_json::{Value, json};

/// A blank project in `game`, where the hero starts at x = 64 with 3 health.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.json(&["new", "game", "--blank"]);
    record(&sandbox, "a.replay", "10\n20 jump\n50\nset players[0].health 1\n20 right\n");
    sandbox
}

fn record(sandbox: &Sandbox, run: &str, inputs: &str) -> Value {
    sandbox.write("typed.inputs", inputs);
    sandbox.json(&["record", "--project", "game", "--inputs", "typed.inputs", "-o", run])
}

fn no(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    sandbox.backtick(&[arguments, &["--json"]].concat()).expect_status(1).json()
}

fn raise_the_jump(sandbox: &Sandbox) {
    let hero = String::from_utf8(sandbox.read("game/heroes/hero.toml")).unwrap();
    sandbox.write("game/heroes/hero.toml", hero.replace("jump_height = 56", "jump_height = 70"));
}

#[test]
fn state_gives_a_value_or_the_whole_tree() {
    let sandbox = sandbox();
    let recorded = record(&sandbox, "b.timeline", "30 right");
    let whole = sandbox.json(&["state", "b.timeline", "--tick", "30"]);
    assert_eq!((&whole["tick"], &whole["hash"]), (&json!(30), &recorded["final_hash"]));
    let x = sandbox.json(&["state", "b.timeline", "--tick", "30", "players[0].position.x"]);
    assert!(x["value"].as_f64().unwrap() > 64.0);
    assert_eq!(x["value"], whole["value"]["players"]["0"]["position"]["x"]);
    assert_eq!(
        sandbox.json(&["state", "a.replay", "--tick", "0", "enemies[9].health"])["value"],
        Value::Null
    );
    assert_eq!(
        sandbox.backtick(&["state", "a.replay", "--tick", "0", "players[0].health"]).stdout,
        "3\n"
    );
}

#[test]
fn history_find_and_why_agree_on_a_change() {
    let (sandbox, health) = (sandbox(), "players[0].health");
    let changes = |range: &[&str]| {
        sandbox.json(&[&["history", "a.replay", health], range].concat())["changes"].take()
    };
    assert_eq!(changes(&[]), json!([{ "tick": 0, "value": 3 }, { "tick": 81, "value": 1 }]));
    assert_eq!(changes(&["--from", "5", "--to", "80"]), json!([{ "tick": 5, "value": 3 }]));
    changes(&["--csv", "health.csv"]);
    assert_eq!(sandbox.read("health.csv"), b"tick,players[0].health\n0,3\n81,1\n");

    for options in [&[][..], &["--from", "81"], &["--backward"], &["--backward", "--from", "81"]] {
        assert_eq!(
            sandbox.json(&[&["find", "a.replay", "players[0].health < 2"], options].concat())["tick"],
            81
        );
    }
    assert_eq!(
        no(&sandbox, &["find", "a.replay", "players[0].health < 2", "--from", "82"])["tick"],
        Value::Null
    );

    let why = sandbox.json(&["why", "a.replay", health, "--tick", "100"]);
    assert_eq!(
        [&why["tick"], &why["phase"], &why["before"], &why["after"]],
        [&json!(81), &json!("input"), &json!(3), &json!(1)]
    );
    assert!(why["causes"][0]["text"].as_str().unwrap().contains("was set"));
    assert_eq!(no(&sandbox, &["why", "a.replay", health, "--tick", "80"])["tick"], Value::Null);
}

#[test]
fn bad_questions_are_refused_with_the_cause() {
    let sandbox = sandbox();
    for (arguments, cause) in [
        (&["state", "a.replay", "--tick", "101"][..], "a.replay"),
        (&["state", "missing.replay", "--tick", "1"], "missing.replay"),
        (&["state", "a.replay", "--tick", "1", "players[0].helth"], "column 12"),
        (&["history", "a.replay", "player[0].health"], "did you mean \"players\"?"),
        (&["history", "a.replay", "tick", "--from", "9", "--to", "3"], "after"),
        (&["find", "a.replay", "tick = 3"], "did you mean \"==\"?"),
        (&["find", "a.replay", "level.name > 3"], "at tick 0"),
        (&["why", "a.replay", "tick", "--tick", "999"], "999"),
        (&["diff", "a.replay", "typed.inputs"], "typed.inputs"),
        (&["test", "game", "--shard", "3/2"], "K/N"),
    ] {
        let output = sandbox.backtick(&[arguments, &["--json"]].concat()).expect_status(2);
        assert!(
            output.json()["error"].as_str().unwrap().contains(cause),
            "{arguments:?}: {}",
            output.stdout
        );
    }
}

#[test]
fn diff_says_what_differs_and_where() {
    let sandbox = sandbox();
    sandbox.json(&["export", "a.replay", "-o", "a.timeline"]);
    assert_eq!(sandbox.json(&["diff", "a.replay", "a.timeline"])["identical"], true);

    record(&sandbox, "b.replay", "10\n20 jump\n50\nset players[0].health 2\n20 right\n");
    let diff = no(&sandbox, &["diff", "a.replay", "b.replay"]);
    assert_eq!(
        [&diff["identical"], &diff["tick"], &diff["phase"]],
        [&json!(false), &json!(81), &json!("input")]
    );
    assert_eq!(diff["fields"], json!([{ "path": "players[0].health", "a": 1, "b": 2 }]));
    let text = sandbox.backtick(&["diff", "a.replay", "b.replay"]).stdout;
    assert!(text.starts_with("same seed, same content, inputs differ from tick 81\n"), "{text}");

    sandbox.json(&["export", "a.replay", "--to", "40", "-o", "short.replay"]);
    assert_eq!(no(&sandbox, &["diff", "a.replay", "short.replay"])["tick"], 41);
    sandbox.backtick(&["diff", "a.replay", "short.replay"]).expect_text("short.replay ends");
}

#[test]
fn impact_flags_the_runs_that_an_edit_changes_until_they_are_accepted() {
    let sandbox = sandbox();
    record(&sandbox, "walk.replay", "40 right");
    let impact = ["impact", "--project", "game", "a.replay", "walk.replay"];
    sandbox.write("game/enemies/unused.toml", "health = 5\n");
    assert_eq!(
        sandbox.json(&impact)["runs"][0],
        json!({ "file": "a.replay", "changed": false, "tick": null })
    );

    raise_the_jump(&sandbox);
    let runs = no(&sandbox, &impact)["runs"].take();
    assert_eq!(
        [&runs[0]["changed"], &runs[0]["tick"], &runs[1]["changed"]],
        [&json!(true), &json!(11), &json!(false)]
    );
    sandbox.json(&[&impact[..], &["--accept"]].concat());
    sandbox.json(&impact);
    sandbox.json(&["verify", "a.replay"]);
}

#[test]
fn a_timeline_that_cannot_be_accepted_does_not_stop_the_replays_after_it() {
    let sandbox = sandbox();
    record(&sandbox, "b.timeline", "10\n20 jump");
    raise_the_jump(&sandbox);
    let output =
        sandbox.backtick(&["impact", "--project", "game", "--accept", "b.timeline", "a.replay"]);
    output
        .expect_status(1)
        .expect_text("b.timeline: only a .replay")
        .expect_text("accepted  a.replay");
    sandbox.json(&["impact", "--project", "game", "a.replay"]);
}

#[test]
fn test_runs_the_replays_folder_in_shards_and_writes_junit() {
    let sandbox = sandbox();
    sandbox.write("game/replays/a.replay", sandbox.read("a.replay"));
    let manual = include_str!("../../../docs/testing.md");
    sandbox.write("game/replays/jump.inputs", manual.split("```").nth(1).unwrap());
    sandbox.backtick(&["test", "game"]).expect_status(0).expect_text("3 passed, 0 failed");

    raise_the_jump(&sandbox);
    sandbox.write("game/replays/wish.inputs", "12\nexpect players[0].health == 9\n");
    let output = sandbox.backtick(&["test", "game", "--junit", "results.xml"]).expect_status(1);
    output
        .expect_text("tick 12")
        .expect_text("players[0].health = 3")
        .expect_text("changes at tick 11");
    let xml = String::from_utf8(sandbox.read("results.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let count = |name| document.descendants().filter(|node| node.has_tag_name(name)).count();
    assert_eq!((count("testcase"), count("failure")), (4, 2));

    let runs = no(&sandbox, &["test", "game", "--shard", "1/2"])["runs"].take();
    assert_eq!(
        [&runs[0]["file"], &runs[0]["tick"], &runs[1]["ok"]],
        [&json!("replays/a.replay"), &json!(11), &json!(true)]
    );
    assert_eq!(sandbox.json(&["test", "game", "--shard", "9/9"])["runs"], json!([]));

    sandbox.write("game/heroes/hero.toml", "helth = 3\n");
    sandbox
        .backtick(&["test", "game", "--junit", "results.xml"])
        .expect_status(1)
        .expect_text("heroes/hero.toml:1");
    assert!(String::from_utf8(sandbox.read("results.xml")).unwrap().contains("<error"));
}

#[test]
fn a_test_that_may_not_check_what_was_meant_passes_with_a_warning() {
    let sandbox = sandbox();
    assert_eq!(sandbox.backtick(&["test", "game"]).expect_status(0).stderr, "");
    sandbox.write("game/replays/stroll.inputs", "30 right\n");
    sandbox.write("game/replays/two.inputs", "30 right | left\nexpect tick == 30\n");
    let output = sandbox.backtick(&["test", "game", "--junit", "results.xml"]).expect_status(0);
    let words = "warning: replays/stroll.inputs: it has no `expect` line";
    assert!(output.stderr.contains(words), "{}", output.stderr);
    assert!(String::from_utf8(sandbox.read("results.xml")).unwrap().contains(words));
    output.expect_text("3 passed, 0 failed").expect_text("player 1 has not joined");
}

#[test]
fn a_bug_report_needs_no_project_and_holds_a_replay_that_verifies() {
    let sandbox = sandbox();
    sandbox.json(&["export", "a.replay", "--to", "90", "-o", "bug.zip"]);
    std::fs::remove_dir_all(sandbox.path("game")).unwrap();
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(sandbox.path("bug.zip")).unwrap()).unwrap();
    zip.extract(sandbox.path("bug")).unwrap();
    let summary: Value = serde_json::from_slice(&sandbox.read("bug/report.json")).unwrap();
    assert_eq!(summary["final_tick"], 90);
    assert_eq!(
        sandbox.json(&["verify", "bug/run.replay"])["runs"][0]["final_hash"],
        summary["actual_hash"]
    );
    assert_eq!(sandbox.json(&["state", "bug.zip", "--tick", "90"])["hash"], summary["actual_hash"]);
}

#[test]
fn a_bug_report_writes_nothing_whatever_its_files_are_called() {
    let sandbox = sandbox();
    let (replay, absolute) = (sandbox.read("a.replay"), sandbox.path("absolute.txt"));
    sandbox.write("inner/bug.zip", "");
    let mut zip =
        zip::ZipWriter::new(std::fs::File::create(sandbox.path("inner/bug.zip")).unwrap());
    for (name, bytes) in [
        ("../report.json", &br#"{"final_tick": 90}"#[..]),
        ("../run.replay", &replay),
        ("..\\windows.txt", b"x"),
        (absolute.to_str().unwrap(), b"x"),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    let before = sandbox.files();
    sandbox.json(&["export", "inner/bug.zip", "-o", "inner/copy.timeline"]);
    assert_eq!(sandbox.json(&["diff", "inner/copy.timeline", "a.replay"])["identical"], true);
    assert_eq!(sandbox.files(), before);
    assert_eq!(std::fs::read_dir(sandbox.path("inner")).unwrap().count(), 2);
}

//! `record`, `verify`, `export` and `bench`.

use backtick_tests::Sandbox;
use serde_json::{Value, json};

use crate::plain::with_wrong_hash;

/// Records a bot on a small stress scene.
pub fn record(sandbox: &Sandbox, file: &str, ticks: &str) -> Value {
    sandbox
        .json(&["record", "--bot", "--stress", "12", "--seed", "4", "--ticks", ticks, "-o", file])
}

pub fn verified(sandbox: &Sandbox, file: &str) -> Value {
    sandbox.json(&["verify", file])["runs"][0].take()
}

#[test]
fn a_run_is_the_same_in_all_three_formats() {
    let sandbox = Sandbox::new();
    let recorded =
        sandbox.json(&["record", "--bot", "--players", "2", "--ticks", "300", "-o", "a.timeline"]);
    sandbox.json(&["export", "a.timeline", "-o", "b.replay"]);
    sandbox.json(&["export", "b.replay", "-o", "c.inputs"]);
    sandbox.json(&["record", "--inputs", "c.inputs", "-o", "d.replay"]);
    sandbox.json(&["export", "d.replay", "-o", "e.timeline"]);
    let verdicts = sandbox.json(&["verify", "a.timeline", "b.replay", "d.replay", "e.timeline"]);
    for run in verdicts["runs"].as_array().unwrap() {
        assert_eq!((&run["ticks"], &run["final_hash"]), (&json!(300), &recorded["final_hash"]));
        assert_eq!((&run["ok"], &run["mismatch"]), (&json!(true), &Value::Null));
    }
    assert_eq!(sandbox.files(), ["a.timeline", "b.replay", "c.inputs", "d.replay", "e.timeline"]);
}

#[test]
fn a_range_keeps_its_tick_numbers_and_verifies_in_every_mode() {
    let sandbox = Sandbox::new();
    record(&sandbox, "run.replay", "200");
    sandbox.json(&["export", "run.replay", "--from", "70", "--to", "150", "-o", "clip.replay"]);
    let hash = sandbox.json(&["state", "run.replay", "--tick", "150", "tick"])["hash"].take();
    for mode in ["none", "round-trip", "step-clone"] {
        let run = &sandbox.json(&["verify", "clip.replay", "--mode", mode])["runs"][0];
        assert_eq!((&run["ticks"], &run["final_hash"]), (&json!(150), &hash));
    }
    let past_the_end = sandbox.backtick(&["export", "run.replay", "--to", "201", "-o", "x.replay"]);
    past_the_end.expect_status(2).expect_text("run.replay: tick 201 is outside the run");
    sandbox
        .backtick(&["export", "run.replay", "-o", "x.gif"])
        .expect_status(2)
        .expect_text(".replay");
    assert_eq!(sandbox.files(), ["clip.replay", "run.replay"]);
}

#[test]
fn verify_catches_a_wrong_hash_at_the_first_tick_the_last_and_between() {
    let sandbox = Sandbox::new();
    record(&sandbox, "good.replay", "90");
    for tick in [0, 1, 45, 90] {
        sandbox.write("bad.replay", with_wrong_hash(&sandbox.read("good.replay"), tick, 8));
        let output = sandbox.backtick(&[
            "verify",
            "good.replay",
            "bad.replay",
            "--json",
            "--artifacts",
            "out",
        ]);
        let runs = output.expect_status(1).json()["runs"].take();
        assert_eq!((&runs[0]["ok"], &runs[1]["ok"]), (&json!(true), &json!(false)));
        assert_eq!(
            (&runs[1]["mismatch"]["tick"], &runs[1]["mismatch"]["subsystem"]),
            (&json!(tick), &json!("players"))
        );
        let state: Value =
            serde_json::from_slice(&sandbox.read(&format!("out/bad-tick-{tick}-actual.json")))
                .unwrap();
        assert_eq!(state["tick"], tick);
    }
}

#[test]
fn the_artifacts_of_runs_with_one_name_are_all_kept() {
    let sandbox = Sandbox::new();
    record(&sandbox, "good.replay", "9");
    for file in ["a/bad.replay", "b/bad.replay"] {
        sandbox.write(file, with_wrong_hash(&sandbox.read("good.replay"), 5, 8));
    }
    let output =
        sandbox.backtick(&["verify", "a/bad.replay", "b/bad.replay", "--artifacts", "out"]);
    for name in ["bad-tick-5-actual.json", "bad-2-tick-5-actual.json"] {
        assert!(sandbox.path("out").join(name).is_file() && output.stdout.contains(name), "{name}");
    }
}

#[test]
fn verify_catches_a_wrong_state_or_outcome_hash_on_either_side_of_a_page() {
    let sandbox = Sandbox::new();
    record(&sandbox, "good.replay", "520");
    for (tick, byte) in [0, 511, 512, 520].into_iter().flat_map(|tick| [(tick, 0), (tick, 4)]) {
        sandbox.write("bad.replay", with_wrong_hash(&sandbox.read("good.replay"), tick, byte));
        let answer = sandbox.backtick(&["verify", "bad.replay", "--json"]).expect_status(1).json();
        assert_eq!(answer["runs"][0]["mismatch"]["tick"], tick, "byte {byte}");
    }
}

#[test]
fn after_inputs_are_edited_an_exported_replay_verifies_from_tick_0() {
    let sandbox = Sandbox::new();
    let play =
        |file| sandbox.json(&["record", "--stress", "12", "--inputs", "a.inputs", "-o", file]);
    sandbox.write("a.inputs", "100 right\n100 left\n100 jump\n");
    play("a.timeline");
    sandbox.json(&["export", "a.timeline", "-o", "before.replay"]);
    sandbox.json(&["export", "a.timeline", "-o", "a.inputs"]);
    let text = String::from_utf8(sandbox.read("a.inputs")).unwrap();
    sandbox.write("a.inputs", text.replace("100 left", "40 left\n70 right fire"));
    let edited = play("a.timeline");

    sandbox.json(&["export", "a.timeline", "--checkpoints", "-o", "after.replay"]);
    let run = verified(&sandbox, "after.replay");
    assert_eq!((&run["ticks"], &run["unchecked_ticks"]), (&json!(310), &json!(0)));
    assert_eq!(run["final_hash"], edited["final_hash"]);
    sandbox.json(&["state", "after.replay", "--tick", "0"]);
    let diff = sandbox.backtick(&["diff", "before.replay", "after.replay", "--json"]);
    assert_eq!(diff.expect_status(1).json()["tick"], 141);
}

#[test]
fn inputs_are_read_as_notepad_saves_them_and_flags_come_before_their_header() {
    let sandbox = Sandbox::new();
    let hash = |bytes: Vec<u8>, more: &[&str]| {
        sandbox.write("é 1.inputs", bytes);
        let arguments = ["record", "--stress", "12", "--inputs", "é 1.inputs", "-o", "ü 1.replay"];
        sandbox.json(&[&arguments, more].concat())["final_hash"].take()
    };
    let plain = hash("seed 2\n20 right\n5 jump\n".into(), &[]);
    let utf16 = "\u{feff}seed 2\r\n20\tRight \r\n5 jump".encode_utf16();
    assert_eq!(hash(utf16.clone().flat_map(u16::to_le_bytes).collect(), &[]), plain);
    assert_eq!(hash(utf16.flat_map(u16::to_be_bytes).collect(), &[]), plain);
    assert_eq!(hash("seed 9\n20 right\n5 jump\n".into(), &["--seed", "2"]), plain);
    assert_ne!(hash("seed 9\n20 right\n5 jump\n".into(), &[]), plain);
}

#[test]
fn a_failed_expectation_is_status_1_and_leaves_the_run_to_look_into() {
    let sandbox = Sandbox::new();
    sandbox.write("a.inputs", "3\nset players[0].score 41\nexpect players[0].score == 0\n2\nexpect players[0].score == 7\n");
    let output =
        sandbox.backtick(&["record", "--stress", "1", "--inputs", "a.inputs", "-o", "a.replay"]);
    let output =
        output.expect_status(1).expect_text("tick 5, line 5").expect_text("players[0].score = 41");
    assert!(!output.stdout.contains("line 3"), "a set is applied by the tick after it");
    assert_eq!(verified(&sandbox, "a.replay")["ticks"], 5);
}

#[test]
fn a_mistake_in_inputs_names_the_file_and_the_line_and_writes_nothing() {
    let sandbox = Sandbox::new();
    for (text, words) in [
        (&b"1\n2 jmup\n"[..], "did you mean \"jump\"?\n"),
        (b"1\nset players[0].helth 1\n1", "did you mean \"health\"?"),
        (b"1\nexpect tick = 1", "=="),
        (b"1\n2 \xff", "not UTF-8"),
    ] {
        sandbox.write("a.inputs", text);
        let output = sandbox.backtick(&[
            "record",
            "--stress",
            "1",
            "--inputs",
            "a.inputs",
            "-o",
            "a.timeline",
        ]);
        output.expect_status(2).expect_text("a.inputs:2").expect_text(words);
    }
    assert_eq!(sandbox.files(), ["a.inputs"]);
}

#[test]
fn a_truncated_foreign_or_newer_file_is_named_with_its_cause_and_left_untouched() {
    let sandbox = Sandbox::new();
    record(&sandbox, "a.replay", "20");
    record(&sandbox, "a.timeline", "20");
    let (replay, timeline) = (sandbox.read("a.replay"), sandbox.read("a.timeline"));
    let changed = |file: &[u8], at: usize| [&file[..at], &[file[at] + 1], &file[at + 1..]].concat();
    for (name, bytes, cause) in [
        ("x.replay", replay[..replay.len() - 1].to_vec(), "truncated"),
        ("x.replay", changed(&replay, 8), "newer release"),
        ("x.replay", changed(&replay, 28), "damaged"),
        ("x.replay", b"GIF89a".to_vec(), "not a Backtick replay"),
        ("x.timeline", timeline[..5000].to_vec(), "truncated"),
        ("x.timeline", changed(&timeline, 63), "newer release"),
        ("x.timeline", Vec::new(), "empty"),
        ("x.inputs", b"30 right".to_vec(), "backtick record --inputs"),
    ] {
        sandbox.write(name, &bytes);
        sandbox.backtick(&["verify", name]).expect_status(2).expect_text(name).expect_text(cause);
        assert_eq!(sandbox.read(name), bytes);
    }
}

#[test]
fn bench_reports_every_figure() {
    let sandbox = Sandbox::new();
    let figures = sandbox.json(&[
        "bench",
        "--entities",
        "10",
        "--ticks",
        "9",
        "--tick-rate",
        "128",
        "--bots",
        "3",
    ]);
    assert_eq!((&figures["entities"], &figures["bots"]), (&json!(10), &json!(3)));
    for key in [
        "step_us",
        "save_us",
        "load_us",
        "seek_p50_us",
        "seek_p99_us",
        "timeline_bytes",
        "tick_p99_us",
        "bytes_per_tick",
    ] {
        assert!(figures[key].as_f64().is_some_and(|figure| figure > 0.0), "{key} in {figures}");
    }
    assert_eq!(sandbox.files(), [""; 0]);
}

//! Nothing is lost to a kill, a full disk, a read-only folder or damage.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use backtick_tests::{Output, Running, Sandbox, backtick, wait_until};
use rusqlite::Connection;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use crate::runs::{record, verified};

const KILLS: u64 = 100;
const THREADS: u64 = 4;

/// A recording that goes on for far longer than any test. The scene is large enough that there are
/// few ticks to verify.
fn record_for_ever(sandbox: &Sandbox, file: &str) -> Running {
    let arguments = ["record", "--bot", "--stress", "300", "--ticks", "9000000", "-o", file];
    Running::start(sandbox.command(backtick()).args(arguments))
}

/// Runs `backtick` after a line of shell that sets a limit.
pub fn limited(sandbox: &Sandbox, limit: &str, arguments: &[&str]) -> Output {
    let script = format!("{limit}; exec \"$0\" \"$@\"");
    Output::of(sandbox.command("sh").args(["-c", &script]).arg(backtick()).args(arguments))
}

#[test]
fn killed_at_a_hundred_moments_a_timeline_opens_and_verifies() {
    let kill = |number: u64| {
        let sandbox = Sandbox::new();
        let recording = record_for_ever(&sandbox, "a.timeline");
        wait_until("the file", || sandbox.path("a.timeline").exists());
        // Every other kill aims at a commit, which is when the journal is there.
        for _ in 0..xxh3_64(&number.to_le_bytes()) % 1000 + number % 2 * 1000 {
            if number % 2 == 1 && sandbox.path("a.timeline-journal").exists() {
                break;
            }
            std::thread::sleep(Duration::from_micros(250));
        }
        drop(recording);
        assert_eq!(verified(&sandbox, "a.timeline")["unchecked_ticks"], 0, "kill {number}");
    };
    std::thread::scope(|scope| {
        for thread in 0..THREADS {
            scope.spawn(move || (thread..KILLS).step_by(THREADS as usize).for_each(kill));
        }
    });
}

/// Starts a command, and kills it a little after it has begun to write a file in `folder`.
fn kill_while_writing(sandbox: &Sandbox, arguments: &[&str], folder: &str, number: u64) {
    let temporaries = || {
        let entries = fs::read_dir(sandbox.path(folder)).unwrap().flatten();
        entries.filter(|it| it.file_name().to_string_lossy().ends_with(".tmp")).count()
    };
    let (left_over, mut command) = (temporaries(), sandbox.command(backtick()));
    let mut saving =
        Running::start(command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null()));
    while temporaries() == left_over && saving.0.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_micros(100));
    }
    std::thread::sleep(Duration::from_micros(xxh3_64(&number.to_le_bytes()) % 2000));
}

#[test]
fn killed_while_saving_a_run_the_file_is_the_old_one_or_the_new() {
    let sandbox = Sandbox::new();
    record(&sandbox, "source.timeline", "150");
    for file in ["a.replay", "a.timeline"] {
        record(&sandbox, file, "5");
        let old = sandbox.read(file);
        for number in 0..KILLS / 4 {
            sandbox.write(file, &old);
            kill_while_writing(&sandbox, &["export", "source.timeline", "-o", file], "", number);
            assert!(sandbox.read(file) == old || verified(&sandbox, file)["ticks"] == 150);
        }
    }
}

#[test]
fn killed_while_saving_a_project_it_checks_and_has_the_old_level_or_the_new() {
    let sandbox = Sandbox::new();
    sandbox.json(&["new", "game", "--blank"]);
    let import = ["import", "cave.tmj", "--project", "game"];
    let draw = |width: usize| {
        let cells = [vec![0; 3 * width], vec![1; width]].concat();
        let layer = json!({
            "type": "tilelayer", "name": "solid", "width": width, "height": 4, "data": cells
        });
        let map = json!({
            "type": "map", "orientation": "orthogonal", "width": width, "height": 4,
            "tilewidth": 16, "tileheight": 16, "layers": [layer], "tilesets": []
        });
        sandbox.write("cave.tmj", map.to_string());
    };
    let [old, new] = [8, 20].map(|width| {
        draw(width);
        sandbox.json(&import);
        sandbox.read("game/levels/cave.toml")
    });
    assert_ne!(old, new);
    for number in 0..KILLS / 2 {
        sandbox.write("game/levels/cave.toml", &old);
        kill_while_writing(&sandbox, &import, "game/levels", number);
        assert!([&old, &new].contains(&&sandbox.read("game/levels/cave.toml")), "kill {number}");
        sandbox.json(&["check", "game"]);
    }
}

#[test]
fn a_recording_reaches_the_disk_as_it_goes_and_a_second_writer_is_refused() {
    let sandbox = Sandbox::new();
    let recording = record_for_ever(&sandbox, "a.timeline");
    wait_until("tick 70", || {
        sandbox.backtick(&["state", "a.timeline", "--tick", "70"]).status == Some(0)
    });
    let second =
        sandbox.backtick(&["record", "--bot", "--stress", "1", "--ticks", "1", "-o", "a.timeline"]);
    second.expect_status(2).expect_text("a.timeline").expect_text("another Backtick has it open");
    drop(recording);
    sandbox.json(&["state", "a.timeline", "--tick", "70"]);

    // What the killed one left beside the file does not stand in the way.
    let recorded = record(&sandbox, "a.timeline", "5");
    assert_eq!(verified(&sandbox, "a.timeline")["final_hash"], recorded["final_hash"]);
    assert_eq!(sandbox.files(), ["a.timeline"]);
}

#[test]
fn a_kill_while_recording_over_a_timeline_keeps_both() {
    let sandbox = Sandbox::new();
    record(&sandbox, "a.timeline", "30");
    let (old, recording) = (sandbox.read("a.timeline"), record_for_ever(&sandbox, "a.timeline"));
    wait_until("the new file", || sandbox.path("a.partial.timeline").exists());
    drop(recording);
    assert_eq!(sandbox.read("a.timeline"), old);
    assert_eq!(verified(&sandbox, "a.partial.timeline")["ok"], true);
}

/// The last tick of a timeline, which may be growing. One that is not there yet has none.
fn last_tick(sandbox: &Sandbox, file: &str) -> Option<u64> {
    let output = sandbox.backtick(&["state", file, "--tick", "4000000000", "--json"]);
    output.json()["error"].as_str()?.split_once("its end at ")?.1.parse().ok()
}

#[test]
fn a_kill_while_recording_a_replay_or_inputs_leaves_the_run_in_a_partial_timeline() {
    for file in ["a.replay", "a.inputs"] {
        let (sandbox, partial) = (Sandbox::new(), "a.partial.timeline");
        record(&sandbox, file, "5");
        let (old, recording) = (sandbox.read(file), record_for_ever(&sandbox, file));
        let mut seen = None;
        for _ in 0..3 {
            let before = seen;
            wait_until("the partial timeline to grow", || {
                seen = last_tick(&sandbox, partial);
                seen > before
            });
        }
        drop(recording);
        assert_eq!(sandbox.read(file), old);
        sandbox.json(&["export", partial, "-o", "rescued.replay"]);
        assert!(verified(&sandbox, "rescued.replay")["ticks"].as_u64() >= seen);
    }
}

/// Calls `attempt` with the arguments of ever longer recordings, until one lasts long enough for
/// it, however fast the machine is. Gives the ticks of that one.
fn record_longer_until(what: &str, file: &str, mut attempt: impl FnMut(&[&str]) -> bool) -> u64 {
    let mut ticks = 250;
    wait_until(what, || {
        ticks *= 2;
        attempt(&["record", "--bot", "--stress", "100", "--ticks", &ticks.to_string(), "-o", file])
    });
    ticks
}

#[test]
fn a_partial_timeline_goes_once_the_replay_is_written() {
    let sandbox = Sandbox::new();
    record_longer_until("a partial timeline", "a.replay", |arguments| {
        let mut recording =
            Running::start(sandbox.command(backtick()).args(arguments).stdout(Stdio::null()));
        let mut was_there = false;
        wait_until("the end", || {
            was_there |= sandbox.path("a.partial.timeline").exists();
            recording.0.try_wait().unwrap().is_some()
        });
        assert!(recording.0.wait().unwrap().success());
        assert_eq!(sandbox.files(), ["a.replay"]);
        was_there
    });
}

#[test]
fn a_partial_timeline_keeps_the_whole_run_if_the_replay_cannot_be_written() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("a.replay")).unwrap();
    let ticks = record_longer_until("a partial timeline", "a.replay", |arguments| {
        sandbox.backtick(arguments).expect_status(2).stderr.contains("is in a.partial.timeline")
    });
    assert_eq!(verified(&sandbox, "a.partial.timeline")["ticks"], ticks);
}

#[test]
fn a_partial_timeline_that_cannot_be_written_is_only_a_warning() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("a.partial.timeline-lock")).unwrap();
    let ticks = record_longer_until("a warning", "a.replay", |arguments| {
        sandbox.backtick(arguments).expect_status(0).stderr.contains("nothing is on disk until")
    });
    assert_eq!(verified(&sandbox, "a.replay")["ticks"], ticks);
}

#[test]
fn a_full_disk_gives_a_message_and_keeps_the_old_file() {
    let sandbox = Sandbox::new();
    record(&sandbox, "source.replay", "1500");
    for file in ["a.inputs", "a.replay", "a.timeline"] {
        record(&sandbox, file, "5");
        let old = sandbox.read(file);
        let export = ["export", "source.replay", "-o", file];
        let record = ["record", "--bot", "--stress", "12", "--ticks", "1500", "-o", file];
        for arguments in [&export[..], &record] {
            let output = limited(&sandbox, "trap '' XFSZ; ulimit -f 1", arguments);
            output.expect_status(2).expect_text(&format!("{file}: cannot write it"));
            assert_eq!(sandbox.read(file), old);
        }
    }
    assert_eq!(sandbox.files(), ["a.inputs", "a.replay", "a.timeline", "source.replay"]);
}

#[test]
fn a_disk_that_fills_up_costs_checkpoints_before_it_costs_inputs() {
    let sandbox = Sandbox::new();
    let arguments = ["record", "--bot", "--stress", "200", "--ticks", "2000", "-o", "a.timeline"];
    limited(&sandbox, "trap '' XFSZ; ulimit -f 256", &arguments).expect_status(0);
    assert_eq!(verified(&sandbox, "a.timeline")["ticks"], 2000);
}

#[test]
fn in_a_read_only_folder_a_timeline_is_read_and_writing_gives_a_message() {
    let (sandbox, folder) = (Sandbox::new(), tempfile::tempdir_in("/tmp").unwrap());
    let (program, file) = (folder.path().join("backtick"), folder.path().join("a.timeline"));
    let recorded = record(&sandbox, file.to_str().unwrap(), "100");
    // Root ignores permissions, so the commands run as nobody, from a copy that nobody can reach.
    let is_root = file.metadata().unwrap().uid() == 0;
    assert!(Command::new("cp").arg(backtick()).arg(&program).status().unwrap().success());
    for (path, mode) in [(&*program, 0o555), (&file, 0o444), (folder.path(), 0o555)] {
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }
    let run = |arguments: &[&str]| {
        let mut command = sandbox.command(&program);
        let command = if is_root { command.uid(65534) } else { &mut command };
        Output::of(command.current_dir(folder.path()).args(arguments))
    };
    let state = run(&["state", "a.timeline", "--tick", "100", "--json"]);
    let refusal = run(&["record", "--bot", "--stress", "1", "--ticks", "1", "-o", "a.timeline"]);
    fs::set_permissions(folder.path(), Permissions::from_mode(0o700)).unwrap();
    assert_eq!(state.expect_status(0).json()["hash"], recorded["final_hash"]);
    refusal.expect_status(2).expect_text("a.timeline: cannot write it: Permission denied");
    assert_eq!(verified(&sandbox, file.to_str().unwrap())["ticks"], 100);
}

#[test]
fn damaged_checkpoints_never_stop_a_timeline_from_opening() {
    let sandbox = Sandbox::new();
    let hash = record(&sandbox, "whole.timeline", "300")["final_hash"].take();
    let (whole, path) = (sandbox.read("whole.timeline"), sandbox.path("a.timeline"));
    let check = || {
        assert_eq!(sandbox.json(&["state", "a.timeline", "--tick", "300", "tick"])["hash"], hash)
    };
    for harm in ["DELETE FROM checkpoints", "UPDATE checkpoints SET data = zeroblob(99)"] {
        sandbox.write("a.timeline", &whole);
        Connection::open(&path).unwrap().execute(harm, []).unwrap();
        check();
    }
    // Below SQL: the root pages of the cache's tables and of its index.
    for name in ["checkpoints", "checkpoints_by_tick", "event_counts"] {
        let query = "SELECT rootpage FROM sqlite_schema WHERE name = ?";
        let source = Connection::open(sandbox.path("whole.timeline")).unwrap();
        let page: usize = source.query_row(query, [name], |row| row.get(0)).unwrap();
        let mut bytes = whole.clone();
        bytes[(page - 1) * 4096..page * 4096].fill(0xAA);
        sandbox.write("a.timeline", bytes);
        check();
    }
}

#[test]
fn checkpoints_of_other_content_are_never_trusted() {
    let sandbox = Sandbox::new();
    sandbox.json(&["new", "game", "--blank"]);
    sandbox.write("a.inputs", "300 right jump");
    let record =
        |file| sandbox.json(&["record", "--project", "game", "--inputs", "a.inputs", "-o", file]);
    let hash = record("whole.timeline")["final_hash"].take();
    sandbox.write("game/heroes/hero.toml", "health = 9");
    assert_ne!(record("other.timeline")["final_hash"], hash);
    // Under their own keys, and then filed as this run's.
    for swap in [
        "DELETE FROM checkpoints; INSERT INTO checkpoints SELECT * FROM other.checkpoints",
        "UPDATE checkpoints AS own SET data = theirs.data FROM other.checkpoints AS theirs WHERE theirs.tick = own.tick",
    ] {
        sandbox.write("a.timeline", sandbox.read("whole.timeline"));
        let file = Connection::open(sandbox.path("a.timeline")).unwrap();
        file.execute("ATTACH ? AS other", [sandbox.path("other.timeline").to_str()]).unwrap();
        file.execute_batch(swap).unwrap();
        assert!(file.changes() > 0, "{swap}");
        drop(file);
        assert_eq!(sandbox.json(&["state", "a.timeline", "--tick", "300", "tick"])["hash"], hash);
    }
}

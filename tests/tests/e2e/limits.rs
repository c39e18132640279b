//! What is past a limit is refused by name, in little memory.

use std::fs::File;

use backtick_tests::Sandbox;
use miniz_oxide::deflate::compress_to_vec;

use crate::durability::limited;
use crate::plain::{envelop, join};

const MEMORY_CAP: &str = "ulimit -d 262144";

/// A file of 3 GB that takes no room on the disk.
fn write_huge(sandbox: &Sandbox, name: &str, start: &str) {
    sandbox.write(name, start);
    File::options().write(true).open(sandbox.path(name)).unwrap().set_len(3 << 30).unwrap();
}

#[test]
fn a_replay_that_is_huge_or_unpacks_to_too_much_is_refused() {
    let sandbox = Sandbox::new();
    let zeros = compress_to_vec(&vec![0; 320 << 20], 1);
    for kind in [b'H', b'D', b'T'] {
        let part = [&[kind], &zeros[..]].concat();
        sandbox.write("bomb.replay", envelop(b"BTICKRUN", &join([(b'R', part)])));
        let output = limited(&sandbox, MEMORY_CAP, &["verify", "bomb.replay"]);
        output.expect_status(2).expect_text("bomb.replay: it is too large");
    }
    write_huge(&sandbox, "huge.replay", "BTICKRUN");
    let output = limited(&sandbox, MEMORY_CAP, &["verify", "huge.replay"]);
    output.expect_status(2).expect_text("huge.replay: it is too large");
}

#[test]
fn too_many_ticks_entities_or_players_are_refused() {
    let sandbox = Sandbox::new();
    write_huge(&sandbox, "huge.inputs", "1\n");
    sandbox.write("long.inputs", "6000000 right\n6000000 left");
    sandbox.write("crowd.inputs", format!("1 {}", "join | ".repeat(100_000)));
    sandbox.write("deep.inputs", format!("set tick {}\n1", "{".repeat(1_000_000)));
    for (arguments, words) in [
        ("--stress 1 --inputs huge.inputs", "32 MB"),
        ("--stress 1 --inputs long.inputs", "10000000 ticks"),
        ("--stress 1 --inputs crowd.inputs", "64 players"),
        ("--stress 1 --inputs deep.inputs", "16 deep"),
        ("--bot --ticks 4000000000", "10000000"),
        ("--bot --ticks 1 --stress 4000000000", "100000"),
    ] {
        let arguments = ["record", "-o", "a.replay"].into_iter().chain(arguments.split(' '));
        let output = limited(&sandbox, MEMORY_CAP, &Vec::from_iter(arguments));
        output.expect_status(2).expect_text(words);
    }
}

#[test]
fn a_level_or_a_nest_past_the_limits_is_an_error_in_its_file() {
    let sandbox = Sandbox::new();
    sandbox.json(&["new", "game", "--blank"]);
    let check = || limited(&sandbox, MEMORY_CAP, &["check", "game"]);
    for (text, words) in [
        ("width = 100000".to_owned(), "the limit is 262144"),
        ("width = 16000\nheight = 16000".to_owned(), "the limit is 16777216"),
        (format!("name = {}", "[".repeat(1_000_000)), "nest more than 20 deep"),
    ] {
        sandbox.write("game/levels/vast.toml", text);
        check().expect_status(1).expect_text("levels/vast.toml").expect_text(words);
    }
    write_huge(&sandbox, "game/levels/vast.toml", "");
    check().expect_status(2).expect_text("levels/vast.toml").expect_text("64 MB");
}

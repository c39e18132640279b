//! What every command has in common: help, the version, errors, and manners in a pipe.

use std::process::Stdio;

use backtick_tests::{Output, Sandbox, backtick};

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.backtick(&["--help"]).expect_status(0).expect_text("Examples:").stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|it| !it.is_empty());
    listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|it| *it != "help")
        .map(Into::into)
        .collect()
}

#[test]
fn every_command_has_help_with_examples_and_completions() {
    let sandbox = Sandbox::new();
    let (commands, script) =
        (commands(&sandbox), sandbox.backtick(&["completions", "fish"]).stdout);
    assert!(commands.len() > 10, "{commands:?}");
    for command in commands {
        let example = format!("\n  backtick {command}");
        sandbox.backtick(&[&command, "--help"]).expect_status(0).expect_text(&example);
        assert!(script.contains(&format!("-a \"{command}\"")), "{command}");
    }
    sandbox.backtick(&["--version"]).expect_status(0).expect_text(env!("CARGO_PKG_VERSION"));
}

#[test]
fn bad_usage_is_status_2_and_still_one_json_object() {
    let sandbox = Sandbox::new();
    for arguments in [&["verify"][..], &["record", "-o", "a.replay"], &["verify", "absent.replay"]]
    {
        let output = sandbox.backtick(&[arguments, &["--json"]].concat()).expect_status(2);
        assert!(output.json()["error"].is_string() && output.stderr.starts_with("error: "));
    }
    sandbox.backtick(&["verfy"]).expect_status(2).expect_text("did you mean `backtick verify`?");
}

#[test]
fn no_color_is_obeyed() {
    let sandbox = Sandbox::new();
    let has_colour = |variable: &str| {
        let mut command = sandbox.command(backtick());
        command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").env(variable, "1");
        Output::of(command.arg("--help")).stdout.contains('\x1b')
    };
    assert!(has_colour("UNRELATED") && !has_colour("NO_COLOR"));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let sandbox = Sandbox::new();
    for arguments in [&["completions", "bash"][..], &["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            Output::of(sandbox.command(backtick()).args(arguments).stdout(Stdio::from(writer)));
        assert_eq!(output.expect_status(0).stderr, "");
    }
}

/// All that a command adds to standard error for falling back on the demo.
pub const DEMO_NOTE: &str = "note: this folder has no game.toml, so the built-in demo is used\n";

#[test]
fn every_command_that_falls_back_on_the_demo_says_so() {
    let sandbox = Sandbox::new();
    for command in [
        "check",
        "compile -o a.pack",
        "record --bot --ticks 2 -o a.replay",
        "impact a.replay",
        "export a.replay -o a.wav",
        "test --shard 1/7",
        "hunt -o out --steps 10",
        "ship -o dist",
    ] {
        let arguments: Vec<_> = command.split(' ').chain(["--json"]).collect();
        let output = sandbox.backtick(&arguments).expect_status(0);
        assert!(output.json().is_object() && output.stderr.starts_with(DEMO_NOTE), "{command}");
    }
    sandbox.json(&["new", "game", "--blank"]);
    assert_eq!(sandbox.backtick(&["check", "game"]).stderr, "");
}

//! `backtick completions`: a completion script for a shell.

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::{Answer, Cli, Console, Failure};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick completions bash > ~/.local/share/bash-completion/completions/backtick
  backtick completions fish > ~/.config/fish/completions/backtick.fish")]
pub(super) struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub(super) fn run(args: Args, _: &Console) -> Result<Answer, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "backtick", &mut script);
    let script = String::from_utf8(script)?;
    let json = json!({ "script": script });
    Ok(Answer::yes(script, json))
}

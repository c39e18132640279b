//! The command line: one module for each command, each a thin face over the library.

mod answer;
mod bench;
mod check;
mod compile;
mod completions;
mod console;
mod diff;
mod export;
mod find;
mod history;
mod hunt;
mod impact;
mod import;
mod new;
mod open;
mod project_arg;
mod record;
mod run_args;
mod scene;
mod ship;
mod state;
mod test;
mod typed;
mod verify;
mod why;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use answer::{Answer, Failure};
use console::Console;
use run_args::RunArgs;

const EXAMPLES: &str = "\
Examples:
  backtick                                       open the studio on the demo
  backtick new my-game && backtick my-game       start a project
  backtick record --bot --ticks 3600 -o a.replay record a minute with no window
  backtick verify a.replay                       check that it still plays the same
  backtick state a.replay --tick 90 'players[0]' look at one moment

Exit status: 0 for success, 1 when the answer is no, 2 for bad usage or an unreadable file.";

/// A time-travel debugger and studio for 2D action games.
#[derive(Parser)]
#[command(name = "backtick", version, after_help = EXAMPLES)]
#[command(override_usage = "backtick [PROJECT] [RUN]...\n       backtick <COMMAND> [--json]")]
struct Cli {
    /// A project folder and runs to open in the studio
    #[arg(value_name = "PROJECT|RUN")]
    paths: Vec<PathBuf>,
    /// Print one JSON object on standard output
    #[arg(long, global = true, display_order = 900)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Check(check::Args),
    Compile(compile::Args),
    Import(import::Args),
    Record(record::Args),
    Verify(verify::Args),
    State(state::Args),
    History(history::Args),
    Find(find::Args),
    Why(why::Args),
    Diff(diff::Args),
    Impact(impact::Args),
    Test(test::Args),
    Hunt(hunt::Args),
    Export(export::Args),
    Ship(ship::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self, console: &Console) -> Result<Answer, Failure> {
        match self {
            Self::New(args) => new::run(args, console),
            Self::Check(args) => check::run(args, console),
            Self::Compile(args) => compile::run(args, console),
            Self::Import(args) => import::run(args, console),
            Self::Record(args) => record::run(args, console),
            Self::Verify(args) => verify::run(args, console),
            Self::State(args) => state::run(args, console),
            Self::History(args) => history::run(args, console),
            Self::Find(args) => find::run(args, console),
            Self::Why(args) => why::run(args, console),
            Self::Diff(args) => diff::run(args, console),
            Self::Impact(args) => impact::run(args, console),
            Self::Test(args) => test::run(args, console),
            Self::Hunt(args) => hunt::run(args, console),
            Self::Export(args) => export::run(args, console),
            Self::Ship(args) => ship::run(args, console),
            Self::Bench(args) => bench::run(args, console),
            Self::Completions(args) => completions::run(args, console),
        }
    }
}

/// Runs `backtick` with the arguments of this process.
pub fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) => {
            let json = arguments.iter().any(|argument| argument == "--json");
            return Console::new(json).refuse_usage(&error);
        }
    };
    let console = Console::new(cli.json);
    console.finish(match cli.command {
        None => open::run(cli.paths),
        Some(command) if cli.paths.is_empty() => command.run(&console),
        Some(_) => Err(Failure::new("the command comes first, and its files after it")),
    })
}

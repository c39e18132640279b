//! The player's command line.

use std::path::PathBuf;

use lexopt::{Arg, Parser};

pub(super) const HELP: &str = "\
Plays a Backtick game.

Usage: backtick-player [PACK] [--replay FILE] [--headless] [--record FILE]

Arguments:
  [PACK]           The game; by default, the pack beside this program

Options:
  --replay FILE    Play a recorded run back
  --headless       With --replay: open no window, and print the final hash
  --record FILE    Also keep the run that is played, as a replay
  -h, --help       Print help
  -V, --version    Print the version

Examples:
  backtick-player my-game.pack --record run.replay
  backtick-player --headless --replay run.replay

Exit status: 0 for success, 1 if a replay does not match its hashes, 2 for bad usage or an unreadable file.";

#[derive(Default)]
pub(super) struct Arguments {
    pub pack: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub headless: bool,
    pub help: bool,
    pub version: bool,
}

impl Arguments {
    pub fn of_process() -> Result<Self, lexopt::Error> {
        let (mut parser, mut arguments) = (Parser::from_env(), Self::default());
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Long("replay") => arguments.replay = Some(parser.value()?.into()),
                Arg::Long("record") => arguments.record = Some(parser.value()?.into()),
                Arg::Long("headless") => arguments.headless = true,
                Arg::Long("help") | Arg::Short('h') => arguments.help = true,
                Arg::Long("version") | Arg::Short('V') => arguments.version = true,
                Arg::Value(pack) if arguments.pack.is_none() => arguments.pack = Some(pack.into()),
                other => return Err(other.unexpected()),
            }
        }
        if arguments.record.is_some() && (arguments.replay.is_some() || arguments.headless) {
            return Err(
                "--record is for a game played by hand, not with --replay or --headless".into()
            );
        }
        Ok(arguments)
    }
}

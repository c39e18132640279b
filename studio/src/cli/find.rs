//! `backtick find`: the nearest tick at which a condition turns true.

use backtick_sim::Tick;
use serde_json::json;

use super::{Answer, Console, Failure, RunArgs, typed};
use crate::inspect;
use crate::timeline::Direction;

/// Find the nearest tick at which a condition turns true
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick find run.replay 'players[0].health < 2'
  backtick find run.replay 'event(\"death\") and count(enemies) == 0' --backward")]
pub(super) struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// A Lua expression over the state, `tick`, `count(group)` and `event("kind")`
    #[arg(allow_hyphen_values = true)]
    condition: String,
    /// The tick to start at, which counts too [default: the start, or the end with --backward]
    #[arg(long, value_name = "N")]
    from: Option<Tick>,
    /// Search toward the start
    #[arg(long)]
    backward: bool,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let target = typed::condition(&args.condition)?.into();
    let tape = args.run.open()?;
    let (start, end) = (tape.run().first_tick(), tape.run().last_tick());
    let (direction, from, to) = match args.backward {
        false => (Direction::Forward, args.from.unwrap_or(start), end),
        true => (Direction::Backward, args.from.unwrap_or(end), start),
    };
    let tick = console.with_progress("searching", |progress| {
        inspect::find(&tape, &target, from, direction, progress)
    })?;
    let text = match tick {
        Some(tick) => format!("tick {tick}"),
        None => format!("not found: it does not turn true from tick {from} to tick {to}"),
    };
    Ok(Answer::new(tick.is_some(), text, json!({ "tick": tick })))
}

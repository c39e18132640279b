//! `backtick state`: the state at one tick, or one value of it.

use backtick_sim::Tick;
use backtick_sim::reflect::Path;
use serde_json::json;

use super::{Answer, Console, Failure, RunArgs, typed};
use crate::{inspect, query};

/// Print the state at a tick, or one value of it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick state run.replay --tick 90
  backtick state run.replay --tick 90 'players[0].position' --json")]
pub(super) struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// A place in the state, such as 'enemies[17].health'
    path: Option<String>,
    /// The tick to look at
    #[arg(long, value_name = "N")]
    tick: Tick,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let path = args.path.as_deref().map_or(Ok(Path::root()), typed::path)?;
    let tape = args.run.open()?;
    let simulation =
        console.with_progress("seeking", |progress| tape.simulation_at(args.tick, progress))?;
    let value = inspect::value(&simulation, &path);
    let hash = format!("{:016x}", simulation.hashes().state);
    let heading = if args.path.is_none() { format!("hash = \"{hash}\"\n") } else { String::new() };
    let json = json!({ "tick": args.tick, "hash": hash, "value": query::json(&value) });
    Ok(Answer::yes(heading + &query::outline(&value), json))
}

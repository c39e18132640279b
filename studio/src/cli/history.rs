//! `backtick history`: one value over time.

use std::path::PathBuf;

use backtick_sim::Tick;
use serde_json::json;

use super::{Answer, Console, Failure, RunArgs, run_args, typed};
use crate::{inspect, query};

/// Print a value at the first tick, and at each tick on which it changes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick history run.replay 'players[0].health'
  backtick history run.timeline 'enemies[17].position.x' --from 600 --to 900 --csv x.csv")]
pub(super) struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// A place in the state, such as 'enemies[17].health'
    path: String,
    /// The first tick [default: the start of the run]
    #[arg(long, value_name = "N")]
    from: Option<Tick>,
    /// The last tick [default: the end of the run]
    #[arg(long, value_name = "N")]
    to: Option<Tick>,
    /// Write the changes to a CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let path = typed::path(&args.path)?;
    let tape = args.run.open()?;
    let ticks = run_args::ticks(&tape, args.from, args.to)?;
    let width = ticks.end().to_string().len().max("tick".len());
    let history = console
        .with_progress("scanning", |progress| inspect::history(&tape, &path, ticks, progress))?;
    let changes = history.changes.iter();
    let text = if let Some(file) = &args.csv {
        inspect::write_csv(&[&history], file)?;
        format!("wrote {} values to {}", changes.len(), file.display())
    } else {
        let rows =
            changes.clone().map(|change| format!("{:>width$}  {}\n", change.tick, change.value));
        format!("{:>width$}  {path}\n{}", "tick", rows.collect::<String>())
    };
    let changes =
        changes.map(|change| json!({ "tick": change.tick, "value": query::json(&change.value) }));
    Ok(Answer::yes(text, json!({ "changes": changes.collect::<Vec<_>>() })))
}

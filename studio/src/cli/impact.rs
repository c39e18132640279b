//! `backtick impact`: which runs today's content changes.

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;

use super::{Answer, Console, Failure, check, project_arg};
use crate::inspect::{self, Faults, Verdict};
use crate::project;
use crate::timeline::{Format, Progress};

/// List the runs whose outcome today's content changes, and from which tick
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick impact replays/*.replay
  backtick impact --project my-game --accept my-game/replays/boss.replay")]
pub(super) struct Args {
    /// The .replay or .timeline files to play again
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// The project [default: the current folder, or else the demo]
    #[arg(long, value_name = "P")]
    project: Option<PathBuf>,
    /// The branch of each .timeline [default: the last active]
    #[arg(long, value_name = "NAME")]
    branch: Option<String>,
    /// Record each changed .replay anew, with today's content and hashes
    #[arg(long)]
    accept: bool,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let project = project_arg::open(args.project.as_deref(), console)?;
    let today = match project::compile_gameplay(&project.sources) {
        Ok(definitions) => definitions,
        Err(invalid) => return Ok(check::stopped(&invalid.errors, json!({ "runs": [] }))),
    };
    let tapes =
        args.runs.iter().map(|path| inspect::report::open_run(path, args.branch.as_deref()));
    let tapes: Vec<_> = tapes.collect::<Result<_, _>>()?;
    let play = |tape, progress: &Progress| {
        let mut faults = Faults::default();
        inspect::impact(tape, &today, &mut faults, progress).map(|verdict| (verdict, faults))
    };
    let results: Vec<_> = console.with_progress("playing", |progress| {
        tapes.par_iter().map(|tape| play(tape, progress)).collect()
    });
    let (mut text, mut runs, mut is_settled) = (String::new(), Vec::new(), true);
    for (path, result) in args.runs.iter().zip(results) {
        let (verdict, faults) = result.map_err(|error| Failure::in_file(path, error))?;
        let file = path.display().to_string();
        faults.lines().iter().for_each(|fault| console.note(format_args!("{file}: {fault}")));
        text += &match &verdict {
            Verdict::Failed { reason, .. }
                if args.accept && Format::of(path) == Some(Format::Replay) =>
            {
                console.with_progress("recording", |progress| {
                    inspect::accept(path, &today, progress)
                })?;
                format!("accepted  {file}: {}\n", reason.lines().next().unwrap_or_default())
            }
            Verdict::Failed { reason, .. } => {
                is_settled = false;
                if args.accept {
                    console
                        .note(format_args!("warning: {file}: only a .replay can be recorded anew"));
                }
                format!("changed   {file}: {}\n", reason.replace('\n', "\n            "))
            }
            _ => format!("same      {file}\n"),
        };
        runs.push(
            json!({ "file": file, "changed": verdict != Verdict::Passed, "tick": verdict.tick() }),
        );
    }
    Ok(Answer::new(is_settled, text, json!({ "runs": runs })))
}

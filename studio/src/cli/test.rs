//! `backtick test`: a project's replays as its tests.

use std::path::PathBuf;

use backtick_player::files::write_atomically;
use serde_json::json;

use super::{Answer, Console, Failure, check, project_arg};
use crate::inspect::{self, Shard, Trial, Verdict};
use crate::project;

/// Run every file in the project's replays folder against today's content
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick test
  backtick test my-game --shard 2/4 --junit results.xml")]
pub(super) struct Args {
    /// The project [default: the current folder, or else the demo]
    project: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Run only the Kth of N parts, counted from 1
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let project = project_arg::open(args.project.as_deref(), console)?;
    let mut cases = inspect::cases(&project)?;
    if let Some(shard) = args.shard {
        cases = shard.pick(cases);
    }
    let today = project::compile_gameplay(&project.sources);
    let trials = match &today {
        Ok(today) => console
            .with_progress("testing", |progress| inspect::run_cases(&cases, today, progress))?,
        Err(invalid) => vec![Trial::unreadable(project::GAME_FILE, invalid.to_string())],
    };
    if let Some(path) = &args.junit {
        write_atomically(path, inspect::junit(&trials).as_bytes())
            .map_err(|cause| Failure::in_file(path, cause))?;
    }
    if let Err(invalid) = today {
        return Ok(check::stopped(&invalid.errors, json!({ "runs": [] })));
    }
    let mut runs = Vec::new();
    for Trial { file, verdict, faults, warnings, .. } in &trials {
        warnings.iter().for_each(|warning| console.note(format_args!("warning: {warning}")));
        faults.iter().for_each(|fault| console.note(format_args!("{file}: {fault}")));
        let ok = *verdict == Verdict::Passed;
        runs.push(
            json!({ "file": file, "ok": ok, "tick": verdict.tick(), "message": verdict.message() }),
        );
    }
    let failed = trials.iter().filter(|trial| trial.verdict != Verdict::Passed).count();
    let summary = match (trials.len(), args.shard) {
        (0, None) => {
            "no tests: put .inputs or .replay files in the project's replays folder".to_owned()
        }
        (all, _) => format!("{} passed, {failed} failed", all - failed),
    };
    Ok(Answer::new(
        failed == 0,
        trials.iter().map(lines).collect::<String>() + &summary,
        json!({ "runs": runs }),
    ))
}

fn lines(trial: &Trial) -> String {
    match trial.verdict.message() {
        None => format!("ok    {}\n", trial.file),
        Some(message) => {
            format!("FAIL  {}\n        {}\n", trial.file, message.replace('\n', "\n        "))
        }
    }
}

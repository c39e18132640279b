//! `backtick verify`: runs again from the start, and checks every tick against the recording.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use backtick_player::files::write_atomically;
use backtick_sim::format::{Run, RunError};
use backtick_sim::verify::{Mismatch, Mode, Verdict};
use backtick_sim::{Definitions, Tick, reflect};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Answer, Console, Failure};
use crate::inspect::{Faults, report};
use crate::query;
use crate::timeline::Progress;

/// Play runs again from the start, and check every tick against what was recorded
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick verify replays/*.replay
  backtick verify run.timeline --mode step-clone --artifacts mismatch")]
pub(super) struct Args {
    /// The .replay, .timeline or .zip files to check
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// What else to check at each tick
    #[arg(long, default_value = "none")]
    mode: ModeName,
    /// The branch of each .timeline [default: the last active]
    #[arg(long, value_name = "NAME")]
    branch: Option<String>,
    /// Write the states at each mismatch to this folder, as JSON
    #[arg(long, value_name = "DIR")]
    artifacts: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ModeName {
    /// Only the recorded hashes
    None,
    /// That the state is the same after saving and loading it
    RoundTrip,
    /// That a loaded copy makes the same step
    StepClone,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let mode = match args.mode {
        ModeName::None => Mode::None,
        ModeName::RoundTrip => Mode::RoundTrip,
        ModeName::StepClone => Mode::StepClone,
    };
    // Only the runs are kept, so that a thousand files don't stay open.
    let open = |path: &PathBuf| Ok(report::open_run(path, args.branch.as_deref())?.run().clone());
    let runs: Vec<_> = args.runs.iter().map(open).collect::<Result<_, Failure>>()?;
    let results: Vec<_> = console.with_progress("verifying", |progress| {
        runs.iter().for_each(|run| progress.add_work((run.last_tick() - run.first_tick()).into()));
        runs.par_iter().map(|run| check(run, mode, progress)).collect()
    });

    let (mut text, mut rows, mut is_all_ok) = (String::new(), Vec::new(), true);
    let mut stems = HashSet::new();
    for ((path, run), (result, faults)) in args.runs.iter().zip(&runs).zip(results) {
        let file = path.display().to_string();
        faults.lines().iter().for_each(|fault| console.note(format_args!("{file}: {fault}")));
        let verdict = result.map_err(|error| Failure::in_file(path, error))?;
        is_all_ok &= verdict.mismatch.is_none();
        text += &line(&file, &verdict);
        if let Some((folder, mismatch)) = args.artifacts.as_deref().zip(verdict.mismatch.as_ref()) {
            let stem = unused_stem(path, mismatch.tick, &mut stems);
            for written in write_states(folder, &stem, mismatch, run.definitions_at(mismatch.tick))?
            {
                text += &format!("          wrote {}\n", written.display());
            }
        }
        rows.push(row(&file, &verdict));
    }
    Ok(Answer::new(is_all_ok, text, json!({ "runs": rows })))
}

fn check(run: &Run, mode: Mode, progress: &Progress) -> (Result<Verdict, RunError>, Faults) {
    let mut faults = Faults::default();
    let verdict = run.verify(mode, &mut |simulation| {
        faults.note(simulation);
        progress.advance(1);
        true
    });
    (verdict, faults)
}

fn line(file: &str, verdict: &Verdict) -> String {
    let mut line = match &verdict.mismatch {
        Some(mismatch) => format!("MISMATCH  {file}: {mismatch}\n"),
        None => format!(
            "ok        {file}: {} ticks, final hash {:016x}\n",
            verdict.ticks, verdict.final_hash
        ),
    };
    if verdict.outcomes_only {
        line += "          it was recorded with another layout of the state, so only outcomes were checked\n";
    }
    if verdict.unchecked_ticks > 0 {
        line += &format!(
            "          its last {} ticks have no recorded hashes to check\n",
            verdict.unchecked_ticks
        );
    }
    line
}

fn row(file: &str, verdict: &Verdict) -> Value {
    let mismatch = verdict.mismatch.as_ref().map(|mismatch| {
        json!({ "tick": mismatch.tick, "subsystem": mismatch.place(), "message": mismatch.to_string() })
    });
    json!({
        "file": file,
        "ok": mismatch.is_none(),
        "ticks": verdict.ticks,
        "final_hash": format!("{:016x}", verdict.final_hash),
        "mismatch": mismatch,
        "outcomes_only": verdict.outcomes_only,
        "unchecked_ticks": verdict.unchecked_ticks,
    })
}

/// `NAME-tick-N`, with a number after the name if another run has that, in any letter case.
fn unused_stem(run: &Path, tick: Tick, taken: &mut HashSet<String>) -> String {
    let name = run.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = (2_u64..).map(|number| format!("{name}-{number}-tick-{tick}"));
    let mut stems = [format!("{name}-tick-{tick}")].into_iter().chain(numbered);
    stems.find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default()
}

fn write_states(
    folder: &Path,
    stem: &str,
    mismatch: &Mismatch,
    definitions: &Definitions,
) -> Result<Vec<PathBuf>, Failure> {
    std::fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
    let mut written = Vec::new();
    for (side, state) in [("expected", &mismatch.expected), ("actual", &mismatch.actual)] {
        let Some(state) = state else { continue };
        let path = folder.join(format!("{stem}-{side}.json"));
        let text = format!("{:#}\n", query::json(&reflect::to_value(state, definitions)));
        write_atomically(&path, text.as_bytes()).map_err(|error| Failure::in_file(&path, error))?;
        written.push(path);
    }
    Ok(written)
}

//! `backtick export`: a run, or a range of it, as another kind of file.

use std::path::PathBuf;

use backtick_sim::Tick;
use serde_json::json;

use super::{Answer, Console, Failure, RunArgs, project_arg, run_args};
use crate::inspect::report;
use crate::project;
use crate::timeline;

/// Write a run as a .replay, .timeline, .inputs, .wav, or .zip bug report
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick export session.timeline --branch 'take at 310' -o take.replay
  backtick export run.replay -o run.inputs
  backtick export run.replay --from 600 --to 900 -o clip.wav
  backtick export run.replay -o report.zip")]
pub(super) struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// The file to write, whose extension says what it is
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The first tick. Ticks keep their numbers [default: the start of the run]
    #[arg(long, value_name = "N")]
    from: Option<Tick>,
    /// The last tick [default: the end of the run]
    #[arg(long, value_name = "N")]
    to: Option<Tick>,
    /// Put checkpoints in a .replay, so that this build can seek in it at once
    #[arg(long)]
    checkpoints: bool,
    /// The project whose sound files a .wav is mixed from [default: the current one, or else the demo]
    #[arg(long, value_name = "PROJECT")]
    project: Option<PathBuf>,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let (tape, output) = (args.run.open()?, args.output.as_path());
    let (from, to) = run_args::ticks(&tape, args.from, args.to)?.into_inner();
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let warnings = console.with_progress("exporting", |progress| match extension.as_str() {
        "zip" => {
            report::write(&tape, output, from..=to, progress)?;
            Ok(Vec::new())
        }
        "wav" => {
            let compiled =
                project::compile(&project_arg::open(args.project.as_deref(), console)?.sources);
            let errors = compiled.problems.iter().filter(|problem| problem.is_error());
            let warnings = errors.map(|error| format!("{}: {}", error.file, error.message));
            let silence =
                timeline::export_sound(&tape, &compiled.assets, output, from..=to, progress)?;
            Ok(warnings.chain(silence).collect())
        }
        "replay" if args.checkpoints => {
            timeline::export_with_checkpoints(&tape, output, from..=to, progress)?;
            Ok(Vec::new())
        }
        "replay" | "timeline" | "inputs" => {
            Ok(timeline::export(&tape, output, from..=to, progress)?)
        }
        _ => Err(Failure::in_file(
            output,
            "its name must end in .replay, .timeline, .inputs, .wav or .zip",
        )),
    })?;
    warnings.iter().for_each(|warning| console.note(format_args!("warning: {warning}")));
    let file = output.display().to_string();
    let text = format!("wrote {file}: ticks {from} to {to}");
    Ok(Answer::yes(text, json!({ "file": file, "from": from, "to": to, "warnings": warnings })))
}

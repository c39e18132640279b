//! `backtick diff`: the first divergence of two runs.

use std::path::PathBuf;

use backtick_sim::reflect::Difference;
use serde_json::json;

use super::{Answer, Console, Failure};
use crate::inspect::{self, Basis, Diff, Divergence};
use crate::query;
use crate::timeline::{Format, Tape};

/// How many fields are printed for people. JSON has them all.
const FIELDS_SHOWN: usize = 20;

/// Find where two runs first differ: in state, or in outcome if their content differs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick diff before.replay after.replay
  backtick diff run.timeline run.timeline --branch main --branch 'take 2'")]
pub(super) struct Args {
    /// Two .replay or .timeline files
    #[arg(value_name = "RUN", num_args = 2, required = true, action = clap::ArgAction::Set)]
    runs: Vec<PathBuf>,
    /// A branch for each .timeline, in order; given once, it is for both [default: the last active]
    #[arg(long, value_name = "NAME")]
    branch: Vec<String>,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let [a, b] = open(&args)?;
    let diff = console.with_progress("comparing", |progress| inspect::diff(&a, &b, 0, progress))?;
    if let Some(tick) = diff.recorded_apart_at {
        console.note(format_args!(
            "warning: the recorded hashes part at tick {tick}, where the runs do not when played here; \
             `backtick verify` says which one no longer plays as recorded"
        ));
    }
    let compared = if diff.premises.basis == Basis::State { "state" } else { "outcome" };
    let divergence = diff.divergence.as_ref();
    let field = |field: &Difference| json!({ "path": field.path.to_string(), "a": query::json(&field.a), "b": query::json(&field.b) });
    let json = json!({
        "identical": divergence.is_none(),
        "tick": divergence.map(|divergence| divergence.tick),
        "phase": divergence.and_then(|divergence| Some(divergence.phase?.name())),
        "fields": divergence.iter().flat_map(|divergence| &divergence.fields).map(field).collect::<Vec<_>>(),
        "compared": compared,
        "seed_differs": diff.premises.seeds[0] != diff.premises.seeds[1],
        "content_differs": diff.premises.content_differs,
        "inputs_differ_at": diff.premises.inputs_differ_at,
    });
    Ok(Answer::new(divergence.is_none(), text(&diff, compared, &args.runs), json))
}

fn open(Args { runs, branch }: &Args) -> Result<[Tape; 2], Failure> {
    let is_timeline = |path| Format::of(path) == Some(Format::Timeline);
    let (first, second) = (is_timeline(&runs[0]), is_timeline(&runs[1]));
    let names = match branch.as_slice() {
        [] => [None, None],
        [name] => [(first || !second).then_some(name), second.then_some(name)],
        [a, b] => [Some(a), Some(b)],
        _ => return Err(Failure::new("--branch is given at most twice, once for each run")),
    };
    let open =
        |side: usize| inspect::report::open_run(&runs[side], names[side].map(String::as_str));
    Ok([open(0)?, open(1)?])
}

fn text(diff: &Diff, compared: &str, runs: &[PathBuf]) -> String {
    let finding = match &diff.divergence {
        None => format!("identical in {compared} at every tick"),
        Some(Divergence { tick, is_past_an_end: true, fields, .. }) => {
            let is_first = fields.iter().any(|field| field.a == backtick_sim::Value::Null);
            format!(
                "they differ at tick {tick}: {} ends before it",
                runs[usize::from(!is_first)].display()
            )
        }
        Some(Divergence { tick, phase, fields, .. }) => {
            let place =
                phase.map_or("from the start".to_owned(), |phase| format!("in {}", phase.name()));
            format!("they differ in {compared} at tick {tick}, {place}\n{}", table(fields))
        }
    };
    format!("{}\n{finding}", diff.premises)
}

fn table(fields: &[Difference]) -> String {
    let row = |field: &Difference| {
        [field.path.to_string(), inspect::brief(&field.a), inspect::brief(&field.b)]
    };
    let rows: Vec<_> = fields.iter().take(FIELDS_SHOWN).map(row).collect();
    let [left, middle] =
        [0, 1].map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let lines = rows.iter().map(|[path, a, b]| format!("  {path:left$}  {a:>middle$}  |  {b}\n"));
    let more =
        (fields.len() > rows.len()).then(|| format!("  and {} more", fields.len() - rows.len()));
    lines.chain(more).collect()
}

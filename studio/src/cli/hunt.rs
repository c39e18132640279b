//! `backtick hunt`: searches a level for bugs, or for a goal.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::{Answer, Console, Failure, check, project_arg, typed};
use crate::inspect::hunt::{self, Budget, Coverage, Finding, Landmark, Plan, Report};
use crate::project;

/// How many of the things that were never reached are named in the text.
const UNREACHED_SHOWN: usize = 8;

/// Search a level for bugs, or for a goal, and write each finding as a short replay
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick hunt -o findings --level jungle --seconds 600
  backtick hunt -o findings --seed 3 --steps 5000000
  backtick hunt -o route --until 'event(\"finish\")'

Exit status: 0 if no bug is found, or if the goal is; 1 otherwise.")]
pub(super) struct Args {
    /// The folder for each finding's .replay and .inputs
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The project [default: the current folder, or else the demo]
    #[arg(long, value_name = "P")]
    project: Option<PathBuf>,
    /// The level to search [default: the game's first]
    #[arg(long, value_name = "L")]
    level: Option<String>,
    /// Look for a way to make this true, in place of bugs
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    until: Option<String>,
    /// The seed of the game and of the search: give each machine its own
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Search for this many steps, with the same result on any machine
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_STEPS)]
    steps: u64,
    /// Search for this long, in place of a number of steps
    #[arg(long, value_name = "N", conflicts_with = "steps", value_parser = duration)]
    seconds: Option<Duration>,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 60")
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let goal = args.until.as_deref().map(typed::condition).transpose()?;
    let project = project_arg::open(args.project.as_deref(), console)?;
    let definitions = match project::compile_gameplay(&project.sources) {
        Ok(definitions) => definitions,
        Err(invalid) => return Ok(check::stopped(&invalid.errors, json!({ "findings": [] }))),
    };
    // A folder that can't be made is better known now than after an hour's search.
    std::fs::create_dir_all(&args.output).map_err(|cause| Failure::in_file(&args.output, cause))?;
    let budget = args.seconds.map_or(Budget::Steps(args.steps), Budget::Time);
    let plan = Plan { level: args.level, seed: args.seed, goal, ..Plan::new(budget) };
    let report = console.with_progress("hunting", |progress| {
        hunt::hunt(&definitions, &plan, progress, &mut |_| true)
    })?;
    let replays = report.write(&args.output)?;
    let found = || report.findings.iter().zip(&replays);
    let text: String = found().map(|(finding, replay)| describe(finding, replay)).collect();
    let json = json!({
        "findings": found().map(|(finding, replay)| finding_json(finding, replay)).collect::<Value>(),
        "level": report.coverage.level,
        "seed": plan.seed,
        "steps": report.steps,
        "coverage": coverage_json(&report.coverage),
    });
    let yes = report.is_success(plan.goal.is_some());
    Ok(Answer::new(yes, text + &conclude(&report, &plan), json))
}

fn describe(finding: &Finding, replay: &Path) -> String {
    let Finding { kind, tick, message, .. } = finding;
    let (kind, replay) = (kind.name(), replay.display());
    format!("{kind} at tick {tick}: {message}\n  {replay}\n  {}\n", finding.provenance())
}

fn conclude(report: &Report, plan: &Plan) -> String {
    let coverage = &report.coverage;
    let mut lines = vec![format!("{}: {}", coverage.level, coverage.summary())];
    if report.goal().is_none() {
        let unreached = coverage.unreached().take(UNREACHED_SHOWN);
        lines.extend(unreached.map(|it| format!("  never reached: {}", it.describe())));
        let more = coverage.unreached().skip(UNREACHED_SHOWN).count();
        lines.extend((more > 0).then(|| format!("  and {more} more")));
    }
    lines.push(format!(
        "{} in {} steps with seed {}",
        report.verdict(plan.goal.is_some()),
        report.steps,
        plan.seed
    ));
    lines.join("\n")
}

fn finding_json(finding: &Finding, replay: &Path) -> Value {
    json!({
        "kind": finding.kind.name(),
        "tick": finding.tick,
        "replay": replay.display().to_string(),
        "inputs": replay.with_extension("inputs").display().to_string(),
        "message": finding.message,
        "seen": finding.seen,
    })
}

fn coverage_json(coverage: &Coverage) -> Value {
    let landmark = |it: &Landmark| {
        let at = it.area.center();
        json!({ "kind": it.kind(), "name": it.name, "x": at.x.round(), "y": at.y.round() })
    };
    let deaths = coverage.deaths().into_iter();
    let deaths =
        deaths.map(|(at, count)| json!({ "x": at.x.round(), "y": at.y.round(), "count": count }));
    json!({
        "tiles": coverage.visits().len(),
        "finished": coverage.finishes > 0,
        "unreached": coverage.unreached().map(landmark).collect::<Value>(),
        "deaths": deaths.collect::<Value>(),
    })
}

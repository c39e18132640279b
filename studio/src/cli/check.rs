//! `backtick check`: lists what is wrong with a project.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Answer, Console, Failure, project_arg};
use crate::project::text::counted;
use crate::project::{self, Problem, import};

/// Validate a project; warnings alone exit with 0
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  backtick check\n  backtick check my-game --json")]
pub(super) struct Args {
    /// The project's folder [default: the current one, or else the demo]
    project: Option<PathBuf>,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let project = project_arg::find(args.project.as_deref(), console)?;
    let mut problems = project::compile(&project.sources).problems;
    if let Some(root) = &project.root {
        problems.extend(project::misnamed_folders(root));
        problems.extend(import::outdated(root, &project.sources));
    }
    Ok(report(&problems))
}

/// Problems as an answer, which is no if any is an error.
fn report(problems: &[Problem]) -> Answer {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let summary = match (errors, problems.len() - errors) {
        (0, 0) => "No problems.".to_owned(),
        (_, warnings) => format!("{}, {}.", counted(errors, "error"), counted(warnings, "warning")),
    };
    let paragraphs: Vec<String> =
        problems.iter().map(Problem::to_string).chain([summary]).collect();
    Answer::new(errors == 0, paragraphs.join("\n\n"), json!({ "problems": to_json(problems) }))
}

/// The answer of a command that errors in the project stopped. Its JSON still has the keys that
/// the command promises, as `blank` gives them.
pub(super) fn stopped(problems: &[Problem], mut blank: Value) -> Answer {
    blank["problems"] = to_json(problems);
    Answer { json: blank, ..report(problems) }
}

pub(super) fn to_json(problems: &[Problem]) -> Value {
    let one = |problem: &Problem| {
        json!({
            "file": problem.file,
            "line": problem.line,
            "column": problem.column,
            "severity": problem.severity_name(),
            "message": problem.message,
            "help": problem.help,
        })
    };
    problems.iter().map(one).collect()
}

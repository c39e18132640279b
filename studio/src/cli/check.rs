//! `backtick check`: lists what is wrong with a project.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Answer, Console, Failure};
use crate::project::text::counted;
use crate::project::{self, Problem, Project, import};

/// Validate a project; warnings alone exit with 0
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  backtick check\n  backtick check my-game --json")]
pub(super) struct Args {
    /// The project's folder [default: the current one, or else the demo]
    project: Option<PathBuf>,
}

pub(super) fn run(args: Args, _: &Console) -> Result<Answer, Failure> {
    let project = Project::open(args.project.as_deref())?;
    let mut problems = project::compile(&project.sources).problems;
    problems.extend(project.root.iter().flat_map(|root| import::outdated(root, &project.sources)));
    let mut answer = report(&problems);
    if project.root.is_none() {
        answer.text += " This folder has no game.toml, so it was the demo that was checked.";
    }
    Ok(answer)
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

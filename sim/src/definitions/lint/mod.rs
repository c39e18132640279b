//! Checks across definitions, for authors. A simulation relies on none of them.
//!
//! What can't work as written is an error. What is most likely a slip, but may be a step on the way
//! to something that works, is a warning.

mod actors;
mod behaviours;
mod cycles;
mod names;
mod places;
mod rules;

use super::Definitions;
use crate::schema::{Problem, Reference};

/// The definitions may have errors of their own, and a level that is too large has no terrain.
pub(super) fn check(
    definitions: &Definitions,
    references: &[Reference],
    problems: &mut Vec<Problem>,
) {
    names::check(definitions, references, problems);
    actors::check(definitions, problems);
    cycles::check(definitions, problems);
    for (id, behaviour) in definitions.behaviours.iter() {
        behaviours::check(behaviour, &mut Report::on("behaviours", id.as_str(), problems));
    }
    for (id, level) in definitions.levels.iter() {
        let report = &mut Report::on("levels", id.as_str(), problems);
        rules::check(definitions, level, report);
        if let Some(terrain) = definitions.terrain(id.name()) {
            places::check(definitions, level, terrain, report);
        }
    }
}

/// Collects the problems of one definition.
struct Report<'a> {
    owner: String,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Report<'a> {
    fn on(kind: &str, id: &str, problems: &'a mut Vec<Problem>) -> Self {
        Self { owner: format!("{kind}.{id}"), problems }
    }

    /// `path` starts inside the definition.
    fn error(&mut self, path: &str, message: &str, help: &str) {
        self.add(Problem::error(path, message).with_help(help));
    }

    fn warn(&mut self, path: &str, message: &str, help: &str) {
        self.add(Problem::warning(path, message).with_help(help));
    }

    fn add(&mut self, problem: Problem) {
        self.problems.push(Problem { path: format!("{}.{}", self.owner, problem.path), ..problem });
    }
}

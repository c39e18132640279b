//! The project that a command is given, or falls back on.

use std::path::Path;

use super::{Console, Failure};
use crate::project::Project;

/// Opens it, and says so if it is the demo, which the user may not expect.
pub(super) fn find(given: Option<&Path>, console: &Console) -> Result<Project, Failure> {
    let project = Project::open(given)?;
    if project.root.is_none() {
        console.note("note: this folder has no game.toml, so the built-in demo is used");
    }
    Ok(project)
}

/// As [`find`], and also warns of folders that were meant to be read.
pub(super) fn open(given: Option<&Path>, console: &Console) -> Result<Project, Failure> {
    let project = find(given, console)?;
    for warning in project.root.as_deref().into_iter().flat_map(crate::project::misnamed_folders) {
        console.note(format_args!("{warning}\n"));
    }
    Ok(project)
}

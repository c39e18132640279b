//! Why a question about a run has no answer.

use std::path::PathBuf;

use backtick_sim::Tick;
use backtick_sim::format::RunError;
use backtick_sim::reflect::{Mistake, Path};

use crate::timeline;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Timeline(#[from] timeline::Error),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Project(#[from] crate::project::LoadError),
    #[error("the condition fails at tick {tick}: {mistake}")]
    Condition { tick: Tick, mistake: Mistake },
    #[error(
        "the history of {0} is too large to hold\nhelp: name a field inside it, or a shorter range"
    )]
    TooLarge(Path),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
}

impl Error {
    pub(super) fn in_file(path: &std::path::Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}

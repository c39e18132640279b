//! What can go wrong with a run or its file.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use backtick_sim::format::RunError;

/// A failure, worded for the user.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file can't be read or written, or its run can't be played.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    /// A run that has no file can't be played, or lacks a tick.
    #[error(transparent)]
    Run(RunError),
    /// What was asked for can't be done.
    #[error("{0}")]
    Refused(String),
    /// The work was cancelled through its [`Progress`](super::Progress).
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(super) fn file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(super) fn writing(path: &Path, cause: impl Display) -> Self {
        Self::file(path, format_args!("cannot write it: {cause}"))
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Cancelled => Self::Cancelled,
            other => Self::Run(other),
        }
    }
}

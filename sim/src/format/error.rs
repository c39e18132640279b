//! Why a file can't be read, and why a run can't go on. The host adds the file's name.

use std::fmt::Display;

use super::{FileKind, MAX_TICKS};
use crate::{StartError, Tick};

/// Bytes that can't be read as the file that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// Not one of Backtick's files at all.
    #[error("this is not a Backtick {0}")]
    Foreign(FileKind),
    /// One of Backtick's files, of another kind.
    #[error("this is a {found}, not a {wanted}")]
    OtherKind {
        /// What the file is.
        found: FileKind,
        /// What was asked for.
        wanted: FileKind,
    },
    /// Written in a format that this release does not know.
    #[error(
        "this {kind} is from a newer release of Backtick (format version {found}; this release \
         reads up to {known})\nhelp: update Backtick to open it"
    )]
    Newer {
        /// What the file is.
        kind: FileKind,
        /// The file's format version.
        found: u32,
        /// The newest version that this release reads.
        known: u32,
    },
    /// The end is missing.
    #[error("the file is truncated: its end is missing")]
    Truncated,
    /// The checksum fails, or what it covers makes no sense.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// Past a stated limit.
    #[error("it is too large: {what} is limited to {} MB", limit_bytes >> 20)]
    TooLarge {
        /// What the limit is on.
        what: &'static str,
        /// The limit.
        limit_bytes: usize,
    },
    /// Whole, but of no use with these definitions or this release.
    #[error("{0}")]
    Unusable(String),
}

impl FormatError {
    pub(super) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// Why a run does not start, or stops before its end.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The definitions have no such start, or don't fit the state.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The embedded save does not load.
    #[error("the save that the run starts from: {0}")]
    Save(#[from] FormatError),
    /// The simulation could not finish a step.
    #[error("the run stops at tick {tick}: {cause}")]
    Fatal {
        /// The tick that was being made.
        tick: Tick,
        /// What went wrong.
        cause: String,
    },
    /// The run does not have this tick.
    #[error("tick {tick} is outside the run, which goes from tick {first} to its end at {last}")]
    NoSuchTick {
        /// The tick that was asked for.
        tick: Tick,
        /// The run's first tick.
        first: Tick,
        /// The run's last tick.
        last: Tick,
    },
    /// No step leads to this tick, so it can have no actions.
    #[error("tick {0} has no inputs: they begin on the tick after the run's start")]
    NoStep(Tick),
    /// The run has reached [`MAX_TICKS`].
    #[error("a run is limited to {MAX_TICKS} ticks")]
    TooLong,
    /// The host asked to stop.
    #[error("cancelled")]
    Cancelled,
}

//! The `RUN [--branch NAME]` that many commands take.

use std::path::PathBuf;

use super::Failure;
use crate::inspect::report;
use crate::timeline::Tape;

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// A .replay, a .timeline or a .zip bug report
    #[arg(id = "run", value_name = "RUN")]
    pub path: PathBuf,
    /// The branch of a .timeline [default: the last active]
    #[arg(long, value_name = "NAME")]
    pub branch: Option<String>,
}

impl RunArgs {
    pub fn open(&self) -> Result<Tape, Failure> {
        Ok(report::open_run(&self.path, self.branch.as_deref())?)
    }
}

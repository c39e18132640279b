//! The `RUN [--branch NAME]` that many commands take.

use std::path::PathBuf;

use super::Failure;
use crate::timeline::Tape;

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// A .replay or a .timeline
    #[arg(id = "run", value_name = "RUN")]
    pub path: PathBuf,
    /// The branch of a .timeline [default: the last active]
    #[arg(long, value_name = "NAME")]
    pub branch: Option<String>,
}

impl RunArgs {
    pub fn open(&self) -> Result<Tape, Failure> {
        Ok(Tape::open(&self.path, self.branch.as_deref())?)
    }
}

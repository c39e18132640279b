//! The `RUN [--branch NAME]` that many commands take, and a range of that run's ticks.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use backtick_sim::Tick;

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

/// The ticks that `--from` and `--to` name, which the run must have.
pub(super) fn ticks(
    tape: &Tape,
    from: Option<Tick>,
    to: Option<Tick>,
) -> Result<RangeInclusive<Tick>, Failure> {
    if let Some((from, to)) = from.zip(to).filter(|(from, to)| from > to) {
        return Err(Failure::new(format!("--from {from} is after --to {to}")));
    }
    let (from, to) =
        (from.unwrap_or(tape.run().first_tick()), to.unwrap_or(tape.run().last_tick()));
    tape.check_tick(from).and(tape.check_tick(to))?;
    Ok(from..=to)
}

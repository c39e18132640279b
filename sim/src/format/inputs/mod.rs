//! The `.inputs` file: a run's actions as text that people write, with assertions.

mod header;
mod read;
mod words;
mod write;

use std::fmt;
use std::sync::Arc;

pub use write::InputsText;

use super::{Run, RunError};
use crate::reflect::Mistake;
use crate::{Batch, Config, Definitions, Simulation, Tick, Value};

/// What an `.inputs` file says.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Inputs {
    /// From the `level`, `start` and similar lines.
    pub config: Config,
    pub seed: Option<u64>,
    /// The last tick.
    pub ticks: Tick,
    /// In order of tick.
    pub expectations: Vec<Expectation>,
    /// The `set` lines, for checking. The batches hold them as actions.
    #[doc(hidden)]
    pub assignments: Vec<Assignment>,
    /// Lines that are read, but can't do what they seem to.
    pub warnings: Vec<InputsError>,
    /// Those that are not empty, in order of tick.
    batches: Vec<(Tick, Batch)>,
}

/// An `expect` line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expectation {
    /// The last of the ticks above it.
    pub tick: Tick,
    pub line: u32,
    /// Where the condition starts.
    pub column: u32,
    /// Lua, as it was typed.
    pub condition: String,
}

/// A `set` line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Assignment {
    /// The first of the ticks below it, whose step applies it.
    pub tick: Tick,
    pub line: u32,
    /// Where the path starts.
    pub column: u32,
    pub path: String,
    pub value: Value,
}

/// A mistake in an `.inputs` file. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputsError {
    pub line: u32,
    pub column: u32,
    pub message: String,
    pub help: Option<String>,
}

impl Inputs {
    /// The actions of a tick.
    pub fn batch(&self, tick: Tick) -> &Batch {
        static EMPTY: Batch = Batch::EMPTY;
        let index = self.batches.binary_search_by_key(&tick, |(tick, _)| *tick);
        index.map_or(&EMPTY, |index| &self.batches[index].1)
    }

    /// The run that these inputs make of a game. It has hashes for its first tick only, and its
    /// seed is 0 unless they name one.
    pub fn to_run(&self, definitions: Arc<Definitions>) -> Result<Run, RunError> {
        let seed = self.seed.unwrap_or(0);
        let mut run = Run::new(&Simulation::new(definitions, self.config.clone(), seed)?, seed);
        (1..=self.ticks).try_for_each(|tick| run.push(self.batch(tick), None))?;
        Ok(run)
    }
}

impl InputsError {
    /// A mistake in text that starts at `column` of `line`.
    #[doc(hidden)]
    pub fn within(mistake: Mistake, line: u32, column: u32) -> Self {
        let column = column + mistake.column as u32 - 1;
        Self { line, column, message: mistake.message, help: mistake.help }
    }

    /// The message, the place and the help, on lines of their own.
    pub fn in_file(&self, file: &dyn fmt::Display) -> String {
        let help = self.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        format!("{}\n  --> {file}:{}:{}{help}", self.message, self.line, self.column)
    }
}

impl fmt::Display for InputsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for InputsError {}

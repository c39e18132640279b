//! The report of a check that failed.

use std::fmt;

use crate::{Hashes, State, Subsystem, Tick};

/// What a state was compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Against {
    /// The recorded state hash.
    RecordedState,
    /// The recorded outcome hash, where the state hash matches or can't be compared.
    RecordedOutcome,
    /// Itself, saved and loaded.
    RoundTrip,
    /// The same step of a loaded copy.
    StepClone,
}

/// A state that is not what it should be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mismatch {
    pub tick: Tick,
    pub against: Against,
    /// The first subsystem that differs, where that is known.
    pub subsystem: Option<Subsystem>,
    /// The two hashes. A recording keeps only their low 32 bits.
    pub expected_hash: u64,
    pub actual_hash: u64,
    /// The two states, for the host to write out. A recording has only hashes.
    pub expected: Option<Box<State>>,
    pub actual: Option<Box<State>>,
    /// Why the copy did not load, if it did not.
    pub failure: Option<String>,
}

// States are compared field by field, and hold no floats.
impl Eq for Mismatch {}

impl Mismatch {
    /// Fields are compared as well as hashes, since one that is left out of a save is not hashed.
    pub(super) fn between(
        against: Against,
        original: &State,
        copy: Result<&State, &String>,
    ) -> Option<Self> {
        if copy == Ok(original) {
            return None;
        }
        let (expected, actual) = (Hashes::of(original), copy.map(Hashes::of).ok());
        let differs = |subsystem: &Subsystem| {
            let index = *subsystem as usize;
            actual.is_some_and(|actual| actual.subsystems[index] != expected.subsystems[index])
        };
        Some(Self {
            tick: original.tick,
            against,
            subsystem: Subsystem::ALL.iter().copied().find(differs),
            expected_hash: expected.state,
            actual_hash: actual.unwrap_or_default().state,
            expected: Some(Box::new(original.clone())),
            actual: copy.ok().cloned().map(Box::new),
            failure: copy.err().cloned(),
        })
    }

    /// The name of the subsystem, or else `outcome` or `state`, for the hash that differs.
    pub fn place(&self) -> &'static str {
        let hash = if self.against == Against::RecordedOutcome { "outcome" } else { "state" };
        self.subsystem.map_or(hash, Subsystem::name)
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (expected, actual) = (self.expected_hash, self.actual_hash);
        write!(f, "tick {}, in {}: ", self.tick, self.place())?;
        match (self.against, &self.failure) {
            (_, Some(failure)) => write!(f, "the saved state does not load: {failure}"),
            (Against::RoundTrip, _) => f.write_str("the state changes when it is saved and loaded"),
            (Against::StepClone, _) => f.write_str("a loaded copy makes a different step"),
            _ => write!(f, "the hash was recorded as {expected:08x}, and is now {actual:08x}"),
        }
    }
}

//! The `expect` lines of an `.inputs` file, checked as its run goes by.

use std::collections::VecDeque;
use std::fmt;

use backtick_sim::format::{Inputs, InputsError};
use backtick_sim::reflect;
use backtick_sim::{Definitions, Simulation, Tick};

use crate::query::{Condition, Facts};

/// The expectations whose tick is still to come.
pub struct Expectations(VecDeque<(Tick, u32, Condition)>);

/// An expectation that did not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unmet {
    pub tick: Tick,
    pub line: u32,
    pub condition: String,
    /// The values that it read, or why it could not be worked out.
    pub details: Vec<String>,
}

impl Expectations {
    /// Finds the mistakes in `expect` and `set` lines that need no run to be seen.
    pub fn new(inputs: &Inputs, definitions: &Definitions) -> Result<Self, InputsError> {
        for set in &inputs.assignments {
            let checked = reflect::check_set(definitions, &set.path, &set.value);
            checked.map_err(|mistake| InputsError::within(mistake, set.line, set.column))?;
        }
        let parsed =
            inputs.expectations.iter().map(|expect| match Condition::parse(&expect.condition) {
                Ok(condition) => Ok((expect.tick, expect.line, condition)),
                Err(mistake) => Err(InputsError::within(mistake, expect.line, expect.column)),
            });
        parsed.collect::<Result<_, _>>().map(Self)
    }

    /// Checks those that are due. Call it at the start, and after each step.
    pub fn check(&mut self, simulation: &Simulation) -> Vec<Unmet> {
        let mut unmet = Vec::new();
        while let Some((tick, line, mut condition)) =
            self.0.pop_front_if(|due| due.0 <= simulation.tick())
        {
            let details = match condition.holds(Facts::of(simulation)) {
                Ok(true) => continue,
                Ok(false) => condition
                    .readings()
                    .iter()
                    .map(|(name, value)| format!("{name} = {value}"))
                    .collect(),
                Err(mistake) => vec![mistake.to_string()],
            };
            unmet.push(Unmet { tick, line, condition: condition.text().to_owned(), details });
        }
        unmet
    }
}

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}, line {}: expected {}", self.tick, self.line, self.condition)?;
        self.details.iter().try_for_each(|detail| write!(f, "\n{detail}"))
    }
}

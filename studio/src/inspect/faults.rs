//! The script faults and refused actions that a run meets on its way.

use backtick_sim::{EventKind, Simulation};

use super::narration::Narrator;
use crate::query::Facts;

const MAX_SHOWN: usize = 10;

/// The first few in words, and a count of the rest.
#[derive(Debug, Default)]
pub struct Faults {
    first: Vec<String>,
    more: usize,
}

impl Faults {
    /// Call this after each step.
    pub fn note(&mut self, simulation: &Simulation) {
        let narrator = Narrator { facts: Facts::of(simulation), before: None };
        for event in narrator.facts.events {
            if !matches!(event.kind, EventKind::ScriptFault | EventKind::Refused) {
                continue;
            }
            if self.first.len() < MAX_SHOWN {
                let sentence = narrator.sentence(event);
                self.first.push(format!("tick {}: {sentence}", simulation.tick()));
            } else {
                self.more += 1;
            }
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let more = (self.more > 0).then(|| format!("and {} more faults", self.more));
        self.first.iter().cloned().chain(more).collect()
    }
}

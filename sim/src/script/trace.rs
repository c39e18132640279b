//! Watching scripts from outside, to time them or to learn which line did something.

use super::Hook;
use crate::{EntityId, Simulation};

/// One moment in the running of scripts. `entity` is the one that the script runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace<'a> {
    /// A call is about to begin. Calls never nest.
    Enter { entity: EntityId, file: &'a str, hook: Hook },
    /// The call has ended, well or not.
    Leave,
    /// The call wrote a field of `target`, such as `vx`, or did something such as `shoot`. If
    /// `memory` is set, `what` is a key of its memory. For a spawn, `target` is the new entity.
    Act {
        entity: EntityId,
        target: EntityId,
        what: &'a str,
        memory: bool,
        file: &'a str,
        line: u32,
    },
}

pub type Observer = Box<dyn FnMut(Trace<'_>) + Send>;

impl Simulation {
    /// Shows `observer` what scripts do from now on. It changes no result, and a clone of the
    /// simulation has none.
    #[doc(hidden)]
    pub fn observe_scripts(&mut self, observer: Option<Observer>) {
        self.runtime.observe(observer);
    }
}

//! The instruction budget of the call under way, and the reason it stopped, if it has.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use mlua::{Error, Lua};

use super::STRIDE;
use crate::script::{limits, source};

/// A string this short is no burden, whatever is in it.
pub(super) const LIGHT_BYTES: usize = 32;

/// Why a call did not reach its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::script) enum Stop {
    /// The same on every machine, so the game goes on.
    Fault { line: Option<u32>, message: String },
    /// Lua's heap is full, which another run might not find. This run cannot go on.
    OutOfMemory,
}

impl Stop {
    pub fn fault(message: impl Into<String>) -> Self {
        Self::Fault { line: None, message: message.into() }
    }

    /// From an error's words, which may start with its position.
    pub(super) fn from_message(message: &str) -> Self {
        if message == super::NO_MEMORY {
            return Self::OutOfMemory;
        }
        let (line, message) = source::split_position(message);
        Self::Fault { line, message: message.to_owned() }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error {
            Error::MemoryError(_) => Self::OutOfMemory,
            _ => Self::from_message(&source::root_message(&error)),
        }
    }
}

/// Shared with Lua's callbacks, which must be `Send`, though only one thread ever touches it.
#[derive(Default)]
pub(in crate::script) struct Meter {
    spent: AtomicI64,
    /// The [`burden`] of the heaviest string that the call may be holding.
    burden: AtomicI64,
    stopped: AtomicBool,
    stop: Mutex<Option<Stop>>,
}

/// What a string adds to the cost of every instruction. One instruction can compare all of it, or
/// read a number from it, and Lua orders strings by one call to C for each zero byte.
pub(in crate::script) fn burden(bytes: usize, zeros: usize) -> i64 {
    if bytes <= LIGHT_BYTES { 0 } else { (bytes / 512 + zeros / 8) as i64 }
}

impl Meter {
    /// Begins a call, or a pattern's turn with the burden that it had.
    pub fn reset(&self, burden: i64) {
        self.spent.store(0, Relaxed);
        self.burden.store(burden, Relaxed);
        self.take_stop();
    }

    pub fn burden(&self) -> i64 {
        self.burden.load(Relaxed)
    }

    /// Notes a string that the script is about to have.
    pub fn hold(&self, lua: &Lua, text: &[u8]) -> mlua::Result<()> {
        self.bear(lua, burden(text.len(), text.iter().filter(|byte| **byte == 0).count()))
    }

    /// A call may end within a stride, so a greater burden pays for one in advance.
    pub fn bear(&self, lua: &Lua, burden: i64) -> mlua::Result<()> {
        let rise = burden - self.burden();
        if rise <= 0 {
            return Ok(());
        }
        self.burden.store(burden, Relaxed);
        self.charge(lua, rise * i64::from(STRIDE))
    }

    /// Pays for the instructions since the last look at the budget.
    pub(super) fn count_stride(&self, lua: &Lua) -> mlua::Result<()> {
        self.charge(lua, (1 + self.burden()) * i64::from(STRIDE))
    }

    pub fn spent(&self) -> i64 {
        self.spent.load(Relaxed)
    }

    pub(super) fn left(&self) -> i64 {
        limits::CALL_INSTRUCTIONS - self.spent()
    }

    /// Spends part of the budget, and stops the call if there is not enough.
    pub fn charge(&self, lua: &Lua, instructions: i64) -> mlua::Result<()> {
        let spent = self.spent() + instructions.clamp(0, limits::CALL_INSTRUCTIONS + 1);
        self.spent.store(spent, Relaxed);
        if spent <= limits::CALL_INSTRUCTIONS {
            return Ok(());
        }
        let budget = limits::CALL_INSTRUCTIONS;
        Err(self.halt(
            lua,
            Stop::fault(format!("this call has spent its budget of {budget} instructions")),
        ))
    }

    /// Stops the call for good: `pcall` passes on any error from now on. The first reason is kept.
    pub fn halt(&self, lua: &Lua, mut stop: Stop) -> Error {
        if !self.stopped.swap(true, Relaxed) {
            if let Stop::Fault { line: line @ None, .. } = &mut stop {
                *line = running_line(lua);
            }
            *self.stop.lock().unwrap_or_else(PoisonError::into_inner) = Some(stop);
        }
        Error::runtime("the call was stopped")
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn take_stop(&self) -> Option<Stop> {
        if !self.is_stopped() {
            return None;
        }
        self.stopped.store(false, Relaxed);
        self.stop.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// The line of the script that is running now, beneath whatever library functions it has called.
pub(in crate::script) fn running_line(lua: &Lua) -> Option<u32> {
    const LIBRARY_DEPTH: usize = 16;
    let line_at = |level| {
        lua.inspect_stack(level, |frame| {
            let is_script = frame.source().short_src.as_deref() == Some(source::CHUNK);
            frame.current_line().filter(|_| is_script)
        })
    };
    (0..LIBRARY_DEPTH).map_while(line_at).flatten().next().map(|line| line as u32)
}

//! Lua scripts that survive saving, loading and seeking.
//!
//! All that lasts is in [`Scripts`], which is part of the state. The Lua machine is only a cache.
//! A script runs in the `sandbox`, and reaches the world only by a `request`, which a `call` answers.

#![allow(clippy::float_arithmetic, reason = "Lua's numbers are floats")]

mod arguments;
mod call;
mod deeds;
mod fields;
mod hook;
mod journal;
pub mod limits;
mod machine;
mod numbers;
mod plain;
mod queries;
mod request;
mod roster;
mod runtime;
mod sandbox;
mod source;
mod state;
mod trace;

pub use hook::Hook;
pub use journal::Journal;
pub(crate) use runtime::Runtime;
pub use source::{Remark, canonical, check};
pub use state::{Instance, Message, Pattern, Scripted, Scripts};
pub use trace::{Observer, Trace};

/// The API as annotations for the Lua language server.
pub const ANNOTATIONS: &str = include_str!("backtick.d.lua");

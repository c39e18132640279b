//! Backtick's simulation: all gameplay, as a pure function of content, seed and inputs.
//!
//! It has no I/O, clock, thread or user interface, and no floats but at the edge of a script.
//! Start at [`Simulation`].
//!
//! What these pages show keeps working in later releases. Items that are hidden from them serve
//! Backtick's own programs, and are no part of that promise. Types may gain variants and fields, so
//! build a [`Config`] or a [`Held`] with `..Default::default()`.

#![deny(clippy::float_arithmetic, clippy::print_stdout, clippy::print_stderr)]

mod action;
pub mod bot;
mod config;
pub mod definitions;
mod event;
pub mod format;
mod hash;
pub mod math;
mod name;
pub mod navigation;
pub mod net;
mod output;
#[doc(hidden)]
pub mod physics;
#[doc(hidden)]
pub mod reflect;
#[doc(hidden)]
pub mod schema;
#[doc(hidden)]
pub mod script;
mod simulation;
mod snapshot;
pub mod state;
pub mod stress;
mod systems;
mod value;
pub mod verify;

pub use action::{Action, Axis, Batch, Button, Buttons, Held, MAX_PLAYERS};
pub use config::{Config, StartError};
pub use definitions::Definitions;
pub use event::{Cause, Event, EventKind, Phase};
pub use hash::{Hashes, Subsystem};
pub use math::{Fx, Rect, Vec2};
pub use name::{EntityId, Id, Name};
pub use output::{Bus, SoundRequest, TickResult};
#[doc(inline)]
pub use physics::Terrain;
pub use simulation::Simulation;
pub use snapshot::{Placement, Snapshot};
pub use state::{Kind, State};
pub use value::Value;

/// The number of steps since the start of a run.
pub type Tick = u32;

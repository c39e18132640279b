//! The files that outlive a process, as bytes and text: runs, packs and saves.
//! Reading and writing them is the host's business.

mod checkpoint;
mod container;
mod error;
mod inputs;
#[doc(hidden)]
pub mod journal;
#[doc(hidden)]
pub mod literal;
mod pack;
mod replay;
mod run;
mod save;
mod tree;
mod versions;
pub(crate) mod wire;

pub use checkpoint::Checkpoint;
pub use container::FileKind;
pub use error::{FormatError, RunError};
pub use inputs::{Assignment, Expectation, Inputs, InputsError, InputsText};
pub use pack::Pack;
pub use replay::Replay;
pub use run::{MAX_TICKS, Part, Run, TickHash};
pub use save::Save;
pub use versions::{BUILD, layout};

//! Editing a project: changes that keep comments and order, undo, saving and recovery.

mod change;
mod document;
mod draft;
mod history;
pub mod level;
pub mod preview;
mod recovery;
mod references;
mod save;
mod step;
pub mod tilesets;

pub use change::{Change, EditError, check_id, unused_id};
pub(super) use document::rewritten;
pub use draft::{Draft, Keep};
pub use recovery::{Journal, Recovered, RecoveryError};
pub use references::{Use, shape_at, uses};
pub use save::SaveError;
pub use step::{Step, alike, join, lookup, path_text, put, take};

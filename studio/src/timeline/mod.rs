//! Branches of inputs, the SQLite store, checkpoints and seeking.
//!
//! A [`Timeline`] holds branches and markers, and is what gets edited. A [`Tape`] is one branch as
//! it stood, with the checkpoints that make any tick of it quick to reach.

mod branches;
mod cache;
mod document;
mod error;
mod export;
mod file;
mod progress;
mod recorder;
mod scan;
mod seeker;
mod sound;
mod store;
mod stretch;
mod survey;
mod tally;
mod tape;

pub use branches::Timeline;
pub use cache::{Caps, Status};
pub use document::{Branch, BranchId, Marker, MarkerId, Note};
pub use error::Error;
pub use export::{Format, export, export_with_checkpoints};
pub use file::read_inputs;
pub use progress::Progress;
pub use recorder::{Partial, Recorder, record_timeline};
pub use scan::{Direction, Disagreement};
pub use seeker::Seeker;
pub use sound::{export_sound, music_requests, voices_at};
pub use stretch::Stretch;
pub use tally::{KindCount, Tally};
pub use tape::{Moment, Tape};

/// Locks a mutex of this module. What they guard is whole after every statement, so a panic on
/// another thread is no reason to lose the user's work.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

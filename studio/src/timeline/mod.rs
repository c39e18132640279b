//! Branches of inputs, the SQLite store, checkpoints and seeking.

mod progress;

pub use progress::Progress;

//! What the end-to-end tests share: the real binaries, and a scratch folder to run them in.

mod binaries;
mod sandbox;
mod screen;

pub use binaries::{backtick, player, workspace};
pub use sandbox::{Output, Running, Sandbox, wait_until};
pub use screen::{Screen, Window};

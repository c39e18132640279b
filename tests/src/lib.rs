//! What the end-to-end tests share: the real binaries, and a scratch folder to run them in.

mod binaries;
mod sandbox;

pub use binaries::{backtick, player, workspace};
pub use sandbox::{Output, Running, Sandbox, wait_until};

//! Between TOML text and [`Value`](backtick_sim::Value).

mod read;
mod write;

pub(super) use read::{Parsed, strip_segment};
pub use read::{SyntaxError, locate, parse};
pub use write::{to_toml, write};

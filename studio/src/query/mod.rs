//! Conditions over the state, and values as people and programs write them. Paths themselves are
//! in [`backtick_sim::reflect`], because the `set` action needs them.

mod complete;
mod condition;
mod machine;
mod names;
mod notation;
mod question;
mod tokens;

pub use complete::{Completion, complete};
pub use condition::Condition;
pub use notation::{decimal, json, number, outline};
pub use question::Facts;
pub(crate) use tokens::quoted_spans;

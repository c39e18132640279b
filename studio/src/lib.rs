//! Backtick.

pub mod cli;
pub mod query;
pub mod timeline;

//! Backtick.

pub mod cli;
pub mod timeline;

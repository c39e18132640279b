//! Backtick.

pub mod cli;
pub mod project;
pub mod query;
pub mod timeline;

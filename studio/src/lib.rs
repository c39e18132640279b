//! Backtick.

pub mod cli;
pub mod inspect;
pub mod project;
pub mod query;
pub mod timeline;
pub mod ui;

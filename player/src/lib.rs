//! Backtick.

pub mod files;

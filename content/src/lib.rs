//! Backtick.

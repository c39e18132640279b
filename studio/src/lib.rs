//! The inside of the `backtick` program: a time-travel debugger and studio for 2D action games.
//!
//! **The command line is the interface**, with its `--json` output and its file formats. This
//! library serves only that binary and its tests, and any release may change any of it.
//!
//! To run a game inside a program of your own, embed the `backtick-sim` crate.

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod inspect;
#[doc(hidden)]
pub mod project;
#[doc(hidden)]
pub mod query;
#[doc(hidden)]
pub mod timeline;
#[doc(hidden)]
pub mod ui;

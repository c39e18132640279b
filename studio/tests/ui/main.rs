//! The studio's panels, driven as a user would drive them.

pub mod harness;
mod music;

// The shell and the run.
mod files;
mod panels;
mod reload;
mod shell;
mod transport;

// The debugger.
mod debugger;
mod reports;
mod walkthrough;

// The editor.
mod editing;
mod levels;
mod maps;
mod playtesting;

// The definition editors.
mod definitions;
mod keeping;

// Sound.

// The bug hunter.
mod hunt;

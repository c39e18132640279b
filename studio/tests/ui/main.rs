//! The studio's panels, driven as a user would drive them.

pub mod harness;

// The shell and the run.
mod shell;

// The debugger.

// The editor.

// The definition editors.

// Sound.

// The bug hunter.

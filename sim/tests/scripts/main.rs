//! Scripts, path finding, bots and snapshots.

#![allow(clippy::disallowed_types, reason = "Lua prints floats")]

mod api;
mod bots;
mod budget;
mod checks;
mod hooks;
mod kinds;
mod leaks;
mod library;
mod manual;
mod navigation;
mod patterns;
mod snapshots;
mod stage;

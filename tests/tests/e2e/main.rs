//! End-to-end tests of the real binaries.

mod console;
mod debugging;
#[cfg(unix)]
mod durability;
#[cfg(target_os = "linux")]
mod editing;
mod golden;
mod hunting;
#[cfg(target_os = "linux")]
mod limits;
#[path = "../../../sim/tests/formats/plain.rs"]
mod plain;
#[cfg(target_os = "linux")]
mod playing;
mod project;
mod runs;
mod samples;
mod shipping;
mod sound;
#[cfg(target_os = "linux")]
mod studio;
#[cfg(target_os = "linux")]
mod window;

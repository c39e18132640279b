//! A game's sources on disk: loading, checking, compiling, importing and watching them.

mod assets;
mod compile;
mod create;
mod documents;
pub mod edit;
mod glyphs;
pub mod import;
mod misnamed;
mod open;
mod problem;
mod role;
pub mod ship;
mod sources;
pub mod text;
pub mod toml;
mod watch;

pub use compile::{Compiled, Compiler, compile, compile_gameplay};
pub use create::{CreateError, Template, create};
pub use misnamed::misnamed_folders;
pub use open::Project;
pub use problem::{Invalid, Problem, Severity};
pub use role::{GAME_FILE, KINDS, Role, definition_file};
pub(crate) use sources::on_disk;
pub use sources::{LoadError, Sources};
pub use watch::Watcher;

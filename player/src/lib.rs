//! Shows and sounds a Backtick game, for the player and for the studio alike.

mod assets;
pub mod audio;
mod clock;
pub mod files;
pub mod game;
pub mod input;
mod noise;
pub mod presentation;
pub mod view;

pub use assets::{Assets, ReadFile};
pub use clock::Clock;

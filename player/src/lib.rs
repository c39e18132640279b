//! Shows and sounds a Backtick game, for the player and for the studio alike.
//!
//! This library serves only the `backtick-player` and `backtick` programs of its own version, and
//! any release may change any of it. The library to build on is `backtick-sim`.

mod assets;
#[doc(hidden)]
pub mod audio;
mod clock;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod input;
mod noise;
#[doc(hidden)]
pub mod presentation;
#[doc(hidden)]
pub mod view;

#[doc(hidden)]
pub use assets::{Assets, ReadFile};
#[doc(hidden)]
pub use clock::Clock;

//! Fixed-point numbers and geometry. Every operation saturates, and rounds the same way on both
//! sides of zero, so that mirrored input gives exactly mirrored motion.

mod angle;
mod clock;
mod fx;
mod rect;
mod vec2;

pub use angle::{atan2, cos, sin, turn_toward, wrap_degrees};
pub use clock::Clock;
pub use fx::{Fx, ParseFxError};
pub use rect::Rect;
pub use vec2::Vec2;

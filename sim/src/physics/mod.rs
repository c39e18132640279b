//! Collision queries. Boxes that only touch don't overlap, and nothing tunnels.

mod body;
mod grid;
mod obstacles;
mod sweep;
mod terrain;

pub(crate) use body::Body;
pub use grid::{Entry, Grid};
pub(crate) use obstacles::{Obstacles, Solid, Struck};
pub use sweep::{Contact, Time, ray_against_box};
pub use terrain::Terrain;

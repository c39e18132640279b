//! Collision queries. Boxes that only touch don't overlap, and nothing tunnels.

mod grid;
mod sweep;
mod terrain;

pub use grid::{Entry, Grid};
pub use sweep::{Contact, Time, ray_against_box};
pub use terrain::Terrain;

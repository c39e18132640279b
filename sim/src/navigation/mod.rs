//! Ways across the tile grid.

use crate::Vec2;
use crate::physics::Terrain;

pub fn find_route(terrain: &Terrain, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
    terrain.is_clear(from, to).then(|| vec![to])
}

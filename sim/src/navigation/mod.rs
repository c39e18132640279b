//! Ways across the tile grid, and who is near a place.

mod neighbours;
mod search;

pub use neighbours::{Neighbours, Order};
pub use search::{Cell, Costs, MAX_SEARCHED_CELLS, Path, find_path};

use crate::Vec2;
use crate::definitions::Material;
use crate::physics::Terrain;

/// Solid tiles and slopes cannot be entered, and any other tile has its `cost`.
impl Costs for Terrain {
    fn size(&self) -> (i32, i32) {
        (self.width(), self.height())
    }

    fn cost(&self, (x, y): Cell) -> Option<u16> {
        let material = self.material(x, y);
        (material != Material::Solid && !material.is_slope())
            .then(|| Terrain::cost(self, x, y).into())
    }
}

/// The cheapest way between two points: the centres of the tiles at which it turns, and then `to`.
/// A point outside the level is reached from the nearest tile inside.
pub fn find_route(terrain: &Terrain, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
    let cell = |point: Vec2| {
        let (x, y) = (terrain.tile_of(point.x), terrain.tile_of(point.y));
        (x.clamp(0, terrain.width() - 1), y.clamp(0, terrain.height() - 1))
    };
    let cells = find_path(terrain, cell(from), cell(to))?.cells;
    let is_turn = |three: &&[Cell]| three[0].0 != three[2].0 && three[0].1 != three[2].1;
    let center = |(x, y): Cell| terrain.tile_bounds(x, y).center();
    let mut route: Vec<Vec2> =
        cells.windows(3).filter(is_turn).map(|three| center(three[1])).collect();
    // Each end keeps to the middle of its corridor, unless it is on that line already.
    if let ([first, second, ..], [.., before_last, last]) = (&cells[..], &cells[..]) {
        let is_off = |point: Vec2, cell: Cell, other: Cell| {
            if cell.0 == other.0 { point.x != center(cell).x } else { point.y != center(cell).y }
        };
        if is_off(from, *first, *second) {
            route.insert(0, center(*first));
        }
        route.extend(is_off(to, *last, *before_last).then(|| center(*last)));
    }
    route.push(to);
    Some(route)
}

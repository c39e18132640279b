//! A* on a grid of cells, stepping to the four neighbours.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Cells that one search may take up before it gives up.
pub const MAX_SEARCHED_CELLS: u32 = 1 << 18;

/// A column and a row.
pub type Cell = (i32, i32);

/// Where one can walk, and at what price.
pub trait Costs {
    /// Columns and rows.
    fn size(&self) -> (i32, i32);

    /// What it costs to enter a cell of the grid, at least 1; `None` if it cannot be entered.
    fn cost(&self, cell: Cell) -> Option<u16>;
}

/// What [`find_path`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// From the start to the goal, both included.
    pub cells: Vec<Cell>,
    /// Of entering each cell but the first.
    pub cost: u64,
}

const STEPS: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// In `arrivals`: 0 is a cell not yet settled, and 1 to 4 name the step that reached it.
const START: u8 = 5;

/// The cheapest path. Ties go to the cell nearer the goal, then to the upper, then to the left one.
/// The start itself need not be walkable.
pub fn find_path(grid: &impl Costs, start: Cell, goal: Cell) -> Option<Path> {
    let (columns, rows) = grid.size();
    let index = |(x, y): Cell| {
        ((0..columns).contains(&x) && (0..rows).contains(&y))
            .then(|| y as usize * columns as usize + x as usize)
    };
    index(start).and(index(goal))?;
    let left = |(x, y): Cell| u64::from(x.abs_diff(goal.0) + y.abs_diff(goal.1));
    let mut arrivals = vec![0_u8; columns as usize * rows as usize];
    let mut open = BinaryHeap::from([Reverse((left(start), left(start), start.1, start.0, START))]);
    let mut searched = 0;
    while let Some(Reverse((estimate, to_go, y, x, arrival))) = open.pop() {
        let settled = &mut arrivals[index((x, y))?];
        if *settled != 0 {
            continue;
        }
        *settled = arrival;
        if (x, y) == goal {
            let before = |&(x, y): &Cell| {
                let (dx, dy) = STEPS.get(usize::from(arrivals[index((x, y))?]) - 1)?;
                Some((x - dx, y - dy))
            };
            let mut cells: Vec<Cell> = std::iter::successors(Some(goal), before).collect();
            cells.reverse();
            return Some(Path { cells, cost: estimate });
        }
        searched += 1;
        if searched == MAX_SEARCHED_CELLS {
            return None;
        }
        for ((dx, dy), arrival) in STEPS.into_iter().zip(1..) {
            let next = (x + dx, y + dy);
            let is_open = index(next).is_some_and(|index| arrivals[index] == 0);
            if let Some(cost) = is_open.then(|| grid.cost(next)).flatten() {
                let so_far = estimate - to_go + u64::from(cost.max(1));
                open.push(Reverse((so_far + left(next), left(next), next.1, next.0, arrival)));
            }
        }
    }
    None
}

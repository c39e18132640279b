//! Places on the grid of tiles.

use backtick_sim::Vec2;

/// A column and a row. It may lie outside the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that holds a point of the level.
    pub fn at(point: Vec2, tile_size: i32) -> Self {
        Self::new(point.x.floor().div_euclid(tile_size), point.y.floor().div_euclid(tile_size))
    }

    /// The cells of a straight line from here to `end`, both included.
    pub(super) fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let span = end - self;
        let steps = i64::from(span.x.abs().max(span.y.abs()));
        let along = move |length: i32, step: i64| {
            (2 * i64::from(length) * step + steps).div_euclid(2 * steps.max(1)) as i32
        };
        (0..=steps).map(move |step| self + Self::new(along(span.x, step), along(span.y, step)))
    }
}

impl std::ops::Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl std::ops::Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    /// The top left cell.
    pub corner: Cell,
    pub size: Cell,
}

impl Block {
    /// The smallest block that holds both cells.
    pub fn between(a: Cell, b: Cell) -> Self {
        let size = Cell::new((a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1);
        Self { corner: Cell::new(a.x.min(b.x), a.y.min(b.y)), size }
    }

    /// The cell just past the bottom right one.
    pub fn end(self) -> Cell {
        self.corner + self.size
    }

    pub fn is_empty(self) -> bool {
        self.size.x <= 0 || self.size.y <= 0
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.corner.x..self.end().x).contains(&cell.x)
            && (self.corner.y..self.end().y).contains(&cell.y)
    }

    pub fn moved(self, by: Cell) -> Self {
        Self { corner: self.corner + by, ..self }
    }

    /// The part of this block that is also in `other`.
    pub fn within(self, other: Self) -> Self {
        let corner =
            Cell::new(self.corner.x.max(other.corner.x), self.corner.y.max(other.corner.y));
        let size =
            Cell::new(self.end().x.min(other.end().x), self.end().y.min(other.end().y)) - corner;
        Self { corner, size: Cell::new(size.x.max(0), size.y.max(0)) }
    }

    /// Its cells, by rows.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let row = move |y| (self.corner.x..self.end().x).map(move |x| Cell::new(x, y));
        (self.corner.y..self.end().y).flat_map(row)
    }
}

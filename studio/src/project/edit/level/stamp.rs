//! A block of tiles that is held: the brush, the clipboard, or a selection on the move.

use backtick_sim::definitions::{Material, Tile};

use super::{Block, Cell};

/// Tiles apart from any layer or legend.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    pub(super) size: Cell,
    pub(super) tiles: Vec<Tile>,
    /// By rows: a position in `tiles`, or `None` for a hole.
    pub(super) cells: Vec<Option<u32>>,
}

impl Stamp {
    /// One tile.
    pub fn of(tile: Tile) -> Self {
        Self::from_rows(1, vec![tile])
    }

    pub fn of_material(material: Material) -> Self {
        let mut tile = Tile::default();
        tile.material = material;
        Self::of(tile)
    }

    /// One empty cell. A stamp with no tiles erases, where the holes of any other leave what is there.
    pub fn eraser() -> Self {
        Self { size: Cell::new(1, 1), tiles: Vec::new(), cells: vec![None] }
    }

    /// `tiles` in rows of `width`. Holes make up a short last row.
    pub fn from_rows(width: usize, tiles: Vec<Tile>) -> Self {
        let (width, height) = (width.max(1), tiles.len().div_ceil(width.max(1)).max(1));
        let cells = (0..width * height).map(|at| (at < tiles.len()).then_some(at as u32)).collect();
        Self { size: Cell::new(width as i32, height as i32), tiles, cells }
    }

    pub fn size(&self) -> Cell {
        self.size
    }

    /// Each different tile in it.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn tiles_mut(&mut self) -> &mut [Tile] {
        &mut self.tiles
    }

    /// The tile at `cell` of the pattern that repeating the stamp makes.
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.slot(cell).map(|slot| &self.tiles[slot as usize])
    }

    pub(super) fn slot(&self, cell: Cell) -> Option<u32> {
        self.cells[(cell.y.rem_euclid(self.size.y) * self.size.x + cell.x.rem_euclid(self.size.x))
            as usize]
    }

    /// The cells that it covers while the pointer is on `cell`, which is its middle.
    pub fn around(&self, cell: Cell) -> Block {
        Block { corner: cell - Cell::new(self.size.x / 2, self.size.y / 2), size: self.size }
    }

    /// Mirrored left to right. Slopes then lean the other way.
    pub fn flipped_x(&self) -> Self {
        let from = |cell: Cell| Cell::new(self.size.x - 1 - cell.x, cell.y);
        self.mapped(self.size, &from, &|tile| {
            tile.flip_x ^= tile.tileset.is_some();
            tile.material = match tile.material {
                Material::SlopeUp => Material::SlopeDown,
                Material::SlopeDown => Material::SlopeUp,
                other => other,
            };
        })
    }

    /// Mirrored top to bottom.
    pub fn flipped_y(&self) -> Self {
        let from = |cell: Cell| Cell::new(cell.x, self.size.y - 1 - cell.y);
        self.mapped(self.size, &from, &|tile| tile.flip_y ^= tile.tileset.is_some())
    }

    /// Turned a quarter, clockwise.
    pub fn turned(&self) -> Self {
        let from = |cell: Cell| Cell::new(cell.y, self.size.y - 1 - cell.x);
        self.mapped(Cell::new(self.size.y, self.size.x), &from, &|tile| {
            if tile.tileset.is_some() {
                (tile.flip_x, tile.flip_y, tile.flip_diagonal) =
                    (!tile.flip_y, tile.flip_x, !tile.flip_diagonal);
            }
        })
    }

    fn mapped(&self, size: Cell, from: &dyn Fn(Cell) -> Cell, alter: &dyn Fn(&mut Tile)) -> Self {
        let cells = Block { corner: Cell::default(), size }
            .cells()
            .map(|cell| self.slot(from(cell)))
            .collect();
        let mut tiles = self.tiles.clone();
        tiles.iter_mut().for_each(alter);
        Self { size, tiles, cells }
    }
}

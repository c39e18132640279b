//! A level's file, read for editing: its tiles, its markers, and the changes that tools make to them.

mod arrange;
mod cells;
mod easel;
mod layers;
mod links;
mod markers;
mod stamp;

use std::sync::Arc;

use backtick_sim::definitions::Level;
use backtick_sim::schema::{Detail, Field, Reader};
use backtick_sim::{Rect, Value, Vec2};

pub use arrange::Arrangement;
pub use cells::{Block, Cell};
pub use easel::Easel;
pub use layers::{blank_level, check_size};
pub use links::{Link, links, wiring};
pub use markers::{Kind, Marker, Outline, markers};
pub use stamp::Stamp;

use super::document::Document;
use super::{Change, EditError};
use crate::project::{Sources, definition_file};

/// One level, as far as it can be read. It need not compile.
#[derive(Clone, Debug)]
pub struct LevelFile {
    pub id: String,
    pub file: String,
    /// As it is written.
    pub value: Value,
    /// With defaults in the place of what is left out or wrong.
    pub level: Level,
    /// In tiles.
    pub size: Cell,
    bytes: Option<Arc<[u8]>>,
}

impl LevelFile {
    pub fn open(sources: &Sources, id: &str) -> Result<Self, EditError> {
        let file = definition_file("levels", id);
        let value = Document::open(sources, &file)?.value;
        let level = read_level(&value);
        let (width, height) = level.size_in_tiles();
        let size =
            Cell::new(width.try_into().unwrap_or(i32::MAX), height.try_into().unwrap_or(i32::MAX));
        check_size(size, level.tile_size).map_err(|error| EditError::broken(&file, &error))?;
        Ok(Self {
            id: id.to_owned(),
            bytes: sources.shared(&file).cloned(),
            file,
            value,
            level,
            size,
        })
    }

    /// Whether the file in `sources` is still the one that was read.
    pub fn is_current(&self, sources: &Sources) -> bool {
        self.bytes.as_ref().zip(sources.shared(&self.file)).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
    }

    /// The side of a tile, in pixels.
    pub fn tile_size(&self) -> i32 {
        self.level.tile_size as i32
    }

    pub fn block(&self) -> Block {
        Block { corner: Cell::default(), size: self.size }
    }

    /// Where a block of tiles is, in pixels.
    pub fn area(&self, block: Block) -> Rect {
        let pixels = |cell: Cell| {
            Vec2::from_ints(
                cell.x.saturating_mul(self.tile_size()),
                cell.y.saturating_mul(self.tile_size()),
            )
        };
        Rect::new(pixels(block.corner), pixels(block.size))
    }

    /// The change that makes the file hold `value`.
    fn rewritten(&self, value: Value) -> Change {
        Change::Set { file: self.file.clone(), path: Vec::new(), value }
    }
}

fn read_level(value: &Value) -> Level {
    Level::read(value, &mut Reader::default()).unwrap_or_default()
}

fn written(field: &impl Field) -> Value {
    field.write(Detail::Everything)
}

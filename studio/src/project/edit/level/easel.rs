//! The tile tools, at work on one layer.

use std::collections::BTreeMap;

use backtick_sim::definitions::{Layer, Tile};

use super::{Block, Cell, Stamp};
use crate::project::glyphs::spare_glyphs;

pub(super) const BLANK: char = '.';

/// A layer that is being painted. Its rows are up to date once this is dropped.
pub struct Easel<'a> {
    layer: &'a mut Layer,
    level: Block,
    /// Painting stays inside this.
    clip: Block,
    /// The rows that have been reached, as characters, and whether each has changed.
    rows: Vec<Option<(Vec<char>, bool)>>,
}

/// A stamp, with the glyph that each of its tiles has in the layer, found when first needed.
struct Ink<'a> {
    stamp: &'a Stamp,
    glyphs: Vec<Option<char>>,
}

impl<'a> Ink<'a> {
    fn of(stamp: &'a Stamp) -> Self {
        Self { stamp, glyphs: vec![None; stamp.tiles.len()] }
    }
}

impl<'a> Easel<'a> {
    /// `size` is the level's, in tiles.
    pub fn new(layer: &'a mut Layer, size: Cell) -> Self {
        let level = Block { corner: Cell::default(), size };
        Self { layer, level, clip: level, rows: vec![None; size.y.max(0) as usize] }
    }

    /// Keeps the painting inside a selection, if there is one.
    pub fn clipped(mut self, selection: Option<Block>) -> Self {
        self.clip = selection.map_or(self.level, |selection| selection.within(self.level));
        self
    }

    /// Puts the stamp down on each cell of the line from `from` to `to`.
    pub fn line(&mut self, stamp: &Stamp, from: Cell, to: Cell) {
        let mut ink = Ink::of(stamp);
        let mut last: Option<Block> = None;
        for block in from.line_to(to).map(|cell| stamp.around(cell)) {
            if last.is_none_or(|last| last.within(block).is_empty()) {
                self.spread(&mut ink, block);
                last = Some(block);
            }
        }
    }

    /// Repeats the stamp over a block.
    pub fn rectangle(&mut self, stamp: &Stamp, block: Block) {
        self.spread(&mut Ink::of(stamp), block);
    }

    /// Repeats the stamp over the cells that are like `start` and joined to it by their sides.
    pub fn fill(&mut self, stamp: &Stamp, start: Cell) {
        if !self.clip.contains(start) {
            return;
        }
        let (old, clip, mut ink) = (self.glyph(start), self.clip, Ink::of(stamp));
        let mut seen = vec![false; clip.size.x as usize * clip.size.y as usize];
        let slot =
            |cell: Cell| ((cell.y - clip.corner.y) * clip.size.x + cell.x - clip.corner.x) as usize;
        let mut waiting = vec![start];
        seen[slot(start)] = true;
        while let Some(cell) = waiting.pop() {
            self.dab(&mut ink, cell, cell - start);
            for next in [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|(x, y)| cell + Cell::new(x, y)) {
                if clip.contains(next) && !seen[slot(next)] && self.glyph(next) == old {
                    seen[slot(next)] = true;
                    waiting.push(next);
                }
            }
        }
    }

    /// The tiles of a block. A character that the legend lacks counts as a hole.
    pub fn copy(&mut self, block: Block) -> Stamp {
        let block = block.within(self.level);
        if block.is_empty() {
            return Stamp::eraser();
        }
        let (legend, mut slots, mut tiles) = (self.layer.tiles(), BTreeMap::new(), Vec::new());
        let mut slot = |glyph: char| {
            let tile = legend.get(&glyph)?;
            Some(*slots.entry(glyph).or_insert_with(|| {
                tiles.push(tile.clone());
                tiles.len() as u32 - 1
            }))
        };
        let cells = block.cells().map(|cell| slot(self.glyph(cell))).collect();
        Stamp { size: block.size, tiles, cells }
    }

    /// Moves the tiles of a block, or with `keep` a copy of them.
    pub fn shift(&mut self, block: Block, by: Cell, keep: bool) {
        let block = block.within(self.level);
        let glyphs: Vec<char> = block.cells().map(|cell| self.glyph(cell)).collect();
        if !keep {
            self.rectangle(&Stamp::eraser(), block);
        }
        for (cell, glyph) in block.cells().zip(glyphs).filter(|(_, glyph)| *glyph != BLANK) {
            self.set(cell + by, glyph);
        }
    }

    /// Replaces a block with what `change` makes of its tiles, and returns the block that they cover.
    pub fn transform(&mut self, block: Block, change: fn(&Stamp) -> Stamp) -> Block {
        let block = block.within(self.level);
        let stamp = change(&self.copy(block));
        self.rectangle(&Stamp::eraser(), block);
        let covered = Block { corner: block.corner, size: stamp.size };
        if !stamp.tiles.is_empty() {
            self.rectangle(&stamp, covered);
        }
        covered
    }

    fn spread(&mut self, ink: &mut Ink<'_>, block: Block) {
        for cell in block.within(self.clip).cells() {
            self.dab(ink, cell, cell - block.corner);
        }
    }

    fn dab(&mut self, ink: &mut Ink<'_>, cell: Cell, in_stamp: Cell) {
        match ink.stamp.slot(in_stamp).map(|slot| slot as usize) {
            Some(slot) => {
                let glyph = *ink.glyphs[slot]
                    .get_or_insert_with(|| glyph_for(self.layer, &ink.stamp.tiles[slot]));
                self.set(cell, glyph);
            }
            None if ink.stamp.tiles.is_empty() => self.set(cell, BLANK),
            None => {}
        }
    }

    fn row(&mut self, y: i32) -> &mut (Vec<char>, bool) {
        let written = self.layer.rows.get(y as usize).map_or("", String::as_str);
        self.rows[y as usize].get_or_insert_with(|| (written.chars().collect(), false))
    }

    fn glyph(&mut self, cell: Cell) -> char {
        let glyph = self.row(cell.y).0.get(cell.x as usize).copied();
        glyph.filter(|glyph| !Layer::is_blank(*glyph)).unwrap_or(BLANK)
    }

    fn set(&mut self, cell: Cell, glyph: char) {
        if !self.clip.contains(cell) || self.glyph(cell) == glyph {
            return;
        }
        let (row, changed) = self.row(cell.y);
        row.resize(row.len().max(cell.x as usize + 1), BLANK);
        (row[cell.x as usize], *changed) = (glyph, true);
    }
}

impl Drop for Easel<'_> {
    fn drop(&mut self) {
        let written = &mut self.layer.rows.0;
        for (y, row) in self.rows.iter().enumerate() {
            if let Some((row, true)) = row {
                written.resize(written.len().max(y + 1), String::new());
                written[y] = row.iter().collect();
            }
        }
    }
}

/// The character that stands for `tile`, which gets an entry in the legend if it has none.
fn glyph_for(layer: &mut Layer, tile: &Tile) -> char {
    let known = layer.tiles();
    if let Some((glyph, _)) = known.iter().find(|(_, known)| *known == tile) {
        return *glyph;
    }
    let glyph = spare_glyphs().find(|glyph| !known.contains_key(glyph)).unwrap_or(BLANK);
    layer.legend.insert(glyph.to_string(), tile.clone());
    glyph
}

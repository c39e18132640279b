//! The gestures of the tile tools. Each paints on the open level as it goes, and is one edit when it ends.

use backtick_player::view::Canvas;
use backtick_sim::definitions::{Layer, Tile};
use eframe::egui::{Align2, Painter, PointerButton, Stroke as Line, StrokeKind, vec2};

use super::canvas::Pointer;
use super::viewpoint::{Lens, float_rect};
use super::{LevelEditor, list_item};
use crate::project::edit::level::{Block, Cell, Easel, Stamp};
use crate::ui::command::Notice;
use crate::ui::editor::{Bench, Tool};
use crate::ui::theme;

/// A larger brush is shown by its outline alone.
const MAX_GHOST_CELLS: i32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manner {
    Freehand,
    Rectangle,
    Line,
    Fill,
    Pick,
    Select { replaces: bool },
    Move { block: Block, keep: bool },
}

/// A drag with a tile tool.
pub(super) struct Stroke {
    manner: Manner,
    stamp: Stamp,
    from: Cell,
    /// `None` until it has been painted once.
    to: Option<Cell>,
    /// The layers that it paints on, as they were before it.
    before: Vec<(usize, Layer)>,
}

impl LevelEditor {
    /// The layers that a tool may change, or none, with a word on why.
    fn open_layers(&self, every: bool, bench: &mut Bench<'_>) -> Vec<usize> {
        let layers = &self.file.level.layers;
        if every {
            return (0..layers.len())
                .filter(|&index| !layers[index].locked && layers[index].visible)
                .collect();
        }
        let refusal = match layers.get(self.layer) {
            None => "This level has no layer yet. Add one under Tiles.".to_owned(),
            Some(layer) if layer.locked => format!("The layer {} is locked.", layer.id),
            Some(layer) if !layer.visible => format!("The layer {} is hidden.", layer.id),
            Some(_) => return vec![self.layer],
        };
        bench.commands.push(Notice::Done(refusal));
        Vec::new()
    }

    /// The cell of the present layer under the pointer, which a layer's offset shifts.
    fn layer_cell(&self, pointer: Pointer) -> Cell {
        let layer = self.file.level.layers.get(self.layer);
        layer.map_or(pointer.cell, |layer| {
            Cell::at(pointer.at - layer.offset, self.file.tile_size())
        })
    }

    pub(super) fn begin_stroke(
        &mut self,
        pointer: Pointer,
        button: PointerButton,
        bench: &mut Bench<'_>,
    ) {
        let (from, shift) = (self.layer_cell(pointer), pointer.modifiers.shift);
        let manner = match (self.tool, self.block.filter(|block| block.contains(from))) {
            _ if button == PointerButton::Secondary => Manner::Pick,
            (Tool::Pick, _) => Manner::Pick,
            (Tool::Marquee, Some(block)) => Manner::Move { block, keep: pointer.modifiers.command },
            (Tool::Marquee, None) => Manner::Select { replaces: self.block.is_some() },
            (Tool::Rectangle, _) => Manner::Rectangle,
            (Tool::Erase, _) if shift => Manner::Rectangle,
            (Tool::Line, _) => Manner::Line,
            (Tool::Fill, _) => Manner::Fill,
            _ => Manner::Freehand,
        };
        let layers = match manner {
            Manner::Pick | Manner::Select { .. } => Vec::new(),
            _ => self.open_layers(self.all_layers && self.tool == Tool::Marquee, bench),
        };
        let before = layers
            .into_iter()
            .map(|index| (index, self.file.level.layers[index].clone()))
            .collect();
        let stamp =
            if self.tool == Tool::Erase || shift { Stamp::eraser() } else { self.brush.clone() };
        self.stroke = Some(Stroke { manner, stamp, from, to: None, before });
    }

    pub(super) fn continue_stroke(&mut self, pointer: Pointer) {
        let to = self.layer_cell(pointer);
        let Some(stroke) = self.stroke.as_mut().filter(|stroke| stroke.to != Some(to)) else {
            return;
        };
        let (from, last) = (stroke.from, stroke.to.replace(to));
        for (index, before) in &stroke.before {
            let layer = &mut self.file.level.layers[*index];
            if !matches!(stroke.manner, Manner::Freehand | Manner::Fill) {
                layer.clone_from(before);
            }
            let easel = Easel::new(layer, self.file.size);
            match stroke.manner {
                Manner::Freehand => {
                    easel.clipped(self.block).line(&stroke.stamp, last.unwrap_or(from), to)
                }
                Manner::Line => easel.clipped(self.block).line(&stroke.stamp, from, to),
                Manner::Rectangle => {
                    easel.clipped(self.block).rectangle(&stroke.stamp, Block::between(from, to))
                }
                Manner::Fill if last.is_none() => {
                    easel.clipped(self.block).fill(&stroke.stamp, from)
                }
                Manner::Move { block, keep } => easel.clipped(None).shift(block, to - from, keep),
                Manner::Fill | Manner::Pick | Manner::Select { .. } => {}
            }
        }
        match stroke.manner {
            Manner::Select { .. } => {
                self.block = Some(Block::between(from, to).within(self.file.block()))
                    .filter(|block| !block.is_empty())
            }
            Manner::Move { block, .. } if !stroke.before.is_empty() => {
                self.block = Some(block.moved(to - from))
            }
            _ => {}
        }
    }

    pub(super) fn end_stroke(&mut self, bench: &mut Bench<'_>) {
        let Some(Stroke { manner, stamp, from, to, before }) = self.stroke.take() else { return };
        let label = match manner {
            Manner::Pick => return self.pick(Block::between(from, to.unwrap_or(from))),
            // A click beside a selection ends it. With no selection, it takes one tile.
            Manner::Select { replaces } => {
                return self.block = self.block.filter(|_| !replaces || to != Some(from));
            }
            Manner::Move { keep: true, .. } => "Copy tiles",
            Manner::Move { .. } => "Move tiles",
            _ if stamp.tiles().is_empty() => "Erase tiles",
            _ => "Paint tiles",
        };
        let changed =
            before.iter().filter(|(index, before)| self.file.level.layers[*index] != *before);
        let changed: Vec<usize> = changed.map(|(index, _)| *index).collect();
        if !changed.is_empty() {
            bench.change(label, self.file.painted(changed));
        }
    }

    /// Takes back the stroke under way. Returns whether there was one.
    pub(super) fn cancel_stroke(&mut self) -> bool {
        let Some(stroke) = self.stroke.take() else { return false };
        for (index, before) in stroke.before {
            self.file.level.layers[index] = before;
        }
        if let Manner::Move { block, .. } = stroke.manner {
            self.block = Some(block);
        }
        true
    }

    pub(super) fn copy_tiles(&mut self, block: Block) -> Stamp {
        let layer = self.file.level.layers.get_mut(self.layer);
        layer.map_or_else(Stamp::eraser, |layer| Easel::new(layer, self.file.size).copy(block))
    }

    fn pick(&mut self, block: Block) {
        self.brush = self.copy_tiles(block);
        if matches!(self.tool, Tool::Pick | Tool::Erase | Tool::Marquee) {
            (self.tool, self.block) = (Tool::Brush, None);
        }
    }

    /// Changes the selected tiles at once. `edit` returns the block that is selected afterwards.
    pub(super) fn edit_block(
        &mut self,
        label: &str,
        bench: &mut Bench<'_>,
        edit: &dyn Fn(&mut Easel<'_>, Block) -> Block,
    ) {
        let Some(block) = self.block else { return };
        let layers = self.open_layers(self.all_layers, bench);
        for &index in &layers {
            self.block = Some(edit(
                &mut Easel::new(&mut self.file.level.layers[index], self.file.size),
                block,
            ));
        }
        if !layers.is_empty() {
            bench.change(label, self.file.painted(layers));
        }
    }

    /// Selects the first character of a row that the legend lacks, for a path like `layers[0].rows[3]`.
    pub(super) fn select_faulty_row(&mut self, focus: &str) {
        let Some(("rows", y)) = focus.split_once('.').and_then(|(_, rest)| list_item(rest)) else {
            return;
        };
        let layer = &self.file.level.layers[self.layer];
        let (known, row) = (layer.tiles(), layer.rows.get(y).map_or("", String::as_str));
        let x =
            row.chars().position(|glyph| !Layer::is_blank(glyph) && !known.contains_key(&glyph));
        let cell = Cell::new(x.map_or(self.file.size.x - 1, |x| x as i32), y as i32);
        (self.block, self.tool) = (Some(Block::between(cell, cell)), Tool::Marquee);
        self.look_at(self.file.area(Block::between(cell, cell)).center());
    }

    pub(super) fn draw_tile_tool(&self, painter: &Painter, lens: Lens, bench: &Bench<'_>) {
        let offset =
            self.file.level.layers.get(self.layer).map(|layer| layer.offset).unwrap_or_default();
        let area = |block| self.file.area(block).moved(offset);
        let outline = |block, colour| {
            let rect = lens.rect(area(block)).intersect(lens.screen.expand(4.0));
            painter.rect(
                rect,
                0.0,
                theme::ACCENT.gamma_multiply(0.08),
                Line::new(1.5, colour),
                StrokeKind::Outside,
            );
            rect
        };
        if let Some(block) = self.block {
            outline(block, theme::NOW);
        }
        let Some(at) = self.cursor.filter(|_| self.is_hovered && self.tool.is_for_tiles()) else {
            return;
        };
        let cell = Cell::at(at - offset, self.file.tile_size());
        if let Some(stroke) = self.stroke.as_ref().filter(|stroke| {
            matches!(stroke.manner, Manner::Rectangle | Manner::Pick | Manner::Select { .. })
        }) {
            let block = Block::between(stroke.from, cell);
            let corner = outline(block, theme::ACCENT).right_bottom() + vec2(6.0, 4.0);
            super::gizmos::tag(
                painter,
                corner,
                Align2::LEFT_TOP,
                &format!("{} × {}", block.size.x, block.size.y),
                theme::STRONG,
            );
            return;
        }
        let has_brush =
            matches!(self.tool, Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Fill);
        let block = if matches!(self.tool, Tool::Brush | Tool::Line) {
            self.brush.around(cell)
        } else {
            Block::between(cell, cell)
        };
        if has_brush
            && self.stroke.is_none()
            && block.size.x.saturating_mul(block.size.y) <= MAX_GHOST_CELLS
        {
            let mut faint = painter.clone();
            faint.multiply_opacity(0.7);
            let mut canvas =
                Canvas::new(&faint, &bench.view.project.assets, lens.screen_from_world);
            let tiles = block
                .cells()
                .filter_map(|cell| Some((cell, self.brush.tile(cell - block.corner)?)));
            tiles.for_each(|(cell, tile): (Cell, &Tile)| {
                canvas.tile(tile, float_rect(area(Block::between(cell, cell))))
            });
        }
        outline(block, if self.tool == Tool::Erase { theme::ERROR } else { theme::ACCENT });
    }
}

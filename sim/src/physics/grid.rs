//! A uniform grid of boxes, for finding those near a place without looking at the rest.

use std::ops::RangeInclusive;

use super::{Contact, ray_against_box};
use crate::{Fx, Rect, Vec2};

/// A box in a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub bounds: Rect,
    /// A query finds it if its mask has one of these bits.
    pub layers: u8,
    /// Whatever the caller knows it by.
    pub item: u32,
}

/// Boxes by the cells that they touch. It is filled afresh whenever they move, and keeps its
/// memory. Answers never depend on the size of the cells.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    entries: Vec<Entry>,
    /// For each cell, one more than the place of its first link, or 0.
    heads: Vec<u32>,
    /// An entry's place, and the next link as in `heads`.
    links: Vec<(u32, u32)>,
    bounds: Rect,
    columns: usize,
    shift: u32,
}

impl Grid {
    /// How far each box reaches into cells beyond itself. Anything that stays this close to a point
    /// needs only the cell of that point.
    pub(crate) const MARGIN: Fx = Fx::from_int(7);
    const SMALLEST_CELL_SHIFT: u32 = 4 + Fx::FRACTION_BITS;
    const CELLS_FOR_EACH_ENTRY: usize = 24;

    pub fn fill(&mut self, entries: impl IntoIterator<Item = Entry>) {
        let margin = Vec2::new(Self::MARGIN, Self::MARGIN);
        self.entries.clear();
        entries.into_iter().for_each(|entry| self.entries.push(entry));
        self.heads.clear();
        self.links.clear();
        let boxes = self.entries.iter().map(|entry| entry.bounds);
        self.bounds = boxes.reduce(Rect::union).unwrap_or_default().grown(margin);
        let (min, max) = (self.bounds.min, self.bounds.max);
        let sides = |shift: u32| {
            [max.x.wide() - min.x.wide(), max.y.wide() - min.y.wide()]
                .map(|side| (side.max(0) >> shift) as usize + 1)
        };
        // Cells are no smaller than half the average box, so large boxes don't make too many links.
        let widths = self
            .entries
            .iter()
            .map(|entry| entry.bounds.size())
            .map(|size| size.x.max(size.y).wide());
        let average = widths.sum::<i64>() / self.entries.len().max(1) as i64;
        self.shift = Self::SMALLEST_CELL_SHIFT.max((average / 2).max(1).ilog2());
        let most_cells = Self::CELLS_FOR_EACH_ENTRY * (self.entries.len() + 8);
        while sides(self.shift)[0].saturating_mul(sides(self.shift)[1]) > most_cells {
            self.shift += 1;
        }
        let [columns, rows] = sides(self.shift);
        self.columns = columns;
        self.heads.reserve(most_cells);
        self.links.reserve(9 * self.entries.len());
        self.heads.resize(columns * rows, 0);
        // Backward, so that each cell lists its entries in the order given.
        for at in (0..self.entries.len()).rev() {
            let (columns, rows) = self.cells(self.entries[at].bounds.grown(margin));
            for y in *rows.start()..*rows.end() + 1 {
                for x in *columns.start()..*columns.end() + 1 {
                    let head = &mut self.heads[y * self.columns + x];
                    self.links.push((at as u32, *head));
                    *head = self.links.len() as u32;
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    fn cell(&self, point: Vec2) -> (usize, usize) {
        let (point, min) = (self.bounds.nearest(point), self.bounds.min);
        let along = |at: Fx, start: Fx| ((at.wide() - start.wide()) >> self.shift) as usize;
        (along(point.x, min.x), along(point.y, min.y))
    }

    #[inline]
    fn cells(&self, area: Rect) -> (RangeInclusive<usize>, RangeInclusive<usize>) {
        let ((left, top), (right, bottom)) = (self.cell(area.min), self.cell(area.max));
        (left..=right, top..=bottom)
    }

    #[inline]
    fn in_cell(&self, (x, y): (usize, usize)) -> impl Iterator<Item = &Entry> {
        let mut link = self.heads.get(y * self.columns + x).copied().unwrap_or(0);
        std::iter::from_fn(move || {
            let (entry, next) = *self.links.get((link as usize).wrapping_sub(1))?;
            link = next;
            self.entries.get(entry as usize)
        })
    }

    /// A test that holds for every point within [`Grid::MARGIN`] of an entry, and for some others.
    #[inline(always)]
    pub(crate) fn quick_test(&self) -> impl Fn(Vec2) -> bool {
        let (min, shift, columns, heads) =
            (self.bounds.min, self.shift, self.columns as u64, &self.heads[..]);
        move |point| {
            // A point outside falls on some cell or other, which does no harm.
            let along = |at: Fx, start: Fx| {
                u64::from(at.to_bits().wrapping_sub(start.to_bits()) as u32) >> shift
            };
            let cell = along(point.y, min.y) * columns + along(point.x, min.x);
            heads[cell.min(heads.len() as u64 - 1) as usize] != 0
        }
    }

    /// Whether an area round a point may overlap an entry. It is quick for a small one.
    #[inline]
    pub(crate) fn may_overlap(&self, point: Vec2, area: Rect) -> bool {
        let reach = Rect { min: point, max: point }.grown(Vec2::new(Self::MARGIN, Self::MARGIN));
        reach.union(area) != reach
            || self.in_cell(self.cell(point)).any(|entry| entry.bounds.overlaps(area))
    }

    /// Visits each entry that overlaps or touches `area` once, in no stated order.
    #[inline]
    pub(crate) fn visit(&self, area: Rect, mask: u8, mut visit: impl FnMut(&Entry)) {
        let reach = area.grown(Vec2::new(Fx::EPSILON, Fx::EPSILON));
        let found = |entry: &&Entry| entry.layers & mask != 0 && entry.bounds.overlaps(reach);
        let (columns, rows) = self.cells(area);
        if columns.clone().count() * rows.clone().count() >= self.entries.len() {
            return self.entries.iter().filter(found).for_each(visit);
        }
        for y in rows {
            for x in columns.clone() {
                // Of the cells that both share, the one with the corner of their overlap counts.
                let counts = |entry: &&Entry| self.cell(area.nearest(entry.bounds.min)) == (x, y);
                self.in_cell((x, y)).filter(found).filter(counts).for_each(&mut visit);
            }
        }
    }

    /// Puts in `items`, in rising order, the entries that overlap a box.
    pub fn overlapping(&self, area: Rect, mask: u8, items: &mut Vec<u32>) {
        self.collect(area, mask, items, |bounds| bounds.overlaps(area));
    }

    /// Puts in `items`, in rising order, the entries that overlap a circle.
    pub fn overlapping_circle(&self, center: Vec2, radius: Fx, mask: u8, items: &mut Vec<u32>) {
        let area = Rect { min: center, max: center }.grown(Vec2::new(radius, radius));
        self.collect(area, mask, items, |bounds| bounds.overlaps_circle(center, radius));
    }

    fn collect(&self, area: Rect, mask: u8, items: &mut Vec<u32>, test: impl Fn(Rect) -> bool) {
        items.clear();
        self.visit(area, mask, |entry| items.extend(test(entry.bounds).then_some(entry.item)));
        items.sort_unstable();
    }

    /// The first entry that a ray enters. Of several at once, it is the lowest item.
    pub fn ray(&self, from: Vec2, travel: Vec2, mask: u8) -> Option<(u32, Contact)> {
        self.sweep(from, Vec2::ZERO, travel, mask)
    }

    /// The first entry that a moving box, with its centre at `from`, runs into.
    pub fn sweep(&self, from: Vec2, size: Vec2, travel: Vec2, mask: u8) -> Option<(u32, Contact)> {
        let start = Rect::around(from, size);
        let mut first: Option<(u32, Contact)> = None;
        self.visit(start.union(start.moved(travel)), mask, |entry| {
            if let Some(contact) = ray_against_box(from, travel, entry.bounds.grown(size.half()))
                && first.is_none_or(|(item, best)| (contact.time, entry.item) < (best.time, item))
            {
                first = Some((entry.item, contact));
            }
        });
        first
    }
}

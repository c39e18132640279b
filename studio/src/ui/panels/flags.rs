//! Up to 32 things that are on or off through a run, drawn at any zoom without losing a tick.

use backtick_sim::Tick;
use eframe::egui::{Color32, Rangef, Rect};

use crate::ui::{Lane, TimeScale};

/// Each change of the flags, with the tick from which it holds.
#[derive(Default)]
pub struct Flags(Vec<(Tick, u32)>);

/// Stretches of ticks, at least a pixel wide, each with every flag that is on anywhere in it.
pub struct Columns(Vec<(Tick, Tick, u32)>);

impl Flags {
    /// Sets the flags from `tick`, which is no earlier than any so far.
    pub fn push(&mut self, tick: Tick, flags: u32) {
        self.0.pop_if(|(from, _)| *from == tick);
        if self.0.last().map_or(0, |&(_, last)| last) != flags {
            self.0.push((tick, flags));
        }
    }

    pub fn at(&self, tick: Tick) -> u32 {
        self.0[..self.0.partition_point(|&(from, _)| from <= tick)]
            .last()
            .map_or(0, |&(_, flags)| flags)
    }

    pub fn columns(&self, scale: TimeScale) -> Columns {
        let (first, last) = scale.ticks().into_inner();
        let step = (1.0 / scale.tick_width()).ceil().max(1.0) as Tick;
        let first = first / step * step;
        let mut changes = &self.0[self.0.partition_point(|&(from, _)| from < first)..];
        let mut current = first.checked_sub(1).map_or(0, |before| self.at(before));
        let columns = (first..=last).step_by(step as usize).map(|start| {
            let end = start.saturating_add(step - 1).min(last);
            // There is at most one change on each tick.
            let near = &changes[..changes.len().min(step as usize)];
            let within;
            (within, changes) = changes.split_at(near.partition_point(|&(from, _)| from <= end));
            let lasts = within.first().is_none_or(|&(from, _)| from > start);
            let seen = within.iter().fold(if lasts { current } else { 0 }, |seen, it| seen | it.1);
            current = within.last().map_or(current, |&(_, flags)| flags);
            (start, end, seen)
        });
        Columns(columns.collect())
    }
}

impl Columns {
    /// Paints where flag number `bit` is on, between the heights `y`.
    pub fn paint(&self, lane: &Lane, bit: usize, y: Rangef, colour: Color32) {
        let is_on = |column: &(Tick, Tick, u32)| column.2 >> bit & 1 == 1;
        let runs = self.0.chunk_by(|a, b| is_on(a) == is_on(b)).filter(|run| is_on(&run[0]));
        lane.bars(&mut runs.map(|run| {
            let x = lane.span_rect(run[0].0, run[run.len() - 1].1).x_range();
            (Rect::from_x_y_ranges(x, y), colour)
        }));
    }
}

//! The timeline's lanes that are drawn from its cache: checkpoints, and events by kind.

use std::sync::Arc;

use backtick_sim::{EventKind, Tick};
use eframe::egui::{Align, Rect, Stroke};

use super::timeline::LANE_HEIGHT;
use crate::inspect::Stamp;
use crate::timeline::Tally;
use crate::ui::{Lane, Lanes, TimeScale, View, theme, widgets};

/// These happen all the time, so their lanes come last, and the telling ones stay in sight.
const ROUTINE_EVENTS: [EventKind; 5] =
    [EventKind::Spawn, EventKind::Despawn, EventKind::Wake, EventKind::Fire, EventKind::Impact];

/// For each kind of event, how many fall in each column of pixels.
type Columns = Vec<(EventKind, Vec<f32>)>;

/// A long run has thousands of checkpoints and tallies, so they are listed only when they change.
#[derive(Default)]
pub struct CacheLanes {
    /// The run, the session and the size of the cache when they were listed.
    listed: Option<(Stamp, u64, [usize; 2])>,
    checkpoints: Vec<Tick>,
    tallies: Vec<Arc<Tally>>,
    counted: Option<(TimeScale, Columns)>,
}

impl CacheLanes {
    pub fn read(&mut self, view: &View<'_>) {
        let (tape, run) = (view.tape, view.tape.run());
        let now = (Stamp::whole(run), view.session.identity(), tape.cache_counts());
        let has_only_grown = |(stamp, session, counts): (Stamp, _, _)| {
            view.is_recording() && stamp.describes(run) && (session, counts) == (now.1, now.2)
        };
        if self.listed != Some(now) && !self.listed.is_some_and(has_only_grown) {
            let (checkpoints, tallies) = (tape.checkpoints(run.ticks()), tape.tallies(run.ticks()));
            *self = Self { listed: Some(now), checkpoints, tallies, counted: None };
        }
    }

    pub fn checkpoints(&self, lane: &Lane) {
        let (ticks, mut last_x) = (lane.scale.ticks(), f32::NEG_INFINITY);
        let seen = self.checkpoints.iter().filter(|tick| ticks.contains(*tick));
        let xs = seen.map(|tick| lane.scale.x_of(*tick).round());
        let apart = xs.filter(|&x| x > std::mem::replace(&mut last_x, x));
        let (y, colour) = (lane.rect.y_range().shrink(4.0), theme::WEAK.gamma_multiply(0.6));
        lane.bars(&mut apart.map(|x| (Rect::from_x_y_ranges(x..=x + 1.0, y), colour)));
    }

    pub fn events(&mut self, lanes: &mut Lanes<'_>) {
        let scale = lanes.scale();
        self.counted.take_if(|(counted_at, _)| {
            TimeScale { last_tick: scale.last_tick, ..*counted_at } != scale
        });
        let (_, kinds) = self.counted.get_or_insert_with(|| (scale, count(&self.tallies, scale)));
        let pitch = (scale.tick_width() - 1.0).clamp(1.5, 8.0);
        if kinds.is_empty() {
            let lane = lanes.lane("Events", LANE_HEIGHT);
            let room = lane.rect.shrink2([6.0, 0.0].into());
            widgets::cell(
                &lane.painter,
                room,
                Align::Min,
                "None in this stretch",
                theme::small_font(),
                theme::WEAK,
            );
        }
        for (kind, counts) in &*kinds {
            let lane = lanes.lane(&kind.name().replace('_', " "), LANE_HEIGHT);
            if !lane.is_visible() {
                continue;
            }
            let most = counts.iter().copied().fold(0.0, f32::max);
            let colour = theme::series(*kind as usize);
            lane.bars(&mut counts.iter().enumerate().filter(|(_, count)| **count > 0.0).map(
                |(column, count)| {
                    let x = lane.rect.left() + column as f32;
                    let height = (lane.rect.height() - 3.0) * (0.35 + 0.65 * count / most);
                    let rect = Rect::from_x_y_ranges(
                        x - pitch / 2.0..=x + pitch / 2.0,
                        lane.rect.bottom() - 1.0 - height..=lane.rect.bottom() - 1.0,
                    );
                    (rect, colour.gamma_multiply(0.85))
                },
            ));
            if let Some(tick) = lane.hovered_tick() {
                lane.painter.vline(
                    lane.scale.x_of(tick),
                    lane.rect.y_range(),
                    Stroke::new(1.0, theme::WEAK),
                );
            }
        }
    }
}

fn count(tallies: &[Arc<Tally>], scale: TimeScale) -> Columns {
    let (first, last) = scale.ticks().into_inner();
    let tallies = &tallies[tallies.partition_point(|tally| tally.last < first)..];
    let width = scale.x.span() as usize + 1;
    let mut kinds: Vec<Option<(EventKind, Vec<f32>)>> = vec![None; EventKind::ALL.len()];
    for tally in tallies.iter().take_while(|tally| tally.first <= last) {
        let is_narrow = (tally.last - tally.first + 1) as f32 * scale.tick_width() <= 1.0;
        for found in &tally.kinds {
            let (_, counts) =
                kinds[found.kind as usize].get_or_insert_with(|| (found.kind, vec![0.0; width]));
            let mut ticks = if is_narrow { 1 } else { found.ticks };
            let share = found.count as f32 / ticks.count_ones().max(1) as f32;
            while ticks != 0 {
                let x = scale.x_of(tally.first + ticks.trailing_zeros()) - scale.x.min;
                if let Some(count) = counts.get_mut(x.round() as usize).filter(|_| x > -0.5) {
                    *count += share;
                }
                ticks &= ticks - 1;
            }
        }
    }
    let mut kinds: Columns = kinds.into_iter().flatten().collect();
    kinds.sort_by_key(|(kind, _)| ROUTINE_EVENTS.contains(kind));
    kinds
}

//! Draws histories in lanes, at a cost that depends on the lane's width and not on the run's length.

use std::hash::{DefaultHasher, Hash, Hasher};

use backtick_sim::{Tick, Value};
use eframe::egui::{Align2, Color32, Rangef, Rect, Shape, pos2, remap, vec2};

use crate::inspect::{self, Curve, History, Spans};
use crate::ui::lanes::Lane;
use crate::ui::theme;

/// Changes closer together than this are drawn as one busy stretch.
const NARROWEST_SPAN: f32 = 3.0;

/// A curve to draw, which is `offset` ticks ahead of the axis and ends at its own `last` tick.
pub struct Line<'a> {
    pub curve: &'a Curve,
    pub offset: i64,
    pub last: Tick,
    pub colour: Color32,
}

impl Line<'_> {
    fn extent(&self, first: Tick, last: Tick) -> Option<(f32, f32)> {
        let (first, last) = (i64::from(first) + self.offset, i64::from(last) + self.offset);
        let (first, last) = (first.max(0), last.min(self.last.into()));
        (first <= last).then(|| self.curve.extent(first as Tick..=last as Tick))?
    }
}

/// Each column of pixels reaches from the least to the greatest value under it, so that a spike of
/// one tick shows at any zoom.
pub fn curves(lane: &Lane, lines: &[Line<'_>]) {
    let (scale, ticks) = (lane.scale, lane.scale.ticks());
    let extents = lines.iter().filter_map(|line| line.extent(*ticks.start(), *ticks.end()));
    let Some((low, high)) = extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return };
    let room = lane.rect.y_range().shrink(3.0);
    let y = |value| {
        if low < high { remap(value, low..=high, room.max..=room.min) } else { room.center() }
    };
    let end = scale.x.clamp(scale.x_of(scale.last_tick) + 1.0);
    for (slot, line) in lines.iter().enumerate() {
        let column = |x: f32| {
            let (low, high) = line.extent(scale.tick_at(x), scale.tick_at(x + 1.0))?;
            Some((Rect::from_x_y_ranges(x..=x + 1.0, y(high) - 0.75..=y(low) + 0.75), line.colour))
        };
        let last_x = scale.x_of(line.last) as i32;
        let made_from =
            (line.curve.serial(), line.offset, last_x, line.colour, [low, high].map(f32::to_bits));
        let columns = scale.x.min as i32..end as i32;
        lane.kept_bars(slot, made_from, &mut columns.filter_map(|x| column(x as f32)));
    }
    let corner = lane.rect.shrink2(vec2(3.0, 0.0));
    for (at, align, value) in [
        (corner.left_top(), Align2::LEFT_TOP, high),
        (corner.left_bottom(), Align2::LEFT_BOTTOM, low),
    ] {
        let (backing, text) = (lane.painter.add(Shape::Noop), (value * 100.0).round() / 100.0);
        let place = lane.painter.text(at, align, text, theme::small_font(), theme::WEAK);
        let fill = theme::WELL.gamma_multiply(0.85);
        lane.painter.set(backing, Shape::rect_filled(place.expand2(vec2(2.0, 0.0)), 2.0, fill));
    }
}

/// Each value as a labelled block. The history is `offset` ticks ahead of the axis, and ends at `last`.
pub fn states(lane: &Lane, history: &History, offset: i64, last: Tick) {
    let on_axis = |tick: Tick| inspect::shifted(tick, -offset);
    let end = (*lane.scale.ticks().end()).min(on_axis(last));
    let least = (NARROWEST_SPAN / lane.scale.tick_width()) as Tick;
    let Some(start) = history.changes.first() else { return };
    let mut tick = (*lane.scale.ticks().start()).max(on_axis(start.tick));
    let mut busy = Vec::new();
    while let Some(at) = history.position(inspect::shifted(tick, offset)).filter(|_| tick <= end) {
        let until =
            history.changes.get(at + 1).map_or(end, |next| (on_axis(next.tick) - 1).min(end));
        let value = &history.changes[at].value;
        let reach = until.max(tick + least.saturating_sub(1)).min(end);
        if reach > until {
            busy.push((
                lane.span_rect(tick, reach).shrink2(vec2(0.0, 1.0)),
                theme::WEAK.gamma_multiply(0.6),
            ));
        } else if *value != Value::Null {
            let label = value.as_str().map_or_else(|| inspect::brief(value), str::to_owned);
            lane.span(tick, until, colour(value, &label), &label);
        }
        tick = reach + 1;
    }
    lane.bars(&mut busy.into_iter());
}

fn colour(value: &Value, label: &str) -> Color32 {
    let mut hasher = DefaultHasher::new();
    label.hash(&mut hasher);
    match value {
        Value::Bool(true) => theme::GOOD,
        Value::Bool(false) => theme::HOVER,
        _ => theme::series(hasher.finish() as usize),
    }
}

/// Marks `spans` across the part of the lane's height between the fractions in `band`.
pub fn spans(lane: &Lane, spans: &Spans, band: Rangef, colour: Color32) {
    let ticks = lane.scale.ticks();
    let a_pixel = (1.0 / lane.scale.tick_width()) as Tick;
    let y = |fraction: f32| lane.rect.top() + lane.rect.height() * fraction;
    let mut from = *ticks.start();
    lane.bars(&mut std::iter::from_fn(|| {
        let (first, last) =
            spans.next_from(from).filter(|(first, _)| first.max(&from) <= ticks.end())?;
        let rect = lane.span_rect(first, last);
        from = last.max(first.max(from) + a_pixel.saturating_sub(1)) + 1;
        Some((
            Rect::from_min_max(pos2(rect.left(), y(band.min)), pos2(rect.right(), y(band.max))),
            colour,
        ))
    }));
}

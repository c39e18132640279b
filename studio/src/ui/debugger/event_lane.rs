//! One entity's events as marks in a lane of the History panel.

use backtick_sim::reflect::Path;
use eframe::egui::{Align, vec2};

use super::events::Listing;
use crate::inspect::{Filter, LogEntry};
use crate::ui::{Lanes, View, theme, widgets};

const HEIGHT: f32 = 14.0;
const MARK_WIDTH: f32 = 2.0;
/// The pointer reads the events this near to it.
const REACH: f32 = 3.0;
const MAX_READ: usize = 8;

/// Asks for the events of `entity`, and draws those that are known.
pub fn show(lanes: &mut Lanes<'_>, view: &View<'_>, listing: &mut Listing, entity: &Path) {
    let filter = Filter { entity: Some(entity.clone()), ..Filter::default() };
    listing.keep_up(view, &filter, 0);
    let lane = lanes.lane("events", HEIGHT);
    let Some(log) = listing.answer().filter(|log| *log.filter() == filter) else { return };
    let scale = lane.scale;
    let between = |left: f32, right: f32| -> &[LogEntry] {
        let before = |x| log.entries.partition_point(|entry| scale.x_of(entry.tick) < x);
        &log.entries[before(left)..before(right)]
    };
    let columns = (scale.x.min as i32..scale.x.max as i32).step_by(MARK_WIDTH as usize);
    let made_from = (log.entries.as_ptr(), log.entries.len(), log.ticks());
    lane.kept_bars(
        0,
        made_from,
        &mut columns.filter_map(|x| {
            let (x, room) = (x as f32, lane.rect.shrink2(vec2(0.0, 2.0)));
            let first = between(x, x + MARK_WIDTH).first()?;
            Some((
                room.with_min_x(x).with_max_x(x + MARK_WIDTH),
                theme::series(first.kind as usize),
            ))
        }),
    );
    if log.is_full() {
        let rest = lane.rect.with_min_x(scale.x.clamp(scale.x_of(*log.ticks().end()) + 6.0));
        let text = "more in the Events panel";
        widgets::cell(&lane.painter, rest, Align::Min, text, theme::small_font(), theme::WEAK);
    }
    let Some(pointer) = lane.response.hover_pos() else { return };
    let near = between(pointer.x - REACH, pointer.x + REACH);
    let lines = near.iter().take(MAX_READ).map(|it| format!("tick {}: {}", it.tick, it.text));
    let more = (near.len() > MAX_READ).then(|| format!("and {} more", near.len() - MAX_READ));
    if !near.is_empty() {
        lane.response.on_hover_text_at_pointer(lines.chain(more).collect::<Vec<_>>().join("\n"));
    }
}

//! The timeline: lanes for markers, inputs, events and checkpoints, and those that areas add.

use backtick_sim::{EventKind, Tick};
use eframe::egui::{Align, Color32, Rangef, Rect, Stroke, Ui, Vec2, pos2};

use super::inputs::Inputs;
use crate::ui::{
    Area, Commands, Control, Icon, Lane, Lanes, TimeScale, View, lanes, theme, widgets,
};

/// The controls that fit in a player's one lane: the directions and the buttons.
const LANE_CONTROLS: usize = 9;
const CONTROL_HEIGHT: f32 = 3.0;
const LANE_HEIGHT: f32 = 14.0;
const MAX_PLAYER_LANES: usize = 4;
const MAX_TOOLTIP_LINES: usize = 12;
/// These happen all the time, so their lanes come last, and the telling ones stay in sight.
const ROUTINE_EVENTS: [EventKind; 5] =
    [EventKind::Spawn, EventKind::Despawn, EventKind::Wake, EventKind::Fire, EventKind::Impact];

pub fn show(
    ui: &mut Ui,
    inputs: &mut Inputs,
    areas: &mut [Box<dyn Area>],
    view: &View<'_>,
    commands: &mut Commands,
) {
    inputs.read(view.run());
    lanes::show(ui, "Timeline", view, commands, &mut |lanes, commands| {
        landmarks(&lanes.lane("Markers", LANE_HEIGHT + 2.0), inputs, view);
        for player in inputs.players().into_iter().take(MAX_PLAYER_LANES) {
            controls(lanes, inputs, player, view);
        }
        checkpoints(&lanes.lane("Checkpoints", LANE_HEIGHT), view);
        areas.iter_mut().for_each(|area| area.lanes(lanes, view, commands));
        events(lanes, view);
    });
}

/// Markers, and the ticks at which branches part, a value is set or content changes.
fn landmarks(lane: &Lane, inputs: &Inputs, view: &View<'_>) {
    let active = view.timeline.active();
    let mut marks: Vec<(Tick, Icon, Color32, &str)> = Vec::new();
    for branch in view.timeline.branches() {
        if branch.parent == Some(active.id) || (branch.id == active.id && branch.parent.is_some()) {
            marks.push((branch.forked_at, Icon::Branch, theme::GHOST, &branch.name));
        }
    }
    marks.extend(
        view.run()
            .swaps()
            .iter()
            .map(|&(tick, _)| (tick, Icon::Restart, theme::WARNING, "new content")),
    );
    let sets = inputs.sets().iter();
    marks.extend(sets.map(|(tick, text)| (*tick, Icon::Pencil, theme::WARNING, text.as_str())));
    for marker in view.timeline.markers() {
        let colour = if marker.branch == active.id { theme::GOOD } else { theme::WEAK };
        marks.push((marker.tick, Icon::Flag, colour, &marker.name));
    }
    marks.retain(|mark| lane.scale.ticks().contains(&mark.0));
    marks.sort_by_key(|mark| mark.0);
    if let Some(pointer) = lane.response.hover_pos() {
        let near = marks.iter().filter(|mark| (lane.scale.x_of(mark.0) - pointer.x).abs() < 9.0);
        let lines: Vec<_> = near
            .take(MAX_TOOLTIP_LINES)
            .map(|mark| format!("Tick {}: {}", mark.0, mark.3))
            .collect();
        if !lines.is_empty() {
            lane.response.clone().on_hover_text_at_pointer(lines.join("\n"));
        }
    }
    // Of those that would be drawn on top of each other, the last stands for all.
    marks.reverse();
    marks.dedup_by_key(|mark| lane.scale.x_of(mark.0) as i32 / 4);
    marks.reverse();
    for (index, &(tick, icon, colour, name)) in marks.iter().enumerate() {
        let x = lane.scale.x_of(tick);
        icon.paint(
            &lane.painter,
            Rect::from_center_size(pos2(x + 3.0, lane.rect.center().y), Vec2::splat(12.0)),
            colour,
        );
        let end =
            marks.get(index + 1).map_or(lane.rect.right(), |next| lane.scale.x_of(next.0) - 6.0);
        if end - x > 36.0 {
            let room = Rect::from_x_y_ranges(x + 12.0..=end, lane.rect.y_range());
            widgets::cell(&lane.painter, room, Align::Min, name, theme::small_font(), colour);
        }
    }
}

fn controls(lanes: &mut Lanes<'_>, inputs: &mut Inputs, player: u8, view: &View<'_>) {
    let lane =
        lanes.lane(&format!("Player {player} input"), LANE_CONTROLS as f32 * CONTROL_HEIGHT + 2.0);
    let Some(flags) = lane.is_visible().then(|| inputs.held_by(view.run(), player)).flatten()
    else {
        return;
    };
    let columns = flags.columns(lane.scale);
    for bit in 0..LANE_CONTROLS {
        let top = lane.rect.top() + 1.0 + bit as f32 * CONTROL_HEIGHT;
        columns.paint(
            &lane,
            bit,
            Rangef::new(top, top + CONTROL_HEIGHT),
            super::piano_roll::colour(bit),
        );
    }
    if let Some(tick) = lane.hovered_tick() {
        let on = Control::ALL
            .iter()
            .take(LANE_CONTROLS)
            .enumerate()
            .filter(|(bit, _)| flags.at(tick) >> bit & 1 == 1);
        let names: Vec<_> = on.map(|(_, control)| control.name()).collect();
        let names = if names.is_empty() { "nothing held".to_owned() } else { names.join(" + ") };
        lane.response.on_hover_text_at_pointer(format!("Tick {tick}: {names}"));
    }
}

fn checkpoints(lane: &Lane, view: &View<'_>) {
    let mut last_x = f32::NEG_INFINITY;
    let xs = view
        .tape
        .checkpoints(lane.scale.ticks())
        .into_iter()
        .map(|tick| lane.scale.x_of(tick).round());
    let apart = xs.filter(|&x| x > std::mem::replace(&mut last_x, x));
    let y = lane.rect.y_range().shrink(4.0);
    lane.bars(
        &mut apart
            .map(|x| (Rect::from_x_y_ranges(x..=x + 1.0, y), theme::WEAK.gamma_multiply(0.6))),
    );
}

fn events(lanes: &mut Lanes<'_>, view: &View<'_>) {
    let (mut kinds, pitch) = count_events(view, lanes.scale());
    kinds.sort_by_key(|(kind, _)| ROUTINE_EVENTS.contains(kind));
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
    for (kind, counts) in kinds {
        let lane = lanes.lane(&kind.name().replace('_', " "), LANE_HEIGHT);
        if !lane.is_visible() {
            continue;
        }
        let most = counts.iter().copied().fold(0.0, f32::max);
        let colour = theme::series(kind as usize);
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

/// For each kind of event, how many fall in each column of pixels; and how wide to draw a column.
fn count_events(view: &View<'_>, scale: TimeScale) -> (Vec<(EventKind, Vec<f32>)>, f32) {
    let width = scale.x.span() as usize + 1;
    let mut kinds: Vec<Option<(EventKind, Vec<f32>)>> = vec![None; EventKind::ALL.len()];
    for tally in view.tape.tallies(scale.ticks()) {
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
    (kinds.into_iter().flatten().collect(), (scale.tick_width() - 1.0).clamp(1.5, 8.0))
}

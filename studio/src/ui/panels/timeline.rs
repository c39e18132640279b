//! The timeline: lanes for markers, inputs, events and checkpoints, and those that areas add.

use backtick_sim::Tick;
use eframe::egui::{Align, Color32, Rangef, Rect, Ui, Vec2, pos2};

use super::cache_lanes::CacheLanes;
use super::inputs::Inputs;
use crate::ui::{Area, Commands, Control, Icon, Lane, Lanes, View, lanes, theme, widgets};

/// The controls that fit in a player's one lane: the directions and the buttons.
const LANE_CONTROLS: usize = 9;
const CONTROL_HEIGHT: f32 = 3.0;
pub(super) const LANE_HEIGHT: f32 = 14.0;
const MAX_PLAYER_LANES: usize = 4;
const MAX_TOOLTIP_LINES: usize = 12;

pub fn show(
    ui: &mut Ui,
    inputs: &mut Inputs,
    cached: &mut CacheLanes,
    areas: &mut [Box<dyn Area>],
    view: &View<'_>,
    commands: &mut Commands,
) {
    inputs.read(view.run());
    cached.read(view);
    lanes::show(ui, "Timeline", view, commands, &mut |lanes, commands| {
        landmarks(&lanes.lane("Markers", LANE_HEIGHT + 2.0), inputs, view);
        for player in inputs.players().into_iter().take(MAX_PLAYER_LANES) {
            controls(lanes, inputs, player, view);
        }
        cached.checkpoints(&lanes.lane("Checkpoints", LANE_HEIGHT));
        areas.iter_mut().for_each(|area| area.lanes(lanes, view, commands));
        cached.events(lanes);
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

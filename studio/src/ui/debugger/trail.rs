//! The path of the selected entity, drawn over the viewport.

use backtick_sim::reflect::Path;
use backtick_sim::{Tick, Vec2};
use eframe::egui::Pos2;

use crate::inspect::History;
use crate::ui::{Canvas, View, theme};

/// How far the trail reaches to either side of the present.
const REACH_TICKS: Tick = 900;
/// A longer move in one tick is a teleport, which breaks the line.
const LONGEST_STEP_PX: i32 = 64;

/// What the trail of `entity` is drawn from: its x and y, and the level that those are in.
pub fn paths(entity: &Path) -> [Path; 3] {
    let position = entity.field("position");
    [position.field("x"), position.field("y"), Path::root().field("level").field("name")]
}

/// The past is bright and the future faint.
pub fn show(canvas: &Canvas, view: &View<'_>, [x, y]: [&History; 2], level: Option<&History>) {
    let now = view.simulation.tick();
    // An entity that is gone, or yet to come, shows the nearest part of its life.
    let first = x
        .changes
        .iter()
        .find(|change| change.value.as_fx().is_some())
        .map_or(0, |change| change.tick);
    let last = x
        .changes
        .last()
        .filter(|change| change.value.as_fx().is_none())
        .map_or(view.last_tick(), |gone| gone.tick);
    let middle = now.min(last).max(first);
    let place = |tick| {
        let is_here = level.is_none_or(|level| level.at(tick) == level.at(now));
        Some(Vec2 { x: x.at(tick).as_fx()?, y: y.at(tick).as_fx()? }).filter(|_| is_here)
    };
    let past = middle.saturating_sub(REACH_TICKS)..=now.min(last);
    let future = now.max(first)..=(middle + REACH_TICKS).min(last);
    for (ticks, colour) in [(future, theme::ACCENT.gamma_multiply(0.4)), (past, theme::ACCENT)] {
        let (mut line, mut before): (Vec<Pos2>, Option<Vec2>) = (Vec::new(), None);
        for here in ticks.map(place).chain([None]) {
            let is_step = |(a, b): (Vec2, Vec2)| {
                (a.x - b.x).abs().max((a.y - b.y).abs()).floor() <= LONGEST_STEP_PX
            };
            if !before.zip(here).is_some_and(is_step) && !line.is_empty() {
                canvas.trail(std::mem::take(&mut line), colour);
            }
            let point = here.map(|here| canvas.point(here));
            line.extend(
                point.filter(|point| line.last().is_none_or(|last| last.distance(*point) >= 2.0)),
            );
            before = here;
        }
    }
}

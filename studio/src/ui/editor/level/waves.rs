//! The time strip: when each enemy of each wave comes. Dragging a group changes its delay.

use backtick_sim::definitions::{Wave, WaveGroup};
use backtick_sim::schema::{Detail, Field};
use backtick_sim::{Fx, Value};
use eframe::egui::{
    Align, Align2, CursorIcon, Rangef, Rect, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, pos2,
    vec2,
};

use super::{LevelEditor, gizmos};
use crate::project::edit::level::Kind;
use crate::project::edit::preview::{Cue, wave_cue};
use crate::project::edit::{Step, join, path_text};
use crate::ui::editor::{Bench, Tool};
use crate::ui::{theme, widgets};

const NAMES_WIDTH: f32 = 210.0;
const LANE_HEIGHT: f32 = 15.0;
const MAX_DOTS: u32 = 200;

/// Seconds along the strip.
#[derive(Clone, Copy)]
struct Axis {
    across: Rangef,
    seconds: f32,
}

impl Axis {
    fn x(self, seconds: f32) -> f32 {
        self.across.min + seconds / self.seconds * self.across.span()
    }
}

fn last_arrival(group: &WaveGroup) -> f32 {
    group.delay.to_f32() + group.interval.to_f32() * group.count.saturating_sub(1) as f32
}

impl LevelEditor {
    /// When a wave starts, if that is known: by the clock, or as it did in the run. And when the run cleared it.
    fn wave_times(&self, wave: &Wave) -> (Option<f32>, Option<f32>) {
        let seen = self.previews.journey().waves.iter().find(|(name, ..)| *name == wave.id.name());
        (
            wave.time.or(seen.map(|(_, start, _)| *start)).map(Fx::to_f32),
            seen.and_then(|(.., cleared)| *cleared).map(Fx::to_f32),
        )
    }

    pub fn waves(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let waves = &self.file.level.waves;
        if waves.is_empty() {
            return widgets::empty(
                ui,
                "No waves",
                "Under Markers, choose Wave, and click where its enemies should come.",
            );
        }
        let end = |wave: &Wave| {
            let (start, cleared) = self.wave_times(wave);
            wave.groups
                .iter()
                .map(|group| start.unwrap_or(0.0) + last_arrival(group))
                .fold(cleared.unwrap_or(0.0), f32::max)
        };
        // The scale holds still under a drag.
        let (id, fitted) = (
            ui.scope_id().with("seconds"),
            (waves.iter().map(end).fold(4.0, f32::max) * 1.15).ceil(),
        );
        let seconds = ui
            .data(|data| data.get_temp(id))
            .filter(|_| ui.ctx().dragged_id().is_some())
            .unwrap_or(fitted);
        ui.data_mut(|data| data.insert_temp(id, seconds));
        let (ruler, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
        let axis =
            Axis { across: Rangef::new(ruler.left() + NAMES_WIDTH, ruler.right() - 14.0), seconds };
        let step = [1, 2, 5, 10, 15, 30, 60, 300, 1800, 21_600]
            .into_iter()
            .find(|step| seconds / (*step as f32) < 13.0)
            .unwrap_or(1 << 30);
        let marks = Vec::from_iter((0..=seconds as usize).step_by(step));
        for &second in &marks {
            ui.painter().text(
                pos2(axis.x(second as f32), ruler.top()),
                Align2::CENTER_TOP,
                format!("{second} s"),
                theme::small_font(),
                theme::WEAK,
            );
        }
        let mut wanted = None;
        ScrollArea::vertical().id_salt("waves").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, wave) in waves.iter().enumerate() {
                let height = (wave.groups.len() as f32 * LANE_HEIGHT + 4.0).max(theme::ROW_HEIGHT);
                let (row, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
                ui.painter().rect_filled(row, 3.0, theme::STRIPE);
                marks.iter().for_each(|&second| {
                    _ = ui.painter().vline(
                        axis.x(second as f32),
                        row.y_range(),
                        Stroke::new(1.0, theme::LINE),
                    )
                });
                wanted = self.wave_row(ui, row, axis, (index, wave), bench).or(wanted.take());
            }
        });
        if let Some(path) = wanted {
            self.take_tool(Tool::Select);
            let place = self
                .markers
                .iter()
                .find(|marker| marker.path == path)
                .map(|marker| marker.anchor());
            place.into_iter().for_each(|place| self.look_at(place));
            self.selected = vec![path];
        }
    }

    /// Returns the group that was clicked.
    fn wave_row(
        &self,
        ui: &mut Ui,
        row: Rect,
        axis: Axis,
        (index, wave): (usize, &Wave),
        bench: &mut Bench<'_>,
    ) -> Option<Vec<Step>> {
        let (start, cleared) = self.wave_times(wave);
        let (cue, colour) = match wave_cue(&self.file.level, wave) {
            Cue::Time(seconds) => (format!("at {seconds} s"), theme::WEAK),
            Cue::Event(words) => (words, theme::WEAK),
            Cue::Nothing => ("nothing starts it".to_owned(), theme::WARNING),
        };
        let names = Rect::from_min_size(
            row.min + vec2(6.0, 0.0),
            vec2(NAMES_WIDTH - 18.0, theme::ROW_HEIGHT),
        );
        let named = widgets::cell(
            ui.painter(),
            names,
            Align::Min,
            wave.id.as_str(),
            theme::body_font(),
            theme::TEXT,
        );
        widgets::cell(
            ui.painter(),
            names.with_min_x(named.right() + 6.0),
            Align::Max,
            &cue,
            theme::small_font(),
            colour,
        );
        if let Some((start, cleared)) = start.zip(cleared) {
            ui.painter().rect_filled(
                Rect::from_x_y_ranges(axis.x(start)..=axis.x(cleared), row.y_range()),
                2.0,
                theme::GOOD.gamma_multiply(0.12),
            );
        }
        let path = ["waves".into(), index.into()];
        if let Some(start) = start {
            ui.painter().vline(axis.x(start), row.y_range(), Stroke::new(2.0, theme::NOW));
        }
        let mut clicked = None;
        for (at, group) in wave.groups.iter().enumerate() {
            let (path, y) = (
                join(&join(&path, "groups"), at),
                row.top() + 2.0 + (at as f32 + 0.5) * LANE_HEIGHT,
            );
            let x = |seconds: f32| axis.x(start.unwrap_or(0.0) + seconds);
            let bar =
                Rect::from_x_y_ranges(x(group.delay.to_f32())..=x(last_arrival(group)), y..=y)
                    .expand(6.0);
            let own = if self.selected.contains(&path) {
                theme::STRONG
            } else {
                gizmos::colour(Kind::Wave)
            };
            let own = own.gamma_multiply(if start.is_some() { 1.0 } else { 0.6 });
            ui.painter().rect_filled(bar, 6.0, own.gamma_multiply(0.2));
            for number in (0..group.count).step_by((group.count / MAX_DOTS + 1) as usize) {
                ui.painter().circle_filled(
                    pos2(x(group.delay.to_f32() + group.interval.to_f32() * number as f32), y),
                    3.0,
                    own,
                );
            }
            let text = format!("{} × {}", group.count, group.enemy.or(&group.squad));
            let (beside, anchor) = if bar.right() + 90.0 < row.right() {
                (bar.right() + 4.0, Align2::LEFT_CENTER)
            } else {
                (bar.left() - 4.0, Align2::RIGHT_CENTER)
            };
            ui.painter().text(pos2(beside, y), anchor, &text, theme::small_font(), theme::WEAK);
            let origin = if start.is_some() {
                ""
            } else {
                "\nIt is drawn from its cue. Play the level to see when that comes."
            };
            let hint = format!(
                "{text}, {} s after the wave starts. Drag to change that.{origin}",
                group.delay
            );
            if self.drag_delay(ui, bar, axis, (&path, group.delay), &hint, bench) {
                clicked = Some(path);
            }
        }
        clicked
    }

    /// Returns whether the bar was clicked.
    fn drag_delay(
        &self,
        ui: &Ui,
        bar: Rect,
        axis: Axis,
        (path, delay): (&[Step], Fx),
        hint: &str,
        bench: &mut Bench<'_>,
    ) -> bool {
        let name = path_text(path);
        let response = ui.interact(bar, ui.scope_id().with(&name), Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Timing of {name}")));
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(response.id, delay.to_f32()));
        }
        if let Some((moved, before)) =
            response.total_drag_delta().zip(ui.data(|data| data.get_temp::<f32>(response.id)))
        {
            let tenths =
                ((before + moved.x / axis.across.span() * axis.seconds) * 10.0).round().max(0.0);
            let new = Fx::from_f64(f64::from(tenths) / 10.0);
            if new != delay {
                let value =
                    if new == Fx::ZERO { Value::Null } else { new.write(Detail::Everything) };
                bench.change("Change a wave's timing", self.set(join(path, "delay"), value));
            }
        }
        response.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text(hint).clicked()
    }
}

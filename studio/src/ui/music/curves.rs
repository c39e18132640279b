//! How loud each track is over time: in the lane, and enlarged around the playhead.

use backtick_player::audio::{Play, Score};
use backtick_sim::state::MusicRequest;
use eframe::egui::{
    Align, Align2, Color32, Mesh, Painter, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2,
    vec2,
};

use super::{colour, lists, seconds};
use crate::ui::lanes::Lane;
use crate::ui::{View, theme, widgets};

/// On each side of the playhead.
const SHOWN_SECONDS: f64 = 4.0;
const SAMPLE_WIDTH: f32 = 2.0;
/// How near the pointer must be to a request's mark.
const HOVER_WIDTH: f32 = 5.0;

/// A rectangle across which time runs, in seconds of the run.
struct Chart<'a> {
    painter: &'a Painter,
    rect: Rect,
    first: f64,
    span: f64,
    /// Nothing is drawn beyond this.
    end: f64,
}

pub(super) fn lane(lane: Lane, view: &View<'_>, score: &Score, requests: &[MusicRequest]) {
    let rate = f64::from(view.simulation.tick_rate());
    let (first, span, end) =
        (lane.scale.first / rate, lane.scale.span / rate, f64::from(view.last_tick()) / rate);
    let chart =
        Chart { painter: &lane.painter, rect: lane.rect.shrink2(vec2(0.0, 1.0)), first, span, end };
    score.plays.iter().for_each(|play| chart.play(play, colour(view, &play.track)));
    for request in requests {
        lane.painter.vline(
            lane.scale.x_of(request.tick),
            lane.rect.y_range(),
            Stroke::new(1.0, theme::WEAK),
        );
    }
    let pointer = lane.response.hover_pos();
    let is_near = |request: &&MusicRequest| {
        pointer
            .is_some_and(|pointer| (lane.scale.x_of(request.tick) - pointer.x).abs() <= HOVER_WIDTH)
    };
    let near: Vec<_> = requests
        .iter()
        .filter(is_near)
        .take(8)
        .map(|request| lists::describe(view, request))
        .collect();
    if !near.is_empty() {
        lane.response.on_hover_text_at_pointer(near.join("\n"));
    }
}

pub(super) fn around_playhead(ui: &mut Ui, view: &View<'_>, score: &Score) {
    widgets::section(ui, "FADES");
    // The requests take the rest of the column.
    let size = (ui.available_size() * vec2(1.0, 0.4)).max(vec2(40.0, 56.0));
    let (response, painter) = ui.allocate_painter(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Fade curves"));
    painter.rect_filled(response.rect, 3.0, theme::WELL);
    let rect =
        Rect::from_min_max(response.rect.min + vec2(0.0, 8.0), response.rect.max - vec2(0.0, 16.0));
    let (now, font) = (seconds(view), theme::small_font());
    let chart = Chart {
        painter: &painter,
        rect,
        first: now - SHOWN_SECONDS,
        span: 2.0 * SHOWN_SECONDS,
        end: f64::INFINITY,
    };
    for (offset, label) in [(-3.0, "-3 s"), (0.0, "now"), (3.0, "+3 s")] {
        painter.text(
            pos2(chart.x(now + offset), rect.bottom() + 2.0),
            Align2::CENTER_TOP,
            label,
            font.clone(),
            theme::WEAK,
        );
    }
    for play in &score.plays {
        let colour = colour(view, &play.track);
        chart.play(play, colour);
        for layer in play.layers.values() {
            let line = chart.trace(play, &|time| play.gain(time) * layer.gain(time));
            painter.extend(Shape::dashed_line(&line, Stroke::new(1.0, colour), 3.0, 3.0));
        }
    }
    painter.vline(rect.center().x, rect.y_range(), Stroke::new(1.0, theme::NOW));
}

impl Chart<'_> {
    fn x(&self, time: f64) -> f32 {
        self.rect.left() + ((time - self.first) / self.span) as f32 * self.rect.width()
    }

    /// The line of `gain` while `play` sounds and is in sight.
    fn trace(&self, play: &Play, gain: &dyn Fn(f64) -> f64) -> Vec<eframe::egui::Pos2> {
        let (from, to) = (
            play.start.max(self.first),
            (play.end() - 1e-6).min(self.first + self.span).min(self.end),
        );
        if from >= to {
            return Vec::new();
        }
        let steps = ((self.x(to) - self.x(from)) / SAMPLE_WIDTH).ceil().max(1.0) as u32;
        let times = (0..=steps).map(|step| from + (to - from) * f64::from(step) / f64::from(steps));
        times
            .map(|time| {
                pos2(self.x(time), self.rect.bottom() - self.rect.height() * gain(time) as f32)
            })
            .collect()
    }

    fn play(&self, play: &Play, colour: Color32) {
        let line = self.trace(play, &|time| play.gain(time));
        let Some((first, last)) = line.first().copied().zip(line.last().copied()) else { return };
        let mut area = Mesh::default();
        for (index, point) in (0..).zip(&line) {
            area.colored_vertex(*point, colour.gamma_multiply(0.3));
            area.colored_vertex(pos2(point.x, self.rect.bottom()), colour.gamma_multiply(0.3));
            if index > 0 {
                area.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
                area.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
            }
        }
        self.painter.add(Shape::mesh(area));
        let loud = line.iter().find(|point| point.y < self.rect.top() + 2.0).unwrap_or(&first).x;
        self.painter.line(line, Stroke::new(1.0, colour));
        let label = Rect::from_x_y_ranges(
            loud + 4.0..=last.x - 2.0,
            self.rect.top()..=self.rect.top() + 18.0,
        );
        if label.width() > 24.0 {
            widgets::cell(
                self.painter,
                label,
                Align::Min,
                &play.track,
                theme::small_font(),
                theme::STRONG,
            );
        }
    }
}

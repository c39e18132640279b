//! Labelled lanes under a ruler, on the shared time axis. Dragging in them moves the playhead.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use backtick_sim::Tick;
use eframe::egui::{
    Align, Align2, Color32, Mesh, Painter, PointerButton, Rangef, Rect, Response, Role, ScrollArea,
    Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::command::{Commands, Transport};
use super::{TimeScale, View, theme, widgets};

/// The width of the column of labels, the same in every panel so that their ticks line up.
const LABEL_WIDTH: f32 = 104.0;
const RULER_HEIGHT: f32 = 20.0;
/// Room on the right for the scroll bar.
const GUTTER: f32 = 10.0;

/// A stack of lanes that is being filled.
pub struct Lanes<'a> {
    ui: &'a mut Ui,
    view: &'a View<'a>,
    scale: TimeScale,
    scrubbed_to: Option<Tick>,
}

/// One lane, ready to be painted.
pub struct Lane {
    /// Where time is drawn; the label is to its left.
    pub rect: Rect,
    /// Clipped to `rect`.
    pub painter: Painter,
    pub response: Response,
    pub scale: TimeScale,
}

/// Fills the rest of `ui` with a ruler called `name`, the lanes that `add` makes, and the playhead.
pub fn show(
    ui: &mut Ui,
    name: &str,
    view: &View<'_>,
    commands: &mut Commands,
    add: &mut dyn FnMut(&mut Lanes<'_>, &mut Commands),
) {
    let area = ui.available_rect_before_wrap();
    let left = area.left() + LABEL_WIDTH;
    let x = Rangef::new(left, (area.right() - GUTTER).max(left + 1.0));
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut scrubbed_to = ruler(ui, name, x, view);
    let scale = view.axis.scale(x);
    ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0).show(
        ui,
        |ui| {
            let mut lanes = Lanes { ui, view, scale, scrubbed_to: None };
            add(&mut lanes, commands);
            scrubbed_to = scrubbed_to.or(lanes.scrubbed_to);
        },
    );
    playhead(ui, area, scale, scrubbed_to.unwrap_or(view.playhead()));
    if let Some(tick) = scrubbed_to.filter(|&tick| tick != view.playhead() || view.is_playing()) {
        commands.push(Transport::Seek(tick));
    }
}

impl Lanes<'_> {
    pub fn scale(&self) -> TimeScale {
        self.scale
    }

    /// The height that is left before the lanes start to scroll.
    pub fn available_height(&self) -> f32 {
        self.ui.available_height()
    }

    /// The `Ui` that the lanes are in, for a row of widgets between two of them.
    pub fn ui(&mut self) -> &mut Ui {
        self.ui
    }

    /// Adds a lane in which a click or a drag seeks.
    pub fn lane(&mut self, label: &str, height: f32) -> Lane {
        let lane = self.editable_lane(label, height);
        self.scrubbed_to = self.scrubbed_to.or(scrub(&lane.response, self.scale));
        lane
    }

    /// Adds a lane whose clicks and drags are the caller's.
    pub fn editable_lane(&mut self, label: &str, height: f32) -> Lane {
        let (id, row) = self.ui.allocate_space(vec2(self.ui.available_width(), height));
        let rect = Rect::from_x_y_ranges(self.scale.x, row.y_range());
        let response = self.ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{label} lane")));
        self.view.axis.navigate(&response, self.scale.x, false);
        let label_size = vec2(LABEL_WIDTH - 8.0, height.min(theme::ROW_HEIGHT));
        let label_rect = Rect::from_min_size(row.min, label_size);
        widgets::cell(
            self.ui.painter(),
            label_rect,
            Align::Max,
            label,
            theme::small_font(),
            theme::WEAK,
        );
        let painter = self.ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, theme::BAR);
        let end = self.scale.x.clamp(self.scale.x_of(self.scale.last_tick));
        painter.rect_filled(rect.with_max_x(end), 0.0, theme::WELL);
        Lane { rect, painter, response, scale: self.scale }
    }
}

impl Lane {
    /// Whether the lane is scrolled into sight, and so worth computing.
    pub fn is_visible(&self) -> bool {
        self.painter.clip_rect().is_positive()
    }

    /// The tick under the pointer.
    pub fn hovered_tick(&self) -> Option<Tick> {
        self.response.hover_pos().map(|pointer| self.scale.tick_at(pointer.x))
    }

    /// The part of the lane from `first` to `last` inclusive, at least a pixel wide.
    pub fn span_rect(&self, first: Tick, last: Tick) -> Rect {
        let half = self.scale.tick_width() / 2.0;
        let bounds = self.scale.x.expand(4.0);
        let left = bounds.clamp(self.scale.x_of(first) - half);
        let right = bounds.clamp(self.scale.x_of(last) + half).max(left + 1.0);
        Rect::from_x_y_ranges(left..=right, self.rect.y_range())
    }

    /// A labelled block from `first` to `last` inclusive.
    pub fn span(&self, first: Tick, last: Tick, colour: Color32, label: &str) {
        let rect = self.span_rect(first, last).shrink2(vec2(0.0, 1.0));
        self.painter.rect_filled(rect, 2.0, colour.gamma_multiply(0.55));
        let room = rect.intersect(self.rect).shrink2(vec2(4.0, 0.0));
        if room.width() > 20.0 && !label.is_empty() {
            widgets::cell(
                &self.painter,
                room,
                Align::Min,
                label,
                theme::small_font(),
                theme::STRONG,
            );
        }
    }

    /// Many plain rectangles as one mesh, which costs far less than a shape for each.
    pub fn bars(&self, bars: &mut dyn Iterator<Item = (Rect, Color32)>) {
        self.painter.add(Shape::mesh(self.mesh(bars)));
    }

    /// Like [`Lane::bars`], for those that are costly to work out. They are not asked for again
    /// until the lane's place or scale changes, or `made_from`. One lane keeps one for each `slot`.
    pub fn kept_bars(
        &self,
        slot: usize,
        made_from: impl Hash,
        bars: &mut dyn Iterator<Item = (Rect, Color32)>,
    ) {
        let (Rect { min, max }, TimeScale { first, span, last_tick, .. }) = (self.rect, self.scale);
        let place = [min.x, min.y, max.x, max.y, self.scale.x_of(last_tick).round()];
        let mut hasher = DefaultHasher::new();
        (made_from, place.map(f32::to_bits), [first, span].map(f64::to_bits)).hash(&mut hasher);
        let (ctx, id, key) = (self.painter.ctx(), self.response.id.with(slot), hasher.finish());
        let kept = ctx.data(|data| data.get_temp::<(u64, Arc<Mesh>)>(id));
        let mesh =
            kept.filter(|(kept, _)| *kept == key).map_or_else(|| self.mesh(bars).into(), |it| it.1);
        ctx.data_mut(|data| data.insert_temp(id, (key, mesh.clone())));
        self.painter.add(Shape::Mesh(mesh));
    }

    fn mesh(&self, bars: &mut dyn Iterator<Item = (Rect, Color32)>) -> Mesh {
        let (mut mesh, columns) = (Mesh::default(), self.rect.width() as usize);
        mesh.reserve_vertices(4 * columns);
        mesh.reserve_triangles(2 * columns);
        bars.for_each(|(rect, colour)| mesh.add_colored_rect(rect, colour));
        mesh
    }
}

fn scrub(response: &Response, scale: TimeScale) -> Option<Tick> {
    let held = response.is_pointer_button_down_on()
        && response.ctx.input(|input| input.pointer.primary_down());
    let released = response.clicked() || response.drag_stopped_by(PointerButton::Primary);
    let pointer = response.interact_pointer_pos().filter(|_| held || released)?;
    Some(scale.tick_at(scale.x.clamp(pointer.x)))
}

fn ruler(ui: &mut Ui, name: &str, x: Rangef, view: &View<'_>) -> Option<Tick> {
    let (id, row) = ui.allocate_space(vec2(ui.available_width(), RULER_HEIGHT));
    let rect = Rect::from_x_y_ranges(x, row.y_range());
    let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| {
        WidgetInfo::slider(true, f64::from(view.playhead()), format!("{name} ruler"))
    });
    view.axis.navigate(&response, x, true);
    let mut corner = widgets::over(ui, row.with_max_x(x.min - 6.0), Align::Max);
    if view.axis.is_zoomed() && corner.small_button("Whole run").clicked() {
        view.axis.show_all();
    }
    let scale = view.axis.scale(x);
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, theme::STRIPE);
    let (major, minor) = (scale.round_step(64.0), scale.round_step(7.0));
    let marks = |step: Tick| {
        (scale.first as Tick / step * step..=(scale.first + scale.span) as Tick)
            .step_by(step as usize)
    };
    for tick in marks(minor) {
        painter.vline(
            scale.x_of(tick),
            rect.bottom() - 3.0..=rect.bottom(),
            Stroke::new(1.0, theme::HOVER),
        );
    }
    for tick in marks(major) {
        let at = scale.x_of(tick);
        painter.vline(at, rect.top() + 4.0..=rect.bottom(), Stroke::new(1.0, theme::HOVER));
        if at + 8.0 + 6.5 * tick.to_string().len() as f32 <= x.max {
            painter.text(
                pos2(at + 4.0, rect.top() + 2.0),
                Align2::LEFT_TOP,
                tick,
                theme::small_font(),
                theme::WEAK,
            );
        }
    }
    if let Some(pointer) = response.hover_pos() {
        let tick = scale.tick_at(pointer.x);
        let clock = widgets::clock_text(tick, view.simulation.tick_rate());
        response.clone().on_hover_text_at_pointer(format!("Tick {tick}, at {clock}"));
    }
    scrub(&response, scale)
}

fn playhead(ui: &Ui, area: Rect, scale: TimeScale, tick: Tick) {
    let x = scale.x_of(tick);
    if scale.x.expand(0.5).contains(x) {
        let top = area.top() + RULER_HEIGHT - 8.0;
        ui.painter().vline(x, top..=area.bottom(), Stroke::new(1.0, theme::NOW));
        let head = vec![pos2(x - 5.0, top), pos2(x + 5.0, top), pos2(x, top + 8.0)];
        ui.painter().add(Shape::convex_polygon(head, theme::NOW, Stroke::NONE));
    }
}

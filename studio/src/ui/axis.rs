//! The stretch of time on show, which every lane and plot shares so that they line up.

use std::cell::Cell;
use std::ops::RangeInclusive;

use backtick_sim::Tick;
use eframe::egui::{PointerButton, Rangef, Response};

/// The narrowest stretch on show, and the least that a short run is shown as.
const MIN_SPAN_TICKS: f64 = 16.0;
const SHORT_RUN_TICKS: f64 = 600.0;

/// The zoom and scroll of time. Panels change it directly, as they would their own scroll.
#[derive(Debug, Default)]
pub struct TimeAxis {
    /// The first tick and the span, or nothing to show the whole run.
    zoom: Cell<Option<(f64, f64)>>,
    first_tick: Cell<Tick>,
    last_tick: Cell<Tick>,
    playhead: Cell<Tick>,
}

impl TimeAxis {
    /// Keeps a moving playhead in sight. A still one may be scrolled away from.
    pub fn follow(&self, playhead: Tick, run: RangeInclusive<Tick>) {
        self.first_tick.set(*run.start());
        self.last_tick.set(*run.end());
        let moved = self.playhead.replace(playhead) != playhead;
        let (first, span) = self.window();
        let tick = f64::from(playhead);
        if moved && self.is_zoomed() && !(first..=first + span).contains(&tick) {
            let lead = if tick < first { 0.9 } else { 0.1 };
            self.show(tick - span * lead, span);
        }
    }

    /// The first tick on show and the number of ticks, which need not be whole.
    pub fn window(&self) -> (f64, f64) {
        self.zoom.get().unwrap_or((self.first_tick.get().into(), self.whole_span()))
    }

    /// Shows `span` ticks from `first`, as far as the run allows.
    pub fn show(&self, first: f64, span: f64) {
        let (whole, span) = (self.whole_span(), span.max(MIN_SPAN_TICKS));
        let start = f64::from(self.first_tick.get());
        self.zoom
            .set((span < whole).then(|| (first.clamp(start, start + whole - span * 0.5), span)));
    }

    pub fn show_all(&self) {
        self.zoom.set(None);
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom.get().is_some()
    }

    /// Magnifies by `factor`, keeping `tick` where it is on screen.
    pub fn zoom_about(&self, tick: f64, factor: f64) {
        let (first, span) = self.window();
        let new_span = (span / factor).max(MIN_SPAN_TICKS);
        self.show(tick - (tick - first) * new_span / span, new_span);
    }

    /// The axis laid across the screen columns `x`.
    pub fn scale(&self, x: Rangef) -> TimeScale {
        let (first, span) = self.window();
        TimeScale { x, first, span, last_tick: self.last_tick.get() }
    }

    /// Zooms by the wheel, and pans by a sideways scroll or a drag with the other buttons.
    /// With `wheel_zooms` off, the plain wheel is left to a scroll area and zooming needs Ctrl.
    pub fn navigate(&self, response: &Response, x: Rangef, wheel_zooms: bool) {
        let scale = self.scale(x);
        let mut pan_px = 0.0;
        if response.dragged_by(PointerButton::Middle)
            || response.dragged_by(PointerButton::Secondary)
        {
            pan_px += response.drag_delta().x;
        }
        if let Some(pointer) = response.hover_pos() {
            let (scroll, pinch) =
                response.ctx.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            pan_px += scroll.x;
            let factor = pinch * if wheel_zooms { (scroll.y / 200.0).exp() } else { 1.0 };
            if factor != 1.0 {
                self.zoom_about(scale.time_at(pointer.x), f64::from(factor));
            }
        }
        if pan_px != 0.0 {
            let (first, span) = self.window();
            self.show(first - f64::from(pan_px / scale.tick_width()), span);
        }
    }

    fn whole_span(&self) -> f64 {
        // It grows by less than a pixel at a time, but not on every tick of a long recording,
        // which would have every lane worked out again.
        let ticks = self.last_tick.get() - self.first_tick.get();
        let ticks = ticks.next_multiple_of((ticks / 2048).next_power_of_two());
        (f64::from(ticks) * 1.02).max(SHORT_RUN_TICKS)
    }
}

/// Converts between ticks and screen columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeScale {
    pub x: Rangef,
    pub first: f64,
    pub span: f64,
    pub last_tick: Tick,
}

impl TimeScale {
    pub fn x_of(&self, tick: Tick) -> f32 {
        self.x.min + ((f64::from(tick) - self.first) / self.span) as f32 * self.x.span()
    }

    pub fn time_at(&self, x: f32) -> f64 {
        self.first + f64::from((x - self.x.min) / self.x.span().max(1.0)) * self.span
    }

    /// The tick of the run that is nearest to `x`.
    pub fn tick_at(&self, x: f32) -> Tick {
        (self.time_at(x).round() as Tick).min(self.last_tick)
    }

    pub fn tick_width(&self) -> f32 {
        self.x.span().max(1.0) / self.span as f32
    }

    /// The ticks of the run that are on show.
    pub fn ticks(&self) -> RangeInclusive<Tick> {
        let end = ((self.first + self.span).ceil() as Tick).min(self.last_tick);
        (self.first as Tick).min(end)..=end
    }

    /// The smallest round number of ticks that is at least `width` wide on screen.
    pub fn round_step(&self, width: f32) -> Tick {
        let least = (width / self.tick_width()) as Tick;
        let steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
        steps.into_iter().find(|&step| step > least).unwrap_or(1_000_000_000)
    }
}

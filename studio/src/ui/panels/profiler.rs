//! The profiler: the time of each phase and script over the run, and the snapshot bytes a tick.

use std::collections::BTreeSet;

use backtick_sim::Phase;
use eframe::egui::{Align, Button, Color32, Label, Rect, RichText, Shape, Ui, vec2};

use crate::inspect::profile::{self, Sample};
use crate::timeline::Error;
use crate::ui::command::{Commands, Notice};
use crate::ui::{Job, Lane, Lanes, View, lanes, theme, widgets};

const STEP_HEIGHT: f32 = 56.0;
const LANE_HEIGHT: f32 = 16.0;

#[derive(Default)]
pub struct Profiler {
    job: Job<Result<Vec<Sample>, Error>>,
    samples: Vec<Sample>,
    /// The last tick that was asked for, and its prefix.
    measured: Option<(u32, u64)>,
}

impl Profiler {
    pub fn update(&mut self, commands: &mut Commands) {
        match self.job.take() {
            Some(Ok(samples)) => self.samples = samples,
            Some(Err(error)) => {
                commands.push(Notice::Failed(format!("The run could not be profiled: {error}")))
            }
            None => {}
        }
    }

    /// Measures the stretch of time on show.
    pub fn start(&mut self, view: &View<'_>) {
        let (tape, ticks) = (view.tape.clone(), view.axis.scale((0.0..=1.0).into()).ticks());
        (self.measured, self.samples) =
            (Some((*ticks.end(), view.run().prefix(*ticks.end()))), Vec::new());
        self.job.start(view.jobs, "Profiling", move |worker| {
            profile::measure(&tape, ticks, &worker.progress, &mut |samples| {
                worker.publish(Ok(samples.to_vec()))
            })
        });
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        if self.measured.is_some_and(|(tick, prefix)| {
            tick > view.last_tick() || view.run().prefix(tick) != prefix
        }) {
            *self = Self::default();
        }
        ui.horizontal(|ui| self.tools(ui, view, commands));
        if self.samples.is_empty() {
            return widgets::empty(
                ui,
                "Nothing is measured yet",
                "Profile the run to see what each phase and script costs.",
            );
        }
        lanes::show(ui, "Profiler", view, commands, &mut |lanes, _| {
            self.steps(&lanes.lane("step", STEP_HEIGHT));
            self.series(lanes, "snapshot", "bytes", theme::WEAK, &|sample| sample.snapshot_bytes);
            for (index, phase) in Phase::ALL.iter().enumerate() {
                self.series(lanes, phase.name(), "µs", theme::series(index), &|sample| {
                    sample.phase_us[index]
                });
            }
            let files: BTreeSet<&String> =
                self.samples.iter().flat_map(|sample| sample.script_us.keys()).collect();
            for file in files {
                let name = file.strip_prefix("scripts/").unwrap_or(file);
                self.series(lanes, name, "µs", theme::GHOST, &|sample| {
                    sample.script_us.get(file).copied().unwrap_or(0.0)
                });
            }
        });
    }

    fn tools(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        let label = if view.axis.is_zoomed() { "Profile this stretch" } else { "Profile the run" };
        if ui.add_enabled(!view.session.is_unplayed(), Button::new(label)).clicked() {
            self.start(view);
        }
        self.job.show_progress(ui);
        if let Some((tick, worst_us)) =
            self.samples.iter().map(|sample| sample.slowest).max_by(|a, b| a.1.total_cmp(&b.1))
        {
            let mean_us = self.mean(&total_us);
            let share = mean_us * view.simulation.tick_rate() as f32 / 1e4;
            ui.add(Label::new(format!("A step takes {mean_us:.1} µs, {share:.2}% of a tick. The slowest took {worst_us:.0} µs:")).truncate());
            widgets::tick_link(ui, tick, commands);
        }
    }

    /// The phases, stacked.
    fn steps(&self, lane: &Lane) {
        let most = self.samples.iter().map(total_us).fold(f32::MIN_POSITIVE, f32::max);
        let unit = (lane.rect.height() - 2.0) / most;
        lane.bars(&mut self.visible(lane).flat_map(|(sample, rect)| {
            let mut bottom = rect.bottom();
            sample.phase_us.iter().enumerate().filter_map(move |(index, time_us)| {
                let part = rect.with_max_y(bottom).with_min_y(bottom - time_us * unit);
                bottom = part.top();
                (part.height() > 0.1).then(|| (part, theme::series(index)))
            })
        }));
        caption(lane, &format!("up to {most:.0} µs"));
        if let Some(sample) = self.hovered(lane) {
            lane.response.clone().on_hover_ui_at_pointer(|ui| {
                ui.label(format!(
                    "Ticks {} to {}: {:.1} µs each",
                    sample.first,
                    sample.last,
                    total_us(sample)
                ));
                for (index, phase) in Phase::ALL.iter().enumerate() {
                    ui.label(
                        RichText::new(format!(
                            "{:<12}{:>8.1}",
                            phase.name(),
                            sample.phase_us[index]
                        ))
                        .monospace()
                        .color(theme::series(index)),
                    );
                }
            });
        }
    }

    fn series(
        &self,
        lanes: &mut Lanes<'_>,
        name: &str,
        unit: &str,
        colour: Color32,
        value: &dyn Fn(&Sample) -> f32,
    ) {
        let lane = lanes.lane(name, LANE_HEIGHT);
        if lane.is_visible() {
            let most = self.samples.iter().map(value).fold(f32::MIN_POSITIVE, f32::max);
            let bar = |(sample, rect): (&Sample, Rect)| {
                (
                    rect.with_min_y(rect.bottom() - rect.height() * value(sample) / most),
                    colour.gamma_multiply(0.7),
                )
            };
            lane.bars(&mut self.visible(&lane).map(bar));
            caption(&lane, &format!("{:.1} {unit} a tick, up to {most:.1}", self.mean(value)));
            if let Some(sample) = self.hovered(&lane) {
                lane.response.on_hover_text_at_pointer(format!("{:.1} {unit}", value(sample)));
            }
        }
    }

    fn hovered(&self, lane: &Lane) -> Option<&Sample> {
        let tick = lane.hovered_tick()?;
        self.samples.iter().find(|sample| (sample.first..=sample.last).contains(&tick))
    }

    fn visible<'a>(&'a self, lane: &'a Lane) -> impl Iterator<Item = (&'a Sample, Rect)> {
        let (first, last) = lane.scale.ticks().into_inner();
        let samples =
            self.samples.iter().filter(move |sample| sample.last >= first && sample.first <= last);
        samples.map(|sample| (sample, lane.span_rect(sample.first, sample.last)))
    }

    fn mean(&self, value: &dyn Fn(&Sample) -> f32) -> f32 {
        let ticks = |sample: &Sample| (sample.last - sample.first + 1) as f32;
        self.samples.iter().map(|sample| value(sample) * ticks(sample)).sum::<f32>()
            / self.samples.iter().map(ticks).sum::<f32>()
    }
}

fn total_us(sample: &Sample) -> f32 {
    sample.phase_us.iter().sum()
}

/// Writes over the end of the lane, unless the pointer has come to look there.
fn caption(lane: &Lane, text: &str) {
    if lane.response.hovered() {
        return;
    }
    let room = Rect::from_min_size(lane.rect.min, vec2(lane.rect.width() - 4.0, LANE_HEIGHT));
    let backing = lane.painter.add(Shape::Noop);
    let place =
        widgets::cell(&lane.painter, room, Align::Max, text, theme::small_font(), theme::TEXT);
    lane.painter.set(
        backing,
        Shape::rect_filled(place.expand2(vec2(4.0, 0.0)), 2.0, theme::WELL.gamma_multiply(0.85)),
    );
}

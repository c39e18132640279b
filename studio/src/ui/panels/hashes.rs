//! The hash graph: when each subsystem changed, and where running again departs from the recording.

use backtick_sim::format::Run;
use backtick_sim::{Subsystem, Tick};
use eframe::egui::{Button, Label, Ui};

use super::flags::Flags;
use crate::timeline::{Disagreement, Error};
use crate::ui::command::{Commands, Notice};
use crate::ui::{Job, View, lanes, theme, widgets};

const LANE_HEIGHT: f32 = 11.0;
/// A run this short is checked without being asked.
const QUICK_CHECK_TICKS: Tick = 20_000;

#[derive(Default)]
pub struct Hashes {
    /// A flag for each subsystem whose hash differs from the tick before's.
    changes: Flags,
    /// The last tick in `changes`, and its prefix.
    read_to: Option<(Tick, u64)>,
    job: Job<Result<Vec<Disagreement>, Error>>,
    /// The run that the job checks, or has checked.
    checked: Option<u64>,
    /// A flag for each subsystem that fails to match, and the first tick at which any does.
    verdict: Option<(Flags, Option<Tick>)>,
}

impl Hashes {
    pub fn update(&mut self, commands: &mut Commands) {
        match self.job.take() {
            Some(Ok(found)) => {
                let mut flags = Flags::default();
                for Disagreement { ticks, subsystems } in &found {
                    flags.push(*ticks.start(), *subsystems | 1 << Subsystem::COUNT);
                    flags.push(ticks.end() + 1, 0);
                }
                self.verdict = Some((flags, found.first().map(|first| *first.ticks.start())));
            }
            Some(Err(error)) => {
                commands.push(Notice::Failed(format!("The run could not be checked: {error}")))
            }
            None => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        self.read(view.run());
        ui.horizontal(|ui| self.check(ui, view, commands));
        lanes::show(ui, "Hashes", view, commands, &mut |lanes, _| {
            let changes = self.changes.columns(lanes.scale());
            let failures = self
                .verdict
                .as_ref()
                .filter(|(_, first)| first.is_some())
                .map(|(flags, _)| flags.columns(lanes.scale()));
            if let Some(failures) = &failures {
                let lane = lanes.lane("mismatch", LANE_HEIGHT);
                failures.paint(&lane, Subsystem::COUNT, lane.rect.y_range(), theme::ERROR);
            }
            for (bit, subsystem) in Subsystem::ALL.iter().enumerate() {
                let lane = lanes.lane(subsystem.name(), LANE_HEIGHT);
                changes.paint(
                    &lane,
                    bit,
                    lane.rect.y_range().shrink(2.0),
                    theme::ACCENT.gamma_multiply(0.6),
                );
                failures.iter().for_each(|failures| {
                    failures.paint(&lane, bit, lane.rect.y_range(), theme::ERROR)
                });
                if let Some(tick) = lane.hovered_tick() {
                    let verb = if self.changes.at(tick) >> bit & 1 == 1 {
                        "changed"
                    } else {
                        "did not change"
                    };
                    lane.response.on_hover_text_at_pointer(format!(
                        "{} {verb} on tick {tick}",
                        subsystem.name()
                    ));
                }
            }
        });
    }

    /// Reads the hashes that have been added since the last frame, or all if the past changed.
    fn read(&mut self, run: &Run) {
        let hashed_to = run.hashed_to().unwrap_or(run.first_tick());
        let from = match self.read_to {
            Some((tick, prefix))
                if tick <= hashed_to && tick >= run.first_tick() && run.prefix(tick) == prefix =>
            {
                tick
            }
            _ => {
                self.changes = Flags::default();
                run.first_tick()
            }
        };
        let mut before = run.hash(from);
        for tick in from + 1..=hashed_to {
            let now = run.hash(tick);
            if let Some((before, now)) = before.zip(now) {
                let pairs = before.subsystems.iter().zip(&now.subsystems).rev();
                self.changes
                    .push(tick, pairs.fold(0, |bits, (a, b)| bits << 1 | u32::from(a != b)));
            }
            before = now;
        }
        self.read_to = Some((hashed_to, run.prefix(hashed_to)));
    }

    fn check(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        let run = view.run();
        // Two runs with the same inputs may hold different hashes.
        let key = Some(run.prefix(run.last_tick()) ^ view.session.identity());
        let is_new = self.checked != key;
        if is_new {
            (self.job, self.verdict) = (Job::default(), None);
        }
        let is_ready = !view.is_recording() && run.hashed_to() == Some(run.last_tick());
        let button = Button::new("Check against the recording");
        let asked = ui
            .add_enabled(is_ready && !self.job.is_running(), button)
            .on_hover_text("Runs the branch again and compares every tick");
        if asked.clicked()
            || (is_new && is_ready && run.last_tick() - run.first_tick() <= QUICK_CHECK_TICKS)
        {
            let tape = view.tape.clone();
            (self.checked, self.verdict) = (key, None);
            self.job.start(view.jobs, "Checking hashes", move |worker| {
                tape.mismatches(&worker.progress)
            });
        }
        self.job.show_progress(ui);
        match self.verdict {
            Some((_, None)) => drop(widgets::badge(ui, "Every tick matches", theme::GOOD)),
            Some((_, Some(tick))) => {
                widgets::badge(ui, "First mismatch", theme::ERROR);
                widgets::tick_link(ui, tick, commands);
            }
            None => {}
        }
        let legend = match run.has_current_layout() {
            true => "Blue: the subsystem changed. Red: it differs from the recording.",
            false => "Recorded with another layout of the state, so only outcomes are checked.",
        };
        ui.add(Label::new(widgets::hint(legend)).truncate());
    }
}

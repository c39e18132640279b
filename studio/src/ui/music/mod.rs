//! The music panel, and the timeline's music lane.

mod curves;
mod lists;

use backtick_player::Assets;
use backtick_player::audio::{Score, Voices};
use backtick_sim::state::MusicRequest;
use backtick_sim::{Simulation, Tick};
use eframe::egui::{Color32, Context, ScrollArea, Ui};

use super::{Area, Commands, Job, Lanes, Panel, View, theme, widgets};
use crate::timeline;

/// The end of a run is looked at once it is this near to a checkpoint, and so cheap to reach.
const NEAR_TICKS: Tick = 2048;
const LANE_HEIGHT: f32 = 20.0;

#[derive(Default)]
pub(super) struct Music {
    /// The requests of a whole run, and the prefix of its last tick.
    log: (Option<u64>, Vec<MusicRequest>),
    log_job: Job<Vec<MusicRequest>>,
    voices: Voices,
    /// The tick that `voices` is at, or is being brought to, with its prefix unless it was reached by playing.
    voices_for: Option<(Tick, Option<u64>)>,
    voices_job: Job<Voices>,
    /// The assets that `voices` were heard with.
    assets: Assets,
    is_open: bool,
}

impl Area for Music {
    fn update(&mut self, _: &Context, _: &View<'_>, _: &mut Commands) {
        if !std::mem::take(&mut self.is_open) {
            self.voices_for = None;
        }
        if let Some(requests) = self.log_job.take() {
            self.log.1 = requests;
        }
        if let Some(voices) = self.voices_job.take() {
            self.voices = voices;
        }
    }

    fn show(&mut self, panel: Panel, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        if panel != Panel::Music {
            return;
        }
        let presentation = view.project.assets.presentation();
        if presentation.music.is_empty() && presentation.sounds.is_empty() {
            return widgets::empty(
                ui,
                "No music or sound yet",
                "Add [music.NAME] and [sounds.NAME] tables to a file in presentation/.",
            );
        }
        self.is_open = true;
        self.find_voices(view);
        let (requests, now) =
            (self.requests(view), Score::of(&view.project.assets, view.simulation));
        let whole = whole_score(view, &requests);
        ui.columns(4, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                ScrollArea::vertical()
                    .id_salt(index)
                    .auto_shrink(false)
                    .min_scrolled_height(0.0)
                    .show(ui, |ui| match index {
                        0 => lists::playing(ui, view, &now, commands),
                        1 => lists::stack_and_queue(ui, view, &now, commands),
                        2 => {
                            curves::around_playhead(ui, view, &whole);
                            lists::requests(ui, view, &requests, commands);
                        }
                        _ => lists::voices(ui, view, &self.voices, commands),
                    });
            }
        });
    }

    fn lanes(&mut self, lanes: &mut Lanes<'_>, view: &View<'_>, _: &mut Commands) {
        if view.project.assets.presentation().music.is_empty() {
            return;
        }
        let lane = lanes.lane("Music", LANE_HEIGHT);
        if lane.is_visible() {
            let requests = self.requests(view);
            curves::lane(lane, view, &whole_score(view, &requests), &requests);
        }
    }

    fn breakpoint(&mut self, simulation: &Simulation) -> Option<String> {
        if self.voices_for.is_some() {
            self.voices_job = Job::default();
            self.voices.follow(&self.assets, simulation);
            self.voices_for = Some((simulation.tick(), None));
        }
        None
    }
}

impl Music {
    /// Every request of the run if they are known, and otherwise those that the state on show remembers.
    fn requests(&mut self, view: &View<'_>) -> Vec<MusicRequest> {
        let last = view.last_tick();
        let prefix = Some(view.run().prefix(last));
        let is_near = || {
            last - view.run().first_tick() <= NEAR_TICKS
                || !view.tape.checkpoints(last - NEAR_TICKS..=last).is_empty()
        };
        if self.log.0 != prefix && !view.is_recording() && is_near() {
            self.log = (prefix, Vec::new());
            let tape = view.tape.clone();
            // A run that can't be played says so in the viewport.
            let read = move |worker: &super::Worker<_>| {
                timeline::music_requests(&tape, &worker.progress).unwrap_or_default()
            };
            self.log_job.start(view.jobs, "Reading the music", read);
        }
        let is_known = self.log.0 == prefix && !self.log.1.is_empty();
        if is_known { &self.log.1 } else { &view.simulation.state().music.requests }.clone()
    }

    /// Play keeps the voices up to date; any other move finds them afresh.
    fn find_voices(&mut self, view: &View<'_>) {
        let (tick, assets) = (view.simulation.tick(), &view.project.assets);
        let wanted = Some((tick, Some(view.run().prefix(tick))));
        let is_current = self.voices_for == wanted && self.assets.is_same(assets);
        let is_busy = view.is_playing()
            && (self.voices_for == Some((tick, None)) || self.voices_job.is_running());
        if is_current || is_busy || view.is_stale() {
            return;
        }
        (self.voices_for, self.assets) = (wanted, assets.clone());
        let (tape, assets) = (view.tape.clone(), assets.clone());
        self.voices_job.start(view.jobs, "Listening", move |worker| {
            timeline::voices_at(&tape, &assets, tick, &worker.progress).unwrap_or_default()
        });
    }
}

fn whole_score(view: &View<'_>, requests: &[MusicRequest]) -> Score {
    let (definitions, rate) = (view.simulation.definitions(), view.simulation.tick_rate());
    Score::of_requests(&view.project.assets, definitions, requests, rate, view.last_tick())
}

fn seconds(view: &View<'_>) -> f64 {
    f64::from(view.simulation.tick()) / f64::from(view.simulation.tick_rate())
}

/// Each track keeps one colour, in the panel and in the lane.
fn colour(view: &View<'_>, track: &str) -> Color32 {
    let place = view.project.assets.presentation().music.keys().position(|id| id == track);
    place.map_or(theme::WEAK, theme::series)
}

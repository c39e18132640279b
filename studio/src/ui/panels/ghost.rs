//! The old path: the branch that the open one is an edit of, drawn beside it in the viewport.

use std::ops::RangeInclusive;

use backtick_player::view::{self, Scene};
use backtick_sim::Tick;
use eframe::egui::{Color32, Context, Pos2};

use crate::timeline::{Error, Progress, Tape};
use crate::ui::session::Follower;
use crate::ui::{Canvas, Job, View, theme};

/// Paths are traced this far each way from the playhead, rounded to this, and drawn half as far.
const REACH_TICKS: Tick = 240;
/// A longer move in one tick is a respawn or a change of level, and not part of a path.
const JUMP_PX: f32 = 64.0;

#[derive(Default)]
pub struct Ghost {
    follower: Option<Follower>,
    job: Job<Result<[Trail; 2], Error>>,
    /// The old path and the new.
    trails: [Trail; 2],
    /// The first tick that was traced, and the prefixes of both runs at the last.
    traced: Option<(Tick, [u64; 2])>,
}

/// Where the first hero is on each tick.
type Trail = Vec<(Tick, Pos2)>;

impl Ghost {
    pub fn update(&mut self, ctx: &Context, view: &View<'_>) {
        let original = view.session.original().filter(|_| view.settings.ghost);
        let Some(old) = original.and_then(|branch| view.timeline.tape_of(branch)) else {
            if self.follower.is_some() {
                *self = Self::default();
            }
            return;
        };
        if self.follower.is_none() {
            self.follower = Follower::new(&old, ctx).ok();
        }
        let tick = view.playhead().clamp(old.run().first_tick(), old.run().last_tick());
        if let Some(follower) = &mut self.follower {
            follower.step_towards(&old, tick);
            // A run that can't be sought has no ghost, and says why when it is opened.
            let _ = follower.follow(&old, tick, false);
        }
        if let Some(Ok(trails)) = self.job.take() {
            self.trails = trails;
        }
        let centre = (view.playhead() + REACH_TICKS / 2) / REACH_TICKS * REACH_TICKS;
        let (first, last) = (centre.saturating_sub(REACH_TICKS), centre + REACH_TICKS);
        let tapes = [old, view.tape.clone()];
        let wanted = Some((
            first,
            tapes.each_ref().map(|tape| tape.run().prefix(last.min(tape.run().last_tick()))),
        ));
        if self.traced != wanted && !self.job.is_running() {
            self.traced = wanted;
            self.job.start(view.jobs, "Tracing the paths", move |worker| {
                let [old, new] = tapes.map(|tape| trace(&tape, first..=last, &worker.progress));
                Ok([old?, new?])
            });
        }
    }

    pub fn is_seeking(&self) -> bool {
        self.follower.as_ref().is_some_and(Follower::is_seeking)
    }

    pub fn paint(&self, canvas: &Canvas, view: &View<'_>) {
        let Some(follower) = &self.follower else { return };
        let tick = view.simulation.tick();
        for (trail, colour) in self.trails.iter().zip([theme::GHOST, theme::NOW]) {
            paint_trail(
                canvas,
                trail,
                tick.saturating_sub(REACH_TICKS / 2)..=tick + REACH_TICKS / 2,
                colour,
            );
        }
        if follower.simulation.state().level.name == view.simulation.state().level.name {
            let scene = Scene::of(&follower.simulation, canvas.alpha);
            view::Canvas::new(&canvas.painter, &view.project.assets, canvas.screen_from_world)
                .ghost(&scene, theme::GHOST.gamma_multiply(0.6));
        }
    }
}

fn trace(tape: &Tape, ticks: RangeInclusive<Tick>, progress: &Progress) -> Result<Trail, Error> {
    let within = |tick: &Tick| (*tick).clamp(tape.run().first_tick(), tape.run().last_tick());
    let mut stretch = tape.stretch(within(ticks.start())..=within(ticks.end()), progress)?;
    let mut trail = Trail::new();
    loop {
        trail.extend(
            stretch
                .state()
                .players
                .iter()
                .next()
                .map(|hero| (stretch.tick(), view::point(hero.position))),
        );
        if !stretch.step()? {
            return Ok(trail);
        }
    }
}

fn paint_trail(canvas: &Canvas, trail: &Trail, ticks: RangeInclusive<Tick>, colour: Color32) {
    let mut points: Vec<Pos2> =
        trail.iter().filter(|(tick, _)| ticks.contains(tick)).map(|(_, point)| *point).collect();
    points.dedup();
    for part in points.chunk_by(|a, b| a.distance(*b) < JUMP_PX) {
        let line = part.iter().map(|&point| canvas.screen_from_world * point).collect();
        canvas.trail(line, colour);
    }
}

//! What becomes of a run inside one level: the hero's path, the camera's frames, the waves.

use std::sync::Arc;

use backtick_sim::definitions::CameraMode;
use backtick_sim::format::Run;
use backtick_sim::{Batch, Config, Definitions, EventKind, Fx, Name, Rect, Simulation, Vec2};

use crate::timeline::Progress;

/// A hero who moves further than this in a tick was put there.
pub const TELEPORT: Fx = Fx::from_int(48);
/// A path gets a point each time the hero is this far from the last.
const STRIDE: Fx = Fx::from_int(3);
const MAX_POINTS: usize = 200_000;
const MAX_RIDE_SECONDS: u32 = 600;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journey {
    /// The first player's path, in unbroken pieces.
    pub paths: Vec<Vec<Vec2>>,
    pub deaths: Vec<Vec2>,
    /// What the camera showed, each time it had moved on by a screen, and the seconds into the level.
    pub frames: Vec<(Rect, Fx)>,
    /// Each wave that started, with the seconds into the level of its start and of its clearing.
    pub waves: Vec<(Name, Fx, Option<Fx>)>,
    pub finished: bool,
    points: usize,
    is_broken_off: bool,
}

impl Journey {
    /// Plays the inputs of `run` under `definitions`. `None` if it was cancelled or can't start.
    pub fn of(
        run: &Run,
        definitions: &Arc<Definitions>,
        level: &str,
        progress: &Progress,
    ) -> Option<Self> {
        let run = run.with_definitions(definitions.clone());
        let (mut simulation, mut journey) = (run.start().ok()?, Self::default());
        progress.add_work(u64::from(run.last_tick() - run.first_tick()));
        loop {
            journey.note(&simulation, Name::of(level));
            if simulation.tick() >= run.last_tick()
                || journey.points >= MAX_POINTS
                || run.advance(&mut simulation).is_err()
            {
                return Some(journey);
            }
            progress.advance(1);
            if progress.is_cancelled() {
                return None;
            }
        }
    }

    /// The camera's frames with nobody playing: its ride through a level that scrolls by itself,
    /// and otherwise what is seen from the start and from each respawn point.
    pub fn unplayed_frames(
        definitions: &Arc<Definitions>,
        level: &str,
        progress: &Progress,
    ) -> Vec<(Rect, Option<Fx>)> {
        let begin = |start| {
            let config = Config {
                level: Some(level.to_owned()),
                start,
                invincible: true,
                ..Config::default()
            };
            Simulation::new(definitions.clone(), config, 0).ok()
        };
        let Some((mut simulation, own)) = begin(None).zip(definitions.levels.find(level)) else {
            return Vec::new();
        };
        if own.camera.mode != CameraMode::Scroll {
            let starts =
                std::iter::once(own.start).chain(own.respawns.iter().map(|point| point.at));
            let starts = starts.take_while(|_| !progress.is_cancelled());
            return starts
                .filter_map(|start| Some((begin(Some(start))?.state().camera.view(), None)))
                .collect();
        }
        let (mut ride, rate) = (Self::default(), simulation.tick_rate());
        let mut still_ticks = 0;
        while simulation.tick() < MAX_RIDE_SECONDS * rate
            && still_ticks < 10 * rate
            && !ride.finished
            && !progress.is_cancelled()
        {
            ride.note(&simulation, Name::of(level));
            simulation.step(&Batch::EMPTY);
            still_ticks =
                if simulation.state().camera.moved == Vec2::ZERO { still_ticks + 1 } else { 0 };
        }
        ride.frames.into_iter().map(|(view, seconds)| (view, Some(seconds))).collect()
    }

    fn note(&mut self, simulation: &Simulation, level: Name) {
        let state = simulation.state();
        if state.level.name != level {
            self.is_broken_off = true;
            return;
        }
        let (seconds, hero) = (simulation.clock().seconds(state.level.time), state.players.get(0));
        for event in &simulation.result().events {
            match event.kind {
                EventKind::Death if hero.is_some_and(|hero| hero.id == event.entity) => {
                    self.deaths.push(event.position)
                }
                EventKind::Wave if self.waves.iter().all(|(name, ..)| *name != event.name) => {
                    self.waves.push((event.name, seconds, None));
                }
                EventKind::WaveCleared => {
                    let started = self.waves.iter_mut().filter(|(name, ..)| *name == event.name);
                    started.for_each(|(.., cleared)| *cleared = cleared.or(Some(seconds)));
                }
                EventKind::Finish => self.finished = true,
                _ => {}
            }
        }
        let view = state.camera.view();
        if self.frames.last().is_none_or(|(last, _)| !last.overlaps(view)) {
            self.frames.push((view, seconds));
        }
        match hero.filter(|hero| hero.is_alive()) {
            Some(hero) => self.reach(hero.position),
            None => self.is_broken_off = true,
        }
    }

    fn reach(&mut self, place: Vec2) {
        let is_broken_off = std::mem::take(&mut self.is_broken_off);
        let path = self.paths.last_mut().filter(|_| !is_broken_off);
        let gap = path.as_ref().and_then(|path| path.last()).map(|last| place - *last);
        match path.zip(gap) {
            Some((_, gap)) if gap.is_within(STRIDE) => return,
            Some((path, gap)) if gap.is_within(TELEPORT) => path.push(place),
            _ => self.paths.push(vec![place]),
        }
        self.points += 1;
    }
}

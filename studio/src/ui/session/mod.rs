//! The open run and the playhead in it. Nothing here waits for a seek or for the disk.

mod edits;
mod follower;
mod playback;
mod storage;

use backtick_player::Clock;
use backtick_sim::format::Run;
use backtick_sim::{Simulation, State, Tick};
use eframe::egui::Context;

pub use follower::Follower;
pub use playback::{Host, SPEEDS};
pub use storage::{Home, Safety, newest_unsaved};

use super::command::Transport;
use crate::timeline::{Tape, Timeline};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Paused,
    Playing,
    Reversing,
    Recording,
}

pub struct Session {
    timeline: Timeline,
    /// The active branch.
    tape: Tape,
    identity: u64,
    home: Home,
    shown: Follower,
    playhead: Tick,
    mode: Mode,
    speed: f32,
    clock: Clock,
    /// Single steps forward that wait for the picture to catch up.
    steps_owed: u32,
    verifying: bool,
    /// How far the filling of the branch's caches has got.
    tending: Option<f32>,
}

impl Session {
    /// Shows the start of the active branch at once, and sets out for `tick`.
    pub fn new(timeline: Timeline, home: Home, tick: Tick, ctx: &Context) -> Result<Self, String> {
        let tape = timeline.tape();
        let shown = Follower::new(&tape, ctx)?;
        let mut session = Self {
            identity: shown.moment,
            shown,
            timeline,
            tape,
            home,
            playhead: 0,
            mode: Mode::Paused,
            speed: 1.0,
            clock: Clock::default(),
            steps_owed: 0,
            verifying: false,
            tending: None,
        };
        session.seek(tick);
        Ok(session)
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    pub fn simulation(&self) -> &Simulation {
        &self.shown.simulation
    }

    pub fn state_before(&self) -> Option<&State> {
        self.shown.before.as_ref()
    }

    pub fn moment(&self) -> u64 {
        self.shown.moment
    }

    /// Differs for each time that a run is opened.
    pub fn identity(&self) -> u64 {
        self.identity
    }

    pub fn playhead(&self) -> Tick {
        self.playhead
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn speed(&self) -> f32 {
        self.speed
    }

    pub fn is_verifying(&self) -> bool {
        self.verifying
    }

    pub fn is_stale(&self) -> bool {
        !self.shown.is_at(&self.tape, self.playhead)
    }

    pub fn slow_seek(&self) -> Option<f32> {
        self.shown.slow_progress()
    }

    pub fn tending(&self) -> Option<f32> {
        self.tending
    }

    /// Whether something is under way that will change what is on show.
    pub fn is_busy(&self) -> bool {
        self.shown.is_seeking()
            || self.steps_owed > 0
            || self.tending.is_some()
            || self.timeline.status().busy
    }

    /// Whether the branch has no ticks yet.
    pub fn is_unplayed(&self) -> bool {
        self.run().first_tick() == self.run().last_tick()
    }

    /// How far the picture is between the last tick and the one on show.
    pub fn alpha(&self) -> f32 {
        match self.mode {
            Mode::Paused => 1.0,
            // Each tick comes a frame after it was asked for, so there is nothing to blend with.
            Mode::Reversing if self.speed >= 1.0 => 1.0,
            Mode::Reversing if self.is_stale() => 0.0,
            Mode::Reversing => 1.0 - self.clock.alpha(),
            Mode::Playing | Mode::Recording if self.is_stale() => 1.0,
            Mode::Playing | Mode::Recording => self.clock.alpha(),
        }
    }

    pub fn transport(&mut self, command: Transport) {
        let (first, last) = (self.run().first_tick(), self.run().last_tick());
        match command {
            Transport::PlayPause if self.mode != Mode::Paused => self.pause(),
            Transport::PlayPause if self.is_unplayed() => self.start(Mode::Recording),
            Transport::PlayPause => {
                if self.playhead == last {
                    self.playhead = first;
                }
                self.start(Mode::Playing);
            }
            Transport::Pause => self.pause(),
            Transport::Reverse if self.mode == Mode::Reversing => self.pause(),
            Transport::Reverse => self.start(Mode::Reversing),
            Transport::TakeControl if self.mode == Mode::Recording => self.pause(),
            Transport::TakeControl => self.start(Mode::Recording),
            Transport::Step(1) => {
                (self.mode, self.steps_owed) = (Mode::Paused, self.steps_owed + 1)
            }
            Transport::Step(ticks) => self.seek(self.playhead.saturating_add_signed(ticks)),
            Transport::Seek(tick) => self.seek(tick),
            Transport::Start => self.seek(first),
            Transport::End => self.seek(last),
            Transport::NextCheckpoint => {
                let ahead = self.tape.checkpoints(self.playhead.saturating_add(1)..=last);
                self.seek(ahead.first().copied().unwrap_or(last));
            }
            Transport::PreviousCheckpoint => {
                let behind = self.tape.checkpoints(first..=self.playhead.saturating_sub(1));
                self.seek(behind.last().copied().unwrap_or(first));
            }
            Transport::Speed(speed) => {
                self.speed = speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1])
            }
            Transport::Faster => {
                self.speed =
                    SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(self.speed)
            }
            Transport::Slower => {
                self.speed =
                    SPEEDS.into_iter().rfind(|&speed| speed < self.speed).unwrap_or(self.speed)
            }
            Transport::ToggleVerification => self.verifying ^= true,
            Transport::CancelSeek => self.seek(self.simulation().tick()),
        }
    }

    fn run(&self) -> &Run {
        self.tape.run()
    }

    fn start(&mut self, mode: Mode) {
        self.mode = mode;
        // The picture stands at the end of a tick, so going forward the next is due at once.
        self.clock = if mode == Mode::Reversing { Clock::default() } else { Clock::nearly_due() };
    }

    fn pause(&mut self) {
        (self.mode, self.steps_owed) = (Mode::Paused, 0);
    }

    fn seek(&mut self, tick: Tick) {
        self.pause();
        self.playhead = tick.clamp(self.run().first_tick(), self.run().last_tick());
    }

    /// To be called after any change to the timeline.
    fn refresh(&mut self) {
        self.tape = self.timeline.tape();
        self.playhead = self.playhead.clamp(self.run().first_tick(), self.run().last_tick());
    }
}

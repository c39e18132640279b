//! One run with its checkpoints: the way to any tick of it.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use backtick_sim::format::{Run, RunError};
use backtick_sim::{Event, Simulation, State, Tick};

use super::cache::{Caps, Home, SPACING, Writer};
use super::document::{Branch, Document};
use super::file::{self, Access};
use super::store::Store;
use super::tally::TALLY_TICKS;
use super::{BranchId, Error, Marker, Note, Progress, Stretch, Tally};

/// The ticks between the states that are kept in memory around the playhead.
const NEAR_SPACING: Tick = 2;

/// A run as it stood when the tape was taken, and the cache that it shares with its timeline.
/// Cloning is cheap, and any thread may use one.
#[derive(Clone)]
pub struct Tape {
    run: Arc<Run>,
    branch: Option<BranchId>,
    pub(super) cache: Arc<Writer>,
    /// The file to name in errors.
    source: Option<Arc<Path>>,
}

/// One tick of a run, and how it came about.
#[derive(Clone)]
pub struct Moment {
    /// It has just made its step, so its last result and both of its snapshots are true.
    pub simulation: Simulation,
    /// The state a tick earlier. The run's first tick has none.
    pub before: Option<State>,
    /// What happened in the step.
    pub events: Vec<Event>,
}

impl Tape {
    /// A tape of a run that has no file. Its checkpoints are made as it is used.
    pub fn new(run: impl Into<Arc<Run>>) -> Self {
        let document = Document::of(run);
        let run = document.active().run.clone();
        let cache = Writer::start(Store::scratch().ok(), Home::Scratch, document, Caps::default());
        Self { run, branch: None, cache, source: None }
    }

    /// As [`new`](Self::new), for a run that comes with markers.
    pub fn marked(run: Run, notes: Vec<Note>) -> Self {
        let document = Document::marked(run, notes);
        let branch = document.active().clone();
        let cache = Writer::start(Store::scratch().ok(), Home::Scratch, document, Caps::default());
        Self::of(&branch, &cache)
    }

    /// Opens a `.replay`, or a branch of a `.timeline`: by default the one that was last active.
    /// Checkpoints that the timeline lacks are written to it as they are made, if it allows.
    pub fn open(path: &Path, branch: Option<&str>) -> Result<Self, Error> {
        let (cache, _) = file::open(path, Access::Borrow, Caps::default())?;
        let document = cache.document();
        let branch = branch.map_or(Ok(document.active()), |wanted| {
            document.branches.iter().find(|branch| branch.name == wanted).ok_or_else(|| {
                let names: Vec<_> =
                    document.branches.iter().map(|it| format!("{:?}", it.name)).collect();
                let names = names.join(", ");
                Error::file(
                    path,
                    format_args!("no branch is called {wanted:?}\nhelp: it has {names}"),
                )
            })
        })?;
        Ok(Self { source: Some(path.into()), ..Self::of(branch, &cache) })
    }

    pub(super) fn of(branch: &Branch, cache: &Arc<Writer>) -> Self {
        Self {
            run: branch.run.clone(),
            branch: Some(branch.id),
            cache: cache.clone(),
            source: None,
        }
    }

    /// A tape of another run, which uses this one's checkpoints as far as the two are the same.
    pub fn with_run(&self, run: impl Into<Arc<Run>>) -> Self {
        Self { run: run.into(), branch: None, ..self.clone() }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The branch that it was taken from, if it was.
    pub fn branch(&self) -> Option<BranchId> {
        self.branch
    }

    /// The markers on its branch.
    pub fn markers(&self) -> Vec<Marker> {
        let markers = &self.cache.document().markers;
        markers.iter().filter(|marker| Some(marker.branch) == self.branch).cloned().collect()
    }

    /// Fails, with the ticks that the run does have, unless it has this one.
    pub fn check_tick(&self, tick: Tick) -> Result<(), Error> {
        self.run.check_tick(tick).map_err(|error| self.blame(error))
    }

    /// Words a failure of this run, naming its file.
    pub fn blame(&self, error: RunError) -> Error {
        match (&self.source, error.into()) {
            (Some(path), Error::Run(error)) => Error::file(path, error),
            (_, error) => error,
        }
    }

    /// The simulation at `tick`. At a checkpoint it has made no step, so it has no last result.
    pub fn simulation_at(&self, tick: Tick, progress: &Progress) -> Result<Simulation, Error> {
        Ok(self.stretch(tick..=tick, progress)?.into_simulation())
    }

    /// The simulation at `tick`, with the state before it.
    pub fn moment(&self, tick: Tick, progress: &Progress) -> Result<Moment, Error> {
        self.check_tick(tick)?;
        let earlier = tick.saturating_sub(1).max(self.run.first_tick());
        let mut stretch = self.stretch(earlier..=tick, progress)?;
        let before = (earlier < tick).then(|| stretch.state().clone());
        let events = if stretch.step()? { stretch.events().to_vec() } else { Vec::new() };
        Ok(Moment { simulation: stretch.into_simulation(), before, events })
    }

    /// A cursor that stands on the first of these ticks, and can step to the last.
    pub fn stretch<'a>(
        &'a self,
        ticks: RangeInclusive<Tick>,
        progress: &'a Progress,
    ) -> Result<Stretch<'a>, Error> {
        self.announce(&ticks, progress)?;
        Stretch::reach(self, ticks, progress)
    }

    /// Checks a range, and adds its steps to the work to be done.
    pub(super) fn announce(
        &self,
        ticks: &RangeInclusive<Tick>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let (first, last) = ticks.clone().into_inner();
        self.check_tick(first).and(self.check_tick(last))?;
        let backward =
            || Error::Refused(format!("the range from tick {first} to tick {last} is empty"));
        progress.add_work(last.checked_sub(first).ok_or_else(backward)?.into());
        Ok(())
    }

    /// The ticks in a range that have a checkpoint, in order.
    pub fn checkpoints(&self, ticks: RangeInclusive<Tick>) -> Vec<Tick> {
        self.cache.checkpoints(&self.run, *ticks.start()..=self.run.last_tick().min(*ticks.end()))
    }

    /// The event counts that touch a range, as far as they are known. It simulates nothing.
    pub fn tallies(&self, ticks: RangeInclusive<Tick>) -> Vec<Arc<Tally>> {
        self.cache.tallies(&self.run, self.tally_ends(ticks)).into_iter().flatten().collect()
    }

    /// How many checkpoints and tallies its cache has, which tells cheaply that either has changed.
    pub fn cache_counts(&self) -> [usize; 2] {
        self.cache.counts()
    }

    pub(super) fn tally_ends(
        &self,
        ticks: RangeInclusive<Tick>,
    ) -> impl Iterator<Item = Tick> + Clone {
        let end = self.run.last_tick();
        let (first, last) =
            ((self.run.first_tick() + 1).max(*ticks.start()), end.min(*ticks.end()));
        let numbers = first.div_ceil(TALLY_TICKS)..=last.div_ceil(TALLY_TICKS);
        numbers.filter(move |_| first <= last).map(move |number| end.min(number * TALLY_TICKS))
    }

    /// Keeps states close together around `tick`, so that the next small move costs few steps.
    pub fn prepare_around(&self, tick: Tick, progress: &Progress) -> Result<(), Error> {
        let here = tick - tick % SPACING;
        for start in [here, here.saturating_sub(SPACING), here.saturating_add(SPACING)] {
            let ticks = (start..start.saturating_add(SPACING)).step_by(NEAR_SPACING as usize);
            let mut missing =
                ticks.filter(|tick| self.run.has(*tick) && !self.cache.is_near(&self.run, *tick));
            let Some(first) = missing.next() else { continue };
            let mut stretch =
                self.stretch(first..=missing.next_back().unwrap_or(first), progress)?;
            self.cache.keep_near(&self.run, stretch.simulation());
            while stretch.step()? {
                if stretch.tick().is_multiple_of(NEAR_SPACING) {
                    self.cache.keep_near(&self.run, stretch.simulation());
                }
            }
        }
        Ok(())
    }

    /// The run with hashes for every tick. Those that it has are kept, unless the last of them is
    /// one that this build does not reproduce: the new ones would then not follow from them.
    pub fn completed(&self, progress: &Progress) -> Result<Run, Error> {
        let (mut run, ticks) = (self.run().clone(), self.run.ticks());
        let known = run.hashed_to().unwrap_or(*ticks.start());
        if run.hashed_to() == Some(*ticks.end()) {
            return Ok(run);
        }
        let there = self.simulation_at(known, progress)?;
        let is_sound = run.has_current_layout() && run.mismatch(known, &there.hashes()).is_none();
        if !is_sound {
            run.forget_hashes();
        }
        let first = if is_sound { known } else { *ticks.start() };
        let mut stretch = self.stretch(first..=*ticks.end(), progress)?;
        run.add_hashes(first, &stretch.simulation().hashes());
        while stretch.step()? {
            run.add_hashes(stretch.tick(), &stretch.simulation().hashes());
        }
        Ok(run)
    }

    /// A range as a run of its own, with all its hashes. One that starts late embeds a save.
    pub fn clip(&self, ticks: RangeInclusive<Tick>, progress: &Progress) -> Result<Run, Error> {
        self.announce(&ticks, &Progress::default())?;
        let mut run = self.run().clone();
        run.truncate(*ticks.end());
        let run = self.with_run(run).completed(progress)?;
        if *ticks.start() == run.first_tick() {
            return Ok(run);
        }
        run.rest_from(&self.simulation_at(*ticks.start(), progress)?)
            .map_err(|error| self.blame(error))
    }
}

impl fmt::Debug for Tape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tape")
            .field("branch", &self.branch)
            .field("ticks", &self.run.ticks())
            .finish()
    }
}

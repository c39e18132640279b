//! Recording to a timeline: live from the window, or as fast as the simulation goes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use backtick_player::files::unused_path;
use backtick_sim::format::Run;
use backtick_sim::{Batch, Simulation};

use super::cache::{Collector, Pace};
use super::store::{Claim, move_over};
use super::{Caps, Error, Timeline};

/// How often a long recording hands its work to the writer.
const PERIOD: Duration = Duration::from_millis(100);
/// A long recording waits for a disk that is this far behind, so a crash loses under a second.
const MAX_LAG: Duration = Duration::from_millis(700);
/// A recording that is over sooner than this never has a partial timeline.
const SHORT_RECORDING: Duration = Duration::from_millis(400);

/// Adds ticks to the active branch of a timeline.
pub struct Recorder<'a> {
    timeline: &'a mut Timeline,
    collector: Collector,
    published: Instant,
}

impl Timeline {
    /// Steps a simulation of the active branch with `batch`, and records that. Anywhere but at the
    /// end of the branch, it starts a new one and leaves the old future as it is.
    pub fn record(&mut self, simulation: &mut Simulation, batch: &Batch) -> Result<(), Error> {
        Recorder::new(self, simulation, Pace::Skip)?.step(simulation, batch)
    }

    /// Hands the work to the writer, and waits for it if it is far behind.
    fn keep_up(&self) -> Result<(), Error> {
        self.publish();
        let status = self.status();
        if status.lag > MAX_LAG {
            self.cache.settle();
        }
        status.error.map_or(Ok(()), Err)
    }
}

impl<'a> Recorder<'a> {
    fn new(timeline: &'a mut Timeline, simulation: &Simulation, pace: Pace) -> Result<Self, Error> {
        let (branch, tick) = (timeline.active(), simulation.tick());
        branch.run.check_tick(tick)?;
        // Hashes that this build does not reproduce are the only evidence of that, so they stay on
        // the old branch, and the new one gets its own.
        let is_sound = branch.run.has_current_layout()
            && branch.run.mismatch(tick, &simulation.hashes()).is_none();
        if tick < branch.run.last_tick() || !is_sound {
            let mut run = Run::clone(&branch.run);
            run.truncate(tick);
            if !is_sound {
                run.forget_hashes();
            }
            timeline.add_branch(&format!("take at {tick}"), Some((branch.id, tick)), run);
        }
        timeline.keep_draft();
        let mut collector = Collector::new(pace);
        collector.take_up(&timeline.cache, &timeline.active().run);
        Ok(Self { timeline, collector, published: Instant::now() })
    }

    /// Steps the simulation, which stands at the end of the branch, and records the step.
    /// It fails once the timeline can't be written.
    pub fn record(&mut self, simulation: &mut Simulation, batch: &Batch) -> Result<(), Error> {
        self.step(simulation, batch)?;
        if self.published.elapsed() < PERIOD {
            return Ok(());
        }
        let written = self.timeline.keep_up();
        self.published = Instant::now();
        written
    }

    fn step(&mut self, simulation: &mut Simulation, batch: &Batch) -> Result<(), Error> {
        let run = Arc::make_mut(&mut self.timeline.document.active_mut().run);
        run.record(simulation, batch)?;
        self.collector.collect(&self.timeline.cache, run, simulation);
        Ok(())
    }
}

impl Drop for Recorder<'_> {
    fn drop(&mut self) {
        self.collector.finish(&self.timeline.cache, &self.timeline.active().run);
        self.timeline.publish();
    }
}

/// Records a new `.timeline` that goes on from `run`, at whose end `simulation` stands.
///
/// The file is whole from the first moment, and is never more than a moment behind. One that is
/// there already is replaced only at the end: until then the new one is `NAME.partial.timeline`.
pub fn record_timeline<T, E: From<Error>>(
    path: &Path,
    run: Run,
    simulation: &mut Simulation,
    play: impl FnOnce(&mut Recorder<'_>, &mut Simulation) -> Result<T, E>,
) -> Result<T, E> {
    let claim = path.exists().then(|| Claim::take(path)).transpose();
    let old = claim.map_err(|error| Error::writing(path, error))?;
    let partial = old.as_ref().map(|old| partial_beside(old.path()));
    let mut timeline = Timeline::new(run, Caps::default())?;
    timeline.save_as(partial.as_deref().unwrap_or(path));
    // No partial file was made, so its name would only puzzle.
    timeline.flush().map_err(|error| match error {
        Error::File { cause, .. } => Error::file(path, cause),
        other => other,
    })?;
    let played = play(&mut Recorder::new(&mut timeline, simulation, Pace::Wait)?, simulation);
    let closed = timeline.close();
    let played = played.and_then(|played| Ok(closed.map(|()| played)?))?;
    if let Some((partial, old)) = partial.zip(old) {
        move_over(&partial, &old).map_err(|error| Error::writing(path, error))?;
    }
    Ok(played)
}

fn partial_beside(path: &Path) -> PathBuf {
    unused_path(&path.with_extension("partial.timeline"))
}

/// `NAME.partial.timeline`, which stands in for a `.replay` or an `.inputs` file until that is
/// written at the end of its recording. It holds no checkpoints, so it costs little.
pub struct Partial<'a> {
    output: &'a Path,
    /// When to write next. `None` once the file could not be made.
    due: Option<Instant>,
    file: Option<(Timeline, PathBuf)>,
}

impl<'a> Partial<'a> {
    /// Nothing is on disk until the recording has lasted a while.
    pub fn beside(output: &'a Path) -> Self {
        Self { output, due: Some(Instant::now() + SHORT_RECORDING), file: None }
    }

    /// Call this after each step. It fails once if the file can't be made, and then does nothing.
    pub fn follow(&mut self, run: &Run) -> Result<(), Error> {
        if self.due.take_if(|due| *due <= Instant::now()).is_none() {
            return Ok(());
        }
        if self.file.is_none() {
            let (mut timeline, path) =
                (Timeline::new(run.clone(), Caps::default())?, partial_beside(self.output));
            timeline.save_as(&path);
            timeline.flush()?;
            self.file = Some((timeline, path));
        } else {
            self.catch_up(run);
        }
        self.due = Some(Instant::now() + PERIOD);
        Ok(())
    }

    /// Hands all of `run` to the file, if there is one by now.
    pub fn catch_up(&mut self, run: &Run) {
        if let Some((timeline, _)) = &mut self.file {
            timeline.document.active_mut().run = Arc::new(run.clone());
            // The writer tries again by itself, and the output may yet be written.
            let _ = timeline.keep_up();
        }
    }

    /// Closes the file and gives its path, if there is one.
    pub fn keep(self) -> Option<PathBuf> {
        self.file.map(|(_, path)| path)
    }

    /// For when the output has been written.
    pub fn remove(self) {
        // One that stays behind is harmless.
        let _ = self.keep().map(std::fs::remove_file);
    }
}

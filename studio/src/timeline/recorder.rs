//! Recording to a timeline: live from the window, or as fast as the simulation goes.

use std::path::Path;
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
        self.timeline.publish();
        let status = self.timeline.status();
        if status.lag > MAX_LAG {
            self.timeline.cache.settle();
        }
        self.published = Instant::now();
        status.error.map_or(Ok(()), Err)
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
    let partial =
        old.as_ref().map(|old| unused_path(&old.path().with_extension("partial.timeline")));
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

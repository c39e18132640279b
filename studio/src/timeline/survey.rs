//! Background work that gives a branch all of its hashes, checkpoints and event counts.

use std::ops::RangeInclusive;
use std::thread::JoinHandle;

use backtick_sim::Tick;
use backtick_sim::format::Run;

use super::{Error, Progress, Tally, Tape};

impl Tape {
    /// Fills in whatever is missing from the cache, and gives the run with all its hashes.
    pub fn survey(&self, progress: &Progress) -> Result<Run, Error> {
        let run = self.completed(progress)?;
        for gap in self.gaps(run.first_tick()) {
            let mut stretch = self.stretch(gap, progress)?;
            while stretch.step()? {}
        }
        Ok(run)
    }

    /// The stretches that lack a tally or a checkpoint, but for those that end before `from`.
    fn gaps(&self, from: Tick) -> Vec<RangeInclusive<Tick>> {
        let (run, spacing) = (self.run(), self.cache.spacing());
        let ticks = from..=run.last_tick();
        let (ends, checkpoints) = (self.tally_ends(ticks.clone()), self.checkpoints(ticks));
        let mut gaps = Vec::<RangeInclusive<Tick>>::new();
        for (end, tally) in ends.clone().zip(self.cache.tallies(run, ends)) {
            let lacks_checkpoint = end % spacing == 0 && checkpoints.binary_search(&end).is_err();
            if tally.is_none() || lacks_checkpoint {
                let start = Tally::bounds(run, end).0 - 1;
                let joined = gaps.pop_if(|gap| *gap.end() == start);
                gaps.push(joined.map_or(start, |gap| *gap.start())..=end);
            }
        }
        gaps
    }
}

/// Keeps a survey of the active branch going, on one core, for as long as it needs one.
#[derive(Default)]
pub(super) struct Surveyor {
    running: Option<Running>,
    /// The run that needs no more: it is done, or it failed and would only fail again.
    settled: Option<(u64, Option<Tick>)>,
}

struct Running {
    tape: Tape,
    progress: Progress,
    thread: JoinHandle<Result<Run, Error>>,
}

pub(super) enum Surveyed {
    Nothing,
    Partly(f32),
    /// The run, or the start of it, with all its hashes.
    Hashes(Run),
}

fn identify(run: &Run) -> (u64, Option<Tick>) {
    (run.prefix(run.last_tick()), run.hashed_to())
}

impl Surveyor {
    pub fn tend(&mut self, tape: &Tape) -> Surveyed {
        let run = tape.run();
        if let Some(running) = self.running.take() {
            let (old, end) = (running.tape.run(), running.tape.run().last_tick());
            if !run.has(end) || run.prefix(end) != old.prefix(end) {
                running.progress.cancel();
            } else if !running.thread.is_finished() {
                return Surveyed::Partly(self.running.insert(running).progress.fraction());
            } else if let Ok(Ok(hashed)) = running.thread.join() {
                self.settled = Some(identify(&hashed));
                return Surveyed::Hashes(hashed);
            } else {
                self.settled = Some(identify(old));
            }
        }
        if self.settled == Some(identify(run)) {
            return Surveyed::Nothing;
        }
        // A recording grows on every frame, and only its new part needs a look.
        let grown_from = self.settled.and_then(|(prefix, end)| {
            end.filter(|end| run.has(*end) && run.prefix(*end) == prefix)
        });
        let has_gaps = || !tape.gaps(grown_from.unwrap_or(run.first_tick())).is_empty();
        if run.hashed_to() == Some(run.last_tick()) && !has_gaps() {
            self.settled = Some(identify(run));
            return Surveyed::Nothing;
        }
        let (tape, progress) = (tape.clone(), Progress::default());
        let (own_tape, own_progress) = (tape.clone(), progress.clone());
        let thread = std::thread::spawn(move || own_tape.survey(&own_progress));
        self.running = Some(Running { tape, progress, thread });
        Surveyed::Partly(0.0)
    }
}

impl Drop for Surveyor {
    fn drop(&mut self) {
        self.running.iter().for_each(|running| running.progress.cancel());
    }
}

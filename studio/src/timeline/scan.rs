//! Visiting every tick of a range on all cores. Stretches between checkpoints are independent.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use backtick_sim::Tick;
use backtick_sim::format::TickHash;

use super::{Error, Progress, Stretch, Tape, lock};

/// A stretch is long enough to pay for its restore, and short enough to share the work evenly.
const STRETCH_TICKS: RangeInclusive<Tick> = 128..=2048;
const STRETCHES_PER_CORE: Tick = 16;

/// Which end of a range a search starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

/// Ticks in a row that don't play as they were recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    pub ticks: RangeInclusive<Tick>,
    /// Bit `n` is set if `Subsystem::ALL[n]` differs. None is if only outcomes can be compared.
    pub subsystems: u32,
}

impl Tape {
    /// Visits stretches that cover the range, several at once, and gives the results in order.
    pub fn scan<T: Send, E: From<Error> + Send>(
        &self,
        ticks: RangeInclusive<Tick>,
        progress: &Progress,
        visit: impl Fn(&mut Stretch<'_>) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let stretches = self.cut(ticks, progress)?;
        self.visit_until(&stretches, progress, visit, |_| false)
    }

    /// The answer of the stretch that has one and is nearest to where the search starts.
    /// Within a stretch, ticks always go forward.
    pub fn search<T: Send, E: From<Error> + Send>(
        &self,
        ticks: RangeInclusive<Tick>,
        direction: Direction,
        progress: &Progress,
        visit: impl Fn(&mut Stretch<'_>) -> Result<Option<T>, E> + Sync,
    ) -> Result<Option<T>, E> {
        let mut stretches = self.cut(ticks, progress)?;
        if direction == Direction::Backward {
            stretches.reverse();
        }
        Ok(self.visit_until(&stretches, progress, visit, Option::is_some)?.pop().flatten())
    }

    /// Where this build's hashes differ from those recorded.
    pub fn mismatches(&self, progress: &Progress) -> Result<Vec<Disagreement>, Error> {
        let run = self.run();
        let differences = |stretch: &Stretch<'_>| {
            let hashes = &stretch.simulation().hashes();
            run.mismatch(stretch.tick(), hashes)?;
            let recorded = run.hash(stretch.tick()).filter(|_| run.has_current_layout());
            let differing =
                recorded.into_iter().flat_map(|it| it.differences(TickHash::of(hashes)));
            let subsystems = differing.map(|subsystem| 1 << subsystem as u32).sum();
            Some(Disagreement { ticks: stretch.tick()..=stretch.tick(), subsystems })
        };
        let found = self.scan(run.ticks(), progress, |stretch| {
            let mut found = Vec::new();
            found.extend(differences(stretch).filter(|_| stretch.first() == run.first_tick()));
            while stretch.step()? {
                differences(stretch).into_iter().for_each(|next| join(&mut found, next));
            }
            Ok::<_, Error>(found)
        })?;
        let mut all = Vec::new();
        found.into_iter().flatten().for_each(|next| join(&mut all, next));
        Ok(all)
    }

    fn cut(
        &self,
        ticks: RangeInclusive<Tick>,
        progress: &Progress,
    ) -> Result<Vec<RangeInclusive<Tick>>, Error> {
        self.announce(&ticks, progress)?;
        let (mut start, end) = ticks.clone().into_inner();
        let share = (end - start) / (cores() as Tick * STRETCHES_PER_CORE);
        let length = share.clamp(*STRETCH_TICKS.start(), *STRETCH_TICKS.end());
        let mut stretches = Vec::new();
        for tick in self.checkpoints(ticks) {
            if tick - start >= length && tick < end {
                stretches.push(std::mem::replace(&mut start, tick)..=tick);
            }
        }
        stretches.push(start..=end);
        Ok(stretches)
    }

    /// The results up to and including the first that fails or is final. What comes of the
    /// stretches after that one is ignored, so the answer does not depend on the threads.
    fn visit_until<T: Send, E: From<Error> + Send>(
        &self,
        stretches: &[RangeInclusive<Tick>],
        progress: &Progress,
        visit: impl Fn(&mut Stretch<'_>) -> Result<T, E> + Sync,
        is_final: impl Fn(&T) -> bool + Sync,
    ) -> Result<Vec<T>, E> {
        let (next, needed) = (AtomicUsize::new(0), AtomicUsize::new(stretches.len()));
        let results = Mutex::new(Vec::new());
        let work = || {
            let taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for number in taken.take_while(|number| *number < needed.load(Relaxed)) {
                let stretch = Stretch::reach(self, stretches[number].clone(), progress);
                let result = stretch.map_err(E::from).and_then(|mut stretch| visit(&mut stretch));
                if result.as_ref().map_or(true, &is_final) {
                    needed.fetch_min(number + 1, Relaxed);
                }
                lock(&results).push((number, result));
            }
        };
        std::thread::scope(|scope| {
            (1..cores().min(stretches.len())).for_each(|_| _ = scope.spawn(work));
            work();
        });
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_unstable_by_key(|(number, _)| *number);
        results.into_iter().take(needed.into_inner()).map(|(_, result)| result).collect()
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

fn join(all: &mut Vec<Disagreement>, next: Disagreement) {
    match all.last_mut() {
        Some(last)
            if last.subsystems == next.subsystems
                && last.ticks.end() + 1 == *next.ticks.start() =>
        {
            last.ticks = *last.ticks.start()..=*next.ticks.end();
        }
        _ => all.push(next),
    }
}

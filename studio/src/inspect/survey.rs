//! Histories for plots: rough at once, exact as the scan goes by, and never scanned twice.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use backtick_sim::Tick;
use backtick_sim::reflect::Path;

use super::history::{self, Change};
use super::{Curve, Error, History, Stamp};
use crate::timeline::{Progress, Tape};

/// How many checkpoints the rough picture is drawn from.
const SKETCH_POINTS: usize = 96;
const REPORT_INTERVAL: Duration = Duration::from_millis(250);

/// What is known of one path over a whole run.
#[derive(Debug)]
pub struct Survey {
    pub history: History,
    /// For a number.
    pub curve: Option<Curve>,
    /// The past that it is exact for, or `None` while parts of it are rough.
    pub exact: Option<Stamp>,
}

/// Surveys `paths` to the end of the run, going on from those in `known` that still describe it.
/// `report` is given all of them now and then, as they improve.
pub fn survey(
    tape: &Tape,
    paths: &[Path],
    known: &[Arc<Survey>],
    progress: &Progress,
    report: &(dyn Fn(Vec<Arc<Survey>>) + Sync),
) -> Result<Vec<Arc<Survey>>, Error> {
    let (run, whole) = (tape.run(), Stamp::whole(tape.run()));
    let mut done = Vec::new();
    // Paths that need the same ticks share a pass, and short passes go first.
    let mut passes = BTreeMap::<_, Vec<Draft>>::new();
    let mut ranges = BTreeMap::new();
    for path in paths {
        let stands = |survey: &&Arc<Survey>| survey.exact.is_some_and(|exact| exact.describes(run));
        let old = known.iter().filter(stands).find(|survey| survey.history.path == *path);
        let from = old.and_then(|old| old.exact).map_or(run.first_tick(), |exact| exact.tick);
        if let Some(old) = old.filter(|_| from == whole.tick) {
            done.push(old.clone());
            continue;
        }
        let key = (path.prefix(2), from);
        if !ranges.contains_key(&key) {
            ranges.insert(
                key.clone(),
                history::worth_scanning(tape, path, from..=whole.tick, progress)?,
            );
        }
        let draft = Draft::new(path, old.map(|old| &old.history), from);
        match &ranges[&key] {
            Some(ticks) => {
                passes.entry((ticks.end() - ticks.start(), *ticks.start())).or_default().push(draft)
            }
            None => done.push(draft.survey(Some(whole))),
        }
    }
    for ((length, first), drafts) in passes {
        let report = |drafts: &[Draft]| {
            report(
                done.iter().cloned().chain(drafts.iter().map(|draft| draft.survey(None))).collect(),
            );
        };
        let drafts = refine(tape, drafts, first..=first + length, progress, &report)?;
        done.extend(drafts.iter().map(|draft| draft.survey(Some(whole))));
    }
    Ok(done)
}

fn refine(
    tape: &Tape,
    mut drafts: Vec<Draft>,
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
    report: &(dyn Fn(&[Draft]) + Sync),
) -> Result<Vec<Draft>, Error> {
    let checkpoints = tape.checkpoints(ticks.clone());
    if checkpoints.len() > SKETCH_POINTS {
        for &tick in checkpoints.iter().step_by(checkpoints.len().div_ceil(SKETCH_POINTS)) {
            let simulation = tape.simulation_at(tick, progress)?;
            for draft in &mut drafts {
                draft.pieces.insert(tick, vec![Change::now(&simulation, &draft.path)]);
            }
        }
        report(&drafts);
    }
    let paths: Vec<_> = drafts.iter().map(|draft| draft.path.clone()).collect();
    let shared = Mutex::new((drafts, Instant::now()));
    history::scan(tape, &paths, ticks, progress, &|ticks, parts| {
        let (drafts, reported) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        drafts.iter_mut().zip(parts).for_each(|(draft, part)| draft.place(&ticks, part.changes));
        if reported.elapsed() > REPORT_INTERVAL {
            report(drafts);
            *reported = Instant::now();
        }
    })?;
    Ok(shared.into_inner().unwrap_or_else(PoisonError::into_inner).0)
}

/// A history in pieces, by their first ticks: single samples, and the exact stretches that replace them.
struct Draft {
    path: Path,
    known: Vec<Change>,
    pieces: BTreeMap<Tick, Vec<Change>>,
}

impl Draft {
    fn new(path: &Path, old: Option<&History>, from: Tick) -> Self {
        let known = old.map(|old| old.changes.clone()).unwrap_or_default();
        // A scan that starts here replaces this. Otherwise the entity is not there.
        Self {
            path: path.clone(),
            known,
            pieces: BTreeMap::from([(from, vec![Change::absent(from)])]),
        }
    }

    fn place(&mut self, ticks: &RangeInclusive<Tick>, changes: Vec<Change>) {
        let samples: Vec<_> =
            self.pieces.range(*ticks.start()..*ticks.end()).map(|(tick, _)| *tick).collect();
        for tick in samples {
            self.pieces.remove(&tick);
        }
        self.pieces.insert(*ticks.start(), changes);
    }

    fn survey(&self, exact: Option<Stamp>) -> Arc<Survey> {
        let mut history = History { path: self.path.clone(), changes: self.known.clone() };
        history.extend(self.pieces.values().flatten().cloned());
        Arc::new(Survey { curve: Curve::of(&history), history, exact })
    }
}

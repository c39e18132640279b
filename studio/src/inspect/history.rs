//! A value over time: what it was at first, and each change.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use backtick_sim::reflect::{self, Path};
use backtick_sim::{Simulation, Tick, Value};

use super::{Error, entity};
use crate::timeline::{Progress, Stretch, Tape};

/// The most values in one history, which is some hundreds of megabytes.
const MAX_VALUES: usize = 8_000_000;

/// A value from `tick` until the next change.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub tick: Tick,
    pub value: Value,
}

impl Change {
    pub(super) fn absent(tick: Tick) -> Self {
        Self { tick, value: Value::Null }
    }

    pub(super) fn now(simulation: &Simulation, path: &Path) -> Self {
        Self { tick: simulation.tick(), value: value(simulation, path) }
    }
}

/// The values of one path over a range of ticks. Neighbouring changes always differ.
#[derive(Clone, Debug, PartialEq)]
pub struct History {
    pub path: Path,
    pub changes: Vec<Change>,
}

impl History {
    pub fn new(path: Path) -> Self {
        Self { path, changes: Vec::new() }
    }

    /// The place in `changes` of the value at `tick`.
    pub fn position(&self, tick: Tick) -> Option<usize> {
        self.changes.partition_point(|change| change.tick <= tick).checked_sub(1)
    }

    pub fn at(&self, tick: Tick) -> &Value {
        self.position(tick).map_or(&Value::Null, |at| &self.changes[at].value)
    }

    /// Adds what is known from a later tick on.
    pub fn extend(&mut self, later: impl IntoIterator<Item = Change>) {
        for change in later {
            if self.changes.last().is_none_or(|last| last.value != change.value) {
                self.changes.push(change);
            }
        }
    }
}

/// The value at a path, or null if it is absent.
pub fn value(simulation: &Simulation, path: &Path) -> Value {
    reflect::get(simulation.state(), simulation.definitions(), path)
}

/// The exact history of one path.
pub fn history(
    tape: &Tape,
    path: &Path,
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
) -> Result<History, Error> {
    tape.check_tick(*ticks.start())?;
    tape.check_tick(*ticks.end())?;
    let mut whole = History::new(path.clone());
    match worth_scanning(tape, path, ticks.clone(), progress)? {
        Some(scanned) => {
            let stretches =
                scan(tape, std::slice::from_ref(path), scanned.clone(), progress, &|_, parts| {
                    parts
                })?;
            whole.extend((scanned.start() > ticks.start()).then(|| Change::absent(*ticks.start())));
            whole.extend(stretches.into_iter().flatten().flat_map(|part| part.changes));
        }
        None => whole.extend([Change::absent(*ticks.start())]),
    }
    Ok(whole)
}

/// The part of `ticks` in which `path` can change, with the tick before it. Elsewhere it is absent.
pub(super) fn worth_scanning(
    tape: &Tape,
    path: &Path,
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
) -> Result<Option<RangeInclusive<Tick>>, Error> {
    let (first, last) = (*ticks.start(), *ticks.end());
    let present = entity::presence(tape, path, ticks, progress)?;
    Ok(present.map(|present| {
        present.start().saturating_sub(1).max(first)..=(present.end() + 1).min(last)
    }))
}

/// Reads several paths in one pass on all cores. `keep` is given each stretch's histories, and its
/// results come back in the order of the ticks.
pub(super) fn scan<T: Send>(
    tape: &Tape,
    paths: &[Path],
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
    keep: &(dyn Fn(RangeInclusive<Tick>, Vec<History>) -> T + Sync),
) -> Result<Vec<T>, Error> {
    let weights: Vec<_> = paths.iter().map(|_| AtomicUsize::new(0)).collect();
    tape.scan(ticks, progress, |stretch: &mut Stretch| {
        let mut parts: Vec<_> = paths.iter().cloned().map(History::new).collect();
        loop {
            for (part, total) in parts.iter_mut().zip(&weights) {
                let known = part.changes.len();
                part.extend([Change::now(stretch.simulation(), &part.path)]);
                if let Some(new) = part.changes.get(known)
                    && total.fetch_add(weight(&new.value), Relaxed) > MAX_VALUES
                {
                    return Err(Error::TooLarge(part.path.clone()));
                }
            }
            if !stretch.step()? {
                return Ok(keep(stretch.first()..=stretch.last(), parts));
            }
        }
    })
}

fn weight(value: &Value) -> usize {
    match value {
        Value::List(items) => 1 + items.iter().map(weight).sum::<usize>(),
        Value::Table(entries) => {
            1 + entries.iter().map(|(_, value)| 1 + weight(value)).sum::<usize>()
        }
        _ => 1,
    }
}

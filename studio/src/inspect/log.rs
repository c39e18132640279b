//! The events of a run, filtered and put into words.

use std::ops::RangeInclusive;

use backtick_sim::reflect::Path;
use backtick_sim::{Cause, Event, EventKind, Phase, Tick};

use super::history::worth_scanning;
use super::narration::Narrator;
use super::phases::moment;
use super::{Error, Stamp, entity};
use crate::query::Facts;
use crate::timeline::{Progress, Stretch, Tape};

/// A log ends with the tick on which it reaches this many entries.
const MAX_ENTRIES: usize = 20_000;
/// The first and the largest number of ticks that are scanned between two reports.
const PASS_TICKS: RangeInclusive<Tick> = 256..=4096;

/// Which events are wanted. The default admits all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Any of these, or any at all if there are none.
    pub kinds: Vec<EventKind>,
    /// What happened to this entity, and what it did.
    pub entity: Option<Path>,
    /// Found in the event's sentence or its kind, in any letter case.
    pub text: String,
}

impl Filter {
    pub(super) fn admits(&self, event: &Event, facts: Facts<'_>) -> bool {
        let involves = |path| {
            let agent = match event.cause {
                Cause::Entity(entity) | Cause::Script { entity, .. } => Some(entity),
                _ => None,
            };
            entity::id(path, facts.state).is_some_and(|id| event.entity == id || agent == Some(id))
        };
        let mentions = |text: String| {
            event.kind.name().contains(&text)
                || Narrator { facts, before: None }.sentence(event).to_lowercase().contains(&text)
        };
        (self.kinds.is_empty() || self.kinds.contains(&event.kind))
            && self.entity.as_ref().is_none_or(involves)
            && (self.text.trim().is_empty() || mentions(self.text.trim().to_lowercase()))
    }

    fn entries<'a>(&'a self, facts: Facts<'a>) -> impl Iterator<Item = LogEntry> + 'a {
        let narrator = Narrator { facts, before: None };
        facts.events.iter().filter(move |event| self.admits(event, facts)).map(move |event| {
            LogEntry {
                tick: facts.state.tick,
                phase: event.phase,
                kind: event.kind,
                entity: narrator.path(event.entity),
                text: narrator.sentence(event),
            }
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogEntry {
    pub tick: Tick,
    pub phase: Phase,
    pub kind: EventKind,
    /// Whom it happened to.
    pub entity: Option<Path>,
    pub text: String,
}

/// Every event that a filter admits in some ticks.
#[derive(Clone, Debug)]
pub struct Log {
    pub entries: Vec<LogEntry>,
    filter: Filter,
    first: Tick,
    end: Stamp,
}

impl Log {
    /// Lists from tick `from` until the run ends or the log is full, going on from `known` if that
    /// is the start of the same list. `report` sees it grow.
    pub fn gather(
        tape: &Tape,
        filter: Filter,
        from: Tick,
        known: Option<&Self>,
        progress: &Progress,
        report: &dyn Fn(&Self),
    ) -> Result<Self, Error> {
        let run = tape.run();
        let first = Stamp::at(run, from).tick;
        let mut log = match known.filter(|known| {
            known.filter == filter && known.first == first && known.end.describes(run)
        }) {
            Some(known) => known.clone(),
            None => {
                let entries =
                    filter.entries(Facts::of(&moment(tape, first, progress)?.simulation)).collect();
                Self { entries, filter, first, end: Stamp::at(run, first) }
            }
        };
        let subject = log.filter.entity.clone().unwrap_or_default();
        let ticks = worth_scanning(tape, &subject, log.end.tick..=run.last_tick(), progress)?;
        let (mut start, last) = ticks.map_or((0, 0), RangeInclusive::into_inner);
        let mut pass = *PASS_TICKS.start();
        progress.add_work((last - start).into());
        while start < last && !log.is_full() {
            let end = last.min(start + pass);
            log.scan(tape, start..=end, &progress.quiet())?;
            progress.advance((end - start).into());
            (start, pass) = (end, (pass * 2).min(*PASS_TICKS.end()));
            report(&log);
        }
        if !log.is_full() {
            log.end = Stamp::whole(run);
        }
        Ok(log)
    }

    fn scan(
        &mut self,
        tape: &Tape,
        ticks: RangeInclusive<Tick>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let end = *ticks.end();
        let parts = tape.scan(ticks, progress, |stretch: &mut Stretch| {
            let mut entries = Vec::new();
            while entries.len() < MAX_ENTRIES && stretch.step()? {
                entries.extend(self.filter.entries(Facts::of(stretch.simulation())));
            }
            Ok::<_, Error>(entries)
        })?;
        self.entries.extend(parts.into_iter().flatten());
        let end = self.entries.get(MAX_ENTRIES - 1).map_or(end, |entry| entry.tick);
        self.entries.truncate(self.entries.partition_point(|entry| entry.tick <= end));
        self.end = Stamp::at(tape.run(), end);
        Ok(())
    }

    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// The ticks that it covers.
    pub fn ticks(&self) -> RangeInclusive<Tick> {
        self.first..=self.end.tick
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() >= MAX_ENTRIES
    }
}

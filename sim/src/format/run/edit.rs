//! Changing a run's inputs or content. Each edit drops the hashes that it spoils.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::holds::{is_hold, with_taps};
use super::{MAX_TICKS, Run};
use crate::format::RunError;
use crate::{Action, Batch, Definitions, Held, Tick};

#[doc(hidden)]
impl Run {
    /// The same start and actions under other content from the first tick on, with no hashes.
    pub fn with_definitions(&self, definitions: Arc<Definitions>) -> Self {
        let mut run = Self { definitions, swaps: Vec::new(), ..self.clone() };
        run.forget_hashes();
        run
    }

    /// Makes `from`, and every later tick, under other content. `from` may be the tick after the last.
    pub fn swap_definitions(
        &mut self,
        from: Tick,
        definitions: Arc<Definitions>,
    ) -> Result<(), RunError> {
        if from <= self.first_tick() {
            *self = self.with_definitions(definitions);
            return Ok(());
        }
        self.check_tick(from - 1)?;
        self.swaps.retain(|(tick, _)| *tick < from);
        self.swaps.push((from, definitions));
        self.log.forget_hashes(self.index(from));
        Ok(())
    }

    /// Ends the run at `last`, if it is longer.
    pub fn truncate(&mut self, last: Tick) {
        if last < self.last_tick() {
            self.log.truncate(self.index(last));
            self.swaps.retain(|(from, _)| *from <= last);
        }
    }

    /// Adds ticks with no actions until the run has `tick`.
    pub fn extend_to(&mut self, tick: Tick) -> Result<(), RunError> {
        if tick > MAX_TICKS {
            return Err(RunError::TooLong);
        }
        (self.last_tick()..tick).try_for_each(|_| self.push(&Batch::EMPTY, None))
    }

    /// Replaces the actions of a tick, which may be past the end.
    pub fn set_batch(&mut self, tick: Tick, batch: Batch) -> Result<(), RunError> {
        if tick <= self.first_tick() {
            return Err(RunError::NoStep(tick));
        }
        self.rewrite(tick, self.last_tick().max(tick), |batches| _ = batches.insert(tick, batch))
    }

    /// Adds an action after the others of a tick.
    pub fn add_action(&mut self, tick: Tick, player: u8, action: Action) -> Result<(), RunError> {
        let mut batch = self.batch(tick).clone();
        batch.push(player, action);
        self.set_batch(tick, batch)
    }

    /// Changes what a player holds over a range of ticks, which may go past the end. What `change`
    /// leaves alone stays as it was, and so do the ticks after the range.
    pub fn paint(
        &mut self,
        player: u8,
        ticks: RangeInclusive<Tick>,
        change: impl Fn(&mut Held),
    ) -> Result<(), RunError> {
        let (first, last) = ((*ticks.start()).max(self.first_tick() + 1), *ticks.end());
        if first > last {
            return Ok(());
        }
        let mut old = self.held_after(player, first - 1);
        let (mut new, end) = (old, self.last_tick().max(last));
        self.rewrite(first, end, |batches| {
            batches.entry(first).or_default();
            batches.entry(last + 1).or_default();
            for (tick, batch) in batches.range_mut(..=last + 1) {
                let mut follow = |mut wanted: Held, batch: &mut Batch| {
                    if *tick <= last {
                        change(&mut wanted);
                    }
                    std::mem::replace(&mut new, wanted).actions_to(&wanted, player, batch);
                };
                let (before, own) = (batch.clone(), old);
                batch.actions.clear();
                for (who, action) in before.actions.iter().cloned() {
                    if who == player && is_hold(&action) {
                        old.apply(&action);
                        // On the range's edges only the outcome counts, or a tap would appear.
                        if *tick != first && *tick <= last {
                            follow(old, batch);
                        }
                    } else {
                        batch.push(who, action);
                    }
                }
                if *tick == first || *tick > last {
                    follow(with_taps(own, &before, player), batch);
                }
                follow(old, batch);
            }
        })
    }

    /// Replaces what a player holds from `first` on, with one entry of `held` for each tick. It may
    /// go past the end, and the ticks after it stay as they were.
    pub fn overwrite(&mut self, player: u8, first: Tick, held: &[Held]) -> Result<(), RunError> {
        let Some((end, earlier)) = held.split_last() else { return Ok(()) };
        if first <= self.first_tick() {
            return Err(RunError::NoStep(first));
        }
        let last = first.saturating_add(earlier.len().try_into().unwrap_or(Tick::MAX));
        // Painting the last entry throughout joins the stretch to the ticks after it.
        self.paint(player, first..=last, |held| *held = *end)?;
        let mut before = self.held_after(player, first - 1);
        self.rewrite(first, self.last_tick(), |batches| {
            for (tick, now) in (first..).zip(held) {
                let batch = batches.entry(tick).or_default();
                batch.actions.retain(|(who, action)| *who != player || !is_hold(action));
                std::mem::replace(&mut before, *now).actions_to(now, player, batch);
            }
        })
    }

    /// Inserts ticks before `at`, in which everybody goes on holding what they held.
    pub fn insert_ticks(&mut self, at: Tick, count: Tick) -> Result<(), RunError> {
        let at = at.max(self.first_tick() + 1);
        self.check_tick(at - 1)?;
        self.rewrite(at, self.last_tick().saturating_add(count), |batches| {
            *batches =
                std::mem::take(batches).into_iter().map(|(tick, it)| (tick + count, it)).collect();
        })?;
        self.swaps.iter_mut().filter(|(from, _)| *from >= at).for_each(|(from, _)| *from += count);
        Ok(())
    }

    /// Removes ticks. The later ones move up, and hold what they held.
    pub fn delete_ticks(&mut self, ticks: RangeInclusive<Tick>) -> Result<(), RunError> {
        let first = (*ticks.start()).max(self.first_tick() + 1);
        let last = (*ticks.end()).min(self.last_tick());
        let Some(count) = (last + 1).checked_sub(first).filter(|count| *count > 0) else {
            return Ok(());
        };
        // Who joins or leaves in the deleted ticks still does, or their later inputs would be lost.
        let removed = self.batches(first..=last).flat_map(|(_, batch)| &batch.actions);
        let mut seam: Batch =
            removed.filter(|(_, it)| matches!(it, Action::Join | Action::Leave)).cloned().collect();
        let next = self.batch(last + 1);
        seam.actions.extend(next.actions.iter().filter(|(_, action)| !is_hold(action)).cloned());
        seam.sequences.clone_from(&next.sequences);
        for player in self.players() {
            let tapped = with_taps(self.held_after(player, last), next, player);
            self.held_after(player, first - 1).actions_to(&tapped, player, &mut seam);
            tapped.actions_to(&self.held_after(player, last + 1), player, &mut seam);
        }
        self.rewrite(first, self.last_tick() - count, |batches| {
            let later = batches.split_off(&(last + 2)).into_iter();
            *batches =
                later.map(|(tick, batch)| (tick - count, batch)).chain([(first, seam)]).collect();
        })?;
        for (from, _) in self.swaps.iter_mut().filter(|(from, _)| *from > first) {
            *from = from.saturating_sub(count).max(first);
        }
        self.swaps.reverse();
        self.swaps.dedup_by_key(|(from, _)| *from);
        self.swaps.reverse();
        Ok(())
    }

    /// Lets `change` replace the batches from `first` on, and makes `last` the last tick.
    fn rewrite(
        &mut self,
        first: Tick,
        last: Tick,
        change: impl FnOnce(&mut BTreeMap<Tick, Batch>),
    ) -> Result<(), RunError> {
        if last > MAX_TICKS {
            return Err(RunError::TooLong);
        }
        let mut batches =
            self.batches(first..=Tick::MAX).map(|(tick, it)| (tick, it.clone())).collect();
        change(&mut batches);
        self.log.truncate(self.index(first - 1));
        let ticks = self.last_tick() + 1..=last;
        ticks.for_each(|tick| self.log.push(batches.get(&tick).unwrap_or(&Batch::EMPTY)));
        Ok(())
    }
}

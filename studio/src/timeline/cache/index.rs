//! Which states and tallies are at hand, and which to give up when a cap is reached.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::ops::RangeInclusive;
use std::sync::Arc;

use backtick_sim::format::Run;
use backtick_sim::{State, Tick};

use crate::timeline::Tally;
use crate::timeline::store::Key;

/// The ticks between checkpoints, until the disk's cap forces them apart. It is what bounds a seek.
pub(in crate::timeline) const SPACING: Tick = 64;
/// The ticks between checkpoints of a game whose steps are slow and whose states are small.
pub(super) const CLOSEST_SPACING: Tick = 16;
/// Close checkpoints may cost this much: 170 MB for an hour at 60 Hz.
const BYTES_PER_TICK: u32 = 800;

/// A state in memory.
#[derive(Clone)]
pub(super) struct Live {
    pub state: Arc<State>,
    pub hash: u64,
    pub bytes: u64,
}

/// The latest state at hand, and where it is.
pub(super) enum Found {
    Memory(Live),
    Disk(Key),
}

#[derive(Default)]
pub(super) struct Index {
    /// Checkpoints in the store, and their sizes.
    stored: BTreeMap<Key, u32>,
    /// Their sum, until they change: the window asks for it on every frame.
    stored_bytes: OnceCell<u64>,
    /// Checkpoints that the writer has yet to store.
    pub waiting: BTreeMap<Key, Live>,
    /// Dense states around the places where the playhead has lately been.
    near: BTreeMap<Key, Live>,
    near_by_age: VecDeque<Key>,
    near_bytes: u64,
    pub tallies: HashMap<Key, Arc<Tally>>,
    pub unstored_tallies: HashSet<Key>,
    /// How many times the spacing has doubled.
    thinnings: u32,
    /// The size of the last checkpoint that was stored.
    pub typical_bytes: Option<u32>,
}

fn keys(ticks: RangeInclusive<Tick>) -> RangeInclusive<Key> {
    (*ticks.start(), 0)..=(*ticks.end(), u64::MAX)
}

/// The last entry in `ticks` that is a state of `run`.
fn latest<'a, T>(
    states: &'a BTreeMap<Key, T>,
    run: &Run,
    ticks: RangeInclusive<Tick>,
) -> Option<(&'a Key, &'a T)> {
    states.range(keys(ticks)).rev().find(|((tick, prefix), _)| run.prefix(*tick) == *prefix)
}

impl Index {
    pub fn stored_keys(&self) -> Vec<Key> {
        self.stored.keys().copied().collect()
    }

    pub fn stored_mut(&mut self) -> &mut BTreeMap<Key, u32> {
        self.stored_bytes.take();
        &mut self.stored
    }

    /// How many checkpoints and tallies there are.
    pub fn counts(&self) -> [usize; 2] {
        [self.stored.len() + self.waiting.len(), self.tallies.len()]
    }

    /// The latest state of `run` up to `tick`. Memory wins while it is only a few steps behind,
    /// which cost less than unpacking does.
    pub fn nearest(&self, run: &Run, tick: Tick) -> Option<Found> {
        const UNPACKING_STEPS: Tick = 8;
        let stored = latest(&self.stored, run, run.first_tick()..=tick).map(|(key, _)| *key);
        let floor = stored
            .map_or(0, |(at, _)| if at == tick { at } else { at.saturating_sub(UNPACKING_STEPS) });
        let live = [&self.near, &self.waiting].map(|states| latest(states, run, floor..=tick));
        let live = live.into_iter().flatten().max_by_key(|(key, _)| *key);
        live.map(|(_, live)| Found::Memory(live.clone())).or(stored.map(Found::Disk))
    }

    pub fn checkpoints(&self, run: &Run, ticks: RangeInclusive<Tick>) -> Vec<Tick> {
        if ticks.is_empty() {
            return Vec::new();
        }
        let stored = self.stored.range(keys(ticks.clone())).map(|(key, _)| key);
        let all = stored.chain(self.waiting.range(keys(ticks)).map(|(key, _)| key));
        let own = all.filter(|(tick, prefix)| run.prefix(*tick) == *prefix);
        let mut ticks: Vec<_> = own.map(|(tick, _)| *tick).collect();
        ticks.sort_unstable();
        ticks.dedup();
        ticks
    }

    pub fn has_checkpoint(&self, key: Key) -> bool {
        self.stored.contains_key(&key) || self.waiting.contains_key(&key)
    }

    pub fn spacing(&self) -> Tick {
        SPACING << self.thinnings
    }

    /// The spacing that states of this size can afford.
    pub fn close_spacing(&self) -> Tick {
        let affordable = self.typical_bytes.filter(|_| self.thinnings == 0);
        affordable.map_or(self.spacing(), |bytes| {
            (bytes / BYTES_PER_TICK).next_power_of_two().clamp(CLOSEST_SPACING, SPACING)
        })
    }

    pub fn waiting_bytes(&self) -> u64 {
        self.waiting.values().map(|live| live.bytes).sum()
    }

    pub fn stored_bytes(&self) -> u64 {
        *self.stored_bytes.get_or_init(|| self.stored.values().map(|bytes| u64::from(*bytes)).sum())
    }

    pub fn memory_bytes(&self) -> u64 {
        self.near_bytes + self.waiting_bytes()
    }

    pub fn is_near(&self, key: Key) -> bool {
        self.near.contains_key(&key)
    }

    /// Keeps a state, and drops the oldest until they fit.
    pub fn keep_near(&mut self, key: Key, live: Live, cap_bytes: u64) {
        if !self.is_near(key) {
            self.near_bytes += live.bytes;
            self.near.insert(key, live);
            self.near_by_age.push_back(key);
        }
        while self.near_bytes > cap_bytes
            && let Some(oldest) = self.near_by_age.pop_front()
        {
            self.near_bytes -= self.near.remove(&oldest).map_or(0, |live| live.bytes);
        }
    }

    /// Forgets checkpoints until the rest fit, and gives their keys. Every other one goes at each
    /// round, so that seeks grow slower evenly along the run.
    pub fn thin_to(&mut self, cap_bytes: u64) -> Vec<Key> {
        const MOST_THINNINGS: u32 = 20;
        let mut dropped = Vec::new();
        while self.stored_bytes() > cap_bytes {
            let spacing = self.spacing();
            let is_last_round = self.thinnings == MOST_THINNINGS;
            let between = self
                .stored_mut()
                .extract_if(.., |(tick, _), _| is_last_round || tick % spacing != 0);
            dropped.extend(between.map(|(key, _)| key));
            self.thinnings += u32::from(self.stored_bytes() > cap_bytes);
        }
        dropped
    }
}

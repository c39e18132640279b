//! The saved states that reached something new, and the choice of which to go back to.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use backtick_sim::Tick;

use super::dice::Dice;
use super::moves::Moves;
use super::novelty::{Merit, Trail};

/// Past either limit, the saved states that have been tried most are dropped.
const MAX_BYTES: usize = 256 << 20;
const MAX_STATES: usize = 20_000;
/// Past this, nothing more counts as new.
const MAX_FEATURES: usize = 2_000_000;
/// The weight of a state in which the hero is in mid-air, and has few choices left.
const MID_AIR: f64 = 0.3;

/// The inputs that lead to a saved state, which share their beginning with those of its ancestors.
#[derive(Default)]
pub(super) struct Lineage {
    parent: Option<Arc<Lineage>>,
    inputs: Moves,
    /// From tick 0.
    ticks: Tick,
}

impl Lineage {
    pub fn child(self: &Arc<Self>, inputs: Moves) -> Arc<Self> {
        Arc::new(Self {
            parent: Some(Arc::clone(self)),
            ticks: self.ticks + inputs.ticks(),
            inputs,
        })
    }

    pub fn ticks(&self) -> Tick {
        self.ticks
    }

    /// All the inputs from tick 0.
    pub fn moves(&self) -> Moves {
        let links: Vec<&Self> =
            std::iter::successors(Some(self), |link| link.parent.as_deref()).collect();
        links.iter().rev().flat_map(|link| link.inputs.stretches()).copied().collect()
    }
}

/// A long lineage would overflow the stack if each link dropped the next.
impl Drop for Lineage {
    fn drop(&mut self) {
        let mut next = self.parent.take();
        while let Some(mut link) = next.and_then(Arc::into_inner) {
            next = link.parent.take();
        }
    }
}

/// A state to go back to.
pub(super) struct Saved {
    /// The state, as postcard.
    pub state: Vec<u8>,
    pub lineage: Arc<Lineage>,
    pub trail: Trail,
    pub merit: Merit,
    /// Where the hero is, whatever has happened to the level.
    pub place: u64,
    /// Whether the hero can steer from there, and is not in mid-air.
    pub is_steady: bool,
    /// Whether it was saved for a value that the goal or an invariant reads.
    pub is_clue: bool,
}

struct Entry {
    saved: Arc<Saved>,
    /// How many features it is the best state for. At none it is dropped.
    features: u32,
    tries: u32,
}

#[derive(Default)]
pub(super) struct Archive {
    /// By the order in which they came.
    entries: BTreeMap<u64, Entry>,
    added: u64,
    bytes: usize,
    /// For each feature, the best state that has it, which may since have been dropped.
    holders: HashMap<u64, (u64, Merit)>,
    /// For each place, how many were known before it.
    discoveries: HashMap<u64, usize>,
    tries_by_place: HashMap<u64, u32>,
    tries_by_rank: BTreeMap<u32, u32>,
}

impl Archive {
    pub fn states(&self) -> usize {
        self.entries.len()
    }

    pub fn knows(&self, feature: u64) -> bool {
        self.holders.contains_key(&feature)
    }

    /// Whether a state of this merit would be the first to have the feature, or clearly the best.
    pub fn wants(&self, feature: u64, merit: Merit) -> bool {
        match self.holders.get(&feature) {
            Some((_, held)) => merit.beats(*held),
            None => self.holders.len() < MAX_FEATURES,
        }
    }

    /// Keeps the state if one of its features is still wanted.
    pub fn offer(&mut self, saved: Saved, features: &[u64]) {
        let mut entry = Entry { saved: Arc::new(saved), features: 0, tries: 0 };
        let (merit, mut fewest_tries) = (entry.saved.merit, u32::MAX);
        for &feature in features {
            if !self.wants(feature, merit) {
                continue;
            }
            entry.features += 1;
            let old = self.holders.insert(feature, (self.added, merit));
            fewest_tries = fewest_tries.min(old.map_or(0, |(id, _)| self.release(id)));
        }
        if entry.features > 0 {
            // A better way to an old place is worth some more tries, but is not new.
            entry.tries = fewest_tries / 2;
            let known = self.discoveries.len();
            self.discoveries.entry(entry.saved.place).or_insert(known);
            self.bytes += entry.saved.state.len();
            self.entries.insert(self.added, entry);
            self.added += 1;
        }
    }

    /// Takes one feature from a state, and gives how often it had been tried.
    fn release(&mut self, id: u64) -> u32 {
        let Some(entry) = self.entries.get_mut(&id) else { return 0 };
        let tries = entry.tries;
        entry.features -= 1;
        if entry.features == 0 {
            self.remove(id);
        }
        tries
    }

    fn remove(&mut self, id: u64) {
        self.bytes -= self.entries.remove(&id).map_or(0, |entry| entry.saved.state.len());
    }

    fn trim(&mut self) {
        if self.bytes > MAX_BYTES || self.entries.len() > MAX_STATES {
            let worn = |(id, entry): (&u64, &Entry)| (std::cmp::Reverse(entry.tries), *id);
            let mut order: Vec<_> = self.entries.iter().map(worn).collect();
            order.sort_unstable();
            order[..order.len().div_ceil(8).min(order.len() - 1)]
                .iter()
                .for_each(|(_, id)| self.remove(*id));
        }
    }

    /// Chooses states to go on from, taking turns among several aims.
    pub fn choose(&mut self, count: usize, dice: &mut Dice) -> Vec<Arc<Saved>> {
        self.trim();
        let ids: Vec<u64> = self.entries.keys().copied().collect();
        let (furthest, newest) = (self.by_rank(), self.totals(|entry| self.newness(entry)));
        let strangest = self.totals(|entry| self.strangeness(entry));
        let freshest = self.totals(|entry| freshness(entry) * freshness(entry));
        let (clues, latest) = (self.by_clue(), self.by_tick());
        let clues = clues.as_ref().unwrap_or(&newest);
        let aims = [
            [&furthest, &newest, clues, &strangest],
            [&furthest, &newest, &newest, &freshest],
            [&furthest, &newest, clues, &latest],
        ];
        let mut chosen = Vec::with_capacity(count);
        for aim in aims.as_flattened().iter().cycle().take(count) {
            if let Some(entry) = ids.get(dice.weighted(aim)).and_then(|id| self.entries.get_mut(id))
            {
                entry.tries += 1;
                *self.tries_by_place.entry(entry.saved.place).or_default() += 1;
                *self.tries_by_rank.entry(entry.saved.merit.rank).or_default() += 1;
                chosen.push(Arc::clone(&entry.saved));
            }
        }
        chosen
    }

    fn totals(&self, mut weight: impl FnMut(&Entry) -> f64) -> Vec<f64> {
        let mut total = 0.0;
        let running = |entry| {
            total += weight(entry);
            total
        };
        self.entries.values().map(running).collect()
    }

    fn strangeness(&self, entry: &Entry) -> f64 {
        let known =
            1.0 + f64::from(self.tries_by_place.get(&entry.saved.place).copied().unwrap_or(0));
        freshness(entry) / (known * known)
    }

    /// A long way is gone fastest from its tip, and the tip is among the places found last.
    fn newness(&self, entry: &Entry) -> f64 {
        let number = self.discoveries.get(&entry.saved.place).copied().unwrap_or(0);
        let since = (self.discoveries.len() - number) as f64 + 2.0;
        self.strangeness(entry) / (since * since)
    }

    /// The last values that the conditions were seen to read may be the nearest to turning them.
    fn by_clue(&self) -> Option<Vec<f64>> {
        let clues = self.entries.values().filter(|entry| entry.saved.is_clue).count();
        let mut later = clues;
        let weight = |entry: &Entry| {
            if !entry.saved.is_clue {
                return 0.0;
            }
            later -= 1;
            freshness(entry) * freshness(entry) / (2 + later) as f64
        };
        (clues > 0).then(|| self.totals(weight))
    }

    /// Some faults come only after a long time.
    fn by_tick(&self) -> Vec<f64> {
        let last = self.entries.values().map(|entry| entry.saved.merit.tick).max().unwrap_or(0);
        self.totals(|entry| {
            let behind = f64::from(last - entry.saved.merit.tick) + 30.0;
            freshness(entry) / (behind * behind * behind)
        })
    }

    /// Each rank has a share that falls with its distance from the top, and with the tries it has
    /// had. So a top rank that is doomed gives way in time to those before it.
    fn by_rank(&self) -> Vec<f64> {
        let weight =
            |entry: &Entry| freshness(entry) * (freshness(entry) + 4.0 * self.strangeness(entry));
        let mut shares = BTreeMap::<u32, f64>::new();
        for entry in self.entries.values() {
            *shares.entry(entry.saved.merit.rank).or_default() += weight(entry);
        }
        for ((rank, share), behind) in shares.iter_mut().rev().zip(1_u32..) {
            let tries = f64::from(self.tries_by_rank.get(rank).copied().unwrap_or(0));
            *share = 1.0 / (*share * f64::from(behind) * f64::from(behind) * (1.0 + tries / 256.0));
        }
        self.totals(|entry| weight(entry) * shares[&entry.saved.merit.rank])
    }
}

fn freshness(entry: &Entry) -> f64 {
    let footing = if entry.saved.is_steady { 1.0 } else { MID_AIR };
    footing / (1.0 + f64::from(entry.tries))
}

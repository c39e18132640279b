//! A run: everything that decides a game's states, and the hashes that they had.

mod edit;
mod holds;
mod log;
mod page;
mod part;
mod play;
mod tick_hash;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub(super) use holds::is_hold;
pub use part::Part;
pub use tick_hash::TickHash;

use super::wire::to_postcard;
use super::{BUILD, RunError, layout};
use crate::{Batch, Config, Definitions, Hashes, Simulation, Tick};
use log::Log;

/// The highest tick of a run: 46 hours at 60 Hz, and 11 at 240 Hz.
pub const MAX_TICKS: Tick = 10_000_000;

/// Definitions, config, seed, start and actions, with the hashes of each tick.
///
/// Cloning is cheap however long it is. A run that starts from a save keeps that save's numbering
/// of ticks, so its first tick need not be 0.
#[derive(Clone, Debug)]
pub struct Run {
    origin: Arc<Origin>,
    definitions: Arc<Definitions>,
    /// Definitions that take over, each from the step that makes its tick. In order of tick.
    swaps: Vec<(Tick, Arc<Definitions>)>,
    log: Log,
    /// The layout of the state that the hashes are of.
    layout: u32,
    notes: BTreeMap<String, String>,
}

/// Where a run starts.
#[derive(Debug)]
struct Origin {
    config: Config,
    seed: u64,
    tick: Tick,
    save: Option<Arc<[u8]>>,
    /// Stands for all the above, and for this build.
    digest: u64,
}

impl Origin {
    fn new(config: Config, seed: u64, tick: Tick, save: Option<Arc<[u8]>>) -> Arc<Self> {
        let saved = save.as_deref().map(xxh3_64);
        let digest = xxh3_64(&to_postcard(&(BUILD, &config, seed, tick, saved)));
        Arc::new(Self { config, seed, tick, save, digest })
    }
}

impl Run {
    /// A run of no steps yet, from a simulation that was just made with `seed`.
    pub fn new(simulation: &Simulation, seed: u64) -> Self {
        Self::at(simulation, Origin::new(simulation.config().clone(), seed, 0, None))
    }

    /// A run of no steps yet, which starts from a save of the present state.
    pub fn resumed(simulation: &Simulation) -> Self {
        let (config, save) = (simulation.config().clone(), simulation.save().into());
        Self::at(simulation, Origin::new(config, 0, simulation.tick(), Some(save)))
    }

    fn at(simulation: &Simulation, origin: Arc<Origin>) -> Self {
        let mut log = Log::new();
        log.put_hash(0, TickHash::of(&simulation.hashes()));
        let (definitions, swaps) = (simulation.definitions().clone(), Vec::new());
        Self { origin, definitions, swaps, log, layout: layout(), notes: BTreeMap::new() }
    }

    /// The tick that it starts at: 0, or that of its embedded save.
    pub fn first_tick(&self) -> Tick {
        self.origin.tick
    }

    /// The tick that it ends at.
    pub fn last_tick(&self) -> Tick {
        self.origin.tick + self.log.steps()
    }

    /// From the first tick to the last.
    pub fn ticks(&self) -> RangeInclusive<Tick> {
        self.first_tick()..=self.last_tick()
    }

    /// Whether it has this tick.
    pub fn has(&self, tick: Tick) -> bool {
        self.ticks().contains(&tick)
    }

    /// Like [`Run::has`], with an error that says which ticks it does have.
    pub fn check_tick(&self, tick: Tick) -> Result<(), RunError> {
        let (first, last) = self.ticks().into_inner();
        if self.has(tick) { Ok(()) } else { Err(RunError::NoSuchTick { tick, first, last }) }
    }

    /// The seed. It plays no part in a run that starts from a save.
    pub fn seed(&self) -> u64 {
        self.origin.seed
    }

    /// How it was started.
    pub fn config(&self) -> &Config {
        &self.origin.config
    }

    /// Whether it starts from an embedded save, and not from a level.
    pub fn starts_from_save(&self) -> bool {
        self.origin.save.is_some()
    }

    /// The definitions that it starts with.
    pub fn definitions(&self) -> &Arc<Definitions> {
        &self.definitions
    }

    /// The definitions under which the state at `tick` was made.
    pub fn definitions_at(&self, tick: Tick) -> &Arc<Definitions> {
        self.swaps_to(tick).last().map_or(&self.definitions, |(_, definitions)| definitions)
    }

    /// Each change of definitions, with the first tick that is made under the new ones.
    #[doc(hidden)]
    pub fn swaps(&self) -> &[(Tick, Arc<Definitions>)] {
        &self.swaps
    }

    fn swaps_to(&self, tick: Tick) -> &[(Tick, Arc<Definitions>)] {
        &self.swaps[..self.swaps.partition_point(|(from, _)| *from <= tick)]
    }

    /// The actions that the step to `tick` applies. Outside the run there are none.
    pub fn batch(&self, tick: Tick) -> &Batch {
        static EMPTY: Batch = Batch::EMPTY;
        tick.checked_sub(self.first_tick())
            .and_then(|index| self.log.batch(index))
            .unwrap_or(&EMPTY)
    }

    /// The batches in a range that are not empty.
    pub fn batches(&self, ticks: RangeInclusive<Tick>) -> impl Iterator<Item = (Tick, &Batch)> {
        let batches = self.log.batches(self.index(*ticks.start()));
        let by_tick = batches.map(|(index, batch)| (self.first_tick() + index, batch));
        by_tick.take_while(move |(tick, _)| tick <= ticks.end())
    }

    /// The recorded hashes of a tick. An edit leaves the ticks after it with none.
    #[doc(hidden)]
    pub fn hash(&self, tick: Tick) -> Option<TickHash> {
        self.log.hash(tick.checked_sub(self.first_tick())?)
    }

    /// The last tick that has recorded hashes. All those before it have them too.
    #[doc(hidden)]
    pub fn hashed_to(&self) -> Option<Tick> {
        self.log.hashed().checked_sub(1).map(|index| self.first_tick() + index)
    }

    /// Whether its state hashes compare with this release's. Outcome hashes always do.
    #[doc(hidden)]
    pub fn has_current_layout(&self) -> bool {
        self.layout == layout()
    }

    /// Stands for all that decides the state at `tick`: this build, the content, the start and the
    /// actions so far. Runs with equal prefixes have equal states there.
    #[doc(hidden)]
    pub fn prefix(&self, tick: Tick) -> u64 {
        let mix = |hash, value: u64| xxh3_64_with_seed(&value.to_le_bytes(), hash);
        let swaps = self.swaps_to(tick).iter();
        let swaps = swaps.flat_map(|(from, new)| [u64::from(*from), new.content_hash()]);
        let own = [self.definitions.content_hash(), tick.into(), self.log.digest(self.index(tick))];
        own.into_iter().chain(swaps).fold(self.origin.digest, mix)
    }

    /// Free text that travels with the run, such as the game's version.
    pub fn notes(&self) -> &BTreeMap<String, String> {
        &self.notes
    }

    /// Adds or replaces a note.
    pub fn set_note(&mut self, key: &str, text: &str) {
        self.notes.insert(key.to_owned(), text.to_owned());
    }

    /// Adds a tick at the end. Its hashes are kept if every earlier tick has some.
    pub fn push(&mut self, batch: &Batch, hashes: Option<&Hashes>) -> Result<(), RunError> {
        if self.last_tick() >= MAX_TICKS {
            return Err(RunError::TooLong);
        }
        self.log.push(batch);
        if let Some(hashes) = hashes {
            self.add_hashes(self.last_tick(), hashes);
        }
        Ok(())
    }

    /// Records the hashes of `tick`, if it is the first that has none.
    #[doc(hidden)]
    pub fn add_hashes(&mut self, tick: Tick, hashes: &Hashes) {
        if self.has_current_layout() {
            self.put_hash(tick, TickHash::of(hashes));
        }
    }

    /// Takes from `other` the hashes that this run lacks, as far as the two runs are the same.
    /// If `other` has recorded this run's own ticks anew, those are replaced as well.
    #[doc(hidden)]
    pub fn take_hashes(&mut self, other: &Self) {
        let is_outdated = |last| self.layout != other.layout || self.hash(last) != other.hash(last);
        let is_shared =
            |last: &Tick| other.hash(*last).is_some() && self.prefix(*last) == other.prefix(*last);
        if self.hashed_to().filter(is_shared).is_some_and(is_outdated) {
            self.forget_hashes();
        }
        let first = self.hashed_to().map_or(self.first_tick(), |last| last + 1);
        for tick in first..=self.last_tick() {
            let is_same = self.layout == other.layout && self.prefix(tick) == other.prefix(tick);
            let Some(hash) = other.hash(tick).filter(|_| is_same) else { break };
            self.put_hash(tick, hash);
        }
    }

    /// Drops every recorded hash, so that they can be recorded anew.
    #[doc(hidden)]
    pub fn forget_hashes(&mut self) {
        self.log.forget_hashes(0);
        self.layout = layout();
    }

    pub(super) fn put_hash(&mut self, tick: Tick, hash: TickHash) {
        if self.has(tick) {
            self.log.put_hash(self.index(tick), hash);
        }
    }

    fn index(&self, tick: Tick) -> u32 {
        tick.saturating_sub(self.first_tick())
    }
}

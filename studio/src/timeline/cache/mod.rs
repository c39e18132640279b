//! The checkpoint cache: a capped tier in memory over the store, shared by all of a timeline's
//! branches and threads. A thread of its own does the writing.

mod collector;
mod index;
mod writer;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use backtick_sim::format::{Checkpoint, Run};
use backtick_sim::{Simulation, State, Tick};

pub(super) use collector::{Collector, Pace};
pub(super) use index::SPACING;
pub(super) use writer::{Home, Writer};

use super::document::Document;
use super::store::{Key, Store};
use super::{Error, Tally, lock};
use index::{Found, Index, Live};

/// How much room checkpoints may take, however long the runs are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caps {
    pub memory_bytes: u64,
    pub disk_bytes: u64,
}

impl Default for Caps {
    fn default() -> Self {
        // The longest run of the stress scene fits on disk with a checkpoint every 128 ticks.
        Self { memory_bytes: 256 << 20, disk_bytes: 4 << 30 }
    }
}

impl Caps {
    /// The part of the memory that is for checkpoints on their way to the disk.
    fn waiting_bytes(self) -> u64 {
        self.memory_bytes / 4
    }

    /// The rest, which is for states near the playhead.
    fn near_bytes(self) -> u64 {
        self.memory_bytes - self.waiting_bytes()
    }
}

/// Where a timeline is kept, and how that is going.
#[derive(Clone, Debug, Default)]
pub struct Status {
    /// The file that changes are written to, if there is one.
    pub path: Option<PathBuf>,
    /// Whether some change has yet to be written.
    pub busy: bool,
    /// The age of the oldest change that is still on its way to the file.
    pub lag: std::time::Duration,
    /// Why the last write failed. The work is still in memory.
    pub error: Option<Error>,
    /// What the cached states take in memory.
    pub memory_bytes: u64,
    /// What the checkpoints take on disk.
    pub disk_bytes: u64,
}

pub(super) struct Cache {
    /// `None` if there is nowhere to keep checkpoints. Never taken while `shared` is held.
    store: Mutex<Option<Store>>,
    shared: Mutex<Shared>,
    /// Signals the writer that there is work, and the others that work is done.
    changed: Condvar,
}

/// All that is shared but the store, behind a lock that is never held for long.
struct Shared {
    caps: Caps,
    index: Index,
    document: Arc<Document>,
    orders: writer::Orders,
}

impl Cache {
    fn shared(&self) -> MutexGuard<'_, Shared> {
        lock(&self.shared)
    }

    fn wait_while(&self, condition: impl FnMut(&mut Shared) -> bool) -> MutexGuard<'_, Shared> {
        self.changed.wait_while(self.shared(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    pub fn document(&self) -> Arc<Document> {
        self.shared().document.clone()
    }

    pub fn set_caps(&self, caps: Caps) {
        self.shared().caps = caps;
    }

    /// A simulation of `run` at the latest tick up to `tick` that has a sound state at hand.
    pub fn restore(&self, run: &Run, tick: Tick) -> Option<Simulation> {
        loop {
            let found = self.shared().index.nearest(run, tick)?;
            match found {
                Found::Memory(live) => return run.restore((*live.state).clone()).ok(),
                Found::Disk(key) => match self.read(key).and_then(|point| unpack(run, &point)) {
                    Some(simulation) => return Some(simulation),
                    // Passing that way again rebuilds it.
                    None => drop(self.shared().index.stored_mut().remove(&key)),
                },
            }
        }
    }

    /// A stored checkpoint, if it is whole and is the one that it is filed as.
    pub fn read(&self, key: Key) -> Option<Checkpoint> {
        let bytes = lock(&self.store).as_ref()?.read_checkpoint(key)?;
        Checkpoint::from_bytes(&bytes).ok().filter(|point| (point.tick, point.prefix) == key)
    }

    pub fn checkpoints(&self, run: &Run, ticks: RangeInclusive<Tick>) -> Vec<Tick> {
        self.shared().index.checkpoints(run, ticks)
    }

    /// The tallies that end at each of these ticks.
    pub fn tallies(&self, run: &Run, ends: impl Iterator<Item = Tick>) -> Vec<Option<Arc<Tally>>> {
        let shared = self.shared();
        ends.map(|end| shared.index.tallies.get(&(end, run.prefix(end))).cloned()).collect()
    }

    pub fn counts(&self) -> [usize; 2] {
        self.shared().index.counts()
    }

    /// The ticks between checkpoints at present.
    pub fn spacing(&self) -> Tick {
        self.shared().index.spacing()
    }

    pub fn is_near(&self, run: &Run, tick: Tick) -> bool {
        self.shared().index.is_near((tick, run.prefix(tick)))
    }

    /// Keeps the present state in memory, because the playhead is close to it.
    pub fn keep_near(&self, run: &Run, simulation: &Simulation) {
        if !self.is_near(run, simulation.tick()) {
            let (key, live) =
                ((simulation.tick(), run.prefix(simulation.tick())), live(simulation));
            let mut shared = self.shared();
            let cap_bytes = shared.caps.near_bytes();
            shared.index.keep_near(key, live, cap_bytes);
        }
    }
}

fn unpack(run: &Run, checkpoint: &Checkpoint) -> Option<Simulation> {
    let simulation = run.restore(checkpoint.state().ok()?).ok()?;
    (simulation.hashes().state == checkpoint.hash).then_some(simulation)
}

fn live(simulation: &Simulation) -> Live {
    let state = Arc::new(simulation.state().clone());
    Live { hash: simulation.hashes().state, bytes: weight(&state), state }
}

/// About what a state takes in memory, erring high. Beyond the entities themselves, it goes by the
/// packed size of the parts that hold lists and tables.
fn weight(state: &State) -> u64 {
    const UNPACKED_PER_BYTE: usize = 16;
    let routes = state.enemies.iter().filter_map(|enemy| enemy.route.as_ref());
    let rest =
        postcard::experimental::serialized_size(&(&state.scripts, &state.level, &state.music));
    let parts = [
        size_of::<State>() + size_of_val(&state.effects[..]),
        size_of_val(&state.players[..]) + size_of_val(&state.enemies[..]),
        size_of_val(&state.projectiles[..]) + size_of_val(&state.pickups[..]),
        size_of_val(&state.hazards[..]) + size_of_val(&state.platforms[..]),
        size_of_val(&state.triggers[..]) + size_of_val(&state.squads[..]),
        routes.map(|route| size_of_val(&route.waypoints[..])).sum(),
        rest.unwrap_or(0) * UNPACKED_PER_BYTE,
    ];
    parts.iter().sum::<usize>() as u64
}

//! How many events of each kind happened, and on which ticks: what the timeline's lanes draw.

use backtick_sim::format::Run;
use backtick_sim::{Event, EventKind, Tick};
use serde::{Deserialize, Serialize};

/// A tally ends on a multiple of this, or at the end of its run.
pub(super) const TALLY_TICKS: Tick = u64::BITS;

/// The events of up to 64 ticks in a row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub first: Tick,
    pub last: Tick,
    /// The kinds that happened at all.
    pub kinds: Vec<KindCount>,
}

/// The events of one kind in a [`Tally`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KindCount {
    pub kind: EventKind,
    pub count: u32,
    /// Bit `n` is set if one happened on the tally's first tick plus `n`.
    pub ticks: u64,
}

impl Tally {
    /// The first and last tick of the tally that holds `tick`, which is after the run's start.
    pub(super) fn bounds(run: &Run, tick: Tick) -> (Tick, Tick) {
        let end = tick.next_multiple_of(TALLY_TICKS);
        let before = end.saturating_sub(TALLY_TICKS).max(run.first_tick());
        (before + 1, end.min(run.last_tick()))
    }

    pub(super) fn starting_at(tick: Tick) -> Self {
        Self { first: tick, last: tick, kinds: Vec::new() }
    }

    pub(super) fn add(&mut self, tick: Tick, events: &[Event]) {
        self.last = tick;
        let bit = 1_u64.wrapping_shl(tick.wrapping_sub(self.first));
        for event in events {
            match self.kinds.iter_mut().find(|counted| counted.kind == event.kind) {
                Some(counted) => {
                    counted.count = counted.count.saturating_add(1);
                    counted.ticks |= bit;
                }
                None => self.kinds.push(KindCount { kind: event.kind, count: 1, ticks: bit }),
            }
        }
    }
}

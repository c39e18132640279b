//! What two runs were given: the same seed, content and inputs can only lead to the same run.

use std::fmt;
use std::ops::RangeInclusive;

use backtick_sim::format::{Run, TickHash};
use backtick_sim::{Hashes, State, Tick};

/// What is compared, tick by tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Every field.
    State,
    /// What a player would notice, where the states are bound to differ anyway.
    Outcome,
}

impl Basis {
    pub(super) fn hash(self, state: &State) -> u64 {
        match self {
            Self::State => Hashes::of(state).state,
            Self::Outcome => Hashes::of(state).outcome,
        }
    }

    pub fn recorded(self, hash: &TickHash) -> u32 {
        match self {
            Self::State => hash.state,
            Self::Outcome => hash.outcome,
        }
    }
}

/// Which of the things that decide a run differ between two of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Premises {
    pub seeds: [u64; 2],
    pub content_differs: bool,
    /// The level, the place in it, the tick rate and the like.
    pub start_differs: bool,
    /// The first tick with other actions, of those that both runs have.
    pub inputs_differ_at: Option<Tick>,
    pub basis: Basis,
}

impl Premises {
    pub fn of(a: &Run, b: &Run, offset: i64) -> Self {
        let ticks = overlap(a, b, offset);
        let content_differs = content_differs(a, b);
        let mut steps = ticks.into_iter().flat_map(|ticks| ticks.skip(1));
        Self {
            seeds: [a.seed(), b.seed()],
            content_differs,
            start_differs: a.config() != b.config() || a.first_tick() != b.first_tick(),
            inputs_differ_at: steps.find(|&tick| a.batch(tick) != b.batch(shifted(tick, offset))),
            basis: if content_differs || offset != 0 { Basis::Outcome } else { Basis::State },
        }
    }

    /// A few words on each premise, and whether it differs.
    pub fn remarks(&self) -> Vec<(String, bool)> {
        let remark = |same: &str, other: Option<String>| {
            other.map_or((same.to_owned(), false), |text| (text, true))
        };
        let [a, b] = self.seeds;
        let mut remarks = vec![
            remark("same seed", (a != b).then(|| format!("seeds differ ({a} and {b})"))),
            remark("same content", self.content_differs.then(|| "content differs".into())),
            remark(
                "same inputs",
                self.inputs_differ_at.map(|tick| format!("inputs differ from tick {tick}")),
            ),
        ];
        remarks.extend(self.start_differs.then(|| ("starts differ".to_owned(), true)));
        remarks
    }
}

impl fmt::Display for Premises {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remarks: Vec<_> = self.remarks().into_iter().map(|(text, _)| text).collect();
        f.write_str(&remarks.join(", "))
    }
}

fn content_differs(a: &Run, b: &Run) -> bool {
    let swaps = a.swaps().iter().chain(b.swaps()).map(|(tick, _)| *tick);
    let differs =
        |tick| a.definitions_at(tick).content_hash() != b.definitions_at(tick).content_hash();
    swaps.chain([a.first_tick().max(b.first_tick())]).any(differs)
}

/// The ticks of `a` that `b` has too, `offset` later.
pub(super) fn overlap(a: &Run, b: &Run, offset: i64) -> Option<RangeInclusive<Tick>> {
    let first = i64::from(a.first_tick()).max(i64::from(b.first_tick()) - offset);
    let last = i64::from(a.last_tick()).min(i64::from(b.last_tick()) - offset);
    (first <= last).then_some(first as Tick..=last as Tick)
}

/// The second run's tick that stands beside `tick` of the first.
pub fn shifted(tick: Tick, offset: i64) -> Tick {
    (i64::from(tick) + offset).clamp(0, Tick::MAX.into()) as Tick
}

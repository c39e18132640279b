//! Where two runs first part, found from their hashes and explained by one step of each.

use std::collections::BTreeSet;

use backtick_sim::format::Run;
use backtick_sim::reflect::{self, Difference, Path, Segment};
use backtick_sim::{Phase, Simulation, State, Tick, Value};

use super::premises::{Basis, Premises, overlap, shifted};
use super::{Error, Phases};
use crate::timeline::{Progress, Tape};

const OUTCOME_GROUPS: &[&str] = &["players", "enemies", "projectiles", "pickups"];

/// How two runs compare.
#[derive(Clone, Debug)]
pub struct Diff {
    pub premises: Premises,
    /// `None` if they are identical.
    pub divergence: Option<Divergence>,
    /// Where their recorded hashes part although they play alike here, as when one of them was
    /// recorded by another build.
    pub recorded_apart_at: Option<Tick>,
}

/// The first tick at which two runs differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    /// In the first run's ticks.
    pub tick: Tick,
    /// The first phase after which they differ. None ran if they start apart, or one has ended.
    pub phase: Option<Phase>,
    /// Whether one of them simply stops before this tick.
    pub is_past_an_end: bool,
    /// What differs at the end of the tick. Those that parted first come first.
    pub fields: Vec<Difference>,
}

/// Compares tick `t` of `a` with tick `t + offset` of `b`.
pub fn diff(a: &Tape, b: &Tape, offset: i64, progress: &Progress) -> Result<Diff, Error> {
    let premises = Premises::of(a.run(), b.run(), offset);
    let pair = Pair { tapes: [a, b], offset, basis: premises.basis };
    let recorded = [pair.hashed(a, progress)?, pair.hashed(b, progress)?];
    let (mut divergence, mut recorded_apart_at) = (None, None);
    if let Some(tick) = pair.first_mismatch(&recorded) {
        divergence = pair.explain(tick, progress)?;
        if divergence.is_none() {
            let fresh = pair.first_mismatch(&[rehashed(a, progress)?, rehashed(b, progress)?]);
            divergence = fresh.map(|tick| pair.explain(tick, progress)).transpose()?.flatten();
            recorded_apart_at = Some(tick);
        }
    }
    Ok(Diff { premises, divergence: divergence.or_else(|| pair.early_end()), recorded_apart_at })
}

/// Every place at which two moments differ.
pub fn field_differences(a: &Simulation, b: &Simulation) -> Vec<Difference> {
    state_differences([a.state(), b.state()], [a, b])
}

/// [`field_differences`], with what a player would notice first.
pub(super) fn outcome_differences(a: &Simulation, b: &Simulation) -> Vec<Difference> {
    let mut fields = field_differences(a, b);
    fields.sort_by_key(|field| !is_outcome(&field.path));
    fields
}

fn state_differences(states: [&State; 2], simulations: [&Simulation; 2]) -> Vec<Difference> {
    let [a, b] =
        [0, 1].map(|side| reflect::to_value(states[side], simulations[side].definitions()));
    reflect::differences(&a, &b)
}

/// Whether the outcome hash covers this place.
fn is_outcome(path: &Path) -> bool {
    let is = |step: &Segment, names: &[&str]| names.contains(&step.key().as_str());
    match path.segments() {
        [group, _] if is(group, OUTCOME_GROUPS) => true,
        [group, _, field, ..] if is(group, OUTCOME_GROUPS) => {
            is(field, &["position", "health", "score", "lives"])
        }
        [part, field] => is(part, &["level"]) && is(field, &["name"]),
        _ => false,
    }
}

fn rehashed(tape: &Tape, progress: &Progress) -> Result<Run, Error> {
    let mut unhashed = tape.run().clone();
    unhashed.forget_hashes();
    Ok(tape.with_run(unhashed).completed(progress)?)
}

struct Pair<'a> {
    tapes: [&'a Tape; 2],
    offset: i64,
    basis: Basis,
}

impl Pair<'_> {
    /// The run with a hash for every tick that can be compared with one made today.
    fn hashed(&self, tape: &Tape, progress: &Progress) -> Result<Run, Error> {
        if self.basis == Basis::State && !tape.run().has_current_layout() {
            return rehashed(tape, progress);
        }
        Ok(tape.completed(progress)?)
    }

    /// Every tick is looked at, since two runs may part and meet again.
    fn first_mismatch(&self, [a, b]: &[Run; 2]) -> Option<Tick> {
        let hash = |run: &Run, tick| run.hash(tick).map(|hash| self.basis.recorded(&hash));
        overlap(a, b, self.offset)?
            .find(|&tick| hash(a, tick) != hash(b, shifted(tick, self.offset)))
    }

    /// `None` unless the runs, played here, really part at `tick`.
    fn explain(&self, tick: Tick, progress: &Progress) -> Result<Option<Divergence>, Error> {
        let [a, b] = self.tapes;
        let differ = |a: &State, b: &State| self.basis.hash(a) != self.basis.hash(b);
        if overlap(a.run(), b.run(), self.offset).is_some_and(|ticks| *ticks.start() == tick) {
            let [a, b] = self.simulations(tick, progress)?;
            let fields = || self.ranked(field_differences(&a, &b), &[]);
            let divergence =
                || Divergence { tick, phase: None, is_past_an_end: false, fields: fields() };
            return Ok(differ(a.state(), b.state()).then(divergence));
        }
        let [first, second] = self.simulations(tick - 1, progress)?;
        let (a, b) = (Phases::next(a, first)?, Phases::next(b, second)?);
        if differ(&a.before, &b.before) || !differ(a.simulation.state(), b.simulation.state()) {
            return Ok(None);
        }
        let parting = a.after.iter().zip(&b.after).find(|(a, b)| differ(&a.1, &b.1));
        let simulations = [&a.simulation, &b.simulation];
        let earliest = parting.map(|(a, b)| state_differences([&a.1, &b.1], simulations));
        let fields = field_differences(&a.simulation, &b.simulation);
        Ok(Some(Divergence {
            tick,
            phase: parting.map(|(a, _)| a.0),
            is_past_an_end: false,
            fields: self.ranked(fields, &earliest.unwrap_or_default()),
        }))
    }

    fn simulations(&self, tick: Tick, progress: &Progress) -> Result<[Simulation; 2], Error> {
        let [a, b] = self.tapes;
        let other = shifted(tick, self.offset);
        if a.run().prefix(tick) == b.run().prefix(other) {
            // They share their past, so whichever has the nearer checkpoint seeks for both.
            let nearest = |tape: &&Tape| tape.checkpoints(0..=tick).pop();
            let nearer = self.tapes.into_iter().max_by_key(nearest).unwrap_or(a);
            let state = nearer.simulation_at(tick, progress)?.state().clone();
            return Ok([a.run().restore(state.clone())?, b.run().restore(state)?]);
        }
        let (a, b) =
            rayon::join(|| a.simulation_at(tick, progress), || b.simulation_at(other, progress));
        Ok([a?, b?])
    }

    fn ranked(&self, mut fields: Vec<Difference>, earliest: &[Difference]) -> Vec<Difference> {
        let earliest: BTreeSet<_> = earliest.iter().map(|field| &field.path).collect();
        let is_beside_the_point = |path| self.basis == Basis::Outcome && !is_outcome(&path);
        fields.sort_by_cached_key(|field| {
            (is_beside_the_point(field.path.clone()), !earliest.contains(&field.path))
        });
        fields
    }

    fn early_end(&self) -> Option<Divergence> {
        let [a, b] = self.tapes.map(|tape| i64::from(tape.run().last_tick()));
        let tick = a.min(b - self.offset) + 1;
        let value = |tick, last| if tick <= last { Value::Int(tick) } else { Value::Null };
        let field = Difference {
            path: Path::root().field("tick"),
            a: value(tick, a),
            b: value(tick + self.offset, b),
        };
        let tick = Tick::try_from(tick).unwrap_or(0);
        (a != b - self.offset).then(|| Divergence {
            tick,
            phase: None,
            is_past_an_end: true,
            fields: vec![field],
        })
    }
}

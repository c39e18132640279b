//! The last change of a value: its tick and phase, and the chain of causes behind it.

mod chain;
mod preludes;
mod routine;
mod scripts;
mod suspects;

use backtick_sim::reflect::{self, Path};
use backtick_sim::{EntityId, EventKind, Kind, Phase, State, Tick, Value};

use super::narration::Narrator;
use super::{Error, Phases, Target, entity, find, transition};
use crate::query::Facts;
use crate::timeline::{Direction, Progress, Tape};
use chain::Chain;

/// A change, explained.
#[derive(Clone, Debug, PartialEq)]
pub struct Why {
    pub tick: Tick,
    /// The last phase of that tick to change it.
    pub phase: Phase,
    /// At the tick before.
    pub before: Value,
    pub after: Value,
    /// From the nearest to the most remote. There is always one.
    pub causes: Vec<Link>,
}

/// One cause in a chain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub tick: Tick,
    pub text: String,
    /// Whom to look at there.
    pub entity: Option<Path>,
}

/// What one phase did to the value.
struct Step<'a> {
    path: &'a Path,
    /// The entity that the path is in, or none.
    subject: EntityId,
    phase: Phase,
    /// The state as the phase found it, and as it left it.
    states: [&'a State; 2],
    values: [Value; 2],
    narrator: Narrator<'a>,
}

impl Step<'_> {
    /// The names along the path, without the entity's own steps or any index.
    fn fields(&self) -> Vec<&str> {
        let inside =
            self.path.segments().iter().skip(if entity::key(self.path).is_some() { 2 } else { 0 });
        inside
            .filter_map(|step| {
                if let reflect::Segment::Field(name) = step { Some(name.as_str()) } else { None }
            })
            .collect()
    }

    /// Whether the entity itself comes or goes in this phase.
    fn is_birth_or_end(&self) -> bool {
        let [before, after] = self.states.map(|state| state.locate(self.subject).is_some());
        before != after
    }
}

/// `None` if the value does not change up to `tick`.
pub fn why(
    tape: &Tape,
    path: &Path,
    tick: Tick,
    progress: &Progress,
) -> Result<Option<Why>, Error> {
    let Some(tick) =
        find(tape, &Target::Change(path.clone()), tick, Direction::Backward, progress)?
    else {
        return Ok(None);
    };
    let Some(phases) = Phases::of(tape, tick, progress)? else { return Ok(None) };
    let mut steps = steps(&phases, path);
    let before = reflect::get(&phases.before, tape.run().definitions_at(tick - 1), path);
    let after = super::value(&phases.simulation, path);
    let mut chain = Chain::new(tape, progress);
    let last = steps.pop();
    let phase = last.as_ref().map_or(Phase::Input, |step| step.phase);
    if tape.run().swaps().iter().any(|(from, _)| *from == tick) && phase == Phase::Input {
        chain.add(tick, "other content was applied from this tick on".to_owned(), None);
    }
    // How an entity began matters more than what became of it in the rest of its first tick.
    let birth = steps.iter().position(Step::is_birth_or_end).map(|at| steps.remove(at));
    if let Some(step) = birth.as_ref().or(last.as_ref()) {
        explain(step, &mut chain)?;
    }
    let comes_or_goes = birth.is_some() || last.as_ref().is_some_and(Step::is_birth_or_end);
    for step in steps.iter().rev().filter(|_| !comes_or_goes) {
        let change = transition(&step.values[0], &step.values[1]);
        chain.add(
            tick,
            format!("earlier in the tick, {} changed it: {change}", step.phase),
            entity::owner(path),
        );
        if step.phase == Phase::Input
            || !suspects::events(step).is_empty()
            || step.phase == Phase::Ai
        {
            explain(step, &mut chain)?;
        }
    }
    Ok(Some(Why { tick, phase, before, after, causes: chain.into_links() }))
}

/// The phases that changed the value, in order.
fn steps<'a>(phases: &'a Phases, path: &'a Path) -> Vec<Step<'a>> {
    let facts = Facts::of(&phases.simulation);
    let subject = entity::id(path, facts.state)
        .or_else(|| entity::id(path, &phases.before))
        .unwrap_or_default();
    let earlier = [&phases.before].into_iter().chain(phases.after.iter().map(|(_, state)| state));
    let steps = earlier.zip(&phases.after).map(|(before, (phase, after))| Step {
        path,
        subject,
        phase: *phase,
        states: [before, after],
        values: [before, after].map(|state| reflect::get(state, facts.definitions, path)),
        narrator: Narrator { facts, before: Some(&phases.before) },
    });
    steps.filter(|step| step.values[0] != step.values[1]).collect()
}

fn explain(step: &Step<'_>, chain: &mut Chain<'_>) -> Result<(), Error> {
    let events = suspects::events(step);
    if let Some((last, others)) = events.split_last() {
        others.iter().rev().take(3).for_each(|other| chain.mention(other, step.narrator));
        chain.follow(last, step.narrator)?;
        if let (EventKind::Jump, Some((Kind::Player, number))) = (last.kind, entity::key(step.path))
        {
            routine::held(number as u8, step, chain);
        }
        return Ok(());
    }
    if matches!(step.phase, Phase::Ai | Phase::Damage) && scripts::explain(step, chain)? {
        return Ok(());
    }
    routine::explain(step, chain)
}

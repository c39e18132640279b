//! The nearest tick at which something happens. A breakpoint is the same test, made during play.

use backtick_sim::reflect::{self, Mistake, Path};
use backtick_sim::{Tick, Value};

use super::history::worth_scanning;
use super::phases::moment;
use super::{Error, Filter};
use crate::query::{Condition, Facts};
use crate::timeline::{Direction, Progress, Stretch, Tape};

/// Most answers are close by, so these ticks are searched before all cores start on long stretches.
const NEAR_TICKS: Tick = 128;

/// What to look for.
#[derive(Clone, Debug)]
pub enum Target {
    /// It is true, and was not on the tick before. At the start of a run, it is true.
    Condition(Box<Condition>),
    /// The value differs from the tick before.
    Change(Path),
    /// An event passes the filter.
    Event(Filter),
}

impl Target {
    /// A bare path means its changes, and any other text is a condition.
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        match reflect::resolve(text) {
            Ok(path) => Ok(Self::Change(path)),
            Err(_) => Condition::parse(text).map(Self::from),
        }
    }

    /// What the target makes of one tick, for [`Self::fires`] to compare with the next.
    pub fn reading(&mut self, facts: Facts<'_>) -> Result<Value, Error> {
        Ok(match self {
            Self::Condition(condition) => {
                let failure = |mistake| Error::Condition { tick: facts.state.tick, mistake };
                Value::Bool(condition.holds(facts).map_err(failure)?)
            }
            Self::Change(path) => reflect::get(facts.state, facts.definitions, path),
            Self::Event(filter) => {
                Value::Bool(facts.events.iter().any(|event| filter.admits(event, facts)))
            }
        })
    }

    /// Whether it happens on a tick that reads `now`. Nothing comes `before` the start of a run.
    pub fn fires(&self, before: Option<&Value>, now: &Value) -> bool {
        match self {
            Self::Condition(_) => *now == Value::Bool(true) && before != Some(now),
            Self::Change(_) => before.is_some_and(|before| before != now),
            Self::Event(_) => *now == Value::Bool(true),
        }
    }

    fn reading_at(&mut self, tape: &Tape, tick: Tick, progress: &Progress) -> Result<Value, Error> {
        self.reading(Facts::of(&moment(tape, tick, progress)?.simulation))
    }
}

impl From<Condition> for Target {
    fn from(condition: Condition) -> Self {
        Self::Condition(Box::new(condition))
    }
}

/// The nearest tick on which `target` happens, counting `from` itself.
pub fn find(
    tape: &Tape,
    target: &Target,
    from: Tick,
    direction: Direction,
    progress: &Progress,
) -> Result<Option<Tick>, Error> {
    tape.check_tick(from)?;
    let (start, end) = (tape.run().first_tick(), tape.run().last_tick());
    let at_start = || -> Result<_, Error> {
        let now = target.clone().reading_at(tape, start, progress)?;
        Ok(target.fires(None, &now).then_some(start))
    };
    let is_forward = direction == Direction::Forward;
    if is_forward && from == start && at_start()?.is_some() {
        return Ok(Some(start));
    }
    let mut ticks = if is_forward { from.saturating_sub(1).max(start)..=end } else { start..=from };
    if let Target::Change(path) = target {
        let Some(narrower) = worth_scanning(tape, path, ticks, progress)? else { return Ok(None) };
        ticks = narrower;
    }
    let search =
        |stretch: &mut Stretch| search(tape, target.clone(), stretch, is_forward, progress);
    let (first, last) = ticks.into_inner();
    let reach = NEAR_TICKS.min(last - first);
    let near_and_far = match direction {
        Direction::Forward => [first..=first + reach, first + reach..=last],
        Direction::Backward => [last - reach..=last, first..=last - reach],
    };
    for ticks in near_and_far.into_iter().filter(|ticks| ticks.start() < ticks.end()) {
        if let Some(found) = tape.search(ticks, direction, progress, search)? {
            return Ok(Some(found));
        }
    }
    if is_forward { Ok(None) } else { at_start() }
}

fn search(
    tape: &Tape,
    mut target: Target,
    stretch: &mut Stretch,
    wants_first: bool,
    progress: &Progress,
) -> Result<Option<Tick>, Error> {
    // A checkpoint holds no events, so a condition on them can't be read where a stretch starts.
    let needs_events = matches!(&target, Target::Condition(condition) if condition.reads_events());
    let mut before =
        if needs_events { None } else { Some(target.reading(Facts::of(stretch.simulation()))?) };
    let mut found = None;
    while stretch.step()? {
        let now = target.reading(Facts::of(stretch.simulation()))?;
        if before.is_none() && target.fires(None, &now) {
            before = Some(target.reading_at(tape, stretch.first(), progress)?);
        }
        if target.fires(before.as_ref(), &now) {
            found = Some(stretch.tick());
            if wants_first {
                break;
            }
        }
        before = Some(now);
    }
    Ok(found)
}

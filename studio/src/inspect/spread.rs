//! How the difference between two runs spreads over time and across subsystems, from their hashes
//! and inputs alone.

use std::collections::BTreeSet;

use backtick_sim::format::Run;
use backtick_sim::reflect::Path;
use backtick_sim::{Subsystem, Tick, Value};

use super::premises::{overlap, shifted};
use super::{Change, Error, History};
use crate::timeline::{Progress, Tape};

/// A set of ticks, as inclusive stretches in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spans(pub Vec<(Tick, Tick)>);

impl Spans {
    fn add(&mut self, tick: Tick, is_in: bool) {
        match self.0.last_mut() {
            _ if !is_in => {}
            Some((_, last)) if *last + 1 == tick => *last = tick,
            _ => self.0.push((tick, tick)),
        }
    }

    /// The first stretch that reaches `tick` or lies after it.
    pub fn next_from(&self, tick: Tick) -> Option<(Tick, Tick)> {
        self.0.get(self.0.partition_point(|(_, last)| *last < tick)).copied()
    }
}

/// One subsystem's hashes in both runs.
#[derive(Clone, Debug, Default)]
pub struct HashLane {
    /// When it changed, in the first run and in the second.
    pub changed: [Spans; 2],
    pub apart: Spans,
}

/// What one player held in both runs.
#[derive(Clone, Debug)]
pub struct InputLane {
    pub player: u8,
    /// In the words of an `.inputs` file.
    pub held: [History; 2],
    pub apart: Spans,
}

/// Everything is in the first run's ticks.
#[derive(Clone, Debug, Default)]
pub struct Spread {
    pub inputs: Vec<InputLane>,
    pub outcome_apart: Spans,
    pub subsystems: Vec<(Subsystem, HashLane)>,
}

impl Spread {
    /// Sets tick `t` of `a` beside tick `t + offset` of `b`.
    pub fn of(a: &Tape, b: &Tape, offset: i64, progress: &Progress) -> Result<Self, Error> {
        let (a, b) = (a.completed(progress)?, b.completed(progress)?);
        let players: BTreeSet<_> = a.players().into_iter().chain(b.players()).collect();
        let lane = |player| InputLane {
            player,
            held: [held(&a, player, 0), held(&b, player, offset)],
            apart: Spans::default(),
        };
        let mut spread = Self {
            inputs: players.into_iter().map(lane).collect(),
            outcome_apart: Spans::default(),
            subsystems: Subsystem::ALL
                .iter()
                .map(|subsystem| (*subsystem, HashLane::default()))
                .collect(),
        };
        let mut before = None;
        for tick in overlap(&a, &b, offset).into_iter().flatten() {
            for lane in &mut spread.inputs {
                lane.apart.add(tick, lane.held[0].at(tick) != lane.held[1].at(tick));
            }
            let Some(now) = a.hash(tick).zip(b.hash(shifted(tick, offset))) else { continue };
            let was = before.replace(now).unwrap_or(now);
            spread.outcome_apart.add(tick, now.0.outcome != now.1.outcome);
            for (at, (_, lane)) in spread.subsystems.iter_mut().enumerate() {
                lane.changed[0].add(tick, now.0.subsystems[at] != was.0.subsystems[at]);
                lane.changed[1].add(tick, now.1.subsystems[at] != was.1.subsystems[at]);
                lane.apart.add(tick, now.0.subsystems[at] != now.1.subsystems[at]);
            }
        }
        Ok(spread)
    }
}

fn held(run: &Run, player: u8, offset: i64) -> History {
    let mut history = History::new(Path::root());
    history.extend(run.held(player).into_iter().map(|(tick, held)| {
        let words = Some(held.to_string()).filter(|words| !words.is_empty());
        Change { tick: shifted(tick, -offset), value: words.map_or(Value::Null, Value::Text) }
    }));
    history
}

//! Searches a level for bugs, or for a goal, by going back to saved states that reached something
//! new and trying inputs from there.

mod archive;
mod coverage;
mod dice;
mod excursion;
mod finding;
mod lookout;
mod moves;
mod novelty;
mod panics;
mod pilot;
mod search;
mod shrink;
mod subject;

use std::sync::Arc;
use std::time::{Duration, Instant};

use backtick_sim::{Batch, Config, Definitions, Simulation, StartError};
use rayon::prelude::*;

pub use coverage::{Coverage, Landmark};
pub use finding::{Finding, Kind};

use crate::query::Condition;
use crate::timeline::Progress;
use search::Search;
use shrink::Allowance;
use subject::Subject;

/// How long to search. Shrinking what was found comes on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// Steps of the simulation, on all cores together. The result is the same on every machine.
    Steps(u64),
    Time(Duration),
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// In place of the game's first.
    pub level: Option<String>,
    /// Of the game, and of the search.
    pub seed: u64,
    pub budget: Budget,
    /// What to look for, in place of bugs.
    pub goal: Option<Condition>,
    /// Without this it is plain random play from the start, as a yardstick.
    pub goes_back: bool,
    /// How a step is made. The detectors of panics and divergence are proved with a wrong one.
    pub step: fn(&mut Simulation, &Batch),
}

/// A hunt so far, or at its end.
#[derive(Clone, Debug)]
pub struct Report {
    pub steps: u64,
    /// How many saved states there are to go back to.
    pub states: usize,
    /// How many different things have been seen. They are `findings` once they have been shrunk.
    pub sightings: usize,
    /// The goal first, and then by kind and tick.
    pub findings: Vec<Finding>,
    pub coverage: Coverage,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("an invariant in game.toml has a mistake: {0}")]
    Invariant(String),
    #[error("the goal can't be worked out: {0}")]
    Goal(String),
    #[error("the hunt was cancelled")]
    Cancelled,
}

impl Plan {
    pub const DEFAULT_STEPS: u64 = 1_000_000;

    pub fn new(budget: Budget) -> Self {
        let step = |simulation: &mut Simulation, batch: &Batch| {
            simulation.step(batch);
        };
        Self { level: None, seed: 0, budget, goal: None, goes_back: true, step }
    }
}

impl Report {
    pub fn goal(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.kind == Kind::Goal)
    }

    /// Whether the goal was found, or else no bug was.
    pub fn is_success(&self, had_goal: bool) -> bool {
        if had_goal { self.goal().is_some() } else { self.findings.is_empty() }
    }

    /// The outcome in a few words. A search that runs out proves nothing, and says no more.
    pub fn verdict(&self, had_goal: bool) -> String {
        match self.findings.len() {
            _ if self.goal().is_some() => "goal found".to_owned(),
            _ if had_goal => "goal not found".to_owned(),
            0 => "no bug found".to_owned(),
            1 => "1 bug found".to_owned(),
            count => format!("{count} bugs found"),
        }
    }
}

/// How often `watch` is shown the hunt so far.
const WATCH_INTERVAL: Duration = Duration::from_millis(250);
/// The search's part of the progress bar, and shrinking's.
const WORK: (u64, u64) = (900, 100);

/// Searches on all cores, and shrinks what it finds. `watch` ends the search early by returning
/// false; what was seen is then still shrunk.
pub fn hunt(
    definitions: &Arc<Definitions>,
    plan: &Plan,
    progress: &Progress,
    watch: &mut dyn FnMut(Report) -> bool,
) -> Result<Report, Error> {
    let config = Config { level: plan.level.clone(), ..Config::default() };
    let start = Subject::new(Simulation::new(definitions.clone(), config, plan.seed)?, plan)?;
    let mut search = Search::new(&start, plan);
    progress.add_work(WORK.0 + WORK.1);
    let (began, mut watched, mut shown) = (Instant::now(), Instant::now(), 0);
    loop {
        let (steps_left, part) = match plan.budget {
            Budget::Steps(steps) => (steps - search.steps, search.steps as f64 / steps as f64),
            Budget::Time(time) => (u64::MAX, began.elapsed().div_duration_f64(time)),
        };
        let done = (part.min(1.0) * WORK.0 as f64) as u64;
        progress.advance(done - std::mem::replace(&mut shown, done));
        if progress.is_cancelled() {
            return Err(Error::Cancelled);
        }
        if done == WORK.0 || search.has_reached_goal() {
            break;
        }
        search.round(steps_left)?;
        if watched.elapsed() >= WATCH_INTERVAL {
            watched = Instant::now();
            if !watch(search.report()) {
                break;
            }
        }
    }
    progress.advance(WORK.0 - shown);
    let sightings = search.sightings();
    let allowance = Allowance::new(plan.budget, sightings.len(), progress);
    let findings = sightings.par_iter().with_max_len(1).map(|sighting| {
        let finding = Finding::new(&start, plan, sighting, &allowance);
        progress.advance(WORK.1 / sightings.len() as u64);
        finding
    });
    let mut findings: Vec<_> = findings.collect();
    findings.sort_by_key(|finding| (finding.kind, finding.tick));
    if progress.is_cancelled() {
        return Err(Error::Cancelled);
    }
    Ok(Report { findings, ..search.report() })
}

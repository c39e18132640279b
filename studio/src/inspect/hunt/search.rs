//! The search, in rounds: choose states, try inputs from each on all cores, and take in what they
//! bring in the order in which they were chosen. So the number of threads changes nothing.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use backtick_sim::Tick;
use rayon::prelude::*;

use super::archive::{Archive, Lineage, Saved};
use super::dice::Dice;
use super::excursion::{Excursion, Haul};
use super::lookout::Sign;
use super::novelty::{Features, Trail};
use super::subject::Subject;
use super::{Coverage, Error, Kind, Plan, Report};

/// A round has one excursion for every so many steps made so far, within these bounds: short
/// rounds learn sooner, and long ones keep more cores busy.
const ROUND: (u64, u64, u64) = (40_000, 12, 256);
/// The longest excursion, and the longest run of plain random play.
const LONGEST_SECONDS: (u32, u32) = (8, 300);
/// The share of excursions in which one step is checked against a saved and loaded copy.
const CLONED_PERCENT: u32 = 12;
/// Further different findings are left for the hunt after these are fixed.
const MAX_SIGHTINGS: usize = 64;

/// A sign and all its duplicates.
pub(super) struct Sighting {
    /// The earliest.
    pub sign: Sign,
    pub lineage: Arc<Lineage>,
    pub count: u64,
}

pub(super) struct Search<'a> {
    pub steps: u64,
    start: &'a Subject,
    plan: &'a Plan,
    dice: Dice,
    root: Arc<Saved>,
    archive: Archive,
    sightings: BTreeMap<u64, Sighting>,
    coverage: Coverage,
    /// Each keeps its compiled scripts from one excursion to the next.
    idle: Mutex<Vec<Subject>>,
}

impl<'a> Search<'a> {
    pub fn new(start: &'a Subject, plan: &'a Plan) -> Self {
        let mut subject = start.clone();
        let signs = subject.look();
        let (mut trail, mut features) = (Trail::default(), Features::default());
        trail.follow(subject.simulation(), &subject.lookout, &mut features);
        let root = || Saved::new(subject.simulation(), Arc::default(), trail.clone(), &features);
        let mut search = Self {
            steps: 0,
            start,
            plan,
            dice: Dice::new(plan.seed),
            root: Arc::new(root()),
            archive: Archive::default(),
            sightings: BTreeMap::new(),
            coverage: Coverage::new(subject.simulation()),
            idle: Mutex::default(),
        };
        let signs = signs.into_iter().map(|sign| (sign, Arc::default())).collect();
        let mut haul =
            Haul { states: vec![(root(), features.keys.clone())], signs, ..Haul::default() };
        haul.footprints.follow(subject.simulation());
        search.take_in(haul);
        search
    }

    /// Makes at least one step, and at most `steps_left`.
    pub fn round(&mut self, steps_left: u64) -> Result<(), Error> {
        let excursions = self.choose(steps_left);
        let run = |excursion: &Excursion| {
            let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
            let mut subject = idle.unwrap_or_else(|| self.start.clone());
            let haul = excursion.run(&mut subject, &self.archive, self.plan);
            let mistake = subject.lookout.goal_mistake.take();
            if let Ok(mut idle) = self.idle.lock() {
                idle.push(subject);
            }
            (haul, mistake)
        };
        let results: Vec<_> = excursions.par_iter().with_max_len(1).map(run).collect();
        for (haul, mistake) in results {
            mistake.map_or(Ok(()), |mistake| Err(Error::Goal(mistake)))?;
            self.take_in(haul);
        }
        Ok(())
    }

    fn choose(&mut self, mut steps_left: u64) -> Vec<Excursion> {
        let rate = self.start.simulation().tick_rate();
        let count = (self.steps / ROUND.0).clamp(ROUND.1, ROUND.2) as usize;
        let (states, seconds) = match self.plan.goes_back {
            true => (self.archive.choose(count, &mut self.dice), LONGEST_SECONDS.0),
            false => (vec![self.root.clone(); count], LONGEST_SECONDS.1),
        };
        let excursion = |from| {
            let most_ticks = steps_left.min((seconds * rate).into()) as Tick;
            steps_left -= u64::from(most_ticks);
            let is_checked = self.plan.goal.is_none() && self.dice.percent(CLONED_PERCENT);
            let cloned_step = if is_checked { 1 + self.dice.below(2 * rate) } else { 0 };
            (most_ticks > 0).then(|| Excursion {
                from,
                seed: self.dice.roll(),
                most_ticks,
                cloned_step,
            })
        };
        states.into_iter().map_while(excursion).collect()
    }

    fn take_in(&mut self, haul: Haul) {
        self.steps += u64::from(haul.steps);
        self.coverage.add(&haul.footprints);
        for (saved, features) in haul.states {
            self.archive.offer(saved, &features);
        }
        for (sign, lineage) in haul.signs {
            let has_room = self.sightings.len() < MAX_SIGHTINGS || sign.kind == Kind::Goal;
            if let Some(known) = self.sightings.get_mut(&sign.key) {
                known.count += 1;
                if lineage.ticks() < known.lineage.ticks() {
                    (known.sign, known.lineage) = (sign, lineage);
                }
            } else if has_room {
                self.sightings.insert(sign.key, Sighting { sign, lineage, count: 1 });
            }
        }
    }

    pub fn has_reached_goal(&self) -> bool {
        self.sightings.values().any(|sighting| sighting.sign.kind == Kind::Goal)
    }

    pub fn sightings(&self) -> Vec<&Sighting> {
        self.sightings.values().collect()
    }

    pub fn report(&self) -> Report {
        Report {
            steps: self.steps,
            states: self.archive.states(),
            sightings: self.sightings.len(),
            findings: Vec::new(),
            coverage: self.coverage.clone(),
        }
    }
}

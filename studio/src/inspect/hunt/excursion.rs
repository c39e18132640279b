//! One try: a few seconds of input from a saved state. It reads the archive and never changes it,
//! so many run at once and the outcome is the same in any order.

use std::collections::HashSet;
use std::sync::Arc;

use backtick_sim::state::Status;
use backtick_sim::verify::Mode;
use backtick_sim::{Held, Simulation, Tick};

use super::Plan;
use super::archive::{Archive, Lineage, Saved};
use super::coverage::Footprints;
use super::lookout::Sign;
use super::moves::Moves;
use super::novelty::{Features, Trail};
use super::pilot::Pilot;
use super::subject::Subject;

/// An excursion ends once it has seen nothing new for this long, in seconds.
const PATIENCE_SECONDS: u32 = 1;

pub(super) struct Excursion {
    pub from: Arc<Saved>,
    pub seed: u64,
    pub most_ticks: Tick,
    /// The step, from 1, that a saved and loaded copy makes too; 0 for none.
    pub cloned_step: Tick,
}

/// What an excursion brings back.
#[derive(Default)]
pub(super) struct Haul {
    pub steps: Tick,
    /// Each with the features that it was saved for.
    pub states: Vec<(Saved, Vec<u64>)>,
    /// The first of each key, with the inputs from tick 0.
    pub signs: Vec<(Sign, Arc<Lineage>)>,
    pub footprints: Footprints,
}

impl Saved {
    pub fn new(
        simulation: &Simulation,
        lineage: Arc<Lineage>,
        trail: Trail,
        features: &Features,
    ) -> Self {
        // Bytes that are missing fail to load, and that is reported.
        let state = postcard::to_allocvec(simulation.state()).unwrap_or_default();
        let Features { merit, place, is_steady, .. } = *features;
        Self { state, lineage, trail, merit, place, is_steady, is_clue: false }
    }
}

impl Excursion {
    pub fn run(&self, subject: &mut Subject, archive: &Archive, plan: &Plan) -> Haul {
        let mut haul = Haul::default();
        let mut lineage = self.from.lineage.clone();
        let state = postcard::from_bytes(&self.from.state).map_err(|error| error.to_string());
        if let Err(sign) = subject.restore(state) {
            return Haul { steps: 1, signs: vec![(sign, lineage)], ..haul };
        }
        let level = subject.simulation().state().level.name;
        let patience = PATIENCE_SECONDS * subject.simulation().tick_rate();
        let (mut pilot, mut trail) =
            (Pilot::new(self.seed, subject.simulation()), self.from.trail.clone());
        let (mut features, mut claimed) = (Features::default(), HashSet::new());
        let (mut moves, mut stretch, mut last_news) = (Moves::default(), (Held::default(), 0), 0);
        while haul.steps < self.most_ticks && (haul.steps < last_news + patience || !plan.goes_back)
        {
            if stretch.1 == 0 {
                stretch = pilot.next(subject.simulation());
            }
            (stretch.1, haul.steps) = (stretch.1 - 1, haul.steps + 1);
            moves.push(stretch.0, 1);
            let mode = if haul.steps == self.cloned_step { Mode::StepClone } else { Mode::None };
            let signs = subject.step(stretch.0, mode);
            let is_over = signs.iter().any(Sign::ends_the_run);
            for sign in signs {
                if haul.signs.iter().all(|(seen, _)| seen.key != sign.key) {
                    haul.signs.push((sign, lineage.child(moves.clone())));
                }
            }
            let simulation = subject.simulation();
            // A goal may lie in a later level, but bugs are looked for in one.
            if is_over || (plan.goal.is_none() && simulation.state().level.name != level) {
                break;
            }
            let has_died = haul.footprints.follow(simulation);
            if !plan.goes_back {
                if simulation.state().level.status == Status::Playing {
                    continue;
                }
                break;
            }
            trail.follow(simulation, &subject.lookout, &mut features);
            let is_wanted =
                |feature: &u64| archive.wants(*feature, features.merit) && claimed.insert(*feature);
            let wanted: Vec<u64> = features.keys.iter().copied().filter(is_wanted).collect();
            if wanted.iter().any(|feature| !archive.knows(*feature)) {
                last_news = haul.steps;
            }
            if !wanted.is_empty() {
                lineage = lineage.child(std::mem::take(&mut moves));
                let saved = Saved::new(simulation, lineage.clone(), trail.clone(), &features);
                let is_clue = features.clues.iter().any(|clue| wanted.contains(clue));
                haul.states.push((Saved { is_clue, ..saved }, wanted));
            }
            if has_died {
                break;
            }
        }
        haul
    }
}

//! The game under test: a simulation that is stepped by what is held, and watched at every tick.

use backtick_sim::verify::{self, Check, Mode};
use backtick_sim::{Batch, Held, Simulation, State};

use super::lookout::{Lookout, Sign};
use super::{Error, Kind, Plan, panics};

#[derive(Clone)]
pub(super) struct Subject {
    game: Game,
    pub lookout: Lookout,
    /// The actions of the last step.
    pub batch: Batch,
}

#[derive(Clone)]
struct Game {
    simulation: Simulation,
    step: fn(&mut Simulation, &Batch),
}

impl verify::Subject for Game {
    fn state(&self) -> &State {
        self.simulation.state()
    }

    fn step(&mut self, batch: &Batch) {
        (self.step)(&mut self.simulation, batch);
    }

    fn reloaded(&self) -> Result<Self, String> {
        Ok(Self { simulation: self.simulation.reloaded()?, step: self.step })
    }
}

impl Subject {
    pub fn new(simulation: Simulation, plan: &Plan) -> Result<Self, Error> {
        let lookout = Lookout::new(simulation.definitions(), plan)?;
        Ok(Self { game: Game { simulation, step: plan.step }, lookout, batch: Batch::default() })
    }

    pub fn simulation(&self) -> &Simulation {
        &self.game.simulation
    }

    /// Goes to a state that this game has been in. One that won't load is a finding.
    pub fn restore(&mut self, state: Result<State, String>) -> Result<(), Sign> {
        let restored = state
            .and_then(|state| self.game.simulation.set_state(state).map_err(|it| it.to_string()));
        restored.map_err(|cause| Sign::divergence(format!("a saved state does not load: {cause}")))
    }

    /// What is to be seen at the present tick.
    pub fn look(&mut self) -> Vec<Sign> {
        self.lookout.look(&self.game.simulation)
    }

    /// Makes a step, and says what is to be seen after it.
    pub fn step(&mut self, held: Held, mode: Mode) -> Vec<Sign> {
        self.batch.clear();
        self.game.simulation.state().input.held(0).actions_to(&held, 0, &mut self.batch);
        let stepped = panics::catch(|| {
            let check = Check::begin(mode, &self.game);
            verify::Subject::step(&mut self.game, &self.batch);
            check.finish(&self.game, &self.batch)
        });
        let sign = match (stepped, self.game.simulation.result().fatal.clone()) {
            (Ok(None), None) => return self.look(),
            (Err(panic), _) => Sign::fatal(Kind::Panic, &panic.place, panic.message),
            (_, Some(cause)) => Sign::fatal(Kind::Limit, "fatal", cause),
            (Ok(Some(mismatch)), None) => Sign::divergence(format!(
                "a copy that was saved and loaded makes a different step, in {}",
                mismatch.place()
            )),
        };
        // A clone has none of the caches that a step which broke off may have left half made.
        self.game = self.game.clone();
        vec![sign]
    }
}

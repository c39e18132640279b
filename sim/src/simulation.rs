//! The simulation, as its hosts see it.

use std::sync::Arc;

use crate::math::Clock;
use crate::physics::Terrain;
use crate::script::Runtime;
use crate::state::Rng;
use crate::systems::{self, Scratch, World};
use crate::verify::{Check, Mode};
use crate::{
    Batch, Config, Definitions, EntityId, Hashes, MAX_PLAYERS, Name, Phase, Snapshot, StartError,
    State, Tick, TickResult,
};

type Observer<'a> = &'a mut dyn FnMut(Phase, &State);

/// A game in progress. Its state is a pure function of its definitions, config, seed and batches.
#[derive(Clone)]
pub struct Simulation {
    definitions: Arc<Definitions>,
    config: Config,
    clock: Clock,
    state: State,
    /// The level's materials with the state's changes to them.
    terrain: Terrain,
    pub(crate) result: TickResult,
    pub(crate) runtime: Runtime,
    previous: Snapshot,
    current: Snapshot,
    scratch: Scratch,
    verification: Mode,
}

impl Simulation {
    /// A run at tick 0.
    pub fn new(
        definitions: Arc<Definitions>,
        config: Config,
        seed: u64,
    ) -> Result<Self, StartError> {
        if config.players > MAX_PLAYERS {
            return Err(StartError::Players(config.players));
        }
        if let Some(name) = config.loadout.iter().find(|id| definitions.weapons.find(id).is_none())
        {
            return Err(StartError::unknown("weapon", name, definitions.weapons.ids()));
        }
        let level = config.level.as_deref().unwrap_or(definitions.game.first_level.as_str());
        if definitions.levels.find(level).is_none() {
            return Err(StartError::unknown("level", level, definitions.levels.ids()));
        }
        let mut state = State { next_id: EntityId(1), rng: Rng::new(seed), ..State::default() };
        state.level.name = Name::of(level);
        let mut simulation = Self::restore(definitions, config.clone(), state)?;
        simulation
            .in_world(|world, runtime| world.begin_game(&config, runtime))
            .unwrap_or(Ok(()))?;
        simulation.show_afresh();
        Ok(simulation)
    }

    /// A run that goes on from a state.
    pub fn restore(
        definitions: Arc<Definitions>,
        config: Config,
        state: State,
    ) -> Result<Self, StartError> {
        let rate = config.tick_rate.unwrap_or(definitions.game.tick_rate);
        let mut simulation = Self {
            clock: Clock::new(rate).ok_or(StartError::TickRate(rate))?,
            terrain: systems::terrain_of(&state, &definitions)?,
            definitions,
            config,
            state,
            result: TickResult::default(),
            runtime: Runtime::default(),
            previous: Snapshot::default(),
            current: Snapshot::default(),
            scratch: Scratch::default(),
            verification: Mode::None,
        };
        simulation.result.begin(simulation.state.tick);
        simulation.show_afresh();
        Ok(simulation)
    }

    /// Goes on from another state of the same game, keeping buffers and compiled scripts.
    pub fn set_state(&mut self, state: State) -> Result<(), StartError> {
        self.terrain = systems::terrain_of(&state, &self.definitions)?;
        self.result.begin(state.tick);
        self.result.fatal = None;
        self.state = state;
        self.show_afresh();
        Ok(())
    }

    /// Goes on under other definitions, at the same tick rate. Entities that they don't define are
    /// removed. It fails, and changes nothing, if they lack the present level.
    pub fn replace_definitions(&mut self, definitions: Arc<Definitions>) -> Result<(), StartError> {
        let level = self.state.level.name;
        if definitions.levels.get(level).is_none() {
            let name = self.definitions.text(level).unwrap_or_default();
            return Err(StartError::unknown("level", name, definitions.levels.ids()));
        }
        self.terrain = systems::terrain_of(&self.state, &definitions)?;
        if definitions.game.tick_rate != self.definitions.game.tick_rate {
            self.config.tick_rate = Some(self.clock.rate());
        }
        self.definitions = definitions;
        self.in_world(|world, _| world.adopt_definitions());
        self.show_afresh();
        Ok(())
    }

    /// Chooses what each step checks from now on. The report is in its [`TickResult`].
    pub fn set_verification(&mut self, mode: Mode) {
        self.verification = mode;
    }

    /// Applies the actions of the next tick, and produces its state.
    pub fn step(&mut self, batch: &Batch) -> &TickResult {
        self.advance(batch, None)
    }

    /// Steps, and shows `observer` the state after each phase.
    pub fn step_observed(
        &mut self,
        batch: &Batch,
        observer: &mut dyn FnMut(Phase, &State),
    ) -> &TickResult {
        self.advance(batch, Some(observer))
    }

    fn advance(&mut self, batch: &Batch, mut observer: Option<Observer<'_>>) -> &TickResult {
        let check = Check::begin(self.verification, self);
        self.state.tick = self.state.tick.saturating_add(1);
        self.result.begin(self.state.tick);
        self.in_world(|world, runtime| {
            for &phase in Phase::ALL {
                systems::run(phase, world, runtime, batch);
                if let Some(observer) = observer.as_mut().filter(|_| phase != Phase::Output) {
                    observer(phase, world.state);
                }
            }
        });
        std::mem::swap(&mut self.previous, &mut self.current);
        self.show();
        if let Some(observer) = observer {
            observer(Phase::Output, &self.state);
        }
        self.result.verification = check.finish(self, batch);
        &self.result
    }

    /// The level is always there: every way to change it or the definitions checks that first.
    fn in_world<T>(&mut self, act: impl FnOnce(&mut World<'_>, &mut Runtime) -> T) -> Option<T> {
        let mut world = World {
            definitions: &self.definitions,
            level: self.definitions.levels.get(self.state.level.name)?,
            clock: self.clock,
            state: &mut self.state,
            terrain: &mut self.terrain,
            out: &mut self.result,
            scratch: &mut self.scratch,
            frozen: false,
            heard_by_scripts: 0,
            heard_by_rules: 0,
        };
        Some(act(&mut world, &mut self.runtime))
    }

    fn show(&mut self) {
        self.current.capture(&self.state);
        self.result.hashes = Hashes::with_buffer(&self.state, &mut self.scratch.bytes);
    }

    /// For a state that no step led to, so there is nothing to interpolate from.
    fn show_afresh(&mut self) {
        self.show();
        self.previous.capture(&self.state);
    }

    /// The tick of the present state. A run starts at 0.
    pub fn tick(&self) -> Tick {
        self.state.tick
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.clock.rate()
    }

    /// Converts between seconds and this run's ticks.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// All that changes, as it is at the present tick.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The content that it runs under.
    pub fn definitions(&self) -> &Arc<Definitions> {
        &self.definitions
    }

    /// The options that the run was started with.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The present level's materials, with the tiles that have been destroyed or replaced.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The hashes of the present state.
    pub fn hashes(&self) -> Hashes {
        self.result.hashes
    }

    /// What the last step produced. At tick 0 it holds the level's first spawns, and after a restore
    /// only the hashes.
    pub fn result(&self) -> &TickResult {
        &self.result
    }

    /// The tick before, for interpolation.
    pub fn previous(&self) -> &Snapshot {
        &self.previous
    }

    /// Where everything is at the present tick, for interpolation from [`Self::previous`].
    pub fn current(&self) -> &Snapshot {
        &self.current
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Simulation at tick {} with hash {:016x}", self.tick(), self.hashes().state)
    }
}

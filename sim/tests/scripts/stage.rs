//! A small game to try scripts in.

use std::sync::Arc;

use backtick_sim::state::Enemy;
use backtick_sim::{Batch, Config, Definitions, Event, EventKind, Name, Simulation, Value};

/// A walled room of 24 × 12 tiles with a pillar, and things that do nothing by themselves.
const GAME: &str = r#"
game = { hero = "hero", first_level = "room" }
heroes.hero = { health = 100, invulnerability = 0 }
enemies.dummy = { archetype = "resident", health = 10, contact = { damage = 0 }, movement = { mode = "fly" }, tags = ["creep"] }
projectiles.orb = { speed = 100 }
pickups.coin = {}
modifiers.slow = {}

[levels.room]
start = [40, 164]
layers = [{ rows = """
########################
#......................#
#......................#
#......................#
#......................#
#......................#
#......................#
#......................#
#...................#..#
#...................#..#
#...................#..#
########################
""" }]
"#;

/// The game above, with more TOML merged into it and with scripts, by their names.
pub fn definitions(more: &str, scripts: &[(&str, &str)]) -> Arc<Definitions> {
    let parse = |text| toml_edit::de::from_str::<Value>(text).unwrap();
    let mut content = parse(GAME);
    merge(&mut content, parse(more));
    let scripts = scripts
        .iter()
        .map(|(name, source)| (format!("scripts/{name}.lua"), Value::Text((*source).into())));
    merge(&mut content, Value::table([("scripts", Value::table(scripts))]));
    let (definitions, problems) = Definitions::compile(&content);
    Arc::new(definitions.unwrap_or_else(|| panic!("{problems:#?}")))
}

fn merge(into: &mut Value, from: Value) {
    match (into, from) {
        (Value::Table(known), Value::Table(entries)) => {
            for (key, value) in entries {
                match known.iter_mut().find(|(known, _)| *known == key) {
                    Some((_, old)) => merge(old, value),
                    None => known.push((key, value)),
                }
            }
        }
        (into, from) => *into = from,
    }
}

/// An enemy called `actor` at (100, 100), which runs `scripts/actor.lua`.
pub const ACTOR: &str = r#"
enemies.actor = { archetype = "resident", health = 10, contact = { damage = 0 }, movement = { mode = "fly" }, script = "scripts/actor.lua" }
levels.room.spawns = [{ enemy = "actor", at = [100, 100] }]
"#;

pub struct Stage {
    pub simulation: Simulation,
    /// Every event so far, with its tick.
    pub events: Vec<(u32, Event)>,
}

impl Stage {
    pub fn new(more: &str, scripts: &[(&str, &str)]) -> Self {
        let simulation = Simulation::new(definitions(more, scripts), Config::default(), 7).unwrap();
        Self { simulation, events: Vec::new() }
    }

    /// With [`ACTOR`] running this script.
    pub fn with_actor(source: &str) -> Self {
        Self::new(ACTOR, &[("actor", source)])
    }

    pub fn run(mut self, ticks: u32) -> Self {
        for _ in 0..ticks {
            self.step(&Batch::EMPTY);
        }
        self
    }

    pub fn step(&mut self, batch: &Batch) {
        let result = self.simulation.step(batch);
        assert_eq!(result.fatal, None);
        self.events.extend(result.events.iter().map(|event| (result.tick, event.clone())));
    }

    /// Runs beside a twin that is loaded afresh from bytes before each step, and so has no Lua
    /// state but what the journals give it.
    pub fn run_reloading(mut self, ticks: u32) -> Self {
        for _ in 0..ticks {
            let mut twin = self.reloaded();
            self.step(&Batch::EMPTY);
            assert_eq!(twin.step(&Batch::EMPTY), self.simulation.result());
        }
        self
    }

    pub fn reloaded(&self) -> Simulation {
        let state =
            postcard::from_bytes(&postcard::to_allocvec(self.simulation.state()).unwrap()).unwrap();
        Simulation::restore(
            self.simulation.definitions().clone(),
            self.simulation.config().clone(),
            state,
        )
        .unwrap()
    }

    pub fn of_kind(&self, kind: EventKind) -> impl Iterator<Item = &(u32, Event)> {
        self.events.iter().filter(move |(_, event)| event.kind == kind)
    }

    /// What scripts have printed. Any fault fails the test.
    pub fn printed(&self) -> Vec<String> {
        assert_eq!(self.faults(), []);
        self.printed_despite_faults()
    }

    pub fn printed_despite_faults(&self) -> Vec<String> {
        self.of_kind(EventKind::Print)
            .map(|(_, event)| event.text.as_deref().unwrap().replace('\t', " "))
            .collect()
    }

    /// Each with its line.
    pub fn faults(&self) -> Vec<(i32, String)> {
        self.of_kind(EventKind::ScriptFault)
            .map(|(_, event)| (event.amount, event.text.as_deref().unwrap().to_owned()))
            .collect()
    }

    pub fn enemies(&self, name: &str) -> Vec<&Enemy> {
        self.simulation
            .state()
            .enemies
            .iter()
            .filter(|enemy| enemy.definition == Name::of(name))
            .collect()
    }

    pub fn actor(&self) -> &Enemy {
        self.enemies("actor")[0]
    }

    /// A field of the actor's memory.
    pub fn memory(&self, key: &str) -> Option<&Value> {
        self.simulation.state().scripts.entities[&self.actor().id.0].memory.get(key)
    }
}

fn once(body: &str) -> Stage {
    Stage::with_actor(&format!("function update(self) {body}\nend")).run(1)
}

/// What one call of `update` with this body prints, line after line.
pub fn output(body: &str) -> String {
    once(body).printed().join("\n")
}

/// The one fault that such a call ends in.
pub fn fault(body: &str) -> String {
    let faults = once(body).faults();
    assert_eq!(faults.len(), 1, "{body}: {faults:?}");
    faults[0].1.clone()
}

#[track_caller]
pub fn assert_fault(body: &str, words: &str) {
    let message = fault(body);
    assert!(message.contains(words), "{body}: {message}");
}

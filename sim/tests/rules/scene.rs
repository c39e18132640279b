//! A level drawn as a picture, and a hand on the controls.

use std::sync::Arc;

use backtick_sim::state::{Enemy, Player};
use backtick_sim::{
    Action, Batch, Button, Config, Definitions, Event, EventKind, Fx, Name, Simulation, State,
    Value, Vec2,
};

/// The hero is 12 × 24 px, and a tile is 16. The view takes in all of a small level.
const GAME: &str = r#"
game = { hero = "hero", first_level = "level", view = [640, 360] }
heroes.hero = { health = 10 }
enemies.dummy = { health = 10, contact = { damage = 0 }, movement = { mode = "fixed" } }
projectiles.bullet = {}
"#;

/// A floor at y = 96, with the hero at x = 40.
pub const ROOM: &str = "
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    ..P...........................
    ##############################
";

pub const LEFT: (i32, i32) = (-1, 0);
pub const RIGHT: (i32, i32) = (1, 0);
pub const UP: (i32, i32) = (0, -1);
pub const DOWN: (i32, i32) = (0, 1);
pub const STILL: (i32, i32) = (0, 0);

pub fn px(pixels: i32) -> Fx {
    Fx::from_int(pixels)
}

pub fn at(x: i32, y: i32) -> Vec2 {
    Vec2::from_ints(x, y)
}

#[track_caller]
pub fn assert_near(found: Fx, wanted: i32, tolerance: i32) {
    assert!((found - px(wanted)).abs() <= px(tolerance), "{found} is not {wanted} ± {tolerance}");
}

/// The game above, with a level in which `P` is the tile of the hero's feet, and more TOML.
pub fn definitions(map: &str, more: &str) -> Arc<Definitions> {
    let rows: Vec<&str> = map.split_whitespace().collect();
    let (x, y) = (0..).zip(&rows).find_map(|(y, row)| Some((row.find('P')? as i32, y))).unwrap();
    let level = format!(
        "[levels.level]\nstart = [{}, {}]\nlayers = [{{ legend.B = {{ material = 'solid', health = 3 }}, rows = '''\n{}''' }}]",
        x * 16 + 8,
        y * 16 + 4,
        rows.join("\n").replace('P', "."),
    );
    let parse = |text| toml_edit::de::from_str::<Value>(text).unwrap();
    let mut content = parse(GAME);
    merge(&mut content, parse(&level));
    merge(&mut content, parse(more));
    let (definitions, problems) = Definitions::compile(&content);
    Arc::new(definitions.unwrap_or_else(|| panic!("{problems:#?}")))
}

fn merge(into: &mut Value, from: Value) {
    let (Value::Table(known), Value::Table(entries)) = (&mut *into, &from) else {
        return *into = from;
    };
    for (key, value) in entries.iter().cloned() {
        match known.iter_mut().find(|(known, _)| *known == key) {
            Some((_, old)) => merge(old, value),
            None => known.push((key, value)),
        }
    }
}

#[derive(Clone)]
pub struct Scene {
    pub simulation: Simulation,
    /// The actions for the next tick.
    batch: Batch,
    /// Every event so far, with its tick.
    log: Vec<(u32, Event)>,
}

impl Scene {
    pub fn new(map: &str, more: &str) -> Self {
        Self::with_config(map, more, Config::default())
    }

    pub fn with_config(map: &str, more: &str, config: Config) -> Self {
        Self::of(Simulation::new(definitions(map, more), config, 7).unwrap())
    }

    pub fn of(simulation: Simulation) -> Self {
        let log = simulation.result().events.iter().map(|event| (0, event.clone())).collect();
        Self { simulation, batch: Batch::default(), log }
    }

    pub fn act_as(&mut self, player: u8, action: Action) -> &mut Self {
        self.batch.push(player, action);
        self
    }

    pub fn act(&mut self, action: Action) -> &mut Self {
        self.act_as(0, action)
    }

    pub fn hold(&mut self, (x, y): (i32, i32)) -> &mut Self {
        self.act(Action::Move(at(x, y)))
    }

    pub fn press(&mut self, button: Button) -> &mut Self {
        self.act(Action::Button(button, true))
    }

    pub fn release(&mut self, button: Button) -> &mut Self {
        self.act(Action::Button(button, false))
    }

    /// Presses and lets go within one tick, and runs that tick.
    pub fn tap(&mut self, button: Button) -> &mut Self {
        self.press(button).release(button).wait(1)
    }

    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> &mut Self {
        self.act(Action::Set { path: path.to_owned(), value: value.into() })
    }

    pub fn set_enemy(&mut self, name: &str, field: &str, value: i32) -> &mut Self {
        self.set(&format!("enemies[{}].{field}", self.enemy(name).id), value)
    }

    pub fn modify(&mut self, modifier: &str) -> &mut Self {
        self.act(Action::Modify {
            entity: self.hero().id,
            modifier: modifier.to_owned(),
            remove: false,
        })
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let result = self.simulation.step(&std::mem::take(&mut self.batch));
            self.log.extend(result.events.iter().map(|event| (result.tick, event.clone())));
        }
        self
    }

    /// Runs at least one tick, and fails if it takes more than a minute.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..3600 {
            if holds(self.wait(1)) {
                return self;
            }
        }
        panic!("it never happened, and the hero is at {:?}", self.hero().position);
    }

    #[track_caller]
    pub fn until_event(&mut self, kind: EventKind) -> &mut Self {
        self.until(|scene| scene.simulation.result().events.iter().any(|event| event.kind == kind))
    }

    /// What `read` gives after each of the next ticks.
    pub fn trace<T>(&mut self, ticks: u32, read: impl Fn(&Self) -> T) -> Vec<T> {
        (0..ticks).map(|_| read(self.wait(1))).collect()
    }

    /// How far above where they are now the hero's feet get in the next two seconds.
    pub fn peak(&mut self) -> Fx {
        let start = self.feet();
        start - self.trace(2 * self.simulation.tick_rate(), Self::feet).into_iter().min().unwrap()
    }

    pub fn state(&self) -> &State {
        self.simulation.state()
    }

    pub fn tick(&self) -> u32 {
        self.simulation.tick()
    }

    pub fn hero(&self) -> &Player {
        &self.state().players[0]
    }

    pub fn feet(&self) -> Fx {
        self.hero().bounds().max.y
    }

    pub fn enemies(&self, name: &str) -> Vec<&Enemy> {
        self.state().enemies.iter().filter(|enemy| enemy.definition == Name::of(name)).collect()
    }

    #[track_caller]
    pub fn enemy(&self, name: &str) -> &Enemy {
        self.enemies(name)[0]
    }

    pub fn events(&self, kind: EventKind) -> Vec<&Event> {
        self.log.iter().map(|(_, event)| event).filter(|event| event.kind == kind).collect()
    }

    pub fn ticks_of(&self, kind: EventKind) -> Vec<u32> {
        self.log.iter().filter(|(_, event)| event.kind == kind).map(|(tick, _)| *tick).collect()
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.events(kind).len()
    }

    pub fn text(&self, name: Name) -> &str {
        self.simulation.definitions().text(name).unwrap()
    }

    /// The `name` of each event of a kind.
    pub fn names(&self, kind: EventKind) -> Vec<&str> {
        self.events(kind).into_iter().map(|event| self.text(event.name)).collect()
    }

    /// The `text` of each event of a kind.
    pub fn texts(&self, kind: EventKind) -> Vec<&str> {
        self.events(kind).into_iter().map(|event| event.text.as_deref().unwrap()).collect()
    }
}

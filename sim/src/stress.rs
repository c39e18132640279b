//! The stress scene: one fixed workload on the ordinary systems, so that figures compare.

use crate::schema::Problem;
use crate::{Definitions, Fx, Value};

/// The most entities that the scene can hold.
pub const MAX_ENTITIES: u32 = 100_000;
/// The scene's size in tiles of 16 px.
#[doc(hidden)]
pub const SIZE: (usize, usize) = (256, 64);

/// Whether a tile of the scene is solid: it is walled in, with a ledge on every eighth row, 12 tiles
/// on and 4 off.
#[doc(hidden)]
pub fn is_solid(x: usize, y: usize) -> bool {
    let wall = x == 0 || y == 0 || x == SIZE.0 - 1 || y == SIZE.1 - 1;
    wall || (y.is_multiple_of(8) && x % 16 < 12)
}

macro_rules! table {
    ($($key:ident: $value:expr),* $(,)?) => {
        Value::table([$((stringify!($key), Value::from($value))),*])
    };
}

/// The scene with this many entities, for a run at `tick_rate`. A tenth are enemies, which walk,
/// turn at walls and jump every 90 ticks. The rest are projectiles at 4 px a tick, which live 120
/// ticks at most. Whatever dies is replaced, and the hero can't die.
pub fn scene(entities: u32, tick_rate: u32) -> Result<Definitions, Problem> {
    if !(1..=MAX_ENTITIES).contains(&entities) {
        let message = format!("the scene holds from 1 to {MAX_ENTITIES} entities, not {entities}");
        return Err(Problem::error("stress", message));
    }
    let rate = i32::try_from(tick_rate).unwrap_or(i32::MAX);
    let enemies = (entities as i32 + 5) / 10;
    let row = |y| (0..SIZE.0).map(|x| if is_solid(x, y) { '#' } else { '.' }).collect::<String>();
    let rows: Vec<Value> = (0..SIZE.1).map(|y| Value::Text(row(y))).collect();
    let spawner = |id, (key, name), cap: i32| {
        let mut spawner = table! {
            id: id, at: [2048, 512], scatter: [4064, 992], interval: 0, count: cap.min(65_536), cap: cap,
            range: 8192, spread: 180, faction: "heroes",
        };
        if let Value::Table(entries) = &mut spawner {
            entries.push((String::from(key), Value::from(name)));
        }
        (cap > 0).then_some(spawner)
    };
    let spawners = [
        spawner("walkers", ("enemy", "walker"), enemies),
        spawner("bullets", ("projectile", "bullet"), entities as i32 - enemies),
    ];
    Definitions::from_value(&table! {
        game: table! { name: "Stress scene", hero: "hero", first_level: "stress", tick_rate: rate, view: [640, 360] },
        heroes: table! { hero: table! { weapons: ["gun"], modifiers: ["untouchable"] } },
        modifiers: table! { untouchable: table! { duration: 0, flags: ["invulnerable"] } },
        weapons: table! { gun: table! { projectile: "bullet", max_live: 1 } },
        enemies: table! {
            walker: table! { archetype: "resident", health: 20, behaviour: "pace", movement: table! { speed: 60 } },
        },
        behaviours: table! {
            pace: table! {
                initial: "walk",
                sight: 0,
                states: table! { walk: table! { action: "bounce", jump_every: Fx::ratio(90, rate) } },
            },
        },
        projectiles: table! { bullet: table! { speed: rate.saturating_mul(4), lifetime: Fx::ratio(120, rate) } },
        levels: table! {
            stress: table! {
                start: [2056, 996],
                layers: [table! { id: "walls", rows: rows }],
                spawners: Vec::from_iter(spawners.into_iter().flatten()),
            },
        },
    })
}

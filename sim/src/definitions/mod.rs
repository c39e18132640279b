//! What a game is made of. Definitions never change while a simulation runs on them.

mod actor;
mod behaviour;
mod compile;
mod game;
mod item;
mod level;
mod lint;
mod movement;
mod rule;
mod tiles;
mod weapon;

use std::collections::BTreeMap;

pub use actor::*;
pub use behaviour::*;
pub use game::*;
pub use item::*;
pub use level::*;
pub use movement::*;
pub use rule::*;
pub use tiles::*;
pub use weapon::*;

use crate::physics::Terrain;
use crate::schema::{Detail, Field};
#[doc(inline)]
pub use crate::schema::{Named, Problem, Severity};
use crate::{Fx, Name, Value, record};

const fn fx(whole: i32) -> Fx {
    Fx::from_int(whole)
}

const fn ratio(numerator: i32, denominator: i32) -> Fx {
    Fx::ratio(numerator, denominator)
}

record! {
    /// A whole project, as its author wrote it. Each kind is a folder, with one file for each id.
    pub struct Content {
        /// `game.toml`.
        game: Game = Game::default(), [required];
        heroes: Named<Hero> = Named::default();
        enemies: Named<Enemy> = Named::default();
        weapons: Named<Weapon> = Named::default();
        projectiles: Named<Projectile> = Named::default();
        pickups: Named<Pickup> = Named::default();
        modifiers: Named<Modifier> = Named::default();
        behaviours: Named<Behaviour> = Named::default();
        squads: Named<Squad> = Named::default();
        hazards: Named<Hazard> = Named::default();
        platforms: Named<Platform> = Named::default();
        levels: Named<Level> = Named::default();
        /// The text of each Lua file, by its path. The content hash covers it without comments.
        scripts: Named<String> = Named::default(), [cosmetic];
    }
}

impl Content {
    /// The state machine that an enemy runs in one of its phases.
    #[inline]
    pub(crate) fn behaviour_of(&self, enemy: &Enemy, phase: u8) -> Option<&Behaviour> {
        let phase = enemy.phases.get(usize::from(phase));
        let id = phase.map_or(&enemy.behaviour, |phase| phase.behaviour.or(&enemy.behaviour));
        self.behaviours.get(id.name())
    }

    /// The ids of one kind, such as `weapons`; `None` if there is no such kind.
    pub fn ids(&self, kind: &str) -> Option<Vec<&str>> {
        Some(match kind {
            "heroes" => self.heroes.ids().collect(),
            "enemies" => self.enemies.ids().collect(),
            "weapons" => self.weapons.ids().collect(),
            "projectiles" => self.projectiles.ids().collect(),
            "pickups" => self.pickups.ids().collect(),
            "modifiers" => self.modifiers.ids().collect(),
            "behaviours" => self.behaviours.ids().collect(),
            "squads" => self.squads.ids().collect(),
            "hazards" => self.hazards.ids().collect(),
            "platforms" => self.platforms.ids().collect(),
            "levels" => self.levels.ids().collect(),
            "scripts" => self.scripts.ids().collect(),
            _ => return None,
        })
    }
}

/// [`Content`] that has passed its checks, with what is derived from it.
#[derive(Clone, Debug)]
pub struct Definitions {
    content: Content,
    terrains: Named<Terrain>,
    texts: BTreeMap<Name, String>,
    content_hash: u64,
}

impl Definitions {
    /// The value that compiles to these definitions again.
    pub fn to_value(&self) -> Value {
        self.content.write(Detail::Everything)
    }

    /// Covers gameplay definitions and scripts, leaving out default values, art and sound.
    pub fn content_hash(&self) -> u64 {
        self.content_hash
    }

    /// The id that a name is the hash of.
    pub fn text(&self, name: Name) -> Option<&str> {
        if name.is_none() { Some("") } else { self.texts.get(&name).map(String::as_str) }
    }

    /// Every id in the content.
    #[doc(hidden)]
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.values().map(String::as_str)
    }

    /// A level's materials, before any tile is destroyed.
    pub fn terrain(&self, level: Name) -> Option<&Terrain> {
        self.terrains.get(level)
    }
}

impl std::ops::Deref for Definitions {
    type Target = Content;

    #[inline]
    fn deref(&self) -> &Content {
        &self.content
    }
}

impl PartialEq for Definitions {
    fn eq(&self, other: &Self) -> bool {
        self.content == other.content
    }
}

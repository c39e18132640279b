//! Everything that changes in a run, as plain data. A field that is missing from a save takes its
//! default. Counts of ticks that end in `_ticks` run down to 0.

mod actor;
mod entities;
mod group;
mod level;
pub mod limits;
mod presentation;
mod rng;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use actor::*;
pub use entities::*;
pub use group::{Group, Keyed};
pub use level::*;
pub use presentation::*;
pub use rng::Rng;

use crate::script::Scripts;
use crate::{Cause, EntityId, Held, MAX_PLAYERS, Name, Rect, Tick, Vec2, choice};

choice! {
    /// The kinds of entity.
    pub enum Kind {
        Player = "player",
        Enemy = "enemy",
        Projectile = "projectile",
        Pickup = "pickup",
        Hazard = "hazard",
        Platform = "platform",
        Trigger = "trigger",
        Squad = "squad",
    }
}

impl Kind {
    /// The field of the state that holds this kind.
    pub fn group(self) -> &'static str {
        crate::Subsystem::ALL[self as usize].name()
    }
}

/// The whole of a run at one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    pub tick: Tick,
    /// The id that the next entity gets.
    pub next_id: EntityId,
    /// By player number. Every other group is by id.
    pub players: Group<Player>,
    pub enemies: Group<Enemy>,
    pub projectiles: Group<Projectile>,
    pub pickups: Group<Pickup>,
    pub hazards: Group<Hazard>,
    pub platforms: Group<Platform>,
    pub triggers: Group<Trigger>,
    pub squads: Group<Squad>,
    pub camera: Camera,
    pub level: Level,
    pub music: Music,
    pub input: Input,
    pub rng: Rng,
    #[doc(hidden)]
    pub scripts: Scripts,
    /// Recent presentation events, oldest first, so that they are still on screen after a seek.
    pub effects: Vec<Effect>,
}

/// What each player is holding, by number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Input(pub(crate) BTreeMap<u8, Pad>);

/// One player's input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Pad {
    pub held: Held,
    /// The last sequence number that came with a batch.
    pub sequence: u32,
}

impl Input {
    /// What a player is holding; nothing, for one who is absent.
    pub fn held(&self, player: u8) -> Held {
        self.0.get(&player).map(|pad| pad.held).unwrap_or_default()
    }

    /// The last sequence number that came with a player's actions, or 0.
    pub fn sequence(&self, player: u8) -> u32 {
        self.0.get(&player).map_or(0, |pad| pad.sequence)
    }
}

/// What entities of every kind have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    pub kind: Kind,
    pub id: EntityId,
    /// Its key in its group: a player's number, or else its id.
    pub key: u32,
    /// For a trigger, its own id.
    pub definition: Name,
    pub position: Vec2,
    pub born: Tick,
    pub origin: Cause,
}

/// Evaluates an expression for the group of a kind.
macro_rules! with_group {
    ($state:expr, $kind:expr, |$group:ident| $body:expr) => {
        with_group!(@ $state, $kind, $group, $body; Player players, Enemy enemies,
            Projectile projectiles, Pickup pickups, Hazard hazards, Platform platforms,
            Trigger triggers, Squad squads)
    };
    (@ $state:expr, $kind:expr, $group:ident, $body:expr; $($variant:ident $field:ident),*) => {
        match $kind {
            $(Kind::$variant => {
                let $group = &$state.$field;
                $body
            })*
        }
    };
}

impl State {
    /// An entity's kind, and its place in that kind's group.
    pub fn locate(&self, id: EntityId) -> Option<(Kind, usize)> {
        let player = self.players.iter().position(|player| player.id == id);
        player.map(|at| (Kind::Player, at)).or_else(|| {
            let search =
                |&kind| Some((kind, with_group!(self, kind, |group| group.index_of(id.0))?));
            Kind::ALL[1..].iter().find_map(search)
        })
    }

    /// An entity of any kind, by its id.
    pub fn summary(&self, id: EntityId) -> Option<Summary> {
        self.locate(id).map(|(kind, at)| self.summary_at(kind, at))
    }

    /// Every entity of one kind, in order.
    pub fn summaries(&self, kind: Kind) -> impl ExactSizeIterator<Item = Summary> {
        (0..self.count(kind)).map(move |at| self.summary_at(kind, at))
    }

    pub(crate) fn summary_at(&self, kind: Kind, at: usize) -> Summary {
        with_group!(self, kind, |group| {
            let entity = &group[at];
            let (id, position, born) = (entity.id, entity.position, entity.born);
            let (key, definition, origin) = (entity.key(), entity.definition, entity.origin());
            Summary { kind, id, key, definition, position, born, origin }
        })
    }

    /// The number of entities of one kind.
    pub fn count(&self, kind: Kind) -> usize {
        with_group!(self, kind, |group| group.len())
    }

    /// The number of entities of all kinds.
    pub fn entity_count(&self) -> usize {
        Kind::ALL.iter().map(|kind| self.count(*kind)).sum()
    }

    /// An entity's collider or area. A squad's is the point of its anchor.
    pub fn bounds(&self, id: EntityId, definitions: &crate::Definitions) -> Option<Rect> {
        let (kind, at) = self.locate(id)?;
        let Summary { position, definition, .. } = self.summary_at(kind, at);
        let size = match kind {
            Kind::Player => self.players[at].size,
            Kind::Enemy => self.enemies[at].size,
            Kind::Projectile => definitions.projectiles.get(definition)?.size,
            Kind::Pickup => definitions.pickups.get(definition)?.size,
            Kind::Hazard => self.hazards[at].size,
            Kind::Platform => self.platforms[at].size,
            Kind::Trigger => self.triggers[at].size,
            Kind::Squad => Vec2::ZERO,
        };
        Some(Rect::around(position, size))
    }

    /// A player or an enemy.
    pub fn actor(&self, id: EntityId) -> Option<&Actor> {
        let player = self.players.iter().find(|player| player.id == id);
        player.map(|player| &player.actor).or_else(|| Some(&self.enemies.get(id.0)?.actor))
    }

    pub(crate) fn actor_mut(&mut self, id: EntityId) -> Option<&mut Actor> {
        let player = self.players.iter_mut().find(|player| player.id == id);
        player
            .map(|player| &mut player.actor)
            .or_else(|| Some(&mut self.enemies.get_mut(id.0)?.actor))
    }

    /// The players, and then the enemies.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        let players = self.players.iter().map(|player| &player.actor);
        players.chain(self.enemies.iter().map(|enemy| &enemy.actor))
    }

    /// The sum of the players' scores.
    pub fn score(&self) -> i32 {
        self.players.iter().fold(0, |sum, player| sum.saturating_add(player.score))
    }

    /// Refuses a state that no run could reach, and that would break the order or the limits.
    pub(crate) fn check(&self) -> Result<(), String> {
        for &kind in Kind::ALL {
            if !with_group!(self, kind, |group| group.is_in_order()) {
                return Err(format!("the {} are out of order", kind.group()));
            }
            if self.count(kind) > limits::of(kind) {
                return Err(format!("there are more than {} {}", limits::of(kind), kind.group()));
            }
            if with_group!(self, kind, |group| group.iter().any(|it| it.id >= self.next_id)) {
                return Err(format!(
                    "one of the {} has an id that is yet to be given",
                    kind.group()
                ));
            }
        }
        if self.players.iter().any(|player| player.number >= MAX_PLAYERS) {
            return Err(format!("players are numbered below {MAX_PLAYERS}"));
        }
        if !self.level.tiles.is_sorted_by(|a, b| (a.y, a.x) < (b.y, b.x)) {
            return Err("the changed tiles are out of order".to_owned());
        }
        Ok(())
    }
}

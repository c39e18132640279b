//! What the systems of one step share.

use super::ai::Notes;
use super::collision::Stop;
use super::damage::Hit;
use super::hits::{Ending, Targets};
use super::movement::Launches;
use super::shortlist::Shortlist;
use super::weapons::{Discharge, Strike};
use crate::definitions::{ActorSounds, Level, Movement};
use crate::math::Clock;
use crate::physics::{Obstacles, Solid, Terrain};
use crate::state::{Actor, EffectKind, Status};
use crate::{
    Cause, Definitions, EntityId, Event, EventKind, Name, StartError, State, TickResult, Vec2,
};

/// The simulation in the middle of a step.
pub(crate) struct World<'a> {
    pub definitions: &'a Definitions,
    pub level: &'a Level,
    pub clock: Clock,
    pub state: &'a mut State,
    pub terrain: &'a mut Terrain,
    pub out: &'a mut TickResult,
    pub scratch: &'a mut Scratch,
    /// Whether play stands still in this tick, as in a hit-stop.
    pub frozen: bool,
    /// How many of this tick's events the scripts have been told of.
    pub heard_by_scripts: usize,
    /// How many the level's rules have.
    pub heard_by_rules: usize,
}

impl<'a> World<'a> {
    pub(super) fn obstacles(&self) -> Obstacles<'_> {
        Obstacles::new(self.terrain, &self.scratch.solids)
    }

    /// Lists the platforms and closed doors, as they are now.
    pub(super) fn survey_solids(&mut self) {
        let closed = self.state.platforms.iter().filter(|platform| !platform.open);
        self.scratch.solids.clear();
        self.scratch.solids.extend(closed.map(|platform| {
            let definition = self.definitions.platforms.get(platform.definition);
            let one_way = definition.is_some_and(|definition| definition.one_way);
            let (id, bounds, moved) = (platform.id, platform.bounds(), platform.moved);
            Solid { id, bounds, moved, one_way, crushes: !one_way }
        }));
    }

    /// Sizes the buffers for a busy tick, so that one need not allocate when it comes.
    pub(super) fn make_room(&mut self) {
        let room = self.state.enemies.len() + self.state.projectiles.len() / 8 + 64;
        self.out.events.reserve(4 * room);
        self.out.effects.reserve(2 * room);
        self.out.spawns.reserve(room);
        self.out.despawns.reserve(room);
        self.scratch.hits.reserve(room);
        self.scratch.endings.reserve(room);
        self.scratch.stops.clear();
        self.scratch.stops.reserve(room);
        self.state.effects.reserve(room);
    }

    /// Whether nothing can hurt the players.
    pub(super) fn spares_players(&self) -> bool {
        self.state.level.invincible || self.state.level.status != Status::Playing
    }

    /// What heroes and enemies both define.
    pub(super) fn traits(&self, id: EntityId) -> Option<Traits<'a>> {
        if let Some(player) = self.state.players.iter().find(|player| player.id == id) {
            let hero = self.definitions.heroes.get(player.definition)?;
            let (movement, sounds, health) = (&hero.movement, &hero.sounds, hero.health);
            return Some(Traits { movement, sounds, health });
        }
        let enemy = self.definitions.enemies.get(self.state.enemies.get(id.0)?.definition)?;
        Some(Traits { movement: &enemy.movement, sounds: &enemy.sounds, health: enemy.health })
    }

    /// Reports something that happened to the level.
    pub(super) fn announce(&mut self, kind: EventKind, name: Name, cause: Cause) {
        self.out.event(Event::new(kind, name, cause));
    }
}

#[derive(Clone, Copy)]
pub(super) struct Traits<'a> {
    pub movement: &'a Movement,
    pub sounds: &'a ActorSounds,
    pub health: i32,
}

impl Actor {
    /// An event that happened to it.
    #[inline]
    pub(super) fn event(&self, kind: EventKind, cause: Cause) -> Event {
        self.event_about(kind, self.definition, cause)
    }

    #[inline]
    pub(super) fn event_about(&self, kind: EventKind, name: Name, cause: Cause) -> Event {
        Event::new(kind, name, cause).on(self.id, self.position)
    }

    /// Shows an effect at its centre.
    #[inline]
    pub(super) fn show(&self, kind: EffectKind, direction: Vec2, out: &mut TickResult) {
        out.effect(kind, self.id, self.definition, self.position, direction);
    }

    /// Shows an effect at its feet.
    pub(super) fn show_at_feet(&self, kind: EffectKind, out: &mut TickResult) {
        let feet = Vec2::new(self.position.x, self.bounds().max.y);
        out.effect(kind, self.id, self.definition, feet, self.velocity);
    }
}

/// How much a sound matters when voices run out.
pub(super) mod priority {
    pub const ROUTINE: i8 = 0;
    pub const HIT: i8 = 1;
    pub const NEWS: i8 = 2;
    pub const LEVEL: i8 = 3;
}

/// Buffers that save allocations. Nothing in them carries over from one step to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    pub bytes: Box<crate::hash::Buffer>,
    pub(super) solids: Vec<Solid>,
    pub(super) notes: Notes,
    pub(super) launches: Launches,
    pub(super) discharges: Vec<Discharge>,
    pub(super) strikes: Vec<Strike>,
    /// Where each projectile was before it moved.
    pub(super) starts: Vec<Vec2>,
    /// The projectiles that met a wall, in order.
    pub(super) stops: Vec<Stop>,
    /// The places of the projectiles that need a closer look.
    pub(super) shortlist: Shortlist,
    pub(super) targets: Targets,
    pub(super) endings: Vec<Ending>,
    pub(super) hits: Vec<Hit>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Checks a state, and gives its level's materials with its changes to them.
pub(crate) fn terrain_of(state: &State, definitions: &Definitions) -> Result<Terrain, StartError> {
    state.check().map_err(StartError::State)?;
    let missing = || StartError::State("its level is not in the content".to_owned());
    let mut terrain = definitions.terrain(state.level.name).ok_or_else(missing)?.clone();
    for tile in &state.level.tiles {
        terrain.set(tile.x, tile.y, tile.material);
    }
    Ok(terrain)
}

//! Making entities, and marking them as gone.

use super::{World, weapons};
use crate::definitions::{self, HazardMarker, Locomotion, Movement, PlatformMarker, Role};
use crate::state::{
    Actor, Enemy, Hazard, Pickup, Platform, Projectile, Route, Squad, Trigger, limits,
};
use crate::{Cause, EntityId, Event, EventKind, Fx, Kind, Name, Rect, Vec2};

/// How far something that appears inside a solid is moved to be free of it.
const UNSTICK_REACH: Fx = Fx::from_int(256);

/// Where and why an enemy or a squad appears.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub at: Vec2,
    pub facing: i8,
    pub cause: Cause,
    pub marker: Name,
    pub path: Name,
    /// Whether it waits to be seen, unless it is a resident.
    pub asleep: bool,
}

impl Placing {
    pub fn new(at: Vec2, facing: i8, cause: Cause) -> Self {
        Self { at, facing, cause, marker: Name::NONE, path: Name::NONE, asleep: false }
    }
}

impl World<'_> {
    /// An id for a new entity, which the caller must then make; `None` at a limit.
    #[inline]
    pub(super) fn admit(
        &mut self,
        kind: Kind,
        name: Name,
        at: Vec2,
        cause: Cause,
    ) -> Option<EntityId> {
        let id = self.state.next_id;
        let limit = if self.state.count(kind) >= limits::of(kind) {
            kind.group()
        } else if self.out.spawns.len() >= limits::SPAWNS_IN_A_TICK {
            "spawns in one tick"
        } else if id.0 == u32::MAX {
            "entities in one run"
        } else {
            self.state.next_id.0 += 1;
            self.out.spawns.push(id);
            self.out.event(Event::new(EventKind::Spawn, name, cause).on(id, at));
            return Some(id);
        };
        self.out.limit(limit, name, cause);
        None
    }

    /// The nearest place to `at` where a box is inside nothing, or else `at`.
    pub(super) fn unstuck(&self, at: Vec2, size: Vec2, facing: i8) -> Vec2 {
        let way = self.obstacles().nearest_free(Rect::around(at, size), facing, UNSTICK_REACH);
        at + way.unwrap_or_default()
    }

    /// Notes what an actor that has just appeared is standing on.
    pub(super) fn settle(&self, actor: &mut Actor, movement: &Movement) {
        let floor = self.obstacles().floor(actor.bounds(), Fx::ZERO, EntityId::NONE);
        actor.grounded = floor.is_some() && !movement.ghost;
        actor.footing.support = floor.map_or(EntityId::NONE, |floor| floor.id);
        actor.aim = weapons::ahead(actor.facing);
    }

    pub(crate) fn spawn_enemy(
        &mut self,
        name: Name,
        at: Vec2,
        facing: i8,
        cause: Cause,
    ) -> Option<EntityId> {
        self.place_enemy(name, Placing::new(at, facing, cause))
    }

    pub(super) fn place_enemy(&mut self, name: Name, mut placing: Placing) -> Option<EntityId> {
        let definition = self.definitions.enemies.get(name)?;
        if definition.meets_walls() {
            placing.at = self.unstuck(placing.at, definition.size, placing.facing);
        }
        placing.asleep &= definition.archetype != definitions::Archetype::Resident;
        self.assemble(name, placing, (EntityId::NONE, 0), 0)
    }

    /// Makes an enemy, and then its parts.
    fn assemble(
        &mut self,
        name: Name,
        placing: Placing,
        (parent, place): (EntityId, u8),
        depth: u8,
    ) -> Option<EntityId> {
        let definition = self.definitions.enemies.get(name)?;
        let Placing { at, facing, cause, marker, path, asleep } = placing;
        let id = self.admit(Kind::Enemy, name, at, cause)?;
        let last_phase = definition.phases.len().saturating_sub(1) as u8;
        let phase = self.state.level.boss_phase.min(last_phase);
        let skipped = &definition.phases[..usize::from(phase)];
        let health =
            skipped.iter().filter_map(|it| it.until_health).fold(definition.health, i32::min);
        let mut actor = Actor {
            id,
            definition: name,
            position: at,
            health,
            armor: definition.armor,
            facing,
            size: definition.size,
            faction: definition.faction.name(),
            born: self.state.tick,
            origin: cause,
            weapons: weapons::of_enemy(self.definitions, definition, phase),
            ..Actor::default()
        };
        self.settle(&mut actor, &definition.movement);
        let route = self.level.path(path).map(|_| Box::new(Route { path, ..Route::default() }));
        let (awake, heading) = (!asleep, facing);
        let enemy = Enemy {
            actor,
            awake,
            marker,
            heading,
            route,
            place,
            parent,
            phase,
            ..Enemy::default()
        };
        self.state.enemies.0.push(enemy);
        for (place, part) in (0..).zip(&definition.parts) {
            let cause = Cause::Entity(id);
            if depth >= limits::PART_DEPTH {
                self.out.limit("parts within parts", name, cause);
            } else if !skipped.iter().any(|phase| phase.until_parts.contains(&part.id)) {
                let at = at + part.offset.facing(facing);
                let placing =
                    Placing { marker: part.id.name(), asleep, ..Placing::new(at, facing, cause) };
                self.assemble(part.enemy.name(), placing, (id, place), depth + 1);
            }
        }
        Some(id)
    }

    pub(super) fn place_squad(&mut self, name: Name, placing: Placing) {
        let Some(definition) = self.definitions.squads.get(name) else { return };
        let Placing { at, facing, cause, marker, .. } = placing;
        let Some(id) = self.admit(Kind::Squad, name, at, cause) else { return };
        let mut leader = EntityId::NONE;
        for (place, member) in (0..=u8::MAX).zip(&definition.members) {
            let enemy = self.definitions.enemies.get(member.enemy.name());
            let leads =
                leader.is_none() && enemy.is_some_and(|it| it.squad_roles.contains(&Role::Leader));
            let path = if leads { placing.path } else { Name::NONE };
            let placing = Placing { at: at + member.slot.facing(facing), path, ..placing };
            let made = self.place_enemy(member.enemy.name(), placing);
            if let Some(enemy) = made.and_then(|id| self.state.enemies.get_mut(id.0)) {
                (enemy.squad, enemy.place) = (id, place);
                leader = if leads { enemy.id } else { leader };
            }
        }
        let regroups = definition.order == definitions::Order::Regroup;
        self.state.squads.0.push(Squad {
            id,
            definition: name,
            position: at,
            born: self.state.tick,
            origin: cause,
            marker,
            leader,
            facing,
            order: definition.order,
            order_ticks: if regroups { 0 } else { self.clock.ticks(definition.rejoin) },
            ..Squad::default()
        });
    }

    pub(crate) fn spawn_pickup(&mut self, name: Name, at: Vec2, cause: Cause) -> Option<EntityId> {
        self.place_pickup(name, at, Name::NONE, cause)
    }

    pub(super) fn place_pickup(
        &mut self,
        name: Name,
        at: Vec2,
        marker: Name,
        cause: Cause,
    ) -> Option<EntityId> {
        let definition = self.definitions.pickups.get(name)?;
        let position = if definition.falls { self.unstuck(at, definition.size, 1) } else { at };
        let id = self.admit(Kind::Pickup, name, position, cause)?;
        self.state.pickups.0.push(Pickup {
            id,
            definition: name,
            position,
            born: self.state.tick,
            origin: cause,
            marker,
            remaining_ticks: self.clock.ticks(definition.despawn),
            ..Pickup::default()
        });
        Some(id)
    }

    pub(super) fn place_hazard(&mut self, marker: &HazardMarker, cause: Cause) -> Option<EntityId> {
        let (name, definition) =
            (marker.hazard.name(), self.definitions.hazards.get(marker.hazard.name())?);
        let id = self.admit(Kind::Hazard, name, marker.at, cause)?;
        let mut hazard = Hazard {
            id,
            definition: name,
            position: marker.at,
            born: self.state.tick,
            origin: cause,
            size: marker.size.unwrap_or(definition.size),
            marker: marker.id.name(),
            active: marker.active,
            live: false,
            cycle: self.clock.ticks(marker.offset),
        };
        hazard.keep_time(definition, self.clock);
        self.state.hazards.0.push(hazard);
        Some(id)
    }

    pub(super) fn place_platform(
        &mut self,
        marker: &PlatformMarker,
        cause: Cause,
    ) -> Option<EntityId> {
        let (name, path) = (marker.platform.name(), marker.path.name());
        let definition = self.definitions.platforms.get(name)?;
        let id = self.admit(Kind::Platform, name, marker.at, cause)?;
        self.state.platforms.0.push(Platform {
            id,
            definition: name,
            position: marker.at,
            born: self.state.tick,
            origin: cause,
            size: marker.size.unwrap_or(definition.size),
            marker: marker.id.name(),
            open: marker.open,
            active: marker.active,
            route: self.level.path(path).map(|_| Route { path, ..Route::default() }),
            ..Platform::default()
        });
        Some(id)
    }

    pub(super) fn place_trigger(&mut self, trigger: &definitions::Trigger) -> Option<EntityId> {
        let (definition, position) = (trigger.id.name(), trigger.area.center());
        let id = self.admit(Kind::Trigger, definition, position, Cause::Level)?;
        let (born, size) = (self.state.tick, trigger.area.size());
        self.state.triggers.0.push(Trigger {
            id,
            definition,
            position,
            born,
            size,
            ..Trigger::default()
        });
        Some(id)
    }

    /// Marks an enemy, a projectile or a pickup as gone. An enemy's parts go with it.
    pub(crate) fn remove(&mut self, id: EntityId, cause: Cause) {
        let Some((kind, at)) = self.state.locate(id) else { return };
        let state = &mut *self.state;
        match kind {
            Kind::Enemy if !state.enemies[at].gone => state.enemies[at].gone = true,
            Kind::Pickup if !state.pickups[at].gone => state.pickups[at].gone = true,
            Kind::Projectile if !state.projectiles[at].is_gone() => {
                state.projectiles[at].age = Projectile::GONE
            }
            _ => return,
        }
        let summary = state.summary_at(kind, at);
        self.report_despawn(id, summary.definition, summary.position, cause);
        if kind == Kind::Enemy {
            self.succeed(at);
        }
        while let Some(part) = self.next_part(id) {
            self.remove(part, Cause::Entity(id));
        }
    }

    /// The parts that an enemy still has.
    pub(super) fn parts_of(&self, parent: EntityId) -> impl Iterator<Item = &Enemy> {
        // Parts are made straight after their parent.
        let enemies = &self.state.enemies;
        let after = enemies.index_of(parent.0).map_or(&[][..], |at| &enemies[at + 1..]);
        let family = after.iter().take_while(|enemy| enemy.parent.is_some());
        family.filter(move |enemy| enemy.parent == parent && !enemy.gone)
    }

    pub(super) fn next_part(&self, parent: EntityId) -> Option<EntityId> {
        self.parts_of(parent).next().map(|part| part.id)
    }

    #[inline]
    pub(super) fn report_despawn(&mut self, id: EntityId, name: Name, at: Vec2, cause: Cause) {
        self.out.despawns.push(id);
        self.out.event(Event::new(EventKind::Despawn, name, cause).on(id, at));
    }
}

impl definitions::Enemy {
    /// Whether tiles and platforms stop it.
    #[inline]
    pub(super) fn meets_walls(&self) -> bool {
        !self.movement.ghost && self.movement.mode != Locomotion::Fixed
    }
}

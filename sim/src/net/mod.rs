//! Small snapshots for the clients of a host that runs a match. Sending them is the host's business.
//!
//! The host captures a [`Frame`] each tick, and encodes it against the last one that a client has
//! acknowledged. Values are quantized once, from the state, so a client's error never accumulates.

mod bits;
mod entity;
mod packet;
mod statistics;

pub use entity::{Entity, Flags};
pub use packet::PacketError;
pub use statistics::{Statistics, Summary};

use crate::{EntityId, Simulation, Tick};

/// What a client may know of one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    tick: Tick,
    entities: Vec<Entity>,
}

impl Frame {
    /// Every player, enemy, projectile, pickup, hazard and platform.
    pub fn capture(simulation: &Simulation) -> Self {
        Self::new(simulation.tick(), entity::all(simulation.state(), simulation.definitions()))
    }

    /// Of several entities with one id, the first is kept.
    fn new(tick: Tick, mut entities: Vec<Entity>) -> Self {
        entities.sort_by_key(Entity::id);
        entities.dedup_by_key(|entity| entity.id());
        Self { tick, entities }
    }

    /// The tick that it was captured at.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// In the order of their ids.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// The entity with this id, if the frame has it.
    pub fn get(&self, id: EntityId) -> Option<&Entity> {
        self.entities.binary_search_by_key(&id, Entity::id).ok().map(|at| &self.entities[at])
    }

    /// Leaves out what one client should not be sent, such as all that is far from its player.
    pub fn retain(&mut self, keep: impl FnMut(&Entity) -> bool) {
        self.entities.retain(keep);
    }

    /// The entities that `earlier` lacks.
    pub fn spawns_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a Entity> {
        self.entities.iter().filter(|entity| earlier.get(entity.id()).is_none())
    }

    /// The entities of `earlier` that this frame lacks.
    pub fn despawns_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a Entity> {
        earlier.spawns_since(self)
    }

    /// Stands for all that is in it.
    fn digest(&self) -> u64 {
        let entities: Vec<_> =
            self.entities.iter().map(|entity| (entity.id(), entity.words)).collect();
        crate::hash::of(&(self.tick, entities))
    }
}

//! What a host needs of two ticks to draw the moments between them.

use crate::state::Actor;
use crate::{EntityId, Fx, State, Tick, Vec2};

/// The part of an entity that is interpolated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    pub position: Vec2,
    pub aim: Fx,
    pub recoil: Fx,
    /// If this differs between two snapshots, the entity was teleported between them.
    pub warps: u8,
}

impl Placement {
    /// Of something that has only a position.
    pub fn at(position: Vec2) -> Self {
        Self { position, ..Self::default() }
    }

    /// Of a player or an enemy.
    pub fn of(actor: &Actor) -> Self {
        let Actor { position, aim, recoil, warps, .. } = *actor;
        Self { position, aim, recoil, warps }
    }
}

/// Where everything that moves was at one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub tick: Tick,
    /// The camera's top left corner, and its cuts as `warps`.
    pub camera: Placement,
    players: Vec<(EntityId, Placement)>,
    enemies: Vec<(EntityId, Placement)>,
    /// Projectiles, pickups and platforms, each in id order.
    points: [Vec<(EntityId, Vec2)>; 3],
}

impl Snapshot {
    pub fn get(&self, id: EntityId) -> Option<Placement> {
        fn search<T: Copy>(list: &[(EntityId, T)], id: EntityId) -> Option<T> {
            list.binary_search_by_key(&id, |entry| entry.0).ok().map(|at| list[at].1)
        }
        let point = self.points.iter().find_map(|list| search(list, id));
        point
            .map(Placement::at)
            .or_else(|| search(&self.enemies, id))
            .or_else(|| self.players.iter().find(|entry| entry.0 == id).map(|entry| entry.1))
    }

    pub(crate) fn capture(&mut self, state: &State) {
        fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
            list.clear();
            list.extend(items);
        }
        let place = |actor: &Actor| (actor.id, Placement::of(actor));
        self.tick = state.tick;
        self.camera.position = state.camera.position;
        self.camera.warps = state.camera.cuts;
        refill(&mut self.players, state.players.iter().map(|player| place(player)));
        refill(&mut self.enemies, state.enemies.iter().map(|enemy| place(enemy)));
        let [projectiles, pickups, platforms] = &mut self.points;
        refill(projectiles, state.projectiles.iter().map(|it| (it.id, it.position)));
        refill(pickups, state.pickups.iter().map(|it| (it.id, it.position)));
        refill(platforms, state.platforms.iter().map(|it| (it.id, it.position)));
    }
}

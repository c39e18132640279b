//! Range queries: which actors are within a radius, nearest first or most advanced first.

use crate::physics::{Entry, Grid};
use crate::{EntityId, Fx, Kind, Rect, State, Vec2};

/// How a range query sorts its answer. The lower id wins a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// By distance from the centre.
    Nearest,
    /// The least route left first; then, nearest first, those that follow no route.
    Advanced,
}

/// The actors of one state, on a collision grid.
#[derive(Clone, Debug)]
pub struct Neighbours {
    grid: Grid,
    /// Those that have moved or come since, in order. The grid can't be trusted about them.
    noticed: Vec<EntityId>,
}

const ANY_LAYER: u8 = 1;

impl Neighbours {
    /// Indexes the actors of a state, for queries about that same state.
    pub fn of(state: &State) -> Self {
        let mut grid = Grid::default();
        let point = |position| Rect { min: position, max: position };
        grid.fill(state.actors().map(|actor| Entry {
            bounds: point(actor.position),
            layers: ANY_LAYER,
            item: actor.id.0,
        }));
        Self { grid, noticed: Vec::new() }
    }

    /// Takes account of an actor that has moved, or is new.
    pub(crate) fn notice(&mut self, actor: EntityId) {
        if let Err(at) = self.noticed.binary_search(&actor) {
            self.noticed.insert(at, actor);
        }
    }

    pub(crate) fn noticed(&self) -> usize {
        self.noticed.len()
    }

    /// The living players, or enemies, whose position is at most `radius` from `center`.
    pub fn within(
        &self,
        state: &State,
        center: Vec2,
        radius: Fx,
        kind: Kind,
        order: Order,
    ) -> Vec<EntityId> {
        let mut found = Vec::new();
        let mut consider = |id: EntityId| {
            let enemy = state.enemies.get(id.0);
            let actor = match kind {
                Kind::Enemy => enemy.filter(|enemy| !enemy.gone).map(|enemy| &enemy.actor),
                Kind::Player if enemy.is_none() => state.actor(id),
                _ => None,
            };
            let offset =
                actor.filter(|actor| actor.is_alive()).map(|actor| actor.position - center);
            if let Some(offset) = offset.filter(|offset| offset.is_within(radius)) {
                let route = enemy
                    .and_then(|enemy| enemy.route.as_ref())
                    .filter(|_| order == Order::Advanced);
                found.push(route.map_or((true, offset.length_squared(), id), |route| {
                    (false, route.measured().unwrap_or(Fx::MAX).to_bits().max(0) as u64, id)
                }));
            }
        };
        if radius >= Fx::ZERO {
            let reach = Vec2::new(radius, radius);
            self.grid.visit(
                Rect { min: center - reach, max: center + reach },
                ANY_LAYER,
                |entry| consider(EntityId(entry.item)),
            );
            self.noticed.iter().copied().for_each(consider);
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|(.., id)| id).collect()
    }
}

//! Pickups that fall, drift or fly to a player.

use crate::definitions::{self, Hero};
use crate::physics::{Body, Obstacles};
use crate::systems::World;
use crate::{EntityId, Fx, Rect, Vec2};

const FASTEST_FALL: Fx = Fx::from_int(240);

impl Hero {
    pub(in crate::systems) fn ignores(&self, pickup: &definitions::Pickup) -> bool {
        self.pickups.ignores.iter().any(|tag| pickup.tags.contains(tag))
    }
}

pub(super) fn run(world: &mut World<'_>) {
    let (all, clock, state) = (world.definitions, world.clock, &mut *world.state);
    let obstacles = Obstacles::new(world.terrain, &world.scratch.solids);
    for pickup in state.pickups.iter_mut() {
        let Some(definition) = all.pickups.get(pickup.definition) else { continue };
        let pulls = state.players.iter().filter_map(|player| {
            let hero = all.heroes.get(player.definition).filter(|_| player.is_alive())?;
            let (way, reach) =
                (player.position - pickup.position, definition.magnet + hero.pickups.magnet);
            (reach > Fx::ZERO && way.is_within(reach) && !hero.ignores(definition)).then_some(way)
        });
        if let Some(way) = pulls.min_by_key(|way| way.length_squared()) {
            pickup.position += way.capped(clock.per_tick(definition.magnet_speed));
            pickup.velocity = Vec2::ZERO;
        } else if definition.falls {
            let area = Rect::around(pickup.position, definition.size);
            let velocity = &mut pickup.velocity;
            velocity.y = (velocity.y + clock.per_tick(all.game.gravity)).min(FASTEST_FALL);
            let carries = |solid: &&crate::physics::Solid| {
                let before = solid.bounds.moved(-solid.moved);
                before.min.y == area.max.y && before.overlaps_x(area)
            };
            let support = obstacles.solids.iter().find(carries).map_or(EntityId::NONE, |it| it.id);
            let mut body = Body { area, support, grounded: support.is_some(), ..Body::default() };
            body.travel(obstacles, clock.travel(*velocity));
            if body.stopped != 0 {
                *velocity = Vec2::ZERO;
            }
            pickup.position += body.area.min - area.min;
        } else {
            pickup.position += clock.travel(pickup.velocity);
        }
    }
}

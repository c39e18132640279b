//! Tiles that are damaged, destroyed or replaced.

use crate::definitions::Material;
use crate::physics::Obstacles;
use crate::state::{Actor, EffectKind, TileChange, limits};
use crate::systems::World;
use crate::systems::damage::{Hit, Source};
use crate::{Cause, EntityId, Event, EventKind, Name, Rect, Vec2};

impl World<'_> {
    /// Damages a tile, if it is one that can be destroyed.
    #[inline]
    pub(in crate::systems) fn damage_tile(&mut self, x: i32, y: i32, damage: i32, cause: Cause) {
        let whole = self.terrain.health(x, y);
        if whole == 0 || damage <= 0 {
            return;
        }
        let health = self.state.level.tile_change(x, y).map_or(whole, |change| change.health);
        if health > 0 {
            let health = (i32::from(health) - damage).max(0) as u16;
            let material = if health == 0 { Material::Empty } else { self.terrain.material(x, y) };
            if self.change_tile(TileChange { x, y, material, health }, cause) && health == 0 {
                self.plan_routes_again();
            }
        }
    }

    /// Damages those tiles in an area whose boxes pass a test.
    pub(in crate::systems) fn damage_tiles(
        &mut self,
        area: Rect,
        damage: i32,
        cause: Cause,
        test: impl Fn(Rect) -> bool,
    ) {
        for (x, y) in self.terrain.tiles_in(area) {
            if self.terrain.health(x, y) > 0 && test(self.terrain.tile_bounds(x, y)) {
                self.damage_tile(x, y, damage, cause);
            }
        }
    }

    pub(super) fn set_tiles(&mut self, area: Rect, material: Material, cause: Cause) {
        for (x, y) in self.terrain.tiles_in(area) {
            let is_inside =
                (0..self.terrain.width()).contains(&x) && (0..self.terrain.height()).contains(&y);
            let differs = is_inside && self.terrain.material(x, y) != material;
            if differs && !self.change_tile(TileChange { x, y, material, health: 0 }, cause) {
                break;
            }
        }
        self.plan_routes_again();
        if material >= Material::SlopeUp {
            let tile = Vec2::new(self.terrain.tile_size(), self.terrain.tile_size());
            self.make_way(area.grown(tile), |actor, obstacles| {
                obstacles.nearest_free(actor.bounds(), actor.facing, actor.size.x.max(actor.size.y))
            });
        }
    }

    /// Returns false at the limit.
    fn change_tile(&mut self, change: TileChange, cause: Cause) -> bool {
        let (TileChange { x, y, material, health }, level) = (change, &mut self.state.level);
        match level.find_tile(x, y) {
            Ok(at) => level.tiles[at] = change,
            Err(at) if level.tiles.len() < limits::TILE_CHANGES => level.tiles.insert(at, change),
            Err(_) => {
                self.out.limit("changed tiles", Name::NONE, cause);
                return false;
            }
        }
        let middle = self.terrain.tile_bounds(x, y).center();
        self.terrain.set(x, y, material);
        self.out.event(
            Event::new(EventKind::Tile, Name::NONE, cause)
                .on(EntityId::NONE, middle)
                .amount(health.into()),
        );
        if material == Material::Empty {
            self.out.effect(EffectKind::Tile, EntityId::NONE, Name::NONE, middle, Vec2::ZERO);
        }
        true
    }

    fn plan_routes_again(&mut self) {
        let routes = self.state.enemies.iter_mut().filter_map(|enemy| enemy.route.as_mut());
        routes.for_each(|route| route.planned = false);
    }

    /// Moves each actor in an area that has just become solid by its `way_out`. One with none is crushed.
    pub(super) fn make_way(
        &mut self,
        area: Rect,
        way_out: fn(&Actor, Obstacles<'_>) -> Option<Vec2>,
    ) {
        let (all, obstacles) =
            (self.definitions, Obstacles::new(self.terrain, &self.scratch.solids));
        let mut free = |actor: &mut Actor| {
            if !actor.bounds().overlaps(area) {
                return;
            }
            match way_out(actor, obstacles) {
                Some(way) => actor.position += way,
                None => self.scratch.hits.push(Hit::new(actor.id, 0, Source::Doom, Cause::Crush)),
            }
        };
        let is_ghost = |hero| all.heroes.get(hero).is_some_and(|it| it.movement.ghost);
        self.state.players.iter_mut().filter(|it| !is_ghost(it.definition)).for_each(|it| free(it));
        let meets_walls = |enemy| all.enemies.get(enemy).is_some_and(|it| it.meets_walls());
        let enemies = self
            .state
            .enemies
            .iter_mut()
            .filter(|it| it.parent.is_none() && meets_walls(it.definition));
        enemies.for_each(|it| free(it));
    }
}

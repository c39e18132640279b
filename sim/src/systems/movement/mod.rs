//! The `movement` phase: velocity first, then position, as if nothing were in the way.

mod jump;
mod pickups;
mod platforms;
mod projectiles;
mod walk;

pub(super) use jump::Launches;
pub(super) use projectiles::STUCK;

use super::World;
use crate::Definitions;
use crate::Vec2;
use crate::definitions::{CameraMode, Capability, Locomotion, Movement};
use crate::physics::Obstacles;
use crate::state::Actor;
use walk::{Driver, Gait};

pub(super) fn run(world: &mut World<'_>) {
    platforms::run(world);
    move_actors(world);
    projectiles::run(world);
    pickups::run(world);
}

fn move_actors(world: &mut World<'_>) {
    let (all, clock, state) = (world.definitions, world.clock, &mut *world.state);
    let obstacles = Obstacles::new(world.terrain, &world.scratch.solids);
    let launches = &mut world.scratch.launches;
    let mut driver = Driver { all, clock, obstacles, launches, out: world.out };
    for player in state.players.iter_mut() {
        let hero = all.heroes.get(player.definition).filter(|_| player.is_alive());
        let Some(hero) = hero else {
            (player.velocity, player.moved, player.intent.jump) = (Vec2::ZERO, Vec2::ZERO, false);
            continue;
        };
        driver.drive(
            player,
            Gait { movement: &hero.movement, sounds: &hero.sounds, hero: Some(hero) },
        );
        let is_carried = state.camera.mode == CameraMode::Scroll
            && player.locomotion(all, &hero.movement) != Locomotion::Walk;
        let carried = if is_carried { state.camera.moved } else { Vec2::ZERO };
        let step = clock.travel(player.velocity) + carried;
        player.step(step);
    }
    for enemy in state.enemies.iter_mut() {
        let is_free = enemy.is_active() && enemy.parent.is_none();
        let Some(definition) = is_free.then(|| all.enemies.get(enemy.definition)).flatten() else {
            enemy.moved = Vec2::ZERO;
            continue;
        };
        if !(enemy.intent.coast && definition.motion.is_some()) {
            driver.drive(
                enemy,
                Gait { movement: &definition.movement, sounds: &definition.sounds, hero: None },
            );
        }
        let step = clock.travel(enemy.velocity);
        enemy.step(step);
    }
}

impl Actor {
    #[inline]
    fn step(&mut self, by: Vec2) {
        self.position += by;
        self.moved = by;
    }

    #[inline]
    pub(super) fn locomotion(&self, all: &Definitions, movement: &Movement) -> Locomotion {
        if self.has(all, Capability::Flight) { Locomotion::Fly } else { movement.mode }
    }
}

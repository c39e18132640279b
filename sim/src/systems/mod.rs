//! The rules of the game, as the systems of each phase.
#![allow(dead_code)]
mod world;
use crate::script::Runtime;
use crate::*;
pub(crate) use world::{Scratch, World, terrain_of};

pub(crate) fn run(phase: Phase, world: &mut World<'_>, runtime: &mut Runtime, _: &Batch) {
    world.out.phase = phase;
    runtime.update(world);
    runtime.react(world);
}

impl World<'_> {
    pub(crate) fn begin_game(&mut self, _: &Config) -> Result<(), StartError> {
        self.state.camera.size = self.definitions.game.view;
        Ok(())
    }
    pub(crate) fn adopt_definitions(&mut self) {}
    pub(crate) fn spawn_enemy(&mut self, _: Name, _: Vec2, _: i8, _: Cause) -> Option<EntityId> {
        None
    }
    pub(crate) fn spawn_pickup(&mut self, _: Name, _: Vec2, _: Cause) -> Option<EntityId> {
        None
    }
    pub(crate) fn shoot(
        &mut self,
        _: EntityId,
        _: Name,
        _: Vec2,
        _: Fx,
        _: Option<Fx>,
    ) -> Option<EntityId> {
        None
    }
    pub(crate) fn hurt(&mut self, _: EntityId, _: i32, _: Cause) {}
    pub(crate) fn give_modifier(&mut self, _: EntityId, _: Name, _: Option<Fx>, _: Cause) {}
    pub(crate) fn remove(&mut self, _: EntityId, _: Cause) {}
}

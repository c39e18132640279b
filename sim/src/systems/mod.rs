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
}

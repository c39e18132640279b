//! The rules of the game, as the systems of each phase.

mod ai;
mod animation;
mod collision;
mod damage;
mod hits;
mod input;
mod modifiers;
mod movement;
mod output;
mod players;
mod progression;
mod reload;
mod shortlist;
mod spawn;
mod stage;
mod timers;
mod weapons;
mod world;

pub(crate) use world::{Scratch, World, terrain_of};

use crate::script::Runtime;
use crate::{Batch, Phase};

/// Runs one phase of a step.
pub(crate) fn run(phase: Phase, world: &mut World<'_>, runtime: &mut Runtime, batch: &Batch) {
    world.out.phase = phase;
    match phase {
        Phase::Input => input::run(world, batch),
        Phase::Timers => timers::run(world),
        Phase::Output => output::run(world),
        _ if world.frozen => {}
        Phase::Ai => ai::run(world, runtime),
        Phase::Weapons => weapons::run(world),
        Phase::Movement => movement::run(world),
        Phase::Collision => collision::run(world),
        Phase::Hits => hits::run(world),
        Phase::Damage => damage::run(world, runtime),
        Phase::Progression => progression::run(world, runtime),
    }
}

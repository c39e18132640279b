//! The `progression` phase: the level answers to what has happened, and the camera moves.

mod camera;
mod deeds;
mod music;
mod rules;
mod spawners;
mod tiles;
mod triggers;
mod waking;
mod waves;

pub(super) use rules::resume_sequences;

use super::{World, damage};
use crate::script::Runtime;
use crate::state::limits;

pub(super) fn run(world: &mut World<'_>, runtime: &mut Runtime) {
    let mut budget = limits::RULES_IN_A_TICK;
    triggers::run(world);
    rules::hear(world, &mut budget);
    waves::run(world);
    spawners::run(world);
    // A rule's blast can kill, and a death can fire a rule.
    for _ in 0..limits::CHAIN_REACTIONS {
        damage::settle(world, runtime, false);
        rules::hear(world, &mut budget);
        if world.scratch.hits.is_empty() {
            break;
        }
    }
    camera::run(world);
    waking::run(world);
    music::follow_zones(world);
}

//! The `hits` phase: finds who is hit by what, for the `damage` phase to act on.

mod pickups;
mod shots;
mod strikes;
mod targets;
mod touch;

pub(super) use shots::Ending;
pub(super) use targets::Targets;

use super::World;

pub(super) fn run(world: &mut World<'_>) {
    let mut targets = std::mem::take(&mut world.scratch.targets);
    if !world.state.projectiles.is_empty() || !world.scratch.strikes.is_empty() {
        targets.survey(world);
        strikes::run(world, &mut targets);
        shots::run(world, &mut targets);
    }
    world.scratch.targets = targets;
    touch::run(world);
    pickups::run(world);
}

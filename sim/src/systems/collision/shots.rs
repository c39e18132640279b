//! Projectiles against tiles and platforms. Their paths are cut short here, and what comes of
//! that waits for the `hits` phase, since an actor may be in the way first.

use crate::definitions::Obstacle;
use crate::physics::{Obstacles, Struck};
use crate::state::Projectile;
use crate::systems::World;
use crate::systems::movement::STUCK;

/// A wall that a projectile has reached.
#[derive(Clone, Copy)]
pub(in crate::systems) struct Stop {
    /// The projectile's place in its group.
    pub shot: usize,
    pub normal: (i8, i8),
    pub struck: Struck,
}

pub(super) fn run(world: &mut World<'_>) {
    let (terrain, scratch) = (&*world.terrain, &mut *world.scratch);
    let obstacles = Obstacles::new(terrain, &scratch.solids);
    let has_doors = scratch.solids.iter().any(|solid| !solid.one_way);
    let (shots, is_surely_clear) = (&mut world.state.projectiles, terrain.quick_test());
    let may_stop = |shot: &Projectile, from| has_doors | !is_surely_clear(from, shot.position);
    scratch.shortlist.pick(shots, &scratch.starts, may_stop);
    for at in scratch.shortlist.places() {
        let (shot, from) = (&mut shots[at], scratch.starts[at]);
        let definition = world.definitions.projectiles.get(shot.definition);
        let is_stopped = definition.is_some_and(|it| it.mask.contains(&Obstacle::Tiles));
        let travel = shot.position - from;
        if is_stopped
            && shot.bounced != STUCK
            && let Some((contact, struck)) = obstacles.ray(from, travel)
        {
            shot.position = from + contact.time.of(travel);
            scratch.stops.push(Stop { shot: at, normal: contact.normal, struck });
        }
    }
}

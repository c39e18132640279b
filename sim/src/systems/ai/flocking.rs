//! Separation, cohesion and alignment among enemies of one definition.

use super::Mind;
use crate::definitions::Flocking;
use crate::systems::World;
use crate::{Fx, Name, Vec2};

/// The most neighbours that count from each cell, so that a dense flock costs no more than a loose one.
const FROM_EACH_CELL: usize = 4;

/// A member of a flock, as it was at the start of the tick.
#[derive(Clone, Copy)]
pub(super) struct Boid {
    /// Its definition, and its row and column in a grid of cells as large as its radius.
    cell: (Name, i32, i32),
    at: usize,
    position: Vec2,
    velocity: Vec2,
}

pub(super) fn enlist(world: &mut World<'_>, mind: Mind<'_>) {
    let (enemy, at) = (&world.state.enemies[mind.at], mind.at);
    let Some(flocking) = &mind.definition.flocking else { return };
    let along = |part: Fx| part.to_bits().div_euclid(flocking.radius.to_bits().max(1));
    let (position, velocity) = (enemy.position, enemy.velocity);
    let cell = (enemy.definition, along(position.y), along(position.x));
    world.scratch.notes.flock.push(Boid { cell, at, position, velocity });
}

pub(super) fn steer(world: &mut World<'_>) {
    let flock = &mut world.scratch.notes.flock;
    flock.sort_unstable_by_key(|boid| (boid.cell, boid.at));
    for boids in flock.chunk_by(|a, b| a.cell == b.cell) {
        let (name, y, x) = boids[0].cell;
        let definition = world.definitions.enemies.get(name);
        let Some(flocking) = definition.and_then(|it| it.flocking.as_ref()) else { continue };
        let cells: [&[Boid]; 9] = std::array::from_fn(|near| {
            let cell = (name, y + near as i32 / 3 - 1, x + near as i32 % 3 - 1);
            let rest = &flock[flock.partition_point(|boid| boid.cell < cell)..];
            &rest[..rest.partition_point(|boid| boid.cell == cell)]
        });
        for (rank, boid) in boids.iter().enumerate() {
            // Each starts at its own place in a crowded cell, so that none goes unnoticed by all.
            let neighbours = cells.iter().flat_map(|cell| {
                let (before, after) = cell.split_at(rank.checked_rem(cell.len()).unwrap_or(0));
                after.iter().chain(before).filter(|it| it.at != boid.at).take(FROM_EACH_CELL)
            });
            let (pull, intent) =
                (pull(boid, neighbours, flocking), &mut world.state.enemies[boid.at].intent);
            intent.movement =
                (intent.movement + pull).capped(intent.movement.length().max(Fx::ONE));
        }
    }
}

fn pull<'a>(boid: &Boid, neighbours: impl Iterator<Item = &'a Boid>, flocking: &Flocking) -> Vec2 {
    let (mut apart, mut middle, mut heading) = (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
    let (mut count, radius) = (0, flocking.radius);
    neighbours.for_each(|other| {
        let mut gap = other.position - boid.position;
        if gap == Vec2::ZERO {
            gap.y = if other.at < boid.at { -Fx::ONE } else { Fx::ONE };
        }
        if gap.is_within(radius) {
            // Within 12% of the length, with no square root.
            let (across, down) = (gap.x.abs(), gap.y.abs());
            let distance = across.max(down) + across.min(down).half();
            apart -= gap * ((radius - distance).max(Fx::ZERO) / distance);
            (middle, heading, count) = (middle + gap, heading + other.velocity, count + 1);
        }
    });
    if count == 0 {
        return Vec2::ZERO;
    }
    let in_radii = |sum: Vec2| Vec2::new(sum.x / radius, sum.y / radius);
    in_radii(apart) * flocking.separation
        + in_radii(middle / count) * flocking.cohesion
        + heading.with_length(flocking.alignment)
}

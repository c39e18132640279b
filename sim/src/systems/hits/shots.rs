//! What projectiles hit, and how they end.

use super::targets::{self, ENEMIES, PLAYERS, SHOTS, Side, Target, Targets};
use crate::definitions::{self, Explosion, FollowUp, Response};
use crate::physics::{Grid, Struck};
use crate::state::{EffectKind, Projectile};
use crate::systems::World;
use crate::systems::collision::Stop;
use crate::systems::damage::{Hit, Source};
use crate::systems::movement::STUCK;
use crate::systems::weapons::{Launch, fanned};
use crate::systems::world::priority;
use crate::{Cause, Event, EventKind, Fx, Name, Rect, Vec2};

/// A projectile that has ended, and is yet to explode and to leave what it leaves.
#[derive(Clone, Copy)]
pub(in crate::systems) struct Ending {
    shot: Projectile,
    cause: Cause,
}

pub(super) fn run(world: &mut World<'_>, targets: &mut Targets) {
    let mut shortlist = std::mem::take(&mut world.scratch.shortlist);
    let (all, clock, is_crowded) = (world.definitions, world.clock, targets.grid.quick_test());
    // For the last definition: its lifetime, the longest move that keeps it to one cell, and how
    // many moves there are from that one way to that the other.
    let (mut name, mut lifetime, mut short, mut span) = (Name::NONE, 0, 0, 1);
    let needs_look = move |shot: &Projectile, from: Vec2| {
        if shot.definition != name
            && let Some(it) = all.projectiles.get(shot.definition)
        {
            (name, lifetime) = (shot.definition, clock.ticks(it.lifetime));
            short = (Grid::MARGIN - it.size.x.max(it.size.y).half()).wide();
            span = (2 * short + 1).max(0) as u64;
        }
        let is_long = |to: Fx, from: Fx| (to.wide() - from.wide() + short) as u64 >= span;
        is_long(shot.position.x, from.x)
            | is_long(shot.position.y, from.y)
            | is_crowded(from)
            | (u32::from(shot.age) >= lifetime)
    };
    shortlist.pick(&world.state.projectiles, &world.scratch.starts, needs_look);
    let mut stops = 0;
    for at in shortlist.places() {
        let shot = &world.state.projectiles[at];
        let Some(definition) = all.projectiles.get(shot.definition) else { continue };
        let is_old = u32::from(shot.age) >= clock.ticks(definition.lifetime);
        hit_targets(world, targets, at, definition);
        if is_old {
            meet_walls(world, &mut stops, at);
            end(world, at, Cause::Timer);
        }
    }
    meet_walls(world, &mut stops, usize::MAX);
    world.scratch.shortlist = shortlist;
    // A blast may end others, which join the list.
    let mut done = 0;
    while let Some(&ending) = world.scratch.endings.get(done) {
        finish(world, targets, ending);
        done += 1;
    }
    world.scratch.endings.clear();
}

#[inline]
fn hit_targets(
    world: &mut World<'_>,
    targets: &mut Targets,
    at: usize,
    definition: &definitions::Projectile,
) {
    let (shot, from) = (&world.state.projectiles[at], world.scratch.starts[at]);
    let (travel, half) = (shot.position - from, definition.size.half());
    let path = Rect { min: from, max: from }
        .union(Rect { min: shot.position, max: shot.position })
        .grown(half);
    if !targets.grid.may_overlap(from, path) || shot.is_gone() {
        return;
    }
    let (shot, mask) =
        (*shot, definition.mask.iter().fold(0, |mask, it| mask | targets::layer(*it)));
    targets.sweep(Side { owner: shot.owner, faction: shot.faction, mask }, from, half, travel);
    let source = Source::Shot { projectile: shot.definition, weapon: shot.source };
    let hit = Hit::new(shot.id, shot.damage.into(), source, Cause::Entity(shot.id))
        .by(shot.owner, shot.velocity);
    // One that has pierced is still inside what it hit.
    for meeting in targets.met.iter().filter(|it| !(it.was_inside && shot.pierced > 0)) {
        if !deliver(world, &meeting.target, hit) {
            continue;
        }
        let shot = &mut world.state.projectiles[at];
        if shot.pierced >= definition.pierce || meeting.target.multiplier == Fx::ZERO {
            shot.position = from + meeting.time.of(travel);
            return end(world, at, Cause::Entity(meeting.target.id));
        }
        shot.pierced += 1;
    }
}

/// Lands a hit on an actor or on a projectile. Returns false if the target is no longer there.
pub(super) fn deliver(world: &mut World<'_>, target: &Target, hit: Hit) -> bool {
    if target.layer != SHOTS {
        let (damage, is_shielded) =
            (target.multiplier.of(hit.damage), target.multiplier == Fx::ZERO);
        world.queue(Hit { target: target.id, damage, is_shielded, ..hit });
        return true;
    }
    let shots = &mut world.state.projectiles;
    let Some(at) = shots.index_of(target.id.0).filter(|at| !shots[*at].is_gone()) else {
        return false;
    };
    shots[at].health = (i32::from(shots[at].health) - hit.damage).max(0) as i16;
    if shots[at].health == 0 {
        end(world, at, hit.cause);
    }
    true
}

/// Acts on the stops that are yet to be `done`, up to that of the projectile at `last`.
fn meet_walls(world: &mut World<'_>, done: &mut usize, last: usize) {
    while let Some(&stop) = world.scratch.stops.get(*done).filter(|stop| stop.shot <= last) {
        meet_wall(world, stop);
        *done += 1;
    }
}

fn meet_wall(world: &mut World<'_>, stop: Stop) {
    let shot = &mut world.state.projectiles[stop.shot];
    let Some(definition) =
        world.definitions.projectiles.get(shot.definition).filter(|_| !shot.is_gone())
    else {
        return;
    };
    let (id, damage) = (shot.id, shot.damage);
    let cause = if let Struck::Solid(id) = stop.struck { Cause::Entity(id) } else { Cause::Tile };
    let normal = Vec2::from_ints(stop.normal.0.into(), stop.normal.1.into());
    match definition.response {
        Response::Stick => (shot.velocity, shot.bounced) = (Vec2::ZERO, STUCK),
        Response::Bounce if shot.bounced < definition.bounces && normal != Vec2::ZERO => {
            let axes = i32::from(stop.normal.0.abs() + stop.normal.1.abs());
            let into = (shot.velocity.x * normal.x + shot.velocity.y * normal.y) / axes;
            shot.velocity -= normal * (into.min(Fx::ZERO) * (Fx::ONE + definition.bounciness));
            // Clear of the surface, so that rounding can't leave it inside a slope.
            shot.position += normal * Fx::from_bits(2);
            shot.bounced += 1;
        }
        _ => end(world, stop.shot, cause),
    }
    if let Struck::Tile(x, y) = stop.struck {
        world.damage_tile(x, y, damage.into(), Cause::Entity(id));
    }
}

fn end(world: &mut World<'_>, at: usize, cause: Cause) {
    let shot = &mut world.state.projectiles[at];
    if !shot.is_gone() {
        world.scratch.endings.push(Ending { shot: *shot, cause });
        shot.age = Projectile::GONE;
    }
}

fn finish(world: &mut World<'_>, targets: &mut Targets, Ending { shot, cause }: Ending) {
    let Projectile { id, definition: name, position, .. } = shot;
    let Some(definition) = world.definitions.projectiles.get(name) else { return };
    world.out.event(Event::new(EventKind::Impact, name, cause).on(id, position));
    if cause != Cause::Timer {
        world.out.effect(EffectKind::Impact, id, name, position, shot.velocity);
        world.out.cue(&definition.sound, id, position, priority::ROUTINE);
    }
    if let Some(explosion) = &definition.explosion {
        explode(world, targets, &shot, explosion);
    }
    definition.spawns.iter().for_each(|follow_up| leave(world, &shot, follow_up));
    world.report_despawn(id, name, position, cause);
}

fn explode(world: &mut World<'_>, targets: &mut Targets, shot: &Projectile, explosion: &Explosion) {
    let Projectile { id, definition: name, position: middle, owner, faction, .. } = *shot;
    let (radius, cause) = (explosion.radius, Cause::Entity(id));
    let reach = Vec2::new(radius, radius);
    world.out.event(Event::new(EventKind::Explosion, name, cause).on(id, middle));
    world.out.effect(EffectKind::Explosion, id, name, middle, reach);
    world.out.cue(&explosion.sound, id, middle, priority::HIT);
    let (area, is_caught) =
        (Rect::around(middle, reach * 2), |it: Rect| it.overlaps_circle(middle, radius));
    targets.within(
        Side { owner, faction, mask: PLAYERS | ENEMIES | SHOTS },
        area,
        middle,
        is_caught,
    );
    let hit = Hit::new(
        id,
        explosion.hit.damage,
        Source::Blast { projectile: name, weapon: shot.source },
        cause,
    );
    for meeting in &targets.met {
        deliver(world, &meeting.target, hit.by(owner, meeting.target.bounds().center() - middle));
    }
    world.damage_tiles(area, explosion.hit.damage, cause, is_caught);
}

fn leave(world: &mut World<'_>, shot: &Projectile, follow_up: &FollowUp) {
    let Projectile { owner, faction, position: from, velocity, .. } = *shot;
    let (cause, facing) = (Cause::Entity(shot.id), if velocity.x < Fx::ZERO { -1 } else { 1 });
    for turn in fanned(follow_up.count, follow_up.fan) {
        let (name, angle) = (follow_up.projectile.name(), velocity.angle() + turn);
        let is_made = world
            .launch(Launch { name, owner, source: Name::NONE, faction, from, angle, cause })
            .is_some()
            || world.spawn_enemy(follow_up.enemy.name(), from, facing, cause).is_some()
            || world.spawn_pickup(follow_up.pickup.name(), from, cause).is_some();
        if !is_made {
            break;
        }
    }
}

//! The `collision` phase: each move is made again, with tiles, platforms and the edges of the view
//! in its way.

mod fence;
mod shots;

pub(super) use shots::Stop;

use super::World;
use super::damage::{Hit, Source};
use super::world::priority;
use crate::definitions::{ActorSounds, Locomotion, Material, Movement};
use crate::math::Clock;
use crate::physics::{Body, Obstacles, Solid};
use crate::state::{Actor, EffectKind};
use crate::{Cause, EntityId, EventKind, Fx, TickResult, Vec2};
use fence::Fence;

/// What resolving a move needs of the world.
struct Resolver<'a> {
    clock: Clock,
    obstacles: Obstacles<'a>,
    out: &'a mut TickResult,
    hits: &'a mut Vec<Hit>,
}

pub(super) fn run(world: &mut World<'_>) {
    let has_company = move_enemies(world);
    let platforms = world.scratch.solids.len();
    if has_company {
        attach_parts(world);
        add_solid_enemies(world);
    }
    move_players(world);
    world.scratch.solids.truncate(platforms);
    shots::run(world);
}

/// Returns whether any enemy is a part, or is solid.
fn move_enemies(world: &mut World<'_>) -> bool {
    let (all, clock, scratch) = (world.definitions, world.clock, &mut *world.scratch);
    let obstacles = Obstacles::new(world.terrain, &scratch.solids);
    let mut resolver = Resolver { clock, obstacles, out: world.out, hits: &mut scratch.hits };
    let (bottom, mut has_company) = (world.terrain.bounds().max.y, false);
    for enemy in world.state.enemies.iter_mut().filter(|enemy| enemy.is_active()) {
        let Some(definition) = all.enemies.get(enemy.definition) else { continue };
        has_company |= definition.solid | enemy.parent.is_some();
        if enemy.parent.is_none() && definition.meets_walls() {
            let falls = enemy.locomotion(all, &definition.movement) == Locomotion::Walk
                && !(enemy.intent.coast && definition.motion.is_some());
            resolver.resolve(enemy, &definition.movement, &definition.sounds, falls, None);
            if falls && enemy.bounds().min.y > bottom {
                resolver.hits.push(Hit::new(enemy.id, 0, Source::Doom, Cause::Pit));
            }
        }
    }
    has_company
}

/// A parent comes before its parts, so parts of parts follow in the same pass.
fn attach_parts(world: &mut World<'_>) {
    for at in 0..world.state.enemies.len() {
        let part = &world.state.enemies[at];
        let parent =
            part.parent.is_some().then(|| world.state.enemies.get(part.parent.0)).flatten();
        let Some(parent) = parent else { continue };
        let definition = world.definitions.enemies.get(parent.definition);
        let Some(place) = definition.and_then(|it| it.parts.get(usize::from(part.place))) else {
            continue;
        };
        let (position, velocity) =
            (parent.position + place.offset.facing(parent.facing), parent.velocity);
        let part = &mut world.state.enemies[at].actor;
        (part.moved, part.position, part.velocity) = (position - part.position, position, velocity);
    }
}

fn add_solid_enemies(world: &mut World<'_>) {
    let solid = world.state.enemies.iter().filter(|enemy| {
        enemy.is_active()
            && world.definitions.enemies.get(enemy.definition).is_some_and(|it| it.solid)
    });
    world.scratch.solids.extend(solid.map(|enemy| Solid {
        id: enemy.id,
        bounds: enemy.bounds(),
        moved: enemy.moved,
        one_way: false,
        crushes: false,
    }));
}

fn move_players(world: &mut World<'_>) {
    let fences = [false, true].map(|falls| Fence::around_players(world, falls));
    let (all, clock, scratch) = (world.definitions, world.clock, &mut *world.scratch);
    let obstacles = Obstacles::new(world.terrain, &scratch.solids);
    let mut resolver = Resolver { clock, obstacles, out: world.out, hits: &mut scratch.hits };
    for player in world.state.players.iter_mut().filter(|player| player.is_alive()) {
        let Some(hero) = all.heroes.get(player.definition) else { continue };
        let falls = player.locomotion(all, &hero.movement) == Locomotion::Walk;
        let fence = &fences[usize::from(falls)];
        resolver.resolve(player, &hero.movement, &hero.sounds, falls, Some(fence));
        if falls && player.bounds().min.y > fence.pit {
            resolver.hits.push(Hit::new(player.id, 0, Source::Doom, Cause::Pit));
        } else if !falls || is_on_firm_ground(player, obstacles) {
            player.safe = player.position;
        }
    }
}

/// Whether both its feet are on tiles, with nothing harmful at hand.
fn is_on_firm_ground(actor: &Actor, obstacles: Obstacles<'_>) -> bool {
    let (terrain, bounds) = (obstacles.terrain, actor.bounds());
    let is_floor = |x: Fx| terrain.material_at(Vec2::new(x, bounds.max.y)) >= Material::Ladder;
    let near = bounds.grown(Vec2::new(actor.size.x, Fx::ZERO));
    actor.grounded
        && actor.footing.support.is_none()
        && is_floor(bounds.min.x)
        && is_floor(bounds.max.x - Fx::EPSILON)
        && !terrain.overlaps(near, Material::Hazard)
}

impl Resolver<'_> {
    #[inline(always)]
    fn resolve(
        &mut self,
        actor: &mut Actor,
        movement: &Movement,
        sounds: &ActorSounds,
        falls: bool,
        fence: Option<&Fence>,
    ) {
        let (footing, start) = (actor.footing, actor.bounds().moved(-actor.moved));
        let mut obstacles = self.obstacles.without(footing.dropping);
        (obstacles.one_ways, obstacles.ladder_tops) = (falls, falls && !footing.climbing);
        let mut body = Body {
            area: start,
            grounded: actor.grounded && falls,
            support: footing.support,
            lean: actor.facing,
            corner_correction: if footing.jumping { movement.corner_correction } else { Fx::ZERO },
            ..Body::default()
        };
        if movement.ghost {
            body = Body { area: actor.bounds(), ..Body::default() };
        } else {
            body.travel(obstacles, actor.moved);
        }
        if let Some(fence) = fence {
            fence.keep(&mut body, start, (!movement.ghost).then_some(obstacles));
        }
        let moved = body.area.min - start.min;
        actor.position += moved - actor.moved;
        actor.moved = moved;
        self.take_stock(actor, &body, sounds, falls);
        if self.obstacles.terrain.has(Material::Water) || footing.wet {
            self.feel_water(actor, sounds);
        }
    }

    /// What a body met becomes the actor's footing, and stops its velocity.
    #[inline]
    fn take_stock(&mut self, actor: &mut Actor, body: &Body, sounds: &ActorSounds, falls: bool) {
        let grounded = body.grounded && falls;
        if grounded != actor.grounded {
            self.change_ground(actor, body, sounds, grounded);
        }
        if i32::from(body.wall) == actor.velocity.x.sign() {
            actor.velocity.x = Fx::ZERO;
        }
        if body.stopped != 0 && i32::from(body.stopped) == actor.velocity.y.sign() {
            (actor.velocity.y, actor.footing.hold_ticks) = (Fx::ZERO, 0);
        }
        if grounded || actor.velocity.y < Fx::ZERO {
            actor.footing.dropping = EntityId::NONE;
        }
        (actor.grounded, actor.footing.wall) = (grounded, body.wall);
        actor.footing.support = if grounded { body.support } else { EntityId::NONE };
        if body.crushed {
            self.hits.push(Hit::new(actor.id, 0, Source::Doom, Cause::Crush));
        }
    }

    /// A platform's speed is added on leaving it and taken off on landing, so hops don't pile it up.
    fn change_ground(&mut self, actor: &mut Actor, body: &Body, sounds: &ActorSounds, lands: bool) {
        let carrier =
            self.obstacles.solid(if lands { body.support } else { actor.footing.support });
        let carried = self.clock.velocity(carrier.map_or(Vec2::ZERO, |it| it.moved)).x;
        if !lands {
            actor.velocity.x += carried;
            return;
        }
        if carried.sign() == actor.velocity.x.sign() {
            actor.velocity.x = actor.velocity.x.approach(Fx::ZERO, carried.abs());
        }
        self.out.event(actor.event(EventKind::Land, Cause::Entity(actor.id)));
        actor.show_at_feet(EffectKind::Land, self.out);
        self.out.cue(&sounds.land, actor.id, actor.position, priority::ROUTINE);
    }

    fn feel_water(&mut self, actor: &mut Actor, sounds: &ActorSounds) {
        let (terrain, position) = (self.obstacles.terrain, actor.position);
        let is_water = |x: Fx| terrain.material_at(Vec2::new(x, position.y)) == Material::Water;
        let wet = is_water(position.x) || is_water(position.x - Fx::EPSILON);
        if wet && !actor.footing.wet {
            actor.show(EffectKind::Splash, actor.velocity, self.out);
            self.out.cue(&sounds.splash, actor.id, position, priority::ROUTINE);
        }
        actor.footing.wet = wet;
    }
}

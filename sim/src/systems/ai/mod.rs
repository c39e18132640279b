//! The `ai` phase: squads, behaviours, flocking and scripts decide what each enemy intends.

mod flocking;
mod motion;
mod prey;
mod routes;
mod sensors;
mod squads;
mod states;
mod steering;

pub(super) use prey::Prey;

use super::World;
use crate::definitions::{self, Manoeuvre};
use crate::script::Runtime;
use crate::state::Intent;
use crate::{Cause, EntityId, Fx, Vec2};
use states::Conduct;

/// What is worked out once in a tick, for all who need it.
#[derive(Default)]
pub(super) struct Notes {
    pub prey: Prey,
    flock: Vec<flocking::Boid>,
    searches: usize,
}

/// The enemy whose turn it is.
#[derive(Clone, Copy)]
struct Mind<'a> {
    at: usize,
    definition: &'a definitions::Enemy,
    /// Where its target is.
    target: Option<Vec2>,
}

pub(super) fn run(world: &mut World<'_>, runtime: &mut Runtime) {
    world.scratch.notes.prey.forget();
    world.scratch.notes.searches = 0;
    world.scratch.notes.flock.clear();
    squads::lead(world);
    for at in 0..world.state.enemies.len() {
        if world.state.enemies[at].is_active() {
            think(world, at);
        }
    }
    flocking::steer(world);
    runtime.update(world);
}

#[inline]
fn think(world: &mut World<'_>, at: usize) {
    let (all, enemy) = (world.definitions, &mut world.state.enemies[at]);
    let Some(definition) = all.enemies.get(enemy.definition) else { return };
    enemy.intent = Intent { jump_held: true, ..Intent::default() };
    if !enemy.can_act(all) {
        return;
    }
    enemy.age = enemy.age.saturating_add(1);
    if enemy.age == 1 {
        enemy.announce_phase(definition, Cause::Entity(enemy.id), world.out);
    }
    let behaviour = all.behaviour_of(definition, enemy.phase);
    let sight = behaviour.map_or(Fx::ZERO, |behaviour| behaviour.sight);
    let mind = Mind { at, definition, target: choose_target(world, at, sight) };
    let conduct = behaviour.map(|it| states::update(world, mind, it)).unwrap_or_default();
    let obeys = world.state.enemies[at].squad.is_some() && !conduct.independent;
    if !(obeys && squads::obey(world, mind)) {
        go_own_way(world, mind, &conduct);
    }
    if definition.flocking.is_some() {
        flocking::enlist(world, mind);
    }
    let enemy = &mut world.state.enemies[at];
    if conduct.fire {
        (enemy.intent.fire, enemy.intent.fire_held) = (true, true);
    }
    if let Some(target) = mind.target.filter(|_| enemy.intent.fire || conduct.face_target) {
        if conduct.face_target {
            let toward = target.x - enemy.position.x;
            enemy.face(toward);
        }
        enemy.intent.aim = Some((target - enemy.first_muzzle(all)).angle());
    }
}

#[inline]
fn choose_target(world: &mut World<'_>, at: usize, sight: Fx) -> Option<Vec2> {
    let enemy = &world.state.enemies[at];
    let squad = enemy.squad.is_some().then(|| world.state.squads.get(enemy.squad.0)).flatten();
    let shared = squad.and_then(|squad| world.state.actor(squad.target));
    let target = match shared {
        Some(actor) => Some((actor.id, actor.position)),
        None if sight > Fx::ZERO => world.nearest_prey(enemy.faction, enemy.position, sight),
        None => None,
    };
    world.state.enemies[at].target = target.map_or(EntityId::NONE, |(id, _)| id);
    target.map(|(_, position)| position)
}

#[inline]
fn go_own_way(world: &mut World<'_>, mind: Mind<'_>, conduct: &Conduct) {
    let enemy = &mut world.state.enemies[mind.at];
    match (&mind.definition.motion, conduct.action) {
        (Some(motion), _) => motion::follow(enemy, motion, world.clock, &world.state.camera),
        (None, None | Some(Manoeuvre::Path)) if enemy.route.is_some() => {
            routes::follow(world, mind, conduct.speed);
        }
        (None, Some(action)) => steering::perform(world, mind, action, conduct),
        (None, None) => {
            enemy.intent.coast = conduct.is_scripted || mind.definition.script.is_some()
        }
    }
}

impl crate::state::Actor {
    /// Turns to the side that `toward` is on, if it is on one.
    #[inline]
    pub(in crate::systems) fn face(&mut self, toward: Fx) {
        if toward != Fx::ZERO {
            self.facing = toward.sign() as i8;
        }
    }
}

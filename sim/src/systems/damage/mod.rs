//! The `damage` phase: hits take health, and what follows from that.

mod death;
mod hit;
mod phases;

pub(super) use hit::{Hit, Source};

use super::World;
use crate::script::Runtime;
use crate::state::limits;
use crate::{Cause, EntityId, Event, EventKind, Name, Rect, Vec2};

pub(super) fn run(world: &mut World<'_>, runtime: &mut Runtime) {
    death::find_unnoticed(world);
    settle(world, runtime, true);
    phases::advance(world);
    reach_respawn_points(world);
}

/// Applies the waiting hits, and then those that deaths and scripts add. Only the `first` call in
/// a tick tells scripts of projectiles and pickups that have ended.
pub(super) fn settle(world: &mut World<'_>, runtime: &mut Runtime, first: bool) {
    for round in 0..limits::CHAIN_REACTIONS {
        let waiting = world.scratch.hits.len();
        if waiting == 0 && !(first && round == 0) {
            return;
        }
        (0..waiting).for_each(|at| hit::apply(world, world.scratch.hits[at]));
        world.scratch.hits.drain(..waiting);
        runtime.react(world, first && round == 0);
    }
    if let Some(hit) = world.scratch.hits.drain(..).next() {
        world.out.limit("chain reactions in one tick", Name::NONE, hit.cause);
    }
}

impl World<'_> {
    pub(super) fn queue(&mut self, hit: Hit) {
        if self.scratch.hits.len() < limits::HITS_IN_A_TICK {
            self.scratch.hits.push(hit);
        } else {
            self.out.limit("hits in one tick", Name::NONE, hit.cause);
        }
    }

    /// Deals plain damage, in the `damage` phase.
    pub(crate) fn hurt(&mut self, target: EntityId, amount: i32, cause: Cause) {
        let dealer = if let Cause::Script { entity, .. } = cause { entity } else { EntityId::NONE };
        let dealer = self.state.projectiles.get(dealer.0).map_or(dealer, |shot| shot.owner);
        self.queue(Hit::new(target, amount, Source::Plain, cause).by(dealer, Vec2::ZERO));
    }

    pub(super) fn heal(&mut self, id: EntityId, amount: i32, cause: Cause) {
        let Some((traits, actor)) = self.traits(id).zip(self.state.actor_mut(id)) else { return };
        let gained = amount.min(traits.health.saturating_sub(actor.health));
        if gained > 0 {
            actor.health += gained;
            self.out.event(actor.event(EventKind::Heal, cause).amount(gained));
        }
    }

    /// Adds to the score of the player at a place in the list.
    pub(super) fn award(&mut self, at: usize, score: i32, cause: Cause) {
        if let Some(player) = self.state.players[..].get_mut(at).filter(|_| score != 0) {
            player.score = player.score.saturating_add(score);
            self.out.event(player.event(EventKind::Score, cause).amount(score));
        }
    }

    pub(super) fn hit_stop(&mut self, seconds: crate::Fx) {
        let ticks = &mut self.state.level.hit_stop_ticks;
        *ticks = self.clock.ticks(seconds).max(*ticks);
    }
}

/// The present point stays so for as long as a player is at it.
fn reach_respawn_points(world: &mut World<'_>) {
    let (level, players) = (&mut world.state.level, &world.state.players);
    let reached = world.level.respawns.iter().filter_map(|point| {
        let area = Rect::around(point.at, point.size);
        Some((point, players.iter().find(|it| it.is_alive() && it.has_met(area, Vec2::ZERO))?))
    });
    let Some((point, player)) =
        reached.max_by_key(|(point, _)| point.id.name() == level.respawn_point)
    else {
        return;
    };
    if point.id.name() != level.respawn_point {
        (level.respawn_point, level.respawn_at) = (point.id.name(), point.at);
        let event = Event::new(EventKind::RespawnPoint, point.id.name(), Cause::Entity(player.id));
        world.out.event(event.on(player.id, point.at));
    }
}

//! Squads: the anchor and the shared target, orders, and who leads.

use std::ops::Range;

use super::Mind;
use crate::definitions::{Order, Role};
use crate::state::{Enemy, Squad};
use crate::systems::World;
use crate::systems::timers::expires;
use crate::{Cause, EntityId, Event, EventKind, Fx, Name, Vec2};

/// How far a squad sees when its leader has no behaviour to say.
const SIGHT: Fx = Fx::from_int(400);
/// A follower's speed toward its slot, in px/s for each pixel that it is off.
const EAGERNESS: i32 = 6;

impl World<'_> {
    /// The stretch of the list of enemies that holds a squad's members, and their parts.
    pub(in crate::systems) fn ranks(&self, squad: EntityId) -> Range<usize> {
        let enemies = &self.state.enemies;
        let first = enemies.partition_point(|enemy| enemy.id < squad);
        let is_with = |enemy: &&Enemy| enemy.squad == squad || enemy.parent.is_some();
        first..first + enemies[first..].iter().take_while(is_with).count()
    }

    fn members(&self, squad: EntityId) -> impl Iterator<Item = &Enemy> {
        let ranks = self.state.enemies[self.ranks(squad)].iter();
        ranks.filter(move |enemy| enemy.squad == squad && !enemy.gone && enemy.is_alive())
    }

    pub(in crate::systems) fn give_order(&mut self, at: usize, order: Order, cause: Cause) {
        let squad = &mut self.state.squads[at];
        let Some(definition) = self.definitions.squads.get(squad.definition) else { return };
        let name = Name::of(order.name());
        (squad.order, squad.next_signal) = (order, name);
        squad.order_ticks = self.clock.ticks(definition.rejoin);
        let event = Event::new(EventKind::Order, name, cause).on(squad.id, squad.position);
        self.out.event(event.text(order.name()));
    }

    /// If an enemy that has just gone led a squad, the first who may lead takes its place and path.
    pub(in crate::systems) fn succeed(&mut self, gone: usize) {
        let Enemy { squad, actor: crate::state::Actor { id, health, .. }, .. } =
            self.state.enemies[gone];
        let Some(at) = self.state.squads.index_of(squad.0) else { return };
        if self.state.squads[at].leader != id {
            return;
        }
        let may_lead = |enemy: &&Enemy| {
            let definition = self.definitions.enemies.get(enemy.definition);
            definition.is_some_and(|it| it.squad_roles.contains(&Role::Leader))
        };
        let heir = self.members(squad).find(may_lead).map_or(EntityId::NONE, |enemy| enemy.id);
        let route = self.state.enemies[gone].route.take();
        if let Some(heir) = self.state.enemies.get_mut(heir.0) {
            heir.route = route;
            heir.route.iter_mut().for_each(|route| route.planned = false);
        }
        self.state.squads[at].leader = heir;
        let definition = self.definitions.squads.get(self.state.squads[at].definition);
        if let Some(definition) = definition.filter(|_| health <= 0) {
            self.give_order(at, definition.leaderless, Cause::Entity(id));
        }
    }
}

pub(super) fn lead(world: &mut World<'_>) {
    let mut at = 0;
    while let Some(&Squad { id, definition, position, .. }) = world.state.squads[..].get(at) {
        if world.members(id).next().is_none() {
            world.state.squads.0.remove(at);
            world.report_despawn(id, definition, position, Cause::Entity(id));
            continue;
        }
        update(world, at);
        at += 1;
    }
}

fn update(world: &mut World<'_>, at: usize) {
    let (all, squad) = (world.definitions, &world.state.squads[at]);
    let Some(definition) = all.squads.get(squad.definition) else { return };
    let leader = world.state.enemies.get(squad.leader.0);
    let Some(head) = leader.or(world.members(squad.id).next()).filter(|it| it.awake) else {
        return;
    };
    let slot = definition.members.get(usize::from(head.place)).map_or(Vec2::ZERO, |it| it.slot);
    let (facing, anchor) = (head.facing, head.position - slot.facing(head.facing));
    let behaviour =
        all.enemies.get(head.definition).and_then(|it| all.behaviour_of(it, head.phase));
    let target = world.nearest_prey(head.faction, anchor, behaviour.map_or(SIGHT, |it| it.sight));
    let squad = &mut world.state.squads[at];
    (squad.position, squad.facing) = (anchor, facing);
    squad.target = target.map_or(EntityId::NONE, |(id, _)| id);
    squad.signal = std::mem::take(&mut squad.next_signal);
    let is_over = expires(&mut squad.order_ticks);
    if squad.order != Order::Regroup {
        if is_over {
            world.give_order(at, Order::Regroup, Cause::Timer);
        }
    } else if let Some((id, place)) = target
        && squad.order_ticks == 0
        && definition.break_range > Fx::ZERO
        && (place - anchor).is_within(definition.break_range)
    {
        world.give_order(at, definition.break_order, Cause::Entity(id));
    }
}

/// Moves a member as its squad's order says. Returns false if the order leaves it to itself.
pub(super) fn obey(world: &mut World<'_>, mind: Mind<'_>) -> bool {
    let enemy = &world.state.enemies[mind.at];
    let Some(squad) = world.state.squads.get(enemy.squad.0) else { return false };
    let Some(definition) = world.definitions.squads.get(squad.definition) else { return false };
    let top = mind.definition.movement.speed.max(Fx::ONE);
    let as_movement = |velocity: Vec2| Vec2::new(velocity.x / top, velocity.y / top);
    let (order, facing) = (squad.order, squad.facing);
    let movement = match (order, mind.target.map(|target| target - enemy.position)) {
        (Order::Regroup, _) => {
            let leader = world.state.enemies.get(squad.leader.0).filter(|it| it.id != enemy.id);
            let member = definition.members.get(usize::from(enemy.place));
            let Some((leader, member)) = leader.zip(member) else { return false };
            let mut off = squad.position + member.slot.facing(facing) - enemy.position;
            off.y = if mind.walks() { Fx::ZERO } else { off.y };
            let pull = if off.is_within(definition.slack) { Vec2::ZERO } else { off * EAGERNESS };
            // Even behind a leader that is faster than it, it can catch up.
            let limit = (top * definition.hurry).max(leader.velocity.length() + top.half());
            as_movement((leader.velocity + pull).capped(limit))
        }
        (_, None) => return false,
        (Order::Attack, Some(way)) => mind.along(way),
        (Order::Retreat, Some(way)) => mind.away(enemy, way),
        (Order::Flank, Some(way)) => {
            let side =
                i32::from(enemy.heading) * if enemy.place.is_multiple_of(2) { -1 } else { 1 };
            let mut off = way + Vec2::new(definition.flank * side, Fx::ZERO);
            off.y = if mind.walks() { Fx::ZERO } else { off.y };
            as_movement((off * EAGERNESS).capped(top))
        }
    };
    let enemy = &mut world.state.enemies[mind.at];
    enemy.go(movement);
    if order == Order::Regroup && !mind.walks() {
        enemy.facing = facing;
    }
    if let (Order::Attack | Order::Flank, Some(target)) = (order, mind.target) {
        (enemy.intent.fire, enemy.intent.fire_held) = (true, true);
        let toward = target.x - enemy.position.x;
        enemy.face(toward);
    }
    true
}

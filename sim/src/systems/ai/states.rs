//! Running an enemy's hierarchical state machine.

use super::{Mind, sensors};
use crate::definitions::{Behaviour, BehaviourState, Manoeuvre};
use crate::systems::World;
use crate::{Cause, EventKind, Fx, Name};

/// What an enemy's present states add up to.
pub(super) struct Conduct {
    pub action: Option<Manoeuvre>,
    pub speed: Fx,
    pub distance: Option<Fx>,
    pub fire: bool,
    pub face_target: bool,
    pub independent: bool,
    pub is_scripted: bool,
    /// Ticks in the innermost state.
    pub time: u32,
}

impl Default for Conduct {
    fn default() -> Self {
        Self {
            action: None,
            speed: Fx::ONE,
            distance: None,
            fire: false,
            face_target: false,
            independent: false,
            is_scripted: false,
            time: 0,
        }
    }
}

/// The states that an enemy is in.
struct Chain<'a> {
    /// From the innermost.
    states: [Option<(Name, &'a BehaviourState)>; Behaviour::MAX_DEPTH],
    depth: usize,
}

impl<'a> Chain<'a> {
    #[inline(always)]
    fn of(behaviour: &'a Behaviour, leaf: Name) -> Self {
        let (mut chain, mut name) = (Self { states: [None; _], depth: 0 }, leaf);
        while name.is_some()
            && chain.depth < Behaviour::MAX_DEPTH
            && let Some(state) = behaviour.states.get(name)
        {
            chain.states[chain.depth] = Some((name, state));
            (chain.depth, name) = (chain.depth + 1, state.parent.name());
        }
        chain
    }

    /// From the outermost, each with its depth.
    #[inline(always)]
    fn inward(&self) -> impl Iterator<Item = (usize, (Name, &'a BehaviourState))> {
        self.states[..self.depth].iter().rev().map_while(|state| *state).enumerate()
    }

    fn depth_of(&self, state: Name) -> Option<usize> {
        self.inward().find(|(_, (name, _))| *name == state).map(|(depth, _)| depth)
    }
}

/// Takes at most one transition, and says how the enemy then behaves.
#[inline]
pub(super) fn update(world: &mut World<'_>, mind: Mind<'_>, behaviour: &Behaviour) -> Conduct {
    let mut chain = Chain::of(behaviour, world.state.enemies[mind.at].state);
    if let Some((to, cause)) = way_out(world, mind, behaviour, &chain) {
        chain = enter(world, mind, behaviour, &chain, to, cause);
    }
    let enemy = &mut world.state.enemies[mind.at];
    let (mut conduct, mut jump_every) = (Conduct::default(), None);
    for (depth, (_, state)) in chain.inward() {
        conduct.time = enemy.age.saturating_sub(enemy.entered[depth]);
        conduct.action = state.action.or(conduct.action);
        conduct.speed = state.speed.unwrap_or(conduct.speed);
        conduct.distance = state.distance.or(conduct.distance);
        conduct.fire = state.fire.unwrap_or(conduct.fire);
        conduct.face_target = state.face_target.unwrap_or(conduct.face_target);
        conduct.independent = state.independent.unwrap_or(conduct.independent);
        conduct.is_scripted |= state.script.is_some();
        jump_every = state.jump_every.map(|every| (every, conduct.time)).or(jump_every);
    }
    if let Some((every, time)) = jump_every {
        enemy.intent.jump |= time > 0 && time.is_multiple_of(world.clock.ticks(every).max(1));
    }
    conduct
}

#[inline]
fn way_out(
    world: &World<'_>,
    mind: Mind<'_>,
    behaviour: &Behaviour,
    chain: &Chain<'_>,
) -> Option<(Name, Cause)> {
    let enemy = &world.state.enemies[mind.at];
    if chain.depth == 0 {
        return Some((behaviour.initial.name(), Cause::Entity(enemy.id)));
    }
    for (depth, (_, state)) in chain.inward() {
        for transition in &state.transitions {
            // Otherwise a parent would start its child afresh in every tick.
            let is_there = || chain.depth_of(transition.to.name()).is_some_and(|to| to > depth);
            let time = enemy.age.saturating_sub(enemy.entered[depth]);
            if sensors::hold(world, mind, transition, time) && !is_there() {
                return Some((transition.to.name(), Cause::Sensors(transition.sensors())));
            }
        }
    }
    None
}

/// Enters `to` afresh, with those of its parents that the enemy is not yet in.
#[cold]
fn enter<'a>(
    world: &mut World<'_>,
    mind: Mind<'_>,
    behaviour: &'a Behaviour,
    from: &Chain<'_>,
    to: Name,
    cause: Cause,
) -> Chain<'a> {
    let leaf = behaviour.leaf(to);
    let (chain, enemy) = (Chain::of(behaviour, leaf), &mut world.state.enemies[mind.at]);
    enemy.state = leaf;
    world.out.event(enemy.event_about(EventKind::Behaviour, leaf, cause));
    let is_kept =
        |&(_, (name, _)): &(usize, (Name, _))| name != to && from.depth_of(name).is_some();
    for (depth, (_, state)) in chain.inward().skip_while(is_kept) {
        let enemy = &mut world.state.enemies[mind.at];
        enemy.entered[depth] = enemy.age;
        enemy.intent.jump |= state.jump;
        if state.turn {
            enemy.facing = enemy.facing.saturating_neg();
        }
        let (squad, sender) = (world.state.squads.index_of(enemy.squad.0), enemy.id);
        if let Some((squad, order)) = squad.zip(state.call) {
            world.give_order(squad, order, Cause::Entity(sender));
        }
        if state.signal.is_some() {
            world.send_signal(state.signal.name(), Cause::Entity(sender));
            if let Some(squad) = squad {
                world.state.squads[squad].next_signal = state.signal.name();
            }
        }
    }
    chain
}

//! The script system: which hooks are called, and when.

use std::cell::RefCell;
use std::sync::Mutex;

use super::call::{Call, Extra};
use super::machine::{Machine, Session};
use super::roster::{self, Post};
use super::{Hook, Message, Observer, fields};
use crate::systems::World;
use crate::{Cause, EntityId, Event, EventKind, Kind, Value};

/// A cache that is good for any state and any definitions, so a clone starts empty.
#[derive(Default)]
pub(crate) struct Runtime {
    /// Made when the first script runs.
    machine: Option<Box<Machine>>,
    posts: Vec<Post>,
    /// Never locked: the mutex only lets a simulation be shared between threads.
    observer: Option<Mutex<Observer>>,
}

impl Clone for Runtime {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Runtime {
    pub(super) fn observe(&mut self, observer: Option<Observer>) {
        self.observer = observer.map(Mutex::new);
    }

    /// The scripts' place in the `ai` phase.
    pub(crate) fn update(&mut self, world: &mut World<'_>) {
        if world.definitions.scripts.is_empty() {
            return world.state.scripts.begin_level();
        }
        roster::list(world, &mut self.posts);
        roster::retire(world.state, &self.posts);
        let messages = std::mem::take(&mut world.state.scripts.messages);
        self.in_session(world, |session, posts| {
            session.forget_all_but(posts);
            posts.iter().for_each(|post| take_turn(session, *post, &messages));
        });
    }

    /// Calls the hooks for this tick's hits, pickups and deaths, and for those that they lead to.
    /// It goes on from the events that it has heard. Endings are told only in the `first` call.
    pub(crate) fn react(&mut self, world: &mut World<'_>, first: bool) {
        let mut heard = std::mem::replace(&mut world.heard_by_scripts, world.out.events.len());
        let is_news = |event: &Event| !reactions(event).iter().all(Option::is_none);
        let has_ending = || {
            world.state.projectiles.iter().any(|it| it.is_gone())
                || world.state.pickups.iter().any(|it| it.gone)
        };
        if world.definitions.scripts.is_empty()
            || !(world.out.events[heard..].iter().any(is_news) || (first && has_ending()))
        {
            return;
        }
        roster::list(world, &mut self.posts);
        self.in_session(world, |session, posts| {
            answer_events(session, posts, &mut heard);
            for post in posts {
                if first && session.with_world(|world| has_ended(world, post.entity)) {
                    respond(session, *post, Hook::Death, &[]);
                }
            }
            answer_events(session, posts, &mut heard);
        });
        world.heard_by_scripts = world.out.events.len();
    }

    fn in_session(
        &mut self,
        world: &mut World<'_>,
        work: impl FnOnce(&mut Session<'_, '_, '_>, &[Post]),
    ) {
        if self.posts.is_empty() || world.out.fatal.is_some() {
            return;
        }
        let observer = self.observer.as_mut().and_then(|observer| observer.get_mut().ok());
        let machine = self.machine.take().map_or_else(|| Machine::new().map(Box::new), Ok);
        let outcome = machine.and_then(|machine| {
            let call = RefCell::new(Call::new(world, observer));
            self.machine.insert(machine).open(&call, |session| work(session, &self.posts))
        });
        if let Err(error) = outcome {
            world.out.fatal = Some(format!("Lua could not be started: {error}"));
        }
        if world.out.fatal.is_some() {
            self.machine = None;
        }
    }
}

fn take_turn(session: &mut Session<'_, '_, '_>, post: Post, messages: &[Message]) {
    let is_here = |session: &Session<'_, '_, '_>| {
        session.with_world(|world| !fields::is_gone(world.state, post.entity))
    };
    if !is_here(session) {
        return;
    }
    session.start(post);
    if !messages.is_empty() && session.defines(post, Hook::Event) {
        for message in
            messages.iter().filter(|message| message.to.is_none_or(|to| to == post.entity))
        {
            if is_here(session) {
                let name = Value::Text(message.name.clone());
                let extra = [
                    Extra::Plain(&name),
                    Extra::Plain(&message.value),
                    Extra::Entity(message.sender),
                ];
                session.call(post, Hook::Event, &extra);
            }
        }
    }
    let is_active = |session: &Session<'_, '_, '_>| {
        session.with_world(|world| fields::is_active(world.state, post.entity))
    };
    if is_active(session) {
        session.call(post, Hook::Update, &[]);
        if session.defines(post, Hook::Pattern) && is_active(session) {
            session.advance_pattern(post);
        }
        session.with_world(|world| {
            let instance = post.instance(&mut world.state.scripts);
            instance.age = instance.age.saturating_add(1);
        });
    }
}

/// Whose hook an event calls, and who the other party is.
fn reactions(event: &Event) -> [Option<(EntityId, Hook, Option<EntityId>)>; 2] {
    let other = match event.cause {
        Cause::Entity(entity) | Cause::Script { entity, .. } => Some(entity),
        _ => None,
    };
    let both = |hook| {
        [Some((event.entity, hook, other)), other.map(|other| (other, hook, Some(event.entity)))]
    };
    match event.kind {
        EventKind::Damage => both(Hook::Hit),
        EventKind::Pickup => both(Hook::Collect),
        EventKind::Death => [Some((event.entity, Hook::Death, None)), None],
        _ => [None, None],
    }
}

/// The budget of the phase bounds this, although a hook may add events.
fn answer_events(session: &mut Session<'_, '_, '_>, posts: &[Post], heard: &mut usize) {
    while let Some(event) = session.with_world(|world| world.out.events.get(*heard).cloned()) {
        *heard += 1;
        for (reaction, is_subject) in reactions(&event).into_iter().zip([true, false]) {
            let Some((entity, hook, other)) = reaction else { continue };
            let posts = roster::of(posts, entity);
            if posts.is_empty() || entity.is_none() {
                continue;
            }
            let is_shot =
                session.with_world(|world| world.state.projectiles.get(entity.0).is_some());
            let amount = Value::Int(event.amount.into());
            let extra: &[Extra<'_>] = match hook {
                Hook::Hit if is_subject || is_shot => {
                    &[Extra::Plain(&amount), Extra::Entity(other)]
                }
                Hook::Collect => &[Extra::Entity(other)],
                // A projectile's end is told by its state, whatever the reason.
                Hook::Death if !is_shot => &[],
                _ => continue,
            };
            posts.iter().for_each(|post| respond(session, *post, hook, extra));
        }
    }
}

fn respond(session: &mut Session<'_, '_, '_>, post: Post, hook: Hook, extra: &[Extra<'_>]) {
    if session.defines(post, hook) {
        // A projectile may hit in the tick in which it is fired, before its first turn.
        session.start(post);
        session.call(post, hook, extra);
    }
}

/// Whether a projectile or a pickup has come to its end in this tick.
fn has_ended(world: &World<'_>, entity: EntityId) -> bool {
    let state = &*world.state;
    matches!(state.locate(entity), Some((Kind::Projectile | Kind::Pickup, _)))
        && fields::is_gone(state, entity)
        && !state.scripts.entities.get(&entity.0).is_some_and(|scripted| scripted.destroyed)
}

//! The level's event graph: which rules fire, and when their steps come due.

use super::deeds;
use crate::definitions::When;
use crate::state::{Sequence, State, limits};
use crate::systems::World;
use crate::{Cause, Event, EventKind, Name};

/// An event, as rules know it.
#[derive(Clone, Copy)]
struct News {
    when: When,
    name: Name,
    /// The id of the marker or part that it happened to.
    marker: Name,
    cause: Cause,
}

fn news_of(event: &Event, state: &State) -> Option<News> {
    let (name, own) = (event.name, Cause::Entity(event.entity));
    let (when, cause) = match event.kind {
        EventKind::Level => (When::Start, Cause::Level),
        EventKind::Trigger => (When::Enter, Cause::Trigger(name)),
        EventKind::TriggerLeft => (When::Leave, Cause::Trigger(name)),
        EventKind::Wave => (When::WaveStarted, Cause::Wave(name)),
        EventKind::WaveCleared => (When::WaveCleared, Cause::Wave(name)),
        EventKind::EncounterCleared => (When::EncounterCleared, Cause::Encounter(name)),
        EventKind::Death => (When::Death, own),
        EventKind::Pickup => (When::Collect, event.cause),
        EventKind::BossPhase => (When::Phase, own),
        EventKind::Arrive => (When::Arrive, own),
        EventKind::Signal => (When::Signal, Cause::Signal(name)),
        _ => return None,
    };
    let marker = match (when, cause) {
        (When::Death, Cause::Entity(id)) => state.enemies.get(id.0).map(|it| it.marker),
        (When::Collect, Cause::Entity(id)) => state.pickups.get(id.0).map(|it| it.marker),
        _ => None,
    };
    Some(News { when, name, marker: marker.unwrap_or_default(), cause })
}

/// Fires the rules for the events that have not yet been heard, and for those that they lead to.
pub(super) fn hear(world: &mut World<'_>, budget: &mut usize) {
    while let Some(event) = world.out.events.get(world.heard_by_rules) {
        world.heard_by_rules += 1;
        let Some(news) = news_of(event, world.state) else { continue };
        // A behaviour's signal reaches only its own squad.
        if news.when == When::Signal && !matches!(event.cause, Cause::Entity(_)) {
            world.state.squads.iter_mut().for_each(|squad| squad.next_signal = news.name);
        }
        if news.when == When::Enter {
            for encounter in
                world.level.encounters.iter().filter(|it| it.trigger.name() == news.name)
            {
                world.start_encounter(encounter.id.name(), news.cause);
            }
        }
        fire_rules(world, news, budget);
    }
}

fn fire_rules(world: &mut World<'_>, news: News, budget: &mut usize) {
    for (place, rule) in (0..).zip(&world.level.rules) {
        let is_about = rule.of.is_none() || [news.name, news.marker].contains(&rule.of.name());
        let count = world.state.level.rules.get_mut(usize::from(place));
        let Some(count) = count.filter(|_| rule.when == news.when && is_about) else { continue };
        *count = count.saturating_add(1);
        if *count != rule.count && !(rule.repeat && count.is_multiple_of(rule.count)) {
            continue;
        }
        let Some(left) = budget.checked_sub(1) else {
            return world.out.limit("rules that fire in one tick", rule.id.name(), news.cause);
        };
        *budget = left;
        world
            .out
            .event(Event::new(EventKind::Rule, rule.id.name(), news.cause).amount(place.into()));
        perform(world, place, 0, false);
    }
}

/// Does a rule's steps from `first`, until one has to wait.
fn perform(world: &mut World<'_>, rule: u16, first: u16, has_waited: bool) {
    let steps = world.level.rules.get(usize::from(rule)).map_or(&[][..], |it| &it.r#do);
    for (step, definition) in (0..).zip(steps).skip(first.into()) {
        let (wait_ticks, waiting) =
            (world.clock.ticks(definition.delay), &mut world.state.level.sequences);
        if wait_ticks == 0 || (has_waited && step == first) {
            deeds::carry_out(world, definition, Cause::Rule(rule));
        } else if waiting.len() < limits::SEQUENCES {
            return waiting.push(Sequence { rule, step, wait_ticks });
        } else {
            return world.out.limit("rules that are waiting", Name::NONE, Cause::Rule(rule));
        }
    }
}

pub(in crate::systems) fn resume_sequences(world: &mut World<'_>) {
    let waiting = &mut world.state.level.sequences;
    waiting.iter_mut().for_each(|it| it.wait_ticks = it.wait_ticks.saturating_sub(1));
    while let Some(at) = world.state.level.sequences.iter().position(|it| it.wait_ticks == 0) {
        let Sequence { rule, step, .. } = world.state.level.sequences.remove(at);
        perform(world, rule, step, true);
    }
}

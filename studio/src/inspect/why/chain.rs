//! Follows an event to the one that caused it, and that one to its own, back through the run.

use backtick_sim::definitions::Deed;
use backtick_sim::reflect::Path;
use backtick_sim::{Cause, EntityId, Event, EventKind, Kind, Name, Tick};

use super::{Link, preludes, scripts};
use crate::inspect::narration::Narrator;
use crate::inspect::phases::moment;
use crate::inspect::{Error, entity};
use crate::query::Facts;
use crate::timeline::{Direction, Progress, Stretch, Tape};

/// Causes can go round, as when a rule's signal sets the rule off again.
const MAX_LINKS: usize = 24;

pub(super) type Wanted<'a> = &'a (dyn Fn(&Event) -> bool + Sync);

pub(super) struct Chain<'a> {
    tape: &'a Tape,
    pub progress: &'a Progress,
    links: Vec<Link>,
    /// The links that stand without their causes.
    mentions: Vec<Link>,
}

impl<'a> Chain<'a> {
    pub fn new(tape: &'a Tape, progress: &'a Progress) -> Self {
        Self { tape, progress, links: Vec::new(), mentions: Vec::new() }
    }

    pub fn tape(&self) -> &'a Tape {
        self.tape
    }

    pub fn into_links(self) -> Vec<Link> {
        self.links
    }

    /// Returns whether the chain goes on: not when it is full, or has been here before. What was
    /// only mentioned so far moves here, where its causes follow it.
    pub fn add(&mut self, tick: Tick, text: String, entity: Option<Path>) -> bool {
        let link = Link { tick, text, entity };
        if let Some(at) = self.mentions.iter().position(|other| reads_alike(other, &link)) {
            self.mentions.swap_remove(at);
            self.links.retain(|other| !reads_alike(other, &link));
        }
        self.push(link)
    }

    /// Adds an event without its causes.
    pub fn mention(&mut self, event: &Event, narrator: Narrator<'_>) {
        let (tick, entity) = (narrator.facts.state.tick, narrator.path(event.entity));
        let link = Link { tick, text: narrator.sentence(event), entity };
        if self.push(link.clone()) {
            self.mentions.push(link);
        }
    }

    fn push(&mut self, link: Link) -> bool {
        let is_new = self.links.len() < MAX_LINKS
            && !self.links.iter().any(|other| reads_alike(other, &link));
        self.links.extend(is_new.then_some(link));
        is_new
    }

    /// Adds an event of the narrator's tick, and all that led to it.
    pub fn follow(&mut self, event: &Event, narrator: Narrator<'_>) -> Result<(), Error> {
        let tick = narrator.facts.state.tick;
        let agent = if let Cause::Entity(id) = event.cause { narrator.path(id) } else { None };
        if !self.add(tick, narrator.sentence(event), agent.or_else(|| narrator.path(event.entity)))
        {
            return Ok(());
        }
        if !matches!(event.cause, Cause::Script { .. }) && preludes::follow(event, narrator, self)?
        {
            return Ok(());
        }
        let (kind, name) = match event.cause {
            Cause::Entity(id) if id == event.entity && event.kind != EventKind::Spawn => {
                return Ok(());
            }
            Cause::Entity(id) => return self.follow_entity(id, event, narrator),
            Cause::Script { entity, .. } => {
                scripts::explain_event(event, entity, narrator, self)?;
                return self.follow_birth(entity, tick, narrator);
            }
            Cause::Rule(place) => {
                let is_it = |other: &Event| {
                    other.kind == EventKind::Rule && other.amount == i32::from(place)
                };
                return self.follow_earlier(event, narrator, EntityId::NONE, &is_it).map(drop);
            }
            Cause::Modifier(name) => {
                let id = event.entity;
                let is_it = |other: &Event| {
                    (other.kind, other.entity, other.name) == (EventKind::Modifier, id, name)
                };
                return self.follow_earlier(event, narrator, id, &is_it).map(drop);
            }
            Cause::Spawner(name) if is_switched(name, narrator) => (EventKind::Switch, name),
            Cause::Wave(name) => (EventKind::Wave, name),
            Cause::Encounter(name) => (EventKind::Encounter, name),
            Cause::Trigger(name) => (EventKind::Trigger, name),
            Cause::Signal(name) => (EventKind::Signal, name),
            _ => return Ok(()),
        };
        // A rule or an encounter goes on when a wave is cleared, as well as when it starts.
        let ending = match kind {
            EventKind::Wave => EventKind::WaveCleared,
            EventKind::Encounter => EventKind::EncounterCleared,
            EventKind::Trigger => EventKind::TriggerLeft,
            other => other,
        };
        let may_follow_ending = event.kind != EventKind::Spawn && event.kind != ending;
        let is_it = |other: &Event| {
            other.name == name
                && (other.kind == kind || (may_follow_ending && other.kind == ending))
        };
        self.follow_earlier(event, narrator, EntityId::NONE, &is_it).map(drop)
    }

    /// Goes on with what the entity did just before, or else with how it came to be.
    fn follow_entity(
        &mut self,
        id: EntityId,
        effect: &Event,
        narrator: Narrator<'_>,
    ) -> Result<(), Error> {
        let is_aftermath = !matches!(
            effect.kind,
            EventKind::Damage | EventKind::Death | EventKind::Block | EventKind::Impact
        );
        let is_player = narrator.kind(id) == Some(Kind::Player);
        let is_shot =
            matches!(effect.kind, EventKind::Spawn | EventKind::Damage | EventKind::Death);
        let deed = narrator.facts.events.iter().rfind(|other| match other.kind {
            _ if std::ptr::eq(*other, effect) => false,
            EventKind::Death | EventKind::Arrive | EventKind::BossPhase => {
                (is_aftermath || effect.kind == EventKind::Death)
                    && other.entity == id
                    && narrator.earlier(effect).any(|earlier| std::ptr::eq(earlier, *other))
            }
            EventKind::Behaviour => effect.kind == EventKind::Order && other.entity == id,
            EventKind::Pickup => {
                effect.kind != EventKind::Pickup && other.cause == Cause::Entity(id)
            }
            EventKind::Fire => is_player && is_shot && other.entity == id,
            _ => false,
        });
        match deed {
            Some(deed) => self.follow(deed, narrator),
            None if effect.kind == EventKind::Spawn
                && self.follow_script_shot(id, effect, narrator)? =>
            {
                Ok(())
            }
            None => self.follow_birth(id, narrator.facts.state.tick, narrator),
        }
    }

    /// A shot names its shooter, even if it was the shooter's script that made it.
    fn follow_script_shot(
        &mut self,
        shooter: EntityId,
        spawn: &Event,
        narrator: Narrator<'_>,
    ) -> Result<bool, Error> {
        let is_scripted = scripts::explain_event(spawn, shooter, narrator, self)?;
        if is_scripted {
            self.follow_birth(shooter, narrator.facts.state.tick, narrator)?;
        }
        Ok(is_scripted)
    }

    /// Adds the spawn of an entity that is known by `tick`. A player's says nothing, and is left out.
    pub fn follow_birth(
        &mut self,
        id: EntityId,
        tick: Tick,
        narrator: Narrator<'_>,
    ) -> Result<(), Error> {
        if id.is_none() || narrator.kind(id) == Some(Kind::Player) {
            return Ok(());
        }
        let first = self.tape.run().first_tick();
        let Some(born) = self.birth(id, tick, Some(narrator))? else { return Ok(()) };
        if !self.follow_at(born.max(first), &|event| {
            event.kind == EventKind::Spawn && event.entity == id
        })? {
            self.add(
                first,
                format!("{} was there when the run began", narrator.who(id)),
                narrator.path(id),
            );
        }
        Ok(())
    }

    fn birth(
        &self,
        id: EntityId,
        tick: Tick,
        narrator: Option<Narrator<'_>>,
    ) -> Result<Option<Tick>, Error> {
        match narrator.and_then(|it| it.facts.state.summary(id).or_else(|| it.before?.summary(id)))
        {
            Some(summary) => Ok(Some(summary.born.min(tick))),
            None => {
                entity::birth(self.tape, id, self.tape.run().first_tick()..=tick, self.progress)
            }
        }
    }

    /// [`Self::follow_last`], among the events that came before `effect`.
    pub fn follow_earlier(
        &mut self,
        effect: &Event,
        narrator: Narrator<'_>,
        subject: EntityId,
        wanted: Wanted<'_>,
    ) -> Result<bool, Error> {
        let tick = narrator.facts.state.tick;
        match narrator.earlier(effect).rfind(|event| wanted(event)) {
            Some(event) => self.follow(event, narrator).map(|()| true),
            None if tick == self.tape.run().first_tick() => Ok(false),
            None => self.follow_last(tick - 1, subject, wanted),
        }
    }

    /// Follows the last event of a sort up to `tick`, looking no further back than the birth of
    /// `subject`, if there is one. Returns whether there was such an event.
    pub fn follow_last(
        &mut self,
        tick: Tick,
        subject: EntityId,
        wanted: Wanted<'_>,
    ) -> Result<bool, Error> {
        if self.follow_at(tick, wanted)? {
            return Ok(true);
        }
        let first = self.tape.run().first_tick();
        let since = self.birth(subject, tick, None)?.unwrap_or(first);
        let found = self.tape.search(
            since..=tick,
            Direction::Backward,
            self.progress,
            |stretch: &mut Stretch| {
                let mut found = None;
                while stretch.step()? {
                    found = stretch.events().iter().any(wanted).then_some(stretch.tick()).or(found);
                }
                Ok::<_, Error>(found)
            },
        )?;
        self.follow_at(found.unwrap_or(since), wanted)
    }

    fn follow_at(&mut self, tick: Tick, wanted: Wanted<'_>) -> Result<bool, Error> {
        let moment = moment(self.tape, tick, self.progress)?;
        let narrator =
            Narrator { facts: Facts::of(&moment.simulation), before: moment.before.as_ref() };
        let event = narrator.facts.events.iter().rfind(|event| wanted(event));
        event.map_or(Ok(false), |event| self.follow(event, narrator).map(|()| true))
    }
}

/// One event can point at either of its parties, and is still one line to the reader.
fn reads_alike(a: &Link, b: &Link) -> bool {
    (a.tick, &a.text) == (b.tick, &b.text)
}

/// Whether a rule starts the spawner. If none does, there is no event to search the run for.
fn is_switched(spawner: Name, narrator: Narrator<'_>) -> bool {
    let mut steps =
        narrator.level().into_iter().flat_map(|level| &level.rules).flat_map(|rule| &rule.r#do);
    steps.any(|step| step.action == Deed::StartSpawner && step.target.name() == spawner)
}

//! Events as sentences in the game's own terms, for the event log and for `why`.

use backtick_sim::definitions::{Level, Sensor};
use backtick_sim::reflect::Path;
use backtick_sim::{Cause, EntityId, Event, EventKind, Kind, Name, Simulation, State};

use super::entity;
use crate::query::Facts;

/// A cause in words, such as `trigger gate`, by the level and the entities of `simulation`.
pub fn agent(simulation: &Simulation, cause: Cause) -> String {
    Narrator { facts: Facts::of(simulation), before: None }.agent(cause)
}

/// Words the events of one tick.
#[derive(Clone, Copy)]
pub(super) struct Narrator<'a> {
    pub facts: Facts<'a>,
    /// The state a tick earlier, where it is at hand, which still has those who are gone.
    pub before: Option<&'a State>,
}

impl<'a> Narrator<'a> {
    /// The events of this tick that came before `event`, which is one of them.
    pub fn earlier(&self, event: &Event) -> std::slice::Iter<'a, Event> {
        let events = self.facts.events;
        events[..events.iter().position(|other| std::ptr::eq(other, event)).unwrap_or(0)].iter()
    }

    pub fn level(&self) -> Option<&'a Level> {
        self.facts.definitions.levels.get(self.facts.state.level.name)
    }

    pub fn name(&self, name: Name) -> &str {
        self.facts.definitions.text(name).unwrap_or("?")
    }

    pub fn path(&self, id: EntityId) -> Option<Path> {
        self.identify(id).map(|(kind, key, _)| entity::path(kind, key))
    }

    /// Such as `player 0` or `enemy 37 (drone)`.
    pub fn who(&self, id: EntityId) -> String {
        match self.identify(id) {
            Some((Kind::Player, number, _)) => format!("player {number}"),
            Some((kind, key, definition)) => format!("{kind} {key} ({})", self.name(definition)),
            None if id.is_none() => "the level".to_owned(),
            None => format!("entity {id}"),
        }
    }

    pub fn kind(&self, id: EntityId) -> Option<Kind> {
        self.identify(id).map(|(kind, ..)| kind)
    }

    fn identify(&self, id: EntityId) -> Option<(Kind, u32, Name)> {
        if let Some(found) = self.facts.state.summary(id).or_else(|| self.before?.summary(id)) {
            return Some((found.kind, found.key, found.definition));
        }
        // It went during this tick, so only the events still tell of it.
        let Facts { definitions, events, .. } = self.facts;
        let own = |kind| events.iter().find(|event| event.entity == id && event.kind == kind);
        if let Some(left) = own(EventKind::Leave) {
            return Some((Kind::Player, left.amount as u32, left.name));
        }
        let name = own(EventKind::Despawn).or_else(|| own(EventKind::Impact))?.name;
        let was_taken = || {
            events
                .iter()
                .any(|event| event.kind == EventKind::Pickup && event.cause == Cause::Entity(id))
        };
        let kinds = [
            (Kind::Projectile, own(EventKind::Impact).is_some()),
            (Kind::Enemy, own(EventKind::Death).is_some()),
            (Kind::Pickup, was_taken()),
            (Kind::Projectile, definitions.projectiles.get(name).is_some()),
            (Kind::Enemy, definitions.enemies.get(name).is_some()),
            (Kind::Pickup, definitions.pickups.get(name).is_some()),
            (Kind::Squad, definitions.squads.get(name).is_some()),
            (Kind::Hazard, definitions.hazards.get(name).is_some()),
            (Kind::Platform, definitions.platforms.get(name).is_some()),
        ];
        Some((
            kinds.into_iter().find(|(_, fits)| *fits).map_or(Kind::Trigger, |(kind, _)| kind),
            id.0,
            name,
        ))
    }

    /// What happened, and its nearest cause.
    pub fn sentence(&self, event: &Event) -> String {
        self.happening(event) + &self.reason(event)
    }

    #[warn(clippy::wildcard_enum_match_arm, reason = "each kind of event needs its words")]
    fn happening(&self, event: &Event) -> String {
        let (who, name, amount) = (self.who(event.entity), self.name(event.name), event.amount);
        let text = event.text.as_deref().unwrap_or_default();
        match event.kind {
            EventKind::Spawn if self.kind(event.entity) == Some(Kind::Projectile) => {
                format!("{who} was fired")
            }
            EventKind::Spawn => format!("{who} was spawned"),
            EventKind::Despawn => format!("{who} was removed"),
            EventKind::Wake => format!("{who} woke"),
            EventKind::Fire => format!("{who} fired {name}"),
            EventKind::Reload => format!("{who} began to reload {name}"),
            EventKind::Overheat => format!("{who} overheated {name}"),
            EventKind::Impact => format!("{who} ended"),
            EventKind::Explosion if event.entity.is_none() => "there was an explosion".to_owned(),
            EventKind::Explosion => format!("{who} exploded"),
            EventKind::Damage => format!("{who} took {amount} damage"),
            EventKind::Block => format!("{who} blocked a hit"),
            EventKind::Heal => format!("{who} gained {amount} health"),
            EventKind::Death => format!("{who} was killed"),
            EventKind::Respawn => format!("{who} respawned"),
            EventKind::Pickup => format!("{who} collected"),
            EventKind::Score => format!("{who} scored {amount}"),
            EventKind::Modifier => format!("{who} got modifier {name} ×{amount}"),
            EventKind::ModifierEnd => format!("{who} lost modifier {name}"),
            EventKind::Jump => format!("{who} jumped"),
            EventKind::Land => format!("{who} landed"),
            EventKind::Behaviour => format!("{who} entered state {name}"),
            EventKind::BossPhase => format!("{who} entered phase {name}"),
            EventKind::Order => format!("{who} took the order {name}"),
            EventKind::Arrive => format!("{who} reached the end of path {name}"),
            EventKind::Signal => format!("signal {name} was sent"),
            EventKind::Trigger => format!("trigger {name} was entered"),
            EventKind::TriggerLeft => format!("trigger {name} was left"),
            EventKind::Wave => format!("wave {name} was started"),
            EventKind::WaveCleared => format!("wave {name} was cleared"),
            EventKind::Encounter => format!("encounter {name} was started"),
            EventKind::EncounterCleared => format!("encounter {name} was cleared"),
            EventKind::Rule => format!("{} was set off", self.rule(amount as usize)),
            EventKind::Switch if amount == 0 => format!("{name} was opened or stopped"),
            EventKind::Switch => format!("{name} was closed or started"),
            EventKind::Tile => {
                format!("the tile at {}, {} was changed", event.position.x, event.position.y)
            }
            EventKind::Camera if name.is_empty() => "the camera was redirected".to_owned(),
            EventKind::Camera => format!("the camera was locked to {name}"),
            EventKind::Music if name.is_empty() => "the music was changed".to_owned(),
            EventKind::Music => format!("music {name} was asked for"),
            EventKind::RespawnPoint => format!("respawn point {name} was reached"),
            EventKind::Level => format!("level {name} was started"),
            EventKind::Finish => format!("level {name} was finished"),
            EventKind::GameOver => "the game was lost".to_owned(),
            EventKind::Join => format!("player {amount} joined"),
            EventKind::Leave => format!("player {amount} left"),
            EventKind::Set => format!("{text} was set in the debugger"),
            EventKind::Refused => format!("an action was refused: {text}"),
            EventKind::Limit => format!("a limit was reached: {text}"),
            EventKind::Print => format!("{name}:{amount}: {text}"),
            EventKind::ScriptFault => format!("{name}:{amount}: {text} (in {who})"),
            _ => event.kind.to_string(),
        }
    }

    fn reason(&self, event: &Event) -> String {
        let by = match (event.kind, event.cause) {
            (EventKind::Set | EventKind::Refused | EventKind::Join | EventKind::Leave, _)
            | (EventKind::Print | EventKind::ScriptFault, _)
            | (EventKind::Fire, Cause::Input(_))
            | (EventKind::WaveCleared | EventKind::EncounterCleared, _)
            | (EventKind::Respawn | EventKind::Level, Cause::Timer) => return String::new(),
            (EventKind::Wave, Cause::Timer) => return " at its set time".to_owned(),
            (EventKind::Signal | EventKind::RespawnPoint, Cause::Entity(id)) => {
                return format!(" by {}", self.who(id));
            }
            (EventKind::GameOver, Cause::Entity(id)) => {
                return format!(": {} had no lives left", self.who(id));
            }
            (EventKind::Spawn, Cause::Level) => return " with the level".to_owned(),
            (_, Cause::Level) => return String::new(),
            (_, Cause::Entity(id)) if id == event.entity => return String::new(),
            (EventKind::Pickup, _) => " ",
            (_, Cause::Sensors(_) | Cause::Timer | Cause::OutOfSight | Cause::Input(_)) => ": ",
            (EventKind::Impact, _) => ": it hit ",
            (EventKind::Land, _) => " on ",
            (EventKind::Damage | EventKind::Block, Cause::Entity(_)) => ": hit by ",
            (EventKind::Damage | EventKind::Heal | EventKind::Modifier, _) => " from ",
            (EventKind::Score, _) => " for ",
            (
                EventKind::Fire
                | EventKind::Jump
                | EventKind::Behaviour
                | EventKind::BossPhase
                | EventKind::Order
                | EventKind::Wake
                | EventKind::Respawn
                | EventKind::Explosion,
                _,
            ) => " because of ",
            _ => " by ",
        };
        let state = match (event.kind, event.cause) {
            (EventKind::Spawn | EventKind::Damage, Cause::Entity(id)) => self.behaviour(id),
            _ => None,
        };
        let state = state.map(|state| format!(" in state {state}")).unwrap_or_default();
        format!("{by}{}{state}", self.agent(event.cause))
    }

    /// The state of an enemy's behaviour, if it has one.
    pub fn behaviour(&self, id: EntityId) -> Option<&str> {
        let enemy =
            self.facts.state.enemies.get(id.0).or_else(|| self.before?.enemies.get(id.0))?;
        enemy.state.is_some().then(|| self.name(enemy.state))
    }

    #[warn(clippy::wildcard_enum_match_arm, reason = "each cause needs its words")]
    fn agent(&self, cause: Cause) -> String {
        match cause {
            Cause::Level => "the level".to_owned(),
            Cause::Input(player) => format!("the input of player {player}"),
            Cause::Entity(id) => self.who(id),
            Cause::Spawner(name) => format!("spawner {}", self.name(name)),
            Cause::Wave(name) => format!("wave {}", self.name(name)),
            Cause::Encounter(name) => format!("encounter {}", self.name(name)),
            Cause::Trigger(name) => format!("trigger {}", self.name(name)),
            Cause::Zone(name) => format!("zone {}", self.name(name)),
            Cause::Rule(place) => self.rule(place.into()),
            Cause::Signal(name) => format!("signal {}", self.name(name)),
            Cause::Modifier(name) => format!("modifier {}", self.name(name)),
            Cause::Script { entity, script } => {
                format!("{} of {}", self.name(script), self.who(entity))
            }
            Cause::Sensors(0) => "a transition with no sensor".to_owned(),
            Cause::Sensors(mask) => {
                let sensors: Vec<_> = Sensor::in_mask(mask).map(Sensor::name).collect();
                format!(
                    "{} {} fired",
                    if sensors.len() == 1 { "sensor" } else { "sensors" },
                    sensors.join(" and ")
                )
            }
            Cause::Tile => "a tile".to_owned(),
            Cause::Pit => "a fall into a pit".to_owned(),
            Cause::Crush => "being crushed".to_owned(),
            Cause::OutOfSight => "it was out of sight".to_owned(),
            Cause::Timer => "its time was up".to_owned(),
            _ => format!("{cause:?}"),
        }
    }

    fn rule(&self, place: usize) -> String {
        match self.level().and_then(|level| level.rules.get(place)) {
            Some(rule) if rule.id.is_some() => format!("rule {}", rule.id),
            Some(rule) if rule.of.is_some() => {
                format!("rules[{place}] (when {} {})", rule.when, rule.of)
            }
            Some(rule) => format!("rules[{place}] (when {})", rule.when),
            None => format!("rules[{place}]"),
        }
    }
}

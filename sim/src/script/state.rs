//! What scripts keep in the state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Journal, limits};
use crate::{Cause, Definitions, EntityId, Name, Value};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scripts {
    /// By entity id. The level is 0.
    pub entities: BTreeMap<u32, Scripted>,
    /// Sent, and yet to be delivered.
    pub messages: Vec<Message>,
}

/// What an entity's scripts share.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scripted {
    pub memory: BTreeMap<String, Value>,
    /// Its own script, and those of the behaviour states that it is in.
    pub running: Vec<Instance>,
    /// The text of the clip that a script last chose for it.
    pub animation: String,
    pub faults: u8,
    /// A script destroyed it, so it gets no `on_death`.
    pub destroyed: bool,
}

/// One script on one entity.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Instance {
    pub script: Name,
    /// The behaviour state that it belongs to; none for the entity's own.
    pub state: Name,
    /// The enemy's age on entering that state, which tells one visit from the next.
    pub entered: u32,
    /// Whether `on_spawn` has had its turn.
    pub started: bool,
    pub age: u32,
    pub pattern: Option<Pattern>,
}

/// A run of `pattern` that is waiting.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Pattern {
    /// A hash of the script and the tick rate. Under any other, the journal means nothing.
    pub code: u32,
    /// With the present one.
    pub waits: u32,
    pub wait_ticks: u32,
    pub journal: Journal,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Message {
    pub name: String,
    pub value: Value,
    /// None if a rule of the level sent it.
    pub sender: Option<EntityId>,
    /// None if it is for every script.
    pub to: Option<EntityId>,
}

impl Scripts {
    /// A rule or a behaviour has sent a signal.
    pub(crate) fn hear(&mut self, signal: Name, cause: Cause, definitions: &Definitions) {
        if !definitions.scripts.is_empty() && self.messages.len() < limits::MESSAGES {
            let sender = if let Cause::Entity(sender) = cause { Some(sender) } else { None };
            let name = definitions.text(signal).unwrap_or_default().to_owned();
            self.messages.push(Message { name, value: Value::Null, sender, to: None });
        }
    }

    /// A level starts, or starts again.
    pub(crate) fn begin_level(&mut self) {
        *self = Self::default();
    }

    pub(super) fn of(&mut self, entity: EntityId) -> &mut Scripted {
        self.entities.entry(entity.0).or_default()
    }
}

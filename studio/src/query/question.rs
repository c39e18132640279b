//! The few things that a condition can ask about one tick.

use std::sync::Arc;

use backtick_sim::reflect::{self, Mistake, Path};
use backtick_sim::{Definitions, Event, EventKind, Name, Simulation, State, Value};

/// One tick of a run, as a condition sees it.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub state: &'a State,
    pub definitions: &'a Definitions,
    /// The events of the step that produced the state.
    pub events: &'a [Event],
}

impl<'a> Facts<'a> {
    /// The tick that `simulation` has just stepped to.
    pub fn of(simulation: &'a Simulation) -> Self {
        let events = &simulation.result().events;
        Self { state: simulation.state(), definitions: simulation.definitions(), events }
    }
}

pub(super) enum Question {
    /// A value, or an empty table for anything that has children.
    Value(Arc<Path>),
    Count(Arc<Path>),
    /// A list of the keys.
    Keys(Arc<Path>),
    Event(EventKind, Subject),
}

/// Whom an event must be about.
pub(super) enum Subject {
    Anything,
    Entity(i64),
    Named(Name),
}

impl Question {
    pub fn answer(&self, Facts { state, definitions, events }: Facts<'_>) -> Value {
        match self {
            Self::Value(path) => reflect::peek(state, definitions, path),
            Self::Count(path) => Value::Int(reflect::count(state, definitions, path).unwrap_or(0)),
            Self::Keys(path) => {
                let keys = reflect::keys(state, definitions, path).into_iter();
                Value::List(keys.map(key_value).collect())
            }
            Self::Event(kind, subject) => Value::Bool(events.iter().any(|event| {
                event.kind == *kind
                    && match subject {
                        Subject::Anything => true,
                        Subject::Entity(id) => i64::from(event.entity.0) == *id,
                        Subject::Named(name) => event.name == *name,
                    }
            })),
        }
    }

    /// How the question was written, if its answer helps to explain a result.
    pub fn wording(&self, answer: &Value) -> Option<String> {
        match (self, answer) {
            (Self::Keys(_), _) | (_, Value::Table(_)) => None,
            (Self::Value(path), _) => Some(path.to_string()),
            (Self::Count(path), _) => Some(format!("count({path})")),
            (Self::Event(kind, Subject::Anything), _) => {
                Some(format!("event(\"{}\")", kind.name()))
            }
            (Self::Event(kind, _), _) => Some(format!("event(\"{}\", …)", kind.name())),
        }
    }
}

fn key_value(key: reflect::Segment) -> Value {
    match key {
        reflect::Segment::Field(name) => Value::Text(name),
        reflect::Segment::Index(index) => Value::Int(index),
    }
}

/// The kind of event called `name`, which is written at `offset` of `text`.
pub(super) fn event_kind(name: &str, text: &str, offset: usize) -> Result<EventKind, Mistake> {
    EventKind::from_name(name).ok_or_else(|| {
        let names: Vec<_> = EventKind::ALL.iter().map(|kind| kind.name()).collect();
        let message = format!("no kind of event is called \"{name}\"");
        Mistake::at(text, offset, message).suggesting(name, &names)
    })
}

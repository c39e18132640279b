//! The call under way: answers its requests, keeps its journal and its `memory`, and can undo it.

use std::collections::BTreeMap;

use mlua::Table;

use super::arguments::Argument;
use super::fields::Body;
use super::plain::{self, Converter, Size, handle};
use super::request::{Answer, Request};
use super::roster::Post;
use super::sandbox::{CROSSING_COST, Stop, running_line};
use super::{Hook, Journal, Observer, Trace, limits};
use crate::navigation::Neighbours;
use crate::systems::World;
use crate::{Cause, EntityId, Fx, Value};

/// An argument of a hook, after `self`.
pub(super) enum Extra<'a> {
    Plain(&'a Value),
    Entity(Option<EntityId>),
}

impl Extra<'_> {
    pub fn give(&self, converter: Converter<'_>) -> mlua::Result<mlua::Value> {
        match self {
            Self::Plain(value) => converter.give(value),
            Self::Entity(entity) => Ok(entity.map_or(mlua::Nil, handle)),
        }
    }
}

/// Where answers come from, and whether they are kept.
#[derive(Default)]
pub(super) enum Tape {
    #[default]
    Off,
    Record(Journal),
    /// The world is neither read nor changed.
    Replay {
        journal: Journal,
        offset: usize,
    },
}

/// What was there before a write.
pub(super) enum Undo {
    Body(EntityId, Body),
    Memory(String, Option<Value>),
    Animation(EntityId, String),
}

pub(super) struct Call<'c, 'w> {
    pub world: &'c mut World<'w>,
    pub post: Post,
    pub tape: Tape,
    /// What has been charged for working answers out, as opposed to passing them on.
    pub answering_cost: i64,
    pub undo: Vec<Undo>,
    /// Made for the first range query of the phase.
    pub neighbours: Option<Neighbours>,
    observer: Option<&'c mut Observer>,
    /// The tables of `memory` that the script holds and may be changing, by key.
    taken: BTreeMap<String, Table>,
    /// Whether `memory` may have passed its limits.
    has_grown: bool,
    effects: u32,
}

impl<'c, 'w> Call<'c, 'w> {
    pub fn new(world: &'c mut World<'w>, observer: Option<&'c mut Observer>) -> Self {
        Self {
            world,
            post: Post::default(),
            tape: Tape::Off,
            answering_cost: 0,
            undo: Vec::new(),
            neighbours: None,
            observer,
            taken: BTreeMap::new(),
            has_grown: false,
            effects: 0,
        }
    }

    pub fn enter(&mut self, post: Post, hook: Hook) {
        (self.post, self.effects, self.answering_cost, self.has_grown) = (post, 0, 0, false);
        if let Some(observer) = &mut self.observer {
            let file = self.world.definitions.text(post.script).unwrap_or_default();
            observer(Trace::Enter { entity: post.entity, file, hook });
        }
    }

    /// Ends the call, and unless it went well takes back what it wrote.
    pub fn leave(&mut self, went_well: bool) {
        self.skip_write_back();
        if went_well {
            self.undo.clear();
        }
        while let Some(undo) = self.undo.pop() {
            match undo {
                Undo::Body(entity, body) => self.put_body(entity, body),
                Undo::Memory(key, Some(value)) => drop(self.memory().insert(key, value)),
                Undo::Memory(key, None) => drop(self.memory().remove(&key)),
                Undo::Animation(entity, clip) => {
                    self.world.state.scripts.of(entity).animation = clip
                }
            }
        }
        if let Some(observer) = &mut self.observer {
            observer(Trace::Leave);
        }
    }

    pub fn cause(&self) -> Cause {
        Cause::Script { entity: self.post.entity, script: self.post.script }
    }

    /// Tells the observer, if there is one, of a write or an effect.
    pub fn trace(&mut self, converter: Converter<'_>, target: EntityId, what: &str, memory: bool) {
        if let Some(observer) = &mut self.observer {
            let file = self.world.definitions.text(self.post.script).unwrap_or_default();
            let line = running_line(converter.lua).unwrap_or(0);
            observer(Trace::Act { entity: self.post.entity, target, what, memory, file, line });
        }
    }

    /// Counts something that cannot be undone.
    pub fn count_effect(&mut self, converter: Converter<'_>) -> Result<(), Stop> {
        const EFFECT_COST: usize = 50;
        self.effects += 1;
        if self.effects > limits::CALL_EFFECTS {
            let most = limits::CALL_EFFECTS;
            return Err(Stop::fault(format!(
                "one call may make only {most} spawns, shots, messages and other effects"
            )));
        }
        converter.charge(EFFECT_COST)
    }

    /// The one way from Lua to the world.
    #[inline(always)]
    pub fn serve(
        &mut self,
        converter: Converter<'_>,
        code: i64,
        values: &[mlua::Value; 4],
    ) -> Result<mlua::Value, Stop> {
        converter.charge(CROSSING_COST as usize)?;
        let request = Request::from_code(code).ok_or_else(|| Stop::fault("unknown request"))?;
        if matches!(request, Request::Recall | Request::Store) {
            return self.serve_memory(converter, request, &values[0], &values[1]);
        }
        let of = request.name();
        let arguments = std::array::from_fn(|at| Argument { value: &values[at], of });
        let answer = self
            .through_tape(converter, request, |call| call.answer(converter, request, &arguments))?;
        Ok(converter.give_answer(&answer)?)
    }

    /// Reads or writes a field of `memory`, and gives its value as it is kept.
    fn serve_memory(
        &mut self,
        converter: Converter<'_>,
        request: Request,
        key: &mlua::Value,
        value: &mlua::Value,
    ) -> Result<mlua::Value, Stop> {
        // Which tables the script holds must come out the same in a replay, so it is not on the tape.
        let key = plain::key_from_lua(key)?;
        converter.charge(key.len() / 16)?;
        let value = if request == Request::Store {
            self.through_tape(converter, request, |call| call.store(converter, &key, value))?;
            match value {
                mlua::Value::Number(number) => mlua::Value::Number(Fx::from_f64(*number).to_f64()),
                _ => value.clone(),
            }
        } else if let Some(table) = self.taken.get(&key) {
            return Ok(mlua::Value::Table(table.clone()));
        } else {
            let recall = |call: &mut Self| {
                Ok(call.memory().get(&key).cloned().map_or(Answer::Nil, Answer::Plain))
            };
            converter.give_answer(&self.through_tape(converter, request, recall)?)?
        };
        match &value {
            mlua::Value::Table(table) => self.taken.insert(key, table.clone()),
            _ => self.taken.remove(&key),
        };
        Ok(value)
    }

    #[inline(always)]
    fn through_tape(
        &mut self,
        converter: Converter<'_>,
        request: Request,
        work: impl FnOnce(&mut Self) -> Result<Answer, Stop>,
    ) -> Result<Answer, Stop> {
        if let Tape::Replay { journal, offset } = &mut self.tape {
            return journal
                .read(offset, request)
                .ok_or_else(|| Stop::fault("the journal does not fit the pattern"));
        }
        let spent = converter.meter.spent();
        let answer = work(self)?;
        self.answering_cost += converter.meter.spent() - spent;
        if let Tape::Record(journal) = &mut self.tape {
            journal.push(request, &answer);
            if journal.size() > limits::JOURNAL_BYTES {
                return Err(Stop::fault(format!(
                    "one run of a pattern may be given only {} KB of answers: let it return, and it starts again by itself",
                    limits::JOURNAL_BYTES / 1024
                )));
            }
        }
        Ok(answer)
    }

    fn answer(
        &mut self,
        converter: Converter<'_>,
        request: Request,
        &arguments: &[Argument<'_>; 4],
    ) -> Result<Answer, Stop> {
        let [a, b, c, d] = arguments;
        match request {
            Request::Read => self.read(a.entity()?, b, c),
            Request::Write => self.write(converter, a.entity()?, b, c),
            Request::Recall | Request::Store => Ok(Answer::Nil),
            Request::Keys => {
                Ok(Value::table(self.memory().keys().map(|key| (key.clone(), Value::Bool(true))))
                    .into())
            }
            Request::Tick => Ok(Value::Int(self.world.state.tick.into()).into()),
            Request::Random => self.random(a, b),
            Request::Print => self.print(converter, a),
            Request::Fire => self.fire(converter, a.receiver()?, b),
            Request::Shoot => self.shoot(converter, a.receiver()?, b, c, d),
            Request::Move => self.set_course(converter, a.receiver()?, b, c),
            Request::Hurt => self.hurt(converter, a.receiver()?, b),
            Request::Modify => self.modify(converter, a.receiver()?, b),
            Request::Destroy => self.destroy(converter, a.receiver()?),
            Request::HasTag => self.has_tag(a.receiver()?, b),
            Request::AngleTo | Request::DistanceTo | Request::Sees => {
                self.relate(converter, request, a.receiver()?, b)
            }
            Request::Get => self.get(a),
            Request::Player => self.player(a),
            Request::NearestPlayer => self.nearest_player(converter),
            Request::Within => self.within(converter, arguments),
            Request::Count => self.count(converter, a, b),
            Request::Solid => self.solid(a, b),
            Request::View => Ok(self.view()),
            Request::Spawn => self.spawn(converter, arguments),
            Request::Send => self.send(converter, a, b, c),
            Request::Sound => self.sound(converter, a),
        }
    }

    fn memory(&mut self) -> &mut BTreeMap<String, Value> {
        &mut self.world.state.scripts.of(self.post.entity).memory
    }

    fn store(
        &mut self,
        converter: Converter<'_>,
        key: &str,
        value: &mlua::Value,
    ) -> Result<Answer, Stop> {
        if self.remember(key, converter.take(value)?) {
            self.trace(converter, self.post.entity, key, true);
        }
        Ok(Answer::Nil)
    }

    /// Whether that was a change.
    fn remember(&mut self, key: &str, value: Value) -> bool {
        let is_small =
            matches!(value, Value::Null | Value::Bool(_) | Value::Int(_) | Value::Number(_));
        let memory = self.memory();
        let old = match memory.get_mut(key) {
            Some(old) if *old == value => return false,
            None if value == Value::Null => return false,
            Some(_) if value == Value::Null => memory.remove(key),
            Some(old) => Some(std::mem::replace(old, value)),
            None => memory.insert(key.to_owned(), value),
        };
        self.has_grown |= old.is_none() || !is_small;
        self.undo.push(Undo::Memory(key.to_owned(), old));
        true
    }

    /// Puts back into `memory` the tables that the script holds, as they are now.
    pub fn write_back(&mut self, converter: Converter<'_>) -> Result<(), Stop> {
        while let Some((key, table)) = self.taken.pop_first() {
            if self.remember(&key, converter.take(&mlua::Value::Table(table))?) {
                self.trace(converter, self.post.entity, &key, true);
            }
        }
        if self.has_grown {
            let mut size = Size::default();
            self.memory().iter().try_for_each(|(key, value)| size.measure(key, value))?;
            converter.charge(size.values)?;
        }
        Ok(())
    }

    pub fn skip_write_back(&mut self) {
        if !self.taken.is_empty() {
            self.taken.clear();
        }
    }
}

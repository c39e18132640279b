//! The Lua machine, with its compiled scripts and waiting patterns, and the making of one call.

use std::cell::RefCell;
use std::collections::BTreeMap;

use mlua::{Lua, Nil, Thread, Value};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::call::{Call, Extra, Tape};
use super::plain::{Converter, handle};
use super::request::Request;
use super::roster::{self, Post};
use super::sandbox::{Compiled, Doors, Sandbox, Stop};
use super::{Hook, Pattern, limits, source};
use crate::systems::World;
use crate::{Cause, EntityId, Event, EventKind, Name};

/// What any call costs the phase, so that empty calls are bounded too.
const CALL_COST: i64 = 100;

pub(super) struct Machine {
    sandbox: Sandbox,
    programs: BTreeMap<Name, Program>,
    /// By entity and behaviour state.
    coroutines: BTreeMap<(EntityId, Name), Coroutine>,
}

struct Program {
    source: String,
    tick_rate: u32,
    /// As in [`Pattern::code`].
    code: u32,
    hook_lines: [Option<u32>; Hook::ALL.len()],
    compiled: Result<Compiled, Stop>,
}

struct Coroutine {
    thread: Thread,
    /// The [`position`] of the pattern that it is the live form of.
    position: (u32, u32, u64),
    /// The instructions that it would take to run it again.
    work: i64,
    /// Of the strings that it has had.
    burden: i64,
}

/// All that decides where a pattern's coroutine stands, given its entity.
fn position(pattern: &Pattern) -> (u32, u32, u64) {
    (pattern.code, pattern.waits, pattern.journal.hash())
}

/// The machine, connected to the world for one phase.
pub(super) struct Session<'s, 'c, 'w> {
    sandbox: &'s Sandbox,
    programs: &'s mut BTreeMap<Name, Program>,
    coroutines: &'s mut BTreeMap<(EntityId, Name), Coroutine>,
    call: &'s RefCell<Call<'c, 'w>>,
    spent: i64,
}

impl Machine {
    pub fn new() -> mlua::Result<Self> {
        Ok(Self {
            sandbox: Sandbox::new()?,
            programs: BTreeMap::new(),
            coroutines: BTreeMap::new(),
        })
    }

    pub fn open<'c, 'w>(
        &mut self,
        call: &RefCell<Call<'c, 'w>>,
        work: impl FnOnce(&mut Session<'_, 'c, 'w>),
    ) -> mlua::Result<()> {
        let Self { sandbox, programs, coroutines } = self;
        let (definitions, tick_rate) =
            (call.borrow().world.definitions, call.borrow().world.clock.rate());
        let known = programs.len();
        programs.retain(|name, program| {
            program.tick_rate == tick_rate
                && definitions.scripts.get(*name) == Some(&program.source)
        });
        if programs.len() < known {
            coroutines.clear();
        }
        sandbox.lua.scope(|scope| {
            let serve = |lua: &Lua, request, values: &[Value; 4]| {
                let converter = Converter { lua, meter: &sandbox.meter };
                let answer = call.borrow_mut().serve(converter, request, values);
                answer.map_err(|stop| sandbox.meter.halt(lua, stop))
            };
            // Each argument costs time, so the commonest requests have doors of their own.
            let doors = Doors {
                any: scope.create_function(move |lua, (request, a, b, c, d)| {
                    serve(lua, request, &[a, b, c, d])
                })?,
                read: scope.create_function(move |lua, (entity, field)| {
                    serve(lua, Request::Read as i64, &[entity, Value::Integer(field), Nil, Nil])
                })?,
                write: scope.create_function(move |lua, (entity, field, value)| {
                    serve(lua, Request::Write as i64, &[entity, Value::Integer(field), value, Nil])
                })?,
                recall: scope.create_function(move |lua, key| {
                    serve(lua, Request::Recall as i64, &[key, Nil, Nil, Nil])
                })?,
                store: scope.create_function(move |lua, (key, value)| {
                    serve(lua, Request::Store as i64, &[key, value, Nil, Nil])
                })?,
            };
            sandbox.bind(doors, tick_rate)?;
            work(&mut Session { sandbox, programs, coroutines, call, spent: 0 });
            Ok(())
        })
    }
}

impl<'w> Session<'_, '_, 'w> {
    pub fn with_world<T>(&self, act: impl FnOnce(&mut World<'w>) -> T) -> T {
        act(self.call.borrow_mut().world)
    }

    /// Drops the coroutines that no post can need.
    pub fn forget_all_but(&mut self, posts: &[Post]) {
        self.coroutines.retain(|(entity, state), _| {
            roster::of(posts, *entity).iter().any(|post| post.state == *state)
        });
    }

    fn converter(&self) -> Converter<'_> {
        Converter { lua: &self.sandbox.lua, meter: &self.sandbox.meter }
    }

    fn program(&mut self, script: Name) -> &Program {
        self.programs.entry(script).or_insert_with(|| {
            let world = &self.call.borrow().world;
            let source = world.definitions.scripts.get(script).cloned().unwrap_or_default();
            let tick_rate = world.clock.rate();
            Program {
                code: xxh3_64_with_seed(source::canonical(&source).as_bytes(), tick_rate.into())
                    as u32,
                hook_lines: source::hook_lines(&source),
                compiled: self.sandbox.compile(&source),
                source,
                tick_rate,
            }
        })
    }

    pub fn defines(&mut self, post: Post, hook: Hook) -> bool {
        self.program(post.script).hook_lines[hook as usize].is_some()
    }

    /// Whether a script may run: its entity has not failed too often, and the phase has budget left.
    fn admits(&self, post: Post) -> bool {
        self.with_world(|world| {
            if self.spent >= limits::PHASE_INSTRUCTIONS {
                let text = format!(
                    "scripts have spent the {} instructions of one phase",
                    limits::PHASE_INSTRUCTIONS
                );
                world.out.limit(&text, Name::NONE, Cause::Level);
                return false;
            }
            world.out.fatal.is_none() && world.state.scripts.of(post.entity).faults < limits::FAULTS
        })
    }

    /// Gives `on_spawn` its turn, unless it has had it.
    pub fn start(&mut self, post: Post) {
        if !self.with_world(|world| post.instance(&mut world.state.scripts).started)
            && self.admits(post)
        {
            self.with_world(|world| post.instance(&mut world.state.scripts).started = true);
            self.call(post, Hook::Spawn, &[]);
        }
    }

    /// Calls any hook but `pattern`, if the script defines it.
    pub fn call(&mut self, post: Post, hook: Hook, extra: &[Extra<'_>]) {
        if !self.defines(post, hook) || !self.admits(post) {
            return;
        }
        self.call.borrow_mut().enter(post, hook);
        let give = |at: usize| extra.get(at).map_or(Ok(Nil), |extra| extra.give(self.converter()));
        let arguments = || Ok((handle(post.entity), give(0)?, give(1)?, give(2)?));
        let script = self.programs[&post.script].compiled.as_ref().map_err(Stop::clone);
        let outcome = script.and_then(|script| self.sandbox.call(script, hook, arguments));
        let outcome = self.settle(outcome);
        self.leave(post, hook, outcome);
    }

    /// Counts down the pattern's wait, and at its end runs the pattern to its next.
    pub fn advance_pattern(&mut self, post: Post) {
        let code = self.program(post.script).code;
        let is_due = self.with_world(|world| {
            let pattern = &mut post.instance(&mut world.state.scripts).pattern;
            pattern.take_if(|pattern| pattern.code != code);
            pattern.as_mut().is_none_or(|pattern| {
                pattern.wait_ticks = pattern.wait_ticks.saturating_sub(1);
                pattern.wait_ticks == 0
            })
        });
        // A run that ends on waking is followed at once by the next, so the period is the sum of
        // its waits. One that ends without having waited is followed on the next tick.
        if is_due
            && self.run_pattern(post, code)
            && self.with_world(|world| super::fields::is_active(world.state, post.entity))
        {
            self.run_pattern(post, code);
        }
    }

    /// Whether a run that had been waiting came to its end.
    fn run_pattern(&mut self, post: Post, code: u32) -> bool {
        if !self.admits(post) {
            return false;
        }
        self.call.borrow_mut().enter(post, Hook::Pattern);
        let waiting =
            self.with_world(|world| post.instance(&mut world.state.scripts).pattern.take());
        let had_waited = waiting.is_some();
        let outcome = self
            .revive(post, code, waiting)
            .and_then(|(pattern, coroutine)| self.resume(post, pattern, coroutine));
        let has_ended = outcome == Ok(true);
        self.leave(post, Hook::Pattern, outcome.map(drop));
        had_waited && has_ended
    }

    /// The coroutine of a waiting pattern: the cached one, or one made by running the journal again.
    /// With no pattern, or a journal that does not fit, it is a new run.
    fn revive(
        &mut self,
        post: Post,
        code: u32,
        waiting: Option<Pattern>,
    ) -> Result<(Pattern, Coroutine), Stop> {
        let cached = self.coroutines.remove(&(post.entity, post.state));
        let fresh = || {
            self.sandbox.coroutine().map(|thread| Coroutine {
                thread,
                position: (0, 0, 0),
                work: 0,
                burden: 0,
            })
        };
        if let Some(mut pattern) = waiting {
            if let Some(coroutine) = cached.filter(|cached| cached.position == position(&pattern)) {
                return Ok((pattern, coroutine));
            }
            let mut coroutine = fresh()?;
            self.call.borrow_mut().tape =
                Tape::Replay { journal: std::mem::take(&mut pattern.journal), offset: 0 };
            let fits = self.replay(post, pattern.waits, &mut coroutine);
            let tape = std::mem::take(&mut self.call.borrow_mut().tape);
            if let (true, Tape::Replay { journal, offset }) = (fits?, tape)
                && offset == journal.size()
            {
                return Ok((Pattern { journal, ..pattern }, coroutine));
            }
        }
        Ok((Pattern { code, ..Pattern::default() }, fresh()?))
    }

    fn replay(&self, post: Post, waits: u32, coroutine: &mut Coroutine) -> Result<bool, Stop> {
        for _ in 0..waits.min(limits::PATTERN_WAITS + 1) {
            let outcome = self.step(post, coroutine);
            self.call.borrow_mut().skip_write_back();
            match outcome {
                Ok(Some(_)) if coroutine.work <= limits::PATTERN_INSTRUCTIONS => {}
                Err(Stop::OutOfMemory) => return Err(Stop::OutOfMemory),
                _ => return Ok(false),
            }
        }
        Ok((1..=limits::PATTERN_WAITS).contains(&waits))
    }

    /// Runs a coroutine to its next wait.
    fn step(&self, post: Post, coroutine: &mut Coroutine) -> Result<Option<u32>, Stop> {
        let script = self.programs[&post.script].compiled.as_ref().map_err(Stop::clone)?;
        let outcome =
            self.sandbox.resume(&coroutine.thread, script, handle(post.entity), coroutine.burden);
        coroutine.burden = self.sandbox.meter.burden();
        // What the engine charged for its answers is left out, since a replay is spared it.
        coroutine.work +=
            self.sandbox.meter.spent() - std::mem::take(&mut self.call.borrow_mut().answering_cost);
        outcome
    }

    /// Whether the run came to its end.
    fn resume(
        &mut self,
        post: Post,
        mut pattern: Pattern,
        mut coroutine: Coroutine,
    ) -> Result<bool, Stop> {
        self.call.borrow_mut().tape = Tape::Record(std::mem::take(&mut pattern.journal));
        let outcome = self.step(post, &mut coroutine);
        if let Tape::Record(journal) = std::mem::take(&mut self.call.borrow_mut().tape) {
            pattern.journal = journal;
        }
        let Some(wait_ticks) = self.settle(outcome)? else { return Ok(true) };
        let too_long = |limit: String| {
            let objection = format!(
                "one run of a pattern may {limit}: let it return, and it starts again by itself"
            );
            Err(self.sandbox.refuse_wait(&coroutine.thread, objection))
        };
        if pattern.waits >= limits::PATTERN_WAITS {
            return too_long(format!("wait only {} times", limits::PATTERN_WAITS));
        }
        if coroutine.work > limits::PATTERN_INSTRUCTIONS {
            return too_long(format!("take only {} instructions", limits::PATTERN_INSTRUCTIONS));
        }
        let pattern = Pattern { waits: pattern.waits + 1, wait_ticks, ..pattern };
        coroutine.position = position(&pattern);
        self.coroutines.insert((post.entity, post.state), coroutine);
        self.with_world(|world| post.instance(&mut world.state.scripts).pattern = Some(pattern));
        Ok(false)
    }

    /// Writes back the tables that a call took from `memory`, which may yet make it fail.
    fn settle<T>(&self, outcome: Result<T, Stop>) -> Result<T, Stop> {
        let result = outcome?;
        let written = self.call.borrow_mut().write_back(self.converter());
        written.map(|()| result).map_err(|stop| self.sandbox.meter.take_stop().unwrap_or(stop))
    }

    fn leave(&mut self, post: Post, hook: Hook, outcome: Result<(), Stop>) {
        self.spent += CALL_COST + self.sandbox.meter.spent();
        let mut call = self.call.borrow_mut();
        call.leave(outcome.is_ok());
        let world = &mut *call.world;
        let file = || world.definitions.text(post.script).unwrap_or_default();
        match outcome {
            Ok(()) => {}
            Err(Stop::OutOfMemory) => {
                let megabytes = limits::HEAP_BYTES >> 20;
                world.out.fatal = Some(format!(
                    "scripts have filled Lua's {megabytes} MB of memory, in {}",
                    file()
                ));
            }
            Err(Stop::Fault { line, message }) => {
                let line =
                    line.or(self.programs[&post.script].hook_lines[hook as usize]).unwrap_or(1);
                report(world, post, line, message);
            }
        }
    }
}

fn report(world: &mut World<'_>, post: Post, line: u32, mut message: String) {
    let faults = &mut world.state.scripts.of(post.entity).faults;
    *faults = faults.saturating_add(1);
    if *faults == limits::FAULTS {
        message += &format!(" (after {} faults, this entity's scripts stop)", limits::FAULTS);
    }
    let position = super::fields::position(world.state, post.entity).unwrap_or_default();
    let cause = Cause::Script { entity: post.entity, script: post.script };
    let event = Event::new(EventKind::ScriptFault, post.script, cause).on(post.entity, position);
    world.out.event(event.amount(line as i32).text(message));
}

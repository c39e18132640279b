//! One Lua state in which scripts can compute, and do nothing else but make requests of the engine.

mod matching;
mod meter;
mod natives;
mod tables;

use std::sync::{Arc, OnceLock};

use mlua::{
    ChunkMode, Function, HookTriggers, Lua, LuaOptions, StdLib, Table, Thread, Value, VmState,
};

pub(super) use meter::{Meter, Stop, burden, running_line};
pub(super) use natives::CROSSING_COST;
pub(super) use tables::sorted_keys;

use super::request::{Field, Request};
use super::{Hook, limits, source};

/// The name in the positions of errors that arise in the sandbox's own Lua.
pub(super) const CHUNK: &str = "engine";
/// Lua's message when an allocation fails.
const NO_MEMORY: &str = "not enough memory";
/// Instructions between two looks at the budget.
pub(super) const STRIDE: u32 = 500;

pub(super) struct Sandbox {
    pub lua: Lua,
    pub meter: Arc<Meter>,
    /// Gives a script's chunk its operators.
    link: Function,
    bind: Function,
    call: Function,
}

/// A script, ready to run.
pub(super) struct Compiled {
    /// Runs its file in an environment.
    function: Function,
    /// Of the strings that are written in it.
    burden: i64,
}

/// The functions that take a script's requests: one for any, and one for each of the commonest.
pub(super) struct Doors {
    pub any: Function,
    pub read: Function,
    pub write: Function,
    pub recall: Function,
    pub store: Function,
}

/// What a hook is called with: `self`, and at most three more.
pub(super) type Arguments = (Value, Value, Value, Value);

impl Sandbox {
    pub fn new() -> mlua::Result<Self> {
        static LIBRARY: OnceLock<Vec<u8>> = OnceLock::new();
        static STRINGS: OnceLock<Vec<u8>> = OnceLock::new();
        static ENGINE: OnceLock<Vec<u8>> = OnceLock::new();

        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::COROUTINE;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        let meter = Arc::new(Meter::default());
        let natives = natives::create(&lua, &meter)?;
        let strings = load_once(&lua, &STRINGS, include_str!("strings.lua"))?;
        let library: Table =
            load_once(&lua, &LIBRARY, include_str!("library.lua"))?.call((&natives, strings))?;

        let requests =
            lua.create_table_from(Request::ALL.map(|request| (request.name(), request as u8)))?;
        let fields = lua.create_table_from(Field::ALL.map(|field| (field.name(), field as u8)))?;
        let hooks = lua.create_table_from(Hook::ALL.map(|hook| (hook as u8, hook.name())))?;
        let engine = load_once(&lua, &ENGINE, include_str!("engine.lua"))?;
        let (link, bind, call, handles) =
            engine.call((natives, library, requests, fields, hooks, Hook::Pattern as u8))?;
        lua.set_type_metatable::<mlua::LightUserData>(Some(handles));
        lua.set_memory_limit(limits::HEAP_BYTES)?;
        let sandbox = Self { lua, meter, link, bind, call };
        sandbox.restart_count()?;
        Ok(sandbox)
    }

    pub fn compile(&self, source: &str) -> Result<Compiled, Stop> {
        self.meter.reset(0);
        let function = self.link.call(source::compile(&self.lua, source)?)?;
        Ok(Compiled { function, burden: source::heaviest_literal(source) })
    }

    /// Sends requests through these from now on.
    pub fn bind(&self, doors: Doors, tick_rate: u32) -> mlua::Result<()> {
        self.meter.reset(0);
        self.bind.call((tick_rate, doors.any, doors.read, doors.write, doors.recall, doors.store))
    }

    /// Runs a script's file in a fresh environment, and then one of its hooks.
    pub fn call(
        &self,
        script: &Compiled,
        hook: Hook,
        arguments: impl FnOnce() -> mlua::Result<Arguments>,
    ) -> Result<(), Stop> {
        self.meter.reset(0);
        self.restart_count()?;
        let arguments = self.meter.bear(&self.lua, script.burden).and_then(|()| arguments());
        let call =
            |(entity, a, b, c)| self.call.call((&script.function, hook as u8, entity, a, b, c));
        self.conclude(arguments.and_then(call)).map(drop)
    }

    /// A coroutine for one run of a pattern. It counts its own instructions, from zero.
    pub fn coroutine(&self) -> mlua::Result<Thread> {
        self.lua.create_thread(self.call.clone())
    }

    /// Runs a pattern to its next `wait`, whose length it gives, or to its end. It still holds the
    /// strings of its earlier turns, whose `burden` it is given.
    pub fn resume(
        &self,
        coroutine: &Thread,
        script: &Compiled,
        entity: Value,
        burden: i64,
    ) -> Result<Option<u32>, Stop> {
        self.meter.reset(burden);
        let resume = |()| coroutine.resume((&script.function, Hook::Pattern as u8, entity));
        self.conclude(self.meter.bear(&self.lua, script.burden).and_then(resume))
    }

    /// Makes the `wait` that a pattern has just reached fail, so that the fault has its line.
    pub fn refuse_wait(&self, coroutine: &Thread, objection: String) -> Stop {
        let outcome = self.conclude(coroutine.resume(objection.as_str()));
        outcome.err().unwrap_or(Stop::fault(objection))
    }

    /// What is left of an earlier call's stride must not count against the next one.
    fn restart_count(&self) -> mlua::Result<()> {
        let meter = Arc::clone(&self.meter);
        self.lua
            .set_global_hook(HookTriggers::new().every_nth_instruction(STRIDE), move |lua, _| {
                meter.count_stride(lua).map(|()| VmState::Continue)
            })
    }

    fn conclude(&self, results: mlua::Result<(Value, Value)>) -> Result<Option<u32>, Stop> {
        if let Some(stop) = self.meter.take_stop() {
            return Err(stop);
        }
        match results? {
            (Value::Integer(ticks), _) => Ok(Some(u32::try_from(ticks).unwrap_or(u32::MAX))),
            (Value::Boolean(true), _) => Ok(None),
            // Lua calls no message handler when it is out of memory or of stack.
            (_, Value::String(message)) => Err(Stop::from_message(&message.to_string_lossy())),
            _ => Err(Stop::fault("stack overflow")),
        }
    }
}

/// Loads the sandbox's own Lua, compiling it once in a process: step-clone makes a state every tick.
fn load_once(lua: &Lua, compiled: &OnceLock<Vec<u8>>, text: &str) -> mlua::Result<Function> {
    if let Some(bytecode) = compiled.get() {
        return lua.load(bytecode).set_mode(ChunkMode::Binary).into_function();
    }
    let function = lua.load(text).set_name(format!("={CHUNK}")).into_function()?;
    compiled.get_or_init(|| function.dump(false));
    Ok(function)
}

//! The Lua state in which one condition runs, and the host's side of `library.lua`.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use backtick_sim::reflect::{Layout, Mistake, Path, Segment};
use backtick_sim::{Name, Value};
use mlua::{ChunkMode, Function, HookTriggers, IntoLua, Lua, LuaOptions, StdLib, Table, VmState};

use super::notation::decimal;
use super::question::{Facts, Question, Subject, event_kind};

const INSTRUCTIONS_A_ROUND: u32 = 10_000;
const MAX_ROUNDS: u32 = 2_000;
const MAX_HEAP_BYTES: usize = 64 << 20;
/// A condition that walks a group meets new ids for as long as the run lasts.
const MAX_PLACES: usize = 50_000;

/// The questions of one evaluation, in order, with their answers.
pub(super) type Trace = Vec<(Question, Value)>;

pub(super) struct Machine {
    lua: Lua,
    condition: Function,
    evaluate: Function,
    rounds: Arc<AtomicU32>,
    places: Places,
}

impl Machine {
    pub fn new(text: &str) -> mlua::Result<Self> {
        let lua = Lua::new_with(StdLib::MATH | StdLib::STRING, LuaOptions::new())?;
        lua.set_memory_limit(MAX_HEAP_BYTES)?;
        let library = lua.load(include_str!("library.lua")).set_name("=");
        let (environment, evaluate): (Table, Function) = library.eval()?;
        let chunk = lua.load(format!("return ({text}\n)")).set_name("=").set_mode(ChunkMode::Text);
        let condition = chunk.set_environment(environment).into_function()?;
        let rounds = Arc::new(AtomicU32::new(0));
        let spent = rounds.clone();
        let triggers = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_A_ROUND);
        lua.set_hook(triggers, move |_, _| match spent.fetch_add(1, Relaxed) {
            ..MAX_ROUNDS => Ok(VmState::Continue),
            _ => Err(mlua::Error::runtime("the condition takes too long")),
        })?;
        let places =
            Places { all: vec![(Arc::default(), Layout::of_state())], children: HashMap::new() };
        Ok(Self { lua, condition, evaluate, rounds, places })
    }

    /// Whether a fresh machine should take this one's place.
    pub fn is_worn(&self) -> bool {
        self.places.all.len() > MAX_PLACES
    }

    pub fn run(
        &mut self,
        text: &str,
        facts: Facts<'_>,
        trace: &mut Trace,
    ) -> Result<bool, Mistake> {
        self.rounds.store(0, Relaxed);
        trace.clear();
        let mut host = Host { text, facts, trace, places: &mut self.places, mistake: None };
        let result = self.lua.scope(|scope| {
            let ask = scope.create_function_mut(|lua, asked| host.ask(lua, asked))?;
            self.evaluate.call::<bool>((&self.condition, ask))
        });
        match (result, host.mistake) {
            (_, Some(mistake)) => Err(mistake),
            (Ok(holds), None) => Ok(holds),
            (Err(error), None) => {
                let message = message(&error);
                let met_absence = trace.iter().any(|(_, answer)| *answer == Value::Null);
                let tripped_on_it = message.contains("nil") || message.starts_with("count takes");
                if met_absence && tripped_on_it {
                    Ok(false)
                } else {
                    Err(Mistake::at(text, 0, message))
                }
            }
        }
    }
}

/// Lua's own words for an error, with no line number or traceback.
pub(super) fn message(error: &mlua::Error) -> String {
    let whole = match error {
        mlua::Error::CallbackError { cause, .. } => return message(cause),
        mlua::Error::MemoryError(_) => "the condition takes too much memory".to_owned(),
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => {
            message.clone()
        }
        other => other.to_string(),
    };
    let line = whole.lines().next().unwrap_or_default();
    line.trim_start_matches(|c: char| c == ':' || c.is_ascii_digit()).trim_start().to_owned()
}

/// The paths that the condition has reached, by the numbers that Lua knows them by.
struct Places {
    all: Vec<(Arc<Path>, &'static Layout)>,
    children: HashMap<(usize, Segment), usize>,
}

impl Places {
    fn child(&mut self, parent: usize, step: Segment, text: &str) -> Result<usize, Mistake> {
        let key = (parent, step);
        if let Some(known) = self.children.get(&key) {
            return Ok(*known);
        }
        let ((path, layout), step) = (&self.all[parent], &key.1);
        let refusal = || layout.refusal(path, step, text, text.find(&step.key()).unwrap_or(0));
        let child = (Arc::new(path.join(step.clone())), layout.child(step).ok_or_else(refusal)?);
        self.children.insert(key, self.all.len());
        self.all.push(child);
        Ok(self.all.len() - 1)
    }
}

struct Host<'a> {
    text: &'a str,
    facts: Facts<'a>,
    trace: &'a mut Trace,
    places: &'a mut Places,
    mistake: Option<Mistake>,
}

/// A value, or else the number of a place.
type Reply = mlua::Result<(mlua::Value, Option<usize>)>;

impl Host<'_> {
    fn ask(
        &mut self,
        lua: &Lua,
        (question, subject, detail): (u8, mlua::Value, mlua::Value),
    ) -> Reply {
        let place = subject.as_usize().unwrap_or(0);
        let question = match question {
            1 => return self.child(lua, place, &detail),
            2 => Question::Count(self.places.all[place].0.clone()),
            3 => Question::Keys(self.places.all[place].0.clone()),
            _ => self.event(&subject, &detail)?,
        };
        Ok((self.answer(lua, question)?, None))
    }

    fn child(&mut self, lua: &Lua, parent: usize, key: &mlua::Value) -> Reply {
        let Some(step) = segment(key) else { return Ok((mlua::Nil, None)) };
        let child =
            self.places.child(parent, step, self.text).map_err(|mistake| self.fail(mistake))?;
        let (path, layout) = &self.places.all[child];
        let is_always_there = matches!(self.places.all[parent].1.present(), Layout::Record(_))
            && matches!(layout, Layout::Record(_) | Layout::Map(_) | Layout::List(_));
        if is_always_there {
            return Ok((mlua::Nil, Some(child)));
        }
        let value = self.answer(lua, Question::Value(path.clone()))?;
        let has_children = matches!(self.trace.last(), Some((_, Value::Table(_))));
        Ok((value, has_children.then_some(child)))
    }

    fn event(&mut self, kind: &mlua::Value, subject: &mlua::Value) -> mlua::Result<Question> {
        let Some(Segment::Field(kind)) = segment(kind) else {
            return Err(mlua::Error::runtime("event takes a kind, as in event(\"damage\")"));
        };
        let offset = self.text.find("event").unwrap_or(0);
        let kind = event_kind(&kind, self.text, offset).map_err(|mistake| self.fail(mistake))?;
        let subject = match segment(subject) {
            Some(Segment::Index(id)) => Subject::Entity(id),
            Some(Segment::Field(name)) => Subject::Named(Name::of(&name)),
            None => Subject::Anything,
        };
        Ok(Question::Event(kind, subject))
    }

    fn answer(&mut self, lua: &Lua, question: Question) -> mlua::Result<mlua::Value> {
        let answer = question.answer(self.facts);
        let value = to_lua(lua, &answer);
        self.trace.push((question, answer));
        value
    }

    fn fail(&mut self, mistake: Mistake) -> mlua::Error {
        mlua::Error::runtime(&self.mistake.insert(mistake).message)
    }
}

fn segment(key: &mlua::Value) -> Option<Segment> {
    match key {
        mlua::Value::Integer(index) => Some(Segment::Index(*index)),
        mlua::Value::Number(index) if index.fract() == 0.0 => Some(Segment::Index(*index as i64)),
        mlua::Value::String(name) => Some(Segment::of_key(&name.to_string_lossy())),
        _ => None,
    }
}

fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<mlua::Value> {
    match value {
        Value::Null | Value::Table(_) => Ok(mlua::Nil),
        Value::Bool(flag) => flag.into_lua(lua),
        Value::Int(number) => number.into_lua(lua),
        Value::Number(number) => decimal(*number).into_lua(lua),
        Value::Text(text) => text.as_str().into_lua(lua),
        Value::List(keys) => {
            let keys: mlua::Result<Vec<_>> = keys.iter().map(|key| to_lua(lua, key)).collect();
            keys?.into_lua(lua)
        }
    }
}

//! A Lua expression that is true or false at each tick.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use backtick_sim::Value;
use backtick_sim::reflect::Mistake;
use backtick_sim::schema::lookalike_help;
use mlua::{ChunkMode, Lua, LuaOptions, StdLib};

use super::machine::{self, Machine, Trace};
use super::tokens::{Kind, Token, tokens};
use super::{Facts, names};

const MAX_BYTES: usize = 4096;
const MAX_READINGS: usize = 12;
const EXAMPLE: &str = "a condition looks like players[0].health < 2";

/// A checked condition. Each clone runs in a Lua state of its own, so give one to each thread.
pub struct Condition {
    text: Arc<str>,
    machine: Option<Machine>,
    trace: Trace,
    /// What the answers in `trace` led to.
    verdict: Option<bool>,
}

impl Condition {
    /// Checks the syntax and every name.
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        if text.len() > MAX_BYTES {
            let message = format!("a condition has at most {MAX_BYTES} bytes");
            return Err(Mistake::at(text, MAX_BYTES, message));
        }
        check_syntax(text)?;
        names::check(text)?;
        Ok(Self::unused(text.into()))
    }

    fn unused(text: Arc<str>) -> Self {
        Self { text, machine: None, trace: Trace::new(), verdict: None }
    }

    /// The condition as it was typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the result may depend on the tick's events, and not on its state alone.
    pub fn reads_events(&self) -> bool {
        self.text.contains("event")
    }

    /// Whether it is true, given `facts`. One that reads a field of an absent entity is false.
    ///
    /// Lua runs only if something that the condition read last time has changed since.
    pub fn holds(&mut self, facts: Facts<'_>) -> Result<bool, Mistake> {
        if let Some(verdict) = self.verdict
            && self.trace.iter().all(|(question, answer)| question.answer(facts) == *answer)
        {
            return Ok(verdict);
        }
        let machine = match self.machine.take().filter(|machine| !machine.is_worn()) {
            Some(machine) => machine,
            None => Machine::new(&self.text).map_err(|error| lua_mistake(&self.text, &error))?,
        };
        let verdict = self.machine.insert(machine).run(&self.text, facts, &mut self.trace);
        self.verdict = verdict.as_ref().ok().copied();
        verdict
    }

    /// The first few values that the last evaluation read, such as `players[0].health` and 2.
    pub fn readings(&self) -> Vec<(String, Value)> {
        let mut seen = HashSet::new();
        let worded = self
            .trace
            .iter()
            .filter_map(|(question, answer)| Some((question.wording(answer)?, answer.clone())));
        worded.filter(|(wording, _)| seen.insert(wording.clone())).take(MAX_READINGS).collect()
    }
}

impl Clone for Condition {
    fn clone(&self) -> Self {
        Self::unused(self.text.clone())
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Condition").field(&self.text).finish()
    }
}

fn lua_mistake(text: &str, error: &mlua::Error) -> Mistake {
    Mistake::at(text, 0, machine::message(error))
}

/// Lua gives no column. The mistake is at the first token that no ending could mend.
fn check_syntax(text: &str) -> Result<(), Mistake> {
    let lua = Lua::new_with(StdLib::NONE, LuaOptions::new());
    let lua = lua.map_err(|error| lua_mistake(text, &error))?;
    let compile = |source: String| lua.load(source).set_mode(ChunkMode::Text).into_function().err();
    let bare = |end: usize| compile(format!("return {}", &text[..end]));
    let enclosed = |end: usize| compile(format!("return ({}", &text[..end]));
    if bare(text.len()).is_none() && compile(format!("return ({text}\n)")).is_none() {
        return Ok(());
    }
    let is_final = |error: Option<mlua::Error>| {
        error.is_some_and(|error| {
            !matches!(error, mlua::Error::SyntaxError { incomplete_input: true, .. })
        })
    };
    let tokens = tokens(text);
    let is_mendable =
        |token: &Token<'_>| !is_final(bare(token.end())) && !is_final(enclosed(token.end()));
    Err(match (tokens.get(tokens.partition_point(is_mendable)), tokens.last()) {
        (Some(token), _) => unexpected(text, token),
        (None, None) => Mistake::at(text, 0, "the condition is empty").with_help(EXAMPLE),
        (None, Some(last)) if last.kind == Kind::Text && last.string().is_none() => {
            Mistake::at(text, last.offset, "the quote is not closed")
        }
        (None, Some(last)) => {
            Mistake::at(text, last.end(), "the condition stops short").with_help(EXAMPLE)
        }
    })
}

fn unexpected(text: &str, token: &Token<'_>) -> Mistake {
    let mistake = Mistake::at(text, token.offset, format!("unexpected \"{}\"", token.text));
    if let Some(help) = token.text.chars().next().and_then(lookalike_help) {
        return mistake.with_help(help);
    }
    // `//` divides, so Lua reads the first word of such a comment and stops at the second.
    let before = tokens(&text[..token.offset]);
    let is_prose =
        token.kind == Kind::Name && matches!(before[..], [.., mark, _] if mark.text == "//");
    if token.text == "#" || is_prose {
        return mistake.with_help("a condition is Lua, where a comment starts with \"--\"");
    }
    let in_lua = match token.text {
        "=" => "==",
        "!=" => "~=",
        "!" => "not",
        "&&" => "and",
        "||" => "or",
        _ => return mistake.with_help(EXAMPLE),
    };
    mistake.with_help(format!("did you mean \"{in_lua}\"?"))
}

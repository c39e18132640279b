//! The text of a script: what is hashed, what is checked, and what Lua is given to run.

mod check;
mod lexer;

pub use check::{Remark, check};

use super::Hook;
use super::sandbox::burden;
use lexer::tokens;

/// The name that Lua puts before the line in a script's errors. It is the same for every script,
/// since Lua would cut a long file name short.
pub(super) const CHUNK: &str = "script";

/// Names that start with this belong to the rewritten operators.
const RESERVED: &str = "__backtick";

/// A script without its comments and layout. Scripts that agree here behave alike.
pub fn canonical(source: &str) -> String {
    let words: Vec<&str> = tokens(without_mark(source)).iter().map(|token| token.text).collect();
    words.join(" ").replace("\r\n", "\n").replace('\r', "\n")
}

fn without_mark(source: &str) -> &str {
    source.strip_prefix('\u{feff}').unwrap_or(source)
}

/// For each of [`Hook::ALL`], the first line that names it. A hook never named is never called.
pub(super) fn hook_lines(source: &str) -> [Option<u32>; Hook::ALL.len()] {
    let tokens = tokens(without_mark(source));
    Hook::ALL.map(|hook| tokens.iter().find(|token| token.text == hook.name()).map(|at| at.line))
}

/// The greatest [`burden`] of the strings in a script. Any escape that may be a zero counts as one.
pub(super) fn heaviest_literal(source: &str) -> i64 {
    let text = canonical(source);
    let literals = tokens(&text).into_iter().filter(|it| it.text.starts_with(['"', '\'', '[']));
    let zeros = |text: &str| ["\0", "\\0", "\\x00", "\\u{0"].map(|zero| text.matches(zero).count());
    literals.map(|it| burden(it.text.len(), zeros(it.text).iter().sum())).max().unwrap_or(0)
}

/// Turns a script into a chunk that takes four operands, and gives a function of an environment.
///
/// Lua's own `^` and `#` are not deterministic, and its `..` has no limit. So `a ^ b` becomes
/// `a ^ POWER ^ b`, `a .. b` becomes `a .. JOIN .. b`, and `#a` becomes `LENGTH ^ a`: the extra
/// operands' metamethods do the work, while precedence and line numbers stay as they were.
/// And `...` goes through a function that charges for it, since one instruction copies it all.
fn rewritten(source: &str) -> String {
    let mut chunk = format!(
        "local {RESERVED}_power, {RESERVED}_join, {RESERVED}_length, {RESERVED}_spread = ...; \
         return function(_ENV, ...) "
    );
    let (mut copied, mut is_signature) = (0, false);
    for token in tokens(source) {
        is_signature = token.text == "function" || (is_signature && token.text != ")");
        let replacement = match token.text {
            "..." if !is_signature => format!(" {RESERVED}_spread(...)"),
            "^" => format!("^ {RESERVED}_power ^"),
            ".." => format!(".. {RESERVED}_join .."),
            "#" => format!(" {RESERVED}_length ^"),
            _ => continue,
        };
        chunk.push_str(&source[copied..token.offset]);
        chunk.push_str(&replacement);
        copied = token.offset + token.text.len();
    }
    chunk + &source[copied..] + "\nend"
}

/// Compiles a script, giving the chunk of [`rewritten`].
pub(super) fn compile(lua: &mlua::Lua, source: &str) -> mlua::Result<mlua::Function> {
    let source = without_mark(source);
    let load = |text: &str| {
        lua.load(text).set_name(format!("={CHUNK}")).set_mode(mlua::ChunkMode::Text).into_function()
    };
    // As it is written first: errors then speak of the author's text, and a stray `end` cannot
    // close the function that it is about to be wrapped in.
    load(source)?;
    if let Some(token) = tokens(source).iter().find(|token| token.text.starts_with(RESERVED)) {
        let message = format!("{CHUNK}:{}: names that start with {RESERVED} are taken", token.line);
        return Err(mlua::Error::runtime(message));
    }
    load(&rewritten(source))
}

/// Splits one of Lua's messages into the script's line, if it names one, and the rest.
pub(super) fn split_position(message: &str) -> (Option<u32>, &str) {
    let position = || {
        let (chunk, rest) = message.split_once(':')?;
        let (line, text) = rest.split_once(": ")?;
        let line = line.parse().ok()?;
        [CHUNK, super::sandbox::CHUNK]
            .contains(&chunk)
            .then(|| ((chunk == CHUNK).then_some(line), text))
    };
    position().unwrap_or((None, message))
}

/// The words of an error, without the layers that `mlua` puts round it.
pub(super) fn root_message(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => root_message(cause),
        mlua::Error::BadArgument { pos, cause, .. } => {
            format!("bad argument #{pos} ({})", root_message(cause))
        }
        mlua::Error::FromLuaConversionError { from, to, .. } => {
            let wanted = if matches!(to.as_str(), "f64" | "i64") { "number" } else { to };
            format!("{wanted} expected, got {from}")
        }
        mlua::Error::SyntaxError { message, .. }
        | mlua::Error::RuntimeError(message)
        | mlua::Error::MemoryError(message) => {
            message.split("\nstack traceback:").next().unwrap_or_default().to_owned()
        }
        other => other.to_string(),
    }
}

//! What can be told about a script without running it.

use mlua::{Lua, LuaOptions, StdLib};

use super::lexer::{Token, tokens};
use super::{compile, root_message, split_position, without_mark};
use crate::schema::{Severity, lookalike_help};
use crate::script::{Hook, limits};

/// A problem in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub line: u32,
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
}

impl Remark {
    fn warning(line: u32, message: String, help: String) -> Self {
        Self { line, severity: Severity::Warning, message, help: Some(help) }
    }
}

/// Finds a syntax error, or else each `wait` in an endless loop and each hook that will never run.
pub fn check(source: &str) -> Vec<Remark> {
    let tokens = tokens(without_mark(source));
    let compiled = Lua::new_with(StdLib::NONE, LuaOptions::new())
        .and_then(|lua| compile(&lua, source).map(drop));
    if let Err(error) = compiled {
        let message = root_message(&error);
        let (line, text) = split_position(&message);
        let last_line = source.trim_end().lines().count().max(1) as u32;
        let line = line.unwrap_or(1).min(last_line);
        let help = syntax_help(without_mark(source), &tokens, line, text);
        return vec![Remark { line, severity: Severity::Error, message: text.into(), help }];
    }
    let mut remarks: Vec<Remark> = endless_waits(&tokens).into_iter().map(endless_wait).collect();
    remarks.extend((0..tokens.len()).filter_map(|at| idle_hook(&tokens, at)));
    remarks.sort_by_key(|remark| remark.line);
    remarks
}

/// What other languages write, and what to say of it. Lua has none of these. Longer ones first.
const FOREIGN: [(&[&str], &str); 10] = [
    (&["!="], "Lua writes `!=` as `~=`"),
    (&["!"], "Lua writes `!` as `not`"),
    (&["&&"], "Lua writes `&&` as `and`"),
    (&["||"], "Lua writes `||` as `or`"),
    (&["+=", "++"], "Lua has no `+=` or `++`: write `a = a + 1`"),
    (&["-="], "Lua has no `-=`: write `a = a - 1`"),
    (&["*=", "/=", "%=", "..="], "Lua has no operator that also assigns: write `a = a * 2`"),
    (&["/*"], "a long comment in Lua is `--[[ like this ]]`"),
    (&["**"], "Lua writes `**` as `^`"),
    (&["==="], "Lua writes `===` as `==`"),
];

/// Advice for a syntax error on `line` that comes of another language's habit, or of pasted text.
fn syntax_help(source: &str, tokens: &[Token<'_>], line: u32, message: &str) -> Option<String> {
    let on = |line: u32| {
        let start = tokens.partition_point(|token| token.line < line);
        &tokens[start..tokens.partition_point(|token| token.line <= line)]
    };
    let foreign = |token: &Token<'_>| {
        let is_here = |written: &&str| source[token.offset..].starts_with(written);
        let habit = FOREIGN.iter().find(|(written, _)| written.iter().any(is_here));
        habit
            .map(|(_, help)| (*help).to_owned())
            .or_else(|| lookalike_help(token.text.chars().next()?))
    };
    let comment = |tokens: &[Token<'_>], message: &str| {
        let mark = foreign_comment(tokens, message)?;
        Some(format!("a comment in Lua starts with `--`, not `{mark}`"))
    };
    // A comment's words can pass for code, so that Lua stumbles only on the next line.
    let before = tokens.iter().rfind(|token| token.line < line);
    comment(on(line), message)
        .or_else(|| on(line).iter().find_map(foreign))
        .or_else(|| comment(on(before?.line), ""))
}

/// A `//` or `#` in one line that is no operator: it starts the line, Lua stopped at it, or prose
/// follows it.
fn foreign_comment<'a>(line: &[Token<'a>], message: &str) -> Option<&'a str> {
    const AFTER_A_VALUE: [&str; 8] = ["and", "or", "then", "do", "end", "else", "elseif", "until"];
    let starts_comment = |(at, token): &(usize, &Token<'_>)| {
        let is_prose = matches!(&line[at + 1..], [first, second, ..]
            if first.is_word() && second.is_word() && !AFTER_A_VALUE.contains(&second.text));
        matches!(token.text, "//" | "#")
            && (*at == 0 || is_prose || message.ends_with(&format!("near '{}'", token.text)))
    };
    line.iter().enumerate().find(starts_comment).map(|(_, token)| token.text)
}

fn endless_wait(line: u32) -> Remark {
    let waits = limits::PATTERN_WAITS;
    Remark::warning(
        line,
        format!(
            "this `wait` is in an endless loop, but one run of a pattern may wait only {waits} times"
        ),
        "remove the loop and let `pattern` return: it starts again by itself. \
         Keep in `memory` what must outlast the run"
            .into(),
    )
}

/// A function that looks like a hook, but that neither the engine nor the script ever calls.
fn idle_hook(tokens: &[Token<'_>], at: usize) -> Option<Remark> {
    let [keyword, name, bracket, ..] = &tokens[at..] else { return None };
    if keyword.text != "function" || bracket.text != "(" || !name.is_word() {
        return None;
    }
    let likeness = |hook: &&str| strsim::damerau_levenshtein(hook, &name.text.to_lowercase());
    let hook = Hook::ALL.map(Hook::name).into_iter().min_by_key(likeness)?;
    let is_local = at > 0 && tokens[at - 1].text == "local";
    let help = match (hook == name.text, is_local) {
        (true, true) => "remove `local`: the engine calls only global functions".to_owned(),
        (false, _) if likeness(&hook) <= 2 => format!("did you mean `{hook}`?"),
        _ => return None,
    };
    let is_used = tokens.iter().filter(|token| token.text == name.text).count() > 1;
    (!is_used).then(|| Remark::warning(name.line, format!("`{}` is never called", name.text), help))
}

#[derive(Clone, Copy, PartialEq)]
enum Opener<'a> {
    /// With the token before its parameters, which is its name if it has one.
    Function(&'a str),
    Loop {
        endless: bool,
    },
    Other,
}

struct Block<'a> {
    opener: Opener<'a>,
    /// The line of the first wait inside.
    wait: Option<u32>,
    /// Whether a `break`, `return` or `goto` can leave it.
    has_exit: bool,
}

/// The lines that wait, themselves or through a function above them, in a loop with no way out.
fn endless_waits(tokens: &[Token<'_>]) -> Vec<u32> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let mut waiting_functions = vec!["wait"];
    let (mut blocks, mut lines) = (Vec::<Block<'_>>::new(), Vec::new());
    let mut labels = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "::" && text(at + 2) == "::" {
            labels.push((at, blocks.len()));
        } else if token.text == "goto" {
            // A jump back, in the label's own block, is taken every time.
            let label = labels.iter().rfind(|(label, _)| text(label + 1) == text(at + 1));
            let body = label.filter(|(_, depth)| *depth == blocks.len());
            let body = body.map_or(&[][..], |(label, _)| &tokens[*label..at]);
            if !body.iter().any(|token| matches!(token.text, "break" | "return" | "goto")) {
                let wait = body.iter().find(|token| waiting_functions.contains(&token.text));
                lines.extend(wait.map(|token| token.line));
            }
        }
        if let Some(opener) = opener(tokens, at) {
            blocks.push(Block { opener, wait: None, has_exit: false });
            continue;
        }
        let is_function = |block: &Block<'_>| matches!(block.opener, Opener::Function(_));
        let function = blocks.iter().rposition(is_function).unwrap_or(0);
        let mut inside = blocks[function..].iter_mut().rev();
        match token.text {
            "break" => {
                if let Some(block) =
                    inside.find(|block| matches!(block.opener, Opener::Loop { .. }))
                {
                    block.has_exit = true;
                }
            }
            "goto" if text(at + 1) == "continue" => {}
            "return" | "goto" => inside.for_each(|block| block.has_exit = true),
            "end" | "until" => match blocks.pop() {
                Some(Block { opener: Opener::Function(name), wait: Some(_), .. }) => {
                    waiting_functions.push(name);
                }
                Some(Block { opener: Opener::Loop { endless }, wait, has_exit: false }) => {
                    let never = token.text == "until" && matches!(text(at + 1), "false" | "nil");
                    lines.extend(wait.filter(|_| endless || (never && text(at + 2) != "or")));
                }
                _ => {}
            },
            _ if text(at.wrapping_sub(1)) == "function" => {}
            name if waiting_functions.contains(&name) && text(at + 1) == "(" => {
                inside.for_each(|block| block.wait = block.wait.or(Some(token.line)));
            }
            _ => {}
        }
    }
    lines.dedup();
    lines
}

/// The block that the token at `at` opens, if any. That of a `while` or `for` opens at its `do`.
fn opener<'a>(tokens: &[Token<'a>], at: usize) -> Option<Opener<'a>> {
    match tokens[at].text {
        "if" => Some(Opener::Other),
        "repeat" => Some(Opener::Loop { endless: false }),
        "function" => {
            let name = tokens[at + 1..].iter().take_while(|token| token.text != "(").last();
            Some(Opener::Function(name.map_or("", |token| token.text)))
        }
        "do" => {
            let before = &tokens[..at];
            let start =
                before.iter().rposition(|token| matches!(token.text, "while" | "for" | "do"));
            let header: Vec<&str> =
                before[start.unwrap_or(at)..].iter().map(|token| token.text).collect();
            Some(match header[..] {
                ["while", always] | ["while", "(", always, ")"] => {
                    Opener::Loop { endless: always == "true" || always.parse::<u64>().is_ok() }
                }
                // A pattern is never resumed once its entity has died.
                ["while", "self", ".", "alive"]
                | ["for", .., ",", "math", ".", "huge" | "maxinteger"] => {
                    Opener::Loop { endless: true }
                }
                ["while" | "for", ..] => Opener::Loop { endless: false },
                _ => Opener::Other,
            })
        }
        _ => None,
    }
}

//! Checks the names in a condition before it runs, since in Lua a mistyped one is silently nil.

use backtick_sim::reflect::{Layout, Mistake, Path, Segment};

use super::question::event_kind;
use super::tokens::{Kind, Token, tokens};

const KEYWORDS: &[&str] = &[
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// What a condition can use beside the state. `library.lua` defines each.
pub(super) const LIBRARY: &[&str] = &[
    "count", "event", "ipairs", "math", "pairs", "select", "string", "tonumber", "tostring", "type",
];

pub(super) fn check(text: &str) -> Result<(), Mistake> {
    let tokens = tokens(text);
    let locals = locals(&tokens);
    let is = |at: Option<usize>, symbols: &[&str]| {
        at.and_then(|at| tokens.get(at)).is_some_and(|token| symbols.contains(&token.text))
    };
    for (at, token) in tokens.iter().enumerate() {
        let is_member =
            is(at.checked_sub(1), &[".", ":", "::", "goto"]) || is(Some(at + 1), &["="]);
        let is_own = KEYWORDS.contains(&token.text) || locals.contains(&token.text);
        if token.kind != Kind::Name || is_member || is_own {
            continue;
        }
        match token.text {
            "event" => check_event(text, &tokens[at + 1..])?,
            name if LIBRARY.contains(&name) => {}
            _ => check_path(text, token, &tokens[at + 1..])?,
        }
    }
    Ok(())
}

/// The names that the condition declares for itself, wherever their scope is.
fn locals<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let rest = &tokens[at + 1..];
        let length = match token.text {
            "function" => rest.iter().take_while(|token| token.text != ")").count(),
            "for" | "local" => {
                2 * rest.iter().skip(1).step_by(2).take_while(|token| token.text == ",").count() + 1
            }
            _ => 0,
        };
        names.extend(rest.iter().take(length).map(|token| token.text));
    }
    names
}

fn check_event(text: &str, rest: &[Token<'_>]) -> Result<(), Mistake> {
    let literal = match rest {
        [open, kind, next, ..] if open.text == "(" && [",", ")"].contains(&next.text) => kind,
        [kind, ..] => kind,
        [] => return Ok(()),
    };
    match literal.string() {
        Some(kind) => event_kind(&kind, text, literal.offset + 1).map(drop),
        None if literal.kind == Kind::Name && event_kind(literal.text, text, 0).is_ok() => {
            let mistake = Mistake::at(text, literal.offset, "the kind of an event goes in quotes");
            Err(mistake.with_help(format!("did you mean event(\"{}\")?", literal.text)))
        }
        None => Ok(()),
    }
}

fn check_path(text: &str, first: &Token<'_>, mut rest: &[Token<'_>]) -> Result<(), Mistake> {
    let mut path = Path::root().field(first.text);
    let Some(mut layout) = Layout::at(&path) else {
        let names = [Layout::of_state().field_names().as_slice(), LIBRARY].concat();
        let message = format!("nothing is called \"{}\"", first.text);
        return Err(Mistake::at(text, first.offset, message).suggesting(first.text, &names));
    };
    while let Some((step, offset, length)) = next_step(rest) {
        let is_computed = step.is_none();
        let step = step.unwrap_or(Segment::Index(0));
        layout = match layout.child(&step) {
            Some(child) => child,
            None if is_computed => return Ok(()),
            None => return Err(layout.refusal(&path, &step, text, offset)),
        };
        (path, rest) = (path.join(step), &rest[length..]);
    }
    check_comparison(text, &path, layout, rest)
}

/// The step that `rest` starts with (`None` if it is computed), its offset, and its token count.
fn next_step(rest: &[Token<'_>]) -> Option<(Option<Segment>, usize, usize)> {
    match rest {
        [dot, name, ..] if dot.text == "." => {
            Some((Some(Segment::Field(name.text.to_owned())), name.offset, 2))
        }
        [open, key, ..] if open.text == "[" => {
            let mut depth = 0;
            let close = rest.iter().position(|token| {
                depth += i32::from(token.text == "[") - i32::from(token.text == "]");
                depth == 0
            })?;
            let index = key.text.parse().ok().map(Segment::Index);
            let literal = index.or_else(|| key.string().map(|key| Segment::of_key(&key)));
            Some((literal.filter(|_| close == 2), key.offset, close + 1))
        }
        _ => None,
    }
}

/// A field that holds one of a few words is never equal to any other.
fn check_comparison(
    text: &str,
    path: &Path,
    layout: &Layout,
    rest: &[Token<'_>],
) -> Result<(), Mistake> {
    if let (Layout::Choice(words), [operator, literal, after @ ..]) = (layout.present(), rest)
        && ["==", "~="].contains(&operator.text)
        && after.first().is_none_or(|token| token.text != "..")
        && let Some(word) = literal.string().filter(|word| !words.contains(&word.as_str()))
    {
        let mistake = Mistake::at(text, literal.offset + 1, format!("{path} is never \"{word}\""));
        return Err(mistake.suggesting(&word, words));
    }
    Ok(())
}

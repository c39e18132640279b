//! Cuts Lua text into tokens, so that a mistake can be given its column, and a name its place.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    Text,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// In bytes.
    pub offset: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }

    fn between_quotes(&self) -> Option<&str> {
        let quote = self.text.chars().next().filter(|first| matches!(first, '"' | '\''))?;
        self.text[1..].strip_suffix(quote)
    }

    /// What a quoted string holds, unless it is not closed or has an escape beyond the simple ones.
    pub fn string(&self) -> Option<String> {
        let mut characters = self.between_quotes()?.chars();
        let mut string = String::new();
        while let Some(character) = characters.next() {
            string.push(match character {
                '\\' => match characters.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    same @ ('\\' | '"' | '\'') => same,
                    _ => return None,
                },
                plain => plain,
            });
        }
        Some(string)
    }
}

/// Longer symbols first. The last three are not Lua, but are typed often enough to earn advice.
const SYMBOLS: &[&str] =
    &["...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::", "!=", "&&", "||"];

/// Never fails: whatever is not Lua becomes a symbol, for Lua's own parser to refuse.
pub(super) fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut offset = 0;
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        let (kind, length) = if first.is_ascii_whitespace() {
            (None, 1)
        } else if let Some(comment) = rest.strip_prefix("--") {
            let line = || comment.find(['\n', '\r']).unwrap_or(comment.len());
            (None, 2 + long_bracket(comment).unwrap_or_else(line))
        } else {
            let (kind, length) = token(rest, first);
            (Some(kind), length)
        };
        tokens.extend(kind.map(|kind| Token { kind, text: &rest[..length], offset }));
        offset += length;
    }
    tokens
}

/// Where the inside of each closed, quoted string is.
pub(crate) fn quoted_spans(source: &str) -> impl Iterator<Item = Range<usize>> {
    tokens(source).into_iter().filter_map(|token| {
        let inside = token.offset + 1;
        Some(inside..inside + token.between_quotes()?.len())
    })
}

fn token(rest: &str, first: char) -> (Kind, usize) {
    let starts_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    if starts_number(rest) || rest.strip_prefix('.').is_some_and(starts_number) {
        (Kind::Number, numeral(rest.as_bytes()))
    } else if is_word(first) {
        (Kind::Name, rest.find(|c| !is_word(c)).unwrap_or(rest.len()))
    } else if matches!(first, '"' | '\'') {
        (Kind::Text, quoted(rest.as_bytes()))
    } else if let Some(length) = long_bracket(rest) {
        (Kind::Text, length)
    } else {
        let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
        (Kind::Symbol, symbol.map_or(first.len_utf8(), |symbol| symbol.len()))
    }
}

pub(super) fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn numeral(bytes: &[u8]) -> usize {
    let exponent = if bytes.get(1).is_some_and(|x| b"xX".contains(x)) { b"pP" } else { b"eE" };
    let goes_on = |at: usize| match bytes[at] {
        b'+' | b'-' => exponent.contains(&bytes[at - 1]),
        byte => byte == b'.' || is_word(byte.into()),
    };
    (1..bytes.len()).find(|at| !goes_on(*at)).unwrap_or(bytes.len())
}

/// A string that is not closed ends with its line, as it does for Lua.
fn quoted(bytes: &[u8]) -> usize {
    let mut at = 1;
    while at < bytes.len() && bytes[at] != bytes[0] && bytes[at] != b'\n' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

/// The length of the `[==[ … ]==]` that `rest` starts with.
fn long_bracket(rest: &str) -> Option<usize> {
    let inside = rest.strip_prefix('[')?;
    let level = inside.bytes().take_while(|byte| *byte == b'=').count();
    let body = inside[level..].strip_prefix('[')?;
    let close = format!("]{}]", "=".repeat(level));
    Some(body.find(&close).map_or(rest.len(), |at| at + 2 * close.len()))
}

//! A value as it is typed in a `set` line or the inspector: `3`, `true`, `"laser"`, `{x = 8}`.

use crate::reflect::Mistake;
use crate::{Fx, Value};

const MAX_NESTING: usize = 16;
const WORDS: [&str; 4] = ["nil", "null", "true", "false"];

/// Reads a Lua constant. A bare word stands for itself, `null` is `nil`, and a `#` or `--` after
/// the value starts a comment.
pub fn parse(text: &str) -> Result<Value, Mistake> {
    let mut reader = Reader { text, rest: text };
    let value = reader.value(0)?;
    if reader.take("#") || reader.take("--") || reader.rest.is_empty() {
        return Ok(value);
    }
    Err(reader.expected("the end of the value"))
}

/// One line that [`parse`] reads back.
pub fn write(value: &Value) -> String {
    let enclosed = |parts: Vec<String>| format!("{{{}}}", parts.join(", "));
    let entry = |(key, value): &(String, Value)| {
        let is_word =
            key.starts_with(|first: char| !first.is_numeric()) && key.chars().all(in_word);
        let key = if is_word { key.clone() } else { format!("[{}]", quote(key)) };
        format!("{key} = {}", write(value))
    };
    match value {
        Value::Null => "nil".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => quote(text),
        Value::List(items) => enclosed(items.iter().map(write).collect()),
        Value::Table(entries) => enclosed(entries.iter().map(entry).collect()),
    }
}

fn quote(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t"))
}

fn in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn expected(&self, what: &str) -> Mistake {
        let offset = self.text.len() - self.rest.trim_start().len();
        Mistake::at(self.text, offset, format!("expected {what}"))
            .with_help("a value looks like 3, -2.5, true, \"laser\" or {x = 8, y = 0}")
    }

    fn take(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).inspect(|rest| self.rest = rest).is_some()
    }

    /// Takes a word or a numeral.
    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let body = rest.strip_prefix(['-', '+']).unwrap_or(rest);
        self.rest = body.trim_start_matches(|next| in_word(next) || next == '.');
        &rest[..rest.len() - self.rest.len()]
    }

    fn value(&mut self, depth: usize) -> Result<Value, Mistake> {
        let start = *self;
        if self.take("{") {
            if depth == MAX_NESTING {
                return Err(start.expected(&format!("a value nested at most {MAX_NESTING} deep")));
            }
            return self.table(depth + 1);
        }
        if let Some(quote) = ["\"", "'"].into_iter().find(|quote| self.take(quote)) {
            return self.string(quote).map(Value::Text);
        }
        match self.word() {
            "" => Err(start.expected("a value")),
            word if WORDS.contains(&word) => Ok(word.parse().map_or(Value::Null, Value::Bool)),
            word if word.starts_with(|first: char| first.is_alphabetic() || first == '_') => {
                Ok(Value::Text(word.into()))
            }
            numeral => number(numeral).ok_or_else(|| start.expected("a number within ±524,288")),
        }
    }

    fn string(&mut self, quote: &str) -> Result<String, Mistake> {
        let (mut text, mut characters) = (String::new(), self.rest.chars());
        while let Some(character) = characters.next() {
            if quote.starts_with(character) {
                self.rest = characters.as_str();
                return Ok(text);
            }
            text.extend(match character {
                '\\' => characters.next().map(|escaped| match escaped {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    other => other,
                }),
                plain => Some(plain),
            });
        }
        Err(Self { rest: "", ..*self }.expected("a closing quote"))
    }

    fn table(&mut self, depth: usize) -> Result<Value, Mistake> {
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        while !self.take("}") {
            match self.key() {
                Some(key) if items.is_empty() => entries.push((key, self.value(depth)?)),
                None if entries.is_empty() => items.push(self.value(depth)?),
                _ => return Err(self.expected("a key for every item or for none")),
            }
            if !self.take(",") && !self.rest.starts_with('}') {
                return Err(self.expected("\",\" or \"}\""));
            }
        }
        Ok(if items.is_empty() { Value::Table(entries) } else { Value::List(items) })
    }

    /// Takes `name =` or `[key] =`, if that is what comes next.
    fn key(&mut self) -> Option<String> {
        let mut ahead = *self;
        let key = if ahead.take("[") {
            match ahead.value(MAX_NESTING).ok().filter(|_| ahead.take("]"))? {
                Value::Text(text) => text,
                other => write(&other),
            }
        } else {
            ahead.word().to_owned()
        };
        ahead.take("=").then(|| {
            *self = ahead;
            key
        })
    }
}

/// `3.0` is the whole number 3, which fits wherever either kind of number does.
fn number(numeral: &str) -> Option<Value> {
    let whole = whole_part(numeral).parse().map(Value::Int).ok();
    whole.or_else(|| numeral.parse::<Fx>().ok().map(Value::Number))
}

/// A numeral without its fraction, if that is all zeros.
pub(super) fn whole_part(numeral: &str) -> &str {
    match numeral.split_once('.') {
        Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole,
        _ => numeral,
    }
}

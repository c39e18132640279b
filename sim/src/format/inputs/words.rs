//! One line of an `.inputs` file, taken a word at a time.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::InputsError;
use crate::format::literal;
use crate::schema::nearest;
use crate::{Fx, Value, Vec2};

/// A wrong word is quoted up to this many characters.
const SHOWN: usize = 40;

/// A line, and how much of it has been read. A comma counts as a space, and `#` starts a comment.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub number: u32,
    line: &'a str,
    rest: &'a str,
    /// From the start of the last word that was taken.
    last: &'a str,
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == ','
}

impl<'a> Words<'a> {
    pub fn new(number: u32, line: &'a str) -> Self {
        Self { number, line, rest: line, last: line }
    }

    /// The next word. `|` and `=` are words by themselves.
    pub fn next(&mut self) -> Option<&'a str> {
        self.last = self.rest.trim_start_matches(is_gap);
        let end =
            self.last.find(|next| is_gap(next) || "|=#".contains(next)).unwrap_or(self.last.len());
        let (word, rest) =
            self.last.split_at(if self.last.starts_with(['|', '=']) { 1 } else { end });
        self.rest = rest;
        (!word.is_empty()).then_some(word)
    }

    pub fn is_finished(mut self) -> bool {
        self.next().is_none()
    }

    /// Fails if anything but a comment is left.
    pub fn finish(mut self) -> Result<(), InputsError> {
        self.next().map_or(Ok(()), |word| Err(self.error(format!("unexpected {}", quoted(word)))))
    }

    /// Skips an `=`, which is optional wherever it is allowed.
    pub fn skip_equals(&mut self) {
        self.rest = self.rest.trim_start().strip_prefix('=').unwrap_or(self.rest);
    }

    /// The rest of the line as it was typed, with any `#` in it.
    pub fn verbatim(&mut self) -> &'a str {
        self.last = std::mem::take(&mut self.rest).trim_start();
        self.last.trim_end()
    }

    /// A path, which ends at the first space or `=` that is outside its brackets.
    pub fn path(&mut self) -> &'a str {
        self.last = self.rest.trim_start();
        let mut depth = 0_i32;
        let end = self.last.find(|next: char| {
            depth += i32::from(next == '[') - i32::from(next == ']');
            depth <= 0 && (is_gap(next) || next == '=')
        });
        let (path, rest) = self.last.split_at(end.unwrap_or(self.last.len()));
        self.rest = rest.trim_start_matches(is_gap);
        path
    }

    /// The rest of the line as a value.
    pub fn value(&mut self) -> Result<Value, InputsError> {
        self.skip_equals();
        literal::parse(self.verbatim())
            .map_err(|mistake| InputsError::within(mistake, self.number, self.column()))
    }

    /// The rest of the line as a name, which may have spaces, and needs quotes only for a `#`.
    pub fn name(&mut self, what: &str) -> Result<String, InputsError> {
        self.skip_equals();
        let name = if self.rest.trim_start().starts_with(['"', '\'']) {
            if let Value::Text(name) = self.value()? { name } else { String::new() }
        } else {
            self.verbatim().split('#').next().unwrap_or_default().trim_matches(is_gap).to_owned()
        };
        if name.is_empty() { Err(self.error(format!("expected {what}"))) } else { Ok(name) }
    }

    /// A whole number, which may be written as `3.0`.
    pub fn whole<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, InputsError>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        self.skip_equals();
        let number = self.next().and_then(|word| literal::whole_part(word).parse::<i128>().ok());
        let number = number.and_then(|number| T::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.error(format!(
                "expected {what}: a whole number from {} to {}",
                range.start(),
                range.end()
            ))
        })
    }

    /// `X,Y`.
    pub fn pair(&mut self, example: &str) -> Result<Vec2, InputsError> {
        self.skip_equals();
        let mut part = || {
            let number = self.next().and_then(|word| word.parse::<Fx>().ok());
            number.ok_or_else(|| self.error(format!("expected two numbers, as in {example}")))
        };
        Ok(Vec2::new(part()?, part()?))
    }

    /// The column of the last word that was taken.
    pub fn column(&self) -> u32 {
        self.line[..self.line.len() - self.last.len()].chars().count() as u32 + 1
    }

    /// An error at the last word that was taken.
    pub fn error(&self, message: impl Into<String>) -> InputsError {
        InputsError {
            line: self.number,
            column: self.column(),
            message: message.into(),
            help: None,
        }
    }

    /// An error for a word that is none of `known`. `otherwise` is the help when none is close.
    pub fn unknown(&self, word: &str, known: &[&str], otherwise: String) -> InputsError {
        let short: String = word.chars().take(SHOWN).flat_map(char::to_lowercase).collect();
        let help =
            nearest(&short, known.iter().copied()).map(|near| format!("did you mean \"{near}\"?"));
        InputsError {
            help: help.or(Some(otherwise)),
            ..self.error(format!("unknown word {}", quoted(word)))
        }
    }
}

fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(SHOWN).collect::<String>())
}

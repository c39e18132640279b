//! Paths into the state, written as in Lua: `players[0].position.x`.

use std::fmt;

use super::Mistake;

/// The most steps that a path may have.
const MAX_SEGMENTS: usize = 64;

/// One step of a [`Path`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Segment {
    /// `.name` or `["name"]`.
    Field(String),
    /// `[17]`: an entity's id, a player's number, or a place in a list, counted from 0.
    Index(i64),
}

impl Segment {
    /// The step that leads to a table's key.
    pub fn of_key(key: &str) -> Self {
        match key.parse::<i64>() {
            Ok(index) if index.to_string() == key => Self::Index(index),
            _ => Self::Field(key.to_owned()),
        }
    }

    /// The table key that this step leads to.
    pub fn key(&self) -> String {
        match self {
            Self::Field(name) => name.clone(),
            Self::Index(index) => index.to_string(),
        }
    }
}

/// A place in the state. The default is the whole state.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(Vec<Segment>);

impl Path {
    /// The whole state.
    pub fn root() -> Self {
        Self::default()
    }

    /// Reads a path without asking whether the state has such a place; see [`super::resolve`].
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        Ok(located(text)?.into_iter().map(|(segment, _)| segment).collect())
    }

    /// This path and one more step.
    pub fn join(&self, segment: Segment) -> Self {
        self.0.iter().cloned().chain([segment]).collect()
    }

    /// This path followed by `.name`.
    pub fn field(&self, name: &str) -> Self {
        self.join(Segment::Field(name.to_owned()))
    }

    /// This path followed by `[index]`.
    pub fn index(&self, index: i64) -> Self {
        self.join(Segment::Index(index))
    }

    /// The steps, outermost first.
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// The first `length` steps.
    pub fn prefix(&self, length: usize) -> Self {
        self.0.iter().take(length).cloned().collect()
    }

    /// Whether this is `outer` or a place inside it.
    pub fn starts_with(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }
}

impl FromIterator<Segment> for Path {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        Self(segments.into_iter().collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for segment in &self.0 {
            match segment {
                Segment::Index(index) => text += &format!("[{index}]"),
                Segment::Field(name) if name.is_empty() || word_length(name) < name.len() => {
                    text += &format!("[\"{}\"]", name.replace('\\', "\\\\").replace('"', "\\\""));
                }
                Segment::Field(name) if text.is_empty() => text += name,
                Segment::Field(name) => text += &format!(".{name}"),
            }
        }
        f.pad(&text)
    }
}

/// The steps of a path, each with the byte offset at which it is written.
pub(super) fn located(text: &str) -> Result<Vec<(Segment, usize)>, Mistake> {
    let mut cursor = Cursor { text, at: 0 };
    let mut steps = vec![cursor.name()?];
    while cursor.skip_spaces() < text.len() {
        if steps.len() == MAX_SEGMENTS {
            return Err(cursor.mistake(&format!("a path has at most {MAX_SEGMENTS} steps")));
        } else if cursor.take('.') {
            steps.push(cursor.name()?);
        } else if cursor.take('[') {
            steps.push(cursor.bracketed()?);
        } else {
            return Err(cursor.mistake("expected \".\" or \"[\""));
        }
    }
    Ok(steps)
}

/// The length of the Lua name that `text` starts with.
fn word_length(text: &str) -> usize {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return 0;
    }
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_spaces(&mut self) -> usize {
        self.at = self.text.len() - self.rest().trim_start().len();
        self.at
    }

    fn take(&mut self, wanted: char) -> bool {
        let found = self.rest().starts_with(wanted);
        self.at += if found { wanted.len_utf8() } else { 0 };
        found
    }

    fn mistake(&self, message: &str) -> Mistake {
        Mistake::at(self.text, self.at, message)
            .with_help("a path looks like players[0].position.x")
    }

    fn name(&mut self) -> Result<(Segment, usize), Mistake> {
        let start = self.skip_spaces();
        let name = &self.rest()[..word_length(self.rest())];
        if name.is_empty() {
            return Err(self.mistake("expected a name"));
        }
        self.at += name.len();
        Ok((Segment::Field(name.to_owned()), start))
    }

    fn bracketed(&mut self) -> Result<(Segment, usize), Mistake> {
        let start = self.skip_spaces();
        let segment = match ['"', '\''].into_iter().find(|quote| self.take(*quote)) {
            Some(quote) => Segment::of_key(&self.quoted(quote)?),
            None => Segment::Index(self.integer()?),
        };
        self.skip_spaces();
        if self.take(']') { Ok((segment, start)) } else { Err(self.mistake("expected \"]\"")) }
    }

    fn integer(&mut self) -> Result<i64, Mistake> {
        let sign = usize::from(self.rest().starts_with('-'));
        let length = sign + self.rest()[sign..].bytes().take_while(u8::is_ascii_digit).count();
        let parsed = self.rest()[..length].parse();
        let index = parsed.map_err(|_| self.mistake("expected a whole number or a quoted name"))?;
        self.at += length;
        Ok(index)
    }

    fn quoted(&mut self, quote: char) -> Result<String, Mistake> {
        let mut name = String::new();
        let mut characters = self.rest().char_indices();
        while let Some((offset, character)) = characters.next() {
            if character == quote {
                self.at += offset + 1;
                return Ok(name);
            }
            let escaped = (character == '\\').then(|| characters.next()).flatten();
            name.push(escaped.map_or(character, |(_, escaped)| escaped));
        }
        Err(self.mistake("the quote is not closed"))
    }
}

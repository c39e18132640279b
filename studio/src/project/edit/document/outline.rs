//! Finds where each key and value of a valid TOML text is written.
//!
//! `toml_edit` prints a document anew, which gathers dotted keys and so moves lines that were not
//! edited. With these positions, an edit is a splice that touches nothing else.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::project::edit::{Step, join};

/// A `[header]`, a `key = value` pair, or an item of an array.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub path: Vec<Step>,
    /// How many steps of `path` come from the header or the inline value around it.
    pub inherited: usize,
    /// Each part of its dotted key.
    pub keys: Vec<Range<usize>>,
    pub span: Range<usize>,
    /// `None` for a header.
    pub value: Option<Range<usize>>,
}

/// The entries among which a path is written, or would be.
pub(super) struct Scope {
    pub entries: Vec<Entry>,
    /// The inline table or array that holds them; `None` for the lines of the file.
    pub inline: Option<Entry>,
}

impl Scope {
    pub fn of(text: &str, path: &[Step]) -> Self {
        let mut scope = Self { entries: lines(text), inline: None };
        let holds = |entry: &&Entry| {
            entry.value.is_some() && entry.path.len() < path.len() && path.starts_with(&entry.path)
        };
        while let Some(holder) = scope.entries.iter().find(holds).cloned() {
            scope = Self { entries: members(text, &holder), inline: Some(holder) };
        }
        scope
    }

    /// The positions of the entries at or under `path`.
    pub fn under(&self, path: &[Step]) -> Vec<usize> {
        (0..self.entries.len()).filter(|&at| self.entries[at].path.starts_with(path)).collect()
    }

    /// The end of the last line of the section that holds entry `at`.
    pub fn section_end(&self, text: &str, at: usize) -> usize {
        let pairs = self.entries[at + 1..].iter().take_while(|entry| entry.value.is_some());
        line_end(text, pairs.last().unwrap_or(&self.entries[at]).span.end)
    }
}

fn lines(text: &str) -> Vec<Entry> {
    let mut scanner = Scanner { text, at: 0 };
    let mut entries = Vec::new();
    let mut section = Vec::new();
    let mut lengths: BTreeMap<Vec<Step>, usize> = BTreeMap::new();
    while let Some(first) = scanner.skip_blank() {
        if first != b'[' {
            entries.push(scanner.pair(&section));
            continue;
        }
        let start = scanner.at;
        let brackets = if text[start..].starts_with("[[") { 2 } else { 1 };
        scanner.at += brackets;
        let keys = scanner.keys();
        scanner.at += brackets;
        section = Vec::new();
        for (depth, key) in keys.iter().enumerate() {
            section.push(decode_key(&text[key.clone()]));
            if brackets == 2 && depth + 1 == keys.len() {
                *lengths.entry(section.clone()).or_default() += 1;
            }
            section.extend(lengths.get(&section).map(|length| Step::Index(length - 1)));
        }
        let span = start..scanner.at;
        entries.push(Entry { path: section.clone(), inherited: 0, keys, span, value: None });
    }
    entries
}

fn members(text: &str, holder: &Entry) -> Vec<Entry> {
    let Some(span) = &holder.value else { return Vec::new() };
    let open = text.as_bytes()[span.start];
    let mut scanner = Scanner { text, at: span.start + 1 };
    let mut entries = Vec::new();
    while matches!(open, b'[' | b'{')
        && let Some(next) = scanner.skip_blank()
        && scanner.at + 1 < span.end
    {
        if next == b',' {
            scanner.at += 1;
        } else if open == b'{' {
            entries.push(scanner.pair(&holder.path));
        } else {
            let (path, span) = (join(&holder.path, entries.len()), scanner.value());
            let (inherited, value) = (holder.path.len(), Some(span.clone()));
            entries.push(Entry { path, inherited, keys: Vec::new(), span, value });
        }
    }
    entries
}

fn decode_key(written: &str) -> Step {
    let quoted = written.starts_with(['"', '\'']).then(|| written.parse::<toml_edit::Key>().ok());
    quoted.flatten().map_or_else(|| written.into(), |key| key.get().into())
}

pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Just past the line's `\n`.
pub(super) fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |newline| at + newline + 1)
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl Scanner<'_> {
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&wanted) {
            self.at += 1;
        }
    }

    /// Passes white space and comments, and returns the byte after them.
    fn skip_blank(&mut self) -> Option<u8> {
        loop {
            self.skip_while(|byte| byte.is_ascii_whitespace());
            match self.peek() {
                Some(b'#') => self.at = line_end(self.text, self.at),
                other => return other,
            }
        }
    }

    fn keys(&mut self) -> Vec<Range<usize>> {
        let mut keys = Vec::new();
        loop {
            self.skip_blank();
            let start = self.at;
            match self.peek() {
                Some(quote @ (b'"' | b'\'')) => self.string(quote),
                _ => self.skip_while(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte)),
            }
            keys.push(start..self.at);
            if self.skip_blank() != Some(b'.') {
                return keys;
            }
            self.at += 1;
        }
    }

    fn pair(&mut self, around: &[Step]) -> Entry {
        let start = self.at;
        let keys = self.keys();
        self.at += 1;
        self.skip_blank();
        let value = self.value();
        let own = keys.iter().map(|key| decode_key(&self.text[key.clone()]));
        let path = around.iter().cloned().chain(own).collect();
        Entry { path, inherited: around.len(), keys, span: start..value.end, value: Some(value) }
    }

    fn value(&mut self) -> Range<usize> {
        let start = self.at;
        let mut depth = 0_usize;
        while let Some(byte) = self.skip_blank() {
            if matches!(byte, b'"' | b'\'') {
                self.string(byte);
            } else {
                self.at += 1;
                match byte {
                    b'[' | b'{' => depth += 1,
                    b']' | b'}' => depth = depth.saturating_sub(1),
                    _ => self.skip_while(|byte| {
                        byte.is_ascii_alphanumeric() || b"_-+.:".contains(&byte)
                    }),
                }
            }
            if depth == 0 {
                break;
            }
        }
        start..self.at
    }

    fn string(&mut self, quote: u8) {
        let bytes = self.text.as_bytes();
        let fence = if bytes[self.at..].starts_with(&[quote; 3]) { 3 } else { 1 };
        self.at += fence;
        while let Some(found) = self.text[self.at..].find(char::from(quote)) {
            let before = &bytes[self.at..self.at + found];
            let backslashes = before.iter().rev().take_while(|&&byte| byte == b'\\').count();
            self.at += found;
            if quote == b'"' && backslashes % 2 == 1 {
                self.at += 1;
                continue;
            }
            // A multi-line string may end in one or two quotes of its own.
            let run = bytes[self.at..].iter().take_while(|&&byte| byte == quote).count();
            self.at += if fence == 1 { 1 } else { run };
            if run >= fence {
                return;
            }
        }
        self.at = self.text.len();
    }
}

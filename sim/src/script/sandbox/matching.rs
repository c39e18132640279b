//! Lua's string patterns, with every step counted, since Lua's own matcher can backtrack for hours.

use std::ops::Range;

const MAX_CAPTURES: usize = 32;
const MAX_DEPTH: u32 = 200;

#[derive(Clone, Debug)]
pub(super) enum Capture {
    Text(Range<usize>),
    /// From `()`.
    Position(usize),
    Open(usize),
}

pub(super) enum Refusal {
    OutOfSteps,
    Malformed(&'static str),
}

/// Where the match ends, if there is one.
type Attempt = Result<Option<usize>, Refusal>;

pub(super) struct Matcher<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    pub steps_left: i64,
    pub captures: Vec<Capture>,
}

impl<'a> Matcher<'a> {
    pub fn new(text: &'a [u8], pattern: &'a [u8], steps: i64) -> Self {
        Self { text, pattern, steps_left: steps, captures: Vec::new() }
    }

    /// The first match from `from` on that does not end at `not_ending`.
    pub fn search(
        &mut self,
        from: usize,
        not_ending: Option<usize>,
    ) -> Result<Option<Range<usize>>, Refusal> {
        let anchored = self.pattern.first() == Some(&b'^');
        let last = if anchored { from.min(self.text.len()) } else { self.text.len() };
        for start in from..=last {
            self.captures.clear();
            let end = self.attempt(start, usize::from(anchored), 0)?;
            if let Some(end) = end.filter(|_| end != not_ending) {
                if self.captures.iter().any(|capture| matches!(capture, Capture::Open(_))) {
                    return Err(Refusal::Malformed("unfinished capture"));
                }
                return Ok(Some(start..end));
            }
        }
        Ok(None)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Refusal> {
        self.steps_left -= steps as i64;
        if self.steps_left < 0 { Err(Refusal::OutOfSteps) } else { Ok(()) }
    }

    /// Matches the pattern from `item` on against the text from `at` on.
    fn attempt(&mut self, mut at: usize, mut item: usize, depth: u32) -> Attempt {
        if depth > MAX_DEPTH {
            return Err(Refusal::Malformed("pattern too complex"));
        }
        loop {
            self.spend(1)?;
            let next = match self.pattern[item..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(Capture::Position(at), at, item + 2, depth),
                [b'(', ..] => return self.open(Capture::Open(at), at, item + 1, depth),
                [b')', ..] => return self.close(at, item + 1, depth),
                [b'%', b'b', open, close, ..] => {
                    self.balanced(at, open, close)?.zip(Some(item + 4))
                }
                [b'%', b'b', ..] => {
                    return Err(Refusal::Malformed(
                        "malformed pattern (missing arguments to '%b')",
                    ));
                }
                [b'%', b'f', b'[', ..] => self.frontier(at, item + 2)?,
                [b'%', b'f', ..] => {
                    return Err(Refusal::Malformed("missing '[' after '%f' in pattern"));
                }
                [b'%', digit @ b'0'..=b'9', ..] => self.repeated(at, digit)?.zip(Some(item + 2)),
                _ => {
                    let class = item..self.class_end(item)?;
                    match self.pattern.get(class.end) {
                        Some(b'?') => return self.greedy(at, class, 0, 1, depth),
                        Some(b'*') => return self.greedy(at, class, 0, usize::MAX, depth),
                        Some(b'+') => return self.greedy(at, class, 1, usize::MAX, depth),
                        Some(b'-') => return self.lazy(at, class, depth),
                        _ => self.accepts(at, &class)?.then_some((at + 1, class.end)),
                    }
                }
            };
            let Some(next) = next else { return Ok(None) };
            (at, item) = next;
        }
    }

    fn greedy(
        &mut self,
        at: usize,
        class: Range<usize>,
        least: usize,
        most: usize,
        depth: u32,
    ) -> Attempt {
        let mut longest = 0;
        while longest < most && self.accepts(at + longest, &class)? {
            longest += 1;
        }
        for taken in (least..=longest).rev() {
            if let Some(end) = self.attempt(at + taken, class.end + 1, depth + 1)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn lazy(&mut self, mut at: usize, class: Range<usize>, depth: u32) -> Attempt {
        loop {
            let end = self.attempt(at, class.end + 1, depth + 1)?;
            if end.is_some() || !self.accepts(at, &class)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn open(&mut self, capture: Capture, at: usize, item: usize, depth: u32) -> Attempt {
        if self.captures.len() == MAX_CAPTURES {
            return Err(Refusal::Malformed("too many captures"));
        }
        self.captures.push(capture);
        let end = self.attempt(at, item, depth + 1)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, at: usize, item: usize, depth: u32) -> Attempt {
        let innermost =
            self.captures.iter().enumerate().rev().find_map(|(index, capture)| match capture {
                Capture::Open(start) => Some((index, *start)),
                _ => None,
            });
        let (index, start) = innermost.ok_or(Refusal::Malformed("invalid pattern capture"))?;
        self.captures[index] = Capture::Text(start..at);
        let end = self.attempt(at, item, depth + 1)?;
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(end)
    }

    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Attempt {
        if self.text.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for index in at + 1..self.text.len() {
            self.spend(1)?;
            let byte = self.text[index];
            unclosed += if byte == close { -1 } else { i32::from(byte == open) };
            if unclosed == 0 {
                return Ok(Some(index + 1));
            }
        }
        Ok(None)
    }

    fn frontier(&mut self, at: usize, item: usize) -> Result<Option<(usize, usize)>, Refusal> {
        let end = self.class_end(item)?;
        let byte = |index: usize| self.text.get(index).copied().unwrap_or(0);
        let inside = |index| in_set(byte(index), &self.pattern[item + 1..end - 1]);
        Ok((!inside(at.wrapping_sub(1)) && inside(at)).then_some((at, end)))
    }

    /// `%1` to `%9`.
    fn repeated(&mut self, at: usize, digit: u8) -> Attempt {
        match self.captures.get(usize::from(digit.wrapping_sub(b'1'))).cloned() {
            Some(Capture::Text(earlier)) => {
                let length = earlier.len();
                self.spend(length / 16)?;
                Ok(self.text[at..].starts_with(&self.text[earlier]).then_some(at + length))
            }
            Some(Capture::Position(_)) => Ok(None),
            _ => Err(Refusal::Malformed("invalid capture index in pattern")),
        }
    }

    /// Where the character class that starts at `item` ends.
    fn class_end(&mut self, item: usize) -> Result<usize, Refusal> {
        let mut end = match self.pattern[item..] {
            [b'%'] => return Err(Refusal::Malformed("malformed pattern (ends with '%')")),
            [b'%', ..] => return Ok(item + 2),
            [b'[', b'^', ..] => item + 2,
            [b'[', ..] => item + 1,
            _ => return Ok(item + 1),
        };
        loop {
            self.spend(1)?;
            let byte = self
                .pattern
                .get(end)
                .ok_or(Refusal::Malformed("malformed pattern (missing ']')"))?;
            end += if *byte == b'%' { 2 } else { 1 };
            if self.pattern.get(end) == Some(&b']') {
                return Ok(end + 1);
            }
        }
    }

    fn accepts(&mut self, at: usize, class: &Range<usize>) -> Result<bool, Refusal> {
        self.spend(1 + class.len() / 8)?;
        Ok(self.text.get(at).is_some_and(|&byte| match &self.pattern[class.clone()] {
            [b'.'] => true,
            [b'%', name] => in_named_class(byte, *name),
            [b'[', set @ .., b']'] => in_set(byte, set),
            literal => literal == [byte],
        }))
    }
}

fn in_set(byte: u8, set: &[u8]) -> bool {
    let (mut rest, wanted) = set.strip_prefix(b"^").map_or((set, true), |rest| (rest, false));
    loop {
        let (found, after) = match rest {
            [] => return !wanted,
            [b'%', name, after @ ..] => (in_named_class(byte, *name), after),
            [low, b'-', high, after @ ..] => ((*low..=*high).contains(&byte), after),
            [literal, after @ ..] => (*literal == byte, after),
        };
        if found {
            return wanted;
        }
        rest = after;
    }
}

fn in_named_class(byte: u8, name: u8) -> bool {
    let found = match name.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0b,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        _ => return byte == name,
    };
    found != name.is_ascii_uppercase()
}

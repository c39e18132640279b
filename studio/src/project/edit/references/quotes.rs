//! Finds a definition's id in text that has no schema: Lua, and `.inputs` files.

use std::ops::Range;

use crate::query;

/// A place where an id is written.
pub(super) struct Quote {
    pub span: Range<usize>,
    /// Whether the words before it show that it means the definition, and not a tag or a message.
    pub is_certain: bool,
}

/// The id that is looked for.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub kind: &'a str,
    pub id: &'a str,
    /// Whether a definition of another kind has the same id.
    pub is_shared: bool,
}

/// The string literals that are exactly the id. Comments are passed over.
pub(super) fn in_lua(code: &str, wanted: Wanted<'_>) -> Vec<Quote> {
    let named = query::quoted_spans(code).filter(|span| code[span.clone()] == *wanted.id);
    let quote = |span: Range<usize>| Quote {
        is_certain: means_definition(&code[..span.start - 1], wanted),
        span,
    };
    named.map(quote).collect()
}

/// The `level` line, and the literals in `set` and `expect` lines.
pub(super) fn in_inputs(text: &str, wanted: Wanted<'_>) -> Vec<Quote> {
    let mut quotes = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let (word, rest) = line.trim_start().split_once([' ', '\t']).unwrap_or_default();
        if word.eq_ignore_ascii_case("level") {
            let name = rest.split('#').next().unwrap_or_default().trim().trim_matches('"');
            if wanted.kind == "levels" && name == wanted.id {
                let at = start + line.len() - rest.len() + rest.find(name).unwrap_or_default();
                quotes.push(Quote { span: at..at + name.len(), is_certain: true });
            }
        } else if !word.starts_with('#') {
            let shift = |quote: Quote| Quote {
                span: quote.span.start + start..quote.span.end + start,
                ..quote
            };
            quotes.extend(in_lua(line, wanted).into_iter().map(shift));
        }
        start += line.len();
    }
    quotes
}

/// `text` with `to` in place of each certain quote.
pub(super) fn replace(text: &str, quotes: &[Quote], to: &str) -> String {
    let mut text = text.to_owned();
    for quote in quotes.iter().rev().filter(|quote| quote.is_certain) {
        text.replace_range(quote.span.clone(), to);
    }
    text
}

fn means_definition(before: &str, wanted: Wanted<'_>) -> bool {
    let recent = before.chars().rev().filter(|letter| !letter.is_whitespace()).take(40);
    let before = Vec::from_iter(recent).into_iter().rev().collect::<String>().replace('\'', "\"");
    let one = match wanted.kind {
        "heroes" => "player",
        "enemies" => "enemy",
        kind => kind.trim_end_matches('s'),
    };
    let mut openings = vec![format!("spawn(\"{one}\","), format!("count(\"{one}\",")];
    match wanted.kind {
        "projectiles" => openings.push(":shoot(".to_owned()),
        "modifiers" => openings.push(":modify(".to_owned()),
        _ => {}
    }
    let compared = before.strip_suffix("==").or(before.strip_suffix("~="));
    let is_name = compared.is_some_and(|left| match left.ends_with("level.name") {
        true => wanted.kind == "levels",
        false => !wanted.is_shared && (left.ends_with(".name") || left.ends_with(".definition")),
    });
    is_name || openings.iter().any(|opening| before.ends_with(opening))
}

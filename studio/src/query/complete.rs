//! Suggests how a half-typed path or condition could go on.

use backtick_sim::EventKind;
use backtick_sim::reflect::{self, Layout, Path, Segment};

use super::Facts;
use super::tokens::is_word;

const MAX_COMPLETIONS: usize = 12;

/// One way to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The name or id that is added.
    pub word: String,
    /// The whole text, with the word in place.
    pub text: String,
}

/// Completes the end of `text` with fields, kinds of event, and the ids that exist now.
pub fn complete(text: &str, facts: Facts<'_>) -> Vec<Completion> {
    let head = text.trim_end_matches(is_word);
    let typed = &text[head.len()..];
    let (words, ending): (Vec<String>, _) = if head.ends_with("event(\"") {
        (EventKind::ALL.iter().map(|kind| kind.name().to_owned()).collect(), "\")")
    } else if let Some(parent) = head.strip_suffix('.') {
        (keys(parent, facts, |key| matches!(key, Segment::Field(_))), "")
    } else if let Some(parent) = head.strip_suffix('[') {
        (keys(parent, facts, |key| matches!(key, Segment::Index(_))), "]")
    } else if typed.is_empty() || head.ends_with(['"', '\'']) {
        (Vec::new(), "")
    } else {
        (Layout::of_state().field_names().into_iter().map(str::to_owned).collect(), "")
    };
    let fits = |word: &String| word.starts_with(typed) && word.len() + ending.len() > typed.len();
    let completion = |word| Completion { text: format!("{head}{word}{ending}"), word };
    words.into_iter().filter(fits).take(MAX_COMPLETIONS).map(completion).collect()
}

/// The keys under the path that `text` ends with.
fn keys(text: &str, facts: Facts<'_>, wanted: fn(&Segment) -> bool) -> Vec<String> {
    let before = text.trim_end_matches(|c| is_word(c) || ".[]".contains(c));
    let Ok(path) = Path::parse(&text[before.len()..]) else { return Vec::new() };
    let fields = Layout::at(&path).map(Layout::field_names).unwrap_or_default();
    let keys = match fields.as_slice() {
        [] => reflect::keys(facts.state, facts.definitions, &path),
        _ => fields.into_iter().map(Segment::of_key).collect(),
    };
    keys.iter().filter(|key| wanted(key)).map(Segment::key).collect()
}

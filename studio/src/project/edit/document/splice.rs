//! The smallest edits to TOML text: replace, add, remove, swap and rename one thing.
//!
//! The text is valid, has `\n` line ends, and ends in one.

use std::ops::Range;

use backtick_sim::Value;

use super::outline::{Entry, Scope, line_end, line_start};
use super::render;
use crate::project::edit::{Step, join};

/// Replaces the value at `path`, which exists.
pub(super) fn replace(text: &mut String, path: &[Step], value: &Value) {
    let scope = Scope::of(text, path);
    let written = scope.entries.iter().find(|entry| entry.path == path);
    if let Some(span) = written.and_then(|entry| entry.value.clone()) {
        let new = render::in_place_of(&text[span.clone()], value);
        text.replace_range(span, &new);
    } else {
        remove(text, path);
        add(text, path, value);
    }
}

/// Adds the key that `path` ends in, after the last key of its table.
pub(super) fn add(text: &mut String, path: &[Step], value: &Value) {
    let Some((_, table)) = path.split_last() else { return };
    let scope = Scope::of(text, path);
    if let Some(holder) = &scope.inline {
        let key = render::dotted(&path[holder.path.len()..]);
        let pair = format!("{key} = {}", render::inline(value));
        return insert_member(text, holder, &scope.entries, scope.entries.len(), &pair);
    }
    let siblings = scope.under(table);
    let is_own = |entry: &&Entry| match entry.value {
        Some(_) => entry.inherited <= table.len(),
        None => entry.path == table,
    };
    let last_own = siblings.iter().map(|&at| &scope.entries[at]).rfind(is_own);
    if render::wants_sections(path, value) {
        return text.insert_str(end_of(text, &scope, table), &render::sections(path, value));
    }
    if let Some(last) = last_own {
        let inherited = if last.value.is_some() { last.inherited } else { table.len() };
        let indent = &text[line_start(text, last.span.start)..last.span.start];
        let key = render::dotted(&path[inherited..]);
        let line = format!("{indent}{key} = {}\n", render::spread(value));
        return text.insert_str(line_end(text, last.span.end), &line);
    }
    let line = format!("{} = {}\n", render::dotted(&path[table.len()..]), render::spread(value));
    if table.is_empty() {
        match scope.entries.first() {
            Some(first) => text
                .insert_str(commented_start(text, &scope, 0).min(first.span.start), &(line + "\n")),
            None => text.push_str(&line),
        }
    } else {
        let section = format!("\n[{}]\n{line}", render::dotted(table));
        text.insert_str(end_of(text, &scope, table), &section);
    }
}

/// Inserts an item into the list at `path`, which has `length` items.
pub(super) fn insert(text: &mut String, path: &[Step], index: usize, length: usize, value: &Value) {
    let item = join(path, index);
    let scope = Scope::of(text, &item);
    if let Some(holder) = &scope.inline {
        return insert_member(text, holder, &scope.entries, index, &render::inline(value));
    }
    let section = render::sections(&item, value);
    match scope.under(&item).first() {
        Some(&next) if index < length => {
            let at = commented_start(text, &scope, next);
            text.insert_str(at, &format!("{}\n", section.trim_start_matches('\n')));
        }
        _ => text.insert_str(end_of(text, &scope, path), &section),
    }
}

/// Whether the list at `path` is written as `[[sections]]`, which can hold only tables.
pub(super) fn is_in_sections(text: &str, path: &[Step]) -> bool {
    Scope::of(text, &join(path, 0)).inline.is_none()
}

/// Whether anything at or under `path` is written.
pub(super) fn exists(text: &str, path: &[Step]) -> bool {
    path.is_empty() || !Scope::of(text, path).under(path).is_empty()
}

/// Removes a key or an item. A section takes its comments with it; those above a key stay.
pub(super) fn remove(text: &mut String, path: &[Step]) {
    let scope = Scope::of(text, path);
    let doomed = scope.under(path);
    if scope.inline.is_some() {
        for &at in doomed.iter().rev() {
            remove_member(text, &Scope::of(text, path), at);
        }
        return;
    }
    let mut cuts: Vec<Range<usize>> = Vec::new();
    for at in doomed {
        let entry = &scope.entries[at];
        if entry.value.is_none() {
            let start = commented_start(text, &scope, at);
            let blank_line = usize::from(text[..start].ends_with("\n\n"));
            cuts.push(start - blank_line..scope.section_end(text, at));
        } else if cuts.last().is_none_or(|cut| cut.end <= entry.span.start) {
            cuts.push(line_start(text, entry.span.start)..line_end(text, entry.span.end));
        }
    }
    for cut in cuts.into_iter().rev() {
        text.replace_range(cut, "");
    }
}

/// Exchanges two items of a list as they are written, if each is in one piece. `a` is before `b`.
pub(super) fn swap(text: &mut String, path: &[Step], a: usize, b: usize) -> bool {
    let scope = Scope::of(text, &join(path, a));
    let piece = |index: usize| {
        let entries = scope.under(&join(path, index));
        let (&first, &last) = (entries.first()?, entries.last()?);
        let span = scope.entries[first].span.clone();
        if scope.inline.is_some() {
            return Some(span);
        }
        let in_one_piece = last - first + 1 == entries.len();
        in_one_piece.then(|| commented_start(text, &scope, first)..scope.section_end(text, last))
    };
    let (Some(a), Some(b)) = (piece(a), piece(b)) else { return false };
    let swapped = [&text[b.clone()], &text[a.end..b.start], &text[a.clone()]].concat();
    text.replace_range(a.start..b.end, &swapped);
    true
}

/// Renames the key that `path` ends in, in every header and dotted key that spells it.
pub(super) fn rename(text: &mut String, path: &[Step], to: &str) {
    let scope = Scope::of(text, path);
    for at in scope.under(path).into_iter().rev() {
        let entry = &scope.entries[at];
        let later = entry.path[path.len()..].iter().filter(|step| matches!(step, Step::Key(_)));
        if let Some(span) = entry.keys.iter().rev().nth(later.count()) {
            text.replace_range(span.clone(), &render::key(to));
        }
    }
}

/// Where a new section goes so that it follows all of `path`, or of the nearest parent written.
fn end_of(text: &str, scope: &Scope, path: &[Step]) -> usize {
    let last = (0..=path.len()).rev().find_map(|depth| scope.under(&path[..depth]).pop());
    last.map_or(text.len(), |at| scope.section_end(text, at))
}

/// The start of an entry's line, or of the comments just above it. A file's opening comment is
/// about the file.
fn commented_start(text: &str, scope: &Scope, at: usize) -> usize {
    let own = line_start(text, scope.entries[at].span.start);
    let floor =
        at.checked_sub(1).map_or(0, |before| line_end(text, scope.entries[before].span.end));
    let above = text[floor..own].split_inclusive('\n').rev();
    let comments = above.take_while(|line| line.trim_start().starts_with('#'));
    match own - comments.map(str::len).sum::<usize>() {
        0 => own,
        start => start,
    }
}

/// The white space before `at`, if nothing else is before it on its line.
fn indent(text: &str, at: usize) -> Option<&str> {
    Some(&text[line_start(text, at)..at]).filter(|before| before.trim().is_empty())
}

/// The comma between two members, or after the last, which may follow comments.
fn comma(text: &str, gap: Range<usize>) -> Option<usize> {
    let mut at = gap.start;
    for line in text[gap].split_inclusive('\n') {
        if let Some(found) = line.split('#').next().and_then(|code| code.find(',')) {
            return Some(at + found);
        }
        at += line.len();
    }
    None
}

fn insert_member(text: &mut String, holder: &Entry, members: &[Entry], index: usize, new: &str) {
    let Some(brackets) = holder.value.clone() else { return };
    if let Some(next) = members.get(index) {
        let gap =
            indent(text, next.span.start).map_or(" ".to_owned(), |indent| format!("\n{indent}"));
        return text.insert_str(next.span.start, &format!("{new},{gap}"));
    }
    let close = brackets.end - 1;
    let Some(last) = members.last() else {
        let is_one_line = !text[brackets.clone()].contains('\n');
        return match (&text[close..=close], is_one_line) {
            ("}", _) => text.replace_range(brackets, &format!("{{ {new} }}")),
            (_, true) if new.starts_with('{') => {
                text.replace_range(brackets, &format!("[\n  {new},\n]"))
            }
            (_, true) => text.replace_range(brackets, &format!("[{new}]")),
            (_, false) => text.insert_str(line_start(text, close), &format!("  {new},\n")),
        };
    };
    let after = line_end(text, last.span.end);
    match indent(text, last.span.start) {
        Some(indent) if after <= close => {
            let line = format!("{indent}{new},\n");
            let has_comma = comma(text, last.span.end..close).is_some();
            text.insert_str(line_start(text, close), &line);
            if !has_comma {
                text.insert(last.span.end, ',');
            }
        }
        _ => text.insert_str(last.span.end, &format!(", {new}")),
    }
}

fn remove_member(text: &mut String, scope: &Scope, at: usize) {
    let Some(brackets) = scope.inline.as_ref().and_then(|holder| holder.value.clone()) else {
        return;
    };
    let span = scope.entries[at].span.clone();
    let limit = scope.entries.get(at + 1).map_or(brackets.end - 1, |next| next.span.start);
    let own_comma = comma(text, span.end..limit);
    let after = line_end(text, span.end);
    let before = at.checked_sub(1).map(|before| scope.entries[before].span.end..span.start);
    let comments = [brackets.start..span.start, span.end..brackets.end];
    let cut =
        if scope.entries.len() == 1 && comments.into_iter().all(|gap| !text[gap].contains('#')) {
            brackets.start + 1..brackets.end - 1
        } else if indent(text, span.start).is_some()
            && after <= limit
            && own_comma.is_none_or(|at| at < after)
        {
            line_start(text, span.start)..after
        } else if let Some(comma) = own_comma {
            let spaces = text[comma + 1..].bytes().take_while(|&byte| byte == b' ').count();
            span.start..comma + 1 + spaces
        } else {
            before.filter(|gap| text[gap.clone()].trim() == ",").map_or(span.start, |gap| gap.start)
                ..span.end
        };
    text.replace_range(cut, "");
}

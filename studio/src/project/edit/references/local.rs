//! Renames of what lives inside one definition: a level's markers, a boss's parts and phases, and a
//! behaviour's states.

use backtick_sim::Value;

use super::mentions;
use crate::project::edit::document::Document;
use crate::project::edit::{EditError, Step, alike, put};
use crate::project::{Role, Sources, definition_file};

/// Where `new` is `old` with the id of one list item changed, makes the references follow.
pub(in crate::project::edit) fn follow_ids(
    sources: &mut Sources,
    file: &str,
    old: &Value,
    new: &mut Value,
) -> Result<(), EditError> {
    for (list, before) in old.entries() {
        let after = new.get(list).map(Value::items).unwrap_or_default();
        let Some((from, to)) = changed_id(before.items(), after) else { continue };
        if ids(before.items()).any(|id| id == to) && list != "layers" && list != "notes" {
            return Err(EditError::Taken { id: to, place: format!("the {list} of {file}") });
        }
        if from.is_empty() || ids(after).any(|id| id == from) {
            continue;
        }
        let kind = local_kind(file, list);
        follow(file, new, &kind, &from, &to);
        if kind.starts_with("enemy.") {
            follow_in_levels(sources, file, list, &from, &to)?;
        }
    }
    Ok(())
}

pub(in crate::project::edit) fn rename_key(
    sources: &mut Sources,
    file: &str,
    path: &[Step],
    to: &str,
) -> Result<(), EditError> {
    let mut document = Document::open(sources, file)?;
    document.rename_key(path, to)?;
    if let [Step::Key(table), Step::Key(from)] = path {
        let mut new = document.value.clone();
        follow(file, &mut new, &local_kind(file, table), from, to);
        document.rewrite(new);
    }
    document.store(sources)
}

/// What the schema calls the members of `list` in `file`, such as `level.waves`.
fn local_kind(file: &str, list: &str) -> String {
    match Role::of(file) {
        Some(Role::Definition { kind: "enemies", .. }) => format!("enemy.{list}"),
        Some(Role::Definition { kind, .. }) => format!("{}.{list}", kind.trim_end_matches('s')),
        _ => String::new(),
    }
}

fn ids(items: &[Value]) -> impl Iterator<Item = &str> {
    items.iter().map(|item| item.get("id").and_then(Value::as_str).unwrap_or_default())
}

/// The old and new id of the one item whose id differs, if nothing else does.
fn changed_id(before: &[Value], after: &[Value]) -> Option<(String, String)> {
    let mut changed = ids(before).zip(ids(after)).enumerate().filter(|(_, (from, to))| from != to);
    let (index, (from, to)) = changed.next().filter(|_| before.len() == after.len())?;
    let mut renamed = before[index].clone();
    put(&mut renamed, &["id".into()], Value::Text(to.to_owned()));
    let is_rename = changed.next().is_none() && !to.is_empty() && alike(&renamed, &after[index]);
    is_rename.then(|| (from.to_owned(), to.to_owned()))
}

/// Returns whether anything referred to `from`.
fn follow(file: &str, value: &mut Value, kind: &str, from: &str, to: &str) -> bool {
    let mut found = mentions(file, value);
    found.retain(|mention| mention.id == from && mention.kinds.contains(&kind));
    for mention in &found {
        put(value, &mention.path, Value::Text(to.to_owned()));
    }
    !found.is_empty()
}

/// A level's rules name a part or a phase without its boss. If another boss has one of that name,
/// only the levels that place this boss follow.
fn follow_in_levels(
    sources: &mut Sources,
    boss: &str,
    list: &str,
    from: &str,
    to: &str,
) -> Result<(), EditError> {
    let files = |kind| sources.ids(kind).map(|id| definition_file(kind, id)).collect::<Vec<_>>();
    let has_one = |file: &String| {
        let enemy =
            Document::open(sources, file).map(|document| document.value).unwrap_or_default();
        file != boss
            && ids(enemy.get(list).map(Value::items).unwrap_or_default()).any(|id| id == from)
    };
    let is_shared = files("enemies").iter().any(has_one);
    for level in files("levels") {
        let Ok(mut document) = Document::open(sources, &level) else { continue };
        let mut new = document.value.clone();
        let places_boss = mentions(&level, &new).iter().any(|mention| {
            mention.kinds.contains(&"enemies") && definition_file("enemies", &mention.id) == boss
        });
        if (places_boss || !is_shared)
            && follow(&level, &mut new, &format!("enemy.{list}"), from, to)
        {
            document.rewrite(new);
            document.store(sources)?;
        }
    }
    Ok(())
}

//! Who refers to what: finding the uses of an id, and making them follow a rename.

mod local;
mod mentions;
mod quotes;

use backtick_sim::Value;
use backtick_sim::schema::Shape;

pub(super) use local::{follow_ids, rename_key};
use mentions::mentions;
pub use mentions::shape_at;
use quotes::Wanted;

use super::document::{Document, encode_like, read_text};
use super::{EditError, Step, lookup, path_text, put};
use crate::project::{GAME_FILE, KINDS, Role, Sources, definition_file, toml};

/// A place that names a definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    pub file: String,
    pub line: usize,
    /// The key path in a TOML file; empty in any other.
    pub path: String,
    /// False for a word in a script that may mean something else. A rename leaves those.
    pub is_certain: bool,
}

/// Whether `file` is a gameplay test, which is no source but names a level.
pub(super) fn is_inputs(file: &str) -> bool {
    let is_plain = |name: &str| !name.is_empty() && !name.starts_with('.') && !name.contains('\\');
    let inside = file.strip_prefix("replays/").filter(|inside| inside.split('/').all(is_plain));
    inside.is_some_and(|inside| inside.to_lowercase().ends_with(".inputs"))
}

/// Every place that names the definition `id` of `kind`. Files that can't be read are passed over.
pub fn uses(sources: &Sources, kind: &str, id: &str) -> Vec<Use> {
    let wanted = wanted(sources, kind, id);
    let mut uses = Vec::new();
    for file in sources.paths().filter(|file| Role::of(file) != Some(Role::Asset)) {
        let Ok(text) = read_text(sources, file) else { continue };
        let mut add = |line, path, is_certain| {
            uses.push(Use { file: file.to_owned(), line, path, is_certain })
        };
        for quote in quotes_in(file, &text, wanted) {
            add(
                text[..quote.span.start].matches('\n').count() + 1,
                String::new(),
                quote.is_certain,
            );
        }
        let Some(Ok(parsed)) = file.ends_with(".toml").then(|| toml::Parsed::new(text)) else {
            continue;
        };
        let values =
            renamed_values(file, &parsed.value, wanted, "").into_iter().map(|(path, _)| path);
        for path in values.chain(reactions(file, &parsed.value, id)) {
            let path = path_text(&path);
            add(parsed.locate(&path).position.0, path, true);
        }
    }
    uses
}

/// Makes everything that names the definition `id` name `to`.
pub(super) fn follow_rename(
    sources: &mut Sources,
    kind: &str,
    id: &str,
    to: &str,
) -> Result<(), EditError> {
    let wanted = wanted(sources, kind, id);
    let files = sources.paths().filter(|file| Role::of(file) != Some(Role::Asset));
    for file in files.map(str::to_owned).collect::<Vec<_>>() {
        let text = read_text(sources, &file)?;
        let quotes = quotes_in(&file, &text, wanted);
        if quotes.iter().any(|quote| quote.is_certain) {
            let bytes = encode_like(
                sources.get(&file).unwrap_or_default(),
                &quotes::replace(&text, &quotes, to),
            );
            sources.insert(file, bytes);
        } else if file.ends_with(".toml") {
            match Document::open(sources, &file) {
                Ok(document) => follow_in_document(sources, document, &file, wanted, to)?,
                Err(broken) if text.contains(id) => return Err(broken),
                Err(_) => {}
            }
        }
    }
    keep_looks(sources, &definition_file(kind, id), id)
}

fn follow_in_document(
    sources: &mut Sources,
    mut document: Document,
    file: &str,
    wanted: Wanted<'_>,
    to: &str,
) -> Result<(), EditError> {
    let mut values = renamed_values(file, &document.value, wanted, to);
    let keys = reactions(file, &document.value, wanted.id);
    if values.is_empty() && keys.is_empty() {
        return Ok(());
    }
    for path in keys {
        let [table, Step::Key(key)] = &path[..] else { continue };
        let key = format!("{}{to}", &key[..key.len() - wanted.id.len()]);
        if wanted.is_shared {
            let effect = lookup(&document.value, &path).cloned().unwrap_or_default();
            values.push((vec![table.clone(), Step::Key(key)], effect));
        } else {
            document.rename_key(&path, &key)?;
        }
    }
    let mut new = document.value.clone();
    for (path, value) in values {
        put(&mut new, &path, value);
    }
    document.rewrite(new);
    document.store(sources)
}

/// Makes the copy `to` look like the definition `id`, and cuts its link to an imported map.
pub(super) fn detach_copy(
    sources: &mut Sources,
    kind: &str,
    id: &str,
    to: &str,
) -> Result<(), EditError> {
    let file = definition_file(kind, to);
    if kind == "levels" {
        super::Change::Remove { file: file.clone(), path: vec!["import".into()] }.apply(sources)?;
    }
    keep_looks(sources, &file, id)
}

/// A definition that names no sprite or backdrop has the one with its own id. So that it keeps
/// that one under another id, `file` is made to name it.
fn keep_looks(sources: &mut Sources, file: &str, id: &str) -> Result<(), EditError> {
    let Some(Shape::Record(record)) = mentions::shape_of(file) else { return Ok(()) };
    let keys = record().keys;
    let Some(key) = keys.iter().find(|key| matches!(key.name, "sprite" | "backdrop")) else {
        return Ok(());
    };
    let table = [key.rules.refers.unwrap_or_default().into(), id.into()];
    let mut presentation =
        sources.paths().filter(|file| Role::of(file) == Some(Role::Presentation));
    let has_it = |file| {
        Document::open(sources, file).is_ok_and(|file| lookup(&file.value, &table).is_some())
    };
    let has_look = presentation.any(has_it);
    drop(presentation);
    let mut document = Document::open(sources, file)?;
    if !has_look || document.value.get(key.name).is_some_and(|own| own.as_str() != Some("")) {
        return Ok(());
    }
    let mut new = document.value.clone();
    put(&mut new, &[key.name.into()], Value::Text(id.to_owned()));
    document.rewrite(new);
    document.store(sources)
}

fn wanted<'a>(sources: &Sources, kind: &'a str, id: &'a str) -> Wanted<'a> {
    let mut others = KINDS.into_iter().filter(|other| *other != kind);
    Wanted {
        kind,
        id,
        is_shared: others.any(|other| sources.get(&definition_file(other, id)).is_some()),
    }
}

fn quotes_in(file: &str, text: &str, wanted: Wanted<'_>) -> Vec<quotes::Quote> {
    match Role::of(file) {
        Some(Role::Script) => quotes::in_lua(text, wanted),
        None if is_inputs(file) => quotes::in_inputs(text, wanted),
        _ => Vec::new(),
    }
}

/// The values in a TOML file that name the definition, each as it would be with `to` for its id.
fn renamed_values(
    file: &str,
    value: &Value,
    wanted: Wanted<'_>,
    to: &str,
) -> Vec<(Vec<Step>, Value)> {
    let named = mentions(file, value).into_iter();
    let named =
        named.filter(|mention| mention.id == wanted.id && mention.kinds.contains(&wanted.kind));
    let mut values: Vec<_> =
        named.map(|mention| (mention.path, Value::Text(to.to_owned()))).collect();
    if Role::of(file) == Some(Role::Mapping) && !wanted.is_shared {
        let mapped =
            value.entries().iter().filter(|(_, meaning)| meaning.as_str() == Some(wanted.id));
        values.extend(
            mapped.map(|(name, _)| (vec![name.as_str().into()], Value::Text(to.to_owned()))),
        );
    }
    let invariants = value.get("invariants").filter(|_| file == GAME_FILE).map(Value::items);
    for (index, condition) in invariants.unwrap_or_default().iter().enumerate() {
        let condition = condition.as_str().unwrap_or_default();
        let new = quotes::replace(condition, &quotes::in_lua(condition, wanted), to);
        if new != condition {
            values.push((vec!["invariants".into(), index.into()], Value::Text(new)));
        }
    }
    values
}

/// The keys of a presentation file, such as `death.tank`, that give `id` an effect of its own.
fn reactions(file: &str, value: &Value, id: &str) -> Vec<Vec<Step>> {
    let table = value.get("reactions").filter(|_| Role::of(file) == Some(Role::Presentation));
    let keys = table.map(Value::entries).unwrap_or_default().iter().map(|(key, _)| key.as_str());
    let own =
        keys.filter(|key| key.split_once('.').is_some_and(|(_, definition)| definition == id));
    own.map(|key| vec!["reactions".into(), key.into()]).collect()
}

//! Everything that an editor can do to the sources.

use std::fmt::Display;

use backtick_sim::Value;

use super::document::Document;
use super::save::other_case;
use super::{Step, path_text, put, references, take};
use crate::project::{Role, Sources, definition_file, toml};

const MAX_ID_BYTES: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Writes only what differs from the old value, and makes missing parents. If it changes the
    /// id of a marker, a part or a phase, what refers to that follows.
    Set {
        file: String,
        path: Vec<Step>,
        value: Value,
    },
    Remove {
        file: String,
        path: Vec<Step>,
    },
    /// Renames the key that `path` ends in, such as a behaviour's state, and what refers to it.
    RenameKey {
        file: String,
        path: Vec<Step>,
        to: String,
    },
    Create {
        kind: &'static str,
        id: String,
        value: Value,
    },
    Duplicate {
        kind: &'static str,
        id: String,
        to: String,
    },
    /// Renames a definition and every reference to it.
    Rename {
        kind: &'static str,
        id: String,
        to: String,
    },
    Delete {
        kind: &'static str,
        id: String,
    },
    /// Adds or replaces whole files.
    Files(Sources),
}

/// Why a change was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("there is no {0}")]
    Missing(String),
    #[error("{file} must be mended in a text editor first: {cause}")]
    Broken { file: String, cause: String },
    #[error("{file} has no place for {path}")]
    NoPlace { file: String, path: String },
    #[error("\"{id}\" is taken in {place}")]
    Taken { id: String, place: String },
    #[error("\"{id}\" can't be an id: {why}")]
    BadId { id: String, why: &'static str },
    #[error("the edit can't be written into {0} as it is laid out, so the file is unchanged")]
    Unwritable(String),
    #[error("{0}")]
    Refused(String),
}

impl EditError {
    pub(super) fn broken(file: &str, cause: &dyn Display) -> Self {
        Self::Broken { file: file.to_owned(), cause: cause.to_string() }
    }
}

impl Change {
    /// Makes the change. After an error, `sources` may hold a part of it.
    pub fn apply(&self, sources: &mut Sources) -> Result<(), EditError> {
        match self {
            Self::Set { file, path, value } => {
                let mut document = Document::open(sources, file)?;
                let mut new = document.value.clone();
                if !put(&mut new, path, value.clone()) || !matches!(new, Value::Table(_)) {
                    return Err(EditError::NoPlace { file: file.clone(), path: path_text(path) });
                }
                drop_nulls(&mut new);
                references::follow_ids(sources, file, &document.value, &mut new)?;
                document.rewrite(new);
                document.store(sources)
            }
            Self::Remove { file, path } => {
                let mut document = Document::open(sources, file)?;
                let mut new = document.value.clone();
                take(&mut new, path);
                document.rewrite(new);
                document.store(sources)
            }
            Self::RenameKey { file, path, to } => references::rename_key(sources, file, path, to),
            Self::Create { kind, id, value } => {
                check_id(sources, kind, id, None)?;
                sources.insert(definition_file(kind, id), toml::write(value).into_bytes());
                Ok(())
            }
            Self::Duplicate { kind, id, to } => {
                check_id(sources, kind, to, None)?;
                copy(sources, kind, id, to)?;
                references::detach_copy(sources, kind, id, to)
            }
            Self::Rename { id, to, .. } if id == to => Ok(()),
            Self::Rename { kind, id, to } => {
                check_id(sources, kind, to, Some(id))?;
                references::follow_rename(sources, kind, id, to)?;
                copy(sources, kind, id, to)?;
                sources.remove(&definition_file(kind, id));
                Ok(())
            }
            Self::Delete { kind, id } => {
                let file = definition_file(kind, id);
                sources.remove(&file).map(drop).ok_or(EditError::Missing(file))
            }
            Self::Files(files) => {
                files.paths().for_each(|file| super::draft::copy(files, sources, file));
                Ok(())
            }
        }
    }

    /// What the change does, as Undo names it.
    pub fn label(&self) -> String {
        match self {
            Self::Set { file, path, .. } if path.is_empty() => format!("Edit {file}"),
            Self::Set { path, .. } => format!("Set {}", path_text(path)),
            Self::Remove { path, .. } => format!("Remove {}", path_text(path)),
            Self::RenameKey { path, .. } => format!("Rename {}", path_text(path)),
            Self::Create { id, .. } => format!("Create {id}"),
            Self::Duplicate { id, .. } => format!("Duplicate {id}"),
            Self::Rename { id, .. } => format!("Rename {id}"),
            Self::Delete { id, .. } => format!("Delete {id}"),
            Self::Files(_) => "Import".to_owned(),
        }
    }
}

fn copy(sources: &mut Sources, kind: &str, id: &str, to: &str) -> Result<(), EditError> {
    let file = definition_file(kind, id);
    let bytes = sources.shared(&file).cloned().ok_or(EditError::Missing(file))?;
    sources.insert(definition_file(kind, to), bytes);
    Ok(())
}

/// TOML has no null: a key that is null is one that is left out.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Table(entries) => {
            entries.retain(|(_, value)| *value != Value::Null);
            entries.iter_mut().for_each(|(_, value)| drop_nulls(value));
        }
        Value::List(items) => {
            items.retain(|item| *item != Value::Null);
            items.iter_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}

/// Whether a new definition may be called `id`, which is also a file's name on every system.
/// The id that it has now, `renaming`, does not count as taken.
pub fn check_id(
    sources: &Sources,
    kind: &str,
    id: &str,
    renaming: Option<&str>,
) -> Result<(), EditError> {
    let file = definition_file(kind, id);
    let stem = id.split('.').next().unwrap_or(id).to_ascii_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_device = ["con", "prn", "aux", "nul"].contains(&stem.as_str())
        || port.is_some_and(|number| matches!(number.as_bytes(), [b'1'..=b'9']));
    let why = if id.is_empty() {
        "it is empty"
    } else if id.len() > MAX_ID_BYTES {
        "it is too long"
    } else if id.trim() != id {
        "it starts or ends with a space"
    } else if id.contains(|letter: char| letter.is_control() || r#"/\:*?"'<>|#"#.contains(letter)) {
        r#"it can't hold any of / \ : * ? " ' < > | #"#
    } else if is_device {
        "Windows keeps that file name for itself"
    } else if Role::of(&file).is_none() {
        "its file would be taken for a hidden one or a backup"
    } else {
        let own = renaming.map(|old| definition_file(kind, old));
        let others = || sources.paths().filter(|path| Some(*path) != own.as_deref());
        let is_taken = others().any(|path| path == file) || other_case(others(), &file).is_some();
        let taken = || EditError::Taken { id: id.to_owned(), place: kind.to_owned() };
        return if is_taken { Err(taken()) } else { Ok(()) };
    };
    Err(EditError::BadId { id: id.to_owned(), why })
}

/// The first of `stem`, `stem_2`, `stem_3`, … that is free. A number that `stem` ends in is replaced.
pub fn unused_id(stem: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let numbered = stem.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
    let base = numbered.map_or(stem, |(base, _)| base);
    let mut ids = std::iter::once(stem.to_owned())
        .chain((2..u32::MAX).map(|number| format!("{base}_{number}")));
    ids.find(|id| !is_taken(id)).unwrap_or_default()
}

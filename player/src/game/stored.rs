//! Small JSON files in the data folder, which are never overwritten in silence when they can't be read.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::files::{unused_path, write_atomically};

const FORMAT: u64 = 1;

/// A value and the file that keeps it.
pub(super) struct Stored<T> {
    pub value: T,
    path: PathBuf,
    condition: Condition,
}

#[derive(Clone, Copy, PartialEq)]
enum Condition {
    Sound,
    Damaged,
    Newer,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u64,
    #[serde(flatten)]
    value: &'a T,
}

impl<T: Default + Serialize + DeserializeOwned> Stored<T> {
    /// Gives the defaults, and adds a line to `complaints`, if the file can't be used.
    pub fn load(path: PathBuf, complaints: &mut Vec<String>) -> Self {
        let (value, condition) = match read(&path) {
            Ok(value) => (value, Condition::Sound),
            Err((condition, cause)) => {
                let fate = match condition {
                    Condition::Newer => {
                        "It is left as it is, and changes will not be kept.".to_owned()
                    }
                    _ => format!(
                        "It will be kept as {} when there is something to save.",
                        name(&spare_path(&path))
                    ),
                };
                complaints.push(format!("{} {cause}. {fate}", path.display()));
                (T::default(), condition)
            }
        };
        Self { value, path, condition }
    }

    pub fn save(&mut self) -> Result<(), String> {
        let mut write = || {
            match self.condition {
                Condition::Newer => return Ok(()),
                Condition::Damaged => set_aside(&self.path)?,
                Condition::Sound => {}
            }
            self.condition = Condition::Sound;
            write_in_folder(
                &self.path,
                &serde_json::to_vec_pretty(&Versioned { format: FORMAT, value: &self.value })?,
            )
        };
        write().map_err(|error| format!("{} could not be written: {error}", self.path.display()))
    }
}

fn read<T: Default + DeserializeOwned>(path: &Path) -> Result<T, (Condition, String)> {
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(T::default()),
        Err(error) => return Err((Condition::Damaged, format!("cannot be read: {error}"))),
    };
    let damaged = |error: serde_json::Error| (Condition::Damaged, format!("is damaged: {error}"));
    let json: serde_json::Map<String, Value> =
        serde_json::from_str(&crate::files::text(&bytes)).map_err(damaged)?;
    if json.get("format").and_then(Value::as_f64).is_some_and(|format| format > FORMAT as f64) {
        return Err((Condition::Newer, "is from a newer release of the game".to_owned()));
    }
    serde_json::from_value(Value::Object(json)).map_err(damaged)
}

pub(super) fn write_in_folder(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_atomically(path, bytes)
}

/// Moves an unreadable file out of the way, for whoever may be able to mend it.
pub(super) fn set_aside(path: &Path) -> io::Result<()> {
    if path.exists() { fs::rename(path, spare_path(path)) } else { Ok(()) }
}

fn spare_path(path: &Path) -> PathBuf {
    unused_path(&path.with_added_extension("damaged"))
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

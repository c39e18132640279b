//! What the studio remembers between starts: settings, recent files, layouts and each area's notes.

use std::cell::{Cell, RefCell};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use backtick_player::files;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::timeline::Caps;

const FILE_NAME: &str = "studio.json";
const MAX_RECENT: usize = 12;

/// Where the studio keeps its own files.
#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    /// For runs and edits that have not been saved.
    pub data: PathBuf,
}

impl Folders {
    /// The platform's folders for this user.
    pub fn of_user() -> Self {
        match directories::ProjectDirs::from("", "", "backtick") {
            Some(found) => {
                Self { config: found.config_dir().into(), data: found.data_dir().into() }
            }
            None => Self::under(&std::env::temp_dir().join("backtick")),
        }
    }

    pub fn under(root: &Path) -> Self {
        Self { config: root.join("config"), data: root.join("data") }
    }
}

/// What a change of content does to the open run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reload {
    #[default]
    FromStart,
    FromHere,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub memory_cache_mb: u32,
    pub disk_cache_mb: u32,
    pub reload: Reload,
    pub volume: f32,
    pub sound: bool,
    pub hitboxes: bool,
    pub ghost: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            memory_cache_mb: 256,
            disk_cache_mb: (Caps::default().disk_bytes >> 20) as u32,
            reload: Reload::default(),
            volume: 0.8,
            sound: true,
            hitboxes: false,
            ghost: true,
        }
    }
}

impl Settings {
    pub(super) fn caps(&self) -> Caps {
        let bytes = |size_mb: u32| u64::from(size_mb) << 20;
        Caps { memory_bytes: bytes(self.memory_cache_mb), disk_bytes: bytes(self.disk_cache_mb) }
    }
}

/// A JSON object on disk. Keys that this release does not know are kept.
pub(super) struct Preferences {
    path: PathBuf,
    values: RefCell<Map<String, Value>>,
    changed: Cell<bool>,
}

impl Preferences {
    /// A file that can't be understood is moved aside, and the message says so.
    pub fn load(folders: &Folders) -> (Self, Option<String>) {
        let path = folders.config.join(FILE_NAME);
        let read = match std::fs::read(&path) {
            Ok(bytes) => parse(&bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Map::new()),
            Err(error) => Err(error.to_string()),
        };
        let complaint = read.as_ref().err().map(|cause| {
            let aside = files::unused_path(&path.with_extension("damaged"));
            let kept = std::fs::rename(&path, &aside)
                .map(|()| format!(" It is kept as {}.", aside.display()));
            format!(
                "Can't read {}: {cause}. The settings start afresh.{}",
                path.display(),
                kept.unwrap_or_default()
            )
        });
        (
            Self {
                path,
                values: RefCell::new(read.unwrap_or_default()),
                changed: Cell::new(false),
            },
            complaint,
        )
    }

    pub fn recall<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        T::deserialize(self.values.borrow().get(key)?).ok()
    }

    pub fn remember(&self, key: &str, value: &impl Serialize) {
        let Ok(value) = serde_json::to_value(value) else { return };
        let mut values = self.values.borrow_mut();
        if values.get(key) != Some(&value) {
            values.insert(key.to_owned(), value);
            self.changed.set(true);
        }
    }

    /// Projects and runs, the newest first.
    pub fn recent(&self) -> Vec<PathBuf> {
        self.recall("recent").unwrap_or_default()
    }

    pub fn add_recent(&self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let mut recent = self.recent();
        recent.retain(|other| *other != path);
        recent.insert(0, path);
        recent.truncate(MAX_RECENT);
        self.remember("recent", &recent);
    }

    pub fn forget_recent(&self, path: &Path) {
        self.remember(
            "recent",
            &self.recent().iter().filter(|other| *other != path).collect::<Vec<_>>(),
        );
    }

    /// The work of writing the file, if anything changed since the last time.
    pub fn take_write(&self) -> Option<impl FnOnce() -> Result<(), String> + Send + use<>> {
        if !self.changed.replace(false) {
            return None;
        }
        let (path, values) = (self.path.clone(), self.values.borrow().clone());
        Some(move || {
            let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            folder
                .and_then(|()| {
                    files::write_atomically(
                        &path,
                        format!("{:#}\n", Value::Object(values)).as_bytes(),
                    )
                })
                .map_err(|error| format!("Can't write the settings to {}: {error}", path.display()))
        })
    }
}

fn parse(bytes: &[u8]) -> Result<Map<String, Value>, String> {
    let text = crate::project::text::decode(bytes).map_err(|error| error.to_string())?;
    serde_json::from_str(&text).map_err(|error| error.to_string())
}

//! Finds the project that a command means.

use std::path::{Path, PathBuf};

use super::role::GAME_FILE;
use super::sources::{self, LoadError, Sources};

const REPLAYS: &str = "replays";

/// A project's sources, and where they came from.
#[derive(Clone, Debug)]
pub struct Project {
    /// `None` for the embedded demo.
    pub root: Option<PathBuf>,
    pub sources: Sources,
}

impl Project {
    /// Opens a folder or its `game.toml`. With none given: the current folder if it is a project,
    /// or else the embedded demo.
    pub fn open(given: Option<&Path>) -> Result<Self, LoadError> {
        let root = match given {
            Some(file) if file.ends_with(GAME_FILE) && file.is_file() => {
                file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
            }
            Some(folder) => folder,
            None if Path::new(GAME_FILE).exists() => Path::new("."),
            None => return Ok(Self { root: None, sources: Sources::demo() }),
        };
        Ok(Self { root: Some(root.to_owned()), sources: Sources::read(root)? })
    }

    /// The folder that `path` stands for, if it is a folder or a `game.toml`, and so not a run.
    pub fn folder_of(path: &Path) -> Option<PathBuf> {
        if path.is_dir() {
            return Some(path.to_owned());
        }
        path.ends_with(GAME_FILE).then(|| path.with_file_name("."))
    }

    /// The files under `replays/`, by their paths in the project.
    pub fn replays(&self) -> Result<Vec<String>, LoadError> {
        let Some(root) = &self.root else {
            let paths = backtick_content::demo().map(|(path, _)| String::from(path));
            return Ok(paths.filter(|path| Path::new(path).starts_with(REPLAYS)).collect());
        };
        let (folder, mut files) = (root.join(REPLAYS), Vec::new());
        if folder.is_dir() {
            sources::walk(REPLAYS, &folder, &mut files)?;
        }
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }
}

//! Finds the project that a command means.

use std::path::{Path, PathBuf};

use super::role::GAME_FILE;
use super::sources::{self, LoadError, Sources};

const REPLAYS: &str = "replays";
const MAX_REPLAY_BYTES: u64 = 1 << 30;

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

    /// The `.replay` and `.inputs` files under `replays/`, by their paths in the project.
    pub fn replays(&self) -> Result<Vec<(String, Vec<u8>)>, LoadError> {
        let Some(root) = &self.root else {
            let embedded = backtick_content::demo();
            let files = embedded.map(|(path, bytes)| (String::from(path), Vec::from(bytes)));
            return Ok(files.filter(|(path, _)| is_replay(path)).collect());
        };
        let (folder, mut files) = (root.join(REPLAYS), Vec::new());
        if folder.is_dir() {
            sources::walk(REPLAYS, &folder, &mut files)?;
        }
        let replays = files.into_iter().filter(|(path, _)| is_replay(path));
        replays
            .map(|(path, file)| Ok((path, sources::read_file(&file, MAX_REPLAY_BYTES)?)))
            .collect()
    }
}

fn is_replay(path: &str) -> bool {
    let extension = path.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
    Path::new(path).starts_with(REPLAYS) && ["replay", "inputs"].contains(&extension.as_str())
}

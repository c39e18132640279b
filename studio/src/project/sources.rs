//! A project's files, held in memory.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::role::{self, GAME_FILE, Role};
use super::text::{self, TextError};

const MAX_TEXT_BYTES: u64 = 64 << 20;
pub(super) const MAX_ASSET_BYTES: u64 = 256 << 20;
const MAX_PROJECT_BYTES: u64 = 1 << 30;
const MAX_FILES: usize = 100_000;
/// Also what ends a loop of symbolic links.
const MAX_FOLDER_DEPTH: usize = 16;

/// Why a project's files could not be read.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("can't read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(
        "{} is not a project: it has no {GAME_FILE}\nhelp: make one with `backtick new FOLDER`",
        .0.display()
    )]
    NotAProject(PathBuf),
    #[error("{} is past a limit: {limit}", path.display())]
    PastLimit { path: PathBuf, limit: String },
    #[error("a linked map could not be imported again: {0}")]
    LinkedMap(String),
}

impl LoadError {
    pub(super) fn unreadable(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Unreadable { path: path.to_owned(), cause }
    }
}

/// The files of a project by their `/`-separated paths. Cloning shares the bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    files: BTreeMap<String, Arc<[u8]>>,
}

impl Sources {
    /// Reads every file under `root` that has a [`Role`].
    pub fn read(root: &Path) -> Result<Self, LoadError> {
        let mut sources = Self::default();
        let mut total_bytes = 0;
        for (path, file) in list(root)? {
            let is_asset = Role::of(&path) == Some(Role::Asset);
            let bytes = read_file(&file, if is_asset { MAX_ASSET_BYTES } else { MAX_TEXT_BYTES })?;
            total_bytes += bytes.len() as u64;
            if total_bytes > MAX_PROJECT_BYTES {
                let limit = format!("a project may hold {} MB", MAX_PROJECT_BYTES >> 20);
                return Err(LoadError::PastLimit { path: root.to_owned(), limit });
            }
            sources.insert(path, bytes);
        }
        Ok(sources)
    }

    /// The embedded demo game.
    pub fn demo() -> Self {
        Self::from_files(backtick_content::demo())
    }

    /// The smallest playable project.
    pub fn blank() -> Self {
        Self::from_files(backtick_content::blank())
    }

    /// Keeps those of the given files that have a [`Role`].
    pub fn from_files<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: Into<String>,
        B: AsRef<[u8]>,
    {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), Arc::from(bytes.as_ref())));
        Self { files: files.filter(|(path, _)| Role::of(path).is_some()).collect() }
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(|bytes| &**bytes)
    }

    /// The bytes of a file without a copy, to keep or to move to other sources.
    pub fn shared(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.files.get(path)
    }

    /// A file as text with `\n` line ends.
    pub fn text(&self, path: &str) -> Option<Result<String, TextError>> {
        self.get(path).map(text::decode)
    }

    pub fn insert(&mut self, path: impl Into<String>, bytes: impl Into<Arc<[u8]>>) {
        self.files.insert(path.into(), bytes.into());
    }

    pub fn remove(&mut self, path: &str) -> Option<Arc<[u8]>> {
        self.files.remove(path)
    }

    /// Every file, in the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The ids of the definitions of one of the [`KINDS`](super::KINDS).
    pub fn ids<'a>(&'a self, wanted: &'a str) -> impl Iterator<Item = &'a str> {
        // '0' is the character after '/'.
        let folder = self.files.range(format!("{wanted}/")..format!("{wanted}0"));
        folder.filter_map(move |(path, _)| match Role::of(path) {
            Some(Role::Definition { kind, id }) if kind == wanted => Some(id),
            _ => None,
        })
    }

    /// The paths that were added, removed or altered between the two, in order.
    pub fn changed(&self, other: &Self) -> Vec<String> {
        let altered = self.files.iter().filter(|(path, bytes)| {
            !other.files.get(*path).is_some_and(|theirs| same_bytes(bytes, theirs))
        });
        let added = other.files.iter().filter(|(path, _)| !self.files.contains_key(*path));
        let mut paths: Vec<String> = altered.chain(added).map(|(path, _)| path.clone()).collect();
        paths.sort();
        paths
    }

    /// Takes `other`'s copy of each file that is the same, to save memory and later comparisons.
    pub(super) fn share_with(&mut self, other: &Self) {
        for (path, bytes) in &mut self.files {
            if let Some(theirs) = other.files.get(path).filter(|theirs| same_bytes(bytes, theirs)) {
                *bytes = Arc::clone(theirs);
            }
        }
    }
}

pub(super) fn same_bytes(a: &Arc<[u8]>, b: &Arc<[u8]>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

/// Reads an ordinary file of at most `max_bytes`. A pipe or a device might never end.
pub(super) fn read_file(path: &Path, max_bytes: u64) -> Result<Vec<u8>, LoadError> {
    let unreadable = LoadError::unreadable(path);
    let metadata = fs::metadata(path).map_err(&unreadable)?;
    if !metadata.is_file() {
        return Err(unreadable(io::Error::other("it is not an ordinary file")));
    }
    if metadata.len() > max_bytes {
        let limit = format!("a file of this kind may hold {} MB", max_bytes >> 20);
        return Err(LoadError::PastLimit { path: path.to_owned(), limit });
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let file = fs::File::open(path).map_err(&unreadable)?;
    file.take(max_bytes).read_to_end(&mut bytes).map_err(&unreadable)?;
    Ok(bytes)
}

/// The source files of the project at `root`: each one's path in the project, and on disk.
pub(super) fn list(root: &Path) -> Result<Vec<(String, PathBuf)>, LoadError> {
    fs::metadata(root).map_err(LoadError::unreadable(root))?;
    if !root.join(GAME_FILE).is_file() {
        return Err(LoadError::NotAProject(root.to_owned()));
    }
    let mut files = vec![(GAME_FILE.to_owned(), root.join(GAME_FILE))];
    for (name, path) in entries(root)? {
        if role::source_folder(&name).is_some() && path.is_dir() {
            walk(&name, &path, &mut files)?;
        }
    }
    files.retain(|(path, _)| Role::of(path).is_some());
    Ok(files)
}

/// Adds every file under `folder`, whose own path in the project is `prefix`.
pub(super) fn walk(
    prefix: &str,
    folder: &Path,
    files: &mut Vec<(String, PathBuf)>,
) -> Result<(), LoadError> {
    if prefix.split('/').count() > MAX_FOLDER_DEPTH || files.len() > MAX_FILES {
        let limit =
            format!("a project may have {MAX_FILES} files, {MAX_FOLDER_DEPTH} folders deep");
        return Err(LoadError::PastLimit { path: folder.to_owned(), limit });
    }
    for (name, path) in entries(folder)? {
        let inner = format!("{prefix}/{name}");
        if path.is_dir() {
            walk(&inner, &path, files)?;
        } else {
            files.push((inner, path));
        }
    }
    Ok(())
}

/// Where `file` is under `root`, however the accents in its path are written there.
pub(crate) fn on_disk(root: &Path, file: &str) -> PathBuf {
    if file.is_ascii() {
        return root.join(file);
    }
    Path::new(file).iter().fold(root.to_owned(), |folder, name| {
        let as_written = folder.join(name);
        if as_written.exists() {
            return as_written;
        }
        let mut entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
        let found = entries.find(|entry| *name == *name_of(entry));
        found.map_or(as_written, |entry| folder.join(entry.file_name()))
    })
}

/// A file's name as a project writes it.
pub(super) fn name_of(entry: &fs::DirEntry) -> String {
    text::composed(entry.file_name().to_string_lossy().into_owned())
}

fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>, LoadError> {
    let unreadable = LoadError::unreadable(folder);
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).map_err(&unreadable)? {
        let entry = entry.map_err(&unreadable)?;
        let name = name_of(&entry);
        if !role::is_editor_leftover(&name) {
            entries.push((name, entry.path()));
        }
    }
    entries.sort();
    Ok(entries)
}

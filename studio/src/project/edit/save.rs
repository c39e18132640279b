//! Writes a draft to its folder, a whole file at a time, and never over a change it has not seen.

use std::path::{Path, PathBuf};
use std::{fs, io};

use backtick_player::files::write_atomically;

use super::Draft;
use super::draft::copy;
use super::references::is_inputs;
use crate::project::sources::{name_of, on_disk, walk};

/// Why a draft was not saved, or not all of it. What was not written is still in the draft.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("not saved: {} also changed on disk; choose which version to keep", .0.join(", "))]
    Conflicts(Vec<String>),
    #[error("can't read or write {}: {cause}; your edits are still here", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

impl Draft {
    /// Saves every edited file under `root`, and returns how many there were.
    ///
    /// New files go first and deletions last, so that a crash part way leaves every reference
    /// with something to refer to.
    pub fn save(&mut self, root: &Path) -> Result<usize, SaveError> {
        self.end_gesture();
        // The watcher lags, so the files about to be replaced are read once more.
        self.refresh(root, self.unsaved())?;
        if !self.conflicts.is_empty() {
            return Err(SaveError::Conflicts(self.conflicts.iter().cloned().collect()));
        }
        let mut files = self.unsaved();
        files
            .sort_by_key(|file| (self.sources.get(file).is_none(), self.saved.get(file).is_some()));
        self.touch();
        for file in &files {
            let path = root.join(file);
            self.write(root, file).map_err(|cause| SaveError::Io { path, cause })?;
            copy(&self.sources, &mut self.saved, file);
        }
        Ok(files.len())
    }

    /// Takes in the `.inputs` files under the replays folder, so that a rename can reach them.
    pub fn refresh_inputs(&mut self, root: &Path) -> Result<(), SaveError> {
        let mut listed = Vec::new();
        // There may be no such folder, and a test that can't be listed is not run either.
        let _ = walk("replays", &root.join("replays"), &mut listed);
        let files =
            listed.into_iter().map(|(file, _)| file).chain(self.saved.paths().map(str::to_owned));
        self.refresh(root, files.filter(|file| is_inputs(file)).collect())
    }

    /// Reads `files` from `root` again, and follows what has changed there.
    pub fn refresh(&mut self, root: &Path, files: Vec<String>) -> Result<(), SaveError> {
        let mut disk = self.saved.clone();
        for file in files {
            let path = on_disk(root, &file);
            let known = disk.paths().chain(self.sources.paths());
            let is_alias = other_case(known, &file).is_some() && !is_spelt_so(&root.join(&file));
            let read = if is_alias { Err(io::ErrorKind::NotFound.into()) } else { fs::read(&path) };
            match read {
                Ok(bytes) => disk.insert(file, bytes),
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => _ = disk.remove(&file),
                Err(cause) => return Err(SaveError::Io { path, cause }),
            }
        }
        self.follow_disk(&disk);
        Ok(())
    }

    fn write(&self, root: &Path, file: &str) -> io::Result<()> {
        let path = on_disk(root, file);
        let Some(bytes) = self.sources.get(file) else {
            // Where letter case is ignored, the old name now leads to the renamed file.
            let was_moved = other_case(self.sources.paths(), file).is_some();
            return if was_moved { Ok(()) } else { fs::remove_file(path) };
        };
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        if let Some(old) = other_case(self.saved.paths(), file)
            && self.sources.get(old).is_none()
        {
            fs::rename(on_disk(root, old), &path)?;
        }
        write_atomically(&path, bytes)
    }
}

/// Whether the folder lists a file by exactly this name, even where letter case is ignored.
fn is_spelt_so(path: &Path) -> bool {
    let entries = path.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
    entries.flatten().any(|entry| Some(name_of(&entry).as_ref()) == path.file_name())
}

/// The path that differs from `file` in letter case alone.
pub(super) fn other_case<'a>(
    mut paths: impl Iterator<Item = &'a str>,
    file: &str,
) -> Option<&'a str> {
    let lower = file.to_lowercase();
    paths.find(|path| *path != file && path.to_lowercase() == lower)
}

//! Keeps a copy of unsaved edits outside the project, to offer them again after a crash.
//!
//! Each studio writes its own `PROJECT-N.draft` and holds a lock beside it. A draft whose lock is
//! free was left by a studio that is gone.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use backtick_player::files::write_atomically;
use xxhash_rust::xxh3::xxh3_64;

use super::Draft;
use super::references::is_inputs;
use crate::project::{Role, Sources};

const MAGIC: &[u8; 8] = b"BTKDRAFT";
const VERSION: u8 = 1;
/// How many studios, running or crashed, may have drafts of one project.
const MAX_SLOTS: usize = 64;

/// One edited file: its path, the hash of the bytes it was made from, and its bytes now.
/// `None` stands for no file.
type Edited = (String, Option<u64>, Option<Vec<u8>>);

/// One studio's recovery file for one project.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    lock: File,
}

/// Edits that a studio left unsaved when it stopped.
#[derive(Debug)]
pub struct Recovered {
    journal: Journal,
    edits: Vec<Edited>,
}

/// A recovery file that could not be read. It is set aside, not deleted.
#[derive(Debug, thiserror::Error)]
#[error("can't recover the unsaved edits in {}: {cause}", path.display())]
pub struct RecoveryError {
    path: PathBuf,
    cause: io::Error,
}

impl Journal {
    /// Takes an unused recovery file in `folder` for the project at `root`; `None` is the demo.
    pub fn start(folder: &Path, root: Option<&Path>) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        for path in slots(folder, root).filter(|path| !path.exists()) {
            if let Some(journal) = Self::lock(path)?.filter(|journal| !journal.path.exists()) {
                return Ok(journal);
            }
        }
        Err(io::Error::other(format!("this project has {MAX_SLOTS} recovery files already")))
    }

    fn lock(path: PathBuf) -> io::Result<Option<Self>> {
        let lock = File::options().append(true).create(true).open(path.with_extension("lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { path, lock })),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(cause)) => Err(cause),
        }
    }

    /// Records how `edited` differs from `saved`, or clears the record if it does not.
    pub fn keep(&self, saved: &Sources, edited: &Sources) -> io::Result<()> {
        let describe = |file: String| {
            let (base, bytes) =
                (saved.get(&file).map(xxh3_64), edited.get(&file).map(<[u8]>::to_vec));
            (file, base, bytes)
        };
        let edits: Vec<Edited> = saved.changed(edited).into_iter().map(describe).collect();
        if edits.is_empty() {
            return self.clear();
        }
        let body = postcard::to_allocvec(&edits).map_err(io::Error::other)?;
        write_atomically(
            &self.path,
            &[MAGIC, &[VERSION][..], &xxh3_64(&body).to_le_bytes(), &body].concat(),
        )
    }

    pub fn clear(&self) -> io::Result<()> {
        fs::remove_file(&self.path).or_else(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Ok(()),
            _ => Err(cause),
        })
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // A child process that is just starting shares the handle, so closing it is not enough.
        let _ = self.lock.unlock();
    }
}

impl Recovered {
    /// The next set of abandoned edits to the project at `root` that `disk` does not have already.
    pub fn find(
        folder: &Path,
        root: Option<&Path>,
        disk: &Sources,
    ) -> Result<Option<Self>, RecoveryError> {
        for path in slots(folder, root).filter(|path| path.exists()) {
            let Ok(Some(journal)) = Journal::lock(path.clone()) else { continue };
            let mut edits = read(&path).map_err(|cause| {
                let aside = backtick_player::files::unused_path(&path.with_extension("unread"));
                let moved =
                    cause.kind() == io::ErrorKind::InvalidData && fs::rename(&path, &aside).is_ok();
                RecoveryError { path: if moved { aside } else { path.clone() }, cause }
            })?;
            edits.retain(|(file, _, bytes)| disk.get(file) != bytes.as_deref());
            if !edits.is_empty() {
                return Ok(Some(Self { journal, edits }));
            }
            let _ = journal.clear();
        }
        Ok(None)
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.edits.iter().map(|(file, ..)| file.as_str())
    }

    /// Puts the edits into `draft` as one step, and returns their journal to go on with.
    /// A file that has changed on disk since becomes a conflict.
    pub fn restore(self, draft: &mut Draft) -> Journal {
        let mut sources = draft.sources.clone();
        for (file, base, bytes) in self.edits {
            if draft.saved.get(&file).map(xxh3_64) != base {
                draft.conflicts.insert(file.clone());
            }
            match bytes {
                Some(bytes) => sources.insert(file, bytes),
                None => _ = sources.remove(&file),
            }
        }
        draft.leap("Recover unsaved edits", sources);
        self.journal
    }

    pub fn discard(self) -> io::Result<()> {
        self.journal.clear()
    }
}

fn slots(folder: &Path, root: Option<&Path>) -> impl Iterator<Item = PathBuf> {
    let root = root.map(|root| fs::canonicalize(root).unwrap_or_else(|_| root.to_owned()));
    let project = xxh3_64(root.unwrap_or_default().as_os_str().as_encoded_bytes());
    (1..=MAX_SLOTS).map(move |slot| folder.join(format!("{project:016x}-{slot}.draft")))
}

fn read(path: &Path) -> io::Result<Vec<Edited>> {
    let damaged = || io::Error::new(io::ErrorKind::InvalidData, "the file is damaged");
    let bytes = fs::read(path)?;
    let (&version, rest) =
        bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or_else(damaged)?;
    if version > VERSION {
        return Err(io::Error::other("a newer release of Backtick wrote it"));
    }
    let (checksum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(body) {
        return Err(damaged());
    }
    let edits: Vec<Edited> = postcard::from_bytes(body).map_err(|_| damaged())?;
    let all_sources = edits.iter().all(|(file, ..)| Role::of(file).is_some() || is_inputs(file));
    if all_sources { Ok(edits) } else { Err(damaged()) }
}

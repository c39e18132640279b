//! The right to write a timeline's branches, which one process has at a time.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::beside;

/// A lock on a file beside the timeline, since one on the timeline would collide with SQLite's.
/// The system releases it if the process dies.
#[derive(Debug)]
pub(in crate::timeline) struct Claim {
    path: PathBuf,
    _locked: File,
}

impl Claim {
    pub fn take(path: &Path) -> io::Result<Self> {
        let path = Self::resolve(path)?;
        let name = beside(&path, "-lock");
        let file = File::options().write(true).create(true).truncate(false).open(&name)?;
        let taken = || io::Error::other("another Backtick has it open");
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(taken()),
            // The last holder removed the file between our opening and our locking it.
            Ok(()) if !is_named(&file, &name) => Err(taken()),
            // On a file system with no locks, SQLite's transactions are all that there is.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path, _locked: file }),
        }
    }

    /// The timeline, with links followed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_on(&self, path: &Path) -> bool {
        Self::resolve(path).is_ok_and(|path| path == self.path)
    }

    fn resolve(path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path).or_else(|missing| {
            let path = std::path::absolute(path)?;
            let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
            Ok(fs::canonicalize(folder)?.join(name))
        })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // One that stays behind is harmless: it is the lock that counts.
        let _ = fs::remove_file(beside(&self.path, "-lock"));
    }
}

#[cfg(unix)]
fn is_named(file: &File, name: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|open| name.metadata().is_ok_and(|named| named.ino() == open.ino()))
}

#[cfg(not(unix))]
fn is_named(_: &File, name: &Path) -> bool {
    name.exists()
}

//! Writing files so that a crash or a full disk never costs the old contents.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Replaces `path` with `bytes`, or leaves it as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fill_atomically(path, &mut |file| file.write_all(bytes))
}

/// Like [`write_atomically`], for contents too large to hold in memory.
///
/// A symbolic link is followed, and an existing file keeps its permissions.
pub fn fill_atomically(
    path: &Path,
    fill: &mut dyn FnMut(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&target).ok();
    if existing.as_ref().is_some_and(|old| !old.is_file() && !old.is_dir()) {
        // Renaming over a device or a pipe would replace it.
        return fill(&mut File::options().write(true).open(&target)?);
    }
    let folder =
        target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut temporary =
        tempfile::Builder::new().prefix(".backtick-").suffix(".tmp").make_in(folder, |name| {
            File::options().read(true).write(true).create_new(true).open(name)
        })?;
    fill(temporary.as_file_mut())?;
    if let Some(old) = existing.filter(fs::Metadata::is_file) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map_err(|failure| failure.error)?;
    // Makes the rename durable where a folder can be synced; the file is whole either way.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The first of `name.ext`, `name-2.ext`, `name-3.ext`, … that does not exist yet.
pub fn unused_path(wanted: &Path) -> PathBuf {
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let extension =
        wanted.extension().map(|text| format!(".{}", text.to_string_lossy())).unwrap_or_default();
    let mut candidate = wanted.to_owned();
    let mut number = 1_u64;
    while candidate.symlink_metadata().is_ok() {
        number += 1;
        candidate.set_file_name(format!("{stem}-{number}{extension}"));
    }
    candidate
}

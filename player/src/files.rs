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

/// A game's title as a file name that every system accepts.
pub fn safe_name(title: &str) -> String {
    const MAX_CHARACTERS: usize = 48;
    let spaced = title.replace(|one: char| one.is_control() || "/\\:*?\"<>|".contains(one), " ");
    let name: String = spaced
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
        .take(MAX_CHARACTERS)
        .collect();
    let name = name.trim_matches(['.', ' ', '-']);
    let stem = name.split('.').next().unwrap_or_default().to_uppercase();
    let is_port = stem.len() == 4
        && matches!(stem.trim_end_matches(|one: char| one.is_ascii_digit()), "COM" | "LPT");
    match stem.as_str() {
        "" => "Game".to_owned(),
        _ if is_port || matches!(stem.as_str(), "CON" | "PRN" | "AUX" | "NUL") => {
            format!("Game {name}")
        }
        _ => name.to_owned(),
    }
}

/// A file that has been through Notepad may have a byte order mark, or be UTF-16.
pub(crate) fn text(bytes: &[u8]) -> String {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    }
}

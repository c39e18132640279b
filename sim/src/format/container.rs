//! The envelope of every durable binary file: magic number, format version, length and checksum.

use std::fmt;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::FormatError;
use super::wire::Reader;

/// The newest format version that this release reads, and the one that it writes.
const VERSION: u32 = 1;

/// The kinds of durable binary file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A `.replay`.
    Replay,
    /// A `.pack`.
    Pack,
    /// A `.save`.
    Save,
}

impl FileKind {
    /// What a file is, going by its first eight bytes.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        [Self::Replay, Self::Pack, Self::Save]
            .into_iter()
            .find(|kind| bytes.starts_with(kind.magic()))
    }

    fn magic(self) -> &'static [u8; 8] {
        match self {
            Self::Replay => b"BTICKRUN",
            Self::Pack => b"BTICKPAK",
            Self::Save => b"BTICKSAV",
        }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Replay => "replay",
            Self::Pack => "pack",
            Self::Save => "save",
        })
    }
}

pub(super) fn seal(kind: FileKind, body: &[u8]) -> Vec<u8> {
    let mut bytes = kind.magic().to_vec();
    bytes.extend(VERSION.to_le_bytes());
    bytes.extend((body.len() as u64).to_le_bytes());
    bytes.extend(xxh3_64_with_seed(body, VERSION.into()).to_le_bytes());
    bytes.extend(body);
    bytes
}

/// The checked body of a file that ends with it.
pub(super) fn open(kind: FileKind, bytes: &[u8]) -> Result<&[u8], FormatError> {
    match open_with_tail(kind, bytes)? {
        (body, []) => Ok(body),
        _ => Err(FormatError::damaged("it has bytes after its end")),
    }
}

/// The checked body, and whatever follows it.
pub(super) fn open_with_tail(kind: FileKind, bytes: &[u8]) -> Result<(&[u8], &[u8]), FormatError> {
    match FileKind::of(bytes) {
        Some(found) if found == kind => {}
        Some(found) => return Err(FormatError::OtherKind { found, wanted: kind }),
        None if !bytes.is_empty() && kind.magic().starts_with(bytes) => {
            return Err(FormatError::Truncated);
        }
        None => return Err(FormatError::Foreign(kind)),
    }
    let mut reader = Reader(&bytes[kind.magic().len()..]);
    // Nothing after the version can be understood in a newer file, so it is judged first.
    let version = reader.u32()?;
    if version > VERSION {
        return Err(FormatError::Newer { kind, found: version, known: VERSION });
    }
    let (length, checksum) = (reader.u64()?, reader.u64()?);
    let body = reader.take(usize::try_from(length).unwrap_or(usize::MAX))?;
    if xxh3_64_with_seed(body, version.into()) != checksum {
        return Err(FormatError::damaged("its checksum does not match"));
    }
    Ok((body, reader.0))
}

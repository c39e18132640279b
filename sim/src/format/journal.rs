//! A `.replay` that is written as it is played, by appending.
//!
//! Write [`begin`] once, and for each tick [`batch`] before the step and [`hashes`] after it. The
//! file is then a replay wherever it is cut, and holds even the inputs of a step that crashed.

use xxhash_rust::xxh3::xxh3_64;

use super::wire::{Reader, from_postcard, put_section, to_postcard};
use super::{FormatError, Run, TickHash, replay};
use crate::{Batch, Hashes};

const BATCH: u8 = b'B';
const HASHES: u8 = b'H';
const NOTE: u8 = b'N';

/// The start of the file: the run so far.
pub fn begin(run: &Run) -> Vec<u8> {
    replay::begin_journal(run)
}

/// Adds a tick with these actions.
pub fn batch(batch: &Batch) -> Vec<u8> {
    entry(BATCH, &to_postcard(batch))
}

/// Gives the last tick its hashes.
pub fn hashes(hashes: &Hashes) -> Vec<u8> {
    entry(HASHES, &TickHash::of(hashes).to_bytes())
}

/// Sets one of the run's [notes](Run::notes), such as why it ended.
pub fn note(key: &str, text: &str) -> Vec<u8> {
    entry(NOTE, [key, text].join("\n").as_bytes())
}

fn entry(tag: u8, contents: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    put_section(&mut bytes, tag, contents);
    bytes.extend((xxh3_64(&bytes) as u32).to_le_bytes());
    bytes
}

/// Applies the entries up to the first that is not whole, which is where the writer was stopped.
pub(super) fn read(entries: &[u8], run: &mut Run) {
    let mut reader = Reader(entries);
    while apply_next(&mut reader, run).is_ok() {}
}

fn apply_next(reader: &mut Reader<'_>, run: &mut Run) -> Result<(), FormatError> {
    let start = reader.0;
    let (tag, contents) = reader.section()?.ok_or(FormatError::Truncated)?;
    let section = &start[..start.len() - reader.0.len()];
    if reader.u32()? != xxh3_64(section) as u32 {
        return Err(FormatError::Truncated);
    }
    match tag {
        BATCH => run.push(&from_postcard(contents)?, None).map_err(FormatError::damaged)?,
        HASHES => run.put_hash(run.last_tick(), TickHash::from_bytes(contents)),
        NOTE => {
            if let Some((key, text)) = String::from_utf8_lossy(contents).split_once('\n') {
                run.set_note(key, text);
            }
        }
        _ => {}
    }
    Ok(())
}

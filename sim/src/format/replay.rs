//! The `.replay`: the parts of one run in a container, and perhaps some of its checkpoints.

use super::wire::{Reader, put_section};
use super::{Checkpoint, FileKind, FormatError, Part, Run, container, journal};

const PART: u8 = b'R';
const CHECKPOINT: u8 = b'C';
/// Marks a file that goes on after its container: see [`journal`].
const JOURNAL: u8 = b'J';

/// All that a `.replay` holds.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Replay {
    /// The run.
    pub run: Run,
    /// Checkpoints of the run. Reading leaves out those that are damaged or of another build.
    pub checkpoints: Vec<Checkpoint>,
}

impl Replay {
    /// The contents of a `.replay` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let checkpoints = self.checkpoints.iter().map(|point| (CHECKPOINT, point.to_bytes()));
        seal(&self.run, checkpoints)
    }

    /// Reads a `.replay` file, or a [`journal`] that may have been cut short.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let (body, tail) = container::open_with_tail(FileKind::Replay, bytes)?;
        let (mut parts, mut checkpoints, mut is_journal) = (Vec::new(), Vec::new(), false);
        let (mut reader, mut budget) = (Reader(body), Part::BUDGET_BYTES);
        while let Some((tag, contents)) = reader.section()? {
            match tag {
                PART => parts.push(Part::from_bytes(contents, &mut budget)?),
                CHECKPOINT => checkpoints.extend(Checkpoint::from_bytes(contents)),
                JOURNAL => is_journal = true,
                _ => {}
            }
        }
        let mut run = Run::from_parts(parts)?;
        if is_journal {
            journal::read(tail, &mut run);
        } else if !tail.is_empty() {
            return Err(FormatError::damaged("it has bytes after its end"));
        }
        checkpoints.retain(|point| run.has(point.tick) && run.prefix(point.tick) == point.prefix);
        Ok(Self { run, checkpoints })
    }
}

impl Run {
    /// The contents of a `.replay` file with no checkpoints.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(self, [])
    }

    /// Reads the run of a `.replay` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        Replay::from_bytes(bytes).map(|replay| replay.run)
    }
}

pub(super) fn begin_journal(run: &Run) -> Vec<u8> {
    seal(run, [(JOURNAL, Vec::new())])
}

fn seal(run: &Run, extras: impl IntoIterator<Item = (u8, Vec<u8>)>) -> Vec<u8> {
    let mut body = Vec::new();
    for (tag, contents) in run.parts().iter().map(|part| (PART, part.to_bytes())).chain(extras) {
        put_section(&mut body, tag, &contents);
    }
    container::seal(FileKind::Replay, &body)
}

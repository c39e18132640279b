//! Writing a run as a file of any of the three kinds.

use std::ops::RangeInclusive;
use std::path::Path;

use backtick_player::files::write_atomically;
use backtick_sim::Tick;
use backtick_sim::format::{Replay, Run};

use super::document::Document;
use super::store::Claim;
use super::{Error, Marker, Progress, Tape};

/// The ticks between the checkpoints in a replay that has them.
const REPLAY_SPACING: Tick = 1024;

/// The kinds of file that hold a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Replay,
    Timeline,
    Inputs,
}

impl Format {
    /// The kind that a file's extension names, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "replay" => Some(Self::Replay),
            "timeline" => Some(Self::Timeline),
            "inputs" => Some(Self::Inputs),
            _ => None,
        }
    }
}

/// Writes a range of a run in the format that the extension names, and gives warnings of what that
/// format can't hold. Whatever is at `path` stays unless it succeeds.
pub fn export(
    tape: &Tape,
    path: &Path,
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
) -> Result<Vec<String>, Error> {
    let unknown = || Error::file(path, "a run's name ends in .replay, .timeline or .inputs");
    let format = Format::of(path).ok_or_else(unknown)?;
    let run = tape.clip(ticks, progress)?;
    match format {
        Format::Replay => write(path, &run.to_bytes()).map(|()| Vec::new()),
        Format::Timeline => write_timeline(tape, run, path, progress).map(|()| Vec::new()),
        Format::Inputs => {
            let inputs = run.to_inputs().map_err(|error| tape.blame(error))?;
            write(path, inputs.text.as_bytes()).map(|()| inputs.warnings)
        }
    }
}

/// Writes a `.replay` with checkpoints, in which this same build can seek at once.
pub fn export_with_checkpoints(
    tape: &Tape,
    path: &Path,
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
) -> Result<(), Error> {
    let tape = surveyed(tape, tape.clip(ticks, progress)?, progress)?;
    let run = tape.run().clone();
    let ticks = tape.checkpoints(run.ticks()).into_iter().filter(|tick| tick % REPLAY_SPACING == 0);
    let checkpoints = ticks.filter_map(|tick| tape.cache.read((tick, run.prefix(tick)))).collect();
    write(path, &Replay { run, checkpoints }.to_bytes())
}

fn write_timeline(tape: &Tape, run: Run, path: &Path, progress: &Progress) -> Result<(), Error> {
    let claim = Claim::take(path).map_err(|error| Error::writing(path, error))?;
    let mut document = Document::of(run.clone());
    let source = tape.cache.document();
    if let Some(index) = tape.branch().and_then(|id| source.position(id)) {
        document.active_mut().name = source.branches[index].name.clone();
    }
    let branch = document.active().id;
    let markers = tape.markers().into_iter().filter(|marker| run.has(marker.tick));
    document.markers.extend(markers.map(|marker| Marker { branch, ..marker }));
    let copied = surveyed(tape, run, progress)?.cache.copy_to(&claim, &document);
    copied.map(drop).map_err(|fault| Error::writing(path, fault))
}

/// A tape of `run`, a clip of `source`, with a full cache.
fn surveyed(source: &Tape, run: Run, progress: &Progress) -> Result<Tape, Error> {
    let shares_start = run.first_tick() == source.run().first_tick();
    let tape = if shares_start { source.with_run(run) } else { Tape::new(run) };
    tape.survey(progress)?;
    // Trouble with the source's own file does not stop a copy, which may be the way out of it.
    tape.cache.settle();
    Ok(tape)
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_atomically(path, bytes).map_err(|error| Error::writing(path, error))
}

//! Reads a run's file, whichever kind it is.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use backtick_sim::format::{FileKind, Inputs, Replay};

use super::cache::{Caps, Home, Writer};
use super::document::Document;
use super::store::{self, Claim, Fault, Store};
use super::{Error, Format};

const MAX_REPLAY_BYTES: u64 = 1 << 30;
const MAX_INPUTS_BYTES: u64 = 32 << 20;

/// Whether to become the one process that writes a timeline's branches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Own,
    Borrow,
}

/// The file's branches behind a cache, and why it could not be owned if that was asked for.
pub(super) fn open(
    path: &Path,
    access: Access,
    caps: Caps,
) -> Result<(Arc<Writer>, Option<String>), Error> {
    path.metadata().map_err(|error| unreadable(path, &error))?;
    // Closing a file drops this process's SQLite locks on it, so don't peek into a timeline.
    if Format::of(path) == Some(Format::Timeline) && path.is_file() {
        match open_timeline(path, access, caps) {
            Err(Fault::Foreign) => {}
            opened => return opened.map_err(|fault| Error::file(path, fault)),
        }
    }
    let mut file = File::open(path).map_err(|error| unreadable(path, &error))?;
    let mut bytes = Vec::new();
    let start = (&mut file).take(store::MAGIC.len() as u64).read_to_end(&mut bytes);
    start.map_err(|error| unreadable(path, &error))?;
    if bytes == store::MAGIC {
        drop(file);
        return open_timeline(path, access, caps).map_err(|fault| Error::file(path, fault));
    }
    if FileKind::of(&bytes).is_some() {
        read_rest(path, file, MAX_REPLAY_BYTES, &mut bytes)?;
    } else if let Some(cause) = foreign(path, &bytes) {
        return Err(Error::file(path, cause));
    }
    let Replay { run, checkpoints } =
        Replay::from_bytes(&bytes).map_err(|error| Error::file(path, error))?;
    let packed: Vec<_> =
        checkpoints.iter().map(|point| ((point.tick, point.prefix), point.to_bytes())).collect();
    let mut scratch = Store::scratch().ok();
    // They are only a cache.
    let _ = scratch.as_mut().map(|store| store.write_derived(&packed, []));
    Ok((Writer::start(scratch, Home::Scratch, Document::of(run), caps), None))
}

/// Reads an `.inputs` file, in any encoding that an editor saves.
pub fn read_inputs(path: &Path) -> Result<Inputs, Error> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(|error| unreadable(path, &error))?;
    read_rest(path, file, MAX_INPUTS_BYTES, &mut bytes)?;
    if bytes.starts_with(store::MAGIC) || FileKind::of(&bytes).is_some() {
        let help = "`backtick export RUN -o FILE.inputs` gives a run's inputs as text";
        return Err(Error::file(path, format_args!("this is not an .inputs file\nhelp: {help}")));
    }
    let at = |line| Path::new(&format!("{}:{line}", path.display())).to_owned();
    let text = crate::project::text::decode(&bytes)
        .map_err(|error| Error::file(&at(error.line), error))?;
    Inputs::parse(&text).map_err(|error| Error::Refused(error.in_file(&path.display())))
}

fn open_timeline(
    path: &Path,
    access: Access,
    caps: Caps,
) -> Result<(Arc<Writer>, Option<String>), Fault> {
    // Nothing is made beside a file that will be refused.
    let is_read_only = Store::open(path)?.is_read_only();
    let claim = (access == Access::Own).then(|| match is_read_only {
        true => Err(std::io::Error::other("it is read-only")),
        false => Claim::take(path),
    });
    let (home, notice) = match claim {
        Some(Ok(claim)) => (Home::Owned(claim, path.to_owned()), None),
        Some(Err(cause)) => {
            let advice = "Save under another name to keep your changes";
            (
                Home::Borrowed,
                Some(format!("{} can't be changed: {cause}. {advice}.", path.display())),
            )
        }
        None => (Home::Borrowed, None),
    };
    let mut store = Store::open(path)?;
    let document = store.read_document()?;
    Ok((Writer::start(Some(store), home, document, caps), notice))
}

/// What to say of a file that has none of our magic numbers, where its name tells more.
fn foreign(path: &Path, start: &[u8]) -> Option<&'static str> {
    match Format::of(path) {
        _ if start.is_empty() => Some("the file is empty"),
        Some(Format::Timeline) => Some("this is not a Backtick timeline, or it is truncated"),
        Some(Format::Inputs) => Some(
            "an .inputs file holds no game, so it is not a run yet\n\
             help: `backtick record --inputs FILE -o RUN.replay` makes one",
        ),
        _ => None,
    }
}

fn read_rest(path: &Path, file: File, limit_bytes: u64, bytes: &mut Vec<u8>) -> Result<(), Error> {
    let fits = |length| match length <= limit_bytes {
        true => Ok(()),
        false => Err(Error::file(
            path,
            format_args!("it is too large: the limit is {} MB", limit_bytes >> 20),
        )),
    };
    fits(file.metadata().map_or(0, |metadata| metadata.len()))?;
    file.take(limit_bytes + 1).read_to_end(bytes).map_err(|error| unreadable(path, &error))?;
    fits(bytes.len() as u64)
}

fn unreadable(path: &Path, error: &std::io::Error) -> Error {
    Error::file(path, format_args!("cannot read it: {error}"))
}

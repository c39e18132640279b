//! Bug reports: one `.zip` with all that another person needs to stand at the same tick.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use backtick_player::files::fill_atomically;
use backtick_sim::format::{self, Run};
use backtick_sim::verify::{Mismatch, Mode};
use backtick_sim::{Simulation, State, Tick, reflect};
use serde::Deserialize;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Error, Faults};
use crate::query;
pub use crate::timeline::Note;
use crate::timeline::{Progress, Tape};

const VERSION: u32 = 1;
const SUMMARY: &str = "report.json";
const REPLAY: &str = "run.replay";
const MAX_SUMMARY_BYTES: u64 = 16 << 20;
const MAX_REPLAY_BYTES: u64 = 512 << 20;
/// The end of the run, where the bug is, also gets the slow check that finds hidden state.
const CLONED_TICKS: Tick = 120;

/// What the studio takes from a report.
#[derive(Clone, Debug)]
pub struct Report {
    pub run: Run,
    /// Where to open it.
    pub tick: Tick,
    pub markers: Vec<Note>,
}

/// The part of `report.json` that is read back.
#[derive(Deserialize)]
struct Summary {
    final_tick: Tick,
    #[serde(default)]
    markers: Vec<Note>,
}

/// Writes `ticks` of the run, verified, with the markers that lie in them.
pub fn write(
    tape: &Tape,
    path: &Path,
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
) -> Result<(), Error> {
    let run = tape.clip(ticks, progress)?;
    let last = run.last_tick();
    let (mismatch, faults) = verify(&run, tape, progress)?;
    let end = tape.simulation_at(last, progress)?;
    let markers = tape.markers().into_iter().filter(|marker| run.has(marker.tick));
    let markers: Vec<_> = markers
        .map(|marker| Note { tick: marker.tick, name: marker.name, note: marker.note })
        .collect();
    let mut summary = summary(&run, &end);
    summary["markers"] = json!(markers);
    summary["script_faults"] = json!(faults.lines());
    let verification = json!({
        "ok": mismatch.is_none(),
        "step_clone_ticks": CLONED_TICKS.min(last - run.first_tick()),
        "mismatch": mismatch.as_ref().map(|it| json!({ "tick": it.tick, "subsystem": it.place(), "message": it.to_string() })),
    });
    let tree = |state: &State| {
        text(&query::json(&reflect::to_value(state, run.definitions_at(state.tick))))
    };
    let mut files = vec![
        (SUMMARY, text(&summary)),
        (REPLAY, run.to_bytes()),
        ("state.json", tree(end.state())),
        ("verification/result.json", text(&verification)),
    ];
    if let Some(mismatch) = &mismatch {
        files.extend(
            mismatch.expected.as_ref().map(|state| ("verification/expected.json", tree(state))),
        );
        files.extend(
            mismatch.actual.as_ref().map(|state| ("verification/actual.json", tree(state))),
        );
    }
    fill_atomically(path, &mut |file| pack(file, &files))
        .map_err(|cause| Error::in_file(path, format!("cannot write it: {cause}")))
}

fn verify(
    run: &Run,
    tape: &Tape,
    progress: &Progress,
) -> Result<(Option<Mismatch>, Faults), Error> {
    let mut faults = Faults::default();
    progress.add_work((run.last_tick() - run.first_tick()).into());
    let whole = run.verify(Mode::None, &mut |simulation| {
        faults.note(simulation);
        progress.advance(1);
        !progress.is_cancelled()
    })?;
    if whole.mismatch.is_some() {
        return Ok((whole.mismatch, faults));
    }
    let from = run.last_tick().saturating_sub(CLONED_TICKS).max(run.first_tick());
    let end = run.rest_from(&tape.simulation_at(from, progress)?)?;
    Ok((end.verify(Mode::StepClone, &mut |_| !progress.is_cancelled())?.mismatch, faults))
}

/// A run keeps only the low 32 bits of each hash, so that is all that can be expected.
fn summary(run: &Run, end: &Simulation) -> serde_json::Value {
    let (recorded, hashes, definitions) = (run.hash(end.tick()), end.hashes(), end.definitions());
    json!({
        "version": VERSION,
        "first_tick": run.first_tick(),
        "final_tick": end.tick(),
        "expected_hash": recorded.map(|hash| format!("{:08x}", hash.state)),
        "actual_hash": format!("{:016x}", hashes.state),
        "expected_outcome_hash": recorded.map(|hash| format!("{:08x}", hash.outcome)),
        "actual_outcome_hash": format!("{:016x}", hashes.outcome),
        "seed": run.seed(),
        "level": definitions.text(end.state().level.name),
        "tick_rate": end.tick_rate(),
        "content_hash": format!("{:016x}", definitions.content_hash()),
        "notes": run.notes(),
        "build": {
            "backtick": env!("CARGO_PKG_VERSION"),
            "simulation": format::BUILD,
            "state_layout": format!("{:08x}", format::layout()),
            "os": std::env::consts::OS,
            "arch": std::env::consts::ARCH,
            "debug": cfg!(debug_assertions),
        },
    })
}

fn text(json: &serde_json::Value) -> Vec<u8> {
    format!("{json:#}\n").into_bytes()
}

fn pack(file: &mut File, files: &[(&str, Vec<u8>)]) -> io::Result<()> {
    // In memory first: a zip writer that fails on a full disk complains again as it is dropped.
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(
            *name,
            SimpleFileOptions::default().compression_method(CompressionMethod::Deflated),
        )?;
        zip.write_all(bytes)?;
    }
    file.write_all(zip.finish()?.get_ref())
}

/// Reads a report into memory. Nothing in it is ever written to disk.
pub fn read(path: &Path) -> Result<Report, Error> {
    let fail = |cause: String| Error::in_file(path, cause);
    let file = File::open(path).map_err(|cause| Error::in_file(path, cause))?;
    let mut zip = ZipArchive::new(io::BufReader::new(file))
        .map_err(|cause| fail(format!("it is not a bug report: {cause}")))?;
    let damaged = |cause: serde_json::Error| fail(format!("{SUMMARY} is damaged: {cause}"));
    let summary: serde_json::Value =
        serde_json::from_slice(&entry(&mut zip, SUMMARY, MAX_SUMMARY_BYTES).map_err(fail)?)
            .map_err(damaged)?;
    if let Some(version) =
        summary["version"].as_u64().filter(|version| *version > u64::from(VERSION))
    {
        return Err(fail(format!(
            "it is a version {version} bug report, from a newer release of Backtick"
        )));
    }
    let Summary { final_tick, mut markers } = serde_json::from_value(summary).map_err(damaged)?;
    let run = Run::from_bytes(&entry(&mut zip, REPLAY, MAX_REPLAY_BYTES).map_err(fail)?);
    let run = run.map_err(|cause| fail(format!("{REPLAY}: {cause}")))?;
    markers.retain(|marker| run.has(marker.tick));
    Ok(Report { tick: final_tick.clamp(run.first_tick(), run.last_tick()), run, markers })
}

/// Finds a file in any folder, since a report that was unpacked and packed again often gains one.
fn entry(
    zip: &mut ZipArchive<impl Read + io::Seek>,
    name: &str,
    most: u64,
) -> Result<Vec<u8>, String> {
    let found = zip
        .file_names()
        .filter(|path| path.rsplit(['/', '\\']).next() == Some(name))
        .min_by_key(|path| path.len());
    let found =
        found.ok_or_else(|| format!("it is not a bug report: it has no {name}"))?.to_owned();
    let mut bytes = Vec::new();
    let read = zip.by_name(&found).map_err(io::Error::from).and_then(|file| {
        if file.size() > most {
            Ok(usize::MAX)
        } else {
            file.take(most + 1).read_to_end(&mut bytes)
        }
    });
    match read {
        Ok(length) if length as u64 <= most => Ok(bytes),
        Ok(_) => Err(format!("{name} unpacks to more than {} MB", most >> 20)),
        Err(cause) => Err(format!("{name} is damaged: {cause}")),
    }
}

/// Whether the file's name says that it is a bug report.
pub(super) fn is_report(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Opens the run in a `.replay`, a `.timeline` or a bug report.
pub fn open_run(path: &Path, branch: Option<&str>) -> Result<Tape, Error> {
    match (is_report(path), branch) {
        (false, _) => Ok(Tape::open(path, branch)?),
        (true, None) => read(path).map(|report| Tape::marked(report.run, report.markers)),
        (true, Some(_)) => Err(Error::in_file(path, "a bug report has no branches to choose from")),
    }
}

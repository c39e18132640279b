//! The run's inputs, written to disk as they are played, so that however the game ends there is a replay of it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use backtick_sim::format::{Run, journal};

use super::progress::now;
use crate::files::{unused_path, write_atomically};

/// Older runs are deleted. Reports are never.
const KEPT_RUNS: usize = 10;
const RUN_PREFIX: &str = "run-";

pub(super) struct Journal {
    path: PathBuf,
    /// None once a write has failed, since nothing after a gap could be replayed.
    file: Option<File>,
}

impl Journal {
    /// Under a new name in the folder of reports.
    pub fn in_folder(folder: &Path, run: Run) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        forget_old_runs(folder);
        Self::at(unused_path(&folder.join(format!("{RUN_PREFIX}{}.replay", now() / 1000))), run)
    }

    pub fn at(path: PathBuf, mut run: Run) -> io::Result<Self> {
        let game = run.definitions().game.clone();
        run.set_note("game", &game.name);
        run.set_note("game version", &game.version);
        run.set_note(
            "player",
            &format!(
                "{} on {} {}",
                env!("CARGO_PKG_VERSION"),
                std::env::consts::OS,
                std::env::consts::ARCH
            ),
        );
        write_atomically(&path, &journal::begin(&run))?;
        let file = File::options().append(true).open(&path)?;
        Ok(Self { path, file: Some(file) })
    }

    /// Unbuffered, so that it outlives the process.
    pub fn append(&mut self, entry: &[u8]) -> io::Result<()> {
        let written = self.file.as_mut().map_or(Ok(()), |file| file.write_all(entry));
        written.inspect_err(|_| self.file = None)
    }

    /// Keeps the run so far as a bug report called after `kind`, and tells where.
    pub fn report(&self, kind: &str, reason: &str) -> io::Result<PathBuf> {
        let path =
            unused_path(&self.path.with_file_name(format!("{kind}-{}.replay", now() / 1000)));
        let mut run = self.run()?;
        run.set_note("reason", reason);
        write_atomically(&path, &run.to_bytes())?;
        Ok(path)
    }

    /// Rewrites it as an ordinary replay, which is smaller and has a checksum for the whole.
    pub fn finish(mut self) -> Result<(), String> {
        if self.file.take().is_none() || !self.path.is_file() {
            return Ok(());
        }
        let written = self.run().and_then(|run| write_atomically(&self.path, &run.to_bytes()));
        written.map_err(|cause| format!("{}: {cause}", self.path.display()))
    }

    fn run(&self) -> io::Result<Run> {
        Run::from_bytes(&fs::read(&self.path)?).map_err(io::Error::other)
    }
}

fn forget_old_runs(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let runs = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_run));
    let mut runs: Vec<_> = runs
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    runs.sort();
    for (_, path) in runs.iter().rev().skip(KEPT_RUNS - 1) {
        // One that stays does no harm.
        let _ = fs::remove_file(path);
    }
}

/// Only what this module named: a run that someone has renamed is theirs.
fn is_run(name: &str) -> bool {
    let time = name.strip_prefix(RUN_PREFIX).and_then(|rest| rest.strip_suffix(".replay"));
    time.is_some_and(|time| time.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'))
}

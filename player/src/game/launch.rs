//! From the command line to a window, or to a hash.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, fs};

use backtick_sim::format::{Pack, Run};
use backtick_sim::verify::Mode;

use super::arguments::{Arguments, HELP};
use super::{Game, Setup, window};
use crate::Assets;
use crate::audio::Audio;
use crate::files::safe_name;
use crate::input::{Bindings, Controls};

const MISMATCH: u8 = 1;
const FAILED: u8 = 2;
/// Above the most that a project may hold.
const MAX_FILE_BYTES: u64 = 3 << 29;
/// Games keep their data in here, so that no title can name another program's folder.
const GAMES_FOLDER: &str = "backtick-games";

/// Runs `backtick-player` with the arguments of this process.
pub fn main() -> ExitCode {
    let arguments =
        Arguments::of_process().map_err(|error| format!("{error}\nhelp: --help lists the options"));
    arguments.and_then(run).unwrap_or_else(|message| {
        complain(format_args!("error: {message}"));
        // Started by a double click, it has no terminal in which that could be read.
        if env::args_os().len() == 1 && !io::stderr().is_terminal() {
            window::show_error(&message);
        }
        ExitCode::from(FAILED)
    })
}

/// Writes to standard error, where there is one.
pub(super) fn complain(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A closed pipe asks for silence.
fn say(line: impl Display) -> ExitCode {
    let _ = writeln!(io::stdout(), "{line}");
    ExitCode::SUCCESS
}

fn run(arguments: Arguments) -> Result<ExitCode, String> {
    if arguments.help {
        return Ok(say(HELP));
    }
    if arguments.version {
        return Ok(say(concat!("backtick-player ", env!("CARGO_PKG_VERSION"))));
    }
    let pack = arguments
        .pack
        .or_else(pack_beside_program)
        .map(|path| read(&path, Pack::from_bytes))
        .transpose()?;
    let replay = arguments.replay.as_deref().map(|path| read(path, Run::from_bytes)).transpose()?;
    if arguments.headless {
        let (run, path) = replay.zip(arguments.replay).ok_or("--headless needs --replay FILE")?;
        return verify(&run, &path);
    }
    let definitions =
        pack.as_ref().map(|pack| &pack.definitions).or(replay.as_ref().map(Run::definitions));
    let definitions =
        Arc::clone(definitions.ok_or("there is no .pack beside this program, and none was named")?);
    window::check_display()?;
    let data = directories::BaseDirs::new()
        .map_or_else(env::temp_dir, |folders| folders.data_dir().to_owned());
    window::show(Game::new(Setup {
        folder: data.join(GAMES_FOLDER).join(safe_name(&definitions.game.name)),
        definitions,
        assets: pack.as_ref().map(assets).unwrap_or_default(),
        replay,
        record: arguments.record,
        audio: Audio::open(),
        controls: Controls::new(Bindings::default()),
    }))?;
    Ok(ExitCode::SUCCESS)
}

fn read<T, E: Display>(path: &Path, parse: fn(&[u8]) -> Result<T, E>) -> Result<T, String> {
    let parsed = read_bounded(path)
        .map_err(|cause| cause.to_string())
        .and_then(|bytes| parse(&bytes).map_err(|cause| cause.to_string()));
    parsed.map_err(|cause| format!("{}: {cause}", path.display()))
}

fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    let length = file.metadata()?.len();
    if length > MAX_FILE_BYTES {
        return Err(io::Error::other("it is larger than the limit of 1.5 GB"));
    }
    bytes.try_reserve_exact(length as usize)?;
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The assets were checked when the pack was compiled, so a problem here means another release made it.
fn assets(pack: &Pack) -> Assets {
    let mut read = |path: &str| {
        pack.files.get(path).cloned().ok_or_else(|| format!("{path} is not in the pack"))
    };
    let (assets, problems) = Assets::load(&pack.presentation, &mut read);
    problems.iter().for_each(|problem| complain(format_args!("warning: {problem}")));
    assets
}

fn verify(run: &Run, path: &Path) -> Result<ExitCode, String> {
    let verdict = run
        .verify(Mode::None, &mut |_| true)
        .map_err(|cause| format!("{}: {cause}", path.display()))?;
    if verdict.outcomes_only {
        complain(format_args!(
            "note: {} is from another release, so only its outcomes are checked",
            path.display()
        ));
    }
    say(format_args!("{:016x}", verdict.final_hash));
    Ok(verdict.mismatch.map_or(ExitCode::SUCCESS, |mismatch| {
        complain(format_args!(
            "error: {} does not match its recording at tick {}",
            path.display(),
            mismatch.tick
        ));
        ExitCode::from(MISMATCH)
    }))
}

/// The pack with the program's name, or else the first one there. In a macOS app it is among the resources.
fn pack_beside_program() -> Option<PathBuf> {
    let program = env::current_exe().and_then(fs::canonicalize).ok()?;
    let (folder, name) = (program.parent()?, program.file_name()?.to_string_lossy());
    let namesake = format!("{}.pack", name.strip_suffix(env::consts::EXE_SUFFIX).unwrap_or(&name));
    let folder = if folder.ends_with("Contents/MacOS") {
        folder.with_file_name("Resources")
    } else {
        folder.to_owned()
    };
    let packs = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    packs
        .filter(|path| path.extension().is_some_and(|extension| extension == "pack"))
        .min_by_key(|path| (!path.ends_with(&namesake), path.clone()))
}

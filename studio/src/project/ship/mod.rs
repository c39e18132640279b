//! Turns a project into a folder that can be handed to players.

mod archive;
mod bundle;
mod release;
mod system;

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use backtick_player::files::{fill_atomically, safe_name, write_atomically};
use backtick_sim::format::Pack;

use bundle::Item;
pub use release::Release;
pub use system::System;

/// What was written.
#[derive(Debug)]
pub struct Shipped {
    pub system: System,
    pub executable: PathBuf,
    /// Of the player, the pack and the notices together.
    pub bytes: u64,
    /// The same files as one download.
    pub archive: Option<PathBuf>,
}

impl fmt::Display for Shipped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "Shipped {} ({:.1} MB with its pack)",
            self.executable.display(),
            self.bytes as f64 / 1e6
        )?;
        self.archive
            .iter()
            .try_for_each(|archive| write!(formatter, "\nTo upload: {}", archive.display()))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ShipError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: this is not a program for Linux, Windows or macOS\nhelp: give the path of a backtick-player", .0.display())]
    NotAProgram(PathBuf),
    #[error("{}: this program is not a Backtick player\nhelp: give the path of a backtick-player", .0.display())]
    NotAPlayer(PathBuf),
    #[error("{}: this player is from Backtick {release}, and may not read a pack from {}\nhelp: use a backtick-player of this release, or a later one", path.display(), Release::own())]
    OldPlayer { path: PathBuf, release: Release },
    #[error("there is no player at {}\nhelp: install backtick-player beside backtick, or name one with --player", .0.display())]
    NoPlayer(PathBuf),
}

/// The player that is installed beside this program.
pub fn own_player() -> Result<PathBuf, ShipError> {
    let studio =
        std::env::current_exe().and_then(fs::canonicalize).map_err(about(Path::new("backtick")))?;
    let player = studio.with_file_name(format!("backtick-player{}", std::env::consts::EXE_SUFFIX));
    if player.is_file() { Ok(player) } else { Err(ShipError::NoPlayer(player)) }
}

/// Writes `player` under the game's name into `folder`, with the pack and the licence notices, and on request
/// an archive of them. Other files in the folder are left alone.
pub fn ship(
    pack: &Pack,
    player: &Path,
    folder: &Path,
    with_archive: bool,
) -> Result<Shipped, ShipError> {
    let program = fs::read(player).map_err(about(player))?;
    let system = System::of(&program).ok_or_else(|| ShipError::NotAProgram(player.to_owned()))?;
    let release =
        Release::of_player(&program).ok_or_else(|| ShipError::NotAPlayer(player.to_owned()))?;
    // A release can add keys to definitions while the pack's format keeps its version.
    if release < Release::own() {
        return Err(ShipError::OldPlayer { path: player.to_owned(), release });
    }
    let game = &pack.definitions.game;
    let items = bundle::lay_out(system, &game.name, &game.version, program, pack.to_bytes());
    for item in &items {
        let path = folder.join(&item.path);
        write(item, &path).map_err(about(&path))?;
    }
    let archive =
        with_archive.then(|| write_archive(system, &safe_name(&game.name), &items, folder));
    Ok(Shipped {
        system,
        executable: folder.join(&items[0].path),
        bytes: items.iter().map(|item| item.bytes.len() as u64).sum(),
        archive: archive.transpose()?,
    })
}

fn write(item: &Item, path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_atomically(path, &item.bytes)?;
    #[cfg(unix)]
    if item.is_program {
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(item.mode()))?;
    }
    Ok(())
}

fn write_archive(
    system: System,
    name: &str,
    items: &[Item],
    folder: &Path,
) -> Result<PathBuf, ShipError> {
    let extension = if system == System::Linux { "tar.gz" } else { "zip" };
    let path = folder.join(format!("{name}-{}.{extension}", system.name()));
    let written = fill_atomically(&path, &mut |file| match system {
        System::Linux => archive::tar_gz(file, name, items),
        System::Windows | System::MacOs => archive::zip(file, items),
    });
    written.map_err(about(&path))?;
    Ok(path)
}

fn about(path: &Path) -> impl FnOnce(io::Error) -> ShipError {
    move |cause| ShipError::File { path: path.to_owned(), cause }
}

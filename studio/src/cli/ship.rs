//! `backtick ship`: writes a game that can be handed out.

use std::path::PathBuf;

use serde_json::json;

use super::{Answer, Console, Failure, check, project_arg};
use crate::project::{self, ship};

/// Write the player under the game's name, with its pack and licence notices, ready to hand out
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick ship my-game -o dist
  backtick ship my-game -o dist-windows --player backtick-player.exe")]
pub(super) struct Args {
    /// The project's folder [default: the current one, or else the demo]
    project: Option<PathBuf>,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// A player built for another system; implies --archive [default: the one beside this program]
    #[arg(long, value_name = "PATH")]
    player: Option<PathBuf>,
    /// Also pack the game into one download: a .zip, or a .tar.gz for Linux
    #[arg(long)]
    archive: bool,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let compiled = project::compile(&project_arg::open(args.project.as_deref(), console)?.sources);
    let Ok(pack) = compiled.pack() else {
        let blank = json!({ "executable": null, "bytes": null, "system": null, "archive": null });
        return Ok(check::stopped(&compiled.problems, blank));
    };
    compiled.problems.iter().for_each(|warning| console.note(format_args!("{warning}\n")));
    let with_archive = args.archive || args.player.is_some();
    let shipped = ship::ship(
        &pack,
        &args.player.map_or_else(ship::own_player, Ok)?,
        &args.output,
        with_archive,
    )?;
    let json = json!({
        "executable": shipped.executable.to_string_lossy(),
        "bytes": shipped.bytes,
        "system": shipped.system.name(),
        "archive": shipped.archive.as_ref().map(|path| path.to_string_lossy()),
    });
    Ok(Answer::yes(shipped.to_string(), json))
}

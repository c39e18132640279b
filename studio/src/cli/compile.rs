//! `backtick compile`: writes a project as one pack.

use std::path::PathBuf;

use backtick_player::files::write_atomically;
use serde_json::json;

use super::check;
use super::{Answer, Console, Failure, project_arg};
use crate::project;
use crate::project::text::counted;

/// Compile a project's definitions, art and sound to a pack that the player plays
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  backtick compile my-game -o game.pack && backtick-player game.pack"
)]
pub(super) struct Args {
    /// The project's folder [default: the current one, or else the demo]
    project: Option<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "PACK")]
    output: PathBuf,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let compiled = project::compile(&project_arg::open(args.project.as_deref(), console)?.sources);
    let Ok(pack) = compiled.pack() else {
        return Ok(check::stopped(
            &compiled.problems,
            json!({ "content_hash": null, "levels": [] }),
        ));
    };
    compiled.problems.iter().for_each(|warning| console.note(format_args!("{warning}\n")));
    let bytes = pack.to_bytes();
    write_atomically(&args.output, &bytes)
        .map_err(|cause| Failure::in_file(&args.output, cause))?;
    let hash = format!("{:016x}", pack.definitions.content_hash());
    let levels: Vec<&str> = pack.definitions.levels.ids().collect();
    let text = format!(
        "Wrote {}: {}, {} KB, content hash {hash}",
        args.output.display(),
        counted(levels.len(), "level"),
        bytes.len().div_ceil(1024),
    );
    let problems = check::to_json(&compiled.problems);
    Ok(Answer::yes(text, json!({ "content_hash": hash, "levels": levels, "problems": problems })))
}

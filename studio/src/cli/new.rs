//! `backtick new`: starts a project.

use std::path::PathBuf;

use serde_json::json;

use super::{Answer, Console, Failure};
use crate::project::{self, Template};

/// Start a project: a copy of the demo, or a blank one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  backtick new my-game\n  backtick new my-game --blank")]
pub(super) struct Args {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The smallest playable project: a walking hero and one room
    #[arg(long)]
    blank: bool,
}

pub(super) fn run(args: Args, _: &Console) -> Result<Answer, Failure> {
    let template = if args.blank { Template::Blank } else { Template::Demo };
    let files = project::create(&args.folder, template)?;
    let folder = args.folder.display().to_string();
    let typed = if folder.contains(' ') { format!("\"{folder}\"") } else { folder.clone() };
    let text = format!("Made {folder}, with {files} files. Open it with: backtick {typed}");
    Ok(Answer::yes(text, json!({ "project": folder, "files": files })))
}

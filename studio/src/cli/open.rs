//! `backtick [PROJECT] [RUN…]`: opens the studio.

use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::{Answer, Cli, Failure};
use crate::project::Project;
use crate::ui::{self, Folders, Start};

pub(super) fn run(paths: Vec<PathBuf>) -> Result<Answer, Failure> {
    if let Some(missing) = paths.iter().find(|path| !path.exists()) {
        return Err(not_found(missing));
    }
    let (projects, runs): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| Project::folder_of(path).is_some());
    if let Some(second) = projects.get(1) {
        return Err(Failure::in_file(second, "the studio opens one project at a time"));
    }
    let project = projects.first().and_then(|path| Project::folder_of(path));
    let start = Start { project, runs, folders: Folders::of_user(), has_desktop: true };
    ui::run(start).map_err(Failure::new)?;
    Ok(Answer::yes("", serde_json::json!({})))
}

/// A word that is no file is most often a mistyped command.
fn not_found(path: &Path) -> Failure {
    let word = path.to_string_lossy();
    let cli = Cli::command();
    let nearest = cli
        .get_subcommands()
        .map(|command| (strsim::damerau_levenshtein(&word, command.get_name()), command.get_name()))
        .min()
        .filter(|(distance, _)| *distance <= 2);
    let help = match nearest {
        Some((_, name)) => format!("did you mean `backtick {name}`?"),
        None => "`backtick --help` lists the commands".to_owned(),
    };
    Failure::in_file(path, format_args!("no such file, folder or command\nhelp: {help}"))
}

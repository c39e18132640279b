//! Writes the open branch to a file, or the project to a finished game, off the UI thread.

use std::error::Error;
use std::path::{Path, PathBuf};

use crate::inspect::report;
use crate::project::{self, ship};
use crate::timeline::{self, Progress};
use crate::ui::command::Notice;
use crate::ui::{Job, View, widgets};

/// What was done, for the user to read.
type Outcome = Result<String, Box<dyn Error>>;

/// Exports the branch in the format that the extension names. A bug report ends at the playhead.
pub fn export(path: PathBuf, view: &View<'_>) -> Job<Notice> {
    let (tape, playhead) = (view.tape.clone(), view.playhead());
    let assets = view.project.assets.clone();
    start(path, view, move |path, progress| {
        let mut warnings = Vec::new();
        match super::open::extension(path).as_str() {
            "zip" => report::write(&tape, path, tape.run().first_tick()..=playhead, progress)?,
            "wav" => {
                warnings =
                    timeline::export_sound(&tape, &assets, path, tape.run().ticks(), progress)?
            }
            _ => warnings = timeline::export(&tape, path, tape.run().ticks(), progress)?,
        }
        Ok([format!("Wrote {}.", path.display())]
            .into_iter()
            .chain(warnings)
            .collect::<Vec<_>>()
            .join("\n"))
    })
}

/// Ships the project as it is in the editor, saved or not, with an archive to upload.
pub fn ship(folder: PathBuf, view: &View<'_>) -> Job<Notice> {
    let sources = view.project.sources.clone();
    start(folder, view, move |folder, _| {
        let pack = project::compile(&sources).pack()?;
        Ok(ship::ship(&pack, &ship::own_player()?, folder, true)?.to_string())
    })
}

fn start(
    path: PathBuf,
    view: &View<'_>,
    write: impl FnOnce(&Path, &Progress) -> Outcome + Send + 'static,
) -> Job<Notice> {
    let mut job = Job::default();
    job.start(view.jobs, &format!("Writing {}", widgets::file_name(&path)), move |worker| {
        write(&path, &worker.progress).map_err(|error| error.to_string()).into()
    });
    job
}

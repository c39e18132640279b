//! Reads projects and runs into what the window shows. All of this may take a while.

use std::path::Path;
use std::sync::Arc;

use backtick_sim::format::Run;
use backtick_sim::{Config, Definitions, Simulation};
use eframe::egui::Context;

use crate::inspect::report;
use crate::project::Project;
use crate::timeline::{self, Caps, Timeline};
use crate::ui::open_project::{self, Reloader};
use crate::ui::session::{Home, Session};
use crate::ui::{Folders, OpenProject};

pub(in crate::ui) struct Opener {
    pub ctx: Context,
    pub folders: Folders,
    pub caps: Caps,
}

impl Opener {
    pub fn project(&self, root: Option<&Path>) -> Result<(OpenProject, Reloader), String> {
        open_project::open(Project::open(root).map_err(|error| error.to_string())?, &self.ctx)
    }

    /// A run with no ticks, at the start of the game.
    pub fn new_run(&self, content: &Arc<Definitions>) -> Result<Session, String> {
        let simulation = Simulation::new(content.clone(), Config::default(), 0)
            .map_err(|error| error.to_string())?;
        Session::new(self.timeline(Run::new(&simulation, 0))?, Home::default(), 0, &self.ctx)
    }

    /// A timeline opens at its end, a bug report at its tick, and the others at their start.
    /// An `.inputs` file has no content of its own, and is played with `content`.
    pub fn run(&self, path: &Path, content: &Arc<Definitions>) -> Result<Session, String> {
        let named = |cause: String| format!("{}: {cause}", path.display());
        let (timeline, tick) = match extension(path).as_str() {
            "inputs" => {
                let inputs = timeline::read_inputs(path).map_err(|error| error.to_string())?;
                (
                    self.timeline(
                        inputs.to_run(content.clone()).map_err(|error| named(error.to_string()))?,
                    )?,
                    0,
                )
            }
            "zip" => {
                let report = report::read(path).map_err(|error| error.to_string())?;
                (Timeline::marked(report.run, report.markers, self.caps), report.tick)
            }
            kind => {
                let timeline =
                    Timeline::open(path, self.caps).map_err(|error| error.to_string())?;
                (timeline, if kind == "timeline" { u32::MAX } else { 0 })
            }
        };
        Session::new(timeline, Home::read_from(path, &self.folders), tick, &self.ctx).map_err(named)
    }

    fn timeline(&self, run: Run) -> Result<Timeline, String> {
        Timeline::new(run, self.caps).map_err(|error| error.to_string())
    }
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

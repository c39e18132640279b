//! How a feature joins the window: the hooks it may fill, and the list of all features.

use backtick_sim::Simulation;
use eframe::egui::{Context, Ui};

use super::command::{Command, Commands, Entry};
use super::{Canvas, Lanes, Panel, View};

/// A feature of the studio, with its panels, its commands and the state that they share.
#[expect(unused_variables, reason = "the hooks do nothing until an area fills them")]
pub trait Area {
    /// Draws `panel` if it belongs to this area. Panels scroll themselves.
    fn show(&mut self, panel: Panel, ui: &mut Ui, view: &View<'_>, commands: &mut Commands);

    /// The area's rows in the menus, the palette and the shortcut list.
    fn entries(&self) -> Vec<Entry> {
        Vec::new()
    }

    /// Runs once a frame, before the panels and even if they are closed: for jobs and dialogs.
    fn update(&mut self, ctx: &Context, view: &View<'_>, commands: &mut Commands) {}

    /// Sees every command, before the shell acts on it.
    fn apply(&mut self, command: &Command, view: &View<'_>, commands: &mut Commands) {}

    /// Draws over the run in the viewport.
    fn overlay(&mut self, canvas: &Canvas, view: &View<'_>) {}

    /// Adds lanes to the timeline.
    fn lanes(&mut self, lanes: &mut Lanes<'_>, view: &View<'_>, commands: &mut Commands) {}

    /// Sees each tick that forward play reaches. Returning a reason pauses there.
    fn breakpoint(&mut self, simulation: &Simulation) -> Option<String> {
        None
    }

    /// Names the work that closing would lose, such as "3 edited files".
    fn unsaved(&self) -> Option<String> {
        None
    }
}

pub(super) fn all() -> Vec<Box<dyn Area>> {
    vec![
        // The debugger.
        Box::new(super::debugger::Debugger::default()),
        // The editor.
        Box::<super::editor::Editor>::default(),
        // Sound.
        Box::new(super::music::Music::default()),
        // The bug hunter.
        Box::<super::hunt::Hunter>::default(),
    ]
}

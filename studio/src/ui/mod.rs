//! The window. Each panel borrows one [`View`] of the studio, and answers with [`Commands`].

mod app;
mod area;
mod axis;
mod canvas;
pub mod command;
mod control;
mod dialogs;
mod dock;
mod files;
mod icon;
mod job;
pub mod lanes;
mod logo;
mod menu;
mod notices;
mod open_project;
mod panel;
mod panels;
mod picker;
mod preferences;
mod session;
mod status;
pub mod theme;
mod transport;
mod view;
pub mod widgets;
mod window;

// The debugger.
pub mod debugger;

// The editor.
pub mod editor;

// The definition editors.
mod definitions;
mod form;

// Sound.
mod music;

// The bug hunter.
mod hunt;

pub use app::{Start, Studio};
pub use area::Area;
pub use axis::{TimeAxis, TimeScale};
pub use canvas::{Camera, Canvas};
pub use command::{Command, Commands};
pub use control::{Control, Direction};
pub use icon::Icon;
pub use job::{Job, Jobs, Worker};
pub use lanes::{Lane, Lanes};
pub use open_project::OpenProject;
pub use panel::{Layout, Panel};
pub use picker::{Picker, Wanted};
pub use preferences::{Folders, Reload, Settings};
pub use view::View;
pub use window::run;

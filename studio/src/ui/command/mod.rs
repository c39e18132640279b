//! Everything that can be asked of the studio. Clicks, keys, the palette and tests all send these.

mod entry;
mod list;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use backtick_sim::reflect::Path;
use backtick_sim::{Config, Held, Tick, Value, format};

pub use entry::{Entry, Menu, Scope};
pub(super) use list::shell_entries;

use super::{Control, Layout, Panel, Settings};
use crate::project::Sources;
use crate::timeline::{BranchId, MarkerId};

macro_rules! areas {
    ($($name:ident($kind:ty),)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Command { $($name($kind),)* }

        $(impl From<$kind> for Command {
            fn from(command: $kind) -> Self {
                Self::$name(command)
            }
        })*
    };
}

areas! {
    Transport(Transport),
    Run(Run),
    Ask(Ask),
    // The debugger.
    Debug(super::debugger::Debug),

    File(File),
    Edit(Edit),
    Project(Project),
    // The editor.
    Editor(super::editor::Editing),

    Window(Window),
    Notice(Notice),
}

/// Moves through time. Only recording adds to the run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    /// Plays what is recorded, from the start if the playhead is at the end. With nothing
    /// recorded, takes control.
    PlayPause,
    Pause,
    Reverse,
    /// Records from the playhead, on a new branch if that is in the past.
    TakeControl,
    /// A step forward records the keys that are held, if any are or the branch ends here.
    Step(i32),
    Seek(Tick),
    Start,
    End,
    NextCheckpoint,
    PreviousCheckpoint,
    Speed(f32),
    Faster,
    Slower,
    ToggleVerification,
    /// Gives up a slow seek, and stays with the picture on show.
    CancelSeek,
}

/// Changes the open run.
#[derive(Clone, Debug, PartialEq)]
pub enum Run {
    /// Records from tick 0 on a new branch, with the project's newest content.
    New {
        config: Box<Config>,
        seed: u64,
    },
    /// Records from tick 0 on a new branch, with this branch's level and seed.
    Restart,
    /// Adds another run as a branch of its own, and goes to `tick` in it.
    Adopt {
        name: String,
        run: Shared<format::Run>,
        tick: Tick,
    },
    Switch(BranchId),
    RenameBranch(BranchId, String),
    DeleteBranch(BranchId),
    /// Changes a value just after the playhead, on a branch.
    Set {
        path: Path,
        value: Value,
    },
    EditInputs(InputEdit),
    /// Branches here, with the project's content from the next tick on.
    ApplyContentFromHere,
    /// Branches with the project's content from tick 0.
    ApplyContent,
    AddMarker,
    EditMarker {
        id: MarkerId,
        name: String,
        note: String,
    },
    RemoveMarker(MarkerId),
    /// Ends the draft branch, so that the next edit starts another.
    KeepDraft,
}

#[derive(Clone, Debug, PartialEq)]
pub enum InputEdit {
    Paint {
        player: u8,
        ticks: RangeInclusive<Tick>,
        control: Control,
        on: bool,
    },
    /// Replaces what a player holds from `at` on, with one entry for each tick.
    Overwrite {
        player: u8,
        at: Tick,
        held: Vec<Held>,
    },
    /// Adds ticks before `at`, in which all is held as it was.
    Insert {
        at: Tick,
        count: u32,
    },
    Delete(RangeInclusive<Tick>),
}

/// Questions that any panel may put to the debugger.
#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    /// Selects an entity, such as `enemies[17]`, or another part of the state.
    Select(Option<Path>),
    Why(Path),
    History(Path),
    Watch(Path),
    /// Compares the open branch with another.
    CompareBranch(BranchId),
    /// Compares the open branch with the run in a file.
    CompareFile(PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
pub enum File {
    NewProject,
    /// Makes a blank project in a folder, and opens it.
    CreateProject(PathBuf),
    OpenProject,
    OpenRun,
    /// Opens a project folder, any run file or a bug report, or imports a map.
    OpenPath(PathBuf),
    Save,
    SaveAs,
    SaveTo(PathBuf),
    Export(Format),
    /// Exports the branch in the format that the extension names.
    ExportTo(PathBuf),
    Ship,
    ShipTo(PathBuf),
    Quit,
    /// The user gives up the unsaved work that areas hold.
    Discard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Replay,
    Inputs,
    Sound,
    BugReport,
}

/// Goes to the editor while [`super::View::editing`], and otherwise to the piano roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Undo,
    Redo,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Project {
    /// The sources with the editor's unsaved changes. They are compiled, and the run follows.
    Edited(Sources),
    Import(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Window {
    /// Opens a panel, or brings it to the front.
    Show(Panel),
    Layout(Layout),
    ResetLayout,
    /// Shows every panel at once, to measure or test them together.
    TileAll,
    Settings(Settings),
    Dialog(Dialog),
    Toggle(Toggle),
    ZoomTimeToFit,
    /// Times the stretch on show, in the profiler.
    Profile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Palette,
    Shortcuts,
    GoToTick,
    NewRun,
    Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toggle {
    Hitboxes,
    Ghost,
    Sound,
    GameCamera,
}

/// Something to tell the user. A failure stays until it is dismissed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Done(String),
    Failed(String),
}

impl Notice {
    pub fn text(&self) -> &str {
        let (Self::Done(text) | Self::Failed(text)) = self;
        text
    }
}

impl From<Result<String, String>> for Notice {
    fn from(outcome: Result<String, String>) -> Self {
        outcome.map_or_else(Self::Failed, Self::Done)
    }
}

/// A large value in a command, which is equal only to its own clones.
pub struct Shared<T>(pub Arc<T>);

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> std::fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Shared")
    }
}

/// What the panels asked for during a frame, carried out in order once it is drawn.
#[derive(Debug, Default)]
pub struct Commands(std::collections::VecDeque<Command>);

impl Commands {
    pub fn push(&mut self, command: impl Into<Command>) {
        self.0.push_back(command.into());
    }

    pub(super) fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    pub fn pop(&mut self) -> Option<Command> {
        self.0.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

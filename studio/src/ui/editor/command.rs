//! What can be asked of the editor, and its rows in the menus.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::emath::TSTransform;
use eframe::egui::{Key, Modifiers, Painter};

use crate::project::edit::Change;
use crate::ui::command::{Entry, Menu, Scope, Window};
use crate::ui::{Icon, Panel};

#[derive(Clone, Debug, PartialEq)]
pub enum Editing {
    /// An edit, under the name that Undo gives it.
    Change(String, Change),
    /// Shows a file, at a key path if that is not empty.
    Open {
        file: String,
        path: String,
    },
    Ask(Question),
    FindUses {
        kind: &'static str,
        id: String,
    },
    /// Shows the problems, and says how many there are.
    Validate,
    Compile,
    CompileTo(PathBuf),
    ImportMap,
    AddTileset,
    /// Copies a PNG into the project, as a tileset with the open level's tile size.
    AddTilesetFrom(PathBuf),
    Level(LevelEdit),
    Overlay(Overlay),
}

impl From<Change> for Editing {
    fn from(change: Change) -> Self {
        Self::Change(change.label(), change)
    }
}

/// A dialog about a definition.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    New {
        kind: &'static str,
    },
    Duplicate {
        kind: &'static str,
        id: String,
    },
    Rename {
        kind: &'static str,
        id: String,
    },
    Delete {
        kind: &'static str,
        id: String,
    },
    /// Of the open level.
    Resize,
}

/// What can be asked of the open level. Most act on the selected tiles or markers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelEdit {
    Tool(Tool),
    Toggle(Aid),
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    /// Gives up the gesture under way, or else the selection.
    Cancel,
    /// Ends the path that is being drawn.
    Finish,
    Nudge(i32, i32),
    FlipX,
    FlipY,
    Turn,
    ZoomToFit,
    /// Doubles or halves the scale.
    Zoom(i32),
    /// Plays from the pointer, or from where it last was on the level.
    PlayFromHere,
    PlayFromStart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Place,
    Link,
    Brush,
    Rectangle,
    Line,
    Fill,
    Erase,
    Pick,
    Marquee,
    Play,
}

impl Tool {
    pub(super) const ALL: [(Self, &str, Icon, Key); 11] = [
        (Self::Select, "Select markers", Icon::Pointer, Key::V),
        (Self::Place, "Place markers", Icon::Flag, Key::A),
        (Self::Link, "Link markers", Icon::Link, Key::K),
        (Self::Brush, "Brush", Icon::Pencil, Key::B),
        (Self::Rectangle, "Rectangle", Icon::Rectangle, Key::R),
        (Self::Line, "Line", Icon::Line, Key::L),
        (Self::Fill, "Fill", Icon::Bucket, Key::F),
        (Self::Erase, "Erase", Icon::Eraser, Key::E),
        (Self::Pick, "Pick tiles", Icon::Pipette, Key::I),
        (Self::Marquee, "Select tiles", Icon::Marquee, Key::S),
        (Self::Play, "Play from a click", Icon::Play, Key::F6),
    ];

    pub(super) fn is_for_tiles(self) -> bool {
        !matches!(self, Self::Select | Self::Place | Self::Link | Self::Play)
    }
}

/// Something that is drawn over the level, or that helps a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    Snap,
    Grid,
    Materials,
    Markers,
    Jumps,
    Camera,
    Path,
}

impl Aid {
    pub(super) const ALL: [(Self, &str, Icon, Key); 7] = [
        (Self::Snap, "Snap markers", Icon::Magnet, Key::N),
        (Self::Grid, "Show the grid", Icon::Grid, Key::G),
        (Self::Materials, "Show materials", Icon::Hitbox, Key::H),
        (Self::Markers, "Show markers", Icon::Eye, Key::M),
        (Self::Jumps, "Show jumps from the pointer", Icon::Arc, Key::J),
        (Self::Camera, "Show the camera's frames", Icon::Camera, Key::C),
        (Self::Path, "Show the run's path", Icon::Ghost, Key::T),
    ];
}

type Draw = dyn Fn(&Painter, TSTransform, &str) + Send + Sync;

/// A drawing over the level from another part of the studio, such as the coverage map.
#[derive(Clone, Default)]
pub struct Overlay(pub(super) Option<Arc<Draw>>);

impl Overlay {
    /// `draw` is given the canvas, its transform from the world to the screen, and the open level's id.
    pub fn new(draw: impl Fn(&Painter, TSTransform, &str) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(draw)))
    }

    pub fn none() -> Self {
        Self(None)
    }
}

impl PartialEq for Overlay {
    fn eq(&self, other: &Self) -> bool {
        let address = |overlay: &Self| overlay.0.as_ref().map(|draw| Arc::as_ptr(draw).addr());
        address(self) == address(other)
    }
}

impl std::fmt::Debug for Overlay {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Overlay")
    }
}

impl From<LevelEdit> for crate::ui::Command {
    fn from(edit: LevelEdit) -> Self {
        Editing::Level(edit).into()
    }
}

impl From<Overlay> for crate::ui::Command {
    fn from(overlay: Overlay) -> Self {
        Editing::Overlay(overlay).into()
    }
}

pub(super) fn entries() -> Vec<Entry> {
    let plain = |entry: Entry, key| entry.keys(Modifiers::NONE, key);
    let project = |label, command: Editing| Entry::new(Menu::Project, label, command);
    let edit = |label, edit: LevelEdit| Entry::new(Menu::Edit, label, edit).scope(Scope::Editing);
    let level = |label, edit: LevelEdit| Entry::new(Menu::Level, label, edit).scope(Scope::Editing);
    let mut entries = vec![
        plain(Entry::new(Menu::Project, "Go to the editor", Window::Show(Panel::Editor)), Key::F2),
        project("New level…", Editing::Ask(Question::New { kind: "levels" })).group(),
        project("Import a Tiled or LDtk map…", Editing::ImportMap).ctrl(Key::I),
        project("Add a tileset…", Editing::AddTileset),
        plain(project("Validate", Editing::Validate), Key::F7).group(),
        project("Compile to a pack…", Editing::Compile).ctrl(Key::B),
        edit("Cut", LevelEdit::Cut).ctrl(Key::X).group(),
        edit("Copy", LevelEdit::Copy).ctrl(Key::C),
        edit("Paste", LevelEdit::Paste).ctrl(Key::V),
        edit("Duplicate", LevelEdit::Duplicate).ctrl(Key::D),
        plain(edit("Delete", LevelEdit::Delete), Key::Delete),
        edit("Select all", LevelEdit::SelectAll).ctrl(Key::A).group(),
        plain(edit("Select nothing", LevelEdit::Cancel), Key::Escape),
        plain(edit("Flip left to right", LevelEdit::FlipX), Key::X).group(),
        plain(edit("Flip top to bottom", LevelEdit::FlipY), Key::Y),
        plain(edit("Turn clockwise", LevelEdit::Turn), Key::Z),
        plain(level("Play from here", LevelEdit::PlayFromHere), Key::P),
        plain(level("Play from the start", LevelEdit::PlayFromStart).scope(Scope::Always), Key::F5),
        Entry::new(Menu::Level, "Resize…", Editing::Ask(Question::Resize)),
        plain(level("Zoom to the whole level", LevelEdit::ZoomToFit), Key::Home).group(),
        plain(level("Zoom in", LevelEdit::Zoom(1)), Key::Equals),
        plain(level("Zoom out", LevelEdit::Zoom(-1)), Key::Minus),
    ];
    let tools =
        Tool::ALL.map(|(tool, label, _, key)| plain(level(label, LevelEdit::Tool(tool)), key));
    let aids =
        Aid::ALL.map(|(aid, label, _, key)| plain(level(label, LevelEdit::Toggle(aid)), key));
    for group in [&tools[..], &aids] {
        entries.extend(
            group
                .iter()
                .enumerate()
                .map(|(at, entry)| Entry { starts_group: at == 0, ..entry.clone() }),
        );
    }
    entries
}

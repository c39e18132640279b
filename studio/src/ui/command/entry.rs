//! A row in the one list that gives the menus, tooltips, shortcuts and the palette.

use eframe::egui::{Key, KeyboardShortcut, Modifiers};

use super::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Run,
    Debug,
    Project,
    Level,
    View,
    /// Listed under View.
    Panels,
    Help,
}

impl Menu {
    pub fn title(self) -> &'static str {
        match self {
            Self::File => "File",
            Self::Edit => "Edit",
            Self::Run => "Run",
            Self::Debug => "Debug",
            Self::Project => "Project",
            Self::Level => "Level",
            Self::View => "View",
            Self::Panels => "Panels",
            Self::Help => "Help",
        }
    }
}

/// When a shortcut is listened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Always,
    /// While the editor does not have the keys.
    Run,
    /// As `Run`, but not while recording, when the key is the game's.
    Watching,
    Editing,
}

impl Scope {
    pub fn is_active(self, editing: bool, recording: bool) -> bool {
        match self {
            Self::Always => true,
            Self::Run => !editing,
            Self::Watching => !editing && !recording,
            Self::Editing => editing,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub menu: Menu,
    pub label: String,
    pub command: Command,
    pub shortcut: Option<KeyboardShortcut>,
    pub scope: Scope,
    /// Whether the menu draws a line above it.
    pub starts_group: bool,
}

impl Entry {
    pub fn new(menu: Menu, label: &str, command: impl Into<Command>) -> Self {
        let (label, command) = (label.to_owned(), command.into());
        Self { menu, label, command, shortcut: None, scope: Scope::Always, starts_group: false }
    }

    pub fn keys(self, modifiers: Modifiers, key: Key) -> Self {
        Self { shortcut: Some(KeyboardShortcut::new(modifiers, key)), ..self }
    }

    /// A shortcut with no modifier, which is left to the editor while that has the keys.
    pub fn key(self, key: Key) -> Self {
        self.keys(Modifiers::NONE, key).scope(Scope::Run)
    }

    /// A shortcut with Ctrl, or Cmd on a Mac.
    pub fn ctrl(self, key: Key) -> Self {
        self.keys(Modifiers::COMMAND, key)
    }

    pub fn ctrl_shift(self, key: Key) -> Self {
        self.keys(Modifiers::COMMAND | Modifiers::SHIFT, key)
    }

    pub fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    pub fn group(self) -> Self {
        Self { starts_group: true, ..self }
    }
}

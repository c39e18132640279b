//! A project as it is being edited: the files on disk, the unsaved edits over them, and undo.

use std::collections::BTreeSet;

use super::history::History;
use super::{Change, EditError};
use crate::project::Sources;

/// The sources with their unsaved edits.
#[derive(Debug, Default)]
pub struct Draft {
    pub(super) saved: Sources,
    pub(super) sources: Sources,
    pub(super) conflicts: BTreeSet<String>,
    history: History,
    revision: u64,
}

/// Which version of a file wins, when it changed both here and on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Mine,
    Disk,
}

impl Draft {
    /// A draft of `saved` with no edits.
    pub fn new(saved: Sources) -> Self {
        Self { sources: saved.clone(), saved, ..Self::default() }
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The files as they were last seen on disk.
    pub fn saved(&self) -> &Sources {
        &self.saved
    }

    /// A number that grows whenever the sources, or what is saved of them, change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The files that saving would write or delete.
    pub fn unsaved(&self) -> Vec<String> {
        self.saved.changed(&self.sources)
    }

    /// Makes a change, or none of it. It joins the gesture under way, or starts one called `label`.
    pub fn apply(&mut self, label: &str, change: &Change) -> Result<(), EditError> {
        let mut edited = self.sources.clone();
        change.apply(&mut edited)?;
        self.advance(label, edited);
        Ok(())
    }

    /// Closes the undo step: the next change starts another.
    pub fn end_gesture(&mut self) {
        self.history.end(&self.sources);
    }

    /// Takes back the last gesture, and returns the files that changed.
    pub fn undo(&mut self) -> Vec<String> {
        let files = self.history.undo(&mut self.sources);
        self.touch();
        files
    }

    pub fn redo(&mut self) -> Vec<String> {
        let files = self.history.redo(&mut self.sources);
        self.touch();
        files
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo_label()
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo_label()
    }

    /// Takes in what is on disk now. A file with unsaved edits keeps them, and becomes a conflict.
    pub fn follow_disk(&mut self, disk: &Sources) {
        let changed = self.saved.changed(disk);
        if changed.is_empty() {
            return;
        }
        self.end_gesture();
        let mut undoable = Vec::new();
        for file in changed {
            if self.sources.get(&file) != self.saved.get(&file) {
                self.conflicts.insert(file);
            } else if self.history.touches(&file) {
                undoable.push(file);
            } else {
                copy(disk, &mut self.sources, &file);
            }
        }
        self.saved = disk.clone();
        self.revert("Reload from disk", &undoable);
    }

    /// The files that changed on disk under unsaved edits. Nothing is saved until they are settled.
    pub fn conflicts(&self) -> impl Iterator<Item = &str> {
        self.conflicts.iter().map(String::as_str)
    }

    /// Settles a conflict. Taking the disk's version can be undone.
    pub fn settle(&mut self, file: &str, keep: Keep) {
        if self.conflicts.remove(file) && keep == Keep::Disk {
            self.revert("Reload from disk", &[file.to_owned()]);
        }
        self.touch();
    }

    /// Drops the unsaved edits to `files`, as one step that can be undone.
    pub fn revert(&mut self, label: &str, files: &[String]) {
        let mut reverted = self.sources.clone();
        for file in files {
            copy(&self.saved, &mut reverted, file);
        }
        self.leap(label, reverted);
    }

    /// Moves to other sources as a step of its own.
    pub(super) fn leap(&mut self, label: &str, sources: Sources) {
        self.end_gesture();
        self.advance(label, sources);
        self.end_gesture();
    }

    fn advance(&mut self, label: &str, sources: Sources) {
        self.history.begin(label, &self.sources);
        self.sources = sources;
        self.touch();
    }

    pub(super) fn touch(&mut self) {
        self.revision += 1;
        self.conflicts.retain(|file| self.sources.get(file) != self.saved.get(file));
    }
}

/// Makes `file` in `to` as it is in `from`, absent or not.
pub(super) fn copy(from: &Sources, to: &mut Sources, file: &str) {
    match from.shared(file) {
        Some(bytes) => to.insert(file, bytes.clone()),
        None => _ = to.remove(file),
    }
}

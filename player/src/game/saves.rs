//! The save slots, and their files.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use backtick_sim::format::{FormatError, Save};
use backtick_sim::{Simulation, Value};

use super::progress::Progress;
use super::stored::{set_aside, write_in_folder};

const SLOTS: usize = 3;

pub(super) enum Slot {
    Empty,
    Saved { save: Box<Save>, progress: Progress },
    Unreadable { message: String, is_newer: bool },
}

pub(super) struct Slots {
    folder: PathBuf,
    slots: Vec<Slot>,
    /// Slots that the disk has refused. They can still be continued, and each write tries them again.
    unwritten: BTreeSet<usize>,
}

impl Slots {
    pub fn load(folder: &Path, complaints: &mut Vec<String>) -> Self {
        let slots: Vec<_> = (0..SLOTS).map(|index| read(&path(folder, index))).collect();
        for slot in &slots {
            if let Slot::Unreadable { message, .. } = slot {
                complaints.push(message.clone());
            }
        }
        Self { folder: folder.to_owned(), slots, unwritten: BTreeSet::new() }
    }

    pub fn all(&self) -> &[Slot] {
        &self.slots
    }

    pub fn free(&self) -> Option<usize> {
        self.slots.iter().position(|slot| matches!(slot, Slot::Empty))
    }

    pub fn latest(&self) -> Option<usize> {
        let time = |(index, slot): (usize, &Slot)| match slot {
            Slot::Saved { progress, .. } => Some((progress.saved_at, index)),
            _ => None,
        };
        self.slots.iter().enumerate().filter_map(time).max().map(|(_, index)| index)
    }

    pub fn write(
        &mut self,
        index: usize,
        simulation: &Simulation,
        progress: Progress,
    ) -> Result<(), String> {
        let path = path(&self.folder, index);
        match &self.slots[index] {
            Slot::Unreadable { message, is_newer: true } => return Err(message.clone()),
            Slot::Unreadable { .. } => set_aside(&path).map_err(|cause| failure(&path, &cause))?,
            _ => {}
        }
        let mut save = Box::new(Save::of(simulation));
        let version = Value::Text(simulation.definitions().game.version.clone());
        save.progress = progress.to_value();
        save.details =
            Value::table([("saved_at", Value::Int(progress.saved_at)), ("version", version)]);
        self.slots[index] = Slot::Saved { save, progress };
        self.unwritten.insert(index);
        self.flush()
    }

    pub fn flush(&mut self) -> Result<(), String> {
        while let Some(&index) = self.unwritten.first() {
            if let Slot::Saved { save, .. } = &self.slots[index] {
                let path = path(&self.folder, index);
                write_in_folder(&path, &save.to_bytes()).map_err(|cause| failure(&path, &cause))?;
            }
            self.unwritten.remove(&index);
        }
        Ok(())
    }
}

fn failure(path: &Path, cause: &io::Error) -> String {
    format!("The game could not be saved to {}: {cause}", path.display())
}

fn path(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("slot-{}.save", index + 1))
}

fn read(path: &Path) -> Slot {
    let unreadable = |cause: String, is_newer: bool| {
        let message = format!(
            "{}: {}. It has been left as it is.",
            path.display(),
            cause.lines().next().unwrap_or_default()
        );
        Slot::Unreadable { message, is_newer }
    };
    match fs::read(path).map(|bytes| Save::from_bytes(&bytes)) {
        Ok(Ok(save)) => Slot::Saved { progress: Progress::read(&save), save: Box::new(save) },
        Ok(Err(error)) => unreadable(error.to_string(), matches!(error, FormatError::Newer { .. })),
        Err(error) if error.kind() == ErrorKind::NotFound => Slot::Empty,
        Err(error) => unreadable(error.to_string(), false),
    }
}

//! Where the open timeline lives. One that was never saved is still written, to the data folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Mode, Session};
use crate::timeline::{Caps, Status};
use crate::ui::command::Notice;
use crate::ui::preferences::Preferences;
use crate::ui::{Folders, widgets};

/// How many unsaved timelines are kept before the oldest makes room.
const UNSAVED_KEPT: usize = 20;
/// With the longest frame on top, this keeps what a crash can lose under a second.
const MAX_LAG: Duration = Duration::from_millis(850);

#[derive(Debug, Default)]
pub struct Home {
    /// The file that the run was read from, if it is not written there.
    source: Option<PathBuf>,
    /// Whether the user has done anything worth keeping.
    touched: bool,
    /// The file in the data folder.
    unsaved: Option<PathBuf>,
    /// The file that the user chose, until it is written.
    saving_to: Option<PathBuf>,
    /// The failure that the user was last told of.
    reported: Option<String>,
}

impl Home {
    pub fn read_from(path: &Path, folders: &Folders) -> Self {
        let unsaved = unsaved_files(folders)
            .into_iter()
            .map(|(_, file)| file)
            .find(|file| is_same_file(file, path));
        Self { source: Some(path.to_owned()), unsaved, ..Self::default() }
    }

    pub(super) fn touch(&mut self) {
        self.touched = true;
    }
}

/// How safe the user's work on the run is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Safety {
    Untouched,
    /// In the data folder.
    Kept(PathBuf),
    Saved(PathBuf),
    /// Only in memory, for this reason.
    Failing(String),
}

impl Session {
    pub fn name(&self) -> String {
        match (self.safety(), &self.home.source) {
            (Safety::Saved(path), _) => widgets::file_name(&path),
            (_, Some(source)) => widgets::file_name(source),
            _ => "new run".to_owned(),
        }
    }

    pub fn safety(&self) -> Safety {
        let status = self.timeline.status();
        match (self.failure(&status), status.path) {
            (Some(cause), _) => Safety::Failing(cause),
            (None, Some(path)) if self.is_unsaved_file(&path) => Safety::Kept(path),
            (None, Some(path)) => Safety::Saved(path),
            (None, None) => Safety::Untouched,
        }
    }

    /// Whether the disk is so far behind that a recording must stand still. One that has failed
    /// holds nothing up, since the user has been told.
    pub fn waits_for_disk(&self) -> bool {
        let status = self.timeline.status();
        self.mode == Mode::Recording && status.lag > MAX_LAG && self.failure(&status).is_none()
    }

    /// Why the last write failed. That holds for as long as the work has no file at all.
    fn failure(&self, status: &Status) -> Option<String> {
        let standing = || self.home.reported.clone().filter(|_| status.path.is_none());
        status.error.as_ref().map(ToString::to_string).or_else(standing)
    }

    /// Whether the timeline is written to `path` as it grows.
    pub fn lives_in(&self, path: &Path) -> bool {
        self.timeline.status().path.is_some_and(|own| is_same_file(&own, path))
    }

    pub fn save_as(&mut self, path: PathBuf) {
        (self.home.saving_to, self.home.reported) = (Some(path.clone()), None);
        self.timeline.save_as(&path);
    }

    pub fn set_caps(&mut self, caps: Caps) {
        self.timeline.set_caps(caps);
    }

    /// Gives work a file as soon as there is any, and tells how saving went.
    pub(in crate::ui) fn keep_safe(
        &mut self,
        folders: &Folders,
        preferences: &Preferences,
    ) -> Option<Notice> {
        let status = self.timeline.status();
        let error = self.failure(&status);
        let is_being_named = self.home.saving_to.is_some() && error.is_none();
        let is_homeless = status.path.is_none() && self.home.unsaved.is_none() && !is_being_named;
        if self.home.touched && is_homeless {
            let path = next_unsaved(folders);
            self.timeline.save_as(&path);
            preferences.add_recent(&path);
            self.home.unsaved = Some(path);
        }
        if std::mem::replace(&mut self.home.reported, error.clone()) != error
            && let Some(cause) = error
        {
            let advice = "The run is still in memory: save the timeline somewhere else.";
            return Some(Notice::Failed(format!("{cause}\n{advice}")));
        }
        let saved = self
            .home
            .saving_to
            .take_if(|path| status.path.is_some_and(|own| is_same_file(&own, path)))?;
        if let Some(unsaved) = self.home.unsaved.take_if(|unsaved| !is_same_file(unsaved, &saved)) {
            remove(&unsaved);
            preferences.forget_recent(&unsaved);
        }
        preferences.add_recent(&saved);
        Some(Notice::Done(format!(
            "Saved as {}. It is kept up to date from now on.",
            widgets::file_name(&saved)
        )))
    }

    /// Waits until all is on disk.
    pub fn flush(&mut self) -> Result<(), String> {
        let flushed = self.timeline.flush().map_err(|error| error.to_string());
        // The timeline tells of a failed save only once.
        self.home.reported = flushed.clone().err().or(self.home.reported.take());
        flushed
    }

    fn is_unsaved_file(&self, path: &Path) -> bool {
        self.home.unsaved.as_ref().is_some_and(|unsaved| unsaved.file_name() == path.file_name())
    }
}

/// The run that was last played and never saved, such as the one that a crash cut short.
pub fn newest_unsaved(folders: &Folders) -> Option<PathBuf> {
    unsaved_files(folders).pop().map(|(_, path)| path)
}

fn next_unsaved(folders: &Folders) -> PathBuf {
    let files = unsaved_files(folders);
    files.iter().rev().skip(UNSAVED_KEPT - 1).for_each(|(_, path)| remove(path));
    let folder = folders.data.join("runs");
    // If it can't be made, writing the timeline says so.
    let _ = std::fs::create_dir_all(&folder);
    let highest = files.iter().map(|(number, _)| u64::from(*number)).max();
    folder.join(format!("unsaved-{}.timeline", highest.unwrap_or(0) + 1))
}

/// Each with its number, and the one that was written longest ago first.
fn unsaved_files(folders: &Folders) -> Vec<(u32, PathBuf)> {
    let numbered = |path: PathBuf| {
        let name = path.file_name()?.to_str()?;
        Some((name.strip_prefix("unsaved-")?.strip_suffix(".timeline")?.parse().ok()?, path))
    };
    let entries = std::fs::read_dir(folders.data.join("runs")).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.filter_map(|entry| numbered(entry.path())).collect();
    files.sort_by_cached_key(|(number, path)| {
        (path.metadata().and_then(|metadata| metadata.modified()).ok(), *number)
    });
    files
}

/// Removes a timeline, and what a kill left beside it. One that stays only takes room.
fn remove(timeline: &Path) {
    for extension in ["timeline", "timeline-journal", "timeline-lock"] {
        let _ = std::fs::remove_file(timeline.with_extension(extension));
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

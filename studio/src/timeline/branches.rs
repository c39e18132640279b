//! A timeline: branches and markers in memory, which a background thread keeps on disk.

use std::path::Path;
use std::sync::Arc;

use backtick_sim::Tick;
use backtick_sim::format::{Run, RunError};

use super::cache::{Caps, Home, Status, Writer};
use super::document::Document;
use super::file::{self, Access};
use super::store::Store;
use super::survey::{Surveyed, Surveyor};
use super::{Branch, BranchId, Error, Marker, MarkerId, Note, Tape};

/// The most edits of a draft that can be undone. Its parent keeps the start in any case.
const MAX_UNDO: usize = 1000;

/// Branches of one game, with their markers. No history is ever overwritten: taking control in the
/// past, or editing it, makes a branch.
///
/// Only [`open`](Self::open), [`flush`](Self::flush) and [`close`](Self::close) wait for the disk.
pub struct Timeline {
    pub(super) document: Document,
    pub(super) cache: Arc<Writer>,
    notice: Option<String>,
    /// The draft branch before each edit, and after each edit that was undone.
    undo: Vec<(Arc<Run>, Tick)>,
    redo: Vec<(Arc<Run>, Tick)>,
    surveyor: Surveyor,
}

impl Timeline {
    /// A timeline with one branch, and no file until [`save_as`](Self::save_as).
    pub fn new(run: Run, caps: Caps) -> Result<Self, Error> {
        Ok(Self::marked(run, Vec::new(), caps))
    }

    /// As [`new`](Self::new), for a run that comes with markers.
    pub fn marked(run: Run, notes: Vec<Note>, caps: Caps) -> Self {
        let document = Document::marked(run, notes);
        Self::over(Writer::start(Store::scratch().ok(), Home::Scratch, document, caps), None)
    }

    /// Opens a `.timeline`, whose changes are then written in place. A `.replay`, or a timeline
    /// that is read-only or open elsewhere, is opened as if it had no file.
    pub fn open(path: &Path, caps: Caps) -> Result<Self, Error> {
        file::open(path, Access::Own, caps).map(|(cache, notice)| Self::over(cache, notice))
    }

    fn over(cache: Arc<Writer>, notice: Option<String>) -> Self {
        let document = Document::clone(&cache.document());
        Self {
            document,
            cache,
            notice,
            undo: Vec::new(),
            redo: Vec::new(),
            surveyor: Surveyor::default(),
        }
    }

    /// Why changes are not written to the timeline that was opened, if they are not.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Starts to write a new file, which gets all later changes. If that fails, whatever was at
    /// `path` stays, and so does the present file. See [`status`](Self::status).
    pub fn save_as(&mut self, path: &Path) {
        self.notice = None;
        self.cache.save_as(path);
    }

    pub fn status(&self) -> Status {
        self.cache.status()
    }

    /// Waits until every change so far is written. It reports a failed `save_as` once.
    pub fn flush(&self) -> Result<(), Error> {
        self.cache.flush()
    }

    /// Writes what is left and lets go of the file, as dropping does, and says how that went.
    pub fn close(self) -> Result<(), Error> {
        self.cache.close()
    }

    pub fn set_caps(&self, caps: Caps) {
        self.cache.set_caps(caps);
    }

    /// In the order that they were made, so a parent comes before its children.
    pub fn branches(&self) -> &[Branch] {
        &self.document.branches
    }

    pub fn branch(&self, id: BranchId) -> Option<&Branch> {
        self.branches().iter().find(|branch| branch.id == id)
    }

    pub fn active(&self) -> &Branch {
        self.document.active()
    }

    /// The active branch as it stands.
    pub fn tape(&self) -> Tape {
        Tape::of(self.active(), &self.cache)
    }

    pub fn tape_of(&self, id: BranchId) -> Option<Tape> {
        self.branch(id).map(|branch| Tape::of(branch, &self.cache))
    }

    /// Makes a branch the active one. A draft that is left is kept.
    pub fn activate(&mut self, id: BranchId) {
        if let Some(index) =
            self.document.position(id).filter(|index| *index != self.document.active)
        {
            self.keep_draft();
            self.document.active = index;
            self.publish();
        }
    }

    /// Adds a branch and activates it. `parent` comes with the last tick that the two share.
    /// A name that is taken gets a number.
    pub fn add_branch(
        &mut self,
        name: &str,
        parent: Option<(BranchId, Tick)>,
        run: Run,
    ) -> BranchId {
        self.keep_draft();
        let id = BranchId(self.branches().last().map_or(0, |last| last.id.0).saturating_add(1));
        self.document.branches.push(Branch {
            id,
            name: self.document.unused_name(name),
            parent: parent.map(|(id, _)| id).filter(|id| self.branch(*id).is_some()),
            forked_at: parent.map_or(run.first_tick(), |(_, tick)| tick),
            draft: false,
            run: Arc::new(run),
        });
        self.document.active = self.branches().len() - 1;
        self.publish();
        id
    }

    /// Renames a branch, which stops being a draft. A name that is taken gets a number.
    pub fn rename(&mut self, id: BranchId, name: &str) {
        let (index, name) = (self.document.position(id), name.trim());
        if let Some(index) =
            index.filter(|index| !name.is_empty() && self.branches()[*index].name != name)
        {
            self.document.branches[index].name = self.document.unused_name(name);
            if index == self.document.active {
                self.keep_draft();
            }
            self.publish();
        }
    }

    /// Deletes a branch and its markers. Its children pass to its parent.
    pub fn remove(&mut self, id: BranchId) -> Result<(), Error> {
        let Some(index) = self.document.position(id) else { return Ok(()) };
        if self.branches().len() == 1 {
            return Err(Error::Refused("a timeline keeps at least one branch".into()));
        }
        self.keep_draft();
        let active = self.active().id;
        let gone = self.document.branches.remove(index);
        for child in self.document.branches.iter_mut().filter(|branch| branch.parent == Some(id)) {
            (child.parent, child.forked_at) = (gone.parent, child.forked_at.min(gone.forked_at));
        }
        self.document.markers.retain(|marker| marker.branch != id);
        let heirs = [Some(active), gone.parent].into_iter().flatten();
        self.document.active =
            heirs.filter_map(|id| self.document.position(id)).next().unwrap_or(0);
        self.publish();
        Ok(())
    }

    /// Changes the active branch's inputs or definitions, on a draft branch: the active one if it
    /// is a draft, or else a new one. A change that fails, or changes nothing, leaves no trace.
    pub fn edit(
        &mut self,
        change: impl FnOnce(&mut Run) -> Result<(), RunError>,
    ) -> Result<(), Error> {
        let old = self.active().clone();
        let mut run = Run::clone(&old.run);
        change(&mut run)?;
        let shared = last_shared_tick(&old.run, &run);
        if shared == Some(old.run.last_tick()) && run.last_tick() == old.run.last_tick() {
            return Ok(());
        }
        let shared = shared.unwrap_or(run.first_tick());
        if old.draft {
            let draft = self.document.active_mut();
            (draft.run, draft.forked_at) = (Arc::new(run), old.forked_at.min(shared));
        } else {
            self.add_branch(&format!("edit at {}", shared + 1), Some((old.id, shared)), run);
            self.document.active_mut().draft = true;
        }
        self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO - 1));
        self.undo.push((old.run, if old.draft { old.forked_at } else { shared }));
        self.redo.clear();
        self.publish();
        Ok(())
    }

    /// Takes back the draft's last edit, and says whether there was one.
    pub fn undo_edit(&mut self) -> bool {
        let Some(earlier) = self.undo.pop() else { return false };
        let later = self.put_draft(earlier);
        self.redo.push(later);
        true
    }

    pub fn redo_edit(&mut self) -> bool {
        let Some(later) = self.redo.pop() else { return false };
        let earlier = self.put_draft(later);
        self.undo.push(earlier);
        true
    }

    fn put_draft(&mut self, (run, forked_at): (Arc<Run>, Tick)) -> (Arc<Run>, Tick) {
        let draft = self.document.active_mut();
        let old = (
            std::mem::replace(&mut draft.run, run),
            std::mem::replace(&mut draft.forked_at, forked_at),
        );
        self.publish();
        old
    }

    /// Ends the row of edits: the next one makes a branch of its own.
    pub fn keep_draft(&mut self) {
        self.document.active_mut().draft = false;
        self.undo.clear();
        self.redo.clear();
    }

    /// The markers of all branches, in order of tick.
    pub fn markers(&self) -> &[Marker] {
        &self.document.markers
    }

    /// Marks a tick of the active branch.
    pub fn add_marker(&mut self, tick: Tick, name: &str) -> MarkerId {
        let highest = self.markers().iter().map(|marker| marker.id.0).max();
        let (id, branch) = (MarkerId(highest.unwrap_or(0).saturating_add(1)), self.active().id);
        self.document.markers.push(Marker {
            id,
            branch,
            tick,
            name: name.into(),
            note: String::new(),
        });
        self.edit_marker(id, |_| {});
        id
    }

    /// Changes a marker's tick, name or note.
    pub fn edit_marker(&mut self, id: MarkerId, change: impl FnOnce(&mut Marker)) {
        if let Some(marker) = self.document.markers.iter_mut().find(|marker| marker.id == id) {
            let branch = marker.branch;
            change(marker);
            (marker.id, marker.branch) = (id, branch);
            self.document.markers.sort_by_key(|marker| (marker.tick, marker.id));
            self.publish();
        }
    }

    pub fn remove_marker(&mut self, id: MarkerId) {
        self.document.markers.retain(|marker| marker.id != id);
        self.publish();
    }

    /// Call once a frame. It fills in the hashes, checkpoints and event counts that the active
    /// branch lacks, in the background, and says how far that has got while it lasts.
    pub fn tend(&mut self) -> Option<f32> {
        match self.surveyor.tend(&self.tape()) {
            Surveyed::Nothing => None,
            Surveyed::Partly(fraction) => Some(fraction),
            Surveyed::Hashes(hashed) => {
                if self.active().run.hashed_to() < hashed.hashed_to() {
                    Arc::make_mut(&mut self.document.active_mut().run).take_hashes(&hashed);
                    self.publish();
                }
                Some(1.0)
            }
        }
    }

    pub(super) fn publish(&self) {
        self.cache.publish(self.document.clone());
    }
}

impl Drop for Timeline {
    /// Tapes may outlive it, but they don't keep the file open.
    fn drop(&mut self) {
        // Whoever wants to know calls `close`.
        let _ = self.cache.close();
    }
}

/// The last tick up to which two runs have the same content, start and actions.
fn last_shared_tick(a: &Run, b: &Run) -> Option<Tick> {
    let is_shared = |tick| a.prefix(tick) == b.prefix(tick);
    let (mut shared, mut parted) = (a.first_tick(), a.last_tick().min(b.last_tick()) + 1);
    is_shared(shared).then(|| {
        while parted > shared + 1 {
            let middle = shared.midpoint(parted);
            *(if is_shared(middle) { &mut shared } else { &mut parted }) = middle;
        }
        shared
    })
}

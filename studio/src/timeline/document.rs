//! The durable half of a timeline: its branches and markers.

use std::sync::Arc;

use backtick_sim::Tick;
use backtick_sim::format::Run;
use serde::{Deserialize, Serialize};

/// Names a branch within its timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BranchId(pub u32);

/// Names a marker within its timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MarkerId(pub u32);

/// One history, complete in itself: it needs nothing of its parent.
#[derive(Clone, Debug)]
pub struct Branch {
    pub id: BranchId,
    /// Unique within the timeline.
    pub name: String,
    /// The branch that it was made from, which always has a lower id.
    pub parent: Option<BranchId>,
    /// The last tick that it shares with its parent.
    pub forked_at: Tick,
    /// Whether the next edit amends it, and makes no branch of its own.
    pub draft: bool,
    pub run: Arc<Run>,
}

/// A named tick of a branch, with a note.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marker {
    pub id: MarkerId,
    pub branch: BranchId,
    pub tick: Tick,
    pub name: String,
    pub note: String,
}

/// A marker, apart from any timeline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub tick: Tick,
    pub name: String,
    pub note: String,
}

#[derive(Clone, Debug)]
pub(super) struct Document {
    /// Never empty, and in order of id.
    pub branches: Vec<Branch>,
    /// In order of tick.
    pub markers: Vec<Marker>,
    /// The index of the active branch.
    pub active: usize,
}

impl Document {
    pub fn of(run: impl Into<Arc<Run>>) -> Self {
        let (id, name, run) = (BranchId(1), "main".to_owned(), run.into());
        let main =
            Branch { id, name, parent: None, forked_at: run.first_tick(), draft: false, run };
        Self { branches: vec![main], markers: Vec::new(), active: 0 }
    }

    /// One branch, with `notes` as its markers.
    pub fn marked(run: Run, mut notes: Vec<Note>) -> Self {
        let document = Self::of(run);
        let branch = document.active().id;
        notes.sort_by_key(|note| note.tick);
        let marker =
            |(id, Note { tick, name, note })| Marker { id: MarkerId(id), branch, tick, name, note };
        Self { markers: (1..).zip(notes).map(marker).collect(), ..document }
    }

    pub fn active(&self) -> &Branch {
        &self.branches[self.active]
    }

    pub fn active_mut(&mut self) -> &mut Branch {
        &mut self.branches[self.active]
    }

    pub fn position(&self, id: BranchId) -> Option<usize> {
        self.branches.iter().position(|branch| branch.id == id)
    }

    /// Whether some branch passes through the state that `prefix` stands for.
    pub fn reaches(&self, tick: Tick, prefix: u64) -> bool {
        self.branches.iter().any(|branch| branch.run.has(tick) && branch.run.prefix(tick) == prefix)
    }

    /// `wanted`, or the first of "wanted 2", "wanted 3", … that no branch has.
    pub fn unused_name(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number: u64| format!("{wanted} {number}"));
        let is_free = |name: &String| self.branches.iter().all(|branch| branch.name != *name);
        [wanted.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }
}

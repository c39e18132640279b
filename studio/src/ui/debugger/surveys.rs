//! The histories that the History panel draws, kept up with one run.

use std::sync::Arc;

use backtick_sim::reflect::Path;

use super::inquiry::{Answering, Inquiry};
use crate::inspect::{self, Survey};
use crate::timeline::Tape;
use crate::ui::View;

/// Histories that are no longer on show are kept up to this many changes in all, some 60 MB, so
/// that going back to an entity costs no second scan.
const SPARE_CHANGES: usize = 1_000_000;

pub type Surveys = Inquiry<Vec<Path>, Vec<Arc<Survey>>>;

impl Surveys {
    pub fn keep_up(&mut self, view: &View<'_>, tape: &Tape, paths: &[Path]) {
        self.follow(view, tape, paths.to_vec(), "Scanning history", |known| {
            let (known, paths) = (known.cloned().unwrap_or_default(), paths.to_vec());
            move |tape: &Tape, worker: &Answering<_>| {
                let spare = spare(&known, &paths);
                let with_spare = |surveys: Vec<_>| [surveys, spare.clone()].concat();
                let report = |so_far| worker.publish(Ok(with_spare(so_far)));
                inspect::survey(tape, &paths, &known, &worker.progress, &report).map(with_spare)
            }
        });
    }

    pub fn of(&self, path: &Path) -> Option<&Survey> {
        find(self.answer()?, path)
    }
}

pub fn find<'a>(surveys: &'a [Arc<Survey>], path: &Path) -> Option<&'a Survey> {
    surveys.iter().find(|survey| survey.history.path == *path).map(Arc::as_ref)
}

/// The exact surveys of other paths than those `wanted`, as many of the newest as fit.
fn spare(known: &[Arc<Survey>], wanted: &[Path]) -> Vec<Arc<Survey>> {
    let mut changes = 0;
    let others = known.iter().filter(|it| it.exact.is_some() && !wanted.contains(&it.history.path));
    let fitting = others.take_while(|survey| {
        changes += survey.history.changes.len();
        changes <= SPARE_CHANGES
    });
    fitting.cloned().collect()
}

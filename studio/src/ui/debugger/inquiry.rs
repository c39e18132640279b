//! A question that a panel asks each frame, and that is worked out again only when it has changed.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use backtick_sim::Tick;
use eframe::egui::Ui;

use crate::inspect::{Error, Stamp};
use crate::timeline::{self, Tape};
use crate::ui::job::lock;
use crate::ui::{Job, View, Worker, theme, widgets};

/// While recording, an answer about the whole run may fall this far behind.
const LAG_TICKS: Tick = 30;

/// A question that cuts another short waits this long, since the next may do the same to it.
const SETTLING: Duration = Duration::from_millis(80);

pub type Answering<T> = Worker<Result<T, Error>>;

/// The newest answer stays on show until the next one comes.
pub struct Inquiry<Q, T> {
    asked: Option<(Q, Option<Stamp>)>,
    job: Job<Result<T, Error>>,
    /// Held by the worker, so that questions put on every frame don't pile up.
    turn: Arc<Mutex<()>>,
    answer: Option<T>,
    failure: Option<String>,
}

impl<Q, T> Default for Inquiry<Q, T> {
    fn default() -> Self {
        Self { asked: None, job: Job::default(), turn: Arc::default(), answer: None, failure: None }
    }
}

impl<Q: PartialEq, T: Send + 'static> Inquiry<Q, T> {
    /// Starts on `question`, in place of any other.
    pub fn ask(
        &mut self,
        view: &View<'_>,
        question: Q,
        label: &str,
        work: impl FnOnce(&Answering<T>) -> Result<T, Error> + Send + 'static,
    ) {
        if self.question() != Some(&question) {
            (self.asked, self.failure) = (Some((question, None)), None);
            let (turn, is_restless) = (self.turn.clone(), self.job.is_running());
            self.job.start(view.jobs, label, move |worker| {
                if is_restless {
                    std::thread::sleep(SETTLING);
                }
                let _turn = lock(&turn);
                if worker.progress.is_cancelled() {
                    return Err(timeline::Error::Cancelled.into());
                }
                work(worker)
            });
        }
    }

    /// Like [`Self::ask`], for a question about all of `tape`, which is put again when that changes.
    /// `prepare` is given the last answer to go on from.
    pub fn follow<W>(
        &mut self,
        view: &View<'_>,
        tape: &Tape,
        question: Q,
        label: &str,
        prepare: impl FnOnce(Option<&T>) -> W,
    ) where
        W: FnOnce(&Tape, &Answering<T>) -> Result<T, Error> + Send + 'static,
    {
        self.poll();
        let last = tape.run().last_tick();
        let is_current = self.asked.as_ref().is_some_and(|(asked, stamp)| {
            let lag = if view.is_recording() { LAG_TICKS } else { 0 };
            let may_wait =
                self.job.is_running() || self.job.was_cancelled() || self.failure.is_some();
            *asked == question
                && stamp.is_some_and(|stamp| {
                    stamp.describes(tape.run()) && (may_wait || stamp.tick + lag >= last)
                })
        });
        if !is_current {
            (self.asked, self.failure) = (Some((question, Some(Stamp::whole(tape.run())))), None);
            let (work, tape) = (prepare(self.answer.as_ref()), tape.clone());
            self.job.start(view.jobs, label, move |worker| work(&tape, worker));
        }
    }

    /// Takes in what the worker has found. Returns whether there was anything.
    pub fn poll(&mut self) -> bool {
        match self.job.take() {
            Some(Ok(answer)) => self.answer = Some(answer),
            Some(Err(error)) => (self.answer, self.failure) = (None, Some(error.to_string())),
            None => return false,
        }
        true
    }

    pub fn question(&self) -> Option<&Q> {
        self.asked.as_ref().map(|(question, _)| question)
    }

    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    /// Whether the answer is final, and to the question as it was last put.
    pub fn is_settled(&self) -> bool {
        self.answer.is_some() && !self.job.is_running() && !self.job.was_cancelled()
    }

    /// Has the same question worked out again when it is next put.
    pub fn expire(&mut self) {
        self.asked = None;
    }

    /// Progress with a way to cancel, a way to go on after that, or why there is no answer.
    pub fn show_status(&mut self, ui: &mut Ui) {
        self.job.show_progress(ui);
        if self.job.was_cancelled() && ui.button("Cancelled. Try again").clicked() {
            self.expire();
        }
        if let Some(failure) = &self.failure {
            widgets::badge(ui, "No answer", theme::ERROR).on_hover_text(failure);
        }
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }
}

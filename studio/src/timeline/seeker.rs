//! Seeks on a thread of its own, so that the window never waits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};

use backtick_sim::Tick;

use super::{Error, Moment, Progress, Tape};

/// Answers the newest request. Between requests it gets ready for a small move either way.
pub struct Seeker {
    requests: Sender<Request>,
    /// Of the newest request, and of the preparing that follows it.
    progress: Progress,
    answer: Option<Receiver<Result<Moment, Error>>>,
}

struct Request {
    tape: Tape,
    tick: Tick,
    progress: Progress,
    answer: Sender<Result<Moment, Error>>,
}

impl Seeker {
    /// `wake` is called, on the seeker's thread, when an answer is ready.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (requests, queue) = mpsc::channel::<Request>();
        std::thread::spawn(move || queue.into_iter().for_each(|request| request.serve(&wake)));
        Self { requests, progress: Progress::default(), answer: None }
    }

    /// Starts a seek, and cancels the one before it.
    pub fn request(&mut self, tape: Tape, tick: Tick) {
        self.cancel();
        let (answer, receiver) = mpsc::channel();
        (self.progress, self.answer) = (Progress::default(), Some(receiver));
        // The thread lives as long as this sender does.
        let _ = self.requests.send(Request { tape, tick, progress: self.progress.clone(), answer });
    }

    /// The answer to the newest request, once.
    pub fn poll(&mut self) -> Option<Result<Moment, Error>> {
        let answer = self.answer.as_ref()?.try_recv().ok()?;
        self.answer = None;
        Some(answer)
    }

    /// How far the newest request has got, until its answer has been polled.
    pub fn progress(&self) -> Option<f32> {
        self.answer.as_ref().map(|_| self.progress.fraction())
    }

    /// Stops the newest request. It gets no answer.
    pub fn cancel(&mut self) {
        self.progress.cancel();
        self.answer = None;
    }
}

impl Drop for Seeker {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Request {
    fn serve(self, wake: &dyn Fn()) {
        let Self { tape, tick, progress, answer } = self;
        if progress.is_cancelled() {
            return;
        }
        // A replay may be the report of a panic, which must not take the studio with it.
        let moment = catch_unwind(AssertUnwindSafe(|| tape.moment(tick, &progress)));
        let panicked =
            || Error::Refused(format!("the simulation panicked on its way to tick {tick}"));
        let moment = moment.unwrap_or_else(|_| Err(panicked()));
        let is_found = moment.is_ok();
        if answer.send(moment).is_ok() {
            wake();
        }
        if is_found {
            // A failure here is met again, and reported, by the seek that needs those ticks.
            let _ = catch_unwind(AssertUnwindSafe(|| tape.prepare_around(tick, &progress)));
        }
    }
}

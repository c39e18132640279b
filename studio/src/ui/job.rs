//! Work off the UI thread, which shows its progress and gives way to a newer request.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use eframe::egui::{Context, ProgressBar, Ui};
use thread_priority::ThreadPriority;

use super::{Icon, theme, widgets};
use crate::timeline::Progress;

/// How often a progress bar is redrawn.
pub(super) const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// All the work in hand, for the status bar.
pub struct Jobs {
    ctx: Context,
    has_desktop: bool,
    started: RefCell<Vec<Weak<Task>>>,
    /// What the workers that panicked said.
    crashes: Arc<Mutex<Vec<String>>>,
}

/// One piece of work, alive for as long as its thread.
pub(super) struct Task {
    pub label: String,
    pub progress: Progress,
    pub began: Instant,
}

impl Jobs {
    /// Without `has_desktop`, as in a test, no job opens a window of its own.
    pub fn new(ctx: &Context, has_desktop: bool) -> Self {
        Self { ctx: ctx.clone(), has_desktop, started: RefCell::default(), crashes: Arc::default() }
    }

    pub(super) fn has_desktop(&self) -> bool {
        self.has_desktop
    }

    pub(super) fn running(&self) -> Vec<Arc<Task>> {
        let mut started = self.started.borrow_mut();
        started.retain(|task| task.strong_count() > 0);
        started.iter().filter_map(Weak::upgrade).collect()
    }

    pub(super) fn take_crashes(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.crashes))
    }

    /// Runs `work`, which has no answer and can't be cancelled.
    pub(super) fn detach(&self, label: &str, work: impl FnOnce() + Send + 'static) {
        self.spawn(label, Progress::default(), Box::new(work));
    }

    fn spawn(&self, label: &str, progress: Progress, work: Box<dyn FnOnce() + Send>) -> Weak<Task> {
        let task = Arc::new(Task { label: label.to_owned(), progress, began: Instant::now() });
        let handle = Arc::downgrade(&task);
        self.started.borrow_mut().push(handle.clone());
        let (ctx, crashes, has_desktop) =
            (self.ctx.clone(), self.crashes.clone(), self.has_desktop);
        let spawned = std::thread::Builder::new().name(label.replace('\0', "")).spawn(move || {
            if has_desktop {
                give_way_to_the_window();
            }
            if let Err(panic) = catch_unwind(AssertUnwindSafe(work)) {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
                lock(&crashes).push(format!("{} stopped on a bug in Backtick: {text}", task.label));
            }
            drop(task);
            ctx.request_repaint();
        });
        if let Err(error) = spawned {
            lock(&self.crashes).push(format!("{label} could not start: {error}"));
        }
        self.ctx.request_repaint_after(PROGRESS_INTERVAL);
        handle
    }
}

/// Scans fill every core, and would otherwise take their turns from frames and seeks.
fn give_way_to_the_window() {
    /// Out of 99. On Linux it is a niceness of about 10, which threads made by this one inherit.
    const PRIORITY: u8 = 25;
    if let Ok(priority) = PRIORITY.try_into() {
        // Where it is refused, the work is merely less polite.
        let _ = ThreadPriority::Crossplatform(priority).set_for_current();
    }
}

/// A place for one piece of work at a time. Starting another, or dropping it, cancels the last.
pub struct Job<T> {
    answer: Arc<Mutex<Option<T>>>,
    task: Weak<Task>,
    progress: Progress,
}

/// What a worker is given: its progress, and a way to hand over an early answer.
pub struct Worker<T> {
    pub progress: Progress,
    answer: Arc<Mutex<Option<T>>>,
    ctx: Context,
}

impl<T> Worker<T> {
    /// Offers an answer so far, in place of any that has not been taken yet.
    pub fn publish(&self, answer: T) {
        *lock(&self.answer) = Some(answer);
        self.ctx.request_repaint();
    }
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { answer: Arc::default(), task: Weak::new(), progress: Progress::default() }
    }
}

impl<T: Send + 'static> Job<T> {
    /// Runs `work` on a thread of its own. `label` says what it does, such as "Scanning health".
    pub fn start(
        &mut self,
        jobs: &Jobs,
        label: &str,
        work: impl FnOnce(&Worker<T>) -> T + Send + 'static,
    ) {
        *self = Self::default();
        let (progress, answer) = (self.progress.clone(), self.answer.clone());
        let worker = Worker { progress, answer, ctx: jobs.ctx.clone() };
        let work = move || {
            let answer = work(&worker);
            if !worker.progress.is_cancelled() {
                *lock(&worker.answer) = Some(answer);
            }
        };
        self.task = jobs.spawn(label, self.progress.clone(), Box::new(work));
    }
}

impl<T> Job<T> {
    /// The newest answer that has not been taken: an early one, or the last. Work that was
    /// cancelled gives no last answer.
    pub fn take(&mut self) -> Option<T> {
        lock(&self.answer).take()
    }

    /// Whether the work goes on, or has left an answer that is still to be taken.
    pub fn is_running(&self) -> bool {
        !self.was_cancelled() && (self.task.strong_count() > 0 || lock(&self.answer).is_some())
    }

    pub fn was_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    /// Waits for the work to end, which is only right once the window has gone.
    pub(super) fn wait(&self) {
        while self.task.strong_count() > 0 {
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// A progress bar with a button that cancels, or nothing once the work is done.
    pub fn show_progress(&self, ui: &mut Ui) {
        if let Some(task) = self.task.upgrade().filter(|_| !self.was_cancelled()) {
            ui.horizontal(|ui| task.show(ui));
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Task {
    pub fn show(&self, ui: &mut Ui) {
        // In a narrow panel the bar gives way, so that the button stays in reach.
        let button = theme::ROW_HEIGHT + 2.0 * ui.spacing().item_spacing.x;
        let width = (ui.available_width() - button).clamp(12.0, 90.0);
        let bar =
            ProgressBar::new(self.progress.fraction()).desired_width(width).desired_height(6.0);
        ui.add(bar.fill(theme::ACCENT));
        if widgets::icon_button(ui, Icon::Close, &format!("Cancel: {}", self.label)).clicked() {
            self.progress.cancel();
        }
        ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
    }
}

/// A worker that panicked leaves plain data behind, which is still good to read.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

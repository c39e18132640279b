//! All that commands print: answers, errors, notes and the progress bar.

use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{Answer, Failure};
use crate::timeline::Progress;

const NO: u8 = 1;
const FAILED: u8 = 2;
/// Also how long work runs before a bar appears, so that quick commands draw none.
const REDRAW: Duration = Duration::from_millis(200);

pub(super) struct Console {
    json: bool,
}

impl Console {
    pub fn new(json: bool) -> Self {
        Self { json }
    }

    /// Writes a line to standard error: a warning or a script fault.
    pub fn note(&self, line: impl Display) {
        // With standard error closed there is nowhere left to complain.
        let _ = writeln!(std::io::stderr(), "{line}");
    }

    /// Runs `work`, drawing its progress if it takes a while and somebody is watching.
    pub fn with_progress<T>(&self, label: &str, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = Progress::default();
        if !std::io::stderr().is_terminal() {
            return work(&progress);
        }
        std::thread::scope(|scope| {
            let (_working, finished) = mpsc::channel();
            let progress = &progress;
            scope.spawn(move || draw_until(&finished, label, progress));
            work(progress)
        })
    }

    /// Prints a command's result and gives its exit status.
    pub fn finish(&self, result: Result<Answer, Failure>) -> ExitCode {
        match result {
            Ok(answer) => {
                let status = if answer.yes { 0 } else { NO };
                let text = if self.json { answer.json.to_string() } else { answer.text };
                self.print(&text, status)
            }
            Err(Failure { message }) => {
                let message = message.strip_prefix("error: ").unwrap_or(&message).trim_end();
                self.note(format_args!("error: {message}"));
                let text = self.json.then(|| json!({ "error": message }).to_string());
                self.print(&text.unwrap_or_default(), FAILED)
            }
        }
    }

    /// Prints help, the version, or what is wrong with the arguments.
    pub fn refuse_usage(&self, error: &clap::Error) -> ExitCode {
        if self.json && error.use_stderr() {
            return self.finish(Err(Failure::new(error.render().to_string())));
        }
        // This fails only on a closed pipe, which asks for silence.
        let _ = error.print();
        ExitCode::from(if error.use_stderr() { FAILED } else { 0 })
    }

    fn print(&self, text: &str, status: u8) -> ExitCode {
        let text = text.trim_end_matches('\n');
        let written = if text.is_empty() { Ok(()) } else { writeln!(std::io::stdout(), "{text}") };
        match written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                self.note(format_args!("error: cannot write to standard output: {error}"));
                ExitCode::from(FAILED)
            }
            _ => ExitCode::from(status),
        }
    }
}

fn draw_until(finished: &mpsc::Receiver<()>, label: &str, progress: &Progress) {
    const STEPS: f32 = 1000.0;
    let bar = ProgressBar::new(STEPS as u64);
    if let Ok(style) = ProgressStyle::with_template("{wide_bar} {percent:>3}% {msg}, {eta} left") {
        bar.set_style(style);
    }
    while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
        bar.set_message(label.to_owned());
        bar.set_position((progress.fraction() * STEPS) as u64);
    }
    bar.finish_and_clear();
}

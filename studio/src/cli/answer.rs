//! What a command gives back: an answer of yes or no, or a failure to answer.

use serde_json::Value;

/// A command's result, for people and for programs. The console prints one of the two.
pub(super) struct Answer {
    pub yes: bool,
    pub text: String,
    pub json: Value,
}

impl Answer {
    /// Exit status 0 if `yes`, and otherwise 1: a mismatch, a difference, something not found.
    pub fn new(yes: bool, text: impl Into<String>, json: Value) -> Self {
        Self { yes, text: text.into(), json }
    }

    /// Exit status 0.
    pub fn yes(text: impl Into<String>, json: Value) -> Self {
        Self::new(true, text, json)
    }
}

/// Exit status 2: bad usage, or a file that can't be read or written. Any error converts with `?`.
#[derive(Debug)]
pub(super) struct Failure {
    pub message: String,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }

    /// A failure that names the file it is about.
    pub fn in_file(path: &std::path::Path, cause: impl std::fmt::Display) -> Self {
        Self::new(format!("{}: {cause}", path.display()))
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error.to_string())
    }
}

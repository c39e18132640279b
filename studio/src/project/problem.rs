//! What is wrong with a project: where, what, and what to do next.

use std::fmt;

pub use backtick_sim::schema::Severity;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    /// A `/`-separated path inside the project.
    pub file: String,
    /// Counted from 1, as is the column.
    pub line: usize,
    pub column: usize,
    /// The keys that lead to it inside the file, such as `weapons[0].slot`. Empty for the whole file.
    pub path: String,
    pub message: String,
    pub help: Option<String>,
}

impl Problem {
    /// An error about a whole file.
    pub fn error(file: &str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            file: file.to_owned(),
            line: 1,
            column: 1,
            path: String::new(),
            message: message.into(),
            help: None,
        }
    }

    /// A warning about a whole file.
    pub fn warning(file: &str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(file, message) }
    }

    pub fn at(self, (line, column): (usize, usize)) -> Self {
        Self { line, column, ..self }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn severity_name(&self) -> &'static str {
        if self.is_error() { "error" } else { "warning" }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, message, help, .. } = self;
        write!(out, "{}: {message}\n  --> {file}:{line}:{column}", self.severity_name())?;
        help.iter().try_for_each(|help| write!(out, "\nhelp: {help}"))
    }
}

/// The errors that keep a project from being played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub errors: Vec<Problem>,
}

impl Invalid {
    pub(super) fn among(problems: &[Problem]) -> Self {
        Self { errors: problems.iter().filter(|problem| problem.is_error()).cloned().collect() }
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors: Vec<String> = self.errors.iter().map(Problem::to_string).collect();
        out.write_str(&errors.join("\n\n"))
    }
}

impl std::error::Error for Invalid {}

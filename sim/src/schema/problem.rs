//! What is wrong with a piece of content, and what to do about it.

use std::fmt;

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The content does not compile.
    Error,
    /// It compiles, but may not do what its author meant.
    Warning,
}

/// Something wrong with the content.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    pub severity: Severity,
    /// Such as `enemies.drone.weapons[0]`.
    pub path: String,
    pub message: String,
    pub help: Option<String>,
}

impl Problem {
    #[doc(hidden)]
    pub fn error(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, path: path.into(), message: message.into(), help: None }
    }

    #[doc(hidden)]
    pub fn warning(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(path, message) }
    }

    #[doc(hidden)]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Offers the known word that is nearest to the written one, if any is near.
    #[doc(hidden)]
    pub fn suggesting<'a>(self, written: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(written, known) {
            Some(word) => self.with_help(format!("did you mean \"{word}\"?")),
            None => self,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

/// The known word that `written` is most likely a slip for.
pub fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written: String = written.to_lowercase().chars().take(64).collect();
    let tolerance = written.chars().count() / 3 + 1;
    let distances = known.into_iter().filter_map(|word| {
        let lower = word.to_lowercase();
        let distance = strsim::osa_distance(&written, &lower);
        let partial = written.len().min(lower.len()) >= 3
            && (lower.contains(&written) || written.contains(&lower));
        (distance <= tolerance || partial).then_some((distance, word))
    });
    distances.min().map(|(_, word)| word)
}

//! What is wrong with a typed path, condition or value, and where in the text.

use std::fmt;

/// A mistake in one line of typed text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The character at which it starts, counted from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// What to write instead, where that can be guessed.
    pub help: Option<String>,
}

impl Mistake {
    /// A mistake at a byte offset of `text`.
    pub fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let column = text.char_indices().take_while(|(at, _)| *at < offset).count() + 1;
        Self { column, message: message.into(), help: None }
    }

    /// Adds advice.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests the candidate that is nearest to `wrong`, however far: a reader who mistyped
    /// badly still learns one real name.
    pub fn suggesting(self, wrong: &str, candidates: &[&str]) -> Self {
        let wrong = wrong.to_lowercase();
        let distance = |name: &&&str| {
            let related = wrong.len() >= 3 && (name.contains(&wrong) || wrong.starts_with(**name));
            let edits = strsim::damerau_levenshtein(&wrong, &name.to_lowercase());
            (if related { edits.min(2) } else { edits }, edits)
        };
        match candidates.iter().min_by_key(distance) {
            Some(nearest) => self.with_help(format!("did you mean \"{nearest}\"?")),
            None => self,
        }
    }

    /// The message, then `text` with a caret under the mistake, then the help.
    pub fn pointing_into(&self, text: &str) -> String {
        let line = text.replace(['\n', '\r', '\t'], " ");
        let help = self.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        let (message, column) = (&self.message, self.column);
        let indent = " ".repeat(column.saturating_sub(1));
        format!("{message}, at column {column}\n  {line}\n  {indent}^{help}")
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, at column {}", self.message, self.column)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Mistake {}

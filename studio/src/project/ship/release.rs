//! Tells a player from any other program, by the mark that `player/src/main.rs` leaves in it.

use std::fmt;
use std::io::BufRead;

/// More than any mark holds after its name.
const MAX_NUMBERS_BYTES: usize = 40;

/// Major, minor and patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release([u32; 3]);

impl Release {
    pub(super) fn own() -> Self {
        let numbers = [
            env!("CARGO_PKG_VERSION_MAJOR"),
            env!("CARGO_PKG_VERSION_MINOR"),
            env!("CARGO_PKG_VERSION_PATCH"),
        ];
        Self(numbers.map(|number| number.parse().unwrap_or_default()))
    }

    /// The release in a mark such as `<backtick-player 1 2 0>`. The studio holds the mark's first
    /// word, to search with, but no numbers after it.
    pub(super) fn of_player(mut program: &[u8]) -> Option<Self> {
        while program.skip_until(b'<').ok()? > 0 {
            if let Some(release) = program.strip_prefix(b"backtick-player ").and_then(Self::read) {
                return Some(release);
            }
        }
        None
    }

    fn read(rest: &[u8]) -> Option<Self> {
        let end = rest.iter().take(MAX_NUMBERS_BYTES).position(|byte| *byte == b'>')?;
        let numbers = str::from_utf8(&rest[..end]).ok()?.split(' ').map(|it| it.parse().ok());
        numbers.collect::<Option<Vec<u32>>>()?.try_into().ok().map(Self)
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.0;
        write!(formatter, "{major}.{minor}.{patch}")
    }
}

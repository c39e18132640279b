//! The two projects that Backtick carries inside it, as `/`-separated paths with their bytes.

type Files = &'static [(&'static str, &'static [u8])];

static DEMO: Files = include!(concat!(env!("OUT_DIR"), "/demo.rs"));
static BLANK: Files = include!(concat!(env!("OUT_DIR"), "/blank.rs"));

/// Rustbreaker, the demo game.
pub fn demo() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    DEMO.iter().copied()
}

/// The smallest playable project: a hero and one room.
pub fn blank() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    BLANK.iter().copied()
}

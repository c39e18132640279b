//! Editing a project, with no window.

mod documents;
mod markers;
mod previews;
mod renaming;
mod saving;
mod tiles;
mod undo;

use backtick_sim::Value;
use backtick_studio::project::edit::level::LevelFile;
use backtick_studio::project::edit::{Change, Step};
use backtick_studio::project::{Sources, toml};
use proptest::test_runner::{Config, RngSeed};

const ROOM: &str = "levels/room.toml";

/// The blank project, with `files` written over it.
fn project(files: &[(&str, &str)]) -> Sources {
    let mut sources = Sources::blank();
    files.iter().for_each(|(file, text)| sources.insert(*file, text.as_bytes()));
    sources
}

fn text(sources: &Sources, file: &str) -> String {
    String::from_utf8(sources.get(file).unwrap_or_else(|| panic!("no {file}")).to_vec()).unwrap()
}

/// A value as it is written in TOML.
fn value(written: &str) -> Value {
    toml::parse(&format!("value = {written}")).unwrap().get("value").unwrap().clone()
}

/// `a.0.b` as steps.
fn path(dotted: &str) -> Vec<Step> {
    let step = |part: &str| part.parse::<usize>().map_or(part.into(), Step::from);
    dotted.split('.').filter(|part| !part.is_empty()).map(step).collect()
}

fn set(file: &str, at: &str, written: &str) -> Change {
    Change::Set { file: file.to_owned(), path: path(at), value: value(written) }
}

fn room(sources: &Sources) -> LevelFile {
    LevelFile::open(sources, "room").unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

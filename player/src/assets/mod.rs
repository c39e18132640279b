//! A presentation with its files read and checked, ready to be drawn and played.

mod aseprite;
mod budget;
mod clip;
mod lint;
mod loader;
mod picture;
mod sheet;
mod sound;
mod tiles;
mod typeface;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use backtick_sim::definitions::Content;
use backtick_sim::schema::{Field, Problem, Reader};
use backtick_sim::{Definitions, Value};

pub(crate) use clip::Clip;
use loader::Loader;
pub(crate) use picture::{Grid, Picture};
pub(crate) use sheet::{Frame, Sheet};
pub(crate) use tiles::{Pattern, Tiles};
pub(crate) use typeface::Typeface;

use crate::presentation::Presentation;

/// Gives the bytes of a file of the project, or says why it can't.
pub type ReadFile<'a> = dyn FnMut(&str) -> Result<Arc<[u8]>, String> + 'a;

/// Cheap to clone. The default has no art or sound, and draws labelled boxes.
#[derive(Clone, Default)]
pub struct Assets(Arc<Loaded>);

#[derive(Default)]
struct Loaded {
    source: Value,
    presentation: Presentation,
    files: BTreeMap<String, Arc<[u8]>>,
    pictures: BTreeMap<String, Picture>,
    /// The length of each sound file.
    seconds: BTreeMap<String, f64>,
    sheets: BTreeMap<String, Sheet>,
    tilesets: BTreeMap<String, Tiles>,
    patterns: BTreeMap<String, Vec<Pattern>>,
    typeface: Option<Typeface>,
}

impl Assets {
    /// Reads the merged `presentation/*.toml` and the files that it names. What has a problem is left out.
    pub fn load(source: &Value, read: &mut ReadFile<'_>) -> (Self, Vec<Problem>) {
        let mut reader = Reader::default();
        let presentation =
            if *source == Value::Null { None } else { Presentation::read(source, &mut reader) };
        let presentation = presentation.unwrap_or_default();
        let mut problems = reader.problems;
        problems.extend(lint::references(&presentation, &reader.references));
        if let Err(problem) = budget::check(&reader.references, read) {
            problems.push(problem);
            return (Self::default(), problems);
        }
        let mut loader = Loader::new(read);
        loader.everything(&presentation);
        problems.append(&mut loader.problems);
        let assets =
            Self(Arc::new(Loaded { source: source.clone(), presentation, ..loader.loaded }));
        problems.extend(lint::presentation(&assets));
        (assets, problems)
    }

    /// Warns of sprites, sounds and the like that `definitions` name and these assets lack.
    pub fn lint(&self, definitions: &Definitions) -> Vec<Problem> {
        let mut reader = Reader::default();
        Content::read(&definitions.to_value(), &mut reader);
        let mut problems = lint::references(self.presentation(), &reader.references);
        problems.extend(lint::levels(self, definitions));
        problems
    }

    pub fn presentation(&self) -> &Presentation {
        &self.0.presentation
    }

    /// What [`Self::load`] was given.
    pub fn source(&self) -> &Value {
        &self.0.source
    }

    /// The files that are used, by their path from the project's root.
    pub fn files(&self) -> &BTreeMap<String, Arc<[u8]>> {
        &self.0.files
    }

    /// One more than the highest tile number in a tileset.
    pub fn tile_count(&self, tileset: &str) -> u32 {
        self.tiles(tileset).map_or(0, Tiles::count)
    }

    pub fn tile_columns(&self, tileset: &str) -> u32 {
        self.tiles(tileset).map_or(1, Tiles::columns)
    }

    /// Whether both come from one load.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn picture(&self, path: &str) -> Option<&Picture> {
        self.0.pictures.get(path)
    }

    /// 0 for a file that is absent or is no sound.
    pub(crate) fn seconds(&self, path: &str) -> f64 {
        self.0.seconds.get(path).copied().unwrap_or_default()
    }

    pub(crate) fn sheet(&self, sprite: &str) -> Option<&Sheet> {
        self.0.sheets.get(sprite)
    }

    pub(crate) fn tiles(&self, tileset: &str) -> Option<&Tiles> {
        self.0.tilesets.get(tileset)
    }

    pub(crate) fn patterns(&self, terrain: &str) -> &[Pattern] {
        self.0.patterns.get(terrain).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn typeface(&self) -> &Typeface {
        self.0.typeface.as_ref().unwrap_or(Typeface::built_in())
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.files().keys()).finish()
    }
}

//! Reads each file that a presentation names, once, and notes what is wrong with it.

use std::sync::Arc;

use backtick_sim::schema::Problem;

use super::{Grid, Loaded, Pattern, Picture, ReadFile, Sheet, Tiles, Typeface, sound};
use crate::presentation::{Font, Presentation};
use crate::view::vector;

pub(super) struct Loader<'a, 'b> {
    read: &'a mut ReadFile<'b>,
    pub loaded: Loaded,
    pub problems: Vec<Problem>,
}

impl<'a, 'b> Loader<'a, 'b> {
    pub fn new(read: &'a mut ReadFile<'b>) -> Self {
        Self { read, loaded: Loaded::default(), problems: Vec::new() }
    }

    pub fn everything(&mut self, presentation: &Presentation) {
        self.picture("screen.icon", &presentation.screen.icon);
        self.loaded.typeface = presentation.font.as_ref().and_then(|font| self.typeface(font));
        for (id, sprite) in &presentation.sprites {
            let sheet = Sheet::load(self, &format!("sprites.{id}"), sprite);
            self.loaded.sheets.extend(sheet.map(|sheet| (id.clone(), sheet)));
        }
        for (id, tileset) in &presentation.tilesets {
            let tiles = Tiles::load(self, &format!("tilesets.{id}"), tileset);
            self.loaded.tilesets.insert(id.clone(), tiles);
        }
        for (id, terrain) in &presentation.terrains {
            let patterns = Pattern::load(self, &format!("terrains.{id}"), terrain);
            self.loaded.patterns.insert(id.clone(), patterns);
        }
        for (id, backdrop) in &presentation.backdrops {
            for (index, layer) in backdrop.layers.iter().enumerate() {
                self.picture(&format!("backdrops.{id}.layers[{index}].image"), &layer.image);
            }
        }
        for (id, cue) in &presentation.sounds {
            for (index, file) in cue.files.iter().enumerate() {
                self.sound(&format!("sounds.{id}.files[{index}]"), file);
            }
        }
        for (id, track) in &presentation.music {
            self.segments(&format!("music.{id}"), track.files());
            for (name, layer) in &track.layers {
                self.segments(&format!("music.{id}.layers.{name}"), layer.files());
            }
        }
    }

    pub fn error(&mut self, key: &str, message: impl Into<String>) {
        self.problems.push(Problem::error(key, message));
    }

    /// None, with no problem, for an empty path.
    pub fn file(&mut self, key: &str, path: &str) -> Option<Arc<[u8]>> {
        if path.is_empty() {
            return None;
        }
        let bytes = (self.read)(path).map_err(|text| {
            self.problems.push(match text.split_once("\nhelp: ") {
                Some((message, help)) => Problem::error(key, message).with_help(help),
                None => Problem::error(key, text),
            });
        });
        self.loaded.files.insert(path.to_owned(), bytes.clone().ok()?);
        bytes.ok()
    }

    pub fn picture(&mut self, key: &str, path: &str) -> Option<Picture> {
        if !self.loaded.pictures.contains_key(path) {
            let picture = Picture::decode(&self.file(key, path)?);
            let picture =
                picture.map_err(|cause| self.error(key, format!("{path} {cause}"))).ok()?;
            self.loaded.pictures.insert(path.to_owned(), picture);
        }
        self.loaded.pictures.get(path).cloned()
    }

    fn typeface(&mut self, font: &Font) -> Option<Typeface> {
        let picture = self.picture("font.image", &font.image)?;
        let grid = Grid::new(picture.size(), vector(font.glyph), 0, 0);
        if (grid.count() as usize) < font.characters.chars().count().max(1) {
            self.error(
                "font.glyph",
                format!("{} has room for only {} glyphs of this size", font.image, grid.count()),
            );
        }
        Some(Typeface::new(picture, grid, &font.characters, font.proportional))
    }

    fn segments(&mut self, key: &str, files: [&str; 3]) {
        for (segment, file) in ["intro", "loop", "outro"].into_iter().zip(files) {
            self.sound(&format!("{key}.{segment}"), file);
        }
    }

    /// Samples are decoded when they are first played.
    fn sound(&mut self, key: &str, path: &str) {
        let Some(bytes) = self.file(key, path) else { return };
        match sound::seconds(bytes) {
            Ok(seconds) => drop(self.loaded.seconds.insert(path.to_owned(), seconds)),
            Err(cause) => self.error(key, format!("{path} {cause}")),
        }
    }
}

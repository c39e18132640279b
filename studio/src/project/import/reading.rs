//! What one import keeps track of as it reads: the files it opened, its memory and its warnings.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::ImportError;
use super::map::{Grid, Layer, Look};
use super::node::Node;
use super::tiled;
use crate::project::sources::{name_of, on_disk, read_file};
use crate::project::text;

const MAX_FILE_BYTES: u64 = 128 << 20;
/// Over all layers of all levels in one map.
const MAX_CELLS: u64 = 64 << 20;
const MAX_TILES: u64 = 1 << 24;
const MAX_SIDE_PX: f64 = 262_144.0;
pub const MAX_LAYERS: usize = 256;
const MAX_WARNINGS: usize = 500;

#[derive(Default)]
pub struct Reading {
    /// Every file that the result depends on, whether or not it was there.
    pub files: Vec<PathBuf>,
    warnings: Vec<String>,
    said: HashSet<String>,
    cells: u64,
}

impl Reading {
    /// Notes something that the level will lack. The same words are said once.
    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if self.said.insert(warning.clone()) && self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        let left_out = self.said.len() - self.warnings.len();
        let more = (left_out > 0).then(|| format!("and {left_out} more warnings"));
        self.said.clear();
        self.warnings.drain(..).chain(more).collect()
    }

    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, ImportError> {
        if !self.files.iter().any(|known| known == path) {
            self.files.push(path.to_owned());
        }
        Ok(read_file(path, MAX_FILE_BYTES)?)
    }

    /// Reads XML or JSON, whatever the file is called.
    pub fn document(&mut self, path: &Path) -> Result<Node, ImportError> {
        let refuse = ImportError::in_file(path);
        let text = text::decode(&self.bytes(path)?)
            .map_err(|error| refuse(format!("line {}: {error}", error.line)))?;
        let document = match text.trim_start().chars().next() {
            Some('<') => tiled::parse_xml(&text).map_err(&refuse),
            Some('{') => serde_json::from_str(&text)
                .map_err(|error| refuse(format!("this is not valid JSON: {error}"))),
            Some(_) => Err(refuse("this is neither XML nor JSON from Tiled or LDtk".to_owned())),
            None => Err(refuse("the file is empty".to_owned())),
        }?;
        document.check_numbers().map_err(refuse)?;
        Ok(document)
    }

    /// Counts cells against the limit before any memory is taken for them.
    pub fn reserve(&mut self, grid: Grid) -> Result<(), String> {
        self.cells = self.cells.saturating_add(grid.cell_count());
        if self.cells > MAX_CELLS {
            let Grid { columns, rows, .. } = grid;
            return Err(format!(
                "with a layer of {columns} × {rows}, the map is past the limit of {MAX_CELLS} cells \
                 in all layers together"
            ));
        }
        Ok(())
    }

    /// The limit on cells holds for the map as it is read, and then again for the levels made of it.
    pub fn count_anew(&mut self) {
        self.cells = 0;
    }

    pub fn layer(&mut self, name: &str, grid: Grid, look: Look) -> Result<Layer, String> {
        self.reserve(grid).map(|()| Layer::new(name, grid, look))
    }

    /// The file that `owner` calls `written`. A map made on Windows may have backslashes, and a
    /// letter case that only Windows forgives.
    pub fn beside(&mut self, owner: &Path, written: &str) -> PathBuf {
        let mut path = owner.parent().unwrap_or(Path::new("")).to_owned();
        for component in Path::new(&written.replace('\\', "/")).components() {
            match component {
                Component::CurDir => {}
                Component::Normal(name) => {
                    let mut name = name.to_string_lossy().into_owned();
                    if !on_disk(&path, &name).exists()
                        && let Some(actual) = in_other_case(&path, &name)
                    {
                        self.warn(format!(
                            "\"{written}\" has the wrong letter case for \"{actual}\""
                        ));
                        name = actual;
                    }
                    path = on_disk(&path, &name);
                }
                other => path.push(other),
            }
        }
        path
    }
}

/// Refuses a level that is too large.
pub fn check_size(grid: Grid) -> Result<(), String> {
    if grid.size_px().iter().any(|px| *px > MAX_SIDE_PX) || grid.cell_count() > MAX_TILES {
        let Grid { columns, rows, cell_px: [side, _] } = grid;
        return Err(format!(
            "it is {columns} × {rows} tiles of {side} px, and the limits are {MAX_TILES} tiles and \
             {MAX_SIDE_PX} px a side"
        ));
    }
    Ok(())
}

/// Refuses a level that has too many layers of tiles.
pub fn check_layers(count: usize) -> Result<(), String> {
    if count > MAX_LAYERS {
        return Err(format!("it has {count} layers, and the limit is {MAX_LAYERS}"));
    }
    Ok(())
}

fn in_other_case(folder: &Path, name: &str) -> Option<String> {
    let entries = fs::read_dir(folder.join(".")).ok()?.flatten();
    let names = entries.map(|entry| name_of(&entry));
    names.filter(|other| other.to_lowercase() == name.to_lowercase()).min()
}

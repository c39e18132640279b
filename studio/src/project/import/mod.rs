//! Imports Tiled and LDtk maps. A reader turns a file into a `map::Map`, and `convert` turns that
//! into levels, each of which stays linked to the map.

mod convert;
mod ldtk;
mod link;
mod map;
pub(crate) mod mapping;
mod merge;
mod naming;
mod node;
mod reading;
mod tiled;

use std::path::{Path, PathBuf};
use std::{fs, io};

use backtick_player::files::write_atomically;
use backtick_sim::Value;

pub(super) use convert::check_png;
pub(crate) use convert::keys_of;
pub(crate) use link::is_newer;
pub(super) use link::{Linked, recorded_warnings};

pub(super) use naming::file_safe;

use super::sources::on_disk;
use super::{LoadError, Problem, Sources, definition_file, edit, toml};
use convert::{Art, Known};
use link::Link;
use mapping::Mapping;
use naming::Target;
use reading::Reading;

/// The extensions of the files that can be imported.
pub const EXTENSIONS: [&str; 5] = ["tmx", "tmj", "ldtk", "json", "xml"];

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("{}: {cause}", path.display())]
    Refused { path: PathBuf, cause: String },
    #[error("can't write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
}

impl ImportError {
    fn in_file(path: &Path) -> impl Fn(String) -> Self {
        move |cause| Self::Refused { path: path.to_owned(), cause }
    }
}

/// What importing a map comes to. Nothing is on disk until [`Import::write`].
#[derive(Clone, Debug, Default)]
pub struct Import {
    /// The files to add to the project, or to replace in it.
    pub files: Sources,
    pub levels: Vec<ImportedLevel>,
    /// All that the map has and the levels lack.
    pub warnings: Vec<String>,
}

/// A level's id, and its measures as the map's own editor gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportedLevel {
    pub name: String,
    pub width: u32,
    pub height: u32,
    pub tile_size: u32,
    /// The filled cells of each layer.
    pub layers: Vec<(String, usize)>,
    pub objects: usize,
}

/// Whether a file is named as a map is.
pub fn is_map(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|e| found.eq_ignore_ascii_case(e)))
}

/// Imports a map into the project at `root`, or imports it again. `name` is the level's id, or for
/// a map of several levels what their ids start with.
pub fn import(
    map: &Path,
    root: &Path,
    sources: &Sources,
    name: Option<&str>,
) -> Result<Import, ImportError> {
    run(map, root, sources, naming::Wish::Named(name))
}

fn run(
    path: &Path,
    root: &Path,
    sources: &Sources,
    wish: naming::Wish<'_>,
) -> Result<Import, ImportError> {
    let mapping = Mapping::of(sources).map_err(ImportError::in_file(&root.join(mapping::FILE)))?;
    let mut reading = Reading::default();
    let document = reading.document(path)?;
    let read = if ldtk::recognises(&document) { ldtk::read } else { tiled::read };
    let map = read(path, &document, &mut reading)?;
    drop(document);
    reading.count_anew();

    let refuse = ImportError::in_file(path);
    let mut link = Link::to(path, root);
    let targets = naming::targets(&map, &mut link, wish, root, sources, &mut reading);
    let targets = targets.map_err(&refuse)?;
    let mut art = Art::new(&link.art, &map, root, sources);
    let mut known = Known::new(sources, &mapping);
    let mut import = Import { warnings: reading.take_warnings(), ..Import::default() };
    let mut converted = Vec::new();
    for (at, (level, Target { id, existing })) in map.levels.iter().zip(&targets).enumerate() {
        let next = targets.get(at + 1).map(|next| next.id.as_str());
        let kept = merge::Kept::of(existing.as_ref());
        let new = convert::level(level, &kept, &mut known, &mut art, &mut reading);
        let new = new.map_err(|cause| refuse(format!("level \"{id}\": {cause}")))?;
        let (value, owned) = kept.merged(new, level.origin, next, &mut reading);
        // The first level also keeps what is said of the map as a whole.
        let mut warnings = if at == 0 { import.warnings.clone() } else { Vec::new() };
        for warning in reading.take_warnings() {
            let level = if map.levels.len() > 1 { format!("{id}: ") } else { String::new() };
            import.warnings.push(format!("{level}{warning}"));
            warnings.push(warning);
        }
        converted.push((id, level, value, owned, warnings));
    }

    link.depend_on(&reading.files, root, &mapping);
    for (id, level, mut value, owned, warnings) in converted {
        let link = Link { level: level.key.clone(), owned, warnings, ..link.clone() };
        merge::set(&mut value, link::KEY, link.to_value());
        let file = definition_file("levels", id);
        import.files.insert(&file, rewritten(sources, &file, &value));
        import.levels.push(ImportedLevel {
            name: id.clone(),
            width: level.grid.columns,
            height: level.grid.rows,
            tile_size: level.grid.cell_px[0],
            layers: level.filled_cells.clone(),
            objects: level.objects.len(),
        });
    }
    art.add_to(&mut import.files);
    if let Some(text) = Mapping::with_blanks(sources, &known.unknown) {
        import.files.insert(mapping::FILE, text.into_bytes());
    }
    Ok(import)
}

/// A level's new text. That of a level which is there already keeps its comments and layout.
fn rewritten(sources: &Sources, file: &str, value: &Value) -> Vec<u8> {
    let kept = edit::rewritten(sources, file, value.clone()).ok();
    kept.unwrap_or_else(|| toml::write(value).into_bytes())
}

impl Import {
    /// Writes the files that differ from those on disk, each whole or not at all.
    pub fn write(&self, root: &Path) -> Result<(), ImportError> {
        // Art sorts first and levels go last, so no level ever names what is not there yet.
        let mut files: Vec<_> = self.files.iter().collect();
        files.sort_by_key(|(file, _)| file.starts_with("levels/"));
        for (file, bytes) in files {
            let path = on_disk(root, file);
            if fs::read(&path).is_ok_and(|old| old == bytes) {
                continue;
            }
            let folder = fs::create_dir_all(path.parent().unwrap_or(root));
            let written = folder.and_then(|()| write_atomically(&path, bytes));
            written.map_err(|cause| ImportError::Unwritable { path, cause })?;
        }
        Ok(())
    }
}

/// Imports again each linked map that has changed since it was last imported, and writes the result.
/// Returns whether there was one.
pub(super) fn refresh(
    root: &Path,
    sources: &Sources,
    linked: &Linked,
) -> Result<bool, ImportError> {
    let stale = linked.stale(root, sources);
    for (_, link) in &stale {
        run(&on_disk(root, &link.map), root, sources, naming::Wish::Refresh(&link.art))?
            .write(root)?;
    }
    Ok(!stale.is_empty())
}

/// A warning for each map that has changed since it was imported.
pub fn outdated(root: &Path, sources: &Sources) -> Vec<Problem> {
    let warn = |(id, link): (&str, &Link)| {
        let file = definition_file("levels", id);
        let text = sources.text(&file).and_then(Result::ok).unwrap_or_default();
        Problem::warning(&file, format!("{} or the mapping has changed since the import", link.map))
            .at(toml::locate(&text, link::KEY))
            .with_help("run `backtick import` on it again, or open the project in the studio")
    };
    Linked::in_project(sources).stale(root, sources).into_iter().map(warn).collect()
}

//! What a level remembers of the map that it came from, in its `import` table.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use backtick_sim::schema::{Detail, Field, Reader};
use backtick_sim::{Value, Vec2, record};
use xxhash_rust::xxh3::Xxh3;

use super::Mapping;
use super::reading::Reading;
use crate::project::sources::on_disk;
use crate::project::{Sources, definition_file, text, toml};

pub const KEY: &str = "import";

record! {
    /// A level's link to its map.
    pub struct Link {
        /// The map, from the project's folder.
        map: String = String::new(), [required];
        /// Which of the map's levels this is.
        level: String = String::new();
        /// The `--name` that it was imported with.
        name: String = String::new();
        /// What this import's presentation file, images and tilesets are named after.
        art: String = String::new();
        /// The map's tilesets, templates, level files and images.
        files: Vec<String> = Vec::new();
        /// A hash of all those and of the mapping.
        fingerprint: String = String::new();
        /// What the map has and the level lacks.
        warnings: Vec<String> = Vec::new();
        /// What the next import replaces.
        owned: Owned = Owned::default();
    }

    /// The parts of a level that came from its map.
    pub struct Owned {
        /// Where the level's top left corner is in the map.
        origin: Vec2 = Vec2::ZERO;
        /// The level's own keys.
        keys: Vec<String> = Vec::new();
        /// For each list, the ids of its members, each with the keys beyond its required ones, as words.
        members: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
    }
}

impl Link {
    pub fn to(map: &Path, root: &Path) -> Self {
        Self { map: relative(map, root), ..Self::default() }
    }

    pub fn of(level: &Value) -> Option<Self> {
        let link = Self::read(level.get(KEY)?, &mut Reader::default());
        link.filter(|link| !link.map.is_empty())
    }

    pub fn to_value(&self) -> Value {
        self.write(Detail::Everything)
    }

    /// Records the files that were read, of which the map is the first.
    pub fn depend_on(&mut self, files: &[PathBuf], root: &Path, mapping: &Mapping) {
        self.files = files.iter().skip(1).map(|file| relative(file, root)).collect();
        self.fingerprint = self.present_fingerprint(root, mapping);
    }

    fn paths<'a>(&'a self, root: &'a Path) -> impl Iterator<Item = PathBuf> {
        [&self.map].into_iter().chain(&self.files).map(|file| on_disk(root, file))
    }

    /// Text is hashed as text, since version control may change its line ends.
    fn present_fingerprint(&self, root: &Path, mapping: &Mapping) -> String {
        let mut hash = Xxh3::new();
        for path in self.paths(root) {
            let bytes = Reading::default().bytes(&path).unwrap_or_default();
            let bytes = text::decode(&bytes).map_or(bytes, String::into_bytes);
            hash.update(&(bytes.len() as u64).to_le_bytes());
            hash.update(&bytes);
        }
        mapping.entries().for_each(|(name, to)| hash.update(format!("{name}\0{to}\0").as_bytes()));
        format!("{:016x}", hash.digest())
    }
}

/// Whether the level in `file` is linked in both, and `theirs` has another import of it than `mine`.
pub fn is_newer(theirs: &Sources, mine: &Sources, file: &str) -> bool {
    // This is asked on each frame, and a large level takes too long to parse.
    let fingerprint = |sources: &Sources| {
        let text = sources.text(file)?.ok()?;
        text.lines().find(|line| line.starts_with("fingerprint = ")).map(str::to_owned)
    };
    fingerprint(theirs).zip(fingerprint(mine)).is_some_and(|(theirs, mine)| theirs != mine)
}

/// The warnings of a level's last import, each with its key path.
pub fn recorded_warnings(level: &Value) -> impl Iterator<Item = (String, &str)> {
    let warnings =
        level.get(KEY).and_then(|link| link.get("warnings")).map_or(&[][..], Value::items);
    let texts = warnings.iter().enumerate();
    texts.filter_map(|(at, warning)| Some((format!("{KEY}.warnings[{at}]"), warning.as_str()?)))
}

/// The levels of a project that are linked to maps, by id.
#[derive(Default)]
pub struct Linked(pub(super) Vec<(String, Link)>);

impl Linked {
    pub fn in_project(sources: &Sources) -> Self {
        let link = |id: &str| {
            let text = sources.text(&definition_file("levels", id))?.ok()?;
            let level = text.contains(KEY).then(|| toml::parse(&text).ok())??;
            Some((id.to_owned(), Link::of(&level)?))
        };
        Self(sources.ids("levels").filter_map(link).collect())
    }

    /// One level of each import.
    fn imports(&self) -> impl Iterator<Item = (&str, &Link)> {
        let by_art = self.0.iter().rev().map(|(id, link)| ((&link.map, &link.art), (&**id, link)));
        BTreeMap::from_iter(by_art).into_values()
    }

    /// Every file that the levels were made from.
    pub fn paths<'a>(&'a self, root: &'a Path) -> impl Iterator<Item = PathBuf> {
        self.imports().flat_map(|(_, link)| link.paths(root))
    }

    /// The imports whose files have changed. A project may well travel without its maps.
    pub(super) fn stale(&self, root: &Path, sources: &Sources) -> Vec<(&str, &Link)> {
        let Ok(mapping) = Mapping::of(sources) else { return Vec::new() };
        let present = self.imports().filter(|(_, link)| on_disk(root, &link.map).is_file());
        present
            .filter(|(_, link)| link.fingerprint != link.present_fingerprint(root, &mapping))
            .collect()
    }
}

/// The way from `root` to `path`, with `/`, so that the two can be moved together.
pub fn relative(path: &Path, root: &Path) -> String {
    let (path, root) = (resolved(path), resolved(root));
    let shared = path.components().zip(root.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return text::composed(path.to_string_lossy().into_owned());
    }
    let up = root.components().skip(shared).map(|_| Component::ParentDir);
    let steps = up.chain(path.components().skip(shared));
    text::composed(Vec::from_iter(steps.map(|step| step.as_os_str().to_string_lossy())).join("/"))
}

/// The real path, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(real).unwrap_or_else(|| path.clone())
}

//! A small project to add files to, in memory or on disk.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use backtick_sim::definitions::{Level, Material};
use backtick_sim::{Definitions, Name, Rect, Vec2};
use backtick_studio::project::import::{self, Import, ImportError};
use backtick_studio::project::{self, Problem, Sources};
use tempfile::TempDir;

pub const ROOM: &str = "start = [24, 36]
layers = [{ rows = [
  '..........',
  '.....#....',
  '.....#....',
  '##########',
] }]
";

const BASE: [(&str, &str); 7] = [
    ("game.toml", "hero = \"ann\"\nfirst_level = \"room\"\n"),
    ("heroes/ann.toml", "size = [12, 24]\n"),
    ("enemies/crab.toml", "size = [14, 14]\n"),
    ("pickups/coin.toml", "score = 10\n"),
    ("platforms/lift.toml", ""),
    ("weapons/laser.toml", "cadence = 0.25\n"),
    ("levels/room.toml", ROOM),
];

pub fn sources(files: &[(&str, &str)]) -> Sources {
    Sources::from_files(BASE.iter().chain(files).copied())
}

pub fn problems(files: &[(&str, &str)]) -> Vec<Problem> {
    project::compile(&sources(files)).problems
}

/// The one problem that some files have, as `severity file:line message`.
#[track_caller]
pub fn only_problem(files: &[(&str, &str)]) -> String {
    match &problems(files)[..] {
        [it] => format!("{} {}:{} {}", it.severity_name(), it.file, it.line, it.message),
        other => panic!("expected one problem, and found {other:#?}"),
    }
}

pub fn point(x: i32, y: i32) -> Vec2 {
    Vec2::from_ints(x, y)
}

pub fn area(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect::new(point(x, y), point(width, height))
}

/// A PNG of one colour.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
    writer.write_image_data(&vec![200; (width * height) as usize]).unwrap();
    writer.finish().unwrap();
    bytes
}

/// A folder that holds the project in `game/`, and maps beside it.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        BASE.iter().for_each(|(file, text)| desk.write(&format!("game/{file}"), text));
        desk
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn root(&self) -> PathBuf {
        self.path("game")
    }

    /// Saves as editors do, by a rename.
    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path("saving"), bytes).unwrap();
        fs::rename(self.path("saving"), self.path(file)).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    #[track_caller]
    pub fn replace(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "no {old:?} in:\n{}", self.read(file));
        self.write(file, self.read(file).replacen(old, new, 1));
    }

    pub fn sources(&self) -> Sources {
        Sources::read(&self.root()).unwrap()
    }

    pub fn try_import(&self, map: &str, name: Option<&str>) -> Result<Import, ImportError> {
        let import = import::import(&self.path(map), &self.root(), &self.sources(), name)?;
        import.write(&self.root()).map(|()| import)
    }

    /// Saves a map and imports it.
    #[track_caller]
    pub fn import(&self, map: &str, text: &str) -> Import {
        self.write(map, text);
        self.try_import(map, None).unwrap()
    }

    /// Why a map is refused. The project must be left as it was.
    #[track_caller]
    pub fn refusal(&self, map: &str, text: &str) -> String {
        let before = self.sources();
        self.write(map, text);
        let error = self.try_import(map, None).unwrap_err().to_string();
        assert_eq!(self.sources(), before);
        error
    }

    #[track_caller]
    pub fn definitions(&self) -> Arc<Definitions> {
        project::compile(&self.sources()).valid().unwrap_or_else(|errors| panic!("{errors}"))
    }

    #[track_caller]
    pub fn level(&self, id: &str) -> Level {
        self.definitions().levels.find(id).expect(id).clone()
    }

    /// What a level's layers add up to, in the built-in characters.
    #[track_caller]
    pub fn materials(&self, id: &str) -> Vec<String> {
        let definitions = self.definitions();
        let terrain = definitions.terrain(Name::of(id)).expect(id);
        let glyph = |x, y| {
            let found =
                Material::BUILT_IN.into_iter().find(|(_, it)| *it == terrain.material(x, y));
            found.map_or('.', |(glyph, _)| glyph)
        };
        (0..terrain.height()).map(|y| (0..terrain.width()).map(|x| glyph(x, y)).collect()).collect()
    }
}

#[track_caller]
pub fn assert_warns(import: &Import, text: &str) {
    assert!(
        import.warnings.iter().any(|it| it.contains(text)),
        "no {text:?} in {:#?}",
        import.warnings
    );
}

//! What a name in a map means: by the saved mapping, the project's definitions, or convention.

use std::collections::{BTreeMap, BTreeSet};

use backtick_sim::definitions::{Enemy, Hero, Material};
use backtick_sim::schema::{Field, Reader, nearest};
use backtick_sim::{Value, Vec2};

use crate::project::import::map::Point;
use crate::project::import::mapping::{self, Mapping};
use crate::project::import::reading::Reading;
use crate::project::{GAME_FILE, KINDS, Role, Sources, definition_file, toml};

/// The kinds of definition that can be placed: folder, list in a level, and key in a marker.
pub const PLACED: [(&str, &str, &str); 5] = [
    ("enemies", "spawns", "enemy"),
    ("pickups", "pickups", "pickup"),
    ("hazards", "hazards", "hazard"),
    ("platforms", "platforms", "platform"),
    ("squads", "squads", "squad"),
];

/// The classes of markers that need no definition, and their lists.
const MARKERS: [(&str, &str); 8] = [
    ("path", "paths"),
    ("respawn", "respawns"),
    ("respawn_point", "respawns"),
    ("checkpoint", "respawns"),
    ("trigger", "triggers"),
    ("spawner", "spawners"),
    ("camera_zone", "camera_zones"),
    ("music_zone", "music_zones"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Material(Material),
    Cost,
    /// With the hero, if the name was one's id.
    Start(Option<String>),
    /// A trigger that finishes the level.
    Exit,
    Marker {
        list: &'static str,
    },
    Definition {
        list: &'static str,
        key: &'static str,
        id: String,
    },
    Ignore,
}

pub struct Known<'a> {
    sources: &'a Sources,
    mapping: &'a Mapping,
    /// The names that meant nothing, for the author to fill in.
    pub unknown: BTreeSet<String>,
    meanings: BTreeMap<String, Option<Meaning>>,
    sizes: BTreeMap<String, Vec2>,
}

/// `PlayerStart`, `player-start` and `player_start` are one name.
pub fn squashed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What to put after a name in a warning: the known one that it is near, or nothing.
pub fn suggestion<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(written, known).map(|name| format!(" (did you mean \"{name}\"?)")).unwrap_or_default()
}

/// A [`suggestion`] for the class of a tile.
pub fn material_suggestion(written: &str) -> String {
    suggestion(written, Material::BUILT_IN.map(|(_, it)| it.name()).into_iter().chain(["cost"]))
}

impl<'a> Known<'a> {
    pub fn new(sources: &'a Sources, mapping: &'a Mapping) -> Self {
        let (unknown, meanings, sizes) = Default::default();
        Self { sources, mapping, unknown, meanings, sizes }
    }

    /// The meaning of an object's class.
    pub fn object(&mut self, name: &str, reading: &mut Reading) -> Option<Meaning> {
        if let Some(known) = self.meanings.get(name) {
            return known.clone();
        }
        let meaning = self.mapped(name, reading).or_else(|| self.word(name));
        self.meanings.insert(name.to_owned(), meaning.clone());
        meaning
    }

    /// The meaning of the class of a tile or layer. Only the mapping makes markers of tiles.
    pub fn tile(&self, name: &str, reading: &mut Reading) -> Option<Meaning> {
        self.mapped(name, reading).or_else(|| material(name))
    }

    fn mapped(&self, name: &str, reading: &mut Reading) -> Option<Meaning> {
        let to = self.mapping.get(name)?;
        let meaning = if to == "ignore" { Some(Meaning::Ignore) } else { material(to) };
        let meaning = meaning.or_else(|| self.word(to));
        if meaning.is_none() {
            reading.warn(format!(
                "{} maps \"{name}\" to \"{to}\", which is no material, marker or definition{}",
                mapping::FILE,
                self.suggestion_among(to, |_| true)
            ));
        }
        meaning
    }

    /// A [`suggestion`] for the class of an object.
    pub fn class_suggestion(&self, written: &str) -> String {
        self.suggestion_among(written, |meaning| meaning != "ignore")
    }

    fn suggestion_among(&self, written: &str, fits: fn(&str) -> bool) -> String {
        let meanings = mapping::meanings(self.sources);
        let meanings = meanings.iter().map(String::as_str).filter(|meaning| fits(meaning));
        suggestion(written, meanings.chain(self.sources.ids("heroes")))
    }

    /// A [`suggestion`] for a reference of which [`Self::has`] says no.
    pub fn id_suggestion(&self, kind: &str, written: &str) -> String {
        let is_script = |path: &&str| Role::of(path) == Some(Role::Script);
        match kind {
            "scripts" => suggestion(written, self.sources.paths().filter(is_script)),
            _ => suggestion(written, self.sources.ids(kind)),
        }
    }

    fn word(&self, name: &str) -> Option<Meaning> {
        let loose = squashed(name);
        let definition = |matches: &dyn Fn(&str) -> bool| {
            let find = |kind| self.sources.ids(kind).find(|id| matches(id)).map(str::to_owned);
            let placed = PLACED.into_iter().find_map(|(kind, list, key)| {
                Some(Meaning::Definition { list, key, id: find(kind)? })
            });
            placed.or_else(|| Some(Meaning::Start(Some(find("heroes")?))))
        };
        let marker = MARKERS.into_iter().find(|(class, _)| squashed(class) == loose);
        match loose.as_str() {
            "playerstart" => Some(Meaning::Start(None)),
            "" => definition(&|id| id == name),
            _ => definition(&|id| id == name)
                .or_else(|| definition(&|id| squashed(id) == loose))
                .or(marker.map(|(_, list)| Meaning::Marker { list }))
                .or((loose == "exit").then_some(Meaning::Exit))
                .or_else(|| material(name)),
        }
    }

    /// Whether a reference leads to a definition. `None` for kinds that are not files.
    pub fn has(&self, kind: &str, id: &str) -> Option<bool> {
        match kind {
            "scripts" => Some(Role::of(id) == Some(Role::Script) && self.sources.get(id).is_some()),
            _ if KINDS.contains(&kind) => {
                Some(self.sources.get(&definition_file(kind, id)).is_some())
            }
            _ => None,
        }
    }

    /// The collider of a hero, or with none given of the game's.
    pub fn hero_size(&mut self, id: Option<&str>) -> Point {
        let game = self.file(GAME_FILE);
        let id = id.or(game.get("hero").and_then(Value::as_str)).unwrap_or_default();
        self.size(definition_file("heroes", id), Hero::default().size)
    }

    pub fn enemy_size(&mut self, id: &str) -> Point {
        self.size(definition_file("enemies", id), Enemy::default().size)
    }

    fn size(&mut self, file: String, default: Vec2) -> Point {
        let read = || Vec2::read(self.file(&file).get("size")?, &mut Reader::default());
        let size = self.sizes.get(&file).copied().or_else(read).unwrap_or(default);
        self.sizes.insert(file, size);
        [size.x.to_f64(), size.y.to_f64()]
    }

    fn file(&self, file: &str) -> Value {
        let text = self.sources.text(file).and_then(Result::ok);
        text.and_then(|text| toml::parse(&text).ok()).unwrap_or_default()
    }
}

fn material(name: &str) -> Option<Meaning> {
    match squashed(name).as_str() {
        "cost" => Some(Meaning::Cost),
        "slope" | "slopeupright" | "slopedownleft" => Some(Meaning::Material(Material::SlopeUp)),
        "slopeupleft" | "slopedownright" => Some(Meaning::Material(Material::SlopeDown)),
        word => {
            let mut materials = Material::ALL.iter().copied();
            materials.find(|material| squashed(material.name()) == word).map(Meaning::Material)
        }
    }
}

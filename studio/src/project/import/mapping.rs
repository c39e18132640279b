//! The saved mapping: what the names in maps stand for, where they are not Backtick's own.

use std::collections::{BTreeMap, BTreeSet};

use backtick_sim::Value;
use backtick_sim::definitions::Material;

use super::convert::PLACED;
use crate::project::{Sources, toml};

pub const FILE: &str = "imports/mapping.toml";
pub const FORM: &str = "expected \"NAME\" = \"MEANING\", both in quotes";

const INTRODUCTION: &str = "\
# What the names in imported maps stand for. On the left is the name or class of a layer, a tile,
# an IntGrid value or an object. On the right is one of:
#   a material    solid one_way ladder water hazard slope_up slope_down cost
#   a marker      player_start path respawn trigger exit spawner camera_zone music_zone
#   the id of an enemy, a pickup, a hazard, a platform or a squad
#   ignore        it has no meaning in the game
# Imports list below the names that they did not know. Remove the # and fill one in.
";

#[derive(Default)]
pub struct Mapping(Vec<(String, String)>);

impl Mapping {
    pub fn of(sources: &Sources) -> Result<Self, String> {
        let Some(text) = sources.text(FILE) else { return Ok(Self::default()) };
        let text = text.map_err(|error| format!("line {}: {error}", error.line))?;
        let table = toml::parse(&text).map_err(|error| error.to_string())?;
        let entry = |(name, to): &(String, Value)| match to {
            Value::Text(to) => Ok((name.clone(), to.clone())),
            _ => {
                let (line, _) = toml::locate(&text, name);
                Err(format!("line {line}: {FORM}"))
            }
        };
        table.entries().iter().map(entry).collect::<Result<_, _>>().map(Self)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(name, to)| (name.as_str(), to.as_str()))
            .filter(|(_, to)| !to.is_empty())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let exact = self.entries().find(|(other, _)| *other == name);
        let loose =
            || self.entries().find(|(other, _)| other.to_lowercase() == name.to_lowercase());
        exact.or_else(loose).map(|(_, to)| to)
    }

    /// The file with a line to fill in for each of `unknown` that it does not mention yet.
    pub fn with_blanks(sources: &Sources, unknown: &BTreeSet<String>) -> Option<String> {
        let old = sources.text(FILE).transpose().ok()?.unwrap_or_else(|| INTRODUCTION.to_owned());
        // Debug form: one line, whatever the name holds.
        let quoted = unknown.iter().map(|name| format!("{name:?}"));
        let blanks =
            quoted.filter(|name| !old.contains(name)).map(|name| format!("# {name} = \"\"\n"));
        let blanks: String = blanks.collect();
        (!blanks.is_empty()).then(|| format!("{}\n{blanks}", old.trim_end()))
    }
}

/// Each name that the file lists, in order, with its meaning or an empty one.
pub fn names(sources: &Sources) -> Result<Vec<(String, String)>, String> {
    let text = sources.text(FILE).and_then(Result::ok).unwrap_or_default();
    let blanks = text.lines().filter_map(|line| toml::parse(line.strip_prefix("# ")?).ok());
    let blanks = blanks.filter_map(|line| Some((line.entries().first()?.0.clone(), String::new())));
    Ok(BTreeMap::from_iter(blanks.chain(Mapping::of(sources)?.0)).into_iter().collect())
}

/// What a name can be mapped to.
pub fn meanings(sources: &Sources) -> Vec<String> {
    let materials = Material::BUILT_IN.map(|(_, material)| material.name());
    let markers =
        "cost player_start path respawn trigger exit spawner camera_zone music_zone ignore";
    let placed = PLACED.iter().flat_map(|(kind, ..)| sources.ids(kind));
    materials.into_iter().chain(markers.split(' ')).chain(placed).map(str::to_owned).collect()
}

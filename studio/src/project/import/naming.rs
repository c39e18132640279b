//! Decides which level file each level of a map goes to. No level that was made by hand is replaced.

use std::path::Path;

use backtick_sim::Value;

use super::link::{Link, Linked};
use super::map::Map;
use super::reading::Reading;
use crate::project::sources::on_disk;
use crate::project::{Role, Sources, definition_file, text, toml};

const MAX_NAME_CHARS: usize = 60;

#[derive(Clone, Copy)]
pub enum Wish<'a> {
    /// An import that the author asked for, maybe under a name.
    Named(Option<&'a str>),
    /// Bringing up to date the import whose art has this name.
    Refresh(&'a str),
}

pub struct Target {
    pub id: String,
    /// The level as it is in the project now.
    pub existing: Option<Value>,
}

/// A target for each of the map's levels. Fills in `link`'s names.
pub fn targets(
    map: &Map,
    link: &mut Link,
    wish: Wish<'_>,
    root: &Path,
    sources: &Sources,
    reading: &mut Reading,
) -> Result<Vec<Target>, String> {
    if let Wish::Named(Some(name)) = wish {
        if name != file_safe(name) {
            let safe = file_safe(name);
            return Err(format!("\"{name}\" can't be a level's file name\nhelp: try \"{safe}\""));
        }
        link.name = name.to_owned();
    }
    let Linked(linked) = Linked::in_project(sources);
    refuse_if_unreadable(link, sources)?;
    let stem = file_safe(&Path::new(&link.map).file_stem().unwrap_or_default().to_string_lossy());
    let file_name = |link: &Link| Path::new(&link.map).file_name().map(ToOwned::to_owned);
    let was_moved =
        |old: &Link| !on_disk(root, &old.map).exists() && file_name(old) == file_name(link);
    let earlier = linked.iter().filter(|(id, old)| match wish {
        Wish::Refresh(art) => old.map == link.map && old.art == art,
        Wish::Named(Some(name)) => old.name == name || id == name && map.levels.len() == 1,
        Wish::Named(None) => old.map == link.map || was_moved(old),
    });
    let earlier = earlier.min_by_key(|(_, old)| (old.map != link.map, !old.name.is_empty()));
    let earlier = earlier.map(|(_, old)| old);
    let base = if link.name.is_empty() { &stem } else { &link.name };
    link.art = match earlier {
        Some(old) => file_safe(&old.art),
        None => unused(base, |art| {
            linked.iter().any(|(_, other)| same_name(&other.art, art))
                || sources.paths().any(|path| same_name(path, &presentation_file(art)))
        }),
    };
    if let Some(old) = earlier.filter(|old| link.name.is_empty() && !old.name.is_empty()) {
        link.name = file_safe(&old.name);
    }

    let own =
        |old: &Link| earlier.is_some_and(|first| first.art == old.art && first.map == old.map);
    let mut own: Vec<_> = linked.iter().filter(|(_, old)| own(old)).collect();
    // The original comes before a copy that was made in the studio, whose id is longer.
    own.sort_by_key(|(id, _)| (*id != link.name, id.len()));
    let one_to_one = map.levels.len() == 1 && own.len() == 1;
    let mut taken: Vec<String> = sources.ids("levels").map(str::to_owned).collect();
    let mut targets = Vec::new();
    for level in &map.levels {
        if let Some((id, _)) = own.iter().find(|(_, old)| one_to_one || old.level == level.key) {
            let text = sources.text(&definition_file("levels", id)).and_then(Result::ok);
            let existing = text.and_then(|text| toml::parse(&text).ok());
            targets.push(Target { id: id.clone(), existing });
            continue;
        }
        let wanted = match (level.name.as_deref(), link.name.as_str()) {
            (None, "") => stem.clone(),
            (Some(own_name), "") => file_safe(own_name),
            (Some(own_name), name) if map.levels.len() > 1 => {
                file_safe(&format!("{name}_{own_name}"))
            }
            (_, name) => name.to_owned(),
        };
        let id = unused(&wanted, |id| taken.iter().any(|other| same_name(other, id)));
        if id != wanted && wanted == link.name {
            return Err(format!(
                "the project already has a level \"{wanted}\", which is not linked to a map or has \
                 an error\nhelp: choose another name, or delete {}",
                definition_file("levels", &wanted),
            ));
        } else if id != wanted {
            reading.warn(format!("there is a level \"{wanted}\" already, so this one is \"{id}\""));
        }
        taken.push(id.clone());
        targets.push(Target { id, existing: None });
    }
    let is_gone = |old: &Link| !one_to_one && map.levels.iter().all(|level| level.key != old.level);
    for (id, _) in own.iter().filter(|(_, old)| is_gone(old)) {
        reading.warn(format!("level \"{id}\" is no longer in the map, and is left as it was"));
    }
    Ok(targets)
}

/// A level whose link can't be read would be imported anew, without what was added to it.
fn refuse_if_unreadable(link: &Link, sources: &Sources) -> Result<(), String> {
    for file in sources.ids("levels").map(|id| definition_file("levels", id)) {
        let bytes = sources.get(&file).unwrap_or_default();
        let text = text::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into());
        if text.contains(&format!("\"{}\"", link.map))
            && let Err(error) = toml::parse(&text)
        {
            return Err(format!("it is linked to {file}, which must be mended first: {error}"));
        }
    }
    Ok(())
}

pub fn presentation_file(art: &str) -> String {
    format!("presentation/imported-{art}.toml")
}

fn same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

/// The first of `wanted`, `wanted_2`, `wanted_3`, … that is not taken.
pub fn unused(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: u64| format!("{wanted}_{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// The name as one that every system takes for a file, and that stays inside its folder.
pub fn file_safe(name: &str) -> String {
    let allowed = |c: char| !c.is_control() && !r#"/\:*?"<>|#~"#.contains(c);
    let safe: String =
        name.chars().take(MAX_NAME_CHARS).map(|c| if allowed(c) { c } else { '_' }).collect();
    let safe = safe.trim_matches(['.', ' ']);
    if safe.is_empty() || is_device(safe) {
        return format!("{}_level", safe.replace('.', "_"));
    }
    let is_read = Role::of(&definition_file("levels", safe)).is_some();
    if is_read { safe.to_owned() } else { safe.replace(['.', '_'], "-") }
}

/// Windows takes these names for devices, whatever follows their first dot.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let port = stem.strip_suffix(|last: char| last.is_ascii_digit());
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

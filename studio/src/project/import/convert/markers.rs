//! Turns a map's objects into markers.

use std::collections::{BTreeMap, HashSet};

use backtick_sim::Value;
use backtick_sim::definitions::Level;
use backtick_sim::schema::Key;

use super::cells::Materials;
use super::known::{Known, Meaning, squashed};
use super::settings::{Ids, Settings};
use super::{keys_of, member_keys, numbers, text};
use crate::project::import::map::{Object, Point, Property};
use crate::project::import::mapping;
use crate::project::import::merge::{Converted, Kept, id_of, set};
use crate::project::import::naming::unused;
use crate::project::import::reading::Reading;

const MAX_PLACE_PX: f64 = 270_000.0;
const MAX_POINTS: usize = 4096;

/// By its class; with none, by its name or its layer. An open line that is nothing else is a path.
pub fn meaning_of(
    object: &Object,
    known: &mut Known<'_>,
    reading: &mut Reading,
) -> Option<Meaning> {
    let stand_ins = [&object.name].into_iter().chain(&object.layer_classes);
    let names = [&object.class].into_iter().chain(stand_ins.filter(|_| object.class.is_empty()));
    let meaning =
        names.filter(|name| !name.is_empty()).find_map(|name| known.object(name, reading));
    let is_line = object.points.len() > 1 && (!object.closed || object.class.is_empty());
    meaning.or(is_line.then_some(Meaning::Marker { list: "paths" }))
}

pub fn convert(
    objects: &[&Object],
    kept: &Kept,
    materials: &Materials,
    known: &mut Known<'_>,
    new: &mut Converted,
    reading: &mut Reading,
) -> Result<(), String> {
    let mut placer = Placer { kept, materials, new, taken: BTreeMap::new(), keys: BTreeMap::new() };
    let mut markers = Vec::new();
    for object in objects {
        let mut meaning = meaning_of(object, known, reading);
        let mut reach =
            object.position.iter().chain(&object.size).chain(object.points.iter().flatten());
        let too_much =
            reach.any(|px| px.abs() > MAX_PLACE_PX / 2.0 + materials.grid.size_px()[0] / 2.0);
        if too_much || object.points.len() > MAX_POINTS {
            reading
                .warn(format!("{} is too large or too far out, and is only a note", title(object)));
            meaning = Some(Meaning::Ignore);
        }
        let list = match &meaning {
            Some(Meaning::Material(_) | Meaning::Cost) => continue,
            Some(Meaning::Marker { list } | Meaning::Definition { list, .. }) => list,
            Some(Meaning::Exit) => "triggers",
            Some(Meaning::Start(_) | Meaning::Ignore) | None => "notes",
        };
        markers.push((*object, placer.claim(list, &wanted_id(object)), list, meaning));
    }
    let ids: Ids<'_> = markers
        .iter()
        .map(|(object, id, list, _)| (object.key.as_str(), (*list, id.clone())))
        .collect();
    let mut unknown = BTreeMap::<(&str, bool), usize>::new();
    for (object, id, list, meaning) in &markers {
        let size = match meaning {
            Some(Meaning::Start(hero)) => Some(known.hero_size(hero.as_deref())),
            Some(Meaning::Definition { list: "spawns", id, .. }) => Some(known.enemy_size(id)),
            _ => None,
        };
        let settings = Settings { known, ids: &ids, owner: &title(object) };
        let at = placer.centre(object, size);
        let placed = match meaning {
            Some(Meaning::Start(hero)) => {
                placer.start(object, at, hero.as_deref(), &settings, reading)
            }
            Some(meaning) if *list != "notes" => {
                placer.marker(object, (list, id), meaning, at, &settings, reading)
            }
            Some(_) => false,
            None => {
                *unknown.entry((class_of(object), object.drawing.is_some())).or_default() += 1;
                false
            }
        };
        if !placed {
            let id = if *list == "notes" { id.clone() } else { placer.claim("notes", id) };
            placer.add("notes", note(object, &id, &settings));
        }
    }
    for ((class, is_drawn), count) in unknown {
        known.unknown.insert(class.to_owned());
        reading.warn(unknown_class(class, &known.class_suggestion(class), count, is_drawn));
    }
    if new.keys.get("start").is_none() {
        let start = materials.free_place(known.hero_size(None));
        new.defaults.push(("start", numbers(start)));
        reading.warn(
            "the map has no object classed player_start, so the level has a start of its own",
        );
    }
    check_counts(new)
}

fn unknown_class(class: &str, suggestion: &str, count: usize, is_drawn: bool) -> String {
    let fate = match (is_drawn, count) {
        (true, 1) => "object is only scenery",
        (true, _) => "objects are only scenery",
        (false, 1) => "object is kept only as a note",
        (false, _) => "objects are kept only as notes",
    };
    let if_right = if is_drawn { " (to \"ignore\", if scenery is what was meant)" } else { "" };
    format!(
        "nothing is called \"{class}\"{suggestion}, so {count} {fate}: add a definition of that id, or map the name in {}{if_right}",
        mapping::FILE
    )
}

fn check_counts(new: &Converted) -> Result<(), String> {
    for key in keys_of::<Level>() {
        let count = new.lists.get(key.name).map_or(0, Vec::len);
        if let Some(most) = key.rules.most.filter(|most| count > *most) {
            return Err(format!("it has {count} {}, and the limit is {most}", key.name));
        }
    }
    Ok(())
}

/// The name that the mapping would have to give a meaning.
fn class_of(object: &Object) -> &str {
    let names = [&object.class, &object.name].into_iter().chain(&object.layer_classes);
    names.map(String::as_str).find(|name| !name.is_empty()).unwrap_or("object")
}

fn title(object: &Object) -> String {
    format!("object \"{}\"", if object.name.is_empty() { class_of(object) } else { &object.name })
}

/// Its name, or else one that stays the same while other objects come and go.
fn wanted_id(object: &Object) -> String {
    let key = object.key.split('-').next().unwrap_or_default();
    let class = match object.class.as_str() {
        "" if object.points.is_empty() => "object",
        "" => "path",
        class => class,
    };
    match (object.name.as_str(), key) {
        ("", "") => class.to_lowercase(),
        ("", key) => format!("{}_{key}", class.to_lowercase()),
        (name, _) => name.to_owned(),
    }
}

fn note(object: &Object, id: &str, settings: &Settings<'_>) -> Value {
    let ([x, y], [width, height]) = (object.position, object.size.map(f64::abs));
    let points = Value::List(object.points.iter().copied().map(numbers).collect());
    let properties = settings.plain(&Property::Table(object.properties.clone()), 0);
    let keys = [
        ("id", Some(text(id))),
        ("class", Some(text(class_of(object)))),
        ("area", Some(numbers([x, y, width, height]))),
        ("points", (!object.points.is_empty()).then_some(points)),
        ("properties", (!object.properties.is_empty()).then_some(properties)),
    ];
    Value::table(keys.into_iter().filter_map(|(key, value)| Some((key, value?))))
}

struct Placer<'a> {
    kept: &'a Kept,
    materials: &'a Materials,
    new: &'a mut Converted,
    /// For each list, the ids in use, and how often each was wanted.
    taken: BTreeMap<&'static str, (HashSet<String>, BTreeMap<String, usize>)>,
    keys: BTreeMap<&'static str, Vec<Key>>,
}

impl Placer<'_> {
    fn claim(&mut self, list: &'static str, wanted: &str) -> String {
        let added = || self.kept.added(list).map(|member| id_of(member).to_owned()).collect();
        let (ids, counts) = self.taken.entry(list).or_insert_with(|| (added(), BTreeMap::new()));
        let count = counts.entry(wanted.to_owned()).or_default();
        *count += 1;
        let numbered = if *count == 1 { wanted.to_owned() } else { format!("{wanted}_{count}") };
        let id = unused(&numbered, |id| ids.contains(id));
        ids.insert(id.clone());
        id
    }

    fn add(&mut self, list: &'static str, marker: Value) {
        self.new.lists.entry(list).or_default().push(marker);
    }

    /// The middle of an object. An actor of `size` is raised until its feet are in the object and
    /// out of the ground.
    fn centre(&self, object: &Object, size: Option<Point>) -> Point {
        let middle = [0, 1].map(|axis| object.position[axis] + object.size[axis] / 2.0);
        let [x, y] = object.points.first().copied().unwrap_or(middle);
        let Some(size) = size else { return [x, y] };
        let is_box = object.points.is_empty() && object.size[1] > 0.0;
        let overhang = if is_box { (size[1] - object.size[1]).max(0.0) / 2.0 } else { 0.0 };
        self.materials.lifted([x, y - overhang], size)
    }

    fn start(
        &mut self,
        object: &Object,
        at: Point,
        hero: Option<&str>,
        settings: &Settings<'_>,
        reading: &mut Reading,
    ) -> bool {
        if self.new.keys.get("start").is_some() {
            reading.warn("the map has several starts: the first is used, and the rest are notes");
            return false;
        }
        set(&mut self.new.keys, "start", numbers(at));
        let mut keys = keys_of::<Level>();
        keys.retain(|key| key.name == "hero");
        let own = settings.read(&object.properties, &keys, &[], reading);
        for (key, value) in hero.map(|hero| ("hero", text(hero))).into_iter().chain(own) {
            set(&mut self.new.keys, key, value);
        }
        true
    }

    /// Returns false if the object lacks what its kind of marker needs.
    fn marker(
        &mut self,
        object: &Object,
        (list, id): (&'static str, &str),
        meaning: &Meaning,
        at: Point,
        settings: &Settings<'_>,
        reading: &mut Reading,
    ) -> bool {
        let mut keys = self.keys.entry(list).or_insert_with(|| member_keys(list)).clone();
        let has = |name: &str| keys.iter().any(|key| key.name == name);
        let mut marker = Value::table([("id", text(id))]);
        let mut used = vec!["id".to_owned(), "name".to_owned()];
        if let Meaning::Definition { key, id, .. } = meaning {
            set(&mut marker, key, text(id));
        }
        let is_box = object.points.is_empty() && object.size.iter().all(|px| *px >= 1.0);
        if has("at") {
            set(&mut marker, "at", numbers(at));
        }
        if has("area") {
            let size = if object.size.contains(&0.0) {
                [self.materials.tile_px(); 2]
            } else {
                object.size
            };
            let [x, y] =
                [0, 1].map(|axis| object.position[axis] + (object.size[axis] - size[axis]) / 2.0);
            set(&mut marker, "area", numbers([x, y, size[0].abs(), size[1].abs()]));
        }
        if has("size") && is_box {
            set(&mut marker, "size", numbers(object.size.map(|px| px.min(4096.0))));
        }
        if has("facing")
            && let Some(tile) = &object.tile
        {
            // Sprites are drawn facing right.
            set(&mut marker, "facing", text(if tile.flips.x { "left" } else { "right" }));
        }
        let (route, source) = route_of(object, at);
        if has("points") {
            marker = path(id, &route, object.closed);
        } else if has("path") && route.len() > 1 {
            let path_id = self.claim("paths", id);
            self.add("paths", path(&path_id, &route, object.closed));
            set(&mut marker, "path", Value::Text(path_id));
        }
        used.extend(source.filter(|_| has("points") || has("path")).map(str::to_owned));
        if has("path")
            && let Some((name, path)) = referred_path(&object.properties, settings)
        {
            set(&mut marker, "path", text(path));
            used.push(name.to_owned());
        }
        keys.retain(|key| !key.rules.required);
        for (key, value) in settings.read(&object.properties, &keys, &used, reading) {
            set(&mut marker, key, value);
        }
        let makes = ["enemy", "projectile"].iter().filter(|key| marker.get(key).is_some()).count();
        if list == "spawners" && makes != 1 {
            reading
                .warn(format!("{} needs a property \"enemy\" or \"projectile\"", settings.owner));
            return false;
        }
        self.add(list, marker);
        if *meaning == Meaning::Exit {
            let finish = Value::List(vec![Value::table([("action", text("finish"))])]);
            let rule = self.claim("rules", id);
            let keys =
                [("id", text(&rule)), ("when", text("enter")), ("of", text(id)), ("do", finish)];
            self.add("rules", Value::table(keys));
        }
        true
    }
}

fn path(id: &str, points: &[Point], closed: bool) -> Value {
    let points = Value::List(points.iter().take(MAX_POINTS).copied().map(numbers).collect());
    let end = closed.then(|| ("end", text("loop")));
    Value::table([("id", text(id)), ("points", points)].into_iter().chain(end))
}

/// An object's own line, or the way from `at` through a property of points, with that one's name.
fn route_of(object: &Object, at: Point) -> (Vec<Point>, Option<&str>) {
    if !object.points.is_empty() {
        return (object.points.clone(), None);
    }
    let point = |property: &Property| match property {
        Property::Point(point) => Some(*point),
        _ => None,
    };
    let found = object.properties.iter().find_map(|(name, property)| {
        let points = match property {
            Property::List(items) => items.iter().map(point).collect::<Option<Vec<_>>>()?,
            single => vec![point(single).filter(|_| squashed(name) != "scatter")?],
        };
        Some((points, name.as_str()))
    });
    let (points, name) = found.unzip();
    ([at].into_iter().chain(points.unwrap_or_default()).collect(), name)
}

/// The first property that refers to a path, whatever it is called, and that path's id.
fn referred_path<'a>(
    properties: &'a [(String, Property)],
    settings: &'a Settings<'_>,
) -> Option<(&'a str, &'a str)> {
    properties.iter().find_map(|(name, property)| {
        let path = match property {
            Property::Reference(key) => {
                &settings.ids.get(key.as_str()).filter(|(list, _)| *list == "paths")?.1
            }
            Property::Table(members) => referred_path(members, settings)?.1,
            _ => return None,
        };
        Some((name.as_str(), path))
    })
}

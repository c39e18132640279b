//! Puts a new import in the place of the last one, and keeps all that was added in the studio.

use std::collections::BTreeMap;

use backtick_sim::definitions::{Layer, Level, Rows};
use backtick_sim::schema::{Detail, Field, Reader};
use backtick_sim::{Fx, Value, Vec2};

use super::convert::{keys_of, member_keys};
use super::link::{self, Link, Owned};
use super::map::Point;
use super::reading::Reading;

/// A level as it is in the project, and which parts of it the last import made.
#[derive(Default)]
pub struct Kept {
    level: Value,
    owned: Owned,
}

impl Kept {
    pub fn of(existing: Option<&Value>) -> Self {
        let owned = existing.and_then(Link::of).map(|link| link.owned).unwrap_or_default();
        Self { level: existing.cloned().unwrap_or_default(), owned }
    }

    /// Whether the author set one of the level's own keys.
    fn has_key(&self, key: &str) -> bool {
        self.level.get(key).is_some() && !self.owned.keys.iter().any(|owned| owned == key)
    }

    /// The members of a list that the author added.
    pub fn added<'a>(&'a self, list: &'a str) -> impl Iterator<Item = &'a Value> {
        let members = self.level.get(list).map_or(&[][..], Value::items);
        members.iter().filter(move |member| self.owned_keys(list, member).is_none())
    }

    fn owned_keys(&self, list: &str, member: &Value) -> Option<&String> {
        self.owned.members.get(list)?.get(id_of(member))
    }

    /// The level with `new` in it. `next` is what a level leads to when it is first imported.
    pub fn merged(
        &self,
        new: Converted,
        origin: Point,
        next: Option<&str>,
        reading: &mut Reading,
    ) -> (Value, Owned) {
        let origin = Vec2::new(Fx::from_f64(origin[0]), Fx::from_f64(origin[1]));
        let mut owned = Owned { origin, ..Owned::default() };
        let shift = self.owned.origin - origin;
        let mut entries = self.level.entries().to_vec();
        entries.retain(|(key, _)| self.has_key(key) || new.keys.get(key).is_some());
        let mut level = Value::Table(entries);
        if let Some(start) = level.get("start").filter(|_| self.has_key("start")) {
            let start = shifted("start", start, shift);
            set(&mut level, "start", start);
        }
        let defaults = next.map(|next| ("next", Value::Text(next.to_owned())));
        let defaults =
            defaults.filter(|_| self.level == Value::Null).into_iter().chain(new.defaults);
        for (key, value) in defaults.filter(|(key, _)| !self.has_key(key)) {
            set(&mut level, key, value);
        }
        for (key, value) in new.keys.entries() {
            set(&mut level, key, value.clone());
            owned.keys.push(key.clone());
        }
        for key in keys_of::<Level>().iter().filter(|key| !member_keys(key.name).is_empty()) {
            let imported = new.lists.get(key.name).map_or(&[][..], Vec::as_slice);
            let members = self.merged_list(key.name, imported, shift, &mut owned);
            set(
                &mut level,
                key.name,
                if members.is_empty() { Value::Null } else { Value::List(members) },
            );
        }
        self.shift_added_layers(&mut level, shift, &owned, reading);
        make_room_for_layers(&mut level);
        set(&mut level, link::KEY, Value::Null);
        (level, owned)
    }

    fn shift_added_layers(
        &self,
        level: &mut Value,
        by: Vec2,
        owned: &Owned,
        reading: &mut Reading,
    ) {
        let tile = level.get("tile_size").and_then(Value::as_int).unwrap_or(1).max(1);
        let by = [by.x, by.y].map(|px| i64::from(px.round()) / tile);
        let resized = self.level.get("tile_size") != level.get("tile_size");
        let mut layers = level.get("layers").map_or(&[][..], Value::items).to_vec();
        let is_imported = |layer: &Value| {
            owned.members.get("layers").is_some_and(|it| it.contains_key(id_of(layer)))
        };
        for layer in
            layers.iter_mut().filter(|layer| !is_imported(layer) && (resized || by != [0; 2]))
        {
            let rows = layer.get("rows").and_then(|rows| Rows::read(rows, &mut Reader::default()));
            match shifted_rows(&rows.unwrap_or_default(), by).filter(|_| !resized) {
                Some(rows) => set(layer, "rows", rows.write(Detail::Everything)),
                None => reading
                    .warn(format!("layer \"{}\" no longer lines up with the map", id_of(layer))),
            }
        }
        if !layers.is_empty() {
            set(level, "layers", Value::List(layers));
        }
    }

    fn merged_list(&self, list: &str, new: &[Value], shift: Vec2, owned: &mut Owned) -> Vec<Value> {
        let keys = member_keys(list);
        let is_extra = |name: &str| keys.iter().all(|key| key.name != name || !key.rules.required);
        let old = self.level.get(list).map_or(&[][..], Value::items);
        let old_by_id: BTreeMap<_, _> = old.iter().map(|member| (id_of(member), member)).collect();
        let mut members = Vec::new();
        for member in new {
            let names = member.entries().iter().map(|(name, _)| name.as_str());
            let extra =
                names.filter(|name| *name != "id" && is_extra(name)).collect::<Vec<_>>().join(" ");
            owned
                .members
                .entry(list.to_owned())
                .or_default()
                .insert(id_of(member).to_owned(), extra);
            let before = old_by_id.get(id_of(member));
            let before = before.and_then(|old| Some((old.entries(), self.owned_keys(list, old)?)));
            let added = before.into_iter().flat_map(|(entries, owned)| {
                entries.iter().filter(|(name, _)| {
                    owned.split(' ').all(|key| key != name) && member.get(name).is_none()
                })
            });
            members.push(Value::Table(member.entries().iter().chain(added).cloned().collect()));
        }
        // What the author added keeps its place in the list, since order is depth for layers.
        for (at, member) in old.iter().enumerate() {
            if self.owned_keys(list, member).is_none() {
                let is_last = old[at..].iter().all(|later| self.owned_keys(list, later).is_none());
                let at = if is_last { members.len() } else { at.min(members.len()) };
                members.insert(at, shifted(list, member, shift));
            }
        }
        members
    }
}

/// What a map says of a level.
#[derive(Default)]
pub struct Converted {
    /// The level's own keys.
    pub keys: Value,
    /// Keys that stand in for what the map leaves out, and are the author's from then on.
    pub defaults: Vec<(&'static str, Value)>,
    /// Layers and markers, each with an id.
    pub lists: BTreeMap<&'static str, Vec<Value>>,
}

pub fn id_of(member: &Value) -> &str {
    member.get("id").and_then(Value::as_str).unwrap_or_default()
}

/// Sets a key of a table where it stands, or at the end. Null removes it.
pub fn set(table: &mut Value, key: &str, value: Value) {
    let mut entries = match std::mem::take(table) {
        Value::Table(entries) => entries,
        _ => Vec::new(),
    };
    match entries.iter_mut().find(|(name, _)| name == key) {
        Some((_, old)) => *old = value,
        None => entries.push((key.to_owned(), value)),
    }
    entries.retain(|(_, value)| *value != Value::Null);
    *table = Value::Table(entries);
}

/// The value under `key`, with every place in the level moved.
fn shifted(key: &str, value: &Value, by: Vec2) -> Value {
    let on_screen = value.get("space").and_then(Value::as_str) == Some("screen");
    match value {
        _ if by == Vec2::ZERO || on_screen || key == "properties" => value.clone(),
        Value::Table(entries) => {
            Value::table(entries.iter().map(|(key, inner)| (key, shifted(key, inner, by))))
        }
        Value::List(items) => {
            let is_place = ["start", "at", "area", "points"].contains(&key);
            let item = |(at, item): (usize, &Value)| match (item.as_fx(), [by.x, by.y].get(at)) {
                (Some(number), Some(by)) if is_place => (number + *by).write(Detail::Everything),
                _ => shifted(key, item, by),
            };
            Value::List(items.iter().enumerate().map(item).collect())
        }
        _ => value.clone(),
    }
}

/// `None` if that would push a tile off the level.
fn shifted_rows(rows: &[String], [right, down]: [i64; 2]) -> Option<Rows> {
    let (more, fewer) = (|by: i64| by.max(0) as usize, |by: i64| (-by).max(0) as usize);
    let filled =
        |rows: &[String]| rows.concat().chars().filter(|glyph| !Layer::is_blank(*glyph)).count();
    let shift = |row: &String| {
        ".".repeat(more(right)).chars().chain(row.chars().skip(fewer(right))).collect()
    };
    let mut moved = vec![String::new(); more(down)];
    moved.extend(rows.iter().skip(fewer(down)).map(shift));
    (filled(&moved) == filled(rows)).then_some(Rows(moved))
}

/// A map that shrinks must not cut off the layers that were added to it.
fn make_room_for_layers(level: &mut Value) {
    let layers = Value::table(level.get("layers").cloned().map(|layers| ("layers", layers)));
    let Some(drawn) = Level::read(&layers, &mut Reader::default()) else { return };
    let (width, height) = drawn.size_in_tiles();
    for (key, needed) in [("width", width), ("height", height)] {
        let given = level.get(key).and_then(Value::as_int).unwrap_or_default();
        set(level, key, Value::Int(given.max(needed.into())));
    }
}

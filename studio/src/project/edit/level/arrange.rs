//! Changes to markers: placing, moving, resizing, copying and deleting them.

use backtick_sim::definitions::{Content, Level};
use backtick_sim::schema::{Field, Reader};
use backtick_sim::{Rect, Value, Vec2};

use super::{Kind, LevelFile, Marker, Outline, markers, read_level, written};
use crate::project::edit::{Change, Step, join, lookup, put, take, unused_id};

/// A level with its markers being rearranged. It leaves the tiles out, so it is quick to read again.
pub struct Arrangement<'a> {
    file: &'a LevelFile,
    pub(super) value: Value,
}

impl LevelFile {
    pub fn arrange(&self) -> Arrangement<'_> {
        let light = |(key, value): &(String, Value)| {
            (key.clone(), if key == "layers" { Value::Null } else { value.clone() })
        };
        Arrangement {
            file: self,
            value: Value::Table(self.value.entries().iter().map(light).collect()),
        }
    }

    /// A level with nothing but one marker at its origin, to show before that is placed.
    pub fn sample(&self, kind: Kind, definition: &str) -> Level {
        let hero = self.value.get("hero").map(|hero| ("hero", hero.clone()));
        let mut sample = Arrangement { file: self, value: Value::table(hero) };
        sample.place(kind, definition, &Outline::Body(Rect::default()));
        sample.level()
    }
}

impl Arrangement<'_> {
    /// The level as it would be, without its tiles.
    pub fn level(&self) -> Level {
        read_level(&self.value)
    }

    pub fn into_change(self) -> Change {
        self.file.rewritten(self.into_value())
    }

    pub(super) fn into_value(mut self) -> Value {
        if let Some(layers) = self.file.value.get("layers") {
            put(&mut self.value, &["layers".into()], layers.clone());
        }
        self.value
    }

    pub fn set(&mut self, path: &[Step], value: Value) {
        put(&mut self.value, path, value);
    }

    /// Adds a marker that fills `outline` and places `definition`, and returns where it is written.
    pub fn place(&mut self, kind: Kind, definition: &str, outline: &Outline) -> Vec<Step> {
        let mut entries = Vec::new();
        entries.extend(kind.places().map(|(key, _)| (key, Value::Text(definition.to_owned()))));
        entries.push(match outline {
            Outline::Body(body) => ("at", written(&body.center())),
            Outline::Area(area) => ("area", written(area)),
            Outline::Line { points, .. } => ("points", written(points)),
        });
        match kind {
            Kind::Start => {
                self.set(&["start".into()], entries.remove(0).1);
                return vec!["start".into()];
            }
            Kind::Wave => entries = vec![("groups", Value::List(vec![Value::table(entries)]))],
            _ => {}
        }
        if !matches!(kind, Kind::Spawn | Kind::Squad | Kind::Pickup | Kind::Hazard | Kind::Platform)
        {
            entries.insert(
                0,
                ("id", Value::Text(self.free_id(kind.list(), kind.list().trim_end_matches('s')))),
            );
        }
        let path = self.append(&[kind.list().into()], Value::table(entries));
        if kind == Kind::Wave { [path, vec!["groups".into(), 0.into()]].concat() } else { path }
    }

    /// Adds `item` to the end of a list, and returns where it is written.
    pub fn append(&mut self, list: &[Step], item: Value) -> Vec<Step> {
        let path = join(list, self.items(list).len());
        self.set(&path, item);
        path
    }

    /// An id like `stem` that nothing in `list` has.
    pub fn free_id(&self, list: &str, stem: &str) -> String {
        let items = self.items(&[list.into()]);
        unused_id(stem, &|id| {
            items.iter().any(|item| item.get("id").and_then(Value::as_str) == Some(id))
        })
    }

    fn items(&self, list: &[Step]) -> &[Value] {
        lookup(&self.value, list).map(Value::items).unwrap_or_default()
    }

    /// Moves the marker that is written at `path`.
    pub fn shift(&mut self, path: &[Step], by: Vec2) {
        if by == Vec2::ZERO {
            return;
        }
        if path == ["start".into()] {
            return self.set(path, written(&(self.file.level.start + by)));
        }
        self.alter(&join(path, "at"), |at: Vec2| at + by);
        self.alter(&join(path, "area"), |area: Rect| area.moved(by));
        self.alter(&join(path, "points"), |points: Vec<Vec2>| {
            points.into_iter().map(|point| point + by).collect()
        });
    }

    /// Moves every marker but those that are measured from the camera.
    pub(super) fn move_all(&mut self, by: Vec2) {
        for marker in markers(&self.file.level, &Content::default())
            .iter()
            .filter(|marker| marker.view.is_none())
        {
            self.shift(&marker.path, by);
        }
    }

    fn alter<T: Field>(&mut self, path: &[Step], change: impl FnOnce(T) -> T) {
        if let Some(old) =
            lookup(&self.value, path).and_then(|old| T::read(old, &mut Reader::default()))
        {
            self.set(path, written(&change(old)));
        }
    }

    /// Gives a marker another box, or a path other points.
    pub fn reshape(&mut self, path: &[Step], outline: &Outline) {
        match outline {
            Outline::Area(area) => self.set(&join(path, "area"), written(area)),
            Outline::Line { points, .. } => self.set(&join(path, "points"), written(points)),
            Outline::Body(body) => {
                self.set(&join(path, "at"), written(&body.center()));
                self.set(&join(path, "size"), written(&body.size()));
            }
        }
    }

    /// Deletes what is written at `paths`. A wave goes with its last group, and a list with its last item.
    pub fn delete(&mut self, paths: &[Vec<Step>]) {
        let mut paths: Vec<&Vec<Step>> = paths.iter().filter(|path| path.len() > 1).collect();
        paths.sort();
        paths.dedup();
        for path in paths.into_iter().rev() {
            take(&mut self.value, path);
            if path.len() == 4 && path[2] == "groups".into() && self.items(&path[..3]).is_empty() {
                take(&mut self.value, &path[..2]);
            }
            if self.items(&path[..1]).is_empty() {
                take(&mut self.value, &path[..1]);
            }
        }
    }

    /// The markers as they are written, for [`Self::paste`] into this level or another.
    pub fn copy<'m>(&self, markers: impl IntoIterator<Item = &'m Marker>) -> Vec<(Marker, Value)> {
        let movable =
            markers.into_iter().filter(|marker| !matches!(marker.kind, Kind::Start | Kind::Effect));
        movable
            .filter_map(|marker| Some((marker.clone(), lookup(&self.value, &marker.path)?.clone())))
            .collect()
    }

    /// Adds copies that are moved `by`, and returns where they are written. They get ids of their
    /// own, and one whose path is copied with it follows the copy. A group joins the wave of its name.
    pub fn paste(&mut self, copied: &[(Marker, Value)], by: Vec2) -> Vec<Vec<Step>> {
        let mut new_paths = Vec::new();
        let mut pasted = Vec::new();
        for (marker, value) in copied {
            let mut value = value.clone();
            if let Some(id) = value.get("id").and_then(Value::as_str).filter(|id| !id.is_empty()) {
                let free = Value::Text(self.free_id(marker.kind.list(), id));
                new_paths
                    .extend((marker.kind == Kind::Path).then(|| (id.to_owned(), free.clone())));
                put(&mut value, &["id".into()], free);
            }
            let list = if marker.kind == Kind::Wave {
                self.groups_of(&marker.id)
            } else {
                marker.path[..1].to_vec()
            };
            let path = self.append(&list, value);
            self.shift(&path, by);
            pasted.push(path);
        }
        for key in pasted.iter().map(|path| join(path, "path")) {
            let followed = lookup(&self.value, &key).and_then(Value::as_str);
            if let Some((_, copy)) =
                new_paths.iter().find(|(old, _)| Some(old.as_str()) == followed)
            {
                self.set(&key, copy.clone());
            }
        }
        pasted
    }

    fn groups_of(&mut self, wave: &str) -> Vec<Step> {
        let (waves, id) = (["waves".into()], Value::Text(wave.to_owned()));
        let found = self.items(&waves).iter().position(|wave| wave.get("id") == Some(&id));
        let wave = found.map(|index| join(&waves, index));
        join(&wave.unwrap_or_else(|| self.append(&waves, Value::table([("id", id)]))), "groups")
    }
}

//! What leads to what in a level, and wiring one marker to another.

use backtick_sim::Value;
use backtick_sim::definitions::{Deed, Level, When};

use super::{Arrangement, Kind, Marker};
use crate::project::edit::{Step, join, lookup};

/// An arrow between two markers, by their positions in the list of markers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub label: &'static str,
    /// The rule that it stands for, if it is one.
    pub rule: Option<usize>,
}

/// Every link of a level: from causes to effects, and from followers to their paths.
pub fn links(level: &Level, markers: &[Marker]) -> Vec<Link> {
    let mut links = Vec::new();
    let mut connect = |from: &[usize], to: &[usize], label, rule| {
        // A wave's first group speaks for it.
        let pairs = from.iter().take(1).flat_map(|&from| to.iter().map(move |&to| (from, to)));
        links.extend(pairs.filter(|(from, to)| from != to).map(|(from, to)| Link {
            from,
            to,
            label,
            rule,
        }));
    };
    let named = |kinds: &[&str], id: &str| find(level, markers, kinds, id);
    for (index, rule) in level.rules.iter().enumerate() {
        let from = named(rule.when.refers(), rule.of.as_str());
        for (at, step) in rule.r#do.iter().enumerate() {
            let own: [Step; 4] = ["rules".into(), index.into(), "do".into(), at.into()];
            let mut to = named(step.action.refers(), step.target.as_str());
            to.extend(markers.iter().position(|marker| marker.path == own));
            if step.action == Deed::UnlockCamera {
                to.extend(from.first().and_then(|from| nearest_lock(level, markers, *from)));
            }
            connect(&from, &to, step.action.name(), Some(index));
        }
    }
    for encounter in &level.encounters {
        let trigger = named(&["level.triggers"], encounter.trigger.as_str());
        connect(
            &trigger,
            &named(&["level.camera_zones"], encounter.lock.as_str()),
            "lock_camera",
            None,
        );
        for door in &encounter.doors {
            connect(&trigger, &named(&["level.platforms"], door.as_str()), "close", None);
        }
        let mut before = trigger;
        for wave in &encounter.waves {
            let groups = named(&["level.waves"], wave.as_str());
            connect(&before, &groups, "start_wave", None);
            before = groups;
        }
    }
    for (index, marker) in markers.iter().enumerate() {
        if let Some(path) = path_followed(level, marker) {
            connect(&[index], &named(&["level.paths"], path), "follows", None);
        }
    }
    links
}

/// An unlock names no zone. It is taken to release the nearest that is ever locked.
fn nearest_lock(level: &Level, markers: &[Marker], from: usize) -> Option<usize> {
    let steps = level.rules.iter().flat_map(|rule| &rule.r#do);
    let locks = steps.filter(|step| step.action == Deed::LockCamera);
    let zones =
        locks.flat_map(|step| find(level, markers, &["level.camera_zones"], step.target.as_str()));
    let place = markers[from].anchor();
    zones.min_by_key(|zone| (markers[*zone].bounds().nearest(place) - place).length_squared())
}

fn find(level: &Level, markers: &[Marker], kinds: &[&str], id: &str) -> Vec<usize> {
    if id.is_empty() {
        return Vec::new();
    }
    if kinds == ["level.encounters"] {
        let encounter = level.encounters.iter().find(|encounter| encounter.id.as_str() == id);
        let wave = encounter.and_then(|encounter| encounter.waves.first());
        return wave
            .map(|wave| find(level, markers, &["level.waves"], wave.as_str()))
            .unwrap_or_default();
    }
    let is_named = |marker: &Marker| {
        let is_listed =
            || kinds.iter().any(|kind| kind.strip_prefix("level.") == Some(marker.kind.list()));
        let places_it = marker.figures.first().is_some_and(|(figure, _)| figure.as_str() == id);
        let is_of_kind = || marker.kind.places().is_some_and(|(_, kind)| kinds.contains(&kind));
        marker.id == id && is_listed() || places_it && is_of_kind()
    };
    (0..markers.len()).filter(|&index| is_named(&markers[index])).collect()
}

fn path_followed<'a>(level: &'a Level, marker: &Marker) -> Option<&'a str> {
    let path = match (marker.kind, &marker.path[..]) {
        (Kind::Spawn, [_, Step::Index(index)]) => &level.spawns.get(*index)?.path,
        (Kind::Spawner, [_, Step::Index(index)]) => &level.spawners.get(*index)?.path,
        (Kind::Squad, [_, Step::Index(index)]) => &level.squads.get(*index)?.path,
        (Kind::Platform, [_, Step::Index(index)]) => &level.platforms.get(*index)?.path,
        (Kind::Wave, [_, Step::Index(wave), _, Step::Index(group)]) => {
            &level.waves.get(*wave)?.groups.get(*group)?.path
        }
        _ => return None,
    };
    Some(path.as_str())
}

enum Wiring {
    Follow,
    Rule(When, Deed),
}

fn plan(from: Kind, to: Kind) -> Option<Wiring> {
    if to == Kind::Path {
        let follows =
            matches!(from, Kind::Spawn | Kind::Spawner | Kind::Squad | Kind::Platform | Kind::Wave);
        return follows.then_some(Wiring::Follow);
    }
    let when = match from {
        Kind::Start => When::Start,
        Kind::Trigger => When::Enter,
        Kind::Wave => When::WaveCleared,
        Kind::Spawn | Kind::Squad => When::Death,
        Kind::Pickup => When::Collect,
        Kind::Path => When::Arrive,
        _ => return None,
    };
    // Arriving somewhere sets things going, and winning a fight ends them.
    let is_victory = matches!(when, When::WaveCleared | When::Death);
    let deed = match to {
        Kind::Wave => Deed::StartWave,
        Kind::Spawner if is_victory => Deed::StopSpawner,
        Kind::Spawner => Deed::StartSpawner,
        Kind::Hazard if is_victory => Deed::StopHazard,
        Kind::Hazard => Deed::StartHazard,
        Kind::CameraZone if is_victory => Deed::UnlockCamera,
        Kind::CameraZone => Deed::LockCamera,
        Kind::Platform => Deed::Open,
        Kind::Squad => Deed::Order,
        Kind::Respawn => Deed::Respawn,
        _ => return None,
    };
    Some(Wiring::Rule(when, deed))
}

/// What [`Arrangement::wire`] would do between two kinds of marker, in words.
pub fn wiring(from: Kind, to: Kind) -> Option<String> {
    plan(from, to).map(|wiring| match wiring {
        Wiring::Follow => "follow this path".to_owned(),
        Wiring::Rule(when, deed) => format!("when {when}, {deed}").replace('_', " "),
    })
}

impl Arrangement<'_> {
    /// Makes `from` follow the path `to`, or else adds the likeliest rule between the two. A step
    /// joins the rule that `from` has already. Returns that rule's position.
    pub fn wire(&mut self, from: &Marker, to: &Marker) -> Option<usize> {
        let wiring = plan(from.kind, to.kind)?;
        let Wiring::Rule(when, deed) = wiring else {
            let path = self.id_of(to);
            self.set(&join(&from.path, "path"), path);
            return None;
        };
        let word = |word: &str| Value::Text(word.to_owned());
        let of = (when != When::Start).then(|| self.id_of(from));
        let target = deed.keys().contains(&"target").then(|| ("target", self.id_of(to)));
        let is_same = |rule: &Value| {
            rule.get("when") == Some(&word(when.name()))
                && rule.get("of") == of.as_ref()
                && rule.get("count").is_none()
        };
        let rules = self.value.get("rules").map(Value::items).unwrap_or_default();
        let (found, count) = (rules.iter().position(is_same), rules.len());
        if found.is_none() {
            let head = [("when", word(when.name()))].into_iter().chain(of.map(|of| ("of", of)));
            self.append(&["rules".into()], Value::table(head));
        }
        let rule = found.unwrap_or(count);
        let step = Value::table([("action", word(deed.name()))].into_iter().chain(target));
        self.append(&["rules".into(), rule.into(), "do".into()], step);
        if matches!(deed, Deed::StartSpawner | Deed::StartHazard) {
            self.set(&join(&to.path, "active"), Value::Bool(false));
        }
        Some(rule)
    }

    /// The id by which rules name a marker. One that has none is given one.
    fn id_of(&mut self, marker: &Marker) -> Value {
        let key = join(&marker.path[..2], "id");
        if let Some(id) = lookup(&self.value, &key).filter(|id| id.as_str() != Some("")) {
            return id.clone();
        }
        // A rule may also name a definition, so the id must differ from that of what it places.
        let id = Value::Text(self.free_id(marker.kind.list(), &format!("{}_1", marker.name())));
        self.set(&key, id.clone());
        id
    }
}

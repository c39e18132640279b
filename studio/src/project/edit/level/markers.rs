//! Everything in a level that has a place, in one form for drawing, picking and dragging.

use backtick_sim::definitions::{
    CameraMode, Content, Deed, Facing, Level, PathEnd, Space, Wave, When,
};
use backtick_sim::{Id, Rect, Vec2};

use crate::project::edit::Step;

/// The size of a marker whose definition is unknown.
const PLAIN_SIZE: Vec2 = Vec2::from_ints(12, 12);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Start,
    Spawn,
    Squad,
    Wave,
    Spawner,
    Pickup,
    Hazard,
    Platform,
    Path,
    Respawn,
    Trigger,
    CameraZone,
    MusicZone,
    Note,
    /// The area of a rule's step.
    Effect,
}

impl Kind {
    pub const ALL: [Self; 15] = [
        Self::Start,
        Self::Spawn,
        Self::Squad,
        Self::Wave,
        Self::Spawner,
        Self::Pickup,
        Self::Hazard,
        Self::Platform,
        Self::Path,
        Self::Respawn,
        Self::Trigger,
        Self::CameraZone,
        Self::MusicZone,
        Self::Note,
        Self::Effect,
    ];

    /// Its name, its key in a level, and what it places: the key for that, and its kind.
    fn row(self) -> (&'static str, &'static str, Option<(&'static str, &'static str)>) {
        match self {
            Self::Start => ("Start", "start", None),
            Self::Spawn => ("Enemy", "spawns", Some(("enemy", "enemies"))),
            Self::Squad => ("Squad", "squads", Some(("squad", "squads"))),
            Self::Wave => ("Wave", "waves", Some(("enemy", "enemies"))),
            Self::Spawner => ("Spawner", "spawners", Some(("enemy", "enemies"))),
            Self::Pickup => ("Pickup", "pickups", Some(("pickup", "pickups"))),
            Self::Hazard => ("Hazard", "hazards", Some(("hazard", "hazards"))),
            Self::Platform => ("Platform", "platforms", Some(("platform", "platforms"))),
            Self::Path => ("Path", "paths", None),
            Self::Respawn => ("Respawn", "respawns", None),
            Self::Trigger => ("Trigger", "triggers", None),
            Self::CameraZone => ("Camera zone", "camera_zones", None),
            Self::MusicZone => ("Music zone", "music_zones", None),
            Self::Note => ("Note", "notes", None),
            Self::Effect => ("Rule area", "rules", None),
        }
    }

    pub fn title(self) -> &'static str {
        self.row().0
    }

    /// The key of the level under which these are written.
    pub fn list(self) -> &'static str {
        self.row().1
    }

    /// The key that names what it places, and the kind of definition that is.
    pub fn places(self) -> Option<(&'static str, &'static str)> {
        self.row().2
    }

    pub fn is_area(self) -> bool {
        matches!(
            self,
            Self::Trigger | Self::CameraZone | Self::MusicZone | Self::Note | Self::Effect
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    /// A thing at a point: its box.
    Body(Rect),
    Area(Rect),
    Line {
        points: Vec<Vec2>,
        is_loop: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub kind: Kind,
    /// Where it is written.
    pub path: Vec<Step>,
    /// Its id, or that of its wave or rule. It may be empty.
    pub id: String,
    pub outline: Outline,
    /// The definitions that it places, each with its centre. A wave or a squad has several.
    pub figures: Vec<(Id, Vec2)>,
    pub faces_left: bool,
    /// For a place that is measured from the camera: where the view is expected to be by then.
    pub view: Option<Rect>,
}

impl Marker {
    pub fn bounds(&self) -> Rect {
        match &self.outline {
            Outline::Body(rect) | Outline::Area(rect) => *rect,
            Outline::Line { points, .. } => {
                let dots = points.iter().map(|point| Rect::new(*point, Vec2::ZERO));
                dots.reduce(Rect::union).unwrap_or_default()
            }
        }
    }

    /// Where an arrow meets it.
    pub fn anchor(&self) -> Vec2 {
        match &self.outline {
            Outline::Line { points, .. } => points.first().copied().unwrap_or_default(),
            _ => self.bounds().center(),
        }
    }

    pub fn is_resizable(&self) -> bool {
        self.kind.is_area() || matches!(self.kind, Kind::Hazard | Kind::Platform | Kind::Respawn)
    }

    /// What to call it: its id, or else what it places.
    pub fn name(&self) -> &str {
        let placed =
            self.figures.first().map(|(id, _)| id.as_str()).filter(|_| self.kind != Kind::Start);
        Some(self.id.as_str()).filter(|id| !id.is_empty()).or(placed).unwrap_or(self.kind.title())
    }
}

/// The markers of a level, zones first. `content` gives the sizes of what they place.
pub fn markers(level: &Level, content: &Content) -> Vec<Marker> {
    let mut list = List { level, content, markers: Vec::new() };
    list.zones();
    list.scenery();
    list.actors();
    list.markers
}

struct List<'a> {
    level: &'a Level,
    content: &'a Content,
    markers: Vec<Marker>,
}

impl List<'_> {
    fn add(&mut self, kind: Kind, index: usize, id: &str, outline: Outline) -> &mut Marker {
        let (path, id) = (vec![kind.list().into(), index.into()], id.to_owned());
        let at = self.markers.len();
        self.markers.push(Marker {
            kind,
            path,
            id,
            outline,
            figures: Vec::new(),
            faces_left: false,
            view: None,
        });
        &mut self.markers[at]
    }

    fn body(
        &mut self,
        kind: Kind,
        index: usize,
        id: &Id,
        figure: (&Id, Vec2),
        size: Option<Vec2>,
    ) -> &mut Marker {
        let outline = Outline::Body(Rect::around(figure.1, size.unwrap_or(PLAIN_SIZE)));
        let marker = self.add(kind, index, id.as_str(), outline);
        marker.figures.extend(figure.0.is_some().then(|| (figure.0.clone(), figure.1)));
        marker
    }

    fn zones(&mut self) {
        let level = self.level;
        for (index, zone) in level.music_zones.iter().enumerate() {
            self.add(
                Kind::MusicZone,
                index,
                zone.id.or(&zone.track).as_str(),
                Outline::Area(zone.area),
            );
        }
        for (index, zone) in level.camera_zones.iter().enumerate() {
            self.add(Kind::CameraZone, index, zone.id.as_str(), Outline::Area(zone.area));
        }
        for (index, note) in level.notes.iter().enumerate() {
            let line = Outline::Line { points: note.points.clone(), is_loop: false };
            let outline = if note.points.is_empty() { Outline::Area(note.area) } else { line };
            self.add(
                Kind::Note,
                index,
                if note.id.is_empty() { &note.class } else { &note.id },
                outline,
            );
        }
        for (index, trigger) in level.triggers.iter().enumerate() {
            self.add(Kind::Trigger, index, trigger.id.as_str(), Outline::Area(trigger.area));
        }
        for (index, rule) in level.rules.iter().enumerate() {
            for (at, step) in rule
                .r#do
                .iter()
                .enumerate()
                .filter(|(_, step)| step.action.keys().contains(&"area"))
            {
                let marker =
                    self.add(Kind::Effect, index, step.action.name(), Outline::Area(step.area));
                marker.path.extend(["do".into(), at.into()]);
            }
        }
    }

    fn scenery(&mut self) {
        let (level, content) = (self.level, self.content);
        for (index, point) in level.respawns.iter().enumerate() {
            self.body(Kind::Respawn, index, &point.id, (&Id::NONE, point.at), Some(point.size));
        }
        for (index, path) in level.paths.iter().enumerate() {
            let line =
                Outline::Line { points: path.points.clone(), is_loop: path.end == PathEnd::Loop };
            self.add(Kind::Path, index, path.id.as_str(), line);
        }
        for (index, marker) in level.platforms.iter().enumerate() {
            let size =
                marker.size.or(content.platforms.get(marker.platform.name()).map(|own| own.size));
            self.body(Kind::Platform, index, &marker.id, (&marker.platform, marker.at), size);
        }
        for (index, marker) in level.hazards.iter().enumerate() {
            let size =
                marker.size.or(content.hazards.get(marker.hazard.name()).map(|own| own.size));
            self.body(Kind::Hazard, index, &marker.id, (&marker.hazard, marker.at), size);
        }
        for (index, marker) in level.pickups.iter().enumerate() {
            let size = content.pickups.get(marker.pickup.name()).map(|own| own.size);
            self.body(Kind::Pickup, index, &marker.id, (&marker.pickup, marker.at), size);
        }
    }

    fn actors(&mut self) {
        let (level, content) = (self.level, self.content);
        let size = |enemy: &Id| content.enemies.get(enemy.name()).map(|own| own.size);
        for (index, spawner) in level.spawners.iter().enumerate() {
            let view = (spawner.space != Space::World)
                .then(|| view_at_cue(level, content, &spawner.id, None));
            let figure =
                (spawner.enemy.or(&spawner.projectile), spawner.at + view.unwrap_or_default().min);
            let marker = self.body(Kind::Spawner, index, &spawner.id, figure, size(&spawner.enemy));
            (marker.faces_left, marker.view) = (spawner.facing == Facing::Left, view);
        }
        for (index, wave) in level.waves.iter().enumerate() {
            self.wave(index, wave);
        }
        for (index, squad) in level.squads.iter().enumerate() {
            let figures = formation(content, &squad.squad, squad.at, squad.facing);
            let marker = self.body(
                Kind::Squad,
                index,
                squad.id.or(&squad.squad),
                (&Id::NONE, squad.at),
                None,
            );
            (marker.figures, marker.faces_left) = (figures, squad.facing == Facing::Left);
        }
        for (index, spawn) in level.spawns.iter().enumerate() {
            let marker = self.body(
                Kind::Spawn,
                index,
                &spawn.id,
                (&spawn.enemy, spawn.at),
                size(&spawn.enemy),
            );
            marker.faces_left = spawn.facing == Facing::Left;
        }
        let hero = level.hero.or(&content.game.hero);
        let size = content.heroes.get(hero.name()).map(|own| own.size);
        self.body(Kind::Start, 0, &Id::NONE, (hero, level.start), size).path.pop();
    }

    fn wave(&mut self, index: usize, wave: &Wave) {
        /// A long file of enemies is shown by its first few.
        const MAX_SHOWN: u32 = 16;
        let (level, content) = (self.level, self.content);
        for (at, group) in wave.groups.iter().enumerate() {
            let view = (group.space != Space::World)
                .then(|| view_at_cue(level, content, &wave.id, Some(wave)));
            let first = group.at + view.unwrap_or_default().min;
            let size = content.enemies.get(group.enemy.name()).map(|own| own.size);
            let marker = self.body(Kind::Wave, index, &wave.id, (&Id::NONE, first), size);
            marker.path.extend(["groups".into(), at.into()]);
            (marker.faces_left, marker.view) = (group.facing == Facing::Left, view);
            let shown = if group.spacing == Vec2::ZERO { 1 } else { group.count.min(MAX_SHOWN) };
            for place in std::iter::successors(Some(first), |place| Some(*place + group.spacing))
                .take(shown as usize)
            {
                marker.figures.extend(group.enemy.is_some().then(|| (group.enemy.clone(), place)));
                marker.figures.extend(formation(content, &group.squad, place, group.facing));
            }
        }
    }
}

fn formation(content: &Content, squad: &Id, anchor: Vec2, facing: Facing) -> Vec<(Id, Vec2)> {
    let members = content.squads.get(squad.name()).map_or(&[][..], |squad| &squad.members);
    members
        .iter()
        .map(|member| (member.enemy.clone(), anchor + member.slot.facing(facing.sign())))
        .collect()
}

/// Where the view will about be when the wave or spawner `id` starts: round what starts it, or
/// else where the level's own camera has got to.
fn view_at_cue(level: &Level, content: &Content, id: &Id, wave: Option<&Wave>) -> Rect {
    let trigger = |id: &Id| {
        level.triggers.iter().find(|trigger| trigger.id == *id).map(|trigger| trigger.area)
    };
    let starts = |step: &backtick_sim::definitions::Step| {
        matches!(step.action, Deed::StartWave | Deed::StartSpawner) && step.target == *id
    };
    let mut rules =
        level.rules.iter().filter(|rule| rule.when == When::Enter && rule.r#do.iter().any(starts));
    let mut encounters = level.encounters.iter().filter(|encounter| encounter.waves.contains(id));
    let cue = rules.find_map(|rule| trigger(&rule.of)).or_else(|| {
        encounters.find_map(|encounter| {
            let lock = level.camera_zones.iter().find(|zone| zone.id == encounter.lock);
            lock.map(|zone| zone.area).or(trigger(&encounter.trigger))
        })
    });
    let view = Rect::around(cue.map_or(level.start, Rect::center), content.game.view);
    let inside = view.moved(Vec2::new(
        (-view.min.x).max(Default::default()),
        (-view.min.y).max(Default::default()),
    ));
    match wave
        .and_then(|wave| wave.time)
        .filter(|_| cue.is_none() && level.camera.mode == CameraMode::Scroll)
    {
        Some(seconds) => inside.moved(level.camera.velocity * seconds),
        None => inside,
    }
}

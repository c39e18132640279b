//! A level, and the markers in it. A marker's `at` is the centre of what it places.

use super::{Blow, Layer, Rule, Space, fx};
use crate::{Fx, Id, Rect, Value, Vec2, choice, record};

record! {
    /// One stage of the game.
    pub struct Level {
        /// The name on show.
        name: String = String::new(), [cosmetic];
        /// Words that scripts and queries can ask for.
        tags: Vec<Id> = Vec::new();
        /// Its width in tiles. With 0, that of its longest row.
        width: u32 = 0, [range(0, 262_144), cosmetic];
        /// Its height in tiles. With 0, that of its tallest layer.
        height: u32 = 0, [range(0, 262_144), cosmetic];
        /// The side of a tile.
        tile_size: u32 = 16, [unit("px"), range(1, 512)];
        /// Whether its left and right edges are walls. The sky is open, and the bottom is a pit.
        walled: bool = true;
        /// Where the players begin.
        start: Vec2 = Vec2::from_ints(32, 32), [place];
        /// Whom the players play here, in place of the game's choice.
        hero: Id = Id::NONE, [refers("heroes")];
        /// The level after it. With none, finishing it wins the game.
        next: Id = Id::NONE, [refers("levels")];
        /// The track that it starts with.
        music: Id = Id::NONE, [refers("music")];
        /// Its backdrop, if that is not the one with its own id.
        backdrop: Id = Id::NONE, [refers("backdrops"), cosmetic];
        /// A Lua file that runs on the level.
        script: Id = Id::NONE, [refers("scripts")];
        /// How the camera moves outside any zone.
        camera: CameraRule = CameraRule::default();
        /// What touching a hazard tile does.
        hazard: Blow = Blow::default();
        /// The map that it is imported from, and how. The importer keeps this.
        import: Value = Value::Null, [cosmetic];
        /// Its tiles, from back to front. The content hash covers only the materials that they add up to.
        layers: Vec<Layer> = Vec::new(), [cosmetic, most(256)];
        /// Enemies that are there from the start.
        spawns: Vec<Spawn> = Vec::new(), [most(16_384)];
        /// Sources of more.
        spawners: Vec<Spawner> = Vec::new(), [most(1024)];
        /// Squads that are there from the start.
        squads: Vec<SquadMarker> = Vec::new(), [most(1024)];
        /// Pickups that are there from the start.
        pickups: Vec<PickupMarker> = Vec::new(), [most(16_384)];
        /// Its hazards.
        hazards: Vec<HazardMarker> = Vec::new(), [most(4096)];
        /// Its platforms and doors.
        platforms: Vec<PlatformMarker> = Vec::new(), [most(1024)];
        /// Lines for enemies and platforms to follow.
        paths: Vec<Path> = Vec::new(), [most(4096)];
        /// Where dead players come back.
        respawns: Vec<RespawnPoint> = Vec::new(), [most(1024)];
        /// Areas that notice players.
        triggers: Vec<Trigger> = Vec::new(), [most(4096)];
        /// Enemies that come on cue.
        waves: Vec<Wave> = Vec::new(), [most(1024)];
        /// Fights that hold the players until they are won.
        encounters: Vec<Encounter> = Vec::new(), [most(1024)];
        /// Areas that change how the camera moves, or that it can be locked to.
        camera_zones: Vec<CameraZone> = Vec::new(), [most(1024)];
        /// Areas with music of their own.
        music_zones: Vec<MusicZone> = Vec::new(), [most(1024)];
        /// The event graph: when this happens, do that.
        rules: Vec<Rule> = Vec::new(), [most(1024)];
        /// Markers that do nothing in the game, such as imported objects of no known class.
        notes: Vec<Note> = Vec::new(), [cosmetic];
    }

    /// How the camera moves.
    pub struct CameraRule {
        /// What it goes by.
        mode: CameraMode = CameraMode::Follow;
        /// `scroll`: how fast, and which way.
        velocity: Vec2 = Vec2::from_ints(30, 0), [unit("px/s"), range(-10_000, 10_000)];
        /// `scroll`: how long a change of velocity takes.
        ease: Fx = Fx::ONE, [seconds];
        /// How far the players may stray from the middle of the view before it follows.
        slack: Vec2 = Vec2::from_ints(16, 32), [pixels];
    }

    /// An enemy's place at the start.
    pub struct Spawn {
        /// What rules call it.
        id: Id = Id::NONE;
        /// What it is.
        enemy: Id = Id::NONE, [required, refers("enemies")];
        /// Where.
        at: Vec2 = Vec2::ZERO, [required, place];
        /// Which way it faces.
        facing: Facing = Facing::Left;
        /// The path that it follows.
        path: Id = Id::NONE, [refers("level.paths")];
    }

    /// An endless but capped source of enemies or projectiles.
    pub struct Spawner {
        /// What rules call it.
        id: Id = Id::NONE, [required];
        /// The enemy that it makes.
        enemy: Id = Id::NONE, [refers("enemies")];
        /// The projectile that it launches, in place of an enemy.
        projectile: Id = Id::NONE, [refers("projectiles")];
        /// Where.
        at: Vec2 = Vec2::ZERO, [required, place];
        /// The size of a box about `at`, in which each appears at a random place clear of solid tiles.
        scatter: Vec2 = Vec2::ZERO, [pixels];
        /// What `at` is measured from: the level's top left corner, or the camera's.
        space: Space = Space::World;
        /// The time between spawns.
        interval: Fx = fx(2), [seconds];
        /// How many come at once.
        count: u32 = 1, [range(1, 65_536)];
        /// The most that are alive at once.
        cap: u32 = 4, [range(1, 262_144)];
        /// How many it makes in all. With 0 there is no end.
        total: u32 = 0;
        /// Whether it runs from the start. If not, a rule starts it.
        active: bool = true;
        /// It rests while it is further than this outside the view.
        range: Fx = fx(96), [pixels];
        /// Which way an enemy faces.
        facing: Facing = Facing::Left;
        /// The path that an enemy follows.
        path: Id = Id::NONE, [refers("level.paths")];
        /// A projectile's heading.
        angle: Fx = fx(180), [degrees];
        /// The most that it strays to each side, at random.
        spread: Fx = Fx::ZERO, [unit("°"), range(0, 180)];
        /// Whom a projectile spares.
        faction: Id = Id::new("enemies");
    }

    /// A squad's place at the start.
    pub struct SquadMarker {
        /// What rules call it.
        id: Id = Id::NONE;
        /// What it is.
        squad: Id = Id::NONE, [required, refers("squads")];
        /// Its anchor.
        at: Vec2 = Vec2::ZERO, [required, place];
        /// Which way it faces.
        facing: Facing = Facing::Left;
        /// The path that its leader follows.
        path: Id = Id::NONE, [refers("level.paths")];
    }

    /// A pickup's place at the start.
    pub struct PickupMarker {
        /// What rules call it.
        id: Id = Id::NONE;
        /// What it is.
        pickup: Id = Id::NONE, [required, refers("pickups")];
        /// Where.
        at: Vec2 = Vec2::ZERO, [required, place];
    }

    /// A hazard's place.
    pub struct HazardMarker {
        /// What rules call it.
        id: Id = Id::NONE;
        /// What it is.
        hazard: Id = Id::NONE, [required, refers("hazards")];
        /// Where.
        at: Vec2 = Vec2::ZERO, [required, place];
        /// In place of the hazard's own size.
        size: Option<Vec2> = None, [size];
        /// How far into its cycle it starts.
        offset: Fx = Fx::ZERO, [seconds];
        /// Whether it works from the start. If not, a rule starts it.
        active: bool = true;
    }

    /// The place of a platform or a door. A door is a platform that rules open and close.
    pub struct PlatformMarker {
        /// What rules and encounters call it.
        id: Id = Id::NONE;
        /// What it is.
        platform: Id = Id::NONE, [required, refers("platforms")];
        /// Where it starts.
        at: Vec2 = Vec2::ZERO, [required, place];
        /// In place of the platform's own size.
        size: Option<Vec2> = None, [size];
        /// The path that its centre follows.
        path: Id = Id::NONE, [refers("level.paths")];
        /// Whether it moves from the start. If not, a rule starts it.
        active: bool = true;
        /// Whether it starts open: not there, until it is closed.
        open: bool = false;
    }

    /// A line to follow.
    pub struct Path {
        /// What markers and rules call it.
        id: Id = Id::NONE, [required];
        /// The points, in order.
        points: Vec<Vec2> = Vec::new(), [required, place, most(4096)];
        /// What happens at the last point.
        end: PathEnd = PathEnd::Reverse;
        /// Whether an enemy finds its own way between the points, round solid tiles and by their costs.
        navigate: bool = false;
    }

    /// Where dead players come back, once one of them has been near.
    pub struct RespawnPoint {
        /// What rules and saves call it.
        id: Id = Id::NONE, [required];
        /// Where.
        at: Vec2 = Vec2::ZERO, [required, place];
        /// The box about `at` that a player must touch.
        size: Vec2 = Vec2::from_ints(32, 256), [pixels];
    }

    /// An area that notices players.
    pub struct Trigger {
        /// What rules and encounters call it.
        id: Id = Id::NONE, [required];
        /// Where.
        area: Rect = Rect::default(), [required, place];
        /// Whether it fires each time a player enters, and not only the first.
        repeat: bool = false;
        /// Whether it notices the middle of the camera in place of players.
        camera: bool = false;
    }

    /// Enemies that come on cue. It is cleared when all have come and gone.
    pub struct Wave {
        /// What rules and encounters call it.
        id: Id = Id::NONE, [required];
        /// It starts by itself this long into the level. Otherwise a rule or an encounter starts it.
        time: Option<Fx> = None, [seconds];
        /// Who comes, and when.
        groups: Vec<WaveGroup> = Vec::new(), [most(256)];
    }

    /// One file of enemies or squads in a wave.
    pub struct WaveGroup {
        /// The enemy that comes.
        enemy: Id = Id::NONE, [refers("enemies")];
        /// The squad that comes, in place of an enemy.
        squad: Id = Id::NONE, [refers("squads")];
        /// Where the first appears.
        at: Vec2 = Vec2::ZERO, [required, place];
        /// What `at` is measured from: the level's top left corner, or the camera's.
        space: Space = Space::World;
        /// How many.
        count: u32 = 1, [range(1, 4096)];
        /// From the start of the wave to the first.
        delay: Fx = Fx::ZERO, [seconds];
        /// From each to the next.
        interval: Fx = Fx::HALF, [seconds];
        /// From the place of each to that of the next.
        spacing: Vec2 = Vec2::ZERO, [place];
        /// Which way they face.
        facing: Facing = Facing::Left;
        /// The path that they follow.
        path: Id = Id::NONE, [refers("level.paths")];
    }

    /// A fight that holds the players until its waves are cleared, one after another.
    pub struct Encounter {
        /// What rules call it.
        id: Id = Id::NONE, [required];
        /// What starts it, if no rule does.
        trigger: Id = Id::NONE, [refers("level.triggers")];
        /// Its waves, in order.
        waves: Vec<Id> = Vec::new(), [refers("level.waves"), most(256)];
        /// The rest between them.
        pause: Fx = Fx::ONE, [seconds];
        /// The zone that the camera is locked to meanwhile.
        lock: Id = Id::NONE, [refers("level.camera_zones")];
        /// The doors that are closed meanwhile.
        doors: Vec<Id> = Vec::new(), [refers("level.platforms")];
        /// The track that is pushed meanwhile.
        music: Id = Id::NONE, [refers("music")];
    }

    /// An area that the camera can be locked to, or in which it moves differently.
    pub struct CameraZone {
        /// What rules and encounters call it.
        id: Id = Id::NONE, [required];
        /// Where.
        area: Rect = Rect::default(), [required, place];
        /// How the camera moves while its middle is here.
        camera: Option<CameraRule> = None;
        /// Whether the view keeps inside while the players are here. Unlike a lock, it lets them leave.
        confine: bool = false;
    }

    /// An area with music of its own, which starts when the middle of the camera enters.
    pub struct MusicZone {
        /// What the editor calls it.
        id: Id = Id::NONE;
        /// Where.
        area: Rect = Rect::default(), [required, place];
        /// The track that replaces what is playing.
        track: Id = Id::NONE, [refers("music")];
        /// A layer of the track that is heard only here.
        layer: Id = Id::NONE;
        /// For the old track, or for the layer on leaving.
        fade_out: Fx = Fx::ONE, [seconds];
        /// For the new track or the layer.
        fade_in: Fx = Fx::ONE, [seconds];
    }

    /// A marker that does nothing in the game.
    pub struct Note {
        /// Its name.
        id: String = String::new();
        /// What kind of thing it stands for.
        class: String = String::new();
        /// Where.
        area: Rect = Rect::default();
        /// Its outline, if it is not a box.
        points: Vec<Vec2> = Vec::new();
        /// Anything else.
        properties: Value = Value::Null;
    }
}

choice! {
    pub enum CameraMode {
        /// The players, in any direction.
        Follow = "follow",
        /// The players, but never back to the left. The left edge is a wall.
        Forward = "forward",
        /// Its own velocity. The edges push the players along.
        Scroll = "scroll",
    }

    pub enum Facing {
        /// Left.
        Left = "left",
        /// Right.
        Right = "right",
    }

    pub enum PathEnd {
        /// It goes back the way it came.
        Reverse = "reverse",
        /// It goes on to the first point.
        Loop = "loop",
        /// It stops.
        Stop = "stop",
        /// An enemy leaves the level, with no score. A platform stops.
        Despawn = "despawn",
    }
}

impl Facing {
    /// -1 for left, and 1 for right.
    pub fn sign(self) -> i8 {
        if self == Self::Left { -1 } else { 1 }
    }
}

impl Level {
    /// One of its paths, by name.
    pub fn path(&self, name: crate::Name) -> Option<&Path> {
        self.paths.iter().find(|path| path.id.name() == name)
    }

    /// Its width and height in tiles.
    pub fn size_in_tiles(&self) -> (u32, u32) {
        let rows = self.layers.iter().flat_map(|layer| layer.rows.iter());
        let longest = || rows.map(|row| row.chars().count()).max().unwrap_or(0) as u32;
        let tallest = self.layers.iter().map(|layer| layer.rows.len()).max().unwrap_or(0) as u32;
        let width = if self.width == 0 { longest() } else { self.width };
        (width.max(1), if self.height == 0 { tallest.max(1) } else { self.height })
    }
}

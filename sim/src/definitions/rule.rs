//! A level's event graph.

use super::{Material, Order};
use crate::{Fx, Id, Rect, Vec2, choice, record};

record! {
    /// When something happens, do some steps in order.
    pub struct Rule {
        /// What the debugger calls it.
        id: Id = Id::NONE;
        /// What happens.
        when: When = When::Start, [required];
        /// What it happens to. With none, anything.
        of: Id = Id::NONE;
        /// How often it must have happened.
        count: u32 = 1, [range(1, 1_000_000)];
        /// Whether it fires again each `count` times, and not only once.
        repeat: bool = false;
        /// The steps.
        r#do: Vec<Step> = Vec::new(), [most(256)];
    }

    /// One step of a rule.
    pub struct Step {
        /// What it does.
        action: Deed = Deed::Wait, [required];
        /// What it does that to.
        target: Id = Id::NONE;
        /// How long to wait before it.
        delay: Fx = Fx::ZERO, [seconds];
        /// `set_tiles`, `explode`: where.
        area: Rect = Rect::default(), [place];
        /// `set_tiles`: what the tiles become.
        material: Material = Material::Empty;
        /// `scroll`: how fast, and which way.
        velocity: Vec2 = Vec2::ZERO, [unit("px/s"), range(-10_000, 10_000)];
        /// `scroll`: how long the change takes. `hit_stop`, `say`: how long it lasts.
        seconds: Fx = Fx::ONE, [seconds];
        /// Music: for what is playing.
        fade_out: Fx = Fx::ONE, [seconds];
        /// Music: for what comes.
        fade_in: Fx = Fx::ONE, [seconds];
        /// `score`: how much. `explode`: the damage to every actor there.
        amount: i32 = 0, [range(0, 100_000_000)];
        /// `order`: which.
        order: Order = Order::Attack;
    }
}

choice! {
    pub enum When {
        /// The level starts.
        Start = "start",
        /// A trigger is entered.
        Enter = "enter",
        /// The last player leaves a trigger.
        Leave = "leave",
        /// A wave starts.
        WaveStarted = "wave_started",
        /// A wave is cleared.
        WaveCleared = "wave_cleared",
        /// An encounter is cleared.
        EncounterCleared = "encounter_cleared",
        /// An actor dies. `of` is its definition, or the id of its marker or part.
        Death = "death",
        /// A pickup is taken. `of` is its definition, or the id of its marker.
        Collect = "collect",
        /// A boss enters a phase.
        Phase = "phase",
        /// An enemy reaches the end of a path.
        Arrive = "arrive",
        /// A behaviour, a script or another rule sends a signal.
        Signal = "signal",
    }

    pub enum Deed {
        /// Nothing, after its delay.
        Wait = "wait",
        /// Starts a wave, unless it is under way.
        StartWave = "start_wave",
        /// Starts an encounter, unless it is under way.
        StartEncounter = "start_encounter",
        /// Starts a spawner.
        StartSpawner = "start_spawner",
        /// Stops a spawner.
        StopSpawner = "stop_spawner",
        /// Opens a door.
        Open = "open",
        /// Closes a door. An actor in the way is pushed to the nearer free side, or else crushed.
        Close = "close",
        /// Starts a platform.
        StartPlatform = "start_platform",
        /// Stops a platform.
        StopPlatform = "stop_platform",
        /// Starts a hazard.
        StartHazard = "start_hazard",
        /// Stops a hazard.
        StopHazard = "stop_hazard",
        /// Keeps the camera and the players inside a camera zone.
        LockCamera = "lock_camera",
        /// Lets them go.
        UnlockCamera = "unlock_camera",
        /// Scrolls the camera at `velocity`, whatever the zone.
        Scroll = "scroll",
        /// Hands the camera back to the level and its zones.
        StopScroll = "stop_scroll",
        /// Turns the tiles in `area` into `material`.
        SetTiles = "set_tiles",
        /// Shows a blast in `area`, empties its tiles, and deals `amount` damage there. `target` is its cue.
        Explode = "explode",
        /// Plays a track after this one.
        QueueMusic = "queue_music",
        /// Cross-fades to a track.
        ReplaceMusic = "replace_music",
        /// Plays a track over this one, which is held.
        PushMusic = "push_music",
        /// Ends a pushed track.
        PopMusic = "pop_music",
        /// Fades all music out.
        StopMusic = "stop_music",
        /// Fades a layer of the track in.
        LayerOn = "layer_on",
        /// Fades a layer of the track out.
        LayerOff = "layer_off",
        /// Plays a cue.
        Sound = "sound",
        /// Shows `target` as a line of text, for `seconds`.
        Say = "say",
        /// Sends a signal to scripts, squads and other rules.
        Signal = "signal",
        /// Gives `order` to the squads of a marker, wave or definition.
        Order = "order",
        /// Adds `amount` to the first player's score.
        Score = "score",
        /// Makes a respawn point the present one.
        Respawn = "respawn_point",
        /// Freezes the game for `seconds`.
        HitStop = "hit_stop",
        /// Ends the level. `target` is the level to go to, in place of `next`.
        Finish = "finish",
        /// Ends the game in defeat.
        GameOver = "game_over",
    }
}

impl When {
    /// What a rule's `of` names, as in [`Rules::refers`](crate::schema::Rules::refers). It is one
    /// of these kinds, or any word if there are none.
    #[doc(hidden)]
    pub fn refers(self) -> &'static [&'static str] {
        match self {
            Self::Start | Self::Signal => &[],
            Self::Enter | Self::Leave => &["level.triggers"],
            Self::WaveStarted | Self::WaveCleared => &["level.waves"],
            Self::EncounterCleared => &["level.encounters"],
            Self::Death => &["enemies", "heroes", "level.spawns", "level.squads", "enemy.parts"],
            Self::Collect => &["pickups", "level.pickups"],
            Self::Phase => &["enemy.phases"],
            Self::Arrive => &["level.paths"],
        }
    }
}

impl Deed {
    /// What a step's `target` names, as in [`When::refers`].
    #[doc(hidden)]
    pub fn refers(self) -> &'static [&'static str] {
        match self {
            Self::StartWave => &["level.waves"],
            Self::StartEncounter => &["level.encounters"],
            Self::StartSpawner | Self::StopSpawner => &["level.spawners"],
            Self::Open | Self::Close | Self::StartPlatform | Self::StopPlatform => {
                &["level.platforms"]
            }
            Self::StartHazard | Self::StopHazard => &["level.hazards"],
            Self::LockCamera => &["level.camera_zones"],
            Self::QueueMusic | Self::ReplaceMusic | Self::PushMusic | Self::PopMusic => &["music"],
            Self::Sound | Self::Explode => &["sounds"],
            Self::Order => &["level.squads", "level.waves", "squads"],
            Self::Respawn => &["level.respawns"],
            Self::Finish => &["levels"],
            _ => &[],
        }
    }

    /// The keys of a [`Step`] that it reads, besides `delay`.
    #[doc(hidden)]
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Wait | Self::UnlockCamera | Self::StopScroll | Self::GameOver => &[],
            Self::Scroll => &["velocity", "seconds"],
            Self::SetTiles => &["area", "material"],
            Self::Explode => &["area", "amount", "target"],
            Self::ReplaceMusic | Self::PushMusic | Self::PopMusic => {
                &["target", "fade_out", "fade_in"]
            }
            Self::StopMusic => &["fade_out"],
            Self::LayerOn => &["target", "fade_in"],
            Self::LayerOff => &["target", "fade_out"],
            Self::Order => &["target", "order"],
            Self::Say => &["target", "seconds"],
            Self::Score => &["amount"],
            Self::HitStop => &["seconds"],
            _ => &["target"],
        }
    }
}

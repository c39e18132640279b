//! What the state keeps so that a host can show and play any tick, even after a seek.

use serde::{Deserialize, Serialize};

use crate::{Cause, EntityId, Name, Tick, Vec2, choice};

choice! {
    /// What an actor's body is doing.
    pub enum Pose {
        Idle = "idle",
        Run = "run",
        Rise = "rise",
        Fall = "fall",
        Land = "land",
        Crouch = "crouch",
        Climb = "climb",
        Hurt = "hurt",
        Dead = "dead",
    }

    /// What an actor is doing with its weapon.
    pub enum Gesture {
        None = "none",
        Fire = "fire",
        Reload = "reload",
        Charge = "charge",
        Melee = "melee",
        Overheat = "overheat",
    }

    /// Where an actor aims, seen from the way it faces.
    pub enum Sector {
        Forward = "forward",
        Up = "up",
        UpForward = "up_forward",
        DownForward = "down_forward",
        Down = "down",
    }

    /// What an [`Effect`] shows.
    pub enum EffectKind {
        /// At the muzzle. The name is the weapon's.
        Fire = "fire",
        /// The name is the projectile's, or the weapon's for hitscan and melee.
        Impact = "impact",
        Hurt = "hurt",
        Death = "death",
        /// The name is the projectile's, or none for a rule.
        Explosion = "explosion",
        /// The name is the pickup's.
        Pickup = "pickup",
        Jump = "jump",
        Land = "land",
        Splash = "splash",
        Respawn = "respawn",
        /// A tile was destroyed.
        Tile = "tile",
        /// A hitscan shot, from `position` to `position + direction`. The name is the weapon's.
        Beam = "beam",
    }

    /// What a [`MusicRequest`] asks for.
    pub enum MusicKind {
        Queue = "queue",
        Replace = "replace",
        Push = "push",
        Pop = "pop",
        Stop = "stop",
        LayerOn = "layer_on",
        LayerOff = "layer_off",
    }
}

/// An actor's state in the words that an animation profile maps to clips. Its `facing`, `grounded`
/// and `footing.wet` belong with these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Animation {
    pub pose: Pose,
    pub pose_since: Tick,
    pub action: Gesture,
    pub action_since: Tick,
    pub sector: Sector,
    pub invulnerable: bool,
    pub frozen: bool,
    pub heavy: bool,
    /// The weapon that `action` is about, which may have an `animation` of its own.
    pub weapon: Name,
    /// A clip that a script chose. A behaviour's state may name one too.
    pub clip: Name,
}

/// A presentation event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Effect {
    pub tick: Tick,
    pub kind: EffectKind,
    pub entity: EntityId,
    /// The definition of the entity, unless the kind says otherwise.
    pub name: Name,
    pub position: Vec2,
    /// Of any length, or zero.
    pub direction: Vec2,
}

impl Effect {
    /// How long the state remembers one.
    pub(crate) const SECONDS: u32 = 2;

    /// For particles. It is not drawn from the simulation's generator.
    pub fn seed(&self) -> u32 {
        let place = self.position.x.to_bits() ^ self.position.y.to_bits().rotate_left(16);
        crate::hash::scramble(self.tick, self.entity.0 ^ place as u32)
    }
}

/// What the game has asked of the music. What plays at a tick follows from this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Music {
    /// The recent requests and the older ones that are still in force, oldest first.
    pub requests: Vec<MusicRequest>,
    /// The music zones that the camera is in, by their places in the level's list.
    pub zones: Vec<u16>,
}

/// A change of music, for the host to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MusicRequest {
    pub tick: Tick,
    pub kind: MusicKind,
    /// A track or a layer. A pop with none is of the top track.
    pub track: Name,
    /// In ticks.
    pub fade_out: u32,
    /// In ticks.
    pub fade_in: u32,
    pub cause: Cause,
}

//! What happened in a step, and why.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{EntityId, Name, Vec2, choice};

choice! {
    /// The parts of a step, in order.
    pub enum Phase {
        /// Applies actions to the held input.
        Input = "input",
        /// Cooldowns, modifiers and scripted sequences.
        Timers = "timers",
        /// Behaviours, squads, flocking and scripts.
        Ai = "ai",
        /// Turns intents into projectiles and effects.
        Weapons = "weapons",
        /// Velocity first, then position.
        Movement = "movement",
        /// Tiles, platforms and the environment.
        Collision = "collision",
        /// Projectile, melee and contact hits, and pickups.
        Hits = "hits",
        /// Damage, knockback, deaths, drops, score and respawn points.
        Damage = "damage",
        /// Triggers, camera, waves and music.
        Progression = "progression",
        /// Events, snapshots and hashes.
        Output = "output",
    }

    /// Unless it says otherwise, an event's `name` is the definition of its `entity`.
    pub enum EventKind {
        /// An entity came to be. For a projectile, the cause is its shooter.
        Spawn = "spawn",
        /// An entity was removed.
        Despawn = "despawn",
        /// An enemy came into view.
        Wake = "wake",
        /// An actor fired or swung the weapon `name`, `amount` times.
        Fire = "fire",
        /// An actor began to reload the weapon `name`.
        Reload = "reload",
        /// The weapon `name` overheated.
        Overheat = "overheat",
        /// A projectile ended by hitting something, or by age. The cause is what it hit.
        Impact = "impact",
        /// A projectile or a rule made a blast.
        Explosion = "explosion",
        /// An actor lost `amount` of health and armor. The cause is what dealt it.
        Damage = "damage",
        /// A shield or invulnerability stopped a hit.
        Block = "block",
        /// An actor gained `amount` of health.
        Heal = "heal",
        /// An actor died.
        Death = "death",
        /// A player came back.
        Respawn = "respawn",
        /// A player took a pickup. `name` is its definition, and the cause is the pickup.
        Pickup = "pickup",
        /// A player gained `amount` of score.
        Score = "score",
        /// An actor got the modifier `name`, and has `amount` stacks.
        Modifier = "modifier",
        /// The modifier `name` ended.
        ModifierEnd = "modifier_end",
        /// An actor jumped.
        Jump = "jump",
        /// An actor landed.
        Land = "land",
        /// An enemy entered the state `name`.
        Behaviour = "behaviour",
        /// A boss entered the phase `name`, whose number from 0 is `amount`.
        BossPhase = "phase",
        /// A squad took the order `name`.
        Order = "order",
        /// An enemy reached the end of the path `name`.
        Arrive = "arrive",
        /// The signal `name` was sent.
        Signal = "signal",
        /// The trigger `name` was entered.
        Trigger = "trigger",
        /// The last player left the trigger `name`.
        TriggerLeft = "trigger_left",
        /// The wave `name` started.
        Wave = "wave",
        /// The wave `name` was cleared.
        WaveCleared = "wave_cleared",
        /// The encounter `name` started.
        Encounter = "encounter",
        /// The encounter `name` was cleared.
        EncounterCleared = "encounter_cleared",
        /// The rule `name` fired. `amount` is its place in the level's list, from 0.
        Rule = "rule",
        /// The door, platform, hazard or spawner `name` was closed or started (`amount` 1), or opened or stopped (0).
        Switch = "switch",
        /// A tile was damaged, destroyed or replaced.
        Tile = "tile",
        /// The camera was locked to the zone `name`, let go, or set scrolling.
        Camera = "camera",
        /// There was a request about the track or layer `name`.
        Music = "music",
        /// The respawn point `name` was reached.
        RespawnPoint = "respawn_point",
        /// The level `name` started.
        Level = "level",
        /// The level `name` was finished.
        Finish = "finish",
        /// The game was lost.
        GameOver = "game_over",
        /// Player `amount` joined.
        Join = "join",
        /// Player `amount` left.
        Leave = "leave",
        /// The debugger set the path in `text`.
        Set = "set",
        /// An action could not be applied, for the reason in `text`.
        Refused = "refused",
        /// A limit was reached, which `text` names.
        Limit = "limit",
        /// A script printed `text`. `name` is its file, and `amount` the line.
        Print = "print",
        /// A script failed, for the reason in `text`. `name` is its file, and `amount` the line.
        ScriptFault = "script_fault",
    }
}

/// What made something happen. Each names something that has an event of its own, so causes chain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The level as its author laid it out.
    #[default]
    Level,
    /// An action of the player with this number.
    Input(u8),
    /// A shooter, a projectile, a hazard, a pickup or a parent: whatever entity did it.
    Entity(EntityId),
    Spawner(Name),
    Wave(Name),
    Encounter(Name),
    Trigger(Name),
    /// A camera zone or a music zone.
    Zone(Name),
    /// A rule, by its place in the level's list.
    Rule(u16),
    Signal(Name),
    Modifier(Name),
    /// The script that runs on an entity, and its file.
    Script {
        entity: EntityId,
        script: Name,
    },
    /// The sensors of a transition, for [`Sensor::in_mask`](crate::definitions::Sensor::in_mask).
    Sensors(u16),
    /// A solid or a hazard tile.
    Tile,
    /// Falling out of the bottom of the level, or of a view that can't follow.
    Pit,
    /// Being pinned between solids, or against the edge of the view.
    Crush,
    /// Being out of view, or out of the level.
    OutOfSight,
    /// Time running out.
    Timer,
}

/// One thing that happened. [`EventKind`] says what `name`, `amount` and `text` hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    pub phase: Phase,
    pub kind: EventKind,
    /// Whom it happened to; none for the level.
    pub entity: EntityId,
    pub name: Name,
    pub amount: i32,
    pub position: Vec2,
    pub cause: Cause,
    pub text: Option<Arc<str>>,
}

impl Event {
    /// An event of the level. The phase is filled in as it is recorded.
    #[inline]
    pub(crate) fn new(kind: EventKind, name: Name, cause: Cause) -> Self {
        Self { kind, name, cause, ..Self::default() }
    }

    #[inline]
    pub(crate) fn on(self, entity: EntityId, position: Vec2) -> Self {
        Self { entity, position, ..self }
    }

    #[inline]
    pub(crate) fn amount(self, amount: i32) -> Self {
        Self { amount, ..self }
    }

    pub(crate) fn text(self, text: impl Into<Arc<str>>) -> Self {
        Self { text: Some(text.into()), ..self }
    }
}

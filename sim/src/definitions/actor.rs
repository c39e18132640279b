//! Heroes and enemies.

use super::{Motion, Movement, fx, ratio};
use crate::{Fx, Id, Vec2, choice, record};

record! {
    /// Whom a player plays.
    pub struct Hero {
        /// The name on show.
        name: String = String::new(), [cosmetic];
        /// Words that scripts and queries can ask for.
        tags: Vec<Id> = Vec::new();
        /// Members of one faction don't hurt each other.
        faction: Id = Id::new("heroes");
        /// The collider, standing.
        size: Vec2 = Vec2::from_ints(12, 24), [size];
        /// The collider's height, crouching. It can't crouch if this is no less than its height.
        crouch_height: Fx = fx(14), [size];
        /// Health at the start, and at most.
        health: i32 = 3, [range(1, 1_000_000)];
        /// Armor at the start. It takes damage before health does.
        armor: i32 = 0, [range(0, 1_000_000)];
        /// The most armor that pickups can give.
        max_armor: i32 = 100, [range(0, 1_000_000)];
        /// Lives at the start, the present one included.
        lives: i32 = 3, [range(1, 1_000_000)];
        /// How long nothing hurts after a hit.
        invulnerability: Fx = Fx::ONE, [seconds];
        /// How long nothing hurts after a respawn.
        respawn_invulnerability: Fx = fx(2), [seconds];
        /// How long the whole game freezes when it is hurt.
        hit_stop: Fx = Fx::ZERO, [unit("s"), range(0, 5)];
        /// How it moves.
        movement: Movement = Movement::default();
        /// The loadout at the start. The first is in hand.
        weapons: Vec<Id> = Vec::new(), [refers("weapons"), most(16)];
        /// Modifiers at the start of each life.
        modifiers: Vec<Id> = Vec::new(), [refers("modifiers"), most(16)];
        /// What it picks up, and what it keeps.
        pickups: PickupRules = PickupRules::default();
        /// A Lua file that runs on it.
        script: Id = Id::NONE, [refers("scripts")];
        /// Its animation profile, if that is not the one with its own id.
        sprite: Id = Id::NONE, [sprite];
        /// Its sound profile.
        sounds: ActorSounds = ActorSounds::default(), [cosmetic];
    }

    /// What a hero picks up, and what it keeps.
    pub struct PickupRules {
        /// Added to each pickup's own magnet radius.
        magnet: Fx = Fx::ZERO, [pixels];
        /// It leaves pickups that have one of these tags.
        ignores: Vec<Id> = Vec::new();
        /// Whether it takes health, armor or ammo that it has no room for.
        when_full: bool = true;
        /// Whether its weapons last through a death.
        keep_weapons: bool = false;
    }

    /// The cues of a hero or an enemy.
    pub struct ActorSounds {
        /// On leaving the ground.
        jump: Id = Id::NONE, [cue];
        /// On reaching it.
        land: Id = Id::NONE, [cue];
        /// On entering water.
        splash: Id = Id::NONE, [cue];
        /// On damage that it survives.
        hurt: Id = Id::NONE, [cue];
        /// On a hit that does nothing.
        block: Id = Id::NONE, [cue];
        /// On its death.
        death: Id = Id::NONE, [cue];
        /// On a respawn.
        respawn: Id = Id::NONE, [cue];
    }

    /// Any actor that no player plays, friend or foe.
    pub struct Enemy {
        /// The name on show, as on a boss's bar.
        name: String = String::new(), [cosmetic];
        /// Words that scripts and queries can ask for.
        tags: Vec<Id> = Vec::new();
        /// When it is awake, and when it goes.
        archetype: Archetype = Archetype::Grunt;
        /// Members of one faction don't hurt each other. An ally's is `heroes`.
        faction: Id = Id::new("enemies");
        /// The collider.
        size: Vec2 = Vec2::from_ints(14, 14), [size];
        /// Whether players are blocked by it, and can stand on it.
        solid: bool = false;
        /// Where it can be hit. With none, anywhere on the collider.
        hurtboxes: Vec<Hurtbox> = Vec::new(), [most(16)];
        /// Health at the start, and at most.
        health: i32 = 1, [range(1, 1_000_000)];
        /// Takes damage before health does.
        armor: i32 = 0, [range(0, 1_000_000)];
        /// What touching it does to a player of another faction.
        contact: Blow = Blow::default();
        /// How it moves.
        movement: Movement = Movement::default();
        /// A set course, in place of its own movement.
        motion: Option<Motion> = None;
        /// Its state machine.
        behaviour: Id = Id::NONE, [refers("behaviours")];
        /// How it steers among others of its definition.
        flocking: Option<Flocking> = None;
        /// The places it may take in a squad.
        squad_roles: Vec<Role> = vec![Role::Leader, Role::Follower];
        /// All of them fire when it pulls the trigger.
        weapons: Vec<Id> = Vec::new(), [refers("weapons"), most(16)];
        /// For the player who kills it.
        score: i32 = 0, [range(0, 100_000_000)];
        /// One of these, picked by weight, is left at its death.
        drops: Vec<Loot> = Vec::new(), [most(64)];
        /// How long the whole game freezes at its death.
        hit_stop: Fx = Fx::ZERO, [unit("s"), range(0, 5)];
        /// A boss's phases, in order.
        phases: Vec<BossPhase> = Vec::new(), [most(32)];
        /// Other enemies that are fixed to it, and die with it.
        parts: Vec<Part> = Vec::new(), [most(32)];
        /// A Lua file that runs on it.
        script: Id = Id::NONE, [refers("scripts")];
        /// Its animation profile, if that is not the one with its own id.
        sprite: Id = Id::NONE, [sprite];
        /// Its sound profile.
        sounds: ActorSounds = ActorSounds::default(), [cosmetic];
    }

    /// What a touch or a hit does.
    pub struct Blow {
        /// Health taken. A blow with no damage and no modifiers does nothing.
        damage: i32 = 1, [damage];
        /// The speed at which the victim is thrown.
        knockback: Fx = Fx::ZERO, [speed];
        /// How long the victim can't act.
        stun: Fx = Fx::ZERO, [seconds];
        /// Status effects for the victim.
        modifiers: Vec<Id> = Vec::new(), [refers("modifiers"), most(16)];
    }

    /// A place where an enemy can be hit.
    pub struct Hurtbox {
        /// From the enemy's centre to the box's, when it faces right.
        offset: Vec2 = Vec2::ZERO, [unit("px"), range(-4096, 4096)];
        /// Its width and height.
        size: Vec2 = Vec2::from_ints(8, 8), [size];
        /// Of the damage: above 1 for a weak point, and 0 for a shield.
        multiplier: Fx = Fx::ONE, [factor];
    }

    /// Steering among neighbours, as pulls beside the pull of 1 toward where it wants to go.
    pub struct Flocking {
        /// How near a neighbour is.
        radius: Fx = fx(40), [unit("px"), range(1, 1024)];
        /// Away from neighbours, the more the nearer they are.
        separation: Fx = Fx::ONE, [factor];
        /// Toward their middle.
        cohesion: Fx = ratio(2, 5), [factor];
        /// Along their heading.
        alignment: Fx = ratio(2, 5), [factor];
    }

    /// One row of a drop table.
    pub struct Loot {
        /// What is left. With none, this row is the chance of nothing.
        pickup: Id = Id::NONE, [refers("pickups")];
        /// Its share of the chances.
        weight: u32 = 1, [range(1, 1_000_000)];
    }

    /// One phase of a boss. It ends when any of its `until` keys holds, unless it is the last.
    pub struct BossPhase {
        /// What rules call it.
        id: Id = Id::NONE;
        /// Ends when the boss has this much health or less. No hit takes it past this.
        until_health: Option<i32> = None, [range(1, 1_000_000)];
        /// Ends when all these parts are dead.
        until_parts: Vec<Id> = Vec::new(), [refers("enemy.parts")];
        /// Ends after this long.
        until_seconds: Option<Fx> = None, [seconds];
        /// In place of the boss's own behaviour.
        behaviour: Id = Id::NONE, [refers("behaviours")];
        /// In place of the boss's own weapons.
        weapons: Option<Vec<Id>> = None, [refers("weapons"), most(16)];
        /// Whether the boss itself can't be hurt. Its parts still can.
        invulnerable: bool = false;
    }

    /// An enemy that is fixed to another.
    pub struct Part {
        /// What phases and rules call it.
        id: Id = Id::NONE, [required];
        /// Gives its health, weapons and behaviour.
        enemy: Id = Id::NONE, [required, refers("enemies")];
        /// From the parent's centre, when that faces right.
        offset: Vec2 = Vec2::ZERO, [unit("px"), range(-4096, 4096)];
        /// What its death does to the parent.
        death: PartDeath = PartDeath::Alone;
        /// With `hurts_parent`, how much.
        damage: i32 = 1, [damage];
    }
}

choice! {
    pub enum Archetype {
        /// Wakes as it comes into view, holds fire outside it, and despawns when left behind.
        Grunt = "grunt",
        /// Wakes as it comes into view, never despawns, and is shown on the boss bar.
        Boss = "boss",
        /// Is always awake, fires anywhere and never despawns, as towers and their prey do.
        Resident = "resident",
        /// Like a grunt, but nothing picks it as a target and no wave waits for it.
        Prop = "prop",
    }

    pub enum Role {
        /// May lead, and take over when the leader dies.
        Leader = "leader",
        /// Keeps a slot in the formation.
        Follower = "follower",
    }

    pub enum PartDeath {
        /// Nothing.
        Alone = "alone",
        /// Takes `damage` from its health.
        HurtsParent = "hurts_parent",
        /// Kills it.
        KillsParent = "kills_parent",
    }
}

//! Pickups, modifiers, hazards and platforms.

use super::{Blow, fx};
use crate::{Fx, Id, Vec2, choice, record};

record! {
    /// A power-up.
    pub struct Pickup {
        /// The name on show.
        name: String = String::new(), [cosmetic];
        /// Words that scripts, queries and a hero's `pickups.ignores` can ask for.
        tags: Vec<Id> = Vec::new();
        /// What it gives.
        kind: Gift = Gift::Nothing;
        /// How much health, armor or ammo, or how many lives or weapon levels.
        amount: i32 = 1, [range(0, 1_000_000)];
        /// The weapon that it gives, refills or upgrades. The last two default to the one in hand.
        weapon: Id = Id::NONE, [refers("weapons")];
        /// The modifier that it gives.
        modifier: Id = Id::NONE, [refers("modifiers")];
        /// In place of the modifier's own duration.
        duration: Option<Fx> = None, [seconds];
        /// What a weapon does for a hero who has it already. A modifier has its own rules.
        stacking: Stacking = Stacking::Upgrade;
        /// For the player who takes it.
        score: i32 = 0, [range(0, 100_000_000)];
        /// The collider.
        size: Vec2 = Vec2::from_ints(12, 12), [size];
        /// Whether it falls.
        falls: bool = false;
        /// It goes after this long. With 0 it stays.
        despawn: Fx = Fx::ZERO, [seconds];
        /// It flies to a player who is this near.
        magnet: Fx = Fx::ZERO, [pixels];
        /// How fast it flies.
        magnet_speed: Fx = fx(180), [speed];
        /// A Lua file that runs on it.
        script: Id = Id::NONE, [refers("scripts")];
        /// Its sprite, if that is not the one with its own id.
        sprite: Id = Id::NONE, [sprite];
        /// The cue for taking it.
        sound: Id = Id::NONE, [cue];
    }

    /// A buff or a debuff. A figure becomes (its own + all that is added) × all multipliers.
    pub struct Modifier {
        /// The name on show.
        name: String = String::new(), [cosmetic];
        /// Words that scripts and queries can ask for.
        tags: Vec<Id> = Vec::new();
        /// How long it lasts. With 0, until death.
        duration: Fx = fx(5), [seconds];
        /// Added, for each stack.
        add: Stats = Stats::default();
        /// Multiplied, for each stack.
        multiply: Stats = Stats::default();
        /// What it allows or forbids.
        flags: Vec<Capability> = Vec::new();
        /// Health given each `period`, for each stack. Below 0 it is damage.
        health: i32 = 0, [range(-30_000, 30_000)];
        /// The time between those.
        period: Fx = Fx::ONE, [seconds];
        /// How often it can be on one actor at once.
        max_stacks: u8 = 1, [range(1, 32)];
        /// What a second dose does to the time that is left.
        refresh: Refresh = Refresh::Reset;
    }

    /// The figures that a modifier can change.
    pub struct Stats {
        /// Top speed, in px/s.
        speed: Option<Fx> = None;
        /// Jump height, in px.
        jump_height: Option<Fx> = None;
        /// The gravity factor.
        gravity: Option<Fx> = None;
        /// Acceleration and friction, in px/s².
        acceleration: Option<Fx> = None;
        /// The time between shots, in seconds.
        cadence: Option<Fx> = None;
        /// Damage dealt by weapons.
        damage: Option<Fx> = None;
        /// Damage taken.
        damage_taken: Option<Fx> = None;
    }

    /// Spikes, a flame jet or a laser gate.
    pub struct Hazard {
        /// Words that scripts and queries can ask for.
        tags: Vec<Id> = Vec::new();
        /// The box that hurts.
        size: Vec2 = Vec2::from_ints(16, 16), [size];
        /// What touching it does.
        hit: Blow = Blow::default();
        /// Whether it hurts enemies too.
        hurts_enemies: bool = false;
        /// How long it is live in each cycle.
        on: Fx = Fx::ONE, [seconds];
        /// How long it is safe in each cycle. With 0 it is always live.
        off: Fx = Fx::ZERO, [seconds];
        /// Its sprite, if that is not the one with its own id.
        sprite: Id = Id::NONE, [sprite];
    }

    /// A moving platform, a crusher or a door.
    pub struct Platform {
        /// Words that scripts and queries can ask for.
        tags: Vec<Id> = Vec::new();
        /// The collider.
        size: Vec2 = Vec2::from_ints(48, 8), [size];
        /// Whether it only catches from above.
        one_way: bool = false;
        /// Along its path.
        speed: Fx = fx(40), [speed];
        /// How long it rests at each point of its path.
        pause: Fx = Fx::ZERO, [seconds];
        /// Whether it waits for a player to stand on it.
        waits_for_rider: bool = false;
        /// Its sprite, if that is not the one with its own id.
        sprite: Id = Id::NONE, [sprite];
        /// The cue for opening or closing, as a door.
        sound: Id = Id::NONE, [cue];
    }
}

choice! {
    pub enum Gift {
        /// Only its score, and whatever rules and scripts make of it.
        Nothing = "score",
        /// Health, up to the hero's most.
        Health = "health",
        /// Armor, up to the hero's most.
        Armor = "armor",
        /// Lives.
        Life = "life",
        /// A weapon, which takes its slot and is put in hand.
        Weapon = "weapon",
        /// Weapon levels.
        Upgrade = "upgrade",
        /// Ammo.
        Ammo = "ammo",
        /// A modifier.
        Modifier = "modifier",
    }

    pub enum Stacking {
        /// Refills it, and raises its level.
        Upgrade = "upgrade",
        /// Only refills it.
        Refill = "refill",
    }

    pub enum Capability {
        /// Nothing hurts it but pits and crushing.
        Invulnerable = "invulnerable",
        /// It can't move or fire.
        Frozen = "frozen",
        /// It can't jump.
        NoJump = "no_jump",
        /// It can't fire.
        NoFire = "no_fire",
        /// It flies.
        Flight = "flight",
        /// It has one more jump in the air.
        AirJump = "air_jump",
    }

    pub enum Refresh {
        /// Starts it again.
        Reset = "reset",
        /// Adds to it.
        Extend = "extend",
        /// Leaves it.
        Keep = "keep",
    }
}

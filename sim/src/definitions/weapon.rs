//! Weapons and what they launch.

use super::{Blow, Space, fx, ratio};
use crate::{Fx, Id, Vec2, choice, record};

record! {
    /// What an actor fires or swings.
    pub struct Weapon {
        /// The name on show.
        name: String = String::new(), [cosmetic];
        /// Words that scripts and queries can ask for.
        tags: Vec<Id> = Vec::new();
        /// A hero holds one weapon in each slot.
        slot: u8 = 1, [range(1, 16)];
        /// What the trigger does.
        mode: FireMode = FireMode::Automatic;
        /// The least time from one shot, burst or swing to the next.
        cadence: Fx = ratio(1, 5), [seconds];
        /// `burst`: shots in a burst.
        burst: u8 = 3, [range(1, 255)];
        /// `burst`: the time between them.
        burst_gap: Fx = ratio(1, 15), [seconds];
        /// `charge`: how long the trigger is held for a full charge.
        charge_time: Fx = Fx::ONE, [seconds];
        /// `charge`: the damage of a full charge, as a multiple of the usual.
        charge_damage: Fx = fx(3), [factor];
        /// `charge`: what a full charge launches, in place of `projectile`.
        charged_projectile: Id = Id::NONE, [refers("projectiles")];
        /// Shots between reloads. With 0 it never reloads.
        magazine: i32 = 0, [range(0, 1_000_000)];
        /// All the shots it has when new, and at most. Endless if left out.
        ammo: Option<i32> = None, [range(1, 1_000_000)];
        /// How long a reload takes.
        reload: Fx = Fx::ONE, [seconds];
        /// Heat from each shot. At 1 it overheats, and can't fire until it is cold.
        heat: Fx = Fx::ZERO, [range(0, 1)];
        /// Heat lost in a second.
        cooling: Fx = Fx::HALF, [range(0, 100)];
        /// Where shots start, from the actor's centre when it faces right. Each muzzle fires every time.
        muzzles: Vec<Vec2> = vec![Vec2::ZERO], [unit("px"), range(-4096, 4096), most(16)];
        /// How far from the muzzle, along the aim, a shot appears.
        barrel: Fx = Fx::ZERO, [unit("px"), range(0, 4096)];
        /// What it launches. With none it is hitscan, and hits at once along a line.
        projectile: Id = Id::NONE, [refers("projectiles")];
        /// How far hitscan reaches.
        range: Fx = fx(400), [pixels];
        /// `melee`: the box that is struck, in front of the actor.
        reach: Vec2 = Vec2::from_ints(20, 20), [size];
        /// What hitscan or melee does. A projectile has its own.
        hit: Blow = Blow::default();
        /// Status effects for whatever it hits, by any means.
        modifiers: Vec<Id> = Vec::new(), [refers("modifiers"), most(16)];
        /// The speed at which a shot pushes the actor back.
        recoil: Fx = Fx::ZERO, [speed];
        /// The most that a shot strays to each side, at random.
        inaccuracy: Fx = Fx::ZERO, [unit("°"), range(0, 180)];
        /// Shots from each muzzle at once.
        shots: u8 = 1, [range(1, 128)];
        /// From the first of those to the last. At 360 they make an even ring.
        fan: Fx = Fx::ZERO, [unit("°"), range(0, 360)];
        /// It holds fire while this many of its projectiles are in flight. With 0 there is no cap.
        max_live: u32 = 0;
        /// What changes at level 2, 3 and so on. Each builds on those before it.
        upgrades: Vec<Upgrade> = Vec::new(), [most(16)];
        /// The directions it can point in.
        aim: Aim = Aim::EightWay;
        /// How fast it turns, as a turret does. With 0 it turns at once.
        turn_rate: Fx = Fx::ZERO, [unit("°/s"), range(0, 100_000)];
        /// Shown in the actor's animation, for a stance of its own.
        heavy: bool = false;
        /// A clip to show in place of `fire` or `melee`.
        animation: Id = Id::NONE, [cosmetic];
        /// Its cues.
        sounds: WeaponSounds = WeaponSounds::default(), [cosmetic];
    }

    /// One level of a weapon. What is left out stays as it was.
    pub struct Upgrade {
        /// The new cadence.
        cadence: Option<Fx> = None, [seconds];
        /// The new number of shots.
        shots: Option<u8> = None, [range(1, 128)];
        /// The new fan.
        fan: Option<Fx> = None, [unit("°"), range(0, 360)];
        /// The new projectile.
        projectile: Id = Id::NONE, [refers("projectiles")];
        /// The damage, as a multiple of level 1's.
        damage: Option<Fx> = None, [factor];
        /// The new cap on projectiles in flight.
        max_live: Option<u32> = None;
    }

    /// The cues of a weapon.
    pub struct WeaponSounds {
        /// On a shot or a swing.
        fire: Id = Id::NONE, [cue];
        /// At the start of a reload.
        reload: Id = Id::NONE, [cue];
        /// On pulling the trigger with no ammo.
        empty: Id = Id::NONE, [cue];
        /// On overheating.
        overheat: Id = Id::NONE, [cue];
        /// On reaching a full charge.
        charged: Id = Id::NONE, [cue];
    }

    /// A bullet, a rocket or a grenade.
    pub struct Projectile {
        /// Words that scripts and queries can ask for.
        tags: Vec<Id> = Vec::new();
        /// At launch.
        speed: Fx = fx(240), [speed];
        /// It ends after this long.
        lifetime: Fx = fx(2), [unit("s"), range(0, 240)];
        /// A multiple of the game's gravity, for an arc.
        gravity: Fx = Fx::ZERO, [unit("×"), range(-100, 100)];
        /// The collider, against actors and projectiles. Tiles and platforms stop its centre.
        size: Vec2 = Vec2::from_ints(4, 4), [size];
        /// What it can hit.
        mask: Vec<Obstacle> = vec![Obstacle::Tiles, Obstacle::Players, Obstacle::Enemies, Obstacle::Projectiles];
        /// What a hit does.
        hit: Blow = Blow::default();
        /// How many actors it passes through before one stops it.
        pierce: u8 = 0, [range(0, 250)];
        /// What it does at a tile or a platform.
        response: Response = Response::End;
        /// `bounce`: how often, before a wall ends it.
        bounces: u8 = 3, [range(0, 250)];
        /// `bounce`: how much of its speed into the wall comes back.
        bounciness: Fx = Fx::ONE, [factor];
        /// How fast it turns toward the nearest target.
        homing: Fx = Fx::ZERO, [unit("°/s"), range(0, 100_000)];
        /// How near that target must be.
        homing_range: Fx = fx(200), [pixels];
        /// How far its heading swings to each side, for a sine wave.
        weave: Fx = Fx::ZERO, [unit("°"), range(0, 180)];
        /// The time of one wave.
        weave_period: Fx = Fx::HALF, [seconds];
        /// What its flight is measured against.
        space: Space = Space::World;
        /// Damage that shoots it down. With 0 nothing does.
        health: i32 = 0, [damage];
        /// A blast where it ends.
        explosion: Option<Explosion> = None;
        /// What it leaves where it ends.
        spawns: Vec<FollowUp> = Vec::new(), [most(16)];
        /// A Lua file that runs on it.
        script: Id = Id::NONE, [refers("scripts")];
        /// Its sprite, if that is not the one with its own id.
        sprite: Id = Id::NONE, [sprite];
        /// The cue for hitting something.
        sound: Id = Id::NONE, [cue];
    }

    /// A blast that hits all of another faction within a circle, and tiles that can be destroyed.
    pub struct Explosion {
        /// Its reach.
        radius: Fx = fx(24), [unit("px"), range(1, 1024)];
        /// What it does to each.
        hit: Blow = Blow::default();
        /// Its cue.
        sound: Id = Id::NONE, [cue];
    }

    /// What a projectile leaves behind. Give one of `projectile`, `enemy` and `pickup`.
    pub struct FollowUp {
        /// Launched for the same owner.
        projectile: Id = Id::NONE, [refers("projectiles")];
        /// Spawned.
        enemy: Id = Id::NONE, [refers("enemies")];
        /// Dropped.
        pickup: Id = Id::NONE, [refers("pickups")];
        /// How many.
        count: u8 = 1, [range(1, 128)];
        /// From the first projectile to the last, about the old heading. At 360 they make an even ring.
        fan: Fx = fx(360), [unit("°"), range(0, 360)];
    }
}

choice! {
    pub enum FireMode {
        /// Fires for as long as it is held.
        Automatic = "automatic",
        /// Fires once for each press.
        Single = "single",
        /// Fires a burst for each press.
        Burst = "burst",
        /// Charges while it is held, and fires when it is let go.
        Charge = "charge",
        /// Strikes a box in front. A hero swings it with the melee button, whatever is in hand.
        Melee = "melee",
    }

    pub enum Aim {
        /// The nearest of eight.
        EightWay = "eight_way",
        /// Any.
        Free = "free",
        /// Only the way the actor faces.
        Forward = "forward",
    }

    pub enum Obstacle {
        /// Solid tiles, slopes, solid platforms and closed doors.
        Tiles = "tiles",
        /// Players of another faction.
        Players = "players",
        /// Enemies of another faction.
        Enemies = "enemies",
        /// Another faction's projectiles, if they can be shot down.
        Projectiles = "projectiles",
    }

    pub enum Response {
        /// It ends.
        End = "end",
        /// It bounces off.
        Bounce = "bounce",
        /// It stays there until its lifetime is over.
        Stick = "stick",
    }
}

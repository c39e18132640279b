//! Players and enemies, and the [`Actor`] that each of them is.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Animation, Keyed};
use crate::definitions::Behaviour;
use crate::{Cause, EntityId, Fx, Name, Rect, Tick, Vec2};

/// Declares [`Actor`] and the kinds that hold one. A kind dereferences to its actor, and serializes
/// as one flat struct, so that a path is `players[0].health`. `serde(flatten)` would do that too,
/// but slowly, and not for postcard.
macro_rules! actors {
    (@actor { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        /// What players and enemies have in common.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Actor {
            $($(#[$doc])* pub $field: $type,)*
        }
    };
    (
        @kind $(#[$doc:meta])* $kind:ident
        { $($(#[$shared_doc:meta])* $shared:ident: $shared_type:ty,)* }
        { $($(#[$own_doc:meta])* $own:ident: $own_type:ty,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $kind {
            pub actor: Actor,
            $($(#[$own_doc])* pub $own: $own_type,)*
        }

        impl std::ops::Deref for $kind {
            type Target = Actor;

            #[inline]
            fn deref(&self) -> &Actor {
                &self.actor
            }
        }

        impl std::ops::DerefMut for $kind {
            #[inline]
            fn deref_mut(&mut self) -> &mut Actor {
                &mut self.actor
            }
        }

        impl Serialize for $kind {
            #[inline]
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                const FIELDS: usize = [$(stringify!($shared),)* $(stringify!($own),)*].len();
                let mut fields = to.serialize_struct(stringify!($kind), FIELDS)?;
                $(fields.serialize_field(stringify!($shared), &self.actor.$shared)?;)*
                $(fields.serialize_field(stringify!($own), &self.$own)?;)*
                fields.end()
            }
        }

        const _: () = {
            type Whole = self::$kind;
            {
                #[derive(Default, Deserialize)]
                #[serde(default)]
                struct $kind {
                    $($shared: $shared_type,)*
                    $($own: $own_type,)*
                }

                impl<'de> Deserialize<'de> for Whole {
                    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                        let flat = $kind::deserialize(from)?;
                        let actor = Actor { $($shared: flat.$shared,)* };
                        Ok(Self { actor, $($own: flat.$own,)* })
                    }
                }
            }
        };
    };
    ($shared:tt $($(#[$doc:meta])* $kind:ident $own:tt)*) => {
        actors!(@actor $shared);
        $(actors!(@kind $(#[$doc])* $kind $shared $own);)*
    };
}

actors! {
    {
        id: EntityId,
        definition: Name,
        /// The centre of its collider.
        position: Vec2,
        velocity: Vec2,
        /// It is dead at 0.
        health: i32,
        grounded: bool,
        armor: i32,
        /// -1 for left, and 1 for right.
        facing: i8,
        /// In degrees.
        aim: Fx,
        /// Its collider, in its present stance.
        size: Vec2,
        faction: Name,
        born: Tick,
        origin: Cause,
        /// How far it moved in this tick.
        moved: Vec2,
        intent: Intent,
        footing: Footing,
        stun_ticks: u32,
        invulnerable_ticks: u32,
        /// When it was last hurt; 0 if never.
        hurt_at: Tick,
        weapons: Vec<Weapon>,
        modifiers: Vec<Modifier>,
        animation: Animation,
        /// 1 as it fires, dying away to 0.
        recoil: Fx,
        /// Counts its teleports, round and round.
        warps: u8,
    }

    /// A hero, and the player who plays it. It stays while it is dead.
    Player {
        number: u8,
        /// With the present one.
        lives: i32,
        score: i32,
        /// The slot of the weapon in hand.
        slot: u8,
        /// Its death has been counted, and it waits to come back.
        dead: bool,
        respawn_ticks: u32,
        /// The last place where it stood on firm, harmless ground.
        safe: Vec2,
    }

    /// An actor that no player plays.
    Enemy {
        /// The innermost state of its behaviour.
        state: Name,
        /// Its `age` on entering each state that it is in, from the outermost.
        entered: [u32; Behaviour::MAX_DEPTH],
        /// Ticks that it has been awake.
        age: u32,
        awake: bool,
        /// Whether it has ever been in view.
        seen: bool,
        target: EntityId,
        /// The id of the marker or part that it is.
        marker: Name,
        /// The way it faced at first, which its `motion` goes by.
        heading: i8,
        route: Option<Box<Route>>,
        squad: EntityId,
        /// Its place among its squad's members, or among its parent's parts.
        place: u8,
        /// The enemy that it is a part of.
        parent: EntityId,
        /// A boss's phase, from 0.
        phase: u8,
        /// Its `age` on entering that phase.
        phase_entered: u32,
        /// It is removed at the end of this tick.
        gone: bool,
    }
}

/// What an actor is trying to do. Input or a behaviour sets it, and the later phases act on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Intent {
    /// As a multiple of its top speed.
    pub movement: Vec2,
    /// The angle to aim at. With none, it aims the way it faces.
    pub aim: Option<Fx>,
    /// A press of jump that is yet to be acted on.
    pub jump: bool,
    pub jump_held: bool,
    /// A pull of the trigger that is yet to be acted on.
    pub fire: bool,
    pub fire_held: bool,
    pub sprint: bool,
    pub reload: bool,
    pub melee: bool,
    /// Its velocity is a script's to set, so nothing speeds it up or slows it down.
    pub coast: bool,
}

/// How an actor stands with the ground, ladders and water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Footing {
    /// The platform or solid enemy that it stands on.
    pub support: EntityId,
    /// The one-way platform that it is dropping through.
    pub dropping: EntityId,
    pub coyote_ticks: u16,
    pub buffer_ticks: u16,
    pub hold_ticks: u16,
    /// Until it may take hold of a ladder again.
    pub regrab_ticks: u16,
    /// Jumps since it left the ground, besides the first.
    pub air_jumps: u8,
    /// The side on which a wall stopped it in this tick: -1, 0 or 1.
    pub wall: i8,
    /// It is in a jump that is still held.
    pub jumping: bool,
    pub climbing: bool,
    pub crouching: bool,
    pub wet: bool,
}

/// A weapon that an actor carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Weapon {
    pub definition: Name,
    pub slot: u8,
    /// From 1.
    pub level: u8,
    /// All the shots that it has left, if they are counted.
    pub ammo: Option<i32>,
    /// Shots until it must reload.
    pub loaded: i32,
    pub cooldown_ticks: u32,
    pub reload_ticks: u32,
    /// Ticks that it has been charging.
    pub charge: u32,
    /// Shots left in this burst.
    pub burst: u8,
    pub heat: Fx,
    pub overheated: bool,
}

/// A modifier on an actor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Modifier {
    pub definition: Name,
    pub stacks: u8,
    /// 0 if it lasts until death.
    pub remaining_ticks: u32,
    pub age: u32,
}

/// Progress along one of the level's paths.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Route {
    pub path: Name,
    /// The point of the path that it is going to.
    pub next: u32,
    pub backward: bool,
    /// On a path that is navigated, the turns on the way to that point, the nearest last.
    pub waypoints: Vec<Vec2>,
    /// Pixels to the end of the path. The enemy with the least is furthest ahead. It is 0
    /// until the route is first followed.
    pub remaining: Fx,
    /// The part of that which lies beyond the place that it is making for.
    pub beyond: Fx,
    /// Whether `waypoints` and `beyond` are worked out for this leg.
    pub planned: bool,
    pub finished: bool,
}

impl Route {
    /// `remaining`, unless that is yet to be measured, as on the tick of a spawn.
    pub(crate) fn measured(&self) -> Option<Fx> {
        (self.planned || self.finished || self.remaining != Fx::ZERO).then_some(self.remaining)
    }
}

impl Actor {
    /// Its collider.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::around(self.position, self.size)
    }

    /// Whether it has health left.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Puts it somewhere else at once, with nothing drawn in between.
    pub(crate) fn warp(&mut self, to: Vec2) {
        self.position = to;
        self.moved = Vec2::ZERO;
        self.warps = self.warps.wrapping_add(1);
    }
}

impl Player {
    /// The weapon in hand.
    pub fn weapon(&self) -> Option<&Weapon> {
        self.weapons.iter().find(|weapon| weapon.slot == self.slot)
    }
}

impl Enemy {
    /// Awake, alive and not yet removed.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.awake & !self.gone & self.is_alive()
    }
}

impl Keyed for Player {
    fn key(&self) -> u32 {
        self.number.into()
    }

    fn origin(&self) -> Cause {
        self.origin
    }
}

impl Keyed for Enemy {
    #[inline]
    fn key(&self) -> u32 {
        self.id.0
    }

    fn origin(&self) -> Cause {
        self.origin
    }
}

//! What a script can ask of the engine, and what it can be told.
//!
//! Journals in saved games hold these by position, so variants are only ever appended.

use serde::{Deserialize, Serialize};

use crate::{EntityId, Value};

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum $name { $($variant),* }

        impl $name {
            pub const ALL: [Self; [$($text),*].len()] = [$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text),* }
            }

            pub fn from_code(code: i64) -> Option<Self> {
                Self::ALL.get(usize::try_from(code).ok()?).copied()
            }
        }
    };
}

named! {
    Request {
        Read = "read",
        Write = "write",
        Recall = "recall",
        Store = "store",
        Keys = "keys",
        Tick = "tick",
        Random = "random",
        Print = "print",
        Fire = "fire",
        Shoot = "shoot",
        Move = "move",
        Hurt = "hurt",
        Modify = "modify",
        Destroy = "destroy",
        HasTag = "has_tag",
        AngleTo = "angle_to",
        DistanceTo = "distance_to",
        Sees = "sees",
        Get = "get",
        Player = "player",
        NearestPlayer = "nearest_player",
        Within = "within",
        Count = "count",
        Solid = "solid",
        View = "view",
        Spawn = "spawn",
        Send = "send",
        Sound = "sound",
    }
}

named! {
    /// A field of an entity's handle.
    Field {
        X = "x",
        Y = "y",
        Vx = "vx",
        Vy = "vy",
        Aim = "aim",
        Facing = "facing",
        Animation = "animation",
        Id = "id",
        Kind = "kind",
        Name = "name",
        Alive = "alive",
        Health = "health",
        Grounded = "grounded",
        State = "state",
        Remaining = "remaining",
        Age = "age",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Answer {
    Nil,
    Plain(Value),
    Entity(EntityId),
    Entities(Vec<EntityId>),
    /// A number from 0 up to 1, in units of 2⁻⁵³.
    Fraction(u64),
}

impl From<Option<EntityId>> for Answer {
    fn from(entity: Option<EntityId>) -> Self {
        entity.map_or(Self::Nil, Self::Entity)
    }
}

impl From<Value> for Answer {
    fn from(value: Value) -> Self {
        Self::Plain(value)
    }
}

//! The entities that are not actors.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::{Keyed, Route};
use crate::definitions::Order;
use crate::{Cause, EntityId, Name, Rect, Tick, Vec2};

/// A projectile in flight. There may be tens of thousands, so it is small and has no padding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
#[non_exhaustive]
pub struct Projectile {
    pub id: EntityId,
    pub definition: Name,
    pub position: Vec2,
    pub velocity: Vec2,
    pub born: Tick,
    /// Who shot it; none if a spawner did.
    pub owner: EntityId,
    /// The weapon or the spawner that it came from.
    pub source: Name,
    pub faction: Name,
    pub damage: i16,
    /// 0 if it can't be shot down.
    pub health: i16,
    /// Ticks in flight.
    pub age: u16,
    /// Actors that it has passed through.
    pub pierced: u8,
    /// Walls that it has met.
    pub bounced: u8,
}

impl Projectile {
    /// The age of one that is removed at the end of this tick.
    pub(crate) const GONE: u16 = u16::MAX;

    #[inline]
    pub(crate) fn is_gone(&self) -> bool {
        self.age == Self::GONE
    }
}

impl Keyed for Projectile {
    #[inline]
    fn key(&self) -> u32 {
        self.id.0
    }

    fn origin(&self) -> Cause {
        match (self.owner, self.source) {
            (EntityId::NONE, Name::NONE) => Cause::Level,
            (EntityId::NONE, spawner) => Cause::Spawner(spawner),
            (owner, _) => Cause::Entity(owner),
        }
    }
}

macro_rules! entities {
    ($($(#[$doc:meta])* $kind:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct $kind {
            pub id: EntityId,
            pub definition: Name,
            /// Its centre.
            pub position: Vec2,
            pub born: Tick,
            pub origin: Cause,
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl Keyed for $kind {
            fn key(&self) -> u32 {
                self.id.0
            }

            fn origin(&self) -> Cause {
                self.origin
            }
        }
    )*};
}

entities! {
    /// A power-up that is waiting to be taken.
    Pickup {
        velocity: Vec2,
        /// The id of the marker that it is.
        marker: Name,
        /// Until it despawns; 0 if it stays.
        remaining_ticks: u32,
        /// It is removed at the end of this tick.
        gone: bool,
    }

    /// Something in the level that hurts to touch.
    Hazard {
        size: Vec2,
        /// The id of the marker that it is.
        marker: Name,
        /// Whether its cycle is running.
        active: bool,
        /// Whether it hurts now.
        live: bool,
        /// Ticks into its cycle.
        cycle: u32,
    }

    /// A platform or a door.
    Platform {
        size: Vec2,
        velocity: Vec2,
        /// How far it moved in this tick.
        moved: Vec2,
        /// The id of the marker that it is.
        marker: Name,
        /// An open door is not there.
        open: bool,
        /// Whether it follows its path.
        active: bool,
        pause_ticks: u32,
        route: Option<Route>,
    }

    /// An area that notices players. Its `definition` is its id in the level.
    Trigger {
        size: Vec2,
        occupied: bool,
        /// How often it has fired.
        fired: u32,
    }

    /// A group of enemies, each of which names it. Its `position` is the anchor of the formation.
    Squad {
        /// The id of the marker that it is.
        marker: Name,
        leader: EntityId,
        /// Shared by all its members.
        target: EntityId,
        facing: i8,
        order: Order,
        /// Until it regroups, or, regrouping, until it may break formation again.
        order_ticks: u32,
        /// What its members' `signal` sensors notice in this tick.
        signal: Name,
        /// What they will notice in the next.
        next_signal: Name,
    }
}

impl Platform {
    /// Its collider.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::around(self.position, self.size)
    }
}

//! How much a state may hold. What would go past a limit does not happen, and a `limit` event says so.

use super::Kind;

/// Changed tiles in one level.
pub(crate) const TILE_CHANGES: usize = 65_536;
/// Rules that are waiting between two steps.
pub(crate) const SEQUENCES: usize = 1024;
/// Rules that fire in one tick.
pub(crate) const RULES_IN_A_TICK: usize = 1024;
/// Entities that come to be in one tick.
pub(crate) const SPAWNS_IN_A_TICK: usize = 131_072;
/// Hits that wait for the `damage` phase.
pub(crate) const HITS_IN_A_TICK: usize = 262_144;
/// Rounds in one tick in which a death or a blast leads to another.
pub(crate) const CHAIN_REACTIONS: usize = 16;
/// Routes that are searched for in one tick. The rest wait their turn.
pub(crate) const SEARCHES_IN_A_TICK: usize = 8;
/// Modifiers on one actor.
pub(crate) const MODIFIERS: usize = 32;
/// Parts of parts of an enemy.
pub(crate) const PART_DEPTH: u8 = 4;
/// Presentation events that the state remembers. The oldest shots and impacts go first.
pub const EFFECTS: usize = 160;
/// Music requests that the state remembers.
pub const MUSIC_REQUESTS: usize = 256;

/// Entities of one kind.
pub const fn of(kind: Kind) -> usize {
    match kind {
        Kind::Player => crate::MAX_PLAYERS as usize,
        Kind::Projectile => 131_072,
        Kind::Enemy | Kind::Pickup => 16_384,
        Kind::Hazard | Kind::Trigger | Kind::Squad => 4096,
        Kind::Platform => 1024,
    }
}

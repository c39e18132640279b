//! The outcome hash. Stored runs are checked against it in every later release, so nothing here
//! may ever change.

use xxhash_rust::xxh3::xxh3_64;

use crate::{State, Vec2};

pub(super) fn hash(state: &State) -> u64 {
    let parts = [
        state.level.name.0.into(),
        state.players.iter().map(|player| i64::from(player.score)).sum::<i64>() as u64,
        state.players.iter().map(|player| i64::from(player.lives)).sum::<i64>() as u64,
        sum(1, state.players.iter().map(|it| (it.position, it.health))),
        sum(2, state.enemies.iter().map(|it| (it.position, it.health))),
        sum(3, state.projectiles.iter().map(|it| (it.position, it.health.into()))),
        sum(4, state.pickups.iter().map(|it| (it.position, 0))),
    ];
    xxh3_64(parts.map(u64::to_le_bytes).as_flattened())
}

/// A sum, so that order and ids don't matter.
#[inline]
fn sum(kind: u64, entities: impl Iterator<Item = (Vec2, i32)>) -> u64 {
    entities.fold(0, |sum: u64, (position, health)| {
        let (x, y) = (position.x.to_bits() as u32, position.y.to_bits() as u32);
        let place = u64::from(x) | u64::from(y) << 32;
        let rest = u64::from(health as u32) | kind << 32;
        let mixed = fold(place ^ 0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93);
        sum.wrapping_add(fold(mixed ^ rest, 0xa076_1d64_78bd_642f))
    })
}

#[inline]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

//! What `record` and `bench` share: the stress scene, and the bounds on the numbers they take.

use std::sync::Arc;

use backtick_sim::format::MAX_TICKS;
use backtick_sim::math::Clock;
use backtick_sim::{Definitions, Tick, stress};
use clap::value_parser;

use super::Failure;

pub(super) const STRESS_TICK_RATE: u32 = 60;

type Bounded<T> = clap::builder::RangedI64ValueParser<T>;

pub(super) fn tick_count() -> Bounded<Tick> {
    value_parser!(Tick).range(..=i64::from(MAX_TICKS))
}

pub(super) fn player_count() -> Bounded<u8> {
    value_parser!(u8).range(1..=64)
}

pub(super) fn entity_count() -> Bounded<u32> {
    value_parser!(u32).range(1..=i64::from(stress::MAX_ENTITIES))
}

pub(super) fn tick_rate() -> Bounded<u32> {
    value_parser!(u32).range(i64::from(Clock::MIN_RATE)..=i64::from(Clock::MAX_RATE))
}

pub(super) fn stress_scene(entities: u32, tick_rate: u32) -> Result<Arc<Definitions>, Failure> {
    stress::scene(entities, tick_rate)
        .map(Arc::new)
        .map_err(|problem| Failure::new(problem.message))
}

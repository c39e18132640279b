//! Entities by path, and when they exist.

use std::ops::RangeInclusive;

use backtick_sim::reflect::{Layout, Path, Segment};
use backtick_sim::{EntityId, Kind, State, Tick};

use super::Error;
use crate::timeline::{Progress, Tape};

/// The fields that say most about an entity, where it has them.
const TELLING_FIELDS: &[&str] = &[
    "health",
    "state",
    "animation.pose",
    "grounded",
    "order",
    "occupied",
    "live",
    "open",
    "position.x",
    "position.y",
];
/// Over this few ticks, stepping costs less than seeking again.
const SHORT_TICKS: Tick = 128;

/// Such as `enemies[17]`. A player's key is its number, and any other entity's is its id.
pub fn path(kind: Kind, key: u32) -> Path {
    Path::root().field(kind.group()).index(key.into())
}

/// The entity that `path` is, or is in.
pub fn owner(path: &Path) -> Option<Path> {
    key(path).map(|_| path.prefix(2))
}

pub(super) fn key(path: &Path) -> Option<(Kind, u32)> {
    let [Segment::Field(group), Segment::Index(key), ..] = path.segments() else { return None };
    Some((*Kind::ALL.iter().find(|kind| kind.group() == group)?, u32::try_from(*key).ok()?))
}

/// The id of the entity that `path` is in. Only a player's needs the state.
pub(super) fn id(path: &Path, state: &State) -> Option<EntityId> {
    match key(path)? {
        (Kind::Player, number) => state.players.get(number).map(|player| player.id),
        (_, id) => Some(EntityId(id)),
    }
}

/// The fields to show of `entity` until others are chosen, as paths from it.
pub fn telling_fields(entity: &Path) -> Vec<Path> {
    let exists = |field: &Path| {
        Layout::at(&entity.segments().iter().chain(field.segments()).cloned().collect()).is_some()
    };
    TELLING_FIELDS.iter().filter_map(|field| Path::parse(field).ok()).filter(exists).collect()
}

/// The part of `ticks` outside which the entity that `path` is in does not exist.
///
/// Ids are given in order and never twice, so a birth and a death each take a few seeks to find.
/// A player may leave and come back, and so gets all of `ticks`, as does a path into no entity.
pub(super) fn presence(
    tape: &Tape,
    path: &Path,
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
) -> Result<Option<RangeInclusive<Tick>>, Error> {
    let Some((_, id)) = key(path).filter(|(kind, _)| *kind != Kind::Player) else {
        return Ok(Some(ticks));
    };
    let (id, last) = (EntityId(id), *ticks.end());
    let Some(born) = birth(tape, id, ticks, progress)? else { return Ok(None) };
    let gone = first_tick_when(tape, born..=last, &|state| state.locate(id).is_none(), progress)?;
    Ok(Some(born..=gone.map_or(last, |gone| gone.saturating_sub(1).max(born))))
}

/// The first of `ticks` by which `id` has been given.
pub(super) fn birth(
    tape: &Tape,
    id: EntityId,
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
) -> Result<Option<Tick>, Error> {
    first_tick_when(tape, ticks, &|state| state.next_id > id, progress)
}

/// For something that stays true once it is. The strides grow, so an early answer is a cheap one.
fn first_tick_when(
    tape: &Tape,
    ticks: RangeInclusive<Tick>,
    holds: &dyn Fn(&State) -> bool,
    progress: &Progress,
) -> Result<Option<Tick>, Error> {
    let holds_at = |tick| Ok::<_, Error>(holds(tape.simulation_at(tick, progress)?.state()));
    let (mut low, last) = ticks.into_inner();
    let (mut high, mut stride) = (low, SHORT_TICKS);
    while !holds_at(high)? {
        if high == last {
            return Ok(None);
        }
        (low, high, stride) =
            (high, high.saturating_add(stride).min(last), stride.saturating_mul(4));
    }
    while high - low > SHORT_TICKS {
        let middle = low.midpoint(high);
        *(if holds_at(middle)? { &mut high } else { &mut low }) = middle;
    }
    let mut simulation = tape.simulation_at(low, progress)?;
    while simulation.tick() < high && !holds(simulation.state()) {
        tape.run().advance(&mut simulation)?;
    }
    Ok(Some(simulation.tick()))
}

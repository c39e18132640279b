//! Which events of a phase could have changed a field.

use backtick_sim::reflect::{Path, Segment};
use backtick_sim::{Event, EventKind, Kind};

use super::Step;

/// The events that account for `step`, the most telling one last.
pub(super) fn events<'a>(step: &Step<'a>) -> Vec<&'a Event> {
    let all = step.narrator.facts.events;
    let own = |kinds: &[EventKind]| {
        let fits = |event: &&Event| event.entity == step.subject && kinds.contains(&event.kind);
        all.iter().filter(fits).collect::<Vec<_>>()
    };
    if step.is_birth_or_end() {
        let is_birth = step.states[1].locate(step.subject).is_some();
        let kinds: &[EventKind] = match is_birth {
            true => &[EventKind::Join, EventKind::Spawn],
            false => &[EventKind::Leave, EventKind::Death, EventKind::Impact, EventKind::Despawn],
        };
        let taken = all.iter().find(|event| {
            event.kind == EventKind::Pickup
                && event.cause == backtick_sim::Cause::Entity(step.subject)
        });
        let first = kinds.iter().find_map(|kind| own(&[*kind]).pop());
        let level = all.iter().find(|event| event.kind == EventKind::Level);
        return taken.filter(|_| !is_birth).or(first).or(level).into_iter().collect();
    }
    let in_phase = all.iter().filter(|event| event.phase == step.phase);
    if let Some(set) = in_phase.clone().rfind(|event| is_set_of(event, step.path)) {
        return vec![set];
    }
    let fields = step.fields();
    let found: Vec<_> = if step.subject.is_some() {
        let kinds = of_entity(&fields);
        let is_own = |event: &&Event| event.entity == step.subject || is_about_marker(event, step);
        in_phase
            .clone()
            .filter(is_own)
            .filter(|event| kinds.is_none_or(|kinds| kinds.contains(&event.kind)))
            .collect()
    } else {
        in_phase.clone().filter(|event| of_world(event, step, &fields)).collect()
    };
    // A new level changes everything, with no event for each thing.
    if found.is_empty() {
        in_phase.filter(|event| event.kind == EventKind::Level).collect()
    } else {
        found
    }
}

fn is_set_of(event: &Event, path: &Path) -> bool {
    let set = event
        .text
        .as_deref()
        .filter(|_| event.kind == EventKind::Set)
        .and_then(|text| Path::parse(text).ok());
    set.is_some_and(|set| set.starts_with(path) || path.starts_with(&set))
}

/// Triggers, doors and hazards have events that go by their names in the level.
fn is_about_marker(event: &Event, step: &Step<'_>) -> bool {
    let (state, id) = (step.states[1], step.subject.0);
    let name = match event.kind {
        EventKind::Trigger | EventKind::TriggerLeft => {
            state.triggers.get(id).map(|trigger| trigger.definition)
        }
        EventKind::Switch => state
            .platforms
            .get(id)
            .map(|it| it.marker)
            .or(state.hazards.get(id).map(|it| it.marker)),
        _ => None,
    };
    name.is_some_and(|name| name.is_some() && name == event.name)
}

/// `None` for a field that is not listed, such as a new one: any event of the entity may explain it.
fn of_entity(fields: &[&str]) -> Option<&'static [EventKind]> {
    use EventKind::*;
    Some(match fields {
        ["health" | "armor", ..] => &[Damage, Heal, Respawn, Pickup, Death],
        ["hurt_at" | "stun_ticks" | "invulnerable_ticks", ..] => &[Damage, Respawn, Modifier],
        ["score"] => &[Score],
        ["lives" | "respawn_ticks"] => &[Death, Pickup, Score, Respawn],
        ["state" | "entered", ..] => &[Behaviour],
        ["phase" | "phase_entered"] => &[BossPhase],
        ["awake" | "seen"] => &[Wake],
        ["weapons" | "slot" | "recoil", ..] => &[Fire, Reload, Overheat, Pickup, Respawn],
        ["modifiers", ..] => &[Modifier, ModifierEnd, Death, Respawn],
        ["position" | "warps" | "safe", ..] => &[Respawn],
        ["velocity", "x"] => &[Damage, Death, Fire, Respawn],
        ["velocity", ..] => &[Jump, Land, Damage, Death, Fire, Respawn],
        ["grounded" | "footing", ..] => &[Jump, Land, Damage, Respawn],
        ["order" | "order_ticks"] => &[Order],
        ["age" | "moved" | "intent" | "aim" | "facing" | "target" | "animation", ..] => &[],
        _ => return None,
    })
}

fn of_world(event: &Event, step: &Step<'_>, fields: &[&str]) -> bool {
    use EventKind::*;
    if let [Segment::Field(group)] = step.path.segments()
        && let Some(kind) = Kind::ALL.iter().find(|kind| kind.group() == group)
    {
        return matches!(event.kind, Spawn | Despawn | Join | Leave)
            && step.narrator.kind(event.entity) == Some(*kind);
    }
    let kinds: &[EventKind] = match fields {
        ["next_id"] => &[Spawn],
        ["camera", "position" | "moved", ..] | ["level", "time"] => &[],
        ["camera", ..] => &[Camera],
        ["music", ..] => &[Music],
        ["level", "name"] => &[Level],
        ["level", "status" | "next" | "pause_ticks" | "continues"] => &[Finish, GameOver, Level],
        ["level", "respawn_point" | "respawn_at", ..] => &[RespawnPoint],
        ["level", "tiles", ..] => &[Tile],
        ["level", "spawners", ..] => &[Switch],
        ["level", "waves", ..] => &[Wave, WaveCleared],
        ["level", "encounters", ..] => &[Encounter, EncounterCleared],
        ["level", "hit_stop_ticks"] => &[Rule, Damage, Death],
        ["level", ..] => &[Rule],
        _ => &[],
    };
    kinds.contains(&event.kind)
}

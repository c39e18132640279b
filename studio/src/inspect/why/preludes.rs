//! Events that name only themselves, a timer or a sensor as their cause, and what led up to them.

use backtick_sim::definitions::Sensor;
use backtick_sim::reflect::Path;
use backtick_sim::{Cause, EntityId, Event, EventKind};

use super::chain::{Chain, Wanted};
use crate::inspect::Error;
use crate::inspect::narration::Narrator;

/// Returns whether an earlier event accounts for `effect`, and has been followed.
pub(super) fn follow(
    effect: &Event,
    narrator: Narrator<'_>,
    chain: &mut Chain<'_>,
) -> Result<bool, Error> {
    use EventKind::*;
    let (id, name) = (effect.entity, effect.name);
    let own = |kinds: &'static [EventKind]| {
        move |event: &Event| event.entity == id && kinds.contains(&event.kind)
    };
    let was = |event: &Event| narrator.before?.enemies.get(event.entity.0);
    let just_before = |wanted: Wanted<'_>| narrator.earlier(effect).rfind(|event| wanted(event));
    let is_own_doing = effect.cause == Cause::Entity(id);
    let prelude = match effect.kind {
        WaveCleared => [Death, Despawn].into_iter().find_map(|kind| {
            just_before(&|event| {
                event.kind == kind && was(event).is_some_and(|it| it.origin == Cause::Wave(name))
            })
        }),
        Death if is_own_doing => just_before(&|event| {
            let set = event.text.as_deref().and_then(|text| Path::parse(text).ok());
            event.kind == Set && set.map(|set| set.prefix(2)) == narrator.path(id)
        }),
        Despawn => just_before(&own(&[Death, Arrive, Impact])),
        Signal if is_own_doing => just_before(&own(&[Behaviour])),
        BossPhase if is_own_doing => just_before(&|event| {
            own(&[Damage])(event)
                || (event.kind == Death && was(event).is_some_and(|part| part.parent == id))
        }),
        _ => None,
    };
    if let Some(prelude) = prelude {
        return chain.follow(prelude, narrator).map(|()| true);
    }
    let mut last =
        |subject, wanted: Wanted<'_>| chain.follow_earlier(effect, narrator, subject, wanted);
    let sensed = |mask, wanted| Sensor::in_mask(mask).any(|sensor| sensor == wanted);
    match (effect.kind, effect.cause) {
        (Respawn, _) => last(id, &own(&[Death])),
        (ModifierEnd, Cause::Timer) => last(id, &|it| own(&[Modifier])(it) && it.name == name),
        (Level, Cause::Timer | Cause::Input(_)) => {
            let is_player = |id| narrator.facts.state.players.iter().any(|player| player.id == id);
            last(EntityId::NONE, &|event| match event.kind {
                Death => is_player(event.entity),
                kind => matches!(kind, Finish | GameOver),
            })
        }
        (EncounterCleared, _) => {
            let all = narrator.level().into_iter().flat_map(|level| &level.encounters);
            let wave = all.filter(|it| it.id.name() == name).find_map(|it| it.waves.last());
            let Some(wave) = wave.map(|wave| wave.name()) else { return Ok(false) };
            last(EntityId::NONE, &|event| event.kind == WaveCleared && event.name == wave)
        }
        (Behaviour | BossPhase, _) if is_own_doing => last(id, &own(&[Spawn, BossPhase])),
        (Behaviour, Cause::Sensors(mask))
            if sensed(mask, Sensor::DamagedWithin) || sensed(mask, Sensor::HealthBelow) =>
        {
            last(id, &own(&[Damage]))
        }
        (Impact | Explosion, _) => {
            chain.follow_birth(id, narrator.facts.state.tick, narrator).map(|()| id.is_some())
        }
        _ => Ok(false),
    }
}

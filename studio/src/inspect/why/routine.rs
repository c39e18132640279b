//! Changes that no event marks, such as motion, timers and input, traced to what steers them.

use backtick_sim::reflect::Segment;
use backtick_sim::{Action, EventKind, Held, Kind, Phase, Tick, Vec2};

use super::{Chain, Step, scripts};
use crate::inspect::{Error, entity};

pub(super) fn explain(step: &Step<'_>, chain: &mut Chain<'_>) -> Result<(), Error> {
    let (tick, fields) = (step.states[1].tick, step.fields());
    if let [Segment::Field(part), Segment::Index(player), ..] = step.path.segments()
        && part == "input"
    {
        held(*player as u8, step, chain);
        return Ok(());
    }
    chain.add(tick, work(step, &fields), entity::owner(step.path));
    let is_steered = matches!(
        fields.first().copied(),
        None | Some(
            "position"
                | "velocity"
                | "moved"
                | "intent"
                | "aim"
                | "facing"
                | "grounded"
                | "footing"
                | "animation"
                | "size"
                | "slot"
        )
    );
    match entity::key(step.path) {
        Some((Kind::Player, number)) if is_steered => held(number as u8, step, chain),
        Some((Kind::Player, _)) | None => {}
        Some(_) if is_steered && scripts::explain_motion(step, chain)? => {}
        Some(_) if is_steered && step.narrator.behaviour(step.subject).is_some() => {
            let id = step.subject;
            if !chain.follow_last(tick, id, &|event| {
                event.kind == EventKind::Behaviour && event.entity == id
            })? {
                chain.follow_birth(id, tick, step.narrator)?;
            }
        }
        Some(_) => chain.follow_birth(step.subject, tick, step.narrator)?,
    }
    Ok(())
}

/// What the phase was doing when it changed the value.
fn work(step: &Step<'_>, fields: &[&str]) -> String {
    let who = step.narrator.who(step.subject);
    let (state, is_entity) = (step.states[1], step.subject.is_some());
    let velocity = state.actor(step.subject).map(|actor| actor.velocity);
    let velocity = velocity.or_else(|| state.projectiles.get(step.subject.0).map(|it| it.velocity));
    let is_falling = matches!(&step.values, [a, b] if a.as_fx() < b.as_fx())
        && state.actor(step.subject).is_some_and(|actor| !actor.grounded);
    match (step.phase, fields) {
        (_, ["tick"] | ["level", "time"]) => "time went on".to_owned(),
        (_, [.., "age" | "cycle"]) => format!("{who} counted a tick"),
        (_, [.., timer])
            if timer.ends_with("_ticks") && step.values[1].as_int() < step.values[0].as_int() =>
        {
            format!("a timer of {who} ran down")
        }
        (_, ["camera", ..]) => format!("the camera moved in mode {}", state.camera.mode),
        (_, ["rng", ..]) => format!("the {} phase drew a random number", step.phase),
        (_, ["level", "waves", ..]) => "a wave that is under way counted a tick".to_owned(),
        (_, ["level", "encounters", ..]) => "an encounter went on toward its next wave".to_owned(),
        (_, ["level", "sequences", ..]) => "a rule waited for its next step".to_owned(),
        (_, ["effects", ..]) => "an effect began, or an old one was dropped".to_owned(),
        (_, ["seen"]) => format!("{who} came into view"),
        (Phase::Timers, ["live"]) => format!("{who} switched, as its cycle has it"),
        (Phase::Timers, ["weapons" | "recoil", ..]) => format!("the weapons of {who} recovered"),
        (Phase::Weapons, ["aim" | "facing"]) => format!("{who} took aim"),
        (Phase::Input, _) if is_entity => format!("{who} took up its input"),
        (Phase::Ai, _) if is_entity => match step.narrator.behaviour(step.subject) {
            Some(behaviour) => format!("{who} acted in state {behaviour}"),
            None => format!("{who} was steered"),
        },
        (Phase::Movement, ["velocity", "y"]) if is_falling => {
            format!("{who} was in the air, under gravity or its own power")
        }
        (Phase::Movement, ["velocity", ..]) => format!("{who} sped up or slowed down"),
        (Phase::Movement, _) if is_entity => match velocity {
            Some(Vec2 { x, y }) => format!("{who} moved at {x}, {y} px/s"),
            None => format!("{who} moved"),
        },
        (Phase::Collision, _) if is_entity => contact(step, &who),
        (Phase::Output, ["animation", ..]) => {
            format!("the animation of {who} followed what it was doing")
        }
        (phase, _) => format!(
            "the {phase} phase did its work: {}",
            phase.doc().to_lowercase().trim_end_matches('.')
        ),
    }
}

fn contact(step: &Step<'_>, who: &str) -> String {
    match step.states.map(|state| state.actor(step.subject)) {
        [_, Some(now)] if now.footing.wall != 0 => {
            format!(
                "{who} met a wall on its {}",
                if now.footing.wall < 0 { "left" } else { "right" }
            )
        }
        [_, Some(now)] if now.footing.support.is_some() => {
            format!("{who} stood on {}", step.narrator.who(now.footing.support))
        }
        [_, Some(now)] if now.grounded => format!("the ground held {who} up"),
        [Some(was), _] if was.grounded => format!("{who} left the ground"),
        _ => format!("{who} was fitted to the tiles and platforms around it"),
    }
}

/// What a player holds, and since when.
pub(super) fn held(player: u8, step: &Step<'_>, chain: &mut Chain<'_>) {
    let (run, state) = (chain.tape().run(), step.states[1]);
    let is_change = |(by, action): &(u8, Action)| {
        *by == player
            && matches!(
                action,
                Action::Move(_) | Action::Aim(_) | Action::Button(..) | Action::Slot(_)
            )
    };
    let changed = |tick: &Tick| run.batch(*tick).actions.iter().any(is_change);
    let since = (run.first_tick()..=state.tick).rev().find(changed).unwrap_or(run.first_tick());
    let text = match state.input.held(player) {
        held if held == Held::default() => format!("player {player} held nothing"),
        held => format!("player {player} held {held}"),
    };
    chain.add(since, text, Some(entity::path(Kind::Player, player.into())));
}

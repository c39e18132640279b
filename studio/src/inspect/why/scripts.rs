//! The line of a script that made a change, found by running its tick again under watch.

use std::sync::mpsc;

use backtick_sim::reflect::Segment;
use backtick_sim::script::Trace;
use backtick_sim::{EntityId, Event, EventKind, Tick};

use super::{Chain, Step};
use crate::inspect::Error;
use crate::inspect::narration::Narrator;

/// A write or an effect of a script.
struct Act {
    /// Whose script it was.
    entity: EntityId,
    target: EntityId,
    what: String,
    is_memory: bool,
    file: String,
    line: u32,
}

fn acts(tick: Tick, chain: &Chain<'_>) -> Result<Vec<Act>, Error> {
    let (tape, run) = (chain.tape(), chain.tape().run());
    if tick == run.first_tick() || run.definitions_at(tick).scripts.ids().next().is_none() {
        return Ok(Vec::new());
    }
    let mut simulation = tape.simulation_at(tick - 1, chain.progress)?;
    let (sender, acts) = mpsc::channel();
    simulation.observe_scripts(Some(Box::new(move |trace: Trace<'_>| {
        if let Trace::Act { entity, target, what, memory, file, line } = trace {
            // The receiver outlives the step.
            let _ = sender.send(Act {
                entity,
                target,
                what: what.to_owned(),
                is_memory: memory,
                file: file.to_owned(),
                line,
            });
        }
    })));
    run.advance(&mut simulation)?;
    Ok(acts.try_iter().collect())
}

/// Adds the last act that is `wanted`, and gives whose script made it.
fn add_last(
    narrator: Narrator<'_>,
    chain: &mut Chain<'_>,
    wanted: &dyn Fn(&Act) -> bool,
) -> Result<Option<EntityId>, Error> {
    let tick = narrator.facts.state.tick;
    let Some(Act { entity, what, is_memory, file, line, .. }) =
        acts(tick, chain)?.into_iter().rfind(wanted)
    else {
        return Ok(None);
    };
    let deed = match what.as_str() {
        _ if is_memory => format!("wrote memory.{what}"),
        "x" | "y" | "vx" | "vy" | "aim" | "facing" | "animation" => format!("set {what}"),
        _ => format!("called {what}"),
    };
    // A write inside a table of memory is seen only when the call ends, with no line.
    let place = if line == 0 { file } else { format!("{file}:{line}") };
    chain.add(
        tick,
        format!("{place}: the script of {} {deed}", narrator.who(entity)),
        narrator.path(entity),
    );
    Ok(Some(entity))
}

/// Returns whether a script wrote the field.
pub(super) fn explain(step: &Step<'_>, chain: &mut Chain<'_>) -> Result<bool, Error> {
    if let [Segment::Field(part), _, Segment::Index(id), rest @ ..] = step.path.segments()
        && part == "scripts"
    {
        let key = rest.iter().map(Segment::key).skip_while(|key| key != "memory").nth(1);
        let is_it = |act: &Act| {
            act.is_memory
                && i64::from(act.entity.0) == *id
                && key.as_ref().is_none_or(|key| *key == act.what)
        };
        return Ok(add_last(step.narrator, chain, &is_it)?.is_some());
    }
    explain_writes(
        step,
        chain,
        match step.fields().as_slice() {
            ["position", "x"] => &["x"],
            ["position", "y"] => &["y"],
            ["position" | "warps"] => &["x", "y"],
            ["velocity", "x"] => &["vx", "move"],
            ["velocity", "y"] => &["vy", "move"],
            ["velocity"] | ["intent", "coast"] => &["vx", "vy", "move"],
            ["aim"] | ["intent", ..] => &["aim", "fire"],
            ["facing"] => &["facing"],
            ["animation", ..] => &["animation"],
            [] => &["x", "y", "vx", "vy", "move", "aim", "fire", "facing", "animation"],
            _ => return Ok(false),
        },
    )
}

/// Returns whether a script gave the entity its velocity in this tick.
pub(super) fn explain_motion(step: &Step<'_>, chain: &mut Chain<'_>) -> Result<bool, Error> {
    explain_writes(
        step,
        chain,
        match step.fields().last() {
            Some(&"x") => &["vx", "move"],
            Some(&"y") => &["vy", "move"],
            _ => &["vx", "vy", "move"],
        },
    )
}

fn explain_writes(step: &Step<'_>, chain: &mut Chain<'_>, writes: &[&str]) -> Result<bool, Error> {
    let is_it = |act: &Act| {
        !act.is_memory && act.target == step.subject && writes.contains(&act.what.as_str())
    };
    let Some(author) = add_last(step.narrator, chain, &is_it)? else { return Ok(false) };
    chain.follow_birth(author, step.states[1].tick, step.narrator)?;
    Ok(true)
}

/// Returns whether the script of `author` made the event.
pub(super) fn explain_event(
    event: &Event,
    author: EntityId,
    narrator: Narrator<'_>,
    chain: &mut Chain<'_>,
) -> Result<bool, Error> {
    let calls: &[&str] = match event.kind {
        EventKind::Spawn => &["spawn", "shoot", "fire"],
        EventKind::Damage | EventKind::Death | EventKind::Block => &["hurt"],
        EventKind::Modifier => &["modify"],
        EventKind::Despawn | EventKind::Impact => &["destroy"],
        EventKind::Signal => &["send"],
        _ => return Ok(false),
    };
    let is_call =
        |act: &Act| !act.is_memory && act.entity == author && calls.contains(&act.what.as_str());
    let exact = add_last(narrator, chain, &|act| is_call(act) && act.target == event.entity)?;
    let is_untargeted = |act: &Act| is_call(act) && (act.target == author || act.target.is_none());
    Ok(exact.is_some() || add_last(narrator, chain, &is_untargeted)?.is_some())
}

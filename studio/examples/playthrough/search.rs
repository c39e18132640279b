//! A beam search: each of the runs that are kept tries a few moves, and the best go on.

use std::collections::{BTreeMap, BTreeSet};

use backtick_sim::definitions::Gift;
use backtick_sim::state::{Rng, Status};
use backtick_sim::{Batch, EventKind, Fx, Held, Simulation, StartError, State};

use crate::moves;

/// Five decisions in a second, which a person could keep up with.
pub const MOVE_TICKS: u32 = 12;
const TRIES: usize = 5;
/// Five minutes of play, the moves that were taken back included.
const MAX_ROUNDS: usize = 1500;
/// How far it goes back when every run has lost a life.
const RETREAT_ROUNDS: usize = 8;
const CELL_PX: i32 = 16;

// What things are worth, in pixels of progress.
const HEALTH: i32 = 150;
const DAMAGE_DEALT: i32 = 6;
const POWER_UP: i32 = 250;
const COIN: i32 = 15;
const CHANGE_OF_INPUT: i32 = -1;
const EACH_EARLIER_VISIT: i32 = -3;

#[derive(Default)]
struct Run {
    state: State,
    moves: Vec<Held>,
    /// For what has happened so far.
    earned: i32,
    /// Where the hero last stood, so that a leap into a pit is no progress.
    foothold_x: i32,
    /// `earned`, and what its present place is worth.
    worth: i32,
    cell: (i32, i32),
    leaps: bool,
}

/// The moves of a run that finishes the level without losing a life, or else of the best one.
pub fn search(
    simulation: &mut Simulation,
    width: usize,
    seed: u64,
) -> Result<Vec<Held>, StartError> {
    let start = Run { state: simulation.state().clone(), ..Run::default() };
    let (mut rng, mut visits) = (Rng::new(seed), BTreeMap::new());
    let mut rounds = vec![vec![start]];
    for _ in 0..MAX_ROUNDS {
        let mut runs = Vec::new();
        for run in rounds.last().into_iter().flatten().cycle().take(width * TRIES) {
            simulation.set_state(run.state.clone())?;
            runs.extend(extend(simulation, run, &mut rng));
        }
        let mut visited = |run: &Run| *visits.entry(run.cell).or_insert(0);
        runs.sort_by_cached_key(|run| -(run.worth + visited(run) * EACH_EARLIER_VISIT));
        // So that they don't all share a fate: one for each place, and only half in mid-leap.
        let (mut taken, mut leaping) = (BTreeSet::new(), 0);
        runs.retain(|run| {
            let has_room = taken.len() < width && (!run.leaps || leaping < width.div_ceil(2));
            let is_kept = has_room && taken.insert(run.cell);
            leaping += usize::from(is_kept && run.leaps);
            is_kept
        });
        for cell in taken {
            *visits.entry(cell).or_insert(0) += 1;
        }
        match runs.first() {
            Some(best) if best.state.level.status != Status::Playing => {
                return Ok(best.moves.clone());
            }
            Some(_) => rounds.push(runs),
            None => rounds.truncate(rounds.len().saturating_sub(RETREAT_ROUNDS).max(1)),
        }
    }
    Ok(rounds.last().and_then(|runs| runs.first()).map(|run| run.moves.clone()).unwrap_or_default())
}

/// Makes one more move, from the run's state. Nothing comes of one that loses a life or the game.
fn extend(simulation: &mut Simulation, run: &Run, rng: &mut Rng) -> Option<Run> {
    let hero = run.state.players.first()?;
    let held = moves::choose(simulation, hero, rng);
    let mut batch = Batch::default();
    run.state.input.held(0).actions_to(&held, 0, &mut batch);
    let mut earned = run.earned + batch.actions.len() as i32 * CHANGE_OF_INPUT;
    let mut foothold_x = run.foothold_x;
    for _ in 0..MOVE_TICKS {
        simulation.step(&std::mem::take(&mut batch));
        earned += earnings(simulation);
        let hero = simulation.state().players.first().filter(|hero| hero.is_alive())?;
        if hero.grounded {
            foothold_x = hero.position.x.round();
        }
    }
    let state = simulation.state();
    let hero = state.players.first().filter(|_| state.level.status != Status::GameOver)?;
    let (x, y) = (hero.position.x.round(), hero.position.y.round());
    let view = state.camera.view();
    let place = if moves::flies(simulation, hero) {
        // Flying, it keeps back from the edge that foes come from.
        -(x - view.min.x.round() - view.size().x.round() / 3).abs() / 8
    } else if state.camera.lock.is_some() {
        view.max.x.round()
    } else {
        (foothold_x + x * 3) / 4 - y / 2
    };
    let worth = earned + place - way_to_power_up(simulation) / 2;
    let moves = [run.moves.as_slice(), &[held]].concat();
    let cell = (x / CELL_PX, y / CELL_PX);
    let leaps = !hero.grounded && !hero.footing.climbing && !moves::flies(simulation, hero);
    Some(Run { state: state.clone(), moves, earned, foothold_x, worth, cell, leaps })
}

/// What the last step was worth.
fn earnings(simulation: &Simulation) -> i32 {
    let state = simulation.state();
    let ours = state.players.first().map(|hero| hero.faction);
    let events = simulation.result().events.iter();
    events
        .map(|event| match event.kind {
            EventKind::Damage if state.actor(event.entity).map(|it| it.faction) == ours => {
                -event.amount * HEALTH
            }
            EventKind::Damage => event.amount * DAMAGE_DEALT,
            EventKind::Pickup if is_power_up(simulation, event.name) => POWER_UP,
            EventKind::Pickup => COIN,
            EventKind::EncounterCleared | EventKind::Finish => POWER_UP * 4,
            _ => 0,
        })
        .sum()
}

fn is_power_up(simulation: &Simulation, name: backtick_sim::Name) -> bool {
    let pickup = simulation.definitions().pickups.get(name);
    pickup.is_some_and(|it| it.kind != Gift::Nothing || it.script.is_some())
}

/// How far off the nearest power-up in view is, up to a limit.
fn way_to_power_up(simulation: &Simulation) -> i32 {
    let state = simulation.state();
    let Some(hero) = state.players.first() else { return 0 };
    let wanted = state.pickups.iter().filter(|it| {
        is_power_up(simulation, it.definition) && state.camera.view().contains(it.position)
    });
    let ways = wanted.map(|it| (it.position - hero.position).length());
    ways.fold(Fx::from_int(POWER_UP * 3 / 2), Fx::min).round()
}

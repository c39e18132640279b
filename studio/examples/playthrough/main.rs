//! Finds a run that finishes a level, and prints it as `.inputs`.
//!
//! `cargo run --release --example playthrough PROJECT LEVEL [WIDTH [SEED]]`
//!
//! Unlike a hunt, it plays as a person would: it aims, keeps its health, takes pickups and heads
//! right. WIDTH is how many runs it keeps going at once, so a smaller one plays worse. The same
//! arguments give the same run. What happened on the way goes to standard error.

mod moves;
mod search;

use std::error::Error;
use std::path::Path;

use backtick_sim::state::Status;
use backtick_sim::{Batch, Config, EventKind, Held, Simulation};
use backtick_studio::project::{self, Sources};

use search::MOVE_TICKS;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [root, level, rest @ ..] = arguments.as_slice() else {
        return Err("usage: playthrough PROJECT LEVEL [WIDTH [SEED]]".into());
    };
    let number = |at: usize, default| rest.get(at).map_or(Ok(default), |it| it.parse::<u32>());
    let (width, seed) = (number(0, 6)?, number(1, 0)?);
    let definitions = project::compile_gameplay(&Sources::read(Path::new(root))?)?;
    let config = Config { level: Some(level.clone()), ..Config::default() };
    let start = || Simulation::new(definitions.clone(), config.clone(), 0);

    let moves = search::search(&mut start()?, width as usize, seed.into())?;
    let mut simulation = start()?;
    narrate(&mut simulation, &moves);
    println!("level {level}");
    for same in moves.chunk_by(|a, b| a == b) {
        println!("{}{}", same.len() as u32 * MOVE_TICKS, moves::words(&same[0]));
    }
    if !matches!(simulation.state().level.status, Status::Complete | Status::Won) {
        return Err(format!("no run finished {level}: try a greater width").into());
    }
    println!("expect level.status == \"{}\"", simulation.state().level.status.name());
    Ok(())
}

/// Plays the moves, and tells of the level's milestones and of each hurt to the hero's side.
fn narrate(simulation: &mut Simulation, moves: &[Held]) {
    use EventKind::*;
    let definitions = simulation.definitions().clone();
    for held in moves {
        let mut batch = Batch::default();
        simulation.state().input.held(0).actions_to(held, 0, &mut batch);
        for _ in 0..MOVE_TICKS {
            simulation.step(&std::mem::take(&mut batch));
            let state = simulation.state();
            for event in &simulation.result().events {
                let is_ours = || {
                    let faction = state.players.first().map(|hero| hero.faction);
                    state.actor(event.entity).map(|actor| actor.faction) == faction
                };
                let is_told = match event.kind {
                    Damage | Death => is_ours(),
                    Wave | WaveCleared | BossPhase | RespawnPoint | Finish | GameOver => true,
                    Limit | ScriptFault => true,
                    _ => false,
                };
                if is_told {
                    let seconds = f64::from(state.tick) / f64::from(simulation.tick_rate());
                    let (kind, name) = (event.kind.name(), definitions.text(event.name));
                    let text = event.text.as_deref().unwrap_or_default();
                    let x = event.position.x.round();
                    eprintln!("{seconds:5.1} s  x {x:<4}  {kind} {} {text}", name.unwrap_or(""));
                }
            }
        }
    }
}

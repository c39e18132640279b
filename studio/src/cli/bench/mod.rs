//! `backtick bench`: times the stress scene, from a bare step to a seek in a reopened timeline.

mod figures;
mod stepping;
mod travelling;

use backtick_sim::{Config, Simulation, Tick};

use super::scene::{
    STRESS_TICK_RATE, entity_count, player_count, stress_scene, tick_count, tick_rate,
};
use super::{Answer, Console, Failure};
use figures::Figures;

const SEED: u64 = 0;

/// Time stepping, saving, recording and seeking on the stress scene
#[derive(clap::Args)]
#[command(after_help = "Examples:
  backtick bench
  backtick bench --ticks 216000 --json
  backtick bench --tick-rate 128 --bots 64")]
pub(super) struct Args {
    /// Entities in the scene
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = entity_count())]
    entities: u32,
    /// The length of the run
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = tick_count().range(1..))]
    ticks: Tick,
    /// Ticks in a second
    #[arg(long, value_name = "HZ", default_value_t = STRESS_TICK_RATE, value_parser = tick_rate())]
    tick_rate: u32,
    /// Let this many bots play, and report what a host of the match would see
    #[arg(long, value_name = "N", value_parser = player_count())]
    bots: Option<u8>,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let scene = stress_scene(args.entities, args.tick_rate)?;
    let mut simulation = Simulation::new(scene, Config::default(), SEED)?;
    let mut figures = Figures::default();
    figures.count("entities", "entities", args.entities.into());
    figures.count("ticks", "ticks", args.ticks.into());
    figures.count("tick_rate", "ticks in a second", args.tick_rate.into());
    let folder = tempfile::tempdir()?;
    console.with_progress("measuring", |progress| {
        // Stepping, recording and scanning each go through the whole run.
        progress.add_work(2 * u64::from(args.ticks));
        let (run, step) =
            stepping::play(&mut simulation, args.ticks, args.bots, &mut figures, progress)?;
        stepping::save_and_load(&simulation, &run, &mut figures)?;
        travelling::measure(
            &run,
            step,
            &folder.path().join("bench.timeline"),
            &mut figures,
            progress,
        )
    })?;
    if cfg!(debug_assertions) {
        console.note("warning: this is a debug build, so these figures say little");
    }
    Ok(figures.into_answer())
}

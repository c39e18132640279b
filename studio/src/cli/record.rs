//! `backtick record`: makes a run with no window, from an `.inputs` file or a bot.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use backtick_sim::bot::Bots;
use backtick_sim::format::{Inputs, Run};
use backtick_sim::{Batch, Config, Definitions, Simulation, Tick};
use clap::ArgGroup;
use serde_json::json;

use super::scene::{
    STRESS_TICK_RATE, entity_count, player_count, stress_scene, tick_count, tick_rate,
};
use super::{Answer, Console, Failure, check, project_arg};
use crate::inspect::{Expectations, Faults, Unmet};
use crate::project;
use crate::timeline::{self, Format, Partial, Progress, Tape};

/// Record a run with no window, from a file of inputs or with a bot
#[derive(clap::Args)]
#[command(group = ArgGroup::new("source").required(true), after_help = "Examples:
  backtick record --inputs jump.inputs -o jump.replay
  backtick record --bot --ticks 3600 --seed 7 --project my-game -o bot.replay
  backtick record --bot --ticks 216000 --stress 2000 -o hour.timeline")]
pub(super) struct Args {
    /// The .replay, .timeline or .inputs to write
    #[arg(short, long, value_name = "RUN")]
    output: PathBuf,
    /// Play this .inputs file, and check its `expect` lines
    #[arg(long, value_name = "FILE", group = "source")]
    inputs: Option<PathBuf>,
    /// Let a bot play
    #[arg(long, group = "source", requires = "ticks")]
    bot: bool,
    /// How long the bot plays
    #[arg(long, value_name = "N", conflicts_with = "inputs", value_parser = tick_count())]
    ticks: Option<Tick>,
    /// How many bots play [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "inputs", value_parser = player_count())]
    players: Option<u8>,
    /// The project [default: the current folder, or else the demo]
    #[arg(long, value_name = "P")]
    project: Option<PathBuf>,
    /// The level to start in [default: as the inputs say, or else the game's first]
    #[arg(long, value_name = "L")]
    level: Option<String>,
    /// The seed of the game and of the bot [default: as the inputs say, or else 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Ticks in a second [default: as the inputs say, or else the game's]
    #[arg(long, value_name = "HZ", value_parser = tick_rate())]
    tick_rate: Option<u32>,
    /// Play the stress scene, with this many entities, in place of a project
    #[arg(long, value_name = "ENTITIES", value_parser = entity_count())]
    stress: Option<u32>,
}

/// Makes a step, and keeps it.
type Record<'a> = &'a mut dyn FnMut(&mut Simulation, &Batch) -> Result<(), Failure>;

/// Where the actions come from.
enum Source {
    Inputs(Box<Inputs>, Expectations),
    Bots(Bots, Tick),
}

pub(super) fn run(args: Args, console: &Console) -> Result<Answer, Failure> {
    let output = args.output.as_path();
    let unknown = || Failure::in_file(output, "a run's name ends in .replay, .timeline or .inputs");
    let format = Format::of(output).ok_or_else(unknown)?;
    let inputs = args.inputs.as_deref().map(timeline::read_inputs).transpose()?;
    let rate = args.tick_rate.or(inputs.as_ref().and_then(|inputs| inputs.config.tick_rate));
    let definitions = match args.stress {
        Some(entities) => stress_scene(entities, rate.unwrap_or(STRESS_TICK_RATE))?,
        None => match project::compile_gameplay(
            &project_arg::open(args.project.as_deref(), console)?.sources,
        ) {
            Ok(definitions) => definitions,
            Err(invalid) => {
                let blank = json!({ "ticks": null, "final_hash": null, "failed": [] });
                return Ok(check::stopped(&invalid.errors, blank));
            }
        },
    };
    let seed = args.seed.or(inputs.as_ref().and_then(|inputs| inputs.seed)).unwrap_or(0);
    let mut simulation = start(&args, definitions.clone(), inputs.as_ref(), seed)?;
    let mut source = match inputs.zip(args.inputs.as_deref()) {
        Some((inputs, path)) => scripted(inputs, path, &definitions, console)?,
        None => Source::Bots(Bots::new(seed, args.players.unwrap_or(1)), args.ticks.unwrap_or(0)),
    };

    let (run, mut faults) = (Run::new(&simulation, seed), Faults::default());
    let recorded = console.with_progress("recording", |progress| {
        let mut play = |simulation: &mut Simulation, record: Record<'_>| {
            source.play(simulation, &mut faults, progress, record)
        };
        if format == Format::Timeline {
            timeline::record_timeline(output, run, &mut simulation, |recorder, simulation| {
                play(simulation, &mut |it, batch| Ok(recorder.record(it, batch)?))
            })
        } else {
            record_then_write(output, run, console, progress, |record| {
                play(&mut simulation, record)
            })
        }
    });
    faults.lines().iter().for_each(|fault| console.note(fault));
    Ok(answer(&args, &simulation, &recorded?))
}

/// Records to a `.replay` or an `.inputs` file, which can only be written whole.
fn record_then_write(
    output: &Path,
    mut run: Run,
    console: &Console,
    progress: &Progress,
    play: impl FnOnce(Record<'_>) -> Result<Vec<Unmet>, Failure>,
) -> Result<Vec<Unmet>, Failure> {
    let mut partial = Partial::beside(output);
    let played = play(&mut |simulation, batch| {
        run.record(simulation, batch)?;
        if let Err(error) = partial.follow(&run) {
            console.note(format_args!("warning: nothing is on disk until the end: {error}"));
        }
        Ok(())
    });
    partial.catch_up(&run);
    let written = played.and_then(|unmet| {
        let ticks = run.ticks();
        for warning in timeline::export(&Tape::new(run), output, ticks, progress)? {
            console.note(format_args!("warning: {warning}"));
        }
        Ok(unmet)
    });
    if written.is_ok() {
        partial.remove();
    } else if let Some(kept) = partial.keep() {
        console.note(format_args!("note: what was recorded is in {}", kept.display()));
    }
    written
}

fn start(
    args: &Args,
    definitions: Arc<Definitions>,
    inputs: Option<&Inputs>,
    seed: u64,
) -> Result<Simulation, Failure> {
    let written = inputs.map(|inputs| inputs.config.clone()).unwrap_or_default();
    let level = args.level.clone().or(written.level.clone());
    let config = Config { level, tick_rate: args.tick_rate.or(written.tick_rate), ..written };
    Simulation::new(definitions, config, seed).map_err(|error| match &args.inputs {
        Some(path) if args.level.is_none() && args.tick_rate.is_none() => {
            Failure::in_file(path, error)
        }
        _ => error.into(),
    })
}

fn scripted(
    inputs: Inputs,
    path: &Path,
    definitions: &Definitions,
    console: &Console,
) -> Result<Source, Failure> {
    let expectations = Expectations::new(&inputs, definitions);
    let expectations =
        expectations.map_err(|error| Failure::new(error.in_file(&path.display())))?;
    for warning in &inputs.warnings {
        console.note(format_args!("warning: {}", warning.in_file(&path.display())));
    }
    Ok(Source::Inputs(Box::new(inputs), expectations))
}

impl Source {
    /// Plays to the end, with `record` making each step, and gives the expectations that failed.
    fn play(
        &mut self,
        simulation: &mut Simulation,
        faults: &mut Faults,
        progress: &Progress,
        record: Record<'_>,
    ) -> Result<Vec<Unmet>, Failure> {
        let (mut batch, mut unmet) = (Batch::default(), Vec::new());
        let ticks = match self {
            Self::Inputs(inputs, expectations) => {
                unmet.extend(expectations.check(simulation));
                inputs.ticks
            }
            Self::Bots(_, ticks) => *ticks,
        };
        progress.add_work(ticks.into());
        for tick in 1..=ticks {
            match self {
                Self::Inputs(inputs, expectations) => {
                    record(simulation, inputs.batch(tick))?;
                    unmet.extend(expectations.check(simulation));
                }
                Self::Bots(bots, _) => {
                    batch.clear();
                    bots.act(simulation, &mut batch);
                    record(simulation, &batch)?;
                }
            }
            faults.note(simulation);
            progress.advance(1);
        }
        Ok(unmet)
    }
}

/// A run is written even if it fails its expectations, since that is the one to look into.
fn answer(args: &Args, simulation: &Simulation, unmet: &[Unmet]) -> Answer {
    let (ticks, hash) = (simulation.tick(), format!("{:016x}", simulation.hashes().state));
    let inputs = args.inputs.as_deref().unwrap_or(Path::new("")).display();
    let failures = unmet
        .iter()
        .map(|unmet| format!("{inputs}: {}\n", unmet.to_string().replace('\n', "\n  ")));
    let summary = format!("recorded {}: {ticks} ticks, final hash {hash}", args.output.display());
    let failed = unmet.iter().map(|Unmet { tick, line, condition, details }| {
        json!({ "tick": tick, "line": line, "condition": condition, "details": details })
    });
    let json = json!({ "ticks": ticks, "final_hash": hash, "failed": failed.collect::<Vec<_>>() });
    Answer::new(unmet.is_empty(), failures.collect::<String>() + &summary, json)
}

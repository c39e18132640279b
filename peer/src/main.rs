//! Times a step of Backtick: beside rapier2d on the stress scene, on flocks, and on recorded runs.

mod flock;
mod meter;
mod rapier;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backtick_sim::bot::Bots;
use backtick_sim::format::Run;
use backtick_sim::{Batch, Config, Definitions, Simulation, stress};
use lexopt::prelude::*;

use meter::Meter;

const USAGE: &str = "\
Usage: backtick-peer [--stress N]... [--flock N]... [--ticks N] [--alone] [REPLAY]...

  --stress N  the stress scene with N entities, beside rapier2d
  --flock N   a flock of N that chases the hero
  --ticks N   how many ticks of each scene are timed [default: 1800]
  --alone     leave rapier2d out, for a profile
  REPLAY      every tick of a recorded run

With no scene: --stress 200 --stress 2000 --stress 20000 --flock 200 --flock 2000";

const TICK_RATE: u32 = 60;
/// Long enough for everything to land, and for buffers to reach their size.
const WARM_UP_TICKS: u32 = 600;
/// The engines and the sizes take turns of this length, so that all see the same machine with a warm cache.
const TURN_TICKS: u32 = 90;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Options {
    stress: Vec<u32>,
    flocks: Vec<u32>,
    replays: Vec<PathBuf>,
    ticks: u32,
    alone: bool,
}

fn main() {
    if let Err(error) = options().and_then(|options| report(&options)) {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
}

fn options() -> Outcome<Options> {
    let mut options = Options { ticks: 1800, ..Options::default() };
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("stress") => options.stress.push(parser.value()?.parse()?),
            Long("flock") => options.flocks.push(parser.value()?.parse()?),
            Long("ticks") => options.ticks = parser.value()?.parse()?,
            Long("alone") => options.alone = true,
            Value(path) => options.replays.push(path.into()),
            Short('h') | Long("help") => {
                println!("{USAGE}");
                std::process::exit(0);
            }
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    if options.stress.is_empty() && options.flocks.is_empty() && options.replays.is_empty() {
        (options.stress, options.flocks) = (vec![200, 2000, 20_000], vec![200, 2000]);
    }
    Ok(options)
}

fn report(options: &Options) -> Outcome<()> {
    println!("{}", meter::HEADING);
    let mut ratios = Vec::new();
    let mut smaller: Option<(u32, Meter)> = None;
    for Race { entities, ours, theirs, peer, .. } in race(options)? {
        peer.as_ref().map(rapier::Scene::check).transpose()?;
        println!("{}", ours.row(&format!("stress {entities}")));
        if peer.is_some() {
            println!("{}", theirs.row(&format!("stress {entities}, rapier2d")));
            ratios.push(format!("rapier2d over Backtick at {entities}: {}", theirs.over(&ours)));
        }
        if let Some((fewer, before)) = &smaller {
            ratios.push(format!("Backtick at {entities} over {fewer}: {}", ours.over(before)));
        }
        smaller = Some((entities, ours));
    }
    for &birds in &options.flocks {
        let mut game = Game::warmed_up(flock::scene(birds, TICK_RATE)?, birds, 0)?;
        let mut meter = Meter::default();
        game.play(options.ticks, &mut meter);
        println!("{}", meter.row(&format!("flock {birds}")));
    }
    for path in &options.replays {
        let meter = replay(path).map_err(|error| format!("{}: {error}", path.display()))?;
        println!("{}", meter.row(&path.file_name().unwrap_or_default().to_string_lossy()));
    }
    println!("\n{}", ratios.join("\n"));
    Ok(())
}

/// The stress scene at one size, in both engines.
struct Race {
    entities: u32,
    game: Game,
    peer: Option<rapier::Scene>,
    ours: Meter,
    theirs: Meter,
}

fn race(options: &Options) -> Outcome<Vec<Race>> {
    let mut races = Vec::new();
    for &entities in &options.stress {
        let scene = stress::scene(entities, TICK_RATE).map_err(|problem| problem.to_string())?;
        let game = Game::warmed_up(scene, entities, 1)?;
        let mut peer = (!options.alone).then(|| rapier::Scene::new(entities));
        if let Some(peer) = &mut peer {
            (0..WARM_UP_TICKS).for_each(|_| peer.step());
        }
        races.push(Race { entities, game, peer, ours: Meter::default(), theirs: Meter::default() });
    }
    for done in (0..options.ticks).step_by(TURN_TICKS as usize) {
        let ticks = TURN_TICKS.min(options.ticks - done);
        for Race { game, peer, ours, theirs, .. } in &mut races {
            game.play(ticks, ours);
            if let Some(peer) = peer {
                (0..ticks).for_each(|_| theirs.time(peer.entity_count(), || peer.step()));
            }
        }
    }
    Ok(races)
}

fn replay(path: &Path) -> Outcome<Meter> {
    let run = Run::from_bytes(&std::fs::read(path)?)?;
    let (mut simulation, mut meter) = (run.start()?, Meter::default());
    while simulation.tick() < run.last_tick() {
        meter.time(simulation.state().entity_count(), || run.advance(&mut simulation).map(drop))?;
    }
    Ok(meter)
}

/// A simulation with the bots that play it. Their thinking is not timed.
struct Game {
    simulation: Simulation,
    bots: Bots,
    batch: Batch,
}

impl Game {
    /// Fails if the scene does not hold its entities, since its time would then mean nothing.
    fn warmed_up(scene: Definitions, entities: u32, bots: u8) -> Outcome<Self> {
        let simulation = Simulation::new(Arc::new(scene), Config::default(), 0)?;
        let mut game = Self { simulation, bots: Bots::new(0, bots), batch: Batch::default() };
        game.play(WARM_UP_TICKS, &mut Meter::default());
        let alive = game.simulation.state().entity_count();
        if alive < entities as usize * 95 / 100 {
            return Err(format!("a scene of {entities} entities holds only {alive}").into());
        }
        Ok(game)
    }

    fn play(&mut self, ticks: u32, meter: &mut Meter) {
        for _ in 0..ticks {
            self.batch.clear();
            self.bots.act(&self.simulation, &mut self.batch);
            let entities = self.simulation.state().entity_count();
            meter.time(entities, || self.simulation.step(&self.batch).hashes);
        }
    }
}

//! Times 200 scripted enemies: a tick, and a seek after a minute of them and after an hour.
//!
//! `cargo run --profile measure --example scripted [MINUTES]`

use std::error::Error;
use std::time::{Duration, Instant};

use backtick_sim::format::Run;
use backtick_sim::{Batch, Config, EventKind, Simulation, Tick};
use backtick_studio::project::{self, Sources};
use backtick_studio::timeline::{self, Progress, Tape};

const ENEMIES: u32 = 200;
const MINUTE: Tick = 3600;
const SEEKS: u32 = 100;

/// Runs on every tick, and reads and writes its entity and its memory.
const UPDATE: &str = "
function update(self)
  memory.phase = ((memory.phase or self.id * 7) + 3) % 360
  self.vx, self.vy = 40 * cos(memory.phase), 40 * sin(memory.phase)
end";

/// Is nearly always in the middle of a wait.
const PATTERN: &str = "
function pattern(self)
  for step = 1, 12 do
    self:move(step * 30, 40)
    wait(5 + self.id % 10)
  end
  self:shoot('orb', self:angle_to(world.player(0)))
  wait(math.random(30))
end";

fn game(script: &str) -> Result<Simulation, Box<dyn Error>> {
    let spawn =
        |n| format!("{{ enemy = 'flier', at = [{}, {}] }},", 200 + n % 20 * 40, 200 + n / 20 * 40);
    let spawns: String = (0..ENEMIES).map(spawn).collect();
    let level = format!("width = 80\nheight = 50\nspawns = [{spawns}]");
    let flier = "archetype = 'resident'\nmovement.mode = 'fly'\nscript = 'scripts/flier.lua'";
    let files = [
        ("game.toml", "hero = 'hero'\nfirst_level = 'sky'"),
        ("heroes/hero.toml", "movement.mode = 'fly'"),
        ("projectiles/orb.toml", "lifetime = 0.5"),
        ("enemies/flier.toml", flier),
        ("levels/sky.toml", &level),
        ("scripts/flier.lua", script),
    ];
    let sources = Sources::from_files(files.map(|(file, text)| (file, text.as_bytes())));
    let config = Config { invincible: true, ..Config::default() };
    Ok(Simulation::new(project::compile_gameplay(&sources)?, config, 0)?)
}

/// The median and the mean of five minutes of ticks, in microseconds.
fn ticks(mut simulation: Simulation) -> (u128, u128) {
    let time = |_| {
        let began = Instant::now();
        simulation.step(&Batch::EMPTY);
        began.elapsed().as_micros()
    };
    let mut times: Vec<_> = (0..5 * MINUTE).map(time).collect();
    times.sort_unstable();
    (times[times.len() / 2], times.iter().sum::<u128>() / times.len() as u128)
}

/// The median and the worst of seeks spread over the minute that ends at `end`.
fn seeks(tape: &Tape, end: Tick) -> Result<(Duration, Duration), Box<dyn Error>> {
    let mut times = Vec::new();
    for number in 0..SEEKS {
        let began = Instant::now();
        tape.moment(end - number * 1237 % MINUTE, &Progress::default())?;
        times.push(began.elapsed());
    }
    times.sort();
    Ok((times[times.len() / 2], times[times.len() - 1]))
}

fn main() -> Result<(), Box<dyn Error>> {
    let minutes: u32 = std::env::args().nth(1).map_or(Ok(60), |minutes| minutes.parse())?;
    let folder = tempfile::tempdir()?;
    for (name, script) in [("update", UPDATE), ("pattern", PATTERN)] {
        let mut simulation = game(script)?;
        let (median, mean) = ticks(game(script)?);
        println!("{name}: a whole tick takes {median} µs, and {mean} µs on average");
        let (run, file) =
            (Run::new(&simulation, 0), folder.path().join(format!("{name}.timeline")));
        timeline::record_timeline(&file, run, &mut simulation, |recorder, simulation| {
            for _ in 0..minutes.max(1) * MINUTE {
                recorder.record(simulation, &Batch::EMPTY)?;
                assert!(
                    simulation.result().events.iter().all(|it| it.kind != EventKind::ScriptFault)
                );
            }
            Ok::<_, timeline::Error>(())
        })?;
        assert_eq!(simulation.state().enemies.len(), ENEMIES as usize);
        let tape = Tape::open(&file, None)?;
        for minute in [1, minutes.max(1)] {
            let (median, worst) = seeks(&tape, minute * MINUTE)?;
            println!("  a seek in minute {minute}: p50 {median:.1?}, worst {worst:.1?}");
        }
    }
    Ok(())
}

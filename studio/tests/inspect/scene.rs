//! The test project, and runs of it. The hero starts at x = 96. To its right are a coin, and then
//! a trigger whose rule starts a wave of one sentry, which fires once the hero is near.

use std::sync::{Arc, LazyLock};

use backtick_sim::format::{Inputs, Run};
use backtick_sim::reflect::{self, Path};
use backtick_sim::{Definitions, Simulation};
use backtick_studio::project::{Sources, compile_gameplay};
use backtick_studio::timeline::Tape;

/// Walks into the sentry's range and stands there until it is hit.
pub const INTO_THE_AMBUSH: &str = "90 right\n90\n";

pub fn sources() -> Sources {
    Sources::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inspect/ambush").as_ref()).unwrap()
}

pub fn content() -> Arc<Definitions> {
    static CONTENT: LazyLock<Arc<Definitions>> =
        LazyLock::new(|| compile_gameplay(&sources()).unwrap());
    CONTENT.clone()
}

/// The content with one piece of one file changed. A new file has `from` empty.
pub fn content_with(file: &str, from: &str, to: &str) -> Arc<Definitions> {
    let mut sources = sources();
    let text = sources.text(file).map(Result::unwrap).unwrap_or_default();
    assert!(text.contains(from), "{file} has no {from:?}");
    sources.insert(file, text.replacen(from, to, 1).into_bytes());
    compile_gameplay(&sources).unwrap()
}

pub fn run_under(content: Arc<Definitions>, inputs: &str) -> Run {
    let mut run = Inputs::parse(inputs).unwrap().to_run(content).unwrap();
    run.rehash().unwrap();
    run
}

pub fn tape(inputs: &str) -> Tape {
    Tape::new(run_under(content(), inputs))
}

/// Every tick of a run, by stepping from its start with no checkpoint and no thread.
pub fn plain(run: &Run) -> Vec<Simulation> {
    let mut simulation = run.start().unwrap();
    let mut all = vec![simulation.clone()];
    for _ in run.first_tick()..run.last_tick() {
        run.advance(&mut simulation).unwrap();
        all.push(simulation.clone());
    }
    all
}

pub fn end(inputs: &str) -> Simulation {
    plain(&run_under(content(), inputs)).pop().unwrap()
}

pub fn path(text: &str) -> Path {
    reflect::resolve(text).unwrap()
}

/// The id that the sentry gets in a run that springs the trap.
pub fn sentry(run: &Run) -> u32 {
    let ticks = plain(run);
    let mut enemies = ticks.iter().flat_map(|simulation| simulation.state().enemies.iter());
    enemies.find(|enemy| enemy.definition == backtick_sim::Name::of("sentry")).unwrap().id.0
}

//! A `.pack` is refused, or else each of its levels plays.
#![no_main]

use std::sync::LazyLock;

use backtick_fuzz::{Template, exercise, sample, samples};
use backtick_sim::format::{Pack, Run};
use backtick_sim::{Config, Simulation, Value};

static TEMPLATE: LazyLock<Template> = LazyLock::new(|| template(&sample()));

fn template(run: &Run) -> Template {
    let presentation = Value::table([("title", Value::from("Fuzz"))]);
    let files = [("art/hero.png".to_owned(), b"picture"[..].into())].into();
    Template::new(Pack::new(run.definitions().clone(), presentation, files).to_bytes())
}

fn seed() {
    TEMPLATE.seed("pack");
    template(&samples()[0]).seed("pack");
}

libfuzzer_sys::fuzz_target!(init: seed(), |input: &[u8]| {
    let Ok(pack) = Pack::from_bytes(&TEMPLATE.fill(input)) else { return };
    for level in pack.definitions.levels.ids() {
        let config = Config { level: Some(level.to_owned()), ..Config::default() };
        if let Ok(simulation) = Simulation::new(pack.definitions.clone(), config, 0) {
            exercise(simulation);
        }
    }
});

//! A `.save` is refused, or else the game goes on from it.
#![no_main]

use std::sync::{Arc, OnceLock};

use backtick_fuzz::{Template, exercise, midway};
use backtick_sim::format::Save;
use backtick_sim::{Definitions, Value};

static GAME: OnceLock<(Arc<Definitions>, Template)> = OnceLock::new();

fn seed() {
    for simulation in midway() {
        let mut save = Save::of(&simulation);
        save.progress = Value::table([("levels", Value::from(["first"]))]);
        let template = Template::new(save.to_bytes());
        template.seed("save");
        GAME.get_or_init(|| (simulation.definitions().clone(), template));
    }
}

libfuzzer_sys::fuzz_target!(init: seed(), |input: &[u8]| {
    let (definitions, template) = GAME.get().expect("there are samples");
    let Ok(save) = Save::from_bytes(&template.fill(input)) else { return };
    if let Ok(simulation) = save.resume(definitions.clone()) {
        exercise(simulation);
    }
});

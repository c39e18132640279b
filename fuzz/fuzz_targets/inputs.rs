//! An `.inputs` file is refused, or else it plays and is written back as text that can be read.
#![no_main]

use std::sync::LazyLock;

use backtick_fuzz::{TICKS, samples};
use backtick_sim::format::{Inputs, Run};

/// Beyond this a run is only slow to build.
const MOST_TICKS: u32 = 2000;
const SEEDS: [&str; 3] = [
    "seed 7\nstart 64,100\n3 right\n2 right jump\n6\n2 fire aim=1,-1 slot=2 | join left # two\n",
    "1 up down sprint reload melee move=0.5,-1 | leave\nexpect players[0].health > 0\n",
    "set players[0].health 1\n2 fire\nset players[0].position {x = 1.5, y = -2}\n1\n\
     set level.name \"a\\n\"\nset players[0].grounded true\nset enemies[2] nil\n1\n",
];

static RUN: LazyLock<Run> = LazyLock::new(|| samples().remove(0));

fn seed() {
    for (level, text) in RUN.definitions().levels.ids().zip(SEEDS) {
        backtick_fuzz::seed("inputs", format!("level {level}\n{text}").as_bytes());
    }
}

libfuzzer_sys::fuzz_target!(init: seed(), |text: &str| {
    let Some(inputs) = Inputs::parse(text).ok().filter(|it| it.ticks <= MOST_TICKS) else { return };
    let Ok(run) = inputs.to_run(RUN.definitions().clone()) else { return };
    let mut simulation = run.start().expect("it started before");
    let _ = (0..4 * TICKS).try_for_each(|_| run.advance(&mut simulation).map(drop));
    if let Ok(written) = run.to_inputs() {
        let again = Inputs::parse(&written.text).expect("what was written can be read");
        assert_eq!(again.ticks, inputs.ticks);
    }
});

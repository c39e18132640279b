//! A `.replay` is refused, or else it plays and is written back the same.
#![no_main]

use std::sync::LazyLock;

use backtick_fuzz::{TICKS, Template, sample};
use backtick_sim::format::{Replay, Run};

static TEMPLATE: LazyLock<Template> = LazyLock::new(|| Template::new(sample().to_bytes()));

libfuzzer_sys::fuzz_target!(init: TEMPLATE.seed("replay"), |input: &[u8]| {
    let Ok(Replay { run, .. }) = Replay::from_bytes(&TEMPLATE.fill(input)) else { return };
    let again = Run::from_bytes(&run.to_bytes()).expect("what was written can be read");
    assert_eq!(again.prefix(again.last_tick()), run.prefix(run.last_tick()));
    let Ok(mut simulation) = run.start() else { return };
    let _ = (0..8 * TICKS).try_for_each(|_| run.advance(&mut simulation).map(drop));
});

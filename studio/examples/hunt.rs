//! How far a hunt gets in each level of the demo, beside random input on the same budget.
//!
//! `cargo run --profile measure --example hunt [STEPS [SEEDS]]`

use std::error::Error;

use backtick_studio::inspect::hunt::{self, Budget, Plan};
use backtick_studio::project::{self, Sources};
use backtick_studio::timeline::Progress;

fn main() -> Result<(), Box<dyn Error>> {
    let argument =
        |at, default| std::env::args().nth(at).map_or(Ok(default), |it| it.parse::<u64>());
    let (steps, seeds) = (argument(1, 500_000)?, argument(2, 1)?);
    let definitions = project::compile_gameplay(&Sources::demo())?;
    println!("{steps} steps for each");
    for level in definitions.levels.ids() {
        for (name, goes_back) in [("hunt", true), ("random", false)] {
            for seed in 0..seeds {
                let level = Some(level.to_owned());
                let plan = Plan { level, seed, goes_back, ..Plan::new(Budget::Steps(steps)) };
                let coverage =
                    hunt::hunt(&definitions, &plan, &Progress::default(), &mut |_| true)?.coverage;
                let furthest =
                    coverage.visits().map(|(tile, _)| tile.max.x.round()).max().unwrap_or(0);
                println!(
                    "{:<8} {name:<6} seed {seed}: to x = {furthest:>5}, {}",
                    coverage.level,
                    coverage.summary()
                );
            }
        }
    }
    Ok(())
}

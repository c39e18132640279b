//! A game with no files and no window: define it, step it, save it and go back.

use std::error::Error;
use std::sync::Arc;

use backtick_sim::{Action, Batch, Config, Definitions, EventKind, Simulation, Value, Vec2};

const GAME: &str = "
game = { hero = 'hero', first_level = 'hall' }
heroes.hero = {}
pickups.coin = { score = 10 }

[levels.hall]
start = [24, 20]
pickups = [{ pickup = 'coin', at = [100, 24] }]
layers = [{ rows = ['', '', '##########'] }]
";

fn main() -> Result<(), Box<dyn Error>> {
    let (definitions, problems) = Definitions::compile(&toml_edit::de::from_str::<Value>(GAME)?);
    let definitions = Arc::new(definitions.ok_or_else(|| format!("{problems:?}"))?);
    let mut game = Simulation::new(definitions.clone(), Config::default(), 7)?;

    // An action is a change of input, so the stick stays where it is put.
    game.step(&Batch::from_iter([(0, Action::Move(Vec2::from_ints(1, 0)))]));
    let save = game.save();
    for _ in 0..60 {
        let result = game.step(&Batch::EMPTY);
        if result.events.iter().any(|event| event.kind == EventKind::Pickup) {
            println!("took the coin at tick {}", result.tick);
        }
    }
    assert_eq!(game.state().score(), 10);

    // The same state and the same actions give the same future, on any machine.
    let mut again = Simulation::load(definitions, &save)?;
    while again.tick() < game.tick() {
        again.step(&Batch::EMPTY);
    }
    assert_eq!(again.hashes(), game.hashes());
    Ok(())
}

#[test]
fn runs_as_the_manual_prints_it() {
    main().unwrap();
    let (listing, _) = include_str!("embed.rs").split_once("\n#[test]").unwrap();
    assert!(include_str!("../../docs/embedding.md").contains(listing));
}

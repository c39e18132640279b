//! Bots get somewhere, and are repeatable.

use backtick_sim::bot::Bots;
use backtick_sim::{Batch, EventKind, Fx};

use crate::stage::Stage;

fn play(mut stage: Stage, mut bots: Bots, ticks: u32) -> Stage {
    for _ in 0..ticks {
        let mut batch = Batch::default();
        bots.act(&stage.simulation, &mut batch);
        stage.step(&batch);
    }
    stage
}

#[test]
fn a_bot_crosses_gaps_and_walls_and_shoots_what_is_in_its_way() {
    let course = "
        heroes.hero.weapons = ['gun']
        weapons.gun = { projectile = 'orb' }
        enemies.dummy.health = 1
        [levels.room]
        start = [24, 68]
        spawns = [{ enemy = 'dummy', at = [560, 68] }]
        triggers = [{ id = 'goal', area = [600, 0, 32, 96] }]
        layers = [{ rows = [
          '........................................',
          '........................................',
          '........................................',
          '..................##....................',
          '..................##....................',
          '#######..#################..############',
        ] }]";
    for seed in 0..4 {
        let stage = play(Stage::new(course, &[]), Bots::new(seed, 1), 1500);
        assert!(
            stage.of_kind(EventKind::Trigger).count() == 1 && stage.enemies("dummy").is_empty(),
            "seed {seed}"
        );
    }
}

#[test]
fn the_same_seed_plays_the_same_and_another_does_not() {
    let hash = |seed| play(Stage::new("", &[]), Bots::new(seed, 2), 300).simulation.hashes().state;
    assert_eq!(hash(1), hash(1));
    assert_ne!(hash(1), hash(2));
}

#[test]
fn sixty_four_bots_join_and_spread_out() {
    let stage = play(Stage::new("", &[]), Bots::new(0, 200), 400);
    let mut places: Vec<Fx> =
        stage.simulation.state().players.iter().map(|player| player.position.x).collect();
    assert_eq!(places.len(), 64);
    places.sort();
    places.dedup();
    assert!(places.len() > 16);
}

#[test]
fn a_flying_bot_lines_up_with_its_foes_and_shoots_them() {
    let sky = "
        heroes.hero = { weapons = ['gun'], movement = { mode = 'fly' } }
        weapons.gun = { projectile = 'orb' }
        enemies.dummy.health = 1
        levels.room.spawns = [{ enemy = 'dummy', at = [200, 40] }, { enemy = 'dummy', at = [260, 120] }]";
    assert!(play(Stage::new(sky, &[]), Bots::new(0, 1), 1500).enemies("dummy").is_empty());
}

#[test]
fn a_bot_takes_a_ladder_up_a_wall_that_it_cannot_jump() {
    let cliff = "
        [levels.room]
        start = [24, 132]
        triggers = [{ id = 'top', area = [128, 0, 32, 48] }]
        layers = [{ rows = [
          '..........', '..........', '..........', '.....H####', '.....H####',
          '.....H####', '.....H####', '.....H####', '.....H####', '##########',
        ] }]";
    let stage = play(Stage::new(cliff, &[]), Bots::new(0, 1), 900);
    assert!(stage.of_kind(EventKind::Trigger).count() > 0);
}

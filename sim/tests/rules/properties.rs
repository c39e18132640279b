//! What holds in any level, under any input.

use backtick_sim::definitions::Material;
use backtick_sim::verify::Mode;
use backtick_sim::{Action, Button, Config, Fx, Kind, Simulation, Vec2, stress};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scene::*;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// 13 × 9 tiles of every material, with room for the hero in the middle.
pub fn maps() -> impl Strategy<Value = Vec<String>> {
    let tile = prop::sample::select(r"..............###/\=H~B".chars().collect::<Vec<_>>());
    prop::collection::vec(prop::collection::vec(tile, 13), 8).prop_map(|mut rows| {
        (rows[3][6], rows[4][6]) = ('.', 'P');
        rows.iter().map(String::from_iter).chain(["#".repeat(13)]).collect()
    })
}

/// Stretches of ticks, each with a stick and whether jump and fire are held.
fn inputs() -> impl Strategy<Value = Vec<(u32, (i32, i32), [bool; 2])>> {
    prop::collection::vec((1u32..30, (-1..=1, -1..=1), any::<[bool; 2]>()), 20)
}

fn play(scene: &mut Scene, stick: (i32, i32), [jump, fire]: [bool; 2]) {
    scene
        .hold(stick)
        .act(Action::Button(Button::Jump, jump))
        .act(Action::Button(Button::Fire, fire));
}

/// A bit of everything that moves. `side` is -1 for its mirror image.
fn lively(side: i32) -> String {
    let (x, facing) = (|x: i32| 104 + x * side, if side < 0 { "left" } else { "right" });
    format!(
        "heroes.hero.weapons = ['gun']
        heroes.hero.health = 1000
        heroes.hero.lives = 1
        weapons.gun = {{ projectile = 'bullet', shots = 3, fan = 25, recoil = 20, barrel = 9 }}
        projectiles.bullet = {{ gravity = 0.3, response = 'bounce', bounciness = 0.7, lifetime = 1 }}
        enemies.foe = {{ health = 1000, behaviour = 'pace', contact.knockback = 150 }}
        behaviours.pace = {{ initial = 'on', states.on = {{ action = 'patrol', jump_every = 1.1 }} }}
        platforms.lift = {{ size = [24, 8], one_way = true }}
        [levels.level]
        spawns = [{{ enemy = 'foe', at = [104, 58], facing = '{facing}' }}]
        platforms = [{{ platform = 'lift', at = [{}, 100], path = 'way' }}]
        paths = [{{ id = 'way', points = [[{}, 40], [{}, 110]] }}]",
        x(-30), x(50), x(-70),
    )
}

fn mirrored(map: &[String]) -> String {
    let swap = |tile| match tile {
        '/' => '\\',
        '\\' => '/',
        other => other,
    };
    map.iter().map(|row| row.chars().rev().map(swap).chain([' ']).collect::<String>()).collect()
}

fn places(scene: &Scene, side: i32) -> Vec<Vec2> {
    let kinds = [Kind::Player, Kind::Enemy, Kind::Projectile, Kind::Platform];
    let all = kinds.into_iter().flat_map(|kind| scene.state().summaries(kind));
    all.map(|it| (it.position - at(104, 0)).facing(side as i8)).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn mirrored_input_gives_mirrored_motion(map in maps(), inputs in inputs()) {
        let (mut scene, mut image) = (Scene::new(&map.join(" "), &lively(1)), Scene::new(&mirrored(&map), &lively(-1)));
        image.set("players[0].facing", -1);
        for (ticks, (x, y), buttons) in inputs {
            play(&mut scene, (x, y), buttons);
            play(&mut image, (-x, y), buttons);
            for _ in 0..ticks {
                prop_assert_eq!(places(scene.wait(1), 1), places(image.wait(1), -1), "at tick {}", scene.tick());
            }
        }
    }

    #[test]
    fn no_actor_ever_enters_a_solid(map in maps(), inputs in inputs(), speed in prop::sample::select(vec![90, 700, 20_000])) {
        let more = format!("heroes.hero.movement = {{ speed = {speed}, acceleration = 100000 }}\n{}", lively(1));
        let mut scene = Scene::new(&map.join(" "), &more);
        for (ticks, stick, buttons) in inputs {
            play(&mut scene, stick, buttons);
            for _ in 0..ticks {
                let terrain = scene.wait(1).simulation.terrain().clone();
                for bounds in scene.state().actors().map(|actor| actor.bounds()) {
                    for (x, y) in terrain.tiles_in(bounds) {
                        let tile = terrain.tile_bounds(x, y);
                        let depth = bounds.max.y.min(tile.max.y) - tile.min.y;
                        let inside = match terrain.material(x, y) {
                            Material::SlopeUp => depth + bounds.max.x.min(tile.max.x) - tile.max.x,
                            Material::SlopeDown => depth + tile.min.x - bounds.min.x.max(tile.min.x),
                            material => Fx::from_int((material == Material::Solid).into()),
                        };
                        prop_assert!(inside <= Fx::ZERO, "{bounds:?} at tick {}", scene.tick());
                    }
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_loaded_state_steps_as_the_first_does(map in maps(), inputs in inputs()) {
        let mut scene = Scene::new(&map.join(" "), &lively(1));
        scene.simulation.set_verification(Mode::StepClone);
        for (ticks, stick, buttons) in inputs {
            play(&mut scene, stick, buttons);
            prop_assert!(scene.trace(ticks, |it| it.simulation.result().verification.is_none()).iter().all(|ok| *ok));
        }
    }
}

#[test]
fn the_stress_scene_keeps_its_numbers() {
    let mut simulation =
        Simulation::new(stress::scene(500, 60).unwrap().into(), Config::default(), 1).unwrap();
    for _ in 0..300 {
        let state = simulation.state();
        assert!((475..=525).contains(&state.entity_count()) && state.enemies.len() == 50);
        simulation.step(&backtick_sim::Batch::EMPTY);
    }
    assert!(stress::scene(0, 60).is_err());
}

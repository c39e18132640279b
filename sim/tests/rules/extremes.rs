//! No number, in the content or set by the debugger, can make a step panic.

use backtick_sim::Button::{Fire, Jump};
use backtick_sim::{Config, Definitions, EventKind, Fx, Simulation, Value, reflect};

use crate::scene::*;

fn busy() -> Scene {
    let more = "heroes.hero = { weapons = ['gun'], modifiers = ['spell'] }
        modifiers.spell = { health = -1, add.speed = 1, multiply = { gravity = 1.5, damage = 2 } }
        weapons.gun = { projectile = 'bullet', magazine = 3, ammo = 9, heat = 0.1, turn_rate = 90, inaccuracy = 2 }
        projectiles.bullet = { homing = 90, weave = 5, health = 1, response = 'bounce', explosion = {} }
        enemies.bird = { behaviour = 'mind', weapons = ['gun'], movement.mode = 'fly', flocking = {}, hurtboxes = [{}] }
        enemies.boss = { motion = { kind = 'spline', points = [[9, 9]] }, solid = true, parts = [{ id = 'arm', enemy = 'dummy' }], phases = [{ until_seconds = 1 }, {}] }
        behaviours.mind = { initial = 'a', states.a = { action = 'strafe', fire = true, jump_every = 1, transitions = [{ to = 'a', after = 1 }] } }
        squads.pair.members = [{ enemy = 'bird' }, { enemy = 'bird' }]
        pickups.coin = { falls = true, magnet = 9 }
        hazards.fire.off = 1
        platforms.lift = {}
        [levels.level]
        spawns = [{ enemy = 'boss', at = [120, 20] }, { enemy = 'dummy', at = [8, 8], path = 'way' }]
        squads = [{ squad = 'pair', at = [90, 20] }]
        spawners = [{ id = 'nest', projectile = 'bullet', at = [70, 8] }]
        pickups = [{ pickup = 'coin', at = [70, 8] }]
        hazards = [{ hazard = 'fire', at = [70, 40] }]
        platforms = [{ platform = 'lift', at = [100, 30], path = 'way' }]
        paths = [{ id = 'way', points = [[120, 8], [40, 8]], navigate = true }]
        waves = [{ id = 'raid', groups = [{ enemy = 'dummy', at = [50, 8], count = 2 }] }]
        triggers = [{ id = 'wire', area = [0, 0, 50, 50] }]
        encounters = [{ id = 'fight', trigger = 'wire', waves = ['raid'] }]
        rules = [{ when = 'start', do = [{ action = 'scroll', velocity = [5, 0] }, { action = 'explode', area = [0, 0, 9, 9], delay = 0.1 }] }]";
    let mut scene = Scene::new(r"......... ......... .PH~./\^B #########", more);
    scene.hold(RIGHT).press(Fire).press(Jump).wait(3);
    scene
}

/// Calls `visit` with each number, and the path to it.
fn each_number(value: &mut Value, path: &str, visit: &mut dyn FnMut(&str, &mut Value)) {
    match value {
        Value::Int(_) | Value::Number(_) => visit(path, value),
        Value::List(items) => {
            (1..)
                .zip(items)
                .for_each(|(at, item)| each_number(item, &format!("{path}[{at}]"), visit));
        }
        Value::Table(entries) => entries.iter_mut().for_each(|(key, entry)| {
            let step =
                if key.parse::<u32>().is_ok() { format!("[{key}]") } else { format!(".{key}") };
            each_number(entry, &format!("{path}{step}"), visit);
        }),
        _ => {}
    }
}

fn extremes() -> Vec<Value> {
    let whole = [0, -128, 255, 65_535, i32::MIN.into(), i32::MAX.into(), u32::MAX.into()];
    whole.into_iter().map(Value::Int).chain([Fx::MIN, Fx::MAX].map(Value::Number)).collect()
}

#[test]
fn any_number_of_the_state_can_be_set_to_any_extreme() {
    let (scene, mut applied) = (busy(), 0);
    let mut state = reflect::to_value(scene.state(), scene.simulation.definitions());
    each_number(&mut state, "", &mut |path, _| {
        for value in extremes() {
            println!("{path} = {value:?}");
            applied += scene.clone().set(&path[1..], value).wait(3).count(EventKind::Set);
        }
    });
    assert!(applied > 1000, "only {applied} were applied");
}

#[test]
fn each_number_that_the_content_gives_can_be_at_either_end_of_its_range() {
    let (mut content, mut paths, mut compiled) =
        (busy().simulation.definitions().to_value(), Vec::new(), 0);
    each_number(&mut content, "", &mut |path, _| paths.push(path.to_owned()));
    for path in paths {
        for ends in [&[524_287, 100_000, 4096, 100][..], &[-524_287, -4096, 0]] {
            let attempt = |end: &i64| {
                let mut changed = content.clone();
                each_number(&mut changed, "", &mut |at, value| {
                    if at == path {
                        *value = Value::Int(*end);
                    }
                });
                Definitions::from_value(&changed).ok()
            };
            let Some(definitions) = ends.iter().find_map(attempt) else { continue };
            println!("{path}");
            let mut scene =
                Scene::of(Simulation::new(definitions.into(), Config::default(), 0).unwrap());
            scene.hold(RIGHT).press(Fire).press(Jump).wait(8);
            compiled += 1;
        }
    }
    assert!(compiled > 100, "only {compiled} compiled");
}

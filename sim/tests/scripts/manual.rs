//! The examples on the manual's scripting page, run as they are printed there.

use backtick_sim::{EventKind, Fx, Name, Vec2};

use crate::stage::Stage;

const PAGE: &str = include_str!("../../../docs/scripting.md");

/// Each Lua block, by the name in its first line.
fn examples() -> Vec<(&'static str, &'static str)> {
    let blocks =
        PAGE.split("```lua").skip(1).map(|rest| rest.split("```").next().unwrap().trim_start());
    blocks
        .map(|block| {
            (block.strip_prefix("-- scripts/").unwrap().split(".lua").next().unwrap(), block)
        })
        .collect()
}

/// A room in which each example is an enemy's script. The hero's script is `hero`.
fn stage(spawns: &str, more: &str, hero: &str) -> Stage {
    let enemy = |(name, _): &(&str, &str)| {
        let faction = if *name == "tower" { "heroes" } else { "enemies" };
        let body = "archetype = 'resident', health = 9, movement = { mode = 'fly' }";
        format!(
            "enemies.{name} = {{ {body}, faction = '{faction}', script = 'scripts/{name}.lua' }}\n"
        )
    };
    let enemies: String = examples().iter().map(enemy).collect();
    let content = format!(
        "{enemies}heroes.hero.script = 'scripts/hero.lua'\nlevels.room.spawns = [{spawns}]\n{more}"
    );
    Stage::new(&content, &[examples(), vec![("hero", hero)]].concat())
}

/// A script that hurts every enemy at each of the first ticks.
fn hitting(amount: u32, ticks: u32) -> String {
    format!(
        "function update() for _, enemy in ipairs(world.within(0, 0, 999)) do
        if world.tick <= {ticks} then enemy:hurt({amount}) end end end"
    )
}

#[test]
fn every_example_has_a_test_here_and_passes_check() {
    let names: Vec<&str> = examples().iter().map(|(name, _)| *name).collect();
    assert_eq!(names, ["bobber", "grudge", "spiral", "tower", "splitter", "arena"]);
    assert!(examples().iter().all(|(_, source)| backtick_sim::script::check(source).is_empty()));
}

#[test]
fn the_bobber_goes_left_and_is_back_at_its_height_after_two_seconds() {
    let stage = stage("{ enemy = 'bobber', at = [300, 80] }", "", "").run(30);
    assert!(stage.enemies("bobber")[0].position.y > Fx::from_int(95));
    let stage = stage.run_reloading(90);
    assert!((stage.enemies("bobber")[0].position - Vec2::from_ints(220, 80)).is_within(Fx::ONE));
}

#[test]
fn the_grudge_comes_for_the_hero_after_three_hits() {
    let speed = |hits| {
        stage("{ enemy = 'grudge', at = [300, 80] }", "", &hitting(1, hits))
            .run_reloading(9)
            .enemies("grudge")[0]
            .velocity
    };
    assert_eq!(speed(2), Vec2::ZERO);
    assert!(speed(3).length().round() == 90 && speed(3).x < Fx::ZERO);
}

#[test]
fn the_spiral_shoots_twelve_ways_and_rests() {
    let stage = stage("{ enemy = 'spiral', at = [200, 80] }", "", "").run_reloading(133);
    let shots = stage.of_kind(EventKind::Spawn).filter(|(_, event)| event.name == Name::of("orb"));
    assert_eq!(
        shots.map(|(tick, _)| *tick).collect::<Vec<_>>(),
        [1, 7, 13, 19, 25, 31, 37, 43, 49, 55, 61, 67, 133]
    );
}

#[test]
fn the_tower_shoots_the_creep_that_is_furthest_ahead_and_not_the_nearest() {
    let spawns = "{ enemy = 'tower', at = [150, 100] }, { enemy = 'dummy', at = [140, 56], path = 'road' }, { enemy = 'dummy', at = [200, 56], path = 'road' }";
    let road = "levels.room.paths = [{ id = 'road', points = [[360, 56], [360, 104]], end = 'stop' }]\nenemies.dummy.movement.speed = 2";
    let stage = stage(spawns, road, "").run_reloading(59);
    assert_eq!(
        stage.enemies("dummy").iter().map(|creep| creep.health).collect::<Vec<_>>(),
        [10, 8]
    );
}

#[test]
fn splitters_split_and_the_arena_rewards_every_second_one() {
    let spawns =
        [100, 200, 300].map(|x| format!("{{ enemy = 'splitter', at = [{x}, 60] }}")).join(", ");
    let stage =
        stage(&spawns, "levels.room.script = 'scripts/arena.lua'", &hitting(9, 1)).run_reloading(3);
    assert_eq!(
        (stage.enemies("splitter").len(), stage.enemies("bobber").len(), stage.faults()),
        (0, 6, vec![])
    );
    assert_eq!(
        stage
            .simulation
            .state()
            .pickups
            .iter()
            .map(|coin| coin.position.x.round())
            .collect::<Vec<_>>(),
        [200]
    );
}

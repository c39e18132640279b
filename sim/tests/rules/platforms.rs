//! Moving platforms, doors and solid enemies.

use backtick_sim::Button::Jump;
use backtick_sim::{Cause, EventKind};

use crate::scene::*;

/// A platform of 48 × 8 px that starts at the first of some points.
fn ride(map: &str, keys: &str, points: &str, end: &str) -> Scene {
    let first = &points[..=points.find(']').unwrap()];
    let more = format!(
        "platforms.lift = {{ speed = 60, {keys} }}
        levels.level.platforms = [{{ platform = 'lift', at = {first}, path = 'way' }}]
        levels.level.paths = [{{ id = 'way', points = [{points}], end = '{end}' }}]"
    );
    Scene::new(map, &more)
}

/// The hero's feet are at (40, 48), over a floor at 112.
const ALOFT: &str = "
    ..............
    ..............
    ..P...........
    ..............
    ..............
    ..............
    ..............
    ##############
";

fn was_crushed(scene: &Scene) -> bool {
    scene.events(EventKind::Death).iter().any(|death| death.cause == Cause::Crush)
}

#[test]
fn a_platform_that_descends_or_reverses_keeps_its_rider() {
    for one_way in [false, true] {
        let mut scene = ride(
            ALOFT,
            &format!("one_way = {one_way}"),
            "[40, 52], [100, 100], [100, 60]",
            "reverse",
        );
        let seats = scene.trace(400, |it| {
            (it.hero().position - it.state().platforms[0].position, it.hero().grounded)
        });
        assert!(seats.iter().all(|seat| *seat == (at(0, -16), true)));
    }
}

#[test]
fn paths_reverse_loop_stop_and_pause() {
    let places = |keys, end| {
        let mut scene = ride(ROOM, keys, "[100, 20], [102, 20], [102, 22]", end);
        scene.trace(9, |it| it.state().platforms[0].position - at(100, 20))
    };
    assert_eq!(
        places("pause = 0", "reverse")[3..],
        [at(2, 2), at(2, 1), at(2, 0), at(1, 0), at(0, 0), at(1, 0)]
    );
    assert_eq!(places("pause = 0", "loop")[6..8], [at(0, 0), at(1, 0)]);
    assert_eq!(places("pause = 0", "stop")[8], at(2, 2));
    assert_eq!(
        places("pause = 0.05", "stop")[1..6],
        [at(2, 0), at(2, 0), at(2, 0), at(2, 0), at(2, 1)]
    );
}

#[test]
fn a_platform_can_wait_for_a_rider_and_comes_home_without_one() {
    let mut scene = ride(ROOM, "waits_for_rider = true", "[40, 60], [140, 60]", "reverse");
    scene.set("players[0].position.x", 100).wait(30);
    assert_eq!(scene.state().platforms[0].position.x, px(40));
    scene.set("players[0].position.x", 40).set("players[0].position.y", 40).wait(30);
    assert!(scene.state().platforms[0].position.x > px(50));
    scene.set("players[0].position.x", 300).wait(400);
    assert_eq!(scene.state().platforms[0].position.x, px(40));
}

#[test]
fn a_rising_one_way_catches_from_above_only() {
    let mut scene = ride(ALOFT, "one_way = true", "[40, 108], [40, 30]", "stop");
    assert_eq!(scene.wait(120).feet(), px(26));
    let mut scene = ride(ROOM, "one_way = true", "[40, 20], [40, 90], [40, 20]", "stop");
    assert!(scene.trace(200, Scene::feet).iter().all(|feet| *feet == px(96)));
}

#[test]
fn a_rider_drops_through_a_moving_one_way() {
    for to in [10, 100] {
        let mut scene = ride(ALOFT, "one_way = true", &format!("[40, 52], [40, {to}]"), "stop");
        assert_eq!(scene.wait(5).hold(DOWN).tap(Jump).wait(90).feet(), px(112));
    }
}

#[test]
fn a_rider_on_two_platforms_is_carried_once() {
    let mut scene = Scene::new(
        ALOFT,
        "platforms.lift.speed = 60
        [levels.level]
        platforms = [{ platform = 'lift', at = [16, 52], path = 'a' }, { platform = 'lift', at = [64, 52], path = 'b' }]
        paths = [{ id = 'a', points = [[16, 52], [76, 52], [76, 32]], end = 'stop' }, { id = 'b', points = [[64, 52], [124, 52], [124, 32]], end = 'stop' }]",
    );
    assert_eq!(scene.wait(100).hero().position, at(100, 16));
}

#[test]
fn a_wall_scrapes_a_rider_off_unharmed() {
    let map = "......#.... ......#.... ..P...#.... ........... ........... ........... ###########";
    let mut scene = ride(map, "pause = 0", "[40, 52], [150, 52]", "stop");
    scene.wait(150);
    assert_eq!((scene.hero().bounds().max, scene.hero().health), (at(96, 96), 10));
}

#[test]
fn a_platform_pushes_and_crushes_only_one_who_is_pinned() {
    let mut scene = ride(ROOM, "pause = 0", "[100, 84], [36, 84]", "stop");
    assert_eq!(scene.wait(90).hero().position.x, px(6));
    assert!(!was_crushed(&scene));
    assert!(was_crushed(ride(ROOM, "pause = 0", "[100, 84], [35, 84]", "stop").wait(90)));
    assert!(was_crushed(ride(ROOM, "pause = 0", "[40, 20], [40, 90]", "stop").wait(90)));
}

#[test]
fn a_ceiling_crushes_the_rider_of_a_solid_lift_but_not_of_a_one_way() {
    let map = "###### ...... ...... ..P... ...... ...... ######";
    assert!(was_crushed(ride(map, "pause = 0", "[40, 68], [40, 24]", "stop").wait(60)));
    assert_eq!(ride(map, "one_way = true", "[40, 68], [40, 24]", "stop").wait(90).feet(), px(96));
}

#[test]
fn a_fast_platform_does_not_pass_through_a_hero() {
    let mut scene = Scene::new(
        ROOM,
        "platforms.ram.speed = 12000
        levels.level = { start = [200, 84], platforms = [{ platform = 'ram', at = [100, 84], path = 'a' }], paths = [{ id = 'a', points = [[300, 84]] }] }",
    );
    assert_eq!(scene.wait(1).hero().position.x, px(330));
}

#[test]
fn a_platforms_speed_is_inherited_once() {
    let more = "heroes.hero.movement = { air_friction = 0, friction = 0 }
        platforms.lift.speed = 60
        levels.level = { platforms = [{ platform = 'lift', at = [40, 52], path = 'a' }], paths = [{ id = 'a', points = [[200, 52]] }] }";
    let mut scene = Scene::new(ALOFT, more);
    for _ in 0..3 {
        assert_eq!(scene.wait(2).tap(Jump).wait(5).hero().velocity.x, px(60));
        assert_eq!(scene.until_event(EventKind::Land).hero().velocity.x, px(0));
    }
    scene.set("players[0].velocity.x", 90).until(|it| !it.hero().grounded);
    assert_eq!(scene.wait(2).hero().velocity.x, px(150));
}

fn door(map: &str, x: i32) -> Scene {
    let more = format!(
        "platforms.gate.size = [16, 32]
        levels.level.platforms = [{{ id = 'gate', platform = 'gate', at = [{x}, 32], open = true }}]
        levels.level.rules = [{{ when = 'start', do = [
            {{ action = 'close', target = 'gate', delay = 0.1 }}, {{ action = 'open', target = 'gate', delay = 1 }},
        ] }}]"
    );
    Scene::new(map, &more)
}

#[test]
fn a_closing_door_pushes_to_the_nearer_free_side_or_crushes() {
    let corridor = "###### ...... ..P... ######";
    assert_eq!(door(corridor, 38).wait(10).hero().position.x, px(52));
    assert_eq!(door(corridor, 42).wait(10).hero().position.x, px(28));
    assert_eq!(door("###### .#.... .#P... ######", 42).wait(10).hero().position.x, px(56));
    assert!(was_crushed(door("###### .#.#.. .#P#.. ######", 40).wait(10)));
}

#[test]
fn a_door_blocks_until_it_opens() {
    let mut scene = door("###### ...... P..... ######", 40);
    assert_eq!(scene.hold(RIGHT).wait(60).hero().position.x, px(26));
    assert_eq!(scene.wait(60).hero().position.x, px(90));
}

#[test]
fn a_solid_enemy_blocks_carries_and_hurts_to_touch() {
    let more = |damage| {
        format!(
            "enemies.crate = {{ solid = true, size = [32, 16], contact.damage = {damage}, behaviour = 'go', movement.speed = 10 }}
            behaviours.go = {{ initial = 'go', states.go.action = 'move' }}
            levels.level.spawns = [{{ enemy = 'crate', at = [80, 88], facing = 'right' }}]"
        )
    };
    let mut scene = Scene::new(ROOM, &more(0));
    scene.hold(RIGHT).wait(60);
    assert_eq!(scene.hero().bounds().max.x, scene.enemy("crate").bounds().min.x);
    scene.press(Jump).wait(24).hold(STILL).until_event(EventKind::Land).wait(10);
    let seat = |it: &Scene| it.hero().position - it.enemy("crate").position;
    let before = seat(&scene);
    assert_eq!((seat(scene.wait(60)), scene.feet()), (before, px(80)));
    assert_eq!(Scene::new(ROOM, &more(3)).hold(RIGHT).wait(60).hero().health, 7);
}

#[test]
fn a_door_clears_its_way_in_the_tick_that_it_closes_even_of_a_sleeping_enemy() {
    let more = "game.view = [64, 64]
        enemies.sleeper = {}
        platforms.gate.size = [16, 32]
        [levels.level]
        spawns = [{ enemy = 'sleeper', at = [302, 89] }]
        platforms = [{ id = 'near', platform = 'gate', at = [38, 80], open = true }, { id = 'far', platform = 'gate', at = [300, 80], open = true }]
        rules = [{ when = 'start', do = [{ action = 'close', target = 'near' }, { action = 'close', target = 'far' }] }]";
    let scene = Scene::new(ROOM, more);
    let sleeper = scene.enemy("sleeper");
    assert_eq!(
        (scene.hero().position.x, sleeper.position.x, sleeper.awake),
        (px(52), px(315), false)
    );
}

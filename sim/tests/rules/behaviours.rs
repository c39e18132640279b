//! State machines, manoeuvres, courses and paths.

use backtick_sim::Button::Fire;
use backtick_sim::definitions::Sensor;
use backtick_sim::{Cause, EventKind, Fx, Vec2};

use crate::scene::*;

/// A harmless enemy called `foe`, facing left, whose behaviour starts in the state `a`.
fn foe_in(map: &str, (x, y): (i32, i32), keys: &str, states: &str) -> Scene {
    let more = format!(
        "heroes.hero.weapons = ['gun']
        weapons.gun = {{ projectile = 'bullet', aim = 'free' }}
        enemies.foe = {{ health = 10, contact.damage = 0, behaviour = 'mind', {keys} }}
        levels.level.spawns = [{{ enemy = 'foe', at = [{x}, {y}] }}]
        [behaviours.mind]
        initial = 'a'
        [behaviours.mind.states]
        {states}"
    );
    Scene::new(map, &more)
}

fn walker(states: &str) -> Scene {
    foe_in(ROOM, (200, 89), "weapons = ['gun']", states)
}

fn flyer(states: &str) -> Scene {
    foe_in(ROOM, (200, 50), "movement.mode = 'fly'", states)
}

fn place(scene: &Scene) -> Vec2 {
    scene.enemy("foe").position
}

fn extent(values: Vec<Fx>) -> (Fx, Fx) {
    (*values.iter().min().unwrap(), *values.iter().max().unwrap())
}

/// Walks left until a sensor holds.
fn sensing(map: &str, from: (i32, i32), sensor: &str) -> Scene {
    foe_in(
        map,
        from,
        "score = 0",
        &format!("a = {{ action = 'move', transitions = [{{ to = 'b', {sensor} }}] }}\nb = {{}}"),
    )
}

fn senses_at(scene: &mut Scene) -> Vec2 {
    place(scene.until(|it| it.count(EventKind::Behaviour) == 2))
}

#[test]
fn each_sensor_holds_when_it_should() {
    assert_near(senses_at(&mut sensing(ROOM, (200, 89), "in_range = 100")).x, 138, 2);
    assert_near(senses_at(&mut sensing(ROOM, (45, 89), "out_of_range = 20")).x, 19, 2);
    assert_near(
        senses_at(&mut sensing("P....... #..#####", (100, 9), "ground_ahead = false")).x,
        54,
        2,
    );
    assert_eq!(
        senses_at(&mut sensing("P#...... ########", (100, 9), "wall_ahead = true")).x,
        px(39)
    );
    assert_eq!(senses_at(&mut sensing(ROOM, (200, 10), "grounded = true")).y, px(89));
    let hidden = "......... ....##### P........ #########";
    assert_near(senses_at(&mut sensing(hidden, (130, 9), "line_of_sight = true")).x, 82, 2);
    let mut scene = sensing(ROOM, (200, 89), "after = 0.5, health_below = 11");
    assert_eq!(scene.wait(60).ticks_of(EventKind::Behaviour), [1, 31]);
    let Cause::Sensors(mask) = scene.events(EventKind::Behaviour)[1].cause else { panic!() };
    assert_eq!(Sensor::in_mask(mask).collect::<Vec<_>>(), [Sensor::HealthBelow, Sensor::After]);
    let mut scene = sensing(ROOM, (200, 89), "damaged_within = 0.1");
    assert_eq!(
        scene.tap(Fire).wait(60).ticks_of(EventKind::Behaviour)[1],
        scene.ticks_of(EventKind::Damage)[0] + 1
    );
}

#[test]
fn a_child_inherits_from_its_parent_whose_transitions_come_first() {
    let mut scene = walker(
        "a = { initial = 'slow', action = 'move', transitions = [{ to = 'b', after = 1 }] }
        slow = { parent = 'a', speed = 0.5, transitions = [{ to = 'fast', after = 0.5 }] }
        fast = { parent = 'a', transitions = [{ to = 'slow', after = 0.5 }] }
        b = { turn = true, jump = true }",
    );
    assert_eq!(scene.wait(20).enemy("foe").velocity.x, px(-45));
    assert_eq!(scene.wait(30).enemy("foe").velocity.x, px(-90));
    assert_eq!(scene.wait(20).names(EventKind::Behaviour), ["slow", "fast", "b"]);
    assert_eq!((scene.enemy("foe").facing, scene.ticks_of(EventKind::Jump)), (1, vec![61]));
}

#[test]
fn a_parent_does_not_restart_the_child_that_is_running() {
    let mut scene = walker(
        "a = { initial = 'x', transitions = [{ to = 'y', in_range = 999 }] }\nx.parent = 'a'\ny.parent = 'a'",
    );
    assert_eq!(scene.wait(30).names(EventKind::Behaviour), ["x", "y"]);
}

#[test]
fn a_patrol_turns_at_ledges_and_walls_and_follows_slopes() {
    let map = r".......... ....../\.# P..####### #.........";
    let mut scene = foe_in(map, (70, 25), "score = 0", "a.action = 'patrol'");
    let (left, right) = extent(scene.trace(600, |it| place(it).x));
    assert_near(left, 50, 5);
    assert_eq!(right, px(137));
    let mut scene = foe_in(map, (70, 25), "score = 0", "a.action = 'bounce'");
    assert_eq!(scene.wait(120).count(EventKind::Death), 1);
}

#[test]
fn chase_and_retreat_keep_their_distances() {
    assert_near(place(walker("a = { action = 'chase', distance = 50 }").wait(200)).x, 86, 4);
    assert_near(place(walker("a = { action = 'retreat', distance = 200 }").wait(200)).x, 244, 4);
    assert_near(
        (place(flyer("a = { action = 'chase', distance = 50 }").wait(200)) - at(40, 84)).length(),
        46,
        4,
    );
    assert_near(place(walker("a.action = 'chase'").wait(300)).x, 40, 4);
}

#[test]
fn strafe_and_hover_swing_about_where_they_start() {
    let (left, right) =
        extent(walker("a = { action = 'strafe', distance = 30 }").trace(200, |it| place(it).x));
    assert_near(right - left, 56, 8);
    let (top, bottom) =
        extent(flyer("a = { action = 'strafe', distance = 20 }").trace(200, |it| place(it).y));
    assert_near(bottom - top, 36, 8);
    let (top, bottom) =
        extent(flyer("a = { action = 'hover', distance = 10 }").trace(240, |it| place(it).y));
    assert_near(top, 40, 1);
    assert_near(bottom, 60, 1);
}

#[test]
fn a_dodger_gets_out_of_a_shots_way() {
    let mut flying = foe_in(ROOM, (200, 82), "movement.mode = 'fly'", "a.action = 'dodge'");
    for scene in [&mut walker("a.action = 'dodge'"), &mut flying] {
        assert_eq!(scene.tap(Fire).wait(100).enemy("foe").health, 10);
    }
    assert_eq!(walker("a.action = 'stop'").tap(Fire).wait(100).enemy("foe").health, 9);
}

#[test]
fn it_fires_at_its_target_faces_it_and_jumps_on_time() {
    let mut scene = walker(
        "a = { action = 'retreat', distance = 200, fire = true, face_target = true, jump_every = 1.5 }",
    );
    assert_eq!(scene.wait(200).ticks_of(EventKind::Jump), [91, 181]);
    assert!(scene.hero().health < 10 && scene.enemy("foe").facing == -1);
}

#[test]
fn an_enemy_lets_a_charge_go_when_it_is_full() {
    let more = "weapons.gun = { projectile = 'bullet', mode = 'charge', charge_time = 0.5 }
        enemies.dummy = { weapons = ['gun'], behaviour = 'shoot' }
        behaviours.shoot = { initial = 'on', states.on.fire = true }
        levels.level.spawns = [{ enemy = 'dummy', at = [200, 84] }]";
    assert_eq!(Scene::new(ROOM, more).wait(80).ticks_of(EventKind::Fire), [30, 71]);
}

/// Where a course has led after each half second, for something that faces right.
fn course(motion: &str) -> Vec<(i32, i32)> {
    let more = format!(
        "enemies.dummy.motion = {{ {motion} }}
        game.view = [400, 100]
        levels.level = {{ spawns = [{{ enemy = 'dummy', at = [100, 40], facing = 'right' }}], camera = {{ mode = 'scroll', velocity = [10, 0] }} }}"
    );
    let mut scene = Scene::new(ROOM, &more);
    let places = (0..5).map(|_| scene.wait(30).enemy("dummy").position - at(100, 40));
    places.map(|place| (place.x.round(), place.y.round())).collect()
}

#[test]
fn courses_are_straight_wavy_arcing_or_smooth() {
    assert_eq!(course("velocity = [20, 4]")[..2], [(10, 2), (20, 4)]);
    assert_eq!(course("velocity = [20, 0], space = 'screen'")[1], (30, 0));
    assert_eq!(
        course("kind = 'sine', velocity = [20, 0], amplitude = 10")[..4],
        [(10, 10), (20, 0), (30, -10), (40, 0)]
    );
    assert_eq!(course("kind = 'sine', amplitude = 10")[0], (0, 10));
    assert_eq!(course("kind = 'arc', velocity = [20, -20], acceleration = [0, 20]")[1], (20, -10));
    let open = course("kind = 'spline', points = [[40, 20], [80, 0]]");
    assert_eq!([open[1], open[3], open[4]], [(40, 20), (80, 0), (100, -10)]);
    let closed = course("kind = 'spline', repeat = true, points = [[20, 0], [20, 20], [0, 20]]");
    assert_eq!(closed, [(20, 0), (20, 20), (0, 20), (0, 0), (20, 0)]);
}

fn on_path(map: &str, mode: &str, from: &str, path: &str) -> Scene {
    let more = format!(
        "enemies.foe = {{ contact.damage = 0, archetype = 'resident', movement = {{ mode = '{mode}', speed = 60 }} }}
        levels.level.spawns = [{{ enemy = 'foe', at = {from}, path = 'way' }}]
        levels.level.paths = [{{ id = 'way', {path} }}]"
    );
    Scene::new(map, &more)
}

#[test]
fn a_flyer_keeps_exactly_to_its_path_and_knows_what_remains() {
    let mut scene = on_path(ROOM, "fly", "[100, 20]", "points = [[100, 20], [130, 20], [130, 60]]");
    assert_eq!(place(scene.wait(40)), at(130, 30));
    assert_eq!(scene.enemy("foe").route.as_ref().unwrap().remaining, px(30));
    assert_eq!(place(scene.wait(90)), at(110, 20));
    assert_eq!(scene.ticks_of(EventKind::Arrive), [70]);
}

#[test]
fn a_walker_on_a_path_jumps_what_is_in_its_way_and_leaves_at_the_end() {
    let mut scene = on_path(
        "......... P...#.... #########",
        "walk",
        "[40, 25]",
        "points = [[130, 25]], end = 'despawn'",
    );
    scene.until_event(EventKind::Arrive);
    assert_eq!(
        (scene.count(EventKind::Jump), scene.state().enemies.len(), scene.count(EventKind::Death)),
        (1, 0, 0)
    );
}

#[test]
fn a_navigated_path_goes_round_walls_and_what_remains_only_shrinks() {
    let maze = "...#... .#.#.#. .#...#P #######";
    let mut scene = on_path(
        maze,
        "fly",
        "[8, 40]",
        "points = [[56, 40], [104, 24]], navigate = true, end = 'stop'",
    );
    let remaining = scene.trace(220, |it| it.enemy("foe").route.as_ref().unwrap().remaining);
    assert!(remaining.is_sorted_by(|a, b| a >= b), "{remaining:?}");
    assert_eq!((remaining[0], place(&scene)), (px(13 * 16 - 1), at(104, 24)));
}

//! Projectiles in flight, and at their ends.

use backtick_sim::Button::Fire;
use backtick_sim::definitions::Material;
use backtick_sim::{Action, Cause, EventKind, Name};

use crate::scene::*;
use crate::weapons::armed;

/// One bullet has just been fired to the right, and dummies stand at these places.
fn shot_in(map: &str, bullet: &str, dummies: &[(i32, i32)], more: &str) -> Scene {
    let spawns: Vec<_> =
        dummies.iter().map(|(x, y)| format!("{{ enemy = 'dummy', at = [{x}, {y}] }}")).collect();
    let more = format!(
        "projectiles.bullet = {{ {bullet} }}\nlevels.level.spawns = [{}]\n{more}",
        spawns.join(",")
    );
    let mut scene = armed(map, "cadence = 0", &more);
    scene.tap(Fire);
    scene
}

fn healths(scene: &Scene) -> Vec<i32> {
    scene.state().enemies.iter().map(|enemy| enemy.health).collect()
}

const WALL: &str = ".......#.... P......#.... ############";

#[test]
fn a_projectile_ends_with_its_lifetime() {
    let mut scene = shot_in(ROOM, "lifetime = 0.5", &[], "");
    assert_eq!(scene.until_event(EventKind::Despawn).tick(), 30);
    let end = scene.events(EventKind::Impact)[0];
    assert_eq!(
        (end.position, end.cause, scene.state().projectiles.len()),
        (at(160, 84), Cause::Timer, 0)
    );
}

#[test]
fn a_bullet_hits_the_earliest_obstacle_at_any_speed() {
    for speed in [240, 3000, 100_000] {
        let bullet = format!("speed = {speed}");
        assert_eq!(
            healths(shot_in(WALL, &bullet, &[(100, 20), (60, 20), (150, 20)], "").wait(60)),
            [10, 9, 10]
        );
        let mut scene = shot_in(WALL, &bullet, &[(150, 20)], "");
        assert_eq!(healths(scene.wait(60)), [10]);
        assert_eq!(scene.events(EventKind::Impact)[0].position, at(112, 20));
    }
}

#[test]
fn a_fast_enemy_does_not_pass_through_a_slow_bullet() {
    let more = "enemies.dummy.motion.velocity = [6000, 0]";
    assert_eq!(healths(shot_in(ROOM, "speed = 1", &[(200, 84)], more).wait(1)), [9]);
}

#[test]
fn a_piercing_shot_hits_each_actor_once() {
    for speed in [60, 100_000] {
        let mut scene = shot_in(
            ROOM,
            &format!("pierce = 2, speed = {speed}"),
            &[(70, 84), (78, 84), (100, 84), (130, 84)],
            "",
        );
        assert_eq!(healths(scene.wait(120)), [9, 9, 9, 10]);
    }
}

#[test]
fn a_mask_says_what_is_hit() {
    assert_eq!(healths(shot_in(WALL, "mask = ['enemies']", &[(150, 20)], "").wait(60)), [9]);
    assert_eq!(healths(shot_in(WALL, "mask = ['tiles']", &[(60, 20)], "").wait(60)), [10]);
}

#[test]
fn a_faction_is_spared_unless_fire_is_friendly() {
    let ally = "enemies.dummy.faction = 'heroes'";
    assert_eq!(healths(shot_in(ROOM, "pierce = 0", &[(80, 84)], ally).wait(30)), [10]);
    let mut scene =
        shot_in(ROOM, "pierce = 0", &[(80, 84)], &format!("{ally}\ngame.friendly_fire = true"));
    assert_eq!((healths(scene.wait(30)), scene.hero().health), (vec![9], 10));
}

#[test]
fn gravity_bends_a_shot_and_it_bounces_as_often_as_defined() {
    let mut scene = shot_in(
        ROOM,
        "speed = 30, gravity = 1, response = 'bounce', bounces = 2, bounciness = 0.5",
        &[],
        "",
    );
    let falling =
        scene.until(|it| it.state().projectiles[0].position.y > px(94)).state().projectiles[0];
    let rising = scene.until(|it| it.state().projectiles[0].bounced == 1).state().projectiles[0];
    assert_eq!(rising.velocity.x, px(30));
    assert_near(rising.velocity.y, -falling.velocity.y.round() / 2, 8);
    scene.until(|it| it.state().projectiles[0].bounced == 2).until_event(EventKind::Impact);
    assert_eq!(scene.events(EventKind::Impact)[0].cause, Cause::Tile);
}

#[test]
fn a_shot_bounces_off_a_slope_at_a_right_angle() {
    let mut scene = shot_in("...... P.../# ######", "response = 'bounce'", &[], "");
    assert_eq!(scene.wait(25).state().projectiles[0].velocity, at(0, -240));
}

#[test]
fn a_shot_can_stick_in_a_wall() {
    let mut scene = shot_in(WALL, "response = 'stick', gravity = 0.01", &[], "");
    let stuck = scene.wait(40).state().projectiles[0].position;
    assert_eq!((stuck.x, scene.wait(60).state().projectiles[0].position), (px(112), stuck));
    assert_eq!(scene.until_event(EventKind::Impact).tick(), 120);
}

#[test]
fn a_closed_door_stops_shots_and_a_one_way_does_not() {
    for (one_way, health) in [(false, 10), (true, 9)] {
        let more = format!(
            "platforms.gate = {{ size = [8, 32], one_way = {one_way} }}\nlevels.level.platforms = [{{ platform = 'gate', at = [70, 80] }}]"
        );
        assert_eq!(healths(shot_in(ROOM, "pierce = 0", &[(100, 84)], &more).wait(30)), [health]);
    }
}

#[test]
fn a_homing_shot_turns_to_a_target_in_range() {
    assert_eq!(healths(shot_in(ROOM, "homing = 360", &[(160, 20)], "").wait(60)), [9]);
    assert_eq!(
        healths(shot_in(ROOM, "homing = 360, homing_range = 40", &[(160, 20)], "").wait(60)),
        [10]
    );
}

#[test]
fn a_weaving_shot_swings_to_both_sides_of_its_line() {
    let heights =
        shot_in(ROOM, "weave = 20", &[], "").trace(29, |it| it.state().projectiles[0].position.y);
    assert!(heights.iter().any(|y| *y > px(88)) && heights.iter().any(|y| *y < px(80)));
    assert_near(heights[28], 84, 1);
}

#[test]
fn a_shot_in_screen_space_is_carried_by_the_scroll() {
    let more =
        "game.view = [200, 100]\nlevels.level.camera = { mode = 'scroll', velocity = [60, 0] }";
    let mut scene = shot_in(ROOM, "speed = 0, space = 'screen'", &[], more);
    let seen_at = |it: &Scene| it.state().projectiles[0].position - it.state().camera.position;
    assert_eq!(seen_at(&scene), seen_at(scene.wait(20)));
}

#[test]
fn a_missile_can_be_shot_down() {
    let more = "projectiles.missile = { speed = 30, health = 2 }
        levels.level.spawners = [{ id = 'silo', projectile = 'missile', at = [100, 84], total = 1 }]";
    let mut scene = shot_in(ROOM, "pierce = 0", &[], more);
    assert_eq!(scene.wait(20).state().projectiles[0].health, 1);
    scene.tap(Fire).tap(Fire).wait(20);
    assert_eq!(scene.names(EventKind::Impact), ["bullet", "missile", "bullet"]);
    assert_eq!((scene.state().projectiles.len(), scene.wait(120).hero().health), (1, 10));
}

#[test]
fn a_blast_hits_all_within_its_circle_and_destroys_weak_tiles() {
    let map = "......B#.B.. P......#.... ############";
    let bullet = "explosion = { radius = 24, hit.damage = 3 }";
    let mut scene = shot_in(map, bullet, &[(140, 20), (144, 20), (138, -5)], "");
    assert_eq!(healths(scene.until_event(EventKind::Explosion)), [7, 10, 10]);
    let terrain = scene.simulation.terrain();
    assert_eq!(
        [6, 7, 9].map(|x| terrain.material(x, 0)),
        [Material::Empty, Material::Solid, Material::Solid]
    );
}

#[test]
fn an_ending_leaves_its_follow_ups() {
    let bullet = "lifetime = 0.1, spawns = [{ projectile = 'shard', count = 3, fan = 90 }, { enemy = 'dummy' }, { pickup = 'coin', count = 2 }]";
    let mut scene = shot_in(ROOM, bullet, &[], "projectiles.shard = {}\npickups.coin = {}");
    let state = scene.until_event(EventKind::Impact).state();
    let shards: Vec<_> = state
        .projectiles
        .iter()
        .map(|it| (it.definition, it.velocity.angle().round(), it.owner))
        .collect();
    assert_eq!(shards, [-45, 0, 45].map(|angle| (Name::of("shard"), angle, state.players[0].id)));
    assert_eq!((state.enemies.len(), state.pickups.len()), (1, 2));
}

#[test]
fn weak_points_and_shields_change_the_damage() {
    let boxes = "enemies.dummy.hurtboxes = [
        { size = [14, 14] }, { offset = [8, 0], size = [4, 14], multiplier = 0 }, { offset = [-8, 0], size = [4, 14], multiplier = 3 },
    ]";
    let mut scene = shot_in(ROOM, "pierce = 5", &[(100, 84)], boxes);
    assert_eq!((healths(scene.wait(30)), scene.count(EventKind::Block)), (vec![10], 1));
    assert!(scene.state().projectiles.is_empty());
    scene.set("players[0].position.x", 160).act(Action::Aim(at(-1, 0))).tap(Fire);
    assert_eq!(healths(scene.wait(30)), [7]);
}

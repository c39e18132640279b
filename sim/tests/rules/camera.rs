//! The view, and what depends on it.

use backtick_sim::{Action, Cause, Config, EventKind, Fx};

use crate::scene::*;

/// A strip of 960 × 96 px, seen 160 px at a time. The hero starts at x = 40.
fn strip_with(more: &str, config: Config) -> Scene {
    let map = format!("{0} {0} {0} {0} ..P {1}", ".".repeat(60), "#".repeat(60));
    Scene::with_config(&map, &format!("game.view = [160, 96]\n{more}"), config)
}

fn strip(more: &str) -> Scene {
    strip_with(more, Config::default())
}

fn left(scene: &Scene) -> Fx {
    scene.state().camera.position.x
}

#[test]
fn it_follows_with_slack_within_the_level_and_cuts_to_a_teleport() {
    let mut scene = strip("");
    assert_eq!(left(scene.hold(RIGHT).wait(30)), px(0));
    assert_eq!(left(scene.wait(200)) + px(96), scene.hero().position.x);
    assert_eq!(left(scene.hold(LEFT).wait(60)) + px(64), scene.hero().position.x);
    let cuts = scene.state().camera.cuts;
    assert_eq!(left(scene.set("players[0].position.x", 950).wait(1)), px(800));
    assert_eq!(scene.state().camera.cuts, cuts + 1);
}

#[test]
fn forward_only_makes_the_left_edge_a_wall_and_respawns_in_view() {
    let mut scene = strip("levels.level.camera.mode = 'forward'");
    let furthest = left(scene.hold(RIGHT).wait(200).hold(STILL).wait(20));
    assert_eq!(
        (left(scene.hold(LEFT).wait(200)), scene.hero().bounds().min.x),
        (furthest, furthest)
    );
    scene.set("players[0].health", 0).until_event(EventKind::Respawn);
    assert_eq!(scene.hero().bounds().min.x, furthest);
}

#[test]
fn auto_scroll_pushes_a_walker_and_crushes_one_who_is_pinned() {
    let more = "levels.level = { camera = { mode = 'scroll', velocity = [60, 0] }, rules = [{ when = 'start', do = [
        { action = 'set_tiles', area = [208, 0, 16, 80], material = 'solid' },
    ] }] }";
    let mut scene = strip(more);
    assert_near(scene.wait(100).hero().bounds().min.x, 100, 1);
    assert_near(left(scene.until_event(EventKind::Death)), 203, 1);
    assert_eq!(scene.events(EventKind::Death)[0].cause, Cause::Crush);
    scene.until_event(EventKind::Respawn);
    assert!(scene.state().camera.view().contains(scene.hero().position));
}

#[test]
fn a_ship_is_carried_by_the_scroll_and_kept_in_view() {
    let mut scene = strip(
        "heroes.hero.movement.mode = 'fly'\nlevels.level.camera = { mode = 'scroll', velocity = [60, 0] }",
    );
    assert_eq!(scene.wait(100).hero().position.x - left(&scene), px(39));
    assert_near(scene.hold(RIGHT).wait(200).hero().bounds().max.x - left(&scene), 160, 1);
    scene.hold(STILL).set("players[0].health", 0).until_event(EventKind::Respawn);
    assert_near(scene.hero().position.x - left(&scene), 40, 1);
}

#[test]
fn rules_and_zones_change_the_scroll_by_degrees() {
    let mut scene = strip(
        "heroes.hero.movement.mode = 'fly'
        [levels.level]
        camera_zones = [{ id = 'fast', area = [150, 0, 810, 96], camera = { mode = 'scroll', velocity = [120, 0], ease = 0 } }]
        rules = [{ when = 'start', do = [
            { action = 'scroll', velocity = [60, 0] }, { action = 'scroll', velocity = [-30, 0], seconds = 0, delay = 3 }, { action = 'stop_scroll', delay = 1 },
        ] }]",
    );
    let mut speed_after = |ticks| scene.wait(ticks).state().camera.velocity.x.round();
    assert_eq!([29, 60, 100, 60].map(&mut speed_after), [30, 60, -30, 120]);
}

#[test]
fn a_lock_holds_the_view_and_the_players_until_it_is_let_go() {
    let mut scene = strip(
        "[levels.level]
        camera_zones = [{ id = 'arena', area = [200, 0, 160, 96] }]
        triggers = [{ id = 'door', area = [220, 0, 8, 96] }]
        rules = [{ when = 'enter', do = [{ action = 'lock_camera', target = 'arena' }, { action = 'unlock_camera', delay = 5 }] }]",
    );
    let pan =
        scene.hold(RIGHT).until_event(EventKind::Camera).trace(200, |it| it.state().camera.moved.x);
    assert!(pan.iter().all(|step| *step <= px(6)));
    assert_eq!((left(&scene), scene.hero().bounds().max.x), (px(200), px(360)));
    assert!(scene.wait(150).hero().position.x > px(400));
}

#[test]
fn a_confining_zone_holds_only_the_view() {
    let mut scene = strip(
        "levels.level.camera_zones = [{ id = 'room', area = [0, 0, 200, 96], confine = true }]",
    );
    assert_eq!(left(scene.hold(RIGHT).until(|it| it.hero().position.x > px(195))), px(40));
    assert!(left(scene.wait(60)) > px(150));
}

#[test]
fn two_players_share_one_view() {
    let mut scene = strip_with("", Config { players: 2, ..Config::default() });
    scene.act_as(1, Action::Move(at(1, 0))).wait(300);
    let (view, players) = (scene.state().camera.view(), &scene.state().players);
    assert!(players.iter().all(|player| view.union(player.bounds()) == view));
    assert_eq!(players[0].position.x, px(40));
}

const SENTRY: &str = "weapons.gun.projectile = 'bullet'
    behaviours.shoot = { initial = 'on', states.on.fire = true }
    levels.level.spawns = [{ enemy = 'dummy', at = [300, 20] }]";

#[test]
fn a_grunt_wakes_in_view_holds_fire_outside_it_and_despawns_behind_it() {
    let mut scene =
        strip(&format!("{SENTRY}\nenemies.dummy = {{ behaviour = 'shoot', weapons = ['gun'] }}"));
    assert_near(left(scene.wait(60).hold(RIGHT).until_event(EventKind::Wake)), 117, 2);
    assert_near(left(scene.until_event(EventKind::Fire)), 134, 3);
    assert!(!scene.hold(LEFT).wait(200).enemy("dummy").awake);
    assert_near(left(scene.hold(RIGHT).until(|it| it.state().enemies.is_empty())), 403, 2);
}

#[test]
fn a_resident_is_awake_and_fires_anywhere_and_a_boss_stays() {
    let mut scene = strip(&format!(
        "{SENTRY}\nenemies.dummy = {{ behaviour = 'shoot', weapons = ['gun'], archetype = 'resident' }}"
    ));
    assert_eq!(scene.wait(1).count(EventKind::Fire), 1);
    let mut scene = strip(&format!("{SENTRY}\nenemies.dummy.archetype = 'boss'"));
    assert!(scene.hold(RIGHT).wait(600).enemy("dummy").awake);
}

#[test]
fn a_wave_that_flies_off_or_never_comes_into_view_is_cleared() {
    for (speed, tick) in [(120, 142), (0, 1201)] {
        let mut scene = strip(&format!(
            "enemies.dummy = {{ motion.velocity = [{speed}, 0], parts = [{{ id = 'wing', enemy = 'wing' }}] }}
            enemies.wing = {{}}
            levels.level.waves = [{{ id = 'pass', time = 0, groups = [{{ enemy = 'dummy', at = [{}, 20], space = 'screen' }}] }}]",
            if speed == 0 { 400 } else { 180 }
        ));
        assert_eq!(scene.until_event(EventKind::WaveCleared).tick(), tick + 1);
        assert!(scene.state().enemies.is_empty());
    }
}

//! Triggers, ammo, aim and what leaves the muzzle.

use backtick_sim::Button::{Fire, Jump, Melee, Reload};
use backtick_sim::state::{EffectKind, Gesture};
use backtick_sim::{Action, Config, EventKind, Fx, Name};

use crate::scene::*;

pub fn armed(map: &str, gun: &str, more: &str) -> Scene {
    let gun = if gun.starts_with("hit") {
        gun.to_owned()
    } else {
        format!("projectile = 'bullet', {gun}")
    };
    Scene::new(map, &format!("heroes.hero.weapons = ['gun']\nweapons.gun = {{ {gun} }}\n{more}"))
}

fn gun(keys: &str) -> Scene {
    armed(ROOM, keys, "")
}

fn headings(scene: &Scene) -> Vec<i32> {
    scene.state().projectiles.iter().map(|shot| shot.velocity.angle().round()).collect()
}

const DUMMIES: &str = "levels.level.spawns = [{ enemy = 'dummy', at = [62, 84] }, { enemy = 'dummy', at = [120, 84] }]";

fn healths(scene: &Scene) -> Vec<i32> {
    scene.state().enemies.iter().map(|enemy| enemy.health).collect()
}

#[test]
fn each_fire_mode_keeps_its_rhythm() {
    let held = |keys| gun(keys).press(Fire).wait(30).ticks_of(EventKind::Fire);
    assert_eq!(held("mode = 'automatic'"), [1, 13, 25]);
    assert_eq!(held("mode = 'single'"), [1]);
    assert_eq!(held("mode = 'burst'"), [1, 5, 9]);
    assert_eq!(held("mode = 'charge'"), [0; 0]);
    assert_eq!(
        gun("mode = 'single'").tap(Fire).tap(Fire).wait(10).tap(Fire).ticks_of(EventKind::Fire),
        [1, 13]
    );
}

#[test]
fn only_a_full_charge_is_stronger() {
    for (ticks, name, damage) in [(59, "bullet", 1), (60, "big", 6)] {
        let mut scene = armed(
            ROOM,
            "mode = 'charge', charged_projectile = 'big'",
            "projectiles.big.hit.damage = 2",
        );
        assert_eq!(scene.press(Fire).wait(ticks).hero().animation.action, Gesture::Charge);
        let shot = scene.release(Fire).wait(1).state().projectiles[0];
        assert_eq!((shot.definition, shot.damage), (Name::of(name), damage));
    }
}

#[test]
fn an_empty_magazine_reloads_until_the_ammo_is_spent() {
    let mut scene = gun("magazine = 2, ammo = 3, reload = 0.5, sounds.empty = 'click'");
    assert_eq!(scene.press(Fire).wait(30).hero().animation.action, Gesture::Reload);
    assert_eq!(scene.wait(200).ticks_of(EventKind::Fire), [1, 13, 43]);
    assert_eq!(scene.release(Fire).tap(Fire).simulation.result().sounds[0].cue, Name::of("click"));
}

#[test]
fn the_reload_button_works_only_when_there_is_room() {
    let mut scene = gun("magazine = 5");
    assert_eq!(scene.tap(Reload).tap(Fire).tap(Reload).ticks_of(EventKind::Reload), [3]);
    assert_eq!(scene.wait(60).hero().weapons[0].loaded, 5);
}

#[test]
fn an_overheated_weapon_waits_until_it_is_cold() {
    let mut scene = gun("cadence = 0.1, heat = 0.5, cooling = 1");
    assert_eq!(scene.press(Fire).wait(40).hero().animation.action, Gesture::Overheat);
    assert_eq!(scene.ticks_of(EventKind::Overheat), [13]);
    assert!((73..=74).contains(&scene.until_event(EventKind::Fire).tick()));
}

#[test]
fn shots_fan_out_from_every_muzzle() {
    assert_eq!(headings(gun("shots = 3, fan = 30").tap(Fire)), [-15, 0, 15]);
    assert_eq!(headings(gun("shots = 4, fan = 360").tap(Fire)), [0, 90, 180, -90]);
    let mut scene = gun("muzzles = [[4, -2], [4, 2]], barrel = 6");
    let places: Vec<_> = scene
        .hold(LEFT)
        .wait(1)
        .hold(STILL)
        .wait(9)
        .tap(Fire)
        .state()
        .projectiles
        .iter()
        .map(|it| it.position)
        .collect();
    let hero = scene.hero().position;
    assert_eq!(places, [hero + at(-14, -2), hero + at(-14, 2)]);
}

#[test]
fn inaccuracy_stays_within_its_angle() {
    let angles = headings(gun("shots = 100, inaccuracy = 10").tap(Fire));
    assert!(angles.iter().all(|angle| angle.abs() <= 10));
    assert!(angles.iter().any(|angle| *angle < -5) && angles.iter().any(|angle| *angle > 5));
}

#[test]
fn a_cap_on_live_shots_holds_fire() {
    let mut scene = armed(ROOM, "max_live = 2", "projectiles.bullet.lifetime = 1");
    assert_eq!(scene.press(Fire).wait(65).ticks_of(EventKind::Fire), [1, 13, 61]);
}

#[test]
fn recoil_pushes_the_shooter_back() {
    let mut scene = gun("recoil = 100");
    assert!(scene.tap(Fire).hero().velocity.x < px(-80));
    assert_eq!((scene.hero().recoil, scene.wait(10).hero().recoil), (Fx::ONE, Fx::ZERO));
}

#[test]
fn aim_is_free_or_eight_way_or_forward() {
    for (aim, x, wanted) in
        [("free", 5, -31), ("eight_way", 5, -45), ("eight_way", -9, 180), ("forward", -5, 180)]
    {
        let mut scene = gun(&format!("aim = '{aim}'"));
        assert_eq!(headings(scene.act(Action::Aim(at(x, -3))).tap(Fire)), [wanted], "{aim}");
    }
}

#[test]
fn with_no_aim_a_hero_aims_as_it_is_moved_but_down_only_in_the_air() {
    let mut scene = gun("cadence = 0");
    scene
        .hold((1, -1))
        .tap(Fire)
        .hold(DOWN)
        .tap(Fire)
        .hold(STILL)
        .press(Jump)
        .wait(12)
        .hold(DOWN)
        .tap(Fire);
    assert_eq!(headings(&scene), [-45, 0, 90]);
}

#[test]
fn a_ship_that_fires_forward_never_turns_round() {
    let mut scene = armed(ROOM, "aim = 'forward'", "heroes.hero.movement.mode = 'fly'");
    assert_eq!(headings(scene.hold(LEFT).wait(5).tap(Fire)), [0]);
}

#[test]
fn a_turret_turns_at_its_rate() {
    let mut scene = gun("aim = 'free', turn_rate = 60");
    assert_eq!(scene.act(Action::Aim(at(0, -1))).wait(30).hero().aim, px(-30));
    assert_eq!(scene.wait(90).hero().aim, px(-90));
}

#[test]
fn upgrades_build_on_each_other() {
    let more = "heroes.hero.weapons = ['gun']
        projectiles.big = {}
        weapons.gun = { projectile = 'bullet', upgrades = [{ shots = 2, fan = 20 }, { damage = 3, projectile = 'big' }] }";
    let config = Config { loadout: vec!["gun".to_owned(); 5], ..Config::default() };
    let mut scene = Scene::with_config(ROOM, more, config);
    assert_eq!((headings(scene.tap(Fire)), scene.hero().weapons[0].level), (vec![-10, 10], 3));
    let shot = scene.state().projectiles[0];
    assert_eq!((shot.definition, shot.damage), (Name::of("big"), 3));
}

#[test]
fn hitscan_hits_only_the_first_thing_in_line() {
    let mut scene = armed(ROOM, "hit.damage = 4", DUMMIES);
    assert_eq!(healths(scene.tap(Fire)), [6, 10]);
    let beam = scene.state().effects.iter().find(|it| it.kind == EffectKind::Beam).unwrap();
    assert_eq!(beam.direction, at(15, 0));
    assert_eq!(healths(armed(ROOM, "hit.damage = 4, range = 14", DUMMIES).tap(Fire)), [10, 10]);
}

#[test]
fn hitscan_is_stopped_by_a_tile_and_can_destroy_it() {
    let mut scene = armed(
        "...... P.B... ######",
        "hit.damage = 2",
        "levels.level.spawns = [{ enemy = 'dummy', at = [70, 20] }]",
    );
    assert_eq!(healths(scene.press(Fire).wait(13)), [10]);
    assert_eq!(healths(scene.wait(12)), [8]);
}

#[test]
fn melee_strikes_in_front_with_its_own_button() {
    let more = format!(
        "heroes.hero.weapons = ['gun', 'knife']
        weapons = {{ gun.projectile = 'bullet', knife = {{ slot = 2, mode = 'melee', hit.damage = 3 }} }}
        {DUMMIES}"
    );
    let mut scene = Scene::new(ROOM, &more);
    assert_eq!(
        (healths(scene.tap(Melee)), scene.hero().animation.action),
        (vec![7, 10], Gesture::Melee)
    );
    assert_eq!(healths(scene.hold(LEFT).wait(1).hold(STILL).wait(20).tap(Melee)), [7, 10]);
    scene.wait(20).tap(Fire).act(Action::Slot(7)).act(Action::Slot(2)).tap(Fire);
    assert_eq!(scene.names(EventKind::Fire), ["knife", "knife", "gun", "knife"]);
}

#[test]
fn a_muzzle_cannot_poke_through_a_wall() {
    for keys in ["barrel = 30", "hit.damage = 1, barrel = 30"] {
        let mut scene = armed(
            ".#.... P#.... ######",
            keys,
            "levels.level.spawns = [{ enemy = 'dummy', at = [50, 20] }]",
        );
        assert_eq!(healths(scene.press(Fire).wait(30)), [10]);
    }
}

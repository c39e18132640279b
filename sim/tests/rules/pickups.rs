//! Power-ups.

use backtick_sim::Button::Fire;
use backtick_sim::{Action, Cause, EventKind, Kind, Vec2};

use crate::scene::*;
use crate::weapons::armed;

fn with(pickup: &str, more: &str) -> Scene {
    let more = format!(
        "pickups.gift = {{ {pickup} }}
        modifiers.spell = {{}}
        weapons.laser = {{ ammo = 2, cadence = 0, upgrades = [{{}}, {{}}, {{}}] }}
        {more}"
    );
    armed(ROOM, "ammo = 10, upgrades = [{}, {}]", &more)
}

impl Scene {
    fn drop_gift(&mut self, position: Vec2) -> &mut Self {
        let definition = "gift".to_owned();
        self.act(Action::Spawn { kind: Kind::Pickup, definition, position, velocity: Vec2::ZERO })
            .wait(1)
    }

    fn take(&mut self) -> &mut Self {
        self.drop_gift(at(40, 84))
    }
}

#[test]
fn each_gift_gives_up_to_the_heros_most() {
    assert_eq!(with("score = 7", "").take().take().hero().score, 14);
    assert_eq!(
        with("kind = 'health', amount = 6", "")
            .set("players[0].health", 1)
            .take()
            .take()
            .hero()
            .health,
        10
    );
    assert_eq!(with("kind = 'armor', amount = 60", "").take().take().hero().armor, 100);
    assert_eq!(with("kind = 'life'", "").take().hero().lives, 4);
    assert_eq!(with("kind = 'upgrade', amount = 5", "").take().hero().weapons[0].level, 3);
    assert_eq!(with("kind = 'upgrade', weapon = 'laser'", "").take().hero().weapons[0].level, 1);
    assert_eq!(
        with("kind = 'ammo', amount = 5", "").tap(Fire).take().hero().weapons[0].ammo,
        Some(10)
    );
    let mut scene = with("kind = 'modifier', modifier = 'spell', duration = 0.5", "");
    assert_eq!(scene.take().hero().modifiers[0].remaining_ticks, 30);
}

#[test]
fn a_weapon_takes_its_slot_stacks_and_gives_way_when_spent() {
    for (stacking, level) in [("upgrade", 2), ("refill", 1)] {
        let mut scene =
            with(&format!("kind = 'weapon', weapon = 'laser', stacking = '{stacking}'"), "");
        let weapon = scene.take().tap(Fire).take().hero().weapons[0];
        assert_eq!((weapon.level, weapon.ammo), (level, Some(2)));
        assert_eq!(
            scene.tap(Fire).tap(Fire).tap(Fire).names(EventKind::Fire),
            ["laser", "laser", "laser", "gun"]
        );
    }
}

#[test]
fn a_hero_may_leave_what_it_ignores_or_has_no_room_for() {
    let picky = "heroes.hero.pickups = { when_full = false, ignores = ['junk'] }\nheroes.hero.max_armor = 0";
    for (pickup, taken) in [
        ("kind = 'health'", 0),
        ("kind = 'armor'", 0),
        ("kind = 'ammo'", 0),
        ("tags = ['junk']", 0),
        ("kind = 'life'", 1),
    ] {
        assert_eq!(with(pickup, picky).take().count(EventKind::Pickup), taken, "{pickup}");
    }
    assert_eq!(with("kind = 'ammo'", picky).take().tap(Fire).count(EventKind::Pickup), 1);
}

#[test]
fn a_magnet_draws_a_pickup_that_is_within_both_reaches() {
    for (x, taken) in [(99, 1), (101, 0)] {
        let mut scene = with("magnet = 40", "heroes.hero.pickups.magnet = 20");
        assert_eq!(scene.drop_gift(at(x, 84)).wait(30).count(EventKind::Pickup), taken);
    }
}

#[test]
fn a_pickup_falls_to_the_floor_and_despawns_in_time() {
    let mut scene = with("falls = true, despawn = 1", "");
    assert_eq!(scene.drop_gift(at(100, 10)).wait(50).state().pickups[0].position, at(100, 90));
    assert_eq!(scene.until_event(EventKind::Despawn).tick(), 60);
}

#[test]
fn a_falling_pickup_rides_a_platform_or_is_lost_in_a_pit() {
    let more = "pickups.gift.falls = true
        platforms.lift = {}
        levels.level = { platforms = [{ platform = 'lift', at = [64, 30], path = 'a' }], paths = [{ id = 'a', points = [[104, 20]] }] }";
    let mut scene = Scene::new(".......... P......... #.........", more);
    scene.drop_gift(at(64, 19)).drop_gift(at(30, 0)).wait(120);
    assert_eq!(scene.events(EventKind::Despawn)[0].cause, Cause::Pit);
    assert_eq!(scene.state().pickups[0].position.y, px(10));
    assert_near(scene.state().pickups[0].position.x, 103, 2);
}

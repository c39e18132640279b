//! Hits, modifiers and deaths.

use backtick_sim::Button::{Fire, Jump};
use backtick_sim::{Action, Cause, EntityId, EventKind, Name};

use crate::scene::*;
use crate::weapons::armed;

/// The hero stands in a hazard.
fn in_hazard(keys: &str, more: &str) -> Scene {
    let marker = "levels.level.hazards = [{ hazard = 'fire', at = [44, 88] }]";
    Scene::new(ROOM, &format!("hazards.fire = {{ {keys} }}\n{marker}\n{more}"))
}

fn modified(keys: &str) -> Scene {
    let mut scene = armed(ROOM, "slot = 1", &format!("modifiers.spell = {{ {keys} }}"));
    scene.modify("spell");
    scene
}

#[test]
fn armor_goes_first_and_each_hit_gives_a_moment_of_safety() {
    let mut scene = in_hazard("hit.damage = 3", "heroes.hero.armor = 4");
    assert_eq!(scene.wait(130).ticks_of(EventKind::Damage), [1, 61, 121]);
    assert_eq!((scene.hero().armor, scene.hero().health), (0, 5));
}

#[test]
fn a_hit_throws_and_stuns() {
    let mut scene = in_hazard("hit = { knockback = 100, stun = 0.5 }", "");
    let thrown = scene.wait(1).hero().velocity;
    assert_eq!((thrown.x.round(), thrown.y.round()), (-80, -60));
    assert!(
        scene
            .hold(RIGHT)
            .tap(Jump)
            .trace(28, |it| it.hero().velocity.x)
            .iter()
            .all(|x| *x <= px(0))
    );
    assert_eq!((scene.wait(2).hero().velocity.x.sign(), scene.count(EventKind::Jump)), (1, 0));
    let mut ship = in_hazard(
        "hit.knockback = 100",
        "heroes.hero.movement = { mode = 'fly', knockback = 0.5 }",
    );
    assert_near(ship.wait(1).hero().velocity.length(), 50, 1);
}

#[test]
fn hit_stop_freezes_everything_and_keeps_a_press() {
    let mut scene = in_hazard("on = 1", "heroes.hero.hit_stop = 0.1");
    let before = (scene.hold(RIGHT).wait(1).hero().position, scene.state().level.time);
    assert_eq!((scene.tap(Jump).wait(5).hero().position, scene.state().level.time), before);
    assert_eq!(scene.wait(1).ticks_of(EventKind::Jump), [8]);
}

#[test]
fn a_hazard_is_live_for_part_of_its_cycle_and_may_hurt_enemies() {
    let more = "heroes.hero.invulnerability = 0\nlevels.level.spawns = [{ enemy = 'dummy', at = [50, 88] }]";
    let mut scene = in_hazard("on = 0.05, off = 0.1", more);
    assert_eq!(scene.wait(12).ticks_of(EventKind::Damage), [1, 2, 9, 10, 11]);
    assert_eq!(in_hazard("hurts_enemies = true", more).wait(3).enemy("dummy").health, 7);
}

#[test]
fn hazard_tiles_hurt_even_at_speed() {
    let map = "............ P..^........ ############";
    let mut scene = Scene::new(map, "levels.level.hazard = { damage = 2, knockback = 50 }");
    assert_eq!(scene.set("players[0].velocity.x", 9000).wait(1).hero().health, 8);
    assert_eq!(
        (scene.events(EventKind::Damage)[0].cause, scene.hero().velocity.x.round()),
        (Cause::Tile, -40)
    );
}

#[test]
fn a_kill_gives_its_score_and_one_drop_by_weight() {
    let more = "pickups = { coin = {}, gem = {} }
        enemies.dummy = { health = 1, score = 10, drops = [{ pickup = 'coin', weight = 6 }, { pickup = 'gem' }, { weight = 3 }] }
        levels.level.spawners = [{ id = 'nest', enemy = 'dummy', at = [100, 84], interval = 0, cap = 1, total = 400 }]";
    let mut scene = armed(ROOM, "hit.damage = 1, cadence = 0", more);
    assert_eq!(scene.press(Fire).wait(410).hero().score, 4000);
    let dropped =
        |name| scene.state().pickups.iter().filter(|it| it.definition == Name::of(name)).count();
    assert!((210..270).contains(&dropped("coin")) && (20..60).contains(&dropped("gem")));
}

#[test]
fn an_enemy_that_falls_into_a_pit_gives_nothing() {
    let more =
        "enemies.faller.score = 5\nlevels.level.spawns = [{ enemy = 'faller', at = [56, 8] }]";
    let mut scene = Scene::new(".... P... ##..", more);
    scene.until_event(EventKind::Death);
    assert_eq!((scene.events(EventKind::Death)[0].cause, scene.hero().score), (Cause::Pit, 0));
}

#[test]
fn events_name_their_causes_from_the_damage_back_to_the_trigger() {
    let mut scene = Scene::new(
        ROOM,
        "weapons.gun.projectile = 'bullet'
        enemies.dummy = { weapons = ['gun'], behaviour = 'shoot' }
        behaviours.shoot = { initial = 'on', states.on.fire = true }
        [levels.level]
        triggers = [{ id = 'wire', area = [30, 0, 20, 96] }]
        encounters = [{ id = 'fight', trigger = 'wire', waves = ['first'] }]
        waves = [{ id = 'first', groups = [{ enemy = 'dummy', at = [120, 84] }] }]",
    );
    scene.until_event(EventKind::Damage);
    let origin = |cause| {
        scene
            .events(EventKind::Spawn)
            .into_iter()
            .find(|it| Cause::Entity(it.entity) == cause)
            .unwrap()
    };
    let shot = origin(scene.events(EventKind::Damage)[0].cause);
    let shooter = origin(shot.cause);
    assert_eq!([scene.text(shot.name), scene.text(shooter.name)], ["bullet", "dummy"]);
    assert_eq!(shooter.cause, Cause::Wave(Name::of("first")));
    assert_eq!(scene.events(EventKind::Wave)[0].cause, Cause::Encounter(Name::of("fight")));
    assert_eq!(scene.events(EventKind::Encounter)[0].cause, Cause::Trigger(Name::of("wire")));
}

#[test]
fn a_modifier_adds_and_then_multiplies_for_each_stack_until_it_ends() {
    let mut scene = modified("duration = 1, add.speed = 10, multiply.speed = 0.5, max_stacks = 2");
    assert_eq!(scene.hold(RIGHT).wait(20).hero().velocity.x, px(50));
    assert_eq!(scene.modify("spell").modify("spell").wait(20).hero().velocity.x * 2, px(55));
    assert_eq!(scene.wait(60).hero().velocity.x, px(90));
}

#[test]
fn a_second_dose_resets_extends_or_keeps_the_time() {
    for (refresh, ends) in [("reset", 90), ("extend", 120), ("keep", 60)] {
        let mut scene = modified(&format!("duration = 1, refresh = '{refresh}'"));
        assert_eq!(scene.wait(30).modify("spell").until_event(EventKind::ModifierEnd).tick(), ends);
    }
    let mut scene = modified("duration = 0");
    assert_eq!(scene.wait(600).hero().modifiers.len(), 1);
    scene.act(Action::Modify {
        entity: EntityId::NONE,
        modifier: "spell".to_owned(),
        remove: true,
    });
    assert_eq!(scene.wait(1).hero().modifiers.len(), 0);
}

#[test]
fn modifiers_change_jumps_gravity_cadence_and_damage() {
    assert_near(modified("add.jump_height = 20").press(Jump).peak(), 76, 1);
    assert!(modified("multiply.gravity = 0.5").press(Jump).peak() > px(70));
    assert_near(
        modified("multiply.acceleration = 0.3").hold(RIGHT).wait(6).hero().velocity.x,
        30,
        1,
    );
    assert_eq!(
        modified("multiply.cadence = 0.5").press(Fire).wait(14).ticks_of(EventKind::Fire),
        [1, 7, 13]
    );
    assert_eq!(
        modified("add.damage = 1, multiply.damage = 3").tap(Fire).state().projectiles[0].damage,
        6
    );
    let mut scene = in_hazard(
        "hit.damage = 4",
        "modifiers.tough.multiply.damage_taken = 0.5\nheroes.hero.modifiers = ['tough']",
    );
    assert_eq!(scene.wait(1).hero().health, 8);
}

#[test]
fn flags_allow_and_forbid() {
    let deeds = |flag| {
        let mut scene = modified(&format!("flags = ['{flag}']"));
        scene.hold(RIGHT).press(Fire).tap(Jump).tap(Jump);
        (
            scene.hero().position.x > px(40),
            scene.count(EventKind::Jump),
            scene.count(EventKind::Fire),
        )
    };
    assert_eq!(deeds("frozen"), (false, 0, 0));
    assert_eq!(deeds("no_jump"), (true, 0, 1));
    assert_eq!(deeds("no_fire"), (true, 1, 0));
    assert_eq!(deeds("air_jump"), (true, 2, 1));
    assert_eq!(modified("flags = ['flight']").hold(UP).wait(100).hero().position.y, px(12));
    let more = "modifiers.star.flags = ['invulnerable']\nheroes.hero.modifiers = ['star']";
    assert_eq!(in_hazard("on = 1", more).wait(100).hero().health, 10);
}

#[test]
fn a_modifier_can_drain_and_heal() {
    let mut scene = modified("health = -2, period = 0.5, duration = 1.5");
    assert_eq!(
        (scene.wait(200).hero().health, scene.ticks_of(EventKind::Damage)),
        (4, vec![30, 60, 90])
    );
    let mut scene = modified("health = 4, period = 0.5");
    assert_eq!(scene.set("players[0].health", 3).wait(100).hero().health, 10);
    assert_eq!(
        scene.events(EventKind::Heal).iter().map(|it| it.amount).collect::<Vec<_>>(),
        [4, 3]
    );
}

#[test]
fn a_weapon_and_its_projectile_both_give_status_effects() {
    let more = "modifiers = { burn = {}, chill = {} }
        projectiles.bullet.hit = { damage = 0, modifiers = ['chill'] }
        levels.level.spawns = [{ enemy = 'dummy', at = [80, 84] }]";
    let mut scene = armed(ROOM, "modifiers = ['burn']", more);
    assert_eq!(scene.tap(Fire).wait(20).names(EventKind::Modifier), ["chill", "burn"]);
    assert_eq!((scene.enemy("dummy").modifiers.len(), scene.enemy("dummy").health), (2, 10));
}

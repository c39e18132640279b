//! Parts and phases.

use backtick_sim::Button::Fire;
use backtick_sim::{Config, EventKind, Name};

use crate::scene::*;

fn boss_with(keys: &str, config: Config) -> Scene {
    let more = format!(
        "heroes.hero.weapons = ['gun']
        weapons = {{ gun.hit.damage = 30, cannon = {{}} }}
        behaviours.rage = {{ initial = 'on', states.on.action = 'move' }}
        enemies.dummy.score = 1
        enemies.boss = {{ archetype = 'boss', health = 100, score = 500, contact.damage = 0, {keys} }}
        levels.level.spawns = [{{ enemy = 'boss', at = [200, 89] }}]"
    );
    Scene::with_config(ROOM, &more, config)
}

fn boss(keys: &str) -> Scene {
    boss_with(keys, Config::default())
}

fn arm(death: &str) -> String {
    format!(
        "parts = [{{ id = 'arm', enemy = 'dummy', offset = [10, -30], death = '{death}', damage = 25 }}]"
    )
}

const PHASES: &str = "phases = [
    { id = 'shell', until_parts = ['arm'], invulnerable = true },
    { id = 'core', until_health = 50 },
    { id = 'rest', until_seconds = 1, invulnerable = true },
    { id = 'rage', behaviour = 'rage', weapons = ['cannon'] },
]";

#[test]
fn a_part_moves_and_turns_with_its_parent() {
    let mut scene = boss(&format!("behaviour = 'rage', {}", arm("alone")));
    let offset = |it: &Scene| it.enemy("dummy").position - it.enemy("boss").position;
    assert_eq!(offset(scene.wait(30)), at(-10, -30));
    assert_eq!(offset(scene.set_enemy("boss", "facing", 1).wait(30)), at(10, -30));
}

#[test]
fn a_parts_death_follows_its_rule_and_parts_die_with_their_parent() {
    for (death, health) in
        [("alone", Some(100)), ("hurts_parent", Some(75)), ("kills_parent", None)]
    {
        let mut scene = boss(&arm(death));
        assert_eq!(
            scene
                .set_enemy("dummy", "health", 0)
                .wait(1)
                .state()
                .enemies
                .first()
                .map(|it| it.health),
            health
        );
    }
    let mut scene = boss(&arm("hurts_parent"));
    assert_eq!(scene.press(Fire).wait(60).names(EventKind::Death), ["boss", "dummy"]);
    assert_eq!((scene.hero().score, scene.state().enemies.len()), (500, 0));
}

#[test]
fn phases_wait_on_parts_health_and_time() {
    let mut scene = boss(&format!("{PHASES}, {}", arm("hurts_parent")));
    assert_eq!(scene.press(Fire).wait(60).enemy("boss").health, 100);
    assert_eq!(scene.set_enemy("dummy", "health", 0).wait(1).enemy("boss").health, 75);
    assert_eq!(scene.wait(30).enemy("boss").health, 50);
    scene.release(Fire).until_event(EventKind::BossPhase).wait(10);
    assert_eq!(scene.names(EventKind::BossPhase), ["shell", "core", "rest", "rage"]);
    let (ticks, boss) = (scene.ticks_of(EventKind::BossPhase), scene.enemy("boss"));
    assert_eq!(
        (ticks[3] - ticks[2], boss.weapons[0].definition, boss.velocity.x),
        (60, Name::of("cannon"), px(-90))
    );
}

#[test]
fn a_run_can_start_at_a_later_phase() {
    let mut scene = boss_with(
        &format!("{PHASES}, {}", arm("alone")),
        Config { boss_phase: 2, ..Config::default() },
    );
    assert_eq!(scene.wait(1).names(EventKind::BossPhase), ["rest"]);
    assert_eq!((scene.enemy("boss").health, scene.state().enemies.len()), (50, 1));
}

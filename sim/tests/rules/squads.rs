//! Formations, orders and flocks.

use backtick_sim::definitions::Order;
use backtick_sim::{EventKind, Fx, Name, Vec2};

use crate::scene::*;

/// A chief and two wingmen fly left from (300, 40).
fn squad(keys: &str, more: &str) -> Scene {
    let more = format!(
        "enemies.chief = {{ contact.damage = 0, movement = {{ mode = 'fly', speed = 30 }}, behaviour = 'cruise' }}
        enemies.wing = {{ contact.damage = 0, movement.mode = 'fly', behaviour = 'cruise' }}
        behaviours.cruise = {{ initial = 'on', states.on.action = 'move' }}
        squads.vee = {{ members = [{{ enemy = 'chief' }}, {{ enemy = 'wing', slot = [-20, -20] }}, {{ enemy = 'wing', slot = [-20, 20] }}], {keys} }}
        levels.level.squads = [{{ id = 'first', squad = 'vee', at = [300, 40] }}]
        {more}"
    );
    Scene::new(ROOM, &more)
}

fn order_at_start(order: &str) -> String {
    format!(
        "levels.level.rules = [{{ when = 'start', do = [{{ action = 'order', target = 'first', order = '{order}' }}] }}]"
    )
}

/// How far the wingman who is furthest from its slot is from it.
fn disorder(scene: &Scene) -> Fx {
    let squad = &scene.state().squads[0];
    let slot =
        |place| [at(0, 0), at(-20, -20), at(-20, 20)][usize::from(place)].facing(squad.facing);
    scene
        .enemies("wing")
        .iter()
        .map(|it| (it.position - squad.position - slot(it.place)).length())
        .max()
        .unwrap()
}

#[test]
fn an_escort_is_tight_and_a_swarm_is_loose() {
    for (slack, least, most) in [(2, 0, 3), (30, 10, 31)] {
        let mut scene = squad(&format!("slack = {slack}"), "");
        scene.set_enemy("wing", "position.x", 400).wait(120);
        assert!((px(least)..=px(most)).contains(&disorder(&scene)), "{}", disorder(&scene));
    }
}

#[test]
fn a_wave_breaks_formation_near_its_target_and_rejoins() {
    let mut scene = squad("break_range = 250, rejoin = 1", "");
    scene.until_event(EventKind::Order).wait(59);
    assert!(disorder(&scene) > px(40));
    assert!(scene.state().enemies.iter().all(|enemy| enemy.target == scene.hero().id));
    assert!(disorder(scene.wait(55)) < px(6));
    assert_eq!(scene.texts(EventKind::Order), ["attack", "regroup"]);
}

#[test]
fn when_the_leader_dies_another_leads_and_they_rejoin() {
    let mut scene = squad("rejoin = 0.5", "");
    scene.wait(10).set_enemy("chief", "health", 0).wait(20);
    let squad = &scene.state().squads[0];
    assert_eq!((squad.leader, squad.order), (scene.enemy("wing").id, Order::Retreat));
    assert!(scene.enemy("wing").velocity.x > px(0));
    assert!(disorder(scene.wait(60)) < px(8));
    for _ in 0..2 {
        scene.set_enemy("wing", "health", 0).wait(2);
    }
    assert!(scene.state().squads.is_empty());
}

#[test]
fn a_flank_goes_to_both_sides_of_the_target() {
    let mut scene = squad("rejoin = 0, flank = 30", &order_at_start("flank"));
    let mut places: Vec<_> =
        scene.wait(300).enemies("wing").iter().map(|it| it.position.x.round()).collect();
    places.sort_unstable();
    assert_eq!(places, [10, 70]);
}

#[test]
fn a_member_can_call_its_squad_and_signal_it() {
    let mut scene = Scene::new(
        ROOM,
        "enemies.scout = { behaviour = 'watch', squad_roles = ['follower'] }
        enemies.guard = { behaviour = 'wait', squad_roles = ['follower'] }
        behaviours.watch = { initial = 'a', states = { a.transitions = [{ to = 'b', after = 0.5 }], b = { call = 'attack', signal = 'alarm' } } }
        behaviours.wait = { initial = 'a', states = { a.transitions = [{ to = 'alert', signal = 'alarm' }], alert.independent = true } }
        squads.pair.members = [{ enemy = 'scout' }, { enemy = 'guard', slot = [-30, 0] }]
        levels.level.squads = [{ squad = 'pair', at = [300, 89] }]",
    );
    scene.wait(60);
    assert_eq!(
        (scene.enemy("guard").state, scene.enemy("guard").velocity.x),
        (Name::of("alert"), px(0))
    );
    assert_eq!(scene.enemy("scout").velocity.x, px(-90));
}

/// Twelve that start in a heap, after two seconds.
fn flock(weights: &str, scatter: i32) -> Vec<(Vec2, Vec2)> {
    let more = format!(
        "enemies.bird = {{ archetype = 'resident', contact.damage = 0, movement = {{ mode = 'fly', ghost = true }}, flocking = {{ {weights} }} }}
        levels.level.spawners = [{{ id = 'nest', enemy = 'bird', at = [200, 0], scatter = [{scatter}, {scatter}], count = 12, cap = 12 }}]"
    );
    let mut scene = Scene::new(ROOM, &more);
    scene.set_enemy("bird", "velocity.x", 90).wait(120);
    scene.state().enemies.iter().map(|it| (it.position, it.velocity)).collect()
}

fn gaps(birds: &[(Vec2, Vec2)]) -> Vec<Fx> {
    (0..birds.len()).flat_map(|a| (0..a).map(move |b| (birds[a].0 - birds[b].0).length())).collect()
}

#[test]
fn separation_spreads_cohesion_gathers_and_alignment_steers() {
    assert!(gaps(&flock("cohesion = 0, alignment = 0", 0)).iter().all(|gap| *gap > px(20)));
    assert!(
        gaps(&flock("separation = 0, alignment = 0, cohesion = 2, radius = 80", 60))
            .iter()
            .all(|gap| *gap < px(10))
    );
    let birds = flock("separation = 0, cohesion = 0, alignment = 1, radius = 80", 30);
    assert!(birds.iter().all(|(_, velocity)| velocity.x > px(80)), "{birds:?}");
}

//! Triggers, waves, spawners, tiles and the event graph.

use backtick_sim::Button::Fire;
use backtick_sim::definitions::Material;
use backtick_sim::{Cause, EventKind, Name, Simulation};

use crate::scene::*;
use crate::weapons::armed;

fn level(keys: &str) -> Scene {
    let things = "pickups.coin = {}\nhazards.fire = {}\nplatforms.gate.size = [8, 32]\nsquads.pair.members = [{ enemy = 'dummy' }, { enemy = 'dummy' }]";
    armed(ROOM, "hit.damage = 10, cadence = 0", &format!("{things}\n[levels.level]\n{keys}"))
}

fn at_start(steps: &str) -> String {
    format!("rules = [{{ when = 'start', do = [{steps}] }}]")
}

#[test]
fn a_trigger_fires_once_unless_it_repeats_and_is_not_jumped_over() {
    for (repeat, times) in [(false, 1), (true, 2)] {
        let mut scene = level(&format!(
            "triggers = [{{ id = 'wire', area = [70, 0, 2, 96], repeat = {repeat} }}]"
        ));
        for speed in [6000, -6000] {
            scene
                .set("players[0].velocity.x", speed)
                .wait(1)
                .set("players[0].velocity.x", 0)
                .wait(2);
        }
        assert_eq!(
            (scene.count(EventKind::Trigger), scene.count(EventKind::TriggerLeft)),
            (times, 2)
        );
    }
    assert_eq!(
        level("triggers = [{ id = 'seen', area = [230, 0, 20, 96], camera = true }]")
            .count(EventKind::Trigger),
        1
    );
}

#[test]
fn a_wave_comes_on_time_and_is_cleared_when_all_are_dead() {
    let mut scene = level(
        "waves = [{ id = 'raid', time = 1, groups = [
            { enemy = 'dummy', at = [100, 84], count = 3, interval = 0.5, spacing = [20, 0] },
            { squad = 'pair', at = [300, 84], delay = 0.25, count = 2, interval = 0 },
        ] }]",
    );
    assert_eq!(
        scene.wait(130).ticks_of(EventKind::Spawn)[1..],
        [60, 75, 75, 75, 75, 75, 75, 90, 120]
    );
    assert_eq!(scene.state().enemies.last().unwrap().position, at(140, 84));
    assert_eq!(scene.press(Fire).wait(30).ticks_of(EventKind::WaveCleared), [137]);
}

#[test]
fn an_encounter_holds_the_players_through_its_waves() {
    let mut scene = level(&format!(
        "camera_zones = [{{ id = 'arena', area = [0, 0, 480, 112] }}]
        platforms = [{{ id = 'exit', platform = 'gate', at = [300, 80], open = true }}]
        waves = [{{ id = 'a', groups = [{{ enemy = 'dummy', at = [100, 84] }}] }}, {{ id = 'b', groups = [{{ enemy = 'dummy', at = [100, 84] }}] }}]
        encounters = [{{ id = 'fight', waves = ['a', 'b'], lock = 'arena', doors = ['exit'], music = 'war' }}]
        {}",
        at_start("{ action = 'start_encounter', target = 'fight' }, { action = 'start_encounter', target = 'fight' }")
    ));
    let hold = |it: &Scene| (it.state().camera.lock, it.state().platforms[0].open);
    assert_eq!(hold(scene.wait(99)), (Name::of("arena"), false));
    assert_eq!(
        hold(scene.press(Fire).until_event(EventKind::EncounterCleared)),
        (Name::NONE, true)
    );
    assert_eq!(
        (scene.ticks_of(EventKind::Wave), scene.names(EventKind::Music)),
        (vec![0, 160], vec!["war", "war"])
    );
}

#[test]
fn a_spawner_keeps_to_its_cap_total_and_range() {
    let spawner = |keys| {
        level(&format!(
            "spawners = [{{ id = 'nest', enemy = 'dummy', interval = 0.5, count = 2, cap = 3, {keys} }}]"
        ))
    };
    let mut scene = spawner("at = [100, 84], total = 5");
    assert_eq!(scene.wait(200).ticks_of(EventKind::Spawn)[1..], [0, 0, 30]);
    assert_eq!(scene.press(Fire).wait(300).count(EventKind::Death), 5);
    assert_eq!(spawner("at = [700, 84], range = 100").wait(60).state().enemies.len(), 0);
    let scene = spawner("at = [240, 96], scatter = [200, 40]");
    assert!(scene.state().enemies.iter().all(|enemy| enemy.bounds().max.y <= px(96)));
}

#[test]
fn rules_hear_each_kind_of_event_by_definition_or_marker() {
    let mut scene = level(
        "spawns = [{ id = 'bob', enemy = 'dummy', at = [100, 84] }, { enemy = 'dummy', at = [130, 84] }, { enemy = 'dummy', at = [200, 20], path = 'way' }]
        paths = [{ id = 'way', points = [[230, 20]] }]
        pickups = [{ id = 'key', pickup = 'coin', at = [40, 84] }]
        triggers = [{ id = 'mat', area = [30, 0, 20, 96] }]
        waves = [{ id = 'none' }]
        encounters = [{ id = 'calm' }]
        rules = [
            { id = 'key', when = 'collect', of = 'key', do = [{ action = 'signal', target = 'go' }] },
            { id = 'heard', when = 'signal', of = 'go', do = [{ action = 'start_wave', target = 'none' }] },
            { id = 'started', when = 'wave_started' },
            { id = 'cleared', when = 'wave_cleared', do = [{ action = 'start_encounter', target = 'calm' }] },
            { id = 'won', when = 'encounter_cleared' },
            { id = 'arrived', when = 'arrive', of = 'way' },
            { id = 'bob', when = 'death', of = 'bob' },
            { id = 'both', when = 'death', of = 'dummy', count = 2 },
            { id = 'each', when = 'death', repeat = true },
            { id = 'left', when = 'leave', of = 'mat' },
        ]",
    );
    scene.wait(60).press(Fire).wait(5).hold(RIGHT).wait(30);
    let fired = [
        "key", "heard", "started", "cleared", "won", "arrived", "bob", "each", "both", "each",
        "left",
    ];
    assert_eq!(scene.names(EventKind::Rule), fired);
}

#[test]
fn steps_switch_things_on_and_off_in_order() {
    let steps = ["start", "stop"].map(|verb| {
        format!("{{ action = 'wait', delay = 0.5 }}, {{ action = '{verb}_spawner', target = 's' }}, {{ action = '{verb}_platform', target = 'p' }}, {{ action = '{verb}_hazard', target = 'h' }}")
    });
    let mut scene = level(&format!(
        "spawners = [{{ id = 's', enemy = 'dummy', at = [100, 20], active = false, interval = 0.25 }}]
        platforms = [{{ id = 'p', platform = 'gate', at = [200, 20], path = 'way', active = false }}]
        paths = [{{ id = 'way', points = [[400, 20]] }}]
        hazards = [{{ id = 'h', hazard = 'fire', at = [40, 84], active = false }}]
        {}",
        at_start(&steps.join(","))
    ));
    scene.wait(200);
    assert_eq!((scene.state().enemies.len(), scene.ticks_of(EventKind::Damage)), (2, vec![30]));
    assert_near(scene.state().platforms[0].position.x, 220, 1);
}

#[test]
fn steps_speak_sound_freeze_and_move_the_respawn_point() {
    let steps = "{ action = 'say', target = 'Go!', seconds = 0.5 }, { action = 'sound', target = 'horn' },
        { action = 'hit_stop', seconds = 0.5 }, { action = 'respawn_point', target = 'camp' }, { action = 'game_over', delay = 1 }";
    let mut scene =
        level(&format!("respawns = [{{ id = 'camp', at = [300, 84] }}]\n{}", at_start(steps)));
    assert_eq!(
        (scene.simulation.result().sounds[0].position, scene.state().level.respawn_at),
        (None, at(300, 84))
    );
    assert_eq!(
        [59, 1].map(|ticks| scene.wait(ticks).state().level.message),
        [Name::of("Go!"), Name::NONE]
    );
    assert_eq!(scene.until_event(EventKind::GameOver).tick(), 90);
}

#[test]
fn a_bridge_blows_up_and_scrubs_back() {
    let steps = "{ action = 'explode', area = [32, 80, 32, 32], amount = 4, delay = 0.5 }";
    let mut scene = level(&at_start(steps));
    let before = scene.wait(29).state().clone();
    assert_eq!(scene.wait(1).hero().health, 6);
    assert_eq!(scene.until_event(EventKind::Death).events(EventKind::Death)[0].cause, Cause::Pit);
    let (definitions, config) =
        (scene.simulation.definitions().clone(), scene.simulation.config().clone());
    let loaded = Simulation::restore(definitions, config, scene.state().clone()).unwrap();
    assert_eq!(
        [1, 2, 3, 4].map(|x| loaded.terrain().material(x, 6) == Material::Solid),
        [true, false, false, true]
    );
    scene.simulation.set_state(before).unwrap();
    assert_eq!(scene.simulation.terrain().material(2, 6), Material::Solid);
}

#[test]
fn a_weak_tile_takes_damage_until_it_is_destroyed() {
    let mut scene = armed("...... P.B... ######", "cadence = 0.5", "");
    assert_eq!(scene.press(Fire).wait(45).state().level.tile_change(2, 1).unwrap().health, 1);
    assert_eq!(scene.wait(60).simulation.terrain().material(2, 1), Material::Empty);
    assert_eq!(scene.count(EventKind::Tile), 3);
}

#[test]
fn new_tiles_push_an_actor_out_or_crush_it() {
    let fill = |area| {
        level(&at_start(&format!("{{ action = 'set_tiles', area = {area}, material = 'solid' }}")))
    };
    assert_eq!(fill("[0, 80, 96, 16]").feet(), px(80));
    assert_eq!(fill("[0, 0, 96, 96]").events(EventKind::Death)[0].cause, Cause::Crush);
}

#[test]
fn rules_that_feed_themselves_meet_a_limit() {
    let echo = |steps| {
        level(&format!(
            "rules = [{{ when = 'start', do = [{{ action = 'signal', target = 'x' }}] }}, {{ when = 'signal', repeat = true, do = [{steps}] }}]"
        ))
    };
    assert_eq!(
        echo("{ action = 'signal', target = 'x' }").texts(EventKind::Limit),
        ["rules that fire in one tick"]
    );
    let mut scene = echo(
        "{ action = 'signal', target = 'x', delay = 0.01 }, { action = 'signal', target = 'x' }, { action = 'wait', delay = 9 }",
    );
    assert!(scene.wait(20).texts(EventKind::Limit).contains(&"rules that are waiting"));
}

#[test]
fn a_state_is_refused_if_any_player_has_an_id_that_is_yet_to_be_given() {
    let mut scene = level("");
    let mut state = scene.act_as(1, backtick_sim::Action::Join).wait(1).state().clone();
    assert_eq!(state.players.len(), 2);
    state.players[0].id = state.next_id;
    let refusal = scene.simulation.set_state(state).unwrap_err().to_string();
    assert!(refusal.contains("yet to be given"), "{refusal}");
}

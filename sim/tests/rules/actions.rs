//! What a host or the debugger can do to a run.

use backtick_sim::Button::Fire;
use backtick_sim::state::limits;
use backtick_sim::{Action, EntityId, EventKind, Kind, Name};

use crate::scene::*;

const THINGS: &str = "pickups.thing = {}
    hazards.thing = {}
    platforms.thing = {}
    projectiles.thing = {}
    enemies.thing = {}
    squads.thing.members = [{ enemy = 'dummy' }]";

fn spawn(kind: Kind, definition: &str) -> Action {
    Action::Spawn {
        kind,
        definition: definition.to_owned(),
        position: at(200, 40),
        velocity: at(60, 0),
    }
}

const SPAWNABLE: [Kind; 6] =
    [Kind::Enemy, Kind::Projectile, Kind::Pickup, Kind::Hazard, Kind::Platform, Kind::Squad];

#[test]
fn a_host_can_spawn_each_kind() {
    for kind in SPAWNABLE {
        let mut scene = Scene::new(ROOM, THINGS);
        let made = scene.act(spawn(kind, "thing")).wait(1).state().summaries(kind).next().unwrap();
        assert_eq!(made.definition, Name::of("thing"));
        let bounds = scene.state().bounds(made.id, scene.simulation.definitions()).unwrap();
        assert!(bounds.contains(at(200, 40)), "{kind:?}");
    }
}

#[test]
fn an_action_that_cannot_be_applied_is_refused_and_changes_nothing() {
    let modify = |entity, name: &str| Action::Modify {
        entity: EntityId(entity),
        modifier: name.to_owned(),
        remove: false,
    };
    let set = |path: &str| Action::Set { path: path.to_owned(), value: 0.into() };
    let cases = [
        (0, spawn(Kind::Enemy, "ghost"), "no enemy is called \"ghost\""),
        (0, spawn(Kind::Player, "hero"), "a player can't be spawned"),
        (0, modify(0, "luck"), "no modifier is called"),
        (0, modify(99, "spell"), "no such actor"),
        (0, set("players[0].mana"), "mana"),
        (0, set("tick"), "can't be set"),
        (64, Action::Join, "numbered below 64"),
    ];
    for (player, action, words) in cases {
        let mut scene = Scene::new(ROOM, "modifiers.spell = {}");
        let untouched = scene.clone().wait(1).simulation.hashes();
        assert_eq!(scene.act_as(player, action).wait(1).simulation.hashes(), untouched);
        assert!(
            scene.texts(EventKind::Refused)[0].contains(words),
            "{:?}",
            scene.texts(EventKind::Refused)
        );
    }
}

#[test]
fn too_many_spawns_meet_a_limit_that_is_reported_once() {
    let more = "heroes.hero.weapons = ['gun']
        weapons.gun = { projectile = 'bullet', shots = 128, cadence = 0 }
        pickups.coin = {}
        projectiles.bullet = { lifetime = 0.01, speed = 6000, spawns = [{ pickup = 'coin', count = 128 }] }";
    let mut scene = Scene::new(ROOM, more);
    assert_eq!(scene.press(Fire).wait(2).state().pickups.len(), limits::of(Kind::Pickup));
    assert_eq!(scene.texts(EventKind::Limit), ["pickups"]);
}

#[test]
fn new_definitions_drop_what_they_lack_and_resize_what_they_keep() {
    let wire = |x| format!("levels.level.triggers = [{{ id = 'wire', area = [{x}, 0, 8, 96] }}");
    let mut scene = Scene::new(ROOM, &format!("{THINGS}\n{}]", wire(300)));
    SPAWNABLE.into_iter().for_each(|kind| _ = scene.act(spawn(kind, "thing")));
    let edited = format!(
        "heroes.hero.size = [12, 30]\nenemies.dummy.size = [8, 8]\n{}, {{ id = 'new', area = [0, 0, 8, 8] }}]",
        wire(40)
    );
    scene.wait(1).simulation.replace_definitions(definitions(ROOM, &edited)).unwrap();
    assert_eq!((scene.state().entity_count(), scene.enemy("dummy").size), (4, at(8, 8)));
    assert_eq!(
        (scene.wait(1).feet(), scene.hero().size.y, scene.names(EventKind::Trigger)),
        (px(96), px(30), vec!["wire"])
    );
}

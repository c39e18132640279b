//! Dying, coming back, and going from level to level.

use backtick_sim::Button::{Fire, Jump};
use backtick_sim::state::Status;
use backtick_sim::{Action, Cause, Config, EventKind, Name, Simulation};

use crate::scene::*;

const POINT: &str = "levels.level.respawns = [{ id = 'camp', at = [100, 84] }]";

impl Scene {
    fn die(&mut self) -> &mut Self {
        self.hold(STILL).set("players[0].health", 0).wait(1)
    }

    fn walk_to(&mut self, x: i32) -> &mut Self {
        self.hold(RIGHT).until(|it| it.hero().position.x >= px(x))
    }

    fn comeback(&mut self) -> backtick_sim::Vec2 {
        self.until_event(EventKind::Respawn).hero().position
    }
}

#[test]
fn a_death_costs_a_life_and_the_hero_comes_back_at_the_last_point() {
    let mut scene = Scene::new(ROOM, POINT);
    assert_eq!((scene.walk_to(60).die().comeback(), scene.hero().lives), (at(40, 84), 2));
    assert_eq!(scene.ticks_of(EventKind::Respawn)[0] - scene.ticks_of(EventKind::Death)[0], 90);
    assert_eq!(scene.walk_to(200).die().comeback(), at(100, 84));
    assert_eq!((scene.hero().health, scene.hero().animation.invulnerable), (10, true));
    assert_eq!(scene.names(EventKind::RespawnPoint), ["camp"]);
}

#[test]
fn in_place_is_the_last_firm_ground() {
    let mut scene = Scene::new("........ P....... ####....", "game.respawn = 'in_place'");
    scene.hold(RIGHT).until_event(EventKind::Death).hold(STILL);
    assert_eq!(scene.events(EventKind::Death)[0].cause, Cause::Pit);
    assert_near(scene.comeback().x, 57, 1);
    assert!(scene.hero().grounded);
}

#[test]
fn when_that_ground_is_gone_it_is_the_nearest_in_view() {
    let more = "game = { respawn = 'in_place', view = [160, 64] }
        levels.level.rules = [{ when = 'start', do = [{ action = 'set_tiles', area = [0, 48, 64, 16] }] }]";
    let mut scene = Scene::new(".......... .......... .P........ ##########", more);
    assert_near(scene.comeback().x, 60, 3);
    assert_eq!(scene.wait(60).feet(), px(48));
}

#[test]
fn a_reset_puts_the_level_back_and_keeps_the_score() {
    let more = format!(
        "game.respawn = 'reset'\npickups.coin.score = 5\n{POINT}\nlevels.level.pickups = [{{ pickup = 'coin', at = [60, 84] }}]"
    );
    let mut scene = Scene::new(ROOM, &more);
    assert_eq!(scene.walk_to(150).die().state().pickups.len(), 0);
    assert_eq!(
        (scene.comeback(), scene.state().pickups.len(), scene.hero().score),
        (at(100, 84), 1, 5)
    );
}

#[test]
fn a_respawn_inside_a_solid_is_moved_to_the_nearest_free_place() {
    let map = "..... .##.. P##.. #####";
    for ((x, y), free) in [((20, 36), at(10, 36)), ((44, 36), at(54, 36)), ((32, 20), at(32, 4))] {
        let mut scene =
            Scene::with_config(map, "", Config { start: Some(at(x, y)), ..Config::default() });
        assert_eq!(scene.die().comeback(), free);
    }
}

#[test]
fn a_ghost_starts_and_respawns_inside_a_solid() {
    let (map, ghost) =
        ("..... .##.. P##.. #####", "heroes.hero.movement = { mode = 'fly', ghost = true }");
    let mut scene =
        Scene::with_config(map, ghost, Config { start: Some(at(20, 36)), ..Config::default() });
    assert_eq!(scene.hero().position, at(20, 36));
    assert_eq!(scene.die().comeback(), at(20, 36));
}

#[test]
fn weapons_last_through_a_death_only_if_the_hero_says_so() {
    for (keeps, name) in [(false, "gun"), (true, "laser")] {
        let more = format!(
            "weapons = {{ gun = {{}}, laser = {{}} }}\nheroes.hero = {{ weapons = ['gun'], pickups.keep_weapons = {keeps} }}"
        );
        let mut scene = Scene::with_config(
            ROOM,
            &more,
            Config { loadout: vec!["laser".into()], ..Config::default() },
        );
        scene.die().comeback();
        assert_eq!(scene.hero().weapon().unwrap().definition, Name::of(name));
    }
}

#[test]
fn the_last_life_ends_the_game_until_a_continue_is_taken() {
    let mut scene = Scene::new(ROOM, "heroes.hero.lives = 1\ngame.continues = 1");
    assert_eq!(scene.die().tap(Fire).wait(300).state().level.status, Status::GameOver);
    assert_eq!((scene.tap(Jump).state().level.status, scene.hero().lives), (Status::Playing, 1));
    assert_eq!(scene.die().wait(300).tap(Fire).state().level.status, Status::GameOver);
}

#[test]
fn a_finished_level_leads_to_the_next_and_the_last_wins() {
    let mut scene = Scene::new(
        ROOM,
        "heroes.ship.movement.mode = 'fly'
        levels.level = { next = 'sky', rules = [{ when = 'start', do = [{ action = 'score', amount = 9 }, { action = 'finish', delay = 1 }] }] }
        levels.sky = { hero = 'ship', width = 9, height = 9, start = [50, 60], rules = [{ when = 'start', do = [{ action = 'finish' }, { action = 'game_over' }] }] }",
    );
    assert_eq!(scene.until_event(EventKind::Level).tick(), 180);
    assert_eq!(
        (scene.hero().definition, scene.hero().position, scene.hero().score),
        (Name::of("ship"), at(50, 60), 9)
    );
    assert_eq!(scene.wait(120).state().level.status, Status::Won);
    assert_eq!(scene.names(EventKind::Finish), ["level", "sky"]);
}

#[test]
fn an_invincible_hero_is_put_back_from_a_pit() {
    let mut scene = Scene::with_config(
        "........ P^...... ####....",
        "",
        Config { invincible: true, ..Config::default() },
    );
    let warps = scene.hero().warps;
    scene.hold(RIGHT).until(|it| it.hero().warps != warps);
    assert_eq!((scene.hero().health, scene.hero().lives, scene.feet()), (10, 3, px(32)));
}

#[test]
fn a_partner_joins_and_comes_back_beside_the_other() {
    let mut scene = Scene::new(ROOM, "heroes.pal.lives = 1\ngame.partners = ['pal']");
    scene.walk_to(150).hold(STILL).wait(10).act_as(3, Action::Join).act_as(3, Action::Join).wait(1);
    let partner = scene.state().players.get(3).unwrap().clone();
    assert_eq!((partner.definition, partner.position), (Name::of("pal"), scene.hero().position));
    assert_eq!(scene.walk_to(250).die().comeback(), partner.position);
    assert_eq!(scene.set("players[3].health", 0).wait(200).state().level.status, Status::Playing);
    assert_eq!(scene.act_as(3, Action::Leave).wait(1).state().players.len(), 1);
}

#[test]
fn a_config_sets_where_and_how_a_run_starts() {
    let config = |point: &str| Config {
        respawn_point: Some(point.into()),
        players: 2,
        score: 40,
        lives: Some(7),
        ..Config::default()
    };
    let scene = Scene::with_config(ROOM, POINT, config("camp"));
    let players: Vec<_> =
        scene.state().players.iter().map(|it| (it.position, it.score, it.lives)).collect();
    assert_eq!(players, [(at(100, 84), 40, 7), (at(100, 84), 0, 7)]);
    let refusal =
        |config| Simulation::new(definitions(ROOM, POINT), config, 0).unwrap_err().to_string();
    assert_eq!(refusal(config("cave")), "no respawn point is called \"cave\" (there is only camp)");
    assert!(
        refusal(Config { level: Some("moon".into()), ..Config::default() })
            .contains("no level is called")
    );
    assert!(
        refusal(Config { loadout: vec!["axe".into()], ..Config::default() })
            .contains("(there are none)")
    );
    assert!(refusal(Config { players: 65, ..Config::default() }).contains("64 players at most"));
    assert!(
        refusal(Config { tick_rate: Some(241), ..Config::default() }).contains("from 10 to 240")
    );
}

//! What is drawn.

use backtick_player::Assets;
use backtick_player::view::{self, Scene};
use backtick_sim::definitions::Layer;
use backtick_sim::{Action, Batch, Button, Config, Simulation, Value, Vec2};
use eframe::egui::emath::TSTransform;
use eframe::egui::{Pos2, Rect, vec2};

use crate::fixture::{assets, game, png, start, wait};
use crate::picture::{Display, Picture};

fn act(simulation: &mut Simulation, action: Action) {
    simulation.step(&Batch::from_iter([(0, action)]));
}

fn walk(simulation: &mut Simulation, x: i32, y: i32) {
    act(simulation, Action::Move(Vec2::from_ints(x, y)));
}

fn set(simulation: &mut Simulation, path: &str, number: i64) {
    act(simulation, Action::Set { path: path.into(), value: Value::Int(number) });
}

fn hero(simulation: &Simulation, alpha: f32) -> Pos2 {
    Scene::of(simulation, alpha).figures().next().unwrap().bounds.center()
}

/// The ink in the middle of the hero.
fn hero_ink(assets: &Assets, simulation: &Simulation) -> char {
    let at = hero(simulation, 1.0) - Scene::of(simulation, 1.0).camera().min;
    Picture::of(assets, simulation, 1.0).at(at.x as usize, at.y as usize)
}

const NO_HUD: &str = "hud.nothing = {}\n";
const GUN: &str = "heroes.hero.weapons = ['gun']\nweapons.gun = { projectile = 'shot', muzzles = [[12, 0]] }\nprojectiles.shot.speed = 300\n";

#[test]
fn a_walk_is_interpolated_and_so_is_the_camera() {
    let mut simulation = start("levels.room.start = [160, 52]");
    walk(&mut simulation, 1, 0);
    wait(&mut simulation, 40);
    let before = (hero(&simulation, 1.0).x, Scene::of(&simulation, 1.0).camera().left());
    wait(&mut simulation, 1);
    let at = |alpha| (hero(&simulation, alpha).x, Scene::of(&simulation, alpha).camera().left());
    assert!(at(1.0).0 > before.0 && at(1.0).1 > before.1);
    assert_eq!(at(0.0), before);
    assert_eq!(at(0.5), ((before.0 + at(1.0).0) / 2.0, (before.1 + at(1.0).1) / 2.0));
}

#[test]
fn a_respawn_and_a_new_shot_are_not_interpolated() {
    let mut simulation = start(GUN);
    act(&mut simulation, Action::Button(Button::Fire, true));
    let shot = |alpha| Scene::of(&simulation, alpha).figures().last().unwrap();
    assert_eq!(shot(0.0).kind, backtick_sim::Kind::Projectile);
    assert_eq!(shot(0.0), shot(1.0));

    walk(&mut simulation, 1, 0);
    wait(&mut simulation, 40);
    walk(&mut simulation, 0, 0);
    set(&mut simulation, "players[0].health", 0);
    assert!(hero(&simulation, 1.0).x > 40.0);
    while !simulation.state().players[0].is_alive() {
        wait(&mut simulation, 1);
        assert!(simulation.tick() < 600);
    }
    assert_eq!(hero(&simulation, 0.0).x, 20.0);
}

#[test]
fn the_clip_follows_the_state() {
    let sprite = "[sprites.hero]\nimage = 'hero.png'\nframe = [8, 8]\nstates.run = 'Dash'
        clips = { idle.frames = [0], Dash.frames = [1], jump.frames = [2], idle_fire.frames = [3], idle_up.frames = [4] }";
    let assets = assets(&[NO_HUD, sprite].concat(), &[("hero.png", png("rgbyc", 8))]);
    let after = |action: Action| {
        let mut simulation = start(GUN);
        wait(&mut simulation, 30);
        act(&mut simulation, action);
        wait(&mut simulation, 3);
        hero_ink(&assets, &simulation)
    };
    assert_eq!(after(Action::Slot(0)), 'r');
    assert_eq!(after(Action::Move(Vec2::from_ints(1, 0))), 'g');
    assert_eq!(after(Action::Button(Button::Jump, true)), 'b');
    assert_eq!(after(Action::Button(Button::Fire, true)), 'y');
    assert_eq!(after(Action::Move(Vec2::from_ints(0, -1))), 'c');
}

#[test]
fn a_sprite_is_mirrored_to_face_left() {
    let assets = assets(
        &[NO_HUD, "sprites.hero.image = 'hero.png'"].concat(),
        &[("hero.png", png("rg rg", 4))],
    );
    let mut simulation = start("");
    let shown = |simulation: &Simulation| {
        Picture::of(&assets, simulation, 1.0).row(52, 0..40, 1).replace('.', "")
    };
    assert_eq!(shown(&simulation), "rrrrgggg");
    walk(&mut simulation, -1, 0);
    assert_eq!(shown(&simulation), "ggggrrrr");
}

#[test]
fn a_trimmed_aseprite_frame_keeps_its_place_and_a_ping_pong_tag_goes_back() {
    let frame = |x: u32| {
        format!(
            r#""hero {x}": {{"frame": {{"x": {x}, "y": 0, "w": 2, "h": 2}}, "duration": 500,
            "spriteSourceSize": {{"x": 6, "y": 4, "w": 2, "h": 2}}, "sourceSize": {{"w": 8, "h": 8}}}}"#
        )
    };
    let json = format!(
        r#"{{"frames": {{{}}}, "meta": {{"image": "C:\\art\\sheet.png", "frameTags": [{{"name": "Idle", "from": 0, "to": 2, "direction": "pingpong"}}]}}}}"#,
        [0, 2, 4].map(frame).join(",")
    );
    let files = [("art/hero.json", json.into_bytes()), ("art/sheet.png", png("rgb", 2))];
    let assets = assets(&[NO_HUD, "sprites.hero.aseprite = 'art/hero.json'"].concat(), &files);
    let mut simulation = start("");
    wait(&mut simulation, 15);
    for ink in "rgbgr".chars() {
        assert_eq!(
            Picture::of(&assets, &simulation, 1.0).row(52, 16..24, 1),
            format!("......{ink}{ink}")
        );
        wait(&mut simulation, 30);
    }
}

#[test]
fn a_hurt_hero_flashes_white() {
    let assets =
        assets(&[NO_HUD, "sprites.hero.image = 'hero.png'"].concat(), &[("hero.png", png("r", 8))]);
    let mut simulation = start(
        "hazards.spikes.size = [8, 8]\nlevels.room.hazards = [{ hazard = 'spikes', at = [20, 52] }]",
    );
    wait(&mut simulation, 1);
    assert_eq!(simulation.state().players[0].health, 2);
    assert_eq!(hero_ink(&assets, &simulation), 'w');
}

#[test]
fn a_missing_sprite_is_a_box_with_its_name() {
    let picture = Picture::of(&assets(NO_HUD, &[]), &start(""), 1.0);
    let longer = start("game.hero = 'hero_with_a_name'\nheroes.hero_with_a_name.size = [8, 8]");
    assert!(picture.count('w') > 20);
    assert!(Picture::of(&assets(NO_HUD, &[]), &longer, 1.0).count('w') > picture.count('w'));
}

#[test]
fn particles_and_shake_are_the_same_after_a_seek() {
    let effects = "reactions.jump = 'dust'\n[effects.dust]\nshake = 4\nparticles = [{ count = 30, colors = ['#00ff00'] }]";
    let assets = assets(effects, &[]);
    let mut simulation = start("");
    wait(&mut simulation, 5);
    assert_eq!(Picture::of(&assets, &simulation, 1.0).count('g'), 0);
    act(&mut simulation, Action::Button(Button::Jump, true));
    wait(&mut simulation, 8);
    let first = Picture::of(&assets, &simulation, 1.0);
    let restored =
        Simulation::restore(game(""), Config::default(), simulation.state().clone()).unwrap();
    wait(&mut simulation, 40);
    assert!(first.count('g') > 20);
    assert_eq!(Picture::of(&assets, &simulation, 1.0).count('g'), 0);
    assert!(Picture::of(&assets, &restored, 1.0) == first);
}

#[test]
fn a_terrain_finds_its_edges_and_follows_destroyed_tiles() {
    let look = "materials.solid.terrain = 'ground'\ntilesets.set = { image = 'set.png', tile = [8, 8] }
        terrains.ground = { tileset = 'set', edges = [0], rules = [{ around = '??? .#? ???', tiles = [1] }, { around = '??? ?#. ???', tiles = [2] }] }";
    let assets = assets(look, &[("set.png", png("rgb", 8))]);
    let mut simulation = start(
        "levels.room.rules = [{ when = 'start', do = [{ action = 'set_tiles', area = [48, 56, 16, 8], delay = 0.1 }] }]",
    );
    let floor = |simulation: &Simulation| Picture::of(&assets, simulation, 1.0).row(60, 4..84, 8);
    assert_eq!(floor(&simulation), "rrrrrrrrrr");
    // Until the dust has settled.
    wait(&mut simulation, 130);
    assert_eq!(floor(&simulation), "rrrrrb..gr");
}

#[test]
fn tiles_flip_as_they_do_in_tiled() {
    let assets = assets(
        "tilesets.set = { image = 'set.png', tile = [8, 8] }",
        &[("set.png", png("rg by", 4))],
    );
    let corners = |flips: &str| {
        let level = format!(
            "levels.room.layers = [{{ rows = ['a'], legend.a = {{ tileset = 'set', {flips} }} }}]"
        );
        let definitions = game(&level);
        let layer = &definitions.levels.find("room").unwrap().layers[0];
        let picture = Display::new(8.0, 8.0)
            .draw(&assets, TSTransform::IDENTITY, |canvas| canvas.layer(layer, 8, (1, 1), 1.0));
        [2, 6].map(|y| picture.row(y, 2..8, 4)).join(" ")
    };
    assert_eq!(corners("index = 0"), "rg by");
    assert_eq!(corners("flip_x = true"), "gr yb");
    assert_eq!(corners("flip_y = true"), "by rg");
    assert_eq!(corners("flip_diagonal = true, flip_x = true"), "br yg", "a quarter turn clockwise");
}

#[test]
fn tiles_have_no_seams_at_any_scale() {
    let look = "materials.solid.tileset = 'set'\nmaterials.solid.index = 1\ntilesets.set = { image = 'set.png', tile = [8, 8] }";
    let (assets, mut layer) = (assets(look, &[("set.png", png("grg", 8))]), Layer::default());
    layer.rows.0 = vec!["#".repeat(20); 20];
    for scale in [0.77, 1.0, 1.3, 2.5, 3.33] {
        let screen_from_world = TSTransform::new(vec2(-3.4, -7.5), scale);
        let picture = Display::new(64.0, 64.0)
            .draw(&assets, screen_from_world, |canvas| canvas.layer(&layer, 8, (20, 20), 1.0));
        assert_eq!(picture.count('r'), 64 * 64, "at {scale}");
    }
}

#[test]
fn a_huge_level_is_a_few_triangles_and_an_edit_redraws_one_band() {
    let assets = assets("materials.water.color = '#00ff00'", &[]);
    let mut layer = Layer::default();
    layer.rows.0 = vec![String::new(); 512];
    (0..512).step_by(16).for_each(|row| layer.rows.0[row + 8] = "#".repeat(4096));
    let mut display = Display::new(256.0, 32.0);
    let whole = view::fit(
        Rect::from_min_size(Pos2::ZERO, vec2(4096.0, 512.0) * 16.0),
        Rect::from_min_size(Pos2::ZERO, vec2(256.0, 32.0)),
    );
    let mut draw = |layer: &Layer| {
        let picture =
            display.draw(&assets, whole, |canvas| canvas.layer(layer, 16, (4096, 512), 1.0));
        (picture, display.triangles, display.uploads)
    };
    let (before, triangles, uploads) = draw(&layer);
    assert_eq!((triangles, uploads), (512, 256));
    assert_eq!(draw(&layer).2, 0);
    layer.rows.0[104] = "~".repeat(4096);
    let (after, _, uploads) = draw(&layer);
    assert_eq!(uploads, 32);
    assert!(after != before);
}

#[test]
fn a_backdrop_scrolls_by_its_parallax() {
    let backdrop = "backdrops.room.layers = [{ image = 'sky.png', parallax = [0.5, 0] }]";
    let assets = assets(&[NO_HUD, backdrop].concat(), &[("sky.png", png("rgbycm", 10))]);
    assert_eq!(Picture::of(&assets, &start(""), 1.0).row(5, 5..85, 10), "rgbycmrg");
    let scrolled = start("levels.room.start = [310, 52]");
    assert_eq!(Scene::of(&scrolled, 1.0).camera().left(), 160.0);
    assert_eq!(Picture::of(&assets, &scrolled, 1.0).row(5, 5..85, 10), "bycmrgby");
}

#[test]
fn the_hud_shows_health_and_a_boss_only_while_there_is_one() {
    let hud = "sprites.heart = { image = 'heart.png', frame = [4, 4], clips = { full.frames = [0], empty.frames = [1] } }
        hud.health = { kind = 'icons', value = 'health', sprite = 'heart', anchor = 'top_right' }
        hud.boss = { kind = 'bar', value = 'boss', size = [40, 1], color = '#00ff00' }";
    let assets = assets(hud, &[("heart.png", png("rb", 4))]);
    assert_eq!(Picture::of(&assets, &start(""), 1.0).count('g'), 0);
    let mut simulation = start(
        "enemies.king = { archetype = 'boss', health = 100 }\nlevels.room.spawns = [{ enemy = 'king', at = [120, 40] }]",
    );
    set(&mut simulation, "players[0].health", 2);
    let king = simulation.state().enemies[0].id.0;
    set(&mut simulation, &format!("enemies[{king}].health"), 25);
    let picture = Picture::of(&assets, &simulation, 1.0);
    assert_eq!(picture.row(1, 146..160, 1), "rrrr.rrrr.bbbb");
    assert_eq!(picture.count('g'), 10);
}

#[test]
fn text_is_in_the_games_own_font() {
    let hud = "font = { image = 'font.png', glyph = [2, 2], characters = '07É' }\nhud.score.text = 'é{score:3}'";
    let mut simulation = start("");
    set(&mut simulation, "players[0].score", 7);
    let picture = Picture::of(&assets(hud, &[("font.png", png("rgb", 2))]), &simulation, 1.0);
    assert_eq!(picture.row(0, 0..10, 1), "bbrrrrgg..");
}

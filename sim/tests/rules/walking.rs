//! A hero among tiles.

use backtick_sim::Button::{Jump, Sprint};
use backtick_sim::state::EffectKind;
use backtick_sim::{Config, EventKind, Fx};

use crate::scene::*;

const LEDGE: &str = "
    ..........
    .P........
    ###.......
    ..........
    ..........
    ..........
    ..........
    ..........
    ##########
";

#[test]
fn walking_sprinting_and_crouching_each_have_their_speed() {
    let mut scene = Scene::new(ROOM, "");
    assert_near(scene.hold(RIGHT).wait(3).hero().velocity.x, 50, 1);
    assert_eq!(scene.wait(10).hero().velocity.x, px(90));
    assert_eq!(scene.press(Sprint).wait(10).hero().velocity.x, px(135));
    assert_near(scene.hold((1, 1)).wait(10).hero().velocity.x, 36, 1);
    assert_eq!((scene.hero().size, scene.feet()), (at(12, 14), px(96)));
    assert_eq!(scene.hold(STILL).wait(3).hero().velocity.x, px(0));
}

#[test]
fn steering_is_weaker_in_the_air() {
    let mut scene = Scene::new(ROOM, "");
    assert_near(scene.press(Jump).wait(1).hold(RIGHT).wait(6).hero().velocity.x, 65, 1);
    assert_near(scene.hold(STILL).wait(6).hero().velocity.x, 25, 1);
}

#[test]
fn a_fall_is_capped() {
    let mut scene = Scene::new(LEDGE, "heroes.hero.movement.max_fall = 100");
    let fastest = scene.hold(RIGHT).trace(120, |it| it.hero().velocity.y).into_iter().max();
    assert_eq!((fastest, scene.feet()), (Some(px(100)), px(128)));
}

#[test]
fn a_held_jump_is_as_high_as_defined_at_any_tick_rate_and_a_tap_is_lower() {
    for rate in [30, 60, 128, 240] {
        let config = Config { tick_rate: Some(rate), ..Config::default() };
        let mut scene = Scene::with_config(ROOM, "", config);
        assert!((scene.press(Jump).peak() - px(56)).abs() < Fx::ratio(1, 10), "at {rate} Hz");
        assert!(scene.release(Jump).press(Jump).release(Jump).peak() < px(28));
        let start = scene.hold(RIGHT).wait(rate).hero().position.x;
        assert_near(scene.wait(rate).hero().position.x - start, 90, 1);
    }
}

#[test]
fn gravity_is_halved_at_the_top_of_a_held_jump() {
    let mut scene = Scene::new(ROOM, "");
    let before = scene.press(Jump).until(|it| it.hero().velocity.y > px(-20)).hero().velocity.y;
    assert_near((scene.wait(1).hero().velocity.y - before) * 60, 450, 1);
}

#[test]
fn coyote_time_lasts_six_ticks_and_a_jump_spends_it() {
    for (late, jumps) in [(0, 1), (5, 1), (6, 0)] {
        let mut scene = Scene::new(LEDGE, "");
        scene.hold(RIGHT).until(|it| !it.hero().grounded).wait(late).tap(Jump).tap(Jump);
        assert_eq!(scene.count(EventKind::Jump), jumps, "{late} ticks late");
    }
}

#[test]
fn one_press_buffers_one_jump_for_six_ticks() {
    let mut falling = Scene::new(LEDGE, "");
    let landing = falling.clone().hold(RIGHT).until_event(EventKind::Land).tick();
    falling.hold(RIGHT);
    for (early, jumps) in [(1, 1), (6, 1), (7, 0)] {
        let mut scene = falling.clone();
        scene.wait(landing - early).press(Jump).wait(200);
        assert_eq!(scene.count(EventKind::Jump), jumps, "{early} ticks early");
    }
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    let mut scene = Scene::new(ROOM, "heroes.hero.movement = { air_jumps = 1, jump_buffer = 0 }");
    for round in 1..=2 {
        scene.tap(Jump).wait(3).tap(Jump).wait(3).tap(Jump).until_event(EventKind::Land);
        assert_eq!(scene.count(EventKind::Jump), 2 * round);
    }
}

#[test]
fn tile_seams_do_not_snag() {
    let mut scene = Scene::new(ROOM, "");
    let steps = scene.hold(RIGHT).wait(10).trace(200, |it| (it.hero().moved, it.hero().grounded));
    assert!(steps.iter().all(|step| *step == (at(3, 0).half(), true)));
    let mut scene = Scene::new("..# ..# ..# ..# ..# ..# .P# ###", "");
    assert_near(scene.hold(RIGHT).wait(20).press(Jump).peak(), 56, 1);
}

#[test]
fn a_gap_of_exactly_the_heros_size_fits() {
    let size = "heroes.hero = { size = [16, 32], movement.corner_correction = 0 }";
    let mut scene = Scene::new("..#### ...... .P.... ######", size);
    assert_eq!(scene.hold(RIGHT).wait(90).hero().bounds().max, at(96, 48));
    let mut scene = Scene::new("... .P. #.# #.# #.# ###", size);
    assert_eq!(scene.wait(60).feet(), px(80));
}

#[test]
fn a_diagonal_hit_on_a_corner_lands_on_top() {
    for side in [-1, 1] {
        let mut scene = Scene::new(
            "..... P.... ..... ..#.. ..... #####",
            "heroes.hero.movement = { air_friction = 0, max_fall = 120 }",
        );
        scene.set("players[0].position.x", 40 - side * 16).set("players[0].position.y", 34);
        scene.set("players[0].velocity.x", side * 120).set("players[0].velocity.y", 120).wait(2);
        assert_eq!(
            (scene.feet(), scene.hero().grounded, scene.hero().footing.wall),
            (px(48), true, 0)
        );
    }
}

#[test]
fn a_jump_is_nudged_round_a_corner_by_four_pixels_at_most() {
    for (x, ends_at, passes) in [(46, 42, true), (47, 47, false), (66, 70, true), (65, 65, false)] {
        let mut scene = Scene::new("....... ....... ...#... ....... ....... P...... #######", "");
        let peak = scene.set("players[0].position.x", x).wait(1).press(Jump).peak();
        assert_eq!((scene.hero().position.x, peak > px(24)), (px(ends_at), passes), "from {x}");
    }
}

#[test]
fn corner_correction_never_enters_a_solid() {
    let mut scene =
        Scene::new("..... ..... ...#. .#... .#... P#... #####", "heroes.hero.size = [18, 24]");
    let peak = scene.set("players[0].position.x", 41).wait(1).press(Jump).peak();
    assert_eq!((scene.hero().position.x, peak), (px(41), px(24)));
}

#[test]
fn standing_up_needs_headroom() {
    let mut scene = Scene::new("..##... P...... #######", "");
    scene.hold((1, 1)).until(|it| it.hero().position.x > px(40));
    assert!(scene.hold(RIGHT).wait(5).hero().footing.crouching);
    scene.until(|it| !it.hero().footing.crouching);
    assert!(scene.hero().bounds().min.x >= px(64));
    assert_eq!((scene.hero().size.y, scene.feet()), (px(24), px(32)));
}

#[test]
fn one_ways_catch_only_from_above() {
    let mut scene = Scene::new("..... ..... ===== ..... P.=.. #####", "");
    assert_eq!(scene.hold(RIGHT).wait(60).hero().bounds().max, at(80, 80));
    assert_eq!(scene.press(Jump).wait(90).feet(), px(32));
}

#[test]
fn drop_through_skips_one_platform_only() {
    let mut scene = Scene::new("... .P. === === ###", "");
    assert_eq!(scene.hold(DOWN).press(Jump).wait(60).feet(), px(48));
    assert_eq!(scene.release(Jump).tap(Jump).wait(60).feet(), px(64));
    assert_eq!(scene.count(EventKind::Jump), 0);
    assert_eq!(scene.tap(Jump).count(EventKind::Jump), 1);
}

const LADDER: &str = "
    .....
    .....
    ##H##
    ..H..
    ..H..
    ..H..
    .PH..
    #####
";

#[test]
fn a_ladders_top_can_be_stood_on_and_climbed_down_from() {
    let mut scene = Scene::new(LADDER, "");
    scene.hold(RIGHT).until(|it| it.hero().position.x > px(33)).hold(UP).wait(10);
    assert_eq!((scene.hero().position.x, scene.hero().velocity.y), (px(40), px(-60)));
    let hanging = scene.hold(STILL).wait(1).feet();
    assert_eq!(scene.wait(30).feet(), hanging);
    scene.hold(UP).wait(120);
    assert_eq!(
        (scene.feet(), scene.hero().grounded, scene.hero().footing.climbing),
        (px(32), true, false)
    );
    scene.hold(DOWN).wait(120);
    assert_eq!((scene.feet(), scene.hero().footing.climbing), (px(112), false));
}

#[test]
fn jumping_off_a_ladder_does_not_grab_it_again_at_once() {
    let mut scene = Scene::new(LADDER, "");
    scene.set("players[0].position.x", 40).hold(UP).wait(10).tap(Jump);
    assert!(scene.trace(16, |it| it.hero().footing.climbing).iter().all(|climbs| !climbs));
    assert!(scene.wait(3).hero().footing.climbing);
}

#[test]
fn water_slows_and_can_be_swum() {
    let mut scene = Scene::new(&format!("P......... {} ##########", "~~~~~~~~~~ ".repeat(8)), "");
    scene.until(|it| it.hero().footing.wet);
    assert!(scene.simulation.result().effects.iter().any(|it| it.kind == EffectKind::Splash));
    assert_eq!(scene.hold(RIGHT).wait(20).hero().velocity, at(45, 150));
    assert!(scene.tap(Jump).hero().velocity.y < px(0));
    assert_eq!(scene.wait(5).tap(Jump).count(EventKind::Jump), 2);
}

const HILL: &str = r"
    ..............
    ..............
    ...../##\.....
    .P../####\....
    ##############
";

#[test]
fn walking_up_and_down_slopes_stays_grounded() {
    for speed in [30, 90, 400] {
        let mut scene = Scene::new(HILL, &format!("heroes.hero.movement.speed = {speed}"));
        for (way, end) in [(RIGHT, 218), (LEFT, 6)] {
            let path = scene.hold(way).trace(500, |it| (it.feet(), it.hero().grounded));
            assert!(path.iter().all(|(_, grounded)| *grounded), "at {speed} px/s");
            assert_eq!(path.iter().min().unwrap().0, px(32));
            assert_eq!(scene.hero().position, at(end, 52));
        }
    }
}

#[test]
fn a_hero_rests_on_a_slope_by_a_corner_and_is_stopped_by_its_back() {
    let mut scene = Scene::new(HILL, "");
    scene.set("players[0].position.x", 70).set("players[0].position.y", 0).wait(60);
    assert_eq!(scene.hero().bounds().max, at(76, 52));
    let mut scene = Scene::new("..... ./..P #####", "");
    assert_eq!(scene.hold(LEFT).wait(60).hero().bounds().min.x, px(32));
}

#[test]
fn nothing_tunnels_at_any_speed() {
    let mut scene = Scene::new(
        "........#... P.......#... ############",
        "heroes.hero.movement.max_fall = 100000",
    );
    scene.set("players[0].velocity.x", 500_000).set("players[0].velocity.y", 100_000).wait(1);
    assert_eq!(scene.hero().bounds().max, at(128, 32));
}

#[test]
fn a_ship_flies_freely_within_the_level_and_a_ghost_through_walls() {
    let map = "...#.. ...#.. ===#.. ...#.. P..#.. ######";
    let mut scene = Scene::new(map, "heroes.hero.movement.mode = 'fly'");
    assert_near(scene.hold((1, -1)).wait(10).hero().velocity.length(), 90, 1);
    assert_eq!(scene.wait(90).hero().position, at(42, 12));
    assert_eq!(scene.hold(DOWN).wait(90).feet(), px(80));
    let mut scene = Scene::new(map, "heroes.hero.movement = { mode = 'fly', ghost = true }");
    assert_eq!(scene.hold(RIGHT).wait(90).hero().position.x, px(90));
}

//! The panels that show the open run.

use std::ops::RangeInclusive;

use backtick_sim::format::Run;
use backtick_sim::{Hashes, Phase, Subsystem, Tick, Value, reflect};
use backtick_studio::inspect::profile;
use backtick_studio::timeline::Progress;
use backtick_studio::ui::Panel;
use backtick_studio::ui::command::{File, Notice};
use eframe::egui::{Event, Key, Modifiers, Pos2, vec2};

use crate::files::assert_export_verifies;
use crate::harness::{WALK, Window};
use crate::transport::straight_hash;

/// Opens a copy of the open run whose recorded hash of the players is wrong on `ticks`.
pub fn open_with_wrong_hashes(window: &mut Window, ticks: RangeInclusive<Tick>) {
    let truth = window.view().run().clone();
    let mut simulation = truth.start().unwrap();
    let mut run = Run::new(&simulation, truth.seed());
    for tick in 1..=truth.last_tick() {
        let mut hashes: Hashes = truth.advance(&mut simulation).unwrap().hashes;
        if ticks.contains(&tick) {
            hashes.state = !hashes.state;
            hashes.subsystems[Subsystem::Players as usize] ^= u64::MAX;
        }
        run.push(truth.batch(tick), Some(&hashes)).unwrap();
    }
    let path = window.path("wrong.replay");
    std::fs::write(&path, run.to_bytes()).unwrap();
    window.send(File::OpenPath(path));
}

fn jumps_at(window: &Window, tick: Tick) -> bool {
    window.view().run().held(0).iter().rfind(|(from, _)| *from <= tick).unwrap().1.buttons.jump
}

/// Where the game's own camera shows the hero.
fn hero_on_screen(window: &Window) -> Pos2 {
    let scene = backtick_player::view::Scene::of(window.view().simulation, 1.0);
    let hero = scene.figures().next().unwrap().bounds.center();
    backtick_player::view::fit(scene.camera(), window.node("Game view").rect()) * hero
}

fn zoom(window: &mut Window, about: Pos2, factor: f32) {
    window.harness.event(Event::PointerMoved(about));
    window.settle().harness.event(Event::Zoom(factor));
    window.settle();
}

#[test]
fn the_timeline_zooms_about_the_pointer_and_back_to_the_whole_run() {
    let mut window = Window::blank();
    let at = window.play("1000").point_in("Timeline ruler", 400);
    let distance = |window: &Window| window.point_in("Timeline ruler", 410).x - at.x;
    let before = distance(&window);
    zoom(&mut window, at, 8.0);
    assert!((distance(&window) - before * 8.0).abs() < 1.0);
    assert_eq!(window.drag(at, at).tick(), 400);
    assert_eq!(distance(window.click("Whole run")), before);
}

#[test]
fn the_viewport_zooms_about_the_pointer() {
    let mut window = Window::blank();
    window.play(WALK).click("camera");
    let hero = hero_on_screen(&window);
    let about = hero + vec2(60.0, 0.0);
    zoom(&mut window, about, 2.0);
    let mut pick = |at: Pos2| window.drag(at, at).view().selection.unwrap().to_string();
    assert_eq!([pick(hero), pick(hero - vec2(60.0, 0.0))], ["camera", "players[0]"]);
}

#[test]
fn the_hitbox_overlay_is_drawn_only_while_it_is_on() {
    let mut window = Window::blank();
    let shapes_in_view = |window: &Window| {
        let screen = window.node("Game view").rect();
        window.harness.output().shapes.iter().filter(|shape| shape.clip_rect == screen).count()
    };
    let plain = shapes_in_view(window.play(WALK).seek(10));
    assert!(shapes_in_view(window.press(Key::H)) > plain);
    assert_eq!(shapes_in_view(window.press(Key::H)), plain);
}

#[test]
fn a_profile_covers_each_tick_once_and_counts_more_bytes_for_a_hero_who_moves() {
    let mut window = Window::blank();
    let view = window.play("100\n20 right").view();
    let samples = profile::measure(view.tape, 90..=110, &Progress::default(), &mut |_| {}).unwrap();
    assert!(samples.iter().flat_map(|sample| sample.first..=sample.last).eq(90..=110));
    assert!(samples[20].snapshot_bytes > samples[0].snapshot_bytes);
}

#[test]
fn the_entity_tree_filters_and_selects() {
    let mut window = Window::blank();
    window.click("camera");
    assert_eq!(window.view().selection, Some(&reflect::resolve("camera").unwrap()));
    assert!(window.has("camera.position.x = "));
    window.click("Filter entities").type_text("her");
    assert!(!window.has("projectiles"));
    assert!(window.click("players[0]").has("players[0].health = 3"));
}

#[test]
fn a_click_in_the_viewport_selects_what_is_under_it() {
    let mut window = Window::blank();
    window.play(WALK).click("camera");
    let (screen, hero) = (window.node("Game view").rect(), hero_on_screen(&window));
    assert_eq!(
        window.drag(hero, hero).view().selection,
        Some(&reflect::resolve("players[0]").unwrap())
    );

    let pan = vec2(90.0, -70.0);
    window.click("camera").drag(screen.center(), screen.center() + pan).drag(hero, hero);
    assert_eq!(
        window.view().selection,
        Some(&reflect::resolve("camera").unwrap()),
        "the hero has been panned away"
    );
    assert_eq!(
        window.drag(hero + pan, hero + pan).view().selection,
        Some(&reflect::resolve("players[0]").unwrap())
    );
}

#[test]
fn the_inspector_lights_only_the_fields_that_changed_on_this_tick() {
    let mut window = Window::blank();
    window.play(WALK).seek(25);
    assert!(window.has(&format!(
        "players[0].position.x = {}, changed",
        window.value("players[0].position.x")
    )));
    assert!(window.has("players[0].health = 3") && !window.has("players[0].health = 3, changed"));
    assert!(!window.click("Only what changed on this tick").has("players[0].health"));
}

#[test]
fn a_value_typed_in_the_inspector_is_a_set_action_on_a_new_branch() {
    let mut window = Window::blank();
    let main = window.play(WALK).seek(25).view().timeline.active().id;
    window.click("players[0].health = 3").type_text("lots").press(Key::Enter);
    assert!(
        matches!(window.notice(), Some(Notice::Failed(text)) if text.contains("players[0].health"))
    );
    assert_eq!(window.view().timeline.branches().len(), 1);

    window.click("players[0].health = 3").type_text("1").press(Key::Enter);
    assert_eq!((window.tick(), window.value("players[0].health")), (26, Value::Int(1)));
    assert_eq!(window.view().timeline.active().parent, Some(main));
    assert_eq!(window.seek(100).value("players[0].health"), Value::Int(1));
    assert_export_verifies(&mut window);
    assert_eq!(window.click("Branch main").value("players[0].health"), Value::Int(3));
}

#[test]
fn a_right_click_on_a_value_asks_why_or_for_its_history() {
    let mut window = Window::blank();
    window.play(WALK).seek(25).right_click("players[0].health = 3");
    assert!(window.has("Why?") && window.has("Show history") && window.has("Watch"));
}

#[test]
fn painting_in_the_piano_roll_rewrites_the_future_and_can_be_undone() {
    let mut window = Window::blank();
    window.play("100").seek(50).show(Panel::PianoRoll).click("Zoom in on the playhead");
    let resting = window.view().simulation.hashes().state;
    let (from, to) = (window.point_in("Jump lane", 40), window.point_in("Jump lane", 55));
    window.drag(from, to);
    assert_eq!([39, 40, 55, 56].map(|tick| jumps_at(&window, tick)), [false, true, true, false]);
    assert_eq!((window.tick(), window.value("players[0].grounded")), (50, Value::Bool(false)));

    let (from, to) = (window.point_in("Jump lane", 52), window.point_in("Jump lane", 60));
    window.drag(from, to);
    assert_eq!(
        [51, 52, 60].map(|tick| jumps_at(&window, tick)),
        [true, false, false],
        "a stroke from a held tick erases"
    );
    assert_eq!(window.view().timeline.branches().len(), 2, "edits in a row amend one draft");
    assert_export_verifies(&mut window);

    window.press_with(Modifiers::COMMAND, Key::Z).press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.view().simulation.hashes().state, resting);
    assert!(jumps_at(window.press_with(Modifiers::COMMAND, Key::Y), 55));
}

#[test]
fn ticks_are_inserted_and_deleted_in_the_piano_roll() {
    let mut window = Window::blank();
    window.play(WALK).seek(20).show(Panel::PianoRoll).click("Zoom in on the playhead");
    let end = straight_hash(&window, 100);
    let (from, to) = (window.point_in("Select lane", 11), window.point_in("Select lane", 15));
    window.drag(from, to).click("Insert 5 ticks");
    assert_eq!(
        (window.view().last_tick(), jumps_at(&window, 35), jumps_at(&window, 36)),
        (105, false, true)
    );
    window.click("Delete 5 ticks");
    assert_eq!((window.view().last_tick(), straight_hash(&window, 100)), (100, end));
}

#[test]
fn inputs_are_copied_pasted_and_cleared_in_the_piano_roll() {
    let mut window = Window::blank();
    let inputs = "10\n3 jump\n2 right\n25\n20 left\n40";
    window.play("10\n3 jump\n2 right\n25\n4 left\n3 jump\n2 right\n11 left\n40");
    let pasted = straight_hash(&window, 100);
    window.play("40\n4 left\n3 jump\n2 right\n11 left\n40");
    let cleared = straight_hash(&window, 100);

    window.play(inputs).seek(44).show(Panel::PianoRoll).click("Zoom in on the playhead");
    let (from, to) = (window.point_in("Select lane", 11), window.point_in("Select lane", 15));
    window.drag(from, to).click("Copy").click("Select nothing").click("Paste");
    assert_eq!(straight_hash(&window, 100), pasted);
    window.drag(from, to).click("Clear");
    assert_eq!(straight_hash(&window, 100), cleared);
    assert_export_verifies(&mut window);
}

#[test]
fn the_hash_graph_finds_where_the_recording_is_wrong() {
    let mut window = Window::blank();
    assert!(window.play(WALK).show(Panel::Hashes).has("Every tick matches"));
    assert!(window.has("players lane") && !window.has("mismatch lane"));
    open_with_wrong_hashes(&mut window, 61..=61);
    assert!(window.has("mismatch lane") && !window.has("Every tick matches"));
    assert_eq!(window.click("tick 61").tick(), 61);
}

#[test]
fn the_timeline_has_lanes_for_inputs_checkpoints_and_the_events_that_happened() {
    let mut window = Window::blank();
    window.play(WALK);
    let (run, mut kinds) = (window.view().run().clone(), Vec::new());
    let mut simulation = run.start().unwrap();
    while simulation.tick() < run.last_tick() {
        kinds.extend(
            run.advance(&mut simulation)
                .unwrap()
                .events
                .iter()
                .map(|event| event.kind.name().replace('_', " ")),
        );
    }
    assert!(!kinds.is_empty());
    for lane in kinds.iter().map(String::as_str).chain(["Player 0 input", "Checkpoints"]) {
        assert!(window.has(&format!("{lane} lane")), "no {lane} lane");
    }
}

#[test]
fn branches_are_renamed_and_deleted() {
    let mut window = Window::blank();
    window
        .play(WALK)
        .seek(10)
        .press(Key::Enter)
        .until("a branch", |window| window.tick() > 12)
        .press(Key::Escape);
    window.right_click("Branch take at 10").click("Rename").type_text("shortcut").press(Key::Enter);
    assert_eq!(window.view().timeline.active().name, "shortcut");
    assert!(!window.view().is_recording(), "the field keeps its Enter");
    window.right_click("Branch shortcut").click("Delete").click("Delete shortcut for good");
    assert_eq!((window.view().timeline.branches().len(), window.view().last_tick()), (1, 100));
}

#[test]
fn a_marker_takes_a_note_and_leads_back_to_its_tick() {
    let mut window = Window::blank();
    window.play(WALK).seek(33).press(Key::M).seek(90).show(Panel::Markers);
    assert_eq!(window.click("Marker 1 at tick 33").tick(), 33);
    window.node("Marker note").focus();
    window.settle().type_text("jumps ").type_text("late");
    assert_eq!(window.view().timeline.markers()[0].note, "jumps late");
    assert!(window.click("Remove this marker").view().timeline.markers().is_empty());
}

#[test]
fn the_profiler_has_a_lane_for_each_phase_and_script_and_for_snapshots() {
    let hero = "name = \"Hero\"\nscript = \"scripts/count.lua\"\n";
    let script = "function update(self) self.memory.ticks = (self.memory.ticks or 0) + 1 end\n";
    let files = [("heroes/hero.toml", hero), ("scripts/count.lua", script)];
    let mut window = Window::project(backtick_studio::project::Template::Blank, &files);
    window.play(WALK).show(Panel::Profiler).click("Profile the run");
    for lane in Phase::ALL.iter().map(|phase| phase.name()).chain(["count.lua", "snapshot"]) {
        assert!(window.has(&format!("{lane} lane")), "no {lane} lane");
    }
    assert!(window.has("A step takes"));
}

//! The level editor.

use backtick_sim::definitions::{Deed, Material, When};
use backtick_sim::{Rect, Vec2};
use backtick_studio::project::Sources;
use backtick_studio::ui::command::File;
use backtick_studio::ui::editor::Editing;
use eframe::egui::{Key, vec2};

use crate::editing::ROOM;
use crate::harness::Window;

const BAT: (&str, &str) = ("enemies/bat.toml", "size = [16, 16]\n");
const EMPTY: &str = "width = 8\nheight = 4\nstart = [120, 20]\n[[layers]]\nid = 'ground'\n";

fn point(x: i32, y: i32) -> Vec2 {
    Vec2::from_ints(x, y)
}

/// The middle of a tile.
fn tile(x: i32, y: i32) -> (i32, i32) {
    (x * 16 + 8, y * 16 + 8)
}

/// The first layer's rows, without the blanks at their ends.
fn rows(window: &Window) -> String {
    let room = window.room();
    let rows = Vec::from_iter(room.layers[0].rows.iter().map(|row| row.trim_end_matches('.')));
    rows.join("|").trim_end_matches('|').to_owned()
}

#[test]
fn each_stroke_of_a_tile_tool_is_one_step_to_undo() {
    let mut window = Window::editor(&[(ROOM, EMPTY)]);
    let strokes = [
        ("Rectangle", tile(0, 0), tile(2, 1), "###|###"),
        ("Erase", tile(1, 0), tile(1, 1), "#.#|#.#"),
        ("Line", tile(0, 3), tile(3, 3), "#.#|#.#||####"),
        ("Brush", tile(0, 2), tile(2, 2), "#.#|#.#|###|####"),
        ("Fill", tile(1, 0), tile(1, 0), "###|###|###|####"),
    ];
    for (tool, from, to, expected) in strokes {
        assert_eq!(rows(window.click(tool).stroke(from, to)), expected, "{tool}");
    }
    for (.., expected) in strokes.iter().rev().skip(1) {
        assert_eq!(rows(window.ctrl(Key::Z)), *expected);
    }
    assert_eq!(window.ctrl(Key::Z).source(ROOM), EMPTY);
    assert_eq!(rows(window.ctrl(Key::Y)), "###|###");
}

#[test]
fn tiles_are_selected_moved_flipped_copied_and_picked() {
    let mut window = Window::editor(&[(ROOM, &format!("{EMPTY}rows = ['/#']"))]);
    window.click("Select tiles").stroke(tile(0, 0), tile(1, 0));
    assert_eq!(rows(window.stroke(tile(0, 0), tile(1, 1))), "|./#");
    assert_eq!(rows(window.press(Key::X)), "|.#\\");
    assert_eq!(rows(window.ctrl(Key::C).ctrl(Key::V).tap(tile(1, 3))), "|.#\\||#\\");
    window.click("Pick tiles").tap(tile(2, 1));
    assert_eq!(rows(window.tap(tile(0, 0))), "\\|.#\\||#\\");
}

#[test]
fn a_click_selects_one_tile_and_a_click_beside_a_selection_ends_it() {
    let mut window = Window::editor(&[(ROOM, &format!("{EMPTY}rows = ['###']"))]);
    window.click("Select tiles").tap(tile(1, 0));
    assert_eq!(rows(window.stroke(tile(1, 0), tile(4, 1))), "#.#|....#");
    assert_eq!(rows(window.tap(tile(0, 0)).press(Key::Delete)), "#.#|....#");
}

#[test]
fn a_marker_lists_the_rules_that_wait_for_it_and_not_for_its_namesake() {
    let room = format!(
        "triggers = [{{ id = 'end', area = [0, 0, 8, 8] }}]
        camera_zones = [{{ id = 'end', area = [0, 0, 128, 64] }}]
        rules = [{{ when = 'enter', of = 'end', do = [{{ action = 'finish' }}] }}]\n{EMPTY}"
    );
    let mut window = Window::editor(&[(ROOM, &room)]);
    assert!(window.click("Trigger end").has("Rule 1: when enter end"));
    assert!(!window.press(Key::Escape).click("Camera zone end").has("Rule 1"));
}

#[test]
fn a_locked_or_hidden_layer_takes_no_paint() {
    let mut window = Window::editor(&[(ROOM, EMPTY)]);
    window.click("Tiles tab").click("Lock ground").tap(tile(0, 0));
    assert_eq!(window.notice().unwrap().text(), "The layer ground is locked.");
    window.click("Unlock ground").click("Hide ground").tap(tile(0, 0));
    assert_eq!(window.click("Show ground").source(ROOM), EMPTY);

    window.click("Add a layer").click("Paint ladder").tap(tile(0, 0));
    assert_eq!(window.room().layers[1].rows[0], "H.......");
}

#[test]
fn painting_one_tile_and_saving_changes_one_line() {
    let mut window = Window::editor(&[]);
    let before = window.on_disk(ROOM);
    let after = window.press(Key::B).tap(tile(9, 9)).ctrl(Key::S).on_disk(ROOM);
    let changed = Vec::from_iter(before.lines().zip(after.lines()).filter(|(a, b)| a != b));
    assert_eq!((changed.len(), before.len()), (1, after.len()));
}

#[test]
fn several_markers_are_selected_and_dragged_along_the_grid() {
    let mut window = Window::editor(&[BAT]);
    window.click("Place enemy").tap((201, 99)).tap((250, 99)).press(Key::Escape);
    let places = |window: &Window| Vec::from_iter(window.room().spawns.iter().map(|it| it.at));
    assert_eq!(places(&window), [point(200, 96), point(248, 96)]);

    window.stroke((170, 60), (280, 130)).stroke((200, 96), (233, 62));
    assert_eq!(places(&window), [point(232, 64), point(280, 64)]);
    assert_eq!(places(window.press(Key::ArrowLeft)), [point(231, 64), point(279, 64)]);
    assert_eq!(places(window.press(Key::Delete)), []);
}

#[test]
fn an_area_is_resized_and_a_path_is_bent_by_their_handles() {
    let mut window = Window::editor(&[]);
    window.click("Place trigger").stroke((96, 48), (160, 112)).press(Key::Escape);
    window.stroke((160, 112), (193, 127));
    assert_eq!(window.room().triggers[0].area, Rect::new(point(96, 48), point(96, 80)));

    window.click("Place path").tap((320, 64)).tap((448, 64)).press(Key::Enter).press(Key::Escape);
    window.stroke((384, 64), (384, 128));
    assert_eq!(window.room().paths[0].points, [point(320, 64), point(384, 128), point(448, 64)]);
}

#[test]
fn a_problem_comes_with_an_edit_and_a_click_on_it_selects_the_marker() {
    let mut window = Window::editor(&[BAT]);
    window.click("Place enemy").tap((200, 216)).press(Key::Escape).press(Key::Escape);
    let problem = "the spawn of \"bat\" is inside a solid tile";
    assert_eq!(window.problems(), [problem]);

    window.click("game.toml").click(problem);
    window.click("spawns[0].at y").retype("100");
    assert_eq!(window.room().spawns[0].at, point(200, 100));
    assert!(window.problems().is_empty() && window.has("No problems"));
}

#[test]
fn a_rule_is_written_with_pickers() {
    let room = format!(
        "triggers = [{{ id = 'door', area = [0, 0, 8, 8] }}]\nwaves = [{{ id = 'flock' }}]\n{EMPTY}"
    );
    let mut window = Window::editor(&[(ROOM, &room)]);
    assert_eq!(window.problems(), ["nothing starts the wave \"flock\""]);
    window.click("Rules drawer").click("Add a rule").click("rules[0].of").click("door");
    window.click("rules[0].do[0].action").click("start_wave");
    let rule = &window.room().rules[0];
    assert_eq!((rule.when, rule.of.as_str()), (When::Enter, "door"));
    assert_eq!((rule.r#do[0].action, rule.r#do[0].target.as_str()), (Deed::StartWave, "flock"));
    assert!(window.problems().is_empty());
}

#[test]
fn keys_go_to_an_open_picker_and_not_to_the_level() {
    let mut window = Window::editor(&[BAT]);
    window.click("Place enemy").tap((200, 100)).click("Rules drawer").click("Add a rule");
    window.click("rules[0].do[0].action").press(Key::Delete).press(Key::Backspace);
    assert!(!window.press(Key::Escape).has("start_spawner"));
    assert_eq!(window.room().spawns.len(), 1);

    assert!(!window.click("rules[0].do[0].action").type_text("Fin").has("start_spawner"));
    assert_eq!(window.press(Key::Enter).room().rules[0].r#do[0].action, Deed::Finish);
    assert!(window.click("rules[0].do[0].action").has("start_spawner"));
}

#[test]
fn dragging_a_group_on_the_time_strip_delays_it_in_one_step() {
    let room = format!(
        "waves = [{{ id = 'w', time = 0, groups = [{{ enemy = 'bat', at = [9, 9] }}] }}]\n{EMPTY}"
    );
    let mut window = Window::editor(&[BAT, (ROOM, &room)]);
    let bar = window.click("Waves drawer").node("Timing of waves[0].groups[0]").rect().center();
    // The strip is five seconds long, in a little under 600 points.
    window.drag(bar, bar + vec2(240.0, 0.0));
    assert_eq!(window.room().waves[0].groups[0].delay.round(), 2);
    assert_eq!(window.ctrl(Key::Z).source(ROOM), room);
}

#[test]
fn a_level_is_made_resized_duplicated_renamed_and_deleted() {
    let mut window = Window::editor(&[]);
    window.click("Level tab").click("Resize…").click("Height").retype("16").click("Resize");
    assert_eq!((window.room().size_in_tiles(), window.room().start), ((40, 16), point(64, 228)));

    window.click("New level").retype("cave");
    window.right_click("levels/cave.toml").click("Duplicate…").retype("pit");
    window.right_click(ROOM).click("Rename…").retype("hall");
    window.right_click("levels/cave.toml").click("Delete…").click("Delete").ctrl(Key::S);
    let saved = Sources::read(&window.path("game")).unwrap();
    assert_eq!(Vec::from_iter(saved.ids("levels")), ["hall", "pit"]);
    assert!(window.on_disk("game.toml").contains("first_level = \"hall\""));
    assert!(window.problems().is_empty());
}

#[test]
fn a_png_becomes_a_tileset_and_nine_of_its_tiles_a_terrain() {
    let mut window = Window::editor(&[(ROOM, EMPTY)]);
    let image = window.path("rock.png");
    let mut writer =
        png::Encoder::new(std::fs::File::create(&image).unwrap(), 64, 48).write_header().unwrap();
    writer.write_image_data(&[200; 64 * 48]).unwrap();
    writer.finish().unwrap();

    let sheet = window.send(Editing::AddTilesetFrom(image)).node("Tiles of the tileset").rect();
    window.drag(sheet.min + vec2(40.0, 8.0), sheet.max - vec2(8.0, 8.0));
    window.click("Make a terrain of these").tap(tile(0, 0));
    let painted = window.room().layers[0].legend["a"].clone();
    assert_eq!((painted.terrain.as_str(), painted.material), ("rock", Material::Solid));
    let view = window.view();
    let edges = &view.project.assets.presentation().terrains["rock"].edges;
    // Joined to the east and south, on all sides, and to the north and west.
    assert_eq!([edges[2 + 4], edges[15], edges[1 + 8]], [1, 6, 11]);
    assert!(window.problems().is_empty());
}

#[test]
fn an_opened_map_is_imported_and_its_names_are_mapped_in_a_form() {
    let map = r#"<map width="2" height="4" tilewidth="16" tileheight="16"><tileset firstgid="1"/>
        <layer name="Floor"><data encoding="csv">0,0,0,0,0,0,1,1</data></layer></map>"#;
    let mut window = Window::editor(&[("cave.tmx", map)]);
    window.send(File::OpenPath(window.path("game/cave.tmx")));
    let warning =
        window.problems().into_iter().find(|it| it.starts_with("nothing is solid")).unwrap();

    window.click(&warning).click("Meaning of Floor").click("solid").ctrl(Key::S);
    window.until("the second import", |window| !window.problems().contains(&warning));
    let view = window.view();
    let terrain = view.project.definitions.terrain(backtick_sim::Name::of("cave")).unwrap();
    assert_eq!(terrain.material(1, 3), Material::Solid);
}

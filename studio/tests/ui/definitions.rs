//! The definition editors.

use backtick_sim::Vec2;
use backtick_studio::project::KINDS;
use backtick_studio::ui::editor::{Editing, Question};
use eframe::egui::{Key, vec2};

use crate::harness::Window;

const CRAB: &str = "enemies/crab.toml";
const GUN: (&str, &str) = ("weapons/gun.toml", "muzzles = [[10, 0]]\n");

fn open(file: &str, files: &[(&str, &str)]) -> Window {
    let mut window = Window::editor(files);
    window.send(Editing::Open { file: file.to_owned(), path: String::new() });
    window
}

#[test]
fn a_new_definition_of_each_kind_has_no_error() {
    let mut window = Window::editor(&[]);
    for kind in KINDS {
        window.send(Editing::Ask(Question::New { kind })).retype("new");
        let view = window.view();
        assert!(
            view.project.definitions.ids(kind).unwrap().contains(&"new"),
            "{:?}",
            window.problems()
        );
    }
}

#[test]
fn looking_at_a_definition_of_the_demo_changes_nothing() {
    let mut window = Window::demo();
    let sources = window.view().project.sources.clone();
    for file in KINDS.map(|kind| format!("{kind}/{}.toml", sources.ids(kind).next().unwrap())) {
        window.send(Editing::Open { file, path: String::new() });
    }
    assert_eq!(window.view().project.sources.changed(&sources), [""; 0]);
}

#[test]
fn a_number_keeps_its_comment_and_its_range_and_can_be_reset() {
    let mut window = open(CRAB, &[(CRAB, "# Tough.\nhealth = 3 # for now\n")]);
    assert_eq!(
        window.click("health").retype("12").source(CRAB),
        "# Tough.\nhealth = 12 # for now\n"
    );
    assert!(window.click("health").retype("-5").source(CRAB).contains("health = 1 #"));
    assert_eq!(window.click("Reset health").source(CRAB), "# Tough.\n");
}

#[test]
fn a_reference_is_picked_among_the_ids_of_its_kind() {
    let file = "pickups/box.toml";
    let mut window = open(file, &[GUN, (file, "kind = 'weapon'\n")]);
    assert_eq!(window.problems().len(), 1);
    assert_eq!(
        window.click("weapon").click("gun").source(file),
        "kind = 'weapon'\nweapon = \"gun\"\n"
    );
    assert!(window.problems().is_empty());
}

#[test]
fn a_collider_and_a_muzzle_are_dragged_over_the_sprite() {
    let mut window = open(CRAB, &[GUN, (CRAB, "size = [16, 16]\nweapons = ['gun']\n")]);
    let at = |window: &Window, handle| window.node(handle).rect().center();
    let pixel = |window: &Window, width: f32| {
        (at(window, "collider top right").x - at(window, "collider top left").x) / width
    };
    let (corner, scale) = (at(&window, "collider top right"), pixel(&window, 16.0));
    window.drag(corner, corner + vec2(-2.0, -3.0) * scale);
    assert!(window.source(CRAB).starts_with("size = [12, 22]\n"));

    let (muzzle, scale) = (at(&window, "gun muzzle"), pixel(&window, 12.0));
    window.drag(muzzle, muzzle + vec2(1.0, -4.0) * scale);
    let muzzles = window.view().project.definitions.weapons.find("gun").unwrap().muzzles.clone();
    assert_eq!(muzzles, [Vec2::from_ints(11, -4)]);
    assert_eq!(window.ctrl(Key::Z).source(GUN.0), GUN.1);
}

#[test]
fn uses_are_listed_and_follow_a_rename() {
    let mut window = open(GUN.0, &[GUN, (CRAB, "weapons = ['gun']\n")]);
    window.click("Rename…").retype("claw");
    assert_eq!(window.source(CRAB), "weapons = ['claw']\n");
    window.click("Find uses").click("weapons[0] = \"claw\"");
    assert!(window.has("Any actor"));
}

#[test]
fn a_key_is_found_by_its_name_inside_a_folded_table() {
    let mut window = open(CRAB, &[(CRAB, "")]);
    assert!(window.has("archetype") && !window.has("movement.jump_height"));
    assert!(!window.click("Find a key").type_text("Jump h").has("archetype"));
    window.click("movement.jump_height").retype("30");
    assert!(window.source(CRAB).contains("jump_height = 30"));
}

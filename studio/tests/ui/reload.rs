//! Hot reload: the project's files change on disk, and the run follows.

use backtick_sim::Value;
use backtick_studio::project::Template;
use backtick_studio::ui::command::{self, Project};
use backtick_studio::ui::{Reload, Settings};

use crate::files::assert_export_verifies;
use crate::harness::Window;
use crate::transport::straight_hash;

const HERO: &str = "heroes/hero.toml";
/// Two jumps, with the top of the first near tick 45 and of the second near tick 165.
const JUMPS: &str = "20\n40 jump\n80\n40 jump\n40";

fn hero(jump_height: u32) -> String {
    format!("name = \"Hero\"\nsize = [12, 24]\n\n[movement]\njump_height = {jump_height}\n")
}

fn jumping() -> Window {
    let mut window = Window::project(Template::Blank, &[(HERO, &hero(40))]);
    window.play(JUMPS);
    window
}

/// Saves as an editor does, by a rename, and waits for the studio to have compiled it.
fn save(window: &mut Window, text: &str) {
    let revision = window.view().project.revision;
    std::fs::write(window.path("next"), text).unwrap();
    std::fs::rename(window.path("next"), window.path("game").join(HERO)).unwrap();
    window.until("the reload", |window| window.view().project.revision > revision).settle();
}

fn height(window: &mut Window, tick: u32) -> f64 {
    let Value::Number(y) = window.seek(tick).value("players[0].position.y") else {
        panic!("no hero")
    };
    -y.to_f64()
}

#[test]
fn a_saved_file_shows_the_same_tick_under_the_new_rules_and_keeps_the_first_recording() {
    let mut window = jumping();
    let (low, recorded) = (height(&mut window, 45), straight_hash(&window, 220));
    save(&mut window, &hero(70));
    assert_eq!(window.tick(), 45);
    let high = height(&mut window, 45);
    assert!(high > low + 15.0, "{high} is not well above {low}");
    save(&mut window, &hero(90));
    assert!(height(&mut window, 45) > high);
    assert_eq!(window.view().timeline.branches().len(), 2, "reloads in a row amend one branch");
    assert_export_verifies(&mut window);
    window.click("Original");
    assert_eq!((window.tick(), straight_hash(&window, 220)), (45, recorded));
}

#[test]
fn a_broken_file_shows_its_problem_and_keeps_the_last_good_content() {
    let mut window = jumping();
    let low = height(&mut window, 45);
    save(&mut window, &hero(40).replace("jump_height", "jump_hieght"));
    assert!(window.has("heroes/hero.toml:5") && window.has("jump_height"));
    assert_eq!((height(&mut window, 45), window.view().timeline.branches().len()), (low, 1));
    save(&mut window, &hero(70));
    assert!(!window.has("heroes/hero.toml:5") && height(&mut window, 45) > low);
}

#[test]
fn a_change_that_is_no_gameplay_makes_no_branch() {
    let mut window = jumping();
    save(&mut window, &format!("# A comment.\n{}", hero(40)));
    assert_eq!(window.view().timeline.branches().len(), 1);
}

#[test]
fn content_applied_from_this_tick_leaves_the_past_alone_and_exports_like_any_branch() {
    let mut window = jumping();
    let (first, second) = (height(&mut window, 45), height(&mut window, 165));
    save(window.seek(120), &hero(70));
    window.click("Apply from this tick");
    assert_eq!(window.tick(), 120);
    assert_eq!(height(&mut window, 45), first);
    assert!(height(&mut window, 165) > second + 15.0);
    assert_export_verifies(&mut window);

    let past = straight_hash(&window, 180);
    save(window.send(command::Run::KeepDraft).seek(180), &hero(90));
    assert_eq!(straight_hash(window.click("Apply from this tick"), 180), past, "a second time");

    let today = window.click("Restart").view().project.definitions.content_hash();
    assert_eq!(window.view().run().definitions().content_hash(), today);
}

#[test]
fn unsaved_edits_reload_too_unless_the_settings_say_not_to() {
    let mut window = jumping();
    let low = height(&mut window, 45);
    let mut sources = window.view().project.sources.clone();
    sources.insert(HERO, hero(70).into_bytes());
    window
        .send(command::Window::Settings(Settings { reload: Reload::Never, ..Settings::default() }));
    assert_eq!(height(window.send(Project::Edited(sources)), 45), low);
    assert!(height(window.click("Apply"), 45) > low);
}

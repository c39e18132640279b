//! The Hunt panel, and its coverage map.

use backtick_sim::Value;
use backtick_studio::project::Template;
use backtick_studio::ui::Panel;
use eframe::egui::Key;

use crate::harness::Window;

const GOAL: &str = "Goal, such as event(\"finish\"); with none, bugs";

#[test]
fn a_finding_opens_at_its_tick() {
    let game =
        "hero = 'hero'\nfirst_level = 'room'\ninvariants = ['players[0].grounded or tick < 9']";
    let mut window = Window::project(Template::Blank, &[("game.toml", game)]);
    assert!(window.show(Panel::Hunt).has("No hunt yet"));
    window.node("Start the hunt").click();
    window.until("a sighting", |window| window.has("1 seen so far"));
    window.click("Stop the hunt").until("the verdict", |window| window.has("1 bug found"));
    let row = window.labels().into_iter().find(|label| label.starts_with("invariant: ")).unwrap();
    window.click(&row);
    assert_eq!((window.tick(), window.value("players[0].grounded")), (9, Value::Bool(false)));
}

#[test]
fn a_goal_is_checked_and_searched_for_and_its_level_opens_in_the_editor() {
    let mut window = Window::blank();
    window.show(Panel::Hunt).click(GOAL).type_text("players[0].position.x > ").press(Key::Enter);
    assert!(window.has("stops short") && window.has("No hunt yet"));
    window.click(GOAL).press(Key::End).type_text("200").press(Key::Enter);
    window.until("the verdict", |window| window.has("goal found"));
    assert!(
        window.has("goal: players[0].position.x > 200 is true") && window.has("Save the findings")
    );
    assert!(window.click("Coverage map").view().editing);
}

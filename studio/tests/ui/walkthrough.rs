//! The walkthrough of `docs/debugging.md`, step by step.

use backtick_studio::project::{Sources, Template};
use backtick_studio::ui::Panel;
use backtick_studio::ui::command::File;
use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::debugger::{click_on, label_with};
use crate::harness::Window;

const MANUAL: &str = include_str!("../../../docs/debugging.md");
const LEVEL: &str = "levels/jungle.toml";

/// What the manual has its reader type.
#[track_caller]
fn quoted(text: &str) -> &str {
    assert!(MANUAL.contains(&format!("`{text}`")), "the manual does not say {text}");
    text
}

fn find(window: &mut Window, condition: &str) {
    window.press_with(Modifiers::COMMAND, Key::F).press_with(Modifiers::COMMAND, Key::A);
    window.type_text(quoted(condition)).press(Key::Enter);
}

#[test]
fn the_rifleman_on_the_respawn_point_is_tracked_down_and_moved() {
    let mended = Sources::demo().text(LEVEL).unwrap().unwrap();
    let broken = mended.replace(quoted("[2136, 196]"), quoted("[2040, 164]"));
    assert_ne!(broken, mended);
    let mut window = Window::project(Template::Demo, &[(LEVEL, &broken)]);
    let root = window.path("game");
    // The other replays would only make the Impact panel slow.
    for file in std::fs::read_dir(root.join("replays")).unwrap().map(|it| it.unwrap().path()) {
        if !file.ends_with("safe_respawn.inputs") && file.is_file() {
            std::fs::remove_file(file).unwrap();
        }
    }
    window.send(File::OpenPath(root.join("replays/safe_respawn.inputs")));
    window.press_with(Modifiers::COMMAND, Key::Num2);
    assert!(window.show(Panel::Impact).has("expected players[0].health == 5"));

    // 1. When?
    find(&mut window, "event(\"damage\", players[0])");
    let wounded = window.tick();
    assert_eq!(window.value("players[0].health").as_int(), Some(4));

    // 2. Why?
    window.show(Panel::Inspector).right_click("players[0].health = 4, changed").click("Why?");
    assert!(window.has("5 → 4") && label_with(&window, "hit by enemy").contains("(rifleman)"));

    // 3. Where did he come from?
    click_on(&mut window, "(rifleman) was spawned with the level");
    let rifleman = window.view().selection.unwrap().clone();
    let his_place = window.value(&format!("{rifleman}.position.x"));
    assert_eq!(window.tick(), 0);
    find(&mut window, "event(\"respawn\")");
    assert!(window.tick() < wounded);
    assert_eq!(window.value("players[0].position.x"), his_place);

    // 4. Mend it.
    let revision = window.seek(wounded).view().project.revision;
    std::fs::write(root.join(LEVEL), mended).unwrap();
    window.until("the reload", |it| it.view().project.revision > revision).settle();
    assert_eq!((window.tick(), window.value("players[0].health").as_int()), (wounded, Some(5)));

    // 5. Check it.
    window.show(Panel::Compare).click("Compare with…");
    // The Branches panel, on the left, has a row of the same name.
    let rows = window.harness.query_all_by_label("Branch main");
    rows.max_by_key(|row| row.rect().left() as i32).unwrap().click();
    window.settle();
    assert!(window.has("content differs") && window.has("same inputs"));
    assert!(window.has(&format!("{rifleman}.position.x is 2136 in A and 2040 in B")));
    assert!(window.show(Panel::Impact).has("safe_respawn.inputs: its expectations hold"));
}

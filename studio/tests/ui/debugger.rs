//! The debugger's panels, on the small project that the tests of `inspect` use.

use backtick_sim::reflect::{self, Path};
use backtick_sim::{Tick, Value};
use backtick_studio::project::{Sources, Template};
use backtick_studio::ui::Panel;
use backtick_studio::ui::command::{Ask, File, Notice, Run, Transport};
use eframe::egui::{Key, Modifiers};
use tempfile::TempDir;

use crate::harness::Window;

/// The hero takes a coin, springs a trap, and is hit once by the sentry that comes.
const AMBUSHED: &str = "90 right\n90\n";
const HEALTH: &str = "players[0].health";

fn path(text: &str) -> Path {
    reflect::resolve(text).unwrap()
}

/// The studio on that project, with the run that `inputs` spell out.
pub fn window(inputs: &str) -> Window {
    let folder = TempDir::new().unwrap();
    let root = folder.path().join("game");
    let sources =
        Sources::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inspect/ambush").as_ref());
    for (name, bytes) in sources.unwrap().iter().chain([("replays/notes.txt", &b""[..])]) {
        std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        std::fs::write(root.join(name), bytes).unwrap();
    }
    let mut window = Window::open(folder, Some(root), &[]);
    window.play(inputs);
    window
}

/// When the hero is first hurt, by a plain run.
fn wounded_at(window: &Window) -> Tick {
    let run = window.view().run().clone();
    let mut simulation = run.start().unwrap();
    while simulation.state().players[0].health == 3 {
        assert!(simulation.tick() < run.last_tick(), "the hero is never hurt");
        run.advance(&mut simulation).unwrap();
    }
    simulation.tick()
}

/// The whole label of the widget whose label contains `text`.
#[track_caller]
pub fn label_with(window: &Window, text: &str) -> String {
    let labels = window.labels();
    labels
        .iter()
        .find(|label| label.contains(text))
        .unwrap_or_else(|| panic!("no {text:?} among {labels:?}"))
        .clone()
}

#[track_caller]
pub fn click_on(window: &mut Window, text: &str) {
    window.click(&label_with(window, text));
}

#[test]
fn a_history_lists_the_changes_and_a_click_seeks() {
    let mut window = window(AMBUSHED);
    let wounded = wounded_at(&window);
    window.send(Ask::History(path(HEALTH)));
    assert_eq!(window.view().selection, Some(&path("players[0]")));
    assert_eq!(window.click(&format!("tick {wounded}: 2")).tick(), wounded);
    let place = window.point_in("health lane", 40);
    assert_eq!(window.drag(place, place).tick(), 40);

    let file = window.path("history.csv");
    window.click("Export history as CSV…").type_text(file.to_str().unwrap()).press(Key::Enter);
    let table = std::fs::read_to_string(file).unwrap();
    assert!(
        table.starts_with("tick,players[0].health,") && table.contains(&format!("\n{wounded},2,")),
        "{table}"
    );
}

#[test]
fn a_long_dead_entity_shows_its_lifetime_and_its_events() {
    let mut window = window(AMBUSHED);
    let coin = window.view().simulation.state().pickups[0].id;
    window
        .seek(180)
        .show(Panel::History)
        .click("Entity or path to plot")
        .type_text(&format!("pickups[{coin}]"))
        .press(Key::Enter);
    let end = window
        .labels()
        .into_iter()
        .filter_map(|label| label.strip_prefix("tick ")?.parse::<Tick>().ok())
        .max()
        .unwrap();
    assert_ne!(
        window.click(&format!("tick {end}")).value(&format!("pickups[{coin}]")),
        Value::Null
    );
    assert_eq!(window.seek(end + 1).value(&format!("pickups[{coin}]")), Value::Null);
    assert!(window.click("Its events").has(&format!("tick {}: player 0 collected", end + 1)));
    assert!(!window.has("sentry"));
}

#[test]
fn a_history_follows_an_edit_of_the_past() {
    let mut window = window("60");
    window.send(Ask::History(path(HEALTH))).seek(20);
    assert!(!window.has("tick 21: 1"));
    assert!(window.send(Run::Set { path: path(HEALTH), value: Value::Int(1) }).has("tick 21: 1"));
}

#[test]
fn watches_and_breakpoints_outlast_the_studio() {
    let mut window = window(AMBUSHED);
    let wounded = wounded_at(&window);
    window
        .show(Panel::Watches)
        .click("Path to watch")
        .type_text("players[0].hea")
        .press(Key::Tab)
        .press(Key::Enter);
    assert!(window.has("Watch players[0].health = 3"));
    assert_eq!(window.click("Next change of players[0].health").tick(), wounded);
    window.right_click("Watch players[0].health = 2").click("Break when it changes");

    let mut window = window.reopen(&[]);
    assert!(window.play(AMBUSHED).show(Panel::Watches).has("Watch players[0].health = 3"));
    window
        .send(Transport::Speed(64.0))
        .send(Transport::PlayPause)
        .until("the breakpoint", |it| !it.view().is_playing());
    assert_eq!(window.settle().tick(), wounded);
    assert!(!window.click("Stop watching players[0].health").has("Watch players[0]"));
}

#[test]
fn find_goes_either_way_and_points_at_a_mistake() {
    let mut window = window("10\n5 jump\n60\n5 jump\n60");
    window.press_with(Modifiers::COMMAND, Key::F).type_text("event('jump')").press(Key::Enter);
    assert_eq!(window.tick(), 11);
    assert_eq!(window.press(Key::F3).tick(), 76);
    assert_eq!(
        window.press(Key::F3).notice(),
        Some(&Notice::Done("event('jump') does not turn true after tick 76.".into()))
    );
    assert_eq!(window.click("Find previous").tick(), 11);

    window.press_with(Modifiers::COMMAND, Key::F).type_text(" and tik > 3").press(Key::Enter);
    assert!(window.has("at column 19; did you mean \"tick\"?"), "{:?}", window.labels());
}

#[test]
fn a_breakpoint_stops_play_where_its_condition_turns_true_and_not_again() {
    let mut window = window("200");
    window
        .show(Panel::Find)
        .click("Condition or path to find")
        .type_text("tick % 100 >= 30")
        .click("Add breakpoint");
    for stop in [30, 130] {
        window
            .send(Transport::Speed(64.0))
            .send(Transport::PlayPause)
            .until("the breakpoint", |it| !it.view().is_playing());
        assert_eq!(window.settle().tick(), stop);
    }
}

#[test]
fn the_event_log_filters_and_leads_to_an_event() {
    let mut window = window(AMBUSHED);
    let wounded = wounded_at(&window);
    window.show(Panel::Events).click("Filter events").type_text("took");
    assert!(!window.has("was spawned"));
    assert_eq!(window.click("Next event").tick(), wounded);
    window.seek(0);
    click_on(&mut window, "player 0 took 1 damage");
    assert_eq!((window.tick(), window.view().selection), (wounded, Some(&path("players[0]"))));
}

#[test]
fn why_links_to_each_cause_and_to_the_phase() {
    let mut window = window(AMBUSHED);
    let wounded = wounded_at(&window);
    window
        .seek(180)
        .send(Ask::Select(Some(path("players[0]"))))
        .right_click("players[0].health = 2")
        .click("Why?");
    assert!(window.has("3 → 2") && window.has("spawned by wave ambush"));
    click_on(&mut window, "in state attack");
    let shooter = window.view().selection.unwrap().clone();
    assert!(
        window.tick() < wounded
            && window.value(&format!("{shooter}.definition")).as_str() == Some("sentry")
    );

    window.click("damage").send(Ask::Select(Some(path("players[0]")))).click("Only the selection");
    assert!(
        window.has(&format!("Tick {wounded}, damage")) && window.has("players[0].health: 3 → 2")
    );
    assert!(!window.click("Previous phase").has("players[0].health: 3 → 2"));
    (0..4).for_each(|_| _ = window.press(Key::F10));
    assert!(window.tick() == wounded + 1 && window.has(", input"));
}

#[test]
fn the_phases_stay_on_show_while_another_tick_is_taken_apart() {
    let mut window = window("120 right");
    window.seek(20).show(Panel::Phases);
    for tick in [60, 100, 40] {
        window.studio().send(Transport::Seek(tick));
        window.until("the seek", |window| {
            assert!(window.labels().iter().any(|label| label == "progression"));
            window.has(&format!("Tick {tick}, output"))
        });
    }
}

#[test]
fn after_a_drag_the_keys_no_longer_go_to_a_text_field() {
    let mut window = window("120");
    window.click("Filter entities").type_text("her");
    let [from, to] = [20, 60].map(|tick| window.point_in("Checkpoints lane", tick));
    assert_eq!(window.drag(from, to).press(Key::Comma).tick(), 59);
}

#[test]
fn two_branches_are_compared_down_to_the_field() {
    let mut window = window("120");
    let original = window.view().timeline.active().id;
    window.seek(50).send(Run::Set { path: path("players[0].armor"), value: Value::Int(4) }).seek(0);
    window.send(Ask::CompareBranch(original));
    assert!(
        window.has("same seed") && window.has("inputs differ from tick 51") && window.has("Run B")
    );
    assert!(
        window.has("Tick 51, in input: players[0].armor is 4 in A and 0 in B")
            && window.has("0 differ")
    );
    assert_eq!(window.click("Go to first divergence").tick(), 51);
    assert!(window.has("players[0].armor: 4 | 0") && window.has("player 0 in B lane"));
    assert!(!window.click("Show B as a ghost").has("Run B"));
    assert!(window.send(Ask::History(path("players[0].grounded"))).has("B: grounded lane"));
    window.send(Run::Switch(original));
    assert!(window.has("players[0].armor is 0 in A and 4 in B"), "the runs change places");
    assert!(window.click("Stop comparing").has("Nothing to compare with"));
}

#[test]
fn opening_another_run_ends_a_comparison_with_a_branch() {
    let mut window = window("60");
    let original = window.view().timeline.active().id;
    window.seek(5).send(Run::Set { path: path(HEALTH), value: Value::Int(1) });
    assert!(window.send(Ask::CompareBranch(original)).has("Run B"));
    assert!(window.play("30").has("Nothing to compare with"));
}

#[test]
fn a_file_is_compared_and_a_bad_one_is_named() {
    let mut window = window("30 right");
    let file = window.path("same.replay");
    assert!(
        window
            .send(File::ExportTo(file.clone()))
            .send(Ask::CompareFile(file.clone()))
            .has("The runs are identical.")
    );
    std::fs::write(&file, "no run").unwrap();
    assert!(
        matches!(window.send(Ask::CompareFile(file)).notice(), Some(Notice::Failed(cause)) if cause.contains("same.replay"))
    );
}

#[test]
fn impact_follows_an_edit_opens_the_comparison_and_accepts() {
    let mut window = window("10\n30 jump");
    let file = window.path("game/replays/jump.replay");
    assert!(window.show(Panel::Impact).has("No replays"));
    assert!(window.send(File::ExportTo(file)).has("0 of 1 replays"));
    let hero = window.path("game/heroes/hero.toml");
    std::fs::write(&hero, std::fs::read_to_string(&hero).unwrap().replace("56", "70")).unwrap();
    window.until("the edit to be seen", |it| it.has("1 of 1 replays")).settle();
    assert!(window.has("the outcome changes at tick 11"));

    assert_eq!(window.click("Compare replays/jump.replay").tick(), 11);
    assert!(window.has("content differs") && window.has("players[0].position.y is"));
    assert!(window.show(Panel::Impact).click("Accept replays/jump.replay").has("0 of 1 replays"));
}

#[test]
fn impact_warns_of_a_test_that_expects_nothing() {
    let mut window = Window::project(Template::Blank, &[("replays/idle.inputs", "10")]);
    assert!(window.show(Panel::Impact).has("replays/idle.inputs: warning: it has no `expect`"));
}

#[test]
fn a_search_shows_its_progress_and_can_be_cancelled() {
    let mut window = window("9000");
    let slow = "(function() for _ = 1, 1e7 do end end)() or tick == 9000";
    window.press_with(Modifiers::COMMAND, Key::F).type_text(slow);
    window.harness.key_press(Key::Enter);
    window.until("a progress bar", |it| it.has("Cancel: Searching"));
    assert_eq!(window.click("Cancel: Searching").tick(), 0);
    assert!(!window.has("Cancel: Searching"));
}

#[test]
fn art_and_sound_reload_and_leave_the_run_alone() {
    let mut window = Window::project(Template::Demo, &[]);
    window.play("20 right").seek(10);
    for (file, other) in
        [("art/items/coin.png", "art/items/heart.png"), ("sound/laser.wav", "sound/spread.wav")]
    {
        let root = window.path("game");
        let bytes = std::fs::read(root.join(other)).unwrap();
        assert_ne!(*window.view().project.assets.files()[file], *bytes);
        std::fs::write(root.join(file), &bytes).unwrap();
        window.until(file, |it| {
            it.view().project.assets.files().get(file).is_some_and(|now| **now == *bytes)
        });
    }
    assert_eq!((window.settle().tick(), window.view().timeline.branches().len()), (10, 1));
}

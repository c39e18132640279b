//! Markers, branches and inputs that are edited in a real window, and the files that keep them.

use backtick_tests::{Sandbox, Screen, Window, wait_until};
use rusqlite::{Connection, OpenFlags};

use crate::studio::{
    assert_ends_at, catch_up, click, drag, open, paused, play_until, quit, verified, with_timeline,
};

// Places in the Play layout.
const BRANCHES_TAB: (u32, u32) = (35, 328);
const FIRST_BRANCH: (u32, u32) = (100, 356);
const MARKERS_TAB: (u32, u32) = (100, 328);
const FIRST_MARKER: (u32, u32) = (100, 383);
const MARKER_NAME: (u32, u32) = (150, 403);
const MARKER_NOTE: (u32, u32) = (150, 430);
const PIANO_ROLL_TAB: (u32, u32) = (100, 503);
/// About ticks 10 and 24, in the piano roll's row for Right.
const STROKE: [(u32, u32); 2] = [(125, 603), (145, 603)];

const NAME: &str = "Missed jump";
const NOTE: &str = "Two ticks late, or more.";

/// A column of the only marker in `a.timeline`, if the file can be read just now.
fn stored(sandbox: &Sandbox, column: &str) -> Option<String> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY;
    let file = Connection::open_with_flags(sandbox.path("a.timeline"), flags).ok()?;
    file.query_row(&format!("SELECT {column} FROM markers"), [], |row| row.get(0)).ok()
}

fn fill(window: &Window<'_>, sandbox: &Sandbox, field: (u32, u32), column: &str, text: &str) {
    // Until the field has the keyboard, most letters are shortcuts. This one is not.
    click(window, field);
    wait_until("the field", || {
        window.send(&["key", "q"]);
        stored(sandbox, column).is_some_and(|text| text.contains('q'))
    });
    window.send(&["key", "ctrl+a"]);
    window.send(&["type", text]);
    wait_until("the text", || stored(sandbox, column).as_deref() == Some(text));
    window.send(&["key", "Escape"]);
}

fn click_in_tab(window: &Window<'_>, tab: (u32, u32), place: (u32, u32)) {
    click(window, tab);
    catch_up(window);
    click(window, place);
    catch_up(window);
}

#[test]
fn a_marker_and_a_branch_outlast_quitting_in_one_file_that_opens_elsewhere() {
    let (screen, sandbox) = (Screen::start(), with_timeline());
    let window = open(&screen, &sandbox, "exec", &["a.timeline"]);
    let main = paused(&window, |paused| paused.tick == 30);
    window.send(&["key", "comma", "comma"]);
    paused(&window, |paused| paused.tick == 28);
    let end = play_until(&window, 1);
    window.send(&["key", "comma"]);
    let marked = paused(&window, |paused| paused.tick == end.tick - 1);
    window.send(&["key", "m"]);
    click_in_tab(&window, MARKERS_TAB, FIRST_MARKER);
    fill(&window, &sandbox, MARKER_NAME, "name", NAME);
    fill(&window, &sandbox, MARKER_NOTE, "note", NOTE);
    quit(window);
    assert_eq!(sandbox.files(), ["a.timeline", "walk.inputs"]);

    let elsewhere = Sandbox::new();
    elsewhere.write("a.timeline", sandbox.read("a.timeline"));
    for place in [sandbox, elsewhere] {
        let window = open(&screen, &place, "exec", &["a.timeline"]);
        assert_eq!(paused(&window, |_| true), end);
        catch_up(&window);
        click_in_tab(&window, BRANCHES_TAB, FIRST_BRANCH);
        assert_eq!(paused(&window, |paused| paused.tick == main.tick), main);
        click_in_tab(&window, MARKERS_TAB, FIRST_MARKER);
        assert_eq!(paused(&window, |paused| paused.tick == marked.tick), marked);
        quit(window);
        assert_eq!(stored(&place, "name").as_deref(), Some(NAME));
        assert_eq!(stored(&place, "note").as_deref(), Some(NOTE));
        assert_ends_at(&place, "a.timeline", &end);
    }
}

#[test]
fn after_a_stroke_in_the_piano_roll_an_export_verifies_from_tick_0_and_differs_from_the_original() {
    let (screen, sandbox) = (Screen::start(), with_timeline());
    sandbox.json(&["export", "a.timeline", "-o", "original.replay"]);
    let window = open(&screen, &sandbox, "exec", &["a.timeline"]);
    let original = paused(&window, |paused| paused.tick == 30);
    catch_up(&window);
    click(&window, PIANO_ROLL_TAB);
    catch_up(&window);
    drag(&window, STROKE[0], STROKE[1]);
    let edited = paused(&window, |paused| paused.tick == 30 && paused.hash != original.hash);
    quit(window);

    sandbox.json(&["export", "a.timeline", "-o", "edited.replay"]);
    assert_ends_at(&sandbox, "edited.replay", &edited);
    assert_ends_at(&sandbox, "original.replay", &original);
    // Inputs hold no states, so their run is simulated from tick 0.
    sandbox.json(&["export", "edited.replay", "-o", "edited.inputs"]);
    sandbox.json(&["record", "--inputs", "edited.inputs", "-o", "plain.replay"]);
    assert_eq!(verified(&sandbox, "plain.replay")["final_hash"], edited.hash);

    sandbox.backtick(&["diff", "original.replay", "edited.replay"]).expect_status(1);
    let x = |run, tick| sandbox.json(&["state", run, "--tick", tick, "players[0].position.x"]);
    assert_eq!(x("edited.replay", "5")["hash"], x("original.replay", "5")["hash"]);
    let [shorter, longer] =
        ["edited.replay", "original.replay"].map(|run| x(run, "30")["value"].as_f64().unwrap());
    assert!(
        shorter < longer,
        "with Right erased the hero got to {shorter}, and before to {longer}"
    );
}

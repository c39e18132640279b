//! Progress survives quitting and updates, and no file is lost in silence.

use std::fs;

use backtick_sim::Name;
use backtick_sim::state::Status;
use eframe::egui::Key;
use tempfile::TempDir;

use crate::input::key;
use crate::window::Window;

/// A second level with a weapon lying at its start, and then a respawn point.
const JOURNEY: &str = "
    game.level_pause = 0
    levels.room.next = 'cave'
    levels.room.rules = [{ when = 'start', do = [{ action = 'score', amount = 250 }, { action = 'finish' }] }]
    weapons.laser = { slot = 2, range = 50 }
    pickups.crate = { kind = 'weapon', weapon = 'laser' }
    [levels.cave]
    name = 'The Cave'
    start = [20, 20]
    layers = [{ rows = ['', '', '##############################'] }]
    pickups = [{ pickup = 'crate', at = [20, 24] }]
    respawns = [{ id = 'camp', at = [80, 20] }]
";

fn travelled() -> TempDir {
    let folder = TempDir::new().unwrap();
    Window::open(folder.path(), JOURNEY).press(Key::Enter).frames(10).hold(Key::ArrowRight, 90);
    folder
}

#[test]
fn an_unchanged_game_goes_on_from_the_very_tick() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::open(folder.path(), "");
    window.press(Key::Enter).hold(Key::ArrowRight, 30).frames(30).press(Key::Escape);
    let (tick, position) =
        (window.simulation().tick(), window.simulation().state().players[0].position);
    window.click("Save and quit");
    let mut window = Window::open(folder.path(), "");
    window.click("Continue");
    assert!((tick..tick + 5).contains(&window.simulation().tick()));
    assert_eq!(window.simulation().state().players[0].position, position);
}

#[test]
fn quitting_in_a_last_fall_goes_on_from_the_respawn_point() {
    let ledge = "
        heroes.hero.lives = 1
        levels.room.layers = [{ rows = ['', '', '', '', '', '', '', '##########....................########'] }]
        levels.room.respawns = [{ id = 'brink', at = [60, 52] }]
    ";
    let folder = TempDir::new().unwrap();
    let mut window = Window::open(folder.path(), ledge);
    window.press(Key::Enter).frames(5).0.event(key(Key::ArrowRight, true));
    let has_fallen =
        |_: &u32| window.frames(1).simulation().state().players[0].position.y.round() > 56;
    (0..300).find(has_fallen).unwrap();
    assert!(window.press(Key::Escape).simulation().state().players[0].is_alive());
    window.click("Save and quit");

    let mut window = Window::open(folder.path(), ledge);
    let state = window.click("Continue").frames(120).simulation().state();
    assert_eq!((state.level.status, state.players[0].lives), (Status::Playing, 1));
    assert_eq!(state.players[0].position.x.round(), 60);
}

#[test]
fn progress_is_saved_as_it_is_made_and_survives_an_update() {
    let folder = travelled();
    let mut window = Window::open(
        folder.path(),
        &format!("heroes.hero.health = 5\nweapons.axe.range = 9\n{JOURNEY}"),
    );
    window.click("Load game").click("Slot 1: The Cave  250");
    let state = window.simulation().state();
    assert_eq!((state.level.name, state.level.respawn_point), (Name::of("cave"), Name::of("camp")));
    let hero = &state.players[0];
    assert_eq!((hero.position.x.round(), hero.health, hero.score), (80, 5, 250));
    assert_eq!(hero.weapon().unwrap().definition, Name::of("laser"));
}

#[test]
fn an_update_that_removes_the_level_and_the_weapon_keeps_the_rest() {
    let folder = travelled();
    let mut window = Window::open(folder.path(), "");
    let state = window.click("Continue").simulation().state();
    assert_eq!((state.level.name, state.score()), (Name::of("room"), 250));
}

#[test]
fn a_new_game_takes_a_free_slot_and_asks_once_there_is_none() {
    let folder = travelled();
    let first = fs::read(folder.path().join("slot-1.save")).unwrap();
    let mut window = Window::open(folder.path(), JOURNEY);
    window
        .click("New game")
        .save_and_quit()
        .click("New game")
        .save_and_quit()
        .click("New game")
        .expect("Replace which game?");
    assert_eq!(fs::read(folder.path().join("slot-1.save")).unwrap(), first);
}

#[test]
fn a_damaged_save_is_named_and_kept_even_when_its_slot_is_replaced() {
    let folder = travelled();
    let mut damaged = fs::read(folder.path().join("slot-1.save")).unwrap();
    damaged[40] ^= 1;
    (1..=3).for_each(|slot| {
        fs::write(folder.path().join(format!("slot-{slot}.save")), &damaged).unwrap()
    });
    let mut window = Window::open(folder.path(), JOURNEY);
    window
        .expect("slot-3.save: the file is damaged")
        .click("OK")
        .click("OK")
        .click("OK")
        .click("New game")
        .click("Slot 2: Unreadable");
    for name in ["slot-1.save", "slot-2.save.damaged", "slot-3.save"] {
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), damaged);
    }
    assert_ne!(fs::read(folder.path().join("slot-2.save")).unwrap(), damaged);
}

#[test]
fn damaged_settings_are_named_and_kept_when_new_ones_are_saved() {
    let folder = TempDir::new().unwrap();
    let (path, damaged) = (folder.path().join("settings.json"), "{ \"fullscreen\": tru");
    fs::write(&path, damaged).unwrap();
    let mut window = Window::open(folder.path(), "");
    window.expect("settings.json is damaged").expect("line 1").click("OK").click("Options");
    assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    window.click("Mouse aim");
    assert_eq!(fs::read_to_string(folder.path().join("settings.json.damaged")).unwrap(), damaged);
    Window::open(folder.path(), "").click("Options").expect("Mouse aim: Off");
}

#[test]
fn settings_from_a_newer_release_are_never_touched() {
    let folder = TempDir::new().unwrap();
    let (path, newer) = (folder.path().join("settings.json"), "{ \"format\": 2 }");
    fs::write(&path, newer).unwrap();
    Window::open(folder.path(), "")
        .expect("newer release")
        .click("OK")
        .click("Options")
        .click("Mouse aim")
        .expect("Mouse aim: Off");
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);
}

#[test]
fn a_data_folder_that_cannot_be_written_is_reported_and_the_game_goes_on() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("data");
    let mut window = Window::open(&data, "");
    fs::write(&data, "a file in the folder's place").unwrap();
    window.press(Key::Enter).frames(10).expect("could not be saved").save_and_quit();
    window.expect("could not be saved").click("OK").click("Continue");
    assert!(window.simulation().tick() >= 10);

    window.save_and_quit().click("OK");
    fs::remove_file(&data).unwrap();
    window.click("New game");
    assert!(data.join("slot-1.save").exists(), "it is written once it can be");
}

//! The screens of the shipped game, and the reports that it leaves.

use backtick_player::game::Setup;
use backtick_sim::format::Run;
use backtick_sim::state::Status;
use backtick_sim::verify::Mode;
use eframe::egui::{Event, Key};
use tempfile::TempDir;

use crate::fixture::assets;
use crate::window::{Window, reports, setup};

fn ends_with(action: &str) -> String {
    format!(
        "levels.room.rules = [{{ when = 'start', do = [{{ action = 'score', amount = 250 }}, {{ action = '{action}', delay = 0.5 }}] }}]\n"
    )
}

#[test]
fn enter_starts_a_game_and_escape_or_losing_focus_pauses_it() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::open(folder.path(), "");
    window
        .expect("Test: Game")
        .press(Key::Enter)
        .hold(Key::ArrowRight, 30)
        .press(Key::Escape)
        .expect("Paused");
    assert!(window.simulation().state().players[0].position.x.to_f32() > 40.0);
    let tick = window.simulation().tick();
    assert_eq!(window.frames(10).simulation().tick(), tick);
    window.press(Key::Z).frames(5);
    assert!(window.simulation().tick() > tick);
    assert!(window.simulation().state().players[0].grounded, "the key that resumed is not a jump");
    window.0.event(Event::WindowFocused(false));
    window.frames(2).expect("Paused");
}

#[test]
fn the_words_and_credits_are_the_games_own() {
    let folder = TempDir::new().unwrap();
    let menus = "[menus]\nwords.'New game' = 'Commencer'\ncredits = ['# Art', 'Zoë']\ntitle.heading = 'Le Jeu'";
    let mut window = Window::with(Setup { assets: assets(menus, &[]), ..setup(folder.path(), "") });
    window
        .expect("Le Jeu")
        .expect("Commencer")
        .click("Credits")
        .expect("Zoë")
        .press(Key::Escape)
        .expect("Commencer");
}

#[test]
fn options_and_a_rebound_key_are_kept() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::open(folder.path(), "");
    window
        .click("Options")
        .press(Key::ArrowDown)
        .press(Key::ArrowDown)
        .press(Key::ArrowLeft)
        .expect("Volume: 90%");
    window
        .click("Fullscreen")
        .click("Keyboard")
        .click("Jump")
        .expect("Press it now")
        .press(Key::V)
        .expect("Jump: V, Z");

    let mut window = Window::open(folder.path(), "");
    window
        .click("Options")
        .expect("Volume: 90%")
        .expect("Fullscreen: On")
        .press(Key::Escape)
        .click("New game")
        .expect("Jump: V  -  Fire: X")
        .frames(5)
        .hold(Key::V, 4);
    assert!(!window.simulation().state().players[0].grounded);
}

#[test]
fn a_second_player_joins_from_the_pause_menu_and_has_keys_of_their_own() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::open(folder.path(), "");
    window.press(Key::Enter).press(Key::Escape).click("Player 2: join").hold(Key::L, 30);
    let players = &window.simulation().state().players;
    assert!(players[1].position.x.to_f32() > players[0].position.x.to_f32() + 20.0);
    window.press(Key::Escape).click("Player 2: leave").frames(2);
    assert_eq!(window.simulation().state().players.len(), 1);
}

#[test]
fn a_game_over_offers_the_continues_that_are_left() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::open(folder.path(), &(ends_with("game_over") + "game.continues = 1"));
    window
        .press(Key::Enter)
        .frames(240)
        .expect("Game over")
        .expect("Score 250")
        .click("Continue: 1")
        .frames(3);
    assert_eq!(window.simulation().state().level.status, Status::Playing);
    assert!(!window.frames(240).expect("Game over").text().contains("Continue"));
}

#[test]
fn the_last_level_leads_to_the_ending_and_a_high_score() {
    let folder = TempDir::new().unwrap();
    Window::open(folder.path(), &ends_with("finish"))
        .press(Key::Enter)
        .frames(240)
        .expect("The end")
        .click("Title screen");
    Window::open(folder.path(), "heroes.hero.health = 9")
        .click("High scores")
        .expect("0000250  room");
}

#[test]
fn a_run_is_on_disk_at_every_tick_and_one_key_keeps_it_as_a_report() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::open(folder.path(), "");
    window
        .press(Key::Enter)
        .hold(Key::ArrowRight, 20)
        .press(Key::F8)
        .expect("Bug report saved")
        .frames(7);
    let verdict = reports(folder.path(), "run-")[0].verify(Mode::None, &mut |_| true).unwrap();
    assert!(verdict.mismatch.is_none());
    assert_eq!(
        (verdict.ticks, verdict.final_hash),
        (window.simulation().tick(), window.simulation().hashes().state)
    );
    let report = &reports(folder.path(), "bug-")[0];
    assert_eq!(report.notes()["game version"], "1.2");
    assert!((20..verdict.ticks).contains(&report.last_tick()));
}

#[test]
fn a_run_that_cannot_go_on_leaves_a_crash_report() {
    let folder = TempDir::new().unwrap();
    let greedy = "heroes.hero.script = 'scripts/greedy.lua'
        scripts.'scripts/greedy.lua' = '''function pattern()
            local hoard = {}
            while true do
                for _ = 1, 40 do hoard = { hoard, table.unpack({}, 1, 4000) } end
                wait()
            end
        end'''";
    Window::open(folder.path(), greedy)
        .press(Key::Enter)
        .frames(200)
        .expect("The game has stopped")
        .expect("crash-")
        .click("OK")
        .expect("New game");
    let report = &reports(folder.path(), "crash-")[0];
    assert!(report.notes()["reason"].contains("128 MB") && report.last_tick() > 0);
}

#[test]
fn only_the_last_ten_runs_are_kept_but_every_report() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::open(folder.path(), "");
    for _ in 0..12 {
        window
            .press(Key::Enter)
            .press(Key::F8)
            .save_and_quit()
            .press(Key::ArrowUp)
            .press(Key::ArrowDown);
    }
    assert_eq!(
        (reports(folder.path(), "run-").len(), reports(folder.path(), "bug-").len()),
        (10, 12)
    );
}

#[test]
fn a_recorded_game_plays_back_to_the_same_state() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("kept.replay");
    let mut window = Window::with(Setup { record: Some(path.clone()), ..setup(folder.path(), "") });
    window.press(Key::Enter).hold(Key::ArrowRight, 20).hold(Key::Z, 5).press(Key::Escape);
    let played = window.simulation().state().clone();
    let on_disk = Run::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
    assert_eq!(on_disk.last_tick(), played.tick, "a forced quit would keep it");
    window.click("Save and quit").click("New game").frames(3);
    assert!(folder.path().join("kept-2.replay").exists());
    let replay = Some(Run::from_bytes(&std::fs::read(path).unwrap()).unwrap());
    let mut window = Window::with(Setup { replay, ..setup(folder.path(), "") });
    window.hold(Key::ArrowLeft, 60).expect("End of the replay");
    assert_eq!(*window.simulation().state(), played);
}

#[test]
fn a_recording_that_cannot_be_written_is_reported_before_the_game_is_played() {
    let folder = TempDir::new().unwrap();
    let record = Some(folder.path().join("gone/kept.replay"));
    let mut window = Window::with(Setup { record, ..setup(folder.path(), "") });
    window.press(Key::Enter).frames(5).expect("not being recorded").expect("kept.replay");
    assert_eq!(window.simulation().tick(), 0);
    assert!(window.click("OK").frames(5).simulation().tick() > 0);
}

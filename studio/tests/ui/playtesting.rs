//! The game, run from inside the editor.

use std::fs;

use backtick_sim::format::{Pack, Replay};
use backtick_sim::verify::Mode;
use backtick_sim::{Fx, Value, Vec2};
use backtick_studio::ui::Panel;
use backtick_studio::ui::command::{File, Transport};
use backtick_studio::ui::editor::Editing;
use eframe::egui::Key;

use crate::editing::ROOM;
use crate::harness::Window;

/// Plays from a pixel of the room, and waits for the new run's first ticks.
fn play_from(window: &mut Window, at: (i32, i32)) {
    window.point_at(at).press(Key::P).until("play to begin", |window| {
        window.view().run().config().start == Some(Vec2::from_ints(at.0, at.1)) && window.tick() > 2
    });
}

#[test]
fn a_level_is_built_from_a_blank_project_saved_reopened_and_played_from_the_cursor() {
    let mut window = Window::editor(&[]);
    window.click("New enemy").retype("crab").click(ROOM);
    window.click("Rectangle").stroke((264, 168), (440, 200));
    window.click("Markers tab").click("Place enemy").tap((560, 200));
    window.click("Place trigger").stroke((288, 96), (320, 160));
    window.click("Place wave").tap((400, 150));
    assert_eq!(window.problems().last().unwrap(), "nothing starts the wave \"wave\"");
    window.click("Link markers").stroke((304, 128), (400, 150)).ctrl(Key::S);

    let mut window = window.reopen(&[]);
    assert_eq!(window.show(Panel::Editor).problems(), [""; 0]);
    assert_eq!(window.view().simulation.state().enemies.len(), 1);
    play_from(&mut window, (304, 60));
    window.until("the hero to drop through the trigger onto the new ground", |window| {
        window.value("players[0].grounded") == Value::Bool(true)
    });
    let view = window.view();
    let state = view.simulation.state();
    assert_eq!(state.players.get(0).unwrap().bounds().max.y, Fx::from_int(160));
    assert_eq!(state.enemies.len(), 2);
}

#[test]
fn play_from_here_has_the_unsaved_edits_and_the_choices_and_gives_an_ordinary_replay() {
    let boss = "health = 90\nphases = [{ id = 'calm', until_health = 40 }, { id = 'cross' }]";
    let mut window = Window::editor(&[("enemies/boss.toml", boss), ("weapons/laser.toml", "")]);
    window.click("Place enemy").tap((320, 200)).press(Key::Escape);
    window.click("Loadout, boss phase and invincibility").click("Invincible").click("laser");
    window.click("Boss phase").retype("2").tap((500, 30));
    play_from(&mut window, (200, 100));
    window.send(Transport::Pause);
    let config = window.view().run().config().clone();
    assert_eq!((config.invincible, config.boss_phase), (true, 1));
    assert_eq!(config.loadout, ["laser"]);
    assert!(!window.on_disk(ROOM).contains("boss"));

    let path = window.path("tried.replay");
    window.send(File::ExportTo(path.clone())).until("the export", |_| path.exists());
    let run = Replay::from_bytes(&fs::read(&path).unwrap()).unwrap().run;
    let verdict = run.verify(Mode::StepClone, &mut |_| true).unwrap();
    assert!(verdict.ticks > 2 && verdict.unchecked_ticks == 0 && verdict.mismatch.is_none());
    assert_eq!(run.start().unwrap().state().enemies.len(), 1);
}

#[test]
fn a_pack_has_the_unsaved_edits() {
    let mut window = Window::editor(&[]);
    let (path, saved) =
        (window.path("game.pack"), window.view().project.definitions.content_hash());
    window.press(Key::B).tap((100, 100)).send(Editing::CompileTo(path.clone()));
    window.until("the pack", |_| path.exists());
    let packed = Pack::from_bytes(&fs::read(&path).unwrap()).unwrap().definitions.content_hash();
    assert!(packed != saved && packed == window.view().project.definitions.content_hash());
}

#[test]
fn the_open_run_is_played_again_under_each_edit() {
    let mut window = Window::editor(&[]);
    window.play("120 right").seek(120).show(Panel::Editor);
    let front = |window: &Window| {
        window.view().simulation.state().players.get(0).unwrap().bounds().max.x.round()
    };
    assert!(front(&window) > 200);
    window.click("Line").stroke((168, 168), (168, 200));
    window.until("the new wall to stop the hero", |window| front(window) == 160);
    window.ctrl(Key::Z).until("the way to be free again", |window| front(window) > 200);
}

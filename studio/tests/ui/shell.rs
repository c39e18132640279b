//! The one list of commands, the dock, the settings, and the window at rest.

use backtick_studio::ui::command::{self, Dialog, Notice};
use backtick_studio::ui::{Layout, Panel};
use eframe::egui::{Key, Modifiers};

use crate::harness::{WALK, Window};

#[test]
fn no_two_commands_share_a_shortcut_or_a_name() {
    let window = Window::blank();
    let entries = window.view().entries;
    for (index, a) in entries.iter().enumerate() {
        for b in &entries[..index] {
            let situations = [(false, false), (false, true), (true, false)];
            let meet = situations.iter().any(|&(editing, recording)| {
                a.scope.is_active(editing, recording) && b.scope.is_active(editing, recording)
            });
            assert!(
                !(meet && a.shortcut.is_some() && a.shortcut == b.shortcut),
                "{} and {}",
                a.label,
                b.label
            );
            assert_ne!(a.label, b.label);
        }
    }
}

#[test]
fn the_palette_finds_a_command_by_a_few_letters() {
    let mut window = Window::blank();
    window.play(WALK).press_with(Modifiers::COMMAND, Key::P).type_text("go end").press(Key::Enter);
    assert_eq!(window.tick(), 100);
    assert!(!window.has("Type a command"));
    assert!(!window.view().is_recording(), "the palette keeps its Enter");
}

#[test]
fn menus_and_the_shortcut_list_come_from_the_same_commands() {
    let mut window = Window::blank();
    assert!(window.click("View").click("Show hitboxes").view().settings.hitboxes);
    assert!(!window.press(Key::H).view().settings.hitboxes);
    assert!(window.press(Key::F1).has("Ctrl+Shift+O"));
}

#[test]
fn typing_in_a_field_is_not_taken_for_shortcuts() {
    let mut window = Window::blank();
    window.play(WALK).click("Filter entities").press(Key::M).press(Key::End);
    assert_eq!((window.tick(), window.view().timeline.markers().len()), (0, 0));
}

#[test]
fn the_layout_and_the_settings_persist_and_the_layout_resets() {
    let mut window = Window::blank();
    window.send(command::Window::Layout(Layout::Debug)).show(Panel::Profiler);
    window
        .send(command::Window::Dialog(Dialog::Settings))
        .click("Leave the run as it is")
        .click("Done");
    let settings = *window.view().settings;
    assert_ne!(settings, Default::default());
    let mut window = window.reopen(&[]);
    assert!(window.studio().is_showing(Panel::Profiler));
    assert_eq!(*window.view().settings, settings);
    window.send(command::Window::ResetLayout);
    assert!(
        !window.studio().is_showing(Panel::Profiler) && window.studio().is_showing(Panel::Timeline)
    );
}

#[test]
fn a_panel_is_closed_from_its_tab_and_opened_from_the_menu() {
    let mut window = Window::blank();
    window.right_click("Inspector").click("Close");
    assert!(!window.studio().is_showing(Panel::Inspector));
    window.click("View").click("Panels").click("Inspector panel");
    assert!(window.studio().is_showing(Panel::Inspector));
}

#[test]
fn damaged_settings_are_reported_and_kept_aside() {
    let window = Window::blank();
    std::fs::create_dir_all(window.path("config")).unwrap();
    std::fs::write(window.path("config/studio.json"), "{\"settings\": ").unwrap();
    let window = window.reopen(&[]);
    assert!(matches!(window.notice(), Some(Notice::Failed(text)) if text.contains("studio.json")));
    assert_eq!(
        std::fs::read_to_string(window.path("config/studio.damaged")).unwrap(),
        "{\"settings\": "
    );
}

#[test]
fn an_idle_window_asks_for_no_frames_whichever_panel_is_open() {
    let mut window = Window::demo();
    window.play(WALK).seek(50).send(command::Window::TileAll);
    assert!(Panel::ALL.iter().all(|&panel| window.studio().is_showing(panel)));
    window.until("no frame to be asked for", |window| {
        window
            .harness
            .output()
            .viewport_output
            .values()
            .all(|viewport| viewport.repaint_delay == std::time::Duration::MAX)
    });
}

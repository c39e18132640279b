//! The shell's rows in the list of commands. Each area adds its own after these.

use eframe::egui::{Key, Modifiers};

use super::{Dialog, Edit, Entry, File, Format, Menu, Run, Scope, Toggle, Transport, Window};
use crate::ui::{Layout, Panel};

pub fn shell_entries() -> Vec<Entry> {
    [file(), edit(), run(), view(), help()].concat()
}

fn file() -> Vec<Entry> {
    let entry = |label, command: File| Entry::new(Menu::File, label, command);
    vec![
        Entry::new(Menu::File, "New run…", Window::Dialog(Dialog::NewRun)).ctrl(Key::N),
        entry("New project…", File::NewProject),
        entry("Open run or bug report…", File::OpenRun).ctrl(Key::O).group(),
        entry("Open project…", File::OpenProject).ctrl_shift(Key::O),
        entry("Save", File::Save).ctrl(Key::S).group(),
        entry("Save timeline as…", File::SaveAs).ctrl_shift(Key::S),
        entry("Export replay…", File::Export(Format::Replay)).ctrl(Key::E).group(),
        entry("Export inputs as text…", File::Export(Format::Inputs)),
        entry("Export sound…", File::Export(Format::Sound)),
        entry("Write bug report…", File::Export(Format::BugReport)),
        entry("Ship the game…", File::Ship).group(),
        entry("Quit", File::Quit).ctrl(Key::Q).group(),
    ]
}

fn edit() -> Vec<Entry> {
    vec![
        Entry::new(Menu::Edit, "Undo", Edit::Undo).ctrl(Key::Z),
        Entry::new(Menu::Edit, "Redo", Edit::Redo).ctrl(Key::Y),
        Entry::new(Menu::Edit, "Settings…", Window::Dialog(Dialog::Settings))
            .ctrl(Key::Comma)
            .group(),
    ]
}

fn run() -> Vec<Entry> {
    let transport = |label, command: Transport| Entry::new(Menu::Run, label, command);
    let run = |label, command: Run| Entry::new(Menu::Run, label, command);
    vec![
        transport("Play or pause", Transport::PlayPause).key(Key::Space).scope(Scope::Watching),
        transport("Pause", Transport::Pause).key(Key::Escape),
        transport("Play in reverse", Transport::Reverse).key(Key::Backspace),
        transport("Take control", Transport::TakeControl).key(Key::Enter),
        run("Restart", Run::Restart).ctrl(Key::R),
        transport("Step forward", Transport::Step(1)).key(Key::Period).group(),
        transport("Step back", Transport::Step(-1)).key(Key::Comma),
        transport("Next checkpoint", Transport::NextCheckpoint).key(Key::PageDown),
        transport("Previous checkpoint", Transport::PreviousCheckpoint).key(Key::PageUp),
        transport("Go to start", Transport::Start).key(Key::Home),
        transport("Go to end", Transport::End).key(Key::End),
        Entry::new(Menu::Run, "Go to tick…", Window::Dialog(Dialog::GoToTick)).ctrl(Key::G),
        transport("Faster", Transport::Faster).key(Key::CloseBracket).group(),
        transport("Slower", Transport::Slower).key(Key::OpenBracket),
        transport("Normal speed", Transport::Speed(1.0)).key(Key::Backslash),
        run("Add marker", Run::AddMarker).key(Key::M).group(),
        run("Apply today's content from the start", Run::ApplyContent),
        run("Apply today's content from here", Run::ApplyContentFromHere),
        transport("Verify each step", Transport::ToggleVerification),
        Entry::new(Menu::Run, "Profile phases and scripts", Window::Profile),
    ]
}

fn view() -> Vec<Entry> {
    let entry = |label: &str, command: Window| Entry::new(Menu::View, label, command);
    let mut entries = vec![
        entry("Play layout", Window::Layout(Layout::Play)).ctrl(Key::Num1),
        entry("Debug layout", Window::Layout(Layout::Debug)).ctrl(Key::Num2),
        entry("Edit layout", Window::Layout(Layout::Edit)).ctrl(Key::Num3),
        entry("Reset layout", Window::ResetLayout),
        entry("Follow the game's camera", Window::Toggle(Toggle::GameCamera)).key(Key::F).group(),
        entry("Show hitboxes", Window::Toggle(Toggle::Hitboxes)).key(Key::H),
        entry("Show the old path as a ghost", Window::Toggle(Toggle::Ghost)).key(Key::G),
        entry("Play sound", Window::Toggle(Toggle::Sound)),
        entry("Zoom to the whole run", Window::ZoomTimeToFit).key(Key::T),
    ];
    let show = |&panel: &Panel| {
        Entry::new(Menu::Panels, &format!("{} panel", panel.title()), Window::Show(panel))
    };
    entries.extend(Panel::ALL.iter().map(show));
    entries
}

fn help() -> Vec<Entry> {
    let entry = |label, dialog| Entry::new(Menu::Help, label, Window::Dialog(dialog));
    vec![
        entry("Command palette…", Dialog::Palette).ctrl(Key::P),
        entry("Keyboard shortcuts", Dialog::Shortcuts).keys(Modifiers::NONE, Key::F1),
    ]
}

//! The menu bar and the keyboard shortcuts, both made from the one list of commands.

use std::path::PathBuf;

use eframe::egui::{
    Align, Button, Context, Event, KeyboardShortcut, Layout as Flow, MenuBar, Popup, RichText, Ui,
};

use super::command::{
    Command, Commands, Dialog, Entry, File, Menu, Scope, Toggle, Transport, Window,
};
use super::{Icon, Layout, View, theme, transport, widgets};

/// In a narrower window, the transport gets a row of its own.
const ONE_ROW_WIDTH: f32 = 1220.0;

pub(super) fn show(ui: &mut Ui, layout: Layout, view: &View<'_>, commands: &mut Commands) {
    let is_wide = ui.available_width() >= ONE_ROW_WIDTH;
    MenuBar::new().ui(ui, |ui| {
        ui.label(RichText::new("`").monospace().size(20.0).color(theme::NOW));
        for menu in [
            Menu::File,
            Menu::Edit,
            Menu::Run,
            Menu::Debug,
            Menu::Project,
            Menu::Level,
            Menu::View,
            Menu::Help,
        ] {
            if view.entries.iter().any(|entry| entry.menu == menu) {
                ui.menu_button(menu.title(), |ui| items(ui, menu, view, commands));
            }
        }
        if is_wide {
            ui.separator();
            ui.scope(|ui| {
                ui.reset_style();
                transport::show(ui, view, commands);
            });
        }
        ui.with_layout(Flow::right_to_left(Align::Center), |ui| {
            widgets::command_button(
                ui,
                view,
                commands,
                Icon::Search,
                false,
                Window::Dialog(Dialog::Palette),
            );
            ui.separator();
            for other in Layout::ALL.into_iter().rev() {
                let name = format!("{other:?} layout");
                let button = ui.add(
                    Button::selectable(other == layout, format!("{other:?}"))
                        .min_size([52.0, 0.0].into()),
                );
                if button.accessible_name(&name).on_hover_text(name).clicked() {
                    commands.push(Window::Layout(other));
                }
            }
        });
    });
    if !is_wide {
        ui.horizontal(|ui| transport::show(ui, view, commands));
    }
}

fn items(ui: &mut Ui, menu: Menu, view: &View<'_>, commands: &mut Commands) {
    ui.set_min_width(220.0);
    for (index, entry) in view.entries.iter().filter(|entry| entry.menu == menu).enumerate() {
        if entry.starts_group && index > 0 {
            ui.separator();
        }
        let keys = entry.shortcut.map(|shortcut| widgets::shortcut_text(ui.ctx(), shortcut));
        let button = Button::new(&entry.label).shortcut_text(keys.unwrap_or_default());
        if ui
            .add(button.selected(is_on(&entry.command, view)))
            .accessible_name(&entry.label)
            .clicked()
        {
            commands.push(entry.command.clone());
        }
        if entry.command == File::OpenProject.into() {
            ui.menu_button("Open recent", |ui| recent(ui, view.preferences.recent(), commands));
        }
    }
    if menu == Menu::View {
        ui.separator();
        ui.menu_button(Menu::Panels.title(), |ui| items(ui, Menu::Panels, view, commands));
    }
}

fn is_on(command: &Command, view: &View<'_>) -> bool {
    match command {
        Command::Window(Window::Toggle(Toggle::Hitboxes)) => view.settings.hitboxes,
        Command::Window(Window::Toggle(Toggle::Ghost)) => view.settings.ghost,
        Command::Window(Window::Toggle(Toggle::Sound)) => view.settings.sound,
        Command::Transport(Transport::ToggleVerification) => view.session.is_verifying(),
        _ => false,
    }
}

fn recent(ui: &mut Ui, paths: Vec<PathBuf>, commands: &mut Commands) {
    if paths.is_empty() {
        ui.weak("Nothing has been opened yet");
    }
    for path in paths {
        let name = widgets::file_name(&path);
        if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
            commands.push(File::OpenPath(path));
        }
    }
}

/// Takes the key presses that are shortcuts out of this frame's input, in the order they came.
pub(super) fn listen(ctx: &Context, view: &View<'_>, commands: &mut Commands) {
    if ctx.memory(|memory| memory.top_modal_layer().is_some()) || Popup::is_any_open(ctx) {
        return;
    }
    let typing = ctx.text_edit_focused();
    let is_live = |entry: &&Entry| {
        // A text field has its own undo, and needs its plain keys.
        let fits_typing =
            entry.scope == Scope::Always && !matches!(entry.command, Command::Edit(_));
        entry.scope.is_active(view.editing, view.is_recording()) && (!typing || fits_typing)
    };
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let &Event::Key { key, modifiers, repeat, pressed: true, .. } = event else {
                return true;
            };
            let matches = |keys: KeyboardShortcut| {
                // Sprinting holds Shift, which must not get in the way of a step or a pause.
                let loose = keys.modifiers.is_none()
                    && !view.editing
                    && !modifiers.command
                    && !modifiers.alt;
                keys.logical_key == key && (loose || modifiers.matches_exact(keys.modifiers))
            };
            let entry = view
                .entries
                .iter()
                .filter(is_live)
                .find(|entry| entry.shortcut.is_some_and(matches));
            if let Some(entry) = entry.filter(|entry| !repeat || repeats(&entry.command)) {
                commands.push(entry.command.clone());
            }
            entry.is_none()
        });
    });
}

/// Whether a key that is held down sends `command` again and again.
fn repeats(command: &Command) -> bool {
    use Transport::{NextCheckpoint, PreviousCheckpoint, Step};
    matches!(
        command,
        Command::Transport(Step(_) | NextCheckpoint | PreviousCheckpoint) | Command::Edit(_)
    )
}

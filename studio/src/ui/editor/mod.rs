//! The editor: a project's levels and definitions, their problems, and playing them unsaved.

mod browser;
mod command;
mod desk;
mod dialog;
mod findings;
mod layout;
mod level;
mod mapping;
mod transfer;

use std::path::Path;

use eframe::egui::{Context, Ui};

pub use command::{Aid, Editing, LevelEdit, Overlay, Question, Tool};

use self::browser::Browser;
use self::desk::Desk;
use self::dialog::Dialog;
use self::layout::Drawer;
use self::level::LevelEditor;
use self::transfer::Transfers;
use super::command::{Edit, Entry, File, Notice, Project, Window};
use super::definitions::DefinitionEditor;
use super::{Area, Command, Commands, Panel, View};
use crate::project::edit::level::LevelFile;
use crate::project::edit::{Change, EditError, Use, tilesets, uses};
use crate::project::text::counted;
use crate::project::{GAME_FILE, Role, Sources, definition_file};

/// What a part of the editor reads, and where it sends its edits.
struct Bench<'a> {
    view: &'a View<'a>,
    /// With the unsaved edits, which `view` gets a moment later.
    sources: &'a Sources,
    commands: &'a mut Commands,
}

impl Bench<'_> {
    fn change(&mut self, label: &str, change: Change) {
        self.commands.push(Editing::Change(label.to_owned(), change));
    }
}

/// The editor's place in the studio. It starts afresh with each project.
#[derive(Default)]
pub struct Editor {
    workspace: Option<Workspace>,
}

/// The editor at work on one project.
struct Workspace {
    desk: Desk,
    /// The file on show.
    file: String,
    /// A key path in it to go to, or `:LINE`.
    focus: Option<String>,
    /// The line to pick out, in a file that is shown as text.
    line: usize,
    /// The level that was last on show.
    level: Option<LevelEditor>,
    /// Why the level on show can't be edited, and the revision at which that was found.
    unreadable: Option<(u64, EditError)>,
    definitions: DefinitionEditor,
    browser: Browser,
    drawer: Option<Drawer>,
    uses: Option<(String, Vec<Use>)>,
    dialog: Option<Dialog>,
    transfers: Transfers,
    overlay: Overlay,
    typing: Typing,
}

/// A field hands over its text when it loses the keyboard, so a save must wait a frame for that.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Typing {
    No,
    Yes,
    SaveAsked,
    SaveDue,
}

impl Editor {
    fn workspace(&mut self, view: &View<'_>, commands: &mut Commands) -> &mut Workspace {
        self.workspace.take_if(|workspace| workspace.desk.root != view.project.root);
        self.workspace.get_or_insert_with(|| Workspace::open(view, commands))
    }
}

impl Area for Editor {
    fn show(&mut self, panel: Panel, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        if panel == Panel::Editor {
            self.workspace(view, commands).show(ui, view, commands);
        }
    }

    fn entries(&self) -> Vec<Entry> {
        command::entries()
    }

    fn update(&mut self, ctx: &Context, view: &View<'_>, commands: &mut Commands) {
        self.workspace(view, commands).update(ctx, view, commands);
    }

    fn apply(&mut self, command: &Command, view: &View<'_>, commands: &mut Commands) {
        let workspace = self.workspace(view, commands);
        match command {
            Command::Editor(editing) => workspace.apply(editing, view, commands),
            Command::Edit(edit) if view.editing => workspace.step(*edit, commands),
            Command::File(File::Save) if view.editing && workspace.typing == Typing::Yes => {
                workspace.typing = Typing::SaveAsked
            }
            Command::File(File::Save) if view.editing || !workspace.desk.unsaved.is_empty() => {
                workspace.desk.save(view, commands)
            }
            Command::File(File::Discard) => workspace.desk.discard(commands),
            Command::Project(Project::Import(map)) => {
                workspace.transfers.import(map.clone(), &workspace.desk, view, commands)
            }
            _ => return,
        }
        workspace.desk.publish(commands);
    }

    fn unsaved(&self) -> Option<String> {
        match &self.workspace.as_ref()?.desk.unsaved[..] {
            [] => None,
            [file] => Some(format!("Your edits to {file}")),
            files => Some(format!("Your edits to {}", counted(files.len(), "file"))),
        }
    }
}

impl Workspace {
    fn open(view: &View<'_>, commands: &mut Commands) -> Self {
        let desk = Desk::open(view, commands);
        Self {
            file: first_file(desk.draft.sources(), view),
            desk,
            focus: None,
            line: 0,
            level: None,
            unreadable: None,
            definitions: DefinitionEditor::default(),
            browser: Browser::default(),
            drawer: Some(Drawer::Problems),
            uses: None,
            dialog: None,
            transfers: Transfers::default(),
            overlay: Overlay::none(),
            typing: Typing::No,
        }
    }

    fn update(&mut self, ctx: &Context, view: &View<'_>, commands: &mut Commands) {
        // All that changes between a press and its release is one step to undo.
        if ctx.input(|input| {
            input.pointer.any_pressed()
                || !input.pointer.any_down() && !input.pointer.any_released()
        }) {
            self.desk.draft.end_gesture();
        }
        self.typing = match self.typing {
            Typing::SaveAsked => {
                ctx.memory_mut(|memory| memory.stop_text_input());
                ctx.request_repaint();
                Typing::SaveDue
            }
            Typing::SaveDue => {
                self.desk.save(view, commands);
                Typing::No
            }
            _ if ctx.text_edit_focused() => Typing::Yes,
            _ => Typing::No,
        };
        self.desk.update(ctx, view, commands);
        self.transfers.update(ctx, commands);
        let level = self.level.as_ref().map(|level| &level.file);
        let mut bench = Bench { view, sources: self.desk.draft.sources(), commands };
        self.dialog.take_if(|dialog| !dialog.show(ctx, level, &mut bench));
    }

    /// Makes sure that the file on show exists, and that a level has been read as it is now.
    fn read_level(&mut self, view: &View<'_>) {
        let (sources, revision) = (self.desk.draft.sources(), self.desk.draft.revision());
        if sources.get(&self.file).is_none() {
            self.file = first_file(sources, view);
        }
        self.unreadable.take_if(|(found_at, _)| *found_at != revision);
        let Some(Role::Definition { kind: "levels", id }) = Role::of(&self.file) else { return };
        if self.unreadable.is_some()
            || self.level.as_ref().is_some_and(|level| level.is_reading(id, sources))
        {
            return;
        }
        match (LevelFile::open(sources, id), &mut self.level) {
            (Ok(file), Some(level)) => level.read(file, view),
            (Ok(file), None) => self.level = Some(LevelEditor::new(file, view)),
            (Err(error), _) => self.unreadable = Some((revision, error)),
        }
    }

    fn shows_level(&self) -> bool {
        self.unreadable.is_none()
            && self.level.as_ref().is_some_and(|level| level.file.file == self.file)
    }

    fn apply(&mut self, editing: &Editing, view: &View<'_>, commands: &mut Commands) {
        match editing {
            Editing::Change(label, change) => self.change(label, change, commands),
            Editing::Open { file, path } if self.desk.draft.sources().get(file).is_some() => {
                self.go_to(file);
                self.focus = Some(path.clone()).filter(|path| !path.is_empty());
                commands.push(Window::Show(Panel::Editor));
            }
            Editing::Open { file, .. } => {
                commands.push(Notice::Failed(format!("There is no {file} in the project.")))
            }
            Editing::Ask(question) => self.ask(question, view, commands),
            Editing::FindUses { kind, id } => {
                self.desk.read_inputs(commands);
                (self.uses, self.drawer) = (
                    Some((id.clone(), uses(self.desk.draft.sources(), kind, id))),
                    Some(Drawer::Uses),
                );
            }
            Editing::Validate => {
                self.drawer = Some(Drawer::Problems);
                commands.push(Window::Show(Panel::Editor));
                commands.push(Notice::Done(format!(
                    "The project has {}.",
                    findings::summary(&view.project.problems)
                )));
            }
            Editing::Compile => self.transfers.ask_for_pack(view),
            Editing::CompileTo(path) => {
                self.transfers.compile(path.clone(), self.desk.draft.sources().clone(), view)
            }
            Editing::ImportMap => self.transfers.ask_for_map(view),
            Editing::AddTileset => self.transfers.ask_for_image(view),
            Editing::AddTilesetFrom(image) => self.add_tileset(image, view, commands),
            Editing::Level(edit) => {
                self.read_level(view);
                let is_meant = self.shows_level() || *edit == LevelEdit::PlayFromStart;
                if let Some(level) = self.level.as_mut().filter(|_| is_meant) {
                    level.apply(
                        *edit,
                        &mut Bench { view, sources: self.desk.draft.sources(), commands },
                    );
                }
            }
            Editing::Overlay(overlay) => self.overlay = overlay.clone(),
        }
    }

    fn add_tileset(&mut self, image: &Path, view: &View<'_>, commands: &mut Commands) {
        self.read_level(view);
        let side = self.level.as_ref().map_or(16, |level| level.file.tile_size());
        match tilesets::add(self.desk.draft.sources(), &view.project.assets, image, side) {
            Ok((id, change)) => {
                self.change(&format!("Add the tileset {id}"), &change, commands);
                self.level.iter_mut().for_each(|level| level.show_tileset(&id));
            }
            Err(error) => commands.push(Notice::Failed(error.to_string())),
        }
    }

    fn ask(&mut self, question: &Question, view: &View<'_>, commands: &mut Commands) {
        self.read_level(view);
        if *question == Question::Resize && !self.shows_level() {
            return commands.push(Notice::Failed("Open a level in the editor first.".to_owned()));
        }
        self.desk.read_inputs(commands);
        let level = self.level.as_ref().map(|level| &level.file);
        self.dialog = Some(Dialog::new(question.clone(), self.desk.draft.sources(), level));
        commands.push(Window::Show(Panel::Editor));
    }

    fn change(&mut self, label: &str, change: &Change, commands: &mut Commands) {
        if let Err(error) = self.desk.draft.apply(label, change) {
            self.level.iter_mut().for_each(LevelEditor::forget_preview);
            return commands.push(Notice::Failed(error.to_string()));
        }
        if let Change::Create { kind, id, .. }
        | Change::Duplicate { kind, to: id, .. }
        | Change::Rename { kind, to: id, .. } = change
        {
            self.go_to(&definition_file(kind, id));
        }
    }

    fn go_to(&mut self, file: &str) {
        if let Some(Role::Definition { kind, .. }) = Role::of(file) {
            self.browser.unfold(kind);
        }
        (self.file, self.unreadable, self.line) = (file.to_owned(), None, 0);
    }

    /// Undoes or redoes, and shows a file that this changed: nothing is undone out of sight.
    fn step(&mut self, edit: Edit, commands: &mut Commands) {
        let draft = &mut self.desk.draft;
        let (verb, label, files) = match edit {
            Edit::Undo => ("Undid", draft.undo_label().map(str::to_owned), draft.undo()),
            Edit::Redo => ("Redid", draft.redo_label().map(str::to_owned), draft.redo()),
        };
        let has_form =
            |file: &&String| matches!(Role::of(file), Some(Role::Game | Role::Definition { .. }));
        let shown: Vec<&String> = files
            .iter()
            .filter(|file| draft.sources().get(file).is_some())
            .filter(has_form)
            .collect();
        let folder = self.file.split('/').next().unwrap_or_default();
        let other = shown.iter().find(|file| file.starts_with(folder)).or(shown.first());
        if let Some((file, label)) = other.zip(label).filter(|_| !shown.contains(&&self.file)) {
            self.go_to(file);
            commands.push(Notice::Done(format!("{verb}: {label}")));
        }
    }
}

/// The game's first level, or else any, or else the game itself.
fn first_file(sources: &Sources, view: &View<'_>) -> String {
    let first = view.project.definitions.game.first_level.as_str();
    let level = sources.ids("levels").find(|id| *id == first).or(sources.ids("levels").next());
    level.map_or(GAME_FILE.to_owned(), |id| definition_file("levels", id))
}

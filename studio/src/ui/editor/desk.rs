//! Looks after the draft: follows the disk, saves, and keeps the copy that survives a crash.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use eframe::egui::{Context, Id, Modal, RichText, ScrollArea, Ui};

use crate::project::edit::{Draft, Journal, Keep, Recovered};
use crate::project::text::counted;
use crate::project::{self, Role, Sources, Template, import};
use crate::ui::command::{File, Notice, Project};
use crate::ui::job::lock;
use crate::ui::{Commands, Job, Picker, View, Wanted, theme};

/// The open project's draft, and all that keeps it safe.
pub(super) struct Desk {
    pub draft: Draft,
    pub root: Option<PathBuf>,
    /// Kept for the status line, which would otherwise compare every file on each frame.
    pub unsaved: Vec<String>,
    /// The files as the watcher last reported them.
    watched: Sources,
    /// The revision of the draft that the rest of the studio has been given.
    published: u64,
    /// The revision that the journal has been given.
    journalled: u64,
    safe: Arc<Mutex<Safe>>,
    writing: Job<Result<(), String>>,
    has_complained: bool,
    recovered: Option<Recovered>,
    picker: Picker,
}

/// The journal, shared with the thread that writes it.
struct Safe {
    folder: PathBuf,
    root: Option<PathBuf>,
    journal: Option<Journal>,
    /// A slow write must not land on top of a newer one.
    revision: u64,
}

impl Safe {
    fn keep(&mut self, revision: u64, saved: &Sources, edited: &Sources) -> std::io::Result<()> {
        if revision < self.revision || self.journal.is_none() && saved.changed(edited).is_empty() {
            return Ok(());
        }
        self.revision = revision;
        let journal = match self.journal.take() {
            Some(journal) => journal,
            None => Journal::start(&self.folder, self.root.as_deref())?,
        };
        self.journal.insert(journal).keep(saved, edited)
    }
}

impl Desk {
    pub fn open(view: &View<'_>, commands: &mut Commands) -> Self {
        let (root, watched) = (view.project.root.clone(), view.project.saved.clone());
        let safe = Safe {
            folder: view.folders.data.join("recovery"),
            root: root.clone(),
            journal: None,
            revision: 0,
        };
        let mut desk = Self {
            draft: Draft::new(watched.clone()),
            root,
            unsaved: Vec::new(),
            watched,
            published: 0,
            journalled: 0,
            safe: Arc::new(Mutex::new(safe)),
            writing: Job::default(),
            has_complained: false,
            recovered: None,
            picker: Picker::default(),
        };
        desk.read_inputs(commands);
        desk.published = desk.draft.revision();
        desk.look_for_leftovers(commands);
        desk
    }

    /// Brings the gameplay tests into the draft as they are now, before a search or a rename.
    pub fn read_inputs(&mut self, commands: &mut Commands) {
        if let Some(Err(error)) = self.root.as_ref().map(|root| self.draft.refresh_inputs(root)) {
            commands.push(Notice::Failed(error.to_string()));
        }
    }

    fn look_for_leftovers(&mut self, commands: &mut Commands) {
        let folder = lock(&self.safe).folder.clone();
        self.recovered = Recovered::find(&folder, self.root.as_deref(), self.draft.saved())
            .unwrap_or_else(|error| {
                commands.push(Notice::Failed(error.to_string()));
                None
            });
    }

    pub fn update(&mut self, ctx: &Context, view: &View<'_>, commands: &mut Commands) {
        let changed = self.watched.changed(&view.project.saved);
        if let Some(root) = self.root.as_ref().filter(|_| !changed.is_empty()) {
            // A report may be older than the last save, so only the names in it are trusted.
            if let Err(error) = self.draft.refresh(root, changed) {
                commands.push(Notice::Failed(error.to_string()));
            }
            (self.watched, self.published) = (view.project.saved.clone(), u64::MAX);
        }
        if let Some(folder) = self.picker.answer(ctx) {
            self.save_demo_in(&folder, commands);
        }
        self.ask_about_leftovers(ctx, commands);
        self.ask_about_conflicts(ctx);
        self.publish(commands);
        self.write_journal(view, commands);
    }

    /// Hands the sources to the compiler, if they have changed.
    pub fn publish(&mut self, commands: &mut Commands) {
        if std::mem::replace(&mut self.published, self.draft.revision()) == self.draft.revision() {
            return;
        }
        self.unsaved = self.draft.unsaved();
        let mut sources = self.draft.sources().clone();
        for other in self.draft.sources().paths().filter(|file| Role::of(file).is_none()) {
            sources.remove(other);
        }
        commands.push(Project::Edited(sources));
    }

    fn write_journal(&mut self, view: &View<'_>, commands: &mut Commands) {
        if let Some(Err(cause)) = self.writing.take()
            && !std::mem::replace(&mut self.has_complained, true)
        {
            commands.push(Notice::Failed(format!(
                "Unsaved edits won't survive a crash, so save often: {cause}"
            )));
        }
        let revision = self.draft.revision();
        if self.journalled != revision && !self.writing.is_running() {
            self.journalled = revision;
            let (safe, saved, edited) =
                (self.safe.clone(), self.draft.saved().clone(), self.draft.sources().clone());
            self.writing.start(view.jobs, "Keeping a copy of the edits", move |_| {
                let mut safe = lock(&safe);
                safe.keep(revision, &saved, &edited)
                    .map_err(|cause| format!("{}: {cause}", safe.folder.display()))
            });
        }
    }

    /// A failure here is reported by the next write in the background.
    fn write_journal_now(&self) {
        let _ =
            lock(&self.safe).keep(self.draft.revision(), self.draft.saved(), self.draft.sources());
    }

    pub fn save(&mut self, view: &View<'_>, commands: &mut Commands) {
        match self.root.clone() {
            _ if self.unsaved.is_empty() => {
                commands.push(Notice::Done("There are no edits to save.".to_owned()))
            }
            Some(root) => _ = self.save_in(&root, commands),
            None => self.picker.ask(
                view.jobs,
                "An empty folder for your copy of the demo",
                Wanted::Folder,
            ),
        }
    }

    fn save_in(&mut self, root: &Path, commands: &mut Commands) -> bool {
        // With the journal first, a crash between two files of a rename loses neither half.
        self.write_journal_now();
        let saved = self.draft.save(root);
        self.write_journal_now();
        commands.push(match &saved {
            Ok(count) => Notice::Done(format!("Saved {}.", counted(*count, "file"))),
            Err(error) => Notice::Failed(error.to_string()),
        });
        self.publish(commands);
        saved.is_ok()
    }

    fn save_demo_in(&mut self, folder: &Path, commands: &mut Commands) {
        match project::create(folder, Template::Demo) {
            Ok(_) if self.save_in(folder, commands) => {
                commands.push(File::OpenPath(folder.to_owned()))
            }
            Ok(_) => {}
            Err(error) => commands.push(Notice::Failed(error.to_string())),
        }
    }

    /// Drops the unsaved edits, because the author said so.
    pub fn discard(&mut self, commands: &mut Commands) {
        self.draft.revert("Discard edits", &self.draft.unsaved());
        self.write_journal_now();
        self.publish(commands);
    }

    fn ask_about_leftovers(&mut self, ctx: &Context, commands: &mut Commands) {
        let Some(recovered) = self.recovered.take() else { return };
        let text = "The studio stopped before these edits were saved. Restoring them changes nothing on disk until you save.";
        let files = Vec::from_iter(recovered.files());
        match choose(ctx, "Restore unsaved edits?", text, &files, ["Restore", "Discard them"]) {
            Some(true) => {
                let journal = recovered.restore(&mut self.draft);
                lock(&self.safe).journal = Some(journal);
            }
            Some(false) => match recovered.discard() {
                Ok(()) => self.look_for_leftovers(commands),
                Err(cause) => commands
                    .push(Notice::Failed(format!("can't delete the recovery file: {cause}"))),
            },
            None => self.recovered = Some(recovered),
        }
    }

    fn ask_about_conflicts(&mut self, ctx: &Context) {
        let Some(file) = self.draft.conflicts().next().map(str::to_owned) else { return };
        let text = match self.draft.saved().get(&file) {
            Some(_) if import::is_newer(self.draft.saved(), self.draft.sources(), &file) => {
                "This level's map was imported again while the level had unsaved edits. To have both, keep yours and save: the map is then imported into them."
            }
            Some(_) => {
                "This file changed on disk while it had unsaved edits here. If you take the disk's, Undo brings yours back."
            }
            None => {
                "This file was deleted on disk while it had unsaved edits here. If you let it go, Undo brings it back."
            }
        };
        if let Some(mine) =
            choose(ctx, "Changed on disk", text, &[&file], ["Keep mine", "Take the disk's"])
        {
            self.draft.settle(&file, if mine { Keep::Mine } else { Keep::Disk });
        }
    }
}

/// A question that only one of its two buttons closes. True stands for the first.
fn choose(
    ctx: &Context,
    title: &str,
    text: &str,
    files: &[&str],
    [first, second]: [&str; 2],
) -> Option<bool> {
    let buttons = |ui: &mut Ui| {
        let first = ui.add(eframe::egui::Button::new(first).fill(theme::SELECTED)).clicked();
        (first | ui.button(second).clicked()).then_some(first)
    };
    let modal = Modal::new(Id::unique(title)).frame(theme::dialog(ctx)).show(ctx, |ui| {
        ui.set_width(400.0);
        ui.heading(title);
        ui.label(text);
        ScrollArea::vertical().max_height(160.0).show(ui, |ui| {
            files.iter().for_each(|file| {
                drop(ui.label(RichText::new(*file).monospace().color(theme::ACCENT)))
            });
        });
        ui.add_space(8.0);
        ui.horizontal(buttons).inner
    });
    modal.inner
}

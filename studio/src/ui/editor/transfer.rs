//! Into the project and out of it: importing a map, and compiling a pack.

use std::path::{Path, PathBuf};

use backtick_player::files::write_atomically;
use eframe::egui::Context;

use super::Editing;
use super::desk::Desk;
use crate::project::edit::Change;
use crate::project::import::{self, Import};
use crate::project::text::counted;
use crate::project::{self, Sources, definition_file};
use crate::ui::command::{Notice, Project};
use crate::ui::{Commands, Job, Picker, View, Wanted, widgets};

#[derive(Default)]
pub(super) struct Transfers {
    map_picker: Picker,
    pack_picker: Picker,
    image_picker: Picker,
    importing: Job<Result<(String, Import), String>>,
    compiling: Job<Result<String, String>>,
}

impl Transfers {
    pub fn ask_for_map(&mut self, view: &View<'_>) {
        self.map_picker.ask(view.jobs, "A Tiled or LDtk map", Wanted::File(&import::EXTENSIONS));
    }

    pub fn ask_for_image(&mut self, view: &View<'_>) {
        self.image_picker.ask(view.jobs, "A PNG sheet of tiles", Wanted::File(&["png"]));
    }

    pub fn ask_for_pack(&mut self, view: &View<'_>) {
        self.pack_picker.ask(view.jobs, "Compile to", Wanted::NewFile("game.pack".to_owned()));
    }

    pub fn import(&mut self, map: PathBuf, desk: &Desk, view: &View<'_>, commands: &mut Commands) {
        let Some(root) = desk.root.clone() else {
            let advice = "A map can't be linked to the built-in demo. Open a project, or make one with File → New project.";
            return commands.push(Notice::Failed(advice.to_owned()));
        };
        let (sources, name) = (desk.draft.sources().clone(), widgets::file_name(&map));
        self.importing.start(view.jobs, &format!("Importing {name}"), move |_| {
            import::import(&map, &root, &sources, None)
                .map(|import| (name, import))
                .map_err(|error| error.to_string())
        });
    }

    pub fn compile(&mut self, path: PathBuf, sources: Sources, view: &View<'_>) {
        self.compiling.start(view.jobs, "Compiling the pack", move |_| write_pack(&path, &sources));
    }

    pub fn update(&mut self, ctx: &Context, commands: &mut Commands) {
        self.map_picker.answer(ctx).into_iter().for_each(|map| commands.push(Project::Import(map)));
        self.pack_picker
            .answer(ctx)
            .into_iter()
            .for_each(|pack| commands.push(Editing::CompileTo(pack)));
        self.image_picker
            .answer(ctx)
            .into_iter()
            .for_each(|image| commands.push(Editing::AddTilesetFrom(image)));
        if let Some(outcome) = self.compiling.take() {
            commands.push(outcome.map_or_else(Notice::Failed, Notice::Done));
        }
        match self.importing.take() {
            Some(Ok((name, import))) => adopt(&name, import, commands),
            Some(Err(cause)) => commands.push(Notice::Failed(cause)),
            None => {}
        }
    }
}

/// An import is an edit like any other: it can be undone, and it is on disk once it is saved.
fn adopt(name: &str, import: Import, commands: &mut Commands) {
    commands.push(Editing::Change(format!("Import {name}"), Change::Files(import.files)));
    if let Some(level) = import.levels.first() {
        commands.push(Editing::Open {
            file: definition_file("levels", &level.name),
            path: String::new(),
        });
    }
    let warnings = match import.warnings.len() {
        0 => String::new(),
        count => format!(", with {} under Problems", counted(count, "warning")),
    };
    let levels = counted(import.levels.len(), "level");
    commands
        .push(Notice::Done(format!("Imported {levels} from {name}{warnings}. Save to keep it.")));
}

fn write_pack(path: &Path, sources: &Sources) -> Result<String, String> {
    let pack = project::compile(sources).pack().map_err(|invalid| {
        format!(
            "Nothing was compiled: the project has {}. See Problems.",
            counted(invalid.errors.len(), "error")
        )
    })?;
    let bytes = pack.to_bytes();
    write_atomically(path, &bytes)
        .map_err(|cause| format!("can't write {}: {cause}", path.display()))?;
    Ok(format!(
        "Wrote {}, with content hash {:016x}.",
        widgets::file_name(path),
        pack.definitions.content_hash()
    ))
}

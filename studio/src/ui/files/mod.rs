//! The File menu: opening, saving and exporting.

mod losses;
mod open;
mod write;

use std::path::{Path, PathBuf};

use eframe::egui::{Align2, Context, Id, LayerId, Order, ViewportCommand};

use losses::losses;
pub(super) use open::Opener;

use super::app::Model;
use super::command::{Commands, File, Format, Notice, Project, Transport};
use super::open_project::Reloader;
use super::session::{Safety, Session};
use super::{Area, Job, OpenProject, Picker, TimeAxis, Wanted, theme, widgets};
use crate::project::{self, Template, import};

const RUN_EXTENSIONS: &[&str] = &["timeline", "replay", "inputs", "zip"];

#[derive(Default)]
pub(super) struct Files {
    picker: Picker,
    /// Makes the command for the path that the picker gives.
    purpose: Option<fn(PathBuf) -> File>,
    opening: Job<Result<Opened, String>>,
    writing: Vec<Job<Notice>>,
    /// What the user asked for, held back until they say what becomes of unsaved work.
    held: Option<File>,
    /// Whether they chose to save it first.
    saving_first: bool,
    may_close: bool,
}

struct Opened {
    path: PathBuf,
    project: Option<(OpenProject, Reloader)>,
    session: Session,
}

impl Files {
    pub fn is_busy(&self) -> bool {
        self.opening.is_running() || !self.writing.is_empty()
    }

    pub fn update(
        &mut self,
        ctx: &Context,
        model: &mut Model,
        areas: &[Box<dyn Area>],
        commands: &mut Commands,
    ) {
        if let Some((path, purpose)) = self.picker.answer(ctx).zip(self.purpose) {
            commands.push(purpose(path));
        }
        take_drops(ctx, commands);
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            commands.push(File::Quit);
        }
        match self.opening.take() {
            Some(Ok(opened)) => install(opened, model, commands),
            Some(Err(cause)) => commands.push(Notice::Failed(cause)),
            None => {}
        }
        self.writing.retain_mut(|job| {
            job.take().into_iter().for_each(|notice| commands.push(notice));
            job.is_running()
        });
        self.ask_about_losses(ctx, model, areas, commands);
    }

    pub fn apply(
        &mut self,
        command: File,
        ctx: &Context,
        model: &mut Model,
        areas: &[Box<dyn Area>],
        commands: &mut Commands,
    ) {
        if command == File::Quit {
            // A failure shows among the losses.
            let _ = model.session.flush();
        }
        if losses(&command, model, areas).is_empty() {
            self.carry_out(command, ctx, model, commands);
        } else {
            commands.push(Transport::Pause);
            (self.held, self.saving_first) = (Some(command), false);
        }
    }

    fn carry_out(
        &mut self,
        command: File,
        ctx: &Context,
        model: &mut Model,
        commands: &mut Commands,
    ) {
        let stem = Path::new(&model.session.name())
            .with_extension("")
            .display()
            .to_string()
            .replace(' ', "-");
        let mut ask = |title, wanted, purpose: fn(PathBuf) -> File| {
            self.picker.ask(&model.jobs, title, wanted);
            self.purpose = Some(purpose);
            commands.push(Transport::Pause);
        };
        match command {
            File::NewProject => {
                ask("A folder for the new project", Wanted::Folder, File::CreateProject)
            }
            File::OpenProject => ask("Open a project's folder", Wanted::Folder, File::OpenPath),
            File::OpenRun => {
                ask("Open a run or a bug report", Wanted::File(RUN_EXTENSIONS), File::OpenPath)
            }
            File::Save if matches!(model.session.safety(), Safety::Saved(_)) => {
                commands
                    .push(Notice::Done(format!("{} is saved as you go.", model.session.name())));
            }
            File::Save | File::SaveAs => {
                ask("Save the timeline", Wanted::NewFile(format!("{stem}.timeline")), File::SaveTo)
            }
            File::Export(format) => {
                let extension = match format {
                    Format::Replay => "replay",
                    Format::Inputs => "inputs",
                    Format::Sound => "wav",
                    Format::BugReport => "zip",
                };
                ask(
                    "Export this branch",
                    Wanted::NewFile(format!("{stem}.{extension}")),
                    File::ExportTo,
                );
            }
            File::Ship => ask("A folder for the finished game", Wanted::Folder, File::ShipTo),
            File::OpenPath(path) if model.session.lives_in(&path) => {
                commands
                    .push(Notice::Done(format!("{} is already open.", widgets::file_name(&path))));
            }
            File::OpenPath(path) if import::is_map(&path) => commands.push(Project::Import(path)),
            File::OpenPath(path) => self.open(path, false, ctx, model),
            File::CreateProject(path) => self.open(path, true, ctx, model),
            File::SaveTo(path) if open::extension(&path) == "timeline" => {
                model.session.save_as(path)
            }
            File::SaveTo(path) | File::ExportTo(path) => {
                self.writing.push(write::export(path, &model.view()))
            }
            File::Quit => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            File::ShipTo(folder) => self.writing.push(write::ship(folder, &model.view())),
            File::Discard => {}
        }
    }

    fn open(&mut self, path: PathBuf, create: bool, ctx: &Context, model: &Model) {
        let opener = Opener {
            ctx: ctx.clone(),
            folders: model.folders.clone(),
            caps: model.settings.caps(),
        };
        let content = model.project.definitions.clone();
        self.opening.start(
            &model.jobs,
            &format!("Opening {}", widgets::file_name(&path)),
            move |_| {
                if create {
                    project::create(&path, Template::Blank).map_err(|error| error.to_string())?;
                }
                let Some(root) = project::Project::folder_of(&path) else {
                    return Ok(Opened {
                        session: opener.run(&path, &content)?,
                        path,
                        project: None,
                    });
                };
                let project = opener.project(Some(&root))?;
                Ok(Opened {
                    session: opener.new_run(&project.0.definitions)?,
                    path: root,
                    project: Some(project),
                })
            },
        );
    }
}

fn install(opened: Opened, model: &mut Model, commands: &mut Commands) {
    if let Some(notice) = opened.session.timeline().notice() {
        commands.push(Notice::Failed(notice.to_owned()));
    }
    if let Some(project) = opened.project {
        (model.project, model.reloader) = project;
    }
    model.preferences.add_recent(&opened.path);
    model.axis = TimeAxis::default();
    let mut old = std::mem::replace(&mut model.session, opened.session);
    // Closing waits for the disk.
    model.jobs.detach("Closing the last run", move || drop(old.flush()));
}

/// Opens what is dropped on the window.
fn take_drops(ctx: &Context, commands: &mut Commands) {
    let (dropped, is_hovering) =
        ctx.input(|input| (input.raw.dropped_files.clone(), !input.raw.hovered_files.is_empty()));
    dropped.iter().for_each(|file| commands.push(File::OpenPath(file.path().to_owned())));
    if is_hovering {
        let (painter, screen) = (
            ctx.layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop"))),
            ctx.content_rect(),
        );
        painter.rect_filled(screen, 0.0, theme::WELL.gamma_multiply(0.85));
        let advice = "Drop a project, a run or a bug report to open it, or a map to import it";
        painter.text(
            screen.center(),
            Align2::CENTER_CENTER,
            advice,
            eframe::egui::FontId::proportional(18.0),
            theme::STRONG,
        );
    }
}

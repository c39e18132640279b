//! The studio itself: one frame gathers input, moves the playhead, draws, and carries out commands.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::time::Duration;

use backtick_player::audio::{Audio, Volumes};
use backtick_player::input::{Bindings, Controls};
use backtick_sim::reflect::Path;
use backtick_sim::{Batch, Simulation, State};
use eframe::egui::{self, CentralPanel, Context, Event, Frame, Margin, Pos2, Ui};

use super::command::{
    self, Ask, Command, Commands, Entry, Notice, Project, Run, Toggle, Transport, Window,
};
use super::dialogs::Dialogs;
use super::dock::Dock;
use super::files::{self, Files};
use super::job::PROGRESS_INTERVAL;
use super::notices::Notices;
use super::open_project::Reloader;
use super::panels::Panels;
use super::preferences::Preferences;
use super::session::{Host, Mode, Safety, Session};
use super::{
    Area, Folders, Job, Jobs, OpenProject, Panel, Reload, Settings, TimeAxis, View, area, menu,
    status, theme,
};

/// Commands may ask for more commands, but not for ever.
const MAX_COMMANDS_A_FRAME: usize = 1000;

/// What the studio opens with.
#[derive(Clone, Debug)]
pub struct Start {
    /// With none, the project in the current folder, or else the demo.
    pub project: Option<PathBuf>,
    /// The run to open, and one to compare it with.
    pub runs: Vec<PathBuf>,
    pub folders: Folders,
    /// Whether to use the sound device, gamepads and the system's file dialogs.
    pub has_desktop: bool,
}

/// The whole window, apart from the system that shows it.
pub struct Studio {
    model: Model,
    areas: Vec<Box<dyn Area>>,
    panels: Panels,
    dock: Dock,
    dialogs: Dialogs,
    files: Files,
    notices: Notices,
    controls: Controls,
    commands: Commands,
    /// A new run that waits for the last edit to be compiled.
    waiting: Option<Run>,
    writing_preferences: Job<Result<(), String>>,
}

/// All that a [`View`] borrows.
pub(super) struct Model {
    pub session: Session,
    pub project: OpenProject,
    pub reloader: Reloader,
    pub selection: Option<Path>,
    pub axis: TimeAxis,
    pub jobs: Jobs,
    pub folders: Folders,
    pub settings: Settings,
    pub preferences: Preferences,
    audio: RefCell<Audio>,
    entries: Vec<Entry>,
    editing: bool,
    aim: Cell<Option<Pos2>>,
}

impl Model {
    pub fn view(&self) -> View<'_> {
        View {
            simulation: self.session.simulation(),
            alpha: self.session.alpha(),
            timeline: self.session.timeline(),
            tape: self.session.tape(),
            project: &self.project,
            selection: self.selection.as_ref(),
            axis: &self.axis,
            jobs: &self.jobs,
            audio: &self.audio,
            folders: &self.folders,
            settings: &self.settings,
            entries: &self.entries,
            editing: self.editing,
            session: &self.session,
            preferences: &self.preferences,
            aim: &self.aim,
        }
    }
}

impl Studio {
    /// Opens the project and the first run. The error names what could not be opened.
    pub fn new(ctx: &Context, start: Start) -> Result<Self, String> {
        theme::install(ctx);
        let (preferences, complaint) = Preferences::load(&start.folders);
        let settings: Settings = preferences.recall("settings").unwrap_or_default();
        let opener = files::Opener {
            ctx: ctx.clone(),
            folders: start.folders.clone(),
            caps: settings.caps(),
        };
        let (project, reloader) = opener.project(start.project.as_deref())?;
        let session = match start.runs.first() {
            Some(path) => opener.run(path, &project.definitions)?,
            None => opener.new_run(&project.definitions)?,
        };
        project.root.iter().chain(start.runs.first()).for_each(|path| preferences.add_recent(path));
        let (areas, controls) = (area::all(), Controls::new(Bindings::default()));
        let entries = command::shell_entries()
            .into_iter()
            .chain(areas.iter().flat_map(|area| area.entries()))
            .collect();
        let mut commands = Commands::default();
        let complaints =
            complaint.into_iter().chain(session.timeline().notice().map(str::to_owned));
        complaints.for_each(|complaint| commands.push(Notice::Failed(complaint)));
        start.runs.iter().skip(1).for_each(|path| commands.push(Ask::CompareFile(path.clone())));
        Ok(Self {
            dock: preferences.recall("layouts").and_then(Dock::from_json).unwrap_or_default(),
            model: Model {
                session,
                project,
                reloader,
                selection: Some(Path::root().field("players").index(0)),
                axis: TimeAxis::default(),
                jobs: Jobs::new(ctx, start.has_desktop),
                folders: start.folders,
                settings,
                preferences,
                audio: RefCell::new(if start.has_desktop {
                    Audio::open()
                } else {
                    Audio::silent()
                }),
                entries,
                editing: false,
                aim: Cell::default(),
            },
            areas,
            panels: Panels::default(),
            dialogs: Dialogs::default(),
            files: Files::default(),
            notices: Notices::default(),
            controls: if start.has_desktop { controls } else { controls.without_gamepads() },
            commands,
            waiting: None,
            writing_preferences: Job::default(),
        })
    }

    pub fn view(&self) -> View<'_> {
        self.model.view()
    }

    /// Has `command` carried out in the next frame.
    pub fn send(&mut self, command: impl Into<Command>) {
        self.commands.push(command);
    }

    /// Whether commands, seeks, compilations or other work are still under way.
    pub fn is_busy(&self) -> bool {
        let model = &self.model;
        let is_working =
            !model.jobs.running().is_empty() || self.files.is_busy() || model.reloader.is_busy();
        is_working
            || model.session.is_busy()
            || self.panels.viewport.ghost.is_seeking()
            || !self.commands.is_empty()
            || self.waiting.is_some()
    }

    /// The last thing that the user was told.
    pub fn last_notice(&self) -> Option<&Notice> {
        self.notices.latest.as_ref()
    }

    /// Whether `panel` is in front in the dock.
    pub fn is_showing(&self, panel: Panel) -> bool {
        self.dock.is_showing(panel)
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.model.editing = self.dock.is_editing();
        // A release is answered as the panels are drawn, so a key that came after it waits for that.
        let mut late = Commands::default();
        let keyed = if has_key_after_release(&ctx) { &mut late } else { &mut self.commands };
        menu::listen(&ctx, &self.model.view(), keyed);
        self.files.update(&ctx, &mut self.model, &self.areas, &mut self.commands);
        self.carry_out(&ctx);
        self.reload();
        self.play(&ctx);
        self.draw(ui);
        leave_text_on_drag(&ctx);
        self.commands.append(late);
        if !self.commands.is_empty() {
            self.carry_out(&ctx);
            ctx.request_repaint();
        }
        if ctx.input(|input| input.pointer.any_released()) {
            self.model.preferences.remember("layouts", &self.dock.to_json());
        }
        self.write_preferences();
        if self.model.session.mode() != Mode::Paused {
            ctx.request_repaint();
        } else if self.model.session.is_busy() {
            ctx.request_repaint_after(PROGRESS_INTERVAL);
        } else if matches!(self.model.session.safety(), Safety::Failing(_)) {
            // The writer keeps trying, and the warning must go when it succeeds.
            ctx.request_repaint_after(Duration::from_secs(1));
        }
    }

    /// Waits until the run and the settings are on disk.
    pub fn finish(&mut self) -> Result<(), String> {
        self.writing_preferences.wait();
        let preferences = self.model.preferences.take_write().map_or(Ok(()), |write| write());
        self.model.session.flush().and(preferences)
    }

    fn reload(&mut self) {
        let Model { reloader, project, jobs, settings, .. } = &mut self.model;
        match (reloader.update(project, jobs), settings.reload) {
            (Err(error), _) => self.commands.push(Notice::Failed(error.to_string())),
            (Ok(true), Reload::FromStart) => self.commands.push(Run::ApplyContent),
            (Ok(true), Reload::FromHere) => self.commands.push(Run::ApplyContentFromHere),
            (Ok(_), _) => {}
        }
        if let Some(run) = self.waiting.take_if(|_| !reloader.is_busy()) {
            self.commands.push(run);
        }
        jobs.take_crashes().into_iter().for_each(|crash| self.commands.push(Notice::Failed(crash)));
    }

    fn play(&mut self, ctx: &Context) {
        let Model {
            session,
            project,
            audio,
            settings,
            axis,
            aim,
            editing,
            folders,
            preferences,
            ..
        } = &mut self.model;
        let is_free =
            !ctx.text_edit_focused() && ctx.memory(|memory| memory.top_modal_layer().is_none());
        let listening = is_free && !*editing && !ctx.input(|input| input.modifiers.command);
        let has_modifier = ctx.input(|input| input.modifiers.any());
        self.controls.gather(ctx, listening, aim.take());
        if session.is_unplayed()
            && session.mode() == Mode::Paused
            && !has_modifier
            && self.controls.is_active()
        {
            session.transport(Transport::TakeControl);
        }
        let is_left = ctx.input(|input| input.events.contains(&Event::WindowFocused(false)));
        if session.mode() == Mode::Recording && (*editing || !is_free || is_left) {
            session.transport(Transport::Pause);
        }
        let volume = if settings.sound { settings.volume } else { 0.0 };
        let audio = audio.get_mut();
        audio.set_volumes(Volumes { master: volume, ..Volumes::default() });
        let mut host =
            Surroundings { controls: &mut self.controls, areas: &mut self.areas, audio, project };
        let stop = session.advance(ctx.input(|input| input.stable_dt).into(), &mut host);
        stop.into_iter()
            .chain(session.keep_safe(folders, preferences))
            .for_each(|notice| self.notices.push(notice));
        let in_time =
            matches!(session.mode(), Mode::Playing | Mode::Recording) && session.speed() == 1.0;
        audio.follow(
            &project.assets,
            session.simulation(),
            session.alpha(),
            in_time && !session.is_stale(),
        );
        axis.follow(
            session.playhead(),
            session.tape().run().first_tick()..=session.tape().run().last_tick(),
        );
    }

    fn draw(&mut self, ui: &mut Ui) {
        let (view, commands, ctx) = (self.model.view(), &mut self.commands, ui.ctx().clone());
        self.panels.update(&ctx, &view, commands);
        self.areas.iter_mut().for_each(|area| area.update(&ctx, &view, commands));
        let bar = Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(8, 4));
        egui::Panel::top("menu")
            .frame(bar)
            .show(ui, |ui| menu::show(ui, self.dock.layout, &view, commands));
        egui::Panel::bottom("status")
            .frame(bar.inner_margin(Margin::symmetric(8, 1)))
            .show(ui, |ui| status::show(ui, &view, commands));
        CentralPanel::no_frame().show(ui, |ui| {
            self.dock.show(ui, &mut |panel, ui| {
                self.panels.show(panel, ui, &mut self.areas, &view, commands)
            });
        });
        self.dialogs.show(&ctx, &view, commands);
        self.notices.show(&ctx);
    }

    fn carry_out(&mut self, ctx: &Context) {
        for _ in 0..MAX_COMMANDS_A_FRAME {
            let Some(command) = self.commands.pop() else { return };
            let had_edits = self.areas.iter().any(|area| area.unsaved().is_some());
            let view = self.model.view();
            self.areas.iter_mut().for_each(|area| area.apply(&command, &view, &mut self.commands));
            let model = &mut self.model;
            match command {
                Command::Transport(transport) => {
                    if transport == Transport::TakeControl {
                        self.hand_over(ctx);
                    }
                    self.model.session.transport(transport);
                }
                Command::Run(run) => self.change_run(run, ctx),
                Command::Ask(Ask::Select(selection)) => model.selection = selection,
                Command::File(command::File::Save) if model.editing || had_edits => {}
                Command::File(file) => {
                    self.files.apply(file, ctx, model, &self.areas, &mut self.commands)
                }
                Command::Edit(edit) if !model.editing => model.session.undo(edit),
                Command::Project(Project::Edited(sources)) => {
                    model.reloader.edit(&mut model.project, sources)
                }
                Command::Window(window) => self.arrange(window),
                Command::Notice(notice) => self.notices.push(notice),
                _ => {}
            }
        }
    }

    fn change_run(&mut self, run: Run, ctx: &Context) {
        if matches!(run, Run::New { .. }) {
            if self.model.reloader.is_busy() {
                return self.waiting = Some(run);
            } else if self.model.project.is_broken {
                return self.notices.push(Notice::Failed(
                    "The project has errors. Mend them, and it can be played.".to_owned(),
                ));
            }
        }
        if matches!(run, Run::New { .. } | Run::Restart) {
            self.hand_over(ctx);
        }
        if let Err(cause) = self.model.session.change(run, &self.model.project.definitions) {
            self.notices.push(Notice::Failed(cause));
        }
    }

    /// Puts the game in sight, and takes the keyboard from whichever widget has it.
    fn hand_over(&mut self, ctx: &Context) {
        self.dock.reveal(Panel::Viewport);
        self.model.editing = false;
        ctx.memory_mut(|memory| memory.stop_text_input());
    }

    fn arrange(&mut self, command: Window) {
        let Model { settings, session, axis, .. } = &mut self.model;
        match command {
            Window::Show(panel) => self.dock.reveal(panel),
            Window::Layout(layout) => self.dock.layout = layout,
            Window::ResetLayout => self.dock.reset(),
            Window::TileAll => self.dock.tile_all(),
            Window::Dialog(dialog) => self.dialogs.open(dialog),
            Window::Toggle(Toggle::Hitboxes) => settings.hitboxes ^= true,
            Window::Toggle(Toggle::Ghost) => settings.ghost ^= true,
            Window::Toggle(Toggle::Sound) => settings.sound ^= true,
            Window::Toggle(Toggle::GameCamera) => self.panels.viewport.toggle_camera(),
            Window::Settings(chosen) => {
                *settings = chosen;
                session.set_caps(chosen.caps());
            }
            Window::ZoomTimeToFit => axis.show_all(),
            Window::Profile => {
                self.dock.reveal(Panel::Profiler);
                self.panels.profiler.start(&self.model.view());
            }
        }
        let Model { settings, preferences, .. } = &self.model;
        preferences.remember("settings", settings);
        preferences.remember("layouts", &self.dock.to_json());
    }

    fn write_preferences(&mut self) {
        if let Some(Err(cause)) = self.writing_preferences.take() {
            self.notices.push(Notice::Failed(cause));
        }
        if !self.writing_preferences.is_running()
            && let Some(write) = self.model.preferences.take_write()
        {
            self.writing_preferences.start(&self.model.jobs, "Writing settings", |_| write());
        }
    }
}

/// A drag elsewhere takes the keyboard from a text field, as a click does. Otherwise Undo after the
/// drag would undo the typing.
fn leave_text_on_drag(ctx: &Context) {
    let focused = ctx.memory(|memory| memory.focused());
    // Scrolling a picker's list must not end the typing that narrows it.
    let is_elsewhere = ctx.drag_started_id().is_some_and(|dragged| Some(dragged) != focused)
        && !egui::Popup::is_any_open(ctx);
    if is_elsewhere && ctx.text_edit_focused() {
        ctx.memory_mut(|memory| memory.stop_text_input());
    }
}

fn has_key_after_release(ctx: &Context) -> bool {
    ctx.input(|input| {
        let mut events = input.events.iter();
        events.any(|event| matches!(event, Event::PointerButton { pressed: false, .. }))
            && events.any(|event| matches!(event, Event::Key { pressed: true, .. }))
    })
}

struct Surroundings<'a> {
    controls: &'a mut Controls,
    areas: &'a mut [Box<dyn Area>],
    audio: &'a mut Audio,
    project: &'a OpenProject,
}

impl Host for Surroundings<'_> {
    fn has_input(&self) -> bool {
        self.controls.is_active()
    }

    fn input(&mut self, state: &State) -> Batch {
        self.controls.batch(state)
    }

    fn hear(&mut self, simulation: &Simulation) {
        self.audio.hear(&self.project.assets, simulation, &simulation.result().sounds);
    }

    fn breakpoint(&mut self, simulation: &Simulation) -> Option<String> {
        // Every area sees every tick, even once one has a reason.
        self.areas.iter_mut().fold(None, |reason, area| reason.or(area.breakpoint(simulation)))
    }
}

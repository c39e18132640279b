//! The shipped game: its menus, saves and bug reports around one simulation.

mod arguments;
mod journal;
mod launch;
mod layout;
mod menu;
mod progress;
mod requests;
mod saves;
mod session;
mod settings;
mod stored;
mod window;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use backtick_sim::format::Run;
use backtick_sim::{Definitions, Simulation};
use eframe::egui::emath::TSTransform;
use eframe::egui::{Color32, Context, CursorIcon, Event, Pos2, Rect, Ui};

pub use launch::main;
use layout::{Pointed, Stage};
use menu::Screen;
use saves::Slots;
use session::{Happening, Session};
use settings::{Scores, Settings};
use stored::Stored;

use crate::Assets;
use crate::audio::Audio;
use crate::files::unused_path;
use crate::input::{Control, Controls, Scheme};
use crate::presentation::{Page, Scaling};
use crate::view::{self, Canvas, Scene};

const TOAST_SECONDS: f64 = 6.0;
/// The pause between frames where the display sets no pace of its own.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);
/// The pause between frames while the game waits behind another window.
const IDLE_FRAME: Duration = Duration::from_millis(250);

/// What a [`Game`] is made from.
pub struct Setup {
    pub definitions: Arc<Definitions>,
    pub assets: Assets,
    /// Where settings, saves and reports are kept.
    pub folder: PathBuf,
    /// A run to show, in place of the title screen.
    pub replay: Option<Run>,
    /// Where to keep a replay of each game that is played.
    pub record: Option<PathBuf>,
    pub audio: Audio,
    pub controls: Controls,
}

pub struct Game {
    definitions: Arc<Definitions>,
    assets: Assets,
    folder: PathBuf,
    replay: Option<Run>,
    record: Option<PathBuf>,
    audio: Audio,
    controls: Controls,
    settings: Stored<Settings>,
    scores: Stored<Scores>,
    slots: Slots,
    session: Option<Session>,
    /// The open menus, with the one on show last. There are none during play.
    screens: Vec<Opened>,
    rebinding: Option<(Scheme, Control)>,
    /// Set while a mouse button that has just been bound is still down.
    ignores_click: bool,
    /// A notice, and when it was given.
    toast: Option<(String, f64)>,
    /// The track that a menu is playing; empty for silence.
    menu_track: Option<String>,
    plain_page: Page,
    seconds: f64,
}

struct Opened {
    screen: Screen,
    cursor: usize,
    scroll: usize,
}

impl Opened {
    fn new(screen: Screen) -> Self {
        Self { screen, cursor: 0, scroll: 0 }
    }
}

impl Game {
    pub fn new(
        Setup { definitions, assets, folder, replay, record, audio, controls }: Setup,
    ) -> Self {
        let mut complaints = Vec::new();
        let mut game = Self {
            settings: Stored::load(folder.join("settings.json"), &mut complaints),
            scores: Stored::load(folder.join("scores.json"), &mut complaints),
            slots: Slots::load(&folder, &mut complaints),
            definitions,
            assets,
            folder,
            replay,
            record,
            audio,
            controls,
            session: None,
            screens: vec![Opened::new(Screen::Title)],
            rebinding: None,
            ignores_click: false,
            toast: None,
            menu_track: None,
            plain_page: Page::default(),
            seconds: 0.0,
        };
        game.apply_settings();
        game.play_replay();
        complaints.into_iter().for_each(|complaint| game.apologise(complaint));
        game
    }

    /// The game that is being played or shown.
    pub fn simulation(&self) -> Option<&Simulation> {
        self.session.as_ref().map(Session::simulation)
    }

    /// Reads the input, steps the game and draws it over all of `ui`.
    pub fn frame(&mut self, ui: &mut Ui) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.run_frame(ui))) {
            let text = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            self.crash(text.unwrap_or("a panic"));
        }
        let is_paused = self.screens.first().is_some_and(|root| root.screen == Screen::Pause);
        let is_idle = is_paused && !ui.input(|input| input.focused);
        ui.ctx().request_repaint_after(if is_idle { IDLE_FRAME } else { SHORTEST_FRAME });
    }

    fn run_frame(&mut self, ui: &Ui) {
        let (ctx, now) = (ui.ctx(), ui.input(|input| input.time));
        let elapsed = now - std::mem::replace(&mut self.seconds, now);
        let definitions = self.simulation().map_or(&self.definitions, Simulation::definitions);
        let area = Rect::from_min_size(Pos2::ZERO, view::vector(definitions.game.view));
        let window_from_area = self.fit(ctx, area);
        self.listen(ctx, window_from_area);
        let is_running = self
            .screens
            .first()
            .is_none_or(|root| matches!(root.screen, Screen::GameOver | Screen::Ending));
        if is_running {
            self.play(elapsed);
        }
        self.play_music(is_running);
        let assets = self.assets.clone();
        self.draw(&Stage { ui, assets: &assets, area, window_from_area, seconds: now });
    }

    fn fit(&self, ctx: &Context, area: Rect) -> TSTransform {
        let window = ctx.content_rect();
        let zoom = view::fit(area, window).scaling * ctx.pixels_per_point();
        let is_whole = self.assets.presentation().screen.scaling == Scaling::Integer && zoom >= 1.0;
        let size =
            area.size() * if is_whole { zoom.floor() } else { zoom } / ctx.pixels_per_point();
        view::fit(area, Rect::from_center_size(window.center(), size))
    }

    fn listen(&mut self, ctx: &Context, window_from_area: TSTransform) {
        let camera = self.session.as_ref().map_or(Rect::ZERO, |session| session.scene().camera());
        let pointer = ctx
            .pointer_latest_pos()
            // A click on a menu is no shot, and must not turn the aim to the pointer.
            .filter(|_| self.screens.is_empty() || self.rebinding.is_some())
            .map(|pointer| window_from_area.inverse() * pointer + camera.min.to_vec2());
        let had_gamepads = self.controls.gamepads_in_use();
        self.controls.gather(ctx, true, pointer);
        for (switch, is_repeat) in self.controls.presses().to_vec() {
            self.press(ctx, switch, is_repeat);
        }
        let lost_focus = ctx.input(|input| input.events.contains(&Event::WindowFocused(false)));
        if (lost_focus || self.controls.gamepads_in_use() < had_gamepads)
            && self.replay.is_none()
            && self.screens.is_empty()
        {
            self.open(Screen::Pause);
        }
        if self.screens.is_empty() {
            ctx.set_cursor_icon(if self.controls.aims_with_mouse() {
                CursorIcon::Crosshair
            } else {
                CursorIcon::None
            });
        } else {
            self.controls.forget_taps();
        }
    }

    fn play(&mut self, elapsed: f64) {
        let Some(session) = &mut self.session else { return };
        let controls = self.screens.is_empty().then_some(&mut self.controls);
        for happening in session.advance(elapsed, controls, &mut self.audio, &self.assets) {
            match happening {
                Happening::Progress => self.save(),
                Happening::Over(screen) => {
                    self.keep_score();
                    self.screens = vec![Opened::new(screen)];
                }
                Happening::Notice(text) => self.notify(text),
                Happening::Fatal(cause) => return self.crash(&cause),
            }
        }
    }

    /// The topmost screen that has music of its own, or else the game's.
    fn play_music(&mut self, is_running: bool) {
        let tracks = self.screens.iter().map(|open| self.page(&open.screen).music.clone());
        let track = tracks
            .rev()
            .find(|track| !track.is_empty())
            .or(self.session.is_none().then(String::new));
        if track != self.menu_track {
            match &track {
                Some(track) => self.audio.preview_music(&self.assets, None, track, 0.0, 0.0),
                None => self.audio.stop_preview(),
            }
            self.menu_track = track;
        }
        if let Some(session) = self.session.as_ref().filter(|_| self.menu_track.is_none()) {
            self.audio.follow(&self.assets, session.simulation(), session.alpha(), is_running);
        }
    }

    fn draw(&mut self, stage: &Stage<'_>) {
        let mut backdrops = self.screens.iter().map(|open| &self.page(&open.screen).backdrop);
        match (backdrops.rfind(|backdrop| !backdrop.is_empty()), &self.session) {
            (None, Some(session)) => self.draw_scene(stage, &session.scene()),
            (backdrop, _) => stage.backdrop(backdrop.map_or("", String::as_str)),
        }
        if let Some(mut top) = self.screens.pop() {
            let pointed = stage.menu(&self.menu(&top.screen), top.cursor, &mut top.scroll);
            let request = |index: usize| self.menu(&top.screen).items.swap_remove(index).request;
            let pointed = pointed.filter(|_| self.rebinding.is_none() && !self.ignores_click);
            let clicked = if let Some(Pointed::Clicked(index)) = pointed {
                Some(request(index))
            } else {
                None
            };
            self.screens.push(top);
            if let Some(Pointed::Hovered(index) | Pointed::Clicked(index)) = pointed {
                self.point_at(index);
            }
            if let Some(request) = clicked {
                self.request(stage.ui.ctx(), request);
            }
        }
        self.ignores_click &= stage.ui.input(|input| input.pointer.any_down());
        if let Some((text, _)) =
            self.toast.as_ref().filter(|(_, given)| self.seconds - given < TOAST_SECONDS)
        {
            stage.toast(text);
        }
    }

    fn draw_scene(&self, stage: &Stage<'_>, scene: &Scene<'_>) {
        let scene = if self.settings.value.calm { scene.calmed() } else { *scene };
        let window_from_world =
            stage.window_from_area * TSTransform::from_translation(-scene.camera().min.to_vec2());
        Canvas::new(stage.ui.painter(), stage.assets, window_from_world).game(&scene);
        if !self.screens.is_empty() {
            stage.canvas().fill(stage.area, Color32::from_black_alpha(110));
        }
    }

    fn title(&self) -> String {
        let name = &self.definitions.game.name;
        if name.is_empty() { "Untitled" } else { name }.to_owned()
    }

    fn open(&mut self, screen: Screen) {
        self.screens.push(Opened::new(screen));
    }

    fn notify(&mut self, text: String) {
        launch::complain(&text);
        self.toast = Some((text, self.seconds));
    }

    fn apologise(&mut self, text: String) {
        launch::complain(format_args!("error: {text}"));
        self.open(Screen::Message(text));
    }

    fn apply_settings(&mut self) {
        self.audio.set_volumes(self.settings.value.volumes);
        self.controls.set_bindings(self.settings.value.controls.clone());
    }

    fn start(&mut self, session: Result<Session, String>) {
        match session {
            Ok(mut session) => {
                if let Err(message) = session.begin_journal(&self.folder.join("reports")) {
                    self.notify(message);
                }
                let recording = self.record.as_mut().map(|path| {
                    let begun = session.begin_recording(path);
                    *path = unused_path(path);
                    begun
                });
                self.session = Some(session);
                self.screens.clear();
                if let Some(Err(message)) = recording {
                    self.apologise(format!("This run is not being recorded: {message}"));
                }
                self.save();
            }
            Err(message) => self.apologise(message),
        }
    }

    fn play_replay(&mut self) {
        if let Some(run) = &self.replay {
            self.start(Session::replay(run.clone()));
        }
    }

    fn save(&mut self) {
        if let Some(session) = &self.session
            && let Some((slot, progress)) = session.progress()
            && let Err(message) = self.slots.write(slot, session.simulation(), progress)
        {
            self.notify(message);
        }
        self.keep_score();
    }

    fn keep_score(&mut self) {
        let score = self.session.as_ref().filter(|_| self.replay.is_none()).map(Session::score);
        if score.is_some_and(|score| self.scores.value.add(score))
            && let Err(message) = self.scores.save()
        {
            self.notify(message);
        }
    }

    /// Saves the game that is being played, and puts it away.
    fn end_session(&mut self) {
        self.save();
        if let Err(message) = self.slots.flush() {
            self.toast = None;
            self.apologise(message);
        }
        if let Some(Err(message)) = self.session.take().map(Session::finish) {
            self.apologise(message);
        }
    }

    /// Gives up a game that can't go on, without saving what may be a broken state.
    fn crash(&mut self, cause: &str) {
        let report = self
            .session
            .take()
            .filter(|_| self.replay.is_none())
            .map(|session| session.report("crash", cause));
        let report = report.map(|report| {
            report.map_or_else(
                |message| message,
                |path| format!("A bug report is in {}", path.display()),
            )
        });
        self.screens = vec![Opened::new(if self.replay.is_some() {
            Screen::ReplayOver
        } else {
            Screen::Title
        })];
        self.apologise(format!("The game has stopped: {cause}\n{}", report.unwrap_or_default()));
    }
}

//! The whole studio with no system window, driven by accessible labels, keys and commands.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use backtick_sim::reflect;
use backtick_sim::{Tick, Value};
use backtick_studio::project::{self, Template};
use backtick_studio::ui::command::{File, Notice, Transport};
use backtick_studio::ui::{Command, Folders, Panel, Start, Studio, View, command};
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

/// A hundred ticks of walking, with one jump.
pub const WALK: &str = "30 right\n12 right jump\n40 left\n18";

/// Long enough for a loaded machine: reaching it means that something hangs.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Window {
    /// For whatever the methods here don't cover.
    pub harness: Harness<'static, Option<Studio>>,
    folder: TempDir,
    project: Option<PathBuf>,
}

impl Window {
    /// The studio on the embedded demo.
    pub fn demo() -> Self {
        Self::open(TempDir::new().unwrap(), None, &[])
    }

    /// The studio on a new blank project, which is in `self.path("game")`.
    pub fn blank() -> Self {
        Self::project(Template::Blank, &[])
    }

    /// The studio on a new project in `self.path("game")`, with `files` written over it.
    pub fn project(template: Template, files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().join("game");
        project::create(&root, template).unwrap();
        for (name, text) in files {
            std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            std::fs::write(root.join(name), text).unwrap();
        }
        Self::open(folder, Some(root), &[])
    }

    /// The studio as `backtick PROJECT RUNS` starts it, keeping its own files in `folder`.
    pub fn open(folder: TempDir, project: Option<PathBuf>, runs: &[PathBuf]) -> Self {
        let folders = Folders::under(folder.path());
        let start =
            Start { project: project.clone(), runs: runs.to_vec(), folders, has_desktop: false };
        // The dock's splitters have no names, which the accessibility check would not allow.
        let builder =
            Harness::builder().with_size(vec2(1280.0, 720.0)).with_accessibility_check(false);
        let harness = builder.with_step_dt(1.0 / 60.0).build_ui_state(
            move |ui, studio: &mut Option<Studio>| match studio {
                Some(studio) => studio.show(ui),
                None => *studio = Some(Studio::new(ui.ctx(), start.clone()).unwrap()),
            },
            None,
        );
        let mut window = Self { harness, folder, project };
        window.settle();
        window
    }

    /// Closes the studio, and starts it again on the same project and settings, with `runs`.
    pub fn reopen(mut self, runs: &[PathBuf]) -> Self {
        self.settle();
        self.studio().finish().unwrap();
        let Self { harness, folder, project } = self;
        drop(harness);
        Self::open(folder, project, runs)
    }

    /// A place in this test's own folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn studio(&mut self) -> &mut Studio {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn view(&self) -> View<'_> {
        self.harness.state().as_ref().unwrap().view()
    }

    /// The tick on show.
    pub fn tick(&self) -> Tick {
        self.view().simulation.tick()
    }

    /// The value at `path` on the tick on show.
    pub fn value(&self, path: &str) -> Value {
        let simulation = self.view().simulation;
        reflect::get(simulation.state(), simulation.definitions(), &reflect::resolve(path).unwrap())
    }

    /// The last thing that the user was told.
    pub fn notice(&self) -> Option<&Notice> {
        self.harness.state().as_ref().unwrap().last_notice()
    }

    /// Opens the run that `inputs` spell out, with the playhead at its start.
    pub fn play(&mut self, inputs: &str) -> &mut Self {
        let path = self.path("played.inputs");
        std::fs::write(&path, inputs).unwrap();
        self.send(File::OpenPath(path))
    }

    pub fn seek(&mut self, tick: Tick) -> &mut Self {
        self.send(Transport::Seek(tick))
    }

    pub fn show(&mut self, panel: Panel) -> &mut Self {
        self.send(command::Window::Show(panel))
    }

    pub fn send(&mut self, command: impl Into<Command>) -> &mut Self {
        self.studio().send(command);
        self.settle()
    }

    /// Runs frames until no work is left, and the picture has stopped changing for a few frames.
    /// Play goes on meanwhile, so how far it has got afterwards is not certain.
    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        let mut calm_frames = 0;
        self.wait("the work to be done", &mut |window| {
            let is_busy = !window.view().is_playing() && window.studio().is_busy();
            calm_frames = if is_busy { 0 } else { calm_frames + 1 };
            calm_frames > 3
        })
    }

    /// Runs frames until `condition` holds, and fails the test, naming `what`, if it never does.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut condition: impl FnMut(&Self) -> bool) -> &mut Self {
        self.wait(what, &mut |window| condition(window))
    }

    #[track_caller]
    fn wait(&mut self, what: &str, condition: &mut dyn FnMut(&mut Self) -> bool) -> &mut Self {
        let began = Instant::now();
        loop {
            self.harness.step();
            if condition(self) {
                return self;
            }
            assert!(
                began.elapsed() < PATIENCE,
                "gave up waiting for {what}; last notice: {:?}",
                self.notice()
            );
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// The widget with exactly this label. Of several, the last, which is the one on top.
    #[track_caller]
    pub fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.harness
            .query_all_by_label(label)
            .last()
            .unwrap_or_else(|| panic!("no {label:?} among {:?}", self.labels()))
    }

    /// Whether any widget's label contains `text`.
    pub fn has(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn labels(&self) -> Vec<String> {
        use egui_kittest::kittest::NodeT;
        let nodes = self.harness.query_all_by(|_| true).map(|node| node.accesskit_node());
        nodes.filter_map(|node| node.label().or(node.value())).collect()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        self.node(label).click();
        self.settle()
    }

    #[track_caller]
    pub fn right_click(&mut self, label: &str) -> &mut Self {
        self.node(label).click_secondary();
        self.settle()
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.press_with(Modifiers::NONE, key)
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// Types into whichever field has the keyboard.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.harness.event(Event::Text(text.to_owned()));
        self.settle()
    }

    /// Presses the left button at `from`, and lets it go at `to`. The same point twice is a click.
    pub fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            pressed,
            button: PointerButton::Primary,
            modifiers: Modifiers::NONE,
        };
        let moves = [from.lerp(to, 0.5), to].map(Event::PointerMoved);
        for event in [Event::PointerMoved(from), button(from, true)]
            .into_iter()
            .chain(moves)
            .chain([button(to, false)])
        {
            self.harness.event(event);
        }
        self.settle()
    }

    /// Where `tick` is in the lane or the ruler called `label`.
    #[track_caller]
    pub fn point_in(&self, label: &str, tick: Tick) -> Pos2 {
        let rect = self.node(label).rect();
        pos2(self.view().axis.scale(rect.x_range()).x_of(tick), rect.center().y)
    }
}

//! The shipped game with no system window, worked by keys and read by its labels.

use std::path::{Path, PathBuf};

use backtick_player::Assets;
use backtick_player::audio::Audio;
use backtick_player::game::{Game, Setup};
use backtick_player::input::{Bindings, Controls};
use backtick_sim::Simulation;
use backtick_sim::format::Run;
use eframe::egui::{Key, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::fixture::game;
use crate::input::key;

pub struct Window(pub Harness<'static, Game>);

/// The room with `changes`, at a size that has room for menus.
pub fn setup(folder: &Path, changes: &str) -> Setup {
    Setup {
        definitions: game(&format!("game.view = [384, 216]\n{changes}")),
        assets: Assets::default(),
        folder: folder.to_owned(),
        replay: None,
        record: None,
        audio: Audio::silent(),
        controls: Controls::new(Bindings::default()).without_gamepads(),
    }
}

/// The reports in `folder` whose names start with `kind`.
pub fn reports(folder: &Path, kind: &str) -> Vec<Run> {
    let paths =
        std::fs::read_dir(folder.join("reports")).unwrap().map(|entry| entry.unwrap().path());
    let is_wanted = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with(kind);
    paths
        .filter(is_wanted)
        .map(|path| Run::from_bytes(&std::fs::read(path).unwrap()).unwrap())
        .collect()
}

impl Window {
    pub fn open(folder: &Path, changes: &str) -> Self {
        Self::with(setup(folder, changes))
    }

    pub fn with(setup: Setup) -> Self {
        let builder = Harness::builder().with_size(vec2(768.0, 432.0)).with_step_dt(1.0 / 60.0);
        Self(builder.build_ui_state(|ui, game: &mut Game| game.frame(ui), Game::new(setup)))
    }

    pub fn simulation(&self) -> &Simulation {
        self.0.state().simulation().unwrap()
    }

    pub fn frames(&mut self, count: usize) -> &mut Self {
        self.0.run_steps(count);
        self
    }

    pub fn press(&mut self, pressed: Key) -> &mut Self {
        self.hold(pressed, 1)
    }

    pub fn hold(&mut self, held: Key, frames: usize) -> &mut Self {
        self.0.event(key(held, true));
        self.frames(frames).0.event(key(held, false));
        self.frames(1)
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        self.expect(label).0.query_all_by_label_contains(label).last().unwrap().click();
        self.frames(2)
    }

    pub fn text(&self) -> String {
        let nodes = self.0.query_all_by(|_| true).map(|node| node.accesskit_node());
        Vec::from_iter(nodes.filter_map(|node| node.label().or(node.value()))).join("\n")
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in:\n{}", self.text());
        self
    }

    pub fn save_and_quit(&mut self) -> &mut Self {
        self.press(Key::Escape).click("Save and quit")
    }
}

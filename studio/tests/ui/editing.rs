//! What the editor's tests share: places on the canvas, and the sources as they are being edited.

use backtick_sim::definitions::Level;
use backtick_studio::project::Template;
use backtick_studio::project::edit::level::LevelFile;
use backtick_studio::ui::Panel;
use eframe::egui::{Key, Modifiers, Pos2, vec2};

use crate::harness::Window;

pub const ROOM: &str = "levels/room.toml";

impl Window {
    /// The editor on a blank project, with `files` written over it.
    pub fn editor(files: &[(&str, &str)]) -> Self {
        let mut window = Self::project(Template::Blank, files);
        window.show(Panel::Editor);
        window
    }

    /// A file with its unsaved edits.
    pub fn source(&self, file: &str) -> String {
        self.view().project.sources.text(file).expect(file).unwrap()
    }

    pub fn on_disk(&self, file: &str) -> String {
        std::fs::read_to_string(self.path("game").join(file)).unwrap()
    }

    pub fn room(&self) -> Level {
        LevelFile::open(&self.view().project.sources, "room").unwrap().level
    }

    pub fn problems(&self) -> Vec<String> {
        self.view().project.problems.iter().map(|problem| problem.message.clone()).collect()
    }

    /// Where a pixel of the room is on screen.
    pub fn place(&self, (x, y): (i32, i32)) -> Pos2 {
        let (bounds, room) = (self.node("Level bounds").rect(), self.room());
        let scale = bounds.width() / (room.size_in_tiles().0 * room.tile_size) as f32;
        bounds.min + vec2(x as f32, y as f32) * scale
    }

    /// Drags between two pixels of the room.
    pub fn stroke(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.drag(self.place(from), self.place(to))
    }

    pub fn tap(&mut self, at: (i32, i32)) -> &mut Self {
        self.stroke(at, at)
    }

    pub fn point_at(&mut self, at: (i32, i32)) -> &mut Self {
        self.harness.hover_at(self.place(at));
        self.settle()
    }

    pub fn ctrl(&mut self, key: Key) -> &mut Self {
        self.press_with(Modifiers::COMMAND, key)
    }

    /// Types over what the field with the keyboard holds, and presses Enter.
    pub fn retype(&mut self, text: &str) -> &mut Self {
        self.ctrl(Key::A).type_text(text).press(Key::Enter)
    }
}

//! Bug reports, from the window that writes one to a window that has never seen the project.

use backtick_sim::Value;
use backtick_studio::ui::command::{Run, Transport};
use eframe::egui::{Key, Modifiers};
use tempfile::TempDir;

use crate::debugger::window;
use crate::harness::Window;

#[test]
fn a_report_opens_at_its_tick_without_the_project_and_can_be_played_on() {
    let mut author = window("90 right\n90");
    let file = author.path("bug.zip");
    author.seek(40).send(Run::AddMarker).seek(120);
    author.press_with(Modifiers::COMMAND, Key::P).type_text("write bug").press(Key::Enter);
    author.type_text(file.to_str().unwrap()).press(Key::Enter);

    let mut reader = Window::open(TempDir::new().unwrap(), None, &[file]);
    assert_eq!(reader.view().simulation.state(), author.view().simulation.state());
    assert_eq!(reader.value("level.name"), Value::Text("bridge".into()));
    let markers = reader.view().timeline.markers().iter().map(|marker| marker.tick);
    assert_eq!(markers.collect::<Vec<_>>(), [40]);
    assert!(!reader.view().project.assets.files().is_empty(), "it has the demo's art to borrow");

    reader.press(Key::Enter).until("play to go on", |it| it.tick() > 125).send(Transport::Pause);
    assert_eq!(reader.value("level.name"), Value::Text("bridge".into()));
    assert!(reader.view().last_tick() > 125);
}

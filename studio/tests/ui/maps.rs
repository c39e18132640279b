//! Maps that stay linked while the studio is open.

use std::fs;
use std::sync::Arc;

use backtick_sim::Name;
use backtick_sim::definitions::Material;
use eframe::egui::Key;

use crate::files::Dropped;
use crate::harness::Window;

/// Saves a map whose floor is this many tiles long, as Tiled does: by a rename.
fn save_map(window: &Window, floor: usize) {
    let cells = "0,".repeat(24) + &"1,".repeat(floor) + &"0,".repeat(8 - floor);
    let map = format!(
        "<map width='8' height='4' tilewidth='16' tileheight='16'><tileset firstgid='1'/>
        <layer name='solid'><data encoding='csv'>{cells}</data></layer></map>"
    );
    fs::write(window.path("saving"), map).unwrap();
    fs::rename(window.path("saving"), window.path("cave.tmx")).unwrap();
}

/// The length of the floor, and the number of triggers.
fn cave(window: &Window) -> Option<(usize, usize)> {
    let definitions = &window.view().project.definitions;
    let terrain = definitions.terrain(Name::of("cave"))?;
    let floor = (0..8).filter(|x| terrain.material(*x, 3) == Material::Solid).count();
    Some((floor, definitions.levels.find("cave")?.triggers.len()))
}

#[test]
fn a_dropped_map_follows_its_file_and_keeps_the_markers_added_here_saved_or_not() {
    let mut window = Window::editor(&[]);
    save_map(&window, 2);
    let dropped = Arc::new(Dropped(window.path("cave.tmx")));
    window.harness.input_mut().dropped_files.push(dropped);
    window.until("the import", |window| cave(window) == Some((2, 0))).settle();

    let level = window.click("Place trigger").node("Level bounds").rect();
    let at = |x, y| level.lerp_inside([x, y]);
    window.drag(at(0.3, 0.1), at(0.5, 0.5)).ctrl(Key::S);
    save_map(&window, 4);
    window.until("the longer floor", |window| cave(window) == Some((4, 1))).settle();

    window.drag(at(0.7, 0.1), at(0.9, 0.5));
    save_map(&window, 6);
    window.until("the question", |window| window.has("To have both")).settle();
    window.click("Keep mine").ctrl(Key::S);
    window.until("both changes", |window| cave(window) == Some((6, 2)));
}

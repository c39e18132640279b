//! Importing a map again: what came from the map follows it, and all else stays.

use backtick_studio::project::import;

use crate::fixture::{Desk, ROOM, area, point};
use crate::tiled::{floor, infinite, tmx, with_objects};

const LEVEL: &str = "game/levels/cave.toml";
const CRAB: &str = "<object id='1' type='crab' x='40' y='20'/>";

fn append(desk: &Desk, text: &str) {
    desk.write(LEVEL, desk.read(LEVEL) + text);
}

#[test]
fn importing_an_unchanged_map_changes_no_byte() {
    let desk = Desk::new();
    desk.import(
        "cave.tmx",
        &with_objects(&format!(
            "{CRAB}<object id='2' type='exit' width='8' height='8'/><object id='3'/>"
        )),
    );
    let before = desk.sources();
    desk.try_import("cave.tmx", None).unwrap();
    assert_eq!(desk.sources().changed(&before), [""; 0]);
}

#[test]
fn the_maps_markers_follow_it_and_the_authors_additions_stay() {
    let desk = Desk::new();
    desk.import(
        "cave.tmx",
        &with_objects(&format!("{CRAB}<object id='2' type='coin' x='8' y='8'/>")),
    );
    desk.replace(LEVEL, "enemy = \"crab\"", "enemy = \"crab\"\nfacing = \"right\"");
    desk.replace(LEVEL, "start = [8, 20]", "next = \"room\"\nstart = [9, 20]");
    append(&desk, "\n# The ambush.\n[[triggers]]\nid = \"mine\"\narea = [1, 2, 3, 4]\n");
    append(&desk, "\n[[spawns]]\nenemy = \"crab\"\nat = [20, 8]\n");

    desk.import("cave.tmx", &with_objects(&CRAB.replace("40", "50")).replace("1,1,1,1", "1,1,0,1"));
    let level = desk.level("cave");
    let spawns: Vec<_> = level.spawns.iter().map(|it| (it.at, it.facing.name())).collect();
    assert_eq!(spawns, [(point(50, 20), "right"), (point(20, 8), "left")]);
    assert_eq!((level.pickups.len(), level.triggers[0].area), (0, area(1, 2, 3, 4)));
    assert_eq!((level.start, level.next.as_str()), (point(9, 20), "room"));
    assert_eq!(desk.materials("cave")[2], "##.#");
    assert!(desk.read(LEVEL).contains("# The ambush.\n[[triggers]]"), "{}", desk.read(LEVEL));
}

#[test]
fn a_new_object_never_takes_the_id_of_an_authors_marker() {
    let desk = Desk::new();
    desk.import("cave.tmx", &with_objects(""));
    append(&desk, "\n[[triggers]]\nid = \"gate\"\narea = [1, 2, 3, 4]\n");
    for _ in 0..2 {
        desk.import(
            "cave.tmx",
            &with_objects("<object id='1' name='gate' type='trigger' width='8' height='8'/>"),
        );
        let triggers: Vec<_> =
            desk.level("cave").triggers.iter().map(|it| (it.id.to_string(), it.area)).collect();
        assert_eq!(
            triggers,
            [("gate_2".to_owned(), area(0, 0, 8, 8)), ("gate".to_owned(), area(1, 2, 3, 4))]
        );
    }
}

#[test]
fn the_authors_markers_and_layers_keep_their_place_when_an_infinite_map_grows_to_the_left() {
    let desk = Desk::new();
    desk.import("cave.tmx", &infinite(&[(0, 0)], ""));
    append(
        &desk,
        "\n[[pickups]]\npickup = \"coin\"\nat = [8, 8]\n\n[[layers]]\nid = \"mine\"\nrows = [\".H\"]\n",
    );
    desk.import("cave.tmx", &infinite(&[(-2, 0), (0, 0)], ""));
    assert_eq!(desk.level("cave").pickups[0].at, point(40, 8));
    assert_eq!(desk.materials("cave"), ["...H", "####"]);
}

#[test]
fn a_level_stays_linked_when_it_is_renamed_or_its_map_is_moved() {
    let desk = Desk::new();
    desk.import("cave.tmx", &tmx(&floor()));
    std::fs::rename(desk.path(LEVEL), desk.path("game/levels/grotto.toml")).unwrap();
    assert_eq!(desk.try_import("cave.tmx", None).unwrap().levels[0].name, "grotto");
    std::fs::remove_file(desk.path("cave.tmx")).unwrap();
    assert_eq!(desk.import("maps/cave.tmx", &tmx(&floor())).levels[0].name, "grotto");
}

#[test]
fn two_maps_of_one_name_make_two_levels_and_none_replaces_one_made_by_hand() {
    let desk = Desk::new();
    let names = ["a/room.tmx", "b/room.tmx", "a/room.tmx"]
        .map(|map| desk.import(map, &tmx(&floor())).levels.remove(0).name);
    assert_eq!(names, ["room_2", "room_3", "room_2"]);
    assert!(
        desk.try_import("a/room.tmx", Some("room")).unwrap_err().to_string().contains("already")
    );
    assert_eq!(desk.read("game/levels/room.toml"), ROOM);
    assert_eq!(desk.definitions().levels.len(), 3);
}

#[test]
fn a_linked_level_that_cannot_be_read_is_not_imported_over_or_beside() {
    let desk = Desk::new();
    desk.import("cave.tmx", &tmx(&floor()));
    append(&desk, "half a line");
    assert!(desk.refusal("cave.tmx", &tmx(&floor())).contains("levels/cave.toml"));
    let marked = format!("\u{feff}{}", desk.read(LEVEL));
    desk.write(LEVEL, Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes)));
    assert!(desk.refusal("cave.tmx", &tmx(&floor())).contains("levels/cave.toml"));
}

#[test]
fn no_level_is_named_as_a_device_of_windows() {
    let desk = Desk::new();
    desk.import("cave.tmx", &tmx(&floor()));
    for name in ["nul", "COM1", "lpt2", "aux.old"] {
        assert!(desk.try_import("cave.tmx", Some(name)).is_err(), "{name}");
    }
    desk.try_import("cave.tmx", Some("comet")).unwrap();
}

#[test]
fn a_changed_map_is_outdated_but_not_one_with_other_line_ends_or_one_that_is_gone() {
    let desk = Desk::new();
    let outdated = || import::outdated(&desk.root(), &desk.sources()).len();
    desk.import("cave.tmx", &tmx(&floor()));
    desk.write("cave.tmx", tmx(&floor()).replace('\n', "\r\n"));
    assert_eq!(outdated(), 0);
    desk.write("cave.tmx", with_objects(CRAB));
    assert_eq!(outdated(), 1);
    std::fs::remove_file(desk.path("cave.tmx")).unwrap();
    assert_eq!(outdated(), 0);
}

//! The tile tools. A level is a picture before and after.

use backtick_sim::definitions::{Material, Tile};
use backtick_sim::{Id, Vec2};
use backtick_studio::project::edit::Change;
use backtick_studio::project::edit::level::{Block, Cell, Easel, Stamp, blank_level};
use backtick_studio::project::{Sources, compile_gameplay};

use crate::{ROOM, project, room, text};

fn level(rows: &str) -> Sources {
    project(&[(ROOM, &format!("[[layers]]\nrows = '''\n{}\n'''\n", rows.replace(' ', "\n")))])
}

fn paint(sources: &mut Sources, tool: impl FnOnce(&mut Easel<'_>)) {
    let mut file = room(sources);
    tool(&mut Easel::new(&mut file.level.layers[0], file.size));
    file.painted([0]).apply(sources).unwrap();
}

/// The rows after `tool`, with spaces between them.
fn after(rows: &str, tool: impl FnOnce(&mut Easel<'_>)) -> String {
    let mut sources = level(rows);
    paint(&mut sources, tool);
    room(&sources).level.layers[0].rows.join(" ")
}

fn block(left: i32, top: i32, right: i32, bottom: i32) -> Block {
    Block::between(Cell::new(left, top), Cell::new(right, bottom))
}

fn water() -> Stamp {
    Stamp::of_material(Material::Water)
}

fn art(index: u32) -> Tile {
    let mut tile = Tile::default();
    (tile.tileset, tile.index) = (Id::new("set"), index);
    tile
}

#[test]
fn painting_one_tile_changes_one_line_however_the_rows_are_written() {
    let forms = [
        "rows = [\n  \"#..\\\\\", # top\n  '....',\n  \"####\"\n]\n",
        "rows = '''\n#..\\  \n....\n####'''\n",
        "rows = \"\"\"\r\n#..\\\\\r\n....\r\n####\r\n\"\"\"\r\n",
        "rows = '''#..\\\n\n####\n'''\n",
    ];
    for rows in forms {
        let mut sources = project(&[(ROOM, &format!("# A room.\n[[layers]]\n{rows}"))]);
        let before = text(&sources, ROOM);
        paint(&mut sources, |easel| easel.rectangle(&water(), block(1, 1, 1, 1)));
        let after = text(&sources, ROOM);
        let changed = Vec::from_iter(
            before.split('\n').zip(after.split('\n')).filter(|(old, new)| old != new),
        );
        assert!(matches!(changed[..], [(_, new)] if new.contains(".~")), "{after}");
        assert_eq!(before.lines().count(), after.lines().count());
    }
}

#[test]
fn a_line_has_no_gaps_and_stops_at_the_level_s_edge() {
    assert_eq!(
        after("..... ..... .....", |easel| easel.line(&water(), Cell::new(0, 0), Cell::new(6, 2))),
        "~~... ..~~~ ....."
    );
}

#[test]
fn fill_stops_at_other_tiles_and_does_not_leak_through_corners() {
    assert_eq!(
        after("..#. .#.. #...", |easel| easel.fill(&water(), Cell::new(0, 0))),
        "~~#. ~#.. #..."
    );
    assert_eq!(after("~~ ~~", |easel| easel.fill(&water(), Cell::new(0, 0))), "~~ ~~");
    assert_eq!(
        after("##.# .#..", |easel| easel.fill(&Stamp::eraser(), Cell::new(0, 0))),
        "...# ...."
    );
}

#[test]
fn a_copied_block_repeats_over_a_rectangle_and_its_holes_leave_what_is_there() {
    let rows = after("#.... HHHHH", |easel| {
        let stamp = easel.copy(block(0, 0, 1, 0));
        easel.rectangle(&stamp, block(0, 1, 4, 1));
    });
    assert_eq!(rows, "#.... #H#H#");
}

#[test]
fn a_moved_block_may_overlap_its_old_place() {
    assert_eq!(
        after("#=H..", |easel| easel.shift(block(0, 0, 2, 0), Cell::new(1, 0), false)),
        ".#=H."
    );
    assert_eq!(
        after("#=...", |easel| easel.shift(block(0, 0, 1, 0), Cell::new(4, 0), true)),
        "#=..#"
    );
}

#[test]
fn flipping_a_hill_turns_its_slopes_round() {
    assert_eq!(
        after("../# ./##", |easel| _ = easel.transform(block(0, 0, 3, 1), Stamp::flipped_x)),
        "#\\.. ##\\."
    );
    assert_eq!(
        after("#= ..", |easel| _ = easel.transform(block(0, 0, 1, 0), Stamp::turned)),
        "#. =."
    );
}

#[test]
fn two_quarter_turns_are_both_flips_for_the_pictures_too() {
    let stamp = Stamp::from_rows(2, vec![art(0), art(1), art(2)]).flipped_x();
    assert_eq!(stamp.turned().turned(), stamp.flipped_x().flipped_y());
    assert_eq!(stamp.turned().turned().turned().turned(), stamp);
}

#[test]
fn each_new_tile_gets_one_legend_entry_even_past_the_alphabet() {
    let mut sources = level(&".".repeat(2000));
    paint(&mut sources, |easel| {
        easel.rectangle(&Stamp::from_rows(1000, (0..1000).map(art).collect()), block(0, 0, 1999, 0))
    });
    let mut file = room(&sources);
    assert_eq!(file.level.layers[0].legend.len(), 1000);
    let painted = Easel::new(&mut file.level.layers[0], file.size).copy(block(0, 0, 1999, 0));
    assert!((0..2000).all(|x| painted.tile(Cell::new(x, 0)) == Some(&art(x as u32 % 1000))));
}

#[test]
fn resizing_moves_tiles_and_markers_together() {
    let level = "start = [8, 8]\ntriggers = [{ id = \"t\", area = [0, 0, 4, 4] }]\n[[layers]]\nrows = ['#=', 'H']\n";
    let mut sources = project(&[(ROOM, level)]);
    room(&sources).resized(Cell::new(4, 3), Cell::new(1, 1)).unwrap().apply(&mut sources).unwrap();
    let level = room(&sources).level;
    assert_eq!(level.layers[0].rows.join(" "), ".... .#=. .H..");
    assert_eq!(
        (level.start, level.triggers[0].area.min),
        (Vec2::from_ints(24, 24), Vec2::from_ints(16, 16))
    );

    room(&sources)
        .resized(Cell::new(1, 1), Cell::new(-2, -1))
        .unwrap()
        .apply(&mut sources)
        .unwrap();
    assert_eq!(room(&sources).level.layers[0].rows.join(" "), "=");
    assert!(room(&sources).resized(Cell::new(16_000, 16_000), Cell::default()).is_err());
}

#[test]
fn a_new_level_compiles_and_keeps_its_size_without_its_layers() {
    let mut sources = project(&[]);
    Change::Create { kind: "levels", id: "new".into(), value: blank_level(Cell::new(30, 12), 16) }
        .apply(&mut sources)
        .unwrap();
    assert_eq!(
        compile_gameplay(&sources).unwrap().levels.find("new").unwrap().size_in_tiles(),
        (30, 12)
    );

    let size = room(&sources).size;
    room(&sources).without_layer(0).apply(&mut sources).unwrap();
    assert_eq!((room(&sources).size, room(&sources).level.layers.len()), (size, 0));
}

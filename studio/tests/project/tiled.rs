//! Tiled's maps, from small ones written here.

use std::io::Write;

use backtick_sim::definitions::{Facing, PathEnd};
use backtick_sim::{Fx, Name, Vec2};
use backtick_studio::project;
use base64::Engine;
use flate2::Compression;

use crate::fixture::{Desk, area, assert_warns, png, point};

/// Tile 1 has no class; 2 is a ladder; 3 rises to the right; 4 costs 7; 5 is a crab; 6 is animated.
pub const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" columns="4">
  <image source="t.png" width="64" height="32"/>
  <tile id="1" type="ladder"/><tile id="2" class="slope_up"/>
  <tile id="3"><properties><property name="cost" type="int" value="7"/></properties></tile>
  <tile id="4" type="crab"/>
  <tile id="5"><animation><frame tileid="5" duration="100"/><frame tileid="6" duration="250"/></animation></tile>
</tileset>"#;

/// A map of 4 × 3 tiles of 16 px.
pub fn tmx(body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">{TILESET}{body}</map>"#
    )
}

pub fn layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

pub fn floor() -> String {
    layer("name='solid'", "0,0,0,0, 0,0,0,0, 1,1,1,1")
}

pub fn with_objects(objects: &str) -> String {
    tmx(&format!("{}<objectgroup name='things'>{objects}</objectgroup>", floor()))
}

#[test]
fn a_map_that_follows_the_conventions_has_no_warning_and_brings_its_art() {
    let desk = Desk::new();
    desk.write("t.png", png(64, 32));
    let import = desk.import(
        "cave.tmx",
        &with_objects("<object id='1' type='player_start' x='8' y='8' width='16' height='24'/>"),
    );
    assert_eq!(import.warnings, [""; 0]);
    let report = &import.levels[0];
    assert_eq!((&*report.name, report.width, report.height, report.tile_size), ("cave", 4, 3, 16));
    assert_eq!((&report.layers[..], report.objects), (&[("solid".to_owned(), 4)][..], 1));
    assert_eq!(desk.level("cave").start, point(16, 20));
    let compiled = project::compile(&desk.sources());
    assert_eq!((compiled.problems, compiled.assets.tile_count("cave:t")), (vec![], 8));
}

#[test]
fn every_encoding_gives_the_same_level_in_xml_and_in_json() {
    let cells: [u32; 12] = [0, 0, 0, 0x8000_0001, 0, 1, 0, 0, 1, 1, 1, 1];
    let raw: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&raw).and(zlib.write_all(&raw)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let xml = |data: String| tmx(&format!("<layer name='solid'>{data}</layer>"));
    let json = |data: String| {
        let layer = format!(r#"{{"type": "tilelayer", "name": "solid", {data}}}"#);
        format!(
            r#"{{"version": 1, "width": 4.0, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": [{layer}]}}"#
        )
    };
    let mut maps = vec![
        xml(format!("<data>{}</data>", cells.map(|gid| format!("<tile gid='{gid}'/>")).concat())),
        xml(format!(
            "<data encoding='csv'>\r\n{}\r\n</data>",
            cells.map(|gid| gid.to_string()).join(",\r\n")
        )),
        json(format!(r#""data": {cells:?}"#)),
    ];
    for (name, bytes) in [
        ("", raw.clone()),
        ("gzip", gzip.finish().unwrap()),
        ("zlib", zlib.finish().unwrap()),
        ("zstd", zstd),
    ] {
        let text = base64::engine::general_purpose::STANDARD.encode(bytes);
        maps.push(xml(format!("<data encoding='base64' compression='{name}'>\n {text}\n</data>")));
        maps.push(json(format!(
            r#""encoding": "base64", "compression": "{name}", "data": "{text}""#
        )));
    }
    for map in maps {
        let desk = Desk::new();
        desk.import("m.tmx", &map);
        assert_eq!(desk.materials("m"), ["...#", ".#..", "####"], "{map}");
    }
}

#[test]
fn a_material_comes_from_the_tile_then_the_layer_then_the_group_and_hidden_layers_count() {
    let desk = Desk::new();
    let body = [
        layer("name='Ground' class='solid' visible='0'", "0,0,0,0, 0,0,0,0, 1,2,1,1"),
        layer("name='One-Way'", "1,0,0,0, 0,0,0,0, 0,0,0,0"),
        format!(
            "<group name='water'><group name='g'>{}</group></group>",
            layer("name='pond'", "0,1,0,0, 0,0,0,0, 0,0,0,0")
        ),
        layer("name='hazard'", "0,0,1,0, 0,0,0,0, 0,0,0,0"),
        layer("name='clouds'", "0,0,0,1, 0,0,0,0, 0,0,0,0"),
    ];
    desk.import("m.tmx", &tmx(&body.concat()));
    assert_eq!(desk.materials("m"), ["=~^.", "....", "#H##"]);
    assert!(!desk.level("m").layers[0].visible);
}

#[test]
fn a_slope_follows_the_flips_of_its_tile() {
    let desk = Desk::new();
    let [x, y, diagonal] = [1u32 << 31, 1 << 30, 1 << 29];
    let cells = format!("{},{},{},{}, 0,0,0,0, 0,0,0,0", 3, 3 | x, 3 | diagonal | x, 3 | y);
    assert_warns(&desk.import("m.tmx", &tmx(&layer("name='hills'", &cells))), "upside down");
    assert_eq!(desk.materials("m")[0], r"/\\#");
    let layer = &desk.level("m").layers[0];
    let turned = &layer.tiles()[&layer.rows[0].chars().nth(2).unwrap()];
    assert_eq!(
        (turned.index, turned.flip_x, turned.flip_y, turned.flip_diagonal),
        (2, true, false, true)
    );
}

#[test]
fn a_layer_named_cost_gives_path_costs() {
    let desk = Desk::new();
    desk.import("m.tmx", &tmx(&layer("name='cost'", "4,1,0,0, 0,0,0,0, 0,0,0,0")));
    let definitions = desk.definitions();
    assert_eq!(
        [0, 1, 2].map(|x| definitions.terrain(Name::of("m")).unwrap().cost(x, 0)),
        [7, 5, 1]
    );
}

#[test]
fn groups_pass_on_offsets_parallax_and_opacity() {
    let desk = Desk::new();
    let members = [
        layer("name='sky' offsetx='3' parallaxx='0.5' opacity='0.5'", "1,0,0,0, 0,0,0,0, 0,0,0,0"),
        layer("name='solid' parallaxx='2'", "1,0,0,0, 0,0,0,0, 0,0,0,0"),
        "<objectgroup offsety='4'><object id='1' type='coin' x='30' y='2'/></objectgroup>"
            .to_owned(),
    ];
    desk.import(
        "m.tmx",
        &tmx(&format!(
            "<group offsetx='16' parallaxx='0.5' opacity='0.5'>{}</group>",
            members.concat()
        )),
    );
    let level = desk.level("m");
    let (sky, quarter) = (&level.layers[0], Fx::ratio(1, 4));
    assert_eq!((sky.offset, sky.parallax.x, sky.opacity), (point(19, 0), quarter, quarter));
    assert_eq!(desk.materials("m")[0], ".#..");
    assert_eq!(level.pickups[0].at, point(46, 6));
}

pub fn infinite(chunks: &[(i32, i32)], objects: &str) -> String {
    let chunk = |(x, y): &(i32, i32)| {
        format!("<chunk x='{x}' y='{y}' width='2' height='2'>0,0,1,1</chunk>")
    };
    let chunks: String = chunks.iter().map(chunk).collect();
    tmx(&format!("{}<objectgroup>{objects}</objectgroup>", layer("name='solid'", &chunks)))
        .replace("<map ", "<map infinite='1' ")
}

#[test]
fn an_infinite_map_with_negative_chunks_is_moved_to_the_origin() {
    let desk = Desk::new();
    desk.import(
        "m.tmx",
        &infinite(&[(-2, -2), (2, 0)], "<object id='1' type='coin' x='-24' y='-24'/>"),
    );
    assert_eq!(desk.materials("m"), ["......", "##....", "......", "....##"]);
    assert_eq!(desk.level("m").pickups[0].at, point(8, 8));
}

#[test]
fn a_tile_object_hangs_from_its_bottom_left_and_inherits_its_tiles_class() {
    let desk = Desk::new();
    let flipped = 5u32 | 1 << 31;
    let map = with_objects(&format!(
        "<object id='1' gid='5' x='16' y='16'/><object id='2' gid='{flipped}' x='32' y='32' width='32' height='32'/>"
    ));
    desk.import("m.tmx", &map);
    let spawns = desk.level("m").spawns;
    assert_eq!(
        [0, 1].map(|at| (spawns[at].at, spawns[at].facing)),
        [(point(24, 8), Facing::Right), (point(48, 16), Facing::Left)]
    );
    desk.import("m.tmx", &map.replace("<tileset ", "<tileset objectalignment='center' "));
    assert_eq!(desk.level("m").spawns[0].at, point(16, 16));
}

/// Each tile of the decoration layers: its bottom left corner in the level, and its number.
fn scenery(desk: &Desk) -> Vec<(Vec2, u32)> {
    let mut tiles = Vec::new();
    for layer in desk.level("m").layers.iter().filter(|layer| layer.decoration) {
        for (row, glyphs) in (1..).zip(layer.rows.iter()) {
            for (column, glyph) in (0..).zip(glyphs.chars()).filter(|(_, glyph)| *glyph != '.') {
                let foot = point(column * 16, row * 16) + layer.offset;
                tiles.push((foot, layer.legend[&glyph.to_string()].index));
            }
        }
    }
    tiles
}

#[test]
fn a_tile_object_of_no_known_class_is_drawn_where_it_stands_and_at_its_layers_depth() {
    let desk = Desk::new();
    desk.write("t.png", png(64, 32));
    let objects = "<object gid='1' type='tree' x='0' y='32'/><object gid='7' type='tree' x='32' y='32'/>\
        <object gid='8' type='tree' x='32' y='32'/><object gid='1' type='tree' x='-5' y='57'/>\
        <object gid='1' type='tree' x='16' y='16' visible='0'/><object gid='5' x='16' y='32'/>";
    let map = tmx(&format!(
        "{}<objectgroup name='trees' offsetx='16'>{objects}</objectgroup>{}",
        floor(),
        layer("name='mist'", "1,0,0,0, 0,0,0,0, 0,0,0,0")
    ));
    let map = map.replace("<image", "<tileoffset x='2' y='3'/><image");
    assert_warns(&desk.import("m.tmx", &map), "4 objects are only scenery");
    let drawn = [(point(16, 32), 0), (point(48, 32), 6), (point(48, 32), 7), (point(11, 57), 0)];
    assert_eq!(scenery(&desk), drawn);
    let ids = Vec::from_iter(desk.level("m").layers.into_iter().map(|layer| layer.id));
    assert_eq!(ids, ["solid", "trees", "trees_2", "trees_3", "mist"]);
    assert_eq!(desk.materials("m"), ["....", "....", "####"]);

    desk.write("game/imports/mapping.toml", "tree = 'ignore'");
    let import = desk.try_import("m.tmx", None).unwrap();
    assert!(import.warnings.iter().all(|it| !it.contains("tree")), "{:?}", import.warnings);
    assert_eq!(scenery(&desk), drawn);

    desk.write("game/imports/mapping.toml", "tree = 'coin'");
    desk.try_import("m.tmx", None).unwrap();
    assert_eq!(scenery(&desk), []);
}

#[test]
fn scenery_that_cannot_be_drawn_as_the_map_has_it_is_a_warning() {
    let desk = Desk::new();
    let object = |x, y| format!("<object gid='1' x='{x}' y='{y}'/>");
    let objects = String::from_iter((0..16).map(|x| object(x, 16))) + &object(32, 33);
    assert_warns(&desk.import("m.tmx", &with_objects(&objects)), "up to 1 px from their places");
    assert_eq!(scenery(&desk).len(), 17);
    let pile = with_objects(&object(0, 16).repeat(18));
    assert_warns(&desk.import("m.tmx", &pile), "no room to draw 2 of");
    let large = with_objects("<object gid='1' x='0' y='32' width='32' height='32'/>");
    assert_warns(&desk.import("m.tmx", &large), "at their tile's own size");
    let ladder = with_objects("<object gid='2' x='0' y='32'/>");
    assert_warns(&desk.import("m.tmx", &ladder), "ladder lose their pictures");
}

#[test]
fn a_template_gives_class_and_properties_and_its_tile_is_of_its_own_tileset() {
    let desk = Desk::new();
    desk.write(
        "parts/set.json",
        r#"{"name": "s", "tilewidth": 8, "tileheight": 8, "tiles": {"4": {"type": "coin"}}}"#,
    );
    desk.write(
        "parts/coin.tx",
        "<template><tileset firstgid='1' source='set.json'/><object gid='5'/></template>",
    );
    desk.write("parts/zone.tj", r#"{"type": "template", "object": {"type": "trigger", "width": 8, "height": 9, "properties": {"repeat": "true"}}}"#);
    desk.import("m.tmx", &with_objects(r"<object id='1' template='parts\Coin.tx' x='8' y='16'/><object id='2' template='parts/zone.tj' x='1' y='2' width='5'/>"));
    let level = desk.level("m");
    assert_eq!((level.spawns.len(), level.pickups[0].at), (0, point(12, 12)));
    assert_eq!((level.triggers[0].area, level.triggers[0].repeat), (area(1, 2, 5, 9), true));
}

#[test]
fn lines_become_paths_and_references_lead_to_them() {
    let desk = Desk::new();
    desk.import("m.tmx", &with_objects(
        "<object id='1' type='crab' x='8' y='20'><properties><property name='Route' type='object' value='2'/></properties></object>
         <object id='2' name='beat' x='8' y='20' rotation='90'><polyline points='0,0 0,-40'/></object>
         <object id='3' class='lift' x='10' y='4'><polygon points='0,0 8,0 8,8'/></object>",
    ));
    let level = desk.level("m");
    let (beat, round) = (
        level.path(level.spawns[0].path.name()).unwrap(),
        level.path(level.platforms[0].path.name()).unwrap(),
    );
    assert_eq!((beat.id.as_str(), &beat.points[..]), ("beat", &[point(8, 20), point(48, 20)][..]));
    assert_eq!(
        (level.platforms[0].at, round.points[2], round.end),
        (point(10, 4), point(18, 12), PathEnd::Loop)
    );
}

#[test]
fn a_property_that_does_not_fit_is_a_warning_and_the_level_still_compiles() {
    let desk = Desk::new();
    let properties = [
        ("enemy", "crab"),
        ("count", "0"),
        ("Interval", "1.5"),
        ("facing", "up"),
        ("path", "none"),
        ("mood", "x"),
    ];
    let properties = properties
        .map(|(name, value)| format!("<property name='{name}' value='{value}'/>"))
        .concat();
    let import = desk.import("m.tmx", &with_objects(&format!("<object id='1' type='spawner' x='8' y='8'><properties>{properties}</properties></object>")));
    ["\"count\"", "\"facing\"", "\"path\"", "\"mood\""]
        .iter()
        .for_each(|name| assert_warns(&import, name));
    let spawner = &desk.level("m").spawners[0];
    assert_eq!(
        (spawner.enemy.as_str(), spawner.count, spawner.interval),
        ("crab", 1, Fx::ratio(3, 2))
    );
}

#[test]
fn a_start_marked_at_the_feet_stands_on_the_ground() {
    let desk = Desk::new();
    desk.import(
        "m.tmx",
        &with_objects("<object id='1' name='PlayerStart' x='20' y='32'><point/></object>"),
    );
    assert_eq!(desk.level("m").start, point(20, 20));
}

#[test]
fn what_is_unknown_or_missing_is_a_warning_and_the_level_still_opens() {
    let desk = Desk::new();
    let map = with_objects(
        "<object id='7' type='dragon' x='1' y='2' width='3' height='4'/><object id='8' template='gone.tx'/>",
    );
    let import = desk.import(
        "m.tmx",
        &map.replace("<layer", "<tileset firstgid='50' source='gone.tsx'/><layer"),
    );
    ["t.png is missing", "\"dragon\"", "gone.tx", "gone.tsx", "player_start"]
        .iter()
        .for_each(|it| assert_warns(&import, it));
    let level = desk.level("m");
    assert_eq!((level.notes[0].class.as_str(), level.notes[0].area), ("dragon", area(1, 2, 3, 4)));
    assert_eq!(level.start, point(8, 20));
    let shown: Vec<_> =
        project::compile(&desk.sources()).problems.into_iter().map(|it| it.message).collect();
    assert_eq!(shown, import.warnings);
}

#[test]
fn the_saved_mapping_covers_other_names() {
    let desk = Desk::new();
    let body = [
        layer("name='Rocks'", "0,0,0,0, 0,0,0,0, 1,1,1,0"),
        layer("name='Gems'", "0,0,1,0, 0,0,0,0, 0,0,0,0"),
        "<objectgroup name='Walls'><object id='1' x='48' y='0' width='16' height='32'/></objectgroup>".to_owned(),
    ];
    desk.import("m.tmx", &tmx(&body.concat()));
    for (name, meaning) in [("Rocks", "solid"), ("Gems", "coin"), ("Walls", "ladder")] {
        desk.replace(
            "game/imports/mapping.toml",
            &format!("# \"{name}\" = \"\""),
            &format!("{name} = '{meaning}'"),
        );
    }
    desk.try_import("m.tmx", None).unwrap();
    assert_eq!(desk.materials("m"), ["...H", "...H", "###."]);
    let level = desk.level("m");
    assert_eq!((level.pickups[0].at, level.notes.len()), (point(40, 8), 0));
}

#[test]
fn animated_tiles_and_image_layers_reach_the_presentation() {
    let desk = Desk::new();
    desk.write("t.png", png(64, 32));
    desk.write("far/t.png", png(8, 8));
    let sky = "<imagelayer name='sky' offsety='5' parallaxx='0.25' repeatx='1'><image source='far/t.png'/></imagelayer>";
    desk.import(
        "m.tmx",
        &tmx(&format!("{sky}{}", layer("name='water'", "6,0,0,0, 0,0,0,0, 0,0,0,0"))),
    );
    let assets = project::compile(&desk.sources()).assets;
    let frames = &assets.presentation().tilesets["m:t"].tiles["5"].frames;
    assert_eq!((frames[1].tile, frames[1].seconds), (6, Fx::ratio(1, 4)));
    let sky = &assets.presentation().backdrops[desk.level("m").backdrop.as_str()].layers[0];
    assert_eq!(
        (sky.offset, sky.parallax.x, sky.repeat.name()),
        (point(0, 5), Fx::ratio(1, 4), "x")
    );
    assert_eq!(*assets.files()[&sky.image], png(8, 8));
    assert_eq!(assets.files().len(), 2);
}

#[test]
fn cells_that_are_not_square_are_divided() {
    let desk = Desk::new();
    let map = tmx(&layer("name='solid'", "0,0,0,0, 1,0,0,0, 0,0,0,1")).replacen(
        "tilewidth=\"16\"",
        "tilewidth=\"32\"",
        1,
    );
    assert_warns(&desk.import("m.tmx", &map), "tiles of 16 px");
    assert_eq!(desk.materials("m"), ["........", "##......", "......##"]);
}

#[test]
fn what_cannot_be_represented_or_read_is_refused_by_name() {
    let desk = Desk::new();
    let huge =
        tmx(&floor()).replace("width=\"4\" height=\"3\"", "width='4000000' height='4000000'");
    let deep = tmx(&format!("{}{}", "<group>".repeat(50_000), "</group>".repeat(50_000)));
    let cases = [
        (tmx("").replace("orthogonal", "isometric"), "isometric"),
        (tmx("").replace("orthogonal", "hexagonal"), "hexagonal"),
        (tmx("").replace("orthogonal", "staggered"), "staggered"),
        (TILESET.to_owned(), "a Tiled tileset, not a map"),
        (tmx(&layer("name='solid'", "1,1")), "2 of its 12 cells"),
        (tmx(&layer("name='solid'", "1,x")), "\"x\" is not a tile number"),
        (tmx(&floor())[..300].to_owned(), "not valid XML"),
        (r#"{"name": "package"}"#.to_owned(), "not a map"),
        (format!("{{\"layers\": {}", "[".repeat(50_000)), "not valid JSON"),
        (String::new(), "empty"),
        (huge, "limit"),
        (infinite(&[(0, 0), (2_000_000, 2_000_000)], ""), "limit"),
        (deep, "nested"),
    ];
    for (map, expected) in cases {
        let error = desk.refusal("m.tmx", &map);
        assert!(error.contains("m.tmx") && error.contains(expected), "no {expected:?} in {error}");
    }
}

#[test]
fn a_layer_that_unpacks_to_more_than_its_cells_is_refused() {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(&vec![0; 1 << 22]).unwrap();
    let text = base64::engine::general_purpose::STANDARD.encode(zlib.finish().unwrap());
    let map = tmx(&format!(
        "<layer name='a'><data encoding='base64' compression='zlib'>{text}</data></layer>"
    ));
    assert!(Desk::new().refusal("m.tmx", &map).contains("more than its 12 cells"));
}

#[test]
fn a_name_that_is_nearly_known_gets_a_suggestion() {
    let desk = Desk::new();
    desk.write("t.png", png(64, 32));
    desk.write("game/imports/mapping.toml", "Money = 'coim'");
    let objects = "<object id='1' type='crabb' x='8' y='8'/><object id='2' type='Money' x='8' y='8'/>
        <object id='3' type='crab' x='8' y='8'><properties><property name='facng' value='left'/></properties></object>
        <object id='4' type='spawner' x='8' y='8'><properties><property name='enemy' value='carb'/></properties></object>";
    let import = desk.import("cave.tmx", &with_objects(objects));
    assert_warns(&import, "\"crabb\" (did you mean \"crab\"?)");
    assert_warns(&import, "or definition (did you mean \"coin\"?)");
    assert_warns(&import, "\"facng\" (did you mean \"facing\"?)");
    assert_warns(&import, "among the enemies (did you mean \"crab\"?)");
}

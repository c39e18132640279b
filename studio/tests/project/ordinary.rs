//! Maps and file names as other systems and editors save them, and maps that are past a limit.

use std::fs;
use std::path::Path;

use backtick_studio::project::edit::{Change, Draft};
use backtick_studio::project::{self, import};

use crate::fixture::{Desk, png};
use crate::tiled::{floor, tmx, with_objects};

const TMX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="3" tilewidth="16" tileheight="16">
  <tileset firstgid="1"/>
  <layer name="solid"><data encoding="csv">
0,0,
0,0,
1,1
</data></layer>
  <objectgroup><object id="1" name="porte à côté" type="trigger" x="16" y="0"/></objectgroup>
</map>
"#;

const TMJ: &str = r#"{
  "type": "map", "width": 2, "height": 3, "tilewidth": 16, "tileheight": 16,
  "layers": [
    { "type": "tilelayer", "name": "solid", "data": [0, 0, 0, 0, 1, 1] },
    { "type": "objectgroup", "objects": [{ "name": "porte à côté", "type": "trigger", "x": 16 }] }
  ]
}
"#;

const LDTK: &str = r#"{
  "jsonVersion": "1.5.3", "defs": {},
  "levels": [{ "identifier": "m", "pxWid": 32, "pxHei": 48, "layerInstances": [
    { "__identifier": "Things", "__type": "Entities", "__cWid": 2, "__cHei": 3, "__gridSize": 16,
      "entityInstances": [{ "__identifier": "Trigger", "px": [16, 0],
        "fieldInstances": [{ "__identifier": "id", "__value": "porte à côté" }] }] },
    { "__identifier": "Solid", "__type": "IntGrid", "__cWid": 2, "__cHei": 3, "__gridSize": 16,
      "intGridCsv": [0, 0, 0, 0, 1, 1] }
  ] }]
}
"#;

/// As macOS writes names: each accent after its letter.
fn decomposed(text: &str) -> String {
    text.replace('à', "a\u{300}").replace('ô', "o\u{302}").replace('é', "e\u{301}")
}

fn files_under(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        match path.is_dir() {
            true => names.extend(files_under(&path).iter().map(|file| format!("{name}/{file}"))),
            false => names.push(name),
        }
    }
    names.sort();
    names
}

#[test]
fn a_map_gives_the_same_level_however_it_is_saved() {
    type Save = fn(&str) -> Vec<u8>;
    let ways: [(&str, Save); 8] = [
        ("a byte order mark", |text| format!("\u{feff}{text}").into()),
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("tabs", |text| text.replace("  ", "\t").into()),
        ("trailing spaces", |text| text.replace('\n', "  \n").into()),
        ("no final newline", |text| text.trim_end().into()),
        ("decimal points", |text| text.replace("16", "16.0").replace("1,", "1.0,").into()),
        ("decomposed accents", |text| decomposed(text).into()),
        ("UTF-16", |text| {
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
        }),
    ];
    for (file, text) in [("m.tmx", TMX), ("m.tmj", TMJ), ("m.ldtk", LDTK)] {
        let plain = Desk::new();
        plain.import(file, text);
        assert_eq!(plain.materials("m"), ["..", "..", "##"]);
        assert_eq!(plain.level("m").triggers[0].id.as_str(), "porte à côté");
        for (way, save) in ways {
            let desk = Desk::new();
            desk.write(file, save(text));
            desk.try_import(file, None).unwrap();
            let hashes = [&desk, &plain].map(|desk| desk.definitions().content_hash());
            assert_eq!(hashes[0], hashes[1], "{file} with {way}");
        }
    }
}

#[test]
fn a_number_that_is_none_is_refused_and_not_taken_for_zero() {
    let cases = [
        (TMX.replace("x=\"16\"", "x=\"16,5\""), "in \"porte à côté\": \"x\" must be a number"),
        (TMJ.replace("\"x\": 16", "\"x\": \"n/a\""), "and is \"n/a\""),
        (LDTK.replace("1, 1]", "\"1\", \"1\"]"), "in \"Solid\": \"intGridCsv\" must hold nothing"),
    ];
    for (map, expected) in cases {
        let error = Desk::new().refusal("m.json", &map);
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_file_named_on_a_mac_is_found_by_its_name_as_typed_and_saved_in_place() {
    let desks = [Desk::new(), Desk::new()];
    let file = "weapons/épée à feu.toml";
    for (desk, name) in desks.iter().zip([file.to_owned(), decomposed(file)]) {
        desk.write(&format!("game/{name}"), "");
        desk.write("game/heroes/ann.toml", "weapons = ['épée à feu']");
    }
    let [typed, mac] = desks;
    assert_eq!(typed.definitions().content_hash(), mac.definitions().content_hash());

    let (before, mut draft) = (files_under(&mac.root()), Draft::new(mac.sources()));
    let (path, value) = (vec!["slot".into()], backtick_sim::Value::Int(2));
    draft.apply("Edit", &Change::Set { file: file.to_owned(), path, value }).unwrap();
    draft.save(&mac.root()).unwrap();
    assert_eq!(mac.read(&decomposed(&format!("game/{file}"))).trim(), "slot = 2");
    assert_eq!(files_under(&mac.root()), before);
}

#[test]
fn a_map_named_on_a_mac_finds_its_image_and_stays_linked() {
    let (desk, map) = (Desk::new(), decomposed("côté/la forêt d'été.tmx"));
    desk.write(&decomposed("côté/pré.png"), png(64, 32));
    let text =
        with_objects("<object type='player_start' x='8' y='8'/>").replace("t.png", "pré.png");
    assert_eq!(desk.import(&map, &text).warnings, [""; 0]);
    assert_eq!(import::outdated(&desk.root(), &desk.sources()), []);

    desk.replace(&map, "1,1,1,1", "1,1,1,0");
    assert_eq!(import::outdated(&desk.root(), &desk.sources()).len(), 1);
    assert_eq!(desk.try_import(&map, None).unwrap().levels[0].name, "la forêt d'été");
    assert_eq!(desk.materials("la forêt d'été")[2], "###.");
}

#[test]
fn no_name_in_a_map_makes_it_write_outside_the_project() {
    let desk = Desk::new();
    desk.write("maps/t.png", png(64, 32));
    let outside = |desk: &Desk| {
        let files = files_under(&desk.path("")).into_iter();
        Vec::from_iter(files.filter(|file| !file.starts_with("game/")))
    };
    for name in [
        "../../out",
        "..\\\\..\\\\out",
        "..",
        &desk.path("out").to_string_lossy().replace('\\', "/"),
    ] {
        let tiled = tmx(&floor()).replace("name=\"t\"", &format!("name=\"{name}\""));
        desk.import("maps/m.tmx", &tiled.replace("t.png", "../maps/./t.png"));
        desk.import("maps/w.ldtk", &LDTK.replace("\"m\"", &format!("\"{name}\"")));
        assert!(desk.try_import("maps/m.tmx", Some(name)).is_err(), "{name}");
    }
    // A level may come from a stranger too, with a link that the next import follows.
    desk.replace("game/levels/m.toml", "art = \"m\"", "art = \"../../../out\"");
    desk.try_import("maps/m.tmx", None).unwrap();
    assert_eq!(outside(&desk), ["maps/m.tmx", "maps/t.png", "maps/w.ldtk"]);
    assert!(project::compile(&desk.sources()).valid().is_ok());
}

#[test]
fn a_level_past_a_limit_is_refused_before_its_layers_are_unpacked() {
    let damaged = "<layer name='a'><data encoding='base64'>!</data></layer>";
    let large = tmx(damaged).replace("width=\"4\" height=\"3\"", "width='8000' height='8000'");
    let cases = [
        (large, "the limits are 16777216 tiles"),
        (tmx(&damaged.repeat(257)), "257 layers, and the limit is 256"),
        (LDTK.replace("\"pxWid\": 32", "\"pxWid\": 262160"), "262144 px a side"),
    ];
    for (map, expected) in cases {
        let error = Desk::new().refusal("m.json", &map);
        assert!(error.contains(expected), "{error}");
    }
}

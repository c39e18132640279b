//! LDtk's projects, from small ones written here.

use backtick_sim::Name;
use serde_json::{Value, json};

use crate::fixture::{Desk, assert_warns, point};

fn project(levels: Value) -> Value {
    let values = json!([
        { "value": 1, "identifier": "solid" },
        { "value": 2, "identifier": "Ladder" },
        { "value": 3, "identifier": "pond", "groupUid": 1 },
        { "value": 4, "identifier": "moss" },
        { "value": 5, "identifier": "slope_down" },
    ]);
    let groups = json!([{ "uid": 1, "identifier": "water" }]);
    let tags = json!([{ "enumValueId": "Hazard", "tileIds": [9] }]);
    json!({
        "jsonVersion": "1.5.3",
        "defs": {
            "layers": [{ "uid": 1, "intGridValues": values, "intGridValuesGroups": groups }],
            "tilesets": [{ "uid": 7, "identifier": "set", "tileGridSize": 16, "enumTags": tags }],
        },
        "levels": levels,
    })
}

/// A level of 64 × 32 px. Layers are listed from the top.
fn level(uid: u32, name: &str, layers: Value) -> Value {
    json!({ "uid": uid, "identifier": name, "pxWid": 64, "pxHei": 32, "layerInstances": layers })
}

fn layer(name: &str, kind: &str, cell: u32, more: Value) -> Value {
    let mut layer = json!({
        "__identifier": name, "__type": kind, "__gridSize": cell, "__cWid": 64 / cell, "__cHei": 32 / cell,
    });
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    layer
}

fn grid(values: &[u32]) -> Value {
    layer("Ground", "IntGrid", 16, json!({ "layerDefUid": 1, "intGridCsv": values }))
}

fn one_level(layers: Value) -> String {
    project(json!([level(0, "A", layers)])).to_string()
}

#[test]
fn an_int_grid_value_or_its_group_names_a_material() {
    let desk = Desk::new();
    let import = desk.import("w.ldtk", &one_level(json!([grid(&[2, 3, 4, 0, 1, 1, 1, 5])])));
    assert_eq!(desk.materials("A"), ["H~..", r"###\"]);
    assert_eq!(import.levels[0].layers, [("Ground".to_owned(), 7)]);
    assert_warns(&import, "\"moss\"");
}

#[test]
fn the_values_of_a_layer_named_cost_are_costs() {
    let desk = Desk::new();
    let costs = layer("Cost", "IntGrid", 16, json!({ "intGridCsv": [9, 2, 0, 0, 0, 0, 0, 0] }));
    desk.import("w.ldtk", &one_level(json!([costs])));
    let definitions = desk.definitions();
    assert_eq!(
        [0, 1, 2].map(|x| definitions.terrain(Name::of("A")).unwrap().cost(x, 0)),
        [9, 2, 1]
    );
}

#[test]
fn layers_come_top_first_and_stacked_tiles_are_all_kept() {
    let desk = Desk::new();
    let stack = json!([{ "px": [16, 0], "t": 3, "f": 0 }, { "px": [16, 0], "t": 9, "f": 3 }]);
    let top =
        layer("Top", "AutoLayer", 16, json!({ "__tilesetDefUid": 7, "autoLayerTiles": stack }));
    let actors = layer("Things", "Entities", 16, json!({}));
    desk.import("w.ldtk", &one_level(json!([top, actors, grid(&[0; 8])])));
    let layers = desk.level("A").layers;
    let order: Vec<_> = layers.iter().map(|layer| (layer.id.as_str(), layer.front)).collect();
    assert_eq!(order, [("Ground", false), ("Top", true), ("Top_2", true)]);
    let tiles = [1, 2].map(|at| layers[at].legend["a"].clone());
    assert_eq!(
        tiles.map(|it| (it.index, it.flip_x, it.flip_y)),
        [(3, false, false), (9, true, true)]
    );
    assert_eq!(desk.materials("A")[0], ".^..");
}

#[test]
fn layers_of_different_grids_share_the_finest() {
    let desk = Desk::new();
    let mut fine = [0; 32];
    fine[7] = 2;
    let fine = layer("Fine", "IntGrid", 8, json!({ "layerDefUid": 1, "intGridCsv": fine }));
    let import = desk.import("w.ldtk", &one_level(json!([fine, grid(&[0, 0, 0, 0, 1, 5, 0, 0])])));
    assert_eq!(desk.materials("A"), [".......H", "........", r"##\.....", r"###\...."]);
    assert_eq!(import.levels[0].layers, [("Ground".to_owned(), 2), ("Fine".to_owned(), 1)]);
}

#[test]
fn an_entity_is_placed_by_its_pivot_and_its_fields_give_paths_and_references() {
    let desk = Desk::new();
    let entity = |class, iid, px: [i32; 2], fields: Value| {
        let fields = fields.as_object().unwrap().iter();
        let fields: Vec<_> =
            fields.map(|(name, value)| json!({ "__identifier": name, "__value": value })).collect();
        json!({ "__identifier": class, "iid": iid, "px": px, "__pivot": [0.5, 1], "width": 16, "height": 16, "fieldInstances": fields })
    };
    let entities = json!([
        entity("PlayerStart", "a-1", [8, 32], json!({})),
        entity(
            "Crab",
            "b-1",
            [24, 32],
            json!({ "patrol": [{ "cx": 2, "cy": 1 }], "Facing": "Right", "loot": null })
        ),
        entity("Lift", "c-1", [8, 16], json!({ "track": { "entityIid": "d-1" } })),
        entity("Path", "d-1", [8, 16], json!({ "name": "rail", "to": { "cx": 1, "cy": 0 } })),
    ]);
    let things = layer(
        "Things",
        "Entities",
        16,
        json!({ "entityInstances": entities, "__pxTotalOffsetX": 4 }),
    );
    assert_eq!(desk.import("w.ldtk", &one_level(json!([things]))).levels[0].objects, 4);
    let level = desk.level("A");
    assert_eq!(
        (level.start, level.spawns[0].at, level.spawns[0].facing.name()),
        (point(12, 20), point(28, 24), "right")
    );
    assert_eq!(
        level.path(level.spawns[0].path.name()).unwrap().points,
        [point(28, 24), point(44, 24)]
    );
    assert_eq!(level.platforms[0].path.as_str(), "rail");
    assert_eq!(level.path(Name::of("rail")).unwrap().points, [point(12, 8), point(28, 8)]);
}

#[test]
fn levels_come_from_every_world_and_from_separate_files() {
    let desk = Desk::new();
    desk.write("w/B.ldtkl", level(1, "B", json!([grid(&[1; 8])])).to_string());
    let mut separate = level(1, "B", Value::Null);
    separate["externalRelPath"] = json!("w/B.ldtkl");
    let mut world = project(json!([]));
    world["worlds"] = json!([{ "levels": [level(0, "Z", json!([])), separate] }, { "levels": [level(2, "B", json!([]))] }]);
    let names: Vec<_> =
        desk.import("w.ldtk", &world.to_string()).levels.into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["Z", "B", "B_2"]);
    assert_eq!((desk.materials("B")[0].as_str(), desk.level("Z").next.as_str()), ("####", "B"));
    assert_eq!(desk.try_import("w.ldtk", Some("moon")).unwrap().levels[0].name, "moon_Z");
    std::fs::remove_file(desk.path("w/B.ldtkl")).unwrap();
    assert!(desk.refusal("w.ldtk", &world.to_string()).contains("B.ldtkl"));
}

#[test]
fn a_level_renamed_in_ldtk_is_still_the_same_level() {
    let desk = Desk::new();
    let world =
        |first| project(json!([level(0, first, json!([])), level(1, "B", json!([]))])).to_string();
    desk.import("w.ldtk", &world("A"));
    assert_eq!(desk.import("w.ldtk", &world("Renamed")).levels[0].name, "A");
}

#[test]
fn the_sparse_int_grid_of_early_versions_is_read() {
    let desk = Desk::new();
    let cells = json!([{ "coordId": 1, "v": 0 }, { "coordId": 6, "v": 1 }]);
    desk.import(
        "w.json",
        &one_level(json!([layer(
            "G",
            "IntGrid",
            16,
            json!({ "layerDefUid": 1, "intGrid": cells })
        )])),
    );
    assert_eq!(desk.materials("A"), [".#..", "..H."]);
}

#[test]
fn a_levels_name_cannot_lead_out_of_the_project() {
    let desk = Desk::new();
    let import =
        desk.import("w.ldtk", &project(json!([level(0, "../../out", json!([]))])).to_string());
    assert_eq!(import.files.paths().collect::<Vec<_>>(), ["levels/_.._out.toml"]);
    assert!(desk.try_import("w.ldtk", Some("../out")).is_err());
}

//! Other people's maps, read in place from `../shared/maps` where that folder exists.

use std::path::Path;

use serde_json::{Value, json};

use crate::fixture::Desk;

#[test]
fn each_imports_with_its_expected_counts_or_is_refused() {
    let above = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let Some(folder) = above.map(|it| it.join("shared/maps")).find(|it| it.is_dir()) else {
        return eprintln!("skipped: there is no shared/maps folder beside the checkout");
    };
    let cases: Vec<Value> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let (desk, file) = (Desk::new(), case["file"].as_str().unwrap());
        let import = desk.try_import(folder.join(file).to_str().unwrap(), None);
        if let Some(reason) = case["refused"].as_str() {
            let word = reason.split(' ').next().unwrap();
            assert!(
                import.unwrap_err().to_string().contains(&format!("{word} orientation")),
                "{file}"
            );
            continue;
        }
        let (levels, expected) = (import.unwrap().levels, case["levels"].as_array().unwrap());
        assert_eq!(levels.len(), expected.len(), "{file}");
        for (level, expected) in levels.into_iter().zip(expected) {
            let is_checked =
                |name: &str| !file.ends_with(".ldtk") || expected["layers"].get(name).is_some();
            let layers = level.layers.into_iter().filter(|(name, _)| is_checked(name));
            let layers: serde_json::Map<_, _> =
                layers.map(|(name, cells)| (name, cells.into())).collect();
            let found = json!({
                "width": level.width, "height": level.height, "tile_size": level.tile_size,
                "layers": layers, "objects": level.objects,
            });
            for (key, value) in expected.as_object().unwrap().iter().filter(|(_, it)| !it.is_null())
            {
                assert_eq!(&found[key], value, "{key} of {file}");
            }
        }
        desk.definitions();
    }
}

//! What no command shows of the files in `tests/samples`: a save, markers, and the content hash.

use std::fs;
use std::path::{Path, PathBuf};

use backtick_sim::format::{Pack, Save};
use backtick_sim::{Simulation, Value};
use backtick_studio::project::{self, Project};
use backtick_studio::timeline::{Caps, Timeline};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/samples").join(name)
}

#[test]
fn an_old_save_loads_in_its_old_pack_and_in_its_game_compiled_today() {
    let packed = Pack::from_bytes(&fs::read(sample("v1.pack")).unwrap()).unwrap().definitions;
    let sources = Project::open(Some(&sample("game"))).unwrap().sources;
    let file = fs::read(sample("v1.save")).unwrap();
    for definitions in [packed, project::compile_gameplay(&sources).unwrap()] {
        let loaded = Simulation::load(definitions, &file).expect("the content hash never changes");
        let hero = &loaded.state().players[0];
        assert_eq!((loaded.tick(), hero.health, hero.score), (30, 3, 250));
    }
    assert_eq!(Save::from_bytes(&file).unwrap().progress.get("level"), Some(&Value::from("cell")));
}

#[test]
fn an_old_timeline_has_its_branches_and_markers_and_its_checkpoints_are_not_trusted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("v1.timeline");
    fs::copy(sample("v1.timeline"), &path).unwrap();
    assert!(crate::runs::number(&path, "SELECT count(*) FROM checkpoints") > 0);
    let timeline = Timeline::open(&path, Caps::default()).unwrap();
    let [main, idle] = timeline.branches() else { panic!("there should be two branches") };
    assert_eq!((&*idle.name, idle.parent, idle.forked_at), ("idle", Some(main.id), 10));
    let [marker] = timeline.markers() else { panic!("there should be one marker") };
    assert_eq!(
        (marker.branch, marker.tick, &*marker.name, &*marker.note),
        (main.id, 26, "coin", "it appears, déjà")
    );
    assert_eq!(timeline.tape().checkpoints(0..=80), [0; 0]);
}

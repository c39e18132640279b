//! Finding uses, and renames that every reference follows.

use backtick_studio::project::edit::{Change, EditError, check_id, uses};
use backtick_studio::project::{KINDS, Sources, compile, compile_gameplay};

use crate::{ROOM, path, project, set, text};

const LEVEL: &str = r#"spawns = [{ id = "guard", enemy = "bat", at = [9, 9] }] # the bat
waves = [{ id = "first", groups = [{ enemy = "bat", at = [9, 9] }] }, { id = "bat" }]
encounters = [{ id = "fight", waves = ["first"] }]
rules = [
  { when = "death", of = "bat", do = [{ action = "start_wave", target = "bat" }] },
  { when = "wave_cleared", of = "first", do = [{ action = "signal", target = "first" }] },
  { when = "phase", of = "angry" },
]
"#;
const SCRIPT: &str = "-- world.spawn(\"enemy\", \"bat\")\nworld.spawn('enemy',  'bat', 0, 0)\nif it.name == \"bat\" then world.send(\"bat\") end\n";

fn bats() -> Sources {
    project(&[
        (ROOM, LEVEL),
        ("enemies/bat.toml", "# A bat.\nphases = [{ id = \"angry\" }]\n"),
        ("scripts/cave.lua", SCRIPT),
        (
            "presentation/art.toml",
            "[sprites.bat]\nimage = \"art/bat.png\"\n\n[reactions]\n\"death.bat\" = \"puff\" # small\ndeath = \"boom\"\n",
        ),
    ])
}

fn renamed(mut sources: Sources, kind: &'static str, id: &str, to: &str) -> Sources {
    Change::Rename { kind, id: id.to_owned(), to: to.to_owned() }.apply(&mut sources).unwrap();
    sources
}

#[test]
fn uses_are_found_by_meaning_with_their_lines() {
    let found = uses(&bats(), "enemies", "bat");
    let found = Vec::from_iter(
        found
            .iter()
            .map(|found| (found.file.as_str(), found.line, found.path.as_str(), found.is_certain)),
    );
    assert_eq!(
        found,
        [
            (ROOM, 1, "spawns[0].enemy", true),
            (ROOM, 2, "waves[0].groups[0].enemy", true),
            (ROOM, 5, "rules[0].of", true),
            ("presentation/art.toml", 5, "reactions.death.bat", true),
            ("scripts/cave.lua", 2, "", true),
            ("scripts/cave.lua", 3, "", true),
            ("scripts/cave.lua", 3, "", false),
        ]
    );
}

#[test]
fn a_rename_reaches_what_means_the_enemy_and_leaves_a_wave_or_message_of_the_same_name() {
    let sources = renamed(bats(), "enemies", "bat", "moth");
    assert_eq!(
        text(&sources, ROOM),
        LEVEL
            .replace("enemy = \"bat\"", "enemy = \"moth\"")
            .replace("of = \"bat\"", "of = \"moth\"")
    );
    assert_eq!(
        text(&sources, "scripts/cave.lua"),
        SCRIPT.replace("'bat'", "'moth'").replace("== \"bat\"", "== \"moth\"")
    );
    assert!(
        text(&sources, "presentation/art.toml")
            .contains("\"death.moth\" = \"puff\" # small\ndeath =")
    );
    assert_eq!(sources.get("enemies/bat.toml"), None);
}

#[test]
fn a_definition_keeps_the_sprite_that_it_had_by_its_id() {
    let mut sources = renamed(bats(), "enemies", "bat", "moth");
    assert_eq!(
        text(&sources, "enemies/moth.toml"),
        "# A bat.\nphases = [{ id = \"angry\" }]\nsprite = \"bat\"\n"
    );
    sources = bats();
    Change::Duplicate { kind: "enemies", id: "bat".into(), to: "big".into() }
        .apply(&mut sources)
        .unwrap();
    assert!(text(&sources, "enemies/big.toml").contains("sprite = \"bat\""));
    assert_eq!(sources.changed(&bats()), ["enemies/big.toml"]);
}

#[test]
fn a_level_s_new_name_reaches_the_game_and_its_tests() {
    let sources = renamed(
        project(&[("replays/walk.inputs", "# level room\nLevel  room # here\n30 right\n")]),
        "levels",
        "room",
        "hall",
    );
    assert_eq!(
        text(&sources, "replays/walk.inputs"),
        "# level room\nLevel  hall # here\n30 right\n"
    );
    assert_eq!(compile_gameplay(&sources).unwrap().game.first_level.as_str(), "hall");
}

#[test]
fn changing_the_id_of_a_wave_a_phase_or_a_state_takes_its_references_along() {
    let mut sources = bats();
    set(ROOM, "waves.0.id", "\"opening\"").apply(&mut sources).unwrap();
    set("enemies/bat.toml", "phases.0.id", "\"cross\"").apply(&mut sources).unwrap();
    assert_eq!(
        text(&sources, ROOM),
        LEVEL.replacen("\"first\"", "\"opening\"", 3).replace("angry", "cross")
    );
    assert!(matches!(
        set(ROOM, "waves.0.id", "\"bat\"").apply(&mut sources),
        Err(EditError::Taken { .. })
    ));

    let (file, machine) =
        ("behaviours/b.toml", "initial = \"a\"\n[states.a] # first\n[states.b]\nparent = \"a\"\n");
    sources.insert(file, machine.as_bytes());
    Change::RenameKey { file: file.into(), path: path("states.a"), to: "at rest".into() }
        .apply(&mut sources)
        .unwrap();
    assert_eq!(
        text(&sources, file),
        machine.replace("\"a\"", "\"at rest\"").replace("states.a", "states.\"at rest\"")
    );
}

#[test]
fn an_id_must_be_a_free_file_name_on_every_system() {
    for bad in
        ["", " a", "a/b", "..", "a:b", "NUL", "com1", "Hero", "hero", "a.bak", &"x".repeat(300)]
    {
        assert!(check_id(&project(&[]), "heroes", bad, None).is_err(), "{bad:?}");
    }
    assert_eq!(check_id(&project(&[]), "heroes", "Hero", Some("hero")), Ok(()));
    assert_eq!(check_id(&project(&[]), "enemies", "chauve-souris é", None), Ok(()));
}

#[test]
fn the_demo_gains_no_problem_when_one_definition_of_each_kind_is_renamed() {
    let demo = Sources::demo();
    let mut sources = demo.clone();
    for kind in KINDS {
        let id = demo.ids(kind).next().unwrap();
        sources = renamed(sources, kind, id, &format!("new {id}"));
    }
    assert_eq!(
        compile(&sources).problems.len(),
        compile(&demo).problems.len(),
        "{:#?}",
        compile(&sources).problems
    );
}

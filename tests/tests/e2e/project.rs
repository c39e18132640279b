//! `new`, `check`, `compile` and `import`.

use backtick_tests::Sandbox;
use serde_json::json;

const MAP: &str = r#"<map orientation="orthogonal" width="3" height="4" tilewidth="16" tileheight="16">
  <layer name="solid"><data encoding="csv">0,0,0, 0,0,0, 0,0,0, 1,1,1</data></layer>
  <objectgroup><object id="1" class="player_start" x="24" y="20"/></objectgroup>
</map>"#;

fn blank() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.backtick(&["new", "game", "--blank"]).expect_status(0);
    sandbox
}

#[test]
fn a_new_project_checks_passes_its_tests_and_has_annotations_for_lua() {
    let sandbox = blank();
    assert_eq!(sandbox.json(&["check", "game"])["problems"], json!([]));
    let runs = sandbox.json(&["test", "game"])["runs"].clone();
    assert_eq!(runs[0]["ok"], true);
    assert!(sandbox.read("game/.luals/backtick.d.lua").starts_with(b"---@meta"));
    sandbox.backtick(&["new", "game"]).expect_status(2).expect_text("already exists");
}

#[test]
fn a_new_project_keeps_timelines_and_what_lies_beside_them_out_of_git() {
    let ignored = String::from_utf8(blank().read("game/.gitignore")).unwrap();
    for pattern in ["*.timeline", "*.timeline-journal", "*.timeline-lock"] {
        assert!(ignored.lines().any(|line| line == pattern), "{pattern}");
    }
}

#[test]
fn a_copy_of_the_demo_compiles_to_the_same_pack_as_the_embedded_one() {
    let sandbox = Sandbox::new();
    sandbox.backtick(&["new", "copy"]).expect_status(0);
    let copy = sandbox.json(&["compile", "copy", "-o", "copy.pack"]);
    assert_eq!(copy, sandbox.json(&["compile", "-o", "demo.pack"]));
    assert!(sandbox.read("copy.pack") == sandbox.read("demo.pack"));
    assert_eq!(copy["content_hash"].as_str().unwrap().len(), 16);
    assert!(copy["levels"].as_array().unwrap().contains(&json!("jungle")));
}

#[test]
fn an_error_in_the_content_exits_with_1_and_keeps_the_old_pack() {
    let sandbox = blank();
    sandbox.write("old.pack", "old");
    sandbox.write("game/projectiles/dud.toml", "speed = 10\nlifetime = -1\n");
    let problem =
        &sandbox.backtick(&["check", "game", "--json"]).expect_status(1).json()["problems"][0];
    let place = [&problem["file"], &problem["line"], &problem["severity"]];
    assert_eq!(place, [&json!("projectiles/dud.toml"), &json!(2), &json!("error")]);
    let compiled = sandbox.backtick(&["compile", "game", "-o", "old.pack"]);
    compiled.expect_status(1).expect_text("projectiles/dud.toml:2:12");
    assert_eq!(sandbox.read("old.pack"), b"old");
}

#[test]
fn a_command_that_an_error_in_the_content_stops_still_has_its_keys() {
    let sandbox = blank();
    sandbox.write("game/projectiles/dud.toml", "lifetime = -1\n");
    for (command, keys) in [
        ("compile game -o a.pack", "content_hash levels"),
        ("ship game -o dist", "executable bytes"),
        ("record --project game --bot --ticks 1 -o a.replay", "ticks final_hash"),
        ("impact --project game a.replay", "runs"),
        ("test game", "runs"),
        ("hunt --project game -o found", "findings"),
    ] {
        let arguments = Vec::from_iter(command.split(' ').chain(["--json"]));
        let answer = sandbox.backtick(&arguments).expect_status(1).json();
        assert_eq!(answer["problems"][0]["file"], "projectiles/dud.toml", "{command}");
        assert!(keys.split(' ').all(|key| answer.get(key).is_some()), "{command}: {answer}");
    }
}

#[test]
fn a_warning_alone_exits_with_0_and_a_folder_that_is_no_project_with_2() {
    let sandbox = blank();
    sandbox.write("game/behaviours/b.toml", "initial = 'a'\n[states.a]\n[states.lost]\n");
    sandbox.backtick(&["check", "game"]).expect_status(0).expect_text("behaviours/b.toml:3:1");
    let answer = sandbox.backtick(&["check", "game/levels", "--json"]).expect_status(2).json();
    assert!(answer["error"].as_str().unwrap().contains("game.toml"));
}

#[test]
fn an_imported_map_can_be_played() {
    let sandbox = blank();
    sandbox.write("my cave.tmx", MAP);
    let answer = sandbox.json(&["import", "my cave.tmx", "--project", "game", "--name", "cave"]);
    let level = json!({
        "name": "cave", "width": 3, "height": 4, "tile_size": 16, "layers": { "solid": 3 }, "objects": 1,
    });
    assert_eq!(answer["levels"], json!([level]));
    sandbox.write("fall.inputs", "level cave\n60\n");
    sandbox.json(&["record", "--project", "game", "--inputs", "fall.inputs", "-o", "a.replay"]);
    let grounded = sandbox.json(&["state", "a.replay", "--tick", "60", "players[0].grounded"]);
    assert_eq!(grounded["value"], true);

    sandbox.write("iso.tmx", MAP.replace("orthogonal", "isometric"));
    sandbox
        .backtick(&["import", "iso.tmx", "--project", "game"])
        .expect_status(2)
        .expect_text("isometric");
    sandbox.backtick(&["import", "my cave.tmx"]).expect_status(2).expect_text("--project");
}

#[test]
fn no_name_in_a_map_or_in_a_link_to_one_leads_out_of_the_project() {
    let sandbox = blank();
    let import = |map| sandbox.json(&["import", map, "--project", "game"]);
    let level = json!({ "identifier": "../../up", "pxWid": 32, "pxHei": 32, "layerInstances": [] });
    let world = json!({ "jsonVersion": "1.5.3", "defs": {}, "levels": [level] });
    sandbox.write("world.ldtk", world.to_string());
    import("world.ldtk");

    sandbox.write("cave.tmx", MAP);
    let named =
        sandbox.backtick(&["import", "cave.tmx", "--project", "game", "--name", "../../out"]);
    named.expect_status(2).expect_text("can't be a level's file name");

    // Neither of these is the map's level, so it is named after the link.
    let link =
        "[import]\nmap = '../cave.tmx'\nlevel = 'gone'\nname = '../../out'\nart = '../../../out'";
    sandbox.write("game/levels/a.toml", link);
    sandbox.write("game/levels/b.toml", link);
    let name = import("cave.tmx")["levels"][0]["name"].take();
    assert_eq!(name, "_.._out");
    assert_eq!(sandbox.files(), ["cave.tmx", "game", "world.ldtk"]);
}

#[test]
fn check_gives_the_file_and_line_of_each_kind_of_bad_content() {
    let cases = [
        ("weapons/gun.toml", "slot = 2\nprojectile = 'lazer'", 2, "error", "\"lazer\""),
        ("projectiles/dud.toml", "\n\nlifetime = -0.5", 3, "error", "lifetime"),
        (
            "projectiles/split.toml",
            "speed = 9\nspawns = [{ projectile = 'split' }]",
            2,
            "error",
            "itself",
        ),
        (
            "behaviours/idle.toml",
            "initial = 'a'\n[states.a]\n\n[states.lost]",
            4,
            "warning",
            "\"lost\"",
        ),
        ("enemies/crab.toml", "score = 1\r\nhelth = 2", 2, "error", "unknown key \"helth\""),
        ("scripts/spin.lua", "function update(self)\n  self.vx = = 3\nend", 2, "error", "="),
    ];
    let sandbox = blank();
    cases.iter().for_each(|(file, text, ..)| sandbox.write(&format!("game/{file}"), text));
    let answer = sandbox.backtick(&["check", "game", "--json"]).expect_status(1).json();
    let problems = answer["problems"].as_array().unwrap();
    assert_eq!(problems.len(), cases.len(), "{answer:#}");
    for (file, _, line, severity, words) in cases {
        let problem = problems.iter().find(|problem| problem["file"] == file).expect(file);
        assert_eq!(
            [&problem["line"], &problem["severity"]],
            [&json!(line), &json!(severity)],
            "{problem}"
        );
        assert!(problem["message"].as_str().unwrap().contains(words), "{problem}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_map_past_a_limit_is_refused_in_little_memory_and_changes_nothing() {
    let far = "<data encoding='csv'><chunk x='-900000' width='1' height='1'>1</chunk>\
        <chunk y='900000' width='1' height='1'>1</chunk></data>";
    let crowd = "<object class='trigger' width='8' height='8'/>".repeat(4097);
    let cases = [
        (MAP.replace("width=\"3\" height=\"4\"", "width='9000' height='9000'"), "16777216 tiles"),
        (MAP.replace("<objectgroup>", &format!("<layer>{far}</layer><objectgroup>")), "262144 px"),
        (MAP.replace("<objectgroup>", &format!("<objectgroup>{crowd}")), "the limit is 4096"),
        (MAP.replace("<objectgroup>", &"<group>".repeat(100_000)), "64 deep"),
    ];
    let sandbox = blank();
    for (map, words) in cases {
        sandbox.write("vast.tmx", map);
        let script = "ulimit -d 262144; exec \"$0\" import vast.tmx --project game";
        let mut shell = sandbox.command("sh");
        let output =
            backtick_tests::Output::of(shell.args(["-c", script]).arg(backtick_tests::backtick()));
        output.expect_status(2).expect_text("vast.tmx").expect_text(words);
        assert!(!sandbox.path("game/levels/vast.toml").exists());
    }
}

#[test]
fn a_misnamed_folder_and_a_comment_of_another_language_get_help() {
    let sandbox = Sandbox::new();
    sandbox.json(&["new", "game", "--blank"]);
    sandbox.write("game/enemy/z.toml", "");
    assert_eq!(sandbox.json(&["check", "game"])["problems"][0]["file"], "enemy/z.toml");
    sandbox.write("game/replays/a.inputs", "1\nexpect tick == 1 # note");
    let tested = sandbox.backtick(&["test", "game"]).expect_status(1);
    tested.expect_text("did you mean \"enemies\"?").expect_text("starts with \"--\"");
}

//! Any ordinary file is read, and any other gets a message with its line.

use backtick_sim::format::Pack;
use backtick_studio::project::{self, Compiler, LoadError, Project, Sources, Template, toml};

use crate::fixture::{Desk, only_problem, png, problems, sources};

const SCRIPT: (&str, &str) = ("scripts/spin.lua", "function update(self)\n  self.vx = 3\nend\n");

fn hash(sources: &Sources) -> u64 {
    project::compile(sources).valid().unwrap_or_else(|errors| panic!("{errors}")).content_hash()
}

fn resaved(original: &Sources, save: impl Fn(&str, &str) -> Vec<u8>) -> Sources {
    let is_text = |path: &str| path.ends_with(".toml") || path.ends_with(".lua");
    Sources::from_files(original.iter().map(|(path, bytes)| match is_text(path) {
        true => (path, save(path, str::from_utf8(bytes).unwrap())),
        false => (path, bytes.to_vec()),
    }))
}

#[test]
fn the_demo_and_the_blank_project_have_no_errors() {
    assert!(project::compile(&Sources::demo()).valid().is_ok());
    assert_eq!(project::compile(&Sources::blank()).problems, []);
}

#[test]
fn the_demo_has_one_hash_however_its_files_are_saved() {
    let demo = Sources::demo();
    let utf_16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    };
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [(&str, Save<'_>); 7] = [
        ("a byte order mark", &|text| format!("\u{feff}{text}").into()),
        ("CRLF", &|text| text.replace('\n', "\r\n").into()),
        ("trailing spaces", &|text| text.replace('\n', " \t\n").into()),
        ("tabs", &|text| text.replace(" = ", "\t=\t").into()),
        ("no final newline", &|text| text.trim_end().into()),
        ("UTF-16", &|text| utf_16(&text.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("big-endian UTF-16", &|text| utf_16(text, u16::to_be_bytes)),
    ];
    let gameplay = |sources| project::compile_gameplay(&sources).map(|it| it.content_hash());
    let expected = gameplay(demo.clone()).unwrap();
    for (way, save) in ways {
        assert_eq!(gameplay(resaved(&demo, |_, text| save(text))), Ok(expected), "with {way}");
    }
}

#[test]
fn comments_key_order_defaults_and_art_are_not_in_the_hash() {
    let original = sources(&[SCRIPT]);
    let commented = resaved(&original, |path, text| {
        let comment = if path.ends_with(".lua") { "--[[ two\nlines ]] -- more" } else { "# note" };
        format!("{comment}\n\n{text}\n{comment}").into()
    });
    assert_eq!(hash(&commented), hash(&original));
    let reworded = sources(&[
        SCRIPT,
        ("game.toml", "first_level = 'room'\nname = 'Another'\ntick_rate = 60.0\nhero = 'ann'"),
        ("enemies/crab.toml", "size = [14.0, 14.0]\nhealth = 1\nsprite = 'crab'"),
    ]);
    assert_eq!(hash(&reworded), hash(&original));
}

#[test]
fn a_number_a_tile_and_a_line_of_lua_are_in_the_hash() {
    let original = sources(&[SCRIPT]);
    for (old, new) in [("0.25", "0.26"), ("..#..", "..=.."), ("vx = 3", "vx = 4")] {
        let edited = resaved(&original, |_, text| text.replace(old, new).into());
        assert_ne!(hash(&edited), hash(&original), "{old}");
    }
}

#[test]
fn a_project_on_disk_is_the_same_in_any_folder_and_among_backup_files() {
    let desk = Desk::new();
    let folder = desk.path("mon jeu/été");
    project::create(&folder, Template::Blank).unwrap();
    for leftover in
        [".#a.toml", "#a.toml#", "a.toml~", ".a.toml.swp", "a.toml.bak", "._a.toml", "a.bak.toml"]
    {
        std::fs::write(folder.join("heroes").join(leftover), b"\xff not TOML").unwrap();
    }
    assert_eq!(Project::open(Some(&folder.join("game.toml"))).unwrap().sources, Sources::blank());
}

#[test]
fn ids_may_have_accents_spaces_and_dots() {
    let weapon = ("weapons/épée v1.5.toml", "\nslot = 99");
    assert_eq!(
        only_problem(&[
            weapon,
            ("weapons/épée v1.toml", ""),
            ("heroes/ann.toml", "weapons = ['épée v1.5']")
        ]),
        "error weapons/épée v1.5.toml:2 slot must be from 1 to 16, and is 99"
    );
}

#[test]
fn a_problem_says_where_what_and_what_next() {
    let found = problems(&[("enemies/drone.toml", "health = 2\n\nweapons = [\"lazer\"]\n")]);
    assert_eq!(
        found[0].to_string(),
        "error: no weapon is called \"lazer\"\n  --> enemies/drone.toml:3:12\nhelp: did you mean \"laser\"?"
    );
    assert_eq!(found[0].path, "weapons[0]");
}

#[test]
fn a_file_that_notepad_named_txt_is_pointed_out() {
    let found = problems(&[("enemies/bat.toml.txt", "")]);
    assert_eq!(found[0].help.as_deref(), Some("take the .txt off its name"));
}

#[test]
fn the_deepest_nest_that_is_allowed_can_be_read_from_a_pack() {
    let nest =
        |depth| format!("notes = [{{ properties = {}1{} }}]", "[".repeat(depth), "]".repeat(depth));
    let pack = project::compile(&sources(&[("levels/a.toml", &nest(17))])).pack().unwrap();
    assert!(Pack::from_bytes(&pack.to_bytes()).unwrap().definitions == pack.definitions);
    assert!(only_problem(&[("levels/a.toml", &nest(18))]).ends_with("nest more than 20 deep"));
}

#[test]
fn a_nest_too_deep_for_the_parser_is_told_the_same_limit() {
    let keys = "a.".repeat(200);
    let nests = ["[", "{ a = "].map(|opening| format!("a = {}", opening.repeat(200)));
    for text in nests.into_iter().chain([format!("{keys}b = 1"), format!("[{keys}b]")]) {
        let problem = only_problem(&[("levels/a.toml", &text)]);
        assert!(problem.ends_with("nest more than 20 deep"), "{problem}");
    }
}

#[test]
fn characters_that_only_look_right_are_named() {
    assert!(only_problem(&[("enemies/a.toml", "health\u{a0}= 3")]).contains("no-break space"));
    assert!(only_problem(&[("enemies/a.toml", "name = “Al”")]).contains("curly quotes"));
}

#[test]
fn an_unknown_key_is_an_error_with_a_suggestion() {
    let found = problems(&[("enemies/drone.toml", "[movement]\n  sped = 3\n")]);
    assert_eq!((found[0].is_error(), found[0].line, found[0].column), (true, 2, 3));
    assert_eq!(found[0].help.as_deref(), Some("did you mean \"speed\"?"));
}

#[test]
fn a_broken_file_is_one_problem_though_others_refer_to_it() {
    let found = only_problem(&[("heroes/ann.toml", "health = 3\nlives = = 2\n")]);
    assert!(found.starts_with("error heroes/ann.toml:2 "), "{found}");
}

#[test]
fn a_syntax_error_in_a_script_has_its_line() {
    let found = only_problem(&[("scripts/a.lua", "-- one\r\n--[[ two\r\n]]\r\nlocal = 1\r\n")]);
    assert!(found.starts_with("error scripts/a.lua:4 "), "{found}");
}

#[test]
fn a_wrong_tile_is_reported_on_its_own_row() {
    let level = "start = [8, -20]\n[[layers]]\nrows = '''\n####\n##?#\n'''\n";
    let found = problems(&[("levels/room.toml", level)]);
    let error = found.iter().find(|it| it.is_error()).unwrap();
    assert_eq!((error.line, error.message.as_str()), (5, "\"?\" in column 3 is not in the legend"));
}

#[test]
fn bytes_that_are_no_text_are_refused_with_their_line() {
    let mut sources = sources(&[]);
    sources.insert("pickups/coin.toml", &b"score = 1\nname = \"pi\xe8ce\"\n"[..]);
    let found = project::compile(&sources).problems;
    assert_eq!((found[0].line, found[0].message.contains("UTF-8")), (2, true));
}

#[test]
fn what_no_definition_can_hold_is_refused_and_never_a_panic() {
    let deep = format!("a = {}{}", "[".repeat(100_000), "]".repeat(100_000));
    let dotted = format!("{} = 1", ["a"; 100_000].join("."));
    for text in
        ["speed = nan", "speed = inf", "speed = 1e300", "speed = 2020-01-01", &deep, &dotted]
    {
        assert!(
            only_problem(&[("projectiles/p.toml", text)]).starts_with("error projectiles/p.toml:1")
        );
    }
}

#[test]
fn an_asset_that_is_missing_or_in_the_wrong_case_is_an_error_that_leaves_the_game_playable() {
    let mut sources = sources(&[("presentation/a.toml", "[sprites.ann]\nimage = 'art/ann.png'")]);
    let missing = project::compile(&sources);
    assert!(missing.definitions.is_some() && missing.pack().is_err());
    assert_eq!(
        (missing.problems[0].file.as_str(), missing.problems[0].line),
        ("presentation/a.toml", 2)
    );
    sources.insert("art/Ann.png", png(8, 8));
    let found = project::compile(&sources).problems;
    assert!(found[0].is_error() && found[0].message.contains("letter case"), "{found:?}");
    assert_eq!(found[0].help.as_deref(), Some("the file is called \"art/Ann.png\""));
}

#[test]
fn presentation_files_are_merged_but_may_not_repeat_each_other() {
    let first = ("presentation/a.toml", "[backdrops.sky]\ncolor = '#000000'");
    assert_eq!(problems(&[first, ("presentation/b.toml", "[backdrops.sea]")]), []);
    assert_eq!(
        only_problem(&[first, ("presentation/b.toml", "\n[backdrops.sky]")]),
        "error presentation/b.toml:2 backdrops.sky is already defined in presentation/a.toml"
    );
}

#[test]
fn files_that_are_not_read_or_would_clash_on_windows_are_reported() {
    assert_eq!(
        only_problem(&[("Enemies/bat.toml", "")]),
        "warning Enemies/bat.toml:1 this file is not read"
    );
    assert!(only_problem(&[("enemies/Crab.toml", "")]).contains("only in letter case"));
}

#[test]
fn compiling_again_gives_what_compiling_afresh_does() {
    let mut compiler = Compiler::default();
    let art = ("presentation/a.toml", "[sprites.ann]\nimage = 'art/ann.png'");
    let mut with_image = sources(&[art]);
    with_image.insert("art/ann.png", png(8, 8));
    for sources in
        [sources(&[]), sources(&[("enemies/crab.toml", "=")]), sources(&[art]), with_image]
    {
        let (again, afresh) = (compiler.compile(&sources), project::compile(&sources));
        assert_eq!((again.definitions, again.problems), (afresh.definitions, afresh.problems));
    }
}

#[test]
fn a_folder_that_is_no_project_or_holds_a_huge_file_is_refused_by_name() {
    let desk = Desk::new();
    assert!(matches!(Sources::read(&desk.path("")), Err(LoadError::NotAProject(_))));
    std::fs::File::create(desk.path("game/levels/big.toml")).unwrap().set_len(1 << 30).unwrap();
    let error = Sources::read(&desk.root()).unwrap_err().to_string();
    assert!(error.contains("big.toml is past a limit"), "{error}");
}

#[test]
fn a_new_project_never_replaces_files() {
    let desk = Desk::new();
    let before = desk.sources();
    assert!(project::create(&desk.root(), Template::Demo).is_err());
    assert_eq!(desk.sources(), before);
}

#[test]
fn every_file_of_the_demo_reads_back_as_it_is_written() {
    let demo = Sources::demo();
    for path in demo.paths().filter(|path| path.ends_with(".toml")) {
        let value = toml::parse(&demo.text(path).unwrap().unwrap()).unwrap();
        assert!(
            project::edit::alike(&toml::parse(&toml::write(&value)).unwrap(), &value),
            "{path}"
        );
    }
}

#[test]
fn a_folder_whose_name_is_a_slip_is_reported_with_the_name_that_was_meant() {
    let desk = Desk::new();
    let slips = ["behaviors/a.toml", "enemy/z.toml", "enemys/a.toml", "script/a.lua"];
    let innocent = ["level/map.tmx", "old_levels/a.toml", "tools/a.toml", "replays/a.inputs"];
    slips.iter().chain(&innocent).for_each(|file| desk.write(&format!("game/{file}"), ""));
    let found = project::misnamed_folders(&desk.root());
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.file.as_str())), slips);
    for (problem, meant) in found.iter().zip(["behaviours", "enemies", "enemies", "scripts"]) {
        assert_eq!(problem.help, Some(format!("did you mean \"{meant}\"?")));
    }
}

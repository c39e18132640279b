//! Placing, copying, deleting and wiring markers.

use backtick_sim::definitions::{Content, Deed, When};
use backtick_sim::{Rect, Vec2};
use backtick_studio::project::edit::level::{Arrangement, Kind, Marker, Outline, links, markers};
use backtick_studio::project::{Sources, compile_gameplay};

use crate::{ROOM, path, project, room, text};

const LEVEL: &str = r#"width = 40
height = 14
spawns = [
  { enemy = "bat", at = [100, 50], path = "beat" }, # the first
  { enemy = "bat", at = [200, 50] }, # the second
]
paths = [{ id = "beat", points = [[100, 50], [150, 50]] }]
triggers = [{ id = "door", area = [0, 0, 16, 64] }]
camera_zones = [{ id = "arena", area = [0, 0, 400, 224] }]
waves = [{ id = "flock", groups = [{ enemy = "bat", at = [300, 50] }] }]
"#;

fn cave() -> Sources {
    project(&[(ROOM, LEVEL), ("enemies/bat.toml", "")])
}

fn arrange(
    sources: &mut Sources,
    edit: impl FnOnce(&mut Arrangement<'_>, &dyn Fn(&str) -> Marker),
) {
    let file = room(sources);
    let (mut arrangement, all) = (file.arrange(), markers(&file.level, &Content::default()));
    edit(&mut arrangement, &|at| {
        all.iter().find(|marker| marker.path == path(at)).unwrap().clone()
    });
    arrangement.into_change().apply(sources).unwrap();
}

#[test]
fn moving_markers_changes_only_their_numbers() {
    let mut sources = cave();
    arrange(&mut sources, |level, _| {
        ["spawns.1", "paths.0"]
            .into_iter()
            .for_each(|at| level.shift(&path(at), Vec2::from_ints(8, 0)))
    });
    assert_eq!(
        text(&sources, ROOM),
        LEVEL
            .replace("[200, 50]", "[208, 50]")
            .replace("[[100, 50], [150, 50]]", "[[108, 50], [158, 50]]")
    );
}

#[test]
fn every_kind_of_marker_can_be_placed_and_is_found_where_it_was_put() {
    let files = ["enemies/it.toml", "pickups/it.toml", "hazards/it.toml", "platforms/it.toml"]
        .map(|file| (file, ""));
    let mut sources =
        project(&[&files[..], &[("squads/it.toml", "members = [{ enemy = \"it\" }]")]].concat());
    let area = Rect::new(Vec2::from_ints(64, 64), Vec2::from_ints(32, 32));
    for kind in Kind::ALL.into_iter().filter(|kind| *kind != Kind::Effect) {
        let outline = match kind {
            Kind::Path => Outline::Line { points: vec![area.min, area.max], is_loop: false },
            _ if kind.is_area() => Outline::Area(area),
            _ => Outline::Body(area),
        };
        let mut written = Vec::new();
        arrange(&mut sources, |level, _| written = level.place(kind, "it", &outline));
        let all = markers(&room(&sources).level, &Content::default());
        let marker = all.iter().find(|marker| marker.path == written).unwrap();
        assert_eq!((marker.kind, marker.bounds().center()), (kind, area.center()));
    }
    compile_gameplay(&sources).unwrap();
}

#[test]
fn a_copy_gets_its_own_id_and_follows_the_copy_of_its_path() {
    let mut sources = cave();
    arrange(&mut sources, |level, at| {
        _ = level.paste(
            &level.copy(&[at("paths.0"), at("spawns.0"), at("waves.0.groups.0")]),
            Vec2::from_ints(0, 16),
        )
    });
    let level = room(&sources).level;
    assert_eq!(
        (level.paths[1].id.as_str(), level.paths[1].points[0]),
        ("beat_2", Vec2::from_ints(100, 66))
    );
    assert_eq!((level.spawns[0].path.as_str(), level.spawns[2].path.as_str()), ("beat", "beat_2"));
    assert_eq!((level.waves.len(), level.waves[0].groups.len()), (1, 2));
}

#[test]
fn deleting_takes_a_wave_with_its_last_group_and_never_the_start() {
    let mut sources = cave();
    arrange(&mut sources, |level, _| {
        level.delete(&["spawns.0", "waves.0.groups.0", "start"].map(path))
    });
    let kept =
        LEVEL.lines().filter(|line| !line.contains("the first") && !line.starts_with("waves"));
    assert_eq!(Vec::from_iter(text(&sources, ROOM).lines()), Vec::from_iter(kept));
}

#[test]
fn wiring_makes_the_rules_of_an_arena_and_each_is_an_arrow() {
    let mut sources = cave();
    for (from, to) in [
        ("triggers.0", "waves.0.groups.0"),
        ("triggers.0", "camera_zones.0"),
        ("waves.0.groups.0", "camera_zones.0"),
        ("spawns.1", "waves.0.groups.0"),
        ("spawns.1", "paths.0"),
    ] {
        arrange(&mut sources, |level, at| _ = level.wire(&at(from), &at(to)));
    }
    let level = compile_gameplay(&sources).unwrap().levels.find("room").unwrap().clone();
    let steps = level.rules.iter().flat_map(|rule| {
        rule.r#do
            .iter()
            .map(|step| (rule.when, rule.of.as_str(), step.action, step.target.as_str()))
    });
    assert_eq!(
        Vec::from_iter(steps),
        [
            (When::Enter, "door", Deed::StartWave, "flock"),
            (When::Enter, "door", Deed::LockCamera, "arena"),
            (When::WaveCleared, "flock", Deed::UnlockCamera, ""),
            (When::Death, "bat_1", Deed::StartWave, "flock"),
        ]
    );
    let all = markers(&level, &Content::default());
    let arrows = Vec::from_iter(
        links(&level, &all)
            .iter()
            .map(|link| format!("{} > {}", all[link.from].name(), all[link.to].name())),
    );
    assert_eq!(
        arrows,
        [
            "door > flock",
            "door > arena",
            "flock > arena",
            "bat_1 > flock",
            "bat > beat",
            "bat_1 > beat"
        ]
    );
}

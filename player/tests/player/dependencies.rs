//! The player stays lean, and its notices cover what it is built from.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

const STUDIO_ONLY: [&str; 18] = [
    "backtick-studio",
    "backtick-content",
    "rusqlite",
    "libsqlite3-sys",
    "egui_dock",
    "egui_plot",
    "notify",
    "roxmltree",
    "ruzstd",
    "toml_edit",
    "encoding_rs",
    "clap",
    "indicatif",
    "rayon",
    "rfd",
    "zip",
    "tar",
    "wgpu",
];

/// The names of the crates that are linked into a package.
fn linked(package: &str) -> BTreeSet<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "tree",
        "--offline",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        "--package",
        package,
    ]);
    let output = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .filter_map(|line| line.split(' ').next())
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_studios_crates_stay_out_of_the_player() {
    let (player, studio) = (linked("backtick-player"), linked("backtick-studio"));
    assert!(player.contains("kira") && studio.contains("rusqlite"));
    let intruders = Vec::from_iter(STUDIO_ONLY.into_iter().filter(|name| player.contains(*name)));
    assert!(intruders.is_empty(), "the player depends on {intruders:?}");
}

#[test]
fn every_crate_in_the_player_has_a_licence_notice() {
    let notices = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../studio/src/project/ship/notices.txt"
    ))
    .unwrap();
    let missing = Vec::from_iter(
        linked("backtick-player")
            .into_iter()
            .filter(|name| !notices.contains(&format!("\n{name}: "))),
    );
    assert!(missing.is_empty(), "run scripts/notices to add {missing:?}");
}

#[test]
fn every_published_crate_has_a_true_copy_of_the_licences() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    // The top of `content` is the demo's project folder, so its copies lie with its source.
    for folder in ["sim", "player", "studio", "content/src"] {
        for name in ["LICENSE-MIT", "LICENSE-APACHE"] {
            let copy = std::fs::read(root.join(folder).join(name)).ok();
            assert!(
                copy == Some(std::fs::read(root.join(name)).unwrap()),
                "copy {name} to {folder}"
            );
        }
    }
}

//! `ship`, and the player that it hands out, with no window.

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::process::Command;

use backtick_tests::{Output, Sandbox, workspace};

/// The blank project in `game`, under another name.
pub fn blank(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.json(&["new", "game", "--blank"]);
    let game = String::from_utf8(sandbox.read("game/game.toml")).unwrap();
    sandbox.write("game/game.toml", game.replace("\"My Game\"", &format!("{name:?}")));
    sandbox
}

/// Ships the demo, and moves it to a sandbox that has nothing else. Gives its program.
pub fn shipped_demo() -> (Sandbox, PathBuf) {
    let (author, stranger) = (Sandbox::new(), Sandbox::new());
    let answer = author.json(&["ship", "-o", "dist"]);
    let files = fs::read_dir(author.path("dist")).unwrap().flatten();
    let bytes: u64 = files.map(|file| file.metadata().unwrap().len()).sum();
    assert_eq!(answer["bytes"], bytes);
    fs::rename(author.path("dist"), stranger.path("dist")).unwrap();
    let program = stranger.path(answer["executable"].as_str().unwrap());
    (stranger, program)
}

/// A program that starts with `header`, and has the mark of a player of this release.
fn stand_in(header: &[u8]) -> Vec<u8> {
    let release = env!("CARGO_PKG_VERSION").split('-').next().unwrap().replace('.', " ");
    [header, format!("<backtick-player {release}>").as_bytes()].concat()
}

/// Ships `game` with a stand-in player that starts with `header`, and gives the archive.
fn archive(sandbox: &Sandbox, header: &[u8]) -> PathBuf {
    sandbox.write("player", stand_in(header));
    let answer = sandbox.json(&["ship", "game", "-o", "dist", "--player", "player"]);
    sandbox.path(answer["archive"].as_str().unwrap())
}

/// The permissions and the contents of a file in a zip.
fn unzip(archive: &PathBuf, name: &str) -> (u32, Vec<u8>) {
    let mut zip = zip::ZipArchive::new(File::open(archive).unwrap()).unwrap();
    let (mut file, mut bytes) = (zip.by_name(name).expect(name), Vec::new());
    file.read_to_end(&mut bytes).unwrap();
    (file.unix_mode().unwrap() & 0o777, bytes)
}

#[test]
fn the_shipped_demo_gives_the_studios_hash_for_every_golden_replay() {
    let (sandbox, program) = shipped_demo();
    sandbox.write("run.inputs", "120 right fire\n20 right jump");
    sandbox.json(&["record", "--inputs", "run.inputs", "-o", "run.replay"]);
    let golden = fs::read_dir(workspace().join("replays")).unwrap().flatten();
    let golden =
        golden.map(|file| file.path()).filter(|it| it.extension().is_some_and(|it| it == "replay"));
    for replay in golden.chain([sandbox.path("run.replay")]) {
        let replay = replay.to_str().unwrap();
        let played = Output::of(sandbox.command(&program).args(["--headless", "--replay", replay]));
        let verified = sandbox.json(&["verify", replay]);
        assert_eq!(
            verified["runs"][0]["final_hash"],
            played.expect_status(0).stdout.trim(),
            "{replay}"
        );
    }
    let notices = String::from_utf8(sandbox.read("dist/THIRD-PARTY-LICENSES.txt")).unwrap();
    assert!(notices.contains("Lua 5.4") && notices.contains("\nkira: "));
}

#[test]
fn a_windows_player_becomes_a_zip_that_opens_no_console() {
    const SUBSYSTEM: usize = 0x80 + 92;
    let mut player = vec![0; 512];
    player[..2].copy_from_slice(b"MZ");
    player[0x3c] = 0x80;
    player[0x80..0x84].copy_from_slice(b"PE\0\0");
    player[SUBSYSTEM] = 3;
    let sandbox = blank("Zoë: The Game?");
    let zip = archive(&sandbox, &player);
    player[SUBSYSTEM] = 2;
    assert_eq!(unzip(&zip, "Zoë The Game.exe").1, stand_in(&player));
    assert_eq!(unzip(&zip, "Zoë The Game.pack").1, sandbox.read("dist/Zoë The Game.pack"));
}

#[test]
fn a_macos_player_becomes_an_app() {
    let sandbox = blank("Cats & Dogs");
    let zip = archive(&sandbox, &[0xcf, 0xfa, 0xed, 0xfe, 1, 2, 3]);
    let inside = |name: &str| unzip(&zip, &format!("Cats & Dogs.app/Contents/{name}"));
    assert_eq!(inside("MacOS/Cats & Dogs").0, 0o755);
    assert!(inside("Resources/Cats & Dogs.pack").1.starts_with(b"BTICKPAK"));
    let list = String::from_utf8(inside("Info.plist").1).unwrap();
    let list = roxmltree::Document::parse(&list).unwrap();
    let key = list.descendants().find(|node| node.text() == Some("CFBundleExecutable")).unwrap();
    assert_eq!(key.next_sibling_element().unwrap().text(), Some("Cats & Dogs"));
}

#[test]
fn a_linux_player_becomes_an_archive_that_keeps_the_run_bit() {
    let sandbox = blank("Hop");
    let listing = Output::of(Command::new("tar").arg("-tvzf").arg(archive(&sandbox, b"\x7fELF")));
    let listing = listing.expect_status(0).stdout;
    assert!(
        listing.lines().any(|line| line.starts_with("-rwxr-xr-x") && line.ends_with(" Hop/Hop"))
    );
    assert!(listing.contains("Hop/Hop.pack"));
}

#[test]
fn a_missing_asset_or_a_wrong_player_stops_it_before_anything_is_written() {
    let sandbox = blank("Hop");
    sandbox.write("notes.txt", "no program");
    let ship = |more: &[&str]| sandbox.backtick(&[&["ship", "game", "-o", "dist"], more].concat());
    ship(&["--player", "notes.txt"])
        .expect_status(2)
        .expect_text("notes.txt: this is not a program");
    sandbox.write("game/presentation/art.toml", "\nsprites.hero.image = 'art/hero.png'");
    ship(&[]).expect_status(1).expect_text("art/hero.png").expect_text("presentation/art.toml:2");
    assert_eq!(sandbox.files(), ["game", "notes.txt"]);
}

#[test]
fn only_a_player_of_this_release_or_a_later_one_is_shipped() {
    let sandbox = blank("Hop");
    let ship = |player: &str| sandbox.backtick(&["ship", "game", "-o", "dist", "--player", player]);
    sandbox.write("other", b"\x7fELF <backtick-player >");
    for program in ["other", backtick_tests::backtick().to_str().unwrap()] {
        ship(program).expect_status(2).expect_text("this program is not a Backtick player");
    }
    sandbox.write("old", b"\x7fELF<backtick-player 0 0 9>");
    ship("old").expect_status(2).expect_text("old: this player is from Backtick 0.0.9");
    assert!(!sandbox.path("dist").exists());
    sandbox.write("new", b"\x7fELF<backtick-player 99 0 0>");
    ship("new").expect_status(0);
}

#[test]
fn no_title_leads_out_of_the_folder() {
    for (title, name) in
        [("../../up", "up"), ("/tmp/x", "tmp x"), ("..", "Game"), ("nul", "Game nul")]
    {
        let sandbox = blank(title);
        archive(&sandbox, b"\x7fELF");
        assert_eq!(sandbox.read(&format!("dist/{name}")), stand_in(b"\x7fELF"));
        assert_eq!(sandbox.files(), ["dist", "game", "player"]);
    }
}

#[test]
fn a_pack_that_cannot_be_played_is_named_with_the_cause() {
    let sandbox = blank("Hop");
    sandbox.json(&["compile", "game", "-o", "good.pack"]);
    let good = sandbox.read("good.pack");
    let changed = |place: usize| {
        let mut bytes = good.clone();
        bytes[place] ^= 2;
        bytes
    };
    for (bytes, cause) in [
        (changed(good.len() - 1), "damaged"),
        (changed(8), "newer"),
        (good[..60].to_vec(), "truncated"),
        (b"hello".to_vec(), "not a"),
    ] {
        sandbox.write("bad.pack", &bytes);
        sandbox.player(&["bad.pack"]).expect_status(2).expect_text("bad.pack: ").expect_text(cause);
        assert_eq!(sandbox.read("bad.pack"), bytes);
    }
    sandbox.player(&["good.pack"]).expect_status(2).expect_text("no display");
}

#[cfg(target_os = "linux")]
#[test]
fn images_and_packs_past_the_limits_are_refused_in_little_memory() {
    /// The start of a PNG: enough to tell its size.
    fn header(side: u32) -> Vec<u8> {
        let chunk =
            [&b"IHDR"[..], &side.to_be_bytes(), &side.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
        let shift = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
        let crc = !chunk.iter().fold(!0, |crc, byte| (0..8).fold(crc ^ u32::from(*byte), shift));
        [&b"\x89PNG\r\n\x1a\n\0\0\0\x0d"[..], &chunk, &crc.to_be_bytes()].concat()
    }
    let sandbox = blank("Hop");
    let capped = |program: PathBuf, argument: &[&str]| {
        let mut shell = sandbox.command("sh");
        Output::of(
            shell.args(["-c", "ulimit -d 200000; exec \"$@\"", "sh"]).arg(program).args(argument),
        )
    };
    let check = |side: u32, count: u32| {
        let sprites = (0..count).map(|index| {
            sandbox.write(&format!("game/art/{index}.png"), header(side));
            format!("sprites.s{index}.image = 'art/{index}.png'\n")
        });
        sandbox.write("game/presentation/art.toml", String::from_iter(sprites));
        capped(backtick_tests::backtick(), &["check", "game"]).expect_status(1)
    };
    check(60_000, 1).expect_text("art/0.png is 60000 × 60000 pixels");
    check(8192, 5).expect_text("with art/4.png, the game's images are past the limit");
    File::create(sandbox.path("huge.pack")).unwrap().set_len(2 << 30).unwrap();
    let refusal = capped(backtick_tests::player(), &["huge.pack"]);
    refusal.expect_status(2).expect_text("huge.pack: it is larger than the limit");
}

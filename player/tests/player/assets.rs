//! What is wrong with a presentation is said, with its place.

use backtick_sim::schema::Severity;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fixture::{assets, game, load, png, wav};

fn files() -> Vec<(&'static str, Vec<u8>)> {
    let mut no_rate = wav(0.1, 0.1);
    no_rate[24..28].fill(0);
    vec![
        ("a.png", png("rg", 8)),
        ("cut.png", png("rg", 8)[..50].to_vec()),
        ("a.wav", wav(0.5, 0.1)),
        ("long.wav", wav(0.6, 0.1)),
        ("no_rate.wav", no_rate),
        ("empty.json", b"{}".to_vec()),
    ]
}

#[test]
fn each_mistake_is_reported_at_its_key() {
    use Severity::{Error, Warning};
    for (toml, severity, path, words) in [
        ("sprites.a.image = 'gone.png'", Error, "sprites.a.image", "gone.png"),
        ("sprites.a.image = 'cut.png'", Error, "sprites.a.image", "cut.png is not a readable PNG"),
        ("sprites.a.mirror = false", Error, "sprites.a", "needs an \"image\""),
        (
            "sprites.a = { image = 'a.png', frme = 1 }",
            Error,
            "sprites.a.frme",
            "did you mean \"frame\"",
        ),
        ("sprites.a = { image = 'a.png', frame = [32, 32] }", Error, "sprites.a.frame", "16 × 8"),
        (
            "sprites.a = { image = 'a.png', clips.run.frames = [1] }",
            Error,
            "sprites.a.clips.run.frames",
            "no frame 1",
        ),
        (
            "sprites.a = { image = 'a.png', states.run = 'x' }",
            Error,
            "sprites.a.states.run",
            "no clip",
        ),
        (
            "sprites.a.aseprite = 'empty.json'",
            Error,
            "sprites.a.aseprite",
            "not an Aseprite export",
        ),
        (
            "sprites.gun = { image = 'a.png', overlay = 'gnu' }",
            Warning,
            "sprites.gun.overlay",
            "did you mean \"gun\"",
        ),
        ("screen.background = 'red'", Error, "screen.background", "#rrggbb"),
        ("tilesets.a.tiles.one = {}", Error, "tilesets.a.tiles.one", "number"),
        (
            "tilesets.a = {}\nterrains.t = { tileset = 'a', rules = [{ around = '##', tiles = [0] }] }",
            Error,
            "terrains.t.rules[0].around",
            "nine",
        ),
        (
            "tilesets.a = { image = 'a.png', tile = [8, 8] }\nmaterials.solid = { tileset = 'a', index = 2 }",
            Warning,
            "materials.solid.index",
            "no tile 2",
        ),
        ("materials.soild = {}", Warning, "materials.soild", "did you mean \"solid\""),
        (
            "effects.boom = {}\nreactions.deth = 'boom'",
            Warning,
            "reactions.deth",
            "did you mean \"death\"",
        ),
        ("hud.a.text = '{scroe:6}'", Warning, "hud.a.text", "did you mean \"score\""),
        ("font = { image = 'a.png', characters = 'abc' }", Error, "font.glyph", "only 2"),
        (
            "sounds.a.files = ['a.wav', 'a.png']",
            Error,
            "sounds.a.files[1]",
            "a.png is not a readable OGG",
        ),
        ("sounds.a.files = ['no_rate.wav']", Error, "sounds.a.files[0]", "no_rate.wav"),
        (
            "music.a = { loop = 'a.wav', layers.b.loop = 'long.wav' }",
            Warning,
            "music.a.layers.b",
            "0.600 s",
        ),
    ] {
        let (_, problems) = load(toml, &files());
        let [problem] = &problems[..] else { panic!("{toml}: {problems:#?}") };
        assert_eq!((problem.severity, problem.path.as_str()), (severity, path), "{toml}");
        assert!(problem.to_string().contains(words), "{toml}: {problem}");
    }
}

#[test]
fn a_sound_that_would_play_as_silence_is_refused() {
    let ogg = include_bytes!("../../../content/music/defeat_intro.ogg");
    let changed = |bytes: &[u8], place: usize, new: &[u8]| {
        [&bytes[..place], new, &bytes[place + new.len()..]].concat()
    };
    let whole = wav(0.5, 0.1);
    for (bytes, words) in [
        (whole[..whole.len() - 1].to_vec(), "is truncated"),
        (ogg[..ogg.len() / 2].to_vec(), "is truncated"),
        (changed(&whole, 22, &[6]), "has 6 channels"),
        (changed(ogg, 39, &[6]), "has 6 channels"),
        (changed(ogg, 28, b"OpusHead"), "is OGG Opus"),
        (wav(0.0, 0.1), "holds no samples"),
        (b"ID3".to_vec(), "is not a readable"),
    ] {
        let (_, problems) = load("music.a.loop = 'file'", &[("file", bytes)]);
        assert!(problems[0].message.starts_with(&format!("file {words}")), "{problems:?}");
    }
    // A chunk of odd length is padded, and may come first.
    let mut padded = [&whole[..12], b"JUNK\x01\0\0\0a\0", &whole[12..]].concat();
    padded = changed(&padded, 4, &(padded.len() as u32 - 8).to_le_bytes());
    assets("sounds.a.files = ['a', 'b']", &[("a", padded), ("b", ogg.to_vec())]);
}

#[test]
fn only_the_files_that_are_used_are_kept() {
    let assets = assets("sprites.a.image = 'a.png'\nmusic.a.loop = 'a.wav'", &files());
    assert_eq!(Vec::from_iter(assets.files().keys()), ["a.png", "a.wav"]);
}

#[test]
fn definitions_that_name_what_is_not_there_get_warnings() {
    let definitions = game(
        "heroes.hero.sounds.jump = 'hopp'
        levels.room.rules = [{ when = 'start', do = [{ action = 'push_music', target = 'boss' }, { action = 'layer_on', target = 'drums' }] }]",
    );
    let problems = assets("sounds.hop.files = ['a.wav']", &files()).lint(&definitions);
    assert!(problems.iter().all(|problem| problem.severity == Severity::Warning));
    assert_eq!(
        Vec::from_iter(problems.iter().map(ToString::to_string)),
        [
            "heroes.hero.sounds.jump: no sound is called \"hopp\" (did you mean \"hop\"?)",
            "levels.room.rules[0].do[0].target: no music track is called \"boss\"",
            "levels.room.rules[0].do[1].target: no layer of music is called \"drums\"",
        ]
    );
}

#[test]
fn an_aseprite_export_is_read_in_any_encoding() {
    let json = "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8.0, \"h\": 8}}],\r\n\t\"meta\": {\"image\": \"../é a.png\"}}";
    let wide = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{json}").encode_utf16().flat_map(bytes).collect()
    };
    for bytes in [
        json.into(),
        format!("\u{feff}{json}").into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ] {
        let assets = assets(
            "sprites.a.aseprite = 'art/x/a.json'",
            &[("art/x/a.json", bytes), ("art/é a.png", png("r", 8))],
        );
        assert!(assets.files().contains_key("art/é a.png"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_loads_or_is_named(is_sound: bool, damage in prop::collection::vec((0..72_usize, any::<u8>()), 1..4)) {
        let (toml, mut bytes) = if is_sound { ("sounds.a.files = ['file']", wav(0.01, 0.1)) } else { ("sprites.a.image = 'file'", png("rg by", 8)) };
        damage.into_iter().for_each(|(place, byte)| bytes[place] = byte);
        let (_, problems) = load(toml, &[("file", bytes)]);
        prop_assert!(problems.iter().all(|problem| problem.message.starts_with("file ")));
    }
}

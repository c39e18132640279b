//! Small games, pictures and sounds made from text.

use std::io::Cursor;
use std::sync::Arc;

use backtick_player::Assets;
use backtick_sim::schema::Problem;
use backtick_sim::{Batch, Config, Definitions, Simulation, Value};

/// A hero of 8 × 8 who stands on the floor of a room of 40 × 8 tiles of 8 px, seen through a camera of 160 × 64.
const ROOM: &str = r#########################################"
[game]
name = "Test: Game"
version = "1.2"
hero = "hero"
first_level = "room"
view = [160, 64]

[heroes.hero]
size = [8, 8]
health = 3

[levels.room]
tile_size = 8
start = [20, 52]
layers = [{ rows = ["", "", "", "", "", "", "", "########################################"] }]
"#########################################;

pub fn value(toml: &str) -> Value {
    toml_edit::de::from_str(toml).unwrap()
}

fn merge(base: &mut Value, changes: &Value) {
    let (Value::Table(entries), Value::Table(changes)) = (&mut *base, changes) else {
        return *base = changes.clone();
    };
    for (key, change) in changes {
        match entries.iter_mut().find(|(other, _)| other == key) {
            Some((_, entry)) => merge(entry, change),
            None => entries.push((key.clone(), change.clone())),
        }
    }
}

/// The room, with `changes` written over it.
pub fn game(changes: &str) -> Arc<Definitions> {
    let mut content = value(ROOM);
    merge(&mut content, &value(changes));
    let (definitions, problems) = Definitions::compile(&content);
    Arc::new(definitions.unwrap_or_else(|| panic!("{problems:#?}")))
}

pub fn start(changes: &str) -> Simulation {
    Simulation::new(game(changes), Config::default(), 1).unwrap()
}

pub fn wait(simulation: &mut Simulation, ticks: u32) {
    for _ in 0..ticks {
        simulation.step(&Batch::EMPTY);
    }
}

pub fn load(presentation: &str, files: &[(&str, Vec<u8>)]) -> (Assets, Vec<Problem>) {
    Assets::load(&value(presentation), &mut |path| {
        let file = files.iter().find(|(name, _)| *name == path);
        file.map(|(_, bytes)| bytes.as_slice().into()).ok_or(format!("there is no {path}"))
    })
}

#[track_caller]
pub fn assets(presentation: &str, files: &[(&str, Vec<u8>)]) -> Assets {
    let (assets, problems) = load(presentation, files);
    assert_eq!(problems, []);
    assets
}

/// The colours that pictures are written in.
pub const INKS: [(char, [u8; 4]); 8] = [
    ('.', [0, 0, 0, 0]),
    ('r', [255, 0, 0, 255]),
    ('g', [0, 255, 0, 255]),
    ('b', [0, 0, 255, 255]),
    ('y', [255, 255, 0, 255]),
    ('c', [0, 255, 255, 255]),
    ('m', [255, 0, 255, 255]),
    ('w', [255, 255, 255, 255]),
];

/// A PNG with a square of `scale` pixels for each letter; spaces part the rows.
pub fn png(letters: &str, scale: usize) -> Vec<u8> {
    let ink =
        |letter: char| INKS.iter().find(|(other, _)| *other == letter).unwrap().1.repeat(scale);
    let rows: Vec<Vec<u8>> =
        letters.split(' ').map(|row| row.chars().flat_map(ink).collect()).collect();
    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, rows[0].len() as u32 / 4, (rows.len() * scale) as u32);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> = rows.iter().flat_map(|row| row.repeat(scale)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// A WAV that holds one level for `seconds`.
pub fn wav(seconds: f64, level: f32) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 8000,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    (0..(seconds * 8000.0) as u32).for_each(|_| writer.write_sample(level).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

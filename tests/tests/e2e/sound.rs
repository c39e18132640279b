//! `export` to `.wav`: what the samples of the real mix show. Tracks are pure tones, told apart by pitch.

use std::f64::consts::TAU;
use std::fs;

use backtick_tests::Sandbox;

const RATE: u32 = 44_100;
/// The amplitude of every tone.
const LEVEL: f64 = 0.4;

/// The blank project, in the working folder.
struct Game(Sandbox);

impl Game {
    fn new(presentation: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.json(&["new", ".", "--blank"]);
        sandbox.write("presentation/sound.toml", presentation);
        fs::create_dir_all(sandbox.path("sound")).unwrap();
        Self(sandbox)
    }

    /// Puts `keys` at the top of a file.
    fn add(&self, file: &str, keys: &str) -> &Self {
        self.0.write(file, [keys.as_bytes(), b"\n", &self.0.read(file)].concat());
        self
    }

    /// Starts the level with `track`, and then takes the steps of a rule.
    fn music(&self, track: &str, steps: &str) -> &Self {
        let keys = format!("music = '{track}'\nrules = [{{ when = 'start', do = [{steps}] }}]");
        self.add("levels/room.toml", &keys)
    }

    fn sound(&self, name: &str, rate: u32, frames: u32, wave: impl Fn(f64) -> f64) -> &Self {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: rate,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let path = self.0.path(format!("sound/{name}.wav"));
        let mut wav = hound::WavWriter::create(path, spec).unwrap();
        for frame in 0..frames {
            wav.write_sample(wave(f64::from(frame) / f64::from(rate)) as f32).unwrap();
        }
        self
    }

    /// A second for each pitch.
    fn tones(&self, name: &str, hertz: &[f64]) -> &Self {
        self.sound(name, RATE, RATE * hertz.len() as u32, |time| tone(hertz[time as usize], time))
    }

    fn play(&self, inputs: &str) -> Mix {
        self.0.write("run.inputs", inputs);
        self.0.json(&["record", "--inputs", "run.inputs", "-o", "run.replay"]);
        self.export(&[])
    }

    fn export(&self, range: &[&str]) -> Mix {
        let answer = self.0.json(&[&["export", "run.replay", "-o", "mix.wav"], range].concat());
        assert_eq!(answer["warnings"], serde_json::json!([]));
        Mix::read(&self.0)
    }
}

fn tone(hertz: f64, time: f64) -> f64 {
    LEVEL * (TAU * hertz * time).sin()
}

/// The left channel.
struct Mix(Vec<f64>);

impl Mix {
    fn read(sandbox: &Sandbox) -> Self {
        let wav = hound::WavReader::open(sandbox.path("mix.wav")).unwrap();
        let spec = wav.spec();
        assert_eq!((spec.channels, spec.sample_rate, spec.bits_per_sample), (2, RATE, 16));
        let left = wav.into_samples::<i16>().step_by(2);
        Self(left.map(|sample| f64::from(sample.unwrap()) / f64::from(i16::MAX)).collect())
    }

    /// The twentieth of a second round `time`.
    fn at(&self, time: f64) -> &[f64] {
        &self.0[((time - 0.025) * f64::from(RATE)) as usize..][..RATE as usize / 20]
    }

    /// As a share of one tone's.
    fn loudness(&self, time: f64) -> f64 {
        let samples = self.at(time);
        (2.0 * samples.iter().map(|it| it * it).sum::<f64>() / samples.len() as f64).sqrt() / LEVEL
    }

    /// How loud one pitch is, as a share of a whole tone.
    fn gain(&self, hertz: f64, time: f64) -> f64 {
        let samples = self.at(time);
        let part = |wave: fn(f64) -> f64| -> f64 {
            let phase = |index: u32| TAU * hertz * f64::from(index) / f64::from(RATE);
            (0..).zip(samples).map(|(index, sample)| sample * wave(phase(index))).sum()
        };
        2.0 * part(f64::sin).hypot(part(f64::cos)) / samples.len() as f64 / LEVEL
    }

    /// The pitches that are heard at `time`, among the multiples of 200 Hz.
    fn pitches(&self, time: f64) -> Vec<u32> {
        (200..=1600).step_by(200).filter(|hertz| self.gain(f64::from(*hertz), time) > 0.1).collect()
    }

    fn peak(&self) -> f64 {
        self.0.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.03, "{found} is not {expected}");
}

fn cross_fade() -> Game {
    let game = Game::new("music.low.loop = 'sound/low.wav'\nmusic.high.loop = 'sound/high.wav'");
    game.tones("low", &[400.0]).tones("high", &[1000.0]).music(
        "low",
        "{ action = 'replace_music', target = 'high', delay = 2, fade_out = 2, fade_in = 2 }",
    );
    game
}

#[test]
fn a_cross_fade_keeps_its_loudness() {
    let mix = cross_fade().play("300");
    assert_eq!(mix.0.len(), 301 * 735, "ticks 0 to 300, each of 735 samples");
    (15..50).for_each(|tenths| assert_near(mix.loudness(f64::from(tenths) / 10.0), 1.0));
    assert_eq!((mix.pitches(1.9), mix.pitches(4.1)), (vec![400], vec![1000]));
    assert_near(mix.gain(400.0, 3.0), 0.5_f64.sqrt());
    assert_near(mix.gain(1000.0, 3.0), 0.5_f64.sqrt());
}

#[test]
fn a_range_that_starts_inside_a_cross_fade_is_that_part_of_the_whole() {
    let game = cross_fade();
    let whole = game.play("300");
    assert!(game.export(&["--from", "180", "--to", "199"]).0 == whole.0[180 * 735..200 * 735]);
}

#[test]
fn an_intro_runs_into_its_loop_and_the_loop_into_itself_with_no_gap() {
    // One lost sample would be a jolt of 0.03. A seam between two sample rates is not quite exact.
    for (intro_rate, limit) in [(32_000, 0.0002), (48_000, 0.002)] {
        // Whole cycles of 500 Hz, in lengths that are no whole number of ticks or of output samples.
        let game = Game::new("music.song = { intro = 'sound/intro.wav', loop = 'sound/loop.wav' }");
        game.sound("intro", intro_rate, intro_rate / 500 * 153, |time| tone(500.0, time))
            .sound("loop", 32_000, 64 * 211, |time| tone(500.0, time))
            .music("song", "");
        let mix = game.play("240");
        // A pure tone, of any phase, gives each sample from the two before it.
        let factor = 2.0 * (TAU * 500.0 / f64::from(RATE)).cos();
        for (index, three) in mix.0.windows(3).enumerate().skip(RATE as usize / 10) {
            let jolt = three[2] - (factor * three[1] - three[0]);
            assert!(jolt.abs() < limit, "a click of {jolt} at sample {index}");
        }
        assert_near(mix.gain(500.0, 3.9), 1.0);
    }
}

#[test]
fn after_a_pop_the_music_resumes_where_it_was_held() {
    let game = Game::new("music.song.loop = 'sound/song.wav'\nmusic.boss.loop = 'sound/boss.wav'");
    game.tones("song", &[200.0, 400.0, 600.0, 800.0, 1000.0]).tones("boss", &[1600.0]).music(
        "song",
        "{ action = 'push_music', target = 'boss', delay = 1.5, fade_out = 0, fade_in = 0 },
         { action = 'pop_music', delay = 2, fade_out = 0, fade_in = 0 }",
    );
    let mix = game.play("300");
    let heard = [0.8, 1.3, 1.7, 3.3, 3.7, 4.3].map(|time| mix.pitches(time));
    assert_eq!(heard, [[200], [400], [1600], [1600], [400], [600]]);
}

#[test]
fn a_layer_comes_in_at_the_tracks_own_place() {
    let game =
        Game::new("[music.song]\nloop = 'sound/song.wav'\nlayers.top.loop = 'sound/top.wav'");
    game.tones("song", &[200.0, 400.0, 600.0])
        .tones("top", &[1200.0, 1400.0, 1600.0])
        .music("song", "{ action = 'layer_on', target = 'top', delay = 1.2, fade_in = 0.1 }");
    let mix = game.play("240");
    let heard = [1.1, 1.5, 2.5, 3.5].map(|time| mix.pitches(time));
    assert_eq!(heard, [&[400][..], &[400, 1400], &[600, 1600], &[200, 1200]]);
}

#[test]
fn the_voice_caps_hold_under_500_shots_a_second() {
    // The shot is a steady level of 0.01 for a second, so the mix counts the voices.
    for (cue_cap, bus_cap, voices) in [(4, 24, 4.0), (64, 7, 7.0), (64, 128, 60.0)] {
        let game = Game::new(&format!(
            "sounds.shot = {{ files = ['sound/shot.wav'], positional = false, voices = {cue_cap} }}
             buses.effects.voices = {bus_cap}"
        ));
        game.0.write(
            "weapons/gun.toml",
            "cadence = 0.0166\nprojectile = 'dot'\nsounds.fire = 'shot'",
        );
        game.0.write("projectiles/dot.toml", "speed = 1\nlifetime = 5\nmask = []");
        game.sound("shot", RATE, RATE, |_| 0.01).add("heroes/hero.toml", "weapons = ['gun']");
        let mix = game.play(&format!("1 {}\n120 fire{}", "| join ".repeat(8), " | fire".repeat(8)));
        game.0.json(&["find", "run.replay", "count(projectiles) >= 1000"]);
        // Late in a tick, when the voice that was stolen has faded.
        assert!((mix.0[100 * 735 + 600] / 0.01 - voices).abs() < 0.1, "{voices} voices");
        assert!(mix.peak() / 0.01 < voices + 1.1, "{} with {voices} voices", mix.peak());
    }
}

#[test]
fn the_demo_is_heard_and_does_not_clip_and_a_mute_project_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("run.inputs", "180 right fire");
    sandbox.json(&["record", "--inputs", "run.inputs", "-o", "run.replay"]);
    sandbox.json(&["export", "run.replay", "-o", "mix.wav"]);
    let mix = Mix::read(&sandbox);
    assert!(mix.loudness(2.5) > 0.05 && mix.peak() < 0.99);
    sandbox.json(&["new", "mute", "--blank"]);
    let mute = sandbox.backtick(&["export", "run.replay", "-o", "mix.wav", "--project", "mute"]);
    mute.expect_status(0).expect_text("it is silent");
}

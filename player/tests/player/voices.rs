//! Which sounds get a voice, and how they sound.

use backtick_player::audio::{Offline, Reason, Voices};
use backtick_sim::{Action, Batch, Button, Simulation};

use crate::fixture::{assets, start, wait, wav};

/// The pool after each of `cues` has been asked for, a tenth of a second apart. Every sound lasts 1 s.
fn after(sounds: &str, cues: &[&str]) -> Voices {
    let steps =
        cues.iter().map(|cue| format!("{{ action = 'sound', target = '{cue}', delay = 0.1 }}"));
    let mut simulation = start(&format!(
        "levels.room.rules = [{{ when = 'start', do = [{}] }}]",
        Vec::from_iter(steps).join(",")
    ));
    let (assets, mut voices) =
        (assets(&sounds.replace('@', "files = ['a']"), &[("a", wav(1.0, 0.1))]), Voices::default());
    for _ in 0..cues.len() * 6 + 3 {
        wait(&mut simulation, 1);
        voices.follow(&assets, &simulation);
    }
    voices
}

fn playing(voices: &Voices) -> Vec<&str> {
    voices.playing().iter().map(|voice| voice.cue.as_str()).collect()
}

fn dropped(voices: &Voices) -> Vec<(&str, Reason)> {
    voices.dropped().map(|(voice, reason)| (voice.cue.as_str(), reason.clone())).collect()
}

#[test]
fn a_cue_overlaps_itself_up_to_its_cap_and_then_steals_its_oldest() {
    let voices = after("sounds.shot = { @, voices = 2 }", &["shot"; 3]);
    assert_eq!(playing(&voices), ["shot", "shot"]);
    assert_eq!(dropped(&voices), [("shot", Reason::StolenBy("shot".into()))]);
    assert!(voices.dropped().all(|(old, _)| old.tick < voices.playing()[0].tick));
}

#[test]
fn a_full_bus_gives_up_its_lowest_priority_and_refuses_a_lower_one() {
    let sounds = "buses.few.voices = 2\n[sounds]
        low = { @, bus = 'few', priority = 0 }\nmid = { @, bus = 'few', priority = 1 }\nhigh = { @, bus = 'few', priority = 2 }\nother = { @ }";
    let voices = after(sounds, &["mid", "low", "high", "low", "other"]);
    assert_eq!(playing(&voices), ["mid", "high", "other"]);
    assert_eq!(
        dropped(&voices),
        [("low", Reason::BusIsFull), ("low", Reason::StolenBy("high".into()))]
    );
}

#[test]
fn a_voice_is_free_once_its_sound_has_ended() {
    let voices = after("sounds.shot = { @, voices = 20 }", &["shot"; 15]);
    assert_eq!((voices.playing().len(), dropped(&voices)), (10, vec![]));
}

#[test]
fn a_cue_that_does_not_exist_is_listed_with_that_reason() {
    assert_eq!(dropped(&after("", &["gone"])), [("gone", Reason::NoSuchCue)]);
}

/// The left and right levels just after each of some jumps by a hero at `x`.
fn jumps(sounds: &str, x: u32, count: usize) -> Vec<(f32, f32)> {
    let mut simulation =
        start(&format!("heroes.hero.sounds.jump = 'hop'\nlevels.room.start = [{x}, 52]"));
    let mut mixer = Offline::new(assets(sounds, &[("a", wav(0.1, 0.1)), ("b", wav(0.1, 0.2))]));
    let mut step = |simulation: &mut Simulation, down: bool| {
        simulation.step(&Batch::from_iter([(0, Action::Button(Button::Jump, down))]));
        let samples = mixer.render(simulation);
        (samples[1000], samples[1001])
    };
    let jump = |_| {
        assert_eq!((0..45).map(|_| step(&mut simulation, false)).last(), Some((0.0, 0.0)));
        step(&mut simulation, true)
    };
    (0..count).map(jump).collect()
}

#[test]
fn a_sound_comes_from_its_side_of_the_screen_at_the_volume_of_its_cue_and_bus() {
    let (left, right) = jumps("sounds.hop.files = ['a']", 10, 1)[0];
    assert!(left > 1.5 * right && right > 0.0);
    let (left, right) = jumps(
        "sounds.hop = { files = ['a'], positional = false, volume = 0.5 }\nbuses.effects.volume = 0.5",
        10,
        1,
    )[0];
    assert!(left == right && (left - 0.025).abs() < 1e-4, "{left} {right}");
}

#[test]
fn variants_differ_from_sound_to_sound_and_not_from_run_to_run() {
    let levels = || jumps("sounds.hop = { files = ['a', 'b'], positional = false }", 10, 12);
    let first = levels();
    assert!(
        first.iter().any(|(level, _)| *level > 0.15)
            && first.iter().any(|(level, _)| *level < 0.15)
    );
    assert_eq!(levels(), first);
}

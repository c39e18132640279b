//! What music plays, where and how loud, as a function of the tick.

use backtick_player::audio::{Score, Segment};
use backtick_sim::Name;
use backtick_sim::state::{MusicKind, MusicRequest};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fixture::{assets, game, start, wait, wav};
use MusicKind::{LayerOff, LayerOn, Pop, Push, Queue, Replace, Stop};

/// A second, a kind, a track or layer, and the seconds of both fades.
type Request = (u32, MusicKind, &'static str, u32);

/// `song` has an intro of 1 s, a loop of 4 s and an outro of 2 s. `boss` and `calm` only loop, and `sting` lasts 3 s.
fn director() -> impl Fn(&[Request], f64) -> Score {
    let music = "[music]
        song = { intro = '1', loop = '4', outro = '2', layers.drums.loop = '4' }
        boss.loop = '4'\ncalm.loop = '4'\nsting.intro = '3'";
    let assets = assets(
        music,
        &[("1", 1.0), ("2", 2.0), ("3", 3.0), ("4", 4.0)]
            .map(|(name, seconds)| (name, wav(seconds, 0.1))),
    );
    let definitions = game("levels.room.tags = ['song', 'boss', 'calm', 'sting', 'drums']");
    move |requests, second| {
        let request = |&(second, kind, name, fade): &Request| {
            let mut request = MusicRequest::default();
            (request.tick, request.kind, request.track) = (second * 60, kind, Name::of(name));
            (request.fade_out, request.fade_in) = (fade * 60, fade * 60);
            request
        };
        Score::of_requests(
            &assets,
            &definitions,
            &Vec::from_iter(requests.iter().map(request)),
            60,
            (second * 60.0) as u32,
        )
    }
}

/// Each track that sounds, with its segment, its place and its gain.
fn heard(requests: &[Request], second: f64) -> String {
    let score = director()(requests, second);
    let plays = score.sounding(second).map(|play| {
        let (segment, place): (Segment, f64) = play.place(second);
        format!("{} {segment:?} {place:.1} at {:.2}", play.track, play.gain(second))
    });
    Vec::from_iter(plays).join(", ")
}

#[test]
fn a_track_plays_its_intro_once_and_then_loops() {
    let requests = [(1, Queue, "song", 0)];
    assert_eq!(heard(&requests, 0.5), "");
    assert_eq!(heard(&requests, 1.5), "song Intro 0.5 at 1.00");
    assert_eq!(heard(&requests, 3603.0), "song Loop 1.0 at 1.00");
}

#[test]
fn a_queued_track_waits_for_the_end_of_the_loop_and_the_outro() {
    let requests = [(0, Queue, "song", 0), (6, Queue, "calm", 0)];
    assert_eq!(heard(&requests, 8.5), "song Loop 3.5 at 1.00");
    assert_eq!(director()(&requests, 8.5).queue[0].track, "calm");
    assert_eq!(heard(&requests, 10.0), "song Outro 1.0 at 1.00");
    assert_eq!(heard(&requests, 11.5), "calm Loop 0.5 at 1.00");
    assert_eq!(director()(&requests, 11.5).queue, []);
}

#[test]
fn the_middle_of_a_cross_fade_has_both_tracks_at_half_power() {
    let requests = [(0, Replace, "song", 0), (2, Replace, "calm", 2)];
    assert_eq!(heard(&requests, 3.0), "song Loop 2.0 at 0.71, calm Loop 1.0 at 0.71");
    assert_eq!(heard(&requests, 4.0), "calm Loop 2.0 at 1.00");
}

#[test]
fn replacing_a_track_with_itself_does_not_restart_it() {
    assert_eq!(
        heard(&[(0, Replace, "song", 0), (2, Replace, "song", 1)], 2.5),
        "song Loop 1.5 at 1.00"
    );
}

#[test]
fn a_pop_resumes_the_track_underneath_from_where_it_was_held() {
    let requests = [
        (0, Replace, "song", 0),
        (2, Push, "boss", 0),
        (5, Push, "calm", 0),
        (9, Pop, "", 0),
        (20, Pop, "boss", 0),
    ];
    let stack = director()(&requests, 6.0).stack;
    assert_eq!(
        Vec::from_iter(stack.iter().map(|held| (held.track.as_str(), held.request))),
        [("song", 0), ("boss", 1), ("calm", 2)]
    );
    assert_eq!(heard(&requests, 9.5), "boss Loop 3.5 at 1.00");
    assert_eq!(heard(&requests, 20.5), "song Loop 1.5 at 1.00");
}

#[test]
fn a_pushed_track_with_no_loop_gives_way_by_itself() {
    assert_eq!(
        heard(&[(0, Replace, "song", 0), (2, Push, "sting", 0)], 6.0),
        "song Loop 2.0 at 1.00"
    );
}

#[test]
fn a_replacement_waits_under_a_pushed_track() {
    let requests =
        [(0, Replace, "song", 0), (1, Push, "boss", 0), (2, Replace, "calm", 0), (4, Pop, "", 0)];
    assert_eq!(heard(&requests, 3.0), "boss Loop 2.0 at 1.00");
    assert_eq!(heard(&requests, 4.5), "calm Loop 0.5 at 1.00");
}

#[test]
fn a_stop_fades_out_or_plays_the_outro() {
    assert_eq!(heard(&[(0, Replace, "song", 0), (2, Stop, "", 2)], 3.0), "song Loop 2.0 at 0.71");
    assert_eq!(heard(&[(0, Replace, "song", 0), (2, Stop, "", 0)], 3.0), "song Outro 1.0 at 1.00");
    assert_eq!(heard(&[(0, Replace, "song", 0), (2, Stop, "", 0)], 4.0), "");
}

#[test]
fn a_layer_fades_in_and_out() {
    let score = director()(
        &[(0, Replace, "song", 0), (2, LayerOn, "drums", 2), (6, LayerOff, "drums", 1)],
        8.0,
    );
    let gains = [1.0, 3.0, 5.0, 7.0]
        .map(|second| format!("{:.2}", score.plays[0].layers["drums"].gain(second)));
    assert_eq!(gains, ["0.00", "0.71", "1.00", "0.00"]);
}

#[test]
fn any_changes_keep_the_power_steady_and_never_alter_the_past() {
    let (director, config) = (
        director(),
        ProptestConfig {
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::default()
        },
    );
    let change = (
        0..4_u32,
        prop::sample::select(&[Replace, Push, Pop][..]),
        prop::sample::select(&["song", "boss", "calm"][..]),
        0..4_u32,
    );
    proptest!(config, |(changes in prop::collection::vec(change, 1..12))| {
        let mut requests = vec![(0, Replace, "song", 0)];
        for (gap, kind, track, fade) in changes {
            requests.push((requests[requests.len() - 1].0 + gap, kind, track, fade));
        }
        let whole = director(&requests, 60.0);
        for second in (0..50).map(|whole| f64::from(whole) + 0.25) {
            let levels = |score: &Score| Vec::from_iter(score.sounding(second).map(|play| (play.place(second), play.gain(second))));
            let power: f64 = levels(&whole).iter().map(|(_, gain)| gain * gain).sum();
            prop_assert!((power - 1.0).abs() < 1e-6, "{power} at {second} s of {requests:?}");
            prop_assert_eq!(levels(&whole), levels(&director(&requests, second)));
        }
    });
}

#[test]
fn the_music_outlasts_more_requests_than_the_state_remembers() {
    let music = "[music]\nsong.loop = 'a'\nboss = { loop = 'a', layers.drums.loop = 'a' }";
    let assets = assets(music, &[("a", wav(7.0, 0.1))]);
    let steps = "{ action = 'layer_off', target = 'drums', delay = 0.05 },
        { action = 'layer_on', target = 'drums', fade_in = 0 },
        { action = 'replace_music', target = 'song' },
        { action = 'push_music', target = 'boss' },";
    let rules = format!("{{ when = 'start', do = [{}] }},", steps.repeat(8)).repeat(20);
    let mut simulation =
        start(&format!("levels.room.music = 'song'\nlevels.room.rules = [{rules}]"));
    wait(&mut simulation, 120);
    assert!(simulation.state().music.requests.len() <= 256, "of 641");
    let score = Score::of(&assets, &simulation);
    let stack = Vec::from_iter(score.stack.iter().map(|held| held.track.as_str()));
    assert_eq!(stack, ["song", "boss"]);
    let boss = score.sounding(2.0).last().unwrap();
    assert!(boss.start < 0.1 && boss.layers["drums"].gain(2.0) == 1.0, "{boss:?}");
}

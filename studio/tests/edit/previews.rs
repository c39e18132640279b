//! What the simulation says about a level while it is being edited.

use std::sync::Arc;

use backtick_sim::format::Run;
use backtick_sim::{Action, Batch, Button, Config, Definitions, Fx, Simulation, Vec2};
use backtick_studio::project::compile;
use backtick_studio::project::edit::preview::{Cue, Journey, Leap, Spot, music_changes, wave_cue};
use backtick_studio::timeline::Progress;

use crate::{ROOM, project, room};

/// The blank project's hero, who runs at 90 px a second and jumps 56 px, over one row of ground
/// whose top is at 160.
fn level(ground: &str, more: &str) -> Arc<Definitions> {
    let text =
        format!("start = [40, 148]\n{more}\n[[layers]]\nrows = [{}'{ground}']", "'',".repeat(10));
    compile(&project(&[(ROOM, &text), ("enemies/bat.toml", "")])).valid().unwrap()
}

/// Holds right, and jumps from tick 10.
fn run_and_jump(definitions: &Arc<Definitions>, ticks: u32) -> Run {
    let mut simulation = Simulation::new(definitions.clone(), Config::default(), 0).unwrap();
    let mut run = Run::new(&simulation, 0);
    for tick in 1..=ticks {
        let action = match tick {
            1 => Some(Action::Move(Vec2::from_ints(1, 0))),
            10 => Some(Action::Button(Button::Jump, true)),
            _ => None,
        };
        run.record(&mut simulation, &Batch::from_iter(action.map(|it| (0, it)))).unwrap();
    }
    run
}

fn journey(run: &Run, definitions: &Arc<Definitions>) -> Journey {
    Journey::of(run, definitions, "room", &Progress::default()).unwrap()
}

#[test]
fn jumps_start_on_the_ground_under_the_pointer_and_are_as_high_as_the_hero_s() {
    let spot = Spot::at(&level(&"#".repeat(30), ""), "room", Vec2::from_ints(240, 30)).unwrap();
    assert_eq!((spot.hero.center().x, spot.hero.max.y), (Fx::from_int(240), Fx::from_int(160)));
    let of = |leap| Vec::from_iter(spot.jumps.iter().filter(|jump| jump.leap == leap));
    let height = |leap| 160 - of(leap)[0].feet.iter().map(|feet| feet.y.round()).min().unwrap();
    assert!((55..=57).contains(&height(Leap::Standing)), "{}", height(Leap::Standing));
    assert!(height(Leap::Hop) < height(Leap::Running));

    let reach = of(Leap::Running).into_iter().map(|jump| jump.feet.last().unwrap().x);
    let [left, right] = reach.collect::<Vec<_>>()[..] else { panic!("one jump to each side") };
    assert!(left < Fx::from_int(200) && left + right == Fx::from_int(480));
}

#[test]
fn a_jump_into_a_pit_does_not_land() {
    let definitions = level("########..............##", "");
    let spot = Spot::at(&definitions, "room", Vec2::from_ints(120, 100)).unwrap();
    let running = spot.jumps.iter().filter(|jump| jump.leap == Leap::Running);
    assert_eq!(Vec::from_iter(running.map(|jump| jump.lands)), [true, false]);
}

#[test]
fn moving_a_ledge_shows_that_the_run_s_jump_no_longer_lands() {
    let (near, far) =
        (level("####..##################", ""), level("####..........##########", ""));
    let run = run_and_jump(&near, 120);
    assert_eq!(journey(&run, &near).deaths, []);
    assert_eq!(journey(&run, &near).paths[0].last().unwrap().y, Fx::from_int(148));
    assert_eq!(journey(&run, &far).deaths.len(), 1);
}

#[test]
fn a_wave_is_shown_at_its_own_time_or_at_the_run_s() {
    let groups = "groups = [{ enemy = 'bat', at = [360, 20] }]";
    let waves = format!(
        "waves = [{{ id = 'dawn', time = 0.5, {groups} }}, {{ id = 'ambush', {groups} }}]
        triggers = [{{ id = 'gate', area = [136, 0, 16, 160] }}]
        rules = [{{ when = 'enter', of = 'gate', do = [{{ action = 'start_wave', target = 'ambush' }}] }}]"
    );
    let definitions = level(&"#".repeat(24), &waves);
    let own = definitions.levels.find("room").unwrap();
    assert_eq!(wave_cue(own, &own.waves[0]), Cue::Time(Fx::ONE.half()));
    assert_eq!(wave_cue(own, &own.waves[1]), Cue::Event("on enter gate".to_owned()));

    // The gate is 90 px from the hero's front, which is a second's run.
    let started = journey(&run_and_jump(&definitions, 90), &definitions).waves;
    let halves = started.iter().map(|(_, seconds, _)| (*seconds * 2).round());
    assert_eq!(Vec::from_iter(halves), [1, 2]);
}

#[test]
fn the_frames_of_a_scrolling_level_follow_one_another_with_their_times() {
    let camera = "camera = { mode = 'scroll', velocity = [192, 0], ease = 0 }";
    let frames =
        Journey::unplayed_frames(&level(&"#".repeat(80), camera), "room", &Progress::default());
    let screens = frames.iter().map(|(view, at)| (view.min.x.round() / 384, at.unwrap().round()));
    assert_eq!(Vec::from_iter(screens), [(0, 0), (1, 2), (2, 4)]);
}

#[test]
fn music_changes_are_listed_as_they_are_met_from_the_start() {
    let zones = "music = 'calm'\nmusic_zones = [
        { area = [900, 0, 9, 99], track = 'boss' },
        { area = [300, 0, 9, 99], track = 'fight' },
        { area = [600, 0, 9, 99], layer = 'drums' },
    ]";
    let changes = music_changes(&room(&project(&[(ROOM, zones)])).level);
    let told = changes.iter().map(|change| format!("{} to {}", change.from, change.to));
    assert_eq!(Vec::from_iter(told), ["calm to fight", "fight to fight", "fight to boss"]);
}

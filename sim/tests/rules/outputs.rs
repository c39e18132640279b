//! What a host is told: animation, sounds, music and effects.

use backtick_sim::Button::{Fire, Jump};
use backtick_sim::state::{EffectKind, Gesture, MusicKind, Pose, Sector, limits};
use backtick_sim::{Action, Batch, Bus, EventKind, Name, Phase};

use crate::scene::*;
use crate::weapons::armed;

#[test]
fn poses_follow_what_the_body_does() {
    let mut scene = Scene::new("..... ..... ..... ..... H.... HP..^ #####", "");
    let mut poses = scene.trace(1, |it| it.hero().animation.pose);
    let mut watch =
        |scene: &mut Scene, ticks| poses.extend(scene.trace(ticks, |it| it.hero().animation.pose));
    watch(scene.press(Jump).release(Jump), 60);
    watch(scene.hold(DOWN), 5);
    watch(scene.hold(LEFT), 12);
    watch(scene.hold(UP), 5);
    watch(scene.set("players[0].position.x", 72), 1);
    watch(scene.set("players[0].health", 0), 1);
    poses.dedup();
    use Pose::*;
    assert_eq!(poses, [Idle, Rise, Fall, Land, Idle, Crouch, Run, Climb, Hurt, Dead]);
}

#[test]
fn the_aim_sector_and_the_weapon_show_in_the_animation() {
    let mut scene = armed(ROOM, "heavy = true", "");
    let sectors = [(-1, 0), (-1, -1), (0, -1), (1, 1), (0, 1)]
        .map(|(x, y)| scene.act(Action::Aim(at(x, y))).wait(1).hero().animation.sector);
    assert_eq!(
        sectors,
        [Sector::Forward, Sector::UpForward, Sector::Up, Sector::DownForward, Sector::Down]
    );
    let animation = scene.tap(Fire).hero().animation;
    assert_eq!(
        (animation.action, animation.heavy, animation.weapon),
        (Gesture::Fire, true, Name::of("gun"))
    );
    assert_eq!(scene.wait(10).hero().animation.action, Gesture::None);
}

#[test]
fn a_sound_has_a_place_and_a_seed_that_draws_nothing_from_the_generator() {
    let mut scene = armed(ROOM, "cadence = 0, sounds.fire = 'bang'", "");
    let rng = scene.state().rng.clone();
    let [first, second] = [(); 2].map(|()| scene.tap(Fire).simulation.result().sounds[0]);
    assert_eq!(
        (first.cue, first.source, first.position, first.bus),
        (Name::of("bang"), scene.hero().id, Some(at(40, 84)), Bus::Effects)
    );
    assert!(first.seed != second.seed && scene.state().rng == rng);
    assert_ne!(scene.state().effects[0].seed(), scene.state().effects[1].seed());
}

#[test]
fn music_requests_carry_their_fades_in_ticks() {
    let steps =
        ["queue_music", "replace_music", "push_music", "pop_music", "layer_on", "layer_off"]
            .map(|action| format!("{{ action = '{action}', target = 'song' }}"))
            .join(",");
    let more = format!(
        "levels.level = {{ music = 'theme', rules = [{{ when = 'start', do = [{steps}, {{ action = 'stop_music', fade_out = 2 }}] }}] }}"
    );
    let scene = Scene::new(ROOM, &more);
    let requests = &scene.simulation.result().music;
    use MusicKind::*;
    assert_eq!(
        requests.iter().map(|it| it.kind).collect::<Vec<_>>(),
        [Replace, Queue, Replace, Push, Pop, LayerOn, LayerOff, Stop]
    );
    assert_eq!(
        (requests[2].fade_in, requests[7].fade_out, &scene.state().music.requests),
        (60, 120, requests)
    );
}

#[test]
fn music_zones_change_the_track_once_and_their_layer_each_time() {
    let more = "game.view = [64, 64]\nlevels.level.music_zones = [{ area = [100, 0, 400, 112], track = 'cave', layer = 'drums' }]";
    let mut scene = Scene::new(ROOM, more);
    scene.hold(RIGHT).wait(100).hold(LEFT).wait(100).hold(RIGHT).wait(100);
    assert_eq!(scene.names(EventKind::Music), ["cave", "drums", "drums", "drums"]);
    assert_eq!(scene.state().music.requests[2].kind, MusicKind::LayerOff);
}

/// The music's log after these steps, and then after enough flicks of a layer to fill it twice.
fn music_left_after(steps: &[(&str, &str)]) -> Vec<(MusicKind, String)> {
    let rule = |steps: &[(&str, &str)]| {
        let step = |(action, target): &(&str, &str)| {
            format!("{{ action = '{action}', target = '{target}' }}")
        };
        format!("{{ when = 'start', do = [{}] }}", Vec::from_iter(steps.iter().map(step)).join(","))
    };
    let flicks =
        rule(&[("layer_on", "bass"), ("layer_off", "bass")].repeat(limits::MUSIC_REQUESTS / 2));
    let scene =
        Scene::new(ROOM, &format!("levels.level.rules = [{}, {flicks}, {flicks}]", rule(steps)));
    let (log, asked) = (&scene.state().music.requests, &scene.simulation.result().music);
    assert_eq!(asked.len(), steps.len() + 2 * limits::MUSIC_REQUESTS);
    assert!(log.len() <= limits::MUSIC_REQUESTS);
    assert!(
        log.ends_with(&asked[asked.len() - limits::MUSIC_REQUESTS / 2..]),
        "the recent ones all stay"
    );
    let words = log.iter().map(|it| (it.kind, scene.text(it.track).to_owned()));
    words.filter(|(_, track)| track != "bass").collect()
}

#[test]
fn a_full_music_log_keeps_the_old_requests_that_are_still_in_force() {
    use MusicKind::*;
    let left = music_left_after(&[
        ("replace_music", "intro"),
        ("queue_music", "never"),
        ("replace_music", "theme"),
        ("replace_music", "theme"),
        ("queue_music", "encore"),
        ("push_music", "alarm"),
        ("push_music", "boss"),
        ("push_music", "boss"),
        ("pop_music", "alarm"),
        ("push_music", "jingle"),
        ("pop_music", ""),
        ("layer_off", "drums"),
        ("layer_on", "drums"),
    ]);
    let in_force = [(Replace, "theme"), (Queue, "encore"), (Push, "boss"), (LayerOn, "drums")];
    assert_eq!(left, in_force.map(|(kind, track)| (kind, track.to_owned())));
}

#[test]
fn a_full_music_log_forgets_all_that_was_stopped() {
    let steps = [
        ("replace_music", "theme"),
        ("push_music", "boss"),
        ("layer_on", "drums"),
        ("stop_music", ""),
    ];
    assert_eq!(music_left_after(&steps), []);
}

#[test]
fn effects_are_remembered_for_two_seconds_and_shots_are_forgotten_first() {
    let mut scene = armed(ROOM, "shots = 100, cadence = 0, fan = 20", "");
    scene.tap(Jump).act(Action::Aim(at(0, 1))).press(Fire).wait(30).release(Fire);
    assert_eq!(
        (scene.state().effects.len(), scene.state().effects[0].kind),
        (limits::EFFECTS, EffectKind::Jump)
    );
    assert_eq!(scene.wait(130).state().effects.len(), 0);
}

#[test]
fn snapshots_hold_this_tick_and_the_last() {
    let mut scene =
        armed(ROOM, "slot = 1", "levels.level.spawns = [{ enemy = 'dummy', at = [300, 20] }]");
    let shot = scene.tap(Fire).state().projectiles[0].id;
    assert_eq!(
        (scene.simulation.previous().get(shot), &scene.simulation.result().spawns[..]),
        (None, &[shot][..])
    );
    let simulation = &scene.wait(1).simulation;
    let places =
        [simulation.previous(), simulation.current()].map(|it| it.get(shot).unwrap().position);
    assert_eq!(places, [at(44, 84), at(48, 84)]);
    for actor in simulation.state().actors() {
        assert_eq!(simulation.current().get(actor.id).unwrap().position, actor.position);
    }
}

#[test]
fn an_observer_sees_the_state_after_each_phase() {
    let mut scene = Scene::new(ROOM, "");
    let mut feet = Vec::new();
    scene.simulation.step_observed(&Batch::EMPTY, &mut |phase, state| {
        feet.push((phase, state.players[0].bounds().max.y))
    });
    assert_eq!(feet.iter().map(|(phase, _)| *phase).collect::<Vec<_>>(), Phase::ALL);
    feet.retain(|(_, feet)| *feet != px(96));
    assert_eq!(feet.iter().map(|(phase, _)| *phase).collect::<Vec<_>>(), [Phase::Movement]);
}

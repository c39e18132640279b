//! `why` tells a change in the game's own terms.

use backtick_sim::{Phase, Value};
use backtick_studio::inspect::{self, Phases, Why};
use backtick_studio::timeline::{Progress, Tape};

use crate::scene::{self, INTO_THE_AMBUSH, content_with, path, run_under, sentry, tape};

fn why(tape: &Tape, text: &str) -> Why {
    inspect::why(tape, &path(text), tape.run().last_tick(), &Progress::default()).unwrap().unwrap()
}

/// Each of `parts` is in a cause of its own, in this order.
#[track_caller]
fn assert_chain(why: &Why, parts: &[&str]) {
    let mut causes = why.causes.iter();
    for part in parts {
        assert!(
            causes.any(|cause| cause.text.contains(part)),
            "no {part:?} in its place in {:#?}",
            why.causes
        );
    }
}

#[test]
fn a_wound_is_traced_to_the_trigger_behind_it() {
    let tape = tape(INTO_THE_AMBUSH);
    let why = why(&tape, "players[0].health");
    assert_eq!(
        (why.phase, &why.before, &why.after),
        (Phase::Damage, &Value::Int(3), &Value::Int(2))
    );
    let shooter = format!("fired by enemy {} (sentry) in state attack", sentry(tape.run()));
    assert_chain(
        &why,
        &[
            "hit by projectile",
            &shooter,
            "spawned by wave ambush",
            "started by rule spring",
            "by trigger bridge",
            "trigger bridge was entered",
        ],
    );
    assert!(why.causes.is_sorted_by(|a, b| a.tick >= b.tick), "{:#?}", why.causes);
    let ticks = scene::plain(tape.run());
    let entered = ticks.iter().find(|at| at.state().triggers[0].occupied).unwrap();
    assert_eq!(why.causes.last().unwrap().tick, entered.tick());
}

#[test]
fn a_change_of_behaviour_names_its_sensor() {
    let tape = tape(INTO_THE_AMBUSH);
    let why = why(&tape, &format!("enemies[{}].state", sentry(tape.run())));
    assert_eq!((why.phase, why.after.as_str()), (Phase::Ai, Some("attack")));
    assert_chain(&why, &["entered state attack: sensor in_range fired"]);
}

#[test]
fn a_scripts_doing_names_its_file_and_line() {
    let moth = scene::end("1").state().enemies[0].id;
    let hop = scene::plain(tape("60").run())
        .into_iter()
        .find(|at| at.state().enemies[0].velocity.y.sign() < 0)
        .unwrap();
    let hopped = tape(&hop.tick().to_string());
    assert_chain(&why(&hopped, &format!("enemies[{moth}].velocity.y")), &["scripts/moth.lua:3"]);
    assert_chain(
        &why(&tape("70"), &format!("scripts.entities[{moth}].memory.hops")),
        &["scripts/moth.lua:4"],
    );
    let shot = scene::end("70").state().projectiles[0].id;
    assert_chain(
        &why(&tape("70"), &format!("projectiles[{shot}].born")),
        &["was fired", "scripts/moth.lua:6", "(moth) was spawned"],
    );
}

#[test]
fn score_is_traced_through_a_death_to_the_players_input() {
    let why = why(&tape("45 right\n120 fire"), "players[0].score");
    assert_chain(&why, &["scored 50", "(sentry) was killed by projectile", "fired by player 0"]);
}

#[test]
fn a_vanished_entity_says_what_took_it() {
    let coin = scene::end("1").state().pickups[0].id;
    let why = why(&tape("30 right"), &format!("pickups[{coin}]"));
    assert_eq!(why.after, Value::Null);
    assert_chain(&why, &[&format!("player 0 collected pickup {coin} (coin)")]);
}

#[test]
fn motion_is_traced_to_the_keys_and_when_they_went_down() {
    let why = why(&tape("10\n5 right"), "players[0].position.x");
    let held = why.causes.iter().find(|cause| cause.text == "player 0 held right");
    assert_eq!((why.tick, held.map(|cause| cause.tick)), (15, Some(11)), "{:#?}", why.causes);
}

#[test]
fn a_set_value_says_so() {
    let why = why(&tape("10\nset players[0].health 1\n10"), "players[0].health");
    assert_eq!((why.tick, why.phase), (11, Phase::Input));
    assert_chain(&why, &["players[0].health was set in the debugger"]);
}

#[test]
fn the_phases_of_a_tick_each_show_their_own_work() {
    let tape = tape("10\n1 right fire");
    let changes = Phases::of(&tape, 11, &Progress::default()).unwrap().unwrap().changes();
    let first_to_touch = |text: &str| {
        let touches = |fields: &[backtick_sim::reflect::Difference]| {
            fields.iter().any(|field| field.path.starts_with(&path(text)))
        };
        changes.iter().find(|(_, fields)| touches(fields)).map(|(phase, _)| *phase)
    };
    assert_eq!(changes.len(), 10);
    assert_eq!(first_to_touch("input"), Some(Phase::Input));
    assert_eq!(first_to_touch("projectiles"), Some(Phase::Weapons));
    assert_eq!(first_to_touch("players[0].velocity.x"), Some(Phase::Movement));
    assert!(Phases::of(&tape, 0, &Progress::default()).unwrap().is_none());
}

#[test]
fn a_cleared_wave_is_traced_to_the_shot_that_killed_its_last() {
    let why = why(&tape("45 right\n120 fire"), "level.waves");
    assert_chain(&why, &["wave ambush was cleared", "(sentry) was killed", "fired by player 0"]);
}

#[test]
fn a_respawn_is_traced_to_the_death_before_it() {
    let why = why(&tape("10\nset players[0].health 0\n300"), "players[0].health");
    assert_chain(&why, &["respawned", "player 0 was killed", "health was set in the debugger"]);
    assert_eq!(why.causes.last().unwrap().tick, 11);
}

#[test]
fn a_sensor_of_wounds_is_traced_to_the_wound() {
    let content = content_with("behaviours/guard.toml", "in_range = 160", "health_below = 2");
    let tape = Tape::new(run_under(content, "45 right\n1 fire\n90"));
    let why = why(&tape, &format!("enemies[{}].state", sentry(tape.run())));
    assert_chain(&why, &["sensor health_below fired", "took 1 damage", "fired by player 0"]);
}

#[test]
fn a_jump_is_traced_to_the_button() {
    let why = why(&tape("10\n1 jump"), "players[0].grounded");
    assert_chain(&why, &["player 0 jumped", "player 0 held jump"]);
}

#[test]
fn a_change_inside_a_long_value_is_pointed_out() {
    let why = why(&tape("10\n1 fire\n1"), "players[0].weapons");
    let text = inspect::transition(&why.before, &why.after);
    assert!(text.starts_with("([0].cooldown"), "{text}");
    assert_eq!(inspect::transition(&Value::Int(3), &Value::Int(2)), "3 → 2");
}

#[test]
fn the_end_of_an_enemy_is_told_without_the_rest_of_its_last_tick() {
    let tape = tape("45 right\n120 fire");
    let why = why(&tape, &format!("enemies[{}]", sentry(tape.run())));
    let texts: Vec<_> = why.causes.iter().map(|cause| cause.text.as_str()).collect();
    let [death, _shot, "player 0 fired rifle"] = texts.as_slice() else { panic!("{texts:?}") };
    assert!(death.contains("(sentry) was killed by projectile"), "{death}");
}

#[test]
fn an_event_is_told_once_and_before_its_own_causes() {
    let content = content_with("pickups/coin.toml", "score = 10", "kind = 'health'\namount = 1");
    let tape = Tape::new(run_under(content, "set players[0].health 1\n60 right"));
    let why = why(&tape, "players[0].health");
    assert_chain(&why, &["gained 1 health", "collected", "was spawned"]);
    assert_eq!(why.causes.len(), 3, "{:#?}", why.causes);
}

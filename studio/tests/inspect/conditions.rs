//! Conditions: what they can say, and what a mistake in one is told.

use backtick_sim::{Fx, Value};
use backtick_studio::query::{self, Condition, Facts};

use crate::scene::{self, INTO_THE_AMBUSH};

fn result(text: &str) -> Result<bool, String> {
    let mut condition = Condition::parse(text).map_err(|mistake| mistake.to_string())?;
    condition.holds(Facts::of(&scene::end("10\n1 fire"))).map_err(|mistake| mistake.to_string())
}

#[test]
fn conditions_are_lua_over_the_state() {
    for text in [
        "tick == 11",
        "players[0].health == 3 and players[0].position.x == 96",
        "players [ 0 ] ['position'].x // 16 == 6 -- a comment",
        "math.abs(players[0].velocity.x) < 0.5",
        "level.name == 'bridge' and level.name:find('^bri') and #level.name == 6",
        "count(enemies) == 1 and #pickups == 1 and count('triggers') == 1",
        "count(enemies, function(enemy) return enemy.definition == 'moth' end) == 1",
        "projectiles[next_id - 1].owner == players[0].id",
        "players[0].weapons[0].definition == 'rifle'",
        "(function() local n = 0 for id, it in pairs(pickups) do n = n + id - it.id + 1 end return n end)() == 1",
        "event('fire') and event('fire', players[0]) and event('fire', 'rifle')",
        "not event('death') and not event('fire', 'blaster') and not event('fire', 999)",
    ] {
        assert_eq!(result(text), Ok(true), "{text}");
    }
}

#[test]
fn touching_an_absent_entity_is_false_however_it_is_put() {
    for text in [
        "enemies[999].health < 1",
        "not (enemies[999].health > 0)",
        "enemies[999].health == nil",
        "enemies[999].position.x ~= 4 or true",
        "players[7].grounded",
        "count(enemies[999].weapons) == 0",
        "event('fire', enemies[999])",
    ] {
        assert_eq!(result(text), Ok(false), "{text}");
    }
    assert_eq!(result("not enemies[999]"), Ok(true));
    assert_eq!(result("tick > 0 or enemies[999].health > 0"), Ok(true));
}

#[test]
fn a_mistake_gets_its_column_and_the_nearest_name() {
    let unquoted = Condition::parse("event(damage)").unwrap_err();
    assert_eq!(
        (unquoted.column, unquoted.help.unwrap().as_str()),
        (7, "did you mean event(\"damage\")?")
    );
    for (text, column, help) in [
        ("players[0].helth < 2", 12, "health"),
        ("tick > 4 and enemys[3]", 14, "enemies"),
        ("enemies[tick + 1].positon.x > 0", 19, "position"),
        ("cuont(enemies) > 0", 1, "count"),
        ("event('damge')", 8, "damage"),
        ("players[0].animation.pose == 'runing'", 31, "run"),
        ("players.health > 0", 9, "players[0].health"),
        ("tick = 3", 6, "=="),
        ("tick != 3", 6, "~="),
        ("tick > 1 && tick < 3", 10, "and"),
        ("'é' == 1 || true", 10, "or"),
    ] {
        let mistake = Condition::parse(text).unwrap_err();
        assert_eq!(
            (mistake.column, mistake.help),
            (column, Some(format!("did you mean \"{help}\"?"))),
            "{text}"
        );
    }
    for (text, column) in [
        ("", 1),
        ("tick >", 7),
        ("(tick > 1", 10),
        ("tick) or (true", 5),
        ("true, false", 5),
        ("level.name == 'a", 15),
    ] {
        assert_eq!(Condition::parse(text).unwrap_err().column, column, "{text}");
    }
}

#[test]
fn a_condition_that_cannot_be_worked_out_says_why() {
    for (text, cause) in [
        ("level.name > 3", "attempt to compare"),
        ("count(enemies, function(enemy) return enemy.helth end) > 0", "did you mean \"health\""),
        ("math.random() < 0.5", "has no math.random"),
        ("(function() while true do end end)()", "takes too long"),
        ("(function() local s = 'x' while true do s = s .. s end end)()", "too much memory"),
        ("(function() players[0].health = 9 end)()", "cannot change anything"),
        ("level.name:find('.-.-.-.-x')", "too long to search"),
        ("os.exit()", "nothing is called \"os\""),
    ] {
        assert!(
            result(text).is_err_and(|message| message.contains(cause)),
            "{text}: {:?}",
            result(text)
        );
    }
}

#[test]
fn one_condition_follows_a_changing_state() {
    let mut condition = Condition::parse("tick > 100 and players[0].health < 3").unwrap();
    let ticks = scene::plain(scene::tape(INTO_THE_AMBUSH).run());
    for at in ticks.iter().chain(ticks.iter().rev()).chain(ticks.last()) {
        assert_eq!(
            condition.holds(Facts::of(at)),
            Ok(at.tick() > 100 && at.state().players[0].health < 3)
        );
    }
    assert_eq!(
        condition.readings(),
        [("tick".into(), Value::Int(180)), ("players[0].health".into(), Value::Int(2))]
    );
}

#[test]
fn a_number_reads_the_same_as_text_and_in_json() {
    for bits in (-4096..4096).chain([i32::MAX, -i32::MAX, 410_010]) {
        let number = Value::Number(Fx::from_bits(bits));
        assert_eq!(query::json(&number).to_string(), number.to_string());
    }
}

#[test]
fn half_typed_names_are_completed() {
    let simulation = scene::end("1");
    let texts = |text| {
        query::complete(text, Facts::of(&simulation))
            .into_iter()
            .map(|it| it.text)
            .collect::<Vec<_>>()
    };
    assert_eq!(texts("tick > 1 and enem"), ["tick > 1 and enemies"]);
    assert_eq!(texts("players["), ["players[0]"]);
    assert_eq!(texts("(enemies[99].hea"), ["(enemies[99].health", "(enemies[99].heading"]);
    assert_eq!(texts("event(\"dam"), ["event(\"damage\")"]);
    assert!(texts("players[0].health").is_empty());
}

#[test]
fn the_manuals_conditions_are_valid() {
    let manual = include_str!("../../../docs/conditions.md");
    let blocks =
        manual.split("```lua\n").skip(1).flat_map(|rest| rest.split("```").next().unwrap().lines());
    let results: Vec<_> = blocks.map(|text| (text, result(text))).collect();
    assert!(results.len() > 5 && results.iter().all(|(_, result)| result.is_ok()), "{results:#?}");
    for kind in backtick_sim::EventKind::ALL {
        assert!(manual.contains(&format!("`{kind}`")), "the manual lacks the event {kind}");
    }
}

#[test]
fn a_comment_of_another_language_and_a_pasted_character_get_help() {
    for (text, advice) in [
        ("tick == 1 # note", "\"--\""),
        ("tick == 1 // a note", "\"--\""),
        ("tick\u{a0}== 1", "no-break space"),
        ("event(“death”)", "curly quote"),
    ] {
        let help = Condition::parse(text).unwrap_err().help.unwrap();
        assert!(help.contains(advice), "{text}: {help}");
    }
}

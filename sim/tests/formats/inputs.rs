//! The `.inputs` file says what it seems to, and a run written as one plays the same.

use backtick_sim::format::{Inputs, Run, literal};
use backtick_sim::{Action, Batch, Button, Config, Fx, Kind, Simulation, Value, Vec2};
use proptest::prelude::*;

use crate::runs::{any_run, hashes, scene, seeded, start};

const EXAMPLE: &str = "\
level jungle           # optional, as are: seed N, start X,Y
30 right               # ticks, then what is held
12 right jump
60                     # nothing held
20 fire aim=1,-1 slot=2 | left    # \"|\" starts the next player
set players[0].health 1
expect #players > 0 -- as typed
1
";

fn actions(inputs: &Inputs) -> Vec<(u32, Vec<(u8, Action)>)> {
    let all = (0..=inputs.ticks).map(|tick| (tick, inputs.batch(tick).actions.clone()));
    all.filter(|(_, actions)| !actions.is_empty()).collect()
}

fn go(x: i32, y: i32) -> Action {
    Action::Move(Vec2::from_ints(x, y))
}

#[test]
fn each_line_gives_the_changes_from_the_one_above() {
    let inputs = Inputs::parse(EXAMPLE).unwrap();
    let (jump, fire) =
        (|down| Action::Button(Button::Jump, down), |down| Action::Button(Button::Fire, down));
    let aim = |x, y| Action::Aim(Vec2::from_ints(x, y));
    let set = Action::Set { path: "players[0].health".into(), value: Value::Int(1) };
    let expected = [
        (1, vec![(0, go(1, 0))]),
        (31, vec![(0, jump(true))]),
        (43, vec![(0, go(0, 0)), (0, jump(false))]),
        (103, vec![(0, aim(1, -1)), (0, fire(true)), (0, Action::Slot(2)), (1, go(-1, 0))]),
        (
            123,
            vec![(0, set), (0, aim(0, 0)), (0, fire(false)), (0, Action::Slot(0)), (1, go(0, 0))],
        ),
    ];
    assert_eq!(actions(&inputs), expected);
    assert_eq!((inputs.ticks, inputs.config.level.as_deref()), (123, Some("jungle")));
    let expect = &inputs.expectations[0];
    assert_eq!(
        (expect.tick, expect.line, &*expect.condition),
        (122, 7, "#players > 0 -- as typed")
    );
}

#[test]
fn the_way_that_it_is_typed_makes_no_difference() {
    let plain =
        Inputs::parse("level Forêt noire\nseed 3\nstart 8,-2.5\n3 right jump aim=1,-1\n2 up")
            .unwrap();
    assert_eq!(plain.config.level.as_deref(), Some("Forêt noire"));
    for text in [
        "\u{feff}level Forêt noire\r\nseed 3\r\nstart 8,-2.5\r\n3 right jump aim=1,-1\r\n2 up\r\n",
        "LEVEL\tForêt noire  # dark\n\n  Seed 3.0\nstart 8.0, -2.5\n3.0\tRight,JUMP, Aim=1, -1  \n2,up,",
        "level = \"Forêt noire\"\rseed=3\rstart 8 -2.5\r3 aim = +1,-1,jump,right right\r0 fire\r2 move=0,-1|",
    ] {
        let inputs = Inputs::parse(text).unwrap();
        assert_eq!(
            (actions(&inputs), &inputs.config, inputs.seed),
            (actions(&plain), &plain.config, Some(3))
        );
    }
}

#[test]
fn a_mistake_is_placed_and_explained() {
    for (text, line, column, words) in [
        ("1\n10 rihgt", 2, 4, "did you mean \"right\"?"),
        ("levle jungle", 1, 1, "did you mean \"level\"?"),
        ("right 30", 1, 1, "must start with a number of ticks"),
        ("-5 right", 1, 1, "a whole number from 0"),
        ("1.5 right", 1, 1, "a whole number from 0"),
        ("1,000 right", 1, 3, "unknown word \"000\""),
        ("9000000\n9000000", 2, 1, "limited to 10000000 ticks"),
        ("5 aim=1 fire", 1, 9, "expected two numbers"),
        ("5 slot=256", 1, 8, "from 0 to 255"),
        ("seed 1\nseed 2", 2, 1, "line 1 has given the seed"),
        ("set players[0].health", 1, 5, "a path and a value"),
        ("set players[0].health 1 2", 1, 25, "the end of the value"),
        ("expect ", 1, 8, "needs a condition"),
        (&format!("1{}", "|".repeat(64)), 1, 65, "64 players at most"),
    ] {
        let error = Inputs::parse(text).unwrap_err();
        assert_eq!((error.line, error.column), (line, column), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn lines_that_can_do_nothing_are_warned_of() {
    let lines =
        |text| Vec::from_iter(Inputs::parse(text).unwrap().warnings.iter().map(|it| it.line));
    assert_eq!(lines("1\n5 | left\nset players[0].health 1"), [2, 3]);
    assert_eq!(lines("set players[0].health 1\n1 | join\n5 | left"), [0; 0]);
    assert_eq!(lines("players 2\n5 | left"), [0; 0]);
}

#[test]
fn a_value_reads_back_as_it_is_written() {
    let half = Value::Number(Fx::HALF);
    let list = Value::List(vec![Value::Null, Value::Bool(true), Value::Number(-Fx::EPSILON)]);
    let value = Value::table([("x", half), ("17", list), ("a b", Value::from("say \"#\"\n\\"))]);
    assert_eq!(literal::parse(&literal::write(&value)), Ok(value));
    assert_eq!(literal::parse("laser # a bare word"), Ok(Value::from("laser")));
}

fn reread(run: &Run) -> Run {
    let text = run.to_inputs().unwrap().text;
    Inputs::parse(&text)
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .to_run(scene(12))
        .unwrap()
}

#[test]
fn a_file_that_says_nothing_gets_a_warning() {
    let warnings = |text| Inputs::parse(text).unwrap().warnings;
    for text in ["", "\u{feff}\r\n", "# 30 right"] {
        assert!(warnings(text)[0].message.contains("no ticks"), "{text:?}");
    }
    assert_eq!((warnings("1"), warnings("expect tick == 0")), (vec![], vec![]));
}

#[test]
fn what_a_person_wrote_is_written_back_as_briefly() {
    let text = "level stress\nseed 4\n\n30 right\n12 right jump\n60\n9 left up fire aim=1,-1 slot=2 | join down\n\
        set players[0].health 1\n2 move=0.5,0 | leave\n";
    let run = Inputs::parse(text).unwrap().to_run(scene(12)).unwrap();
    assert_eq!(run.to_inputs().unwrap().text, text);
}

#[test]
fn every_setting_and_every_action_of_a_host_survives_as_text() {
    let config = Config {
        tick_rate: Some(128),
        level: Some("stress".into()),
        start: Some(Vec2::from_ints(100, 40)),
        players: 2,
        loadout: vec!["gun".into(), "gun".into()],
        score: -3,
        lives: Some(9),
        boss_phase: 1,
        invincible: true,
        ..Config::default()
    };
    let mut run =
        Run::new(&Simulation::new(scene(12), config.clone(), u64::MAX).unwrap(), u64::MAX);
    let (position, velocity) = (Vec2::from_ints(64, 64), Vec2::new(Fx::HALF, Fx::ZERO));
    let spawn =
        Action::Spawn { kind: Kind::Enemy, definition: "walker".into(), position, velocity };
    let modify =
        Action::Modify { entity: Default::default(), modifier: "untouchable".into(), remove: true };
    let batch = Batch { actions: vec![(1, spawn), (0, modify)], sequences: vec![(1, 77)] };
    run.push(&batch, None).unwrap();
    let read = reread(&run);
    assert_eq!((read.config(), read.seed(), read.batch(1)), (&config, u64::MAX, &batch));
}

#[test]
fn the_actions_of_a_host_are_written_in_lower_case_and_read_in_any() {
    let text = "level stress\nseed 0\n\n\
        action 0 {spawn = {kind = \"enemy\", definition = \"walker\", position = {x = 64, y = 64}, velocity = {x = 0, y = 0}}}\n\
        action 0 {modify = {entity = 0, modifier = \"untouchable\", remove = true}}\n\
        action 1 {set = {path = \"camera.easing\", value = 0.5}}\n1\n";
    let shouted = text.replace("spawn", "Spawn").replace("modify", "MODIFY").replace("set", "Set");
    for typed in [text, &shouted] {
        let run = Inputs::parse(typed).unwrap().to_run(scene(12)).unwrap();
        assert_eq!(run.to_inputs().unwrap().text, text);
    }
}

#[test]
fn a_set_of_what_is_no_path_survives_as_text() {
    for path in ["", "a=b", "a,b", "players[0", "two words"] {
        let batch = Batch::from_iter([(0, Action::Set { path: path.into(), value: 1.into() })]);
        let mut run = Run::new(&start(), 0);
        run.push(&batch, None).unwrap();
        assert_eq!(reread(&run).batch(1), &batch);
    }
}

#[test]
fn text_says_what_it_cannot_hold() {
    let mut simulation = start();
    simulation.step(&Batch::from_iter([(0, go(1, 0))]));
    let mut run = Run::resumed(&simulation);
    run.extend_to(4).unwrap();
    let written = run.to_inputs().unwrap();
    assert!(
        written.warnings[0].contains("a save at tick 1") && written.text.ends_with("\n3 right\n")
    );
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_run_plays_the_same_from_its_text(run in any_run()) {
        let read = reread(&run);
        prop_assert_eq!(hashes(&read), hashes(&run));
        prop_assert!((0..3).all(|player| read.held(player) == run.held(player)));
    }
}

//! The state as values: paths, reading, setting and differences, on the stress scene.

use std::collections::BTreeMap;
use std::sync::Arc;

use backtick_sim::reflect::{self, Layout, Path, Segment};
use backtick_sim::{
    Action, Batch, Cause, Config, EntityId, Fx, Name, Simulation, State, Value, stress,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};

fn scene() -> Simulation {
    let definitions = Arc::new(stress::scene(40, 60).unwrap());
    let mut simulation = Simulation::new(definitions, Config::default(), 7).unwrap();
    for _ in 0..20 {
        simulation.step(&Batch::EMPTY);
    }
    simulation
}

fn tree(simulation: &Simulation) -> Value {
    reflect::to_value(simulation.state(), simulation.definitions())
}

fn children(value: &Value) -> Vec<(Segment, &Value)> {
    let entries = value.entries().iter().map(|(key, child)| (Segment::of_key(key), child));
    entries.chain((0..).map(Segment::Index).zip(value.items())).collect()
}

/// Every place under `path`, and `path` itself.
fn places(path: Path, value: &Value) -> Vec<(Path, &Value)> {
    let inner =
        children(value).into_iter().flat_map(|(step, child)| places(path.join(step), child));
    inner.chain([(path.clone(), value)]).collect()
}

fn set(simulation: &Simulation, path: &str, value: Value) -> Result<State, String> {
    let mut state = simulation.state().clone();
    let result = reflect::set(&mut state, simulation.definitions(), path, &value);
    assert!(result.is_ok() || state == *simulation.state(), "a refused set changed the state");
    result.map(|()| state).map_err(|mistake| mistake.to_string())
}

#[test]
fn the_state_comes_back_from_its_value() {
    let simulation = scene();
    assert_eq!(&reflect::from_value::<State>(&tree(&simulation)).unwrap(), simulation.state());
}

#[test]
fn every_place_in_the_tree_is_reached_by_its_written_path() {
    let simulation = scene();
    let (state, definitions, tree) =
        (simulation.state(), simulation.definitions(), tree(&simulation));
    let places = places(Path::root(), &tree);
    assert!(places.len() > 500);
    for (path, value) in places.into_iter().filter(|(path, _)| *path != Path::root()) {
        assert_eq!(reflect::resolve(&path.to_string()).as_ref(), Ok(&path));
        assert_eq!(&reflect::get(state, definitions, &path), value, "{path}");
        let keys: Vec<_> = children(value).into_iter().map(|(step, _)| step).collect();
        assert_eq!(reflect::count(state, definitions, &path), Some(keys.len() as i64), "{path}");
        assert_eq!(reflect::keys(state, definitions, &path), keys, "{path}");
        let has_children = matches!(value, Value::Table(_) | Value::List(_));
        let surface = if has_children { Value::Table(Vec::new()) } else { value.clone() };
        assert_eq!(reflect::peek(state, definitions, &path), surface, "{path}");
    }
}

#[test]
fn an_absent_entity_is_null_and_has_no_fields() {
    let simulation = scene();
    let lookup = |text| {
        reflect::lookup(
            simulation.state(),
            simulation.definitions(),
            &reflect::resolve(text).unwrap(),
        )
    };
    for (entity, field) in
        [("enemies[9999]", "enemies[9999].health"), ("players[-1]", "players[-1].health")]
    {
        assert_eq!((lookup(entity), lookup(field)), (Some(Value::Null), None));
    }
}

#[test]
fn a_mistyped_path_gets_its_column_and_the_nearest_name() {
    for (text, column, help) in [
        ("player[0]", 1, "did you mean \"players\"?"),
        ("enemies[9999].Position.x", 15, "did you mean \"position\"?"),
        ("players[0].pos.x", 12, "did you mean \"position\"?"),
        ("players.health", 9, "did you mean \"players[0].health\"?"),
        ("players[0].health.x", 19, "it is a whole number"),
        ("players[0", 10, "a path looks like"),
        ("players[x]", 9, "a path looks like"),
        ("players[0]health", 11, "a path looks like"),
        ("level['name", 8, "a path looks like"),
        ("", 1, "a path looks like"),
    ] {
        let mistake = reflect::resolve(text).unwrap_err();
        assert!(
            mistake.column == column && mistake.help.as_ref().unwrap().starts_with(help),
            "{text}: {mistake}"
        );
    }
    let shown = reflect::resolve("tik").unwrap_err().pointing_into("tik");
    assert_eq!(
        shown,
        "the state has no \"tik\", at column 1\n  tik\n  ^\nhelp: did you mean \"tick\"?"
    );
    assert!(Path::parse(&"a.".repeat(99)).unwrap_err().message.contains("at most 64 steps"));
}

#[test]
fn set_changes_what_it_names_and_nothing_else() {
    let simulation = scene();
    let half = Value::Number(Fx::from_int(40) + Fx::HALF);
    for (path, value, changed, now) in [
        ("players[0].armor", Value::Number(Fx::from_int(3)), "players[0].armor", Value::Int(3)),
        ("camera.easing", Value::Int(8), "camera.easing", Value::Number(Fx::from_int(8))),
        (
            "players[0].position",
            Value::table([("x", half.clone())]),
            "players[0].position.x",
            half.clone(),
        ),
        ("players[0].intent.aim", half.clone(), "players[0].intent.aim", half),
        ("level.status", Value::Text("won".into()), "level.status", Value::Text("won".into())),
    ] {
        let state = set(&simulation, path, value).unwrap();
        let differences = reflect::differences(
            &tree(&simulation),
            &reflect::to_value(&state, simulation.definitions()),
        );
        let found: Vec<_> = differences.into_iter().map(|it| (it.path.to_string(), it.b)).collect();
        assert_eq!(found, [(changed.to_owned(), now)]);
    }
}

#[test]
fn set_says_why_a_value_does_not_fit() {
    let simulation = scene();
    let text = |word: &str| Value::Text(word.into());
    for (path, value, cause) in [
        ("players[0].health", Value::Bool(true), "takes a whole number"),
        ("players[0].health", Value::Number(Fx::HALF), "takes a whole number"),
        ("players[0].health", Value::Int(i64::MIN), "too large"),
        ("players[0].facing", Value::Int(200), "from -128 to 127"),
        ("players[0].aim", Value::Int(600_000), "a number is between"),
        ("players[0].grounded", Value::Null, "true or false"),
        ("players[0].position", Value::Int(1), "a table of x, y"),
        ("players[0].position", Value::table([("z", Value::Int(1))]), "has no \"z\""),
        ("players[0].weapons", text("all"), "a list"),
        ("players[0].faction", text("heroess"), "did you mean \"heroes\""),
        ("level.status", text("wan"), "did you mean \"won\""),
        ("enemies", Value::Null, "a group"),
        ("enemies[9999].health", Value::Int(1), "enemies[9999] does not exist"),
        ("tick", Value::Int(1), "can't be set"),
        ("players[0]", Value::table([("id", Value::Int(1))]), "can't be set"),
        ("level.tiles", Value::List(Vec::new()), "can't be set"),
    ] {
        let message = set(&simulation, path, value).unwrap_err();
        assert!(message.contains(cause), "{path}: {message}");
    }
    assert_eq!(
        reflect::check_set(simulation.definitions(), "enemies[9999].health", &Value::Int(1)),
        Ok(())
    );
}

#[test]
fn an_entity_that_one_side_lacks_is_one_difference() {
    let entity =
        Value::table([("health", Value::Int(1)), ("list", Value::List(vec![Value::Int(1)]))]);
    let other = Value::table([("health", Value::Int(1)), ("list", Value::List(Vec::new()))]);
    let a = Value::table([("3", entity.clone()), ("4", entity.clone())]);
    let b = Value::table([("4", other), ("odd key", entity)]);
    let paths: Vec<_> = reflect::differences(&a, &b).iter().map(|it| it.path.to_string()).collect();
    assert_eq!(paths, ["[3]", "[4].list[0]", "[\"odd key\"]"]);
}

#[test]
fn a_field_of_any_serde_shape_comes_back() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Unit;
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Pair(i8, char);
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Variant {
        Tuple(u8, i16),
    }
    type Wide = (u64, u128, i64);
    type Shapes = (Unit, Pair, Variant, Wide, Vec<Cause>, BTreeMap<String, Value>);
    let causes = vec![
        Cause::Wave(Name::of("not in this content")),
        Cause::Script { entity: EntityId(4), script: Name::NONE },
    ];
    let memory = BTreeMap::from([(
        "half".to_owned(),
        Value::List(vec![Value::Number(Fx::HALF), Value::Null]),
    )]);
    let shapes: Shapes =
        (Unit, Pair(-1, 'é'), Variant::Tuple(1, -2), (u64::MAX, 7, i64::MIN), causes, memory);
    let value = reflect::to_value(&shapes, scene().definitions());
    assert_eq!(reflect::from_value::<Shapes>(&value).unwrap(), shapes);
}

#[test]
fn a_value_of_the_wrong_shape_is_refused_with_its_place() {
    let state = Value::table([
        ("unknown", Value::Int(1)),
        ("effects", Value::List(vec![Value::table([("kind", Value::Int(1))])])),
    ]);
    let error = reflect::from_value::<State>(&state).unwrap_err().to_string();
    assert!(error.starts_with("effects[0].kind: expected one of fire"), "{error}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_set_panics_a_step_or_hides_state(picks in prop::collection::vec((any::<prop::sample::Index>(), 0..8usize), 40)) {
        let mut simulation = scene();
        let tree = tree(&simulation);
        let is_number = |path: &Path| matches!(Layout::at(path).map(Layout::present), Some(Layout::Integer | Layout::Number));
        let paths: Vec<_> = places(Path::root(), &tree).into_iter().map(|(path, _)| path).filter(is_number).collect();
        let numbers = [0, -1, 127, 255, 65_535, 524_287, -524_287, 1_000_000_000];
        let action = |(pick, number): &(prop::sample::Index, usize)| (0, Action::Set { path: pick.get(&paths).to_string(), value: Value::Int(numbers[*number]) });
        simulation.step(&picks.iter().map(action).collect());
        let mut copy = Simulation::restore(simulation.definitions().clone(), Config::default(), simulation.state().clone()).unwrap();
        for _ in 0..3 {
            prop_assert_eq!(simulation.step(&Batch::EMPTY).hashes, copy.step(&Batch::EMPTY).hashes);
        }
    }
}

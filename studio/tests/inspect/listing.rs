//! The event log, histories of the dead, CSV, and cancelling.

use backtick_sim::reflect::Path;
use backtick_sim::{EventKind, Value};
use backtick_studio::inspect::{self, Change, Filter, History, Log, Target};
use backtick_studio::timeline::{Direction, Progress, Tape};

use crate::scene::{INTO_THE_AMBUSH, path, plain, sentry, tape};

fn log(tape: &Tape, filter: Filter, known: Option<&Log>) -> Log {
    Log::gather(tape, filter, 0, known, &Progress::default(), &|_| ()).unwrap()
}

#[test]
fn the_log_holds_every_event_once_also_when_it_goes_on_from_a_shorter_run() {
    let whole = tape("90 right\n600 fire");
    let known = log(&tape("90 right\n100 fire"), Filter::default(), None);
    let ticks = plain(whole.run());
    let events =
        ticks.iter().flat_map(|at| at.result().events.iter().map(|event| (at.tick(), event.kind)));
    let listed = log(&whole, Filter::default(), Some(&known)).entries;
    assert_eq!(
        listed.iter().map(|entry| (entry.tick, entry.kind)).collect::<Vec<_>>(),
        events.collect::<Vec<_>>()
    );
    let nameless: Vec<_> = listed.iter().filter(|entry| entry.text.contains(['?', '#'])).collect();
    assert!(nameless.is_empty(), "{nameless:#?}");
}

#[test]
fn a_log_of_another_past_is_not_gone_on_from() {
    let known = log(&tape("20 fire"), Filter::default(), None);
    let entries = log(&tape("30"), Filter::default(), Some(&known)).entries;
    assert!(entries.iter().all(|entry| entry.kind != EventKind::Fire));
}

#[test]
fn the_log_filters_by_kind_entity_and_text() {
    let tape = tape(INTO_THE_AMBUSH);
    let sentry = path(&format!("enemies[{}]", sentry(tape.run())));
    let kinds = |filter| {
        log(&tape, filter, None).entries.iter().map(|entry| entry.kind).collect::<Vec<_>>()
    };
    assert_eq!(
        kinds(Filter { kinds: vec![EventKind::Wave, EventKind::Damage], ..Filter::default() }),
        [EventKind::Wave, EventKind::Damage]
    );
    assert_eq!(
        kinds(Filter { text: " COLLECTED ".into(), ..Filter::default() }),
        [EventKind::Pickup]
    );
    let own =
        log(&tape, Filter { entity: Some(sentry.clone()), ..Filter::default() }, None).entries;
    assert_eq!((own[0].kind, &own[0].entity), (EventKind::Spawn, &Some(sentry)));
    assert!(own.iter().any(|entry| entry.text.contains("(orb) was fired by")));
    assert!(own.iter().all(|entry| entry.text.contains("(sentry)")), "{own:#?}");
}

#[test]
fn a_long_dead_entity_costs_only_its_lifetime() {
    let tape = tape("30 right\n6000");
    let coin = tape.run().start().unwrap().state().pickups[0].id;
    let progress = Progress::default();
    let history =
        inspect::history(&tape, &path(&format!("pickups[{coin}].definition")), 0..=6030, &progress)
            .unwrap();
    let values: Vec<_> = history.changes.iter().map(|change| &change.value).collect();
    assert_eq!(values, [&Value::Text("coin".into()), &Value::Null]);
    assert!(progress.done() < 400, "it took {} steps", progress.done());
}

#[test]
fn cancelled_work_gives_no_answer() {
    let (tape, progress, health) = (tape("300"), Progress::default(), path("players[0].health"));
    progress.cancel();
    let errors = [
        inspect::history(&tape, &health, 0..=300, &progress).err(),
        inspect::find(&tape, &Target::Change(health.clone()), 5, Direction::Forward, &progress)
            .err(),
        inspect::why(&tape, &health, 300, &progress).err(),
        Log::gather(&tape, Filter::default(), 0, None, &progress, &|_| ()).err(),
        inspect::impact(
            &tape,
            tape.run().definitions(),
            &mut inspect::Faults::default(),
            &progress,
        )
        .err(),
    ];
    assert_eq!(errors.map(|error| error.unwrap().to_string()), ["cancelled"; 5]);
}

#[test]
fn text_in_a_spreadsheet_stays_text() {
    let history = |name: &str, values: Vec<(u32, Value)>| History {
        path: Path::root().field(name),
        changes: values.into_iter().map(|(tick, value)| Change { tick, value }).collect(),
    };
    let numbers = history("x", vec![(0, Value::Int(-2)), (7, Value::Null)]);
    let words =
        history("word", vec![(0, Value::Text("=1+1".into())), (3, Value::Text("a, \"b\"".into()))]);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("history.csv");
    inspect::write_csv(&[&numbers, &words], &file).unwrap();
    assert_eq!(
        std::fs::read_to_string(file).unwrap(),
        "tick,x,word\n0,-2,'=1+1\n3,-2,\"a, \"\"b\"\"\"\n7,,\"a, \"\"b\"\"\"\n"
    );
}

//! An edit changes what it must in a file, and nothing else.

use backtick_sim::Value;
use backtick_studio::project::edit::{Change, EditError, Step, alike, join, lookup, put, take};
use backtick_studio::project::{Sources, toml};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{path, seeded, set};

const FILE: &str = "presentation/test.toml";

/// Most of the ways in which TOML can be laid out.
pub const TANGLE: &str = r#"# About the file.

name = 'Tangle'   # its name
a.x = 1
between = 0x10
a."y z" = 2.50
list = [ 1,2 , 3 ]
tall = [
  # before
  { id = "one", at = [1, 2] },  # first
  { id = "two", deep.er = 1, other = 2, deep.est = "]#," }
  # after
]
odd = [
  1 # one, and a comma after it
  , 2, 3,
]
empty = {}
none = []
text = """
a \\ "b"
[not.a.header]
""""
raw = '''# no comment'''

# About the first layer.
[[layers]]
id = "back"
  [layers.legend.a]
  index = 1

[ implied . 'inner' ]  # a header
key = true

[layers.legend.b]
index = 2

# About the second.
[[layers]]
id = "front"
[[layers.parts]]
id = "é"
[bare]
# The end."#;

fn edited(before: &[u8], change: Change) -> Vec<u8> {
    let mut sources = Sources::from_files([(FILE, before)]);
    change.apply(&mut sources).unwrap();
    sources.get(FILE).unwrap().to_vec()
}

#[track_caller]
fn check(before: &str, change: Change, after: &str) {
    assert_eq!(String::from_utf8(edited(before.as_bytes(), change)).unwrap(), after);
}

fn remove(at: &str) -> Change {
    Change::Remove { file: FILE.to_owned(), path: path(at) }
}

#[test]
fn a_new_value_takes_the_place_of_the_old_and_nothing_else_moves() {
    check(TANGLE, set(FILE, "a.x", "7"), &TANGLE.replace("a.x = 1", "a.x = 7"));
    check(TANGLE, set(FILE, "name", r#""Knot""#), &TANGLE.replace("'Tangle'", "'Knot'"));
    check(TANGLE, set(FILE, "tall.0.at", "[1, 9]"), &TANGLE.replace("at = [1, 2]", "at = [1, 9]"));
    check(
        TANGLE,
        set(FILE, "layers.0.legend.b.index", "5"),
        &TANGLE.replace("index = 2", "index = 5"),
    );
}

#[test]
fn a_value_that_means_the_same_is_left_as_it_was_typed() {
    check(TANGLE, set(FILE, "between", "16.0"), TANGLE);
    check(TANGLE, set(FILE, "a", r#"{ "y z" = 2.5, x = 1 }"#), TANGLE);
}

#[test]
fn a_new_key_follows_the_last_of_its_table_in_that_table_s_style() {
    check("a = 1\n\n[t]\nb = 2\n", set(FILE, "c", "3"), "a = 1\nc = 3\n\n[t]\nb = 2\n");
    check("t.a = 1 # a\nb = 2\n", set(FILE, "t.c", "3"), "t.a = 1 # a\nt.c = 3\nb = 2\n");
    check("t = { a = 1 }\n", set(FILE, "t.b", "2"), "t = { a = 1, b = 2 }\n");
    check("# Top.\n[t]\n", set(FILE, "a", "1"), "# Top.\na = 1\n\n[t]\n");
    check("a = 1", set(FILE, "t.b", "2"), "a = 1\n\n[t]\nb = 2");
}

#[test]
fn items_keep_their_comments_when_others_come_go_or_change_places() {
    let list = "l = [\n  1, # one\n  2, # two\n  3, # three\n]\n";
    check(list, set(FILE, "l", "[1, 3]"), "l = [\n  1, # one\n  3, # three\n]\n");
    check(list, set(FILE, "l.3", "4"), "l = [\n  1, # one\n  2, # two\n  3, # three\n  4,\n]\n");
    let sections = "x = 0\n\n# A.\n[[l]]\na = 1\n\n# B.\n[[l]]\nb = 2\n";
    check(sections, remove("l.0"), "x = 0\n\n# B.\n[[l]]\nb = 2\n");
    let swapped = "x = 0\n\n# B.\n[[l]]\nb = 2\n\n# A.\n[[l]]\na = 1\n";
    check(sections, set(FILE, "l", "[{ b = 2 }, { a = 1 }]"), swapped);
}

#[test]
fn removing_a_key_leaves_the_comment_above_it() {
    check("# Tuned by ear.\na = 1\nb = 2\n", remove("a"), "# Tuned by ear.\nb = 2\n");
}

#[test]
fn a_file_keeps_its_encoding_its_mark_and_each_line_s_end() {
    let change = || set(FILE, "b", r#""é""#);
    check("\u{feff}a = 1\r\nb = 2\r\n", change(), "\u{feff}a = 1\r\nb = \"é\"\r\n");
    check("a = 1\nb = 2\r\nc = 3\r\nd = 4", change(), "a = 1\nb = \"é\"\r\nc = 3\r\nd = 4");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    assert_eq!(
        edited(&utf16("\u{feff}a = 1\r\n"), change()),
        utf16("\u{feff}a = 1\r\nb = \"é\"\r\n")
    );
}

#[test]
fn a_file_that_is_not_toml_is_refused_with_its_line() {
    let mut sources = Sources::from_files([(FILE, "a = 1\nb = = 2\n")]);
    let error = set(FILE, "a", "2").apply(&mut sources).unwrap_err();
    assert!(matches!(error, EditError::Broken { .. }));
    assert!(error.to_string().contains(FILE) && error.to_string().contains("line 2"), "{error}");
}

pub fn any_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        (-3_i64..4).prop_map(Value::Int),
        any::<i16>().prop_map(|bits| Value::Number(backtick_sim::Fx::from_bits(bits.into()))),
        "[a'\"\\\\#\n\r\t\\]é ]{0,6}".prop_map(Value::Text),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        let table =
            prop::collection::btree_map("[ab.é ]{0,2}", inner.clone(), 0..3).prop_map(Value::table);
        prop_oneof![
            prop::collection::vec(inner, 0..3).prop_map(Value::List),
            prop::collection::vec(table.clone(), 0..3).prop_map(Value::List),
            table,
        ]
    })
}

/// The path of every value in `value`, itself first.
pub fn places(value: &Value) -> Vec<Vec<Step>> {
    let keys = value.entries().iter().map(|(key, inner)| (Step::from(key.as_str()), inner));
    let items = value.items().iter().enumerate().map(|(index, inner)| (Step::from(index), inner));
    let below = |(step, inner): (Step, &Value)| {
        places(inner).into_iter().map(move |rest| [vec![step.clone()], rest].concat())
    };
    [Vec::new()].into_iter().chain(keys.chain(items).flat_map(below)).collect()
}

/// Replaces, removes, adds to or reorders something in `value`.
pub fn mutate(value: &mut Value, (how, place, other, new): &(u8, Index, Index, Value)) {
    let place = place.get(&places(value)).clone();
    match (how % 4, lookup(value, &place).unwrap().clone()) {
        (0, _) if !place.is_empty() => _ = put(value, &place, new.clone()),
        (1, _) => _ = take(value, &place),
        (_, Value::Table(_)) => {
            _ = put(value, &join(&place, *other.get(&["n", "a", "x y"])), new.clone())
        }
        (how, Value::List(mut items)) => {
            match items.len() {
                length @ 2.. if how == 2 => items.swap(0, other.index(length)),
                length => items.insert(other.index(length + 1), new.clone()),
            }
            put(value, &place, Value::List(items));
        }
        _ => {}
    }
}

pub fn any_mutation() -> impl Strategy<Value = (u8, Index, Index, Value)> {
    (any::<u8>(), any::<Index>(), any::<Index>(), any_value())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_value_can_be_written_into_any_layout(rounds in prop::collection::vec(prop::collection::vec(any_mutation(), 1..4), 1..5)) {
        let mut sources = Sources::from_files([(FILE, TANGLE)]);
        let mut wanted = toml::parse(TANGLE).unwrap();
        for round in rounds {
            let before = crate::text(&sources, FILE);
            round.iter().for_each(|mutation| mutate(&mut wanted, mutation));
            let outcome = Change::Set { file: FILE.to_owned(), path: Vec::new(), value: wanted.clone() }.apply(&mut sources);
            prop_assume!(!matches!(outcome, Err(EditError::Taken { .. })));
            prop_assert_eq!(outcome, Ok(()), "writing {} into\n{}", wanted, before);
            let after = crate::text(&sources, FILE);
            prop_assert!(alike(&toml::parse(&after).unwrap(), &wanted), "{}", after);
            prop_assert!(after.starts_with("# About the file.\n") && after.contains("# The end."), "{}", after);
        }
    }
}

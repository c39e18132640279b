//! Reads an input as edits to a tree of values. Changed bytes seldom leave a file well formed and
//! put a number at the end of its range, and that is where the rules are most likely to break.

use backtick_sim::{Fx, Value};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Which value, how it changes, and a number for the change to use.
const EDIT_BYTES: usize = 8;
const MOST_EDITS: usize = 24;
const EDGES: [i64; 14] = [
    0,
    1,
    -1,
    2,
    63,
    64,
    100,
    255,
    4096,
    30_000,
    65_535,
    i32::MAX as i64,
    i32::MIN as i64,
    u32::MAX as i64,
];

/// Applies the edits of `input` one by one, keeping each after which `read` accepts the tree.
pub fn edited<T>(tree: &Value, input: &[u8], read: impl Fn(&Value) -> Option<T>) -> Option<T> {
    let (mut tree, mut accepted) = (tree.clone(), None);
    for &[a, b, c, how, d, e, f, g] in input.as_chunks::<EDIT_BYTES>().0.iter().take(MOST_EDITS) {
        let (route, number) = (u32::from_le_bytes([a, b, c, 0]), i32::from_le_bytes([d, e, f, g]));
        let before = tree.clone();
        let other = follow(&mut tree, route ^ (number as u32 & 0xff)).clone();
        change(follow(&mut tree, route), how, number, other);
        match read(&tree) {
            Some(value) => accepted = Some(value),
            None => tree = before,
        }
    }
    accepted
}

/// Goes down by the digits of `route`, so that a small group is as likely as a large one.
fn follow(value: &mut Value, route: u32) -> &mut Value {
    let count = (value.items().len() + value.entries().len()) as u32;
    if count == 0 || (route % 29 == 28 && matches!(value, Value::List(_))) {
        return value;
    }
    let (index, rest) = ((route % count) as usize, route / count);
    match value {
        Value::List(items) => follow(&mut items[index], rest),
        Value::Table(entries) => follow(&mut entries[index].1, rest),
        leaf => leaf,
    }
}

fn change(value: &mut Value, how: u8, number: i32, other: Value) {
    let edge = EDGES.get(usize::from(how % 16)).copied().unwrap_or(number.into());
    match value {
        Value::Null | Value::Int(_) => *value = Value::Int(edge),
        Value::Number(_) if how & 16 == 0 => *value = Value::Int(edge),
        Value::Number(old) => *old = Fx::from_bits(edge as i32),
        Value::Bool(flag) => *flag = !*flag,
        Value::List(items) if how & 1 == 0 => items.truncate(number as usize % 4),
        Value::List(items) => items.extend(items.last().cloned()),
        Value::Text(_) | Value::Table(_) => *value = other,
    }
}

/// Starts a corpus whose inputs are a byte that chooses one of `choices`, and then random edits.
pub fn seed_edits(target: &str, choices: usize) {
    for number in 0..8 * choices {
        let edit =
            |index: usize| xxh3_64_with_seed(&index.to_le_bytes(), number as u64).to_le_bytes();
        let edits = (0..MOST_EDITS).flat_map(edit);
        crate::seed(target, &Vec::from_iter([(number % choices) as u8].into_iter().chain(edits)));
    }
}

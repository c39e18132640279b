//! The places at which two trees of values differ.

use std::collections::BTreeMap;

use super::{Path, Segment};
use crate::Value;

/// One place at which two values differ. Null stands for a side that lacks it.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// The place, from the values that were compared.
    pub path: Path,
    /// The first value's.
    pub a: Value,
    /// The second value's.
    pub b: Value,
}

/// Every innermost place at which `a` and `b` differ, in the order of `a`'s fields. An entity that
/// only one side has is one difference.
pub fn differences(a: &Value, b: &Value) -> Vec<Difference> {
    let mut found = Vec::new();
    compare(a, b, &mut Vec::new(), &mut found);
    found
}

fn compare(a: &Value, b: &Value, path: &mut Vec<Segment>, found: &mut Vec<Difference>) {
    if a == b {
        return;
    }
    let Some(pairs) = paired_children(a, b) else {
        found.push(Difference { path: path.iter().cloned().collect(), a: a.clone(), b: b.clone() });
        return;
    };
    for (segment, a, b) in pairs {
        path.push(segment);
        compare(a.unwrap_or(&Value::Null), b.unwrap_or(&Value::Null), path, found);
        path.pop();
    }
}

type Pair<'a> = (Segment, Option<&'a Value>, Option<&'a Value>);

fn paired_children<'a>(a: &'a Value, b: &'a Value) -> Option<Vec<Pair<'a>>> {
    match (a, b) {
        (Value::List(a), Value::List(b)) => {
            let pair = |at: usize| (Segment::Index(at as i64), a.get(at), b.get(at));
            Some((0..a.len().max(b.len())).map(pair).collect())
        }
        (Value::Table(a), Value::Table(b)) => {
            let mut unpaired: BTreeMap<_, _> = b.iter().map(|(key, value)| (key, value)).collect();
            let mut pairs: Vec<_> = a
                .iter()
                .map(|(key, value)| (Segment::of_key(key), Some(value), unpaired.remove(key)))
                .collect();
            let only_b = b.iter().filter(|(key, _)| unpaired.contains_key(key));
            pairs.extend(only_b.map(|(key, value)| (Segment::of_key(key), None, Some(value))));
            Some(pairs)
        }
        _ => None,
    }
}

//! A numeric history prepared for plotting at any zoom, with no spike lost between two pixels.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use backtick_sim::Tick;

use super::History;
use crate::query;

/// The least and the greatest value. Where there is none, the least is the greater.
type Extent = (f32, f32);
const NOTHING: Extent = (f32::INFINITY, f32::NEG_INFINITY);

/// Answers "how low and how high between these ticks?" in logarithmic time.
#[derive(Clone, Debug, Default)]
pub struct Curve {
    serial: u64,
    ticks: Vec<Tick>,
    /// A segment tree: node `n` covers `2n` and `2n + 1`, and the second half is the changes.
    tree: Vec<Extent>,
}

impl Curve {
    /// `None` if the history holds no number.
    pub fn of(history: &History) -> Option<Self> {
        let length = history.changes.len();
        let mut tree = vec![NOTHING; length];
        tree.extend(history.changes.iter().map(|change| {
            query::number(&change.value).map_or(NOTHING, |number| (number as f32, number as f32))
        }));
        for node in (1..length).rev() {
            tree[node] = union(tree[2 * node], tree[2 * node + 1]);
        }
        static MADE: AtomicU64 = AtomicU64::new(1);
        let curve = Self {
            serial: MADE.fetch_add(1, Relaxed),
            ticks: history.changes.iter().map(|change| change.tick).collect(),
            tree,
        };
        curve.extent(0..=Tick::MAX).map(|_| curve)
    }

    /// Tells it from every other curve, but for its clones.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// The least and greatest value on any of `ticks`, if there is a value.
    pub fn extent(&self, ticks: RangeInclusive<Tick>) -> Option<(f32, f32)> {
        let after = |tick: Tick| self.ticks.partition_point(|change| *change <= tick);
        let mut left = self.ticks.len() + after(*ticks.start()).saturating_sub(1);
        let mut right = self.ticks.len() + after(*ticks.end());
        let mut extent = NOTHING;
        while left < right {
            if left % 2 == 1 {
                extent = union(extent, self.tree[left]);
            }
            if right % 2 == 1 {
                extent = union(extent, self.tree[right - 1]);
            }
            (left, right) = (left.div_ceil(2), right / 2);
        }
        (extent.0 <= extent.1).then_some(extent)
    }
}

fn union(a: Extent, b: Extent) -> Extent {
    (a.0.min(b.0), a.1.max(b.1))
}

//! Axis-aligned boxes.

use serde::{Deserialize, Serialize};

use super::{Fx, Vec2};

/// A box from its top left corner to its bottom right. Boxes that only touch do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    #[inline]
    pub fn new(top_left: Vec2, size: Vec2) -> Self {
        Self { min: top_left, max: top_left + size }
    }

    #[inline]
    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self { min: center, max: center }.grown(size.half())
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn center(self) -> Vec2 {
        self.min + self.size().half()
    }

    /// Larger by `margin` on each side.
    #[inline]
    pub fn grown(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Vec2::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_x(other) & self.overlaps_y(other)
    }

    #[inline]
    pub(crate) fn overlaps_x(self, other: Self) -> bool {
        (self.min.x < other.max.x) & (other.min.x < self.max.x)
    }

    #[inline]
    pub(crate) fn overlaps_y(self, other: Self) -> bool {
        (self.min.y < other.max.y) & (other.min.y < self.max.y)
    }

    /// Whether the point is inside or on an edge.
    pub fn contains(self, point: Vec2) -> bool {
        self.nearest(point) == point
    }

    /// The point of this box that is nearest to `point`.
    #[inline]
    pub fn nearest(self, point: Vec2) -> Vec2 {
        Vec2::new(point.x.min(self.max.x).max(self.min.x), point.y.min(self.max.y).max(self.min.y))
    }

    pub fn overlaps_circle(self, center: Vec2, radius: Fx) -> bool {
        let reach = radius.wide().max(0).pow(2).unsigned_abs();
        (self.nearest(center) - center).length_squared() < reach
    }
}

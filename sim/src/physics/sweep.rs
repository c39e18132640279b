//! Rays and moving boxes against boxes and tiles.
//!
//! A moving box is a ray against the obstacle grown by half the box. Times are compared as exact
//! fractions, so nothing tunnels at any speed, and mirrored rays give mirrored answers.

use super::Terrain;
use crate::definitions::Material;
use crate::{Fx, Rect, Vec2};

/// A share of a ray's length, as an exact fraction with a denominator above zero.
#[derive(Clone, Copy, Debug)]
pub struct Time {
    distance: i64,
    length: i64,
}

impl Time {
    pub const START: Self = Self { distance: 0, length: 1 };
    pub const END: Self = Self { distance: 1, length: 1 };

    #[inline]
    pub(crate) fn new(distance: i64, length: i64) -> Self {
        Self { distance: distance * length.signum(), length: length.abs() }
    }

    /// This share of a ray, rounded toward its start.
    #[inline]
    pub fn of(self, travel: Vec2) -> Vec2 {
        let part =
            |whole: Fx| Fx::from_wide(whole.wide().saturating_mul(self.distance) / self.length);
        Vec2::new(part(travel.x), part(travel.y))
    }
}

impl Ord for Time {
    #[inline]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        product(self.distance, other.length).cmp(&product(other.distance, self.length))
    }
}

impl PartialOrd for Time {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Time {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Time {}

/// Where a ray meets something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    pub time: Time,
    /// Out of the surface, each part -1, 0 or 1. It is zero for a ray that starts inside.
    pub normal: (i8, i8),
}

/// When a ray first enters a box. Running along an edge, or ending on one, is not entering. A ray
/// that meets a corner exactly meets its top or bottom.
#[inline]
pub fn ray_against_box(from: Vec2, travel: Vec2, target: Rect) -> Option<Contact> {
    let mut entry = Contact { time: Time::START, normal: (0, 0) };
    let mut exit = Time::END;
    let axes = [
        (from.x, travel.x, target.min.x, target.max.x, (1, 0)),
        (from.y, travel.y, target.min.y, target.max.y, (0, 1)),
    ];
    for (from, travel, min, max, (x, y)) in axes {
        if travel == Fx::ZERO {
            if from <= min || from >= max {
                return None;
            }
            continue;
        }
        let (near, far) = if travel > Fx::ZERO { (min, max) } else { (max, min) };
        let time = Time::new(near.wide() - from.wide(), travel.wide());
        if time >= entry.time {
            let against = -travel.sign() as i8;
            entry = Contact { time, normal: (x * against, y * against) };
        }
        exit = exit.min(Time::new(far.wide() - from.wide(), travel.wide()));
    }
    (entry.time < exit).then_some(entry)
}

/// A ray's walk through the columns, or the rows, of a grid.
struct Walk {
    /// The tile that it is in. A ray that runs along a line of the grid is in two.
    tiles: [i32; 2],
    step: i32,
    /// From the ray's start to the next line, in bits.
    distance: i64,
    length: i64,
}

impl Walk {
    #[inline]
    fn new(terrain: &Terrain, from: Fx, travel: Fx) -> Self {
        let (before, after) = (terrain.tile_of(from - Fx::EPSILON), terrain.tile_of(from));
        let size = terrain.tile_size().wide();
        let (tiles, distance) = match travel.sign() {
            1 => ([after; 2], (i64::from(after) + 1) * size - from.wide()),
            -1 => ([before; 2], from.wide() - i64::from(before) * size),
            _ => ([before, after], 1),
        };
        Self { tiles, step: travel.sign(), distance, length: travel.wide().abs() }
    }

    /// When it crosses the next line, if it does before the ray ends.
    #[inline]
    fn crossing(&self) -> Option<Time> {
        (self.distance < self.length)
            .then_some(Time { distance: self.distance, length: self.length })
    }

    #[inline]
    fn advance(&mut self, size: Fx) {
        self.tiles = [self.tiles[0] + self.step; 2];
        self.distance += size.wide();
    }

    /// Whether it is outside `0..count` for good.
    #[inline]
    fn has_left(&self, count: i32) -> bool {
        (self.tiles[1] < 0 && self.step <= 0) || (self.tiles[0] >= count && self.step >= 0)
    }
}

impl Terrain {
    /// Where a ray first enters a solid tile or a slope, and which tile that is. The edges of a
    /// walled level don't stop rays. A ray along the seam of two solid tiles is stopped, and so is
    /// one through the corner where two meet.
    pub fn ray(&self, from: Vec2, travel: Vec2) -> Option<(Contact, (i32, i32))> {
        let (mut across, mut down) =
            (Walk::new(self, from.x, travel.x), Walk::new(self, from.y, travel.y));
        let mut entry = Contact { time: Time::START, normal: (0, 0) };
        while !across.has_left(self.width()) && !down.has_left(self.height()) {
            let (x, y) = (across.tiles[1], down.tiles[1]);
            let (next_x, next_y) = (across.crossing(), down.crossing());
            let exit = next_x.unwrap_or(Time::END).min(next_y.unwrap_or(Time::END));
            let material = self.obstacle(x, y);
            if material.is_slope() {
                if let Some(contact) = self.ray_against_slope(from, travel, (x, y), entry, exit) {
                    return Some((contact, (x, y)));
                }
            } else if material == Material::Solid
                && self.obstacle(across.tiles[0], down.tiles[0]) >= Material::SlopeUp
            {
                return Some((entry, (x, y)));
            }
            let (crosses_x, crosses_y) = (next_x == Some(exit), next_y == Some(exit));
            let (against_x, against_y) = (-across.step as i8, -down.step as i8);
            entry = Contact {
                time: exit,
                normal: if crosses_y { (0, against_y) } else { (against_x, 0) },
            };
            if crosses_x && crosses_y {
                let beside = [(x + across.step, y), (x, y + down.step)];
                if beside.iter().all(|&(x, y)| self.obstacle(x, y) == Material::Solid) {
                    return Some((
                        Contact { time: exit, normal: (against_x, against_y) },
                        beside[1],
                    ));
                }
            }
            if crosses_x {
                across.advance(self.tile_size());
            }
            if crosses_y {
                down.advance(self.tile_size());
            }
            if !crosses_x && !crosses_y {
                break;
            }
        }
        None
    }

    /// Whether no solid tile or slope lies between two points.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.ray(from, to - from).is_none()
    }

    #[inline]
    fn obstacle(&self, x: i32, y: i32) -> Material {
        if (0..self.width()).contains(&x) { self.material(x, y) } else { Material::Empty }
    }

    /// Within one slope tile, which the ray is in from `entry` to `exit`.
    fn ray_against_slope(
        &self,
        from: Vec2,
        travel: Vec2,
        (x, y): (i32, i32),
        entry: Contact,
        exit: Time,
    ) -> Option<Contact> {
        let tile = self.tile_bounds(x, y);
        // The depth under the surface is `depth + rate × time`.
        let (side, top) = if self.material(x, y) == Material::SlopeUp {
            (1, tile.max.x)
        } else {
            (-1, tile.min.x)
        };
        let depth = from.y.wide() - tile.min.y.wide() + side * (from.x.wide() - top.wide());
        let rate = travel.y.wide() + side * travel.x.wide();
        if rate == 0 {
            return (depth > 0).then_some(entry);
        }
        let surface = Time::new(-depth, rate);
        if rate < 0 {
            (surface > entry.time).then_some(entry)
        } else if surface < entry.time {
            Some(entry)
        } else {
            (surface < exit).then_some(Contact { time: surface, normal: (-side as i8, -1) })
        }
    }
}

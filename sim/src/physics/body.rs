//! One tick's journey of a box among obstacles.

use super::obstacles::{Barrier, clear_of, directions};
use super::{Obstacles, Solid, ray_against_box};
use crate::definitions::Material;
use crate::{EntityId, Fx, Rect, Vec2};

/// A box on the move, and what it met.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pub area: Rect,
    pub grounded: bool,
    /// The solid that it stands on.
    pub support: EntityId,
    /// The side that wins a tie.
    pub lean: i8,
    pub corner_correction: Fx,
    /// The side on which a wall stopped it.
    pub wall: i8,
    /// -1 if a ceiling stopped it, and 1 if a floor did.
    pub stopped: i8,
    pub crushed: bool,
}

impl Body {
    /// The longest move that follows a slope in one go.
    const STRIDE: Fx = Fx::from_int(2);
    /// A longer diagonal is split, so that the path keeps near the straight line.
    const LEG_PIXELS: i32 = 8;
    const MOST_LEGS: i32 = 32;

    /// Rides its platform, gives way to moving solids, makes its own move, and leaves any door
    /// that has closed on it.
    #[inline(always)]
    pub fn travel(&mut self, obstacles: Obstacles<'_>, step: Vec2) {
        if !obstacles.solids.is_empty() {
            self.follow_solids(obstacles);
        }
        let legs = step.x.abs().min(step.y.abs()).floor() / Self::LEG_PIXELS;
        let mut rest = step;
        for left in (1..=legs.min(Self::MOST_LEGS)).rev() {
            let leg = rest / (left + 1);
            self.advance(obstacles, leg);
            rest -= leg;
        }
        self.advance(obstacles, rest);
        if !obstacles.solids.is_empty() {
            self.squeeze_out(obstacles);
        }
    }

    /// Sideways first, so a diagonal hit on a corner always slides past its top or bottom and then
    /// lands on it.
    #[inline(always)]
    fn advance(&mut self, obstacles: Obstacles<'_>, step: Vec2) {
        if step.x != Fx::ZERO && !self.stride(obstacles, step.x, step.y >= Fx::ZERO) {
            self.wall = step.x.sign() as i8;
        }
        if step.y < Fx::ZERO {
            self.stand_on(None);
            self.rise(obstacles, step);
        } else {
            let floor = obstacles.floor(self.area, step.y, self.support);
            self.shift_y(floor.map_or(step.y, |floor| floor.gap));
            self.stand_on(floor);
        }
    }

    #[inline]
    fn stand_on(&mut self, floor: Option<Barrier>) {
        self.grounded = floor.is_some();
        self.stopped = self.grounded.into();
        self.support = floor.map_or(EntityId::NONE, |floor| floor.id);
    }

    #[inline]
    fn shift_x(&mut self, by: Fx) {
        self.area.min.x += by;
        self.area.max.x += by;
    }

    #[inline]
    fn shift_y(&mut self, by: Fx) {
        self.area.min.y += by;
        self.area.max.y += by;
    }

    /// Goes sideways until something stops it, which it returns.
    #[inline]
    fn slide(&mut self, obstacles: Obstacles<'_>, by: Fx) -> Option<Barrier> {
        let barrier = obstacles.across(self.area, by);
        self.shift_x(barrier.map_or(by, |barrier| barrier.gap * by.sign()));
        barrier
    }

    /// Goes sideways, up slopes and, if it `clings`, down them. Returns whether it went all the way.
    #[inline(always)]
    fn stride(&mut self, obstacles: Obstacles<'_>, by: Fx, clings: bool) -> bool {
        let terrain = obstacles.terrain;
        if !terrain.has(Material::SlopeUp) && !terrain.has(Material::SlopeDown) {
            return self.slide(obstacles, by).is_none();
        }
        self.follow_slopes(obstacles, by, clings)
    }

    fn follow_slopes(&mut self, obstacles: Obstacles<'_>, by: Fx, clings: bool) -> bool {
        let uphill = if by > Fx::ZERO { Material::SlopeUp } else { Material::SlopeDown };
        let mut rest = by;
        while rest != Fx::ZERO {
            let piece = rest.clamp(-Self::STRIDE, Self::STRIDE);
            rest -= piece;
            let mut barrier = self.slide(obstacles, piece);
            if let Some(slope) = barrier.filter(|barrier| barrier.material == uphill) {
                let run = piece.abs() - slope.gap;
                let lift = obstacles.headroom(self.area, run);
                self.shift_y(-lift);
                barrier = self.slide(obstacles, run * by.sign());
                self.sink(obstacles, lift);
            } else if clings && self.grounded {
                let floor = obstacles.floor(self.area, piece.abs(), self.support);
                self.shift_y(floor.map_or(Fx::ZERO, |floor| floor.gap));
            }
            if barrier.is_some() {
                return false;
            }
        }
        true
    }

    fn sink(&mut self, obstacles: Obstacles<'_>, by: Fx) -> bool {
        let gap = obstacles.floor(self.area, by, self.support).map_or(by, |floor| floor.gap);
        self.shift_y(gap);
        gap == by
    }

    fn rise(&mut self, obstacles: Obstacles<'_>, step: Vec2) {
        let mut rest = -step.y;
        let room = obstacles.headroom(self.area, rest);
        self.shift_y(-room);
        rest -= room;
        if rest > Fx::ZERO && self.round_corner(obstacles, step.x) {
            let room = obstacles.headroom(self.area, rest);
            self.shift_y(-room);
            rest -= room;
        }
        self.stopped = -i8::from(rest > Fx::ZERO);
    }

    /// Nudges it past the edge of a ceiling, but never against its own motion or into a wall.
    fn round_corner(&mut self, obstacles: Obstacles<'_>, heading: Fx) -> bool {
        let raised = self.area.moved(Vec2::new(Fx::ZERO, -Fx::EPSILON));
        let nudge = directions(self.lean)[1..3]
            .iter()
            .filter(|side| i32::from(side.0) * heading.sign() >= 0)
            .filter_map(|side| obstacles.escape(raised, *side, self.corner_correction))
            .filter(|way| obstacles.across(self.area, way.x).is_none())
            .min_by_key(|way| way.x.abs());
        self.shift_x(nudge.unwrap_or_default().x);
        nudge.is_some()
    }

    /// A move that is not its own. Returns whether it went all the way.
    pub fn shove(&mut self, obstacles: Obstacles<'_>, by: Vec2) -> bool {
        let across = by.x == Fx::ZERO || self.stride(obstacles, by.x, false);
        if by.y < Fx::ZERO {
            let room = obstacles.headroom(self.area, -by.y);
            self.shift_y(-room);
            across && room == -by.y
        } else {
            self.sink(obstacles, by.y) && across
        }
    }

    fn follow_solids(&mut self, obstacles: Obstacles<'_>) {
        let start = self.area;
        if let Some(carrier) = obstacles.solid(self.support).filter(|_| self.grounded) {
            let others = obstacles.without(carrier.id);
            self.shove(others, Vec2::new(carrier.moved.x, Fx::ZERO));
            let is_pinned = !self.shove(others, Vec2::new(Fx::ZERO, carrier.moved.y));
            self.crushed |= is_pinned && carrier.crushes && carrier.bounds.overlaps(self.area);
        }
        for solid in obstacles.solids {
            if solid.moved != Vec2::ZERO && solid.id != self.support {
                self.give_way(obstacles.without(solid.id), solid, start);
            }
        }
    }

    /// If a solid has run into it, moves to the side that was struck.
    fn give_way(&mut self, others: Obstacles<'_>, solid: &Solid, start: Rect) {
        let before = solid.bounds.moved(-solid.moved);
        let target = Rect { min: before.min - start.size(), max: before.max };
        let relative = self.area.min - start.min - solid.moved;
        let Some(contact) = ray_against_box(start.min, relative, target) else { return };
        if contact.normal == (0, 0) || (solid.one_way && contact.normal != (0, -1)) {
            return;
        }
        let is_pinned = !self.shove(others, clear_of(self.area, solid.bounds, contact.normal));
        self.crushed |= is_pinned && solid.crushes;
    }

    /// Leaves each solid that it is inside by the nearest free side.
    pub fn squeeze_out(&mut self, obstacles: Obstacles<'_>) {
        for solid in obstacles.solids {
            if solid.one_way || self.crushed || !solid.bounds.overlaps(self.area) {
                continue;
            }
            let ways = directions(self.lean).map(|side| clear_of(self.area, solid.bounds, side));
            let is_open = |way: &Vec2| {
                let mut trial = *self;
                trial.shove(obstacles, *way) && obstacles.is_free(self.area.moved(*way))
            };
            match ways.into_iter().filter(is_open).min_by_key(|way| way.length_squared()) {
                Some(way) => self.area = self.area.moved(way),
                None => self.crushed = solid.crushes,
            }
        }
    }
}

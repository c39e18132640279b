//! What stands in a box's way: tiles, platforms and solid enemies.
//!
//! A slope is a triangle, on which a box rests by its corner. What a box overlaps already never
//! blocks it, so nothing is trapped.

use super::{Contact, Terrain, ray_against_box};
use crate::definitions::Material;
use crate::{EntityId, Fx, Rect, Vec2};

/// A platform, a closed door or a solid enemy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solid {
    pub id: EntityId,
    /// Where it is after this tick's move.
    pub bounds: Rect,
    pub moved: Vec2,
    pub one_way: bool,
    pub crushes: bool,
}

/// Something that a moving box meets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Barrier {
    /// How far the box goes first.
    pub gap: Fx,
    /// None for a tile.
    pub id: EntityId,
    pub material: Material,
}

impl Barrier {
    pub fn is_one_way(self) -> bool {
        matches!(self.material, Material::OneWay | Material::Ladder)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub terrain: &'a Terrain,
    pub solids: &'a [Solid],
    /// A solid that does not count.
    except: EntityId,
    /// Whether the tops of ladders are floors.
    pub ladder_tops: bool,
    /// Whether one-way tiles and platforms are floors.
    pub one_ways: bool,
}

impl<'a> Obstacles<'a> {
    #[inline]
    pub fn new(terrain: &'a Terrain, solids: &'a [Solid]) -> Self {
        Self { terrain, solids, except: EntityId::NONE, ladder_tops: true, one_ways: true }
    }

    #[inline]
    pub fn without(self, except: EntityId) -> Self {
        Self { except, ..self }
    }

    #[inline]
    pub fn solid(&self, id: EntityId) -> Option<&'a Solid> {
        self.solids.iter().find(|solid| solid.id == id)
    }

    /// Visits all that overlaps `search`, with the box that it amounts to for `area`.
    #[inline(always)]
    fn visit(&self, search: Rect, area: Rect, mut visit: impl FnMut(Rect, Material, EntityId)) {
        let columns = self.terrain.columns(search);
        for y in self.terrain.rows(search) {
            for x in columns.clone() {
                let material = self.terrain.material(x, y);
                let is_inner_rung = || self.terrain.material(x, y - 1) == Material::Ladder;
                if material > Material::Ladder || (material == Material::Ladder && !is_inner_rung())
                {
                    visit(self.shape(x, y, material, area), material, EntityId::NONE);
                }
            }
        }
        for solid in self.solids {
            if solid.bounds.overlaps(search) && solid.id != self.except {
                let material = if solid.one_way { Material::OneWay } else { Material::Solid };
                visit(solid.bounds, material, solid.id);
            }
        }
    }

    /// For a slope, the sides are where `area` would meet it going sideways, and the top is where
    /// it would land.
    #[inline(always)]
    fn shape(&self, x: i32, y: i32, material: Material, area: Rect) -> Rect {
        let tile = self.terrain.tile_bounds(x, y);
        let (mut shape, depth) = (tile, || area.max.y.min(tile.max.y) - tile.min.y);
        match material {
            Material::SlopeUp => {
                shape.min.x = tile.max.x - depth();
                shape.min.y += tile.max.x - area.max.x.min(tile.max.x);
            }
            Material::SlopeDown => {
                shape.max.x = tile.min.x + depth();
                shape.min.y += area.min.x.max(tile.min.x) - tile.min.x;
            }
            _ if x < 0 => {
                shape = Rect { min: Vec2::new(Fx::MIN, Fx::MIN), max: Vec2::new(Fx::ZERO, Fx::MAX) }
            }
            _ if x >= self.terrain.width() => {
                (shape.min.y, shape.max) = (Fx::MIN, Vec2::new(Fx::MAX, Fx::MAX));
            }
            _ => {}
        }
        shape
    }

    /// What stops a box short of going `by` to the side.
    #[inline]
    pub fn across(&self, area: Rect, by: Fx) -> Option<Barrier> {
        let mut search = area;
        if by > Fx::ZERO {
            (search.min.x, search.max.x) = (area.max.x, area.max.x + by);
        } else {
            (search.min.x, search.max.x) = (area.min.x + by, area.min.x);
        }
        let mut first: Option<Barrier> = None;
        self.visit(search, area, |shape, material, id| {
            let gap =
                if by > Fx::ZERO { shape.min.x - area.max.x } else { area.min.x - shape.max.x };
            let is_nearer = first.is_none_or(|it| (gap, it.material) < (it.gap, material));
            if material > Material::OneWay && gap >= Fx::ZERO && gap < by.abs() && is_nearer {
                first = Some(Barrier { gap, id, material });
            }
        });
        first
    }

    /// How far a box can rise, up to `rise`.
    #[inline]
    pub fn headroom(&self, area: Rect, rise: Fx) -> Fx {
        let (mut search, mut room) = (area, rise);
        (search.min.y, search.max.y) = (area.min.y - rise, area.min.y);
        self.visit(search, area, |shape, material, _| {
            if material > Material::OneWay && shape.max.y <= area.min.y {
                room = room.min(area.min.y - shape.max.y);
            }
        });
        room
    }

    /// The first floor within `reach` below a box. Of several at one height it is `present`, and
    /// else a tile.
    #[inline]
    pub fn floor(&self, area: Rect, reach: Fx, present: EntityId) -> Option<Barrier> {
        let mut search = area;
        (search.min.y, search.max.y) = (area.max.y, area.max.y + reach + Fx::EPSILON);
        let mut first: Option<Barrier> = None;
        self.visit(search, area, |shape, material, id| {
            let counts = match material {
                Material::Ladder => self.ladder_tops,
                Material::OneWay => self.one_ways,
                _ => true,
            };
            let gap = shape.min.y - area.max.y;
            if !counts || gap < Fx::ZERO || gap > reach {
                return;
            }
            match &mut first {
                Some(first) if first.gap < gap => {}
                Some(first) if first.gap == gap => {
                    first.material = first.material.max(material);
                    first.id = if id == present { id } else { first.id };
                }
                _ => first = Some(Barrier { gap, id, material }),
            }
        });
        first
    }

    /// A box round all that a box is inside of.
    fn intrusion(&self, area: Rect) -> Option<Rect> {
        let mut all: Option<Rect> = None;
        self.visit(area, area, |shape, material, _| {
            if material > Material::OneWay && shape.min.y < area.max.y {
                all = Some(all.map_or(shape, |all| all.union(shape)));
            }
        });
        all
    }

    pub fn is_free(&self, area: Rect) -> bool {
        self.intrusion(area).is_none()
    }

    /// How far a box must go in one of the four directions to be free, if that is within `reach`.
    pub fn escape(&self, area: Rect, direction: (i8, i8), reach: Fx) -> Option<Vec2> {
        const TRIES: usize = 64;
        let mut way = Vec2::ZERO;
        for _ in 0..TRIES {
            let here = area.moved(way);
            let Some(inside) = self.intrusion(here) else { return Some(way) };
            way += clear_of(here, inside, direction);
            if way.x.abs().max(way.y.abs()) > reach {
                break;
            }
        }
        None
    }

    /// The shortest straight way to free a box. Up wins a tie, and then the side that it leans to.
    pub fn nearest_free(&self, area: Rect, lean: i8, reach: Fx) -> Option<Vec2> {
        let ways = directions(lean).into_iter().filter_map(|to| self.escape(area, to, reach));
        ways.min_by_key(|way| way.length_squared())
    }

    /// Where a ray first meets a tile, a slope or a solid. One-ways let it through.
    pub fn ray(&self, from: Vec2, travel: Vec2) -> Option<(Contact, Struck)> {
        let tile = self.terrain.ray(from, travel).map(|(at, (x, y))| (at, Struck::Tile(x, y)));
        let solids = self.solids.iter().filter(|solid| !solid.one_way).filter_map(|solid| {
            Some((ray_against_box(from, travel, solid.bounds)?, Struck::Solid(solid.id)))
        });
        tile.into_iter().chain(solids).min_by_key(|(contact, _)| contact.time)
    }
}

/// What a ray met.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Struck {
    Tile(i32, i32),
    Solid(EntityId),
}

/// The four directions, in the order that breaks ties.
pub(super) fn directions(lean: i8) -> [(i8, i8); 4] {
    let side = if lean < 0 { -1 } else { 1 };
    [(0, -1), (side, 0), (-side, 0), (0, 1)]
}

/// The move that puts `area` just to one side of `other`.
pub(super) fn clear_of(area: Rect, other: Rect, direction: (i8, i8)) -> Vec2 {
    match direction {
        (_, -1) => Vec2::new(Fx::ZERO, other.min.y - area.max.y),
        (_, 1) => Vec2::new(Fx::ZERO, other.max.y - area.min.y),
        (-1, _) => Vec2::new(other.min.x - area.max.x, Fx::ZERO),
        _ => Vec2::new(other.max.x - area.min.x, Fx::ZERO),
    }
}

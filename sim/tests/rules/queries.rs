//! Collision queries and arithmetic, against slow and plain versions of themselves.

use backtick_sim::definitions::Material;
use backtick_sim::math::{atan2, cos, sin};
use backtick_sim::physics::{Entry, Grid, ray_against_box};
use backtick_sim::state::Rng;
use backtick_sim::{Fx, Name, Rect, Vec2};
use proptest::prelude::*;

use crate::properties::{maps, seeded};
use crate::scene::*;

/// Often on a whole or half tile, where the edge cases are.
fn coordinate(reach: i32) -> impl Strategy<Value = Fx> {
    prop_oneof![
        (-reach / 8..reach / 8).prop_map(|n| px(n * 8)),
        (-reach << 12..reach << 12).prop_map(Fx::from_bits)
    ]
}

fn point(reach: i32) -> impl Strategy<Value = Vec2> {
    (coordinate(reach), coordinate(reach)).prop_map(|(x, y)| Vec2::new(x, y))
}

fn rect() -> impl Strategy<Value = Rect> {
    (point(400), point(64))
        .prop_map(|(corner, size)| Rect::new(corner, Vec2::new(size.x.abs(), size.y.abs())))
}

fn filled(boxes: &[(Rect, u8)]) -> Grid {
    let mut grid = Grid::default();
    grid.fill((0..).zip(boxes).map(|(item, &(bounds, layers))| Entry { bounds, layers, item }));
    grid
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_grid_agrees_with_brute_force(
        boxes in prop::collection::vec((rect(), 1u8..8), 0..150), area in rect(), travel in point(600), mask in 1u8..8,
    ) {
        let (grid, mut found) = (filled(&boxes), Vec::new());
        let masked = || (0u32..).zip(&boxes).filter(|(_, it)| it.1 & mask != 0).map(|(item, it)| (item, it.0));
        let brute = |test: &dyn Fn(Rect) -> bool| masked().filter(|it| test(it.1)).map(|it| it.0).collect::<Vec<_>>();
        prop_assert_eq!(grid.is_empty(), boxes.is_empty());
        grid.overlapping(area, mask, &mut found);
        prop_assert_eq!(&found, &brute(&|it| it.overlaps(area)));
        let (middle, radius) = (area.min, area.size().x);
        grid.overlapping_circle(middle, radius, mask, &mut found);
        prop_assert_eq!(&found, &brute(&|it| it.overlaps_circle(middle, radius)));
        let first = |size: Vec2| {
            let contacts = masked().filter_map(|(item, it)| Some((item, ray_against_box(middle, travel, it.grown(size.half()))?)));
            contacts.min_by_key(|(item, contact)| (contact.time, *item))
        };
        prop_assert_eq!(grid.ray(middle, travel, mask), first(Vec2::ZERO));
        prop_assert_eq!(grid.sweep(middle, area.size(), travel, mask), first(area.size()));
    }

    #[test]
    fn a_ray_stops_at_the_first_point_of_a_box(from in point(100), travel in point(300), corner in point(60)) {
        let target = Rect::new(corner, at(40, 24));
        let is_deep_inside = |point: Vec2| target.grown(-at(1, 1) / 100).contains(point);
        let samples = |way: Vec2| (0..=256).map(move |step| from + way * Fx::ratio(step, 256));
        match ray_against_box(from, travel, target) {
            None => prop_assert!(!samples(travel).any(is_deep_inside)),
            Some(contact) => {
                let way = contact.time.of(travel);
                prop_assert!(target.grown(at(1, 1) / 100).contains(from + way));
                prop_assert!(contact.normal == (0, 0) || !samples(way).any(is_deep_inside));
            }
        }
    }

    #[test]
    fn a_ray_stops_at_the_first_solid_tile_or_slope(map in maps(), from in point(100), travel in point(400)) {
        let definitions = definitions(&map.join(" "), "levels.level.walled = false");
        let (terrain, from) = (definitions.terrain(Name::of("level")).unwrap(), from + at(96, 64));
        let is_solid = |point: Vec2| {
            let within = point - terrain.tile_bounds(terrain.tile_of(point.x), terrain.tile_of(point.y)).min;
            match terrain.material_at(point) {
                Material::SlopeUp => within.x + within.y > px(16),
                Material::SlopeDown => within.y > within.x,
                material => material == Material::Solid,
            }
        };
        let around = |point: Vec2| [at(2, 1), at(-2, 1), at(1, -2), at(-1, -2), at(1, 2), at(-1, 2)].map(|way| is_solid(point + way / 100));
        let contact = terrain.ray(from, travel).map(|(contact, _)| contact);
        let way = contact.map_or(travel, |it| it.time.of(travel));
        prop_assert!(contact.is_none() || around(from + way).contains(&true));
        let mut samples = (0..=256).map(|step| from + way * Fx::ratio(step, 256));
        prop_assert!(way == Vec2::ZERO && contact.is_some() || samples.all(|point| around(point).contains(&false)));
    }

    #[test]
    fn arithmetic_saturates_and_is_the_same_on_both_sides_of_zero(a in -i32::MAX.., b in -i32::MAX.., shift in 0..31) {
        let (a, b) = (Fx::from_bits(a / (1 << shift)), Fx::from_bits(b / 4096));
        prop_assert_eq!((-a * b, -a / b, (-a).round(), -a / 7), (-(a * b), -(a / b), -a.round(), -(a / 7)));
        prop_assert_eq!(a * b, Fx::from_f64(a.to_f64() * b.to_f64()));
        prop_assert_eq!(a.to_string().parse(), Ok(a));
    }

    #[test]
    #[allow(clippy::disallowed_methods)]
    fn trigonometry_is_within_a_thousandth(angle in coordinate(720), way in point(1000)) {
        let radians = angle.to_f64().to_radians();
        prop_assert!((sin(angle).to_f64() - radians.sin()).abs() < 0.001);
        prop_assert!((cos(angle).to_f64() - radians.cos()).abs() < 0.001);
        let exact = way.y.to_f64().atan2(way.x.to_f64()).to_degrees();
        prop_assert!((atan2(way.y, way.x).to_f64() - exact).abs() < 0.001);
        prop_assert!((angle.abs().sqrt().to_f64() - angle.to_f64().abs().sqrt()).abs() < 0.001);
    }
}

/// The first words of ChaCha8 under a key of zeros, from its published test vectors.
#[test]
fn the_generator_and_its_ranges_are_pinned() {
    let mut rng = Rng::new(0);
    assert_eq!([rng.next_u32(), rng.next_u32()], [0x2fef_003e, 0xd640_5f89]);
    let mut rng = Rng::new(0);
    assert_eq!((rng.below(0x100), rng.spread(Fx::from_bits(8))), (0x2f, Fx::from_bits(6)));
    assert_eq!(Rng::new(u64::MAX - 1).seed(), u64::MAX - 1);
}

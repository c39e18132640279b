//! Hitscan shots and melee swings.

use super::shots::deliver;
use super::targets::{ENEMIES, PLAYERS, SHOTS, Side, Targets};
use crate::physics::Struck;
use crate::state::EffectKind;
use crate::systems::World;
use crate::systems::damage::{Hit, Source};
use crate::systems::weapons::{Reach, Strike};
use crate::{Cause, Fx, Vec2};

pub(super) fn run(world: &mut World<'_>, targets: &mut Targets) {
    for at in 0..world.scratch.strikes.len() {
        let Strike { striker, faction, weapon, damage, reach } = world.scratch.strikes[at];
        let side = Side { owner: striker, faction, mask: PLAYERS | ENEMIES | SHOTS };
        let hit = Hit::new(striker, damage, Source::Weapon(weapon), Cause::Entity(striker));
        match reach {
            Reach::Line { from, travel } => {
                let wall = world.obstacles().ray(from, travel);
                let mut reached = wall.map_or(travel, |(contact, _)| contact.time.of(travel));
                targets.along(side, from, reached);
                let hit = hit.by(striker, travel);
                let first = targets.met.iter().find(|meeting| deliver(world, &meeting.target, hit));
                if let Some(meeting) = first {
                    reached = meeting.time.of(reached);
                } else if let Some((_, Struck::Tile(x, y))) = wall {
                    world.damage_tile(x, y, damage, hit.cause);
                }
                world.out.effect(EffectKind::Beam, striker, weapon, from, reached);
                if first.is_some() || wall.is_some() {
                    world.out.effect(EffectKind::Impact, striker, weapon, from + reached, travel);
                }
            }
            Reach::Swing { area, facing } => {
                let way = Vec2::from_ints(facing.into(), 0);
                let hilt = area.center() - Vec2::new(area.size().x.half(), Fx::ZERO).facing(facing);
                targets.within(side, area, hilt, |bounds| bounds.overlaps(area));
                for meeting in &targets.met {
                    deliver(world, &meeting.target, hit.by(striker, way));
                    let place = meeting.target.bounds().nearest(hilt);
                    world.out.effect(EffectKind::Impact, striker, weapon, place, way);
                }
                world.damage_tiles(area, damage, hit.cause, |_| true);
            }
        }
    }
}

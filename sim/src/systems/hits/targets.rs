//! Everything that can be shot, in a grid.

use crate::definitions::Obstacle;
use crate::physics::{Entry, Grid, Time, ray_against_box};
use crate::state::Actor;
use crate::systems::World;
use crate::{EntityId, Fx, Name, Rect, Vec2};

pub(super) const PLAYERS: u8 = layer(Obstacle::Players);
pub(super) const ENEMIES: u8 = layer(Obstacle::Enemies);
pub(super) const SHOTS: u8 = layer(Obstacle::Projectiles);

pub(super) const fn layer(obstacle: Obstacle) -> u8 {
    1 << obstacle as u8
}

/// One box that can be hit.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub id: EntityId,
    pub layer: u8,
    faction: Name,
    /// Where it was at the start of the tick.
    start: Rect,
    moved: Vec2,
    pub multiplier: Fx,
}

impl Target {
    pub fn bounds(&self) -> Rect {
        self.start.moved(self.moved)
    }
}

/// Who attacks, which decides whom it spares.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub owner: EntityId,
    pub faction: Name,
    pub mask: u8,
}

/// A target that a moving box runs into.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub time: Time,
    item: u32,
    /// The box was in it from the start.
    pub was_inside: bool,
    pub target: Target,
}

#[derive(Default)]
pub(in crate::systems) struct Targets {
    list: Vec<Target>,
    pub(super) grid: Grid,
    friendly_fire: bool,
    /// The answer to the last question, with one entry for each entity.
    pub(super) met: Vec<Meeting>,
}

impl Targets {
    /// Shots pass through a player who has just been hurt.
    pub(super) fn survey(&mut self, world: &World<'_>) {
        let (all, state, list) = (world.definitions, &*world.state, &mut self.list);
        let whole = |actor: &Actor, layer| {
            let Actor { id, faction, moved, .. } = *actor;
            let start = Rect::around(actor.position - moved, actor.size);
            Target { id, layer, faction, start, moved, multiplier: Fx::ONE }
        };
        list.clear();
        self.met.reserve(64);
        let players = state.players.iter().filter(|it| it.is_alive() && it.invulnerable_ticks == 0);
        list.extend(players.map(|player| whole(player, PLAYERS)));
        for enemy in state.enemies.iter().filter(|enemy| enemy.is_active()) {
            let target = whole(enemy, ENEMIES);
            match all.enemies.get(enemy.definition).map(|it| &it.hurtboxes[..]) {
                None | Some([]) => list.push(target),
                Some(boxes) => list.extend(boxes.iter().map(|it| {
                    let middle = enemy.position - enemy.moved + it.offset.facing(enemy.facing);
                    Target {
                        start: Rect::around(middle, it.size),
                        multiplier: it.multiplier,
                        ..target
                    }
                })),
            }
        }
        if all.projectiles.iter().any(|(_, definition)| definition.health > 0) {
            let shots = state.projectiles.iter().zip(&world.scratch.starts);
            list.extend(shots.filter(|(shot, _)| shot.health > 0).filter_map(|(shot, &from)| {
                let start = Rect::around(from, all.projectiles.get(shot.definition)?.size);
                let (id, faction, moved) = (shot.id, shot.faction, shot.position - from);
                Some(Target { id, layer: SHOTS, faction, start, moved, multiplier: Fx::ONE })
            }));
        }
        self.friendly_fire = all.game.friendly_fire;
        self.grid.fill((0..).zip(&*list).map(|(item, target)| Entry {
            bounds: target.start.union(target.bounds()),
            layers: target.layer,
            item,
        }));
    }

    #[inline]
    fn is_fair(&self, side: Side, target: &Target) -> bool {
        let may_be_friend = self.friendly_fire && target.layer != SHOTS && target.id != side.owner;
        side.mask & target.layer != 0 && (target.faction != side.faction || may_be_friend)
    }

    /// Finds what a box meets as it and the targets move through the tick, the earliest first.
    pub(super) fn sweep(&mut self, side: Side, from: Vec2, half: Vec2, travel: Vec2) {
        let start = Rect { min: from, max: from }.grown(half);
        self.gather(side, start.union(start.moved(travel)), |target| {
            let contact = ray_against_box(from, travel - target.moved, target.start.grown(half))?;
            Some((contact.time, contact.normal == (0, 0)))
        });
    }

    /// Finds what lies along a line now, the nearest first.
    pub(super) fn along(&mut self, side: Side, from: Vec2, travel: Vec2) {
        let start = Rect { min: from, max: from };
        self.gather(side, start.union(start.moved(travel)), |target| {
            Some((ray_against_box(from, travel, target.bounds())?.time, false))
        });
    }

    /// Finds what is in an area now. An enemy is hit in the box that is nearest to `source`.
    pub(super) fn within(
        &mut self,
        side: Side,
        area: Rect,
        source: Vec2,
        test: impl Fn(Rect) -> bool,
    ) {
        self.gather(side, area, |target| {
            let distance = (target.bounds().nearest(source) - source).length();
            test(target.bounds()).then(|| (Time::new(distance.wide(), 1), false))
        });
    }

    #[inline]
    fn gather(&mut self, side: Side, area: Rect, meet: impl Fn(&Target) -> Option<(Time, bool)>) {
        let mut met = std::mem::take(&mut self.met);
        met.clear();
        self.grid.visit(area, side.mask, |&Entry { item, .. }| {
            let target = self.list[item as usize];
            if self.is_fair(side, &target) {
                met.extend(meet(&target).map(|(time, was_inside)| Meeting {
                    time,
                    item,
                    was_inside,
                    target,
                }));
            }
        });
        if met.len() > 1 {
            met.sort_unstable_by_key(|it| (it.target.id, it.time, !it.was_inside, it.item));
            met.dedup_by_key(|it| it.target.id);
            met.sort_unstable_by_key(|it| (it.time, it.item));
        }
        self.met = met;
    }
}

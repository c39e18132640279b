//! What hurts to touch: enemies, hazards and hazard tiles.

use crate::definitions::{Blow, Material};
use crate::physics::{Terrain, ray_against_box};
use crate::state::Actor;
use crate::systems::World;
use crate::systems::damage::{Hit, Source};
use crate::{Cause, Fx, Rect, Vec2};

/// The most places along one tick's move at which hazard tiles are felt for.
const SAMPLES: i32 = 4096;

impl Actor {
    /// Whether at any moment of this tick it overlapped a box, which moved by `moved` to `other`.
    #[inline(always)]
    pub(in crate::systems) fn has_met(&self, other: Rect, moved: Vec2) -> bool {
        let (x, slack) = (
            self.position.x.wide(),
            self.size.x.wide() + (moved.x.wide() - self.moved.x.wide()).abs(),
        );
        let is_far = (x + slack < other.min.x.wide()) | (x - slack > other.max.x.wide());
        !is_far
            && ray_against_box(self.position, moved - self.moved, other.grown(self.size.half()))
                .is_some()
    }
}

impl Blow {
    fn does_anything(&self) -> bool {
        self.damage > 0 || !self.modifiers.is_empty()
    }
}

pub(super) fn run(world: &mut World<'_>) {
    let (all, state, hits) = (world.definitions, &*world.state, &mut world.scratch.hits);
    let players = || state.players.iter().filter(|it| it.is_alive() && it.invulnerable_ticks == 0);
    for player in players() {
        for enemy in
            state.enemies.iter().filter(|it| it.is_active() && it.faction != player.faction)
        {
            // A solid enemy can only be touched, never overlapped.
            let skin = |solid| if solid { Vec2::from_ints(1, 1) } else { Vec2::ZERO };
            if player.has_met(enemy.bounds().grown(skin(true)), enemy.moved)
                && let Some(definition) = all.enemies.get(enemy.definition)
                && definition.contact.does_anything()
                && player.has_met(enemy.bounds().grown(skin(definition.solid)), enemy.moved)
            {
                let (source, cause) = (Source::Contact(enemy.definition), Cause::Entity(enemy.id));
                let hit = Hit::new(player.id, definition.contact.damage, source, cause);
                hits.push(hit.by(enemy.id, player.position - enemy.position));
            }
        }
        if world.level.hazard.does_anything() && has_crossed_hazard_tile(player, world.terrain) {
            hits.push(Hit::new(player.id, world.level.hazard.damage, Source::Tile, Cause::Tile));
        }
    }
    for hazard in state.hazards.iter().filter(|hazard| hazard.live) {
        let definition = all.hazards.get(hazard.definition).filter(|it| it.hit.does_anything());
        let Some(definition) = definition else { continue };
        let enemies = if definition.hurts_enemies { &state.enemies[..] } else { &[] };
        let enemies = enemies.iter().filter(|enemy| enemy.is_active()).map(|enemy| &enemy.actor);
        let area = Rect::around(hazard.position, hazard.size);
        let actors = players().map(|player| &player.actor).chain(enemies);
        hits.extend(actors.filter(|actor| actor.has_met(area, Vec2::ZERO)).map(|actor| {
            let (source, cause) = (Source::Hazard(hazard.definition), Cause::Entity(hazard.id));
            Hit::new(actor.id, definition.hit.damage, source, cause)
                .by(hazard.id, actor.position - hazard.position)
        }));
    }
}

fn has_crossed_hazard_tile(actor: &Actor, terrain: &Terrain) -> bool {
    let (moved, side) = (actor.moved, actor.size.x.min(actor.size.y).max(Fx::ONE));
    let steps = (moved.x.abs().max(moved.y.abs()) / side).ceil().clamp(1, SAMPLES);
    let place = |step: i32| actor.bounds().moved(-(moved / steps) * step);
    terrain.has(Material::Hazard)
        && (0..steps).any(|step| terrain.overlaps(place(step), Material::Hazard))
}

//! The `output` phase: what is gone is removed, and the state keeps what a host needs to show it.

use super::{World, animation};
use crate::Vec2;
use crate::state::{Effect, EffectKind, Projectile, limits};

/// How far outside the view an effect is still worth remembering.
const EFFECT_MARGIN: Vec2 = Vec2::from_ints(96, 96);

pub(super) fn run(world: &mut World<'_>) {
    if !world.frozen {
        animation::run(world);
    }
    if !world.out.despawns.is_empty() {
        let state = &mut *world.state;
        state.enemies.0.retain(|enemy| !enemy.gone);
        sweep_up(&mut state.projectiles.0);
        state.pickups.0.retain(|pickup| !pickup.gone);
    }
    remember_effects(world);
}

/// Moves the survivors down in whole stretches, which is quicker than one by one.
fn sweep_up(shots: &mut Vec<Projectile>) {
    let (mut kept, mut from) = (0, 0);
    while from < shots.len() {
        let length =
            shots[from..].iter().position(Projectile::is_gone).unwrap_or(shots.len() - from);
        shots.copy_within(from..from + length, kept);
        (kept, from) = (kept + length, from + length + 1);
    }
    shots.truncate(kept);
}

fn remember_effects(world: &mut World<'_>) {
    let (ring, now) = (&mut world.state.effects, world.state.tick);
    let lifetime = Effect::SECONDS * world.clock.rate();
    let old = ring.iter().take_while(|it| now.saturating_sub(it.tick) >= lifetime).count();
    ring.drain(..old);
    let near = world.state.camera.view().grown(EFFECT_MARGIN);
    let is_seen = |it: &&Effect| it.kind == EffectKind::Beam || near.contains(it.position);
    ring.extend(world.out.effects.iter().filter(is_seen));
    let mut surplus = ring.len().saturating_sub(limits::EFFECTS);
    if surplus > 0 {
        ring.retain(|effect| {
            let goes = surplus > 0 && matches!(effect.kind, EffectKind::Fire | EffectKind::Impact);
            surplus -= usize::from(goes);
            !goes
        });
        ring.drain(..surplus);
    }
}

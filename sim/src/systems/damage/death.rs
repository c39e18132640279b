//! Deaths, and the score and drops that come of them.

use super::{Hit, Source};
use crate::definitions::{Loot, PartDeath};
use crate::state::{Actor, EffectKind, Footing, Rng};
use crate::systems::World;
use crate::systems::world::priority;
use crate::{Cause, Name, Vec2};

/// The debugger can take an actor's health away with no hit.
pub(super) fn find_unnoticed(world: &mut World<'_>) {
    let fatal = |actor: &Actor| Hit::new(actor.id, 0, Source::Doom, Cause::Entity(actor.id));
    for at in 0..world.state.players.len() {
        let player = &world.state.players[at];
        if !player.is_alive() && !player.dead {
            die(world, fatal(player));
        }
    }
    for at in 0..world.state.enemies.len() {
        let enemy = &world.state.enemies[at];
        if !enemy.is_alive() && !enemy.gone {
            die(world, fatal(enemy));
        }
    }
}

/// A player whom nothing may hurt is put back on safe ground instead.
pub(super) fn doom(world: &mut World<'_>, hit: Hit) {
    let spared = world
        .state
        .players
        .iter()
        .position(|it| it.id == hit.target)
        .filter(|_| world.spares_players());
    let Some(at) = spared else { return die(world, hit) };
    let player = &world.state.players[at];
    let Some(hero) = world.definitions.heroes.get(player.definition) else { return };
    let place = world.room_for(hero, world.safe_place(player, hero), player.facing);
    let player = &mut world.state.players[at];
    player.warp(place);
    (player.velocity, player.size, player.footing) = (Vec2::ZERO, hero.size, Footing::default());
}

pub(super) fn die(world: &mut World<'_>, hit: Hit) {
    let (id, traits) = (hit.target, world.traits(hit.target));
    let Some((traits, actor)) = traits.zip(world.state.actor_mut(id)) else { return };
    actor.health = 0;
    world.out.event(actor.event(crate::EventKind::Death, hit.cause));
    actor.show(EffectKind::Death, hit.way, world.out);
    world.out.cue(&traits.sounds.death, id, actor.position, priority::NEWS);
    match world.state.players.iter().position(|player| player.id == id) {
        Some(at) => lose_life(world, at),
        None => fall(world, hit),
    }
}

fn lose_life(world: &mut World<'_>, at: usize) {
    let player = &mut world.state.players[at];
    (player.dead, player.lives) = (true, player.lives.saturating_sub(1).max(0));
    player.respawn_ticks = world.clock.ticks(world.definitions.game.respawn_delay);
    (player.velocity, player.stun_ticks) = (Vec2::ZERO, 0);
    player.modifiers.clear();
    let (id, hero) = (player.id, world.definitions.heroes.get(player.definition));
    world.hit_stop(hero.map(|hero| hero.hit_stop).unwrap_or_default());
    if world.state.players.iter().all(|player| player.dead && player.lives == 0) {
        world.lose(Cause::Entity(id));
    }
}

/// An enemy's death. One that no hit killed gives no score, and drops nothing.
fn fall(world: &mut World<'_>, hit: Hit) {
    let (all, id, cause) = (world.definitions, hit.target, Cause::Entity(hit.target));
    let Some(enemy) = world.state.enemies.get(id.0) else { return };
    let Some(definition) = all.enemies.get(enemy.definition) else { return };
    let (position, parent) = (enemy.position, world.state.enemies.get(enemy.parent.0));
    let rule =
        parent.and_then(|it| all.enemies.get(it.definition)?.parts.get(usize::from(enemy.place)));
    if let Some(rule) = rule.filter(|rule| rule.death != PartDeath::Alone) {
        let source = if rule.death == PartDeath::KillsParent { Source::Doom } else { Source::Part };
        world.queue(Hit::new(enemy.parent, rule.damage, source, cause).by(hit.dealer, hit.way));
    }
    if hit.source != Source::Doom || hit.dealer.is_some() {
        let killer = world.state.players.iter().position(|player| player.id == hit.dealer);
        world.award(killer.unwrap_or(0), definition.score, cause);
        let pickup = pick(&definition.drops, &mut world.state.rng);
        world.spawn_pickup(pickup, position, cause);
    }
    world.hit_stop(definition.hit_stop);
    while let Some(part) = world.next_part(id) {
        die(world, Hit::new(part, 0, Source::Doom, cause));
        world.remove(part, cause);
    }
    world.remove(id, cause);
}

fn pick(table: &[Loot], rng: &mut Rng) -> Name {
    if let [] | [_] = table {
        return table.first().map_or(Name::NONE, |only| only.pickup.name());
    }
    let mut roll = rng.below(table.iter().map(|row| row.weight).sum());
    let is_it = |row: &&Loot| roll.checked_sub(row.weight).map(|rest| roll = rest).is_none();
    table.iter().find(is_it).map_or(Name::NONE, |row| row.pickup.name())
}

//! The `input` phase: actions change the held input, and that becomes each hero's intent.

use super::World;
use super::spawn::Placing;
use crate::definitions::{HazardMarker, PlatformMarker};
use crate::schema::Named;
use crate::{
    Action, Batch, Button, Cause, EntityId, Event, EventKind, Fx, Id, Kind, MAX_PLAYERS, Name,
    Value, Vec2, reflect,
};

pub(super) fn run(world: &mut World<'_>, batch: &Batch) {
    world.scratch.hits.clear();
    world.make_room();
    world.survey_solids();
    for (number, action) in &batch.actions {
        if let Err(reason) = apply(world, *number, action) {
            let event = Event::new(EventKind::Refused, Name::NONE, Cause::Input(*number));
            world.out.event(event.text(reason));
        }
    }
    for &(number, sequence) in batch.sequences.iter().filter(|(number, _)| *number < MAX_PLAYERS) {
        world.state.input.0.entry(number).or_default().sequence = sequence;
    }
    for player in world.state.players.iter_mut() {
        let held = world.state.input.held(player.number);
        let unit = |part: Fx| part.clamp(-Fx::ONE, Fx::ONE);
        let intent = &mut player.intent;
        intent.movement = Vec2::new(unit(held.movement.x), unit(held.movement.y));
        intent.aim = (held.aim != Vec2::ZERO).then(|| held.aim.angle());
        (intent.jump_held, intent.fire_held) = (held.buttons.jump, held.buttons.fire);
        (intent.sprint, intent.coast) = (held.buttons.sprint, false);
    }
}

fn apply(world: &mut World<'_>, number: u8, action: &Action) -> Result<(), String> {
    if number >= MAX_PLAYERS {
        return Err(format!("players are numbered below {MAX_PLAYERS}"));
    }
    let cause = Cause::Input(number);
    match action {
        Action::Join => world.join(number, cause),
        Action::Leave => world.leave(number),
        Action::Set { path, value } => set(world, path, value, cause)?,
        Action::Spawn { kind, definition, position, velocity } => {
            spawn(world, *kind, definition, (*position, *velocity), cause)?;
        }
        Action::Modify { entity, modifier, remove } => {
            let name = known("modifier", modifier, &world.definitions.modifiers)?;
            let own = || Some(world.state.players.get(number.into())?.id);
            let entity = if entity.is_some() { Some(*entity) } else { own() };
            let entity = entity.filter(|id| world.state.actor(*id).is_some());
            let entity = entity.ok_or("there is no such actor to modify")?;
            if *remove {
                world.take_modifier(entity, name, cause);
            } else {
                world.give_modifier(entity, name, None, cause);
            }
        }
        _ => hold(world, number, action),
    }
    Ok(())
}

/// A press is kept in the intent, so it counts even if it is let go within the tick.
fn hold(world: &mut World<'_>, number: u8, action: &Action) {
    let held = &mut world.state.input.0.entry(number).or_default().held;
    let before = held.buttons;
    held.apply(action);
    let Some(player) = world.state.players.get_mut(number.into()) else { return };
    match *action {
        Action::Button(button, true) if !before.get(button) => match button {
            Button::Jump => player.intent.jump = true,
            Button::Fire => player.intent.fire = true,
            Button::Reload => player.intent.reload = true,
            Button::Melee => player.intent.melee = true,
            Button::Sprint => {}
        },
        Action::Slot(slot) if player.weapons.iter().any(|weapon| weapon.slot == slot) => {
            player.take_in_hand(slot);
        }
        _ => {}
    }
}

fn set(world: &mut World<'_>, path: &str, value: &Value, cause: Cause) -> Result<(), String> {
    let mut changed = world.state.clone();
    reflect::set(&mut changed, world.definitions, path, value).map_err(|why| why.to_string())?;
    if (changed.tick, changed.level.name) != (world.state.tick, world.state.level.name) {
        return Err("the tick and the level's name can't be set".to_owned());
    }
    *world.terrain = super::terrain_of(&changed, world.definitions).map_err(|it| it.to_string())?;
    *world.state = changed;
    world.survey_solids();
    world.out.event(Event::new(EventKind::Set, Name::NONE, cause).text(path));
    Ok(())
}

fn known<T>(kind: &str, id: &str, all: &Named<T>) -> Result<Name, String> {
    all.find(id).map(|_| Name::of(id)).ok_or_else(|| format!("no {kind} is called \"{id}\""))
}

fn spawn(
    world: &mut World<'_>,
    kind: Kind,
    id: &str,
    (at, velocity): (Vec2, Vec2),
    cause: Cause,
) -> Result<(), String> {
    let (all, word) = (world.definitions, kind.name());
    let placing = Placing::new(at, if velocity.x > Fx::ZERO { 1 } else { -1 }, cause);
    match kind {
        Kind::Enemy => {
            let made = world.place_enemy(known(word, id, &all.enemies)?, placing);
            if let Some(enemy) = made.and_then(|id| world.state.enemies.get_mut(id.0)) {
                enemy.velocity = velocity;
            }
        }
        Kind::Pickup => {
            let made = world.spawn_pickup(known(word, id, &all.pickups)?, at, cause);
            if let Some(pickup) = made.and_then(|id| world.state.pickups.get_mut(id.0)) {
                pickup.velocity = velocity;
            }
        }
        Kind::Projectile => {
            let (name, heading) = (known(word, id, &all.projectiles)?, velocity.angle());
            let speed = (velocity != Vec2::ZERO).then(|| velocity.length());
            let acting = |player: &&crate::state::Player| cause == Cause::Input(player.number);
            let owner = world.state.players.iter().find(acting).map_or(EntityId::NONE, |it| it.id);
            world.shoot(owner, name, at, heading, speed);
        }
        Kind::Hazard => {
            known(word, id, &all.hazards)?;
            world.place_hazard(
                &HazardMarker { hazard: Id::new(id), at, ..Default::default() },
                cause,
            );
        }
        Kind::Platform => {
            known(word, id, &all.platforms)?;
            let marker = PlatformMarker { platform: Id::new(id), at, ..Default::default() };
            world.place_platform(&marker, cause);
            world.survey_solids();
        }
        Kind::Squad => world.place_squad(known(word, id, &all.squads)?, placing),
        Kind::Player | Kind::Trigger => return Err(format!("a {word} can't be spawned")),
    }
    Ok(())
}

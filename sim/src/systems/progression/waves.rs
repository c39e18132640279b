//! Waves, and the encounters that are made of them.

use crate::definitions::{self, Archetype, Space};
use crate::state::{Encounter, MusicKind, Wave};
use crate::systems::World;
use crate::systems::spawn::Placing;
use crate::{Cause, EventKind, Fx, Name, Vec2};

/// For an encounter's music: out, and in.
const FADES: [Fx; 2] = [Fx::ONE; 2];

impl World<'_> {
    fn is_under_way(&self, wave: Name) -> bool {
        self.state.level.waves.iter().any(|it| it.name == wave)
    }

    pub(super) fn start_wave(&mut self, name: Name, cause: Cause) {
        if !self.is_under_way(name) {
            self.state.level.waves.push(Wave { name, age: 0 });
            self.announce(EventKind::Wave, name, cause);
        }
    }

    pub(super) fn start_encounter(&mut self, name: Name, cause: Cause) {
        let definition = self.level.encounters.iter().find(|it| it.id.name() == name);
        let is_new = self.state.level.encounters.iter().all(|it| it.name != name);
        if let Some(definition) = definition.filter(|_| is_new) {
            self.state.level.encounters.push(Encounter { name, ..Encounter::default() });
            self.announce(EventKind::Encounter, name, cause);
            self.hold_players(definition, true);
        }
    }

    /// Sets an encounter's lock, doors and music, or undoes them.
    fn hold_players(&mut self, encounter: &definitions::Encounter, holds: bool) {
        let (cause, lock) = (Cause::Encounter(encounter.id.name()), encounter.lock.name());
        if lock.is_some() && (holds || self.state.camera.locked_by == cause) {
            self.lock_camera(if holds { lock } else { Name::NONE }, cause);
        }
        encounter.doors.iter().for_each(|door| self.switch_door(door.name(), holds, cause));
        if encounter.music.is_some() {
            let kind = if holds { MusicKind::Push } else { MusicKind::Pop };
            self.ask_for_music(kind, encounter.music.name(), FADES, cause);
        }
    }

    /// A place in the level or on the screen, in the level's terms.
    pub(super) fn locate(&self, at: Vec2, space: Space) -> Vec2 {
        if space == Space::Screen { self.state.camera.position + at } else { at }
    }
}

pub(super) fn run(world: &mut World<'_>) {
    for wave in &world.level.waves {
        if wave.time.is_some_and(|time| world.clock.ticks(time) == world.state.level.time) {
            world.start_wave(wave.id.name(), Cause::Timer);
        }
    }
    for at in (0..world.state.level.encounters.len()).rev() {
        advance_encounter(world, at);
    }
    let mut at = 0;
    while let Some(&Wave { name, age }) = world.state.level.waves.get(at) {
        let definition = world.level.waves.iter().find(|it| it.id.name() == name);
        let groups = definition.map_or(&[][..], |it| &it.groups);
        let to_come = groups.iter().filter(|group| send(world, group, name, age)).count();
        if to_come > 0 || has_survivors(world, name) {
            world.state.level.waves[at].age = age.saturating_add(1);
            at += 1;
        } else {
            world.state.level.waves.remove(at);
            world.announce(EventKind::WaveCleared, name, Cause::Wave(name));
        }
    }
}

/// Spawns those of a group who are due. Returns whether any are yet to come.
fn send(world: &mut World<'_>, group: &definitions::WaveGroup, wave: Name, age: u32) -> bool {
    let Some(time) = age.checked_sub(world.clock.ticks(group.delay)) else { return true };
    let interval = world.clock.ticks(group.interval);
    let due = match time.checked_div(interval) {
        None => 0..if time == 0 { group.count } else { 0 },
        Some(turn) => {
            turn..group.count.min(turn.saturating_add(time.is_multiple_of(interval).into()))
        }
    };
    for turn in due {
        let at = world.locate(group.at, group.space) + group.spacing * turn as i32;
        let placing = Placing {
            path: group.path.name(),
            ..Placing::new(at, group.facing.sign(), Cause::Wave(wave))
        };
        world.place_enemy(group.enemy.name(), placing);
        world.place_squad(group.squad.name(), placing);
    }
    u64::from(time) < u64::from(interval) * u64::from(group.count - 1)
}

fn has_survivors(world: &World<'_>, wave: Name) -> bool {
    let own = world.state.enemies.iter().filter(|it| it.origin == Cause::Wave(wave) && !it.gone);
    own.filter_map(|it| world.definitions.enemies.get(it.definition))
        .any(|it| it.archetype != Archetype::Prop)
}

fn advance_encounter(world: &mut World<'_>, at: usize) {
    let Encounter { name, started, pause_ticks } = world.state.level.encounters[at];
    let Some(definition) = world.level.encounters.iter().find(|it| it.id.name() == name) else {
        world.state.level.encounters.remove(at);
        return;
    };
    let wave = |turn: u32| definition.waves.get(turn as usize).map(|id| id.name());
    if started.checked_sub(1).and_then(wave).is_some_and(|wave| world.is_under_way(wave)) {
        return;
    }
    let encounter = &mut world.state.level.encounters[at];
    match wave(started) {
        Some(_) if pause_ticks > 1 => encounter.pause_ticks -= 1,
        Some(wave) => {
            (encounter.started, encounter.pause_ticks) =
                (started + 1, world.clock.ticks(definition.pause));
            world.start_wave(wave, Cause::Encounter(name));
        }
        None => {
            world.state.level.encounters.remove(at);
            world.announce(EventKind::EncounterCleared, name, Cause::Encounter(name));
            world.hold_players(definition, false);
        }
    }
}

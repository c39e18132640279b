//! What each step of a rule does.

use crate::definitions::{Deed, Material, Step};
use crate::physics::{Body, Obstacles};
use crate::state::{Actor, EffectKind, MusicKind};
use crate::systems::World;
use crate::systems::damage::{Hit, Source};
use crate::systems::world::priority;
use crate::{Cause, EntityId, Event, EventKind, Name, Vec2};

pub(super) fn carry_out(world: &mut World<'_>, step: &Step, cause: Cause) {
    let target = step.target.name();
    let music = |world: &mut World<'_>, kind| {
        world.ask_for_music(kind, target, [step.fade_out, step.fade_in], cause)
    };
    match step.action {
        Deed::Wait => {}
        Deed::StartWave => world.start_wave(target, cause),
        Deed::StartEncounter => world.start_encounter(target, cause),
        Deed::StartSpawner | Deed::StopSpawner => {
            switch_spawner(world, target, step.action == Deed::StartSpawner, cause)
        }
        Deed::Open | Deed::Close => world.switch_door(target, step.action == Deed::Close, cause),
        Deed::StartPlatform | Deed::StopPlatform => {
            switch_platform(world, target, step.action == Deed::StartPlatform, cause)
        }
        Deed::StartHazard | Deed::StopHazard => {
            switch_hazard(world, target, step.action == Deed::StartHazard, cause)
        }
        Deed::LockCamera => world.lock_camera(target, cause),
        Deed::UnlockCamera => world.lock_camera(Name::NONE, cause),
        Deed::Scroll | Deed::StopScroll => {
            world.state.camera.scripted = step.action == Deed::Scroll;
            if world.state.camera.scripted {
                world.state.camera.scroll(step.velocity, step.seconds);
            }
            world.announce(EventKind::Camera, Name::NONE, cause);
        }
        Deed::SetTiles => world.set_tiles(step.area, step.material, cause),
        Deed::Explode => explode(world, step, cause),
        Deed::QueueMusic => music(world, MusicKind::Queue),
        Deed::ReplaceMusic => music(world, MusicKind::Replace),
        Deed::PushMusic => music(world, MusicKind::Push),
        Deed::PopMusic => music(world, MusicKind::Pop),
        Deed::StopMusic => music(world, MusicKind::Stop),
        Deed::LayerOn => music(world, MusicKind::LayerOn),
        Deed::LayerOff => music(world, MusicKind::LayerOff),
        Deed::Sound => world.out.sound(target, EntityId::NONE, None, priority::LEVEL),
        Deed::Say => {
            let level = &mut world.state.level;
            (level.message, level.message_ticks) = (target, world.clock.ticks(step.seconds).max(1));
        }
        Deed::Signal => world.send_signal(target, cause),
        Deed::Order => {
            for at in 0..world.state.squads.len() {
                let squad = &world.state.squads[at];
                if target.is_none()
                    || [squad.marker, squad.definition].contains(&target)
                    || squad.origin == Cause::Wave(target)
                {
                    world.give_order(at, step.order, cause);
                }
            }
        }
        Deed::Score => world.award(0, step.amount, cause),
        Deed::Respawn => {
            if let Some(point) = world.level.respawns.iter().find(|it| it.id.name() == target) {
                (world.state.level.respawn_point, world.state.level.respawn_at) =
                    (target, point.at);
                world.announce(EventKind::RespawnPoint, target, cause);
            }
        }
        Deed::HitStop => world.hit_stop(step.seconds),
        Deed::Finish => world.finish(target, cause),
        Deed::GameOver => world.lose(cause),
    }
}

impl World<'_> {
    pub(in crate::systems) fn send_signal(&mut self, signal: Name, cause: Cause) {
        let sender = if let Cause::Entity(id) = cause { self.state.actor(id) } else { None };
        let event = sender.map(|sender| sender.event_about(EventKind::Signal, signal, cause));
        self.out.event(event.unwrap_or(Event::new(EventKind::Signal, signal, cause)));
        self.state.scripts.hear(signal, cause, self.definitions);
    }

    pub(super) fn switch_door(&mut self, marker: Name, closes: bool, cause: Cause) {
        for door in
            self.state.platforms.iter_mut().filter(|it| it.marker == marker && it.open == closes)
        {
            door.open = !closes;
            self.out.event(switched(marker, closes, cause).on(door.id, door.position));
            if let Some(definition) = self.definitions.platforms.get(door.definition) {
                self.out.cue(&definition.sound, door.id, door.position, priority::NEWS);
            }
        }
        self.survey_solids();
        for at in 0..self.state.platforms.len() {
            let door = &self.state.platforms[at];
            if closes && door.marker == marker {
                self.make_way(door.bounds(), way_out_of_door);
            }
        }
    }
}

fn way_out_of_door(actor: &Actor, obstacles: Obstacles<'_>) -> Option<Vec2> {
    let mut body = Body { area: actor.bounds(), lean: actor.facing, ..Body::default() };
    body.squeeze_out(obstacles);
    (!body.crushed).then(|| body.area.min - actor.bounds().min)
}

fn switched(marker: Name, on: bool, cause: Cause) -> Event {
    Event::new(EventKind::Switch, marker, cause).amount(on.into())
}

fn switch_spawner(world: &mut World<'_>, name: Name, on: bool, cause: Cause) {
    for spawner in
        world.state.level.spawners.iter_mut().filter(|it| it.name == name && it.active != on)
    {
        spawner.active = on;
        world.out.event(switched(name, on, cause));
    }
}

fn switch_platform(world: &mut World<'_>, marker: Name, on: bool, cause: Cause) {
    for platform in
        world.state.platforms.iter_mut().filter(|it| it.marker == marker && it.active != on)
    {
        platform.active = on;
        world.out.event(switched(marker, on, cause).on(platform.id, platform.position));
    }
}

fn switch_hazard(world: &mut World<'_>, marker: Name, on: bool, cause: Cause) {
    for hazard in world.state.hazards.iter_mut().filter(|it| it.marker == marker && it.active != on)
    {
        hazard.active = on;
        if let Some(definition) = world.definitions.hazards.get(hazard.definition) {
            hazard.keep_time(definition, world.clock);
        }
        world.out.event(switched(marker, on, cause).on(hazard.id, hazard.position));
    }
}

fn explode(world: &mut World<'_>, step: &Step, cause: Cause) {
    let (area, middle) = (step.area, step.area.center());
    world.out.event(Event::new(EventKind::Explosion, Name::NONE, cause).on(EntityId::NONE, middle));
    world.out.effect(EffectKind::Explosion, EntityId::NONE, Name::NONE, middle, area.size().half());
    world.out.cue(&step.target, EntityId::NONE, middle, priority::LEVEL);
    world.set_tiles(area, Material::Empty, cause);
    let caught =
        world.state.actors().filter(|actor| step.amount > 0 && actor.bounds().overlaps(area));
    world
        .scratch
        .hits
        .extend(caught.map(|actor| Hit::new(actor.id, step.amount, Source::Plain, cause)));
}

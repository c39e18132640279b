//! Areas that notice players, or the camera.

use crate::systems::World;
use crate::{Cause, Event, EventKind, Rect, Vec2};

pub(super) fn run(world: &mut World<'_>) {
    let (state, own) = (&mut *world.state, &world.level.triggers);
    let middle = state.camera.view().center();
    for (at, trigger) in state.triggers.iter_mut().enumerate() {
        let name = trigger.definition;
        // They are in the level's order unless it has been edited since the start.
        let Some(definition) = own.get(at).into_iter().chain(own).find(|it| it.id.name() == name)
        else {
            continue;
        };
        let area = Rect::around(trigger.position, trigger.size);
        let visitor = if definition.camera {
            let way = Rect { min: middle, max: middle };
            (area.contains(middle) || area.overlaps(way.union(way.moved(-state.camera.moved))))
                .then_some(Cause::Level)
        } else {
            let player =
                state.players.iter().find(|it| it.is_alive() && it.has_met(area, Vec2::ZERO));
            player.map(|player| Cause::Entity(player.id))
        };
        let event = |kind, cause| Event::new(kind, name, cause).on(trigger.id, trigger.position);
        match (std::mem::replace(&mut trigger.occupied, visitor.is_some()), visitor) {
            (false, Some(cause)) if definition.repeat || trigger.fired == 0 => {
                world.out.event(event(EventKind::Trigger, cause));
                trigger.fired = trigger.fired.saturating_add(1);
            }
            (true, None) => world.out.event(event(EventKind::TriggerLeft, Cause::Level)),
            _ => {}
        }
    }
}

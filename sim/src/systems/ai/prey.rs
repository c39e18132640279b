//! Finding the nearest actor of another faction.

use crate::definitions::Archetype;
use crate::systems::World;
use crate::{EntityId, Fx, Name, Vec2};

/// All who can be picked as a target, by faction. It is filled when it is first needed.
#[derive(Default)]
pub(in crate::systems) struct Prey {
    list: Vec<(Name, EntityId, Vec2)>,
    is_filled: bool,
}

impl Prey {
    pub fn forget(&mut self) {
        self.is_filled = false;
    }
}

impl World<'_> {
    /// Of two that are as near, it is the older.
    pub(in crate::systems) fn nearest_prey(
        &mut self,
        faction: Name,
        from: Vec2,
        range: Fx,
    ) -> Option<(EntityId, Vec2)> {
        let prey = &mut self.scratch.notes.prey;
        if !std::mem::replace(&mut prey.is_filled, true) {
            let players = self.state.players.iter().filter(|it| it.is_alive()).map(|it| &it.actor);
            let enemies = self.state.enemies.iter().filter(|enemy| {
                let definition = self.definitions.enemies.get(enemy.definition);
                enemy.is_active() && definition.is_some_and(|it| it.archetype != Archetype::Prop)
            });
            let actors = players.chain(enemies.map(|enemy| &enemy.actor));
            prey.list.clear();
            prey.list.extend(actors.map(|actor| (actor.faction, actor.id, actor.position)));
            prey.list.sort_unstable_by_key(|(faction, id, _)| (*faction, *id));
        }
        let before = prey.list.partition_point(|(other, ..)| *other < faction);
        let after = prey.list.partition_point(|(other, ..)| *other <= faction);
        let others = prey.list[..before].iter().chain(&prey.list[after..]);
        let &(_, id, at) = others.min_by_key(|(_, id, at)| ((*at - from).length_squared(), *id))?;
        (at - from).is_within(range).then_some((id, at))
    }
}

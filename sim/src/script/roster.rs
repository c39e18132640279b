//! Which scripts run on which entities.

use super::{Instance, Scripts};
use crate::state::Enemy;
use crate::systems::World;
use crate::{Definitions, EntityId, Id, Name, State};

/// A script that should be running on an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Post {
    pub entity: EntityId,
    pub script: Name,
    /// As in [`Instance`].
    pub state: Name,
    entered: u32,
}

impl Post {
    fn is_held_by(self, instance: &Instance) -> bool {
        (instance.script, instance.state, instance.entered)
            == (self.script, self.state, self.entered)
    }

    /// Its instance, which begins if there is none.
    pub fn instance(self, scripts: &mut Scripts) -> &mut Instance {
        let running = &mut scripts.of(self.entity).running;
        let at =
            running.iter().position(|instance| self.is_held_by(instance)).unwrap_or_else(|| {
                let Self { script, state, entered, .. } = self;
                running.push(Instance { script, state, entered, ..Instance::default() });
                running.len() - 1
            });
        &mut running[at]
    }
}

/// Lists every post in the order of running: the level, and then entities by id.
pub(super) fn list(world: &World<'_>, posts: &mut Vec<Post>) {
    let (definitions, state) = (world.definitions, &*world.state);
    let own = |entity, script: Option<&Id>| {
        let script = script.filter(|script| script.is_some())?.name();
        Some(Post { entity, script, state: Name::NONE, entered: 0 })
    };
    posts.clear();
    posts.extend(own(EntityId::NONE, Some(&world.level.script)));
    posts.extend(state.players.iter().filter_map(|it| {
        own(it.id, definitions.heroes.get(it.definition).map(|hero| &hero.script))
    }));
    for enemy in &state.enemies {
        posts.extend(own(
            enemy.id,
            definitions.enemies.get(enemy.definition).map(|enemy| &enemy.script),
        ));
        if enemy.state.is_some() {
            add_states(enemy, definitions, posts);
        }
    }
    if definitions.projectiles.iter().any(|(_, projectile)| projectile.script.is_some()) {
        let script = |name| definitions.projectiles.get(name).map(|projectile| &projectile.script);
        posts.extend(state.projectiles.iter().filter_map(|it| own(it.id, script(it.definition))));
    }
    let script = |name| definitions.pickups.get(name).map(|pickup| &pickup.script);
    posts.extend(state.pickups.iter().filter_map(|it| own(it.id, script(it.definition))));
    posts.sort_by_key(|post| post.entity);
}

/// From the outermost state inward.
fn add_states(enemy: &Enemy, definitions: &Definitions, posts: &mut Vec<Post>) {
    let definition = definitions.enemies.get(enemy.definition);
    let behaviour = definition.and_then(|it| definitions.behaviour_of(it, enemy.phase));
    let Some(behaviour) = behaviour else { return };
    let (first, depth) = (posts.len(), behaviour.lineage(enemy.state).count());
    for ((state, definition), entered) in
        behaviour.lineage(enemy.state).zip(enemy.entered[..depth].iter().rev())
    {
        if definition.script.is_some() {
            posts.push(Post {
                entity: enemy.id,
                script: definition.script.name(),
                state,
                entered: *entered,
            });
        }
    }
    posts[first..].reverse();
}

/// The posts of one entity, in a list from [`list`].
pub(super) fn of(posts: &[Post], entity: EntityId) -> &[Post] {
    let rest = &posts[posts.partition_point(|post| post.entity < entity)..];
    &rest[..rest.iter().take_while(|post| post.entity == entity).count()]
}

/// Forgets the entities that are gone, and the instances that have no post any more.
pub(super) fn retire(state: &mut State, posts: &[Post]) {
    let mut entities = std::mem::take(&mut state.scripts.entities);
    entities.retain(|id, scripted| {
        let posts = of(posts, EntityId(*id));
        scripted.running.retain(|instance| posts.iter().any(|post| post.is_held_by(instance)));
        !posts.is_empty() || state.locate(EntityId(*id)).is_some()
    });
    state.scripts.entities = entities;
}

//! Fitting a state to definitions that have changed under it.

use super::World;
use crate::Name;
use crate::state::Actor;

impl World<'_> {
    /// Drops whatever is no longer defined, and gives actors their new colliders and factions.
    pub(crate) fn adopt_definitions(&mut self) {
        let (all, level, state) = (self.definitions, self.level, &mut *self.state);
        state.enemies.0.retain(|it| all.enemies.get(it.definition).is_some());
        state.projectiles.0.retain(|it| all.projectiles.get(it.definition).is_some());
        state.pickups.0.retain(|it| all.pickups.get(it.definition).is_some());
        state.hazards.0.retain(|it| all.hazards.get(it.definition).is_some());
        state.platforms.0.retain(|it| all.platforms.get(it.definition).is_some());
        state.squads.0.retain(|it| all.squads.get(it.definition).is_some());
        state
            .triggers
            .0
            .retain(|it| level.triggers.iter().any(|own| own.id.name() == it.definition));
        state.camera.size = all.game.view;
        let prune = |actor: &mut Actor| {
            actor.weapons.retain(|it| all.weapons.get(it.definition).is_some());
            actor.modifiers.retain(|it| all.modifiers.get(it.definition).is_some());
        };
        for enemy in state.enemies.iter_mut() {
            let Some(definition) = all.enemies.get(enemy.definition) else { continue };
            prune(enemy);
            enemy.resize(definition.size);
            enemy.faction = definition.faction.name();
            enemy.phase = enemy.phase.min(definition.phases.len().saturating_sub(1) as u8);
            let behaviour = all.behaviour_of(definition, enemy.phase);
            if behaviour.is_none_or(|behaviour| behaviour.states.get(enemy.state).is_none()) {
                enemy.state = Name::NONE;
            }
        }
        self.survey_solids();
        for at in 0..self.state.players.len() {
            let player = &mut self.state.players[at];
            prune(player);
            let place = player.position;
            match all.heroes.get(player.definition) {
                Some(hero) if !player.footing.crouching => {
                    player.resize(hero.size);
                    player.faction = hero.faction.name();
                }
                Some(_) => {}
                None => self.begin_life(at, place, false),
            }
        }
        self.match_level_lists();
        self.adopt_triggers();
    }

    fn adopt_triggers(&mut self) {
        for own in &self.level.triggers {
            match self.state.triggers.iter_mut().find(|it| it.definition == own.id.name()) {
                Some(trigger) => {
                    (trigger.position, trigger.size) = (own.area.center(), own.area.size())
                }
                None => _ = self.place_trigger(own),
            }
        }
    }
}

impl Actor {
    /// Changes its collider, leaving its feet where they are.
    pub(super) fn resize(&mut self, size: crate::Vec2) {
        self.position.y += self.size.y.half() - size.y.half();
        self.size = size;
    }
}

//! Starting a game and its levels, and going from one level to the next.

use super::spawn::Placing;
use super::{World, output, progression, weapons};
use crate::script::Runtime;
use crate::state::{Level, Spawner, Status};
use crate::{Cause, Config, EventKind, Kind, Name, Phase, StartError, Vec2};

impl World<'_> {
    /// Makes the state of tick 0.
    pub(crate) fn begin_game(
        &mut self,
        config: &Config,
        runtime: &mut Runtime,
    ) -> Result<(), StartError> {
        let points = &self.level.respawns;
        let find = |id: &String| {
            let ids = || points.iter().map(|point| point.id.as_str());
            let point = points.iter().find(|point| point.id.as_str() == id);
            point.ok_or_else(|| StartError::unknown("respawn point", id, ids()))
        };
        let point = config.respawn_point.as_ref().map(find).transpose()?;
        let start = config.start.or(point.map(|point| point.at)).unwrap_or(self.level.start);
        let level = &mut self.state.level;
        (level.invincible, level.boss_phase) = (config.invincible, config.boss_phase);
        (level.continues, level.respawn_at) = (self.definitions.game.continues, start);
        (0..config.players).for_each(|number| self.join(number, Cause::Level));
        for player in self.state.players.iter_mut() {
            player.lives = config.lives.unwrap_or(player.lives).max(1);
            player.score = if player.number == 0 { config.score } else { 0 };
            if !config.loadout.is_empty() {
                weapons::replace_all(player, self.definitions, &config.loadout);
            }
        }
        let point = point.map_or(Name::NONE, |point| point.id.name());
        self.begin_level(self.state.level.name, Some((point, start)), Cause::Level);
        self.out.phase = Phase::Progression;
        progression::run(self, runtime);
        output::run(self);
        Ok(())
    }

    /// Starts a level at a respawn point, or else at its start.
    fn begin_level(&mut self, name: Name, point: Option<(Name, Vec2)>, cause: Cause) {
        let level = self.definitions.levels.get(name);
        let Some((level, terrain)) = level.zip(self.definitions.terrain(name)) else { return };
        self.clear_stage();
        (self.level, *self.terrain) = (level, terrain.clone());
        let (respawn_point, respawn_at) = point.unwrap_or((Name::NONE, level.start));
        let Level { continues, invincible, boss_phase, .. } = self.state.level;
        self.state.level = Level {
            name,
            respawn_point,
            respawn_at,
            continues,
            invincible,
            boss_phase,
            ..Level::default()
        };
        self.match_level_lists();
        self.announce(EventKind::Level, name, cause);
        self.place_markers();
        for at in 0..self.state.players.len() {
            let player = &mut self.state.players[at];
            let hero = self.definitions.heroes.get(player.definition);
            let keeps = !player.dead || hero.is_some_and(|hero| hero.pickups.keep_weapons);
            if player.lives > 0 {
                self.begin_life(at, respawn_at, keeps);
            }
        }
        self.begin_camera();
        self.begin_music();
    }

    fn clear_stage(&mut self) {
        for &kind in &Kind::ALL[1..] {
            self.out.despawns.extend(self.state.summaries(kind).map(|entity| entity.id));
        }
        let state = &mut *self.state;
        state.enemies.0.clear();
        state.projectiles.0.clear();
        state.pickups.0.clear();
        state.hazards.0.clear();
        state.platforms.0.clear();
        state.triggers.0.clear();
        state.squads.0.clear();
        state.effects.clear();
        state.scripts.begin_level();
        self.scratch.hits.clear();
    }

    /// Gives the state an entry for each of the level's spawners and rules.
    pub(super) fn match_level_lists(&mut self) {
        let state = &mut self.state.level;
        let before = std::mem::take(&mut state.spawners);
        state.spawners.extend(self.level.spawners.iter().map(|spawner| {
            let (name, active) = (spawner.id.name(), spawner.active);
            let present = before.iter().find(|it| it.name == name).copied();
            present.unwrap_or(Spawner { name, active, ..Spawner::default() })
        }));
        state.rules.resize(self.level.rules.len(), 0);
    }

    fn place_markers(&mut self) {
        let (level, cause) = (self.level, Cause::Level);
        for marker in &level.platforms {
            self.place_platform(marker, cause);
        }
        self.survey_solids();
        for marker in &level.hazards {
            self.place_hazard(marker, cause);
        }
        for trigger in &level.triggers {
            self.place_trigger(trigger);
        }
        for marker in &level.pickups {
            self.place_pickup(marker.pickup.name(), marker.at, marker.id.name(), cause);
        }
        let asleep =
            |at, facing, marker, path| Placing { at, facing, cause, marker, path, asleep: true };
        for it in &level.spawns {
            self.place_enemy(
                it.enemy.name(),
                asleep(it.at, it.facing.sign(), it.id.name(), it.path.name()),
            );
        }
        for it in &level.squads {
            self.place_squad(
                it.squad.name(),
                asleep(it.at, it.facing.sign(), it.id.name(), it.path.name()),
            );
        }
    }

    /// Ends the level in success. It leads to `next`, or else to the level's own next.
    pub(super) fn finish(&mut self, next: Name, cause: Cause) {
        if self.conclude(Status::Complete, EventKind::Finish, cause) {
            self.state.level.next = if next.is_some() { next } else { self.level.next.name() };
        }
    }

    pub(super) fn lose(&mut self, cause: Cause) {
        self.conclude(Status::GameOver, EventKind::GameOver, cause);
    }

    fn conclude(&mut self, status: Status, kind: EventKind, cause: Cause) -> bool {
        let level = &mut self.state.level;
        let is_playing = level.status == Status::Playing;
        if is_playing {
            (level.status, level.pause_ticks) =
                (status, self.clock.ticks(self.definitions.game.level_pause));
            self.announce(kind, self.state.level.name, cause);
        }
        is_playing
    }
}

/// Starts the level again from the last respawn point.
pub(super) fn reset(world: &mut World<'_>) {
    let Level { name, respawn_point, respawn_at, .. } = world.state.level;
    world.begin_level(name, Some((respawn_point, respawn_at)), Cause::Timer);
}

/// Goes on from a level that is over. Returns whether a level started.
pub(super) fn move_on(world: &mut World<'_>) -> bool {
    let (level, players) = (&mut world.state.level, &mut world.state.players);
    level.pause_ticks = level.pause_ticks.saturating_sub(1);
    match level.status {
        _ if level.pause_ticks > 0 => false,
        Status::Complete if world.definitions.levels.get(level.next).is_none() => {
            level.status = Status::Won;
            false
        }
        Status::Complete => {
            let next = level.next;
            level.boss_phase = 0;
            players.iter_mut().for_each(|player| player.lives = player.lives.max(1));
            world.begin_level(next, None, Cause::Timer);
            true
        }
        Status::GameOver if level.continues > 0 => {
            let asker = players.iter().find(|player| player.intent.fire || player.intent.jump);
            let Some(cause) = asker.map(|player| Cause::Input(player.number)) else { return false };
            level.continues -= 1;
            for player in players.iter_mut() {
                let hero = world.definitions.heroes.get(player.definition);
                player.lives = hero.map_or(1, |hero| hero.lives);
            }
            let name = level.name;
            world.begin_level(name, None, cause);
            true
        }
        _ => false,
    }
}

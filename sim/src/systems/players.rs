//! Players joining, leaving and coming back from the dead.

use super::world::priority;
use super::{World, stage, weapons};
use crate::definitions::{CameraMode, Hero, Locomotion, Material, Respawn};
use crate::state::{Actor, EffectKind, Player, Status};
use crate::{Cause, EntityId, EventKind, Fx, Kind, Name, Rect, Vec2};

/// The most columns, and the most rows, in which ground is sought for a respawn.
const GROUND_SEARCH: i32 = 64;

impl<'a> World<'a> {
    /// Whom a player plays in this level.
    pub(super) fn hero_for(&self, number: u8) -> Option<(Name, &'a Hero)> {
        let game = &self.definitions.game;
        let turn =
            usize::from(number).checked_sub(1).and_then(|n| n.checked_rem(game.partners.len()));
        let name = self.level.hero.or(turn.map_or(&game.hero, |turn| &game.partners[turn])).name();
        Some((name, self.definitions.heroes.get(name)?))
    }

    pub(super) fn join(&mut self, number: u8, cause: Cause) {
        let Some((name, hero)) = self.hero_for(number) else { return };
        if self.state.players.get(number.into()).is_some() {
            return;
        }
        let place = self.beside_a_partner().unwrap_or(self.state.level.respawn_at);
        let Some(id) = self.admit(Kind::Player, name, place, cause) else { return };
        let actor = Actor { id, born: self.state.tick, origin: cause, ..Actor::default() };
        let at = self.state.players.partition_point(|player| player.number < number);
        self.state
            .players
            .0
            .insert(at, Player { actor, number, lives: hero.lives, ..Player::default() });
        self.begin_life(at, place, false);
        self.out.event(self.state.players[at].event(EventKind::Join, cause).amount(number.into()));
    }

    pub(super) fn leave(&mut self, number: u8) {
        self.state.input.0.remove(&number);
        if let Some(at) = self.state.players.index_of(number.into()) {
            let (player, cause) = (self.state.players.0.remove(at), Cause::Input(number));
            self.out.event(player.event(EventKind::Leave, cause).amount(number.into()));
            self.report_despawn(player.id, player.definition, player.position, cause);
        }
    }

    /// Puts a player at a place in full health. Weapons are kept only by the hero who had them.
    pub(super) fn begin_life(&mut self, at: usize, place: Vec2, keep_weapons: bool) {
        let Some((name, hero)) = self.hero_for(self.state.players[at].number) else { return };
        let before = std::mem::take(&mut self.state.players[at].actor);
        let Actor { id, born, origin, .. } = before;
        let mut actor = Actor {
            id,
            definition: name,
            position: self.room_for(hero, place, 1),
            health: hero.health,
            armor: hero.armor,
            facing: 1,
            size: hero.size,
            faction: hero.faction.name(),
            born,
            origin,
            warps: before.warps.wrapping_add(1),
            weapons: before.weapons,
            ..Actor::default()
        };
        self.settle(&mut actor, &hero.movement);
        let player = &mut self.state.players[at];
        (player.safe, player.dead, player.respawn_ticks) = (actor.position, false, 0);
        player.actor = actor;
        if !keep_weapons || before.definition != name {
            weapons::issue(player, self.definitions, hero);
        }
        for modifier in &hero.modifiers {
            self.give_modifier(id, modifier.name(), None, Cause::Entity(id));
        }
    }

    /// The nearest place where a hero fits. A ghost fits anywhere.
    pub(super) fn room_for(&self, hero: &Hero, place: Vec2, facing: i8) -> Vec2 {
        if hero.movement.ghost { place } else { self.unstuck(place, hero.size, facing) }
    }

    fn beside_a_partner(&self) -> Option<Vec2> {
        let partner = self.state.players.iter().find(|player| player.is_alive())?;
        let is_seen = self.state.camera.view().contains(partner.safe);
        Some(if is_seen { partner.safe } else { partner.position })
    }

    /// Whether a player who is put at a place can be followed there by the camera.
    fn camera_reaches(&self, place: Vec2) -> bool {
        let (camera, view) = (&self.state.camera, self.state.camera.view());
        match (self.lock_area(), camera.mode) {
            (Some(area), _) => area.contains(place),
            (None, CameraMode::Follow) => true,
            (None, CameraMode::Forward) => place.x > view.min.x,
            (None, CameraMode::Scroll) => view.contains(place),
        }
    }

    /// The last safe ground, or else the ground in view that is nearest to it.
    pub(super) fn safe_place(&self, player: &Player, hero: &Hero) -> Vec2 {
        let view = self.state.camera.view();
        let fallback = view.min + Vec2::new(view.size().x / 4, view.size().y / 2);
        if hero.movement.mode != Locomotion::Walk {
            return if self.state.camera.mode == CameraMode::Scroll {
                fallback
            } else {
                player.safe
            };
        }
        let ground_below = |place: Vec2, reach: Fx| {
            let (area, obstacles) = (Rect::around(place, hero.size), self.obstacles());
            let fall = Vec2::new(Fx::ZERO, obstacles.floor(area, reach, EntityId::NONE)?.gap);
            let is_harmless = !self.terrain.overlaps(area.moved(fall), Material::Hazard);
            (obstacles.is_free(area) && is_harmless).then_some(place + fall)
        };
        let last = Some(player.safe).filter(|place| self.camera_reaches(*place));
        last.and_then(|place| ground_below(place, hero.size.y)).unwrap_or_else(|| {
            let (inside, step) = (view.grown(-hero.size), view.size() / GROUND_SEARCH);
            let places = (0..GROUND_SEARCH * GROUND_SEARCH).map(|cell| {
                view.min
                    + Vec2::new(step.x * (cell % GROUND_SEARCH), step.y * (cell / GROUND_SEARCH))
            });
            let grounds = places.filter_map(|place| ground_below(place, step.y));
            let seen = grounds.filter(|place| inside.contains(*place));
            seen.min_by_key(|place| (*place - player.safe).length_squared()).unwrap_or(fallback)
        })
    }
}

/// Brings back the players whose wait is over. Returns whether that started the level again.
pub(super) fn respawn(world: &mut World<'_>) -> bool {
    for at in 0..world.state.players.len() {
        let player = &mut world.state.players[at];
        // The debugger may have given it health.
        player.dead &= !player.is_alive();
        if !player.dead || player.lives <= 0 || world.state.level.status != Status::Playing {
            continue;
        }
        player.respawn_ticks = player.respawn_ticks.saturating_sub(1);
        let (is_due, number) = (player.respawn_ticks == 0, player.number);
        let Some((_, hero)) = world.hero_for(number).filter(|_| is_due) else { continue };
        let (partner, point) = (world.beside_a_partner(), world.state.level.respawn_at);
        let rule = world.definitions.game.respawn;
        if partner.is_none() && rule == Respawn::Reset {
            stage::reset(world);
            announce_return(world, at, hero);
            return true;
        }
        let point = Some(point).filter(|it| rule == Respawn::Point && world.camera_reaches(*it));
        let place =
            partner.or(point).unwrap_or_else(|| world.safe_place(&world.state.players[at], hero));
        world.begin_life(at, place, hero.pickups.keep_weapons);
        announce_return(world, at, hero);
    }
    false
}

fn announce_return(world: &mut World<'_>, at: usize, hero: &Hero) {
    let player = &mut world.state.players[at];
    player.invulnerable_ticks = world.clock.ticks(hero.respawn_invulnerability);
    world.out.event(player.event(EventKind::Respawn, Cause::Timer));
    player.show(EffectKind::Respawn, Vec2::ZERO, world.out);
    world.out.cue(&hero.sounds.respawn, player.id, player.position, priority::NEWS);
}

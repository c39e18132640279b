//! Requests that act on the world. Each does nothing to an entity that is gone.

use super::arguments::Argument;
use super::call::Call;
use super::fields::{is_alive, is_gone, position};
use super::plain::Converter;
use super::request::Answer;
use super::sandbox::{Stop, running_line};
use super::{Message, limits};
use crate::{EntityId, Event, EventKind, Kind, Name, Vec2};

impl Call<'_, '_> {
    fn own_position(&self) -> Vec2 {
        position(self.world.state, self.post.entity).unwrap_or_default()
    }

    pub fn print(&mut self, converter: Converter<'_>, text: Argument<'_>) -> Result<Answer, Stop> {
        self.count_effect(converter)?;
        let text = text.value.as_string().map(mlua::String::to_string_lossy).unwrap_or_default();
        let line = running_line(converter.lua).unwrap_or(0);
        let event = Event::new(EventKind::Print, self.post.script, self.cause())
            .on(self.post.entity, self.own_position());
        self.world.out.event(event.amount(line as i32).text(text));
        Ok(Answer::Nil)
    }

    pub fn set_course(
        &mut self,
        converter: Converter<'_>,
        entity: EntityId,
        angle: Argument<'_>,
        speed: Argument<'_>,
    ) -> Result<Answer, Stop> {
        self.change(converter, entity, "move", |body| {
            body.set_velocity(Vec2::polar(angle.angle()?, speed.number()?));
            Ok(())
        })?;
        Ok(Answer::Nil)
    }

    pub fn fire(
        &mut self,
        converter: Converter<'_>,
        entity: EntityId,
        angle: Argument<'_>,
    ) -> Result<Answer, Stop> {
        self.change(converter, entity, "fire", |body| {
            if !body.is_actor {
                return Err(Stop::fault(
                    "only a player or an enemy has weapons to `fire`: use `shoot`",
                ));
            }
            if let Some(angle) = angle.optional(Argument::angle)? {
                body.intent.aim = Some(crate::math::wrap_degrees(angle));
            }
            (body.intent.fire, body.intent.fire_held) = (true, true);
            Ok(())
        })?;
        Ok(Answer::Nil)
    }

    pub fn shoot(
        &mut self,
        converter: Converter<'_>,
        entity: EntityId,
        projectile: Argument<'_>,
        angle: Argument<'_>,
        speed: Argument<'_>,
    ) -> Result<Answer, Stop> {
        let (name, _) = projectile.definition("projectile", &self.world.definitions.projectiles)?;
        let (angle, speed) = (angle.angle()?, speed.optional(Argument::number)?);
        let Some(from) = position(self.world.state, entity) else { return Ok(Answer::Nil) };
        self.count_effect(converter)?;
        let shot = self.world.shoot(entity, name, from, angle, speed);
        self.trace(converter, shot.unwrap_or(entity), "shoot", false);
        Ok(shot.into())
    }

    /// Whether there is a living actor to do `what` to. It is a fault if the entity is no actor.
    fn reach_actor(
        &mut self,
        converter: Converter<'_>,
        entity: EntityId,
        what: &str,
    ) -> Result<bool, Stop> {
        if !is_alive(self.world.state, entity) {
            return Ok(false);
        }
        if self.world.state.actor(entity).is_none() {
            return Err(Stop::fault(format!("`{what}` works only on a player or an enemy")));
        }
        self.count_effect(converter)?;
        self.trace(converter, entity, what, false);
        Ok(true)
    }

    pub fn hurt(
        &mut self,
        converter: Converter<'_>,
        entity: EntityId,
        amount: Argument<'_>,
    ) -> Result<Answer, Stop> {
        let amount = amount.integer()?.min(i32::MAX.into());
        if amount > 0 && self.reach_actor(converter, entity, "hurt")? {
            self.world.hurt(entity, amount as i32, self.cause());
        }
        Ok(Answer::Nil)
    }

    pub fn modify(
        &mut self,
        converter: Converter<'_>,
        entity: EntityId,
        modifier: Argument<'_>,
    ) -> Result<Answer, Stop> {
        let (modifier, _) = modifier.definition("modifier", &self.world.definitions.modifiers)?;
        if self.reach_actor(converter, entity, "modify")? {
            self.world.give_modifier(entity, modifier, None, self.cause());
        }
        Ok(Answer::Nil)
    }

    pub fn destroy(&mut self, converter: Converter<'_>, entity: EntityId) -> Result<Answer, Stop> {
        if is_gone(self.world.state, entity) {
            return Ok(Answer::Nil);
        }
        if !matches!(
            self.world.state.locate(entity),
            Some((Kind::Enemy | Kind::Projectile | Kind::Pickup, _))
        ) {
            return Err(Stop::fault("`destroy` works only on an enemy, a projectile or a pickup"));
        }
        self.count_effect(converter)?;
        self.trace(converter, entity, "destroy", false);
        self.world.state.scripts.of(entity).destroyed = true;
        self.world.remove(entity, self.cause());
        Ok(Answer::Nil)
    }

    pub fn spawn(
        &mut self,
        converter: Converter<'_>,
        [kind, name, x, y]: [Argument<'_>; 4],
    ) -> Result<Answer, Stop> {
        let definitions = self.world.definitions;
        let kind = kind.choice(&[("enemy", Kind::Enemy), ("pickup", Kind::Pickup)])?;
        let name = match kind {
            Kind::Enemy => name.definition("enemy", &definitions.enemies)?.0,
            _ => name.definition("pickup", &definitions.pickups)?.0,
        };
        let at = Vec2::new(x.number()?, y.number()?);
        self.count_effect(converter)?;
        let before = self.world.state.enemies.len();
        let facing = self.world.state.actor(self.post.entity).map_or(-1, |actor| actor.facing);
        let spawned = match kind {
            Kind::Enemy => self.world.spawn_enemy(name, at, facing, self.cause()),
            _ => self.world.spawn_pickup(name, at, self.cause()),
        };
        let enemies = &self.world.state.enemies[before..];
        if let Some(neighbours) = &mut self.neighbours {
            enemies.iter().for_each(|enemy| neighbours.notice(enemy.id));
        }
        // An enemy may bring many parts.
        converter.charge(20 * enemies.len())?;
        self.trace(converter, spawned.unwrap_or(self.post.entity), "spawn", false);
        Ok(spawned.into())
    }

    pub fn send(
        &mut self,
        converter: Converter<'_>,
        name: Argument<'_>,
        value: Argument<'_>,
        to: Argument<'_>,
    ) -> Result<Answer, Stop> {
        let (name, to) = (name.word()?, to.optional(Argument::entity)?);
        let value = converter.take(value.value)?;
        if self.world.state.scripts.messages.len() >= limits::MESSAGES {
            return Err(Stop::fault(format!(
                "only {} messages can be sent in one tick",
                limits::MESSAGES
            )));
        }
        self.count_effect(converter)?;
        self.trace(converter, to.unwrap_or(self.post.entity), "send", false);
        if to.is_none() {
            let event = Event::new(EventKind::Signal, Name::of(&name), self.cause())
                .on(self.post.entity, self.own_position());
            self.world.out.event(event.text(name.as_str()));
        }
        self.world.state.scripts.messages.push(Message {
            name,
            value,
            sender: Some(self.post.entity),
            to,
        });
        Ok(Answer::Nil)
    }

    pub fn sound(&mut self, converter: Converter<'_>, cue: Argument<'_>) -> Result<Answer, Stop> {
        const PRIORITY: i8 = 1;
        let cue = Name::of(&cue.word()?);
        self.count_effect(converter)?;
        let place = self.post.entity.is_some().then(|| self.own_position());
        self.world.out.sound(cue, self.post.entity, place, PRIORITY);
        Ok(Answer::Nil)
    }
}

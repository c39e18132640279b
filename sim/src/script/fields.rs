//! Reading and writing the fields of an entity's handle.

use super::arguments::Argument;
use super::call::{Call, Undo};
use super::plain::Converter;
use super::request::{Answer, Field};
use super::sandbox::Stop;
use crate::schema::nearest;
use crate::state::{Actor, Intent};
use crate::{EntityId, Fx, Kind, Name, State, Value, Vec2};

/// A write that moves an actor further than this is drawn as a jump, with nothing in between.
const WARP_DISTANCE: Fx = Fx::from_int(32);

/// All of an entity that a script can write. Only actors have more than a position and a velocity.
#[derive(Clone, Copy, Default)]
pub(super) struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub aim: Fx,
    pub intent: Intent,
    facing: i8,
    clip: Name,
    warps: u8,
    pub is_actor: bool,
}

impl Body {
    fn of_actor(actor: &Actor) -> Self {
        let Actor { position, velocity, aim, intent, facing, warps, .. } = *actor;
        Self {
            position,
            velocity,
            aim,
            intent,
            facing,
            clip: actor.animation.clip,
            warps,
            is_actor: true,
        }
    }

    fn of(state: &State, entity: EntityId) -> Option<Self> {
        let moving = |position, velocity| Self { position, velocity, ..Self::default() };
        if entity.is_none() {
            return Some(moving(state.camera.view().center(), state.camera.velocity));
        }
        Some(match state.locate(entity)? {
            (Kind::Player, at) => Self::of_actor(&state.players[at]),
            (Kind::Enemy, at) => Self::of_actor(&state.enemies[at]),
            (Kind::Projectile, at) => {
                moving(state.projectiles[at].position, state.projectiles[at].velocity)
            }
            (Kind::Pickup, at) => moving(state.pickups[at].position, state.pickups[at].velocity),
            (Kind::Platform, at) => {
                moving(state.platforms[at].position, state.platforms[at].velocity)
            }
            _ => moving(state.summary(entity)?.position, Vec2::ZERO),
        })
    }

    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.velocity = velocity;
        self.intent.coast = true;
    }

    /// What is not an actor aims the way it goes.
    pub fn set_aim(&mut self, aim: Fx) {
        self.aim = crate::math::wrap_degrees(aim);
        self.intent.aim = Some(self.aim);
        if !self.is_actor {
            self.velocity = Vec2::polar(aim, self.velocity.length());
        }
    }
}

pub(super) fn position(state: &State, entity: EntityId) -> Option<Vec2> {
    Body::of(state, entity).map(|body| body.position)
}

/// Whether it has been removed, or will be at the end of this tick.
pub(super) fn is_gone(state: &State, entity: EntityId) -> bool {
    match state.locate(entity) {
        Some((Kind::Enemy, at)) => state.enemies[at].gone,
        Some((Kind::Projectile, at)) => state.projectiles[at].is_gone(),
        Some((Kind::Pickup, at)) => state.pickups[at].gone,
        found => found.is_none() && entity.is_some(),
    }
}

pub(super) fn is_alive(state: &State, entity: EntityId) -> bool {
    !is_gone(state, entity) && state.actor(entity).is_none_or(Actor::is_alive)
}

/// Whether its `update` and `pattern` run.
pub(super) fn is_active(state: &State, entity: EntityId) -> bool {
    state.enemies.get(entity.0).map_or_else(|| is_alive(state, entity), |enemy| enemy.is_active())
}

fn field(code: Argument<'_>, name: Argument<'_>) -> Result<Field, Stop> {
    code.value.as_integer().and_then(Field::from_code).ok_or_else(|| {
        let Ok(name) = name.text() else {
            return Stop::fault("an entity's fields have names, such as `x`");
        };
        let methods =
            "fire shoot move hurt modify destroy has_tag angle_to distance_to sees".split(' ');
        let help = match nearest(&name, methods.chain(Field::ALL.map(Field::name))) {
            Some(known) if known != name => format!("did you mean `{known}`?"),
            _ => "keep your own values in `memory`".to_owned(),
        };
        Stop::fault(format!("an entity has no field `{name}`: {help}"))
    })
}

impl Call<'_, '_> {
    pub fn read(
        &mut self,
        entity: EntityId,
        code: Argument<'_>,
        name: Argument<'_>,
    ) -> Result<Answer, Stop> {
        let field = field(code, name)?;
        if field == Field::Age && entity == self.post.entity {
            return Ok(
                Value::Int(self.post.instance(&mut self.world.state.scripts).age.into()).into()
            );
        }
        Ok(self.value_of(entity, field).map_or(Answer::Nil, Answer::Plain))
    }

    fn value_of(&self, entity: EntityId, field: Field) -> Option<Value> {
        let state = &*self.world.state;
        let body = || Body::of(state, entity);
        let text = |name: Name| {
            self.world
                .definitions
                .text(name)
                .filter(|_| name.is_some())
                .map(|text| Value::Text(text.into()))
        };
        Some(match field {
            Field::X => Value::Number(body()?.position.x),
            Field::Y => Value::Number(body()?.position.y),
            Field::Vx => Value::Number(body()?.velocity.x),
            Field::Vy => Value::Number(body()?.velocity.y),
            Field::Aim => Value::Number(
                body().map(|body| if body.is_actor { body.aim } else { body.velocity.angle() })?,
            ),
            Field::Facing => {
                let is_left = body().map(|body| {
                    if body.is_actor { body.facing < 0 } else { body.velocity.x < Fx::ZERO }
                })?;
                Value::Int(if is_left { -1 } else { 1 })
            }
            Field::Animation => {
                let chosen = &state.scripts.entities.get(&entity.0)?.animation;
                (!chosen.is_empty() && Name::of(chosen) == body()?.clip)
                    .then(|| Value::Text(chosen.clone()))?
            }
            Field::Id => Value::Int(entity.0.into()),
            Field::Kind if entity.is_none() => Value::Text("level".into()),
            Field::Kind => Value::Text(state.locate(entity)?.0.name().into()),
            Field::Name if entity.is_none() => text(state.level.name)?,
            Field::Name => text(state.summary(entity)?.definition)?,
            Field::Alive => Value::Bool(is_alive(state, entity)),
            Field::Health => match state.actor(entity) {
                Some(actor) => Value::Int(actor.health.into()),
                None => Value::Int(state.projectiles.get(entity.0)?.health.into()),
            },
            Field::Grounded => Value::Bool(state.actor(entity)?.grounded),
            Field::State => text(state.enemies.get(entity.0)?.state)?,
            Field::Remaining => Value::Number(
                state.enemies.get(entity.0)?.route.as_ref()?.measured().unwrap_or(Fx::MAX),
            ),
            Field::Age => return None,
        })
    }

    pub fn write(
        &mut self,
        converter: Converter<'_>,
        entity: EntityId,
        code: Argument<'_>,
        value: Argument<'_>,
    ) -> Result<Answer, Stop> {
        let field = field(code, value)?;
        let value = Argument { of: field.name(), ..value };
        let mut clip = None;
        self.change(converter, entity, field.name(), |body| {
            let Body { position, velocity, .. } = *body;
            match field {
                Field::X => body.position.x = value.number()?,
                Field::Y => body.position.y = value.number()?,
                Field::Vx => body.set_velocity(Vec2::new(value.number()?, velocity.y)),
                Field::Vy => body.set_velocity(Vec2::new(velocity.x, value.number()?)),
                Field::Aim => body.set_aim(value.angle()?),
                Field::Facing | Field::Animation if !body.is_actor => {
                    return Err(Stop::fault(format!(
                        "only a player's or an enemy's `{}` can be set",
                        field.name()
                    )));
                }
                Field::Facing => body.facing = if value.number()? < Fx::ZERO { -1 } else { 1 },
                Field::Animation => {
                    body.clip =
                        Name::of(clip.insert(value.optional(Argument::word)?.unwrap_or_default()))
                }
                _ => {
                    return Err(Stop::fault(format!(
                        "an entity's `{}` cannot be set",
                        field.name()
                    )));
                }
            }
            body.warps = body
                .warps
                .wrapping_add((!(body.position - position).is_within(WARP_DISTANCE)).into());
            Ok(())
        })?;
        if let Some(clip) = clip {
            let old = std::mem::replace(&mut self.world.state.scripts.of(entity).animation, clip);
            self.undo.push(Undo::Animation(entity, old));
        }
        Ok(Answer::Nil)
    }

    /// Edits an entity in a way that can be undone. One that is gone is left alone.
    pub fn change(
        &mut self,
        converter: Converter<'_>,
        entity: EntityId,
        what: &str,
        edit: impl FnOnce(&mut Body) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let state = &*self.world.state;
        let Some(old) = Body::of(state, entity) else { return Ok(()) };
        if !old.is_actor
            && !matches!(state.locate(entity), Some((Kind::Projectile | Kind::Pickup, _)))
        {
            return Err(Stop::fault(format!(
                "`{what}` works only on a player, an enemy, a projectile or a pickup"
            )));
        }
        let mut body = old;
        edit(&mut body)?;
        self.undo.push(Undo::Body(entity, old));
        self.put_body(entity, body);
        self.trace(converter, entity, what, false);
        Ok(())
    }

    pub fn put_body(&mut self, entity: EntityId, body: Body) {
        let state = &mut *self.world.state;
        if let Some(actor) = state.actor_mut(entity) {
            if let Some(neighbours) =
                self.neighbours.as_mut().filter(|_| actor.position != body.position)
            {
                neighbours.notice(entity);
            }
            (actor.position, actor.velocity, actor.aim) = (body.position, body.velocity, body.aim);
            (actor.intent, actor.facing, actor.warps) = (body.intent, body.facing, body.warps);
            actor.animation.clip = body.clip;
        } else if let Some(projectile) = state.projectiles.get_mut(entity.0) {
            (projectile.position, projectile.velocity) = (body.position, body.velocity);
        } else if let Some(pickup) = state.pickups.get_mut(entity.0) {
            (pickup.position, pickup.velocity) = (body.position, body.velocity);
        }
    }
}

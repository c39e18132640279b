//! Requests that ask about the world.

use super::arguments::Argument;
use super::call::Call;
use super::fields::{is_gone, position};
use super::limits;
use super::plain::Converter;
use super::request::{Answer, Request};
use super::sandbox::{Stop, sorted_keys};
use crate::definitions::Material;
use crate::navigation::{Neighbours, Order};
use crate::{Definitions, EntityId, Id, Kind, Name, Value, Vec2};

/// What `world.within` keeps.
struct Filter {
    kind: Kind,
    tag: Option<Name>,
    order: Order,
    limit: usize,
}

impl Filter {
    fn read(converter: Converter<'_>, argument: Argument<'_>) -> Result<Self, Stop> {
        let mut filter =
            Self { kind: Kind::Enemy, tag: None, order: Order::Nearest, limit: limits::NEIGHBOURS };
        let Some(table) = argument
            .optional(|it| it.value.as_table().ok_or_else(|| it.wrong("a table as its filter")))?
        else {
            return Ok(filter);
        };
        for key in sorted_keys(converter.lua, converter.meter, table)? {
            let value = table.raw_get(&key)?;
            let of = |of| Argument { value: &value, of };
            match key.as_string().map(|key| key.as_bytes()).as_deref() {
                Some(b"kind") => {
                    filter.kind =
                        of("kind").choice(&[("player", Kind::Player), ("enemy", Kind::Enemy)])?
                }
                Some(b"tag") => filter.tag = Some(Name::of(&of("tag").word()?)),
                Some(b"order") => {
                    filter.order = of("order")
                        .choice(&[("nearest", Order::Nearest), ("advanced", Order::Advanced)])?
                }
                Some(b"limit") => {
                    filter.limit =
                        of("limit").integer()?.clamp(0, limits::NEIGHBOURS as i64) as usize
                }
                _ => {
                    return Err(Stop::fault(
                        "a filter has only the keys `kind`, `tag`, `order` and `limit`",
                    ));
                }
            }
        }
        Ok(filter)
    }
}

fn is_tagged(definitions: &Definitions, kind: Kind, name: Name, tag: Name) -> bool {
    let tags: Option<&[Id]> = match kind {
        Kind::Player => definitions.heroes.get(name).map(|it| &*it.tags),
        Kind::Enemy => definitions.enemies.get(name).map(|it| &*it.tags),
        Kind::Projectile => definitions.projectiles.get(name).map(|it| &*it.tags),
        Kind::Pickup => definitions.pickups.get(name).map(|it| &*it.tags),
        Kind::Hazard => definitions.hazards.get(name).map(|it| &*it.tags),
        Kind::Platform => definitions.platforms.get(name).map(|it| &*it.tags),
        Kind::Squad | Kind::Trigger => None,
    };
    tags.unwrap_or_default().iter().any(|known| known.name() == tag)
}

impl Call<'_, '_> {
    pub fn has_tag(&self, entity: EntityId, tag: Argument<'_>) -> Result<Answer, Stop> {
        let tag = Name::of(&tag.word()?);
        let has_it = match self.world.state.summary(entity) {
            Some(it) => is_tagged(self.world.definitions, it.kind, it.definition, tag),
            None => {
                entity.is_none() && self.world.level.tags.iter().any(|known| known.name() == tag)
            }
        };
        Ok(Value::Bool(has_it).into())
    }

    /// `angle_to`, `distance_to` and `sees`, which give nil if either party is gone.
    pub fn relate(
        &self,
        converter: Converter<'_>,
        request: Request,
        entity: EntityId,
        other: Argument<'_>,
    ) -> Result<Answer, Stop> {
        let to = match other.value {
            mlua::Value::Table(point) => {
                let part = |key| Argument { value: &point.raw_get(key)?, ..other }.number();
                Some(Vec2::new(part("x")?, part("y")?))
            }
            _ => position(
                self.world.state,
                other
                    .entity()
                    .map_err(|_| other.wrong("an entity, or a table with `x` and `y`"))?,
            ),
        };
        let Some((from, to)) = position(self.world.state, entity).zip(to) else {
            return Ok(Answer::Nil);
        };
        Ok(Answer::Plain(match request {
            Request::AngleTo => Value::Number((to - from).angle()),
            Request::DistanceTo => Value::Number((to - from).length()),
            _ => {
                let terrain = &*self.world.terrain;
                converter.charge(2 * terrain.tile_of((to - from).length()) as usize)?;
                Value::Bool(terrain.is_clear(from, to))
            }
        }))
    }

    pub fn get(&self, id: Argument<'_>) -> Result<Answer, Stop> {
        let id = id.optional(Argument::integer)?.and_then(|id| u32::try_from(id).ok());
        Ok(id.map(EntityId).filter(|id| !is_gone(self.world.state, *id)).into())
    }

    pub fn player(&self, number: Argument<'_>) -> Result<Answer, Stop> {
        let number = u32::try_from(number.integer()?).ok();
        Ok(number
            .and_then(|number| self.world.state.players.get(number))
            .map(|player| player.id)
            .into())
    }

    pub fn nearest_player(&self, converter: Converter<'_>) -> Result<Answer, Stop> {
        let state = &*self.world.state;
        converter.charge(state.players.len())?;
        let from = position(state, self.post.entity).unwrap_or_default();
        let living = state.players.iter().filter(|player| player.is_alive());
        Ok(living
            .min_by_key(|player| (player.position - from).length_squared())
            .map(|player| player.id)
            .into())
    }

    pub fn within(
        &mut self,
        converter: Converter<'_>,
        [x, y, radius, filter]: [Argument<'_>; 4],
    ) -> Result<Answer, Stop> {
        let (center, radius) = (Vec2::new(x.number()?, y.number()?), radius.number()?);
        let Filter { kind, tag, order, limit } = Filter::read(converter, filter)?;
        let (state, definitions) = (&*self.world.state, self.world.definitions);
        let neighbours = self.neighbours.get_or_insert_with(|| Neighbours::of(state));
        let mut found = neighbours.within(state, center, radius, kind, order);
        converter.charge(4 * found.len() + neighbours.noticed())?;
        let definition = |id| state.actor(id).map_or(Name::NONE, |actor| actor.definition);
        found.retain(|id| {
            *id != self.post.entity
                && tag.is_none_or(|tag| is_tagged(definitions, kind, definition(*id), tag))
        });
        found.truncate(limit);
        Ok(Answer::Entities(found))
    }

    pub fn count(
        &self,
        converter: Converter<'_>,
        kind: Argument<'_>,
        name: Argument<'_>,
    ) -> Result<Answer, Stop> {
        let (state, definitions) = (&*self.world.state, self.world.definitions);
        let kind = kind.choice(
            &[Kind::Player, Kind::Enemy, Kind::Projectile, Kind::Pickup]
                .map(|kind| (kind.name(), kind)),
        )?;
        let name = name.optional(|name| match kind {
            Kind::Player => name.definition("hero", &definitions.heroes).map(|found| found.0),
            Kind::Enemy => name.definition("enemy", &definitions.enemies).map(|found| found.0),
            Kind::Projectile => {
                name.definition("projectile", &definitions.projectiles).map(|found| found.0)
            }
            _ => name.definition("pickup", &definitions.pickups).map(|found| found.0),
        })?;
        converter.charge(state.count(kind) / 4)?;
        let is_wanted = |definition| name.is_none_or(|name| name == definition);
        let count = match kind {
            Kind::Player => {
                state.players.iter().filter(|it| it.is_alive() && is_wanted(it.definition)).count()
            }
            Kind::Enemy => state
                .enemies
                .iter()
                .filter(|it| !it.gone && it.is_alive() && is_wanted(it.definition))
                .count(),
            Kind::Projectile => state
                .projectiles
                .iter()
                .filter(|it| !it.is_gone() && is_wanted(it.definition))
                .count(),
            _ => state.pickups.iter().filter(|it| !it.gone && is_wanted(it.definition)).count(),
        };
        Ok(Value::Int(count as i64).into())
    }

    pub fn solid(&self, x: Argument<'_>, y: Argument<'_>) -> Result<Answer, Stop> {
        let material = self.world.terrain.material_at(Vec2::new(x.number()?, y.number()?));
        Ok(Value::Bool(material == Material::Solid).into())
    }

    pub fn view(&self) -> Answer {
        let camera = self.world.state.camera;
        Value::List(
            [camera.position.x, camera.position.y, camera.size.x, camera.size.y]
                .map(Value::Number)
                .into(),
        )
        .into()
    }

    /// `math.random`, which always takes two draws.
    pub fn random(&mut self, first: Argument<'_>, second: Argument<'_>) -> Result<Answer, Stop> {
        let range = match (first.optional(Argument::integer)?, second.optional(Argument::integer)?)
        {
            (Some(low), Some(high)) => Some((low, high)),
            (Some(0), None) => Some((i64::MIN, i64::MAX)),
            (high, _) => high.map(|high| (1, high)),
        };
        if range.is_some_and(|(low, high)| low > high) {
            return Err(Stop::fault("`math.random` was given an empty interval"));
        }
        let rng = &mut self.world.state.rng;
        let bits = u64::from(rng.next_u32()) << 32 | u64::from(rng.next_u32());
        Ok(range.map_or(Answer::Fraction(bits >> 11), |(low, high)| {
            let offset = (u128::from(bits) * (u128::from(high.abs_diff(low)) + 1)) >> 64;
            Value::Int(low.wrapping_add_unsigned(offset as u64)).into()
        }))
    }
}

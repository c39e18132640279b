//! One entity as a client sees it, with its values quantized.

use crate::math::wrap_degrees;
use crate::schema::Named;
use crate::state::{Actor, Weapon};
use crate::{Definitions, EntityId, Fx, Kind, Name, State, Vec2};

/// The quantized fields, by these indices.
pub(super) type Words = [i32; FIELDS];
pub(super) const FIELDS: usize = 13;
const POSITION: usize = 0;
const VELOCITY: usize = 2;
const AIM: usize = 4;
const FLAGS: usize = 5;
const SEQUENCE: usize = 6;
const HEALTH: usize = 7;
const ARMOR: usize = 8;
/// One more than its place among the weapons; 0 for none.
const WEAPON: usize = 9;
/// One more than the count; 0 if it is not counted.
const AMMO: usize = 10;
/// One more than its place among the definitions of its kind.
const DEFINITION: usize = 11;
/// A player's number, or else minus its kind's place in [`Kind::ALL`].
const ROLE: usize = 12;

/// Quarters of a pixel, and whole pixels a second, as bits dropped from fixed point.
const POSITION_SHIFT: u32 = Fx::FRACTION_BITS - 2;
const VELOCITY_SHIFT: u32 = Fx::FRACTION_BITS;
pub(super) const AIM_BITS: u32 = 9;
const TURN: i64 = 360 << Fx::FRACTION_BITS;

/// One entity of a [`Frame`](super::Frame).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entity {
    id: EntityId,
    pub(super) words: Words,
}

/// What an entity is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flags {
    pub grounded: bool,
    pub facing_left: bool,
    pub crouching: bool,
    pub climbing: bool,
    pub firing: bool,
    pub reloading: bool,
    pub invulnerable: bool,
    /// An enemy that is asleep, a hazard that does not hurt now, or an open door.
    pub dormant: bool,
}

impl Flags {
    fn each(&mut self) -> [&mut bool; 8] {
        let Self {
            grounded,
            facing_left,
            crouching,
            climbing,
            firing,
            reloading,
            invulnerable,
            dormant,
        } = self;
        [grounded, facing_left, crouching, climbing, firing, reloading, invulnerable, dormant]
    }
}

impl Entity {
    /// The most by which each part of [`Entity::position`] differs from the state's, in pixels.
    pub const POSITION_ERROR: Fx = Fx::ratio(1, 8);
    /// The same for [`Entity::velocity`], in pixels a second.
    pub const VELOCITY_ERROR: Fx = Fx::HALF;
    /// The same for [`Entity::aim`], in degrees: about 0.35.
    pub const AIM_ERROR: Fx = Fx::ratio(180, 1 << AIM_BITS);

    pub(super) fn from_words(id: EntityId, words: Words) -> Option<Self> {
        (1 - Kind::ALL.len() as i32..crate::MAX_PLAYERS.into())
            .contains(&words[ROLE])
            .then_some(Self { id, words })
    }

    /// Its id in the state.
    pub fn id(&self) -> EntityId {
        self.id
    }

    /// Never a trigger or a squad, which are not sent.
    pub fn kind(&self) -> Kind {
        Kind::ALL[self.words[ROLE].min(0).unsigned_abs() as usize]
    }

    /// Its number, if it is a player.
    pub fn player(&self) -> Option<u8> {
        u8::try_from(self.words[ROLE]).ok()
    }

    /// The id of its definition. The client must have the host's definitions.
    pub fn definition<'a>(&self, definitions: &'a Definitions) -> Option<&'a str> {
        let place = usize::try_from(self.words[DEFINITION]).ok()?.checked_sub(1)?;
        let kind = if self.kind() == Kind::Player { "heroes" } else { self.kind().group() };
        definitions.ids(kind)?.get(place).copied()
    }

    /// Its centre, in pixels.
    pub fn position(&self) -> Vec2 {
        self.pair(POSITION, POSITION_SHIFT)
    }

    /// In pixels a second.
    pub fn velocity(&self) -> Vec2 {
        self.pair(VELOCITY, VELOCITY_SHIFT)
    }

    /// In degrees.
    pub fn aim(&self) -> Fx {
        wrap_degrees(Fx::from_wide((i64::from(self.words[AIM]) * TURN) >> AIM_BITS))
    }

    /// Of an actor or a projectile; 0 for any other kind.
    pub fn health(&self) -> i32 {
        self.words[HEALTH]
    }

    /// Of an actor; 0 for any other kind.
    pub fn armor(&self) -> i32 {
        self.words[ARMOR]
    }

    /// The id of a player's weapon in hand, or of an enemy's first.
    pub fn weapon<'a>(&self, definitions: &'a Definitions) -> Option<&'a str> {
        definitions.weapons.ids().nth(usize::try_from(self.words[WEAPON]).ok()?.checked_sub(1)?)
    }

    /// That weapon's shots, if they are counted.
    pub fn ammo(&self) -> Option<i32> {
        (self.words[AMMO] != 0).then(|| self.words[AMMO].wrapping_sub(1))
    }

    /// What it is doing.
    pub fn flags(&self) -> Flags {
        let mut flags = Flags::default();
        flags
            .each()
            .into_iter()
            .zip(0..)
            .for_each(|(flag, bit)| *flag = self.words[FLAGS] >> bit & 1 == 1);
        flags
    }

    /// The last sequence number that came with this player's actions.
    pub fn sequence(&self) -> u32 {
        self.words[SEQUENCE] as u32
    }

    fn pair(&self, field: usize, shift: u32) -> Vec2 {
        let part = |field: usize| Fx::from_wide(i64::from(self.words[field]) << shift);
        Vec2::new(part(field), part(field + 1))
    }

    fn new(id: EntityId, kind: Kind, definition: i32, position: Vec2, velocity: Vec2) -> Self {
        let quantize =
            |value: Fx, shift: u32| ((value.wide() + (1 << (shift - 1))) >> shift) as i32;
        let mut words = Words::default();
        for (field, pair, shift) in
            [(POSITION, position, POSITION_SHIFT), (VELOCITY, velocity, VELOCITY_SHIFT)]
        {
            (words[field], words[field + 1]) = (quantize(pair.x, shift), quantize(pair.y, shift));
        }
        (words[DEFINITION], words[ROLE]) = (definition, -(kind as i32));
        Self { id, words }
    }

    fn with(mut self, field: usize, word: i32) -> Self {
        self.words[field] = word;
        self
    }

    fn with_flags(self, mut flags: Flags) -> Self {
        self.with(
            FLAGS,
            flags.each().into_iter().rev().fold(0, |bits, flag| bits << 1 | i32::from(*flag)),
        )
    }

    fn with_actor(
        self,
        actor: &Actor,
        weapon: Option<&Weapon>,
        dormant: bool,
        definitions: &Definitions,
    ) -> Self {
        let aim =
            ((actor.aim.wide() << AIM_BITS) + TURN / 2).div_euclid(TURN).rem_euclid(1 << AIM_BITS);
        let flags = Flags {
            grounded: actor.grounded,
            facing_left: actor.facing < 0,
            crouching: actor.footing.crouching,
            climbing: actor.footing.climbing,
            firing: actor.animation.action == crate::state::Gesture::Fire,
            reloading: weapon.is_some_and(|weapon| weapon.reload_ticks > 0),
            invulnerable: actor.invulnerable_ticks > 0,
            dormant,
        };
        self.with_flags(flags)
            .with(AIM, aim as i32)
            .with(HEALTH, actor.health)
            .with(ARMOR, actor.armor)
            .with(
                WEAPON,
                weapon.map_or(0, |weapon| number(&definitions.weapons, weapon.definition)),
            )
            .with(
                AMMO,
                weapon.and_then(|weapon| weapon.ammo).map_or(0, |ammo| ammo.max(0).wrapping_add(1)),
            )
    }
}

/// One more than a definition's place; 0 if there is none.
fn number<T>(definitions: &Named<T>, name: Name) -> i32 {
    definitions.iter().position(|(id, _)| id.name() == name).map_or(0, |place| place as i32 + 1)
}

pub(super) fn all(state: &State, definitions: &Definitions) -> Vec<Entity> {
    let dormant = |dormant| Flags { dormant, ..Flags::default() };
    let mut entities = Vec::with_capacity(state.entity_count());
    entities.extend(state.players.iter().map(|it| {
        Entity::new(
            it.id,
            Kind::Player,
            number(&definitions.heroes, it.definition),
            it.position,
            it.velocity,
        )
        .with_actor(it, it.weapon(), false, definitions)
        .with(ROLE, it.number.into())
        .with(SEQUENCE, state.input.sequence(it.number) as i32)
    }));
    entities.extend(state.enemies.iter().map(|it| {
        Entity::new(
            it.id,
            Kind::Enemy,
            number(&definitions.enemies, it.definition),
            it.position,
            it.velocity,
        )
        .with_actor(it, it.weapons.first(), !it.awake, definitions)
    }));
    entities.extend(state.projectiles.iter().map(|it| {
        Entity::new(
            it.id,
            Kind::Projectile,
            number(&definitions.projectiles, it.definition),
            it.position,
            it.velocity,
        )
        .with(HEALTH, it.health.into())
    }));
    entities.extend(state.pickups.iter().map(|it| {
        Entity::new(
            it.id,
            Kind::Pickup,
            number(&definitions.pickups, it.definition),
            it.position,
            it.velocity,
        )
    }));
    entities.extend(state.hazards.iter().map(|it| {
        Entity::new(
            it.id,
            Kind::Hazard,
            number(&definitions.hazards, it.definition),
            it.position,
            Vec2::ZERO,
        )
        .with_flags(dormant(!it.live))
    }));
    entities.extend(state.platforms.iter().map(|it| {
        Entity::new(
            it.id,
            Kind::Platform,
            number(&definitions.platforms, it.definition),
            it.position,
            it.velocity,
        )
        .with_flags(dormant(it.open))
    }));
    entities
}

//! What counts as something new, and which of two ways to it is the better.
//!
//! Nothing here knows which way a level goes: a feature is only ever new or not.

use backtick_sim::definitions::{Archetype, CameraMode, Locomotion};
use backtick_sim::state::{Enemy, Player, Status};
use backtick_sim::{Cause, EntityId, Event, EventKind, Fx, Name, Simulation, Tick, Value, Vec2};

use super::dice::key;
use super::lookout::{self, Lookout};

/// The sides of the squares that places are told apart by, in pixels.
const FINE_PX: i32 = 16;
const COARSE_PX: i32 = 32;
const BROAD_PX: i32 = 128;
/// What a milestone adds to a state's rank, and what a foe's whole health does.
const MILESTONE: u32 = 4;
const WAVE_ENEMY: u32 = 2;
const BOSS_PART: u32 = 8;
const BOSS: u32 = 32;
/// The parts into which a unit of rank is cut, so that small blows add up.
const RANK_PARTS: u32 = 256;

/// How good a start a state is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Merit {
    /// How much of the level has happened.
    pub rank: u32,
    /// Lives and health together.
    pub vigour: u32,
    score: i32,
    pub tick: Tick,
}

impl Merit {
    /// Being sooner counts only by a clear margin, or the search would do nothing but polish.
    pub fn beats(self, other: Self) -> bool {
        let worth = |merit: Self| (merit.rank, merit.vigour, merit.score);
        let is_sooner = self.tick + self.tick / 8 + 8 < other.tick;
        worth(self) > worth(other) || (worth(self) == worth(other) && is_sooner)
    }
}

/// What has happened on the way to a state.
#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// In order of value.
    milestones: Vec<u64>,
    /// Stands for the milestones, and for which of them was the last.
    story: u64,
    /// In [`RANK_PARTS`].
    rank: u32,
    /// The foes that hold the level up, with what a point of damage to each adds to `rank`.
    quarry: Vec<(EntityId, f32)>,
}

/// The features of one tick.
#[derive(Default)]
pub(super) struct Features {
    pub keys: Vec<u64>,
    /// Those of `keys` that stand for values that the conditions have read.
    pub clues: Vec<u64>,
    pub merit: Merit,
    /// Where the hero is, whatever has happened to the level.
    pub place: u64,
    /// Whether the hero can steer from there, and is not in mid-air.
    pub is_steady: bool,
}

#[derive(Clone, Copy)]
enum Family {
    Place,
    PlaceInStory,
    Platform,
    Standing,
    Event,
    Reading,
    Wait,
    Age,
}

fn square(position: Vec2, side_px: i32) -> u64 {
    key([position.x, position.y].map(|at| at.floor().div_euclid(side_px) as u64))
}

impl Trail {
    /// Takes in the step that was just made, and describes the state that it led to.
    pub fn follow(&mut self, simulation: &Simulation, lookout: &Lookout, features: &mut Features) {
        let (state, rate) = (simulation.state(), simulation.tick_rate());
        let level = u64::from(state.level.name.0);
        let feature = |family: Family, parts| key([family as u64, level, parts]);
        features.clues.clear();
        if state.tick.is_multiple_of((rate / 8).max(1)) {
            let readings = lookout.readings().filter_map(reading);
            features.clues.extend(readings.map(|it| feature(Family::Reading, it)));
        }
        features.keys.clone_from(&features.clues);
        let mut add = |family, parts| features.keys.push(feature(family, parts));
        let hero = state.players.first();
        for event in &simulation.result().events {
            self.note(event, level);
            if let Some(happening) = happening(event, hero) {
                add(Family::Event, happening);
            }
        }
        self.list_quarry(simulation);
        if state.camera.mode == CameraMode::Scroll {
            self.rank +=
                (state.camera.moved.length() * RANK_PARTS as i32 / COARSE_PX).floor() as u32;
        }
        let merit = self.merit(simulation);
        // Some things come only to those who wait.
        let lives = hero.map_or(0, |hero| hero.lives) as u64;
        let pause = state.level.pause_ticks + hero.map_or(0, |hero| hero.respawn_ticks);
        add(Family::Wait, key([state.level.status as u64, lives, (2 * pause / rate).into()]));
        let (mut place, mut is_steady) = (key([level]), true);
        if let Some(hero) = hero.filter(|hero| is_in_play(simulation, hero)) {
            add(Family::Age, (state.tick / rate).into());
            for wave in &state.level.waves {
                add(Family::Wait, key([wave.name.0.into(), (wave.age / rate).min(120).into()]));
            }
            add(Family::Standing, key([merit.rank, merit.vigour].map(u64::from)));
            place = key([level, square(hero.position, COARSE_PX)]);
            is_steady = self.places(simulation, hero, &mut add);
        }
        (features.merit, features.place, features.is_steady) = (merit, place, is_steady);
    }

    /// Returns whether the hero is steady.
    fn places(
        &self,
        simulation: &Simulation,
        hero: &Player,
        add: &mut impl FnMut(Family, u64),
    ) -> bool {
        let definition = simulation.definitions().heroes.get(hero.definition);
        let flies = definition.is_some_and(|it| it.movement.mode == Locomotion::Fly);
        let is_steady = flies || hero.grounded || hero.footing.climbing || hero.footing.wet;
        let stance = if is_steady { 0 } else { 1 + u64::from(hero.velocity.y < Fx::ZERO) };
        add(
            Family::Place,
            key([square(hero.position, if flies { COARSE_PX } else { FINE_PX }), stance]),
        );
        if !is_steady {
            return false;
        }
        let here = square(hero.position, if flies { 2 * COARSE_PX } else { COARSE_PX });
        add(Family::PlaceInStory, key([here, self.story]));
        for platform in simulation.state().platforms.iter().filter(|it| it.moved != Vec2::ZERO) {
            if (platform.position - hero.position).is_within(Fx::from_int(2 * BROAD_PX)) {
                let heading = key([platform.moved.x, platform.moved.y].map(|it| it.sign() as u64));
                let near = square(hero.position, 2 * COARSE_PX);
                add(
                    Family::Platform,
                    key([near, square(platform.position, 2 * COARSE_PX), heading]),
                );
            }
        }
        true
    }

    fn note(&mut self, event: &Event, level: u64) {
        use EventKind as Kind;
        let (amount, worth) = match event.kind {
            Kind::Damage => {
                let foe = self.quarry.iter().find(|(id, _)| *id == event.entity);
                let worth = foe.map_or(0.0, |(_, worth)| worth * event.amount as f32);
                self.rank += (worth.ceil() as u32).min(BOSS * RANK_PARTS);
                return;
            }
            Kind::Pickup => (0, 0),
            Kind::Rule | Kind::BossPhase | Kind::Switch => (event.amount, MILESTONE),
            Kind::Trigger | Kind::RespawnPoint | Kind::Wave | Kind::WaveCleared => (0, MILESTONE),
            Kind::Encounter | Kind::EncounterCleared => (0, MILESTONE),
            Kind::Finish | Kind::Level => (0, 64 * MILESTONE),
            _ => return,
        };
        let milestone = key([level, event.kind as u64, event.name.0.into(), amount as u64]);
        if let Err(at) = self.milestones.binary_search(&milestone) {
            self.milestones.insert(at, milestone);
            self.story = key([self.milestones.iter().fold(0, |all, one| all ^ one), milestone]);
            self.rank += worth * RANK_PARTS;
        }
    }

    fn list_quarry(&mut self, simulation: &Simulation) {
        let state = simulation.state();
        let own_side = state.players.first().map_or(Name::NONE, |hero| hero.faction);
        let worth = |enemy: &Enemy| {
            let definition = simulation.definitions().enemies.get(enemy.definition)?;
            let origin = state.squads.get(enemy.squad.0).map_or(enemy.origin, |squad| squad.origin);
            let whole = match origin {
                _ if definition.archetype == Archetype::Boss => BOSS,
                _ if enemy.parent.is_some() => BOSS_PART,
                Cause::Wave(_) => WAVE_ENEMY,
                _ => return None,
            };
            let health = (definition.health + definition.armor) as f32;
            Some((enemy.id, (whole * RANK_PARTS) as f32 / health))
        };
        let foes = state.enemies.iter().filter(|it| it.is_active() && it.faction != own_side);
        self.quarry.clear();
        self.quarry.extend(foes.filter_map(worth));
    }

    fn merit(&self, simulation: &Simulation) -> Merit {
        let state = simulation.state();
        let vigour = state.players.first().filter(|hero| hero.is_alive()).map_or(0, |hero| {
            let whole =
                simulation.definitions().heroes.get(hero.definition).map_or(1, |it| it.health);
            let eighths = (i64::from(hero.health) + i64::from(hero.armor)) * 8 / i64::from(whole);
            i64::from(hero.lives.clamp(1, 9) - 1) * 8 + eighths.clamp(1, 16)
        });
        let is_lost = vigour == 0 || state.level.status == Status::GameOver;
        let rank = if is_lost { 0 } else { self.rank / RANK_PARTS };
        Merit { rank, vigour: vigour as u32, score: state.score(), tick: state.tick }
    }
}

fn is_in_play(simulation: &Simulation, hero: &Player) -> bool {
    let is_on = simulation.state().level.status == Status::Playing;
    is_on && hero.is_alive() && lookout::way_out(simulation, hero).is_none()
}

/// What tells an event from others of its kind.
fn happening(event: &Event, hero: Option<&Player>) -> Option<u64> {
    let detail = match event.kind {
        EventKind::Despawn | EventKind::Score | EventKind::Jump | EventKind::Land => return None,
        EventKind::Pickup | EventKind::Tile => square(event.position, COARSE_PX),
        EventKind::Death if hero.is_some_and(|hero| hero.id == event.entity) => {
            square(event.position, 4 * BROAD_PX)
        }
        EventKind::Death => square(event.position, BROAD_PX),
        EventKind::BossPhase | EventKind::Rule | EventKind::Switch => event.amount as u64,
        _ => 0,
    };
    Some(key([event.kind as u64, event.name.0.into(), detail]))
}

/// A value that a condition has read, in one of few enough classes that they run out.
fn reading((name, value): (String, Value)) -> Option<u64> {
    let class = |number: i64| match number.unsigned_abs().checked_ilog2() {
        Some(bits @ 6..) => (number >> (bits - 5)) << (bits - 5),
        _ => number,
    };
    let value = match value {
        _ if name == "tick" || name.contains("position") => return None,
        Value::Int(whole) => class(whole) as u64,
        Value::Number(number) => class((number.floor() / 8).into()) as u64,
        other => Name::of(&other.to_string()).0.into(),
    };
    Some(key([Name::of(&name).0.into(), value]))
}
